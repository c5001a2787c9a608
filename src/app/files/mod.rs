//! The app's side of opening, saving, watching and recovering files.

pub mod drafts;
pub mod export;
pub mod opening;
pub mod pasting;
pub mod paths;
pub mod pool;
pub mod saving;
pub mod state;
pub mod watching;
