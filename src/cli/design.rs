//! The `sweep`, `balance` and `meta` commands.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::options::{Shared, bots};
use crate::deck::Deck;
use crate::lab::design::{self, Axis, Field, Goal, Hate, Plan, USUAL_GAMES, with_card_set};
use crate::lab::duel::{self, Bot};
use crate::report::{self, Report};
use crate::syntax::{Problem, fold, unknown};

const OVER: &str = "VARIABLE=FROM..TO:STEP";

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Chart a match's win rate against a rule or a card's number, or against two
    Sweep(Sweep),
    /// Find the card changes, or the values of a variable, that bring matches into 40-60%
    Balance(Balance),
    /// Play every pair of decks, and give the equilibrium shares and the cycles
    Meta(Meta),
}

#[derive(Debug, Args)]
pub struct Sweep {
    /// The deck whose win rate is given and whose rules apply
    a: PathBuf,
    /// Its opponent
    b: PathBuf,
    /// A rule or card.NAME.cost|attack|health|count, as in ratio=0..5:0.5; twice for a heat map
    #[arg(long, value_name = OVER, required = true)]
    over: Vec<String>,
    #[command(flatten)]
    common: Common,
}

#[derive(Debug, Args)]
pub struct Balance {
    /// Two decks or more; the rules of the first apply
    #[arg(value_name = "DECK", required = true, num_args = 2..)]
    decks: Vec<PathBuf>,
    /// Give the balanced values of this rule or card.NAME.cost|attack|health|count, and change nothing else
    #[arg(long, value_name = OVER)]
    over: Option<String>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    goal: GoalOptions,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "What a fix may do")]
#[group(multiple = true, conflicts_with = "over")]
struct GoalOptions {
    /// Leave this card as it is; may be repeated
    #[arg(long, value_name = "CARD")]
    lock: Vec<String>,
    /// Make no card stronger
    #[arg(long)]
    nerfs_only: bool,
    /// Aim at the band of 40-60%, or at 50% within 2.5 points [default: band]
    #[arg(long, value_name = "TARGET", value_parser = ["band", "50", "50%"])]
    target: Option<String>,
    /// Bring whoever goes first into 40-60% too, by the rules that tell the seats apart
    #[arg(long)]
    seats: bool,
    /// Build the best reply to each fix, as `explore` does, so that none just crowns another deck
    #[arg(long)]
    explore: bool,
}

#[derive(Debug, Args)]
pub struct Meta {
    /// Two decks or more; the rules of the first apply
    #[arg(value_name = "DECK", required = true, num_args = 2..)]
    decks: Vec<PathBuf>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    hate: HateOptions,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Pre-sideboarding")]
struct HateOptions {
    /// Play the first deck against them all with 0 to N copies of this card, from its list or its card set
    #[arg(long, value_name = "CARD")]
    hate: Option<String>,
    /// The most copies to try [default: the copy limit, or 4]
    #[arg(long, value_name = "N", requires = "hate")]
    copies: Option<u32>,
    /// Each deck's part of the field, the first deck's too, as in 20,50,30 [default: equal]
    #[arg(long, value_name = "LIST", value_delimiter = ',', requires = "hate")]
    shares: Vec<f64>,
    /// The deck that the card is aimed at [default: the one against which it gains most]
    #[arg(long, value_name = "DECK", requires = "hate")]
    aimed_at: Option<String>,
    /// The card that a copy replaces; may be repeated, copy by copy [default: the least useful]
    #[arg(long, value_name = "CARD", requires = "hate")]
    replace: Vec<String>,
}

#[derive(Debug, Args)]
pub(super) struct Common {
    /// Who plays: face, trade, race, random, search or expert; with two decks, `A,B` gives each its own
    #[arg(long, value_name = "NAME", default_value = Bot::default().name())]
    bot: String,
    #[command(flatten)]
    pub shared: Shared,
}

impl Command {
    pub fn run(self) -> Result<(), Problem> {
        match self {
            Self::Sweep(args) => args.common.shared.output.print(&args.report()?),
            Self::Balance(args) => args.common.shared.output.print(&args.report()?),
            Self::Meta(args) => args.common.shared.output.print(&args.report()?),
        }
    }
}

impl Common {
    /// The decks, each with the rest of its card set at no copies.
    pub fn load_with_card_sets(&self, decks: &[PathBuf]) -> Result<Vec<Deck>, Problem> {
        let loaded = self.shared.options.load_all(decks)?.into_iter();
        loaded
            .map(|loaded| with_card_set(loaded.deck, &loaded.source))
            .collect()
    }

    /// `own_bots` says whether each side may have a bot of its own.
    pub fn plan(&self, decks: &[Deck], own_bots: bool) -> Result<Plan, Problem> {
        let bots = bots(&self.bot)?;
        if bots[0] != bots[1] && !own_bots {
            return Err(
                Problem::new("one bot plays every deck of a field; name just one").at("--bot"),
            );
        }
        let affordable = |games: u64, other| {
            duel::pair(&decks[0], other, bots)
                .map(|duel| games.min(duel.affordable_games(USUAL_GAMES)))
        };
        let games = decks[1..].iter().try_fold(USUAL_GAMES, affordable)?;
        Ok(Plan {
            bots,
            seed: self.shared.run.seed(),
            games: self.shared.run.games.unwrap_or(games),
        })
    }
}

fn axis(text: &str, decks: &[Deck]) -> Result<Axis, Problem> {
    Axis::parse(text, decks).map_err(|problem| problem.at("--over"))
}

impl Sweep {
    fn report(&self) -> Result<Report, Problem> {
        let decks = self.common.shared.options.load_pair(&self.a, &self.b)?;
        let (plan, pair) = (self.common.plan(&decks, true)?, [&decks[0], &decks[1]]);
        let axes = self
            .over
            .iter()
            .map(|text| axis(text, &decks))
            .collect::<Result<Vec<_>, _>>()?;
        let sweep = self
            .common
            .shared
            .run
            .run(|progress| design::sweep(pair, &axes, &plan, progress, &mut |_| {}))?;
        let sweep = sweep.map_err(|problem| problem.at("--over"))?;
        Ok(report::design::sweep(
            pair,
            &duel::pair(pair[0], pair[1], plan.bots)?,
            &sweep,
        ))
    }
}

impl Balance {
    fn report(&self) -> Result<Report, Problem> {
        let field = Field::new(self.common.load_with_card_sets(&self.decks)?)?;
        let run = &self.common.shared.run;
        let plan = self.common.plan(&field.decks, field.decks.len() == 2)?;
        let Some(over) = &self.over else {
            let goal = Goal {
                locked: self.goal.lock.clone(),
                nerfs_only: self.goal.nerfs_only,
                even: self
                    .goal
                    .target
                    .as_ref()
                    .is_some_and(|target| target != "band"),
                seats: self.goal.seats,
                check_replies: self.goal.explore,
            };
            let balance =
                run.run(|progress| design::balance(&field, &goal, &plan, progress, &mut |_| {}))??;
            return Ok(report::design::balance(&field, &balance));
        };
        let axis = axis(over, &field.decks)?;
        let scan = run.run(|progress| design::scan(&field, &axis, &plan, progress, &mut |_| {}))?;
        Ok(report::design::scan(
            &field,
            &scan.map_err(|problem| problem.at("--over"))?,
        ))
    }
}

impl Meta {
    fn report(&self) -> Result<Report, Problem> {
        let field = Field::new(self.common.load_with_card_sets(&self.decks)?)?;
        let run = &self.common.shared.run;
        let plan = self.common.plan(&field.decks, false)?;
        let Some(card) = self.hate.hate.clone() else {
            let meta = run.run(|progress| design::meta(&field, &plan, progress, &mut |_| {}))??;
            return Ok(report::design::meta(&field, &meta));
        };
        let HateOptions {
            copies,
            shares,
            aimed_at,
            replace,
            ..
        } = &self.hate;
        let target = aimed_at
            .as_deref()
            .map(|name| self.find_deck(name, &field))
            .transpose()?;
        let hate = Hate {
            deck: 0,
            card,
            copies: *copies,
            shares: shares.clone(),
            target,
            replace: replace.clone(),
        };
        let result =
            run.run(|progress| design::sideboard(&field, &hate, &plan, progress, &mut |_| {}))??;
        Ok(report::design::sideboarding(&field, &result))
    }

    /// A deck of the field, as it was given or by its name.
    fn find_deck(&self, name: &str, field: &Field) -> Result<usize, Problem> {
        let as_given = self.decks.iter().position(|path| path == Path::new(name));
        as_given
            .or_else(|| {
                field
                    .decks
                    .iter()
                    .position(|deck| fold(&deck.name) == fold(name))
            })
            .ok_or_else(|| {
                let paths = self.decks.iter().filter_map(|path| path.to_str());
                let known = paths.chain(field.decks.iter().map(|deck| deck.name.as_str()));
                Problem::new(unknown("deck", name, known)).at("--aimed-at")
            })
    }
}
