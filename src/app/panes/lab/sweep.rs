//! The win rate against one variable or two.

use std::collections::BTreeMap;

use crate::app::command::{Change, Command};
use crate::app::common::entrants::Entrants;
use crate::app::common::knobs::short;
use crate::app::common::replay;
use crate::app::common::split::{Pairing, documents};
use crate::app::jobs::{Lane, Planner, Reported};
use crate::app::model::Model;
use crate::app::snapshot::Snapshot;
use crate::app::widgets::{Field, Form, Item, Picker};
use crate::deck::{Deck, typed};
use crate::lab::design::{self, Axis, Sweep, Variable};
use crate::report;
use crate::syntax::effect::turn_number;

pub const SWEEP: Lane<Reported<Sweep>> = Lane::slow("sweep");

/// What to do with the variables and their ranges, written as `--over` takes them.
type SetAxes = fn(Vec<String>) -> Command;

fn decks(model: &Model) -> Vec<Deck> {
    let both = std::iter::once(model.deck()).chain(model.opponent());
    both.map(|deck| Deck::clone(deck)).collect()
}

/// Whether any card of the deck takes its stats from its cost.
pub fn is_priced(deck: &Deck) -> bool {
    deck.main().any(|(_, card)| card.is_priced())
}

pub fn plan(planner: &mut Planner, entrants: Entrants, axes: Vec<String>) {
    planner.want(SWEEP, (entrants, axes), |inputs, progress, partial| {
        let (field, plan) = inputs.0.field()?;
        let axes = inputs.1.iter().map(|axis| Axis::parse(axis, &field.decks));
        let axes = axes.collect::<Result<Vec<_>, _>>()?;
        let decks = [&field.decks[0], &field.decks[1]];
        let duel = field.duel([0, 1], plan.bots)?;
        let reported = |sweep: &Sweep| {
            Reported::new(sweep.clone(), report::design::sweep(decks, &duel, sweep))
        };
        let partial = &mut |sweep: &_| partial(&reported(sweep));
        Ok(reported(&design::sweep(
            decks, &axes, &plan, progress, partial,
        )?))
    });
}

/// The rows and columns of the chart: one column, or a heat map with the first variable across.
pub fn shape(sweep: &Sweep) -> (usize, usize) {
    match &sweep.axes[..] {
        [across, down] => (down.values.len(), across.values.len()),
        _ => (sweep.points.len(), 1),
    }
}

pub fn choose_variable(model: &Model, axes: &[String], place: usize, set: SetAxes) -> Command {
    let decks = decks(model);
    let set = |axis: Option<String>| {
        let mut axes = axes.to_vec();
        axes.splice(place..(place + 1).min(axes.len()), axis);
        set(axes)
    };
    let mut items = Vec::new();
    if place > 0 {
        items.push(Item::new("none", "One variable alone", set(None)));
    }
    for variable in Variable::all(&decks) {
        let (name, about) = (variable.to_string(), variable.about());
        let value = variable.value(&decks).map(short).unwrap_or_default();
        // The range is fixed now, so that it stays put when a value in it is applied.
        let axis = Axis::usual(variable, &decks).to_string();
        items.push(Item::new(name, about, set(Some(axis))).note(value));
    }
    let title = if place == 0 { "Sweep over" } else { "And over" };
    Command::open(Picker::new(title, items))
}

pub fn type_range(model: &Model, axes: &[String], set: SetAxes) -> Command {
    let decks = decks(model);
    let field = |name, place: usize| {
        let text = axes.get(place).map_or("", String::as_str);
        let in_full = Axis::parse(text, &decks).map_or(text.to_owned(), |axis| axis.to_string());
        Field::new(name, in_full).hint("A rule or card.NAME.cost, then =FROM..TO:STEP")
    };
    let fields = vec![field("over", 0), field("and over", 1)];
    Command::open(Form::new("Sweep", fields, move |_, form| {
        let mut axes = vec![form.required("over")?.to_owned()];
        axes.extend(form.optional("and over").map(str::to_owned));
        for axis in &axes {
            Axis::parse(axis, &decks)?;
        }
        Ok(set(axes))
    }))
}

/// Gives the variables the values of one point.
pub fn apply(model: &Model, sweep: &Sweep, point: usize) -> Command {
    let mut change = Change::named(sweep.label(point));
    // Two variables may turn numbers of one card's effects.
    let mut turned = BTreeMap::new();
    for (axis, value) in sweep.axes.iter().zip(&sweep.points[point].values) {
        let value = value.to_string();
        let (name, field, only, most) = match &axis.variable {
            &Variable::Rule(rule) => {
                change.add(model.workspace.open, move |edit| {
                    edit.set_rule(rule, &value)
                });
                continue;
            }
            Variable::Stat { card, stat, deck } => (card, stat.name(), deck, 2),
            Variable::Effect { card, deck, .. } => (card, "effects", deck, 2),
            Variable::Count { card, deck } => (card, "count", deck, 1),
        };
        let holders = documents(model)
            .into_iter()
            .enumerate()
            .filter_map(|(place, document)| {
                let card = model.workspace.documents[document]
                    .deck
                    .find_card(name)
                    .ok()?;
                only.is_none_or(|only| only == place)
                    .then_some((document, card))
            });
        for (document, card) in holders.take(most) {
            let value = match &axis.variable {
                Variable::Effect { number, .. } => {
                    let written = &model.workspace.documents[document].deck.cards[card].entry;
                    let entry = turned
                        .entry((document, card))
                        .or_insert_with(|| written.clone());
                    turn_number(
                        entry.effects.as_deref_mut().unwrap_or_default(),
                        number,
                        &value,
                    );
                    entry.value(field)
                }
                _ => Some(typed(&value)),
            };
            change.add(document, move |edit| edit.set_field(card, field, value));
        }
    }
    Command::Edit(change.then(Command::say(format!("Now {}.", sweep.label(point)))))
}

pub fn watch(model: &Model, open: &Pairing, sweep: &Sweep, point: usize) -> Command {
    match sweep.decks_at(open.decks(), point) {
        Ok(decks) => {
            let pairing = Pairing::new(model, decks.map(Snapshot::new), sweep.plan.bots);
            replay::choose(model, &pairing, Some(sweep.label(point)), None)
        }
        Err(problem) => Command::Fail(problem),
    }
}
