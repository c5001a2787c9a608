//! The Balance view: the open match, a page for each of the designer's tools.

use super::game::{self, RULE_KNOBS};
use super::replay::{self, Behind};
use super::tasks::{self, Tasks};
use super::{fixes, split, sweep};
use crate::app::App;
use crate::app::action::{Action, LabAction, Motion, Pane, View};
use crate::app::dialogs::{self, rules};
use crate::app::files::opening;
use crate::app::jobs::Planner;
use crate::app::results::{Reported, lanes};
use crate::lab::design::{self, SCENARIOS};
use crate::lab::duel::{self, BOT_TABLE_GAMES, CardImpact, Graphs, Impact, Measure, Wanted};
use crate::report::{self, Report};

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

#[derive(Debug, Default)]
pub struct LabPane {
    pub page: Page,
    pub row: usize,
    pub column: usize,
    /// The variables of the sweep, once the user has chosen them.
    pub axes: Vec<String>,
    /// The graphs are of the watched game and not the means.
    pub one_game: bool,
    pub tasks: Tasks,
    has_been_shown: bool,
}

/// The documents of the open match.
pub fn documents(app: &App) -> Vec<usize> {
    std::iter::once(app.workspace.open)
        .chain(app.workspace.document().opponent)
        .collect()
}

/// Both decks' cards, each with its player.
pub fn impact_rows(impact: &Impact) -> Vec<(usize, &CardImpact)> {
    impact
        .cards
        .iter()
        .enumerate()
        .flat_map(|(player, cards)| cards.iter().map(move |card| (player, card)))
        .collect()
}

pub fn rows(app: &App) -> usize {
    let results = &app.results;
    match app.panes.lab.page {
        Page::Tasks => {
            SCENARIOS.len()
                + if app.deck().rules.combat {
                    RULE_KNOBS.len()
                } else {
                    0
                }
        }
        Page::Cards => results
            .impact
            .latest()
            .map_or(0, |impact| impact_rows(impact).len()),
        Page::Fix => fixes::count(app),
        Page::Sweep => results
            .sweep
            .latest()
            .map_or(0, |sweep| sweep::shape(sweep).0),
        Page::Graphs => Measure::ALL.len() + 1,
        Page::Bots => results.bots.latest().map_or(0, |table| table.rows.len()),
    }
}

pub fn selected_row(app: &App) -> usize {
    app.panes.lab.row.min(rows(app).saturating_sub(1))
}

pub fn plan(app: &App, planner: &mut Planner) {
    split::plan(app, planner);
    let Some(inputs) = split::open_match(app) else {
        return;
    };
    let field = fixes::inputs(app, &documents(app), app.panes.game.bots);
    match app.panes.lab.page {
        Page::Tasks => {}
        Page::Fix => fixes::plan(planner, field),
        Page::Sweep => sweep::plan(app, planner, field),
        Page::Cards => planner.want(
            lanes::impact(),
            inputs,
            |(decks, bots, seed), progress, partial| {
                let duel = split::match_of(decks, *bots)?;
                let about = report::duel::about([&decks[0], &decks[1]], &duel, *seed);
                let reported = |impact: &Impact| {
                    Reported::added_to(&about, impact, |report| {
                        report::duel::add_impact(report, &duel, impact)
                    })
                };
                Ok(reported(&duel::impact(
                    &duel,
                    *seed,
                    duel::impact_games(&duel),
                    progress,
                    &mut |impact| partial(&reported(impact)),
                )?))
            },
        ),
        Page::Bots => planner.want(
            lanes::bots(),
            (inputs.0, inputs.2),
            |(decks, seed), progress, partial| {
                let duel = split::match_of(decks, Default::default())?;
                let about = report::duel::about([&decks[0], &decks[1]], &duel, *seed);
                let reported = |table: &duel::BotTable| {
                    Reported::added_to(&about, table, |report| {
                        report::duel::add_bot_table(report, &duel, table)
                    })
                };
                Ok(reported(&duel::bot_table(
                    &duel,
                    *seed,
                    BOT_TABLE_GAMES,
                    progress,
                    &mut |table| partial(&reported(table)),
                )?))
            },
        ),
        Page::Graphs => {
            let staged = app
                .panes
                .game
                .staged
                .as_ref()
                .filter(|_| app.panes.lab.one_game);
            let inputs = staged.map_or(inputs, |staged| {
                (staged.decks.clone(), staged.bots, app.panes.game.seed)
            });
            plan_graphs(
                planner,
                inputs,
                app.panes.lab.one_game.then(|| game::index(app)),
            );
        }
    }
}

fn plan_graphs(planner: &mut Planner, inputs: split::MatchInputs, watched: Option<u64>) {
    planner.want(
        lanes::graphs(),
        (inputs, watched),
        |((decks, bots, seed), watched), progress, partial| {
            let duel = split::match_of(decks, *bots)?;
            let about = report::duel::about([&decks[0], &decks[1]], &duel, *seed);
            let reported = |graphs: &Graphs| {
                Reported::added_to(&about, graphs, |report| {
                    report::duel::add_graphs(report, &duel, graphs)
                })
            };
            Ok(reported(&match watched {
                Some(index) => duel::game_graphs(&duel, *seed, *index),
                None => duel::graphs(
                    &duel,
                    *seed,
                    duel.affordable_games(design::USUAL_GAMES),
                    progress,
                    &mut |graphs| partial(&reported(graphs)),
                )?,
            }))
        },
    );
}

pub fn settle(app: &mut App) {
    // Whoever comes with a match of their own has not come for the article's tasks.
    if app.view == View::Balance
        && !std::mem::replace(&mut app.panes.lab.has_been_shown, true)
        && app.opponent().is_some()
        && !tasks::is_article_match(app)
    {
        app.panes.lab.page = Page::Cards;
    }
    tasks::settle(app);
}

pub fn go(app: &mut App, motion: Motion) {
    let columns = app
        .results
        .sweep
        .latest()
        .filter(|_| app.panes.lab.page == Page::Sweep)
        .map_or(1, |sweep| sweep::shape(sweep).1);
    let rows = rows(app);
    let lab = &mut app.panes.lab;
    match (motion, motion.around(lab.page as usize, Page::ALL.len())) {
        (Motion::Left, _) if columns > 1 && lab.column > 0 => {
            lab.column = lab.column.min(columns - 1) - 1
        }
        (Motion::Right, _) if lab.column + 1 < columns => lab.column += 1,
        (_, Some(page)) => {
            let task = lab.tasks.task.filter(|_| Page::ALL[page] == Page::Tasks);
            (lab.page, lab.row, lab.column) = (Page::ALL[page], task.unwrap_or(0), 0);
        }
        (_, None) => lab.row = motion.from(lab.row, rows),
    }
}

/// On a scenario, turns the first value that it frees.
pub fn adjust(app: &mut App, by: i32) {
    let row = selected_row(app);
    let freed = |knob: &game::Knob| matches!(knob, game::Knob::Rule(name, ..) if *name == SCENARIOS[row].free[0]);
    match (app.panes.lab.page, row.checked_sub(SCENARIOS.len())) {
        (Page::Tasks, Some(knob)) => RULE_KNOBS[knob].turn(app, by),
        (Page::Tasks, None) if app.panes.lab.tasks.task == Some(row) => RULE_KNOBS
            .into_iter()
            .filter(freed)
            .for_each(|knob| knob.turn(app, by)),
        (Page::Tasks, None) => app.say(format!("{} starts this task.", app.key(LabAction::Choose))),
        _ => go(app, if by > 0 { Motion::Down } else { Motion::Up }),
    }
}

pub fn act(app: &mut App, action: LabAction) {
    let (page, row) = (app.panes.lab.page, selected_row(app));
    match action {
        LabAction::Choose if page == Page::Tasks && row < SCENARIOS.len() => tasks::start(app, row),
        _ if app.opponent().is_none() => app.say(format!(
            "There is no match yet; {} chooses an opponent.",
            app.key(Action::Opponent)
        )),
        LabAction::Choose => choose(app, page, row),
        LabAction::Watch => watch(app, page, row),
        LabAction::Variable => sweep::choose_variable(app, 0),
        LabAction::SecondVariable => sweep::choose_variable(app, 1),
        LabAction::Range => sweep::type_range(app),
    }
}

fn selected_card(app: &App, row: usize) -> Option<(usize, usize)> {
    impact_rows(app.results.impact.fresh()?)
        .get(row)
        .map(|(player, impact)| (*player, impact.card))
}

fn selected_bots(app: &App, row: usize) -> [duel::Bot; 2] {
    app.results
        .bots
        .latest()
        .and_then(|table| table.rows.get(row))
        .map_or(app.panes.game.bots, |(bots, _)| *bots)
}

/// The footer's word for what `Enter` does.
pub fn chooses(app: &App) -> &'static str {
    match app.panes.lab.page {
        Page::Tasks if selected_row(app) < SCENARIOS.len() => "start",
        Page::Tasks | Page::Cards => "edit",
        Page::Graphs => "switch",
        Page::Fix | Page::Sweep | Page::Bots => "apply",
    }
}

fn choose(app: &mut App, page: Page, row: usize) {
    match page {
        Page::Tasks => {
            if let game::Knob::Rule(name, ..) = RULE_KNOBS[row - SCENARIOS.len()] {
                rules::type_value(app, name);
            }
        }
        Page::Cards => {
            let Some((player, card)) = selected_card(app, row) else {
                return;
            };
            if player == 1 {
                opening::swap_decks(app);
            }
            if card < app.deck().cards.len() {
                app.panes.deck.selected = card;
                dialogs::edit_card(app, Some(card), None);
            }
        }
        Page::Fix => fixes::apply(app, &documents(app), row),
        Page::Sweep => sweep::apply(app),
        Page::Graphs => app.panes.lab.one_game = !app.panes.lab.one_game,
        Page::Bots => app.panes.game.bots = selected_bots(app, row),
    }
}

fn watch(app: &mut App, page: Page, row: usize) {
    let Some((decks, bots, _)) = split::open_match(app) else {
        return;
    };
    let behind = Behind {
        decks,
        bots,
        label: None,
        special: None,
    };
    match page {
        Page::Fix => fixes::watch(app, row),
        Page::Sweep => sweep::watch(app),
        Page::Cards => replay::choose(
            app,
            Behind {
                special: selected_card(app, row)
                    .map(|(player, card)| Wanted::Played { player, card }),
                ..behind
            },
        ),
        Page::Bots => {
            let bots = selected_bots(app, row);
            replay::choose(
                app,
                Behind {
                    bots,
                    label: Some(format!("{} against {}", bots[0].name(), bots[1].name())),
                    ..behind
                },
            );
        }
        Page::Graphs if app.panes.lab.one_game => app.focus_on(Pane::Game),
        Page::Tasks | Page::Graphs => replay::choose(app, behind),
    }
}

pub fn report(app: &App) -> Option<&Report> {
    let results = &app.results;
    match app.panes.lab.page {
        Page::Tasks => results.split.report(),
        Page::Cards => results.impact.report(),
        Page::Fix => results.fixes.report(),
        Page::Sweep => results.sweep.report(),
        Page::Graphs => results.graphs.report(),
        Page::Bots => results.bots.report(),
    }
}

pub fn offers(app: &App) -> Vec<Action> {
    let mut offers = vec![Motion::Right.into(), LabAction::Choose.into()];
    offers.extend((app.panes.lab.page == Page::Tasks).then_some(Action::More));
    if app.panes.lab.page == Page::Sweep {
        offers.extend(
            [
                LabAction::Variable,
                LabAction::SecondVariable,
                LabAction::Range,
            ]
            .map(Action::from),
        );
    }
    offers.extend([
        LabAction::Watch.into(),
        Action::NextPane,
        Action::Undo,
        Action::Opponent,
        Action::SwapDecks,
        Action::Bots,
        Action::Copy,
    ]);
    offers
}
