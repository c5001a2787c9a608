//! The Deck pane: cards by zone, with count, cost and tags.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::action::{Action, DeckAction, Pane, View};
use crate::app::panes::deck::DeckPane;

use crate::deck::{Card, Deck, Zone};
use crate::syntax::plural;
use crate::ui::canvas::{Canvas, size, take_top, window};
use crate::ui::row::Row;
use crate::ui::text::width_of;

enum Line {
    Heading(Zone),
    Card(usize),
}

struct Columns {
    count: usize,
    /// Where no card's text is known, a sign on every row would say nothing.
    reading: bool,
    name: usize,
    price: usize,
    tags: usize,
}

pub fn draw(canvas: &mut Canvas, pane: &DeckPane, area: Rect) {
    let (model, deck) = (canvas.model, canvas.model.deck());
    let inside = canvas.pane(area, Pane::Deck, "Deck", size_note(canvas, area.width < 34));
    let shown = pane.shown(model);
    canvas.under(inside, state_note(canvas, pane));
    if deck.cards.is_empty() {
        let mut keys = vec![
            (DeckAction::Add.into(), "adds a card"),
            (DeckAction::Browse.into(), "browses the card pool"),
            (Action::Open, "opens a deck or a list"),
        ];
        keys.retain(|&(action, _)| model.applies(action));
        return canvas.advice(inside, "No cards yet. Paste a list here, or:", &keys);
    }
    if shown.is_empty() {
        return canvas.advice(
            inside,
            "No name or tag matches.",
            &[(Action::Cancel, "shows all cards")],
        );
    }
    let mut lines = Vec::new();
    for zone in shown.chunk_by(|&a, &b| deck.cards[a].zone == deck.cards[b].zone) {
        lines.extend(
            Some(deck.cards[zone[0]].zone)
                .filter(|&zone| zone > Zone::Main)
                .map(Line::Heading),
        );
        lines.extend(zone.iter().map(|&card| Line::Card(card)));
    }
    let selected = lines
        .iter()
        .position(|line| matches!(line, Line::Card(card) if Some(*card) == model.card()))
        .unwrap_or(0);
    let in_sight = lines[window(selected, lines.len(), inside.height.into())]
        .iter()
        .filter_map(|line| match line {
            Line::Card(card) => Some(&deck.cards[*card]),
            Line::Heading(_) => None,
        });
    let columns = columns(canvas, &in_sight.collect::<Vec<_>>(), inside.width.into());
    if let Some(rival) = model.opponent().filter(|_| model.view == View::Balance) {
        let mut spare = inside;
        take_top(&mut spare, lines.len() + 1);
        opponent(canvas, spare, rival);
    }
    canvas.list(inside, selected, lines.len(), |canvas, line| {
        match lines[line] {
            Line::Heading(zone) => canvas.dim(format!(
                "  {} · {}",
                zone.name(),
                deck.zone(zone).map(|(_, card)| card.count).sum::<u32>()
            )),
            Line::Card(card) => card_row(
                canvas,
                card,
                &columns,
                deck.faults().over_the_limit.contains(&card),
            ),
        }
    });
}

/// Deck B, in the room that deck A leaves.
fn opponent(canvas: &mut Canvas, mut area: Rect, deck: &Deck) {
    if area.height < 3 {
        return;
    }
    let (width, height) = size(area);
    let name = Row::of(format!(" B {}  ", deck.name), canvas.theme.rival);
    let swap = canvas.hint(Action::SwapDecks, "edits it");
    canvas.head(&mut area, vec![name.then_if_room(swap, width)]);
    let cards: Vec<&Card> = deck
        .main()
        .map(|(_, card)| card)
        .filter(|card| card.count > 0)
        .collect();
    let names = cards.iter().map(|card| width_of(card.name())).max();
    let names = names.unwrap_or(0).min(width.saturating_sub(11));
    let mut rows = Vec::new();
    for card in &cards {
        let row = Row::new()
            .right(card.count.to_string(), 3, Style::new())
            .gap(1);
        let row = row.left(card.name(), names, Style::new()).gap(1);
        let row = row.then(canvas.price(&deck.rules, card));
        rows.push(match width < names + 16 {
            true => row,
            false => row
                .tab(names + 12)
                .text(remarks(canvas, card), canvas.theme.dim),
        });
    }
    if rows.len() >= height {
        rows.truncate(height - 2);
        rows.push(canvas.dim(format!("    and {} more", cards.len() - rows.len())));
    }
    canvas.rows(area, rows);
}

fn size_note(canvas: &Canvas, narrow: bool) -> Row {
    let deck = canvas.model.deck();
    let size = match (deck.rules.size_min, deck.rules.size_max) {
        (0, None) => plural(deck.size(), "card"),
        (least, most) if most == Some(least) || deck.counted_size() < least => {
            format!("{}/{least} cards", deck.counted_size())
        }
        _ => plural(deck.counted_size(), "card"),
    };
    let size = if narrow {
        size.split(' ').next().unwrap_or_default().to_owned()
    } else {
        size
    };
    let change = i64::from(deck.size()) - i64::from(canvas.model.baseline().size());
    let note = if deck.size_warning().is_some() {
        Row::of(format!("! {size}"), canvas.theme.warning)
    } else {
        canvas.dim(size)
    };
    if change == 0 || narrow {
        note
    } else {
        note.text(format!(" ({change:+})"), canvas.theme.dim)
    }
}

fn state_note(canvas: &Canvas, pane: &DeckPane) -> Row {
    let selection = &canvas.model.selection;
    let (filter, marked) = (&selection.filter, selection.marked.len());
    let parts = [
        (!filter.is_empty()).then(|| format!("/{filter}")),
        (marked > 0).then(|| format!("{marked} marked")),
        pane.sort.name().map(|sort| format!("by {sort}")),
    ];
    Row::of(
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · "),
        canvas.theme.warning,
    )
}

/// Tags get what the costs and names leave.
fn columns(canvas: &Canvas, in_sight: &[&Card], width: usize) -> Columns {
    let deck = canvas.model.deck();
    let widest = |of: &dyn Fn(&Card) -> usize| in_sight.iter().copied().map(of).max().unwrap_or(0);
    let count = deck
        .cards
        .iter()
        .map(|card| card.count)
        .max()
        .unwrap_or(0)
        .to_string()
        .len();
    let reading = deck.cards.iter().any(|card| card.entry.text.is_some());
    let room = width.saturating_sub(count + 4 + 2 * usize::from(reading));
    let is_tagging = canvas.is_tagging && width < 50;
    let price = if is_tagging || room < 15 {
        0
    } else {
        widest(&|card| canvas.price(&deck.rules, card).width)
            .min(room * 2 / 5)
            .min(16)
    };
    let for_tags = if is_tagging {
        (room - price) * 2 / 7 + 2
    } else {
        0
    };
    let name = widest(&|card| width_of(card.name())).min((room - price).saturating_sub(for_tags));
    Columns {
        count,
        reading,
        name,
        price,
        tags: (room - price - name).saturating_sub(1),
    }
}

/// What is worth saying after the cost: keywords, effects and tags.
fn remarks(canvas: &Canvas, card: &Card) -> String {
    let mut tags: Vec<&str> = card.entry.tags.iter().map(String::as_str).collect();
    // Room is short, and a type says less than a tag that the user chose.
    let is_type = |tag: &str| {
        canvas
            .model
            .deck()
            .game
            .types
            .iter()
            .any(|kind| kind.eq_ignore_ascii_case(tag))
    };
    let usual = |tag: &str| {
        canvas
            .model
            .deck()
            .game
            .starter
            .tags
            .iter()
            .any(|usual| usual.eq_ignore_ascii_case(tag))
    };
    tags.sort_by_key(|tag| (!tag.eq_ignore_ascii_case("key"), is_type(tag), !usual(tag)));
    let effects = card.entry.effects.iter().flatten().map(String::as_str);
    let does: Vec<&str> = card
        .keywords
        .iter()
        .map(|keyword| keyword.name())
        .chain(effects.filter(|&line| line != "nothing"))
        .collect();
    let parts = [tags.join(" "), does.join(", ")];
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" · ")
}

fn card_row(canvas: &Canvas, index: usize, columns: &Columns, too_many: bool) -> Row {
    let (model, deck, theme) = (canvas.model, canvas.model.deck(), canvas.theme);
    let card = &deck.cards[index];
    let (row, style) = canvas.marker(Pane::Deck, Some(index) == model.card());
    let row = match () {
        () if model.selection.marked.contains(&index) => row.text("●", theme.warning),
        () if too_many => row.text("!", theme.bad),
        () if card.zone == Zone::Leader => row.text("◆", theme.warning),
        () if card.is_first() => row.text("★", theme.warning),
        () if card.has_tag("key") => row.text("*", theme.good),
        () => row.gap(1),
    };
    let style = if card.count == 0 && style == Style::new() {
        theme.dim
    } else {
        style
    };
    let row = row.right(
        card.count.to_string(),
        columns.count,
        if too_many { theme.bad } else { Style::new() },
    );
    let row = row.gap(1);
    let row = if columns.reading {
        row.then(canvas.reading(card)).gap(1)
    } else {
        row
    };
    let row = row.left(card.name(), columns.name, style).gap(1);
    let end = row.width + columns.price + usize::from(columns.price > 0);
    let row = row.then(canvas.price(&deck.rules, card).cut(columns.price));
    if columns.tags < 4 {
        row
    } else {
        row.tab(end).text(remarks(canvas, card), theme.dim)
    }
}
