//! A form of text fields. A live one is tried on each key, so that the figures move as it is filled in.

use std::fmt;

use crossterm::event::KeyCode;
use tui_input::Input;

use super::complete::{Suggestions, Words};
use super::typing;
use crate::app::command::{Change, Command, Dialog};
use crate::app::key::Key;
use crate::app::model::{Model, Selection};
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

/// The items of a list, cut at each `separator` outside quotes.
pub fn split_list(text: &str, separator: char) -> Vec<&str> {
    let mut quoted = false;
    let cuts = |letter: char| {
        quoted ^= letter == '"';
        letter == separator && !quoted
    };
    text.split(cuts)
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .collect()
}

type Reader<T> = Box<dyn Fn(&Model, &Form) -> Result<T, Problem>>;
type Echo = Box<dyn Fn(&Model) -> Option<String>>;

enum Submit {
    Once(Reader<Command>),
    Live(Reader<Change>),
}

pub struct Form {
    pub title: String,
    /// Text to read above the fields.
    pub preface: String,
    pub fields: Vec<Field>,
    pub focus: usize,
    /// The focused field has not been typed in yet.
    untouched: bool,
    pub fault: Option<Problem>,
    /// What the figures now say about the fields, such as how a question was read.
    pub echo: Echo,
    pub suggestions: Suggestions,
    /// As the form found it, since a trial can move the selection and clear the marks.
    selection: Selection,
    submit: Submit,
}

impl Form {
    pub fn new(
        title: impl Into<String>,
        fields: Vec<Field>,
        submit: impl Fn(&Model, &Self) -> Result<Command, Problem> + 'static,
    ) -> Self {
        Self::with(title.into(), fields, Submit::Once(Box::new(submit)))
    }

    pub fn live(
        title: impl Into<String>,
        fields: Vec<Field>,
        change: impl Fn(&Model, &Self) -> Result<Change, Problem> + 'static,
    ) -> Self {
        Self::with(title.into(), fields, Submit::Live(Box::new(change)))
    }

    fn with(title: String, fields: Vec<Field>, submit: Submit) -> Self {
        Self {
            title,
            preface: String::new(),
            fields,
            focus: 0,
            untouched: true,
            fault: None,
            echo: Box::new(|_| None),
            suggestions: Suggestions::default(),
            selection: Selection::default(),
            submit,
        }
    }

    /// Asks for one whole number up to `most`.
    pub fn ask_number(name: &'static str, now: u32, most: u32, set: fn(u32) -> Command) -> Command {
        let field = Field::new(name, now.to_string()).words(Words::Number);
        Command::open(Self::new("Value", vec![field], move |_, form| {
            form.number(name, 0..=most).map(set)
        }))
    }

    pub fn under(mut self, preface: String) -> Self {
        self.preface = preface;
        self
    }

    pub fn echo(mut self, echo: impl Fn(&Model) -> Option<String> + 'static) -> Self {
        self.echo = Box::new(echo);
        self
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

    /// Whether `Tab` would take the first suggestion.
    pub fn is_completing(&self) -> bool {
        !self.untouched && self.suggestions.can_complete()
    }

    /// Whether the next letter starts the focused field afresh.
    pub fn will_replace(&self) -> bool {
        self.untouched && self.fields[self.focus].replaced_by_typing
    }

    /// Brings the suggestions, the fault and the trial edit up to date with the fields.
    fn review(&mut self, model: &Model) -> Command {
        let field = &self.fields[self.focus];
        let input = (!self.will_replace()).then_some(&field.input);
        self.suggestions = field.words.suggest(model, input);
        self.fault = None;
        // A blank form is not yet wrong.
        let is_blank =
            self.fields[0].value().is_empty() && !self.fields.iter().any(Field::is_changed);
        match &self.submit {
            Submit::Live(change) if !is_blank => {
                let command = change(model, self).map(Command::Try);
                self.unless_refused(command)
            }
            _ => Command::None,
        }
    }

    fn finish(&mut self, model: &Model) -> Command {
        // They would stand in the place of a fault.
        self.suggestions = Suggestions::default();
        let command = match &self.submit {
            Submit::Once(submit) => submit(model, self).map(|command| Command::Close.and(command)),
            Submit::Live(change) => change(model, self).map(|mut change| {
                let last = std::mem::take(&mut *change.at_last);
                Command::Try(change.then(Command::Close).then(last))
            }),
        };
        self.unless_refused(command)
    }

    fn unless_refused(&mut self, command: Result<Command, Problem>) -> Command {
        command
            .map_err(|fault| self.refused(fault))
            .unwrap_or_default()
    }

    fn change(&mut self, types_text: bool, change: impl FnOnce(&mut Input)) {
        if types_text && self.will_replace() {
            self.fields[self.focus].input.reset();
        }
        change(&mut self.fields[self.focus].input);
        self.untouched = false;
    }

    fn focus_on(&mut self, field: usize) {
        self.focus = field % self.fields.len();
        self.untouched = true;
    }

    fn complete(&mut self) {
        let field = &mut self.fields[self.focus];
        self.suggestions.complete(&mut field.input);
        // So that the next Tab moves on from a name.
        self.untouched = field.words == Words::CardName;
    }

    /// Part of a real card's name was hardly meant as a card of its own.
    fn names_one_pool_card(&self, model: &Model) -> bool {
        self.fields[self.focus].words == Words::CardName
            && model.workspace.document().overlay.pool.is_some()
            && matches!(&self.suggestions.words[..], [only] if only != self.fields[self.focus].value())
    }
}

impl Dialog for Form {
    fn opened(&mut self, model: &Model) -> Command {
        self.selection = model.selection.clone();
        self.review(model)
    }

    fn press(&mut self, model: &Model, key: Key) -> Command {
        let (field, fields) = (&self.fields[self.focus], self.fields.len());
        let number = match field.value() {
            _ if field.words != Words::Number => None,
            "" => Some(0),
            text => text.parse::<u32>().ok(),
        };
        let completes = self.is_completing();
        match (key.code, number, typing::motion(key)) {
            (KeyCode::Enter, ..) if completes && self.names_one_pool_card(model) => self.complete(),
            (KeyCode::Enter, ..) => return self.finish(model),
            (KeyCode::Tab, ..) if completes => self.complete(),
            (KeyCode::Tab, ..) => self.focus_on(self.focus + 1),
            (KeyCode::BackTab, ..) => self.focus_on(self.focus + fields - 1),
            (KeyCode::Char(sign @ ('+' | '-')), Some(number), _) => {
                let stepped = number.saturating_add_signed(if sign == '+' { 1 } else { -1 });
                self.fields[self.focus].input = stepped.to_string().into();
                self.untouched = true;
            }
            (.., Some(motion)) => self.focus_on(motion.from(self.focus, fields)),
            _ => self.change(key.letter().is_some(), |input| typing::type_key(input, key)),
        }
        self.review(model)
    }

    fn edit_text(&mut self, model: &Model, change: &dyn Fn(&mut Input)) -> Option<Command> {
        self.change(true, change);
        Some(self.review(model))
    }

    fn has_field(&self) -> bool {
        true
    }

    fn refused(&mut self, mut fault: Problem) {
        // The line of a file that the user is not looking at would only confuse.
        fault.place = None;
        self.fault = Some(fault);
    }

    fn cancelled(&self, _: &Model) -> Command {
        Command::Select(self.selection.clone())
    }

    fn hints(&self) -> &'static [(&'static str, &'static str)] {
        match &self.fields[..] {
            [only] if only.completes() => {
                &[("Enter", "done"), ("Esc", "cancel"), ("Tab", "complete")]
            }
            [_] => &[("Enter", "done"), ("Esc", "cancel")],
            _ => &[
                ("Enter", "done"),
                ("Esc", "cancel"),
                ("Tab", "complete, or next field"),
                ("Up/Down", "field"),
            ],
        }
    }
}
