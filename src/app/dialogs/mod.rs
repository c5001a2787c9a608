//! The dialogs that any pane can ask for. None imports a pane or another dialog.

pub mod ask;
pub mod browse;
pub mod card;
pub mod decks;
pub mod find;
pub mod goal;
pub mod help;
pub mod menus;
pub mod plans;
pub mod playing;
pub mod questions;
pub mod rules;
pub mod setup;
pub mod tagging;
pub mod welcome;
