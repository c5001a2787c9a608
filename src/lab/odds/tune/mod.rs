//! Moving counts within their bounds to get the most from a deck's questions.

mod space;

use rayon::prelude::*;

use super::oracle::{Figures, Oracle, Setting};
use super::what_if::{Change, gains};
use crate::deal::Query;
use crate::deck::{Deck, SavedQuestion};
use crate::stats::{Figure, Progress};
use crate::syntax::Problem;
use space::{Space, Totals};

/// The steps that a search may take, and those of setting up one list.
const SEARCH_STEPS: u64 = 8_000_000_000;
const STEPS_A_LIST: u64 = 20_000;
/// A played list's games in the first heat and, unless they are set, in the last; and about how many
/// first heats a whole race takes.
const FIRST_GAMES: u64 = 1_000;
const LAST_GAMES: u64 = 64_000;
const RACE_COST: u64 = 3;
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
    pub gain: Figure,
}

pub fn tune(deck: &Deck, setting: &Setting, progress: &Progress) -> Result<Tuning, Problem> {
    let judge = Judge::new(deck, setting, progress)?;
    let policy = Oracle::new(deck, setting, progress)?.policy;
    let space = Space::new(deck, &judge.queries, &policy, judge.is_played)?;
    let (questions_before, mut steps) = judge.figures(deck, setting)?;
    let mut search = Search {
        judge: &judge,
        space: &space,
        tried: 0,
    };
    if judge.is_played {
        steps = RACE_COST * judge.figures(deck, &search.heat(FIRST_GAMES))?.1;
    }
    let affordable =
        (SEARCH_STEPS / (steps + STEPS_A_LIST + 100 * deck.cards.len() as u64)).max(16);
    let all = space.all(affordable as usize);
    let best = match &all {
        Some(all) => search.best_of(&[&[space.start()], &all[..]].concat())?,
        None => search.climb(affordable)?,
    };
    let mut tuned = deck.clone();
    let before = judge.mean(&questions_before);
    let mut swaps = judge.swaps(&mut tuned, &space.changes(&best), before.value)?;
    // These are other games than the search's, so a swap that only luck favoured shows itself.
    while judge.is_played
        && space.distance(&space.start()) == 0
        && let Some(swap) = swaps.pop_if(|swap| swap.gain.low <= 0.0)
    {
        shift(&mut tuned, swap.add, swap.remove, swap.copies);
    }
    let questions_after = judge.figures(&tuned, setting)?.0;
    let changes = deck.main().map(|(card, old)| Change {
        card,
        from: old.entry.count(),
        to: tuned.cards[card].entry.count(),
    });
    Ok(Tuning {
        before,
        after: judge.mean(&questions_after),
        changes: changes.filter(|change| change.from != change.to).collect(),
        swaps,
        questions_before,
        questions_after,
        exhaustive: all.is_some(),
        lists_tried: all.map_or(search.tried, |all| all.len() as u64),
    })
}

fn shift(list: &mut Deck, from: usize, to: usize, copies: u32) {
    list.set_count(from, list.cards[from].entry.count() - copies);
    list.set_count(to, list.cards[to].entry.count() + copies);
}

struct Judge<'a> {
    deck: &'a Deck,
    queries: Vec<Query>,
    /// Some question is answered from played games.
    is_played: bool,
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
        let queries: Vec<Query> = deck.questions.iter().map(query).collect::<Result<_, _>>()?;
        // A candidate with no copies yet may be what makes play matter.
        let mut widest = deck.clone();
        for (index, card) in deck
            .main()
            .filter(|(_, card)| card.entry.max.is_some_and(|max| max > 0))
        {
            widest.set_count(index, card.entry.count().max(1));
        }
        Ok(Self {
            deck,
            is_played: queries.iter().any(|query| setting.plays(&widest, query)),
            queries,
            setting,
            progress,
        })
    }

    /// The questions of a list, and the steps that they took.
    fn figures(&self, list: &Deck, setting: &Setting) -> Result<(Figures, u64), Problem> {
        self.progress.check()?;
        let oracle = Oracle::new(list, setting, self.progress)?.paired_with(self.deck);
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

    fn score(&self, list: &Deck, setting: &Setting) -> Result<f64, Problem> {
        Ok(self.mean(&self.figures(list, setting)?.0).value)
    }

    /// Makes the changes to `list` as swaps, the best first.
    fn swaps(
        &self,
        list: &mut Deck,
        changes: &[Change],
        mut score: f64,
    ) -> Result<Vec<Swap>, Problem> {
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
                    gain: (self.score(list, self.setting)? - score).into(),
                };
                shift(list, add, remove, copies);
                best = best
                    .filter(|best| best.gain.value + NOISE >= swap.gain.value)
                    .or(Some(swap));
            }
            let Some(mut swap) = best else {
                return Ok(swaps);
            };
            let before = self.is_played.then(|| list.clone());
            shift(list, swap.remove, swap.add, swap.copies);
            score += swap.gain.value;
            if let Some(before) = &before {
                let (lists, asked) = ([before, &*list], &self.deck.questions);
                let found = gains(&lists, self.deck, asked, self.setting, self.progress)?;
                swap.gain = self.mean(&found[1].1);
            }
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
    /// The setting for scoring lists on so many games, which are not those of the figures reported.
    fn heat(&self, games: u64) -> Setting {
        let setting = *self.judge.setting;
        match self.judge.is_played {
            true => Setting {
                games: Some(games.min(self.most_games())),
                seed: !setting.seed,
                ..setting
            },
            false => setting,
        }
    }

    fn most_games(&self) -> u64 {
        self.judge.setting.games.unwrap_or(LAST_GAMES)
    }

    fn scores(&self, choices: &[Totals], games: u64) -> Result<Vec<f64>, Problem> {
        let (judge, space, setting) = (self.judge, self.space, self.heat(games));
        judge.progress.expect(choices.len() as u64);
        let score = |list: &mut Deck, totals: &Totals| {
            judge.progress.advance(1)?;
            space
                .counts(totals)
                .for_each(|change| list.set_count(change.card, change.to));
            judge.score(list, &setting)
        };
        choices
            .par_iter()
            .map_init(|| judge.deck.clone(), score)
            .collect()
    }

    /// The best of the choices, or the first unless another beats it. Played lists are raced: each
    /// heat has four times the games, for the first list and the best quarter of the rest.
    fn best_of(&mut self, choices: &[Totals]) -> Result<Totals, Problem> {
        self.tried += choices.len() as u64 - 1;
        let (mut choices, mut games) = (choices.to_vec(), FIRST_GAMES);
        let mut scores = self.scores(&choices, games)?;
        while self.judge.is_played && games < self.most_games() && choices.len() > 1 {
            let mut ranked: Vec<usize> = (1..choices.len()).collect();
            ranked.sort_by(|&one, &other| scores[other].total_cmp(&scores[one]));
            ranked.truncate(ranked.len().div_ceil(4).max(2));
            let kept = [0].into_iter().chain(ranked);
            choices = kept.map(|place| choices[place].clone()).collect();
            games = self.most_games().min(4 * games);
            scores = self.scores(&choices, games)?;
        }
        // About what one swapped card does to paired games by luck.
        let noise = if self.judge.is_played {
            0.25 / (games as f64).sqrt()
        } else {
            NOISE
        };
        let top = scores.iter().copied().fold(0.0, f64::max);
        if scores[0] + noise >= top {
            return Ok(choices.swap_remove(0));
        }
        let best = choices
            .into_iter()
            .zip(scores)
            .filter(|(_, score)| score + NOISE >= top);
        let best = best.min_by_key(|(totals, _)| {
            (self.space.helpers_cut(totals), self.space.distance(totals))
        });
        Ok(best.map_or_else(|| self.space.start(), |(totals, _)| totals))
    }

    /// Takes the best swap, of one copy or of several, until none gains.
    fn climb(&mut self, affordable: u64) -> Result<Totals, Problem> {
        let mut here = self.space.start();
        while self.tried < affordable {
            let [cuts, adds] = [self.shortlist(&here, false)?, self.shortlist(&here, true)?];
            let mut choices = vec![here.clone()];
            for &cut in &cuts {
                for &add in &adds {
                    choices.extend(self.space.moves(&here, cut, add));
                }
            }
            match self.best_of(&choices)? {
                there if there != here => here = there,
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
        self.tried += nudged.len() as u64;
        let mut ranked: Vec<(usize, f64)> = groups
            .into_iter()
            .zip(self.scores(&nudged, FIRST_GAMES)?)
            .collect();
        ranked.sort_by_key(|&(group, _)| self.space.helps(group) != up);
        ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
        Ok(ranked
            .into_iter()
            .take(SHORTLIST)
            .map(|(group, _)| group)
            .collect())
    }
}
