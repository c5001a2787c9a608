//! Many duels: win rates, and what lies behind them.

mod run;
mod tally;

pub use crate::game::duel::{Bot, Match, watch};
pub use run::{tally, win_rate};
pub use tally::{BAND, Tally, Verdict, WinRate};

/// The games behind a win rate, unless told otherwise: a margin of about 0.3 points.
/// [`Match::affordable_games`] cuts it down for slow matches.
pub const USUAL_GAMES: u64 = 100_000;
