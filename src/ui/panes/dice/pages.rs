//! The Dice pane's other pages: the best dice, the First Five's swaps, and played rounds.

use ratatui::layout::Rect;

use super::figures::{details, dice_row};
use crate::app::action::Pane;
use crate::app::panes::dice::{BEST, DicePane, ROUNDS, SWAPS};
use crate::report::dice::{
    best_table, no_swap_in_words, rounds_table, search_in_words, swaps_table,
};
use crate::ui::canvas::{Canvas, take_top};
use crate::ui::charts::thousands;
use crate::ui::row::Row;

pub fn best(canvas: &mut Canvas, pane: &DicePane, mut area: Rect) {
    let (model, slot) = (canvas.model, canvas.model.slot(BEST));
    let Some(best) = canvas.answer(area, slot) else {
        return;
    };
    let selected = pane.row(model);
    let tie = best
        .ranked
        .get(selected)
        .and_then(|split| split.tie.as_ref());
    let note = match (tie, search_in_words(best.search)) {
        (Some(tie), _) => format!("Ties with the one above: {tie}"),
        (_, Some(search)) => search.to_owned(),
        _ => format!(
            "Of {} splits. Round 1 is as rolled.",
            thousands(best.splits)
        ),
    };
    if area.height > 4 {
        let note = canvas.wrapped(&note, area, canvas.theme.dim);
        canvas.foot(&mut area, note);
    }
    let table = best_table(model.deck(), best, usize::MAX).pick(&["dead cards", "round 1"]);
    let mut listing = canvas.listing(&table, area.width.into(), (Pane::Dice, selected), |_| {
        canvas.theme.title
    });
    listing.heading = listing
        .heading
        .tab(listing.width + 2)
        .text("dice", canvas.theme.dim);
    listing.append(|row| {
        let dice = &best.ranked[row].dice;
        let mark = if *dice == model.deck().dice {
            " ✓ yours"
        } else {
            ""
        };
        Row::new()
            .gap(2)
            .then(dice_row(canvas, dice))
            .text(mark, canvas.theme.good)
    });
    canvas.show(&mut area, listing, canvas.staleness(slot));
}

pub fn swaps(canvas: &mut Canvas, pane: &DicePane, mut area: Rect) {
    let (model, slot) = (canvas.model, canvas.model.slot(SWAPS));
    let Some(swaps) = canvas.answer(area, slot) else {
        return;
    };
    let selected = pane.row(model);
    if let Some(swap) = swaps.ranked.get(selected).filter(|_| area.height > 3) {
        let dice = canvas.dim(" with ").then(dice_row(canvas, &swap.best.dice));
        let upkeep = canvas.dim(format!("; upkeep {}", swap.upkeep));
        canvas.foot(&mut area, vec![dice.then(upkeep)]);
    }
    let present = canvas.dim(format!(" {}", no_swap_in_words(model.deck(), swaps)));
    canvas.head(&mut area, vec![present]);
    let table = swaps_table(model.deck(), &swaps.ranked).pick(&["out", "in", "dead", "round 1"]);
    canvas.table(
        &mut area,
        &table,
        (Pane::Dice, selected),
        canvas.staleness(slot),
    );
}

pub fn rounds(canvas: &mut Canvas, pane: &DicePane, mut area: Rect) {
    let (model, slot) = (canvas.model, canvas.model.slot(ROUNDS));
    let Some(played) = canvas.answer(area, slot) else {
        return;
    };
    let table =
        rounds_table(played).pick(&["round", "dead cards", "meditated", "stranded", "played"]);
    let mut top = take_top(&mut area, played.rounds.len().min(7) + 1);
    canvas.table(
        &mut top,
        &table,
        (Pane::Dice, pane.row(model)),
        canvas.staleness(slot),
    );
    let note = format!("Means of {} played games.", thousands(played.games));
    canvas.tell(&mut area, &[note], canvas.theme.dim);
    details(canvas, area);
}
