//! The card browser, under the Deck and Odds panes so that both stay in sight.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::action::Pane;
use crate::app::dialogs::browse::{Browse, place_of};
use crate::deck::{Card, Pays};
use crate::lab::browse::Item;
use crate::syntax::plural;
use crate::ui::canvas::{Canvas, take_bottom, take_left, take_top};
use crate::ui::layout::Layout;
use crate::ui::row::Row;

const FEWEST_ROWS: u16 = 12;

pub fn draw(canvas: &mut Canvas, free: Rect, layout: &Layout, browse: &Browse) {
    let odds = layout.panes.iter().find(|(pane, _)| *pane == Pane::Odds);
    let rows = match odds {
        _ if browse.is_large => free.height,
        Some((_, odds)) => free.bottom().saturating_sub(odds.bottom()),
        None => free.height / 2,
    };
    let area = take_bottom(&mut { free }, rows.max(FEWEST_ROWS).into());
    let mut inside = canvas.popup(area, "Card pool", tally(canvas, browse));
    let mut line = take_top(&mut inside, 1);
    canvas.put(take_left(&mut line, 3), 0, Row::of(" ›", canvas.theme.key));
    canvas.input(line, &browse.input, Style::new(), true);
    if browse.input.value().is_empty() {
        take_left(&mut line, 1);
        canvas.put(line, 0, canvas.dim(examples(canvas)));
    }
    let Some(selected) = browse.item(browse.row) else {
        let why = match (&browse.fault, browse.found.unfit) {
            _ if browse.shelf.is_none() => "Reading the pool…".into(),
            (Some(fault), _) => fault.clone(),
            (_, 0) => "No card matches.".into(),
            (_, unfit) => format!(
                "Nothing that matches suits this deck. Tab shows the {}.",
                plural(unfit, "other")
            ),
        };
        return canvas.rows(inside, canvas.wrapped(&why, inside, canvas.theme.warning));
    };

    let width = (usize::from(inside.width) / 2).min(56);
    let list = take_left(&mut inside, width);
    let rule = vec![Row::of("│", canvas.theme.border); inside.height.into()];
    canvas.rows(take_left(&mut inside, 1), rule);
    canvas.list(list, browse.row, browse.found.items.len(), |canvas, row| {
        let item = browse.item(row).unwrap_or(selected);
        listed(canvas, browse, item, row == browse.row, width)
    });
    let card = browse.card(selected, canvas.model.deck());
    let mut rows = described(canvas, selected, card.as_ref(), inside);
    if rows.len() > inside.height.into() && !browse.is_large {
        rows.truncate(usize::from(inside.height).saturating_sub(1));
        rows.push(Row::of(" Ctrl-o", canvas.theme.key).then(canvas.dim(" shows the rest")));
    }
    canvas.rows(inside, rows);
}

fn tally(canvas: &Canvas, browse: &Browse) -> Row {
    let Some(shelf) = &browse.shelf else {
        return Row::new();
    };
    let (found, all) = (browse.found.items.len(), shelf.items.len());
    let tally = canvas.dim(format!("{found} of {all}"));
    match (browse.fit, browse.keeps_to_fit) {
        (None, _) => tally,
        (Some(fit), true) => tally.text(format!("  ✓ for the deck's {fit}"), canvas.theme.good),
        (Some(fit), false) => tally.text(format!("  whatever the deck's {fit}"), canvas.theme.dim),
    }
}

/// A search in the words of the deck's game.
fn examples(canvas: &Canvas) -> String {
    let deck = canvas.model.deck();
    let mut terms = vec!["any words".to_owned(), "text:draw".into()];
    terms.extend(deck.game.types.first().map(|kind| format!("type:{kind}")));
    terms.extend((deck.rules.pays != Pays::Nothing).then(|| "cost<=2".into()));
    terms.extend(
        deck.game
            .colours
            .first()
            .map(|name| format!("colour:{name}")),
    );
    let dice = deck.rules.dice_types.first();
    terms.extend(dice.map(|kind| format!("dice:{}", kind.name)));
    terms.join("  ") + "  -without"
}

/// The copies in the deck, the name and the price.
fn listed(canvas: &Canvas, browse: &Browse, item: &Item, is_selected: bool, width: usize) -> Row {
    let (deck, theme) = (canvas.model.deck(), canvas.theme);
    let card = browse.card(item, deck);
    let held = card.as_ref().and_then(|card| place_of(deck, card));
    let held = held.map(|place| deck.cards[place].entry.count().to_string());
    let price = match (&card, item.entry().id) {
        (Some(card), None) => canvas.price(&deck.rules, card),
        (Some(card), Some(id)) => canvas.dim(id + " ").then(canvas.price(&deck.rules, card)),
        (None, _) => Row::new(),
    };
    let price = price.cut(width * 2 / 5);
    let (marker, style) = match is_selected {
        true => ("▸", theme.selected),
        false => (" ", Style::new()),
    };
    Row::of(marker, style)
        .right(held.unwrap_or_default(), 2, theme.good)
        .gap(1)
        .left(&item.name, width.saturating_sub(price.width + 6), style)
        .gap(1)
        .then(price)
}

fn described(canvas: &Canvas, item: &Item, card: Option<&Card>, area: Rect) -> Vec<Row> {
    let (deck, theme) = (canvas.model.deck(), canvas.theme);
    let mut rows = canvas.wrapped(&item.name, area, theme.title);
    let Some(card) = card else { return rows };
    let price = Row::new().gap(1).then(canvas.price(&deck.rules, card));
    match rows.pop_if(|row| row.width + price.width < area.width.into()) {
        Some(name) => rows.push(name.then(price)),
        None => rows.push(price),
    }
    let attack = card.entry.attack.filter(|_| !deck.rules.combat);
    let numbers = attack.map(|attack| ("attack", attack)).into_iter();
    let numbers = numbers.chain(card.entry.numbers.iter());
    let mut facts = vec![item.types.to_string()];
    facts.extend(numbers.map(|(name, value)| format!("{name} {value}")));
    facts.retain(|fact| !fact.is_empty());
    rows.extend(canvas.wrapped(&facts.join(", "), area, theme.dim));
    let lines = card.entry.text.iter().flat_map(|text| text.lines());
    rows.extend(lines.flat_map(|line| canvas.wrapped(line, area, Style::new())));
    rows
}
