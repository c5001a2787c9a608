//! The values of one variable at which a whole field is balanced.

use std::ops::RangeInclusive;

use super::series::{Plan, play_all};
use super::{Axis, Field, MatchUp};
use crate::lab::duel::WinRate;
use crate::stats::Progress;
use crate::syntax::Problem;

const MAX_MATCHES: usize = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Scan {
    pub plan: Plan,
    pub axis: Axis,
    /// For each of the axis's values, every match of the field.
    pub matches: Vec<Vec<MatchUp>>,
}

/// Plays every match of the field at each value. For two decks, a sweep tells the same.
pub fn scan(
    field: &Field,
    axis: &Axis,
    plan: &Plan,
    progress: &Progress,
    partial: &mut dyn FnMut(&Scan),
) -> Result<Scan, Problem> {
    let pairs = field.pairs();
    let count = axis.values.len() * pairs.len();
    if !(1..=MAX_MATCHES).contains(&count) {
        return Err(
            format!("that makes {count} matches; a scan plays from 1 to {MAX_MATCHES}").into(),
        );
    }
    // In order, so that the first bad value is the one reported.
    for &value in &axis.values {
        progress.check()?;
        field.with(&axis.variable, value)?;
    }
    let build = |index: usize| {
        field
            .with(&axis.variable, axis.values[index / pairs.len()])?
            .duel(pairs[index % pairs.len()], plan.bots)
    };
    let filled = |rates: &[WinRate]| {
        let matches = rates
            .chunks(pairs.len())
            .map(|rates| MatchUp::all(&pairs, rates))
            .collect();
        Scan {
            plan: *plan,
            axis: axis.clone(),
            matches,
        }
    };
    play_all(count, build, plan, progress, |rates| {
        partial(&filled(rates))
    })
    .map(|rates| filled(&rates))
}

impl Scan {
    /// Each value with its most uneven match.
    pub fn worst(&self) -> impl Iterator<Item = (f64, &MatchUp)> {
        self.axis.values.iter().copied().zip(
            self.matches
                .iter()
                .filter_map(|matches| MatchUp::most_uneven(matches)),
        )
    }

    pub fn balanced_ranges(&self) -> Vec<RangeInclusive<f64>> {
        runs(
            self.worst()
                .map(|(value, worst)| (value, worst.rate.balanced)),
        )
    }
}

/// Each unbroken run of values that are marked.
pub(super) fn runs(values: impl Iterator<Item = (f64, bool)>) -> Vec<RangeInclusive<f64>> {
    let values: Vec<_> = values.collect();
    let runs = values
        .chunk_by(|one, next| one.1 == next.1)
        .filter(|run| run[0].1);
    runs.map(|run| run[0].0..=run[run.len() - 1].0).collect()
}
