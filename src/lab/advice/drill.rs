//! Practice: close hands, and what the player's call on each one costs.

use super::mulligan::Mulligans;
use super::verdict::Verdict;
use crate::deal::TIE;
use crate::deck::Deck;
use crate::syntax::Problem;

/// The hands dealt for each that is shown.
const DEALT: u64 = 6;
/// A call that is closer than this teaches nothing.
const TOO_CLOSE: f64 = 0.005;

#[derive(Clone, Debug, PartialEq)]
pub enum Call {
    Keep,
    Mulligan,
    /// Where single cards are replaced: those that go.
    Throw(Vec<u16>),
}

impl Mulligans {
    /// Hand `index` of the drill that `seed` names: of several that are dealt, the closest call that is
    /// no tie. Hands after a mulligan come up less often. Where the policy was learned from games, the
    /// chances are its estimates.
    pub fn drill(&self, deck: &Deck, seed: u64, index: u64) -> Result<Verdict, Problem> {
        let choices = if self.replaces() {
            1
        } else {
            self.solved.policy.limit
        };
        let taken = [0, 0, 1, 0, 0, 1, 0, 2][index as usize % 8].min(choices.saturating_sub(1));
        let judged =
            |dealt| self.judge_by_chart(deck, &self.deal(deck, seed, index * DEALT + dealt), taken);
        let distance = |verdict: &Verdict| match verdict.gap() {
            gap if gap < TOO_CLOSE => f64::MAX,
            gap => gap,
        };
        let mut closest = judged(0)?;
        for dealt in 1..DEALT {
            let other = judged(dealt)?;
            if distance(&other) < distance(&closest) {
                closest = other;
            }
        }
        Ok(closest)
    }

    /// What a call on a hand of the drill loses to the best one.
    pub fn cost_of(&self, call: &Call, verdict: &Verdict) -> f64 {
        let other = verdict.mulligan.map_or(0.0, |mulligan| mulligan.value);
        let solution = &self.solved.solution;
        let chosen = match call {
            Call::Keep => verdict.keep.value,
            Call::Mulligan => other,
            Call::Throw(cards) => {
                let [hand, back] =
                    [&verdict.hand, cards].map(|cards| solution.chart.sorting.counts(cards));
                solution.worth_after(&hand, &back)
            }
        };
        let cost = verdict.keep.value.max(other) - chosen;
        if cost > TIE { cost } else { 0.0 }
    }
}
