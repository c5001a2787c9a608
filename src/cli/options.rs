//! The options that several commands share.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::run::RunOptions;
use crate::deck::Deck;
use crate::lab::duel::Bot;
use crate::report::Report;
use crate::store::{self, LoadOptions, Loaded};
use crate::syntax::question::check_turn;
use crate::syntax::{Problem, printable};

// The options of every command that may sample. clap would take a doc comment for their help.
#[derive(Debug, Args)]
pub struct Shared {
    #[command(flatten)]
    pub options: DeckOptions,
    #[command(flatten)]
    pub run: RunOptions,
    #[command(flatten)]
    pub output: Output,
}

/// `--turn`. Past the limit it is bad input, as it is in a question, so clap does not check it.
pub fn checked_turn(turn: Option<u32>) -> Result<Option<u32>, Problem> {
    turn.map(check_turn)
        .transpose()
        .map_err(|cause| Problem::new(cause).at("--turn"))
}

/// `--bot`: one for both decks, or one each.
pub fn bots(text: &str) -> Result<[Bot; 2], Problem> {
    Bot::parse_pair(text).map_err(|cause| Problem::new(cause).at("--bot"))
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Reading the deck")]
pub struct DeckOptions {
    /// Use this preset or file of rules, whatever the deck says
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// Change a rule for this run; may be repeated
    #[arg(long = "set", value_name = "RULE=VALUE", value_parser = rule_and_value)]
    rules: Vec<(String, String)>,
    /// Take names, costs and types from this card pool
    #[arg(long, value_name = "FILE")]
    pool: Option<PathBuf>,
    /// Make the swaps of this sideboard plan of the first deck, and take its seat
    #[arg(long, value_name = "NAME")]
    pub plan: Option<String>,
}

fn rule_and_value(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(rule, value)| (rule.to_owned(), value.to_owned()))
        .ok_or("write RULE=VALUE, as in health=50")
}

impl DeckOptions {
    pub fn for_loading(&self) -> LoadOptions {
        LoadOptions {
            game: self.game.clone(),
            rules: self.rules.clone(),
            pool: self.pool.clone(),
        }
    }

    pub fn load(&self, deck: &Path) -> Result<Loaded, Problem> {
        store::load(deck, &self.for_loading())?.under_plan(self.plan.as_deref())
    }

    /// Several decks. One that is named twice is read once, as standard input must be.
    pub fn load_all(&self, names: &[impl AsRef<Path>]) -> Result<Vec<Loaded>, Problem> {
        let mut decks: Vec<Loaded> = Vec::new();
        for name in names {
            let earlier = names[..decks.len()]
                .iter()
                .position(|other| other.as_ref() == name.as_ref());
            decks.push(earlier.map_or_else(
                || store::load(name.as_ref(), &self.for_loading()),
                |index| Ok(decks[index].clone()),
            )?);
        }
        if let Some(first) = decks.first_mut().filter(|_| self.plan.is_some()) {
            *first = first.clone().under_plan(self.plan.as_deref())?;
        }
        Ok(decks)
    }

    pub fn load_pair(&self, a: &Path, b: &Path) -> Result<[Deck; 2], Problem> {
        let decks = self.load_all(&[a, b])?;
        Ok([0, 1].map(|index| decks[index].deck.clone()))
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Print the tables as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl Output {
    pub fn is_text(&self) -> bool {
        !self.json && !self.csv
    }

    /// Prints the report on standard output and its warnings on standard error.
    pub fn print(&self, report: &Report) -> Result<(), Problem> {
        report.warnings.iter().for_each(|warning| warn(warning));
        print(&match self {
            Self { json: true, .. } => report.to_json(),
            Self { csv: true, .. } => report.to_csv(),
            _ => report.to_text(),
        })
    }
}

/// Writes to standard output. A reader that has left, as `head` does, is no error.
pub fn print(text: &str) -> Result<(), Problem> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(store::files::problem(Path::new("standard output"), &error))
        }
        _ => Ok(()),
    }
}

pub fn warn(warning: &str) {
    tell(format_args!("warning: {}", printable(warning)));
}

/// Writes a line to standard error; `eprintln!` would panic if the terminal is gone.
pub fn tell(line: std::fmt::Arguments) {
    let _ = writeln!(io::stderr(), "{line}");
}
