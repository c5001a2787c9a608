//! A form, placed so that the figures that it moves stay in sight.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{flow, inside_width};
use crate::app::action::Pane;
use crate::app::dialogs::Form;
use crate::ui::canvas::{Canvas, size, take_bottom, take_left, take_top, window};
use crate::ui::layout::Layout;
use crate::ui::panes::split;
use crate::ui::row::{Row, width_of};

const HELP_ROWS: usize = 3;

pub fn draw(canvas: &mut Canvas, free: &mut Rect, layout: &Layout, form: &Form) {
    let area = if form.tall {
        let deck = layout.panes.iter().find(|(pane, _)| *pane == Pane::Deck).map_or(*free, |(_, area)| *area);
        let rows = form.fields.len() + HELP_ROWS + 4 + 2 * usize::from(canvas.app.opponent().is_some());
        Rect { width: deck.width.clamp(34, 70), height: free.height.min(rows as u16), ..*free }
            .intersection(*free)
    } else {
        take_bottom(free, form.fields.len() + HELP_ROWS + 2)
    };
    let help = help(canvas, inside_width(area), form);
    let mut inside = canvas.popup(area, &form.title, Row::new());
    if form.tall && canvas.app.opponent().is_some() {
        canvas.foot(&mut inside, split::brief(canvas));
    }
    let room = usize::from(inside.height).saturating_sub(HELP_ROWS).max(1);
    let fields = take_top(&mut inside, form.fields.len().min(room));
    let labels = form.fields.iter().map(|field| width_of(field.name)).max().unwrap_or(0) + 3;
    let shown = window(form.focus, form.fields.len(), fields.height.into());
    let mut rest = fields;
    for index in shown.clone() {
        let (field, focused, mut line) = (&form.fields[index], index == form.focus, take_top(&mut rest, 1));
        let label = if focused {
            Row::of(format!("▸{}", field.name), canvas.theme.selected)
        } else {
            canvas.dim(format!(" {}", field.name))
        };
        canvas.put(take_left(&mut line, labels), 0, label);
        canvas.input(
            line,
            &field.input,
            if focused && form.will_replace() { Style::new().reversed() } else { Style::new() },
            focused,
        );
    }
    canvas.thumb(fields, shown, form.fields.len());
    canvas.rows(inside, help);
}

/// The fault with its caret; else how the fields were read and the hint. Suggestions come last.
fn help(canvas: &Canvas, area: Rect, form: &Form) -> Vec<Row> {
    let (theme, field, (width, _)) = (canvas.theme, &form.fields[form.focus], size(area));
    let completes = form.suggestions.can_complete();
    let word = |(index, word): (usize, &String)| {
        Row::of(word, if index == 0 && completes { theme.selected } else { theme.dim })
    };
    let lead = completes.then(|| Row::of("Tab", theme.key));
    let suggestions =
        flow(lead.into_iter().chain(form.suggestions.words.iter().enumerate().map(word)), width)
            .into_iter()
            .next();
    let mut rows = match (&form.fault, &form.reading) {
        // Half a word is no mistake while it can still be completed.
        (Some(_), _) if completes => Vec::new(),
        (Some(fault), _) => {
            let mut rows = canvas.wrapped(&fault.cause, area, theme.bad);
            match &fault.excerpt {
                // The field itself is the excerpt, when it is right above and not scrolled.
                Some([text, carets])
                    if form.fields.last().is_some_and(|last| {
                        last.input.value().trim_end() == text && last.name == field.name
                    }) && !form.tall =>
                {
                    let labels = form.fields.iter().map(|field| width_of(field.name)).max().unwrap_or(0) + 3;
                    rows.insert(0, Row::new().gap(labels).text(carets, theme.bad));
                }
                Some([text, carets]) => rows
                    .splice(0..0, [Row::new().gap(1).plain(text), Row::new().gap(1).text(carets, theme.bad)])
                    .for_each(drop),
                None => {}
            }
            rows
        }
        (None, Some(reading)) => canvas.wrapped(reading, area, theme.good),
        (None, None) => Vec::new(),
    };
    if rows.is_empty() && !field.hint.is_empty() {
        rows = canvas.wrapped(&field.hint, area, theme.dim);
    }
    rows.extend(suggestions);
    rows
}
