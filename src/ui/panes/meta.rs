//! The Meta view: match-ups, equilibrium shares and cycles; and a hate card against the field.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::action::{Action, MetaAction, Pane};
use crate::app::panes::meta::{HATE, META, MetaPane, Page};
use crate::lab::design::Meta;
use crate::report::Cell;
use crate::report::design::{cycle_in_words, no_verdict, pays_in_words, standings_table};
use crate::stats::percent;
use crate::ui::canvas::{Canvas, size, take_top, window};
use crate::ui::charts::{bar, thousands};
use crate::ui::parts::{fixes, sets, split};
use crate::ui::row::Row;
use crate::ui::text::{cut, width_of};

pub fn draw(canvas: &mut Canvas, pane: &MetaPane, area: Rect) {
    let (model, decks) = (canvas.model, pane.field(canvas.model).len());
    let note = canvas.dim(format!(
        "{} · {} bots",
        crate::syntax::plural(decks, "deck"),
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

fn matrix(canvas: &mut Canvas, pane: &MetaPane, mut area: Rect) {
    let (model, theme, slot) = (canvas.model, canvas.theme, canvas.model.slot(META));
    let Some((names, meta)) = canvas.answer(area, slot).map(|answer| &**answer) else {
        return;
    };
    let ((width, height), decks, stale) = (size(area), names.len(), canvas.staleness(slot));
    let (row, column) = pane.selection(model);
    let (row, column) = (row.min(decks - 1), column.min(decks - 1));
    let labels = names
        .iter()
        .map(|name| width_of(name))
        .max()
        .unwrap_or(0)
        .clamp(8, (width / 4).max(18))
        + 2;
    let cell = (width.saturating_sub(labels + 1) / decks).clamp(5, 16);
    let shown = window(column, decks, width.saturating_sub(labels + 1) / cell);
    let title = Row::of(" How often the row beats the column", theme.title).text(
        format!("  {} games a match", thousands(meta.plan.games)),
        theme.dim,
    );
    let headings = shown
        .clone()
        .fold(Row::new().gap(labels + 1), |heading, deck| {
            heading.right(
                cut(&names[deck], cell - 1),
                cell,
                if deck == column {
                    theme.title
                } else {
                    theme.dim
                },
            )
        });
    canvas.head(
        &mut area,
        vec![title.then(canvas.progress(slot)), Row::new(), headings],
    );
    canvas.list(
        take_top(&mut area, decks.min(height.saturating_sub(10) / 2).max(1)),
        row,
        decks,
        |canvas, deck| {
            let (marker, style) = canvas.marker(Pane::Meta, deck == row);
            let cells = shown.clone().map(|other| {
                let chosen = if (deck, other) == (row, column) {
                    Style::new().reversed()
                } else {
                    Style::new()
                };
                match meta.rate(deck, other) {
                    Some(rate) if cell >= 13 => {
                        let side = if rate.overall.value > 0.5 {
                            theme.player
                        } else {
                            theme.rival
                        };
                        let flag = if rate.balanced { "" } else { "!" };
                        Row::new().right(
                            format!("{flag}{}", Cell::chance(rate.overall)),
                            cell,
                            side.patch(chosen),
                        )
                    }
                    Some(rate) => split::cell(canvas, &rate, (deck, other) == (row, column), cell),
                    None => Row::new().right(" · ", cell, theme.dim.patch(chosen)),
                }
            });
            cells
                .fold(marker.left(&names[deck], labels, style), Row::then)
                .restyled(stale)
        },
    );
    let detail = meta.rate(row, column).map(|rate| {
        let name = |deck: usize| cut(&names[deck], (width.saturating_sub(58) / 2).max(8));
        let row = Row::new()
            .plain(format!(" {} v {} ", name(row), name(column)))
            .then(split::figure(canvas, &rate));
        row.then(split::verdict(canvas, &rate, rate.verdict().short()))
            .then_if_room(Row::new().gap(2).then(split::seats(canvas, &rate)), width)
    });
    let mut rows = vec![
        Row::new(),
        detail.unwrap_or_else(|| canvas.dim(" A mirror is even.")),
        Row::new(),
    ];
    rows.extend(cycles(canvas, area, names, meta));
    rows.push(Row::new());
    let meaning = ": the shares of a field that no deck beats";
    rows.push(Row::of(" Equilibrium", theme.title).text(meaning, theme.dim));
    canvas.head(
        &mut area,
        rows.into_iter().map(|row| row.restyled(stale)).collect(),
    );
    let table = standings_table(names, meta).pick(&["deck", "mean wins", "share", "95% range"]);
    let mut listing = canvas.listing(&table, width, (Pane::Meta, row), |_| Style::new());
    let cells = width.saturating_sub(listing.width + 3).min(40);
    listing.append(|deck| {
        Row::new()
            .gap(2)
            .text(bar(meta.standings[deck].share, cells), theme.bar)
    });
    canvas.show(&mut area, listing, stale);
    let rivals = (0..decks)
        .filter_map(|rival| Some((names[rival].clone(), meta.rate(row, rival)?.overall.value)));
    canvas.win_chart(
        area,
        &format!("How often {} beats each rival", names[row]),
        rivals,
    );
}

fn cycles(canvas: &Canvas, area: Rect, names: &[String], meta: &Meta) -> Vec<Row> {
    if let Some(words) = no_verdict(meta.matches.iter().map(|played| &played.rate)) {
        return canvas.wrapped(&words, area, canvas.theme.warning);
    }
    let Some(cycle) = meta.cycles.first() else {
        return vec![canvas.dim(" No cycle: no ring of decks in which each beats the next.")];
    };
    let others = if meta.cycles.len() > 1 {
        format!(" It is the clearest of {}.", meta.cycles.len())
    } else {
        String::new()
    };
    canvas.wrapped(
        &(cycle_in_words(names, meta, cycle) + &others),
        area,
        canvas.theme.good,
    )
}

fn hate(canvas: &mut Canvas, pane: &MetaPane, mut area: Rect) {
    let (model, theme, slot) = (canvas.model, canvas.theme, canvas.model.slot(HATE));
    let Some((names, result)) = canvas.answer(area, slot).map(|answer| &**answer) else {
        return;
    };
    let ((row, column), weights) = (pane.selection(model), pane.weights(model));
    let (row, column) = (
        row.min(result.lists.len().saturating_sub(1)),
        column.min(names.len() - 1),
    );
    let shown = window(column, names.len(), size(area).0.saturating_sub(24) / 13);
    let across = |lead: Row, cell: &dyn Fn(usize) -> (String, Style)| {
        shown
            .clone()
            .map(cell)
            .fold(lead.tab(23), |row, (text, style)| {
                row.right(text, 13, style)
            })
    };
    let chosen = |deck: usize| {
        if deck == column {
            theme.selected
        } else {
            theme.dim
        }
    };
    let total = f64::from(weights.iter().sum::<u32>().max(1));
    let head = vec![
        Row::of(
            format!(
                " {} in {}, aimed at {}",
                result.card, names[result.deck], names[result.target]
            ),
            theme.title,
        )
        .then(canvas.progress(slot)),
        Row::new(),
        across(canvas.dim(" copies  whole field"), &|deck| {
            (cut(&names[deck], 12), chosen(deck))
        }),
        across(canvas.dim(" share of the field"), &|deck| {
            (
                percent(
                    weights
                        .get(deck)
                        .map_or(0.0, |&weight| f64::from(weight) / total),
                ),
                chosen(deck),
            )
        }),
    ];
    canvas.head(&mut area, head);
    canvas.list(
        take_top(&mut area, result.lists.len().min(8)),
        row,
        result.lists.len(),
        |canvas, copies| {
            let (list, (marker, style)) = (
                &result.lists[copies],
                canvas.marker(Pane::Meta, copies == row),
            );
            let lead = marker
                .right(copies.to_string(), 6, style)
                .right(Cell::chance(list.overall).to_string(), 13, theme.title)
                .text(if copies == result.best() { " ✓" } else { "" }, theme.good);
            let reversed = |deck: usize| {
                if (copies, deck) == (row, column) {
                    Style::new().reversed()
                } else {
                    Style::new()
                }
            };
            across(lead, &|deck| {
                (
                    Cell::chance(list.rates[deck].overall).to_string(),
                    reversed(deck),
                )
            })
            .restyled(canvas.staleness(slot))
        },
    );
    let seats = result.lists.get(row).map(|list| {
        canvas
            .dim(" The field: first ")
            .plain(Cell::chance(list.first).value())
            .text(" second ", theme.dim)
            .plain(Cell::chance(list.second).value())
            .text(format!("   {}: ", cut(&names[column], 12)), theme.dim)
            .then(split::seats(canvas, &list.rates[column].clone()))
    });
    let target = &names[result.target];
    let sentences = result.lists.iter().enumerate().filter_map(|(copy, list)| {
        let when = pays_in_words(list.pays?);
        Some(format!(
            "Copy {copy}, in place of {}, pays by the share of {target}: {when}.",
            list.replaces.as_deref().unwrap_or("nothing")
        ))
    });
    let keys = Row::new()
        .gap(1)
        .then(canvas.hint(MetaAction::Choose, "takes the selected list"))
        .gap(2)
        .then(canvas.hint(Action::More, "raises the selected deck's share"));
    let sentences: Vec<Row> = sentences
        .flat_map(|sentence| canvas.wrapped(&sentence, area, Style::new()))
        .collect();
    canvas.rows(
        area,
        [Row::new()]
            .into_iter()
            .chain(seats)
            .chain([Row::new()])
            .chain(sentences)
            .chain([Row::new(), keys]),
    );
}
