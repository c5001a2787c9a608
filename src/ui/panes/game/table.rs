//! The players' numbers and cards.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::cards::{self, FRAMED_HEIGHT};
use crate::app::snapshot::Snapshot;
use crate::deck::Deck;
use crate::game::view::{Player, Table};
use crate::stats::percent;
use crate::ui::canvas::{Canvas, size, take_bottom, take_left, take_top};
use crate::ui::charts::bar;
use crate::ui::row::Row;

const LABEL: usize = 6;

pub fn draw(canvas: &mut Canvas, area: Rect, table: &Table, decks: &[&Snapshot]) {
    match (&table.players[..], decks) {
        ([a, b], [deck_a, deck_b]) => duel(canvas, area, [(a, deck_a), (b, deck_b)]),
        ([alone], [deck]) => solitaire(canvas, area, alone, deck),
        _ => {}
    }
}

/// The rows that it takes to frame every card that is shown.
pub fn wanted_rows(table: &Table) -> usize {
    match &table.players[..] {
        [alone] => 2 + FRAMED_HEIGHT * (2 + usize::from(!alone.dice.is_empty())),
        players => {
            let zones = |player: &Player| 1 + usize::from(player.hidden.is_none());
            players
                .iter()
                .map(|player| 1 + FRAMED_HEIGHT * zones(player))
                .sum()
        }
    }
}

fn status(canvas: &Canvas, player: &Player, style: Style, width: usize) -> Row {
    let theme = canvas.theme;
    let mut row = Row::new();
    if let Some((now, full)) = player.health {
        let share = now as f64 / f64::from(full);
        row = row
            .left(&player.name, 12, style.patch(theme.title))
            .text(" ♥", theme.bad)
            .right(now.max(0).to_string(), 4, theme.title)
            .gap(1);
        row = row
            .text(
                bar(
                    share,
                    if width >= 60 {
                        10
                    } else {
                        5 * usize::from(width >= 44)
                    },
                ),
                if share > 0.3 { theme.good } else { theme.bad },
            )
            .gap(1);
    }
    if let Some((left, total)) = player.mana {
        let crystals = "◆".repeat(left.min(10) as usize)
            + &"◇".repeat(total.saturating_sub(left).min(10) as usize);
        row = row
            .text("mana ", theme.dim)
            .plain(format!("{left}/{total} "));
        row = if width >= 60 && total <= 10 {
            row.left(crystals, 11, theme.bar)
        } else {
            row.gap(1)
        };
    }
    let piles = [
        (
            "hand",
            player.hidden.unwrap_or(0) as u32,
            player.hidden.is_some(),
        ),
        ("pile", player.pile, true),
        ("prizes", player.prizes, false),
        ("discarded", player.discarded, false),
    ];
    let pile = |&(name, cards, _): &(&str, u32, bool)| {
        canvas.dim(format!("{name} ")).plain(format!("{cards}  "))
    };
    piles
        .iter()
        .filter(|(_, cards, always)| *cards > 0 || *always)
        .map(pile)
        .fold(row, |row, pile| row.then_if_room(pile, width + 2))
        .cut(width + 2)
}

fn zone(canvas: &mut Canvas, mut area: Rect, label: &str, draw: impl FnOnce(&mut Canvas, Rect)) {
    let labels = take_left(&mut area, LABEL);
    canvas.put(
        labels,
        usize::from(labels.height.saturating_sub(1) / 2),
        canvas.dim(label),
    );
    draw(canvas, area);
}

/// Deck B at the top and deck A at the bottom, their boards facing each other.
fn duel(canvas: &mut Canvas, mut area: Rect, sides: [(&Player, &Deck); 2]) {
    let (width, height) = size(area);
    // A hidden hand leaves its rows to the other.
    let is_hidden = sides[1].0.hidden.is_some();
    let each = if is_hidden {
        height.saturating_add(if height > 10 { 3 } else { 1 }) / 2
    } else {
        height / 2
    };
    let (board, hand) = match each {
        ..=2 => (each.saturating_sub(1), 0),
        3 | 4 => (1, 1),
        5 | 6 => (FRAMED_HEIGHT, 1),
        _ => (FRAMED_HEIGHT, FRAMED_HEIGHT),
    };
    let halves = [
        (
            1,
            take_top(&mut area, if is_hidden { 1 + board } else { each.max(1) }),
        ),
        (0, take_bottom(&mut area, each.max(1))),
    ];
    for (side, mut half) in halves {
        let hand = hand * usize::from(sides[side].0.hidden.is_none());
        let ((player, deck), style) =
            (sides[side], [canvas.theme.player, canvas.theme.rival][side]);
        let take = if side == 1 { take_top } else { take_bottom };
        let mut line = status(
            canvas,
            player,
            style,
            if board == 0 {
                29
            } else {
                width.saturating_sub(2)
            },
        );
        if board == 0 {
            let room = (width.saturating_sub(32), 1);
            let chips = cards::chips(canvas, &player.board, deck, style, room);
            line = chips.into_iter().fold(line.tab(31), Row::then);
        }
        canvas.put(take(&mut half, 1), 0, line);
        zone(canvas, take(&mut half, hand), "hand", |canvas, area| {
            cards::spread(canvas, area, &player.hand, deck, canvas.theme.border)
        });
        zone(canvas, take(&mut half, board), "board", |canvas, area| {
            cards::spread(canvas, area, &player.board, deck, style)
        });
    }
}

fn solitaire(canvas: &mut Canvas, mut area: Rect, player: &Player, deck: &Deck) {
    let (width, height) = size(area);
    let (style, has_dice) = (canvas.theme.player, !player.dice.is_empty());
    let zones = 2 + usize::from(has_dice);
    if height > zones + 1 {
        canvas.head(
            &mut area,
            vec![status(canvas, player, style, width.saturating_sub(2))],
        );
    }
    if height > zones {
        canvas.foot(&mut area, vec![next_draw(canvas, player, deck, width)]);
    }
    // The dice get frames first, then the hand, then the cards in play.
    let mut spare = usize::from(area.height).saturating_sub(zones);
    let mut rows = |wanted: bool| {
        let framed = wanted && spare >= FRAMED_HEIGHT - 1;
        spare -= if framed { FRAMED_HEIGHT - 1 } else { 0 };
        if framed {
            FRAMED_HEIGHT
        } else {
            usize::from(wanted)
        }
    };
    let (dice, hand, board) = (
        rows(has_dice),
        rows(!player.hand.is_empty()).max(1),
        rows(!player.board.is_empty()),
    );
    // An empty board leaves its row to the hand.
    let hand = if board == 0 { hand.max(2) } else { hand };
    cards::dice(canvas, take_top(&mut area, dice), &player.dice, deck);
    zone(
        canvas,
        take_bottom(&mut area, hand),
        "hand",
        |canvas, area| cards::spread(canvas, area, &player.hand, deck, style),
    );
    let gap = usize::from(area.height).saturating_sub(board) / 2;
    take_bottom(&mut area, gap);
    zone(
        canvas,
        take_bottom(&mut area, board),
        "board",
        |canvas, area| cards::spread(canvas, area, &player.board, deck, canvas.theme.player),
    );
}

/// The odds of the next draw: by tag, then for the likeliest cards.
fn next_draw(canvas: &Canvas, player: &Player, deck: &Deck, width: usize) -> Row {
    const MOST: usize = 8;
    let chances = || deck.cards.iter().zip(&player.next_draw);
    let of_tag = |tag: String| {
        let key = crate::syntax::fold(&tag);
        (
            chances()
                .filter(|(card, _)| card.has_tag(&key))
                .map(|(_, chance)| chance)
                .sum::<f64>(),
            tag,
        )
    };
    let mut items: Vec<(f64, String)> = deck
        .tag_totals()
        .into_iter()
        .take(MOST)
        .map(|total| of_tag(total.tag))
        .collect();
    if items.is_empty() {
        items = chances()
            .map(|(card, &chance)| (chance, card.name().to_owned()))
            .collect();
    }
    items.sort_by(|a, b| b.0.total_cmp(&a.0));
    let shown = items.iter().take(MOST).filter(|(chance, _)| *chance > 0.0);
    let row = canvas.dim("next").tab(LABEL);
    if player.pile == 0 {
        return row.text("the pile is empty", canvas.theme.dim);
    }
    // Sums of chances carry rounding error, and a certainty must show as one.
    let item = |(chance, name): &(f64, String)| {
        canvas
            .dim(format!("{name} "))
            .plain(format!("{}  ", percent((chance * 1e9).round() / 1e9)))
    };
    shown
        .map(item)
        .fold(row, |row, item| row.then_if_room(item, width))
}
