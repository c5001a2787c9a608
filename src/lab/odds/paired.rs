//! Several lists in the same played games, so that what sets them apart is not lost in the noise.

use rustc_hash::FxHashMap;

use super::oracle::{Figures, Oracle};
use super::sample::{OUTCOMES, figures, last_turn, outcome};
use crate::deal::{Policy, Query};
use crate::deck::{Deck, Seat};
use crate::game::solitaire::{Goal, Run, Solitaire};
use crate::stats::Figure;
use crate::syntax::Problem;

/// Games counted by the first list's outcome, and then by another's.
const PAIRS: usize = OUTCOMES * OUTCOMES;

/// One question of one list.
pub(super) struct Outcome {
    pub by_turn: Figures,
    /// On the turn asked, over the first list.
    pub gain: Option<Figure>,
}

impl Oracle<'_> {
    /// Deals each copy that `other` has too from the place that it has there. Games of one seed then
    /// differ only where the decks do.
    #[must_use]
    pub fn paired_with(mut self, other: &Deck) -> Self {
        let chosen = self.policy.first.len();
        let mut spare: FxHashMap<&str, Vec<u16>> = FxHashMap::default();
        for &card in self.policy.copies[chosen..].iter().rev() {
            let key = &self.deck.cards[usize::from(card)].key;
            spare.entry(key).or_default().push(card);
        }
        let theirs = Policy::without_mulligans(other).copies;
        let mut own = |place: usize| {
            let key = &other.cards[usize::from(*theirs.get(place)?)].key;
            spare.get_mut(key.as_str())?.pop()
        };
        let placed: Vec<_> = (chosen..self.policy.copies.len()).map(&mut own).collect();
        let mut rest: Vec<u16> = spare.into_values().flatten().collect();
        rest.sort_unstable();
        self.policy.copies.truncate(chosen);
        let copies = placed
            .into_iter()
            .filter_map(|card| card.or_else(|| rest.pop()));
        self.policy.copies.extend(copies);
        self
    }
}

/// The question as each list understands it, if all do and play matters to any.
pub(super) fn to_be_played(lists: &[Oracle], text: &str) -> Option<Vec<Query>> {
    let query = |list: &Oracle| list.setting.query(list.deck, text).ok();
    let queries: Vec<Query> = lists.iter().map(query).collect::<Option<_>>()?;
    let is_played = (lists.iter().zip(&queries)).any(|(list, query)| list.plays(query));
    is_played.then_some(queries)
}

/// Plays each game with every list, toward its query, under the first list's setting.
pub(super) fn side_by_side(
    lists: &[Oracle],
    queries: &[Query],
    seat: Seat,
    turns: &[u32],
) -> Result<Vec<Outcome>, Problem> {
    let (first, last) = (&lists[0], last_turn(&queries[0], turns));
    let (seed, turn) = (first.setting.seed, first.setting.turn);
    let setups = (lists.iter()).map(|list| Solitaire::new(list.deck, seat, list.policy.clone()));
    let setups = setups.collect::<Result<Vec<_>, _>>()?;
    let cells = PAIRS + OUTCOMES * turns.len();
    let steps = lists.len() as u64 * first.steps_a_game(seat, last);
    let counts = first.count(steps, lists.len() * cells, &mut |_| {}, |games, counts| {
        let run = |(setup, query)| Run::new(setup, Some(Goal { query, turn }));
        let mut runs: Vec<Run> = setups.iter().zip(queries).map(run).collect();
        for index in games {
            let mut of_first = None;
            for ((run, query), counts) in runs.iter_mut().zip(queries).zip(counts.chunks_mut(cells))
            {
                run.play_until_met(seed, index, last);
                let on = |turn| usize::from(outcome(run.answer(query, turn)));
                let (pairs, by_turn) = counts.split_at_mut(PAIRS);
                pairs[*of_first.get_or_insert(on(turn)) * OUTCOMES + on(turn)] += 1;
                for (&turn, counts) in turns.iter().zip(by_turn.chunks_mut(OUTCOMES)) {
                    counts[on(turn)] += 1;
                }
            }
        }
    })?;
    let outcome = |counts: &[u64]| Outcome {
        by_turn: figures(&counts[PAIRS..]),
        gain: gain(&counts[..PAIRS]),
    };
    Ok(counts.chunks(cells).map(outcome).collect())
}

/// Only games that the two lists end differently add to the margin.
fn gain(pairs: &[u64]) -> Option<Figure> {
    let cells = || {
        let cell = |(place, &games)| ([place / OUTCOMES, place % OUTCOMES], games as f64);
        pairs.iter().enumerate().map(cell)
    };
    let at_least = |least: usize| {
        [0, 1].map(|list| {
            let fitting = cells().filter(|(outcomes, _)| outcomes[list] >= least);
            fitting.map(|(_, games)| games).sum::<f64>()
        })
    };
    let (given, held) = (at_least(1), at_least(2));
    if given.contains(&0.0) {
        return None;
    }
    let chance = [0, 1].map(|list| held[list] / given[list]);
    // How far one game pulls a list's chance.
    let pull = |list: usize, outcome: usize| {
        [0.0, -chance[list], 1.0 - chance[list]][outcome] / given[list]
    };
    let squared = |([a, b], games): ([usize; 2], f64)| games * (pull(1, b) - pull(0, a)).powi(2);
    // Two more games that differ, since lists that never did in a sample still may.
    let variance = cells().map(squared).sum::<f64>() + 2.0 / (given[0] * given[1]);
    Some(Figure::with_variance(chance[1] - chance[0], variance))
}
