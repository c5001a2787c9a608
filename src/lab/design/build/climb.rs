//! Climbing toward a better list, with every card judged at once.
//!
//! Trying one swap at a time takes thousands of games for each of hundreds of swaps. Here each card
//! has a weight, and a step draws some hundred lists by the weights and plays a few games with each.
//! If the lists with two Imps win 54%, those with one 52% and those with none 50%, an Imp is worth
//! two points among the cards that are likely now, and its weight rises by a multiple of that. The
//! same games tell the like of every other card. As the weights spread the lists grow alike, so cards
//! that need each other come to be judged together.

use rayon::prelude::*;

use super::collection::{Collection, List, TRIAL};
use crate::deck::Deck;
use crate::lab::design::series::Plan;
use crate::lab::duel::{self, tally};
use crate::stats::{Progress, stream};
use crate::syntax::Problem;

/// Enough to repay making a match ready.
pub const GAMES_A_LIST: u64 = 32;
/// The weight that a card gains for each unit of log odds that a copy adds.
const RATE: f64 = 5.0;
/// About so many cards of a list stay open to chance, so that no early verdict is final.
const LOOSE_CARDS: f64 = 2.0;
/// The weight of the cards of a deck to start from.
const HEAD_START: f64 = 2.0;

/// Divided by the length of the games, what a rout counts beyond its win rate.
const SPEED: f64 = 0.25;

/// What a list is built from, and whom it is to beat.
pub struct Arena<'a> {
    pub collection: &'a Collection,
    pub opponents: &'a [Deck],
    /// How often each opponent is met; they add up to 1.
    pub shares: &'a [f64],
    pub plan: Plan,
    /// The lists of one step.
    pub lists: u64,
    pub progress: &'a Progress,
}

impl Arena<'_> {
    /// The opponent at this point, from 0 to 1, of the shares laid end to end.
    fn opponent_at(&self, mut point: f64) -> usize {
        let passed = self.shares.iter().take_while(|&share| {
            point -= share;
            point >= 0.0
        });
        passed.count().min(self.shares.len() - 1)
    }

    /// The win rate in the `batch`th run of so many games, on the seed that only the search sees.
    fn wins(&self, deck: &Deck, opponent: usize, batch: u64, games: u64) -> Result<f64, Problem> {
        let duel = duel::pair(deck, &self.opponents[opponent], self.plan.bots)?;
        let games = batch * games..(batch + 1) * games;
        let played = tally(&duel, self.plan.trial_seed(), games, self.progress)?;
        let rate = played.win_rate();
        // Where every game goes one way, quick wins and slow losses still give a slope to follow.
        let speed = SPEED / rate.turns.value.max(1.0);
        Ok(match rate.overall.value {
            0.0 => -speed,
            1.0 => 1.0 + speed,
            wins => wins,
        })
    }

    /// A list's win rate against the whole field, in as many games as half a step has.
    pub fn score(&self, list: &List) -> Result<f64, Problem> {
        let deck = self.collection.deck(list, TRIAL);
        let mut score = 0.0;
        for (opponent, share) in self.shares.iter().enumerate() {
            let pairs = (share * (self.lists * GAMES_A_LIST / 4) as f64).ceil() as u64;
            score += share * self.wins(&deck, opponent, 0, 2 * pairs)?;
        }
        Ok(score)
    }
}

pub struct Climb {
    weights: Vec<f64>,
    /// Each card's mean number of copies in the last step.
    means: Vec<f64>,
    steps: u64,
}

/// One list of a step.
struct Trial {
    list: List,
    /// The worth that a copy needed to get in.
    bar: f64,
    opponent: usize,
    wins: f64,
}

impl Climb {
    /// From lists at random, or from those near `start`.
    pub fn new(collection: &Collection, start: Option<&List>) -> Self {
        let weight = |card: usize| {
            let limit = f64::from(*collection.bounds[card].end()).max(1.0);
            let part = start.map_or(0.5, |list| f64::from(list[card]) / limit);
            (2.0 * part.sqrt().min(1.0) - 1.0) * HEAD_START
        };
        let weights: Vec<f64> = (0..collection.cards.len()).map(weight).collect();
        Self {
            means: weights.clone(),
            weights,
            steps: 0,
        }
    }

    /// The legal list nearest to the mean of the last step.
    pub fn list(&self, collection: &Collection) -> List {
        let worth = |card: usize, copy| self.means[card] - f64::from(copy);
        collection.best_list(worth).0
    }

    pub fn step(&mut self, arena: &Arena) -> Result<(), Problem> {
        self.steps += 1;
        let trials: Result<Vec<Trial>, Problem> = (0..arena.lists)
            .into_par_iter()
            .map(|number| self.trial(arena, number))
            .collect();
        let trials = trials?;
        let mean = |of: &dyn Fn(usize) -> f64| {
            (0..trials.len()).map(of).sum::<f64>() / trials.len() as f64
        };
        // A list is judged against the others that met the same opponent.
        let mut leads = Vec::new();
        for met in trials.chunk_by(|one, next| one.opponent == next.opponent) {
            let usual = met.iter().map(|trial| trial.wins).sum::<f64>() / met.len() as f64;
            leads.extend(met.iter().map(|trial| trial.wins - usual));
        }
        let wins = mean(&|at| trials[at].wins);
        let to_log_odds = 1.0 / (wins * (1.0 - wins)).max(0.05);
        let bar = mean(&|at| trials[at].bar);
        let collection = arena.collection;
        let copies: u32 = collection.bounds.iter().map(|bounds| bounds.end()).sum();
        let reach = |copies: u32| (f64::from(copies) / LOOSE_CARDS).ln().max(HEAD_START);
        let (floor, ceiling) = (-reach(copies - collection.size), reach(collection.size));
        for (card, weight) in self.weights.iter_mut().enumerate() {
            self.means[card] = mean(&|at| trials[at].list[card].into());
            let extra = |at: usize| f64::from(trials[at].list[card]) - self.means[card];
            // The constant calms the slope of a card that nearly all lists agree on.
            let slope = mean(&|at| extra(at) * leads[at]) / (mean(&|at| extra(at).powi(2)) + 0.05);
            *weight = (*weight - bar + RATE * slope * to_log_odds).clamp(floor, ceiling);
        }
        Ok(())
    }

    fn trial(&self, arena: &Arena, number: u64) -> Result<Trial, Problem> {
        let batch = self.steps * arena.lists + number;
        let random = &mut stream(arena.plan.trial_seed(), batch, u64::MAX);
        let (list, bar) = arena.collection.random_list(&self.weights, random);
        let opponent = arena.opponent_at((number as f64 + 0.5) / arena.lists as f64);
        let deck = arena.collection.deck(&list, TRIAL);
        Ok(Trial {
            wins: arena.wins(&deck, opponent, batch, GAMES_A_LIST)?,
            list,
            bar,
            opponent,
        })
    }
}
