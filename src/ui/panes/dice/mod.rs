//! The Dice pane's first page: the pool against the deck's costs.

mod figures;
mod pages;

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::action::{Action, DeckAction, DiceAction, Pane};
use crate::app::common::{dice::EQUATION, knobs::short};
use crate::app::panes::dice::{BEST, DicePane, EXACT, EXACT_BEFORE, Page, ROUNDS, SWAPS};
use crate::dice::{Equation, disagreement, opener_name};

use crate::report::dice::equation_table;
use crate::report::{Cell, cells};
use crate::stats::percent;
use crate::syntax::Problem;
use crate::ui::canvas::{Canvas, size, take_top};
use crate::ui::charts::bar;

use crate::ui::row::Row;
use crate::ui::table::Listing;
use figures::{details, dice_row};

pub fn draw(canvas: &mut Canvas, pane: &DicePane, area: Rect) {
    let (model, page) = (canvas.model, pane.page);
    let note = match (page, model.slot(EQUATION).latest()) {
        (Page::Pool, Some(sums)) if model.focus == Pane::Dice => canvas.dim(format!(
            "{} dice · {} open · {} set · {} free",
            sums.dice, sums.open, sums.set, sums.free
        )),
        (Page::Pool, _) => dice_row(canvas, &model.deck().dice),
        (Page::Best, _) => canvas
            .dim("best dice")
            .then(canvas.progress(model.slot(BEST))),
        (Page::Swaps, _) => canvas
            .dim(format!("{} swaps", opener_name(&model.deck().rules)))
            .then(canvas.progress(model.slot(SWAPS))),
        (Page::Rounds, _) => canvas
            .dim("played rounds")
            .then(canvas.progress(model.slot(ROUNDS))),
    };
    let inside = canvas.pane(area, Pane::Dice, "Dice", note);
    if model.focus == Pane::Dice {
        canvas.under(
            inside,
            canvas.tabs(&Page::NAMES, page as usize, inside.width.into()),
        );
    }
    match page {
        Page::Pool => pool(canvas, pane, inside),
        Page::Best => pages::best(canvas, pane, inside),
        Page::Swaps => pages::swaps(canvas, pane, inside),
        Page::Rounds => pages::rounds(canvas, pane, inside),
    }
}

/// Dead cards and the verdict lead. The table and the rest come with room or the focus.
fn pool(canvas: &mut Canvas, pane: &DicePane, mut area: Rect) {
    let model = canvas.model;
    let Some(equation) = canvas.answer(area, model.slot(EQUATION)) else {
        return;
    };
    if model.deck().lacks_costs() {
        let keys = [
            (Action::FetchPool, "fetches the card pool"),
            (DeckAction::Edit.into(), "edits a card"),
        ];
        return canvas.advice(area, "No card has a cost yet.", &keys);
    }
    let types = pane.types(model);
    if types.is_empty() {
        let keys = [(DiceAction::AddType.into(), "adds a die")];
        return canvas.advice(area, "There are no dice yet.", &keys);
    }
    let (width, height) = size(area);
    let focused = model.focus == Pane::Dice;
    let has_table = focused || height >= types.len() + 4;
    canvas.head(&mut area, headline(canvas, width, has_table));
    if !has_table {
        return canvas.rows(area, words(canvas, area, equation));
    }
    let selected = pane.row(model);
    let mut listing = equation_listing(canvas, equation, &types, selected, width);
    // The total and the ratio give way to the verdict, unless the ratio can be selected.
    let total = listing.rows.pop().filter(|_| height >= types.len() + 6);
    let is_on_ratio = selected == types.len();
    listing.selected += usize::from(is_on_ratio && total.is_some());
    listing.rows.extend(total);
    if focused || height >= types.len() + 7 {
        listing.rows.push(ratio_row(canvas, equation, is_on_ratio));
    }
    let rows = listing.rows.len().min(height.saturating_sub(4).max(2));
    let mut top = take_top(&mut area, 1 + rows);
    canvas.show(&mut top, listing, canvas.staleness(model.slot(EQUATION)));
    let words = words(canvas, area, equation);
    canvas.head(&mut area, words);
    details(canvas, area);
}

/// The dead cards, and the fewest that any dice leave: on one row if `terse`, else on two.
fn headline(canvas: &Canvas, width: usize, terse: bool) -> Vec<Row> {
    let (model, theme) = (canvas.model, canvas.theme);
    let (exact, best) = (model.slot(EXACT), model.slot(BEST));
    let Some(dead) = exact.latest().map(|exact| exact.round_two.dead_cards) else {
        let why = exact.problem().map_or("Working…".into(), Problem::headline);
        return vec![canvas.dim(format!(" {why}"))];
    };
    let before = model.slot(EXACT_BEFORE).latest();
    let change = before.map_or(0.0, |before| dead.value - before.round_two.dead_cards.value);
    let now = Row::of(format!(" {}", Cell::mean(dead)), theme.title)
        .plain(" dead cards a round")
        .then(canvas.change(change, 2, false))
        .restyled(canvas.staleness(exact));
    let [short, long] = match best.latest().and_then(|best| best.ranked.first()) {
        Some(best) if best.dice == model.deck().dice => {
            [" ✓ best", " ✓ These are the best dice."].map(|words| Row::of(words, theme.good))
        }
        Some(best) => {
            let dead = Cell::mean(best.round_two.dead_cards).value();
            let long = format!(" The best dice leave {dead} unpaid.");
            [format!(" best {dead}"), long].map(|words| Row::new().plain(words))
        }
        None => [(); 2].map(|()| canvas.progress(best)),
    }
    .map(|row| row.restyled(canvas.staleness(best)));
    match terse {
        true if now.width + long.width <= width => vec![now.then(long)],
        true => vec![now.then(short)],
        false => vec![now, long],
    }
}

/// A row for each of `types`, with its load drawn, and then their total.
fn equation_listing(
    canvas: &Canvas,
    equation: &Equation,
    types: &[usize],
    selected: usize,
    width: usize,
) -> Listing {
    let (deck, theme) = (canvas.model.deck(), canvas.theme);
    let place = |row: usize| {
        equation
            .types
            .iter()
            .position(|load| Some(&load.kind) == types.get(row))
    };
    let mut table = equation_table(equation, width < 70);
    let worked = std::mem::take(&mut table.rows);
    for (row, &kind) in types.iter().enumerate() {
        let idle = || cells![&deck.rules.dice_types[kind].name, deck.dice[kind]];
        table.row(place(row).map_or_else(idle, |place| worked[place].clone()));
    }
    table.rows.extend(worked.last().cloned());
    let table = table.pick(&[
        "type",
        "dice",
        "open",
        "need",
        "costs",
        "capacity",
        "overdrawn",
    ]);
    let selected_type = if selected < types.len() {
        selected
    } else {
        usize::MAX
    };
    let colour = |row: usize| types.get(row).map_or(theme.dim, |&kind| theme.die(kind));
    let mut listing = canvas.listing(
        &table,
        width.saturating_sub(2),
        (Pane::Dice, selected_type),
        colour,
    );
    let room = width.saturating_sub(listing.width);
    let scale = equation
        .types
        .iter()
        .map(|load| load.capacity.max(load.costs.into()))
        .fold(1.0, f64::max);
    listing.append(|row| {
        let Some(load) = place(row).map(|place| &equation.types[place]) else {
            return Row::new();
        };
        let (mark, style) = if load.is_overloaded() {
            (" !", theme.bad)
        } else {
            (" ✓", theme.good)
        };
        let bar = bar(
            f64::from(load.costs) / scale,
            room.saturating_sub(4).min(16),
        );
        Row::of(format!("{mark} {bar}").trim_end(), style)
    });
    Listing {
        selected,
        ..listing
    }
}

fn ratio_row(canvas: &Canvas, equation: &Equation, selected: bool) -> Row {
    let (marker, style) = canvas.marker(Pane::Dice, selected);
    let [second, third] = equation.risk.map(|risk| risk.map_or("-".into(), percent));
    marker
        .text("ratio", style)
        .plain(format!("{:>4}", short(equation.ratio)))
        .text(
            format!("  risk {second}, round 3 {third}"),
            canvas.theme.dim,
        )
}

/// What stands in the way, then the equation's verdict, then where the exact figures disagree with it.
fn words(canvas: &Canvas, area: Rect, equation: &Equation) -> Vec<Row> {
    let (theme, verdict) = (canvas.theme, &equation.verdict);
    let style = if verdict.overloaded.is_some() {
        theme.bad
    } else {
        theme.good
    };
    let best = canvas
        .model
        .slot(BEST)
        .fresh()
        .and_then(|best| best.ranked.first());
    let key = canvas.model.key(DiceAction::ApplyBest);
    let better = best.filter(|best| {
        let now = canvas.model.slot(EXACT).fresh();
        now.is_some_and(|now| {
            best.round_two.dead_cards.value < now.round_two.dead_cards.value - 0.005
        })
    });
    let better = better.map(|_| format!("{key} takes the best dice."));
    let [advice, brief] = match best {
        // The equation sees no move that helps, and the exact figures know better.
        _ if verdict.overloaded.is_some() && verdict.best_move.is_none() && better.is_some() => {
            [better.as_deref().unwrap_or_default(); 2]
        }
        // The equation's move would only undo what the exact figures found.
        Some(best) if verdict.best_move.is_some() && best.dice == canvas.model.deck().dice => [
            "Yet no other dice leave fewer cards dead.",
            "No other dice do better.",
        ],
        _ => [
            verdict.advice.as_deref().unwrap_or_default(),
            &verdict.brief,
        ],
    };
    let gist = verdict.finding.split(':').next().unwrap_or_default();
    let gist = gist.trim_end_matches('.');
    let forms = [
        format!("{} {advice}", verdict.finding),
        format!("{gist}. {advice}"),
    ];
    let mut forms = forms.iter().map(|form| canvas.wrapped(form, area, style));
    let fitting = forms.find(|rows| rows.len() <= area.height.into());
    let mut rows = fitting.unwrap_or_else(|| canvas.wrapped(brief, area, style));
    // A missing type is what the verdict is about too, so it can wait until after it.
    let snags = |is_missing_type: bool| {
        let all = equation.snags.iter();
        all.filter(move |snag| snag.is_missing_type == is_missing_type)
            .flat_map(|snag| canvas.wrapped(&snag.text, area, theme.warning))
    };
    rows.splice(0..0, snags(false));
    let exact = canvas
        .model
        .slot(EXACT)
        .fresh()
        .and_then(|exact| disagreement(equation, exact));
    rows.extend(
        exact
            .iter()
            .flat_map(|sentence| canvas.wrapped(sentence, area, Style::new())),
    );
    rows.extend(snags(true));
    rows
}
