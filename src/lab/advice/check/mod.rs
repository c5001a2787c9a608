//! What a good friend would say on seeing a list.

mod dice;
mod finding;
mod list;
mod mana;
mod review;
mod start;

pub use finding::{Finding, Remedy, Topic};
pub use review::check;
