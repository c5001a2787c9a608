//! Answers and edits that several panes share.

pub mod cards;
pub mod dice;
pub mod entrants;
pub mod figures;
pub mod fixes;
pub mod knobs;
pub mod meanings;
pub mod replay;
pub mod sets;
pub mod split;
pub mod wishes;
