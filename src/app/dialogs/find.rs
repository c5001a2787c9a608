//! Narrowing the Deck pane to the cards whose name or tag holds a text.

use crossterm::event::KeyCode;
use tui_input::Input;

use crate::app::action::Pane;
use crate::app::command::{Command, Dialog};
use crate::app::key::Key;
use crate::app::model::Model;
use crate::app::widgets::typing;

pub struct Find(pub Input);

pub fn open(model: &Model) -> Command {
    let find = Find(model.selection.filter.as_str().into());
    Command::Focus(Pane::Deck).and(Command::open(find))
}

impl Dialog for Find {
    fn press(&mut self, model: &Model, key: Key) -> Command {
        match typing::motion(key) {
            _ if key.code == KeyCode::Enter => Command::Close,
            Some(motion) => Command::Act(motion.into()),
            None => self
                .edit_text(model, &|input| typing::type_key(input, key))
                .unwrap_or_default(),
        }
    }

    fn edit_text(&mut self, _: &Model, change: &dyn Fn(&mut Input)) -> Option<Command> {
        change(&mut self.0);
        let filter = self.0.value().to_owned();
        Some(Command::select(|selection| selection.filter = filter))
    }

    fn has_field(&self) -> bool {
        true
    }

    fn cancelled(&self, _: &Model) -> Command {
        Command::select(|selection| selection.filter.clear())
    }

    fn hints(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }
}
