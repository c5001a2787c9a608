//! A form, placed so that the figures that it moves stay in sight.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::popup::{flow, inside_width};
use crate::app::action::Pane;
use crate::app::widgets::Form;
use crate::ui::canvas::{Canvas, take_bottom, take_left, take_top, window};
use crate::ui::layout::Layout;
use crate::ui::parts::split;
use crate::ui::row::Row;
use crate::ui::text::width_of;

const HELP_ROWS: usize = 3;

pub fn draw(canvas: &mut Canvas, free: &mut Rect, layout: &Layout, form: &Form) {
    let (theme, has_match) = (canvas.theme, canvas.model.opponent().is_some());
    let mut preface = Vec::new();
    for line in form.preface.lines() {
        preface.extend(canvas.wrapped(line, inside_width(*free), Style::new()));
    }
    preface.truncate(usize::from(free.height) / 3);
    let rows = preface.len() + form.fields.len() + HELP_ROWS + 2;
    // A long form stands over the Deck pane, and a short one along the bottom.
    let is_tall = form.fields.len() > 8 && preface.is_empty();
    let area = if is_tall {
        let deck = layout.panes.iter().find(|(pane, _)| *pane == Pane::Deck);
        let (mut area, width) = (*free, deck.map_or(free.width, |(_, area)| area.width));
        let mut area = take_left(&mut area, width.clamp(34, 70).into());
        take_top(&mut area, rows + 2 + 2 * usize::from(has_match))
    } else {
        take_bottom(free, rows)
    };
    let mut inside = canvas.popup(area, &form.title, Row::new());
    canvas.head(&mut inside, preface);
    if is_tall && has_match {
        canvas.foot(&mut inside, split::brief(canvas));
    }

    let labels = form.fields.iter().map(|field| width_of(field.name));
    let (labels, mistake) = (labels.max().unwrap_or(0) + 3, mistake(form));
    let help = help(canvas, inside, form, mistake.is_some());
    let room = usize::from(inside.height).saturating_sub(HELP_ROWS).max(1);
    let shown = window(form.focus, form.fields.len(), room);
    let mut all = inside;
    canvas.thumb(
        take_top(&mut all, shown.len()),
        shown.clone(),
        form.fields.len(),
    );
    for index in shown {
        let (field, focused) = (&form.fields[index], index == form.focus);
        let (marker, style) = if focused {
            ('▸', theme.selected)
        } else {
            (' ', theme.dim)
        };
        let mut line = take_top(&mut inside, 1);
        canvas.put(
            take_left(&mut line, labels),
            0,
            Row::of(format!("{marker}{}", field.name), style),
        );
        let style = if focused && form.will_replace() {
            Style::new().reversed()
        } else {
            Style::new()
        };
        let scrolled_out = canvas.input(line, &field.input, style, focused);
        if let Some((_, carets)) = mistake.as_ref().filter(|(field, _)| *field == index) {
            let carets = carets.get(scrolled_out..).unwrap_or_default();
            canvas.head(
                &mut inside,
                vec![Row::new().gap(labels).text(carets, theme.bad)],
            );
        }
    }
    canvas.rows(inside, help);
}

/// The field that holds the faulty text, and the carets to put right under it.
fn mistake(form: &Form) -> Option<(usize, String)> {
    let fault = form.fault.as_ref().filter(|_| !form.is_completing())?;
    let [quoted, carets] = fault.excerpt.as_ref()?;
    let text = quoted.strip_prefix("...").unwrap_or(quoted);
    let carets = carets.get(quoted.len() - text.len()..)?;
    let text = text.strip_suffix("...").unwrap_or(text);
    let mut focused_first = std::iter::once(form.focus).chain(0..form.fields.len());
    focused_first.find_map(|field| {
        let value = form.fields[field].input.value();
        let before = &value[..value.rfind(text)?];
        Some((field, " ".repeat(width_of(before)) + carets))
    })
}

/// The fault; else what the figures say and the hint. Suggestions come last.
fn help(canvas: &Canvas, area: Rect, form: &Form, has_carets: bool) -> Vec<Row> {
    let (theme, completes, mut rows) = (canvas.theme, form.is_completing(), Vec::new());
    // Half a word is no mistake while it can still be completed.
    if let Some(fault) = form.fault.as_ref().filter(|_| !completes) {
        let excerpt = fault.excerpt.iter().flatten().filter(|_| !has_carets);
        rows.extend(excerpt.map(|line| Row::new().gap(1).text(line, theme.bad)));
        rows.extend(canvas.wrapped(&fault.cause, area, theme.bad));
    } else {
        let echo = (form.echo)(canvas.model).filter(|_| form.fault.is_none());
        let hint = form.fields[form.focus].hint.as_str();
        for (text, style) in [
            (echo.as_deref().unwrap_or(""), theme.good),
            (hint, theme.dim),
        ] {
            rows.extend(
                canvas
                    .wrapped(text, area, style)
                    .into_iter()
                    .filter(|_| !text.is_empty()),
            );
        }
    }
    let mut words: Vec<Row> = form
        .suggestions
        .words
        .iter()
        .map(|word| canvas.dim(word))
        .collect();
    if completes {
        rows.truncate(HELP_ROWS - 1);
        words[0] = Row::of("Tab   ", theme.key).text(&form.suggestions.words[0], theme.selected);
    }
    rows.extend(flow(words, area.width.into()).into_iter().next());
    rows
}
