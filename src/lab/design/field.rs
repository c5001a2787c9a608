//! Several decks under one set of rules, and the matches among them.

use rustc_hash::FxHashSet;

use super::Variable;
use super::equilibrium::pairs;
use super::series::{Plan, play_all};
use crate::deck::Deck;
use crate::lab::duel::{self, Bot, Match, WinRate, checked};
use crate::stats::Progress;
use crate::syntax::Problem;

const MAX_DECKS: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// As given, but under the first deck's rules, and with a number after a name that two share.
    pub decks: Vec<Deck>,
    /// The decks' own warnings, and those of their matches.
    pub warnings: Vec<String>,
}

/// How one deck of a field fares against another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MatchUp {
    /// Deck A and deck B of the match.
    pub decks: [usize; 2],
    pub rate: WinRate,
}

impl MatchUp {
    pub(super) fn all(pairs: &[[usize; 2]], rates: &[WinRate]) -> Vec<Self> {
        pairs
            .iter()
            .zip(rates)
            .map(|(&decks, &rate)| Self { decks, rate })
            .collect()
    }

    pub fn most_uneven(matches: &[Self]) -> Option<&Self> {
        matches
            .iter()
            .max_by(|one, other| one.rate.gap().total_cmp(&other.rate.gap()))
    }

    /// The win rate of one of the two decks.
    pub fn rate_of(&self, deck: usize) -> WinRate {
        if deck == self.decks[0] {
            self.rate
        } else {
            self.rate.of_opponent()
        }
    }
}

impl Field {
    pub fn new(decks: Vec<Deck>) -> Result<Self, Problem> {
        if decks.len() < 2 {
            return Err(Problem::new("a field needs at least two decks"));
        }
        Self::of_any(decks)
    }

    /// The same for a field to build against, of which one deck is enough.
    pub fn of_any(mut decks: Vec<Deck>) -> Result<Self, Problem> {
        match decks.len() {
            0 => return Err(Problem::new("a field needs a deck")),
            size if size > MAX_DECKS => {
                return Err(format!("{size} decks are too many: the limit is {MAX_DECKS}").into());
            }
            _ => {}
        }
        let names: Vec<String> = decks.iter().map(|deck| deck.name.clone()).collect();
        for (place, deck) in decks.iter_mut().enumerate() {
            if names.iter().filter(|name| **name == deck.name).count() > 1 {
                deck.name = format!("{} {}", deck.name, place + 1);
            }
        }
        let mut warnings = Vec::new();
        for deck in &decks {
            warnings.extend(
                deck.warnings()
                    .iter()
                    .map(|warning| format!("{}: {warning}", deck.name)),
            );
        }
        // A lone deck is checked against itself.
        for other in &decks[usize::from(decks.len() > 1)..] {
            warnings.extend(duel::pair(&decks[0], other, [Bot::default(); 2])?.warnings);
        }
        let mut said = FxHashSet::default();
        warnings.retain(|warning| said.insert(warning.clone()));
        let rules = decks[0].rules.clone();
        for deck in &mut decks[1..] {
            *deck = deck.under_rules(&rules)?;
        }
        Ok(Self { decks, warnings })
    }

    pub fn name(&self, deck: usize) -> &str {
        &self.decks[deck].name
    }

    /// The field with a variable set, as at one value of a scan.
    pub fn with(&self, variable: &Variable, value: f64) -> Result<Self, Problem> {
        let mut field = self.clone();
        variable.apply(value, &mut field.decks).map(|()| field)
    }

    /// The match behind a [`MatchUp`], for replay.
    pub fn duel(&self, [a, b]: [usize; 2], bots: [Bot; 2]) -> Result<Match, Problem> {
        duel::pair(&self.decks[a], &self.decks[b], bots)
    }

    /// Each pair of decks once, the earlier deck as A.
    pub(super) fn pairs(&self) -> Vec<[usize; 2]> {
        pairs(self.decks.len()).map(<[usize; 2]>::from).collect()
    }

    /// Has the expert check the verdicts; in a large field, those of the most uneven matches.
    pub(super) fn check(
        &self,
        matches: &mut [MatchUp],
        plan: &Plan,
        progress: &Progress,
    ) -> Result<(), Problem> {
        const MOST_CHECKED: usize = 15;
        let mut matches: Vec<_> = matches.iter_mut().collect();
        matches.sort_by(|one, other| other.rate.gap().total_cmp(&one.rate.gap()));
        for played in matches.into_iter().take(MOST_CHECKED) {
            let duel = self.duel(played.decks, plan.bots)?;
            played.rate = checked(&duel, plan.seed, played.rate, progress)?;
        }
        Ok(())
    }

    /// Plays every pair.
    pub(super) fn play(
        &self,
        plan: &Plan,
        progress: &Progress,
        mut partial: impl FnMut(Vec<MatchUp>),
    ) -> Result<Vec<MatchUp>, Problem> {
        let pairs = self.pairs();
        let named = |rates: &[WinRate]| MatchUp::all(&pairs, rates);
        let build = |pair: usize| self.duel(pairs[pair], plan.bots);
        play_all(pairs.len(), build, plan, progress, |rates| {
            partial(named(rates))
        })
        .map(|rates| named(&rates))
    }
}
