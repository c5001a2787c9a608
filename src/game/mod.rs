//! The one engine that plays every game, watched or in a batch, and those who play it.
//!
//! A deck is compiled to a [`cards::CardTable`]. A [`Game`] changes only by moves, and asks a
//! [`choice::Player`] whatever a card leaves open. `solitaire` and `duel` say what happens when.

mod auras;
mod cards;
mod choice;
mod combat;
mod compile;
mod decide;
mod dice;
pub mod duel;
mod event;
mod interpret;
pub mod kept;
mod layers;
mod mana;
mod merit;
mod minion;
mod moves;
mod mulligan;
mod pile;
mod pilot;
mod prices;
mod purse;
mod reach;
#[cfg(test)]
mod recording;
pub mod script;
pub mod seat;
mod side;
pub mod solitaire;
mod state;
mod strike;
mod triggers;
mod turn;
pub mod view;
mod watch;
mod zones;

pub use event::{Event, Sink};
pub use state::{Finish, Game};
