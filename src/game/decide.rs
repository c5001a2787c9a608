//! The one door for every decision: a sink that steps in is asked first, and else the player.

use super::cards::Step;
use super::choice::{About, Aim, Ask, Choice, Move, Offer, Pick, Player};
use super::event::{Event, Sink};
use super::pile::CardId;
use super::state::{Game, Source};
use crate::stats::stream;

impl Game<'_> {
    /// The sink's answer, if it has one. One that has left gets the first option, which does least.
    #[inline(always)]
    pub(super) fn ask(
        &mut self,
        player: usize,
        about: About,
        options: impl FnOnce(&Self) -> Vec<Choice>,
        sink: &mut impl Sink,
    ) -> Option<Choice> {
        if !sink.steps_in() {
            return None;
        }
        let (options, was_real) = (&options(self), sink.guess().is_none());
        let ask = Ask {
            player,
            about,
            options,
        };
        let answer = sink.answer(self, &ask);
        if let Some(seed) = sink.guess().filter(|_| was_real) {
            self.redeal_hidden(player, seed);
        }
        answer.or_else(|| options.first().copied().filter(|_| sink.has_left()))
    }

    /// The active player's decision, which is the `usual` one unless the sink has another.
    #[inline(always)]
    pub(super) fn decide(
        &mut self,
        about: About,
        options: impl FnOnce(&Self) -> Vec<Choice>,
        usual: impl FnOnce(&Self) -> Choice,
        sink: &mut impl Sink,
    ) -> Choice {
        let answer = self.ask(self.active, about, options, sink);
        let choice = answer.unwrap_or_else(|| usual(self));
        sink.note(self, Event::Chose(choice));
        choice
    }

    /// `None` only where the pick may be declined.
    pub(super) fn pick(
        &mut self,
        pick: &Pick,
        player: &mut dyn Player,
        sink: &mut impl Sink,
    ) -> Option<CardId> {
        let usual = |game: &Self| {
            let picked = player.pick(game, pick);
            let first = pick.options.first().filter(|_| !pick.may_decline);
            let legal = picked.filter(|card| pick.options.contains(card));
            Choice::Pick(legal.or(first.copied()))
        };
        let options = |_: &Self| picks(pick.options, pick.may_decline);
        self.decide(About::Pick(pick), options, usual, sink).card()
    }

    pub(super) fn offer(
        &mut self,
        offer: Offer,
        player: &mut dyn Player,
        sink: &mut impl Sink,
    ) -> bool {
        let options = |_: &Self| [false, true].map(Choice::Accept).to_vec();
        let usual = |game: &Self| Choice::Accept(player.accepts(game, offer));
        self.decide(About::Offer(offer), options, usual, sink) == Choice::Accept(true)
    }

    /// The target of the first of these steps; `None` only if it has none to choose from.
    #[inline]
    pub(super) fn aim(
        &mut self,
        source: Source,
        steps: &[Step],
        player: &mut dyn Player,
        sink: &mut impl Sink,
    ) -> Option<Aim> {
        let legal = |game: &Self| game.aims(source, &steps[0].action);
        let options = |game: &Self| match &legal(game)[..] {
            [] => vec![Choice::Aim(None)],
            aims => aims.iter().map(|&aim| Choice::Aim(Some(aim))).collect(),
        };
        let usual = |game: &Self| {
            let aim = player.aim(game, source, steps);
            Choice::Aim(aim.or_else(|| legal(game).first().copied()))
        };
        match self.decide(About::Aim(source.card), options, usual, sink) {
            Choice::Aim(aim) => aim,
            _ => None,
        }
    }

    /// The sink's next move or [`Choice::End`]; `None` leaves the rest of the turn to the player.
    #[inline(always)]
    pub(super) fn asked_move(&mut self, sink: &mut impl Sink) -> Option<Choice> {
        if !sink.steps_in() || self.over {
            return None;
        }
        self.ask(self.active, About::Move, Self::move_options, sink)
    }

    fn move_options(&self) -> Vec<Choice> {
        let mut moves = Vec::new();
        self.list_moves(|_| true, &mut moves);
        let is_open = self.is_duel && !self.foe().has_taunt();
        moves.extend(is_open.then_some(Move::AttackWithAll));
        let moves = moves.into_iter().map(Choice::Move);
        std::iter::once(Choice::End).chain(moves).collect()
    }

    /// The active player has no more to do in this turn.
    #[inline(always)]
    pub(super) fn pass(&self, sink: &mut impl Sink) {
        if !self.over {
            sink.note(self, Event::Chose(Choice::End));
        }
    }

    /// Deals anew all that a player cannot see, so that nothing is left of how it really lay.
    pub(super) fn redeal_hidden(&mut self, player: usize, seed: u64) {
        let lane = |lane| stream(seed, u64::MAX, lane);
        self.sides[player].pile.redeal_for_owner(lane(0));
        if self.is_duel {
            let foe = &mut self.sides[1 - player];
            foe.pile.redeal_for_opponent(&mut foe.hand, lane(1));
        }
        self.pool.random = lane(2);
    }
}

/// One pick for each different card, after that of none if it `may_decline`.
pub fn picks(cards: &[CardId], may_decline: bool) -> Vec<Choice> {
    let mut cards: Vec<_> = cards.iter().copied().map(Some).collect();
    cards.extend(may_decline.then_some(None));
    cards.sort_unstable();
    cards.dedup();
    cards.into_iter().map(Choice::Pick).collect()
}
