//! The `play` command.

use std::path::PathBuf;

use super::options::{DeckOptions, Output, bots, checked_turn};
use super::writing::save_new;
use crate::deck::{Deck, SavedQuestion};
use crate::game::duel::Bot;
use crate::game::kept::{Kept, Mode};
use crate::game::script::Script;
use crate::game::solitaire::USUAL_TURNS;
use crate::game::view::Moment;
use crate::lab::seat;
use crate::report::play as report;
use crate::stats::{Progress, fresh_seed};
use crate::store::kept;
use crate::syntax::Problem;

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Play one game and tell it step by step
    Play(Play),
}

#[derive(Debug, clap::Args)]
pub struct Play {
    /// A file, `-` for standard input, a bundled deck, or a kept game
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
    /// Keep the game in this new file, for `decklab FILE` to show
    #[arg(long, value_name = "FILE")]
    keep: Option<PathBuf>,
    /// Name the moves made by hand in a kept game that cost the most
    #[arg(long)]
    review: bool,
    #[command(flatten)]
    options: DeckOptions,
    #[command(flatten)]
    output: Output,
}

impl Command {
    pub fn run(self) -> Result<(), Problem> {
        let Self::Play(play) = self;
        checked_turn(play.turn)?;
        let (mut game, progress) = (play.game()?, &Progress::default());
        let moment = play.turn.map_or(Moment::NOW, Moment::EndOfTurn);
        let watched = seat::watch(&game, moment, progress)?;
        if let Some(cause) = &watched.misfit {
            return Err(Problem::new(cause).at(play.deck.display()));
        }
        let mut report = report::game(&game.borrowed(), &watched)?;
        if play.review {
            report::add_review(&mut report, &game.deck, &seat::review(&game, progress)?);
        }
        if let Some(path) = &play.keep {
            game.script = watched.script().map_err(|problem| problem.at("--keep"))?;
            save_new(path, &kept::write(&game)?)?;
        }
        play.output.print(&report)
    }
}

impl Play {
    fn game(&self) -> Result<Kept<Deck>, Problem> {
        let names: Vec<_> = std::iter::once(&self.deck).chain(&self.vs).collect();
        let mut decks = self.options.load_all(&names)?;
        let loaded = decks.remove(0);
        if let Some(game) = loaded.kept.filter(|_| self.vs.is_none()) {
            return self.refuse_other_deals().map(|()| *game);
        }
        if self.review {
            return Err(Problem::new(
                "only a game that was played by hand and kept has moves to review",
            )
            .at("--review"));
        }
        let deck = loaded.deck;
        let (mode, index) = match decks.pop() {
            Some(opponent) => self.duel(&deck, opponent.deck)?,
            None => {
                let turn = self.turn.unwrap_or(USUAL_TURNS);
                let mode = Mode::Solitaire {
                    seat: deck.seat(self.second),
                    toward: self.toward.as_ref().map(SavedQuestion::new),
                    turn,
                    last_turn: turn,
                };
                (mode, self.index.unwrap_or(0))
            }
        };
        let (seed, script) = (self.seed.unwrap_or_else(fresh_seed), Script::default());
        Ok(Kept {
            deck,
            mode,
            seed,
            index,
            script,
        })
    }

    fn refuse_other_deals(&self) -> Result<(), Problem> {
        let flags = [
            ("--seed", self.seed.is_some()),
            ("--index", self.index.is_some()),
            ("--toward", self.toward.is_some()),
            ("--second", self.second),
        ];
        match flags.into_iter().find(|(_, is_given)| *is_given) {
            Some((flag, _)) => {
                Err(Problem::new("a kept game has its own seat, seed and goal").at(flag))
            }
            None => Ok(()),
        }
    }

    fn duel(&self, deck: &Deck, opponent: Deck) -> Result<(Mode<Deck>, u64), Problem> {
        let bots = bots(self.bot.as_deref().unwrap_or(Bot::default().name()))?;
        let index = self.index.unwrap_or(deck.seat(self.second) as u64);
        if self.second && index.is_multiple_of(2) {
            let cause = format!(
                "{} goes first in game {index}; leave out --second, or give an odd index",
                deck.name
            );
            return Err(Problem::new(cause).at("--index"));
        }
        Ok((Mode::Duel { opponent, bots }, index))
    }
}
