//! The Advice view: what to change first, the mulligan policy, one hand, a drill, and the lands.

pub mod drill;
mod findings;
pub mod jobs;
mod pages;

pub use findings::{greeting, remedy_in_words};
pub use pages::{AdvicePane, Page};
