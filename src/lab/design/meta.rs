//! The metagame of a field: match-ups, equilibrium shares and cycles.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::equilibrium::{Cycle, Matrix, cycles, equilibrium, resample};
use super::{Field, MatchUp, Plan};
use crate::lab::duel::WinRate;
use crate::stats::{Figure, Progress};
use crate::syntax::Problem;

#[derive(Clone, Debug, PartialEq)]
pub struct Meta {
    pub plan: Plan,
    /// Each pair of decks once.
    pub matches: Vec<MatchUp>,
    /// One for each deck.
    pub standings: Vec<Standing>,
    /// The clearest first.
    pub cycles: Vec<Cycle>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    /// Its mean win rate against the other decks.
    pub mean: Figure,
    /// Its part of a field that no deck beats.
    pub share: f64,
    /// Where the share lies 95 times in 100, given the margins. A partial result has none.
    pub share_range: Option<RangeInclusive<f64>>,
    /// Its win rate against that field: a half if it has a share, else at most a half.
    pub against_equilibrium: Figure,
}

/// Plays every pair of the field, with the plan's first bot on both sides.
pub fn meta(
    field: &Field,
    plan: &Plan,
    progress: &Progress,
    partial: &mut dyn FnMut(&Meta),
) -> Result<Meta, Problem> {
    let (plan, decks) = (
        Plan {
            bots: [plan.bots[0]; 2],
            ..*plan
        },
        field.decks.len(),
    );
    let mut matches = field.play(&plan, progress, |matches| {
        Meta::new(plan, decks, matches)
            .iter()
            .for_each(&mut *partial)
    })?;
    field.check(&mut matches, &plan, progress)?;
    Meta::settled(plan, decks, matches, progress)
}

impl Meta {
    /// From matches that are played out, with the ranges of the shares.
    pub(super) fn settled(
        plan: Plan,
        decks: usize,
        matches: Vec<MatchUp>,
        progress: &Progress,
    ) -> Result<Self, Problem> {
        let ranges = share_ranges(&matrix(decks, &matches), plan.seed, progress)?;
        let mut meta = Self::new(plan, decks, matches).ok_or_else(|| {
            Problem::new("no equilibrium was found for these win rates; try another --seed")
        })?;
        for (standing, (low, high)) in meta.standings.iter_mut().zip(ranges) {
            standing.share_range = Some(low.min(standing.share)..=high.max(standing.share));
        }
        Ok(meta)
    }

    fn new(plan: Plan, decks: usize, matches: Vec<MatchUp>) -> Option<Self> {
        let matrix = matrix(decks, &matches);
        let shares = equilibrium(&matrix)?;
        let standing = |(deck, row): (usize, &Vec<Figure>)| {
            let others = row.iter().enumerate().filter(|&(other, _)| other != deck);
            Standing {
                mean: Figure::blend(others.map(|(_, &rate)| (1.0 / (decks - 1) as f64, rate))),
                share: shares[deck],
                share_range: None,
                against_equilibrium: Figure::blend(shares.iter().copied().zip(row.iter().copied())),
            }
        };
        let standings = matrix.iter().enumerate().map(standing).collect();
        Some(Self {
            plan,
            matches,
            standings,
            cycles: cycles(&matrix),
        })
    }

    /// The match between two decks, in the order in which it was played; a deck has none with itself.
    pub fn match_up(&self, one: usize, other: usize) -> Option<&MatchUp> {
        let decks = [one.min(other), one.max(other)];
        self.matches
            .binary_search_by_key(&decks, |played| played.decks)
            .ok()
            .map(|place| &self.matches[place])
    }

    /// How `deck` fares against `opponent`.
    pub fn rate(&self, deck: usize, opponent: usize) -> Option<WinRate> {
        self.match_up(deck, opponent)
            .map(|played| played.rate_of(deck))
    }
}

/// Seats alternate, so a mirror is even without being played.
fn matrix(decks: usize, matches: &[MatchUp]) -> Vec<Vec<Figure>> {
    let mut matrix = vec![vec![Figure::exact(0.5); decks]; decks];
    for played in matches {
        let [a, b] = played.decks;
        (matrix[a][b], matrix[b][a]) = (played.rate_of(a).overall, played.rate_of(b).overall);
    }
    matrix
}

/// A small change in the win rates can move the shares far, so each is given with its range.
fn share_ranges(
    matrix: &Matrix,
    seed: u64,
    progress: &Progress,
) -> Result<Vec<(f64, f64)>, Problem> {
    const RESAMPLES: u64 = 200;
    let solve = |index| {
        progress
            .check()
            .map(|()| equilibrium(&resample(matrix, seed, index)))
    };
    let solved: Vec<_> = (0..RESAMPLES)
        .into_par_iter()
        .map(solve)
        .collect::<Result<_, _>>()?;
    let range = |deck: usize| {
        let mut shares: Vec<f64> = solved.iter().flatten().map(|shares| shares[deck]).collect();
        shares.sort_by(f64::total_cmp);
        let tail = shares.len() / 40;
        (
            shares.get(tail).copied().unwrap_or(0.0),
            shares.iter().rev().nth(tail).copied().unwrap_or(1.0),
        )
    };
    Ok((0..matrix.len()).map(range).collect())
}
