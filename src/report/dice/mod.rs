//! The dice analysis: the cost equation, and the sections that can be added to it.

mod equation;
mod exact;
mod played;
mod ranked;

pub use equation::equation;
pub use exact::add_exact;
pub use played::{add_draws, add_rounds};
pub use ranked::{add_best, add_swaps};
