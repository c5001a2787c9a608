//! One message in, effects out.

use super::action::{Action, Pane, View};
use super::dialogs::{self, Dialog, Sheet};
use super::jobs::{Planner, key_of};
use super::message::{Effect, Msg};
use super::{App, files, input, panes};
use crate::deck::Seat;

pub fn update(app: &mut App, message: Msg) -> Vec<Effect> {
    let mut admitted = app.waiting.admit(message).into_iter();
    let Some(message) = admitted.next() else {
        return Vec::new();
    };
    let before = state_key(app);
    handle(app, message);
    // Until the next plan has compared their inputs, answers may be about other cards than these.
    if state_key(app) != before {
        app.results.states().for_each(|state| state.doubt());
    }
    panes::settle(app);
    let mut effects = std::mem::take(&mut app.effects);
    app.waiting.note(&effects);
    admitted.for_each(|message| effects.extend(update(app, message)));
    effects
}

fn state_key(app: &App) -> u64 {
    let documents = app.workspace.documents.iter();
    let decks: Vec<_> = documents
        .map(|open| (&open.deck, &open.deck.questions, open.opponent))
        .collect();
    key_of(&(decks, app.turn, app.seat))
}

fn handle(app: &mut App, message: Msg) {
    match message {
        Msg::Key(key) => input::press(app, key),
        Msg::Paste(text) => input::paste(app, &text),
        Msg::Click(pane) if app.dialog.is_none() => app.focus_on(pane),
        Msg::Click(_) => {}
        Msg::Wheel(pane, motion) if app.dialog.is_none() => {
            app.focus_on(pane);
            act(app, motion.into());
        }
        Msg::Wheel(_, motion) => dialogs::scroll(app, motion),
        Msg::Tick => panes::game::tick(app),
        Msg::Answer(delivery) => {
            delivery.store(&mut app.results);
            files::pool::after_answer(app);
            panes::replay::after_answer(app);
        }
        Msg::Opened(role, Ok(arrival)) => files::opening::arrive(app, role, &arrival),
        Msg::Opened(_, Err(problem)) | Msg::Failed(problem) => app.fail(&problem),
        Msg::Listed { folder, names } => dialogs::decks::listed(app, &folder, names),
        Msg::Siblings(decks) => panes::meta::siblings_found(app, decks),
        Msg::Touched(path) => files::watching::touched(app, &path),
        Msg::Reread { file, text } => files::watching::reread(app, file, text),
        Msg::Saved {
            file,
            path,
            text,
            result,
        } => files::saving::saved(app, file, path, text, result),
        Msg::Exported { path, text, result } => files::export::exported(app, path, text, result),
        Msg::Recovery(outcome) => files::recovery_changed(app, outcome),
        Msg::Ending => files::wind_up(app),
        Msg::Pool { document, pool } => files::pool::found(app, document, pool),
    }
}

/// What must be started for the state as it now stands. Called once after a burst of messages,
/// so that a held key starts one job and not thirty.
pub fn plan(app: &mut App) -> Vec<Effect> {
    files::plan(app);
    let mut results = std::mem::take(&mut app.results);
    let mut planner = Planner {
        results: &mut results,
        jobs: Vec::new(),
    };
    panes::plan(app, &mut planner);
    files::pool::plan(app, &mut planner);
    let jobs = planner.jobs;
    results.states().for_each(|state| state.settle());
    app.results = results;
    app.waiting.note(&app.effects);
    app.effects
        .drain(..)
        .chain(jobs.into_iter().map(Effect::Run))
        .collect()
}

pub(super) fn act(app: &mut App, action: Action) {
    if let Some(pane) = action.pane() {
        app.focus_on(pane);
    }
    match action {
        Action::Move(motion) => panes::go(app, motion),
        Action::More => panes::adjust(app, 1),
        Action::Fewer => panes::adjust(app, -1),
        Action::NextPane => cycle_focus(app, 1),
        Action::PreviousPane => cycle_focus(app, app.view.panes().len() - 1),
        Action::Zoom => app.zoomed = !app.zoomed,
        Action::Show(view) => (app.view, app.focus) = (view, view.panes()[0]),
        Action::Find => {
            app.focus_on(Pane::Deck);
            dialogs::open(
                app,
                Dialog::Find(app.panes.deck.narrowing.filter.as_str().into()),
            );
        }
        Action::Cancel => panes::cancel(app),
        Action::Undo => travel(app, true),
        Action::Redo => travel(app, false),
        Action::Save => files::saving::save(app),
        Action::SaveAs => files::saving::ask_for_path(app),
        Action::Open => dialogs::decks::choose(app, super::message::Role::Edit),
        Action::New => dialogs::setup::new_deck(app),
        Action::Settings => dialogs::setup::settings(app),
        Action::Copy => files::export::copy_results(app),
        Action::Export => files::export::choose(app),
        Action::FetchPool => files::pool::fetch(app),
        Action::AddPool => files::pool::ask_for_file(app),
        Action::Notes => dialogs::open(app, Dialog::Sheet(Sheet::notes(app))),
        Action::LaterTurn => panes::odds::shift_turn(app, 1),
        Action::EarlierTurn => panes::odds::shift_turn(app, -1),
        Action::OtherSeat => {
            app.seat = if app.seat == Seat::First {
                Seat::Second
            } else {
                Seat::First
            }
        }
        Action::Pin => {
            app.workspace.pin();
            app.say("Pinned: changes are now measured from this list.");
        }
        Action::Mulligan => dialogs::questions::mulligan(app),
        Action::Starter => dialogs::questions::add_starters(app),
        Action::Rules => dialogs::rules::choose(app),
        Action::Opponent => {
            dialogs::decks::choose(app, super::message::Role::NewOpponentOf(app.workspace.open))
        }
        Action::SwapDecks => files::opening::swap_decks(app),
        Action::Bots => panes::game::choose_bots(app),
        Action::Play(playback) => {
            if app.view != View::Table {
                app.focus_on(Pane::Game);
            }
            panes::game::play(app, playback);
        }
        Action::Help => dialogs::open(app, Dialog::Sheet(Sheet::help(app))),
        Action::Palette => dialogs::menus::palette(app),
        Action::Theme => dialogs::menus::themes(app),
        Action::Ascii => app.settings.ascii = !app.settings.ascii,
        Action::Redraw => app.effects.push(Effect::Redraw),
        Action::Suspend => app.effects.push(Effect::Suspend),
        Action::Quit => files::leaving::quit(app),
        Action::Deck(action) => panes::deck::act(app, action),
        Action::Odds(action) => panes::odds::act(app, action),
        Action::Dice(action) => panes::act_on_dice(app, action),
        Action::Draws(action) => panes::draws::act(app, action),
        Action::Game(action) => panes::game::act(app, action),
        Action::Lab(action) => panes::lab::act(app, action),
        Action::Meta(action) => panes::meta::act(app, action),
    }
}

fn cycle_focus(app: &mut App, steps: usize) {
    let panes = app.view.panes();
    let place = panes
        .iter()
        .position(|&pane| pane == app.focus)
        .unwrap_or(0);
    app.focus = panes[(place + steps) % panes.len()];
}

fn travel(app: &mut App, back: bool) {
    let before = app.workspace.open;
    let Some(label) = app.workspace.travel(back) else {
        return app.say(if back {
            "Nothing to undo."
        } else {
            "Nothing to redo."
        });
    };
    let (verb, edited) = (if back { "Undid" } else { "Redid" }, app.workspace.open);
    if edited == before {
        return app.say(format!("{verb}: {label}"));
    }
    app.workspace.open = before;
    let left = app.deck().name.clone();
    files::opening::show(app, edited);
    app.say(format!(
        "{verb}: {label}, in {}. {} goes back to {left}.",
        app.deck().name,
        app.key(Action::Open)
    ));
}
