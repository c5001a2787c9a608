//! Mending what a slow link does to escape sequences.
//!
//! It can split an arrow key into `Esc`, `[` and a letter, and join `Esc j` into `Alt-j`. `Esc` acts
//! at once, and if the rest of a sequence follows, the app is told to take it back.

use crossterm::event::KeyCode;

use crate::app::App;
use crate::app::key::Key;
use crate::app::message::Msg;

const ESCAPE: Key = Key::plain(KeyCode::Esc);

#[derive(Debug, Default)]
pub enum Escapes {
    #[default]
    None,
    Pressed,
    /// The parameters of the sequence so far.
    InSequence(String),
}

impl Escapes {
    /// What this key stands for, given the ones before it.
    pub fn mend(&mut self, key: Key, app: &App) -> Vec<Msg> {
        let is_bound = app
            .model
            .settings
            .keymap
            .action(key, app.model.focus)
            .is_some();
        let is_typing = app.dialog.as_ref().is_some_and(|open| open.has_field());
        let edits_a_word = matches!(
            key.code,
            KeyCode::Char('b' | 'f' | 'd') | KeyCode::Backspace
        );
        match (std::mem::take(self), key.letter()) {
            (Self::Pressed, Some('[')) if !is_bound => {
                *self = Self::InSequence(String::new());
                vec![Msg::NotEscape]
            }
            (Self::InSequence(so_far), Some(letter @ '0'..='?')) if so_far.len() < 32 => {
                *self = Self::InSequence(format!("{so_far}{letter}"));
                Vec::new()
            }
            (Self::InSequence(parameters), Some(last)) => {
                let key = sequence_key(&parameters, last).map(Key::plain);
                key.map(Msg::Key).into_iter().collect()
            }
            _ if key == ESCAPE => {
                *self = Self::Pressed;
                vec![Msg::Key(key)]
            }
            _ if !key.alt || is_bound || (is_typing && edits_a_word) => vec![Msg::Key(key)],
            _ => {
                let mut both = self.mend(ESCAPE, app);
                both.extend(self.mend(Key { alt: false, ..key }, app));
                both
            }
        }
    }
}

fn sequence_key(parameters: &str, last: char) -> Option<KeyCode> {
    Some(match (parameters, last) {
        (_, 'A') => KeyCode::Up,
        (_, 'B') => KeyCode::Down,
        (_, 'C') => KeyCode::Right,
        (_, 'D') => KeyCode::Left,
        (_, 'H') | ("1", '~') => KeyCode::Home,
        (_, 'F') | ("4", '~') => KeyCode::End,
        (_, 'Z') => KeyCode::BackTab,
        ("3", '~') => KeyCode::Delete,
        ("5", '~') => KeyCode::PageUp,
        ("6", '~') => KeyCode::PageDown,
        _ => return None,
    })
}
