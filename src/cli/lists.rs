//! `convert` and `pool`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;
use clap::{Args, Subcommand, ValueEnum};

use super::options::{DeckOptions, Output, print, warn};
use super::run::with_progress;
use crate::formats::Export;
use crate::report::pool::{self as report, Listed};
use crate::store::pools::{self, MIRROR_VARIABLE, Stored};
use crate::store::{Origin, files};
use crate::syntax::Problem;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Write a deck or a list in another format
    Convert(Convert),
    /// Get the card pools that give lists their names, costs and types
    #[command(subcommand)]
    Pool(PoolCommand),
}

#[derive(Debug, Args)]
pub struct Convert {
    /// A file, `-` for standard input, or a bundled deck
    deck: PathBuf,
    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "toml", ignore_case = true)]
    to: Export,
    /// Write to this file in place of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object, with the result under `text`
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: DeckOptions,
}

#[derive(Debug, Subcommand)]
pub enum PoolCommand {
    /// Download a game's pool and keep it
    #[command(after_help = format!("Set {MIRROR_VARIABLE}=BASE to get https://HOST/PATH from BASE/HOST/PATH."))]
    Fetch {
        /// magic, hearthstone, yugioh or ashes
        game: String,
        #[command(flatten)]
        output: Output,
    },
    /// Keep a pool that is already downloaded
    Add {
        /// From Scryfall, MTGJSON, HearthstoneJSON, YGOPRODeck or ashes.live; `-` for standard input
        file: PathBuf,
        #[command(flatten)]
        output: Output,
    },
    /// Show the pools that are kept
    List {
        #[command(flatten)]
        output: Output,
    },
}

impl ValueEnum for Export {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(self.about()))
    }
}

impl Command {
    pub fn run(self) -> Result<(), Problem> {
        let tell = |stored: Stored, output: Output| output.print(&report::added(listed(&stored)));
        match self {
            Self::Convert(convert) => convert.run(),
            Self::Pool(PoolCommand::Fetch { game, output }) => {
                tell(with_progress(|progress| pools::fetch(&game, progress))?, output)
            }
            Self::Pool(PoolCommand::Add { file, output }) => {
                tell(with_progress(|progress| pools::add(&file, progress))?, output)
            }
            Self::Pool(PoolCommand::List { output }) => list_pools(&output),
        }
    }
}

impl Convert {
    fn run(self) -> Result<(), Problem> {
        let loaded = self.options.load(&self.deck)?;
        let written = self.to.write(&loaded.deck).map_err(|problem| problem.at(&loaded.source.deck.label))?;
        let output = self.output.as_deref().filter(|&path| path != Path::new("-"));
        if let Some(path) = output {
            if matches!(&loaded.origin, Origin::File(source) if is_same_file(source, path)) {
                return Err(
                    Problem::new("this is the file being converted; choose another").at(path.display())
                );
            }
            files::write_atomically(path, written.text.as_bytes())?;
        }
        let report = report::converted(&loaded.deck, self.to, &written, output);
        report.warnings.iter().for_each(|warning| warn(warning));
        match (self.json, output) {
            (true, _) => print(&report.to_json()),
            (false, None) => print(&written.text),
            (false, Some(_)) => Ok(()),
        }
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}

fn listed(stored: &Stored) -> Listed<'_> {
    (&stored.catalog, &stored.path, stored.added)
}

fn list_pools(output: &Output) -> Result<(), Problem> {
    let found: Vec<_> = pools::games().map(|game| (game, pools::stored(game))).collect();
    let rows: Vec<_> =
        found.iter().map(|(game, pool)| (*game, pool.iter().flatten().next().map(listed))).collect();
    let mut report = report::list(&rows);
    report.warnings.extend(found.iter().filter_map(|(_, pool)| pool.as_ref().err()).map(Problem::headline));
    output.print(&report)
}
