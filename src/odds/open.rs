//! The question's half of a state: what is still open of it, as one class after another is dealt.

use super::classes::Class;
use super::remainder::Field;
use super::residual::{Gain, Item, Residuals, VOID};
use super::{Budget, TooMuch};
use crate::deal::{Query, Tally};
use crate::syntax::question::Time;

pub struct Open<'a> {
    query: &'a Query,
    /// The time at which each segment ends, and where a row holds the cards dealt in it.
    times: &'a [Option<Time>],
    own: &'a [Field],
    pub most_cards: u32,
    /// The most that the classes still to come can give each tally.
    later: Vec<u64>,
    residuals: Residuals,
    /// Those before the last class, whose room the next class takes over.
    spare: Residuals,
}

impl<'a> Open<'a> {
    pub fn new(
        query: &'a Query,
        classes: &[Class],
        times: &'a [Option<Time>],
        own: &'a [Field],
        most_cards: u32,
    ) -> Self {
        let most = |tally| {
            let gifts = classes.iter().map(|&class| gives(class, tally, class.size));
            gifts.sum()
        };
        Self {
            query,
            times,
            own,
            most_cards,
            later: query.tallies.iter().map(most).collect(),
            residuals: Residuals::default(),
            spare: Residuals::default(),
        }
    }

    /// The state before any card is dealt.
    pub fn start(&mut self, formula: &[Item], budget: &mut Budget) -> Result<u32, TooMuch> {
        let gain = Gain {
            now: &vec![0; self.later.len()],
            later: &self.later,
        };
        self.residuals.after(formula, gain, 0, budget)
    }

    pub fn len(&self) -> usize {
        self.residuals.len()
    }

    /// More copies of a class than any threshold asks for change nothing.
    pub fn cap(&self, class: Class) -> u32 {
        let Query {
            thresholds,
            tallies,
            ..
        } = self.query;
        thresholds
            .iter()
            .map(|asked| {
                let tally = &tallies[asked.tally];
                let enough = asked.least.div_ceil(tally.amount(class.card).max(1));
                counted(class, tally, enough)
            })
            .max()
            .unwrap_or(0)
    }

    /// What each open state becomes when the class gives the cards of each row.
    pub fn rewrite(
        &mut self,
        class: Class,
        rows: &[u128],
        budget: &mut Budget,
    ) -> Result<Vec<u32>, TooMuch> {
        let (query, times, own) = (self.query, self.times, self.own);
        std::mem::swap(&mut self.residuals, &mut self.spare);
        self.residuals.clear();
        let before = &self.spare;
        budget.spend(rows.len() * (4 * before.len() + query.tallies.len() * times.len()))?;
        for (later, tally) in self.later.iter_mut().zip(&query.tallies) {
            *later -= gives(class, tally, class.size);
        }
        let (mut becomes, mut now) = (
            vec![VOID; rows.len() * before.len()],
            vec![0; self.later.len()],
        );
        for (&row, becomes) in rows.iter().zip(becomes.chunks_mut(before.len())) {
            for (now, tally) in now
                .iter_mut()
                .zip(&query.tallies)
                .filter(|(_, tally)| tally.cards[class.card])
            {
                let last = times
                    .iter()
                    .position(|&time| time == tally.time)
                    .unwrap_or(0);
                let first = if tally.time == Some(Time::Prizes) {
                    last
                } else {
                    0
                };
                *now = gives(
                    class,
                    tally,
                    own[first..=last].iter().map(|field| field.get(row)).sum(),
                );
            }
            let cards: u32 = own.iter().map(|field| field.get(row)).sum();
            // A state that needs more cards than are ever dealt is never weighed.
            for (place, items, used) in before
                .iter()
                .filter(|(.., used)| used + cards <= self.most_cards)
            {
                let gain = Gain {
                    now: &now,
                    later: &self.later,
                };
                becomes[place] = self.residuals.after(items, gain, used + cards, budget)?;
            }
        }
        Ok(becomes)
    }
}

/// What so many copies of a class add to a tally.
fn gives(class: Class, tally: &Tally, copies: u32) -> u64 {
    u64::from(counted(class, tally, copies)) * u64::from(tally.amount(class.card))
}

/// How many of so many copies of a class a tally counts.
fn counted(class: Class, tally: &Tally, copies: u32) -> u32 {
    match tally.cards[class.card] {
        false => 0,
        true if tally.names && class.is_one_name => copies.min(1),
        true => copies,
    }
}
