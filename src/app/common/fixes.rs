//! Card changes that balance a match or a field: finding them, applying them, watching them.

use super::entrants::Entrants;
use super::replay;
use super::split::Pairing;
use crate::app::command::{Change, Command};
use crate::app::jobs::{Lane, Planner, Reported};
use crate::app::model::Model;
use crate::app::snapshot::Snapshot;
use crate::lab::design::{self, Balance, Field, Fix, MatchUp};
use crate::report;

pub const FIXES: Lane<Reported<Fixes>> = Lane::slow("fixes");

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
