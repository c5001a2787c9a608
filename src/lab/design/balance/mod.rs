//! The smallest changes to cards that bring every match of a field into the band.

mod curve;
mod fix;
mod goal;
mod hunt;
mod knobs;
mod search;
mod seats;
mod suspects;

pub use fix::Fix;
pub use goal::Goal;
pub use hunt::{Balance, balance};
pub use suspects::Suspect;
