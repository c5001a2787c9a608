//! Card changes that would balance a match or a field.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::split;
use crate::app::action::{Action, LabAction, Pane};
use crate::app::common::fixes::{FIXES, Fixes};
use crate::lab::design::MatchUp;
use crate::lab::duel::Verdict;
use crate::report::design::{as_it_stands, goal_in_words, remarks_on, stands_out};
use crate::ui::canvas::{Canvas, window};
use crate::ui::row::Row;

pub fn draw(canvas: &mut Canvas, mut area: Rect, pane: Pane, selected: usize) {
    let (theme, slot) = (canvas.theme, canvas.model.slot(FIXES));
    let Some(fixes) = canvas.answer(area, slot) else {
        return;
    };
    let (field, balance) = (&fixes.field, &fixes.balance);
    let width = usize::from(area.width).saturating_sub(7);
    let outcome = |worst: &MatchUp| {
        let who = if field.decks.len() > 2 {
            format!(
                "worst: {} against {} ",
                field.name(worst.decks[0]),
                field.name(worst.decks[1])
            )
        } else {
            String::new()
        };
        let rate = &worst.rate;
        let row = canvas
            .dim(who)
            .then(split::figure(canvas, rate))
            .then(split::seats(canvas, rate));
        match rate.verdict() {
            verdict if rate.dissent().is_some() => {
                row.gap(1)
                    .then(split::verdict(canvas, rate, verdict.short()))
            }
            verdict @ (Verdict::SeatDecides | Verdict::MostlyDrawn) => {
                let flag = |words| Row::new().gap(1).then(split::verdict(canvas, rate, words));
                let fits = row.width + flag(verdict.short()).width <= width;
                row.then(flag(if fits { verdict.short() } else { "" }))
            }
            _ => row,
        }
    };
    let mut head: Vec<Row> = MatchUp::most_uneven(&balance.before)
        .map(|worst| canvas.dim(" now   ").then(outcome(worst)))
        .into_iter()
        .collect();
    for suspect in balance.suspects.iter().take(2) {
        head.extend(canvas.wrapped(&stands_out(field, suspect), area, theme.warning));
    }
    let goal = canvas.model.key(Action::Goal);
    let (state, style) = match (
        slot.progress(),
        fixes.offered().is_empty(),
        balance.fixes.is_empty(),
    ) {
        (Some(_), ..) => ("Searching for the smallest changes…".into(), theme.dim),
        _ if !slot.is_finished() && fixes.offered().is_empty() => {
            ("The search was stopped.".into(), theme.warning)
        }
        _ if balance.is_balanced() => (
            as_it_stands(balance, &format!("{goal}, with seats set to yes,")),
            theme.good,
        ),
        (None, true, _) => (
            "No small change to a card helps. Try a rule, on the Sweep page.".into(),
            theme.warning,
        ),
        (None, false, true) => (
            "No small change is enough. This comes nearest:".into(),
            theme.warning,
        ),
        (None, false, false) => (
            format!(
                "Confirmed on fresh seeds. {} applies one.",
                canvas.model.key(LabAction::Choose)
            ),
            theme.dim,
        ),
    };
    head.extend(canvas.wrapped(&state, area, style));
    let aim = format!(
        "To bring {}; {goal} changes that.",
        goal_in_words(&balance.goal)
    );
    head.extend(canvas.wrapped(&aim, area, theme.dim));
    let blocks: Vec<Vec<Row>> = fixes
        .offered()
        .iter()
        .enumerate()
        .map(|(index, fix)| {
            let (marker, style) = canvas.marker(pane, index == selected);
            let leads =
                std::iter::once(marker).chain(std::iter::repeat_with(|| canvas.dim("  and ")));
            let changes = leads.zip(fix.words(field)).map(|(lead, words)| {
                lead.text(
                    words,
                    if style == Style::new() {
                        theme.title
                    } else {
                        style
                    },
                )
            });
            changes
                .chain(
                    MatchUp::most_uneven(&fix.after)
                        .map(|worst| canvas.dim(" after ").then(outcome(worst))),
                )
                .chain(
                    remarks_on(fix)
                        .iter()
                        .flat_map(|remark| canvas.wrapped(remark, area, theme.warning)),
                )
                .collect()
        })
        .collect();
    let stale = canvas.staleness(slot);
    canvas.head(
        &mut area,
        head.into_iter().map(|row| row.restyled(stale)).collect(),
    );
    let end_of_selected = blocks
        .iter()
        .take(selected + 1)
        .map(Vec::len)
        .sum::<usize>()
        .saturating_sub(1);
    let rows = blocks.concat();
    let shown = window(end_of_selected, rows.len(), area.height.into());
    let rows = rows[shown].iter().map(|row| row.clone().restyled(stale));
    canvas.head(&mut area, rows.collect());
    chart(canvas, area, fixes);
}

/// The most uneven match as it stands, and after each fix.
fn chart(canvas: &mut Canvas, area: Rect, fixes: &Fixes) {
    let after = fixes.offered().iter().map(|fix| {
        let card = fix.changes.first().map_or("rules", |change| &change.card);
        (card, &fix.after)
    });
    let all = std::iter::once(("now", &fixes.balance.before)).chain(after);
    let rates = all.filter_map(|(label, matches)| {
        Some((
            label.to_owned(),
            MatchUp::most_uneven(matches)?.rate.overall.value,
        ))
    });
    let title = match fixes.field.decks.len() {
        2 => "A's wins, now and after each change",
        _ => "The most uneven match, now and after each change",
    };
    canvas.win_chart(area, title, rates);
}
