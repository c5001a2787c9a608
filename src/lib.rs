//! Exact draw odds, dice analysis and simulated duels for card-game decks.
//!
//! Load a [`Deck`], then ask a [`Question`], call [`Deck::analyse_dice`] or run a [`Duel`].
//!
//! ```
//! let deck = decklab::Deck::load("magic")?;
//! let answer = decklab::Question::new(&deck, "land >= 3").turn(3).ask()?;
//! assert!(answer.exact && answer.probability > 0.5);
//! # Ok::<(), decklab::Error>(())
//! ```

#![warn(missing_docs)]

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

pub use api::{
    Answer, BestDice, Bot, Deck, DiceAnalysis, DicePayment, Duel, DuelResult, Error, Question,
};

/// The `decklab` program. It is here for `main.rs` alone and is no part of the library's promise.
#[doc(hidden)]
pub use cli::run as run_program;
