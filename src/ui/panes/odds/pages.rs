//! The Odds pane's other pages: how many, compare, tune, hands and the calculator.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::action::{Action, DeckAction, OddsAction, Pane};
use crate::app::common::figures::FIGURES;
use crate::app::panes::odds::calculator::{CALCULATED, FIELDS};
use crate::app::panes::odds::how_many::{CHART, SHIFT};
use crate::app::panes::odds::{self, COMPARISON, OddsPane, PRIZED, Page, TUNING};
use crate::lab::odds::{Consistency, KeyOdds, MulliganRates, Total};
use crate::report::Cell;
use crate::stats::Figure;
use crate::syntax::plural;
use crate::ui::canvas::{Canvas, size, take_top};
use crate::ui::charts::{bar, thousands};
use crate::ui::row::Row;
use crate::ui::text::cut;

pub fn draw(canvas: &mut Canvas, pane: &OddsPane, area: Rect) {
    match pane.page {
        Page::HowMany | Page::Compare if pane.line(canvas.model).is_none() => {
            canvas.advice(
                area,
                "This page needs a question.",
                &[
                    (OddsAction::Add.into(), "asks one"),
                    (Action::Starter, "adds the game's usual ones"),
                ],
            );
        }
        Page::HowMany => how_many(canvas, pane, area),
        Page::Compare => compare(canvas, pane, area),
        Page::Tune => tune(canvas, pane, area),
        Page::Hands => hands(canvas, pane, area),
        Page::Calculator | Page::Questions => calculator(canvas, pane, area),
    }
}

fn card_name<'a>(canvas: &Canvas<'a>, card: usize) -> &'a str {
    canvas
        .model
        .deck()
        .cards
        .get(card)
        .map_or("", |card| card.name())
}

fn how_many(canvas: &mut Canvas, pane: &OddsPane, mut area: Rect) {
    let (model, theme, slot) = (canvas.model, canvas.theme, canvas.model.slot(CHART));
    let Some(chart) = canvas.answer(area, slot) else {
        return;
    };
    let name = match &chart.total {
        Total::Tag(tag) => format!("{tag} cards"),
        Total::Card(name) => name.clone(),
    };
    let target = pane.target();
    let fewest = chart.fewest(0, f64::from(target) / 100.0);
    let verdict = match fewest {
        Some(fewest)
            if chart
                .points
                .first()
                .is_some_and(|first| first.total == fewest && fewest > 0) =>
        {
            Row::of(
                format!(" Even {fewest} {name} reach {target}%."),
                theme.good,
            )
        }
        Some(fewest) => Row::of(format!(" {target}% takes {fewest} {name}."), theme.good),
        None => Row::of(format!(" None of these reach {target}%."), theme.warning),
    };
    let question = pane
        .question(model)
        .map(|question| question.label().to_owned())
        .unwrap_or_default();
    canvas.head(
        &mut area,
        vec![Row::of(format!(" {question}"), theme.title), verdict],
    );
    let shift = model.slot(SHIFT).latest().filter(|words| !words.is_empty());
    let shift = shift.map_or_else(
        || canvas.dim(" Move to a row to see what it takes."),
        |words| {
            Row::new()
                .gap(1)
                .then(canvas.hint(OddsAction::Choose, ""))
                .plain(words)
        },
    );
    canvas.foot(
        &mut area,
        vec![shift.restyled(canvas.staleness(model.slot(SHIFT)))],
    );
    if let Some(note) = chart.notes.first().filter(|_| area.height > 6) {
        canvas.foot(&mut area, vec![canvas.dim(format!(" {note}"))]);
    }
    let (selected, cells) = (pane.row(model), size(area).0.saturating_sub(22).min(50));
    canvas.list(
        area,
        selected.min(chart.points.len().saturating_sub(1)),
        chart.points.len(),
        |canvas, row| {
            let (point, (marker, style)) = (
                &chart.points[row],
                canvas.marker(Pane::Odds, row == selected),
            );
            let row = marker.right(point.total.to_string(), 4, style);
            let Some(&Some(figure)) = point.figures.first() else {
                return row.text("      -", theme.dim);
            };
            let reaches = figure.value >= f64::from(target) / 100.0;
            let row = row
                .right(Cell::chance(figure).value(), 7, theme.title)
                .gap(1)
                .text(
                    bar(figure.value, cells),
                    if reaches { theme.good } else { theme.bar },
                );
            let row = row
                .text(
                    if fewest == Some(point.total) {
                        " ✓"
                    } else {
                        ""
                    },
                    theme.good,
                )
                .text(
                    if point.total == chart.now { " now" } else { "" },
                    theme.dim,
                );
            row.text(format!(" {}", Cell::chance(figure).margin()), theme.dim)
                .restyled(canvas.staleness(slot))
        },
    );
}

fn compare(canvas: &mut Canvas, pane: &OddsPane, mut area: Rect) {
    let (model, theme, slot) = (canvas.model, canvas.theme, canvas.model.slot(COMPARISON));
    let Some(comparisons) = canvas.answer(area, slot) else {
        return;
    };
    let (width, rival) = (size(area).0, pane.rival(model));
    let other = if pane.rival.is_some() {
        rival.name.as_str()
    } else if model.deck().plan().is_some() {
        "main list"
    } else {
        "as pinned"
    };
    let legend = |side: &str, name: &str, cards: u32, style: Style| {
        Row::of(format!(" {side} "), style)
            .plain(cut(name, (width / 2).saturating_sub(9)))
            .text(format!(" ({cards})"), theme.dim)
    };
    let own = model
        .deck()
        .plan()
        .map_or(&model.deck().name, |plan| &plan.name);
    let legend = legend("A", own, model.deck().size(), theme.player)
        .gap(1)
        .then(legend("B", other, rival.size(), theme.rival));
    let with_changes = width >= 56;
    let (seat, label) = if with_changes {
        (20, width.saturating_sub(42).min(36))
    } else {
        (14, width.saturating_sub(30))
    };
    let seats = Row::new()
        .gap(label + 1)
        .right("going first", 14, theme.dim)
        .gap(seat - 14)
        .right("going second", 14, theme.dim);
    let sides = (0..2).fold(Row::new().gap(label + 1), |row, _| {
        row.right("A", 7, theme.player)
            .right("B", 7, theme.rival)
            .text(if with_changes { "   A-B" } else { "" }, theme.dim)
    });
    canvas.head(&mut area, vec![legend, seats, sides]);
    let selected = pane.row(model).min(comparisons.len().saturating_sub(1));
    if let Some(problem) = comparisons.get(selected).and_then(|row| {
        row.answers
            .iter()
            .flatten()
            .find_map(|answer| answer.as_ref().err())
    }) {
        canvas.foot(
            &mut area,
            vec![Row::of(format!(" {}", problem.cause), theme.warning)],
        );
    }
    canvas.list(area, selected, comparisons.len(), |canvas, row| {
        let (comparison, (marker, style)) = (
            &comparisons[row],
            canvas.marker(Pane::Odds, row == selected),
        );
        (0..2)
            .fold(
                marker.left(comparison.question.label(), label, style),
                |row, seat| {
                    let [a, b] = [0, 1].map(|side| {
                        comparison.answers[side][seat]
                            .as_ref()
                            .ok()
                            .map(|answer| answer.figure)
                    });
                    let gain = comparison.gains[seat].filter(|gain| !gain.may_be_luck());
                    let lead = gain.map_or(0.0, |gain| -gain.value * 100.0);
                    let cell = |row: Row, figure: Option<Figure>, leads: bool| {
                        row.right(
                            figure.map_or("-".into(), |figure| Cell::chance(figure).value()),
                            7,
                            if leads { theme.title } else { Style::new() },
                        )
                    };
                    let row = cell(cell(row, a, lead >= 0.05), b, lead <= -0.05);
                    if with_changes {
                        row.then(canvas.change(lead, 1, true))
                    } else {
                        row
                    }
                },
            )
            .restyled(canvas.staleness(slot))
    });
}

fn tune(canvas: &mut Canvas, pane: &OddsPane, mut area: Rect) {
    let (model, theme, slot) = (canvas.model, canvas.theme, canvas.model.slot(TUNING));
    if odds::lacks_bounds(model.deck()) {
        let keys = [
            (OddsAction::Choose.into(), "lets each count move by one"),
            (DeckAction::Edit.into(), "sets a card's own"),
        ];
        return canvas.advice(
            area,
            "Tune moves counts between each card's min and max.",
            &keys,
        );
    }
    let Some(tuning) = canvas.answer(area, slot) else {
        return;
    };
    let how = if tuning.exhaustive {
        "The best of all"
    } else {
        "A local search of"
    };
    let score = canvas
        .dim(" The questions' mean ")
        .plain(Cell::chance(tuning.before).value())
        .text(" → ", theme.dim)
        .text(Cell::chance(tuning.after).to_string(), theme.title);
    let next = if tuning.swaps.is_empty() {
        Row::of("No swap helps.", theme.good)
    } else {
        canvas.hint(OddsAction::Choose, "applies them")
    };
    canvas.head(
        &mut area,
        vec![
            score.restyled(canvas.staleness(slot)),
            canvas
                .dim(format!(" {how} {} lists. ", thousands(tuning.lists_tried)))
                .then(next),
        ],
    );
    let (selected, names) = (
        pane.row(model),
        (size(area).0.saturating_sub(16) / 2).min(28),
    );
    canvas.list(area, selected, tuning.swaps.len(), |canvas, row| {
        let (swap, (marker, style)) = (
            &tuning.swaps[row],
            canvas.marker(Pane::Odds, row == selected),
        );
        let row = marker
            .right(format!("-{} ", swap.copies), 4, theme.bad)
            .left(card_name(canvas, swap.remove), names, style);
        let row = row.right(format!("+{} ", swap.copies), 4, theme.good).left(
            card_name(canvas, swap.add),
            names,
            style,
        );
        row.then(canvas.change(swap.gain.value * 100.0, 1, true))
            .restyled(canvas.staleness(slot))
    });
}

fn mulligan_rows(canvas: &Canvas, mulligans: &MulliganRates, width: usize) -> Vec<Row> {
    let line = |label: String, figure: Figure| {
        let row = Row::new()
            .gap(1)
            .left(label, 20, Style::new())
            .right(Cell::chance(figure).value(), 7, canvas.theme.title)
            .gap(1);
        row.text(
            bar(figure.value, width.saturating_sub(36).min(40)),
            canvas.theme.bar,
        )
        .text(
            format!(" {}", Cell::chance(figure).margin()),
            canvas.theme.dim,
        )
    };
    let forced = mulligans
        .forced
        .map(|chance| line("Forced mulligan".into(), Figure::exact(chance)));
    let chosen =
        (mulligans.taken.value > 0.0).then(|| line("Takes a mulligan".into(), mulligans.taken));
    let sizes = mulligans
        .by_size
        .iter()
        .filter(|_| chosen.is_some())
        .map(|&(cards, figure)| line(format!("Keeps {}", plural(cards, "card")), figure));
    forced
        .into_iter()
        .chain(chosen.clone())
        .chain(sizes)
        .collect()
}

fn hands(canvas: &mut Canvas, pane: &OddsPane, mut area: Rect) {
    let (model, theme, slot) = (canvas.model, canvas.theme, canvas.model.slot(PRIZED));
    let Some(figures) = canvas.answer(area, model.slot(FIGURES)) else {
        return;
    };
    let rows = figures
        .mulligans
        .as_ref()
        .map(|mulligans| mulligan_rows(canvas, mulligans, size(area).0))
        .unwrap_or_default();
    match model.deck().rules.must_hold.first() {
        _ if !rows.is_empty() => canvas.head(
            &mut area,
            rows.into_iter()
                .map(|row| row.restyled(canvas.staleness(model.slot(FIGURES))))
                .collect(),
        ),
        Some(tag) => canvas.head(
            &mut area,
            vec![
                Row::of(format!(" Which cards are `{tag}`? "), theme.warning)
                    .then(canvas.hint(DeckAction::QuickTag, "tags them")),
            ],
        ),
        None => canvas.advice(
            take_top(&mut area, 3),
            "The first hand is always kept.",
            &[
                (Action::Mulligan, "sets a keep rule"),
                (Action::Starter, "adds the usual one"),
            ],
        ),
    }
    if let Some(policy) = model.deck().mulligan.as_ref().filter(|policy| !policy.best) {
        let parts = [
            ("keep", policy.keep_for(model.seat).join("; ")),
            (
                "hold",
                policy.hold_for(model.seat).unwrap_or_default().join("; "),
            ),
        ];
        let rows = parts
            .iter()
            .filter(|(_, text)| !text.is_empty())
            .flat_map(|(name, text)| canvas.wrapped(&format!("{name} {text}"), area, theme.dim))
            .collect();
        canvas.head(&mut area, rows);
    }
    let Some(prized) = slot.latest().filter(|prized| !prized.is_empty()) else {
        return;
    };
    let (selected, names) = (pane.row(model), size(area).0.saturating_sub(21).min(30));
    canvas.head(
        &mut area,
        vec![
            canvas
                .dim(" Prized")
                .tab(names + 4)
                .text("  a copy     all", theme.dim),
        ],
    );
    canvas.list(area, selected, prized.len(), |canvas, row| {
        let (card, (marker, style)) = (&prized[row], canvas.marker(Pane::Odds, row == selected));
        let row = marker.plain(format!("{:>2} ", card.copies)).left(
            card_name(canvas, card.card),
            names,
            style,
        );
        row.right(Cell::chance(card.any).value(), 8, theme.title)
            .plain(format!("{:>8}", Cell::chance(card.all).value()))
            .restyled(canvas.staleness(slot))
    });
}

fn calculator(canvas: &mut Canvas, pane: &OddsPane, mut area: Rect) {
    let (model, theme) = (canvas.model, canvas.theme);
    let (form, selected) = (pane.calculator.now, pane.row(model));
    let room = size(area).1.saturating_sub(4).clamp(1, FIELDS.len());
    let fields = take_top(&mut area, room);
    canvas.list(fields, selected, FIELDS.len(), |canvas, row| {
        let (marker, style) = canvas.marker(Pane::Odds, row == selected);
        let is_unset = row == FIELDS.len() - 1 && form.in_hand.is_none();
        marker.left(FIELDS[row].0, 18, style).right(
            if is_unset {
                "all seen".into()
            } else {
                pane.calculator.get(row).to_string()
            },
            8,
            style,
        )
    });
    if area.height > 4 {
        canvas.head(
            &mut area,
            vec![Row::of("─".repeat(fields.width.into()), theme.border)],
        );
    }
    let Some([now, before]) = canvas
        .answer(area, model.slot(CALCULATED))
        .map(|both| &**both)
    else {
        return;
    };
    let line = |label: &str, pick: fn(&Consistency) -> Option<KeyOdds>| {
        let odds = pick(now)?;
        let row = Row::new()
            .gap(1)
            .left(format!("{label} ({})", odds.cards), 19, Style::new())
            .then(canvas.chance(
                odds.at_least_one,
                pick(before).map(|odds| odds.at_least_one),
            ));
        Some(
            row.text(" avg ", theme.dim)
                .plain(Cell::mean(odds.average).to_string()),
        )
    };
    let score = Row::new()
        .gap(1)
        .left("Consistency score", 19, Style::new())
        .right(format!("{:.3}", now.score()), 7, theme.title)
        .then(canvas.change(now.score() - before.score(), 3, true));
    let lines = [
        line("Opening hand", |all| Some(all.opening)),
        line("Cards seen", |all| Some(all.seen)),
        line("Cards in hand", |all| all.in_hand),
        Some(score),
    ];
    let warnings: Vec<Row> = now
        .warnings
        .iter()
        .flat_map(|warning| canvas.wrapped(warning, area, theme.warning))
        .collect();
    canvas.rows(area, lines.into_iter().flatten().chain(warnings));
}
