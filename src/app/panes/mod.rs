//! Each pane's state and keys, and the actions whose meaning depends on the focus.

pub mod deck;
pub mod dice;
pub mod draws;
pub mod fixes;
pub mod game;
pub mod lab;
pub mod mana;
pub mod meta;
pub mod odds;
pub mod odds_pages;
pub mod replay;
pub mod split;
pub mod sweep;
pub mod tasks;

use super::App;
use super::action::{Action, DeckAction, DiceAction, Motion, Pane, View};
use super::jobs::{Lane, Planner, key_of};
use super::snapshot::Snapshot;
use crate::deck::Pays;
use crate::report::{self, Report};
use replay::Staged;

#[derive(Debug)]
pub struct Panes {
    pub deck: deck::DeckPane,
    pub odds: odds::OddsPane,
    pub dice: dice::DicePane,
    pub mana: mana::ManaPane,
    pub draws: draws::DrawsPane,
    pub game: game::GamePane,
    pub lab: lab::LabPane,
    pub meta: meta::MetaPane,
    /// The game that is being looked for, to be watched.
    pub search: Option<replay::Search>,
}

impl Panes {
    pub fn new(seed: u64) -> Self {
        Self {
            deck: Default::default(),
            odds: Default::default(),
            dice: Default::default(),
            mana: Default::default(),
            draws: Default::default(),
            game: game::GamePane::new(seed),
            lab: Default::default(),
            meta: Default::default(),
            search: None,
        }
    }

    /// Forgets what was selected in the last deck. The designer's views span decks, and stay.
    pub fn start_on_another_deck(&mut self) {
        (self.deck, self.odds, self.dice, self.mana, self.draws) = Default::default();
        self.game.rewind();
        (self.lab.tasks.pricing, self.lab.axes, self.search) = (None, Vec::new(), None);
    }
}

pub fn has_dice(app: &App) -> bool {
    app.deck().rules.pays == Pays::Dice
}

/// Brings each pane in line with whatever has just changed.
pub fn settle(app: &mut App) {
    lab::settle(app);
    meta::settle(app);
    deck::settle(app);
    draws::settle(app);
}

/// Asks for the answers that the view shows.
pub fn plan(app: &App, planner: &mut Planner) {
    replay::plan(app, planner);
    match app.view {
        View::Table => {
            odds::plan(app, planner);
            if has_dice(app) {
                dice::plan(app, planner)
            } else {
                mana::plan(app, planner)
            }
            draws::plan(app, planner);
            game::plan(app, planner);
        }
        View::Balance => lab::plan(app, planner),
        View::Meta => meta::plan(app, planner),
    }
}

/// Until the deck first differs from its baseline, the baseline's figures would be the same work twice.
fn baseline_to_work_out<'a, T>(
    app: &'a App,
    planner: &mut Planner,
    lane: Lane<T>,
) -> Option<&'a Snapshot> {
    let baseline = &app.workspace.document().baseline;
    ((lane.slot)(planner.results).latest().is_some() || key_of(baseline) != key_of(app.deck()))
        .then_some(baseline)
}

pub fn go(app: &mut App, motion: Motion) {
    match app.focus {
        Pane::Deck => deck::go(app, motion),
        Pane::Odds => odds::go(app, motion),
        Pane::Dice if has_dice(app) => dice::go(app, motion),
        Pane::Dice => mana::go(app, motion),
        Pane::Draws => draws::go(app, motion),
        Pane::Game => game::go(app, motion),
        Pane::Lab => lab::go(app, motion),
        Pane::Meta => meta::go(app, motion),
    }
}

pub fn adjust(app: &mut App, by: i32) {
    match app.focus {
        Pane::Deck => deck::adjust(app, by),
        Pane::Odds => odds::adjust(app, by),
        Pane::Dice if has_dice(app) => dice::adjust(app, by),
        Pane::Dice => mana::adjust(app, by),
        Pane::Draws => odds::shift_turn(app, by),
        Pane::Game => game::selected_knob(app).turn(app, by),
        Pane::Lab => lab::adjust(app, by),
        Pane::Meta => meta::adjust(app, by),
    }
}

/// The footer's word for what `+` and `-` change.
pub fn adjusts(app: &App) -> &'static str {
    match app.focus {
        Pane::Deck => "count",
        Pane::Odds => odds::adjusts(app),
        Pane::Dice if has_dice(app) => "dice",
        Pane::Dice => mana::adjusts(app),
        Pane::Draws => app.deck().rules.turn_word(),
        Pane::Game => game::selected_knob(app).label(),
        Pane::Lab => "value",
        Pane::Meta => "share",
    }
}

pub fn act_on_dice(app: &mut App, action: DiceAction) {
    if has_dice(app) {
        dice::act(app, action)
    } else {
        app.say(format!("{} is not played with dice.", app.deck().game.name))
    }
}

/// `Esc` takes back the nearest thing that is not an edit.
pub fn cancel(app: &mut App) {
    let panes = &mut app.panes;
    match app.focus {
        Pane::Deck if !panes.deck.narrowing.marked.is_empty() => {
            panes.deck.narrowing.marked.clear()
        }
        Pane::Odds if panes.odds.page != odds::Page::Questions => {
            panes.odds.page = odds::Page::Questions
        }
        Pane::Dice if panes.dice.page != dice::Page::Pool => dice::show(app, dice::Page::Pool),
        Pane::Meta if panes.meta.page != meta::Page::Matrix => {
            (panes.meta.page, panes.meta.row) = (meta::Page::Matrix, 0)
        }
        Pane::Game if let Some(Staged { from, .. }) = panes.game.staged => {
            panes.game.rewind();
            app.focus_on(from);
        }
        _ if !panes.deck.narrowing.filter.is_empty() => panes.deck.narrowing.filter.clear(),
        _ if panes.game.autoplay => panes.game.autoplay = false,
        Pane::Lab | Pane::Meta | Pane::Game
            if app.results.states().any(|state| state.is_running()) =>
        {
            let pool = std::mem::take(&mut app.results.pool);
            app.results.states().for_each(|state| state.stop());
            app.results.pool = pool;
            app.say("Stopped. The figures are those so far.");
        }
        _ => app.zoomed = false,
    }
}

/// The focused pane's results, as the command for them would print them.
pub fn report(app: &App) -> Option<Report> {
    match app.focus {
        Pane::Deck if app.view == View::Balance => app.results.split.report().cloned(),
        Pane::Deck => odds::report(app).or_else(|| Some(report::show::show(app.deck()))),
        Pane::Odds => odds::report(app),
        Pane::Dice if has_dice(app) => dice::report(app),
        Pane::Dice => mana::report(app),
        Pane::Draws => app.results.draws.report().cloned(),
        Pane::Game => game::report(app),
        Pane::Lab => lab::report(app).cloned(),
        Pane::Meta => meta::report(app).cloned(),
    }
}

/// The actions that the footer offers, the most useful first.
pub fn offers(app: &App) -> Vec<Action> {
    match app.focus {
        Pane::Deck => {
            let mut offers = vec![
                Action::More,
                DeckAction::Add.into(),
                DeckAction::Edit.into(),
                DeckAction::Tags.into(),
                Action::NextPane,
            ];
            offers.extend([super::action::Playback::NextTurn.into(), Action::Undo]);
            offers.push(
                if app.deck().rules.chosen_hand {
                    DeckAction::First
                } else {
                    DeckAction::QuickTag
                }
                .into(),
            );
            offers.extend([Action::Find, Action::Open, Action::Save]);
            offers
        }
        Pane::Odds => odds::offers(app),
        Pane::Dice if has_dice(app) => dice::offers(app),
        Pane::Dice => vec![
            Action::More,
            Motion::Right.into(),
            Action::NextPane,
            Action::Undo,
            Action::Copy,
        ],
        Pane::Draws => draws::offers(),
        Pane::Game => game::offers(app),
        Pane::Lab => lab::offers(app),
        Pane::Meta => meta::offers(app),
    }
}
