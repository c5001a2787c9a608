//! The Balance view: the win split above a page of the designer's tools.

mod graphs;
mod sweep;

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::action::{Action, LabAction, Pane};
use crate::app::common::{knobs::KNOBS, split::SPLIT};
use crate::app::panes::lab::{self, BOTS, IMPACT, LabPane, Page};
use crate::app::panes::lab::{sweep::is_priced, tasks::is_article_match};
use crate::lab::design::{SCENARIOS, prices};
use crate::report::duel::{bot_table, impact_table};
use crate::ui::canvas::{Canvas, size, take_left, take_top};
use crate::ui::charts::{bar, thousands};
use crate::ui::parts::{fixes, split};
use crate::ui::row::Row;
use crate::ui::text::cut;

pub fn draw(canvas: &mut Canvas, pane: &LabPane, area: Rect) {
    let (model, page) = (canvas.model, pane.page);
    let [own, other] = model.bots.map(|bot| bot.name());
    let note = model
        .opponent()
        .map(|rival| canvas.dim(format!("against {} · bots {own}, {other}", rival.name)));
    let mut inside = canvas.pane(area, Pane::Lab, "Balance", note.unwrap_or_default());
    let width = usize::from(inside.width);
    let head = match (model.opponent(), model.slot(SPLIT).problem()) {
        (Some(_), None) => split::lines(canvas, width, true),
        (Some(_), Some(problem)) => {
            canvas.wrapped(&problem.headline(), inside, canvas.theme.warning)
        }
        (None, _) if model.deck().rules.combat => {
            vec![
                Row::new()
                    .plain(" No opponent yet. ")
                    .then(canvas.hint(Action::Opponent, "chooses one")),
            ]
        }
        (None, _) => canvas.wrapped(
            &format!(
                "{} has no duels. A task opens the article's decks.",
                model.deck().game.name
            ),
            inside,
            Style::new(),
        ),
    };
    canvas.head(&mut inside, head);
    let warning = model
        .slot(SPLIT)
        .latest()
        .and_then(|split| split.warnings.first())
        .filter(|_| model.opponent().is_some());
    let side = |letter: &str, name: &str, style| {
        Row::of(letter, style).plain(cut(name, (width / 2).saturating_sub(4)))
    };
    let warning = match (warning, model.opponent()) {
        (Some(warning), _) => Row::of(format!(" {warning}"), canvas.theme.warning),
        (None, Some(rival)) => side(" A ", &model.deck().name, canvas.theme.player).then(side(
            "  B ",
            &rival.name,
            canvas.theme.rival,
        )),
        (None, None) => Row::new(),
    };
    let tabs = canvas.tabs(&Page::NAMES, page as usize, width);
    canvas.head(
        &mut inside,
        vec![
            warning,
            tabs,
            Row::of("─".repeat(width), canvas.theme.border),
        ],
    );
    match page {
        Page::Tasks => tasks(canvas, pane, inside),
        _ if model.opponent().is_none() => {
            canvas.advice(
                inside,
                "This page needs a match.",
                &[
                    (Action::Opponent, "chooses an opponent"),
                    (Action::Open, "opens a deck that duels, such as hs-aggro"),
                ],
            );
        }
        Page::Cards => impact(canvas, pane, inside),
        Page::Fix => fixes::draw(canvas, inside, Pane::Lab, pane.row(model)),
        Page::Sweep => sweep::draw(canvas, pane, inside),
        Page::Graphs => graphs::draw(canvas, pane, inside),
        Page::Bots => bots(canvas, pane, inside),
    }
}

fn tasks(canvas: &mut Canvas, pane: &LabPane, mut area: Rect) {
    let (model, theme) = (canvas.model, canvas.theme);
    let selected = pane.row(model);
    let about = match SCENARIOS.get(selected) {
        Some(task) if pane.tasks.task == Some(selected) => format!(
            "{}. {} and {} turn {}.",
            task.goal,
            model.key(Action::More),
            model.key(Action::Fewer),
            task.free[0].replace('_', " ")
        ),
        Some(task) => {
            let decks = if is_article_match(model) {
                ""
            } else {
                " on the article's decks"
            };
            format!(
                "{}. {} starts it{decks}.",
                task.goal,
                model.key(LabAction::Choose)
            )
        }
        None => "A minion without stats gets card value + mana value × cost, rounded down.".into(),
    };
    let about = canvas.wrapped(&about, area, Style::new());
    canvas.rows(take_top(&mut area, 3), about);
    let mut chart = area;
    area = take_top(&mut chart, pane.rows(model).max(11));
    let list = take_left(&mut area, 24);
    canvas.list(list, selected, pane.rows(model), |canvas, row| {
        let (marker, style) = canvas.marker(Pane::Lab, row == selected);
        match SCENARIOS.get(row) {
            Some(task) => {
                let tick = if pane.tasks.solved[row] {
                    Row::of("[✓] ", theme.good)
                } else {
                    canvas.dim(if task.is_task { "[ ] " } else { "    " })
                };
                marker.then(tick).text(task.name, style).text(
                    if pane.tasks.task == Some(row) {
                        " ▶"
                    } else {
                        ""
                    },
                    theme.good,
                )
            }
            None => {
                let knob = KNOBS[row - SCENARIOS.len()];
                marker
                    .left(
                        knob.label,
                        12,
                        if style == Style::new() {
                            theme.dim
                        } else {
                            style
                        },
                    )
                    .right(knob.value(&model.deck().rules), 6, style)
            }
        }
    });
    if model.deck().rules.combat && is_priced(model.deck()) {
        price_table(canvas, pane, area, chart);
    }
}

fn price_table(canvas: &mut Canvas, pane: &LabPane, area: Rect, chart: Rect) {
    let (model, theme) = (canvas.model, canvas.theme);
    let prices = prices(
        &model.deck().rules,
        pane.tasks
            .pricing
            .as_ref()
            .and_then(|(earlier, _)| earlier.as_ref()),
    );
    let (most, cells) = (
        prices.iter().map(|price| price.worth).fold(1.0, f64::max),
        usize::from(area.width).saturating_sub(27).min(24),
    );
    let style = |is_payable| if is_payable { theme.bar } else { theme.dim };
    let bars: Vec<_> = prices
        .iter()
        .map(|price| {
            (
                price.cost.to_string(),
                f64::from(price.stats),
                style(price.is_payable),
            )
        })
        .collect();
    let top = (most / 5.0).ceil() * 5.0;
    canvas.columns(chart, "A minion's stats by its cost", &bars, (top, ""), &[]);
    let rows = prices.iter().map(|price| {
        let row = Row::new().plain(format!("{:>4}", price.cost)).right(
            format!("{0}/{0}", price.stats),
            7,
            theme.title,
        );
        let row = row
            .then(canvas.change(price.change as f64, 0, true))
            .text(format!("{:>7.2} ", price.worth), theme.dim);
        row.text(bar(f64::from(price.stats) / most, cells), theme.bar)
            .restyled((!price.is_payable).then_some(theme.dim))
    });
    let rows: Vec<Row> = std::iter::once(canvas.dim("cost  stats  step  worth"))
        .chain(rows)
        .collect();
    canvas.rows(area, rows);
}

fn impact(canvas: &mut Canvas, pane: &LabPane, mut area: Rect) {
    let (model, theme, slot) = (canvas.model, canvas.theme, canvas.model.slot(IMPACT));
    let Some(impact) = canvas.answer(area, slot) else {
        return;
    };
    let note = format!(
        " {} paired games. Most missed first.",
        thousands(impact.games)
    );
    canvas.foot(
        &mut area,
        vec![canvas.dim(note).then(canvas.progress(slot))],
    );
    let (rows, width) = (lab::impact_rows(impact), size(area).0);
    let table = impact_table(rows.iter().map(|(_, card)| *card));
    let table = table.pick(&["card", "swapped out", "when drawn", "when played"]);
    let side = |row: usize| [theme.player, theme.rival][rows[row].0];
    let mut listing = canvas.listing(
        &table,
        width.saturating_sub(2),
        (Pane::Lab, pane.row(model)),
        side,
    );
    let loss = |row: usize| -rows[row].1.swapped_out.unwrap_or_default().value;
    let most = (0..rows.len()).map(loss).fold(0.05, f64::max);
    let cells = width.saturating_sub(listing.width + 4).min(24);
    listing.append(|row| {
        let bar = bar(loss(row) / most, cells);
        Row::of(
            format!("{} {bar}", [" A", " B"][rows[row].0]).trim_end(),
            side(row),
        )
    });
    canvas.show(&mut area, listing, canvas.staleness(slot));
}

fn bots(canvas: &mut Canvas, pane: &LabPane, mut area: Rect) {
    let (model, slot) = (canvas.model, canvas.model.slot(BOTS));
    let Some(bots) = canvas.answer(area, slot) else {
        return;
    };
    let table = bot_table(bots).pick(&["A", "B", "wins", "verdict", "going first", "going second"]);
    let width = size(area).0;
    let mut listing = canvas.listing(
        &table,
        width.saturating_sub(2),
        (Pane::Lab, pane.row(model)),
        |_| Style::new(),
    );
    listing.heading = listing.heading.then(canvas.progress(slot));
    let room = width.saturating_sub(listing.width);
    listing.append(|row| {
        let (pair, rate) = &bots.rows[row];
        Row::of(
            if *pair == model.bots { " •" } else { "  " },
            canvas.theme.good,
        )
        .then_if_room(
            Row::new().gap(1).then(canvas.band(rate.overall.value, 20)),
            room,
        )
    });
    canvas.show(&mut area, listing, canvas.staleness(slot));
}
