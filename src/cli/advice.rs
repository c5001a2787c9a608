//! The commands that say what to do: `mulligan`.

use std::path::PathBuf;

use clap::Args;

use super::options::{Shared, checked_turn};
use crate::deck::{Deck, SavedQuestion};
use crate::lab::advice::{self as lab, read_hand};
use crate::lab::odds::{Method, Setting};
use crate::report::{Report, advice as report};
use crate::syntax::Problem;

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Find the best mulligan policy, and say whether to keep a hand
    Mulligan(Mulligan),
}

impl Command {
    pub fn run(self) -> Result<(), Problem> {
        match self {
            Self::Mulligan(command) => command.common.shared.output.print(&command.report()?),
        }
    }
}

#[derive(Debug, Args)]
struct Common {
    /// A file, `-` for standard input, or a bundled deck
    deck: PathBuf,
    /// Go second
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    shared: Shared,
}

impl Common {
    fn setting(&self, deck: &Deck) -> Setting {
        Setting {
            turn: deck.usual_turn(),
            seat: deck.seat(self.second),
            games: self.shared.run.games,
            seed: self.shared.run.seed(),
            ..Setting::default()
        }
    }
}

#[derive(Debug, Args)]
pub struct Mulligan {
    #[command(flatten)]
    common: Common,
    /// What a good start is; left out, the deck's own questions
    #[arg(value_name = "QUESTION", help_heading = "Arguments")]
    questions: Vec<String>,
    /// The turn to ask about [default: the game's usual one]
    #[arg(long, value_name = "N", help_heading = "Options")]
    turn: Option<u32>,
    /// Judge this hand, as in "2 Island; Opt; 4 Mountain"; names may be shortened
    #[arg(long, value_name = "CARDS", group = "judged", help_heading = "Options")]
    hand: Option<String>,
    /// Judge a hand that is dealt at random
    #[arg(long, group = "judged", help_heading = "Options")]
    deal: bool,
    /// The mulligans before that hand
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        requires = "judged",
        help_heading = "Options"
    )]
    taken: u32,
    /// Play solitaire games, so that effects, mana rocks and tapped lands count
    #[arg(long, help_heading = "Options")]
    played: bool,
}

impl Mulligan {
    fn report(&self) -> Result<Report, Problem> {
        let Shared { options, run, .. } = &self.common.shared;
        let deck = &options.load(&self.common.deck)?.deck;
        let setting = Setting {
            turn: checked_turn(self.turn)?.unwrap_or(deck.usual_turn()),
            method: if self.played {
                Method::Played
            } else {
                Method::Exact
            },
            ..self.common.setting(deck)
        };
        let questions = match self.questions.is_empty() {
            true => deck.questions.clone(),
            false => self.questions.iter().map(SavedQuestion::new).collect(),
        };
        let read = |text: &str| {
            read_hand(deck, text).map_err(|mistake| mistake.quoting(text).at("--hand"))
        };
        let typed = self.hand.as_deref().map(read).transpose()?;
        run.run(|progress| {
            let advice = lab::mulligans(deck, &questions, &setting, progress)?;
            let hand = typed.or_else(|| self.deal.then(|| advice.deal(deck, setting.seed, 0)));
            let judge = |hand: Vec<u16>| advice.judge(deck, &hand, self.taken, progress);
            let verdict = hand.map(judge).transpose()?;
            let mut report = report::mulligans(deck, &advice, verdict.as_ref());
            if self.deal {
                report.assume("seed", setting.seed);
            }
            Ok(report)
        })?
    }
}
