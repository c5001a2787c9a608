//! Dice analysis: the cost equation, the exact figures, the best dice and First Five.

mod costs;
mod draws;
mod equation;
mod snags;
mod splits;
mod uses;
mod verdict;

pub use costs::{first_five, pool_in_words};
pub use draws::{Histogram, TypeDraws, type_draws};
pub use equation::{Equation, TypeLoad, equation, ratio_for_risk};
pub use snags::{Snag, SnagKind};
pub use verdict::{Move, Verdict};
