//! The card language: `draw 2`, `tap, sacrifice this: search basic to play tapped`.

mod examples;
mod parse;
mod resolve;
#[cfg(test)]
mod tests;
mod tree;

pub use examples::{EXAMPLES, PRICE_EXAMPLES, WITHOUT_COMBAT};
pub use tree::*;
