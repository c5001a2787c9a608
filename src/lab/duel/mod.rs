//! Many duels: win rates, and what lies behind them.

mod bots;
mod check;
mod graphs;
mod impact;
mod pairing;
mod replay;
mod run;
mod tally;
#[cfg(test)]
mod tests;

pub use crate::game::duel::{Bot, Match};
pub use bots::{BOT_TABLE_GAMES, BotTable, bot_table};
pub use check::checked;
pub use graphs::{Graphs, Measure, TurnPoint, game_graphs, graphs};
pub use impact::{CardImpact, Impact, impact, impact_games};
pub use pairing::pair;
pub use replay::{Replay, Wanted, find_games};
pub use run::{tally, win_rate};
pub use tally::{BAND, Tally, Verdict, WinRate};

/// The games behind a win rate, unless told otherwise: a margin of about 0.3 points.
/// [`Match::affordable_games`] cuts it down for slow matches.
pub const USUAL_GAMES: u64 = 100_000;
