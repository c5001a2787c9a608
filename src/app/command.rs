//! What panes and dialogs are, and all that they can ask for. `update` carries it out.

use std::any::{Any, TypeId};
use std::path::PathBuf;

use tui_input::Input;

use super::action::{Action, Motion, Pane};
use super::jobs::Planner;
use super::key::Key;
use super::message::{Effect, Read, Role, Target};
use super::model::{Model, Replay, Selection, Tone, Topic};
use super::snapshot::Snapshot;
use crate::deck::Edit;
use crate::game::kept::Kept;
use crate::lab::design::Goal;
use crate::lab::duel::{Bot, Wanted};
use crate::report::Report;
use crate::syntax::Problem;

/// A pane's behaviour. It owns its state, reads the model, and asks for the rest by a command.
pub trait Component: Any {
    /// Asks for the answers that it shows.
    fn plan(&self, _: &Model, _: &mut Planner) {}

    fn go(&mut self, model: &Model, motion: Motion) -> Command;

    /// `+` and `-`.
    fn adjust(&mut self, model: &Model, by: i32) -> Command;

    /// One of the actions that belong to this pane.
    fn act(&mut self, model: &Model, action: Action) -> Command;

    /// `Esc`, if the pane has something to take back.
    fn back(&mut self, _: &Model) -> Option<Command> {
        None
    }

    /// Called after every message, to follow whatever has changed.
    fn sync(&mut self, _: &Model) -> Command {
        Command::None
    }

    /// Another deck has come on the screen.
    fn reset(&mut self);

    /// The actions for the footer, the most useful first.
    fn offers(&self, model: &Model) -> Vec<Action>;

    /// The footer's word for an action whose meaning depends on the selected row.
    fn word(&self, model: &Model, action: Action) -> Option<&'static str>;

    /// Its results, as the command for them would print them.
    fn report(&self, model: &Model) -> Option<Report>;

    fn topic(&self, _: &Model) -> Option<Topic> {
        None
    }

    /// What the selected figure means.
    fn explain(&self, _: &Model) -> Option<Meaning> {
        None
    }
}

pub struct Meaning {
    pub title: &'static str,
    pub means: &'static str,
    pub method: &'static str,
    pub assumes: &'static str,
    /// What there is to say of this very figure.
    pub now: Vec<String>,
}

impl Meaning {
    pub fn of(self, now: impl IntoIterator<Item = String>) -> Self {
        let now = now.into_iter().collect();
        Self { now, ..self }
    }
}

/// Whatever takes the keys away from the panes. It stays until it returns [`Command::Close`].
pub trait Dialog: Any {
    fn opened(&mut self, _: &Model) -> Command {
        Command::None
    }

    /// Asks for the answers that it shows.
    fn plan(&self, _: &Model, _: &mut Planner) {}

    /// Called after every message, to take up an answer that has come.
    fn sync(&mut self, _: &Model) {}

    fn press(&mut self, model: &Model, key: Key) -> Command;

    /// Changes the text being typed; `None` if there is no such field.
    fn edit_text(&mut self, _: &Model, _: &dyn Fn(&mut Input)) -> Option<Command> {
        None
    }

    fn has_field(&self) -> bool {
        false
    }

    fn takes_the_wheel(&self) -> bool {
        false
    }

    /// The edit that it tried was refused.
    fn refused(&mut self, _: Problem) {}

    /// Takes back what it has previewed.
    fn cancelled(&self, _: &Model) -> Command {
        Command::None
    }

    /// Keys and what they do, for the footer.
    fn hints(&self) -> &'static [(&'static str, &'static str)];
}

type Reply = Box<dyn FnOnce(&mut dyn Any, &Model) -> Command>;

#[must_use]
#[derive(Default)]
pub enum Command {
    #[default]
    None,
    All(Vec<Self>),
    /// Worked out from the model as it is by then.
    Later(Box<dyn FnOnce(&Model) -> Self>),
    /// For the pane or dialog of this type.
    Reply(TypeId, Reply),
    Act(Action),
    Effect(Effect),
    Tell(Tone, String),
    Fail(Problem),

    Edit(Change),
    /// An edit that stands only until the dialog's next key, unless the dialog closes.
    Try(Change),
    File(FileCommand),
    AddPool(PathBuf),

    Select(Selection),
    Focus(Pane),
    Turn(u32),
    /// Shows the open deck under this sideboard plan, or as it is listed.
    Plan(Option<String>),
    Seed(u64),
    /// Forgets the answers, so that work that was stopped starts again.
    Restart,
    Bots([Bot; 2]),
    Goal(Goal),
    Theme(String),
    /// Puts an open document to a use.
    Use(Role, usize),
    /// Compares the open deck with a document, or with itself as it was pinned.
    Compare(Option<usize>),
    /// A document against another, or against nobody.
    ShowMatch(usize, Option<usize>),
    FindGame(Box<Replay>, Wanted),
    Replay(Option<Box<Replay>>),
    Sit(Option<Box<Kept<Snapshot>>>),

    Open(Box<dyn Dialog>),
    Close,
    /// A card or a new one, and the one field to ask for if not all.
    EditCard(Option<usize>, Option<&'static str>),
    EditTags,
    QuickTag,
    ShowText,
    BrowsePool,
    EditRule(&'static str),
    /// A new one if there is none at this index.
    EditQuestion(usize),
    BuildQuestion,
    ChooseDeck(Role),
    StartTour,
}

/// The answers to the questions that saving and quitting ask.
pub enum FileCommand {
    SaveAs(PathBuf),
    /// Saves a file of the workspace under a name that is free.
    SaveFile(usize, PathBuf),
    Overwrite {
        file: usize,
        path: PathBuf,
        then_quit: bool,
    },
    Reload(usize),
    SaveAndQuit,
    Quit {
        keep_edits: bool,
    },
}

impl Command {
    pub fn say(line: impl Into<String>) -> Self {
        Self::Tell(Tone::Plain, line.into())
    }

    pub fn warn(line: impl Into<String>) -> Self {
        Self::Tell(Tone::Warning, line.into())
    }

    /// Edits the open deck as one undo step.
    pub fn edit(label: impl Into<String>, edit: impl FnOnce(&mut Edit) + 'static) -> Self {
        Self::Edit(Change::new(label, edit))
    }

    pub fn open(dialog: impl Dialog) -> Self {
        Self::Open(Box::new(dialog))
    }

    pub fn load(target: Target, role: Role) -> Self {
        Self::Effect(Effect::Read(Read::Open(target, role)))
    }

    pub fn later(command: impl FnOnce(&Model) -> Self + 'static) -> Self {
        Self::Later(Box::new(command))
    }

    /// How a pane hears back from a dialog that it opened.
    pub fn reply<T: Any>(reply: impl FnOnce(&mut T, &Model) -> Self + 'static) -> Self {
        let reply = |to: &mut dyn Any, model: &Model| match to.downcast_mut() {
            Some(to) => reply(to, model),
            None => Self::None,
        };
        Self::Reply(TypeId::of::<T>(), Box::new(reply))
    }

    /// A reply that only changes the pane's state.
    pub fn set<T: Any>(set: impl FnOnce(&mut T) + 'static) -> Self {
        Self::reply(|to, _| {
            set(to);
            Self::None
        })
    }

    /// Changes part of the selection.
    pub fn select(change: impl FnOnce(&mut Selection) + 'static) -> Self {
        Self::later(|model| {
            let mut selection = model.selection.clone();
            change(&mut selection);
            Self::Select(selection)
        })
    }

    pub fn select_card(card: Option<usize>) -> Self {
        Self::select(move |selection| selection.card = card)
    }

    pub fn and(self, next: Self) -> Self {
        Self::All(vec![self, next])
    }
}

impl FromIterator<Self> for Command {
    fn from_iter<I: IntoIterator<Item = Self>>(commands: I) -> Self {
        Self::All(commands.into_iter().collect())
    }
}

type Editing = Box<dyn FnOnce(&mut Edit)>;

/// Edits to one deck or several, which one undo takes back.
#[derive(Default)]
pub struct Change {
    pub(super) label: String,
    /// Each with its document, unless that is the open one.
    pub(super) edits: Vec<(Option<usize>, Editing)>,
    pub(super) afterwards: Box<Command>,
    pub(super) at_last: Box<Command>,
}

impl Change {
    pub fn new(label: impl Into<String>, edit: impl FnOnce(&mut Edit) + 'static) -> Self {
        let edits = vec![(None, Box::new(edit) as Editing)];
        Self {
            edits,
            ..Self::named(label)
        }
    }

    pub fn named(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, document: usize, edit: impl FnOnce(&mut Edit) + 'static) {
        self.edits.push((Some(document), Box::new(edit)));
    }

    /// Follows an edit that changed something, or a trial that was not refused.
    pub fn then(mut self, command: Command) -> Self {
        *self.afterwards = self.afterwards.and(command);
        self
    }

    /// For a live form: follows only once it has closed.
    pub fn at_last(mut self, command: Command) -> Self {
        *self.at_last = command;
        self
    }

    /// Says what was done, and how to take it back.
    pub fn announced(self, model: &Model, done: &str) -> Command {
        let undo = model.key(Action::Undo);
        Command::Edit(self.then(Command::say(format!("{done}. {undo} takes it back."))))
    }
}
