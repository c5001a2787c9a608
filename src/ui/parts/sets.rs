//! The metagame of a card set as it grows, and the best deck against the field.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Chart, Dataset, Widget};

use crate::app::action::{Action, MetaAction, Pane};
use crate::app::common::sets::{BUILT, EXPLORATION};
use crate::app::jobs::Slot;
use crate::lab::design::{CardRole, Exploration};
use crate::report::design::{built_table, list_table, reply_in_words, role_table, roles_in_words};
use crate::report::{Cell, Table, cells};
use crate::syntax::plural;
use crate::ui::canvas::{Canvas, size, take_left, take_top};
use crate::ui::row::Row;

/// What the page is, and whether its search goes on.
fn title<T: 'static>(canvas: &Canvas, text: String, slot: Slot<T>) -> Row {
    let row = Row::of(format!(" {text}"), canvas.theme.title);
    match slot.progress() {
        Some(_) => row
            .then(canvas.progress(slot))
            .gap(2)
            .then(canvas.hint(Action::Cancel, "stops")),
        None if slot.is_finished() => row,
        None => row.text("  stopped: the best so far", canvas.theme.warning),
    }
}

/// The first warning; copying the page gives them all.
fn warn(canvas: &mut Canvas, area: &mut Rect, warnings: &[String]) {
    let first = warnings.first().map(|warning| format!("! {warning}"));
    canvas.tell(area, first.as_slice(), canvas.theme.warning);
}

pub fn built(canvas: &mut Canvas, mut area: Rect, selected: usize) {
    let slot = canvas.model.slot(BUILT);
    let Some((field, built)) = canvas.answer(area, slot).map(|answer| &**answer) else {
        return;
    };
    let (wins, stale) = (Cell::chance(built.by_seat[0]), canvas.staleness(slot));
    let heading = title(canvas, format!("The best deck found wins {wins}"), slot);
    canvas.head(&mut area, vec![heading]);
    warn(
        canvas,
        &mut area,
        &[&built.warnings[..], &field.warnings].concat(),
    );
    take_top(&mut area, 1);
    let keys = canvas.hint(MetaAction::Choose, "opens it, or plays against it");
    canvas.foot(&mut area, vec![Row::new().gap(1).then(keys)]);
    let width = size(area).0;
    let mut left = take_left(&mut area, (width * 2 / 5).min(44));
    canvas.table(
        &mut left,
        &list_table(&built.deck),
        (Pane::Meta, selected),
        stale,
    );
    take_left(&mut area, 1);
    canvas.table(
        &mut area,
        &built_table(field, built),
        (Pane::Meta, usize::MAX),
        stale,
    );
}

/// `card` and `deck` are selected; the decks are those that have a share.
pub fn exploration(canvas: &mut Canvas, mut area: Rect, card: usize, deck: usize) {
    let (theme, slot) = (canvas.theme, canvas.model.slot(EXPLORATION));
    let Some(found) = canvas.answer(area, slot) else {
        return;
    };
    let (stale, played) = (canvas.staleness(slot), found.played());
    let heading = format!(
        "The metagame: players would choose {} of {}",
        played.len(),
        plural(found.field.decks.len(), "deck")
    );
    canvas.head(&mut area, vec![title(canvas, heading, slot)]);
    canvas.tell(
        &mut area,
        &[reply_in_words(found)],
        stale.unwrap_or_default(),
    );
    let sentences = roles_in_words(found);
    let shown = sentences.len().min(if area.height >= 30 { 3 } else { 1 });
    canvas.tell(
        &mut area,
        &sentences[..shown],
        stale.unwrap_or(theme.warning),
    );
    warn(canvas, &mut area, &found.field.warnings);
    take_top(&mut area, 1);

    let width = size(area).0;
    let mut side = take_left(&mut area, (width * 2 / 5).min(60));
    let mut decks = Table::new(["deck ←→", "share"]);
    for (deck, share) in &played {
        decks.row(cells![&deck.name, Cell::chance(*share)]);
    }
    let rows = (played.len() + 1).min(size(side).1 / 2);
    canvas.table(
        &mut take_top(&mut side, rows),
        &decks,
        (Pane::Meta, deck),
        stale,
    );
    take_top(&mut side, 1);
    take_left(&mut side, 1);
    strength_by_cost(canvas, side, found, card);

    take_left(&mut area, 1);
    let chosen = played.get(deck).map_or("", |(deck, _)| &deck.name);
    let table = role_table(found).pick(&["card", "cost", "strength", "played", chosen, "rank"]);
    let outliers = found.outliers().count();
    let name = |row: usize| {
        if row < outliers {
            theme.bad
        } else {
            Style::new()
        }
    };
    let listing = canvas.listing(&table, size(area).0, (Pane::Meta, card), name);
    canvas.show(&mut area, listing, stale);
}

/// Every card as a dot; those far too strong, and the selected one, have signs of their own.
fn strength_by_cost(canvas: &mut Canvas, mut area: Rect, found: &Exploration, selected: usize) {
    if area.height < 6 || area.width < 20 {
        return;
    }
    let (theme, ascii) = (canvas.theme, canvas.model.settings.ascii);
    canvas.head(&mut area, vec![canvas.dim("strength, in points, by cost")]);
    let point = |role: &CardRole| Some((f64::from(role.cost()?), role.strength?.value * 100.0));
    let all: Vec<(f64, f64)> = found.cards.iter().filter_map(point).collect();
    let outliers: Vec<_> = found.outliers().filter_map(point).collect();
    let chosen = Vec::from_iter(found.cards.get(selected).and_then(point));
    let dearest = (all.iter().map(|point| point.0).fold(2.0, f64::max) / 2.0).ceil() * 2.0;
    let furthest = all
        .iter()
        .map(|point| point.1.abs())
        .fold(1.0, f64::max)
        .ceil();
    let axis = |low: f64, high: f64| {
        let labels = [low, low.midpoint(high), high].map(|value| value.to_string());
        Axis::default()
            .bounds([low, high])
            .labels(labels)
            .style(theme.dim)
    };
    let dots = [
        (&all, if ascii { 'o' } else { '•' }, theme.bar),
        (&outliers, '!', theme.bad),
        (&chosen, if ascii { '@' } else { '●' }, theme.title),
    ];
    let dots = dots.map(|(points, sign, style)| {
        Dataset::default()
            .data(points)
            .marker(Marker::Custom(sign))
            .style(style)
    });
    Chart::new(dots.to_vec())
        .x_axis(axis(0.0, dearest))
        .y_axis(axis(-furthest, furthest))
        .style(theme.base)
        .legend_position(None)
        .render(area, &mut canvas.buffer);
}
