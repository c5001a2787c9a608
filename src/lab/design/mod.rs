//! The designer's tools: sweeps, the search for balance, the metagame, and building decks.
//!
//! Every win rate here is that of games 0 to `games` of [`Plan::seed`], so the match that a result
//! rebuilds replays the very games behind the figure.

mod article;
mod balance;
mod build;
mod change;
mod equilibrium;
mod field;
mod hate;
mod meta;
mod scan;
mod series;
mod sweep;
#[cfg(test)]
mod tests;
mod variable;

pub use article::{ARTICLE_DECKS, SCENARIOS, prices};
pub use balance::{Balance, Fix, Goal, Suspect, balance};
pub use build::{
    Brief, Built, CardRole, EFFORTS, EXPLORING_GAMES, Exploration, Lock, MOST_REPLIES, Nerf,
    USUAL_REPLIES, build, explore, with_card_set,
};
pub use change::Change;
pub use equilibrium::Cycle;
pub use field::{Field, MatchUp};
pub use hate::{Hate, HateList, Pays, Sideboarding, sideboard};
pub use meta::{Meta, Standing, meta};
pub use scan::{Scan, scan};
pub use series::Plan;
pub use sweep::{Point, Sweep, sweep};
pub use variable::{Axis, Variable};

/// The games behind each of many win rates, unless told otherwise: a margin of about 0.7 points.
pub const USUAL_GAMES: u64 = 20_000;
