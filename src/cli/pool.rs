//! The `pool` commands.

use std::path::PathBuf;

use clap::Subcommand;

use super::options::Output;
use super::run::with_progress;
use crate::report::pool::{self as report, Listed};
use crate::store::pools::{self, MIRROR_VARIABLE, Stored};
use crate::syntax::Problem;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Download a game's pool and keep it
    #[command(after_help = format!("Set {MIRROR_VARIABLE}=BASE to get https://HOST/PATH from BASE/HOST/PATH."))]
    Fetch {
        /// magic, hearthstone, yugioh, ashes, pokemon, lorcana or onepiece
        game: String,
        #[command(flatten)]
        output: Output,
    },
    /// Keep a pool that is already downloaded
    Add {
        #[arg(help = format!("From {}; `-` for standard input", pools::source_names()))]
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

impl Command {
    pub fn run(self) -> Result<(), Problem> {
        let tell = |stored: Stored, output: Output| output.print(&report::added(listed(&stored)));
        match self {
            Self::Fetch { game, output } => tell(
                with_progress(|progress| pools::fetch(&game, progress))?,
                output,
            ),
            Self::Add { file, output } => tell(
                with_progress(|progress| pools::add(&file, progress))?,
                output,
            ),
            Self::List { output } => list_pools(&output),
        }
    }
}

fn listed(stored: &Stored) -> Listed<'_> {
    (&stored.catalog, &stored.path, stored.added)
}

fn list_pools(output: &Output) -> Result<(), Problem> {
    let found: Vec<_> = pools::games()
        .map(|game| (game, pools::stored(game)))
        .collect();
    let rows: Vec<_> = found
        .iter()
        .map(|(game, pool)| (*game, pool.iter().flatten().next().map(listed)))
        .collect();
    let mut report = report::list(&rows);
    report.warnings.extend(
        found
            .iter()
            .filter_map(|(_, pool)| pool.as_ref().err())
            .map(Problem::headline),
    );
    let kept = found
        .iter()
        .filter_map(|(_, pool)| pool.as_ref().ok()?.as_ref());
    report
        .warnings
        .extend(kept.filter_map(|stored| stored.catalog.shortfall()));
    output.print(&report)
}
