//! A form of text fields. A live one is tried on each key, so that the figures move as it is filled in.

use std::fmt;
use std::rc::Rc;

use crossterm::event::KeyCode;
use tui_input::Input;

use super::complete::{Suggestions, Words};
use super::{Then, motion_while_typing, type_key};
use crate::app::App;
use crate::app::key::Key;
use crate::app::panes::deck::DeckPane;
use crate::syntax::Problem;

#[derive(Clone, Debug)]
pub struct Field {
    pub name: &'static str,
    pub input: Input,
    pub hint: String,
    initial: String,
    words: Words,
    replaced_by_typing: bool,
}

impl Field {
    pub fn new(name: &'static str, value: impl Into<String>) -> Self {
        let initial = value.into();
        Self {
            name,
            input: initial.as_str().into(),
            hint: String::new(),
            initial,
            words: Words::None,
            replaced_by_typing: false,
        }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self {
            hint: hint.into(),
            ..self
        }
    }

    pub fn words(self, words: Words) -> Self {
        Self {
            replaced_by_typing: matches!(words, Words::Number | Words::OneOf(_)),
            words,
            ..self
        }
    }

    /// For a short value: the first letter typed starts it afresh.
    pub fn replaced_by_typing(self) -> Self {
        Self {
            replaced_by_typing: true,
            ..self
        }
    }

    pub fn value(&self) -> &str {
        self.input.value().trim()
    }

    pub fn completes(&self) -> bool {
        !matches!(self.words, Words::None | Words::Number)
    }

    pub fn is_changed(&self) -> bool {
        self.value() != self.initial.trim()
    }
}

/// Carries out a form. A live one edits the deck on trial.
type Submit = Rc<dyn Fn(&mut App, &Form) -> Result<(), Problem>>;

#[derive(Clone)]
pub struct Form {
    pub title: String,
    pub fields: Vec<Field>,
    pub focus: usize,
    /// The focused field has not been typed in yet.
    pub untouched: bool,
    pub fault: Option<Problem>,
    /// What the figures now say about the fields, such as how a question was read.
    pub echo: fn(&App) -> Option<String>,
    pub suggestions: Suggestions,
    /// It stands over the Deck pane and not along the bottom.
    pub tall: bool,
    /// The Deck pane as the form found it, since a trial can move its selection and clear its marks.
    pub(super) deck_pane: DeckPane,
    live: bool,
    submit: Submit,
    afterwards: Option<Then>,
}

impl fmt::Debug for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Form")
            .field("title", &self.title)
            .field("fields", &self.fields)
            .finish_non_exhaustive()
    }
}

impl Form {
    pub fn new(
        title: impl Into<String>,
        fields: Vec<Field>,
        submit: impl Fn(&mut App, &Self) -> Result<(), Problem> + 'static,
    ) -> Self {
        Self {
            live: false,
            ..Self::live(title, fields, submit)
        }
    }

    pub fn live(
        title: impl Into<String>,
        fields: Vec<Field>,
        attempt: impl Fn(&mut App, &Self) -> Result<(), Problem> + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            tall: fields.len() > 5,
            fields,
            focus: 0,
            untouched: true,
            fault: None,
            echo: |_| None,
            suggestions: Suggestions::default(),
            deck_pane: DeckPane::default(),
            live: true,
            submit: Rc::new(attempt),
            afterwards: None,
        }
    }

    pub fn echo(self, echo: fn(&App) -> Option<String>) -> Self {
        Self { echo, ..self }
    }

    pub fn afterwards(self, afterwards: Then) -> Self {
        Self {
            afterwards: Some(afterwards),
            ..self
        }
    }

    pub fn value(&self, name: &str) -> &str {
        self.fields
            .iter()
            .find(|field| field.name == name)
            .map_or("", Field::value)
    }

    pub fn optional(&self, name: &str) -> Option<&str> {
        Some(self.value(name)).filter(|value| !value.is_empty())
    }

    pub fn required(&self, name: &str) -> Result<&str, Problem> {
        self.optional(name)
            .ok_or_else(|| Problem::new(format!("`{name}` is empty")))
    }

    /// A field's number, which must lie in `range`.
    pub fn number<T>(&self, name: &str, range: std::ops::RangeInclusive<T>) -> Result<T, Problem>
    where
        T: std::str::FromStr + PartialOrd + fmt::Display,
    {
        let typed = self.required(name)?;
        let number = typed
            .trim_end_matches('%')
            .parse()
            .ok()
            .filter(|number| range.contains(number));
        number.ok_or_else(|| {
            Problem::new(format!(
                "`{name}` must be a number from {} to {}, not `{typed}`",
                range.start(),
                range.end()
            ))
        })
    }

    /// Whether the next letter starts the focused field afresh.
    pub fn will_replace(&self) -> bool {
        self.untouched && self.fields[self.focus].replaced_by_typing
    }

    /// Brings the trial edit, the fault and the suggestions up to date with the fields.
    pub(super) fn review(&mut self, app: &mut App) {
        app.workspace.drop_trial();
        let field = &self.fields[self.focus];
        self.suggestions = field.words.suggest(
            app,
            if self.will_replace() {
                None
            } else {
                Some(&field.input)
            },
        );
        self.fault = None;
        // A blank form is not yet wrong.
        if self.live
            && (self.fields.iter().any(Field::is_changed) || !self.fields[0].value().is_empty())
        {
            self.attempt(app);
        }
    }

    fn attempt(&mut self, app: &mut App) {
        // The line of a file that the user is not looking at would only confuse.
        self.fault = self.submit.clone()(app, self).err().map(|problem| Problem {
            place: None,
            ..problem
        });
    }

    pub(super) fn change(
        &mut self,
        app: &mut App,
        types_text: bool,
        change: impl FnOnce(&mut Input),
    ) {
        if types_text && self.will_replace() {
            self.fields[self.focus].input.reset();
        }
        change(&mut self.fields[self.focus].input);
        self.untouched = false;
        self.review(app);
    }

    fn move_focus(&mut self, app: &mut App, steps: usize) {
        (self.focus, self.untouched) = ((self.focus + steps) % self.fields.len(), true);
        self.review(app);
    }

    pub(super) fn press(mut self, app: &mut App, key: Key) -> Option<Self> {
        let field = &self.fields[self.focus];
        let number = field
            .value()
            .parse::<u32>()
            .ok()
            .or(field.value().is_empty().then_some(0))
            .filter(|_| field.words == Words::Number);
        match (key.code, number) {
            (KeyCode::Enter, _) if self.names_one_pool_card(app) => self.complete(app),
            (KeyCode::Enter, _) => return self.finish(app),
            (KeyCode::Tab, _) if !self.untouched && self.suggestions.can_complete() => {
                self.complete(app)
            }
            (KeyCode::Tab, _) => self.move_focus(app, 1),
            (KeyCode::BackTab, _) => self.move_focus(app, self.fields.len() - 1),
            (KeyCode::Char(sign @ ('+' | '-')), Some(number)) => {
                let stepped = number.saturating_add_signed(if sign == '+' { 1 } else { -1 });
                self.change(app, false, |input| *input = stepped.to_string().into());
                self.untouched = true;
            }
            _ => match motion_while_typing(key) {
                Some(motion) => self.move_focus(
                    app,
                    motion.from(self.focus, self.fields.len()) + self.fields.len() - self.focus,
                ),
                None => self.change(app, key.letter().is_some(), |input| type_key(input, key)),
            },
        }
        Some(self)
    }

    fn complete(&mut self, app: &mut App) {
        let suggestions = self.suggestions.clone();
        self.change(app, false, |input| suggestions.complete(input));
    }

    /// Part of a real card's name was hardly meant as a card of its own.
    fn names_one_pool_card(&self, app: &App) -> bool {
        self.fields[self.focus].words == Words::CardName
            && app.workspace.document().overlay.pool.is_some()
            && !self.untouched
            && self.suggestions.can_complete()
            && self.suggestions.words.len() == 1
    }

    fn finish(mut self, app: &mut App) -> Option<Self> {
        app.workspace.drop_trial();
        self.attempt(app);
        if self.fault.is_some() {
            // They would stand in the fault's place.
            self.suggestions = Suggestions::default();
            return Some(self);
        }
        app.workspace.keep_trial();
        self.afterwards
            .iter()
            .for_each(|afterwards| afterwards.0(app));
        None
    }
}
