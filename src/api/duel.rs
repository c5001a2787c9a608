//! Running a duel.

use super::{Deck, Error};
use crate::lab::duel as lab;
use crate::stats::{Progress, fresh_seed};

/// Who plays a deck in a [`Duel`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bot {
    /// Attacks the face with everything.
    Face,
    /// Kills the minions that it can, then attacks the face.
    Trade,
    /// As `Face` while it has more health than the opponent, else as `Trade`.
    #[default]
    Race,
    /// Makes any legal move.
    Random,
    /// Plays each move out many times, without looking at hidden cards. Thousands of times slower.
    Search,
    /// Tries many lines of each turn, without looking at hidden cards. About a hundred times slower.
    Expert,
}

impl Bot {
    fn inner(self) -> lab::Bot {
        match self {
            Self::Face => lab::Bot::Face,
            Self::Trade => lab::Bot::Trade,
            Self::Race => lab::Bot::Race,
            Self::Random => lab::Bot::Random,
            Self::Search => lab::Bot::Search,
            Self::Expert => lab::Bot::Expert,
        }
    }
}

/// Many games between two decks, under the first one's rules, with seats alternating.
///
/// ```
/// use decklab::{Bot, Deck, Duel};
///
/// let (aggro, control) = (Deck::load("aggro")?, Deck::load("control")?);
/// let result = Duel::new(&aggro, &control).bots(Bot::Race, Bot::Race).games(10_000).seed(1).run()?;
/// assert!(result.balanced);
/// assert!(result.win_rate_first > 0.8 && result.win_rate_second < 0.1);
/// # Ok::<(), decklab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "no game is played until `run`"]
pub struct Duel<'a> {
    decks: [&'a Deck; 2],
    bots: [Bot; 2],
    games: Option<u64>,
    seed: Option<u64>,
    threads: Option<usize>,
}

/// How the first deck of a [`Duel`] fared. Rates run from 0 to 1, and a draw counts as half a win.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DuelResult {
    /// The number of games played.
    pub games: u64,
    /// Over all games.
    pub win_rate: f64,
    /// The lowest and the highest that `win_rate` is likely to be, at 95%.
    pub interval: (f64, f64),
    /// The distance to the further end of `interval`.
    pub margin: f64,
    /// Over the games in which it went first.
    pub win_rate_first: f64,
    /// Over the games in which it went second.
    pub win_rate_second: f64,
    /// The share of games that nobody won.
    pub draw_rate: f64,
    /// The mean length of a game, in player-turns.
    pub turns: f64,
    /// Whether neither deck wins more than 60%. It is false if cards that are not played as printed
    /// could change that; `warnings` then counts them.
    pub balanced: bool,
    /// The seed that repeats this result within a release.
    pub seed: u64,
    /// What undermines the match, such as a card that can never be paid for.
    pub warnings: Vec<String>,
}

impl<'a> Duel<'a> {
    /// A duel between [`Bot::Race`] bots, with a fresh seed.
    pub fn new(a: &'a Deck, b: &'a Deck) -> Self {
        Self {
            decks: [a, b],
            bots: Default::default(),
            games: None,
            seed: None,
            threads: None,
        }
    }

    /// Sets who plays each deck.
    pub fn bots(self, a: Bot, b: Bot) -> Self {
        Self {
            bots: [a, b],
            ..self
        }
    }

    /// Sets the number of games. Left out, it is 100,000, or fewer for [`Bot::Search`], [`Bot::Expert`] and huge decks.
    pub fn games(self, games: u64) -> Self {
        Self {
            games: Some(games),
            ..self
        }
    }

    /// Sets the seed.
    pub fn seed(self, seed: u64) -> Self {
        Self {
            seed: Some(seed),
            ..self
        }
    }

    /// Plays on so many threads of its own, in place of the current rayon pool; 0 is one for each core.
    /// The result is the same on any number.
    pub fn threads(self, threads: usize) -> Self {
        Self {
            threads: Some(threads),
            ..self
        }
    }

    /// Plays the games. It fails if a deck's game has no combat, or an effect names a card that its deck lacks.
    pub fn run(&self) -> Result<DuelResult, Error> {
        let [a, b] = self.decks;
        let duel = lab::pair(&a.0, &b.0, self.bots.map(Bot::inner)).map_err(Error::new)?;
        let games = self
            .games
            .unwrap_or_else(|| duel.affordable_games(lab::USUAL_GAMES));
        if games == 0 {
            return Err(Error::new("a duel needs at least one game".to_owned()));
        }
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let play = || lab::win_rate(&duel, seed, games, &Progress::default(), &mut |_| {});
        let pool = self
            .threads
            .map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
        let pool = pool
            .transpose()
            .map_err(|error| Error::new(error.to_string()))?;
        let rate = pool.map_or_else(play, |pool| pool.install(play));
        let rate = rate.map_err(Error::new)?;
        Ok(DuelResult {
            games,
            win_rate: rate.overall.value,
            interval: (rate.overall.low, rate.overall.high),
            margin: rate.overall.margin(),
            win_rate_first: rate.first.value,
            win_rate_second: rate.second.value,
            draw_rate: rate.draws.value,
            turns: rate.turns.value,
            balanced: rate.balanced,
            seed,
            warnings: duel.warnings,
        })
    }
}
