//! Searching all the cards of a pool.

mod fit;
mod search;
mod shelf;
#[cfg(test)]
mod tests;

pub use fit::Fit;
pub use search::{Found, Search};
pub use shelf::{Item, Shelf};
