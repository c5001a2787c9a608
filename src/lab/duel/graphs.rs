//! How games go, turn by turn, and how long they last.

use super::Match;
use super::run::{Counts, in_batches};
use crate::game::duel::{Event, Game, Referee, Sink};
use crate::stats::{Cancelled, Figure, Progress};

/// What is measured at the end of each of a player's own turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    /// In the whole game so far.
    ManaSpent,
    /// Cards played in the whole game so far, the Coin aside.
    CardsSpent,
    /// The attack and health on its board, added up.
    Board,
    Health,
}

impl Measure {
    pub const ALL: [Self; 4] = [Self::ManaSpent, Self::CardsSpent, Self::Board, Self::Health];

    pub fn name(self) -> &'static str {
        match self {
            Self::ManaSpent => "mana spent",
            Self::CardsSpent => "cards spent",
            Self::Board => "board strength",
            Self::Health => "health",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graphs {
    pub games: u64,
    /// For decks A and B, a point for each of their own turns from the first.
    pub turns: [Vec<TurnPoint>; 2],
    /// At `n`, the number of games that lasted `n` player-turns.
    pub lengths: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TurnPoint {
    /// The games that got this far; the means are over those alone.
    pub games: u64,
    means: [Figure; 4],
}

impl TurnPoint {
    pub fn mean(&self, measure: Measure) -> Figure {
        self.means[measure as usize]
    }
}

impl Graphs {
    /// A player's turns that at least one game in a hundred reaches: the means of later ones are noise.
    pub fn usual_turns(&self, player: usize) -> &[TurnPoint] {
        let turns = &self.turns[player];
        &turns[..turns.partition_point(|point| point.games * 100 >= self.games)]
    }

    /// One line of a chart, over [`Self::usual_turns`].
    pub fn curve(&self, player: usize, measure: Measure) -> Vec<f64> {
        self.usual_turns(player)
            .iter()
            .map(|point| point.mean(measure).value)
            .collect()
    }
}

#[derive(Clone, Copy, Default)]
struct TurnSums {
    games: u64,
    sums: [u128; 4],
    squares: [u128; 4],
}

impl Counts for TurnSums {
    fn merge(&mut self, other: Self) {
        self.games += other.games;
        for measure in 0..4 {
            self.sums[measure] += other.sums[measure];
            self.squares[measure] += other.squares[measure];
        }
    }
}

#[derive(Default)]
struct Recorder {
    turns: [Vec<TurnSums>; 2],
    lengths: Vec<u64>,
    /// Each player's mana spent in the game being played.
    mana: [u64; 2],
}

impl Sink for Recorder {
    #[inline]
    fn note(&mut self, game: &Game, event: Event) {
        match event {
            Event::TurnEnded => {
                let side = &game.sides[game.active];
                let (status, mana) = (side.status, &mut self.mana[game.active]);
                *mana += u64::from(status.mana_total - status.mana);
                let sums = [
                    *mana,
                    status.plays.into(),
                    side.strength(),
                    status.health.max(0) as u64,
                ]
                .map(u128::from);
                let turn = TurnSums {
                    games: 1,
                    sums,
                    squares: sums.map(|value| value * value),
                };
                grown_to(&mut self.turns[game.active], (game.turn as usize - 1) / 2).merge(turn);
            }
            Event::Ended => {
                *grown_to(&mut self.lengths, game.turn as usize) += 1;
                self.mana = [0; 2];
            }
            _ => {}
        }
    }
}

fn grown_to<T: Default>(list: &mut Vec<T>, place: usize) -> &mut T {
    list.resize_with(list.len().max(place + 1), T::default);
    &mut list[place]
}

impl Counts for Recorder {
    fn merge(&mut self, other: Self) {
        self.turns
            .iter_mut()
            .zip(other.turns)
            .for_each(|(ours, theirs)| ours.merge(theirs));
        self.lengths.merge(other.lengths);
    }
}

impl Recorder {
    fn graphs(&self, figure: impl Fn(f64, f64, u64) -> Figure) -> Graphs {
        let point = |turn: &TurnSums| TurnPoint {
            games: turn.games,
            means: std::array::from_fn(|at| {
                figure(turn.sums[at] as f64, turn.squares[at] as f64, turn.games)
            }),
        };
        Graphs {
            games: self.lengths.iter().sum(),
            turns: self
                .turns
                .each_ref()
                .map(|turns| turns.iter().map(point).collect()),
            lengths: self.lengths.clone(),
        }
    }
}

/// The means over games 0 to `games`.
pub fn graphs(
    duel: &Match,
    seed: u64,
    games: u64,
    progress: &Progress,
    partial: &mut dyn FnMut(&Graphs),
) -> Result<Graphs, Cancelled> {
    let play = |games: std::ops::Range<u64>| {
        let (mut referee, mut recorder) = (Referee::new(duel), Recorder::default());
        games.for_each(|index| _ = referee.play(seed, index, &mut (&mut recorder, progress)));
        recorder
    };
    let so_far = |recorder: &Recorder| partial(&recorder.graphs(Figure::mean));
    Ok(in_batches(duel.effort(), games, progress, play, so_far)?.graphs(Figure::mean))
}

/// The same for one game, as the bots play it.
pub fn game_graphs(duel: &Match, seed: u64, index: u64) -> Graphs {
    let mut recorder = Recorder::default();
    Referee::new(duel).play(seed, index, &mut recorder);
    recorder.graphs(|value, _, _| Figure::exact(value))
}
