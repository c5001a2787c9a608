//! A round with dice: roll, draw, pay the upkeep, and play as many cards as the dice allow.

use smallvec::SmallVec;

use super::setup::Solitaire;
use super::till::{Few, Payment, Till, turnable};
use crate::game::choice::{About, Choice, Move, Player};
use crate::game::decide::picks;
use crate::game::dice::{Book, DieIndexes, Tally};
use crate::game::event::{DiceEvent, Event, Sink};
use crate::game::pile::CardId;
use crate::game::pilot::MOST_MOVES;
use crate::game::state::Game;
use crate::syntax::cost::Cost;
use crate::syntax::effect::Place;

/// Symbols to look at in choosing a round's cards: every choice from a real hand, the cheapest from any.
const EFFORT: usize = 4_000;

/// Each book, and how often its `repeat` is still to be paid in this round.
type Due = SmallVec<[(CardId, u32); 8]>;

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
        let mut due = self.upkeep_due();
        let (mut plan, unpaid) = self.plan_upkeep(&due);
        self.give_up_hopeless(&plan.bill, sink);
        self.game.draw_for_turn(self.player, sink);

        unpaid
            .into_iter()
            .for_each(|card| sink.note(self.game, Event::Dice(DiceEvent::Unused(card))));
        while let Some(choice) = self.asked_payment(&due, sink) {
            let payment = match choice {
                Choice::Move(Move::Play { place, .. }) => Payment::Play(self.game.me().hand[place]),
                Choice::Upkeep(card) => Payment::Upkeep(card),
                _ => return self.count_the_dead(),
            };
            for (_, uses) in due
                .iter_mut()
                .filter(|(book, _)| payment == Payment::Upkeep(*book))
            {
                *uses -= 1;
            }
            let dice = self.game.pool.allot(self.setup.price(payment, self.game));
            self.till(payment).settle(dice, &mut Few::new(), sink);
            plan = self.plan_upkeep(&due).0;
        }
        // Cards that effects bring in get their chance at the dice that are left.
        loop {
            let (seen, played) = (
                self.game.me().seen.len(),
                self.game.pool.tally.played as usize,
            );
            self.plan_plays(&mut plan, MOST_MOVES.saturating_sub(played));
            self.carry_out(&std::mem::take(&mut plan), sink);
            if self.game.me().seen.len() == seen {
                break;
            }
        }
        self.count_the_dead();
    }

    /// What a sink that steps in pays for next, if it has an answer.
    fn asked_payment(&mut self, due: &Due, sink: &mut impl Sink) -> Option<Choice> {
        let setup = self.setup;
        let options = |game: &Game| {
            let hand = &game.me().hand;
            let plays = (0..hand.len())
                .filter(|&place| !hand[..place].contains(&hand[place]))
                .map(|place| Payment::Play(hand[place]));
            let books = due.iter().filter(|(_, uses)| *uses > 0);
            let payments = books.map(|&(card, _)| Payment::Upkeep(card)).chain(plays);
            let affordable = payments.filter(|payment| payment.is_affordable(setup, game));
            let choices = affordable.filter_map(|payment| payment.choice(setup, game));
            std::iter::once(Choice::End).chain(choices).collect()
        };
        self.game.ask(0, About::Move, options, sink)
    }

    fn till(&mut self, payment: Payment) -> Till<'_, 'a> {
        Till {
            setup: self.setup,
            game: self.game,
            player: self.player,
            payment,
        }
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

    fn upkeep_due(&mut self) -> Due {
        let (mut due, mut dice) = (Due::new(), 0_u32);
        for book in &self.game.pool.books {
            let repeat = self.setup.price(Payment::Upkeep(book.card), self.game);
            if repeat.total() > 0 {
                dice = dice.saturating_add(repeat.total() * self.uses(book));
                due.push((book.card, self.uses(book)));
            }
        }
        self.game.pool.tally.upkeep = dice;
        due
    }

    /// As much of the upkeep as can be paid, the oldest books first, and the books that go short.
    fn plan_upkeep(&mut self, due: &Due) -> (Plan, Few) {
        let (mut plan, mut unpaid) = (Plan::default(), Few::new());
        for &(book, uses) in due {
            for _ in 0..uses {
                let mut bill = plan.bill.clone();
                bill.add(self.setup.price(Payment::Upkeep(book), self.game));
                if !self.game.pool.pays(&bill, turnable(self.game, 0)) {
                    unpaid.push(book);
                    break;
                }
                plan.bill = bill;
                plan.uses.push(book);
            }
        }
        self.game.pool.tally.upkeep_is_short = !unpaid.is_empty();
        (plan, unpaid)
    }

    /// Cards may make way for new ones. The bot gives up those that the upkeep leaves no dice for.
    fn give_up_hopeless(&mut self, upkeep: &Cost, sink: &mut impl Sink) {
        if self.game.turn == 1 || self.game.rules.refill.is_none() {
            return;
        }
        let setup = self.setup;
        let hopeless = |game: &Game| {
            let is_hopeless = |&card: &CardId| {
                let mut bill = upkeep.clone();
                bill.add(setup.price(Payment::Play(card), game));
                !game.pool.could_ever_pay(&bill)
            };
            // The upkeep may need this very card to meditate.
            let is_spare =
                |_: &CardId| game.me().pile.len() > 0 && game.pool.pays(upkeep, turnable(game, 1));
            let card = game.me().hand.iter().copied().rfind(is_hopeless);
            Choice::Pick(card.filter(is_spare))
        };
        let options = |game: &Game| picks(&game.me().hand, true);
        while let Some(card) = self
            .game
            .decide(About::GiveUp, options, hopeless, sink)
            .card()
        {
            self.game.transfer(card, Place::Hand, Place::Discard);
            sink.note(self.game, Event::Dice(DiceEvent::GaveUp(card)));
        }
    }

    fn cost_now(&self, card: CardId) -> &'a Cost {
        self.setup.price(Payment::Play(card), self.game)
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
                .pays(&plan.bill, turnable(self.game, plan.plays.len()));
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
        let uses = plan.uses.iter().copied().map(Payment::Upkeep);
        for payment in uses.chain(plan.plays.iter().copied().map(Payment::Play)) {
            let cost = self.setup.price(payment, self.game);
            let symbols = typed.by_ref().take(cost.symbols.len());
            let mut dice: DieIndexes = symbols
                .chain(basic.by_ref().take(cost.any as usize))
                .collect();
            // A player who stepped in may have paid for an earlier card with these dice.
            let pool = &self.game.pool;
            if dice.iter().any(|&die| pool.dice[die].spent) {
                if !payment.is_affordable(self.setup, self.game) {
                    continue;
                }
                dice = pool.allot(cost);
            }
            let mut till = self.till(payment);
            if till.is_still_possible(&dice, &mut spare) {
                till.settle(dice, &mut spare, sink);
            }
        }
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
