//! One game, watched or played by hand, and a coach who weighs its moves.

mod coach;
mod review;
mod stage;
#[cfg(test)]
mod tests;

pub use coach::{Advice, advise};
pub use review::{Review, Slip, review};
pub use stage::watch;
