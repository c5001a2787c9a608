//! A card's text beside what is played of it, under the cards that are not read in full.

use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;

use crate::app::action::Action;
use crate::app::dialogs::playing::{Playing, lines_played};
use crate::deck::Read;
use crate::syntax::plural;
use crate::ui::canvas::{Canvas, take_left};
use crate::ui::row::Row;

pub fn draw(canvas: &mut Canvas, free: Rect, playing: &Playing) {
    let (deck, theme) = (canvas.model.deck(), canvas.theme);
    let note = match deck.not_read().count() {
        0 => Row::of("✓ all cards are read in full", theme.good),
        some => Row::of(
            format!("{} not read in full", plural(some, "name")),
            theme.warning,
        ),
    };
    let area = free.centered_horizontally(Constraint::Length(140));
    let mut inside = canvas.popup(area, "Cards as played", note);
    let width = usize::from(inside.width);
    let list = take_left(&mut inside, (width / 3).min(36));
    let rule = vec![Row::of("│", theme.border); inside.height.into()];
    canvas.rows(take_left(&mut inside, 1), rule);
    canvas.list(list, playing.row, playing.cards.len(), |canvas, row| {
        let card = &deck.cards[playing.cards[row]];
        let (marker, style) = if row == playing.row {
            ("▸", theme.selected)
        } else {
            (" ", Style::new())
        };
        Row::of(marker, style)
            .then(canvas.reading(card))
            .gap(1)
            .text(card.name(), style)
    });

    let card = &deck.cards[playing.cards[playing.row]];
    let (verdict, style) = match card.read() {
        Read::Full => ("Read in full.", theme.good),
        Read::Part => (
            "Read in part: played games leave some of it out.",
            theme.warning,
        ),
        Read::Unknown => (
            "Unknown: played games pay its cost, and it does nothing more.",
            theme.warning,
        ),
    };
    let mut head = vec![
        Row::of(format!(" {} ", card.name()), theme.title).then(canvas.price(&deck.rules, card)),
    ];
    head.extend(canvas.wrapped(verdict, inside, style));
    head.push(Row::new());
    canvas.head(&mut inside, head);

    let fetch = match deck.game.pool {
        Some(_) => format!(
            "None is known. {} fetches the card pool.",
            canvas.model.key(Action::FetchPool)
        ),
        None => "None is known.".into(),
    };
    let text = card.entry.text.as_ref().unwrap_or(&fetch);
    let mut played = lines_played(card);
    if played.is_empty() {
        played.push("Nothing that moves your cards or mana.".into());
    }
    let half = usize::from(inside.width) / 2;
    let left = take_left(&mut inside, half);
    let printed = section(canvas, left, "Its text", text.lines(), Style::new());
    canvas.rows(left, printed);
    let mut rows = section(
        canvas,
        inside,
        "decklab plays",
        played.iter().map(String::as_str),
        theme.good,
    );
    if card.read() == Read::Part {
        rows.extend(section(
            canvas,
            inside,
            "Left out",
            card.unread(),
            theme.warning,
        ));
    }
    canvas.rows(inside, rows);
}

fn section<'a>(
    canvas: &Canvas,
    area: Rect,
    title: &str,
    lines: impl IntoIterator<Item = &'a str>,
    style: Style,
) -> Vec<Row> {
    let mut rows = vec![Row::of(format!(" {title}"), canvas.theme.title)];
    for line in lines {
        rows.extend(canvas.wrapped(line, area, style));
    }
    rows.push(Row::new());
    rows
}
