//! The figures that the Dice pane's pages share.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::panes::dice::EXACT;
use crate::dice::{Exact, Payment, opener_name};
use crate::game::view::Face;
use crate::stats::{Figure, percent};
use crate::ui::canvas::Canvas;
use crate::ui::costs::abbreviation;
use crate::ui::row::Row;

pub fn mean(figure: Figure) -> String {
    if figure.sampled {
        format!("{:.2} ±{:.2}", figure.value, figure.margin().max(0.01))
    } else {
        format!("{:.2}", figure.value)
    }
}

/// `3 ill 6 nat`
pub fn dice_row(canvas: &Canvas, dice: &[u32]) -> Row {
    let held = dice.iter().enumerate().filter(|(_, count)| **count > 0);
    held.fold(Row::new(), |row, (kind, count)| {
        row.plain(count.to_string())
            .text(
                abbreviation(&canvas.model.deck().rules, kind, Face::Class),
                canvas.theme.die(kind),
            )
            .gap(1)
    })
}

pub fn details(canvas: &Canvas, area: Rect, exact: &Exact) -> Vec<Row> {
    let deck = canvas.model.deck();
    let pair = |name: &str, value: String| canvas.dim(format!(" {name} ")).plain(value);
    let round_one = match &exact.round_one {
        Some(Payment {
            by_type: true,
            as_rolled,
            ..
        }) => pair("round 1", "paid".into())
            .then(pair("by type,", as_rolled.percent_with_margin()))
            .text(" as rolled", canvas.theme.dim),
        Some(_) => pair("round 1", String::new()).text("cannot be paid", canvas.theme.bad),
        None => pair("round 1", format!("needs its {}", opener_name(&deck.rules))),
    };
    let drawn = &exact.round_two;
    let or_none = |figure: Option<Figure>| figure.map_or("-".into(), mean);
    let mut rows = vec![
        round_one,
        pair("whole hand", drawn.by_type.percent_with_margin())
            .then(pair("by type,", drawn.as_rolled.percent_with_margin()))
            .text(" as rolled", canvas.theme.dim),
        pair("dead by wrong type", mean(drawn.wrong_type)).then(pair(
            " dice after upkeep",
            exact.left_after_upkeep.to_string(),
        )),
        pair("dice to meditate", or_none(exact.meditate))
            .then(pair(" stranded", or_none(exact.stranded))),
    ];
    let mut dead: Vec<_> = exact.often_dead.iter().collect();
    dead.sort_by(|one, other| other.when_drawn.total_cmp(&one.when_drawn));
    let dead = dead.into_iter().take(5).filter_map(|dead| {
        Some(format!(
            "{} {}",
            deck.cards.get(dead.card)?.name(),
            percent(dead.when_drawn)
        ))
    });
    let dead = dead.collect::<Vec<_>>().join(", ");
    if !dead.is_empty() {
        rows.extend(canvas.wrapped(
            &format!("Most often dead, when drawn: {dead}"),
            area,
            Style::new(),
        ));
    }
    rows.into_iter()
        .map(|row| row.restyled(canvas.staleness(canvas.model.slot(EXACT))))
        .collect()
}
