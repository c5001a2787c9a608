//! The `build` and `explore` commands.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::design::Common;
use super::writing::{check_is_new, save_new};
use crate::deck::Deck;
use crate::formats::Export;
use crate::lab::design::{
    self, Brief, Built, EFFORTS, EXPLORING_GAMES, Exploration, Field, Lock, MOST_REPLIES, Plan,
    USUAL_REPLIES,
};
use crate::report::{self, Report};
use crate::store::files;
use crate::syntax::Problem;

#[derive(Debug, Subcommand)]
#[command(defer = true)]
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
    #[arg(long, value_name = "N", default_value_t = USUAL_REPLIES, value_parser = clap::value_parser!(u8).range(..=i64::from(MOST_REPLIES)))]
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
    let times = text.parse().ok().filter(|times| EFFORTS.contains(times));
    times.ok_or("write a number from 0.01 to 100")
}

impl Search {
    fn brief(&self, start: Option<Deck>) -> Brief {
        Brief {
            locks: self.lock.iter().map(|text| Lock::parse(text)).collect(),
            start,
            effort: self.effort,
        }
    }

    fn print(&self, mut report: Report, is_stopped: bool) -> Result<(), Problem> {
        report.set("stopped", is_stopped);
        if is_stopped {
            let warning = "the search was stopped, and this is its best so far";
            report.warnings.push(warning.into());
        }
        self.common.shared.output.print(&report)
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
        if let Some(path) = &self.output {
            check_is_new(path)?;
            files::real_path(path).map_err(|error| files::problem(path, &error))?;
        }
        let field = Field::of_any(common.load_with_card_sets(&self.decks)?)?;
        let start = common.load_with_card_sets(self.from.as_slice())?.pop();
        let (brief, plan) = (self.search.brief(start), common.plan(&field.decks, true)?);
        let finish = |built: &Built, is_stopped| {
            let (mut report, path) = (report::design::build(&field, built), self.output.as_ref());
            report.set("output", path.map(|path| path.display().to_string()));
            self.search.print(report, is_stopped)?;
            path.map_or(Ok(()), |path| write(&built.deck, path))
        };
        common.shared.run.search(
            |progress, partial| design::build(&field, &brief, &plan, progress, partial),
            finish,
        )
    }
}

impl Explore {
    fn run(&self) -> Result<(), Problem> {
        let common = &self.search.common;
        let file = |folder: &Path, number: usize| folder.join(format!("deck-{number}.toml"));
        if let Some(folder) = &self.output {
            for number in 1..=self.decks.len() + usize::from(self.replies) {
                check_is_new(&file(folder, number))?;
            }
        }
        let field = Field::of_any(common.load_with_card_sets(&self.decks)?)?;
        let plan = Plan {
            games: common.shared.run.games.unwrap_or(EXPLORING_GAMES),
            ..common.plan(&field.decks, false)?
        };
        let brief = self.search.brief(None);
        let finish = |found: &Exploration, is_stopped| {
            self.search
                .print(report::design::explore(found), is_stopped)?;
            let Some(folder) = &self.output else {
                return Ok(());
            };
            std::fs::create_dir_all(folder).map_err(|error| files::problem(folder, &error))?;
            let mut decks = (1..).zip(found.played());
            decks.try_for_each(|(number, (deck, _))| write(deck, &file(folder, number)))
        };
        common.shared.run.search(
            |progress, partial| {
                design::explore(&field, &brief, self.replies, &plan, progress, partial)
            },
            finish,
        )
    }
}

fn write(deck: &Deck, path: &Path) -> Result<(), Problem> {
    save_new(path, &Export::Toml.write(deck)?.text)
}
