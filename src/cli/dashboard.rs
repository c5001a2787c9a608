//! The arguments of the dashboard.

use std::path::PathBuf;

use super::options::{DeckOptions, checked_turn};
use crate::syntax::Problem;
use crate::term;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A deck file or list, `-` for standard input, or a bundled deck (see `decklab decks`)
    deck: Option<PathBuf>,
    /// A deck to duel in the Game pane
    #[arg(long, value_name = "DECK")]
    vs: Option<PathBuf>,
    /// The turn to ask about at first
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// Go second
    #[arg(long)]
    second: bool,
    /// The seed of the watched game and of sampled figures
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many threads play games [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=super::run::MAX_THREADS))]
    threads: Option<u16>,
    /// A bundled theme or one of your own
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    /// Draw with ASCII alone
    #[arg(long)]
    ascii: bool,
    #[command(flatten)]
    options: DeckOptions,
}

impl Arguments {
    pub fn run(self) -> Result<u8, Problem> {
        if let Some(threads) = self.threads {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads.into())
                .build_global();
            pool.map_err(|error| Problem::new(error.to_string()).at("--threads"))?;
        }
        let Self {
            deck,
            vs: opponent,
            turn,
            second,
            seed,
            theme,
            ascii,
            ..
        } = self;
        term::run(&term::Options {
            deck,
            opponent,
            load: self.options.for_loading(),
            plan: self.options.plan,
            turn: checked_turn(turn)?,
            second,
            seed,
            theme,
            ascii,
        })
    }
}
