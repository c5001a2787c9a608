//! Quick tagging: a digit toggles a tag on the selected card and moves on.

use crossterm::event::KeyCode;

use crate::app::action::{Action, Motion};
use crate::app::command::{Command, Dialog};
use crate::app::common::cards::toggle_tag;
use crate::app::key::Key;
use crate::app::model::Model;
use crate::app::widgets::{Field, Form, Words, known_tags};
use crate::syntax::fold;

const DIGITS: usize = 9;

/// The tag of each digit from 1.
pub struct Tagging(pub Vec<String>);

pub fn start(model: &Model) -> Command {
    // The game's usual tags keep their digits whatever the deck holds, and types come last.
    let game = &model.deck().game;
    let mut tags = known_tags(model);
    tags.sort_by_key(|tag| {
        let usual = game
            .starter
            .tags
            .iter()
            .position(|usual| fold(usual) == fold(tag));
        (usual.unwrap_or(usize::MAX), game.types.contains(&fold(tag)))
    });
    tags.truncate(DIGITS);
    Command::open(Tagging(tags))
}

impl Dialog for Tagging {
    fn press(&mut self, model: &Model, key: Key) -> Command {
        use Action::{Fewer, More, Move, Redo, Undo};
        let digit = key
            .letter()
            .and_then(|letter| letter.to_digit(10)?.checked_sub(1));
        let tag = digit.and_then(|digit| self.0.get(digit as usize));
        let action = model.settings.keymap.action(key, model.focus);
        let next = Command::Act(Motion::Down.into());
        match (tag, key.letter(), action) {
            _ if key.code == KeyCode::Enter => Command::Close,
            (Some(tag), ..) => toggle_tag(model, tag).and(next),
            (_, Some(' ' | '0'), _) => next,
            (_, Some('a'), _) => name_a_tag(self.0.clone()),
            (.., Some(action @ (Move(_) | Undo | Redo | More | Fewer))) => Command::Act(action),
            _ => Command::None,
        }
    }

    fn takes_the_wheel(&self) -> bool {
        true
    }

    fn hints(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("1-9", "toggle and move on"),
            ("Space", "skip"),
            ("Up/Down", "move"),
            ("a", "new tag"),
            ("Enter", "done"),
        ]
    }
}

fn name_a_tag(tags: Vec<String>) -> Command {
    let fields = vec![Field::new("tag", "").words(Words::Tags)];
    Command::open(Form::new("A tag for a digit", fields, move |_, form| {
        let (new, mut tags) = (form.required("tag")?, tags.clone());
        tags.retain(|tag| fold(tag) != fold(new));
        tags.truncate(DIGITS - 1);
        tags.push(new.to_owned());
        Ok(Command::open(Tagging(tags)))
    }))
}
