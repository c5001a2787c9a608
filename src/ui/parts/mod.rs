//! Drawings that several panes share.

pub mod fixes;
pub mod sets;
pub mod split;
