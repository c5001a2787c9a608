//! The commands that say what to do: `check`, `mulligan` and `lands`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::options::{Shared, checked_turn};
use super::writing;
use crate::deck::{Deck, Edit, SavedQuestion};
use crate::lab::advice::{self as lab, Fix, read_hand};
use crate::lab::odds::{Method, Setting};
use crate::report::{Report, advice as report};
use crate::store::{Loaded, files};
use crate::syntax::Problem;

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Say what to change first in a deck of any game
    Check(Common),
    /// Find the best mulligan policy, and say whether to keep a hand
    Mulligan(Mulligan),
    /// Weigh a deck's lands: sources of each colour, their number, and better ones
    Lands(Lands),
}

impl Command {
    pub fn run(self) -> Result<(), Problem> {
        match self {
            Self::Check(command) => command.shared.output.print(&command.check()?),
            Self::Lands(command) => command.common.shared.output.print(&command.report()?),
            Self::Mulligan(command) => command.common.shared.output.print(&command.report()?),
        }
    }
}

#[derive(Debug, Args)]
pub struct Common {
    /// A file, `-` for standard input, or a bundled deck
    deck: PathBuf,
    /// Go second
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    shared: Shared,
}

impl Common {
    fn check(&self) -> Result<Report, Problem> {
        let Loaded {
            deck,
            overlay,
            import,
            ..
        } = &self.shared.options.load(&self.deck)?;
        let benched = lab::with_bench(deck, overlay.pool.as_deref(), &[]);
        // The same deck should get the same findings on each run.
        let setting = Setting {
            seed: self.shared.run.seed.unwrap_or_default(),
            ..self.setting(deck)
        };
        let findings = self
            .shared
            .run
            .run(|progress| lab::check(deck, &benched, &setting, progress, &mut |_| {}))??;
        let mut report = report::findings(deck, &setting, &findings);
        report
            .warnings
            .extend(import.iter().flat_map(|import| import.warnings.clone()));
        Ok(report)
    }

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
                report.paragraph(format!("Dealt with seed {}", setting.seed));
                report.assume("seed", setting.seed);
            }
            Ok(report)
        })?
    }
}

#[derive(Debug, Args)]
pub struct Lands {
    #[command(flatten)]
    common: Common,
    /// Try the card pool's lands too, within the deck's colours and its format
    #[arg(long, help_heading = "Options")]
    from_pool: bool,
    /// Write the deck with the swaps made, in the format that the file's ending stands for
    #[arg(
        id = "file",
        long = "output",
        short = 'o',
        value_name = "FILE",
        help_heading = "Options"
    )]
    output: Option<PathBuf>,
}

impl Lands {
    fn report(&self) -> Result<Report, Problem> {
        let Shared { options, run, .. } = &self.common.shared;
        let loaded = options.load(&self.common.deck)?;
        if let Some(path) = &self.output {
            writing::spare_inputs(&self.common.deck, options, &loaded, path)?;
        }
        let pool = loaded.overlay.pool.as_deref();
        let more = match self.from_pool {
            true => {
                lab::pool_lands(&loaded.deck, pool).map_err(|problem| problem.at("--from-pool"))?
            }
            false => Vec::new(),
        };
        let deck = &lab::with_bench(&loaded.deck, pool, &more);
        let setting = self.common.setting(deck);
        let advice = run.run(|progress| lab::lands(deck, &setting, progress, &mut |_| {}))??;
        let mut report = report::lands(deck, &setting, &advice);
        if let Some(path) = &self.output {
            report
                .warnings
                .extend(write_fixed(loaded, advice.fix(), path)?);
            report.paragraph(format!("Wrote {}", path.display()));
        }
        Ok(report)
    }
}

/// Gives the warnings of what the file's format leaves out.
fn write_fixed(mut loaded: Loaded, fix: Option<Fix>, path: &Path) -> Result<Vec<String>, Problem> {
    let mut edit = Edit::new(&loaded.source, &loaded.deck)?;
    if let Some(fix) = fix {
        fix.apply(&loaded.deck, &mut edit);
    }
    loaded.source = edit.finish();
    loaded.deck = Deck::read(&loaded.source, &loaded.overlay)?;
    let written = writing::written(&loaded, writing::format_of(Some(path)))?;
    files::write_atomically(path, written.text.as_bytes())?;
    Ok(written.warnings)
}
