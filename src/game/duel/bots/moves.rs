//! The moves of the bots that take a turn one move at a time.

use super::bot::Bot;
use super::instinct::Instinct;
use super::spend::Planner;
use crate::game::choice::{Aim, Move};
use crate::game::event::Sink;
use crate::game::moves::MOST_LISTED;
use crate::game::state::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    End,
    /// A move, and the target of its first effect. An earlier effect may move the minions, so the
    /// others are aimed when their time comes.
    Make(Move, Option<Aim>),
    /// The rest of the turn as a fixed bot would play it. Only `search` considers it.
    Finish(Bot),
}

pub fn list(game: &Game, plans: &mut Vec<Plan>) {
    let mut moves = Vec::new();
    game.list_moves(|_| true, &mut moves);
    plans.clear();
    plans.push(Plan::End);
    for chosen in moves {
        let listed = plans.len();
        let source = game.source_of(chosen).unwrap_or_default();
        let steps = game.rule_of(chosen).map_or(&[][..], |(_, steps)| steps);
        let first = steps.first().filter(|step| step.condition.is_none());
        let aims = first
            .into_iter()
            .flat_map(|step| game.aims(source, &step.action));
        plans.extend(
            aims.take(MOST_LISTED)
                .map(|aim| Plan::Make(chosen, Some(aim))),
        );
        if plans.len() == listed {
            plans.push(Plan::Make(chosen, None));
        }
    }
}

impl Plan {
    /// Carries it out, and says whether the turn goes on.
    pub fn make(self, game: &mut Game, planner: &mut Planner, sink: &mut impl Sink) -> bool {
        match self {
            Self::End => {}
            Self::Make(chosen, first_aim) => {
                let player = &mut Instinct {
                    first_aim,
                    ..Instinct::new(Bot::Race)
                };
                game.make(chosen, player, sink);
            }
            Self::Finish(bot) => planner.take_turn(bot, game, sink),
        }
        matches!(self, Self::Make(..)) && !game.is_over()
    }
}
