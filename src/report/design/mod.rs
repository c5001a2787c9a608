//! Sweeps, balance, the metagame and built decks.

mod balance;
mod build;
mod common;
mod hate;
mod meta;
mod sweep;

pub use balance::{as_it_stands, balance, goal_in_words, remarks_on, stands_out};
pub use build::{
    build, built_table, explore, list_table, reply_in_words, role_table, roles_in_words,
};
pub use common::no_verdict;
pub use hate::sideboarding;
pub use meta::meta;
pub use sweep::{ranges_in_words, scan, sweep};
