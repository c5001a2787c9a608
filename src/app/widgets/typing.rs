//! Keys in a text field.

use crossterm::event::{Event, KeyCode};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use crate::app::action::Motion;
use crate::app::key::Key;
use crate::syntax::tokens::MAX_LENGTH;

pub fn type_key(input: &mut Input, key: Key) {
    // tui-input knows these three only with Meta, which terminals send as Alt.
    let _ = match key.code {
        KeyCode::Char('b') if key.alt => input.handle(InputRequest::GoToPrevWord),
        KeyCode::Char('f') if key.alt => input.handle(InputRequest::GoToNextWord),
        KeyCode::Char('d') if key.alt => input.handle(InputRequest::DeleteNextWord),
        _ => input.handle_event(&Event::Key(key.event())),
    };
}

pub fn insert(input: &mut Input, line: &str) {
    // Well past the limit, so that a text that is too long is refused and not quietly cut.
    let room = (2 * MAX_LENGTH).saturating_sub(input.value().chars().count());
    for letter in line.chars().take(room) {
        input.handle(InputRequest::InsertChar(letter));
    }
}

/// The motion of a key that types nothing.
pub fn motion(key: Key) -> Option<Motion> {
    match key.code {
        KeyCode::Up => Some(Motion::Up),
        KeyCode::Down => Some(Motion::Down),
        KeyCode::Char('p') if key.ctrl => Some(Motion::Up),
        KeyCode::Char('n') if key.ctrl => Some(Motion::Down),
        KeyCode::PageUp => Some(Motion::PageUp),
        KeyCode::PageDown => Some(Motion::PageDown),
        _ => None,
    }
}
