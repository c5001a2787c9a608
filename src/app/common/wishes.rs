//! What the user asks of the Meta view's searches for decks.

use crate::app::command::Command;
use crate::app::model::Model;
use crate::app::snapshot::Snapshot;
use crate::app::widgets::{Field, Form, Words, split_list};
use crate::lab::design::{Brief, EFFORTS, Lock, MOST_REPLIES, USUAL_REPLIES};
use crate::syntax::{Problem, fold, unknown};

#[derive(Clone, Hash)]
pub struct Wishes {
    locks: String,
    /// The deck to start from, as it was when it was chosen.
    start: Option<Snapshot>,
    effort_in_percent: u32,
    pub replies: u8,
}

impl Default for Wishes {
    fn default() -> Self {
        Self {
            locks: String::new(),
            start: None,
            effort_in_percent: 100,
            replies: USUAL_REPLIES,
        }
    }
}

impl Wishes {
    pub fn brief(&self) -> Brief {
        let locks = split_list(&self.locks, ';').into_iter();
        Brief {
            locks: locks.map(Lock::parse).collect(),
            start: self.start.as_deref().cloned(),
            effort: f64::from(self.effort_in_percent) / 100.0,
        }
    }

    pub fn ask(&self, model: &Model, set: fn(Self) -> Command) -> Command {
        let documents = model.workspace.documents.iter();
        let names = documents.map(|document| document.deck.name.clone());
        let start = self.start.as_ref().map_or("", |deck| &deck.name);
        let fields = vec![
            Field::new("locked", &self.locks).hint(
                "Imp keeps it in, Imp=1 keeps one copy, Imp=0 bans it; a semicolon between two",
            ),
            Field::new("start from", start)
                .words(Words::OneOf(names.collect()))
                .hint("An open deck for building to start from; empty tries several starts"),
            Field::new("effort", self.brief().effort.to_string())
                .replaced_by_typing()
                .hint("So many times the usual games"),
            Field::new("replies", self.replies.to_string())
                .words(Words::Number)
                .hint("The most decks that exploring adds"),
        ];
        Command::open(Form::new(
            "The search for decks",
            fields,
            move |model, form| {
                let start = form.optional("start from");
                Ok(set(Self {
                    locks: form.value("locked").to_owned(),
                    start: start.map(|name| open_deck(model, name)).transpose()?,
                    effort_in_percent: (form.number("effort", EFFORTS)? * 100.0).round() as u32,
                    replies: form.number("replies", 0..=MOST_REPLIES)?,
                }))
            },
        ))
    }
}

fn open_deck(model: &Model, name: &str) -> Result<Snapshot, Problem> {
    let decks = || model.workspace.documents.iter().map(|open| &open.deck);
    let found = decks().find(|deck| fold(&deck.name) == fold(name));
    let names = decks().map(|deck| deck.name.as_str());
    found
        .cloned()
        .ok_or_else(|| unknown("open deck", name, names).into())
}
