//! The `play` command.

use std::path::{Path, PathBuf};

use super::options::{DeckOptions, print, warn};
use crate::deck::{Deck, Seat};
use crate::game::duel::{self, Bot, Match};
use crate::game::solitaire::{self, Solitaire, USUAL_TURNS};
use crate::game::view::{Moment, Watched};
use crate::report::{Report, play as report};
use crate::stats::fresh_seed;
use crate::syntax::Problem;
use crate::syntax::question::MAX_TURNS;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Play one game and tell it step by step
    Play(Play),
}

#[derive(Debug, clap::Args)]
pub struct Play {
    /// A file, `-` for standard input, or a bundled deck
    deck: PathBuf,
    /// Duel this deck; left out, the game is solitaire
    #[arg(long, value_name = "DECK")]
    vs: Option<PathBuf>,
    /// Who plays a duel: face, trade, race, random or search; `A,B` gives each deck its own [default: race]
    #[arg(long, value_name = "NAME", requires = "vs")]
    bot: Option<String>,
    /// Repeat an earlier game; left out, a new seed is made and reported
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Which game of the seed's run to play; in a duel DECK goes first in the even ones [default: 0]
    #[arg(long, value_name = "I")]
    index: Option<u64>,
    /// Stop after this turn or round; a duel counts both players' turns
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_TURNS)))]
    turn: Option<u32>,
    /// Go second
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    options: DeckOptions,
    /// Print one JSON object
    #[arg(long, help_heading = "Output")]
    json: bool,
    /// Print the steps as CSV
    #[arg(long, help_heading = "Output", conflicts_with = "json")]
    csv: bool,
}

impl Command {
    pub fn run(self) -> Result<(), Problem> {
        let Self::Play(play) = self;
        let (deck, seed) = (play.options.load(&play.deck)?.deck, play.seed.unwrap_or_else(fresh_seed));
        let (report, watched) = match &play.vs {
            Some(opponent) => play.duel(&deck, opponent, seed)?,
            None => play.solitaire(&deck, seed)?,
        };
        report.warnings.iter().for_each(|warning| warn(warning));
        print(&match play {
            Play { json: true, .. } => report.to_json(),
            Play { csv: true, .. } => report::steps_table(&watched).to_csv(),
            _ => report.to_text(),
        })
    }
}

impl Play {
    fn solitaire(&self, deck: &Deck, seed: u64) -> Result<(Report, Watched), Problem> {
        let (seat, index) = (if self.second { Seat::Second } else { Seat::First }, self.index.unwrap_or(0));
        let (setup, turns) = (Solitaire::new(deck, seat)?, self.turn.unwrap_or(USUAL_TURNS));
        let watched = solitaire::watch_until(&setup, seed, index, Moment::Step(usize::MAX), turns);
        Ok((report::solitaire(deck, seat, seed, index, &watched), watched))
    }

    fn duel(&self, deck: &Deck, opponent: &Path, seed: u64) -> Result<(Report, Watched), Problem> {
        let bots = Bot::parse_pair(self.bot.as_deref().unwrap_or(Bot::default().name()));
        let bots = bots.map_err(|cause| Problem::new(cause).at("--bot"))?;
        let index = self.index.unwrap_or(u64::from(self.second));
        if self.second && index.is_multiple_of(2) {
            let cause =
                format!("{} goes first in game {index}; leave out --second, or give an odd index", deck.name);
            return Err(Problem::new(cause).at("--index"));
        }
        // Standard input can be read only once.
        let opponent = if opponent == self.deck { deck.clone() } else { self.options.load(opponent)?.deck };
        let duel = Match::new(deck, &opponent, bots)?;
        let watched =
            duel::watch(&duel, seed, index, self.turn.map_or(Moment::Step(usize::MAX), Moment::EndOfTurn));
        Ok((report::duel([deck, &opponent], &duel, seed, index, &watched), watched))
    }
}
