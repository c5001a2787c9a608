//! All disk and network: files, bundled decks, pools, recovery.

pub mod bundled;
pub mod config;
pub mod files;
pub mod folder;
pub mod kept;
mod load;
pub mod pools;
pub mod recovery;
pub mod save;
mod sheet;

pub use load::{LoadOptions, Loaded, Origin, load, load_text};
pub use sheet::as_card_set;
