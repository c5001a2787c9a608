//! One game's rules and bots.

pub mod duel;
pub mod seat;
pub mod solitaire;
pub mod view;
