//! One deck with nobody to fight: what happens when, in a turn and in a round of dice.

mod round;
mod run;
mod setup;
#[cfg(test)]
mod tests;
mod till;

pub use super::dice::Tally;
pub use super::pilot::Goal;
pub use run::{Run, USUAL_TURNS, follow};
pub use setup::Solitaire;
