//! Arguments and commands.

mod advice;
mod build;
mod convert;
mod dashboard;
mod design;
mod dice;
mod duel;
mod manuals;
mod odds;
mod options;
mod play;
mod pool;
mod run;
mod show;
mod writing;

use std::path::Path;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::store::bundled;
use crate::syntax::{Problem, nearest, unknown};
use options::Output;

const AFTER_HELP: &str = "With no command, the dashboard opens: press ? there for its keys.";

#[derive(Debug, Parser)]
#[command(name = "decklab", version, about, args_conflicts_with_subcommands = true, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    dashboard: dashboard::Arguments,
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
enum Command {
    /// Read and check a deck
    Show(show::Show),
    #[command(flatten)]
    Advice(advice::Command),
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
    Build(build::Command),
    /// Write a deck or a list in another format
    Convert(convert::Convert),
    /// Get the card pools that give lists their names, costs and types
    #[command(subcommand)]
    Pool(pool::Command),
    /// List the bundled decks and the games
    Decks {
        #[command(flatten)]
        output: Output,
    },
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

/// Runs the program: 0 is done, 1 bad input, and clap exits with 2 for bad usage.
pub fn run() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) if cli.command.is_some() => cli,
        other => mistyped_command()
            .map_or(other, Err)
            .unwrap_or_else(|error| error.exit()),
    };
    match cli.command.map_or_else(
        || cli.dashboard.run(),
        |command| dispatch(command).map(|()| 0),
    ) {
        Ok(status) => status.into(),
        Err(problem) => {
            options::tell(format_args!("error: {problem}"));
            ExitCode::FAILURE
        }
    }
}

fn dispatch(command: Command) -> Result<(), Problem> {
    match command {
        Command::Show(command) => command.run(),
        Command::Advice(command) => command.run(),
        Command::Odds(command) => command.run(),
        Command::Dice(command) => command.run(),
        Command::Play(command) => command.run(),
        Command::Duel(command) => command.run(),
        Command::Design(command) => command.run(),
        Command::Build(command) => command.run(),
        Command::Convert(command) => command.run(),
        Command::Pool(command) => command.run(),
        Command::Decks { output } => show::list_decks(&output),
        Command::Completions { shell } => manuals::print_completions(Cli::command(), shell),
        Command::Man => manuals::print_man_page(Cli::command()),
    }
}

/// The first word may be a deck, so clap cannot tell that `shwo` is a mistyped command.
fn mistyped_command() -> Option<clap::Error> {
    let word = std::env::args_os().nth(1)?.into_string().ok()?;
    let mut program = Cli::command();
    let could_be_a_deck = !word.chars().all(char::is_alphabetic) || Path::new(&word).exists();
    if could_be_a_deck || word == "help" || program.find_subcommand(&word).is_some() {
        return None;
    }
    let commands = || program.get_subcommands().map(clap::Command::get_name);
    let meant = nearest(
        &word,
        bundled::DECKS
            .iter()
            .map(|(name, _)| *name)
            .chain(commands()),
    )?;
    let message = commands()
        .any(|name| name == meant)
        .then(|| unknown("command", &word, [meant]))?;
    Some(program.error(ErrorKind::InvalidSubcommand, message))
}
