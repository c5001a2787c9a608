//! Arguments and commands.

mod design;
mod dice;
mod duel;
mod lists;
mod odds;
mod options;
mod play;
mod run;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::syntax::Problem;
use options::{DeckOptions, Output};

#[derive(Debug, Parser)]
#[command(name = "decklab", version, about, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Read and check a deck
    Show {
        /// A file, `-` for standard input, or a bundled deck
        deck: PathBuf,
        #[command(flatten)]
        options: DeckOptions,
        #[command(flatten)]
        output: Output,
    },
    #[command(flatten)]
    Odds(odds::Command),
    #[command(flatten)]
    Dice(dice::Command),
    #[command(flatten)]
    Play(play::Command),
    #[command(flatten)]
    Duel(duel::Command),
    #[command(flatten)]
    Design(design::Command),
    #[command(flatten)]
    Lists(lists::Command),
}

/// Runs the program: 0 is done, 1 bad input, and clap exits with 2 for bad usage.
pub fn run() -> ExitCode {
    match Cli::parse().command.map_or(Ok(()), dispatch) {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            options::tell(format_args!("error: {problem}"));
            ExitCode::FAILURE
        }
    }
}

fn dispatch(command: Command) -> Result<(), Problem> {
    match command {
        Command::Show { deck, options, output } => {
            output.print(&crate::report::show::show(&options.load(&deck)?.deck))
        }
        Command::Odds(command) => command.run(),
        Command::Dice(command) => command.run(),
        Command::Play(command) => command.run(),
        Command::Duel(command) => command.run(),
        Command::Design(command) => command.run(),
        Command::Lists(command) => command.run(),
    }
}
