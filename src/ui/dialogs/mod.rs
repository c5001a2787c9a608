//! Dialogs and notices, drawn over the panes.

mod browse;
mod form;
mod lists;
mod playing;
mod popup;

use std::any::Any;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{Canvas, take_bottom, take_left};
use super::layout::Layout;
use super::row::Row;
use crate::app::action::Action;
use crate::app::dialogs::welcome::{EXAMPLES, Welcome, first_step};
use crate::app::dialogs::{decks::Browser, find::Find, tagging::Tagging};
use crate::app::widgets::Confirm;
use crate::app::{Dialog, Notice, Tone};
use crate::syntax::fold;
use popup::{flow, inside_width};

pub fn draw(canvas: &mut Canvas, layout: &Layout, dialog: Option<&dyn Dialog>) {
    let (mut free, dialog) = (layout.body, dialog.map_or(&() as &dyn Any, |open| open));
    if let Some(form) = dialog.downcast_ref() {
        form::draw(canvas, &mut free, layout, form);
    } else if let Some(picker) = dialog.downcast_ref() {
        lists::picker(canvas, free, picker);
    } else if let Some(Browser { picker, .. }) = dialog.downcast_ref() {
        lists::picker(canvas, free, picker);
    } else if let Some(sheet) = dialog.downcast_ref() {
        lists::sheet(canvas, free, sheet);
    } else if let Some(cards) = dialog.downcast_ref() {
        playing::draw(canvas, free, cards);
    } else if let Some(pool) = dialog.downcast_ref() {
        browse::draw(canvas, free, layout, pool);
    } else if let Some(question) = dialog.downcast_ref() {
        confirm(canvas, &mut free, question);
    } else if let Some(Tagging(tags)) = dialog.downcast_ref() {
        tagging(canvas, &mut free, tags);
    } else if dialog.is::<Welcome>() {
        welcome(canvas, &mut free);
    } else if let Some(Find(input)) = dialog.downcast_ref() {
        let (mut line, label) = (layout.footer, Row::of(" find:", canvas.theme.key));
        canvas.put(take_left(&mut line, 7), 0, label);
        canvas.input(line, input, Style::new(), true);
    }
    if let Some(message) = &canvas.model.notice {
        notice(canvas, free, message);
    }
}

fn strip(canvas: &mut Canvas, free: &mut Rect, title: &str, note: Row, rows: Vec<Row>) {
    let inside = canvas.popup(take_bottom(free, rows.len() + 2), title, note);
    canvas.rows(inside, rows);
}

fn confirm(canvas: &mut Canvas, free: &mut Rect, Confirm { question, answers }: &Confirm) {
    let mut rows = canvas.wrapped(question, inside_width(*free), canvas.theme.warning);
    let answers = answers.iter().map(|(key, does, _)| {
        Row::of(key.to_string(), canvas.theme.key)
            .gap(1)
            .plain(does)
    });
    rows.extend(flow(answers, inside_width(*free).width.into()));
    strip(canvas, free, "Choose", Row::new(), rows);
}

fn welcome(canvas: &mut Canvas, free: &mut Rect) {
    let area = inside_width(*free);
    let step = first_step(canvas.model);
    let mut rows = Vec::from_iter(
        step.iter()
            .flat_map(|step| canvas.wrapped(step, area, canvas.theme.title)),
    );
    let text = "Paste your own list, press Enter for a short tour, or open an example:";
    rows.extend(canvas.wrapped(text, area, Style::new()));
    let examples = (1..)
        .zip(EXAMPLES)
        .map(|(digit, (game, _))| Row::of(format!("{digit} "), canvas.theme.key).plain(game));
    rows.extend(flow(examples, area.width.into()));
    strip(canvas, free, "Welcome to decklab", Row::new(), rows);
}

fn tagging(canvas: &mut Canvas, free: &mut Rect, tags: &[String]) {
    let (deck, theme) = (canvas.model.deck(), canvas.theme);
    let card = canvas.model.card().map(|card| &deck.cards[card]);
    let choice = |(digit, tag): (usize, &String)| {
        let key = fold(tag);
        let total: u32 = deck
            .main()
            .filter(|(_, card)| card.has_tag(&key))
            .map(|(_, card)| card.count)
            .sum();
        let (tick, style) = if card.is_some_and(|card| card.has_tag(&key)) {
            ("✓", theme.good)
        } else {
            (" ", Style::new())
        };
        Row::of((digit + 1).to_string(), theme.key)
            .text(format!("{tick}{tag}"), style)
            .text(format!(" ({total})"), theme.dim)
    };
    let rows = flow(
        tags.iter().enumerate().map(choice),
        inside_width(*free).width.into(),
    );
    strip(
        canvas,
        free,
        "Quick tags",
        Row::new().plain(card.map_or("", |card| card.name())),
        rows,
    );
}

/// A short notice lies on the bottom border, where it hides nothing; a long one gets a frame.
fn notice(canvas: &mut Canvas, mut free: Rect, notice: &Notice) {
    const MOST_ROWS: usize = 7;
    let (title, style) = match notice.tone {
        Tone::Plain => ("Note", Style::new()),
        Tone::Warning => ("Note", canvas.theme.warning),
        Tone::Error => ("Error", canvas.theme.bad),
    };
    let mut rows: Vec<Row> = notice
        .lines
        .iter()
        .flat_map(|line| canvas.wrapped(line, inside_width(free), style))
        .collect();
    if rows.len() == 1 && notice.tone != Tone::Error && rows[0].width + 4 <= free.width.into() {
        let line = take_bottom(&mut free, 1);
        return canvas.label(
            line,
            1,
            Row::of(&notice.lines[0], style.patch(canvas.theme.title)),
        );
    }
    let note = if rows.len() > MOST_ROWS {
        canvas.hint(Action::Notes, "shows all")
    } else {
        Row::new()
    };
    rows.truncate(MOST_ROWS);
    strip(canvas, &mut free, title, note, rows);
}
