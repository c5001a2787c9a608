//! A game for someone to watch: its log in plain sentences, and the table at one moment.

mod combat;
mod dice;
mod facts;
mod narrator;
mod sentences;
mod table;
mod words;

pub use narrator::Narrator;
pub use table::spots;
