//! Exact odds.
//!
//! A mulligan can tell only a few classes of cards apart, so its outcomes are listed by those
//! classes alone ([`Openers`]). Whatever it does, the cards that come from one such class are a
//! fair draw from it. A question then splits each class into its own finer ones and is answered
//! one class at a time, with what is left of it as the state ([`chances`]).

mod best;
mod budget;
mod classes;
mod layers;
mod numbered;
mod open;
mod openers;
mod remainder;
mod residual;
mod turns;
mod ways;

pub use best::{Endings, Solution, each_part};
pub use budget::{Budget, TooMuch};
pub use classes::Traits;
pub use openers::{Openers, policy_classes};
pub use turns::chances;
