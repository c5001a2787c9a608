//! Arguments and commands.

mod dashboard;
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

use clap::{CommandFactory, Parser, Subcommand};

use crate::syntax::Problem;
use options::{DeckOptions, Output};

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
    let cli = Cli::parse();
    match cli.command.map_or_else(|| cli.dashboard.run(), |command| dispatch(command).map(|()| 0)) {
        Ok(status) => status.into(),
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
        Command::Decks { output } => {
            output.print(&crate::report::show::bundled(&dashboard::bundled_decks()?))
        }
        Command::Completions { shell } => print_generated(|out| {
            clap_complete::generate(shell, &mut Cli::command(), "decklab", out);
            Ok(())
        }),
        Command::Man => print_generated(man_page),
    }
}

fn print_generated(generate: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Result<(), Problem> {
    let mut bytes = Vec::new();
    generate(&mut bytes).map_err(|error| Problem::new(error.to_string()))?;
    options::print(&String::from_utf8_lossy(&bytes))
}

/// One page, with a section for each command where clap_mangen would write a page for each.
fn man_page(out: &mut Vec<u8>) -> std::io::Result<()> {
    use std::io::Write;
    let program = Cli::command().disable_help_subcommand(true);
    let page = clap_mangen::Man::new(program.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    writeln!(
        out,
        ".SH DESCRIPTION\n{AFTER_HELP}\nThe exit status is 0 when done, 1 for bad input and 2 for bad usage."
    )?;
    page.render_options_section(out)?;
    for command in program.get_subcommands() {
        let (mut section, name) = (Vec::new(), command.get_name());
        let page = clap_mangen::Man::new(command.clone().bin_name(format!("decklab {name}")));
        page.render_description_section(&mut section)?;
        page.render_synopsis_section(&mut section)?;
        page.render_options_section(&mut section)?;
        if command.has_subcommands() {
            page.render_subcommands_section(&mut section)?;
        }
        write!(
            out,
            ".SH \"DECKLAB {}\"\n{}",
            name.to_uppercase(),
            String::from_utf8_lossy(&section).replace(".SH ", ".SS ")
        )?;
    }
    page.render_version_section(out)
}
