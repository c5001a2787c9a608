//! Combinatorics, the generator, exact-or-sampled figures, progress and cancel.

mod figure;
mod hypergeometric;
mod progress;
mod random;

pub use figure::{Figure, percent};
pub use hypergeometric::{at_least_one, hypergeometric};
pub use progress::{Cancelled, Progress};
pub use random::{Generator, MAX_SEED, below, fresh_seed, shuffle_front, stream};
