//! All that the library exports. Every item here is a promise for good.

mod dice;
mod duel;
mod odds;

use std::path::Path;

pub use dice::*;
pub use duel::*;
pub use odds::*;

use crate::store::{self, LoadOptions, Origin};
use crate::syntax::Problem;

/// Bad input. Its text names the place and the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Problem>);

impl Error {
    fn new(problem: impl Into<Problem>) -> Self {
        Self(Box::new(problem.into()))
    }
}

/// A deck with the rules of its game.
#[derive(Clone, Debug)]
pub struct Deck(crate::deck::Deck);

impl Deck {
    /// Opens a deck file or a list; if no such file exists, the bundled deck of that name.
    /// `-` is standard input. A card pool that the user has fetched fills in costs and types.
    ///
    /// ```
    /// assert_eq!(decklab::Deck::load("aggro")?.size(), 20);
    /// # Ok::<(), decklab::Error>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        store::load(path.as_ref(), &LoadOptions::default())
            .map(|loaded| Self(loaded.deck))
            .map_err(Error::new)
    }

    /// Reads the text of a deck file, or of a list in any format that decklab knows.
    ///
    /// ```
    /// let deck = decklab::Deck::parse("[[cards]]\nname = 'Opt'\ncount = 4")?;
    /// assert_eq!(deck.size(), 4);
    /// # Ok::<(), decklab::Error>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, Error> {
        store::load_text("deck", text, Origin::Nowhere, &LoadOptions::default())
            .map(|loaded| Self(loaded.deck))
            .map_err(Error::new)
    }

    /// The same deck with one rule changed, as by `--set`.
    pub fn with_rule(mut self, name: &str, value: &str) -> Result<Self, Error> {
        self.0
            .set_rule(name, value)
            .map(|()| self)
            .map_err(Error::new)
    }

    /// The deck's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The number of cards that are drawn from.
    pub fn size(&self) -> u32 {
        self.0.size()
    }

    /// Lines that were not understood, and breaches of the game's limits.
    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings()
    }
}
