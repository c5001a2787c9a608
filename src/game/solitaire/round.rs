//! A round with dice: roll, draw, pay the upkeep, and play as many cards as the dice allow.

use smallvec::SmallVec;

use super::Game;
use super::event::{Event, Sink};
use super::pool::shown;
use super::turn::MOST_PLAYS;
use crate::game::seat::CardId;
use crate::game::view::Face;
use crate::stats::Generator;
use crate::syntax::cost::{Cost, Faces};

/// Symbols to look at in choosing a round's cards: every choice from a real hand, the cheapest from any.
const EFFORT: usize = 4_000;

/// What became of one round's cards and dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub played: u32,
    pub dead: u32,
    pub meditated: u32,
    /// Dice left over though a card was dead.
    pub stranded: u32,
    /// The dice that the upkeep asked for.
    pub upkeep: u32,
    pub upkeep_is_short: bool,
}

/// A leader, or the copies of one book on the spellboard.
#[derive(Clone, Copy, Debug)]
pub struct Book {
    pub card: CardId,
    copies: u32,
    pub is_used: bool,
}

type Few = SmallVec<[CardId; 16]>;

/// Payments that the dice can make together.
#[derive(Clone, Debug, Default)]
struct Plan {
    uses: Few,
    plays: Few,
    /// The costs of `uses` and then of `plays`, with their symbols in that order.
    bill: Cost,
}

impl<'a> Game<'a> {
    pub(super) fn set_out_dice(&mut self, random: Generator) {
        self.pool.random = random;
        self.books
            .extend(self.setup.standing.iter().map(|&card| Book {
                card,
                copies: 0,
                is_used: false,
            }));
    }

    pub(super) fn play_round(&mut self, sink: &mut impl Sink) {
        self.tally = Tally::default();
        self.dead.clear();
        self.books.iter_mut().for_each(|book| book.is_used = false);
        self.pool.roll(&self.setup.deck.dice, self.rules);
        sink.note(self, Event::TurnBegan);
        sink.note(self, Event::Rolled);
        let (mut plan, unpaid) = self.plan_upkeep();
        self.give_up_hopeless(&plan.bill, sink);
        self.draw_for_turn(sink);

        unpaid
            .into_iter()
            .for_each(|card| sink.note(self, Event::Unused(card)));
        // Cards that effects bring in get their chance at the dice that are left.
        loop {
            let (seen, played) = (self.seen().cards.len(), self.tally.played as usize);
            self.plan_plays(&mut plan, MOST_PLAYS - played);
            self.carry_out(&std::mem::take(&mut plan), sink);
            if self.seen().cards.len() == seen {
                break;
            }
        }
        self.count_the_dead();
        sink.note(self, Event::RoundEnded);
    }

    /// How often a book's `repeat` is due this round.
    fn uses(&self, book: &Book) -> u32 {
        let card = self.setup.card(book.card);
        match self.turn {
            1 => u32::from(card.is_leader() && card.is_used_at_start(self.rules)),
            _ if card.is_one_use() || card.entry.uses == Some(0) => card.uses(self.rules),
            _ => card.uses(self.rules).max(book.copies),
        }
    }

    /// As much of the upkeep as can be paid, the oldest books first, and the books that go short.
    fn plan_upkeep(&mut self) -> (Plan, Few) {
        let (mut plan, mut unpaid) = (Plan::default(), Few::new());
        for book in &self.books {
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
            self.tally.upkeep = self.tally.upkeep.saturating_add(repeat.total() * uses);
            for _ in 0..uses {
                let mut bill = plan.bill.clone();
                bill.add(repeat);
                if !self.pool.pays(&bill, self.discards_beside(0)) {
                    unpaid.push(book.card);
                    break;
                }
                plan.bill = bill;
                plan.uses.push(book.card);
            }
        }
        self.tally.upkeep_is_short = !unpaid.is_empty();
        (plan, unpaid)
    }

    /// How many dice can be turned if so many cards of the hand are to be played.
    fn discards_beside(&self, plays: usize) -> usize {
        if self.rules.meditate {
            self.cards.pile() + self.cards.hand.len() - plays
        } else {
            0
        }
    }

    fn give_up_hopeless(&mut self, upkeep: &Cost, sink: &mut impl Sink) {
        if self.turn == 1 || self.rules.refill.is_none() {
            return;
        }

        for place in (0..self.cards.hand.len()).rev() {
            let (card, mut bill) = (self.cards.hand[place], upkeep.clone());
            bill.add(self.cost_now(card));
            // The upkeep may need this very card to meditate.
            let is_spare = || self.pool.pays(upkeep, self.discards_beside(1));
            if self.cards.pile() > 0 && !self.pool.could_ever_pay(&bill) && is_spare() {
                self.cards.hand.remove(place);
                self.discarded += 1;
                sink.note(self, Event::GaveUp(card));
            }
        }
    }

    fn cost_now(&self, card: CardId) -> &'a Cost {
        let spec = self.setup.spec(card);
        if self.turn == 1 {
            &spec.opening_cost
        } else {
            &spec.cost
        }
    }

    /// Adds the most cards that can be paid, and among as many, those that spend the most dice.
    fn plan_plays(&self, plan: &mut Plan, most: usize) {
        let mut cards: Few = self
            .cards
            .hand
            .iter()
            .copied()
            .filter(|&card| self.is_allowed(card))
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
            let once = self.setup.spec(card).once;
            if once.is_some()
                && plan
                    .plays
                    .iter()
                    .any(|&other| self.setup.spec(other).once == once)
            {
                continue;
            }
            let (any, symbols) = (plan.bill.any, plan.bill.symbols.len());
            plan.bill.add(self.cost_now(card));
            plan.plays.push(card);
            *effort = effort.saturating_sub(1 + plan.bill.symbols.len());
            let fits = self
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
        let dice = self.pool.allot(&plan.bill);
        let (typed, basic) = dice.split_at(plan.bill.symbols.len().min(dice.len()));
        let (mut typed, mut basic) = (typed.iter().copied(), basic.iter().copied());
        let mut spare: Few = self.cards.hand[..].into();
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
            self.pool.paid = typed
                .by_ref()
                .take(cost.symbols.len())
                .chain(basic.by_ref().take(cost.any as usize))
                .collect();
            if !self.meditate_for(card, cost, &mut spare, sink) {
                continue;
            }
            self.pool
                .paid
                .iter()
                .for_each(|&die| self.pool.dice[die].spent = true);
            if is_upkeep {
                self.books
                    .iter_mut()
                    .filter(|book| book.card == card)
                    .for_each(|book| book.is_used = true);
                sink.note(self, Event::Used(card));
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
            .pool
            .paid
            .iter()
            .copied()
            .zip(cost.symbols.iter().copied());
        let wrong: SmallVec<[_; 4]> = payers
            .filter(|&(die, symbol)| !shown(&self.pool.dice[die]).meets(symbol))
            .collect();
        if wrong.len() > spare.len() + self.cards.pile() {
            return false;
        }
        for (die, symbol) in wrong {
            let from_hand = spare.pop();
            let Some(discard) = from_hand.or_else(|| self.cards.take_top()) else {
                return false;
            };
            if let Some(place) = self
                .cards
                .hand
                .iter()
                .position(|&held| Some(held) == from_hand)
            {
                self.cards.hand.remove(place);
                let is_dead = self.is_allowed(discard);
                self.dead.extend(is_dead.then_some(discard));
            }
            let turned = &mut self.pool.dice[die];
            turned.face = if symbol.meets(Faces::class_face(turned.kind)) {
                Face::Class
            } else {
                Face::Power
            };
            self.discarded += 1;
            self.tally.meditated += 1;
            sink.note(
                self,
                Event::Meditated {
                    discard,
                    from_hand: from_hand.is_some(),
                    die,
                    purpose,
                },
            );
        }
        true
    }

    fn play_card(&mut self, id: CardId, sink: &mut impl Sink) {
        let card = self.setup.card(id);
        self.take_from_hand(id);
        self.tally.played += 1;
        let is_book = card.repeat.is_some() && !(card.is_one_use() && card.uses(self.rules) == 0);
        let is_opening = self.turn == 1 && card.is_chosen(self.rules);
        let has_room = is_book && self.shelve(id, is_opening);
        if !has_room {
            self.put_down(id);
        }
        sink.note(self, Event::Played(id));
        if is_book && !is_opening {
            sink.note(self, Event::Shelved { card: id, has_room });
        }
        self.resolve(id, sink);
    }

    /// Copies of one book share a place on the spellboard. The opening hand always finds room,
    /// since the analysis counts all its books.
    fn shelve(&mut self, card: CardId, is_opening: bool) -> bool {
        if let Some(book) = self.books.iter_mut().find(|book| book.card == card) {
            (book.copies, book.is_used) = (book.copies + 1, true);
        } else if is_opening || self.books.len() - self.setup.leaders.len() < self.setup.spellboard
        {
            self.books.push(Book {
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
        for place in 0..self.cards.hand.len() {
            let card = self.cards.hand[place];
            if self.is_allowed(card) {
                self.dead.push(card);
            }
        }
        self.tally.dead = self.dead.len() as u32;
        if self.tally.dead > 0 {
            self.tally.stranded = self.pool.unspent();
            self.pool
                .dice
                .iter_mut()
                .for_each(|die| die.stranded = !die.spent);
        }
    }
}
