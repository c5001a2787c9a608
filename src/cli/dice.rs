//! The `dice` command.

use std::path::PathBuf;

use super::options::{Shared, checked_turn};
use crate::deck::Deck;
use crate::dice;
use crate::lab::rounds::{USUAL_GAMES, USUAL_ROUNDS, rounds};
use crate::report::{Report, dice as report};
use crate::syntax::Problem;
use crate::syntax::cost::DiceType;

const USUAL_ROWS: usize = 10;
/// The splits that JSON lists unasked: every one of ten dice over five types.
const USUAL_SPLITS: usize = 1_001;

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Work out what a deck's dice pay for, and which dice are best
    Dice(Dice),
}

#[derive(Debug, clap::Args)]
pub struct Dice {
    /// A file, `-` for standard input, or a bundled deck
    deck: PathBuf,
    /// Class symbols for each open die: 3 suits control decks, 4 to 5 fast ones [default: the rule dice_ratio]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    ratio: Option<f64>,
    /// Use the ratio at which the risk in round 2 is this percentage
    #[arg(
        long,
        value_name = "PERCENT",
        conflicts_with = "ratio",
        allow_negative_numbers = true
    )]
    risk: Option<f64>,
    /// Rank the splits of the pool over the types that the costs name
    #[arg(long)]
    best: bool,
    /// Rank the single swaps into and out of the First Five, each with its best dice
    #[arg(long)]
    swaps: bool,
    /// How many splits or swaps to list [default: 10; in JSON, up to 1001]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    top: Option<u32>,
    /// Add each round's figures from played games
    #[arg(long)]
    played: bool,
    /// The last round to play; implies --played [default: 5]
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// Add the faces that this type of die rolls and the symbols drawn for it
    #[arg(long = "type", value_name = "TYPE")]
    kind: Option<String>,
    #[command(flatten)]
    shared: Shared,
}

impl Command {
    pub fn run(self) -> Result<(), Problem> {
        let Self::Dice(args) = self;
        let deck = &args.load()?;
        let equation = dice::equation(deck)?;
        let mut report = report::equation(deck, &equation);
        match args
            .shared
            .run
            .run(|progress| dice::exact(deck, progress))?
        {
            Ok(exact) => report::add_exact(&mut report, deck, &equation, &exact),
            Err(problem) => report.warnings.push(problem.cause),
        }
        args.add_samples(&mut report, deck)?;
        args.add_rankings(&mut report, deck)?;
        args.shared.output.print(&report)
    }
}

impl Dice {
    fn load(&self) -> Result<Deck, Problem> {
        let mut deck = self.shared.options.load(&self.deck)?.deck;
        dice::check_game(&deck).map_err(|problem| problem.at(self.deck.display()))?;
        let (flag, ratio) = match self.risk {
            Some(risk) => (
                "--risk",
                Some(dice::ratio_for_risk(&deck, risk).map_err(|problem| problem.at("--risk"))?),
            ),
            None => ("--ratio", self.ratio),
        };
        if let Some(ratio) = ratio {
            deck.set_rule("dice_ratio", &ratio.to_string())
                .map_err(|cause| Problem::new(cause).at(flag))?;
        }
        Ok(deck)
    }

    fn add_samples(&self, report: &mut Report, deck: &Deck) -> Result<(), Problem> {
        let (seed, games) = (
            self.shared.run.seed(),
            self.shared.run.games.unwrap_or(USUAL_GAMES),
        );
        if let Some(name) = &self.kind {
            let kind = DiceType::find(&deck.rules.dice_types, name)
                .map_err(|cause| Problem::new(cause).at("--type"))?;
            let draws = self
                .shared
                .run
                .run(|progress| dice::type_draws(deck, kind, seed, games, progress))??;
            report::add_draws(report, deck, &draws, seed);
        }
        if self.turn == Some(0) {
            return Err(Problem::new("the first round is 1, not 0").at("--turn"));
        }
        if let Some(last) = checked_turn(self.turn)?.or(self.played.then_some(USUAL_ROUNDS)) {
            report::add_rounds(
                report,
                &self
                    .shared
                    .run
                    .run(|progress| rounds(deck, last, seed, games, progress, &mut |_| {}))??,
            );
        }
        Ok(())
    }

    fn add_rankings(&self, report: &mut Report, deck: &Deck) -> Result<(), Problem> {
        let rows = self.top.map_or(
            if self.shared.output.json {
                USUAL_SPLITS
            } else {
                USUAL_ROWS
            },
            |top| top as usize,
        );
        if self.best {
            let best = self
                .shared
                .run
                .run(|progress| dice::best_dice(deck, rows, progress, &mut |_| {}))??;
            report::add_best(report, deck, &best, rows);
        }
        if self.swaps {
            let mut swaps = self
                .shared
                .run
                .run(|progress| dice::swaps(deck, progress, &mut |_| {}))??;
            swaps.ranked.truncate(rows);
            report::add_swaps(report, deck, &swaps, rows);
        }
        Ok(())
    }
}
