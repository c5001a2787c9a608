//! Has each bot take its turn.

use super::bot::Bot;
use super::expert::Expert;
use super::instinct::Instinct;
use super::moves::{Plan, list};
use super::search::Searcher;
use super::spend::Planner;
use crate::game::choice::Choice;
use crate::game::event::Sink;
use crate::game::state::Game;
use crate::stats::{Generator, below, stream};

/// The lane of deck A's random stream, which deck B's follows.
const BOT_LANE: u64 = 2;
/// The most moves that `random` and `search` make in a turn, which keeps a game of thousands of minions short.
const MOST_MOVES: usize = 500;

/// What the bots of a match keep from move to move.
pub struct Players<'a> {
    planner: Planner,
    searcher: Searcher<'a>,
    /// Made on first use.
    expert: Option<Box<Expert<'a>>>,
    moves: Vec<Plan>,
    /// The seed and the index of the game.
    game: (u64, u64),
    /// Each player's own stream, made on first use, since the fixed bots need none.
    random: [Option<Generator>; 2],
}

impl<'a> Players<'a> {
    pub fn new(blank: impl Fn() -> Game<'a>) -> Self {
        let (planner, searcher) = (Planner::default(), Searcher::new(blank));
        Self {
            planner,
            searcher,
            expert: None,
            moves: Vec::new(),
            game: (0, 0),
            random: [None, None],
        }
    }

    pub fn sit_down(&mut self, seed: u64, index: u64) {
        (self.game, self.random) = ((seed, index), [None, None]);
        self.searcher.rest();
    }

    /// Makes the moves of a sink that steps in, and says whether it has ended the turn.
    #[inline]
    pub fn follow(&mut self, game: &mut Game<'a>, sink: &mut impl Sink) -> bool {
        while let Some(choice) = game.asked_move(sink) {
            // A bot that takes over must not start its stream anew at the same place each time.
            let seed = sink.guess().unwrap_or(self.game.0);
            self.sit_down(seed.wrapping_add(1), self.game.1);
            let Choice::Move(chosen) = choice else {
                return true;
            };
            if sink.guess().is_some() {
                // A move that is being weighed gets its best targets.
                let (expert, random) = self.expert(game);
                expert.make(chosen, game, random, sink);
            } else {
                game.make(chosen, &mut Instinct::new(Bot::Race), sink);
            }
        }
        false
    }

    #[inline]
    pub fn take_turn(&mut self, bot: Bot, game: &mut Game<'a>, sink: &mut impl Sink) {
        match bot {
            Bot::Face | Bot::Trade | Bot::Race => self.planner.take_turn(bot, game, sink),
            Bot::Random | Bot::Search => self.move_by_move(bot, game, sink),
            Bot::Expert => {
                let (expert, random) = self.expert(game);
                expert.take_turn(game, random, sink);
            }
        }
    }

    fn expert(&mut self, game: &Game<'a>) -> (&mut Expert<'a>, &mut Generator) {
        let expert = self
            .expert
            .get_or_insert_with(|| Box::new(Expert::new(game)));
        (expert, own_stream(&mut self.random, self.game, game.active))
    }

    #[inline(never)]
    fn move_by_move(&mut self, bot: Bot, game: &mut Game, sink: &mut impl Sink) {
        let random = own_stream(&mut self.random, self.game, game.active);
        for _ in 0..MOST_MOVES {
            if game.is_over() || sink.has_left() {
                return;
            }
            list(game, &mut self.moves);
            let chosen = match bot {
                Bot::Random => self.moves[below(random, self.moves.len())],
                _ => self.searcher.best(game, &self.moves, random),
            };
            if !chosen.make(game, &mut self.planner, sink) {
                return;
            }
        }
    }
}

fn own_stream(
    streams: &mut [Option<Generator>; 2],
    (seed, index): (u64, u64),
    player: usize,
) -> &mut Generator {
    streams[player].get_or_insert_with(|| stream(seed, index, BOT_LANE + player as u64))
}

#[cfg(test)]
impl Players<'_> {
    /// The move that `search` would make, and the score that it came to.
    pub fn thoughts(&mut self, game: &Game, moves: &[Plan]) -> (Plan, Vec<(i64, Plan)>) {
        let best = self.searcher.best(game, moves, &mut stream(0, 0, 0));
        (best, self.searcher.scores.clone())
    }
}
