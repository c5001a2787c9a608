//! The card language: `draw 2`, `tap, sacrifice this: search basic to play tapped`.

mod combat;
mod examples;
mod numbers;
mod parse;
mod parse_combat;
mod resolve;
#[cfg(test)]
mod tests;
mod tree;

pub use combat::*;
pub use examples::{DUEL_EXAMPLES, EXAMPLES, PRICE_EXAMPLES, WITHOUT_COMBAT};
pub use numbers::{NamedNumber, named_numbers, turn_number};
pub use parse::MAX_AMOUNT;
pub use tree::*;
