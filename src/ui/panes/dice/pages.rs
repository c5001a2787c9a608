//! The Dice pane's other pages: the best dice, the First Five's swaps, and played rounds.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::figures::{details, dice_row, mean};
use crate::app::action::Pane;
use crate::app::panes::dice::{BEST, DicePane, EXACT, ROUNDS, SWAPS};
use crate::dice::{Payment, Ranked, Search};
use crate::ui::canvas::{Canvas, take_top};
use crate::ui::charts::thousands;
use crate::ui::row::Row;

fn ranked_figures(canvas: &Canvas, ranked: &Ranked) -> Row {
    let round_one = match &ranked.round_one {
        Some(Payment { by_type: false, .. }) => Row::new().right("unpaid", 8, canvas.theme.bad),
        payment => Row::new().right(
            payment
                .as_ref()
                .map_or("-".into(), |payment| payment.as_rolled.percent()),
            8,
            Style::new(),
        ),
    };
    Row::new()
        .text(
            format!("{:>5.2}", ranked.round_two.dead_cards.value),
            canvas.theme.title,
        )
        .then(round_one)
        .gap(2)
}

pub fn best(canvas: &mut Canvas, pane: &DicePane, mut area: Rect) {
    let (model, slot) = (canvas.model, canvas.model.slot(BEST));
    let Some(best) = canvas.answer(area, slot) else {
        return;
    };
    let selected = pane.row(model);
    canvas.head(&mut area, vec![canvas.dim("  dead round 1  dice")]);
    let searched = match best.search {
        Search::Local => format!(
            "A local search: {} splits are too many.",
            thousands(best.splits)
        ),
        Search::Complete | Search::Running => {
            format!(
                "Of {} splits. Round 1 is as rolled.",
                thousands(best.splits)
            )
        }
    };
    let tie = best
        .ranked
        .get(selected)
        .and_then(|ranked| ranked.tie.as_ref())
        .map(|tie| format!("Ties with the one above: {tie}"));
    if area.height > 4 {
        let note = canvas.wrapped(&tie.unwrap_or(searched), area, canvas.theme.dim);
        canvas.foot(&mut area, note);
    }
    canvas.list(area, selected, best.ranked.len(), |canvas, row| {
        let ranked = &best.ranked[row];
        let mark = if ranked.dice == model.deck().dice {
            Row::of("✓ now", canvas.theme.good)
        } else {
            canvas.dim(if ranked.tie.is_some() { "tie" } else { "" })
        };
        canvas
            .marker(Pane::Dice, row == selected)
            .0
            .then(ranked_figures(canvas, ranked))
            .then(dice_row(canvas, &ranked.dice))
            .then(mark)
            .restyled(canvas.staleness(slot))
    });
}

pub fn swaps(canvas: &mut Canvas, pane: &DicePane, mut area: Rect) {
    let (model, slot) = (canvas.model, canvas.model.slot(SWAPS));
    let Some(swaps) = canvas.answer(area, slot) else {
        return;
    };
    let (selected, names) = (
        pane.row(model),
        usize::from(area.width).saturating_sub(19) / 2,
    );
    let name = |card: usize| model.deck().cards.get(card).map_or("", |card| card.name());
    let present = Row::new()
        .gap(1)
        .then(ranked_figures(canvas, &swaps.present))
        .text("as it is, at its best", canvas.theme.dim);
    canvas.head(
        &mut area,
        vec![
            canvas
                .dim("  dead round 1  ")
                .left("take out", names + 2, canvas.theme.dim)
                .text("put in", canvas.theme.dim),
            present,
        ],
    );
    if let Some(swap) = swaps.ranked.get(selected).filter(|_| area.height > 3) {
        canvas.foot(
            &mut area,
            vec![
                canvas
                    .dim(" with ")
                    .then(dice_row(canvas, &swap.best.dice))
                    .text(format!(" upkeep {}", swap.upkeep), canvas.theme.dim),
            ],
        );
    }
    canvas.list(area, selected, swaps.ranked.len(), |canvas, row| {
        let (swap, (marker, style)) = (
            &swaps.ranked[row],
            canvas.marker(Pane::Dice, row == selected),
        );
        marker
            .then(ranked_figures(canvas, &swap.best))
            .left(name(swap.out), names, style)
            .gap(2)
            .text(name(swap.into), style)
            .restyled(canvas.staleness(slot))
    });
}

pub fn rounds(canvas: &mut Canvas, pane: &DicePane, mut area: Rect) {
    let (model, slot) = (canvas.model, canvas.model.slot(ROUNDS));
    let Some(played) = canvas.answer(area, slot) else {
        return;
    };
    canvas.head(
        &mut area,
        vec![canvas.dim(" round  dead cards   meditated    stranded")],
    );
    let selected = pane.row(model);
    canvas.list(
        take_top(&mut area, played.rounds.len().min(7)),
        selected,
        played.rounds.len(),
        |canvas, row| {
            let round = &played.rounds[row];
            let figures = [round.dead_cards, round.meditated, round.stranded]
                .map(|figure| format!("{:>12}", mean(figure)))
                .concat();
            canvas
                .marker(Pane::Dice, row == selected)
                .0
                .plain(format!("{:>5}{figures}", round.round))
                .restyled(canvas.staleness(slot))
        },
    );
    let note = format!(
        "Means of {} played games, with 95% margins.",
        thousands(played.games)
    );
    let exact = model
        .slot(EXACT)
        .latest()
        .map(|exact| details(canvas, area, exact))
        .unwrap_or_default();
    canvas.rows(
        area,
        canvas
            .wrapped(&note, area, canvas.theme.dim)
            .into_iter()
            .chain(exact),
    );
}
