//! All disk and network: files, bundled decks, pools, recovery.

pub mod bundled;
pub mod files;
mod load;
pub mod pools;

pub use load::{LoadOptions, Loaded, Origin, load, load_text};
