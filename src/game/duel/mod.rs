//! Two decks against each other, and the bots that play them.

mod bots;
mod referee;
mod setup;
#[cfg(test)]
mod tests;
mod warnings;

pub use super::{Event, Finish, Game, Sink};
pub use bots::Bot;
#[cfg(test)]
pub use referee::watch;
pub use referee::{Referee, follow};
pub use setup::Match;
