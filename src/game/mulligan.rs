//! The opening hand. The deck's policy rules on it, unless a sink steps in.

use super::choice::{About, Choice};
use super::decide::picks;
use super::event::{Event, Sink};
use super::pile::CardId;
use super::state::Game;
use crate::deal::{Keeper, Opening, Policy, Ruling, Step};
use crate::deck::MulliganKind;
use crate::stats::{Generator, stream};

impl Game<'_> {
    /// Gives a player the hand and the prizes that the policy deals. `opening` is only a buffer.
    #[inline]
    pub(super) fn deal(
        &mut self,
        player: usize,
        policy: &Policy,
        mut random: Generator,
        opening: &mut Opening,
        sink: &mut impl Sink,
    ) {
        if let Some(seed) = sink.guess() {
            random = stream(seed, 0, player as u64);
        }
        let (seat, game) = (self.seat(player), &mut *self);
        let dealer = &mut Dealer { game, player, sink };
        policy.deal_for(dealer, seat, &mut random, opening);
        let side = &mut self.sides[player];
        side.pile.open(opening, random);
        side.hand.extend_from_slice(opening.hand());
        if !self.is_duel {
            side.seen.extend_from_slice(opening.hand());
        }
    }
}

struct Dealer<'d, 'a, S> {
    game: &'d mut Game<'a>,
    player: usize,
    sink: &'d mut S,
}

impl<S: Sink> Keeper for Dealer<'_, '_, S> {
    #[inline(always)]
    fn note(&mut self, step: Step) {
        let player = self.player;
        self.sink.note(self.game, Event::Opening { player, step });
    }

    #[inline(always)]
    fn rule(
        &mut self,
        hand: &mut [CardId],
        mulligans: u32,
        advice: Ruling,
        random: &mut Generator,
    ) -> Ruling {
        if !self.sink.steps_in() || !self.game.rules.lets_mulligan() {
            return advice;
        }
        let ruling = self.put_to_the_sink(hand, mulligans, advice);
        if let Some(seed) = self.sink.guess() {
            *random = stream(seed, u64::from(mulligans) + 1, self.player as u64);
        }
        ruling
    }
}

impl<S: Sink> Dealer<'_, '_, S> {
    /// The game's rules bound the choice here, and the deck's own `limit` does not.
    fn put_to_the_sink(&mut self, hand: &mut [CardId], mulligans: u32, advice: Ruling) -> Ruling {
        let rules = self.game.rules;
        if rules.mulligan == MulliganKind::Replace {
            let held = match advice {
                Ruling::Keep(held) | Ruling::Replace(held) => held,
                Ruling::Mulligan => hand.len(),
            };
            return Ruling::Replace(self.send_back(hand, held, true));
        }
        let bottomed = match rules.mulligan {
            MulliganKind::London => mulligans.saturating_sub(rules.free_mulligans) as usize,
            _ => 0,
        };
        let kept = hand.len().saturating_sub(bottomed);
        let wants_another = advice == Ruling::Mulligan;
        let mut options = vec![Choice::Keep(true)];
        if wants_another || mulligans < Policy::most_mulligans(rules, hand.len() as u32) {
            options.push(Choice::Keep(false));
        }
        let about = About::Keep { hand, kept };
        if self.decide(about, options, Choice::Keep(!wants_another)) == Choice::Keep(false) {
            return Ruling::Mulligan;
        }
        Ruling::Keep(self.send_back(hand, kept, false))
    }

    /// Has cards picked to go back, and counts those that stay, which it leaves at the front. The
    /// policy would keep the first `advised`; as many must stay unless the number `is_free`.
    ///
    /// A hand from which the policy's own cards are picked stays in its order, since later draws
    /// depend on that: the choices of a batch's game then play that very game.
    fn send_back(&mut self, hand: &mut [CardId], advised: usize, is_free: bool) -> usize {
        let (mut held, mut back) = (hand.to_vec(), Vec::new());
        let mut unpicked = hand[advised..].to_vec();
        while is_free || held.len() > advised {
            let about = About::SendBack {
                hand: &held,
                left: (!is_free).then(|| held.len() - advised),
            };
            let usual = Choice::Pick(unpicked.last().copied());
            let Some(card) = self.decide(about, picks(&held, is_free), usual).card() else {
                break;
            };
            for cards in [&mut held, &mut unpicked] {
                if let Some(place) = cards.iter().rposition(|&other| other == card) {
                    cards.remove(place);
                }
            }
            back.push(card);
        }
        if !unpicked.is_empty() || held.len() != advised {
            hand.copy_from_slice(&[&held[..], &back].concat());
        }
        held.len()
    }

    fn decide(&mut self, about: About, options: Vec<Choice>, usual: Choice) -> Choice {
        let answer = self.game.ask(self.player, about, |_| options, self.sink);
        let choice = answer.unwrap_or(usual);
        self.sink.note(self.game, Event::Chose(choice));
        choice
    }
}
