//! Keys that come while a deck is on its way are meant for that deck, so they wait for it. So do
//! those that follow a save that was put off, which may yet ask for a name.

use crossterm::event::KeyCode;

use super::message::{Effect, Msg, Read, Role};

#[derive(Default)]
pub struct Waiting {
    decks: usize,
    messages: Vec<Msg>,
}

fn is_awaited(role: Role) -> bool {
    role.changes_open_deck() || matches!(role, Role::OpponentOf(_))
}

impl Waiting {
    pub fn note(&mut self, effects: &[Effect]) {
        let opens = |effect: &&Effect| matches!(effect, Effect::Read(Read::Open(_, role)) if is_awaited(*role));
        self.decks += effects.iter().filter(opens).count();
    }

    /// The message, unless it is to wait.
    pub fn admit(&mut self, message: Msg, is_save_put_off: bool) -> Option<Msg> {
        match &message {
            // The way out of a read that never ends.
            Msg::Key(key) if key.ctrl && key.code == KeyCode::Char('c') => *self = Self::default(),
            Msg::Key(_) | Msg::Paste(_) | Msg::NotEscape if self.decks > 0 || is_save_put_off => {
                self.messages.push(message);
                return None;
            }
            // They must not act on the deck that stays.
            Msg::Opened(role, Err(_)) if role.changes_open_deck() => *self = Self::default(),
            Msg::Opened(role, _) if is_awaited(*role) => self.decks = self.decks.saturating_sub(1),
            Msg::Failed(_) => *self = Self::default(),
            _ => {}
        }
        Some(message)
    }

    /// The messages that waited, each to be admitted anew.
    pub fn release(&mut self) -> Vec<Msg> {
        std::mem::take(&mut self.messages)
    }
}
