//! Combinatorics, the generator, exact-or-sampled figures, and a run's progress and buffers.

mod buffer;
mod figure;
mod hypergeometric;
mod progress;
mod random;

pub use buffer::busy_buffer;
pub use figure::{Figure, log_odds, median, percent};
pub use hypergeometric::{at_least_one, fill_hypergeometric, hypergeometric};
pub use progress::{Cancelled, Progress};
pub use random::{Generator, MAX_SEED, below, fresh_seed, shuffle_front, stream};
