//! The Meta view: match-ups, equilibrium shares and cycles; and a hate card against the field.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::action::{MetaAction, Pane};
use crate::app::panes::meta::{HATE, META, MetaPane, Page};
use crate::lab::design::Meta;
use crate::report::{Cell, Table, cells};
use crate::syntax::plural;
use crate::ui::canvas::{Canvas, size, take_left, take_top, window};
use crate::ui::charts::thousands;
use crate::ui::parts::{fixes, sets, split};
use crate::ui::row::Row;
use crate::ui::text::{cut, width_of};

pub fn draw(canvas: &mut Canvas, pane: &MetaPane, area: Rect) {
    let (model, decks) = (canvas.model, pane.field(canvas.model).len());
    let note = canvas.dim(format!(
        "{} · {} bots",
        plural(decks, "deck"),
        model.bots[0].name()
    ));
    let inside = canvas.pane(area, Pane::Meta, "Meta", note);
    let (row, column) = pane.selection(model);
    match &pane.page {
        Page::Explore(_) => sets::exploration(canvas, inside, row, column),
        Page::Build(_) => sets::built(canvas, inside, row),
        _ if decks < 2 => {
            let keys = [
                (
                    MetaAction::Choose.into(),
                    "opens the three bundled decks: aggro, midrange and control",
                ),
                (MetaAction::Add.into(), "adds a deck"),
                (
                    MetaAction::Explore.into(),
                    "finds the decks that players would make of these cards",
                ),
            ];
            canvas.advice(
                inside,
                "The field is every open deck of this game that can duel. It needs two or more.",
                &keys,
            );
        }
        Page::Matrix => matrix(canvas, pane, inside),
        Page::Hate(..) => hate(canvas, pane, inside),
        Page::Fix => fixes::draw(canvas, inside, Pane::Meta, row),
    }
}

/// Where the field settles, the match-ups, the standings, and charts of them.
fn matrix(canvas: &mut Canvas, pane: &MetaPane, mut area: Rect) {
    let (theme, slot) = (canvas.theme, canvas.model.slot(META));
    let Some(answer) = canvas.answer(area, slot) else {
        return;
    };
    let ((names, meta), stale) = (&**answer, canvas.staleness(slot));
    let (row, column) = pane.selection(canvas.model);
    let (row, column) = (row.min(names.len() - 1), column.min(names.len() - 1));
    let conclusions = answer.report.conclusions();
    let shown = conclusions.len().min(1 + usize::from(area.height >= 18));
    canvas.tell(&mut area, &conclusions[..shown], stale.unwrap_or_default());

    let games = format!("  {} games a match", thousands(meta.plan.games));
    let title = Row::of(" How often the row beats the column", theme.title).text(games, theme.dim);
    canvas.head(
        &mut area,
        vec![Row::new(), title.then(canvas.progress(slot))],
    );
    let rows = names.len().min(size(area).1.saturating_sub(4) / 2).max(1);
    grid(
        canvas,
        take_top(&mut area, rows + 1),
        names,
        meta,
        (row, column),
    );
    let detail = match meta.rate(row, column) {
        Some(rate) => {
            let width = size(area).0;
            let name = |deck: usize| cut(&names[deck], (width.saturating_sub(34) / 2).max(8));
            Row::new()
                .plain(format!(" {} v {} ", name(row), name(column)))
                .then(split::figure(canvas, &rate))
                .then(split::verdict(canvas, &rate, rate.verdict().short()))
                .then_if_room(Row::new().gap(2).then(split::seats(canvas, &rate)), width)
        }
        None => canvas.dim(" A deck against itself is even."),
    };
    canvas.head(&mut area, vec![detail.restyled(stale), Row::new()]);
    let standings = answer
        .report
        .pick(&["deck", "share", "95% range", "mean wins"]);
    canvas.table(&mut area, &standings, (Pane::Meta, row), stale);

    let half = size(area).0 / 2;
    let rate = |rival: usize| Some((names[rival].clone(), meta.rate(row, rival)?.overall.value));
    let title = format!("How often {} beats each rival", names[row]);
    canvas.win_chart(
        take_left(&mut area, half),
        &title,
        (0..names.len()).filter_map(rate),
    );
    let mut shares = Vec::new();
    for (name, standing) in names.iter().zip(&meta.standings) {
        shares.push((name.clone(), standing.share * 100.0, theme.bar));
    }
    canvas.columns(area, "Shares of the field", &shares, (100.0, "%"), &[]);
}

fn grid(
    canvas: &mut Canvas,
    mut area: Rect,
    names: &[String],
    meta: &Meta,
    selected: (usize, usize),
) {
    let (theme, width, decks) = (canvas.theme, size(area).0, names.len());
    let longest = names.iter().map(|name| width_of(name)).max().unwrap_or(0);
    let labels = longest.clamp(8, (width / 4).max(18)) + 2;
    let room = width.saturating_sub(labels + 1);
    let cell = (room / decks).clamp(5, longest.max(14) + 2);
    let shown = window(selected.1, decks, room / cell);
    let mut headings = Row::new().gap(labels + 1);
    for deck in shown.clone() {
        let style = if deck == selected.1 {
            theme.title
        } else {
            theme.dim
        };
        headings = headings.right(cut(&names[deck], cell - 1), cell, style);
    }
    canvas.head(&mut area, vec![headings]);
    canvas.list(area, selected.0, decks, |canvas, deck| {
        let (marker, style) = canvas.marker(Pane::Meta, deck == selected.0);
        let mut row = marker.left(&names[deck], labels, style);
        for rival in shown.clone() {
            let is_selected = (deck, rival) == selected;
            let mark = |style: Style| if is_selected { style.reversed() } else { style };
            row = match meta.rate(deck, rival) {
                Some(rate) if cell >= 13 => {
                    let (flag, style) = if rate.balanced {
                        ("", theme.good)
                    } else {
                        ("!", theme.bad)
                    };
                    row.right(
                        format!("{flag}{}", Cell::chance(rate.overall)),
                        cell,
                        mark(style),
                    )
                }
                Some(rate) => row.then(split::cell(canvas, &rate, is_selected, cell)),
                None => row.right(" · ", cell, mark(theme.dim)),
            };
        }
        row.restyled(canvas.staleness(canvas.model.slot(META)))
    });
}

/// The best number of copies, each number against the whole field, and the selected one against each deck.
fn hate(canvas: &mut Canvas, pane: &MetaPane, mut area: Rect) {
    let (model, theme, slot) = (canvas.model, canvas.theme, canvas.model.slot(HATE));
    let Some(answer) = canvas.answer(area, slot) else {
        return;
    };
    let ((names, result), stale) = (&**answer, canvas.staleness(slot));
    let (copies, rival) = pane.selection(model);
    let copies = copies.min(result.lists.len() - 1);
    let (card, deck, target) = (&result.card, &names[result.deck], &names[result.target]);
    let title = Row::of(format!(" {card} in {deck}, aimed at {target}"), theme.title);
    canvas.head(&mut area, vec![title.then(canvas.progress(slot))]);
    canvas.tell(
        &mut area,
        &answer.report.conclusions(),
        stale.unwrap_or_default(),
    );
    take_top(&mut area, 1);

    let lists = answer
        .report
        .pick(&["copies", "replaces", "wins", "pays", "first", "second"]);
    let rows = (lists.rows.len() + 1).min(size(area).1 / 2);
    canvas.table(
        &mut take_top(&mut area, rows),
        &lists,
        (Pane::Meta, copies),
        stale,
    );
    take_top(&mut area, 1);

    let (weights, rates) = (pane.weights(model), &result.lists[copies].rates);
    let total = f64::from(weights.iter().sum::<u32>().max(1));
    let wins = format!("wins with {copies}");
    let mut rivals = Table::new(["against ←→", "share of the field", &wins, "first", "second"]);
    for ((name, weight), rate) in names.iter().zip(weights).zip(rates) {
        let mut row = cells![name, Cell::chance(f64::from(weight) / total)];
        row.extend(rate.by_seat().map(Cell::chance));
        rivals.row(row);
    }
    canvas.table(&mut area, &rivals, (Pane::Meta, rival), stale);
    let rates = names
        .iter()
        .cloned()
        .zip(rates.iter().map(|rate| rate.overall.value));
    canvas.win_chart(
        area,
        &format!("Wins with {}", plural(copies, "copy")),
        rates,
    );
}
