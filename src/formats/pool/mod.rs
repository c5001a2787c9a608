//! Card pools: the publishers' large files, reduced to the few facts that decks need.

mod ashes;
mod catalog;
mod facts;
mod fill;
mod find;
mod hearthstone;
mod inform;
mod legality;
mod lorcana;
mod magic;
mod onepiece;
mod pokemon;
mod reduce;
mod sources;
mod stages;
mod stream;
#[cfg(test)]
pub mod tests;
mod wording;
mod yugioh;

pub use catalog::{Catalog, MAGIC_BYTES};
pub use reduce::Reducer;
pub use sources::source_names;
pub use stream::Page;
pub use wording::Wordings;
