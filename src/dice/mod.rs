//! Dice analysis: the cost equation, the exact figures, the best dice and First Five.

mod best;
mod costs;
mod draws;
mod equation;
mod exact;
mod hands;
mod rolls;
mod snags;
mod splits;
mod swaps;
#[cfg(test)]
mod tests;
mod verdict;

pub use best::{Best, Ranked, Search, best_dice};
pub use costs::{check_game, first_five, opener_name, pool_in_words};
pub use draws::{Histogram, TypeDraws, type_draws};
pub use equation::{Equation, equation, ratio_for_risk};
pub use exact::{DeadCard, DrawnRound, Exact, Payment, disagreement, exact, payment};
pub use swaps::{Swap, Swaps, swaps};
pub use verdict::TypeLoad;
