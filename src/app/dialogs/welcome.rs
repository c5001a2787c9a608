//! What a first run offers. Any key closes it, and one that it has no use for does its usual work.

use crossterm::event::KeyCode;

use crate::app::action::{DiceAction, Pane};
use crate::app::command::{Command, Dialog};
use crate::app::key::Key;
use crate::app::message::{Role, Target};
use crate::app::model::Model;
use crate::store::{Origin, bundled};

/// A digit from 1 for each: the game, and its bundled deck.
pub const EXAMPLES: [(&str, &str); 7] = [
    ("Ashes", bundled::DEFAULT),
    ("Magic", "magic"),
    ("Commander", "commander"),
    ("Yu-Gi-Oh!", "yugioh"),
    ("Pokémon", "pokemon"),
    ("Hearthstone", "hearthstone"),
    ("balancing a set", "lantern-ember"),
];

pub struct Welcome;

/// What to try first, while the example is as it was bundled.
pub fn first_step(model: &Model) -> Option<String> {
    let file = model.workspace.file();
    let is_example = file.origin == Origin::Bundled(bundled::DEFAULT) && !file.is_edited();
    let keys = model.key(DiceAction::ApplyBest);
    is_example.then(|| format!("This example has one die wrong. Press {keys} to mend it."))
}

impl Dialog for Welcome {
    fn press(&mut self, model: &Model, key: Key) -> Command {
        let open = |deck| Command::load(Target::Bundled(deck), Role::Edit);
        let digit = key.letter().and_then(|letter| letter.to_digit(10));
        let example = digit.and_then(|digit| EXAMPLES.get(digit.checked_sub(1)? as usize));
        let usual = model.settings.keymap.action(key, model.focus);
        Command::Close.and(match example {
            Some((_, deck)) => open(deck),
            None if key.code == KeyCode::Enter => open(bundled::DEFAULT)
                .and(Command::Focus(Pane::Deck))
                .and(Command::StartTour),
            None => usual.map_or_else(|| self.cancelled(model), Command::Act),
        })
    }

    fn cancelled(&self, model: &Model) -> Command {
        first_step(model).map_or(Command::None, Command::say)
    }

    fn hints(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("Enter", "tour"),
            ("1-7", "example"),
            ("?", "help"),
            ("any other key", "closes this"),
        ]
    }
}
