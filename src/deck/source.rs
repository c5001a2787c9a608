//! What a deck is read from: its files, and what lies over them for one run.

use std::sync::Arc;

use super::fields::{Fields, parse};
use super::{Game, Pool};
use crate::syntax::Problem;

/// The contents of a file, and what to call it in an error.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Text {
    pub label: String,
    pub text: Arc<str>,
}

impl Text {
    pub fn new(label: impl Into<String>, text: impl Into<Arc<str>>) -> Self {
        Self {
            label: label.into(),
            text: text.into(),
        }
    }
}

/// A deck file and the files that it names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    pub deck: Text,
    pub card_set: Option<Text>,
    /// The file of rules, when the game is no preset.
    pub rules: Option<Text>,
}

/// What changes a deck for one run and is not saved.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    /// `--game`
    pub game: Option<String>,
    /// `--set`, in order.
    pub rules: Vec<(String, String)>,
    pub pool: Option<Arc<dyn Pool>>,
}

/// What a deck file names, which must be loaded before it can be read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Links {
    pub game: Option<String>,
    pub card_set: Option<String>,
}

impl Links {
    pub fn of(file: &Text) -> Result<Self, Problem> {
        let document = parse(file)?;
        let top = Fields::top(&document, file);
        Ok(Self {
            game: top.text("game")?,
            card_set: top.text("card_set")?,
        })
    }

    /// Whether a value names a file, as against a preset or a bundled deck.
    pub fn is_path(value: &str) -> bool {
        value.contains(['/', '.'])
    }
}

impl Source {
    pub fn new(label: &str, text: &str) -> Self {
        Self {
            deck: Text::new(label, text),
            ..Self::default()
        }
    }

    /// The game that `name` stands for: a preset, or this source's file of rules.
    pub fn game(&self, name: Option<&str>) -> Result<Arc<Game>, Problem> {
        match (name, &self.rules) {
            (Some(path), Some(file)) if Links::is_path(path) => {
                Game::read(path, file).map(Arc::new)
            }
            (name, _) => Game::preset(name.unwrap_or("generic")),
        }
    }
}
