//! Drawings that several panes share.

pub mod fixes;
pub mod split;
