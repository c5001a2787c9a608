//! The Dice pane's first page: the pool against the deck's costs.

mod figures;
mod pages;

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::action::{Action, DeckAction, DiceAction, Pane};
use crate::app::common::{dice::EQUATION, knobs::short};
use crate::app::panes::dice::{BEST, DicePane, EXACT, EXACT_BEFORE, Page, ROUNDS, SWAPS};
use crate::dice::{Equation, disagreement, opener_name};
use crate::game::view::Face;
use crate::report::dice::equation_table;
use crate::report::{Cell, cells};
use crate::stats::percent;
use crate::ui::canvas::{Canvas, size, take_top};
use crate::ui::charts::bar;
use crate::ui::costs::abbreviation;
use crate::ui::row::Row;
use crate::ui::table::Listing;
use figures::{details, dice_row};

pub fn draw(canvas: &mut Canvas, pane: &DicePane, area: Rect) {
    let (model, page) = (canvas.model, pane.page);
    let note = match (page, model.slot(EQUATION).latest()) {
        (Page::Pool, Some(sums)) => {
            let note = canvas.dim(format!("{} dice · {} open", sums.dice, sums.open));
            note.then_if_room(
                canvas.dim(format!(" · {} set · {} free", sums.set, sums.free)),
                usize::from(area.width).saturating_sub(13),
            )
        }
        (Page::Pool, None) => Row::new(),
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

/// Dead cards lead, then the table, and as much of the rest as there is room for.
fn pool(canvas: &mut Canvas, pane: &DicePane, mut area: Rect) {
    let model = canvas.model;
    let Some(equation) = canvas.answer(area, model.slot(EQUATION)) else {
        return;
    };
    let ((width, height), types, focused) =
        (size(area), pane.types(model), model.focus == Pane::Dice);
    if model.deck().lacks_costs() {
        let fetch = model
            .deck()
            .game
            .pool
            .is_some()
            .then_some((Action::FetchPool, "fetches the card pool"));
        let keys: Vec<_> = fetch
            .into_iter()
            .chain([(DeckAction::Edit.into(), "edits a card, in the Deck pane")])
            .collect();
        return canvas.advice(area, "No card has a cost yet.", &keys);
    }
    canvas.head(&mut area, vec![headline(canvas, width)]);
    let rows = types.len() + usize::from(focused || height >= types.len() + 6);
    if types.is_empty() {
        return canvas.advice(
            area,
            "There are no dice yet.",
            &[(DiceAction::AddType.into(), "adds a die")],
        );
    }
    if !focused && height < rows + 3 {
        canvas.head(
            &mut area,
            summary(
                canvas,
                equation,
                width,
                height
                    .saturating_sub(2)
                    .min(types.len().div_ceil((width / 18).max(1))),
            ),
        );
        return canvas.rows(area, words(canvas, area, equation));
    }
    let selected = pane.row(model);
    let mut listing = equation_listing(canvas, equation, &types, selected, width);
    // The total and the ratio give way to the verdict, unless the ratio is wanted.
    let total = listing.rows.pop().filter(|_| height >= rows + 5);
    listing.selected += usize::from(selected == types.len() && total.is_some());
    listing.rows.extend(total);
    listing
        .rows
        .extend((rows > types.len()).then(|| ratio_row(canvas, equation, selected == types.len())));
    let mut top = take_top(
        &mut area,
        1 + listing.rows.len().min(height.saturating_sub(4).max(2)),
    );
    canvas.show(&mut top, listing, canvas.staleness(model.slot(EQUATION)));
    let words = words(canvas, area, equation);
    canvas.head(&mut area, words);
    details(canvas, area);
}

fn headline(canvas: &Canvas, width: usize) -> Row {
    let (model, theme) = (canvas.model, canvas.theme);
    let Some(exact) = model.slot(EXACT).latest() else {
        return canvas.dim(format!(
            " {}",
            model
                .slot(EXACT)
                .problem()
                .map_or("Working…".into(), |problem| problem.headline())
        ));
    };
    let dead = exact.round_two.dead_cards;
    let change = model
        .slot(EXACT_BEFORE)
        .latest()
        .map_or(0.0, |before| dead.value - before.round_two.dead_cards.value);
    let row = Row::new()
        .gap(1)
        .text(Cell::mean(dead).to_string(), theme.title)
        .plain(if width >= 48 {
            " dead cards a round"
        } else {
            " dead a round"
        });
    let row = row
        .then(canvas.change(change, 2, false))
        .restyled(canvas.staleness(model.slot(EXACT)))
        .gap(1);
    let best = match model
        .slot(BEST)
        .latest()
        .and_then(|best| best.ranked.first())
    {
        Some(best) if best.dice == canvas.model.deck().dice => Row::of(
            if row.width + 15 <= width {
                "✓ the best dice"
            } else {
                "✓ best"
            },
            theme.good,
        ),
        Some(best) => {
            let brief = canvas
                .dim("best ")
                .plain(format!("{:.2}", best.round_two.dead_cards.value));
            brief.then_if_room(
                canvas.dim(": ").then(dice_row(canvas, &best.dice)),
                width.saturating_sub(row.width),
            )
        }
        None => canvas.progress(model.slot(BEST)),
    };
    row.then(best.restyled(canvas.staleness(model.slot(BEST))))
}

/// The types side by side, for a pane with few rows: dice, and costs against capacity.
fn summary(canvas: &Canvas, equation: &Equation, width: usize, rows: usize) -> Vec<Row> {
    let across = equation
        .types
        .len()
        .div_ceil(rows.max(1))
        .clamp(1, (width / 15).max(1));
    // Where not all fit, the overloaded types are the ones to see.
    let mut types: Vec<_> = equation.types.iter().collect();
    if types.len() > across * rows.max(1) {
        types.sort_by_key(|load| !load.is_overloaded());
    }
    let cell = |load: &&crate::dice::TypeLoad| {
        let name = abbreviation(&canvas.model.deck().rules, load.kind, Face::Class);
        let (mark, style) = if load.is_overloaded() {
            (" !", canvas.theme.bad)
        } else {
            ("", canvas.theme.dim)
        };
        let row = Row::new()
            .right(load.dice.to_string(), 2, Style::new())
            .gap(1)
            .text(name, canvas.theme.die(load.kind));
        row.text(
            format!(" {}/{}{mark}", load.costs, short(load.capacity)),
            style,
        )
    };
    let line = |loads: &[_]| {
        (0..).zip(loads).fold(Row::new(), |row, (at, load)| {
            row.tab(at * width / across).then(cell(load))
        })
    };
    let mut lines: Vec<Row> = types.chunks(across).take(rows.max(1)).map(line).collect();
    if let Some((last, hidden @ 1..)) = lines
        .last_mut()
        .zip(types.len().checked_sub(across * rows.max(1)))
    {
        *last = std::mem::take(last).text(format!(" +{hidden}"), canvas.theme.dim);
    }
    lines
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
    let mut table = equation_table(equation);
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
    let better =
        better.map(|_| format!("Other dice leave fewer cards dead: {key} takes the best."));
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
    let mut rows = canvas.wrapped(&[&verdict.finding, advice].join(" "), area, style);
    if rows.len() > area.height.into() {
        rows = canvas.wrapped(brief, area, style);
    }
    let mut snags = equation
        .snags
        .iter()
        .map(|snag| {
            (
                snag.kind,
                canvas.wrapped(&snag.to_string(), area, theme.warning),
            )
        })
        .collect::<Vec<_>>();
    // A missing type is what the verdict is about too, so it can wait until after it.
    let later = snags.split_off(
        snags
            .iter()
            .position(|(kind, _)| *kind == crate::dice::SnagKind::MissingType)
            .unwrap_or(snags.len()),
    );
    rows.splice(0..0, snags.into_iter().flat_map(|(_, rows)| rows));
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
    rows.extend(later.into_iter().flat_map(|(_, rows)| rows));
    rows
}
