//! The Game pane: one game, step by step.

mod cards;

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::action::{Action, Pane, Playback};
use crate::app::common::split::SPLIT;
use crate::app::panes::game::{self, GAME, GamePane};
use crate::deck::Deck;
use crate::game::view::{Player, StepKind, Watched};
use crate::stats::percent;
use crate::ui::canvas::{Canvas, size, take_bottom, take_left, take_top};
use crate::ui::charts::bar;
use crate::ui::parts::split;
use crate::ui::row::Row;
use crate::ui::text::wrap;
use cards::FRAMED_HEIGHT;

const LABEL: usize = 6;

pub fn draw(canvas: &mut Canvas, pane: &GamePane, area: Rect) {
    let (model, slot) = (canvas.model, canvas.model.slot(GAME));
    let decks: Vec<_> = match &model.replay {
        Some(replay) => replay.decks.iter().collect(),
        None => std::iter::once(model.deck())
            .chain(model.opponent())
            .collect(),
    };
    let is_live_duel = decks.len() == 2 && model.replay.is_none();
    let mut inside = canvas.pane(area, Pane::Game, "Game", note(canvas, pane));
    if model.focus == Pane::Game || (is_live_duel && inside.height >= 12) {
        canvas.under(inside, knobs(canvas, pane, inside.width.into()));
    }
    if is_live_duel && model.slot(SPLIT).problem().is_none() {
        let rows = split::lines(canvas, inside.width.into(), inside.height >= 12);
        canvas.head(&mut inside, rows);
    }
    let Some(watched) = canvas.answer(inside, slot) else {
        return;
    };
    let (width, height) = size(inside);
    let has_room_beside =
        height >= 4 || (height >= 2 && width >= 100) || (height == 3 && decks.len() == 1);
    if has_room_beside && width >= 70 {
        let table = take_left(&mut inside, width - (width * 34 / 100).min(60));
        let rule = take_left(&mut inside, 2);
        canvas.rows(rule, vec![Row::of("│", canvas.theme.border); height]);
        log(canvas, inside, watched);
        inside = table;
    } else if height > watched.table.players.len() {
        log(
            canvas,
            take_bottom(&mut inside, (height / 4).max(1)),
            watched,
        );
    }
    take_left(&mut inside, 1);
    match (&watched.table.players[..], &decks[..]) {
        ([a, b], [deck_a, deck_b]) => duel(canvas, inside, [(a, deck_a), (b, deck_b)]),
        ([alone], [deck]) => solitaire(canvas, inside, alone, deck),
        _ => {}
    }
}

fn note(canvas: &Canvas, pane: &GamePane) -> Row {
    let model = canvas.model;
    let mut parts = Vec::new();
    parts.extend(
        model
            .replay
            .as_ref()
            .map(|replay| format!("replay: {}", replay.label)),
    );
    if let Some(watched) = model.slot(GAME).latest() {
        let step = &watched.log[watched.shown];
        parts.push(match step.turn {
            _ if step.kind == StepKind::End => "game over".into(),
            0 => "the deal".into(),
            turn => format!("{} {turn}", model.deck().rules.turn_word()),
        });
    }
    parts.push(format!("seed {}", model.seed));
    let playing = if pane.autoplay {
        Row::of("▶ ", canvas.theme.good)
    } else {
        Row::new()
    };
    playing.text(parts.join(" · "), canvas.theme.dim)
}

/// The values that `+` and `-` change in place, starting late enough for the selected one to show.
fn knobs(canvas: &Canvas, pane: &GamePane, width: usize) -> Row {
    let model = canvas.model;
    if model.replay.is_some() {
        return canvas
            .hint(Action::Cancel, "leaves the replay")
            .gap(2)
            .then(canvas.hint(Playback::Autoplay, "plays it"));
    }
    let (rules, selected) = (&model.deck().rules, pane.row(model));
    let knobs = game::knobs(model)
        .iter()
        .map(|knob| (knob.label, knob.value(rules)));
    let mut all = Vec::new();
    for (label, value) in knobs.chain([("speed", format!("{}/s", pane.speed()))]) {
        let is_selected = all.len() == selected && model.focus == Pane::Game;
        let (marker, style) = canvas.marker(Pane::Game, is_selected);
        let label = marker.text(label, if is_selected { style } else { canvas.theme.dim });
        all.push(
            label
                .gap(1)
                .text(value, style)
                .gap(usize::from(width >= 90)),
        );
    }
    let fits = all.iter().map(|knob| knob.width).sum::<usize>() + 2 <= width;
    let start = if fits { 0 } else { selected.saturating_sub(1) };
    all.into_iter().skip(start).fold(Row::new(), Row::then)
}

/// The log up to the step shown, with earlier turns dimmed.
fn log(canvas: &mut Canvas, area: Rect, watched: &Watched) {
    let ((width, height), theme, now) = (size(area), canvas.theme, &watched.log[watched.shown]);
    let lines = watched.log[..=watched.shown].iter().rev().flat_map(|step| {
        let style = match step.kind {
            _ if step.turn != now.turn => theme.dim,
            StepKind::Turn => [theme.player, theme.rival][step.player % 2].patch(theme.title),
            StepKind::End => theme.good.patch(theme.title),
            StepKind::Loss => theme.bad,
            StepKind::Draw | StepKind::Play | StepKind::Attack => Style::new(),
        };
        let indent = move |(index, line): (usize, String)| {
            Row::new()
                .gap(usize::from(index > 0 || height == 1))
                .text(line, style)
        };
        let lines = if height == 1 {
            vec![step.text.clone()]
        } else {
            wrap(&step.text, width.saturating_sub(1))
        };
        // A sentence that is taller than the log shows its start.
        lines.into_iter().take(height).enumerate().map(indent).rev()
    });
    let mut rows: Vec<Row> = lines.take(height).collect();
    rows.reverse();
    if now.turn == 0
        && now.kind != StepKind::End
        && rows.len() < height
        && canvas.model.focus != Pane::Game
    {
        rows.push(canvas.hint(
            Playback::NextTurn,
            &format!("plays a {}", canvas.model.deck().rules.turn_word()),
        ));
    }
    canvas.rows(area, rows);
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
    let each = height / 2;
    let (board, hand) = match each {
        ..=2 => (each.saturating_sub(1), 0),
        3 | 4 => (1, 1),
        5 | 6 => (FRAMED_HEIGHT, 1),
        _ => (FRAMED_HEIGHT, FRAMED_HEIGHT),
    };
    let halves = [
        (1, take_top(&mut area, each.max(1))),
        (0, take_bottom(&mut area, each.max(1))),
    ];
    for (side, mut half) in halves {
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
