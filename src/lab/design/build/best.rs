//! The best deck against a field: several climbs start, and the most promising goes on.

use std::ops::RangeInclusive;

use super::climb::{Arena, Climb, GAMES_A_LIST};
use super::collection::{Collection, List, Lock};
use crate::deck::Deck;
use crate::lab::design::field::Field;
use crate::lab::design::series::{Plan, play_all};
use crate::lab::duel::{self, WinRate};
use crate::stats::{Figure, Progress};
use crate::syntax::Problem;

/// The steps between two looks at a climb's list, and the stages of every start and then of the best.
const STEPS_A_STAGE: u64 = 6;
const FIRST_STAGES: u64 = 2;
const LATER_STAGES: u64 = 6;
pub const MOST_STARTS: usize = 4;
/// Behind the figures of a deck that may yet be bettered.
const PASSING_GAMES: u64 = 1_000;

pub const EFFORTS: RangeInclusive<f64> = 0.01..=100.0;

/// What the user asks of a search for decks.
#[derive(Clone, Debug, PartialEq)]
pub struct Brief {
    pub locks: Vec<Lock>,
    pub start: Option<Deck>,
    /// The games to search with, where 1 is the usual.
    pub effort: f64,
}

impl Default for Brief {
    fn default() -> Self {
        Self {
            locks: Vec::new(),
            start: None,
            effort: 1.0,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Built {
    pub plan: Plan,
    pub deck: Deck,
    /// Against each opponent that has a share, on the plan's seed, which the search does not use.
    pub rates: Vec<(usize, WinRate)>,
    /// Against the whole field: in all games, going first and going second.
    pub by_seat: [Figure; 3],
    /// What the search left out, and what is wrong with the deck.
    pub warnings: Vec<String>,
}

/// The legal deck of the field's cards that wins most against it. `partial` is told each better one.
pub fn build(
    field: &Field,
    brief: &Brief,
    plan: &Plan,
    progress: &Progress,
    partial: &mut dyn FnMut(&Built),
) -> Result<Built, Problem> {
    let collection = &Collection::of(&field.decks, brief.start.as_ref(), &brief.locks)?;
    let shares = vec![1.0 / field.decks.len() as f64; field.decks.len()];
    let arena = Arena {
        collection,
        opponents: &field.decks,
        shares: &shares,
        plan: *plan,
        lists: lists_a_step(collection, &field.decks[0], brief.effort, plan)?,
        progress,
    };
    let starts = match &brief.start {
        Some(start) => vec![Some(collection.list_of(start))],
        None => usual_starts(&arena),
    };
    progress.expect(search_games(arena.lists, starts.len()));
    let list = search(&arena, &starts, &mut |list| {
        partial(&confirm(&arena, list, plan.games.min(PASSING_GAMES))?);
        Ok(())
    })?;
    confirm(&arena, &list, plan.games)
}

/// A larger set needs more lists to tell its cards apart. It fails if the bots are too slow for so many.
pub(super) fn lists_a_step(
    collection: &Collection,
    deck: &Deck,
    effort: f64,
    plan: &Plan,
) -> Result<u64, Problem> {
    const USUAL_LISTS: f64 = 384.0;
    const USUAL_CARDS: f64 = 40.0;
    const SLOWEST_GAME: u64 = 500;
    /// The expert's games take a hundred times as long, so it gets this share of them.
    const FOR_THE_EXPERT: f64 = 0.125;
    if duel::pair(deck, deck, plan.bots)?.effort() > SLOWEST_GAME {
        let cause =
            "the search plays a million games, and these would take too long; choose a quicker bot";
        return Err(Problem::new(cause));
    }
    let crowding = (collection.choices() as f64 / USUAL_CARDS).max(1.0).sqrt();
    let is_slow = plan.bots.iter().any(|bot| bot.looks_ahead());
    let share = if is_slow { FOR_THE_EXPERT } else { 1.0 };
    Ok((USUAL_LISTS * crowding * effort * share).max(16.0) as u64)
}

/// Lists at random, and the opponents that are met most.
pub(super) fn usual_starts(arena: &Arena) -> Vec<Option<List>> {
    let mut met: Vec<(&Deck, &f64)> = arena.opponents.iter().zip(arena.shares).collect();
    met.retain(|(_, share)| **share > 0.0);
    met.sort_by(|one, other| other.1.total_cmp(one.1));
    let lists = met
        .iter()
        .map(|(deck, _)| Some(arena.collection.list_of(deck)));
    [None].into_iter().chain(lists).take(MOST_STARTS).collect()
}

/// About how many games a search plays.
pub(super) fn search_games(lists: u64, starts: usize) -> u64 {
    let stages = starts as u64 * FIRST_STAGES + LATER_STAGES;
    stages * (2 * STEPS_A_STAGE + 1) * lists * GAMES_A_LIST / 2
}

/// The best list that the climbs pass. `improved` is told of each that beats those before it.
pub(super) fn search(
    arena: &Arena,
    starts: &[Option<List>],
    improved: &mut dyn FnMut(&List) -> Result<(), Problem>,
) -> Result<List, Problem> {
    let collection = arena.collection;
    let mut best = (f64::NEG_INFINITY, List::new());
    let mut judge = |list: List| -> Result<f64, Problem> {
        let score = arena.score(&list)?;
        if score > best.0 {
            improved(&list)?;
            best = (score, list);
        }
        Ok(score)
    };
    for start in starts
        .iter()
        .flatten()
        .filter(|list| collection.allows(list))
    {
        judge(start.clone())?;
    }
    let mut go_on = |climb: &mut Climb, stages: u64| -> Result<f64, Problem> {
        let mut score = 0.0;
        for _ in 0..stages {
            for _ in 0..STEPS_A_STAGE {
                climb.step(arena)?;
            }
            score = judge(climb.list(collection))?;
        }
        Ok(score)
    };
    let mut climbs = Vec::new();
    for start in starts {
        let mut climb = Climb::new(collection, start.as_ref());
        climbs.push((go_on(&mut climb, FIRST_STAGES)?, climb));
    }
    if let Some((_, climb)) = climbs
        .iter_mut()
        .max_by(|one, other| one.0.total_cmp(&other.0))
    {
        go_on(climb, LATER_STAGES)?;
    }
    Ok(best.1)
}

/// Plays the list against the field on games that the search has not seen.
pub(super) fn confirm(arena: &Arena, list: &List, games: u64) -> Result<Built, Problem> {
    let deck = arena.collection.deck(list, "Best reply");
    let plan = Plan {
        games,
        ..arena.plan
    };
    let met: Vec<usize> = (0..arena.shares.len())
        .filter(|&deck| arena.shares[deck] > 0.0)
        .collect();
    let duel = |at: usize| duel::pair(&deck, &arena.opponents[met[at]], plan.bots);
    let rates = play_all(met.len(), duel, &plan, arena.progress, |_| {})?;
    let rates: Vec<(usize, WinRate)> = met.into_iter().zip(rates).collect();
    let by_seat = [0, 1, 2].map(|seat| {
        Figure::blend(
            rates
                .iter()
                .map(|(deck, rate)| (arena.shares[*deck], rate.by_seat()[seat])),
        )
    });
    Ok(Built {
        plan,
        warnings: [arena.collection.warnings.clone(), deck.warnings()].concat(),
        deck,
        rates,
        by_seat,
    })
}
