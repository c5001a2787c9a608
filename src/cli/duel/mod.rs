//! The `duel` command.

use std::path::PathBuf;

use super::options::{DeckOptions, Output};
use super::run::RunOptions;
use crate::lab::duel::{Bot, Match, USUAL_GAMES, win_rate};
use crate::report;
use crate::syntax::Problem;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Play two decks against each other many times and give the win split
    Duel(Duel),
}

#[derive(Debug, clap::Args)]
pub struct Duel {
    /// The deck whose win rate is given and whose rules apply
    a: PathBuf,
    /// Its opponent
    b: PathBuf,
    /// Who plays: face, trade, race, random or search; `A,B` gives each deck its own
    #[arg(long, value_name = "NAME", default_value = "race")]
    bot: String,
    #[command(flatten)]
    options: DeckOptions,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    output: Output,
}

impl Command {
    pub fn run(self) -> Result<(), Problem> {
        let Self::Duel(args) = self;
        let bots = Bot::parse_pair(&args.bot).map_err(|cause| Problem::new(cause).at("--bot"))?;
        let (a, b) = (args.options.load(&args.a)?.deck, args.options.load(&args.b)?.deck);
        let duel = Match::new(&a, &b, bots)?;
        let (seed, games) = (args.run.seed(), args.run.games.unwrap_or(duel.affordable_games(USUAL_GAMES)));
        let rate = args.run.run(|progress| win_rate(&duel, seed, games, progress, &mut |_| {}))?;
        let rate = rate.map_err(|cancelled| cancelled.to_string())?;
        args.output.print(&report::duel::duel([&a, &b], &duel, seed, &rate))
    }
}
