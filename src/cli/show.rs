//! The `show` and `decks` commands.

use std::path::PathBuf;

use super::options::{DeckOptions, Output};
use crate::deck::Deck;
use crate::report::show as report;
use crate::store::{self, LoadOptions, Origin, bundled};
use crate::syntax::Problem;

#[derive(Debug, clap::Args)]
pub struct Show {
    /// A file, `-` for standard input, or a bundled deck
    deck: PathBuf,
    #[command(flatten)]
    options: DeckOptions,
    #[command(flatten)]
    output: Output,
}

impl Show {
    pub fn run(self) -> Result<(), Problem> {
        self.output
            .print(&report::show(&self.options.load(&self.deck)?.deck))
    }
}

pub fn list_decks(output: &Output) -> Result<(), Problem> {
    output.print(&report::bundled(&bundled_decks()?))
}

fn bundled_decks() -> Result<Vec<(&'static str, Deck, &'static str)>, Problem> {
    let read = |&(name, text): &(&'static str, &'static str)| {
        store::load_text(name, text, Origin::Bundled(name), &LoadOptions::default())
            .map(|loaded| (name, loaded.deck, bundled::about(text)))
    };
    bundled::DECKS.iter().map(read).collect()
}
