//! Card pools: the publishers' large files, reduced to the few facts that decks need.

mod ashes;
mod catalog;
mod facts;
mod fill;
mod magic;
mod reduce;
mod sources;
mod stream;
#[cfg(test)]
pub mod tests;
mod wording;

pub use catalog::{Catalog, MAGIC_BYTES};
pub use reduce::Reducer;
