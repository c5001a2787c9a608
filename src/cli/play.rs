//! The `play` command.

use std::path::PathBuf;

use super::options::{DeckOptions, Output, bots, checked_turn};
use crate::deck::{Deck, SavedQuestion};
use crate::game::duel::{self, Bot, Match};
use crate::game::solitaire::USUAL_TURNS;
use crate::game::view::Moment;
use crate::lab::odds::{self, Setting};
use crate::report::{Report, play as report};
use crate::stats::{Progress, fresh_seed};
use crate::syntax::Problem;

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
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
    /// Who plays a duel: face, trade, race, random, search or expert; `A,B` gives each deck its own [default: race]
    #[arg(long, value_name = "NAME", requires = "vs")]
    bot: Option<String>,
    /// Repeat an earlier game; left out, a new seed is made and reported
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Which game of the seed's run to play; in a duel DECK goes first in the even ones [default: 0]
    #[arg(long, value_name = "I")]
    index: Option<u64>,
    /// Stop after this turn or round; a duel counts both players' turns
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// Play solitaire toward this question, asked on the last turn; left out, for the most mana in play
    #[arg(long, value_name = "QUESTION", conflicts_with = "vs")]
    toward: Option<String>,
    /// Go second
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    options: DeckOptions,
    #[command(flatten)]
    output: Output,
}

impl Command {
    pub fn run(self) -> Result<(), Problem> {
        let Self::Play(play) = self;
        checked_turn(play.turn)?;
        let seed = play.seed.unwrap_or_else(fresh_seed);
        play.output.print(&match &play.vs {
            Some(opponent) => play.duel(&play.options.load_pair(&play.deck, opponent)?, seed)?,
            None => play.solitaire(&play.options.load(&play.deck)?.deck, seed)?,
        })
    }
}

impl Play {
    fn solitaire(&self, deck: &Deck, seed: u64) -> Result<Report, Problem> {
        let (seat, index) = (deck.seat(self.second), self.index.unwrap_or(0));
        let turn = self.turn.unwrap_or(USUAL_TURNS);
        let setting = Setting {
            turn,
            seat,
            seed,
            ..Setting::default()
        };
        let question = self.toward.as_ref().map(SavedQuestion::new);
        let watched = odds::watch(
            deck,
            &setting,
            question.as_ref(),
            index,
            Moment::Step(usize::MAX),
            turn,
            &Progress::default(),
        )?;
        Ok(report::solitaire(deck, seat, seed, index, &watched))
    }

    fn duel(&self, [deck, opponent]: &[Deck; 2], seed: u64) -> Result<Report, Problem> {
        let bots = bots(self.bot.as_deref().unwrap_or(Bot::default().name()))?;
        let index = self.index.unwrap_or(deck.seat(self.second) as u64);
        if self.second && index.is_multiple_of(2) {
            let cause = format!(
                "{} goes first in game {index}; leave out --second, or give an odd index",
                deck.name
            );
            return Err(Problem::new(cause).at("--index"));
        }
        let duel = Match::new(deck, opponent, bots)?;
        let watched = duel::watch(
            &duel,
            seed,
            index,
            self.turn
                .map_or(Moment::Step(usize::MAX), Moment::EndOfTurn),
        );
        Ok(report::duel([deck, opponent], &duel, seed, index, &watched))
    }
}
