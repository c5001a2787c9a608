//! From a figure to a game behind it.

use std::ops::Range;

use super::Match;
use super::impact::Sightings;
use super::run::{Counts, batches, in_parallel};
use crate::deck::Seat;
use crate::game::duel::{Finish, Referee};
use crate::stats::{Cancelled, Progress};
use crate::syntax::{fold, unknown};

/// A kind of game. Wins and losses are deck A's, in one seat or in either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wanted {
    Win(Option<Seat>),
    Loss(Option<Seat>),
    Draw,
    Shortest,
    Longest,
    /// `card` is an index into that player's deck.
    Played {
        player: usize,
        card: usize,
    },
}

const WORDS: [(&str, Wanted); 9] = [
    ("win", Wanted::Win(None)),
    ("loss", Wanted::Loss(None)),
    ("win-first", Wanted::Win(Some(Seat::First))),
    ("win-second", Wanted::Win(Some(Seat::Second))),
    ("loss-first", Wanted::Loss(Some(Seat::First))),
    ("loss-second", Wanted::Loss(Some(Seat::Second))),
    ("draw", Wanted::Draw),
    ("shortest", Wanted::Shortest),
    ("longest", Wanted::Longest),
];

impl Wanted {
    /// A game for each figure of a win rate.
    pub fn usual() -> Vec<Self> {
        WORDS[2..].iter().map(|&(_, wanted)| wanted).collect()
    }

    /// Reads a word such as `win` or `longest`, or the name of a card, deck A's before deck B's.
    /// `card:NAME` reaches a card that is named like one of the words.
    pub fn parse(text: &str, duel: &Match) -> Result<Self, String> {
        let key = fold(text);
        let cards = || {
            let of = |player| {
                duel.cards(player)
                    .enumerate()
                    .map(move |(card, held)| (held, Self::Played { player, card }))
            };
            (0..2)
                .flat_map(of)
                .filter(|((_, copies), _)| *copies > 0)
                .map(|((name, _), wanted)| (name, wanted))
        };
        let name = key.strip_prefix("card:").unwrap_or(&key);
        let word = WORDS.into_iter().find(|(word, _)| *word == key);
        let found = word.or_else(|| cards().find(|(card, _)| fold(card) == name));
        let known = || WORDS.into_iter().chain(cards()).map(|(name, _)| name);
        found
            .map(|(_, wanted)| wanted)
            .ok_or_else(|| unknown("kind of game or card", text, known()))
    }

    /// "a win going first", "Aggro plays Wolf".
    pub fn words(self, duel: &Match) -> String {
        let going = |seat: Option<Seat>| {
            seat.map_or(String::new(), |seat| format!(" going {}", seat.name()))
        };
        match self {
            Self::Win(seat) => format!("a win{}", going(seat)),
            Self::Loss(seat) => format!("a loss{}", going(seat)),
            Self::Draw => "a draw".into(),
            Self::Shortest => "the shortest game".into(),
            Self::Longest => "the longest game".into(),
            Self::Played { player, card } => {
                let name = duel
                    .cards(player)
                    .nth(card)
                    .map_or("a card that it lacks", |(name, _)| name);
                format!("{} plays {name}", duel.names()[player])
            }
        }
    }

    /// `None` if the game is not of this kind; otherwise the lower, the better it serves.
    fn rank(self, finish: Finish, seen: &Sightings) -> Option<u32> {
        let sat = |seat: Option<Seat>| {
            seat.is_none_or(|seat| (seat == Seat::First) == (finish.first == 0))
        };
        let fits = match self {
            Self::Shortest => return Some(finish.turns),
            Self::Longest => return Some(u32::MAX - finish.turns),
            Self::Win(seat) => finish.winner == Some(0) && sat(seat),
            Self::Loss(seat) => finish.winner == Some(1) && sat(seat),
            Self::Draw => finish.winner.is_none(),
            Self::Played { player, card } => seen.played[player].get(card) == Some(&true),
        };
        fits.then_some(0)
    }
}

/// A game that can be watched, given the same match and seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replay {
    pub index: u64,
    pub finish: Finish,
}

/// The best game so far, with its rank.
#[derive(Clone, Copy, Default)]
struct Best(Option<(u32, Replay)>);

impl Counts for Best {
    fn merge(&mut self, other: Self) {
        self.0 = self
            .0
            .into_iter()
            .chain(other.0)
            .min_by_key(|(rank, replay)| (*rank, replay.index));
    }
}

/// For each kind wanted, the earliest such game among games 0 to `games`, if there is one.
pub fn find_games(
    duel: &Match,
    seed: u64,
    games: u64,
    wanted: &[Wanted],
    progress: &Progress,
) -> Result<Vec<Option<Replay>>, Cancelled> {
    let play = |games: Range<u64>| {
        let (mut referee, mut seen) = (Referee::new(duel), Sightings::new(duel));
        let mut best = vec![Best::default(); wanted.len()];
        for index in games {
            let finish = referee.play(seed, index, &mut (&mut seen, progress));
            for (best, wanted) in best.iter_mut().zip(wanted) {
                best.merge(Best(
                    wanted
                        .rank(finish, &seen)
                        .map(|rank| (rank, Replay { index, finish })),
                ));
            }
        }
        best
    };
    progress.expect(games);
    let mut best = vec![Best::default(); wanted.len()];
    for batch in batches(duel.effort(), games) {
        if best.iter().all(|best| matches!(best.0, Some((0, _)))) {
            progress.advance(games - batch.start)?;
            break;
        }
        best.merge(in_parallel(duel.effort(), batch, progress, play)?);
    }
    Ok(best
        .into_iter()
        .map(|best| best.0.map(|(_, replay)| replay))
        .collect())
}
