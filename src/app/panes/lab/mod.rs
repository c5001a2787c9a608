//! The Balance view: the open match, a page for each of the designer's tools.

pub mod sweep;
pub mod tasks;

use crate::app::action::{Action, LabAction, Motion, Pane, View};
use crate::app::command::{Command, Component, Meaning};
use crate::app::common::entrants::Entrants;
use crate::app::common::fixes::{self, FIXES};
use crate::app::common::knobs::KNOBS;
use crate::app::common::meanings;
use crate::app::common::replay;
use crate::app::common::split::{self, Pairing, SPLIT, documents};
use crate::app::jobs::{Lane, Planner, Reported};
use crate::app::model::Model;
use crate::lab::design::{self, Axis, SCENARIOS, Sweep};
use crate::lab::duel::{
    self, BOT_TABLE_GAMES, BotTable, CardImpact, Graphs, Impact, Measure, Wanted,
};
use crate::report::{self, Cell, Report};
use sweep::SWEEP;
use tasks::Tasks;

pub const IMPACT: Lane<Reported<Impact>> = Lane::slow("impact");
pub const GRAPHS: Lane<Reported<Graphs>> = Lane::slow("graphs");
pub const BOTS: Lane<Reported<BotTable>> = Lane::slow("bots");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Tasks,
    Cards,
    Fix,
    Sweep,
    Graphs,
    Bots,
}

impl Page {
    pub const ALL: [Self; 6] = [
        Self::Tasks,
        Self::Cards,
        Self::Fix,
        Self::Sweep,
        Self::Graphs,
        Self::Bots,
    ];
    pub const NAMES: [&str; 6] = ["Tasks", "Cards", "Fix", "Sweep", "Graphs", "Bots"];
}

#[derive(Default)]
pub struct LabPane {
    pub page: Page,
    row: usize,
    column: usize,
    /// The variables of the sweep, once the user has chosen them.
    axes: Vec<String>,
    /// The graphs are of the watched game and not the means.
    one_game: bool,
    pub tasks: Tasks,
    has_been_shown: bool,
}

/// Both decks' cards, each with its player.
pub fn impact_rows(impact: &Impact) -> Vec<(usize, &CardImpact)> {
    let players = impact.cards.iter().enumerate();
    players
        .flat_map(|(player, cards)| cards.iter().map(move |card| (player, card)))
        .collect()
}

impl LabPane {
    pub fn rows(&self, model: &Model) -> usize {
        let rows = match self.page {
            Page::Tasks if model.deck().rules.combat => Some(SCENARIOS.len() + KNOBS.len()),
            Page::Tasks => Some(SCENARIOS.len()),
            Page::Cards => model
                .slot(IMPACT)
                .latest()
                .map(|all| impact_rows(all).len()),
            Page::Fix => Some(fixes::count(model)),
            Page::Sweep => model.slot(SWEEP).latest().map(|all| sweep::shape(all).0),
            Page::Graphs => Some(Measure::ALL.len() + 1),
            Page::Bots => model.slot(BOTS).latest().map(|table| table.rows.len()),
        };
        rows.unwrap_or(0)
    }

    pub fn row(&self, model: &Model) -> usize {
        self.row.min(self.rows(model).saturating_sub(1))
    }

    /// The selected point of the sweep.
    pub fn point(&self, sweep: &Sweep) -> usize {
        let (rows, columns) = sweep::shape(sweep);
        self.row.min(rows.saturating_sub(1)) * columns + self.column.min(columns.saturating_sub(1))
    }

    fn axes(&self, model: &Model) -> Vec<String> {
        match &self.axes[..] {
            [] if sweep::is_priced(model.deck()) => vec!["ratio=0..5:0.5".into()],
            [] => vec!["health".into()],
            chosen => chosen.to_vec(),
        }
    }

    fn set_axes(axes: Vec<String>) -> Command {
        Command::set(|pane: &mut Self| {
            (pane.axes, pane.page, pane.row, pane.column) = (axes, Page::Sweep, 0, 0)
        })
    }

    /// The selected card's player, and its index in that deck.
    fn card(&self, model: &Model) -> Option<(usize, usize)> {
        let (player, impact) = *impact_rows(model.slot(IMPACT).fresh()?).get(self.row(model))?;
        Some((player, impact.card))
    }

    fn bots(&self, model: &Model) -> Option<[duel::Bot; 2]> {
        Some(model.slot(BOTS).latest()?.rows.get(self.row(model))?.0)
    }

    fn choose(&mut self, model: &Model) -> Option<Command> {
        let row = self.row(model);
        Some(match self.page {
            Page::Tasks => Command::EditRule(KNOBS[row - SCENARIOS.len()].rule),
            Page::Cards => {
                let (player, card) = self.card(model)?;
                let edit =
                    Command::select_card(Some(card)).and(Command::EditCard(Some(card), None));
                if player == 0 {
                    edit
                } else {
                    Command::Act(Action::SwapDecks).and(edit)
                }
            }
            Page::Fix => fixes::apply(model, &documents(model), row)?,
            Page::Sweep => {
                let sweep = model.slot(SWEEP).fresh()?;
                self.axes = sweep.axes.iter().map(Axis::to_string).collect();
                sweep::apply(model, sweep, self.point(sweep))
            }
            Page::Graphs => Command::set(|pane: &mut Self| pane.one_game = !pane.one_game),
            Page::Bots => Command::Bots(self.bots(model)?),
        })
    }

    fn watch(&self, model: &Model) -> Option<Command> {
        let mut pairing = Pairing::open(model)?;
        Some(match self.page {
            Page::Fix => fixes::watch(model, self.row(model))?,
            Page::Sweep => {
                let sweep = model.slot(SWEEP).fresh()?;
                sweep::watch(model, &pairing, sweep, self.point(sweep))
            }
            Page::Cards => {
                let played = self
                    .card(model)
                    .map(|(player, card)| Wanted::Played { player, card });
                replay::choose(model, &pairing, None, played)
            }
            Page::Bots => {
                pairing.bots = self.bots(model)?;
                let label = pairing.bots.map(|bot| bot.name()).join(" against ");
                replay::choose(model, &pairing, Some(label), None)
            }
            Page::Graphs if self.one_game => Command::Focus(Pane::Game),
            Page::Tasks | Page::Graphs => replay::choose(model, &pairing, None, None),
        })
    }
}

impl Component for LabPane {
    fn plan(&self, model: &Model, planner: &mut Planner) {
        split::plan(model, planner);
        let Some(pairing) = Pairing::open(model) else {
            return;
        };
        let entrants = Entrants::new(model, &documents(model), model.bots);
        match self.page {
            Page::Tasks => {}
            Page::Fix => fixes::plan(model, planner, entrants),
            Page::Sweep => sweep::plan(planner, entrants, self.axes(model)),
            Page::Cards => plan_impact(planner, pairing),
            Page::Bots => plan_bots(planner, pairing),
            Page::Graphs => match Pairing::watched(model)
                .filter(|_| self.one_game && model.sitting().is_none())
            {
                Some((pairing, index)) => plan_graphs(planner, pairing, Some(index)),
                None => plan_graphs(planner, pairing, None),
            },
        }
    }

    fn go(&mut self, model: &Model, motion: Motion) -> Command {
        let sweep = model
            .slot(SWEEP)
            .latest()
            .filter(|_| self.page == Page::Sweep);
        let columns = sweep.map_or(1, |sweep| sweep::shape(sweep).1);
        match (motion, motion.around(self.page as usize, Page::ALL.len())) {
            (Motion::Left, _) if columns > 1 && self.column > 0 => {
                self.column = self.column.min(columns - 1) - 1
            }
            (Motion::Right, _) if self.column + 1 < columns => self.column += 1,
            (_, Some(page)) => {
                let task = self.tasks.task.filter(|_| Page::ALL[page] == Page::Tasks);
                (self.page, self.row, self.column) = (Page::ALL[page], task.unwrap_or(0), 0);
            }
            (_, None) => self.row = motion.from(self.row, self.rows(model)),
        }
        Command::None
    }

    /// On a scenario, turns the first value that it frees.
    fn adjust(&mut self, model: &Model, by: i32) -> Command {
        let (row, rules) = (self.row(model), &model.deck().rules);
        match (self.page, row.checked_sub(SCENARIOS.len())) {
            (Page::Tasks, Some(knob)) => KNOBS[knob].turn(rules, by),
            (Page::Tasks, None) if self.tasks.task == Some(row) => {
                let freed = KNOBS
                    .iter()
                    .find(|knob| knob.rule == SCENARIOS[row].free[0]);
                freed.map_or(Command::None, |knob| knob.turn(rules, by))
            }
            (Page::Tasks, None) => Command::say(format!(
                "{} starts this task.",
                model.key(LabAction::Choose)
            )),
            _ => self.go(model, Motion::by(by)),
        }
    }

    fn act(&mut self, model: &Model, action: Action) -> Command {
        let (Action::Lab(action), row) = (action, self.row(model)) else {
            return Command::None;
        };
        let axes = self.axes(model);
        match action {
            LabAction::Choose if self.page == Page::Tasks && row < SCENARIOS.len() => {
                self.tasks.start(model, row)
            }
            _ if model.opponent().is_none() => {
                let key = model.key(Action::Opponent);
                Command::say(format!("There is no match yet; {key} chooses an opponent."))
            }
            LabAction::Choose => self.choose(model).unwrap_or_default(),
            LabAction::Watch => self.watch(model).unwrap_or_default(),
            LabAction::Variable => sweep::choose_variable(model, &axes, 0, Self::set_axes),
            LabAction::SecondVariable => sweep::choose_variable(model, &axes, 1, Self::set_axes),
            LabAction::Range => sweep::type_range(model, &axes, Self::set_axes),
        }
    }

    fn sync(&mut self, model: &Model) -> Command {
        // Whoever comes with a match of their own has not come for the article's tasks.
        if model.view == View::Balance
            && !std::mem::replace(&mut self.has_been_shown, true)
            && model.opponent().is_some()
            && !tasks::is_article_match(model)
        {
            self.page = Page::Cards;
        }
        let Some(begin) = self.tasks.begin(model) else {
            self.tasks.follow(model);
            return Command::None;
        };
        self.row = self.tasks.task.unwrap_or(0);
        begin.and(Command::reply(Self::sync))
    }

    fn reset(&mut self) {
        self.tasks.pricing = None;
        self.axes.clear();
    }

    fn offers(&self, _: &Model) -> Vec<Action> {
        use LabAction::{Choose, Range, SecondVariable, Variable, Watch};
        let mut offers = vec![Motion::Right.into(), Choose.into()];
        match self.page {
            Page::Tasks => offers.push(Action::More),
            Page::Sweep => offers.extend([Variable, SecondVariable, Range].map(Action::Lab)),
            Page::Fix => offers.push(Action::Goal),
            _ => {}
        }
        offers.extend([
            Watch.into(),
            Action::NextPane,
            Action::Undo,
            Action::Opponent,
        ]);
        offers.extend([Action::SwapDecks, Action::Bots, Action::Copy]);
        offers
    }

    fn word(&self, model: &Model, action: Action) -> Option<&'static str> {
        Some(match self.page {
            _ if action == Action::More => "value",
            _ if action != LabAction::Choose.into() => return None,
            Page::Tasks if self.row(model) < SCENARIOS.len() => "start",
            Page::Tasks | Page::Cards => "edit",
            Page::Graphs => "switch",
            Page::Fix | Page::Sweep | Page::Bots => "apply",
        })
    }

    fn explain(&self, model: &Model) -> Option<Meaning> {
        let now = model.slot(SPLIT).fresh().map(|split| {
            let ([a, b], wins) = (&split.names, Cell::chance(split.rate.overall));
            format!(
                "{a} beats {b} in {wins} of games: {}.",
                split.rate.verdict().words([a, b])
            )
        });
        Some(match self.page {
            Page::Cards => meanings::IMPACT,
            Page::Fix => meanings::FIXES,
            Page::Tasks => meanings::WIN_RATE.of(now),
            Page::Sweep => meanings::SWEEP,
            Page::Graphs => meanings::GRAPHS,
            Page::Bots => meanings::BOT_PAIRS,
        })
    }

    fn report(&self, model: &Model) -> Option<Report> {
        match self.page {
            Page::Tasks => model.slot(SPLIT).report(),
            Page::Cards => model.slot(IMPACT).report(),
            Page::Fix => model.slot(FIXES).report(),
            Page::Sweep => model.slot(SWEEP).report(),
            Page::Graphs => model.slot(GRAPHS).report(),
            Page::Bots => model.slot(BOTS).report(),
        }
    }
}

fn plan_impact(planner: &mut Planner, pairing: Pairing) {
    planner.want(IMPACT, pairing, |pairing, progress, partial| {
        let (duel, seed) = (pairing.duel()?, pairing.seed);
        let about = report::duel::about(pairing.decks(), &duel, seed);
        let reported = |impact: &Impact| {
            Reported::added_to(&about, impact, |report| {
                report::duel::add_impact(report, &duel, impact)
            })
        };
        let games = duel::impact_games(&duel);
        let partial = &mut |impact: &_| partial(&reported(impact));
        Ok(reported(&duel::impact(
            &duel, seed, games, progress, partial,
        )?))
    });
}

fn plan_bots(planner: &mut Planner, mut pairing: Pairing) {
    // Every pair of bots plays, so choosing one need not start the table again.
    pairing.bots = Default::default();
    planner.want(BOTS, pairing, |pairing, progress, partial| {
        let (duel, seed) = (pairing.duel()?, pairing.seed);
        let about = report::duel::about(pairing.decks(), &duel, seed);
        let reported = |table: &BotTable| {
            Reported::added_to(&about, table, |report| {
                report::duel::add_bot_table(report, &duel, table)
            })
        };
        let partial = &mut |table: &_| partial(&reported(table));
        let table = duel::bot_table(&duel, seed, BOT_TABLE_GAMES, progress, partial)?;
        Ok(reported(&table))
    });
}

/// The graphs of one game, or else the means.
fn plan_graphs(planner: &mut Planner, pairing: Pairing, game: Option<u64>) {
    let inputs = (pairing, game);
    planner.want(GRAPHS, inputs, |(pairing, game), progress, partial| {
        let (duel, seed) = (pairing.duel()?, pairing.seed);
        let about = report::duel::about(pairing.decks(), &duel, seed);
        let reported = |graphs: &Graphs| {
            Reported::added_to(&about, graphs, |report| {
                report::duel::add_graphs(report, &duel, graphs)
            })
        };
        let games = duel.affordable_games(design::USUAL_GAMES);
        let partial = &mut |graphs: &_| partial(&reported(graphs));
        Ok(reported(&match game {
            Some(index) => duel::game_graphs(&duel, seed, *index),
            None => duel::graphs(&duel, seed, games, progress, partial)?,
        }))
    });
}
