//! Moving counts within their bounds to get the most from a deck's questions.

mod space;

use rayon::prelude::*;

use super::oracle::{Figures, Oracle, Setting};
use super::what_if::Change;
use crate::deal::Query;
use crate::deck::{Deck, SavedQuestion};
use crate::stats::{Figure, Progress};
use crate::syntax::Problem;
use space::{Space, Totals};

/// The steps that a search may take, and those of setting up one list.
const SEARCH_STEPS: u64 = 8_000_000_000;
const STEPS_A_LIST: u64 = 20_000;
/// Below this a gain is rounding.
const NOISE: f64 = 1e-12;
/// Past so many swaps, only those between the most promising cards are tried.
const SHORTLIST: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    /// The weighted mean of the questions.
    pub before: Figure,
    pub after: Figure,
    pub changes: Vec<Change>,
    /// The changes as swaps, each with its gain after those before it.
    pub swaps: Vec<Swap>,
    /// Each of the deck's questions; `None` where its `given` cannot hold.
    pub questions_before: Figures,
    pub questions_after: Figures,
    /// Every choice was tried; otherwise the search was local.
    pub exhaustive: bool,
    pub lists_tried: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swap {
    /// Indexes into the deck's cards.
    pub remove: usize,
    pub add: usize,
    pub copies: u32,
    pub gain: f64,
}

pub fn tune(deck: &Deck, setting: &Setting, progress: &Progress) -> Result<Tuning, Problem> {
    let judge = Judge::new(deck, setting, progress)?;
    let space = Space::new(
        deck,
        &judge.queries,
        &Oracle::new(deck, setting, progress)?.policy,
    )?;
    let (questions_before, steps) = judge.figures(deck)?;
    let affordable =
        (SEARCH_STEPS / (steps + STEPS_A_LIST + 100 * deck.cards.len() as u64)).max(16);
    let mut search = Search {
        judge: &judge,
        space: &space,
        tried: 0,
    };
    let all = space.all(affordable as usize);
    let best = match &all {
        Some(all) => search.best_of(all)?.0,
        None => search.climb(affordable)?,
    };
    let changes = space.changes(&best);
    let mut tuned = deck.clone();
    let swaps = judge.swaps(&mut tuned, &changes, judge.mean(&questions_before).value)?;
    let questions_after = judge.figures(&tuned)?.0;
    Ok(Tuning {
        before: judge.mean(&questions_before),
        after: judge.mean(&questions_after),
        changes,
        swaps,
        questions_before,
        questions_after,
        exhaustive: all.is_some(),
        lists_tried: search.tried,
    })
}

struct Judge<'a> {
    deck: &'a Deck,
    queries: Vec<Query>,
    setting: &'a Setting,
    progress: &'a Progress,
}

impl<'a> Judge<'a> {
    fn new(deck: &'a Deck, setting: &'a Setting, progress: &'a Progress) -> Result<Self, Problem> {
        if !deck.questions.iter().any(|question| question.weight > 0.0) {
            let cause = "there is nothing to tune for: add a question, as [[questions]] with an `ask` and a `weight` above 0";
            return Err(Problem::new(cause));
        }
        let query = |question: &SavedQuestion| setting.query(deck, &question.ask);
        Ok(Self {
            deck,
            queries: deck.questions.iter().map(query).collect::<Result<_, _>>()?,
            setting,
            progress,
        })
    }

    /// The questions of a list, and the steps that they took.
    fn figures(&self, list: &Deck) -> Result<(Figures, u64), Problem> {
        self.progress.check()?;
        let oracle = Oracle::new(list, self.setting, self.progress)?;
        let figure =
            |(query, question)| oracle.figure(query, self.setting.for_question(question).seat);
        let figures = self
            .queries
            .iter()
            .zip(&self.deck.questions)
            .map(figure)
            .collect::<Result<_, _>>()?;
        Ok((figures, oracle.steps.get()))
    }

    /// A question whose `given` cannot hold counts as 0.
    fn mean(&self, figures: &Figures) -> Figure {
        let weights = || {
            self.deck
                .questions
                .iter()
                .map(|question| question.weight.max(0.0))
        };
        let mean = |part: fn(Figure) -> f64| {
            let sum: f64 = figures
                .iter()
                .zip(weights())
                .map(|(figure, weight)| weight * figure.map_or(0.0, part))
                .sum();
            sum / weights().sum::<f64>()
        };
        let sampled = figures.iter().flatten().any(|figure| figure.sampled);
        Figure {
            value: mean(|figure| figure.value),
            low: mean(|figure| figure.low),
            high: mean(|figure| figure.high),
            sampled,
        }
    }

    fn score(&self, list: &Deck) -> Result<f64, Problem> {
        Ok(self.mean(&self.figures(list)?.0).value)
    }

    /// Makes the changes to `list` as swaps, the best first.
    fn swaps(
        &self,
        list: &mut Deck,
        changes: &[Change],
        mut score: f64,
    ) -> Result<Vec<Swap>, Problem> {
        let shift = |list: &mut Deck, from: usize, to: usize, copies: u32| {
            list.set_count(from, list.cards[from].entry.count() - copies);
            list.set_count(to, list.cards[to].entry.count() + copies);
        };
        let mut swaps = Vec::new();
        loop {
            let gaps = |gap: fn(u32, u32) -> u32| -> Vec<(usize, u32)> {
                let gaps = changes.iter().map(|change| {
                    (
                        change.card,
                        gap(list.cards[change.card].entry.count(), change.to),
                    )
                });
                gaps.filter(|&(_, gap)| gap > 0)
                    .take(SHORTLIST / 2)
                    .collect()
            };
            let (extra, missing) = (
                gaps(u32::saturating_sub),
                gaps(|now, wanted| wanted.saturating_sub(now)),
            );
            let mut best: Option<Swap> = None;
            for (&(remove, extra), &(add, missing)) in extra
                .iter()
                .flat_map(|out| missing.iter().map(move |add| (out, add)))
            {
                let copies = extra.min(missing);
                shift(list, remove, add, copies);
                let swap = Swap {
                    remove,
                    add,
                    copies,
                    gain: self.score(list)? - score,
                };
                shift(list, add, remove, copies);
                best = best
                    .filter(|best| best.gain + NOISE >= swap.gain)
                    .or(Some(swap));
            }
            let Some(swap) = best else { return Ok(swaps) };
            shift(list, swap.remove, swap.add, swap.copies);
            score += swap.gain;
            swaps.push(swap);
        }
    }
}

struct Search<'a> {
    judge: &'a Judge<'a>,
    space: &'a Space,
    tried: u64,
}

impl Search<'_> {
    fn scores(&mut self, choices: &[Totals]) -> Result<Vec<f64>, Problem> {
        let (judge, space) = (self.judge, self.space);
        self.tried += choices.len() as u64;
        judge.progress.expect(choices.len() as u64);
        let score = |list: &mut Deck, totals: &Totals| {
            judge.progress.advance(1)?;
            space
                .counts(totals)
                .for_each(|change| list.set_count(change.card, change.to));
            judge.score(list)
        };
        choices
            .par_iter()
            .map_init(|| judge.deck.clone(), score)
            .collect()
    }

    /// The best of at least one choice; of equally good ones, that with the fewest changes.
    fn best_of(&mut self, choices: &[Totals]) -> Result<(Totals, f64), Problem> {
        let scores = self.scores(choices)?;
        let top = scores.iter().copied().fold(0.0, f64::max);
        let best = choices
            .iter()
            .zip(scores)
            .filter(|(_, score)| score + NOISE >= top);
        let best = best.min_by_key(|(totals, _)| self.space.distance(totals));
        Ok(best.map_or_else(
            || (self.space.start(), 0.0),
            |(totals, score)| (totals.clone(), score),
        ))
    }

    /// Takes the best swap, of one copy or of several, until none gains.
    fn climb(&mut self, affordable: u64) -> Result<Totals, Problem> {
        let (mut here, mut score) = self.best_of(&[self.space.start()])?;
        while self.tried < affordable {
            let [cuts, adds] = [self.shortlist(&here, false)?, self.shortlist(&here, true)?];
            let pairs = cuts
                .iter()
                .flat_map(|&cut| adds.iter().map(move |&add| (cut, add)));
            let moves: Vec<Totals> = pairs
                .flat_map(|(cut, add)| self.space.moves(&here, cut, add))
                .collect();
            match self.best_of(&moves)? {
                (there, better) if better > score + NOISE => (here, score) = (there, better),
                _ => break,
            }
        }
        Ok(here)
    }

    /// The groups that can gain a copy, or lose one; if they are many, those that do best by it.
    fn shortlist(&mut self, here: &Totals, up: bool) -> Result<Vec<usize>, Problem> {
        let (groups, nudged): (Vec<usize>, Vec<Totals>) = self.space.nudges(here, up).unzip();
        if groups.len() <= SHORTLIST {
            return Ok(groups);
        }
        let mut ranked: Vec<(usize, f64)> = groups.into_iter().zip(self.scores(&nudged)?).collect();
        ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
        Ok(ranked
            .into_iter()
            .take(SHORTLIST)
            .map(|(group, _)| group)
            .collect())
    }
}
