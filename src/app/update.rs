//! One message in, effects out. Only this file holds the whole app and carries out commands.

use std::any::Any;

use crossterm::event::KeyCode;

use super::action::{Action, Motion, Pane, View};
use super::command::{Change, Command, Dialog};
use super::dialogs::{
    ask, browse, card, decks, find, goal, help, menus, plans, playing, questions, rules, setup,
    tagging, welcome,
};
use super::files::state::PoolSource;
use super::files::{drafts, export, opening, pasting, paths, pool, saving, watching};
use super::jobs::{Planner, key_of};
use super::key::Key;
use super::message::{Arrival, Effect, Msg, Role, Target};
use super::model::{Model, Selection, Settings};
use super::panes::{Panes, advice, game, meta};
use super::tour;
use super::waiting::Waiting;
use super::widgets::typing;
use crate::deck::{Edit, Seat};
use crate::game::kept::Mode;
use crate::report::Report;
use crate::store::Origin;
use crate::syntax::question::MAX_TURNS;

pub struct App {
    pub model: Model,
    pub panes: Panes,
    pub dialog: Option<Box<dyn Dialog>>,
    /// What the last key cancelled, in case that `Esc` was the start of a split escape sequence.
    escaped: Option<(Option<Box<dyn Dialog>>, Selection)>,
    waiting: Waiting,
}

impl App {
    pub fn new(settings: Settings, deck: &Arrival, opponent: Option<&Arrival>) -> Self {
        let mut model = Model::new(settings);
        opening::start(&mut model, deck, opponent);
        let mut app = Self {
            model,
            panes: Panes::default(),
            dialog: None,
            escaped: None,
            waiting: Waiting::default(),
        };
        app.run(Command::None);
        app.sync();
        app
    }

    /// For a start with no deck named: says what to try in the example, and on a first run welcomes.
    pub fn greet(&mut self, is_first_run: bool) {
        match welcome::first_step(&self.model) {
            Some(_) if is_first_run => self.run(Command::Act(Action::Welcome)),
            Some(step) => self.model.say(step),
            None => {}
        }
    }

    pub fn update(&mut self, message: Msg) -> Vec<Effect> {
        let is_save_put_off = self.model.disk.is_save_put_off();
        let Some(message) = self.waiting.admit(message, is_save_put_off) else {
            return Vec::new();
        };
        let (before, is_key) = (self.state_key(), matches!(message, Msg::Key(_)));
        let command = self.handle(message);
        self.run(command);
        if self.state_key() != before {
            self.model.results.distrust();
            // A cancelled dialog holds positions in the deck as it was.
            self.escaped.take_if(|_| !is_key);
        }
        self.sync();
        let mut effects = self.take_effects();
        for message in self.waiting.release() {
            effects.extend(self.update(message));
        }
        effects
    }

    /// What must be started for the state as it now stands. Called once after a burst of messages,
    /// so that a held key starts one job and not thirty.
    pub fn plan(&mut self) -> Vec<Effect> {
        let model = &mut self.model;
        drafts::keep(model);
        watching::watch(model);
        opening::look_up_opponent(model);
        pool::look_up(model);
        if self.dialog.is_none() {
            watching::read_put_off(model);
            let question = saving::ask_about_next_conflict(model);
            self.run(question);
        }
        let (model, mut planner) = (&self.model, Planner::default());
        pool::plan(model, &mut planner);
        self.panes.game.plan_search(model, &mut planner);
        if model.greets {
            advice::jobs::want_check(model, &mut planner);
        }
        for &pane in model.view.panes() {
            self.panes.get(pane, model).plan(model, &mut planner);
        }
        if let Some(dialog) = &self.dialog {
            dialog.plan(model, &mut planner);
        }
        let mut effects = self.take_effects();
        let jobs = self.model.results.reconcile(planner);
        effects.extend(jobs.into_iter().map(Effect::Run));
        effects
    }

    fn take_effects(&mut self) -> Vec<Effect> {
        self.waiting.note(&self.model.effects);
        std::mem::take(&mut self.model.effects)
    }

    fn state_key(&self) -> u64 {
        let Model {
            workspace,
            turn,
            seat,
            ..
        } = &self.model;
        let decks: Vec<_> = (workspace.documents.iter())
            .map(|open| (&open.deck, &open.deck.questions, open.opponent))
            .collect();
        key_of(&(decks, workspace.open, turn, seat))
    }

    fn sync(&mut self) {
        for pane in Pane::ALL {
            let command = self.panes.get_mut(pane, &self.model).sync(&self.model);
            self.run(command);
        }
        if let Some(dialog) = &mut self.dialog {
            dialog.sync(&self.model);
        }
        if let Some(topic) = self.panes.focused(&self.model).topic(&self.model) {
            self.model.topic = topic;
        }
    }

    fn handle(&mut self, message: Msg) -> Command {
        let (model, has_dialog) = (&mut self.model, self.dialog.is_some());
        match message {
            Msg::Key(key) => return self.press(key),
            Msg::NotEscape => {
                if let Some((dialog, selection)) = self.escaped.take() {
                    model.selection = selection;
                    return dialog.map_or(Command::None, Command::Open);
                }
            }
            Msg::Paste(text) => return self.paste(text),
            Msg::Click(_) if has_dialog => {}
            Msg::Click(pane) => model.focus_on(pane),
            Msg::Wheel(pane, motion) => match &mut self.dialog {
                None => return Command::Focus(pane).and(Command::Act(motion.into())),
                Some(dialog) if dialog.takes_the_wheel() => {
                    let is_up = motion == Motion::Up;
                    let arrow = if is_up { KeyCode::Up } else { KeyCode::Down };
                    return dialog.press(model, Key::plain(arrow));
                }
                Some(_) => {}
            },
            Msg::Tick => self.panes.game.tick(model),
            Msg::Answer(delivery) => {
                model.results.accept(delivery);
                pool::after_answer(model);
                greet(model);
            }
            Msg::Opened(Role::NewerList(document), Ok(arrival)) => {
                watching::newer_list(model, document, &arrival.opened, has_dialog);
            }
            Msg::Opened(role, Ok(arrival)) => {
                // A form holds positions in the open deck, which is about to change.
                if role.changes_open_deck() || !arrival.drafts.is_empty() {
                    self.cancel_dialog();
                }
                if let Some(document) = opening::arrive(&mut self.model, role, &arrival) {
                    self.run(Command::None);
                    return self.offer(role, document);
                }
            }
            Msg::Opened(_, Err(problem)) | Msg::Failed(problem) => model.fail(&problem),
            Msg::Listed { folder, names } => return decks::listed(folder, names),
            Msg::Siblings(decks) => return meta::open_siblings(model, decks),
            Msg::Touched(path) => watching::touched(model, &path),
            Msg::Reread { file, text } => watching::reread(model, file, text, has_dialog),
            Msg::Saved {
                file,
                path,
                text,
                result,
            } => return saving::saved(model, file, path, text, result),
            Msg::Exported { path, text, result } => {
                return export::exported(model, path, text, result);
            }
            Msg::Recovery(outcome) => drafts::recovery_changed(model, outcome),
            Msg::Ending => drafts::wind_up(model),
            Msg::Pool { document, pool } => {
                let entries = model.deck().cards.len();
                pool::found(model, document, pool);
                // Names for ids can make two entries one.
                if model.deck().cards.len() != entries {
                    self.cancel_dialog();
                }
                if self.dialog.is_none() && document == self.model.workspace.open {
                    return pasting::usual_questions(&self.model);
                }
            }
        }
        Command::None
    }

    fn press(&mut self, key: Key) -> Command {
        let model = &mut self.model;
        model.greets = false;
        model.last_notice = model.notice.take().or(model.last_notice.take());
        let action = model.settings.keymap.action(key, model.focus);
        let is_escape = key.code == KeyCode::Esc;
        self.escaped = is_escape.then(|| (None, model.selection.clone()));
        match (action, &mut self.dialog) {
            (Some(action @ (Action::Suspend | Action::Redraw)), _) if key.ctrl => {
                Command::Act(action)
            }
            (_, Some(_)) if is_escape || (key.ctrl && key.code == KeyCode::Char('c')) => {
                let dialog = self.cancel_dialog();
                if let Some((escaped, _)) = &mut self.escaped {
                    *escaped = dialog;
                }
                Command::None
            }
            (_, Some(dialog)) => {
                model.workspace.drop_trial();
                dialog.press(model, key)
            }
            (action, None) => action.map_or(Command::None, Command::Act),
        }
    }

    /// One line goes into the field that is being typed in; anything else is taken for a deck.
    fn paste(&mut self, text: String) -> Command {
        self.model.notice = None;
        let line = text.trim();
        if line.is_empty() {
            return Command::None;
        }
        self.model.workspace.drop_trial();
        if let Some(dialog) = &mut self.dialog
            && !line.contains(['\r', '\n'])
            && let Some(command) =
                dialog.edit_text(&self.model, &|input| typing::insert(input, line))
        {
            return command;
        }
        self.cancel_dialog();
        self.model.notice = None;
        let (origin, create) = (Origin::Nowhere, false);
        Command::load(
            Target::Text {
                text,
                origin,
                create,
            },
            Role::Pasted,
        )
    }

    fn cancel_dialog(&mut self) -> Option<Box<dyn Dialog>> {
        saving::stay(&mut self.model);
        let dialog = self.dialog.take()?;
        self.model.workspace.drop_trial();
        self.run(dialog.cancelled(&self.model));
        Some(dialog)
    }

    /// Carries out a command, and all that it leads to.
    fn run(&mut self, command: Command) {
        let next = self.carry_out(command);
        if std::mem::take(&mut self.model.switched) {
            for pane in self.panes.all() {
                pane.reset();
            }
        }
        if !matches!(next, Command::None) {
            self.run(next);
        }
    }

    fn carry_out(&mut self, command: Command) -> Command {
        let model = &mut self.model;
        match command {
            Command::None => {}
            Command::All(commands) => {
                for command in commands {
                    self.run(command);
                }
            }
            Command::Later(command) => return command(model),
            Command::Reply(to, reply) => {
                let panes = self.panes.all().map(|pane| pane as &mut dyn Any);
                let dialog = self.dialog.as_deref_mut().map(|open| open as &mut dyn Any);
                let mut all = panes.chain(dialog);
                if let Some(found) = all.find(|any| (**any).type_id() == to) {
                    return reply(found, model);
                }
            }
            Command::Act(action) => return self.act(action),
            Command::Effect(effect) => model.effects.push(effect),
            Command::Tell(tone, line) => model.tell(tone, line),
            Command::Fail(problem) => model.fail(&problem),
            Command::Edit(change) => return edit(model, change),
            Command::Try(change) => {
                let edit = |edit: &mut Edit| {
                    for (_, each) in change.edits {
                        each(edit);
                    }
                };
                match (
                    model.workspace.try_edit(&change.label, edit),
                    &mut self.dialog,
                ) {
                    (Err(problem), Some(dialog)) => dialog.refused(problem),
                    _ => return *change.afterwards,
                }
            }
            Command::AddPool(path) => pool::start(model, PoolSource::File(path)),
            Command::File(command) => return saving::carry_out(model, command),
            Command::Select(selection) => model.selection = selection,
            Command::Focus(pane) => model.focus_on(pane),
            Command::Turn(turn) => model.turn = turn.min(MAX_TURNS),
            Command::Plan(name) => {
                model.workspace.document_mut().view_plan(name.as_deref());
                let seat = model.deck().plan().and_then(|plan| plan.seat);
                model.seat = seat.unwrap_or(model.seat);
            }
            Command::Restart => model.results.clear_figures(),
            Command::Seed(seed) => model.seed = seed,
            Command::Goal(goal) => model.goal = goal,
            Command::Bots(chosen) => {
                model.bots = chosen;
                if let Some(Mode::Duel { bots, .. }) =
                    model.sitting.as_mut().map(|game| &mut game.mode)
                {
                    *bots = chosen;
                }
            }
            Command::Sit(game) => model.sitting = game.map(|game| *game),
            Command::Theme(theme) => model.settings.theme = theme,
            Command::Use(role, document) => {
                opening::take_role(model, role, document);
                return self.offer(role, document);
            }
            Command::Compare(rival) => self.panes.odds.compare_with(rival),
            Command::ShowMatch(document, opponent) => model.show_match(document, opponent),
            Command::FindGame(replay, wanted) => {
                model.results.clear(game::FOUND);
                self.panes.game.search = Some((replay, wanted));
            }
            Command::Replay(replay) => model.replay = replay.map(|replay| *replay),
            Command::Open(dialog) => {
                if self.dialog.is_some() {
                    self.cancel_dialog();
                }
                return self.dialog.insert(dialog).opened(&self.model);
            }
            Command::Close => {
                model.workspace.keep_trial();
                self.dialog = None;
            }
            Command::EditCard(card, only) => return card::edit(model, card, only),
            Command::EditTags => return card::edit_tags(model),
            Command::ShowText => return playing::open(model),
            Command::BrowsePool => return browse::open(model),
            Command::QuickTag => return tagging::start(model),
            Command::EditRule(name) => return rules::edit(model, name),
            Command::EditQuestion(index) => return questions::edit(model, index),
            Command::BuildQuestion => return ask::open(model),
            Command::StartTour => model.tour = Some(0),
            Command::ChooseDeck(role) => return decks::choose(model, role),
        }
        Command::None
    }

    /// Hands a deck to the pane that asked for it.
    fn offer(&mut self, role: Role, document: usize) -> Command {
        match role {
            Role::Compare => self.panes.odds.compare_with(Some(document)),
            Role::Pasted => return pasting::usual_questions(&self.model),
            Role::Field => return self.panes.meta.add(&self.model, document),
            _ => {}
        }
        Command::None
    }

    fn act(&mut self, action: Action) -> Command {
        let model = &mut self.model;
        if let Some(pane) = action.pane() {
            model.focus_on(pane);
        }
        model.tour = model.tour.and_then(|step| tour::after(step, action));
        let pane = self.panes.get_mut(model.focus, model);
        match action {
            Action::Move(motion) => return pane.go(model, motion),
            Action::More => return pane.adjust(model, 1),
            Action::Fewer => return pane.adjust(model, -1),
            Action::Cancel => return pane.back(model).unwrap_or_else(|| self.back()),
            Action::NextPane => cycle_focus(model, Motion::Right),
            Action::PreviousPane => cycle_focus(model, Motion::Left),
            Action::Zoom => model.zoomed = !model.zoomed,
            Action::Show(view) => (model.view, model.focus) = (view, view.panes()[0]),
            Action::Find => return find::open(model),
            Action::Undo => {
                let step = model.workspace.undo();
                tell_of_step(model, step, "Undid", "Nothing to undo.");
            }
            Action::Redo => {
                let step = model.workspace.redo();
                tell_of_step(model, step, "Redid", "Nothing to redo.");
            }
            Action::Save => return saving::save(model),
            Action::SaveAs => return saving::ask_for_path(model),
            Action::Open => return decks::choose(model, Role::Edit),
            Action::New => return setup::new_deck(model),
            Action::Settings => {
                paths::spell_for_own_file(model, model.workspace.document().file);
                return setup::settings(model);
            }
            Action::Copy => return export::copy_results(&self.model, self.report()),
            Action::Export => return export::choose(&self.model, self.report()),
            Action::FetchPool => pool::fetch(model),
            Action::AddPool => return pool::ask_for_file(),
            Action::Notes => return help::notes(model),
            Action::LaterTurn => return Command::Turn(model.turn + 1),
            Action::EarlierTurn => return Command::Turn(model.turn.saturating_sub(1)),
            Action::OtherSeat if model.seat == Seat::First => model.seat = Seat::Second,
            Action::OtherSeat => model.seat = Seat::First,
            Action::Pin => {
                model.workspace.pin();
                model.say("Pinned: changes are now measured from this list.");
            }
            Action::Mulligan => return questions::mulligan(model),
            Action::Starter => {
                self.panes.odds.show_questions();
                return questions::add_starters(model);
            }
            Action::Plans => return plans::choose(model),
            Action::Rules => return rules::choose(model),
            Action::Opponent => {
                return decks::choose(model, Role::NewOpponentOf(model.workspace.open));
            }
            Action::SwapDecks => opening::swap_decks(model),
            Action::Goal => return goal::open(model),
            Action::Bots => return menus::bots(model, 0),
            Action::Join => {
                model.focus_on(Pane::Game);
                return self.panes.game.join();
            }
            Action::Play(playback) => {
                if model.view != View::Table || model.is_seated() {
                    model.focus_on(Pane::Game);
                }
                return self.panes.game.play(model, playback);
            }
            Action::Help => return help::keys(model, pane.offers(model)),
            Action::Explain => return help::explain(model, pane.explain(model)),
            Action::Welcome => return Command::open(welcome::Welcome),
            Action::Palette => return menus::palette(model),
            Action::Theme => return menus::themes(model),
            Action::Ascii => model.settings.ascii = !model.settings.ascii,
            Action::Redraw => model.effects.push(Effect::Redraw),
            Action::Suspend => model.effects.push(Effect::Suspend),
            Action::Quit => return saving::quit(model),
            own => return pane.act(model, own),
        }
        Command::None
    }

    /// `Esc`, where the pane has no use for it: takes back the nearest thing that is not an edit.
    fn back(&mut self) -> Command {
        let model = &mut self.model;
        let runs_long = model.view != View::Table || model.focus == Pane::Game;
        if !model.selection.filter.is_empty() {
            model.selection.filter.clear();
        } else if self.panes.game.autoplay {
            self.panes.game.autoplay = false;
        } else if runs_long && model.focus != Pane::Deck && model.results.is_busy() {
            model.results.stop_figures();
            model.say("Stopped. The figures are those so far.");
        } else {
            model.zoomed = false;
        }
        Command::None
    }

    /// The results to copy: beside the Deck pane, those of the pane that its edits move.
    fn report(&self) -> Option<Report> {
        let model = &self.model;
        let odds = (model.view, model.focus) == (View::Table, Pane::Deck);
        let odds = odds.then(|| self.panes.get(Pane::Odds, model).report(model));
        odds.flatten()
            .or_else(|| self.panes.focused(model).report(model))
    }
}

fn edit(model: &mut Model, change: Change) -> Command {
    let mut steps = 0;
    for (document, edit) in change.edits {
        let document = document.unwrap_or(model.workspace.open);
        steps += usize::from(model.edit(document, &change.label, edit));
    }
    model.workspace.join_last(steps);
    if steps > 0 {
        *change.afterwards
    } else {
        Command::None
    }
}

/// Puts a new list's first finding at the head of the notice, once the check has ended.
fn greet(model: &mut Model) {
    if model.greets && model.slot(advice::jobs::CHECK).is_finished() {
        model.greets = false;
        if let Some((line, notice)) = advice::greeting(model).zip(model.notice.as_mut()) {
            notice.lines.insert(0, line);
        }
    }
}

fn cycle_focus(model: &mut Model, motion: Motion) {
    let panes = model.view.panes();
    let place = panes.iter().position(|&pane| pane == model.focus);
    model.focus = panes[motion.around(place.unwrap_or(0), panes.len()).unwrap_or(0)];
}

fn tell_of_step(model: &mut Model, step: Option<(String, usize)>, did: &str, nothing: &str) {
    let Some((label, document)) = step else {
        return model.say(nothing);
    };
    if document == model.workspace.open {
        return model.say(format!("{did}: {label}"));
    }
    let (left, key) = (model.deck().name.clone(), model.key(Action::Open));
    model.show(document);
    let name = &model.deck().name;
    model.say(format!(
        "{did}: {label}, in {name}. {key} goes back to {left}."
    ));
}
