//! From keys and pastes to actions, mending what a slow link does to escape sequences.

use crossterm::event::KeyCode;

use super::action::Action;
use super::dialogs::{self, Dialog};
use super::key::Key;
use super::message::{Effect, Msg, Read, Role, Target};
use super::panes::deck::Narrowing;
use super::{App, update};
use crate::store::Origin;

/// A slow link can split an arrow key into `Esc`, `[` and a letter. `Esc` acts at once, and this
/// keeps what it cancelled in case the rest of a sequence follows.
#[derive(Debug, Default)]
pub enum Escape {
    #[default]
    None,
    Pressed(Box<Cancelled>),
    /// The parameters of the sequence so far.
    InSequence(String),
}

#[derive(Debug)]
pub struct Cancelled {
    dialog: Option<Dialog>,
    narrowing: Narrowing,
}

pub fn press(app: &mut App, key: Key) {
    match (std::mem::take(&mut app.escape), key.letter()) {
        (Escape::Pressed(cancelled), Some('['))
            if app.settings.keymap.action(key, app.focus).is_none() =>
        {
            app.panes.deck.narrowing = cancelled.narrowing;
            cancelled
                .dialog
                .into_iter()
                .for_each(|dialog| dialogs::open(app, dialog));
            app.escape = Escape::InSequence(String::new());
        }
        (Escape::InSequence(so_far), Some(letter @ '0'..='?')) if so_far.len() < 32 => {
            app.escape = Escape::InSequence(format!("{so_far}{letter}"));
        }
        (Escape::InSequence(parameters), Some(last)) => {
            sequence_key(&parameters, last)
                .into_iter()
                .for_each(|code| dispatch(app, Key::plain(code)));
        }
        _ if key == Key::plain(KeyCode::Esc) => {
            let cancelled = Cancelled {
                dialog: app.dialog.clone(),
                narrowing: app.panes.deck.narrowing.clone(),
            };
            dispatch(app, key);
            app.escape = Escape::Pressed(Box::new(cancelled));
        }
        _ if key.alt && app.dialog.as_ref().is_some_and(Dialog::has_field) && edits_a_word(key) => {
            dispatch(app, key)
        }
        // The same link joins `Esc j` into Alt-j.
        _ if key.alt && app.settings.keymap.action(key, app.focus).is_none() => {
            press(app, Key::plain(KeyCode::Esc));
            press(app, Key { alt: false, ..key });
        }
        _ => dispatch(app, key),
    }
}

fn edits_a_word(key: Key) -> bool {
    matches!(
        key.code,
        KeyCode::Char('b' | 'f' | 'd') | KeyCode::Backspace
    )
}

/// Keys that come while a deck is on its way are meant for that deck, so they wait for it.
#[derive(Default)]
pub struct Waiting {
    decks: usize,
    messages: Vec<Msg>,
}

impl Waiting {
    pub fn note(&mut self, effects: &[Effect]) {
        let opens = |effect: &&Effect| matches!(effect, Effect::Read(Read::Open(_, role)) if role.changes_open_deck());
        self.decks += effects.iter().filter(opens).count();
    }

    /// The messages to act on, now that this one has come.
    pub fn admit(&mut self, message: Msg) -> Vec<Msg> {
        match &message {
            // The way out of a read that never ends.
            Msg::Key(key) if key.ctrl && key.code == KeyCode::Char('c') => *self = Self::default(),
            Msg::Key(_) | Msg::Paste(_) if self.decks > 0 => {
                self.messages.push(message);
                return Vec::new();
            }
            // They must not act on the deck that stays.
            Msg::Opened(role, Err(_)) if role.changes_open_deck() => *self = Self::default(),
            Msg::Opened(role, _) if role.changes_open_deck() => {
                self.decks = self.decks.saturating_sub(1)
            }
            Msg::Failed(_) => *self = Self::default(),
            _ => {}
        }
        let released = if self.decks == 0 {
            std::mem::take(&mut self.messages)
        } else {
            Vec::new()
        };
        std::iter::once(message).chain(released).collect()
    }
}

/// For when the deck changes under a dialog, which not even the rest of a sequence may bring back.
pub fn close_dialog(app: &mut App) {
    dialogs::cancel(app);
    if let Escape::Pressed(cancelled) = &mut app.escape {
        (cancelled.dialog, cancelled.narrowing) = (None, Narrowing::default());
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

fn dispatch(app: &mut App, key: Key) {
    app.last_notice = app.notice.take().or(app.last_notice.take());
    match app.settings.keymap.action(key, app.focus) {
        Some(action @ (Action::Suspend | Action::Redraw)) if key.ctrl => update::act(app, action),
        _ if app.dialog.is_some() => dialogs::press(app, key),
        Some(action) => update::act(app, action),
        None => {}
    }
}

/// One line goes into the field that is being typed in; anything else is taken for a deck.
pub fn paste(app: &mut App, text: &str) {
    app.notice = None;
    let line = text.trim();
    if line.is_empty() || (!line.contains(['\r', '\n']) && dialogs::paste(app, line)) {
        return;
    }
    dialogs::cancel(app);
    let target = Target::Text {
        text: text.to_owned(),
        origin: Origin::Nowhere,
        create: false,
    };
    app.effects
        .push(Effect::Read(Read::Open(target, Role::Pasted)));
}
