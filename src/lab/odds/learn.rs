//! What opening hands are worth, learned from games where it cannot be counted.
//!
//! Games are started from hands of every size that can be kept. The groups that best foretell their
//! outcomes sort the cards into a few classes. Each kind of hand is then worth its share of successes,
//! drawn toward a smooth model as far as it is rare.

use std::collections::BTreeMap;
use std::sync::Mutex;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::goals::Goals;
use super::groups::Group;
use super::oracle::{Oracle, Setting};
use crate::deal::{Counts, Policy, Query, Sorting};
use crate::odds::{Endings, Solution, TooMuch, Traits, each_part};
use crate::syntax::Problem;

/// For each question: games from full hands, and as many from all the smaller ones together.
const GAMES: u64 = 16_000;
/// Fixed, so that every command follows one policy; and above any seed that is made for a command.
const SEED: u64 = u64::MAX;
const MOST_HANDS: usize = 1_000;
/// The model counts as so many games of each kind of hand.
const MODEL_GAMES: f64 = 40.0;

/// A kept hand, and whether the question came to hold.
type Trial = (SmallVec<[u16; 8]>, bool);

#[derive(Clone, Copy, Default)]
struct Score {
    games: f64,
    hits: f64,
}

impl Score {
    fn add(&mut self, held: bool) {
        self.games += 1.0;
        self.hits += f64::from(held);
    }
}

impl Oracle<'_> {
    /// The best policy that games suggest, within the mulligans that this oracle's policy allows.
    pub(super) fn learn(&self, goals: &Goals, groups: &[Group]) -> Result<Solution, Problem> {
        let trials = goals.queries.iter().map(|query| self.trials(query));
        let trials: Vec<Vec<Trial>> = trials.collect::<Result<_, _>>()?;
        let classes = self.telling_classes(groups, &trials, &goals.weights);
        let solution = self.within_budget(|budget| {
            let endings =
                Endings::list(self.deck, &self.policy, self.setting.seat, classes, budget)?;
            let mut worths = vec![0.0; endings.pairs.len()];
            for (trials, weight) in trials.iter().zip(&goals.weights) {
                let model = Model::fit(&endings.sorting, trials);
                for (worth, (kept, _)) in worths.iter_mut().zip(&endings.pairs) {
                    *worth += weight * model.worth(kept);
                }
            }
            endings.solve(&worths, budget)
        });
        self.progress.check()?;
        solution.map_err(|TooMuch| {
            Problem::new("hands of this size have too many ways to be chosen from; lower `limit`")
        })
    }

    fn trials(&self, query: &Query) -> Result<Vec<Trial>, Problem> {
        let (seat, turn) = (self.setting.seat, self.setting.turn);
        let full = self.policy.hand(seat);
        let most_bottomed = self.policy.bottomed_after(self.policy.limit).min(full);
        let trials = Mutex::new(Vec::new());
        for bottomed in 0..=most_bottomed {
            let sharing = if bottomed == 0 { 1 } else { most_bottomed };
            let setting = Setting {
                games: Some(GAMES.div_ceil(sharing.into())),
                seed: SEED - u64::from(bottomed),
                ..self.setting
            };
            let policy = Policy::any_hand(self.deck, full - bottomed);
            let oracle = Oracle::under(self.deck, policy, &setting, self.progress);
            oracle.each_outcome(query, seat, turn, |hand, held| {
                if let Ok(mut trials) = trials.lock() {
                    trials.push((SmallVec::from_slice(hand), held));
                }
            })?;
            self.steps.set(self.steps.get() + oracle.steps.get());
        }
        Ok(trials.into_inner().unwrap_or_default())
    }

    /// Splits the deck by one group after another, each time by the one that explains most.
    fn telling_classes(
        &self,
        groups: &[Group],
        trials: &[Vec<Trial>],
        weights: &[f64],
    ) -> Vec<Vec<usize>> {
        let (deck, full) = (self.deck, self.policy.hand(self.setting.seat));
        let sorted = |chosen: &[&Group]| {
            let mut traits = Traits::of(deck, []);
            traits
                .sets
                .extend(chosen.iter().map(|group| &group.cards[..]));
            traits.sets.extend(self.policy.must_hold.as_deref());
            traits.classes(deck)
        };
        let explained = |chosen: &[&Group]| {
            let sorting = Sorting::new(deck, sorted(chosen), full)?;
            let mut hands = 0;
            let mut count = |_: &Counts, _| {
                hands += 1;
                if hands > MOST_HANDS {
                    Err(TooMuch)
                } else {
                    Ok(())
                }
            };
            each_part(&sorting.sizes, full, &mut count).ok()?;
            let each = trials.iter().zip(weights);
            Some(
                each.map(|(trials, weight)| weight * explained(&sorting, trials, full))
                    .sum::<f64>(),
            )
        };
        let mut chosen: Vec<&Group> = Vec::new();
        let mut so_far = explained(&chosen).unwrap_or(f64::INFINITY);
        loop {
            let with = |group| Some((explained(&[&chosen[..], &[group]].concat())?, group));
            let best = groups.iter().filter_map(with);
            match best.reduce(|best, other| if other.0 > best.0 { other } else { best }) {
                Some((more, group)) if more > so_far && self.progress.check().is_ok() => {
                    so_far = more;
                    chosen.push(group);
                }
                _ => return sorted(&chosen),
            }
        }
    }
}

/// The outcomes' sum of squares that the kinds of full hands account for, less what so many kinds would
/// by chance.
fn explained(sorting: &Sorting, trials: &[Trial], full: u32) -> f64 {
    const CAUTION: f64 = 1.25;
    let mut kinds: FxHashMap<u128, Score> = FxHashMap::default();
    for (hand, held) in trials
        .iter()
        .filter(|(hand, _)| hand.len() == full as usize)
    {
        kinds
            .entry(sorting.key_of_cards(hand))
            .or_default()
            .add(*held);
    }
    // Threads finish in any order, and the sum of floats must not depend on it.
    let kinds: BTreeMap<u128, Score> = kinds.into_iter().collect();
    let sum = |part: fn(&Score) -> f64| kinds.values().map(part).sum::<f64>();
    let squares = sum(|score| score.hits * score.hits / score.games);
    let noise = (sum(|score| score.hits) - squares) / sum(|score| score.games);
    squares - CAUTION * noise * kinds.len() as f64
}

/// Each further card of a class adds a step of its own to the log of the odds.
struct Model {
    scores: BTreeMap<Counts, Score>,
    /// For each class, what no card, the first, the second and so on add.
    steps: Vec<Vec<f64>>,
}

impl Model {
    /// Fits one step at a time by Newton's method, with a weak pull toward 0.
    fn fit(sorting: &Sorting, trials: &[Trial]) -> Self {
        const SWEEPS: usize = 30;
        const PULL: f64 = 0.2;
        let mut scores: BTreeMap<Counts, Score> = BTreeMap::new();
        for (hand, held) in trials {
            scores.entry(sorting.counts(hand)).or_default().add(*held);
        }
        let most = |class: usize| scores.keys().map(|hand| hand[class]).max().unwrap_or(0);
        let mut steps: Vec<Vec<f64>> = (0..sorting.classes.len())
            .map(|class| vec![0.0; usize::from(most(class)) + 1])
            .collect();
        let mut cells: Vec<_> = scores
            .iter()
            .map(|(hand, score)| (hand, score, 0.0))
            .collect();
        for _ in 0..SWEEPS {
            for (class, steps) in steps.iter_mut().enumerate() {
                for (least, step) in (0..).zip(steps) {
                    let (mut slope, mut bend) = (-PULL * *step, PULL);
                    for (_, score, odds) in cells.iter().filter(|(hand, ..)| hand[class] >= least) {
                        let chance = logistic(*odds);
                        slope += score.hits - score.games * chance;
                        bend += score.games * chance * (1.0 - chance);
                    }
                    let change = (slope / bend).clamp(-1.0, 1.0);
                    *step += change;
                    for (.., odds) in cells.iter_mut().filter(|(hand, ..)| hand[class] >= least) {
                        *odds += change;
                    }
                }
            }
        }
        Self { scores, steps }
    }

    fn worth(&self, hand: &Counts) -> f64 {
        let taken = self.steps.iter().zip(hand);
        let odds = taken.flat_map(|(steps, &count)| steps.iter().take(usize::from(count) + 1));
        let score = self.scores.get(hand).copied().unwrap_or_default();
        (score.hits + MODEL_GAMES * logistic(odds.sum())) / (score.games + MODEL_GAMES)
    }
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}
