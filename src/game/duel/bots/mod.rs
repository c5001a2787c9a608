//! The players. The fixed bots plan a turn directly; `random` and `search` list moves.

mod appraise;
mod attack;
mod choose;
mod moves;
mod search;
mod spend;

use super::{BOT_LANE, Game, Match, Sink};
use crate::stats::{Generator, below, stream};
use crate::syntax::{fold, unknown};
pub(super) use moves::{Move, Turn};
use search::Searcher;
pub(super) use spend::Planner;

/// The most moves that `random` and `search` make in a turn, which keeps a game of thousands of minions short.
const MOST_MOVES: usize = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bot {
    Face,
    Trade,
    #[default]
    Race,
    Random,
    Search,
}

impl Bot {
    pub const ALL: [Self; 5] = [
        Self::Face,
        Self::Trade,
        Self::Race,
        Self::Random,
        Self::Search,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Face => "face",
            Self::Trade => "trade",
            Self::Race => "race",
            Self::Random => "random",
            Self::Search => "search",
        }
    }

    /// How it plays, in a few words.
    pub fn about(self) -> &'static str {
        match self {
            Self::Face => "attacks the face with everything",
            Self::Trade => "kills the minions that it can, then attacks the face",
            Self::Race => "attacks the face while ahead on health, else trades",
            Self::Random => "makes any legal move",
            Self::Search => "plays each move out many times and takes the best; slow",
        }
    }

    pub fn parse(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|bot| bot.name() == fold(name));
        known.ok_or_else(|| unknown("bot", name.trim(), Self::ALL.map(Self::name)))
    }

    /// Reads `NAME`, for both decks, or `A,B`.
    pub fn parse_pair(text: &str) -> Result<[Self; 2], String> {
        match text.split(',').collect::<Vec<_>>()[..] {
            [both] => Ok([Self::parse(both)?; 2]),
            [a, b] => Ok([Self::parse(a)?, Self::parse(b)?]),
            _ => Err(format!(
                "`{text}` names more than two bots; write one, or one for each deck: race,face"
            )),
        }
    }

    /// Whether it would attack the face now, and leave the enemy's minions be.
    #[inline]
    fn goes_face(self, game: &Game) -> bool {
        match self {
            Self::Face => true,
            Self::Trade => false,
            _ => game.me().gauges.health > game.foe().gauges.health,
        }
    }
}

/// What the bots of a match keep from move to move.
pub struct Players<'a> {
    planner: Planner,
    searcher: Searcher<'a>,
    moves: Vec<Move>,
    /// The seed and the index of the game.
    game: (u64, u64),
    /// Each player's own stream, made on first use, since the fixed bots need none.
    random: [Option<Generator>; 2],
}

impl<'a> Players<'a> {
    pub fn new(duel: &'a Match) -> Self {
        let (planner, searcher) = (Planner::default(), Searcher::new(duel));
        Self {
            planner,
            searcher,
            moves: Vec::new(),
            game: (0, 0),
            random: [None, None],
        }
    }

    pub fn sit_down(&mut self, seed: u64, index: u64) {
        (self.game, self.random) = ((seed, index), [None, None]);
        self.searcher.rest();
    }

    #[inline]
    pub fn take_turn(&mut self, bot: Bot, game: &mut Game, sink: &mut impl Sink) {
        match bot {
            Bot::Face | Bot::Trade | Bot::Race => self.planner.take_turn(bot, game, sink),
            Bot::Random | Bot::Search => self.move_by_move(bot, game, sink),
        }
    }

    #[inline(never)]
    fn move_by_move(&mut self, bot: Bot, game: &mut Game, sink: &mut impl Sink) {
        let ((seed, index), lane) = (self.game, BOT_LANE + game.active as u64);
        let random = self.random[game.active].get_or_insert_with(|| stream(seed, index, lane));
        let mut turn = Turn::default();
        for _ in 0..MOST_MOVES {
            if game.is_over() || sink.has_left() {
                return;
            }
            turn.list(game, &mut self.moves);
            let chosen = match bot {
                Bot::Random => self.moves[below(random, self.moves.len())],
                _ => self.searcher.best(game, turn, &self.moves, random),
            };
            if !turn.make(chosen, game, &mut self.planner, sink) {
                return;
            }
        }
    }
}

#[cfg(test)]
impl Players<'_> {
    /// The move that `search` would make, and the score that it came to.
    pub(super) fn thoughts(&mut self, game: &Game, moves: &[Move]) -> (Move, Vec<(i64, Move)>) {
        let best = self
            .searcher
            .best(game, Turn::default(), moves, &mut stream(0, 0, 0));
        (best, self.searcher.scores.clone())
    }
}
