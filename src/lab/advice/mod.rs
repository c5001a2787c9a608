//! What to do, and why: mulligans, lands, and what to change first.

mod hand;
mod mulligan;
mod rule;
mod short;
#[cfg(test)]
mod tests;
mod verdict;

pub use hand::{read_hand, write_hand};
pub use mulligan::{Hand, Mulligans, mulligans};
pub use verdict::Verdict;
