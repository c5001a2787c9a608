//! Sweeps, balance, the metagame and built decks.

mod balance;
mod build;
mod common;
mod hate;
mod meta;
mod sweep;

pub use balance::balance;
pub use build::{build, explore};
pub use hate::sideboarding;
pub use meta::meta;
pub use sweep::{scan, sweep};
