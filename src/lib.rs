//! Exact draw odds, dice analysis and simulated duels for card-game decks.

mod api;
mod app;
mod cli;
mod deal;
mod deck;
mod dice;
mod formats;
mod game;
mod lab;
mod odds;
mod report;
mod stats;
mod store;
mod syntax;
mod term;
mod ui;

pub use api::*;

/// The `decklab` program. It is here for `main.rs` alone and is no part of the library's promise.
#[doc(hidden)]
pub use cli::run as run_program;
