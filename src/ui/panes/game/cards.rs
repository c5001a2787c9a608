//! Cards on the table: framed where there is room, and as chips on one line where there is not.

use ratatui::layout::{Alignment, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Widget};

use crate::deck::{Card, Deck};
use crate::game::view::{CardView, Die, Face};
use crate::ui::canvas::{Canvas, size, take_left, take_top};
use crate::ui::costs::abbreviation;
use crate::ui::row::Row;
use crate::ui::text::{cut, width_of};

pub const FRAMED_HEIGHT: usize = 3;
const NARROWEST: usize = 9;
const WIDEST: usize = 30;

/// Cards that look alike, as one with their number.
fn stacks(cards: &[CardView]) -> Vec<(&CardView, usize)> {
    const MOST: usize = 60;
    let mut stacks: Vec<(&CardView, usize)> = Vec::new();
    for card in cards {
        match stacks.iter().position(|(top, _)| *top == card) {
            Some(stack) => stacks[stack].1 += 1,
            None if stacks.len() < MOST => stacks.push((card, 1)),
            None => {}
        }
    }
    stacks
}

/// A name without a first word that others in the deck share, or all would be cut to "Summon…".
fn short<'a>(name: &'a str, deck: &Deck) -> &'a str {
    let Some((first, mut rest)) = name.split_once(' ') else {
        return name;
    };
    let shares = |card: &&Card| card.name().split(' ').next() == Some(first);
    // Before a comma stands who the card is, as in "Trostani, Selesnya's Voice".
    if first.ends_with(',') || deck.cards.iter().take(200).filter(shares).count() < 2 {
        return name;
    }
    // As in "Seal of Cleansing" and "Blackwing - Bora".
    for link in ["- ", "of ", "the "] {
        rest = rest.trim_start_matches(link);
    }
    rest
}

/// The whole name if there is no limit, and else the short one, cut to it.
fn fitted(name: &str, deck: &Deck, limit: Option<usize>) -> String {
    limit.map_or_else(|| cut(name, 40), |limit| cut(short(name, deck), limit))
}

fn style_of(canvas: &Canvas, card: &CardView, owner: Style) -> Style {
    match card {
        CardView { dead: true, .. } => canvas.theme.bad,
        CardView { active: true, .. } => owner.patch(canvas.theme.title),
        CardView { resting: true, .. } => canvas.theme.dim,
        _ => owner,
    }
}

fn stats(canvas: &Canvas, card: &CardView) -> Option<Row> {
    let (attack, health) = card.stats?;
    let hurt = if card.damaged {
        canvas.theme.bad
    } else {
        Style::new()
    };
    Some(Row::new().plain(format!("{attack}/")).text(
        format!("{health}{}", if card.damaged { "!" } else { "" }),
        hurt,
    ))
}

fn chip(canvas: &Canvas, (card, copies): (&CardView, usize), name: String, owner: Style) -> Row {
    let stands_out = card.active || card.dead || card.resting;
    let style = if stands_out {
        style_of(canvas, card, owner)
    } else {
        Style::new()
    };
    let mut chip = Row::of(if card.dead { "✗" } else { "" }, style).text(name, style);
    if let Some(stats) = stats(canvas, card) {
        chip = chip.gap(1).then(stats);
    }
    if copies > 1 {
        chip = chip.text(format!("×{copies}"), canvas.theme.dim);
    }
    chip
}

/// The cards by name in so many columns and rows, with the number of those that do not fit.
/// Names are cut only as far as that takes.
pub fn chips(
    canvas: &Canvas,
    cards: &[CardView],
    deck: &Deck,
    owner: Style,
    (width, height): (usize, usize),
) -> Vec<Row> {
    let stacks = stacks(cards);
    let lay_out = |limit: Option<usize>| {
        let (mut rows, mut row, mut left) = (Vec::new(), Row::new(), cards.len());
        for &(card, copies) in &stacks {
            let chip = chip(
                canvas,
                (card, copies),
                fitted(&card.name, deck, limit),
                owner,
            );
            let is_last_row = rows.len() + 1 >= height;
            let for_count = if is_last_row && left > copies { 4 } else { 0 };
            let comma = canvas.dim(if row.width > 0 { ", " } else { "" });
            row = match row.width + comma.width + chip.width + for_count <= width {
                true => row.then(comma).then(chip),
                false if is_last_row => break,
                false => {
                    rows.push(row);
                    chip
                }
            };
            left -= copies;
        }
        rows.push(match left {
            _ if cards.is_empty() => canvas.dim("·"),
            0 => row,
            _ => row.text(format!(" +{left}"), canvas.theme.dim),
        });
        (rows, left)
    };
    let mut tries = [None, Some(20), Some(17), Some(14)]
        .into_iter()
        .map(lay_out);
    tries
        .find(|(_, left)| *left == 0)
        .unwrap_or_else(|| lay_out(Some(12)))
        .0
}

/// Draws cards in the area, in the form that its height allows.
pub fn spread(canvas: &mut Canvas, mut area: Rect, cards: &[CardView], deck: &Deck, owner: Style) {
    let (width, height) = size(area);
    if height < FRAMED_HEIGHT || cards.is_empty() {
        let rows = chips(canvas, cards, deck, owner, (width, height));
        take_top(&mut area, height.saturating_sub(1) / 2);
        return canvas.rows(area, rows);
    }
    let apart = cards.len() * NARROWEST <= width && cards.iter().any(|card| card.stats.is_some());
    let stacks = if apart {
        cards.iter().map(|card| (card, 1)).collect()
    } else {
        stacks(cards)
    };
    // With more cards than wide frames, a list that names them all says more.
    if stacks.len() * (NARROWEST + 4) > width && cards.iter().all(|card| card.stats.is_none()) {
        return canvas.rows(area, chips(canvas, cards, deck, owner, (width, height)));
    }
    let wanted =
        |card: &CardView, limit| NARROWEST.max(width_of(&fitted(&card.name, deck, limit)) + 2);
    let fits = |limit: &Option<usize>| {
        let widths = stacks.iter().map(|(card, _)| wanted(card, *limit));
        widths.sum::<usize>() <= width
    };
    let mut limits = std::iter::once(None).chain((NARROWEST - 2..WIDEST).rev().map(Some));
    let limit = limits.find(fits).unwrap_or(Some(NARROWEST - 2));
    let mut left = cards.len();
    for (card, copies) in stacks {
        let columns = wanted(card, limit);
        if columns + if left > copies { 3 } else { 0 } > area.width.into() {
            return canvas.put(area, 1, canvas.dim(format!("+{left}")));
        }
        let place = take_top(&mut take_left(&mut area, columns), FRAMED_HEIGHT);
        let name = fitted(&card.name, deck, limit);
        framed(canvas, place, (card, copies), deck, owner, &name);
        left -= copies;
    }
}

/// The cost on the top edge, the name in the middle, the stats on the bottom edge.
fn framed(
    canvas: &mut Canvas,
    area: Rect,
    (card, copies): (&CardView, usize),
    deck: &Deck,
    owner: Style,
    name: &str,
) {
    let width = size(area).0.saturating_sub(2);
    let known = card
        .card
        .and_then(|card| deck.cards.get(card))
        .filter(|known| known.name() == card.name);
    let cost = match known {
        Some(Card {
            cost: Some(cost),
            repeat,
            ..
        }) if cost.total() > 0 || repeat.is_none() => canvas.cost(&deck.rules, cost),
        Some(Card {
            repeat: Some(repeat),
            ..
        }) => canvas.dim("↻").then(canvas.cost(&deck.rules, repeat)),
        Some(Card { makes, .. }) if !makes.is_empty() => canvas.colours(makes[0], false),
        _ => Row::new().plain(card.cost.map(|cost| cost.to_string()).unwrap_or_default()),
    };
    let keywords: Vec<&str> = card.keywords.iter().map(|keyword| keyword.name()).collect();
    let note = match keywords[..] {
        _ if card.dead => "dead".into(),
        [] if card.resting => if card.stats.is_some() { "zz" } else { "used" }.into(),
        [only] if only.len() + stats(canvas, card).map_or(0, |stats| stats.width) < width => {
            only.to_owned()
        }
        _ => keywords
            .iter()
            .map(|&keyword| match keyword {
                "stealth" => "H".into(),
                _ => keyword[..1].to_uppercase(),
            })
            .collect(),
    };
    let note = Row::of(
        note,
        if card.dead {
            canvas.theme.bad
        } else {
            canvas.theme.dim
        },
    );
    let copies = Row::new().plain(if copies > 1 {
        format!("×{copies}")
    } else {
        String::new()
    });
    let stats = stats(canvas, card).unwrap_or_default();
    let (border, style) = match card {
        CardView { active: true, .. } => (BorderType::Thick, canvas.theme.title),
        CardView { resting: true, .. } => (BorderType::Rounded, canvas.theme.dim),
        _ => (BorderType::Rounded, Style::new()),
    };
    let block = Block::bordered()
        .border_type(border)
        .border_style(style_of(canvas, card, owner))
        .title_top(cost.cut(width.saturating_sub(copies.width)).line())
        .title_top(copies.line().right_aligned())
        .title_bottom(note.cut(width.saturating_sub(stats.width)).line())
        .title_bottom(stats.line().right_aligned());
    canvas.put(block.inner(area), 0, Row::of(name, style));
    block.render(area, &mut canvas.buffer);
}

/// Dice as dice: the face in the middle, and under it what became of the die.
pub fn dice(canvas: &mut Canvas, mut area: Rect, dice: &[Die], deck: &Deck) {
    let (width, height) = size(area);
    let name = |die: &Die| abbreviation(&deck.rules, die.kind, die.face);
    let framed = height >= FRAMED_HEIGHT
        && dice
            .iter()
            .map(|die| width_of(&name(die)) + 2)
            .sum::<usize>()
            <= width;
    let mut line = Row::new();
    for die in dice {
        let style = if die.spent {
            canvas.theme.die(die.kind).dim()
        } else {
            canvas.theme.die(die.kind)
        };
        let (name, letters) = (name(die), width_of(&name(die)));
        let pips = match die.face {
            Face::Power => "★",
            Face::Class => "●",
            Face::Basic => "○",
        };
        let fate = if die.stranded {
            "!"
        } else if die.spent {
            "✓"
        } else {
            ""
        };
        if framed {
            let style = if die.stranded {
                canvas.theme.bad
            } else {
                style
            };
            let place = take_top(&mut take_left(&mut area, letters + 2), FRAMED_HEIGHT);
            let block = Block::bordered()
                .border_type(BorderType::Rounded)
                .border_style(style)
                .title_alignment(Alignment::Center)
                .title_top(pips)
                .title_bottom(fate);
            canvas.put(block.inner(place), 0, Row::of(name, style));
            block.render(place, &mut canvas.buffer);
        } else {
            line = line.text(format!("{pips}{name}{fate:1}"), style);
        }
    }
    if !framed {
        canvas.put(area, height / 2, line);
    }
}
