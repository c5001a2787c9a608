//! The Odds pane's first page: the key cards and the questions, each with its change and its curve.

mod caveats;
mod pages;
mod what_if;

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::action::{Action, DeckAction, OddsAction, Pane};
use crate::app::common::figures::{FIGURES, Figures, PLAYED, leading};
use crate::app::panes::odds::{self, FIGURES_BEFORE, Line, OddsPane, PLAYED_BEFORE, Page};
use crate::deck::{SavedQuestion, Seat};
use crate::lab::odds::{Answer, Consistency, KeyOdds};
use crate::report::Cell;
use crate::stats::Figure;
use crate::syntax::Problem;
use crate::ui::canvas::{Canvas, size, window};
use crate::ui::row::Row;
use crate::ui::text::{width_of, wrap};
use caveats::{assumptions, not_read, played_rows, untyped, warnings};
use what_if::what_if;

struct Columns {
    label: usize,
    /// One more and one fewer of the selected card have columns of their own.
    gains: bool,
    curve: usize,
    /// There are rows enough for a long name to go on under itself.
    wraps: bool,
}

/// How much stands under a question.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    Bare,
    Played,
    Read,
}

pub fn draw(canvas: &mut Canvas, pane: &OddsPane, area: Rect) {
    let (model, page) = (canvas.model, pane.page);
    let mut inside = canvas.pane(
        area,
        Pane::Odds,
        "Odds",
        assumptions(canvas, pane, usize::from(area.width).saturating_sub(14)),
    );
    if model.focus == Pane::Odds || page != Page::Questions {
        canvas.under(
            inside,
            canvas.tabs(&Page::NAMES, page as usize, inside.width.into()),
        );
    }
    if matches!(page, Page::HowMany | Page::Compare | Page::Tune) && inside.height > 6 {
        let warnings = untyped(canvas).into_iter().chain(not_read(canvas));
        canvas.foot(&mut inside, warnings.collect());
    }
    if page == Page::Questions {
        questions(canvas, pane, inside)
    } else {
        pages::draw(canvas, pane, inside)
    }
}

fn questions(canvas: &mut Canvas, pane: &OddsPane, mut area: Rect) {
    let (model, slot) = (canvas.model, canvas.model.slot(FIGURES));
    let mut lines = Line::all(model.deck());
    // Beside questions of the user's own, the cards in hand and the score are detail.
    let is_brief = model.focus != Pane::Odds && !model.deck().questions.is_empty();
    lines.retain(|&line| !is_brief || line != Line::InHand);
    if lines.is_empty() {
        let keys = [
            (Action::Starter, "adds the game's usual questions"),
            (DeckAction::ToggleKey.into(), "marks a key card"),
            (OddsAction::Build.into(), "asks your own"),
        ];
        return canvas.advice(area, "What is a good hand for this deck?", &keys);
    }
    let Some(figures) = canvas.answer(area, slot) else {
        return;
    };
    let (width, height) = size(area);
    let (gains, curve) = (
        width >= 56 && odds::tuned_card(model).is_some(),
        if width >= 64 { 11 } else { 8 },
    );
    let names = || model.deck().questions.iter().map(SavedQuestion::label);
    // Far from their names, the figures would be hard to follow.
    let widest = names().map(width_of).fold(28, usize::max) + 2;
    let mut columns = Columns {
        label: width
            .saturating_sub(15 + curve + if gains { 11 } else { 0 })
            .min(widest),
        gains,
        curve,
        wraps: true,
    };
    let selected = pane.line(model);
    let rows_used = lines.len() + played_rows(canvas) + 1;
    let mut footer = warnings(canvas, height >= rows_used + 2);
    footer.extend(
        selected
            .and_then(|line| what_if(canvas, line, gains, area))
            .into_iter()
            .flatten(),
    );
    footer.truncate(height.saturating_sub(3));
    canvas.foot(&mut area, footer);
    // Every question has its reading under it where all fit; else the selected one, if this pane is in use.
    let plain_rows = lines.len()
        + usize::from(figures.consistency.is_some())
        + usize::from(lines.contains(&Line::InHand));
    let (mut spare, played) = (
        usize::from(area.height).saturating_sub(plain_rows),
        played_rows(canvas),
    );
    let for_names: usize = names()
        .map(|name| name_rows(name, &columns).len() - 1)
        .sum();
    columns.wraps = spare > played + for_names;
    spare -= if columns.wraps { for_names } else { 0 };
    let needed = model.deck().questions.len() + played;
    let detail = |line: Line| match (Some(line) == selected, model.focus == Pane::Odds) {
        (true, true) => Detail::Read,
        _ if spare >= needed + usize::from(gains) => Detail::Read,
        (true, false) if spare > 0 => Detail::Played,
        _ if spare >= played + usize::from(gains) => Detail::Played,
        _ => Detail::Bare,
    };
    if !model.deck().questions.is_empty() && (gains || spare > 0) {
        let by_turn = format!("by {}", model.deck().rules.turn_word());
        canvas.head(
            &mut area,
            vec![heading(canvas, &columns, "Questions", &by_turn)],
        );
    }
    let (mut rows, mut end_of_selected) = (Vec::new(), 0);
    let near = window(
        lines
            .iter()
            .position(|&line| Some(line) == selected)
            .unwrap_or(0),
        lines.len(),
        area.height.into(),
    );
    let mut start_of_selected = 0;
    for &line in &lines[near.clone()] {
        let start = rows.len();
        if line == lines[model.deck().questions.len().min(lines.len() - 1)]
            && !matches!(line, Line::Question(_))
        {
            rows.push(heading(canvas, &columns, "Key cards", "average"));
        }
        rows.extend(line_rows(
            canvas,
            pane,
            area,
            figures,
            line,
            &columns,
            detail(line),
        ));
        if Some(line) == selected {
            (start_of_selected, end_of_selected) = (start, rows.len());
        }
    }
    let start = end_of_selected
        .saturating_sub(area.height.into())
        .min(start_of_selected);
    canvas.thumb(area, near, lines.len().max(rows.len()));
    let stale = canvas.staleness(slot);
    let rows = rows.into_iter().skip(start).map(|row| row.restyled(stale));
    canvas.head(&mut area, rows.collect());
    if let Some(Line::Question(index)) = selected {
        chart(canvas, area, figures, index);
    }
}

/// The selected question on each turn, in the room that is left.
fn chart(canvas: &mut Canvas, area: Rect, figures: &Figures, index: usize) {
    let (model, theme) = (canvas.model, canvas.theme);
    let question = &model.deck().questions[index];
    let both = [Some(figures), model.slot(PLAYED).latest()];
    let Some(Ok(Answer { by_turn, .. })) = leading(both, index, question) else {
        return;
    };
    let bar = |(turn, figure): (u32, &Option<Figure>)| {
        let style = if turn == model.turn {
            theme.dealt
        } else {
            theme.bar
        };
        (
            turn.to_string(),
            figure.map_or(0.0, |figure| figure.value * 100.0),
            style,
        )
    };
    let bars: Vec<_> = (0..).zip(by_turn).map(bar).collect();
    if bars.windows(2).any(|pair| pair[0].1 != pair[1].1) {
        let title = format!(
            "{}, by {}",
            question.label(),
            model.deck().rules.turn_word()
        );
        canvas.columns(area, &title, &bars, (100.0, "%"), &[]);
    }
}

fn heading(canvas: &Canvas, columns: &Columns, first: &str, last: &str) -> Row {
    let gains = if columns.gains { "    +1   -1" } else { "" };
    let row = Row::new()
        .gap(1)
        .left(first, columns.label, canvas.theme.dim);
    row.text(format!(" chance   +/-{gains} {last}"), canvas.theme.dim)
}

fn line_rows(
    canvas: &Canvas,
    pane: &OddsPane,
    area: Rect,
    figures: &Figures,
    line: Line,
    columns: &Columns,
    detail: Detail,
) -> Vec<Row> {
    let (model, before) = (canvas.model, canvas.model.slot(FIGURES_BEFORE).latest());
    let (marker, style) = canvas.marker(Pane::Odds, pane.line(model) == Some(line));
    let lead = |label: &str| marker.clone().left(label, columns.label, style);
    let Line::Question(index) = line else {
        let Some(now) = &figures.consistency else {
            return Vec::new();
        };
        let mut rows = vec![key_row(
            canvas,
            lead,
            line,
            [
                Some(now),
                before.and_then(|before| before.consistency.as_ref()),
            ],
            columns,
        )];
        if line == Line::InHand {
            let [now, before] = [Some(figures), before]
                .map(|figures| pane.consistency(figures?).map(|figures| figures.score()));
            let row = Row::new()
                .gap(1)
                .left(
                    if columns.label >= 17 {
                        "Consistency score"
                    } else {
                        "Consistency"
                    },
                    columns.label,
                    Style::new(),
                )
                .right(format!("{:.3}", now.unwrap_or(0.0)), 7, canvas.theme.title);
            rows.push(row.then(canvas.change(
                now.zip(before).map_or(0.0, |(now, before)| now - before),
                3,
                true,
            )));
        }
        return rows;
    };
    let question = &model.deck().questions[index];
    let answer = match leading(
        [Some(figures), model.slot(PLAYED).latest()],
        index,
        question,
    ) {
        None => return vec![lead(question.label())],
        Some(Err(problem)) => {
            return broken(
                canvas,
                area,
                lead(question.label()),
                problem,
                detail == Detail::Read,
            );
        }
        Some(Ok(answer)) => answer,
    };
    // A rough figure would show a change that is only luck.
    let before = match answer.is_played {
        true => model
            .slot(PLAYED_BEFORE)
            .latest()
            .filter(|_| answer.figure.margin() < 0.011),
        false => before,
    };
    let earlier = before
        .and_then(|before| before.answer(index, question)?.as_ref().ok())
        .map(|answer| answer.figure);
    let by_turn: Vec<Option<f64>> = answer
        .by_turn
        .iter()
        .map(|figure| figure.map(|figure| figure.value))
        .collect();
    let has_second_row = answer.is_played && detail >= Detail::Played;
    let margin = Cell::chance(answer.figure).margin();
    let chance =
        match earlier.filter(|earlier| (earlier.value - answer.figure.value).abs() >= 0.0005) {
            None if !has_second_row && !margin.is_empty() => Row::new()
                .right(Cell::chance(answer.figure).value(), 7, canvas.theme.title)
                .right(margin, 6, canvas.theme.dim),
            _ => canvas.chance(answer.figure, earlier),
        };
    let name = name_rows(question.label(), columns);
    let mut rows = vec![
        lead(&name[0])
            .then(chance)
            .then(gains(canvas, line, columns))
            .gap(1)
            .then(canvas.curve(&by_turn, model.turn as usize, columns.curve)),
    ];
    rows.extend(
        name[1..]
            .iter()
            .map(|rest| Row::new().gap(2).text(rest, style)),
    );
    if has_second_row {
        let unplayed = figures
            .answer(index, question)
            .and_then(|answer| answer.as_ref().ok());
        rows.push(played_row(canvas, answer, unplayed));
    }
    if answer.is_played {
        let stale = canvas.staleness(model.slot(PLAYED));
        rows = rows.into_iter().map(|row| row.restyled(stale)).collect();
    }
    if detail == Detail::Read {
        rows.extend(reading(
            canvas,
            area,
            answer,
            question.seat,
            pane.line(model) == Some(line) && model.focus == Pane::Odds,
        ));
    }
    rows
}

fn name_rows(name: &str, columns: &Columns) -> Vec<String> {
    const MOST_ROWS: usize = 3;
    let rows = wrap(name, columns.label);
    if columns.wraps && rows.len() <= MOST_ROWS {
        rows
    } else {
        vec![name.to_owned()]
    }
}

/// A played figure's margin, and what the cards give when none is played.
fn played_row(canvas: &Canvas, answer: &Answer, unplayed: Option<&Answer>) -> Row {
    let words = format!("   played {}", Cell::chance(answer.figure).margin());
    let row = canvas.dim(words.trim_end());
    match (unplayed, mean_turn(canvas, answer)) {
        (Some(unplayed), _) => row
            .text(" · unplayed ", canvas.theme.dim)
            .text(Cell::chance(unplayed.figure).value(), canvas.theme.dealt),
        (None, Some(mean)) => row.text(format!(" · {mean}"), canvas.theme.dim),
        (None, None) => row,
    }
}

fn mean_turn(canvas: &Canvas, answer: &Answer) -> Option<String> {
    let word = canvas.model.deck().rules.turn_word();
    Some(format!("mean {word} {:.1}", answer.mean_turn?.turn.value))
}

fn broken(canvas: &Canvas, area: Rect, lead: Row, problem: &Problem, explain: bool) -> Vec<Row> {
    let mut rows = vec![lead.text(" ✗ ", canvas.theme.bad).text(
        if explain {
            "cannot be asked"
        } else {
            &problem.cause
        },
        canvas.theme.bad,
    )];
    rows.extend(
        canvas
            .wrapped(&problem.cause, area, canvas.theme.bad)
            .into_iter()
            .filter(|_| explain),
    );
    rows
}

fn reading(
    canvas: &Canvas,
    area: Rect,
    answer: &Answer,
    seat: Option<Seat>,
    in_full: bool,
) -> Vec<Row> {
    let text = format!(
        "{}{}",
        answer.reading,
        seat.map(|seat| format!("; going {}", seat.name()))
            .unwrap_or_default()
    );
    if !in_full {
        return vec![canvas.dim(format!("   {text}"))];
    }
    let indented = Rect {
        width: area.width.saturating_sub(2),
        ..area
    };
    let text = match (mean_turn(canvas, answer), answer.mean_turn) {
        (Some(words), Some(mean)) => format!(
            "{text}; {words} in the {} that get there by {}",
            Cell::chance(mean.share).value(),
            mean.last
        ),
        _ => text,
    };
    let notes = answer
        .notes
        .iter()
        .flat_map(|note| canvas.wrapped(note, indented, canvas.theme.warning));
    canvas
        .wrapped(&text, indented, canvas.theme.dim)
        .into_iter()
        .take(3)
        .chain(notes)
        .map(|row| Row::new().gap(2).then(row))
        .collect()
}

fn key_row(
    canvas: &Canvas,
    lead: impl Fn(&str) -> Row,
    line: Line,
    both: [Option<&Consistency>; 2],
    columns: &Columns,
) -> Row {
    let model = canvas.model;
    let [Some(now), before] = both.map(|figures| -> Option<KeyOdds> {
        match line {
            Line::Opening => Some(figures?.opening),
            Line::InHand => figures?.in_hand,
            _ => Some(figures?.seen),
        }
    }) else {
        return lead("Key card");
    };
    let when = format!("by {} {}", model.deck().rules.turn_word(), model.turn);
    let (long, short) = match line {
        Line::Opening => (format!("in opener of {}", now.cards), "in opener".into()),
        Line::InHand => (
            format!("in any {} cards", now.cards),
            format!("in any {}", now.cards),
        ),
        _ => (format!("{when}, {} seen", now.cards), when),
    };
    let label = if long.len() <= columns.label {
        long
    } else {
        short
    };
    let row = lead(&label)
        .then(canvas.chance(now.at_least_one, before.map(|before| before.at_least_one)));
    let row = row.then(if line == Line::InHand && columns.gains {
        Row::new().gap(11)
    } else {
        gains(canvas, line, columns)
    });
    row.plain(format!("{:>8.2}", now.average.value))
}

fn gains(canvas: &Canvas, line: Line, columns: &Columns) -> Row {
    match columns.gains {
        true => what_if::gains(canvas, line),
        false => Row::new(),
    }
}
