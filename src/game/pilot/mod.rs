//! The player of solitaire games. It plays toward a question, and sees only what a player sees.
//!
//! A [`Planner`] tries the turn's moves on a copy of the game whose hidden cards stay unknown. A
//! [`Judge`] ranks what they lead to: by the `outlook` for the question, and then by `growth`.

mod forecast;
mod goal;
mod growth;
mod judge;
mod notes;
mod outlook;
mod plan;

use smallvec::SmallVec;

use super::cards::Price;
use super::choice::{Choice, Move};
use super::event::Sink;
use super::pile::CardId;
use super::purse::Purse;
use super::state::{Game, Source};
use super::zones::untapping_price;
use crate::deck::Pays;
use crate::syntax::cost::Faces;
pub use goal::{Goal, Quarry, counts_as};
use growth::best_fill;
pub use judge::Judge;
pub use notes::Notes;
use plan::Planner;

/// Free cards that draw cards could run through the largest deck in one turn; this ends the loop.
pub const MOST_MOVES: usize = 200;

#[derive(Debug)]
pub struct Pilot<'a> {
    pub judge: Judge<'a>,
    planner: Planner<'a>,
    plain: Vec<Move>,
    /// If it is wanted: the mana that was there to be spent at each moment, with its turn and purpose.
    pub offered: Option<Vec<(u32, Option<CardId>, Purse<'a>)>>,
    /// The cards that the question asks to pay for; `None` is a bare cost.
    purposes: Vec<Option<CardId>>,
}

impl<'a> Pilot<'a> {
    /// `blank` makes games of the table that the notes are on.
    pub fn new(notes: &'a Notes, goal: Option<Goal<'a>>, blank: impl Fn() -> Game<'a>) -> Self {
        let trial = blank();
        let quarry = goal.map(|goal| Quarry::new(goal, trial.table(), notes));
        let mut purposes: Vec<_> = match goal {
            Some(goal) => goal
                .query
                .payments
                .iter()
                .map(|paid| paid.purpose)
                .collect(),
            None => vec![None],
        };
        purposes.sort_unstable();
        purposes.dedup();
        let mut planner = Planner::new(blank);
        planner.lands_first = !purposes.is_empty();
        Self {
            judge: Judge::new(notes, quarry, trial),
            offered: planner.lands_first.then(Vec::new),
            purposes,
            planner,
            plain: Vec::new(),
        }
    }

    /// Makes the moves of a sink that steps in, and says whether it has ended the turn.
    pub fn follow(&mut self, game: &mut Game<'a>, sink: &mut impl Sink) -> bool {
        while let Some(choice) = game.asked_move(sink) {
            self.note_mana(game);
            let Choice::Move(chosen) = choice else {
                return true;
            };
            game.make(chosen, &mut self.judge, sink);
        }
        false
    }

    /// Makes the moves of a turn whose cards are drawn.
    pub fn take_turn(&mut self, game: &mut Game<'a>, sink: &mut impl Sink) {
        let mut left = MOST_MOVES;
        self.note_mana(game);
        'planning: while left > 0 {
            let looks = game.me().status.looks;
            self.planner.plan(game, &mut self.judge);
            for step in 0..self.planner.best.len().min(left) {
                let planned = self.planner.best[step];
                if step > 0 && !game.is_legal(planned.chosen) {
                    continue 'planning;
                }
                game.make(planned.chosen, &mut self.judge, sink);
                left -= 1;
                self.note_mana(game);
                if game.me().status.looks != looks || !planned.led_to(game) {
                    continue 'planning;
                }
            }
            let held = game.me().play.len();
            while game.me().status.looks == looks && left > 0 {
                let Some(chosen) = self.best_plain(game) else {
                    return;
                };
                game.make(chosen, &mut self.judge, sink);
                left -= 1;
                // Tokens and the like from a trigger call for a new plan.
                if game.table().has_triggers && game.me().play.len() > held + 1 {
                    break;
                }
            }
        }
    }

    /// The dearest of the plain cards that together spend the most mana.
    fn best_plain(&mut self, game: &Game) -> Option<Move> {
        let (judge, me) = (&self.judge, game.me());
        let is_fodder = match game.rules.pays {
            Pays::Nothing => judge.notes.fodder > 0,
            _ => me.hand.len() <= judge.notes.fodder,
        };
        if judge.quarry.is_some() && is_fodder {
            return None;
        }
        self.plain.clear();
        game.list_moves(
            |card| judge.notes.of(card).is_plain && !judge.mentions(card),
            &mut self.plain,
        );
        let priced = |&chosen: &Move| {
            let (Move::Play { way, .. } | Move::Lead { way, .. }) = chosen else {
                return None;
            };
            let bill = &me.spec(game.card_of(chosen)?).ways[usize::from(way)].bill;
            (!bill.has(&Price::Target)).then_some((chosen, bill.mana.total()))
        };
        let cards: SmallVec<[(Move, u32); 8]> = self.plain.iter().filter_map(priced).collect();
        if cards.is_empty() {
            return None;
        }
        // A Treasure is not spent on a plain card: the plan would have done that.
        let purse = game.purse(None, None, false);
        let mana = purse.total();
        let spends = |&&(chosen, cost): &&(Move, u32)| {
            let card = game.card_of(chosen);
            let mut others: SmallVec<[u32; 16]> = SmallVec::new();
            for &(other, cost) in &cards {
                let other = game.card_of(other);
                let copies = me
                    .hand
                    .iter()
                    .filter(|&&held| Some(held) == other)
                    .count()
                    .clamp(1, 16);
                others.extend(std::iter::repeat_n(
                    cost,
                    copies - usize::from(other == card),
                ));
            }
            (
                cost + best_fill(others.into_iter(), mana.saturating_sub(cost)),
                cost,
            )
        };
        cards
            .iter()
            .rev()
            .max_by_key(spends)
            .map(|&(chosen, _)| chosen)
    }

    fn note_mana(&mut self, game: &Game<'a>) {
        for place in 0..self.purposes.len() {
            self.note_mana_for(self.purposes[place], game);
        }
    }

    /// Notes the mana that could be spent now, with that of the lands that could be fetched untapped.
    fn note_mana_for(&mut self, purpose: Option<CardId>, game: &Game<'a>) {
        let Some(offered) = &mut self.offered else {
            return;
        };
        let (me, notes) = (game.me(), self.judge.notes);
        let mut purse = game.purse(purpose, None, true);
        purse.wild += u32::from(me.status.coin);
        let mut taken = 0;
        for held in me
            .play
            .iter()
            .filter(|held| !held.is_tapped && notes.of(held.card).mana == 0)
        {
            let source = Source {
                card: held.card,
                id: Some(held.id),
            };
            let Some(fetch) = notes
                .of(held.card)
                .fetch
                .filter(|&fetch| forecast::is_untapped(fetch, &|count| game.count(count, source)))
            else {
                continue;
            };
            let is_untapped =
                |card| untapping_price(me.spec(card), |test| game.holds(test, source)).is_some();
            let targets = me.pile.cards().filter(|&card| {
                me.table.fits(fetch.only, card) && me.spec(card).is_land && is_untapped(card)
            });
            if targets.clone().count() > taken {
                taken += 1;
                purse.add(
                    targets.fold(Faces::NONE, |all, card| all | notes.of(card).colours),
                    forecast::PLANNED,
                );
            }
        }
        if let Some(quarry) = &mut self.judge.quarry {
            for (payment, paid) in quarry.goal.query.payments.iter().zip(&mut quarry.paid) {
                let is_due = payment.purpose == purpose
                    && payment.turn(quarry.goal.turn.max(game.turn)) == game.turn;
                *paid = paid.or((is_due && purse.pays(&payment.cost)).then_some(true));
            }
        }
        offered.push((game.turn, purpose, purse));
    }
}
