//! Pure readers and writers of lists and pools.

mod deck_file;
mod deckstring;
mod decode;
mod list;
pub mod pool;
mod read;
mod settle;
mod signs;
mod summary;
#[cfg(test)]
mod tests;
mod update;
mod write;

pub use deck_file::{linked_text, mend_toml};
pub use decode::decode;
pub use list::{Import, List};
pub use summary::{NextStep, Summary};
pub use update::Update;
pub use write::{Export, Written, rewrite};

use crate::deck::check_size;
use crate::syntax::Problem;

/// What a text turned out to be.
#[derive(Clone, Debug)]
pub enum Reading {
    DeckFile(String),
    List(Box<List>),
}

impl Reading {
    pub fn into_deck_file(self) -> (String, Option<Import>) {
        match self {
            Self::DeckFile(text) => (text, None),
            Self::List(list) => {
                let (text, import) = list.into_deck_file();
                (text, Some(import))
            }
        }
    }
}

/// Tells a text's format from its content and reads it. `game` overrides what a list seems to be.
pub fn read(label: &str, text: &str, game: Option<&str>) -> Result<Reading, Problem> {
    check_size(text).map_err(|problem| problem.at(label))?;
    let tidy = decode::tidy(text);
    decode::check_is_text(&tidy).map_err(|problem| problem.at(label))?;
    if deck_file::is_one(label, &tidy) {
        return Ok(Reading::DeckFile(mend_toml(text)));
    }
    let list = read::list(label, &decode::for_list(&tidy), game);
    list.map(|list| Reading::List(Box::new(list)))
        .map_err(|problem| problem.at(label))
}

/// The text as a deck file: itself if it is one, else the deck file that the list stands for.
pub fn to_deck_file(
    label: &str,
    text: &str,
    game: Option<&str>,
) -> Result<(String, Option<Import>), Problem> {
    read(label, text, game).map(Reading::into_deck_file)
}
