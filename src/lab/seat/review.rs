//! The moves of a finished game that cost the most.
//!
//! Each move made by hand is set against each other that was legal. A few games are played on from
//! both, the half of the pairs that show the least loss is dropped, and the games are doubled. The
//! last pairs are then measured on fresh games, since the luck that chose them would swell their cost.

use super::stage::{Fork, Stage, Trial, choices};
use crate::deck::Deck;
use crate::game::kept::Kept;
use crate::game::script::{Choice, Entry};
use crate::game::view::Moment;
use crate::stats::{Figure, Progress};
use crate::syntax::Problem;

/// The games of one round of halving, shared among its pairs.
const GAMES_A_ROUND: u64 = 4_000;
const FINALISTS: usize = 5;
const FINAL_GAMES: u64 = 800;
const MOST_NAMED: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// What the costs are in the chance of.
    pub stake: String,
    /// The moves that were weighed.
    pub moves: usize,
    /// The costliest first; only those that cost more than their margin.
    pub slips: Vec<Slip>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Slip {
    /// Its place among the game's moves.
    pub number: usize,
    pub turn: u32,
    pub made: String,
    pub better: String,
    pub cost: Figure,
}

/// A move that was made, and one that might have been.
struct Pair<'p> {
    fork: Fork<'p>,
    made: &'p Entry,
    rival: &'p Entry,
    /// The sum of the rival's gains, that of their squares, and the games.
    gains: (f64, f64, u64),
}

impl Pair<'_> {
    fn cost(&self) -> Figure {
        Figure::mean(self.gains.0, self.gains.1, self.gains.2)
    }
}

pub fn review(kept: &Kept<impl AsRef<Deck>>, progress: &Progress) -> Result<Review, Problem> {
    let stage = Stage::new(kept, progress)?;
    let (watched, stake) = (stage.watch(Moment::NOW), stage.stake()?);
    let (past, mut pairs, mut moves) = (choices(&watched), Vec::new(), 0);
    let is_a_move = |entry: &Entry| entry.choice != Some(Choice::Leave);
    for (number, made) in watched.moves.iter().flatten().enumerate() {
        if !made.entry.by_hand || !is_a_move(&made.entry) || made.turn > stage.settled_on() {
            continue;
        }
        moves += 1;
        let fork = Fork {
            past: &past[..number],
            turn: made.turn,
        };
        for rival in made.rivals.iter().filter(|rival| is_a_move(rival)) {
            let (made, gains) = (&made.entry, (0.0, 0.0, 0));
            pairs.push(Pair {
                fork,
                made,
                rival,
                gains,
            });
        }
    }
    let rounds = pairs.len().div_ceil(FINALISTS).next_power_of_two().ilog2();
    progress.expect(2 * (GAMES_A_ROUND * u64::from(rounds) + FINAL_GAMES * FINALISTS as u64));
    stage.with_trial(progress, |trial| {
        let mut played = 0;
        while pairs.len() > FINALISTS {
            let games = GAMES_A_ROUND.div_ceil(pairs.len() as u64);
            compare(&mut pairs, played..played + games, trial)?;
            played += games;
            // One rival a move is enough once their figures mean something.
            if pairs.len() <= 8 * FINALISTS {
                keep_one_a_move(&mut pairs);
            }
            pairs.truncate(pairs.len().div_ceil(2).max(FINALISTS));
        }
        pairs.iter_mut().for_each(|pair| pair.gains = (0.0, 0.0, 0));
        compare(&mut pairs, played..played + FINAL_GAMES, trial)
    })?;
    keep_one_a_move(&mut pairs);
    let sure = pairs.iter().filter(|pair| pair.cost().low > 0.0);
    let slips = sure.take(MOST_NAMED).map(|pair| Slip {
        number: pair.fork.past.len(),
        turn: pair.fork.turn,
        made: pair.made.words.clone(),
        better: pair.rival.words.clone(),
        cost: pair.cost(),
    });
    Ok(Review {
        stake,
        moves,
        slips: slips.collect(),
    })
}

/// Plays these games for each pair, and puts the costliest first.
fn compare(
    pairs: &mut [Pair],
    games: std::ops::Range<u64>,
    trial: &mut Trial,
) -> Result<(), Problem> {
    pairs.sort_by_key(|pair| pair.fork.past.len());
    for rivals in pairs.chunk_by_mut(|a, b| a.fork.past.len() == b.fork.past.len()) {
        let (fork, made) = (rivals[0].fork, rivals[0].made);
        for game in games.clone() {
            let mut result = |entry: &Entry| {
                entry
                    .choice
                    .map_or(Ok(None), |choice| trial(fork, choice, game))
            };
            let Some(own) = result(made)? else { continue };
            for pair in &mut *rivals {
                if let Some(gain) = result(pair.rival)?.map(|other| other - own) {
                    pair.gains = (
                        pair.gains.0 + gain,
                        pair.gains.1 + gain * gain,
                        pair.gains.2 + 1,
                    );
                }
            }
        }
    }
    pairs.sort_by(|a, b| b.cost().value.total_cmp(&a.cost().value));
    Ok(())
}

fn keep_one_a_move(pairs: &mut Vec<Pair>) {
    let mut seen = rustc_hash::FxHashSet::default();
    pairs.retain(|pair| seen.insert(pair.fork.past.len()));
}
