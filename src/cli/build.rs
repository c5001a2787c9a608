//! The `build` and `explore` commands.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::design::Common;
use crate::deck::Deck;
use crate::formats::Export;
use crate::lab::design::{self, Brief, EXPLORING_GAMES, Field, Lock, Plan, USUAL_REPLIES};
use crate::report;
use crate::store::files;
use crate::store::save::{Replace, SaveError, save};
use crate::syntax::Problem;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Find the legal deck from the decks' card set that does best against them
    Build(Build),
    /// Find the decks that players would make of a card set, and rank its cards
    Explore(Explore),
}

#[derive(Debug, Args)]
pub struct Build {
    /// The decks to beat; the rules of the first apply
    #[arg(value_name = "DECK", required = true)]
    decks: Vec<PathBuf>,
    /// Start from this deck alone, and keep its mulligan
    #[arg(long, value_name = "DECK")]
    from: Option<PathBuf>,
    /// Write the deck to this new file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    search: Search,
}

#[derive(Debug, Args)]
pub struct Explore {
    /// A card set, or decks of one to start from; the rules of the first apply
    #[arg(value_name = "DECK", required = true)]
    decks: Vec<PathBuf>,
    /// The most decks to add
    #[arg(long, value_name = "N", default_value_t = USUAL_REPLIES as u8, value_parser = clap::value_parser!(u8).range(..=50))]
    replies: u8,
    /// Write the decks that have a share, as new files in this folder
    #[arg(long, short, value_name = "FOLDER")]
    output: Option<PathBuf>,
    #[command(flatten)]
    search: Search,
}

#[derive(Debug, Args)]
struct Search {
    /// Keep this card in; CARD=1 keeps one copy and CARD=0 bans it; may be repeated
    #[arg(long, value_name = "CARD[=N]")]
    lock: Vec<String>,
    /// Search with so many times the usual games, from 0.01 to 100
    #[arg(long, value_name = "TIMES", default_value_t = 1.0, value_parser = effort)]
    effort: f64,
    #[command(flatten)]
    common: Common,
}

fn effort(text: &str) -> Result<f64, &'static str> {
    let times = text
        .parse()
        .ok()
        .filter(|times| (0.01..=100.0).contains(times));
    times.ok_or("write a number from 0.01 to 100")
}

impl Search {
    fn brief(&self, start: Option<Deck>) -> Brief {
        let lock = |text: &String| {
            let parts = text.rsplit_once('=');
            let counted =
                parts.and_then(|(card, copies)| Some((card, copies.trim().parse().ok()?)));
            Lock {
                card: counted.map_or(text.as_str(), |(card, _)| card).to_owned(),
                copies: counted.map(|(_, copies)| copies),
            }
        };
        Brief {
            locks: self.lock.iter().map(lock).collect(),
            start,
            effort: self.effort,
        }
    }
}

impl Command {
    pub fn run(self) -> Result<(), Problem> {
        match self {
            Self::Build(command) => command.run(),
            Self::Explore(command) => command.run(),
        }
    }
}

impl Build {
    fn run(&self) -> Result<(), Problem> {
        let common = &self.search.common;
        self.output.as_deref().map(check_is_new).transpose()?;
        let field = Field::of_any(common.load_with_card_sets(&self.decks)?)?;
        let start = common.load_with_card_sets(self.from.as_slice())?.pop();
        let (brief, plan) = (self.search.brief(start), common.plan(&field.decks, true)?);
        let built = common
            .shared
            .run
            .run(|progress| design::build(&field, &brief, &plan, progress, &mut |_| {}))??;
        let mut report = report::design::build(&field, &built);
        report.set(
            "output",
            self.output.as_ref().map(|path| path.display().to_string()),
        );
        common.shared.output.print(&report)?;
        self.output
            .as_ref()
            .map_or(Ok(()), |path| write(&built.deck, path))
    }
}

impl Explore {
    fn run(&self) -> Result<(), Problem> {
        let common = &self.search.common;
        let file = |folder: &Path, number: usize| folder.join(format!("deck-{number}.toml"));
        if let Some(folder) = &self.output {
            check_is_new(&file(folder, 1))?;
            std::fs::create_dir_all(folder).map_err(|error| files::problem(folder, &error))?;
        }
        let field = Field::of_any(common.load_with_card_sets(&self.decks)?)?;
        let plan = Plan {
            games: common.shared.run.games.unwrap_or(EXPLORING_GAMES),
            ..common.plan(&field.decks, false)?
        };
        let (brief, replies) = (self.search.brief(None), self.replies.into());
        let found = common.shared.run.run(|progress| {
            design::explore(&field, &brief, replies, &plan, progress, &mut |_| {})
        })??;
        common
            .shared
            .output
            .print(&report::design::explore(&found))?;
        if let Some(folder) = &self.output {
            for (number, (deck, _)) in (1..).zip(found.played()) {
                write(deck, &file(folder, number))?;
            }
        }
        Ok(())
    }
}

fn taken(path: &Path) -> Problem {
    Problem::new("this file exists already; choose a new name").at(path.display())
}

/// Spares the wait for a search whose result could not be written.
fn check_is_new(path: &Path) -> Result<(), Problem> {
    path.symlink_metadata().map_or(Ok(()), |_| Err(taken(path)))
}

fn write(deck: &Deck, path: &Path) -> Result<(), Problem> {
    let text = Export::Toml.write(deck)?.text;
    save(path, &text, &Replace::Nothing).map_err(|error| match error {
        SaveError::Taken => taken(path),
        SaveError::Failed(problem) => problem,
    })
}
