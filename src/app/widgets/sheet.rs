//! A page of text to scroll through and search.

use crossterm::event::KeyCode;
use tui_input::Input;

use super::typing;
use crate::app::action::{Action, Motion};
use crate::app::command::{Command, Dialog};
use crate::app::key::Key;
use crate::app::model::Model;
use crate::syntax::fold;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Paragraph {
    Heading(String),
    /// Keys or an example, and what they mean.
    Pair(String, String),
    Text(String),
}

pub struct Sheet {
    pub title: String,
    rows: Vec<Paragraph>,
    /// The first row shown.
    pub top: usize,
    pub search: Option<Input>,
}

impl Sheet {
    pub fn show(title: impl Into<String>, rows: Vec<Paragraph>) -> Command {
        let (title, top, search) = (title.into(), 0, None);
        Command::open(Self {
            title,
            rows,
            top,
            search,
        })
    }

    /// The rows that hold every word searched for, under their headings.
    pub fn shown(&self) -> Vec<&Paragraph> {
        let search = self.search.as_ref().map_or("", Input::value);
        let words: Vec<String> = search.split_whitespace().map(fold).collect();
        let (mut shown, mut heading) = (Vec::new(), None);
        for row in &self.rows {
            let text = match row {
                Paragraph::Heading(_) => {
                    heading = Some(row);
                    continue;
                }
                Paragraph::Pair(keys, meaning) => &format!("{keys} {meaning}"),
                Paragraph::Text(text) => text,
            };
            if words.iter().all(|word| fold(text).contains(word)) {
                shown.extend(heading.take().into_iter().chain([row]));
            }
        }
        shown
    }
}

impl Dialog for Sheet {
    fn press(&mut self, model: &Model, key: Key) -> Command {
        let action = model.settings.keymap.action(key, model.focus);
        let motion = match (typing::motion(key), action) {
            _ if key.code == KeyCode::Enter => return Command::Close,
            (Some(motion), _) => motion,
            _ if let Some(search) = &mut self.search => {
                typing::type_key(search, key);
                Motion::Top
            }
            (_, Some(Action::Find)) => {
                self.search = Some(Input::default());
                Motion::Top
            }
            (_, Some(Action::Quit | Action::Help | Action::Notes | Action::Explain)) => {
                return Command::Close;
            }
            (_, Some(Action::Move(motion))) => motion,
            _ if key.letter() == Some(' ') => Motion::PageDown,
            _ => return Command::None,
        };
        self.top = motion.from(self.top, self.shown().len());
        Command::None
    }

    fn edit_text(&mut self, _: &Model, change: &dyn Fn(&mut Input)) -> Option<Command> {
        change(self.search.as_mut()?);
        self.top = 0;
        Some(Command::None)
    }

    fn has_field(&self) -> bool {
        self.search.is_some()
    }

    fn takes_the_wheel(&self) -> bool {
        true
    }

    fn hints(&self) -> &'static [(&'static str, &'static str)] {
        match self.search {
            Some(_) => &[
                ("type", "to search"),
                ("Up/Down", "scroll"),
                ("Esc", "close"),
            ],
            None => &[
                ("/", "search"),
                ("Up/Down", "scroll"),
                ("Space", "page"),
                ("Esc", "close"),
            ],
        }
    }
}
