//! What the world tells the app, and what the app asks of the world.

use std::path::PathBuf;
use std::sync::Arc;

use super::action::{Motion, Pane};
use super::jobs::{Delivery, Job};
use super::key::Key;
use super::workspace::Opened;
use crate::deck::{Game, Pool};
use crate::store::Origin;
use crate::store::recovery::Found;
use crate::store::save::{Replace, SaveError};
use crate::syntax::Problem;

pub enum Msg {
    Key(Key),
    /// The last `Esc` was only the start of an escape sequence.
    NotEscape,
    Paste(String),
    Click(Pane),
    Wheel(Pane, Motion),
    /// Autoplay's next beat.
    Tick,
    Answer(Delivery),
    Siblings(Vec<PathBuf>),
    Opened(Role, Result<Box<Arrival>, Problem>),
    Listed {
        folder: PathBuf,
        names: Vec<String>,
    },
    /// A watched file may have changed.
    Touched(PathBuf),
    Reread {
        file: usize,
        /// `None` if the file is gone.
        text: Option<Result<String, Problem>>,
    },
    Saved {
        file: usize,
        path: PathBuf,
        text: Arc<str>,
        result: Result<(), SaveError>,
    },
    Exported {
        path: PathBuf,
        text: Arc<str>,
        result: Result<(), SaveError>,
    },
    Pool {
        document: usize,
        pool: Option<Arc<dyn Pool>>,
    },
    /// Recovery files can no longer be written, or can again.
    Recovery(Result<(), Problem>),
    /// The program is about to end.
    Ending,
    Failed(Problem),
}

/// A deck that has been read, with the unsaved edits that were found for its files.
#[derive(Clone, Debug)]
pub struct Arrival {
    pub opened: Opened,
    /// The deck as those edits have it, if they name another card set or file of rules.
    pub drafted: Option<Opened>,
    pub drafts: Vec<(Origin, Found)>,
    /// For a list: the deck file beside it, if one has been saved.
    pub saved_as: Option<PathBuf>,
}

/// What a deck is being opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Edit,
    Pasted,
    OpponentOf(usize),
    /// The same, chosen by the user, which is written to that deck.
    NewOpponentOf(usize),
    /// This document's list, read again.
    NewerList(usize),
    Compare,
    Field,
    /// The new text of this document, which names other files than before.
    Relink {
        document: usize,
        cause: Relinking,
    },
}

impl Role {
    /// Whether the deck that keys act on changes when it arrives.
    pub fn changes_open_deck(self) -> bool {
        matches!(
            self,
            Self::Edit | Self::Pasted | Self::NewOpponentOf(_) | Self::Relink { .. }
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relinking {
    FromDisk,
    Settings,
    /// The settings name a game, which `--game` must no longer hide.
    NewGame,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Path(PathBuf),
    Bundled(&'static str),
    /// A list, to be read as that of the game if one is given.
    List {
        path: PathBuf,
        game: Option<String>,
    },
    /// The file if it exists, and else the bundled deck.
    PathOrBundled(PathBuf, &'static str),
    /// With `create`, a card set or file of rules that it names is made if it is missing.
    Text {
        text: String,
        origin: Origin,
        create: bool,
    },
}

pub enum Effect {
    Run(Job),
    Read(Read),
    Write(Write),
    /// Report changes to these files.
    Watch(Vec<PathBuf>),
    Copy(String),
    Redraw,
    Suspend,
    Quit,
}

#[derive(Debug)]
pub enum Read {
    Open(Target, Role),
    List(PathBuf),
    /// Finds the other decks of a card set.
    Siblings {
        deck: PathBuf,
        card_set: PathBuf,
    },
    Pool {
        document: usize,
        game: Arc<Game>,
    },
}

/// Done strictly in order, and all of them before the program ends.
#[derive(Debug)]
pub enum Write {
    /// Keeps a file's unsaved edits as (origin, base, text), or forgets them.
    Keep {
        file: usize,
        draft: Option<(Origin, Arc<str>, Arc<str>)>,
    },
    /// Deletes another dashboard's edits, now that they are ours.
    Discard(Found),
    Save {
        file: usize,
        path: PathBuf,
        text: Arc<str>,
        replace: Replace,
    },
    /// In this queue so that it never sees one of our own saves before the app has heard of it.
    Reread {
        file: usize,
        path: PathBuf,
        is_deck: bool,
    },
    Export {
        path: PathBuf,
        text: Arc<str>,
        replace: Replace,
    },
    RememberTheme(String),
}
