//! Card changes that balance a match or a field: finding them, applying them, watching them.

use super::replay::{self, Behind};
use super::split;
use crate::app::App;
use crate::app::action::Action;
use crate::app::jobs::Planner;
use crate::app::results::{Reported, lanes};
use crate::app::snapshot::Snapshot;
use crate::lab::design::{self, Balance, Field, Fix, MatchUp, Plan};
use crate::lab::duel::Bot;
use crate::report;
use crate::syntax::Problem;

/// Decks, bots and seed, as the inputs of a job on a field. The names are in its results.
pub type FieldInputs = (Vec<Snapshot>, Vec<String>, [Bot; 2], u64);

pub fn inputs(app: &App, documents: &[usize], bots: [Bot; 2]) -> FieldInputs {
    let decks: Vec<Snapshot> = documents
        .iter()
        .map(|&document| app.workspace.documents[document].deck.clone())
        .collect();
    let names = decks.iter().map(|deck| deck.name.clone()).collect();
    (decks, names, bots, app.panes.game.seed)
}

/// The field, and how many games its matches can afford.
pub fn field_of((decks, _, bots, seed): &FieldInputs) -> Result<(Field, Plan), Problem> {
    let field = Field::new(
        decks
            .iter()
            .map(|deck| split::under_rules_of(&decks[0], deck))
            .collect(),
    )?;
    let affordable = |games: u64, other: usize| {
        field
            .duel([0, other], *bots)
            .map(|duel| games.min(duel.affordable_games(design::USUAL_GAMES)))
    };
    let games = (1..decks.len()).try_fold(design::USUAL_GAMES, affordable)?;
    Ok((
        field,
        Plan {
            bots: *bots,
            seed: *seed,
            games,
        },
    ))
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

pub fn plan(planner: &mut Planner, inputs: FieldInputs) {
    planner.want(lanes::fixes(), inputs, |inputs, progress, partial| {
        let (field, plan) = field_of(inputs)?;
        let reported = |balance: &Balance| {
            Reported::new(
                Fixes {
                    field: field.clone(),
                    balance: balance.clone(),
                },
                report::design::balance(&field, balance),
            )
        };
        Ok(reported(&design::balance(
            &field,
            &plan,
            progress,
            &mut |balance| partial(&reported(balance)),
        )?))
    });
}

pub fn count(app: &App) -> usize {
    app.results
        .fixes
        .latest()
        .map_or(0, |fixes| fixes.offered().len())
}

/// Makes the fix's changes in the documents of its field, as one undo step.
pub fn apply(app: &mut App, documents: &[usize], row: usize) {
    let Some(fix) = app
        .results
        .fixes
        .fresh()
        .and_then(|fixes| fixes.offered().get(row))
        .cloned()
    else {
        return;
    };
    let label = fix.words().join(", ");
    let mut steps = 0;
    for change in &fix.changes {
        let Some(&document) = documents.get(change.deck) else {
            continue;
        };
        let Ok(card) = app.workspace.documents[document]
            .deck
            .find_card(&change.card)
        else {
            continue;
        };
        match app.workspace.edit(document, &label, |edit| {
            edit.set_field(card, change.field, change.entry.value(change.field))
        }) {
            Ok(changed) => steps += usize::from(changed),
            Err(problem) => app.fail(&problem),
        }
    }
    app.workspace.join_last(steps);
    if steps > 0 {
        app.say(format!(
            "Applied: {label}. {} takes it back.",
            app.key(Action::Undo)
        ));
    }
}

/// Watches the most uneven match that the fix leaves, or without a fix the one as it stands.
pub fn watch(app: &mut App, row: usize) {
    let Some(fixes) = app.results.fixes.fresh() else {
        return;
    };
    let fix = fixes.offered().get(row);
    let field = fix.map_or_else(|| Ok(fixes.field.clone()), |fix| fix.applied(&fixes.field));
    if let Some((field, worst)) = field.ok().zip(MatchUp::most_uneven(
        fix.map_or(&fixes.balance.before, |fix| &fix.after),
    )) {
        let decks = worst
            .decks
            .map(|deck| Snapshot::new(field.decks[deck].clone()));
        replay::choose(
            app,
            Behind {
                decks,
                bots: fixes.balance.plan.bots,
                label: fix.map(|fix| fix.words().join(", ")),
                special: None,
            },
        );
    }
}
