//! The commands `consistency`, `odds` and `tune`.

mod ask;
mod common;

use std::path::PathBuf;

use clap::Args;

use super::options::Shared;
use crate::lab::odds::{self as lab, Calculator};
use crate::report::{self, Report};
use crate::store::{self, Origin};
use crate::syntax::Problem;
use common::Common;

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// The chance of drawing key cards, from a deck or from two numbers
    Consistency(Consistency),
    /// Answer questions about a deck's draws, such as "land >= 3 and burn by turn 3"
    Odds(ask::Ask),
    /// Move counts within each card's `min` and `max` to get the most from the deck's questions
    Tune(Tune),
}

impl Command {
    pub fn run(self) -> Result<(), Problem> {
        match self {
            Self::Consistency(command) => command.common.shared.output.print(&command.report()?),
            Self::Odds(command) => command.common.shared.output.print(&command.report()?),
            Self::Tune(command) => command.common.shared.output.print(&command.report()?),
        }
    }
}

#[derive(Debug, Args)]
pub struct Consistency {
    /// A deck whose key cards are tagged `key`: a file, `-` for standard input, or a bundled deck
    deck: Option<PathBuf>,
    /// Cards in the deck [default: 60]
    #[arg(long, value_name = "N", conflicts_with = "deck")]
    size: Option<u32>,
    /// Key cards among them [default: 12]
    #[arg(long, value_name = "N", conflicts_with = "deck")]
    keys: Option<u32>,
    /// Cards in the opening hand [default: the game's]
    #[arg(long, value_name = "N")]
    hand: Option<u32>,
    /// Cards held on the turn [default: all cards seen by then]
    #[arg(long, value_name = "N")]
    in_hand: Option<u32>,
    #[command(flatten)]
    common: Common,
}

impl Consistency {
    fn report(&self) -> Result<Report, Problem> {
        let Shared { options, run, .. } = &self.common.shared;
        let mut deck = match &self.deck {
            Some(path) => options.load(path)?.deck,
            None => {
                store::load_text(
                    "calculator",
                    "format = 1",
                    Origin::Nowhere,
                    &options.for_loading(),
                )?
                .deck
            }
        };
        let setting = self.common.setting(&deck);
        if let Some(hand) = self.hand {
            (deck.rules.hand, deck.rules.hand_second) = (hand, None);
        }
        if self.deck.is_some() {
            let figures =
                run.run(|progress| lab::consistency(&deck, &setting, self.in_hand, progress))??;
            return Ok(report::odds::consistency(Some(&deck), &setting, &figures));
        }
        let usual = Calculator::default();
        let calculator = Calculator {
            size: self.size.unwrap_or(usual.size),
            keys: self.keys.unwrap_or(usual.keys),
            hand: deck.rules.opening_hand(setting.seat),
            turn: setting.turn,
            in_hand: self.in_hand,
        };
        let mut report = report::odds::consistency(
            None,
            &setting,
            &calculator.calculate(&deck.rules, setting.seat)?,
        );
        report.assumptions.extend(Report::about(&deck).assumptions);
        Ok(report)
    }
}

#[derive(Debug, Args)]
pub struct Tune {
    /// A file, `-` for standard input, or a bundled deck
    deck: PathBuf,
    /// Play solitaire games, so that effects, mana rocks and tapped lands count
    #[arg(long)]
    played: bool,
    #[command(flatten)]
    common: Common,
}

impl Tune {
    fn report(&self) -> Result<Report, Problem> {
        let deck = self.common.shared.options.load(&self.deck)?.deck;
        let setting = self.common.setting(&deck);
        let setting = if self.played {
            setting.played()
        } else {
            setting
        };
        let tuning = self
            .common
            .shared
            .run
            .run(|progress| lab::tune(&deck, &setting, progress))??;
        Ok(report::odds::tuning(&deck, &setting, &tuning))
    }
}
