//! The win rate against one variable or two.

use super::fixes::{self, FieldInputs};
use super::lab::{Page, documents};
use super::replay::{self, Behind};
use crate::app::App;
use crate::app::dialogs::{self, Field, Form, Item, Picker, rules};
use crate::app::jobs::Planner;
use crate::app::results::{Reported, lanes};
use crate::app::snapshot::Snapshot;
use crate::deck::{Deck, typed};
use crate::lab::design::{self, Axis, Sweep, Variable};
use crate::report;
use crate::syntax::Problem;

fn decks(app: &App) -> Vec<Deck> {
    documents(app)
        .into_iter()
        .map(|document| (*app.workspace.documents[document].deck).clone())
        .collect()
}

/// Whether any card of the open deck takes its stats from its cost.
pub fn is_priced(app: &App) -> bool {
    app.deck()
        .main()
        .any(|(_, card)| card.entry.attack.is_none() && card.body(&app.deck().rules).is_some())
}

/// The variables with their ranges, as `--over` takes them.
fn axes(app: &App) -> Vec<String> {
    match &app.panes.lab.axes[..] {
        [] if is_priced(app) => vec!["ratio=0..5:0.5".into()],
        [] => vec!["health".into()],
        chosen => chosen.to_vec(),
    }
}

pub fn plan(app: &App, planner: &mut Planner, inputs: FieldInputs) {
    planner.want(
        lanes::sweep(),
        (inputs, axes(app)),
        |(inputs, axes), progress, partial| {
            let (field, plan) = fixes::field_of(inputs)?;
            let axes = axes
                .iter()
                .map(|axis| Axis::parse(axis, &field.decks))
                .collect::<Result<Vec<_>, _>>()?;
            let (decks, duel) = (
                [&field.decks[0], &field.decks[1]],
                field.duel([0, 1], plan.bots)?,
            );
            let reported = |sweep: &Sweep| {
                Reported::new(sweep.clone(), report::design::sweep(decks, &duel, sweep))
            };
            Ok(reported(&design::sweep(
                decks,
                &axes,
                &plan,
                progress,
                &mut |sweep| partial(&reported(sweep)),
            )?))
        },
    );
}

/// The rows and columns of the chart: one column, or a heat map with the first variable across.
pub fn shape(sweep: &Sweep) -> (usize, usize) {
    match &sweep.axes[..] {
        [across, down] => (down.values.len(), across.values.len()),
        _ => (sweep.points.len(), 1),
    }
}

pub fn selected_point(app: &App, sweep: &Sweep) -> usize {
    let (rows, columns) = shape(sweep);
    app.panes.lab.row.min(rows.saturating_sub(1)) * columns
        + app.panes.lab.column.min(columns.saturating_sub(1))
}

pub fn choose_variable(app: &mut App, place: usize) {
    let decks = decks(app);
    let set = move |app: &mut App, axis: Option<String>| {
        let mut axes = axes(app);
        axes.splice(place..(place + 1).min(axes.len()), axis);
        let lab = &mut app.panes.lab;
        (lab.axes, lab.page, lab.row, lab.column) = (axes, Page::Sweep, 0, 0);
    };
    let none =
        (place > 0).then(|| Item::new("none", "One variable alone", move |app| set(app, None)));
    let item = |variable: Variable| {
        let (value, name, about) = (
            variable.value(&decks),
            variable.to_string(),
            variable.about(),
        );
        // The range is fixed now, so that it stays put when a value in it is applied.
        let axis = Axis::usual(variable, &decks).to_string();
        Item::new(name, about, move |app| set(app, Some(axis.clone()))).note(
            value
                .map(|value| ((value * 100.0).round() / 100.0).to_string())
                .unwrap_or_default(),
        )
    };
    let items = none
        .into_iter()
        .chain(Variable::all(&decks).into_iter().map(item))
        .collect();
    dialogs::pick(
        app,
        Picker::new(if place == 0 { "Sweep over" } else { "And over" }, items),
    );
}

pub fn type_range(app: &mut App) {
    let decks = decks(app);
    let written: Vec<String> = axes(app)
        .iter()
        .map(|text| {
            Axis::parse(text, &decks).map_or_else(|_| text.clone(), |axis| axis.to_string())
        })
        .collect();
    let field = |(place, name): (usize, &'static str)| {
        Field::new(name, written.get(place).cloned().unwrap_or_default())
            .hint("A rule or card.NAME.cost, then =FROM..TO:STEP")
    };
    let fields = ["over", "and over"]
        .into_iter()
        .enumerate()
        .map(field)
        .collect();
    dialogs::open_form(
        app,
        Form::new("Sweep", fields, move |app, form| {
            let axes: Vec<String> = [form.required("over")?]
                .into_iter()
                .chain(form.optional("and over"))
                .map(str::to_owned)
                .collect();
            axes.iter()
                .try_for_each(|axis| Axis::parse(axis, &decks).map(drop))?;
            (app.panes.lab.axes, app.panes.lab.page) = (axes, Page::Sweep);
            Ok(())
        }),
    );
}

/// Gives the variables the values of the selected point.
pub fn apply(app: &mut App) {
    let Some(sweep) = app.results.sweep.fresh().map(|sweep| (**sweep).clone()) else {
        return;
    };
    let point = selected_point(app, &sweep);
    app.panes.lab.axes = sweep.axes.iter().map(Axis::to_string).collect();
    let before = app.workspace.steps();
    for (axis, value) in sweep.axes.iter().zip(&sweep.points[point].values) {
        if let Err(problem) = set(app, &axis.variable, &value.to_string(), &sweep.label(point)) {
            app.fail(&problem);
        }
    }
    app.workspace.join_last(app.workspace.steps() - before);
    if app.notice.is_none() {
        app.say(format!("Now {}.", sweep.label(point)));
    }
}

fn set(app: &mut App, variable: &Variable, value: &str, label: &str) -> Result<(), Problem> {
    let (name, field, only, most) = match variable {
        Variable::Rule(rule) => {
            rules::set(app, label, &[(rule, value.to_owned())]);
            return Ok(());
        }
        Variable::Stat { card, stat, deck } => (card, stat.name(), deck, 2),
        Variable::Count { card, deck } => (card, "count", deck, 1),
    };
    let decks = documents(app)
        .into_iter()
        .enumerate()
        .filter(|(place, _)| only.is_none_or(|only| only == *place));
    let holders: Vec<_> = decks
        .filter_map(|(_, document)| {
            Some((
                document,
                app.workspace.documents[document]
                    .deck
                    .find_card(name)
                    .ok()?,
            ))
        })
        .collect();
    holders
        .into_iter()
        .take(most)
        .try_for_each(|(document, card)| {
            app.workspace
                .edit(document, label, |edit| {
                    edit.set_field(card, field, Some(typed(value)))
                })
                .map(drop)
        })
}

pub fn watch(app: &mut App) {
    let (Some(sweep), [a, b]) = (app.results.sweep.fresh(), &decks(app)[..]) else {
        return;
    };
    let point = selected_point(app, sweep);
    match sweep.decks_at([a, b], point) {
        Ok(decks) => replay::choose(
            app,
            Behind {
                decks: decks.map(Snapshot::new),
                bots: sweep.plan.bots,
                label: Some(sweep.label(point)),
                special: None,
            },
        ),
        Err(problem) => app.fail(&problem),
    }
}
