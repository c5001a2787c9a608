//! A deck's lands: sources against need, their number, and better ones.

mod advise;
mod bench;
mod colours;
mod count;
mod land;
mod model;
mod played;
mod spells;
mod swaps;

pub use advise::{LandAdvice, Swap, lands};
pub use bench::{pool_lands, with_bench};
pub use colours::Colour;
pub use count::{Count, TURNS};
