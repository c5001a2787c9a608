//! The central model and its updates. Nothing here does I/O: it returns effects.

pub mod action;
pub mod dialogs;
pub mod document;
mod files;
mod history;
mod input;
pub mod jobs;
pub mod key;
pub mod keymap;
pub mod keys;
pub mod message;
pub mod panes;
pub mod results;
mod snapshot;
mod update;
pub mod workspace;

use std::path::{Path, PathBuf};

pub use update::{plan, update};

use crate::deck::{Edit, Seat};
use crate::syntax::Problem;
use action::{Action, Pane, View};
use dialogs::Dialog;
use keymap::Keymap;
use message::{Arrival, Effect};
use results::Results;
use snapshot::Snapshot;
use workspace::Workspace;

pub struct App {
    pub workspace: Workspace,
    pub settings: Settings,
    pub view: View,
    pub focus: Pane,
    pub zoomed: bool,
    pub dialog: Option<Dialog>,
    pub notice: Option<Notice>,
    /// The turn and seat that every figure is about.
    pub turn: u32,
    pub seat: Seat,
    pub panes: panes::Panes,
    pub results: Results,
    /// The notice before this key, which `!` shows again.
    last_notice: Option<Notice>,
    escape: input::Escape,
    waiting: input::Waiting,
    disk: files::Disk,
    effects: Vec<Effect>,
}

/// What the dashboard is started with.
#[derive(Clone, Debug)]
pub struct Settings {
    pub keymap: Keymap,
    pub theme: String,
    pub themes: Vec<String>,
    pub ascii: bool,
    /// Where relative paths start, and what `~` stands for.
    pub folder: PathBuf,
    pub home: Option<PathBuf>,
    pub seed: u64,
}

/// A message that stays until the next key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub tone: Tone,
    pub lines: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Warning,
    Error,
}

impl App {
    pub fn new(settings: Settings, deck: &Arrival, opponent: Option<&Arrival>) -> Self {
        let mut app = Self {
            workspace: Workspace::default(),
            view: View::Table,
            focus: Pane::Deck,
            zoomed: false,
            dialog: None,
            notice: None,
            turn: 1,
            seat: Seat::First,
            panes: panes::Panes::new(settings.seed),
            results: Results::default(),
            last_notice: None,
            escape: input::Escape::default(),
            waiting: input::Waiting::default(),
            disk: files::Disk::default(),
            effects: Vec::new(),
            settings,
        };
        files::start(&mut app, deck, opponent);
        panes::settle(&mut app);
        app
    }

    pub fn deck(&self) -> &Snapshot {
        &self.workspace.document().deck
    }

    pub fn opponent(&self) -> Option<&Snapshot> {
        self.workspace
            .document()
            .opponent
            .map(|document| &self.workspace.documents[document].deck)
    }

    /// What to press for an action.
    pub fn key(&self, action: impl Into<Action>) -> String {
        self.settings.keymap.name(action)
    }

    /// Adds a line to the notice, which takes the gravest tone of its lines.
    pub fn tell(&mut self, tone: Tone, line: impl Into<String>) {
        let notice = self.notice.get_or_insert(Notice {
            tone,
            lines: Vec::new(),
        });
        let line = line.into();
        if tone as u8 > notice.tone as u8 {
            notice.tone = tone;
        }
        if !notice.lines.contains(&line) {
            notice.lines.push(line);
        }
    }

    fn say(&mut self, line: impl Into<String>) {
        self.tell(Tone::Plain, line);
    }

    fn warn(&mut self, line: impl Into<String>) {
        self.tell(Tone::Warning, line);
    }

    fn fail(&mut self, problem: &Problem) {
        self.tell(Tone::Error, problem.headline());
        problem
            .excerpt
            .iter()
            .flatten()
            .for_each(|line| self.tell(Tone::Error, format!("  {line}")));
    }

    /// Edits the open deck as one undo step, or says why not. True if it changed.
    fn edit(&mut self, label: &str, change: impl FnOnce(&mut Edit)) -> bool {
        self.workspace
            .edit(self.workspace.open, label, change)
            .unwrap_or_else(|problem| {
                self.fail(&Problem {
                    place: None,
                    ..problem
                });
                false
            })
    }

    /// Gives a pane the focus, in a view that has it.
    fn focus_on(&mut self, pane: Pane) {
        let has_it = |view: &View| view.panes().contains(&pane);
        self.view = std::iter::once(self.view)
            .chain(View::ALL)
            .find(has_it)
            .unwrap_or(self.view);
        self.focus = pane;
    }

    /// The path that the user means by what they typed.
    fn typed_path(&self, typed: &str) -> PathBuf {
        match (typed.strip_prefix("~/"), &self.settings.home) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.settings.folder.join(typed),
        }
    }

    /// A path as short as it can be written from here.
    pub fn shown_path(&self, path: &Path) -> String {
        let under_home =
            || Some(Path::new("~").join(path.strip_prefix(self.settings.home.as_ref()?).ok()?));
        let short = path
            .strip_prefix(&self.settings.folder)
            .ok()
            .map(Path::to_owned)
            .or_else(under_home);
        short.as_deref().unwrap_or(path).display().to_string()
    }
}
