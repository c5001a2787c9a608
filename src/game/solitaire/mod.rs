//! One seat and its resource: the engine that plays every solitaire game, watched or in a batch.

mod event;
mod mana;
mod pool;
mod round;
mod setup;
mod state;
#[cfg(test)]
mod tests;
mod turn;
mod watch;

pub use round::Tally;
pub use setup::Solitaire;
pub use state::Game;
pub use watch::{USUAL_TURNS, watch, watch_until};
