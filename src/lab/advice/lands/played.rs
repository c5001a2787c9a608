//! Lists judged in played games. Two lists that differ in a few places are dealt the same shuffles.

use rayon::prelude::*;

use super::spells::Spells;
use crate::deal::Policy;
use crate::deck::Deck;
use crate::game::solitaire::{Goal, Run, Solitaire};
use crate::lab::odds::{Oracle, Setting};
use crate::stats::{Figure, Progress};
use crate::syntax::Problem;

/// A deck, with its copies in the order from which they are shuffled.
#[derive(Clone)]
pub struct List {
    pub deck: Deck,
    pub copies: Vec<u16>,
}

impl List {
    pub fn new(deck: &Deck) -> Self {
        Self {
            copies: Policy::without_mulligans(deck).copies,
            deck: deck.clone(),
        }
    }

    pub fn put(&mut self, place: usize, card: u16) {
        let old = std::mem::replace(&mut self.copies[place], card);
        for (card, more) in [(old, -1), (card, 1)] {
            let count = self.deck.cards[usize::from(card)].count;
            self.deck
                .set_count(card.into(), count.saturating_add_signed(more));
        }
    }

    pub fn swap(&mut self, remove: u16, add: u16, copies: u32) {
        for _ in 0..copies {
            if let Some(place) = self.copies.iter().position(|&card| card == remove) {
                self.put(place, add);
            }
        }
    }

    pub fn policy(&self, setting: &Setting, progress: &Progress) -> Result<Policy, Problem> {
        let mut policy = Oracle::new(&self.deck, setting, progress)?.policy;
        policy.copies.clone_from(&self.copies);
        Ok(policy)
    }

    /// The mean chance of paying for a spell on the turn of its cost. Each cost has its share of the
    /// games, in which the pilot tries for it.
    pub fn score(
        &self,
        spells: &[Spells],
        games: u64,
        setting: &Setting,
        progress: &Progress,
    ) -> Result<Figure, Problem> {
        const FEWEST_GAMES: u64 = 20;
        /// Later turns take much longer to reach, and get fewer games.
        const FULL_UNTIL: f64 = 5.0;
        let setup = Solitaire::new(&self.deck, setting.seat, self.policy(setting, progress)?)?;
        let all: u32 = spells.iter().map(|spells| spells.copies).sum();
        let paid = |(number, spells): (usize, &Spells)| {
            let share = f64::from(spells.copies) / f64::from(all);
            let thrift = (FULL_UNTIL / f64::from(spells.turn)).min(1.0).powi(2);
            let games = FEWEST_GAMES.max((share * thrift * games as f64) as u64);
            let (query, turn) = (&spells.query(&self.deck)?, spells.turn);
            let mut run = Run::new(&setup, Some(Goal { query, turn }));
            let (seed, mut paid) = (setting.apart(number as u64).seed, 0u64);
            for index in 0..games {
                progress.check()?;
                run.play_until_met(seed, index, turn);
                paid += u64::from(run.answer(query, turn) == Some(true));
            }
            Ok((share, Figure::share(paid as f64, games)))
        };
        let parts: Result<Vec<_>, Problem> = spells.par_iter().enumerate().map(paid).collect();
        Ok(Figure::blend(parts?))
    }
}
