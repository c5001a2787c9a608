//! Whatever takes the keys away from the panes: forms, pickers, questions, the help.

mod card;
mod complete;
pub mod decks;
mod form;
pub mod menus;
mod picker;
pub mod questions;
pub mod rules;
pub mod setup;
mod sheet;
pub mod tagging;

use std::fmt;
use std::rc::Rc;

use crossterm::event::{Event, KeyCode};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

pub use card::{edit_card, edit_tags};
pub use complete::Words;
pub use form::{Field, Form};
pub use picker::{Item, Picker};
pub use sheet::{Row, Sheet};

use super::action::Motion;
use super::key::Key;
use super::{App, files};
use crate::syntax::tokens::MAX_LENGTH;

#[derive(Clone, Debug)]
pub enum Dialog {
    Form(Form),
    Picker(Picker),
    Confirm(Confirm),
    Sheet(Sheet),
    Find(Input),
    /// Quick tagging, with the tag of each digit from 1.
    Tagging(Vec<String>),
}

impl Dialog {
    pub fn has_field(&self) -> bool {
        matches!(self, Self::Form(_) | Self::Picker(_) | Self::Find(_))
    }
}

/// What to do once something is chosen.
#[derive(Clone)]
pub struct Then(Rc<dyn Fn(&mut App)>);

pub fn then(action: impl Fn(&mut App) + 'static) -> Then {
    Then(Rc::new(action))
}

impl fmt::Debug for Then {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Then")
    }
}

#[derive(Clone, Debug)]
pub struct Confirm {
    pub question: String,
    pub answers: Vec<(char, &'static str, Then)>,
}

pub fn open(app: &mut App, mut dialog: Dialog) {
    if app.dialog.is_some() {
        cancel(app);
    }
    match &mut dialog {
        Dialog::Form(form) => {
            form.deck_pane = app.panes.deck.clone();
            form.review(app);
        }
        Dialog::Picker(picker) => picker.preview(app),
        _ => {}
    }
    app.dialog = Some(dialog);
}

pub fn open_form(app: &mut App, form: Form) {
    open(app, Dialog::Form(form));
}

/// Asks for one whole number up to `most`.
pub fn ask_number(app: &mut App, name: &'static str, now: u32, most: u32, set: fn(&mut App, u32)) {
    let field = Field::new(name, now.to_string()).words(Words::Number);
    open_form(
        app,
        Form::new("Value", vec![field], move |app, form| {
            form.number(name, 0..=most).map(|number| set(app, number))
        }),
    );
}

pub fn pick(app: &mut App, picker: Picker) {
    open(app, Dialog::Picker(picker));
}

pub fn cancel(app: &mut App) {
    match app.dialog.take() {
        Some(Dialog::Form(form)) => {
            app.workspace.drop_trial();
            app.panes.deck = form.deck_pane;
        }
        Some(Dialog::Picker(Picker {
            on_cancel: Some(undo),
            ..
        })) => undo.0(app),
        Some(Dialog::Find(_)) => app.panes.deck.narrowing.filter.clear(),
        _ => {}
    }
    files::leaving::stay(app);
}

pub fn press(app: &mut App, key: Key) {
    if key.code == KeyCode::Esc || (key.ctrl && key.code == KeyCode::Char('c')) {
        return cancel(app);
    }
    // Each handler gives the dialog back if it stays open, and may open another if it does not.
    let staying = match app.dialog.take() {
        Some(Dialog::Form(form)) => form.press(app, key).map(Dialog::Form),
        Some(Dialog::Picker(picker)) => picker.press(app, key).map(Dialog::Picker),
        Some(Dialog::Sheet(sheet)) => sheet.press(app, key).map(Dialog::Sheet),
        Some(Dialog::Find(input)) => find(app, input, key).map(Dialog::Find),
        Some(Dialog::Tagging(tags)) => tagging::press(app, tags, key).map(Dialog::Tagging),
        Some(Dialog::Confirm(confirm)) => {
            match confirm
                .answers
                .iter()
                .find(|(letter, ..)| key.letter() == Some(*letter))
            {
                Some((.., answer)) => return answer.0(app),
                None => Some(Dialog::Confirm(confirm)),
            }
        }
        None => None,
    };
    app.dialog = app.dialog.take().or(staying);
}

/// Types a line into the dialog, if it has a field.
pub fn paste(app: &mut App, line: &str) -> bool {
    let Some(mut dialog) = app.dialog.take() else {
        return false;
    };
    let insert = |input: &mut Input| {
        // Well past the limit, so that a text that is too long is refused and not quietly cut.
        let room = (2 * MAX_LENGTH).saturating_sub(input.value().chars().count());
        line.chars()
            .take(room)
            .for_each(|letter| _ = input.handle(InputRequest::InsertChar(letter)));
    };
    let has_field = dialog.has_field();
    match &mut dialog {
        Dialog::Form(form) => form.change(app, true, insert),
        Dialog::Picker(picker) => picker.change(app, insert),
        Dialog::Find(input) => {
            insert(input);
            app.panes.deck.narrowing.filter = input.value().to_owned();
        }
        _ => {}
    }
    app.dialog = Some(dialog);
    has_field
}

pub fn scroll(app: &mut App, motion: Motion) {
    if matches!(
        app.dialog,
        Some(Dialog::Picker(_) | Dialog::Sheet(_) | Dialog::Tagging(_))
    ) {
        press(
            app,
            Key::plain(if motion == Motion::Up {
                KeyCode::Up
            } else {
                KeyCode::Down
            }),
        );
    }
}

fn type_key(input: &mut Input, key: Key) {
    // tui-input knows these three only with Meta, which terminals send as Alt.
    let _ = match key.code {
        KeyCode::Char('b') if key.alt => input.handle(InputRequest::GoToPrevWord),
        KeyCode::Char('f') if key.alt => input.handle(InputRequest::GoToNextWord),
        KeyCode::Char('d') if key.alt => input.handle(InputRequest::DeleteNextWord),
        _ => input.handle_event(&Event::Key(key.event())),
    };
}

/// The motion of a key that types nothing.
fn motion_while_typing(key: Key) -> Option<Motion> {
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

fn find(app: &mut App, mut input: Input, key: Key) -> Option<Input> {
    match motion_while_typing(key) {
        _ if key.code == KeyCode::Enter => return None,
        Some(motion) => super::panes::deck::go(app, motion),
        None => type_key(&mut input, key),
    }
    app.panes.deck.narrowing.filter = input.value().to_owned();
    Some(input)
}
