//! A form, placed so that the figures that it moves stay in sight.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::popup::{flow, inside_width};
use crate::app::action::Pane;
use crate::app::widgets::Form;
use crate::ui::canvas::{Canvas, size, take_bottom, take_left, take_top, window};
use crate::ui::layout::Layout;
use crate::ui::parts::split;
use crate::ui::row::Row;
use crate::ui::text::width_of;

const HELP_ROWS: usize = 3;

pub fn draw(canvas: &mut Canvas, free: &mut Rect, layout: &Layout, form: &Form) {
    // A long form stands over the Deck pane, and a short one along the bottom.
    let is_tall = form.fields.len() > 5;
    let area = if is_tall {
        let deck = layout
            .panes
            .iter()
            .find(|(pane, _)| *pane == Pane::Deck)
            .map_or(*free, |(_, area)| *area);
        let rows =
            form.fields.len() + HELP_ROWS + 4 + 2 * usize::from(canvas.model.opponent().is_some());
        Rect {
            width: deck.width.clamp(34, 70),
            height: free.height.min(rows as u16),
            ..*free
        }
        .intersection(*free)
    } else {
        take_bottom(free, form.fields.len() + HELP_ROWS + 2)
    };
    let labels = form
        .fields
        .iter()
        .map(|field| width_of(field.name))
        .max()
        .unwrap_or(0)
        + 3;
    let carets = carets(form, usize::from(area.width).saturating_sub(labels + 4));
    let help = help(canvas, inside_width(area), form, carets.is_some());
    let mut inside = canvas.popup(area, &form.title, Row::new());
    if is_tall && canvas.model.opponent().is_some() {
        canvas.foot(&mut inside, split::brief(canvas));
    }
    let room = usize::from(inside.height).saturating_sub(HELP_ROWS).max(1);
    let mut rest = take_top(
        &mut inside,
        form.fields.len().min(room) + usize::from(carets.is_some()),
    );
    let fields = Rect {
        height: rest.height.saturating_sub(carets.is_some().into()),
        ..rest
    };
    let shown = window(form.focus, form.fields.len(), fields.height.into());
    for index in shown.clone() {
        let (field, focused, mut line) = (
            &form.fields[index],
            index == form.focus,
            take_top(&mut rest, 1),
        );
        let label = if focused {
            Row::of(format!("▸{}", field.name), canvas.theme.selected)
        } else {
            canvas.dim(format!(" {}", field.name))
        };
        canvas.put(take_left(&mut line, labels), 0, label);
        canvas.input(
            line,
            &field.input,
            if focused && form.will_replace() {
                Style::new().reversed()
            } else {
                Style::new()
            },
            focused,
        );
        if let Some(carets) = carets.as_ref().filter(|_| focused) {
            canvas.head(
                &mut rest,
                vec![Row::new().gap(labels).text(carets, canvas.theme.bad)],
            );
        }
    }
    canvas.thumb(fields, shown, form.fields.len());
    canvas.rows(inside, help);
}

/// The carets to put right under the focused field, if the fault is in it and all of it shows.
fn carets(form: &Form, width: usize) -> Option<String> {
    let [text, carets] = form
        .fault
        .as_ref()
        .filter(|_| !form.suggestions.can_complete())?
        .excerpt
        .as_ref()?;
    let (value, text) = (form.fields[form.focus].input.value(), text.as_str());
    let (before, after) = (
        text.strip_prefix("...").map_or(0, |_| 3),
        text.strip_suffix("...").map_or(0, |_| 3),
    );
    let start = value
        .find(text.get(before..text.len() - after)?)
        .filter(|_| width_of(value) <= width)?;
    Some(" ".repeat(width_of(&value[..start])) + carets.get(before..)?)
}

/// The fault; else what the figures say and the hint. Suggestions come last.
fn help(canvas: &Canvas, area: Rect, form: &Form, has_carets: bool) -> Vec<Row> {
    let (theme, field, (width, _)) = (canvas.theme, &form.fields[form.focus], size(area));
    let completes = form.suggestions.can_complete();
    let word = |(index, word): (usize, &String)| {
        Row::of(
            word,
            if index == 0 && completes {
                theme.selected
            } else {
                theme.dim
            },
        )
    };
    let lead = completes.then(|| Row::of("Tab", theme.key));
    let suggestions = flow(
        lead.into_iter()
            .chain(form.suggestions.words.iter().enumerate().map(word)),
        width,
    )
    .into_iter()
    .next();
    // Half a word is no mistake while it can still be completed.
    let mut rows = match form.fault.as_ref().filter(|_| !completes) {
        Some(fault) => {
            let excerpt = fault.excerpt.iter().flatten().filter(|_| !has_carets);
            excerpt
                .map(|line| Row::new().gap(1).text(line, theme.bad))
                .chain(canvas.wrapped(&fault.cause, area, theme.bad))
                .collect()
        }
        None => {
            let echo = (form.echo)(canvas.model).filter(|_| form.fault.is_none());
            let hint = Some(&field.hint).filter(|hint| !hint.is_empty());
            let echo = echo
                .into_iter()
                .flat_map(|echo| canvas.wrapped(&echo, area, theme.good));
            echo.chain(
                hint.into_iter()
                    .flat_map(|hint| canvas.wrapped(hint, area, theme.dim)),
            )
            .collect::<Vec<_>>()
        }
    };
    rows.truncate(if completes { HELP_ROWS - 1 } else { usize::MAX });
    rows.extend(suggestions);
    rows
}
