//! Card changes that balance a match or a field: finding them, applying them, watching them.

use super::replay;
use super::split::{Pairing, under_rules_of};
use crate::app::command::{Change, Command};
use crate::app::jobs::{Lane, Planner, Reported};
use crate::app::model::Model;
use crate::app::snapshot::Snapshot;
use crate::deck::{Deck, Source, Text};
use crate::lab::design::{self, Balance, Field, Fix, MatchUp, Plan, with_card_set};
use crate::lab::duel::Bot;
use crate::report;
use crate::syntax::Problem;

pub const FIXES: Lane<Reported<Fixes>> = Lane::slow("fixes");

/// A field of decks as the inputs of a job.
#[derive(Hash)]
pub struct Entrants {
    pub decks: Vec<Snapshot>,
    pub bots: [Bot; 2],
    seed: u64,
    card_sets: Vec<Option<Text>>,
}

impl Entrants {
    pub fn new(model: &Model, documents: &[usize], bots: [Bot; 2]) -> Self {
        let deck = |&document: &usize| model.workspace.documents[document].deck.clone();
        let (decks, seed) = (documents.iter().map(deck).collect(), model.seed);
        let card_set = |&document: &usize| model.workspace.source(document).card_set;
        let card_sets = documents.iter().map(card_set).collect();
        Self {
            decks,
            bots,
            seed,
            card_sets,
        }
    }

    pub fn names(&self) -> Vec<String> {
        self.decks.iter().map(|deck| deck.name.clone()).collect()
    }

    /// The field, and how many games its matches can afford.
    pub fn field(&self) -> Result<(Field, Plan), Problem> {
        self.field_of(
            self.decks
                .iter()
                .map(|deck| under_rules_of(&self.decks[0], deck))
                .collect(),
        )
    }

    /// The same, where each deck lists the rest of its card set at no copies.
    pub fn field_with_card_sets(&self) -> Result<(Field, Plan), Problem> {
        let mut decks = Vec::new();
        for (deck, card_set) in self.decks.iter().zip(self.card_sets.clone()) {
            let source = Source {
                card_set,
                ..Source::default()
            };
            decks.push(with_card_set(
                under_rules_of(&self.decks[0], deck),
                &source,
            )?);
        }
        self.field_of(decks)
    }

    fn field_of(&self, decks: Vec<Deck>) -> Result<(Field, Plan), Problem> {
        let (field, bots, seed) = (Field::of_any(decks)?, self.bots, self.seed);
        let mut games = design::USUAL_GAMES;
        for other in 1..field.decks.len() {
            let duel = field.duel([0, other], bots)?;
            games = games.min(duel.affordable_games(design::USUAL_GAMES));
        }
        Ok((field, Plan { bots, seed, games }))
    }
}

#[derive(Clone, Debug)]
pub struct Fixes {
    pub field: Field,
    pub balance: Balance,
}

impl Fixes {
    /// Those that balance every match, or else the nearest miss.
    pub fn offered(&self) -> &[Fix] {
        if self.balance.fixes.is_empty() {
            self.balance.closest.as_slice()
        } else {
            &self.balance.fixes
        }
    }
}

pub fn plan(model: &Model, planner: &mut Planner, entrants: Entrants) {
    let inputs = (entrants, model.goal.clone());
    planner.want(FIXES, inputs, |(entrants, goal), progress, partial| {
        let (field, plan) = entrants.field_with_card_sets()?;
        let reported = |balance: &Balance| {
            let report = report::design::balance(&field, balance);
            let (field, balance) = (field.clone(), balance.clone());
            Reported::new(Fixes { field, balance }, report)
        };
        let partial = &mut |balance: &_| partial(&reported(balance));
        Ok(reported(&design::balance(
            &field, goal, &plan, progress, partial,
        )?))
    });
}

pub fn count(model: &Model) -> usize {
    let fixes = model.slot(FIXES).latest();
    fixes.map_or(0, |fixes| fixes.offered().len())
}

/// Makes the fix's changes in the documents of its field, as one undo step.
pub fn apply(model: &Model, documents: &[usize], row: usize) -> Option<Command> {
    let fixes = model.slot(FIXES).fresh()?;
    let fix = fixes.offered().get(row)?;
    let label = fix.words(&fixes.field).join(", ");
    let mut edits = Change::named(&label);
    for &document in documents {
        for change in fix.rules.clone() {
            edits.add(document, move |edit| edit.set_rule(change.rule, &change.to));
        }
    }
    for change in &fix.changes {
        let document = *documents.get(change.deck)?;
        let deck = &model.workspace.documents[document].deck;
        let card = deck.find_card(&change.card).ok()?;
        let (field, value) = (change.field, change.entry.value(change.field));
        edits.add(document, move |edit| edit.set_field(card, field, value));
    }
    Some(edits.announced(model, &format!("Applied: {label}")))
}

/// Watches the most uneven match that the fix leaves, or without a fix the one as it stands.
pub fn watch(model: &Model, row: usize) -> Option<Command> {
    let fixes = model.slot(FIXES).fresh()?;
    let fix = fixes.offered().get(row);
    let (field, matches) = match fix {
        Some(fix) => (&fix.applied(&fixes.field).ok()?, &fix.after),
        None => (&fixes.field, &fixes.balance.before),
    };
    let worst = MatchUp::most_uneven(matches)?.decks;
    let decks = worst.map(|deck| Snapshot::new(field.decks[deck].clone()));
    let pairing = Pairing::new(model, decks, fixes.balance.plan.bots);
    let label = fix.map(|fix| fix.words(&fixes.field).join(", "));
    Some(replay::choose(model, &pairing, label, None))
}
