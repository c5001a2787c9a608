//! A page of text to scroll through.

use crossterm::event::KeyCode;

use crate::app::action::{Action, Motion};
use crate::app::command::{Command, Dialog};
use crate::app::key::Key;
use crate::app::model::Model;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Paragraph {
    Heading(String),
    /// Keys or an example, and what they mean.
    Pair(String, String),
    Text(String),
}

pub struct Sheet {
    pub title: String,
    pub rows: Vec<Paragraph>,
    /// The first row shown.
    pub top: usize,
}

impl Sheet {
    pub fn show(title: impl Into<String>, rows: Vec<Paragraph>) -> Command {
        let (title, top) = (title.into(), 0);
        Command::open(Self { title, rows, top })
    }
}

impl Dialog for Sheet {
    fn press(&mut self, model: &Model, key: Key) -> Command {
        let motion = match model.settings.keymap.action(key, model.focus) {
            Some(Action::Quit | Action::Help | Action::Notes) => return Command::Close,
            _ if key.code == KeyCode::Enter => return Command::Close,
            Some(Action::Move(motion)) => motion,
            _ if key.letter() == Some(' ') => Motion::PageDown,
            _ => return Command::None,
        };
        self.top = motion.from(self.top, self.rows.len());
        Command::None
    }

    fn takes_the_wheel(&self) -> bool {
        true
    }

    fn hints(&self) -> &'static [(&'static str, &'static str)] {
        &[("Up/Down", "scroll"), ("Space", "page"), ("Esc", "close")]
    }
}
