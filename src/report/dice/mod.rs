//! The dice analysis: the cost equation, and the sections that can be added to it.

mod equation;
mod exact;
mod played;
mod ranked;

pub use equation::{equation, equation_table};
pub use exact::{add_exact, dead_table, exact_lines, payment_table};
pub use played::{add_draws, add_rounds, rounds_table};
pub use ranked::{add_best, add_swaps, best_table, no_swap_in_words, search_in_words, swaps_table};
