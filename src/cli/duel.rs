//! The `duel` command.

use std::path::{Path, PathBuf};

use super::options::{Shared, bots};
use crate::lab::duel::{self as lab, Bot, Match, Wanted};
use crate::report::duel as report;
use crate::stats::{Cancelled, Progress};
use crate::syntax::Problem;

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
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
    /// Who plays: face, trade, race, random, search or expert; `A,B` gives each deck its own
    #[arg(long, value_name = "NAME", default_value = Bot::default().name())]
    bot: String,
    /// Add the win rate for every pair of bots
    #[arg(long)]
    compare_bots: bool,
    /// Add mana spent, cards spent, board strength and health by turn, and game lengths
    #[arg(long)]
    graphs: bool,
    /// Add each card's win rate when drawn and when played, and the change when it is swapped out
    #[arg(long)]
    impact: bool,
    /// Find games to watch: win, loss, draw, shortest, longest, win-first, win-second, loss-first,
    /// loss-second, or the name of a card to see played; may be repeated [default: one of each]
    #[arg(long, value_name = "GAME", num_args = 0..=1)]
    replay: Option<Vec<String>>,
    #[command(flatten)]
    shared: Shared,
}

impl Command {
    pub fn run(self) -> Result<(), Problem> {
        let Self::Duel(duel) = self;
        duel.run()
    }
}

impl Duel {
    fn run(&self) -> Result<(), Problem> {
        let bots = bots(&self.bot)?;
        let [a, b] = self.shared.options.load_pair(&self.a, &self.b)?;
        let duel = &lab::pair(&a, &b, bots)?;
        let wanted = self.wanted(duel)?;
        let seed = self.shared.run.seed();
        let games = |usual| self.shared.run.games.unwrap_or(usual);
        let usual = games(duel.affordable_games(lab::USUAL_GAMES));

        let rate =
            self.sample(|progress| lab::win_rate(duel, seed, usual, progress, &mut |_| {}))?;
        let rate = self.sample(|progress| lab::checked(duel, seed, rate, progress))?;
        let mut report = report::duel([&a, &b], duel, seed, &rate);
        if self.compare_bots {
            let games = games(
                duel.with_bots([Bot::Race; 2])
                    .affordable_games(lab::BOT_TABLE_GAMES),
            );
            let table =
                self.sample(|progress| lab::bot_table(duel, seed, games, progress, &mut |_| {}))?;
            report::add_bot_table(&mut report, duel, &table);
        }
        if self.graphs {
            let graphs =
                self.sample(|progress| lab::graphs(duel, seed, usual, progress, &mut |_| {}))?;
            report::add_graphs(&mut report, duel, &graphs);
        }
        if self.impact {
            let games = games(lab::impact_games(duel));
            let impact =
                self.sample(|progress| lab::impact(duel, seed, games, progress, &mut |_| {}))?;
            report::add_impact(&mut report, duel, &impact);
        }
        if !wanted.is_empty() {
            let found =
                self.sample(|progress| lab::find_games(duel, seed, usual, &wanted, progress))?;
            let found: Vec<_> = wanted.into_iter().zip(found).collect();
            report::add_replays(&mut report, duel, &found, &self.play_command(bots, seed));
        }
        self.shared.output.print(&report)
    }

    fn sample<T: Send>(
        &self,
        work: impl FnOnce(&Progress) -> Result<T, Cancelled> + Send,
    ) -> Result<T, Problem> {
        Ok(self.shared.run.run(work)??)
    }

    fn wanted(&self, duel: &Match) -> Result<Vec<Wanted>, Problem> {
        let parse = |text: &String| {
            Wanted::parse(text, duel).map_err(|cause| Problem::new(cause).at("--replay"))
        };
        match self.replay.as_deref() {
            Some([]) => Ok(Wanted::usual()),
            texts => texts.unwrap_or_default().iter().map(parse).collect(),
        }
    }

    /// The command that shows a game of this run, up to its index.
    fn play_command(&self, bots: [Bot; 2], seed: u64) -> String {
        let (path, loading) = (
            |path: &Path| path.display().to_string(),
            self.shared.options.for_loading(),
        );
        let mut words = vec![path(&self.a), "--vs".into(), path(&self.b)];
        let mut flag = |name: &str, value: String| words.extend([name.to_owned(), value]);
        loading
            .game
            .into_iter()
            .for_each(|game| flag("--game", game));
        loading
            .rules
            .iter()
            .for_each(|(rule, value)| flag("--set", format!("{rule}={value}")));
        loading
            .pool
            .iter()
            .for_each(|pool| flag("--pool", path(pool)));
        if let Some(plan) = &self.shared.options.plan {
            flag("--plan", plan.clone());
        }
        if bots != [Bot::default(); 2] {
            flag("--bot", bots.map(Bot::name).join(","));
        }
        flag("--seed", seed.to_string());
        format!(
            "decklab play {} --index",
            words
                .iter()
                .map(|word| quoted(word))
                .collect::<Vec<_>>()
                .join(" ")
        )
    }
}

/// The word as a shell would take it.
fn quoted(word: &str) -> String {
    let is_plain = !word.is_empty()
        && word
            .chars()
            .all(|c| c.is_alphanumeric() || "-_./=,:".contains(c));
    if is_plain {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
