//! A round with dice: roll, draw, pay the upkeep, and play as many cards as the dice allow.

use smallvec::SmallVec;

use super::setup::Solitaire;
use crate::game::choice::{Move, Player};
use crate::game::dice::{Book, Tally, shown};
use crate::game::event::{DiceEvent, Event, Sink};
use crate::game::pile::CardId;
use crate::game::pilot::MOST_MOVES;
use crate::game::state::Game;
use crate::game::view::Face;
use crate::syntax::cost::{Cost, Faces};
use crate::syntax::effect::Place;

/// Symbols to look at in choosing a round's cards: every choice from a real hand, the cheapest from any.
const EFFORT: usize = 4_000;

type Few = SmallVec<[CardId; 16]>;

/// Payments that the dice can make together.
#[derive(Clone, Debug, Default)]
struct Plan {
    uses: Few,
    plays: Few,
    /// The costs of `uses` and then of `plays`, with their symbols in that order.
    bill: Cost,
}

pub struct Round<'r, 'a> {
    pub setup: &'a Solitaire<'a>,
    pub game: &'r mut Game<'a>,
    /// Answers what the cards leave open.
    pub player: &'r mut dyn Player,
}

impl<'a> Round<'_, 'a> {
    pub fn play(&mut self, sink: &mut impl Sink) {
        self.game.pool.tally = Tally::default();
        self.game.pool.dead.clear();
        self.game
            .pool
            .books
            .iter_mut()
            .for_each(|book| book.is_used = false);
        self.game.pool.roll(&self.setup.deck.dice, self.game.rules);
        self.game.begin_turn(sink);
        sink.note(self.game, Event::Dice(DiceEvent::Rolled));
        let (mut plan, unpaid) = self.plan_upkeep();
        self.give_up_hopeless(&plan.bill, sink);
        self.game.draw_for_turn(self.player, sink);

        unpaid
            .into_iter()
            .for_each(|card| sink.note(self.game, Event::Dice(DiceEvent::Unused(card))));
        // Cards that effects bring in get their chance at the dice that are left.
        loop {
            let (seen, played) = (
                self.game.me().seen.len(),
                self.game.pool.tally.played as usize,
            );
            self.plan_plays(&mut plan, MOST_MOVES - played);
            self.carry_out(&std::mem::take(&mut plan), sink);
            if self.game.me().seen.len() == seen {
                break;
            }
        }
        self.count_the_dead();
    }

    /// How often a book's `repeat` is due this round.
    fn uses(&self, book: &Book) -> u32 {
        let card = self.setup.card(book.card);
        match self.game.turn {
            1 => u32::from(card.is_leader() && card.is_used_at_start(self.game.rules)),
            _ if card.is_one_use() || card.entry.uses == Some(0) => card.uses(self.game.rules),
            _ => card.uses(self.game.rules).max(book.copies),
        }
    }

    /// As much of the upkeep as can be paid, the oldest books first, and the books that go short.
    fn plan_upkeep(&mut self) -> (Plan, Few) {
        let (mut plan, mut unpaid) = (Plan::default(), Few::new());
        for book in &self.game.pool.books {
            let Some(repeat) = self
                .setup
                .card(book.card)
                .repeat
                .as_ref()
                .filter(|cost| cost.total() > 0)
            else {
                continue;
            };
            let uses = self.uses(book);
            self.game.pool.tally.upkeep = self
                .game
                .pool
                .tally
                .upkeep
                .saturating_add(repeat.total() * uses);
            for _ in 0..uses {
                let mut bill = plan.bill.clone();
                bill.add(repeat);
                if !self.game.pool.pays(&bill, self.discards_beside(0)) {
                    unpaid.push(book.card);
                    break;
                }
                plan.bill = bill;
                plan.uses.push(book.card);
            }
        }
        self.game.pool.tally.upkeep_is_short = !unpaid.is_empty();
        (plan, unpaid)
    }

    /// How many dice can be turned if so many cards of the hand are to be played.
    fn discards_beside(&self, plays: usize) -> usize {
        if self.game.rules.meditate {
            self.game.me().pile.len() + self.game.me().hand.len() - plays
        } else {
            0
        }
    }

    fn give_up_hopeless(&mut self, upkeep: &Cost, sink: &mut impl Sink) {
        if self.game.turn == 1 || self.game.rules.refill.is_none() {
            return;
        }

        for place in (0..self.game.me().hand.len()).rev() {
            let (card, mut bill) = (self.game.me().hand[place], upkeep.clone());
            bill.add(self.cost_now(card));
            // The upkeep may need this very card to meditate.
            let is_spare = || self.game.pool.pays(upkeep, self.discards_beside(1));
            if self.game.me().pile.len() > 0 && !self.game.pool.could_ever_pay(&bill) && is_spare()
            {
                let me = self.game.me_mut();
                me.discard.push(me.hand.remove(place));
                sink.note(self.game, Event::Dice(DiceEvent::GaveUp(card)));
            }
        }
    }

    fn cost_now(&self, card: CardId) -> &'a Cost {
        &self.setup.dice_costs[usize::from(card)][usize::from(self.game.turn > 1)]
    }

    /// Adds the most cards that can be paid, and among as many, those that spend the most dice.
    fn plan_plays(&self, plan: &mut Plan, most: usize) {
        let mut cards: Few = self
            .game
            .me()
            .hand
            .iter()
            .copied()
            .filter(|&card| {
                usize::from(card) < self.setup.table.listed && self.game.may_play(card, 0)
            })
            .collect();
        cards.sort_by_key(|&card| self.cost_now(card).total());
        cards.truncate(most);
        self.extend(&mut plan.clone(), &cards, plan, &mut { EFFORT });
    }

    fn extend(&self, plan: &mut Plan, cards: &[CardId], best: &mut Plan, effort: &mut usize) {
        let merit = |plan: &Plan| (plan.plays.len(), plan.bill.total());
        if merit(plan) > merit(best) {
            best.clone_from(plan);
        }
        for (place, &card) in cards.iter().enumerate() {
            if plan.plays.len() + cards.len() - place < best.plays.len() {
                return;
            }
            let once = self.setup.table.spec(card).once;
            if once.is_some()
                && plan
                    .plays
                    .iter()
                    .any(|&other| self.setup.table.spec(other).once == once)
            {
                continue;
            }
            let (any, symbols) = (plan.bill.any, plan.bill.symbols.len());
            plan.bill.add(self.cost_now(card));
            plan.plays.push(card);
            *effort = effort.saturating_sub(1 + plan.bill.symbols.len());
            let fits = self
                .game
                .pool
                .pays(&plan.bill, self.discards_beside(plan.plays.len()));
            if fits {
                self.extend(plan, &cards[place + 1..], best, effort);
            }
            plan.plays.pop();
            plan.bill.any = any;
            plan.bill.symbols.truncate(symbols);
            if fits && *effort == 0 {
                return;
            }
        }
    }

    fn carry_out(&mut self, plan: &Plan, sink: &mut impl Sink) {
        let dice = self.game.pool.allot(&plan.bill);
        let (typed, basic) = dice.split_at(plan.bill.symbols.len().min(dice.len()));
        let (mut typed, mut basic) = (typed.iter().copied(), basic.iter().copied());
        let mut spare: Few = self.game.me().hand[..].into();
        for card in &plan.plays {
            if let Some(place) = spare.iter().position(|held| held == card) {
                spare.remove(place);
            }
        }
        let uses = plan
            .uses
            .iter()
            .map(|&card| (card, self.setup.card(card).repeat.as_ref(), true));
        let payments: SmallVec<[_; 16]> = uses
            .chain(
                plan.plays
                    .iter()
                    .map(|&card| (card, Some(self.cost_now(card)), false)),
            )
            .collect();
        for (card, cost, is_upkeep) in payments {
            let Some(cost) = cost else { continue };
            self.game.pool.paid = typed
                .by_ref()
                .take(cost.symbols.len())
                .chain(basic.by_ref().take(cost.any as usize))
                .collect();
            if !self.meditate_for(card, cost, &mut spare, sink) {
                continue;
            }
            self.game
                .pool
                .paid
                .iter()
                .for_each(|&die| self.game.pool.dice[die].spent = true);
            if is_upkeep {
                self.game
                    .pool
                    .books
                    .iter_mut()
                    .filter(|book| book.card == card)
                    .for_each(|book| book.is_used = true);
                sink.note(self.game, Event::Dice(DiceEvent::Used(card)));
            } else {
                self.play_card(card, sink);
            }
        }
    }

    /// Turns those of the paying dice that show a wrong face, discarding `spare` cards of the hand
    /// first and then from the pile. It fails if an effect has meanwhile emptied the pile.
    fn meditate_for(
        &mut self,
        purpose: CardId,
        cost: &Cost,
        spare: &mut Few,
        sink: &mut impl Sink,
    ) -> bool {
        let payers = self
            .game
            .pool
            .paid
            .iter()
            .copied()
            .zip(cost.symbols.iter().copied());
        let wrong: SmallVec<[_; 4]> = payers
            .filter(|&(die, symbol)| !shown(&self.game.pool.dice[die]).meets(symbol))
            .collect();
        if wrong.len() > spare.len() + self.game.me().pile.len() {
            return false;
        }
        for (die, symbol) in wrong {
            let from_hand = spare.pop();
            let Some(discard) = from_hand.or_else(|| self.game.me_mut().pile.take_top()) else {
                return false;
            };
            if let Some(place) = self
                .game
                .me()
                .hand
                .iter()
                .position(|&held| Some(held) == from_hand)
            {
                self.game.me_mut().hand.remove(place);
                let is_dead = self.game.allows(discard);
                self.game.pool.dead.extend(is_dead.then_some(discard));
            }
            let turned = &mut self.game.pool.dice[die];
            turned.face = if symbol.meets(Faces::class_face(turned.kind)) {
                Face::Class
            } else {
                Face::Power
            };
            self.game.me_mut().discard.push(discard);
            self.game.pool.tally.meditated += 1;
            sink.note(
                self.game,
                Event::Dice(DiceEvent::Meditated {
                    discard,
                    from_hand: from_hand.is_some(),
                    die,
                    purpose,
                }),
            );
        }
        true
    }

    fn play_card(&mut self, id: CardId, sink: &mut impl Sink) {
        let card = self.setup.card(id);
        // An effect of an earlier card may have taken this one, or what it requires.
        let place = self.game.me().hand.iter().position(|&held| held == id);
        let Some(place) = place.filter(|_| self.game.may_play(id, 0)) else {
            return;
        };
        self.game.pool.tally.played += 1;
        let is_book =
            card.repeat.is_some() && !(card.is_one_use() && card.uses(self.game.rules) == 0);
        let is_opening = self.game.turn == 1 && card.is_chosen(self.game.rules);
        let has_room = is_book && self.shelve(id, is_opening);
        self.game
            .make(Move::Play { place, way: 0 }, self.player, sink);
        if has_room {
            let is_in_play = self.setup.table.spec(id).ways[0].stays;
            let from = if is_in_play {
                Place::Play
            } else {
                Place::Discard
            };
            self.game.transfer(id, from, Place::Exile);
        }
        if is_book && !is_opening {
            sink.note(
                self.game,
                Event::Dice(DiceEvent::Shelved { card: id, has_room }),
            );
        }
    }

    /// Copies of one book share a place on the spellboard. The opening hand always finds room,
    /// since the analysis counts all its books.
    fn shelve(&mut self, card: CardId, is_opening: bool) -> bool {
        if let Some(book) = self
            .game
            .pool
            .books
            .iter_mut()
            .find(|book| book.card == card)
        {
            (book.copies, book.is_used) = (book.copies + 1, true);
        } else if is_opening
            || self.game.pool.books.len() - self.setup.leaders.len() < self.setup.spellboard
        {
            self.game.pool.books.push(Book {
                card,
                copies: 1,
                is_used: true,
            });
        } else {
            return false;
        }
        true
    }

    fn count_the_dead(&mut self) {
        for place in 0..self.game.me().hand.len() {
            let card = self.game.me().hand[place];
            if self.game.allows(card) {
                self.game.pool.dead.push(card);
            }
        }
        self.game.pool.tally.dead = self.game.pool.dead.len() as u32;
        if self.game.pool.tally.dead > 0 {
            self.game.pool.tally.stranded = self.game.pool.unspent();
            self.game
                .pool
                .dice
                .iter_mut()
                .for_each(|die| die.stranded = !die.spent);
        }
    }
}
