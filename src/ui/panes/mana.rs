//! `Mana` and `Tags`: the Dice pane's place, for a deck without dice.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::action::{Action, DeckAction, Pane};
use crate::app::panes::mana::{self, ManaPane, on_curve_lane};
use crate::deck::{Card, Pays};
use crate::lab::odds::not_read_note;
use crate::report::Cell;
use crate::stats::percent;
use crate::syntax::cost::{COLOURS, Faces};
use crate::syntax::plural;
use crate::ui::canvas::{Canvas, size};
use crate::ui::charts::{bar, level};
use crate::ui::row::Row;
use crate::ui::text::width_of;

/// Costs from this up share the curve's last column.
const DEAREST: usize = 7;

pub fn draw(canvas: &mut Canvas, pane: &ManaPane, area: Rect) {
    let (model, deck) = (canvas.model, canvas.model.deck());
    let on_tags = pane.shows_tags(model);
    let lands: u32 = deck
        .main()
        .filter(|(_, card)| card.is_land())
        .map(|(_, card)| card.count)
        .sum();
    let note = match deck.rules.pays {
        _ if on_tags => format!("of {}", plural(deck.size(), "card")),
        Pays::Lands if spells(canvas).next().is_none() => plural(lands, "land"),
        Pays::Lands => format!(
            "{} · mean cost {:.1}",
            plural(lands, "land"),
            mean_cost(canvas)
        ),
        _ => format!("mean cost {:.1}", mean_cost(canvas)),
    };
    let inside = canvas.pane(
        area,
        Pane::Dice,
        if on_tags { "Tags" } else { "Mana" },
        canvas.dim(note),
    );
    if model.focus == Pane::Dice && mana::has_costs(deck) {
        canvas.under(
            inside,
            canvas.tabs(&["mana", "tags"], usize::from(on_tags), inside.width.into()),
        );
    }
    if on_tags {
        tags(canvas, pane, inside)
    } else {
        costs(canvas, pane, inside)
    }
}

fn spells<'a>(canvas: &Canvas<'a>) -> impl Iterator<Item = (u32, &'a Card)> + Clone + use<'a> {
    canvas
        .model
        .deck()
        .main()
        .filter(|(_, card)| !card.is_land())
        .filter_map(|(_, card)| Some((card.cost.as_ref()?.total(), card)))
}

fn mean_cost(canvas: &Canvas) -> f64 {
    let sum = |of: fn(u32) -> u32| {
        spells(canvas)
            .map(|(cost, card)| f64::from(of(cost)) * f64::from(card.count))
            .sum::<f64>()
    };
    sum(|cost| cost) / sum(|_| 1).max(1.0) + 0.0
}

fn tags(canvas: &mut Canvas, pane: &ManaPane, area: Rect) {
    let (model, deck) = (canvas.model, canvas.model.deck());
    let totals = deck.tag_totals();
    if totals.is_empty() {
        let keys = [
            (DeckAction::Tags.into(), "tags a card"),
            (DeckAction::QuickTag.into(), "tags the whole list"),
        ];
        return canvas.advice(area, "No tags yet.", &keys);
    }
    let (selected, before) = (pane.row(model), model.baseline().tag_totals());
    let names = totals
        .iter()
        .map(|total| width_of(&total.tag))
        .max()
        .unwrap_or(0)
        .clamp(6, size(area).0.max(42) / 3)
        + 1;
    let (most, cells) = (
        totals
            .iter()
            .map(|total| total.cards)
            .max()
            .unwrap_or(0)
            .max(1),
        size(area).0.saturating_sub(names + 20).min(40),
    );
    canvas.list(area, selected, totals.len(), |canvas, row| {
        let (total, (marker, style)) = (&totals[row], canvas.marker(Pane::Dice, row == selected));
        let change = before
            .iter()
            .find(|old| old.tag == total.tag)
            .map_or(0.0, |old| f64::from(total.cards) - f64::from(old.cards));
        let row = marker.left(&total.tag, names, style).right(
            total.cards.to_string(),
            4,
            canvas.theme.title,
        );
        let row = row
            .right(
                if change == 0.0 {
                    String::new()
                } else {
                    format!("{change:+}")
                },
                4,
                canvas.theme.dim,
            )
            .gap(1);
        let share = percent(f64::from(total.cards) / f64::from(deck.size().max(1)));
        row.text(
            bar(f64::from(total.cards) / f64::from(most), cells),
            canvas.theme.bar,
        )
        .right(share, 7, canvas.theme.dim)
    });
}

fn curve(canvas: &Canvas, width: usize, tall: bool) -> Vec<Row> {
    let mut counts = [0; DEAREST + 1];
    spells(canvas).for_each(|(cost, card)| counts[(cost as usize).min(DEAREST)] += card.count);
    let (most, theme) = (
        f64::from(counts.iter().copied().max().unwrap_or(0).max(1)),
        canvas.theme,
    );
    let costs = usize::from(counts[0] == 0)..=DEAREST;
    let cell = (width.saturating_sub(7) / costs.clone().count()).clamp(3, 7);
    let name = |cost: usize| {
        if cost == DEAREST {
            format!("{cost}+")
        } else {
            cost.to_string()
        }
    };
    let column = |cost: usize, floor: f64, rows: f64| {
        level(f64::from(counts[cost]) / most * rows - floor).to_string()
    };
    if !tall {
        let held = || costs.clone().filter(|&cost| counts[cost] > 0);
        let line = |cell: &dyn Fn(usize) -> Row| {
            held().fold(canvas.dim(" cost"), |row, cost| row.gap(1).then(cell(cost)))
        };
        let bar = |cost| {
            canvas
                .dim(name(cost))
                .text(column(cost, 0.0, 1.0), theme.bar)
        };
        let forms = [
            line(&|cost| bar(cost).plain(format!("×{} ", counts[cost]))),
            line(&|cost| canvas.dim(name(cost) + ":").plain(counts[cost].to_string())),
        ];
        return vec![
            forms
                .into_iter()
                .find(|row| row.width <= width)
                .unwrap_or_else(|| line(&bar)),
        ];
    }
    let bars = |label: &str, floor: f64| {
        let top = |cost: usize| {
            if floor == 0.0 {
                counts[cost].to_string()
            } else {
                String::new()
            }
        };
        costs.clone().fold(canvas.dim(label), |row, cost| {
            row.text(
                column(cost, floor, 2.0).repeat(cell.saturating_sub(3).clamp(1, 3)),
                theme.bar,
            )
            .left(
                top(cost),
                cell - cell.saturating_sub(3).clamp(1, 3),
                Style::new(),
            )
        })
    };
    vec![
        bars("       ", 1.0),
        bars(" cards ", 0.0),
        costs.clone().fold(canvas.dim(" cost  "), |row, cost| {
            row.left(name(cost), cell, theme.dim)
        }),
    ]
}

/// For each colour, the cards that make it against the symbols that ask for it.
fn sources(canvas: &Canvas, width: usize) -> Row {
    let cards = || canvas.model.deck().main().map(|(_, card)| card);
    let colours = (0..COLOURS.len()).map(Faces::colour).filter_map(|colour| {
        let asked = |card: &Card| {
            card.cost
                .iter()
                .flat_map(|cost| &cost.symbols)
                .filter(|symbol| symbol.meets(colour))
                .count() as u32
                * card.count
        };
        let made: u32 = cards()
            .filter(|card| card.makes.iter().any(|mana| mana.meets(colour)))
            .map(|card| card.count)
            .sum();
        let symbols: u32 = cards().map(asked).sum();
        let is_made_alone = cards().any(|card| card.makes[..] == [colour]);
        let style = if made == 0 {
            canvas.theme.bad
        } else {
            Style::new()
        };
        (symbols > 0 || is_made_alone).then(|| {
            canvas
                .colours(colour, false)
                .text(format!(" {made}"), style)
                .text(format!("/{symbols} "), canvas.theme.dim)
        })
    });
    colours
        .fold(Row::new().gap(1), Row::then)
        .then_if_room(canvas.dim("sources/symbols"), width)
}

fn costs(canvas: &mut Canvas, pane: &ManaPane, mut area: Rect) {
    let (model, deck, slot) = (
        canvas.model,
        canvas.model.deck(),
        canvas.model.slot(on_curve_lane(canvas.model)),
    );
    let ((width, height), has_lands) = (size(area), deck.rules.pays == Pays::Lands);
    let mut head = curve(
        canvas,
        width,
        height >= if model.focus == Pane::Dice { 12 } else { 7 },
    );
    head.retain(|_| spells(canvas).next().is_some());
    head.extend(has_lands.then(|| sources(canvas, width)));
    let plain = deck
        .main()
        .filter(|(_, card)| card.is_land() && card.makes.is_empty() && !card.makes_no_mana());
    if let plain @ 1.. = plain.map(|(_, card)| card.count).sum::<u32>()
        && has_lands
    {
        head.push(Row::of(
            format!(" {} without colours.", plural(plain, "land")),
            canvas.theme.warning,
        ));
    }
    canvas.head(&mut area, head);
    if spells(canvas).next().is_none() {
        return canvas.advice(
            area,
            "No card has a cost yet.",
            &[(Action::FetchPool, "fetches them")],
        );
    }
    let Some(cards) = canvas.answer(area, slot) else {
        return;
    };
    let with_colours = has_lands && width >= 44;
    let names = width
        .saturating_sub(if with_colours { 24 } else { 16 })
        .min(44);
    let is_played = cards.iter().any(|card| card.is_played);
    if let Some(note) = not_read_note(deck).filter(|_| is_played && area.height > 3) {
        canvas.foot(
            &mut area,
            vec![Row::of(format!(" {note}."), canvas.theme.warning)],
        );
    }
    if area.height > 1 {
        let forms = match (is_played, has_lands) {
            (true, _) => [" paid on curve, played ±1", " on curve, played ±1"],
            (_, true) => [" paid on curve, lands only", " on curve, lands only"],
            _ => [" in hand on curve", " on curve"],
        };
        let heading = forms[usize::from(width_of(forms[0]) > names + 1)];
        let columns = format!(
            " turn  chance{}",
            if with_colours { " colours" } else { "" }
        );
        canvas.head(
            &mut area,
            vec![
                Row::new()
                    .left(heading, names + 1, canvas.theme.dim)
                    .text(columns, canvas.theme.dim),
            ],
        );
    }
    let selected = pane.row(model);
    canvas.list(area, selected, cards.len(), |canvas, row| {
        let (on_curve, (marker, style)) = (&cards[row], canvas.marker(Pane::Dice, row == selected));
        let row = marker.left(
            deck.cards.get(on_curve.card).map_or("", Card::name),
            names,
            style,
        );
        let row = row.plain(format!("{:>5}", on_curve.turn)).right(
            Cell::chance(on_curve.chance).value(),
            8,
            canvas.theme.title,
        );
        let colours = on_curve
            .colours
            .filter(|_| with_colours)
            .map(|figure| format!("{:>8}", Cell::chance(figure).value()));
        row.plain(colours.unwrap_or_default())
            .restyled(canvas.staleness(slot))
    });
}
