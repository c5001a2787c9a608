//! The dashboard's state and its updates. Nothing here does I/O: it returns effects.

pub mod action;
mod command;
pub mod common;
pub mod dialogs;
pub mod document;
mod files;
mod history;
pub mod jobs;
pub mod key;
pub mod keymap;
pub mod keys;
pub mod message;
mod model;
pub mod panes;
pub mod snapshot;
pub mod tour;
mod update;
mod waiting;
pub mod widgets;
pub mod workspace;

pub use command::{Component, Dialog};
pub use model::{Model, Notice, Settings, Tone};
pub use update::App;
