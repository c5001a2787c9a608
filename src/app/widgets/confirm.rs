//! A question that one letter answers.

use crate::app::command::{Command, Dialog};
use crate::app::key::Key;
use crate::app::model::Model;

pub struct Confirm {
    pub question: String,
    pub answers: Vec<(char, &'static str, Command)>,
}

impl Confirm {
    pub fn ask(
        question: impl Into<String>,
        answers: Vec<(char, &'static str, Command)>,
    ) -> Command {
        let question = question.into();
        Command::open(Self { question, answers })
    }
}

impl Dialog for Confirm {
    fn press(&mut self, _: &Model, key: Key) -> Command {
        let mut answers = self.answers.iter_mut();
        match answers.find(|(letter, ..)| key.letter() == Some(*letter)) {
            Some((.., answer)) => Command::Close.and(std::mem::take(answer)),
            None => Command::None,
        }
    }

    fn hints(&self) -> &'static [(&'static str, &'static str)] {
        &[("Esc", "cancel")]
    }
}
