//! The card language: `draw 2`, `tap, sacrifice this: search basic to play tapped`.

#[allow(dead_code)]
mod examples;
mod parse;
#[cfg(test)]
mod tests;
mod tree;

#[allow(unused_imports)]
pub use examples::{EXAMPLES, PRICE_EXAMPLES, WITHOUT_COMBAT};
pub use tree::*;
