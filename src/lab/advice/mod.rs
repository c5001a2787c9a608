//! What to do, and why: mulligans, lands, and what to change first.

mod check;
mod drill;
mod fix;
mod hand;
mod lands;
mod mulligan;
mod rule;
mod short;
#[cfg(test)]
mod tests;
mod verdict;

pub use check::{Finding, Remedy, Topic, check};
pub use drill::Call;
pub use fix::Fix;
pub use hand::{read_hand, write_hand};
pub use lands::{Colour, Count, LandAdvice, Swap, TURNS, lands, pool_lands, with_bench};
pub use mulligan::{Hand, Mulligans, mulligans};
pub use verdict::Verdict;
