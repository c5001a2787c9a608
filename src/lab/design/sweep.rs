//! The win rate against one variable or two.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::scan::runs;
use super::series::{Plan, play_all};
use super::{Axis, Variable};
use crate::deck::Deck;
use crate::lab::duel::{self, Match, Tally, WinRate};
use crate::stats::Progress;
use crate::syntax::Problem;
use crate::syntax::selector::Stat;

const MAX_POINTS: usize = 10_000;
const MOST_WARNINGS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    pub plan: Plan,
    /// One or two.
    pub axes: Vec<Axis>,
    /// In rows along the first axis, one row for each value of the second.
    pub points: Vec<Point>,
    /// What undermines some of the points, and not the match as it stands.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    /// One for each axis.
    pub values: Vec<f64>,
    pub rate: WinRate,
    /// The first point that has the same cards and rules: this one, unless rounding repeats an earlier one.
    pub same_as: usize,
}

/// Plays deck A against deck B at every point, on one seed, filling in all points together.
pub fn sweep(
    decks: [&Deck; 2],
    axes: &[Axis],
    plan: &Plan,
    progress: &Progress,
    partial: &mut dyn FnMut(&Sweep),
) -> Result<Sweep, Problem> {
    let mut sweep = Sweep {
        plan: *plan,
        axes: axes.to_vec(),
        points: grid(axes)?,
        warnings: Vec::new(),
    };
    let distinct = sweep.survey(decks, progress)?;
    let filled = |rates: &[WinRate]| {
        let mut filled = sweep.clone();
        for point in &mut filled.points {
            point.rate = rates[distinct.partition_point(|&first| first < point.same_as)];
        }
        filled
    };
    let build = |index: usize| sweep.duel(decks, distinct[index]);
    play_all(distinct.len(), build, plan, progress, |rates| {
        partial(&filled(rates))
    })
    .map(|rates| filled(&rates))
}

fn grid(axes: &[Axis]) -> Result<Vec<Point>, Problem> {
    let size = axes.iter().fold(1, |size: usize, axis| {
        size.saturating_mul(axis.values.len())
    });
    let values: Vec<Vec<f64>> = match axes {
        _ if size == 0 => return Err(Problem::new("a variable needs at least one value")),
        [only] => only.values.iter().map(|&value| vec![value]).collect(),
        [x, y] if x.variable == y.variable => {
            return Err(format!(
                "`{}` is given twice; choose two different variables",
                x.variable
            )
            .into());
        }
        [_, _] if size > MAX_POINTS => {
            return Err(format!("{size} points are too many: the limit is {MAX_POINTS}").into());
        }
        [x, y] => y
            .values
            .iter()
            .flat_map(|&y| x.values.iter().map(move |&x| vec![x, y]))
            .collect(),
        _ => return Err(Problem::new("a sweep takes one variable or two")),
    };
    let rate = Tally::default().win_rate();
    Ok(values
        .into_iter()
        .map(|values| Point {
            values,
            rate,
            same_as: 0,
        })
        .collect())
}

impl Sweep {
    /// The decks as they are at a point.
    pub fn decks_at(&self, decks: [&Deck; 2], point: usize) -> Result<[Deck; 2], Problem> {
        let mut decks = decks.map(Deck::clone);
        let mut settings: Vec<_> = self.settings(point).collect();
        // `ratio` sets both prices, so it would undo a price that was set before it.
        settings.sort_by_key(|(variable, _)| **variable != Variable::Rule("ratio"));
        settings
            .into_iter()
            .try_for_each(|(variable, value)| variable.apply(value, &mut decks))?;
        Ok(decks)
    }

    /// The match behind a point, for replay.
    pub fn duel(&self, decks: [&Deck; 2], point: usize) -> Result<Match, Problem> {
        let [a, b] = self.decks_at(decks, point)?;
        duel::pair(&a, &b, self.plan.bots)
    }

    /// One row of points for each value of the second variable, or else a single row.
    pub fn rows(&self) -> impl Iterator<Item = &[Point]> {
        self.points.chunks(self.axes[0].values.len())
    }

    /// Each unbroken run of balanced points in a row, as values of the first variable.
    pub fn balanced_ranges(row: &[Point]) -> Vec<RangeInclusive<f64>> {
        runs(
            row.iter()
                .map(|point| (point.values[0], point.rate.balanced)),
        )
    }

    /// The index of the point that is nearest to an even split.
    pub fn most_even(&self) -> usize {
        let gap = |&point: &usize| (self.points[point].rate.overall.value - 0.5).abs();
        (0..self.points.len())
            .min_by(|one, other| gap(one).total_cmp(&gap(other)))
            .unwrap_or(0)
    }

    /// A point in words: `ratio = 2, health = 50`.
    pub fn label(&self, point: usize) -> String {
        let settings = self
            .settings(point)
            .map(|(variable, value)| format!("{variable} = {value}"));
        settings.collect::<Vec<_>>().join(", ")
    }

    fn settings(&self, point: usize) -> impl Iterator<Item = (&Variable, f64)> {
        let values = self
            .points
            .get(point)
            .into_iter()
            .flat_map(|point| point.values.iter().copied());
        self.axes.iter().map(|axis| &axis.variable).zip(values)
    }

    /// Checks every point before any is played, and gives those that are the first of their kind.
    fn survey(&mut self, decks: [&Deck; 2], progress: &Progress) -> Result<Vec<usize>, Problem> {
        let mut said = duel::pair(decks[0], decks[1], self.plan.bots)?.warnings;
        let (mut firsts, mut distinct) = (FxHashMap::default(), Vec::new());
        for point in 0..self.points.len() {
            progress.check()?;
            let [a, b] = self.decks_at(decks, point)?;
            self.points[point].same_as = *firsts.entry(fingerprint([&a, &b])).or_insert(point);
            if self.points[point].same_as != point {
                continue;
            }
            distinct.push(point);
            for warning in duel::pair(&a, &b, self.plan.bots)?.warnings {
                if self.warnings.len() < MOST_WARNINGS && !said.contains(&warning) {
                    self.warnings
                        .push(format!("at {}: {warning}", self.label(point)));
                    said.push(warning);
                }
            }
        }
        if distinct.len() == 1 && self.points.len() > 1 {
            self.warnings
                .push("every point has the same cards, so the win rate cannot change".into());
        }
        Ok(distinct)
    }
}

/// A hash of all that a variable can change in a game. Prices count only by the stats that they give.
fn fingerprint(decks: [&Deck; 2]) -> u64 {
    let (mut hasher, rules) = (DefaultHasher::new(), &decks[0].rules);
    let is_price = |rule| matches!(rule, "ratio" | "card_value" | "mana_value");
    rules
        .values()
        .into_iter()
        .filter(|(rule, _)| !is_price(*rule))
        .for_each(|rule| rule.hash(&mut hasher));
    for (_, card) in decks.into_iter().flat_map(Deck::main) {
        (card.count, card.stat(Stat::Cost), card.body(rules)).hash(&mut hasher);
        card.entry.effects.hash(&mut hasher);
    }
    hasher.finish()
}
