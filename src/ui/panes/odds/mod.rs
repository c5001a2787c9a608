//! The Odds pane's first page: the key cards and the questions, each with its change and its curve.

mod pages;

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::action::{Action, DeckAction, OddsAction, Pane};
use crate::app::common::figures::{FIGURES, Figures, PLAYED, leading};
use crate::app::panes::odds::{
    self, FIGURES_BEFORE, Line, NEIGHBOURS, OddsPane, PLAYED_BEFORE, Page,
};
use crate::deck::Seat;
use crate::lab::odds::{Answer, Consistency, KeyOdds, Neighbour, mulligan_in_words, not_read_note};
use crate::report::Cell;
use crate::stats::Figure;
use crate::syntax::{Problem, plural};
use crate::ui::canvas::{Canvas, size, window};
use crate::ui::row::Row;
use crate::ui::text::wrap;

struct Columns {
    label: usize,
    /// One more and one fewer of the selected card have columns of their own.
    gains: bool,
    curve: usize,
}

/// How much stands under a question.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    Bare,
    Played,
    Read,
    /// The same under the whole of its name.
    Whole,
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

/// The questions whose played figures lead. Each has a second row.
fn played_rows(canvas: &Canvas) -> usize {
    let played = canvas.model.slot(PLAYED).latest();
    played.map_or(0, |played| played.answers.len())
}

/// The turn, the seat, the mulligan and the method, as far as there is room.
fn assumptions(canvas: &Canvas, pane: &OddsPane, width: usize) -> Row {
    let (model, rules) = (canvas.model, &canvas.model.deck().rules);
    if pane.page == Page::Calculator {
        return canvas.dim("no deck · no mulligan · exact");
    }
    let answers = model
        .slot(FIGURES)
        .latest()
        .into_iter()
        .flat_map(|figures| &figures.answers);
    let sampled = answers
        .filter_map(|(_, answer)| answer.as_ref().ok())
        .any(|answer| answer.figure.sampled);
    let turn = if model.turn == 0 {
        "opener".into()
    } else {
        format!("{} {}", rules.turn_word(), model.turn)
    };
    let seat = rules.refill.is_none().then_some(model.seat.name());
    let (long, method) = (
        mulligan_in_words(model.deck()),
        match (played_rows(canvas) > 0, sampled) {
            (true, _) => "played",
            (_, true) => "sampled",
            _ => "exact",
        },
    );
    let takes_any = model
        .slot(FIGURES)
        .latest()
        .and_then(|figures| figures.mulligans.as_ref())
        .is_some_and(|all| all.taken.value > 0.0 || all.forced.is_some());
    let brief = if takes_any { "mull." } else { "no mull." };
    let joined = |seat: Option<&str>, mulligan: &str, joint: &str| {
        [Some(turn.as_str()), seat, Some(mulligan), Some(method)]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(joint)
    };
    let ordinal = seat.map(|_| {
        if model.seat == Seat::First {
            "1st"
        } else {
            "2nd"
        }
    });
    let forms = [joined(seat, &long, " · "), joined(ordinal, brief, " · ")];
    canvas.dim(
        forms
            .into_iter()
            .find(|form| form.chars().count() <= width)
            .unwrap_or_else(|| joined(ordinal, brief, " ")),
    )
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
    let columns = Columns {
        label: width
            .saturating_sub(15 + curve + if gains { 11 } else { 0 })
            .min(60),
        gains,
        curve,
    };
    let selected = pane.line(model);
    let rows_used = lines.len() + played_rows(canvas) + 1;
    let mut footer = warnings(canvas, height >= rows_used + 2);
    footer.extend(selected.and_then(|line| what_if(canvas, line, gains, width)));
    footer.truncate(height.saturating_sub(3));
    canvas.foot(&mut area, footer);
    // Every question has its reading under it where all fit; else the selected one, if this pane is in use.
    let plain_rows = lines.len()
        + usize::from(figures.consistency.is_some())
        + usize::from(lines.contains(&Line::InHand));
    let spare = usize::from(area.height).saturating_sub(plain_rows);
    let played = played_rows(canvas);
    let needed = model.deck().questions.len() + played;
    let questions = model.deck().questions.iter();
    let for_names: usize = questions
        .map(|question| name_rows(question.label(), &columns, Detail::Whole).len() - 1)
        .sum();
    let detail = |line: Line| match (Some(line) == selected, model.focus == Pane::Odds) {
        _ if spare > needed + for_names => Detail::Whole,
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
    canvas.rows(
        area,
        rows.into_iter().skip(start).map(|row| row.restyled(stale)),
    );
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
                detail >= Detail::Read,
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
    let name = name_rows(question.label(), columns, detail);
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
            .map(|rest| Row::new().gap(1).text(rest, style)),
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
    if detail >= Detail::Read {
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

/// A name that is too long for its column goes on under itself, where there are rows to spare.
fn name_rows(name: &str, columns: &Columns, detail: Detail) -> Vec<String> {
    const MOST_ROWS: usize = 3;
    let rows = wrap(name, columns.label);
    match detail {
        Detail::Whole if rows.len() <= MOST_ROWS => rows,
        _ => vec![name.to_owned()],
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

fn gain(
    canvas: &Canvas,
    line: Line,
    pick: fn(&crate::lab::odds::Neighbours) -> &Option<Neighbour>,
) -> String {
    let neighbour = canvas
        .model
        .slot(NEIGHBOURS)
        .latest()
        .and_then(|neighbours| pick(neighbours).as_ref());
    match neighbour
        .and_then(|neighbour| *neighbour.gains.get(line.place(canvas.model.deck()))?)
        .map(|gain| (gain.value * 100.0, gain.may_be_luck()))
    {
        None if canvas.model.slot(NEIGHBOURS).progress().is_some() => "…".into(),
        None => "-".into(),
        Some((_, true)) => "~0".into(),
        Some((gain, _)) if gain.abs() < 0.05 => "0".into(),
        Some((gain, _)) if gain.abs() < 9.95 => format!("{gain:+.1}"),
        Some((gain, _)) => format!("{gain:+.0}"),
    }
}

fn gains(canvas: &Canvas, line: Line, columns: &Columns) -> Row {
    if !columns.gains {
        return Row::new();
    }
    let text = format!(
        "{:>6}{:>5}",
        gain(canvas, line, |both| &both.more),
        gain(canvas, line, |both| &both.fewer)
    );
    Row::new()
        .plain(text)
        .restyled(canvas.staleness(canvas.model.slot(NEIGHBOURS)))
}

/// What one more and one fewer of the selected card do, and where the copy finds room.
fn what_if(canvas: &Canvas, line: Line, has_columns: bool, width: usize) -> Option<Row> {
    let (model, slot) = (canvas.model, canvas.model.slot(NEIGHBOURS));
    odds::tuned_card(model)?;
    let neighbour = slot
        .latest()?
        .more
        .as_ref()
        .or(slot.latest()?.fewer.as_ref());
    let room = neighbour
        .and_then(|neighbour| model.deck().cards.get(neighbour.swapped_with?))
        .map_or("deck grows".into(), |card| {
            format!("in place of {}", card.name())
        });
    let row = if has_columns {
        canvas.dim(format!(" +1, -1: the selected card, {room}"))
    } else {
        let (more, fewer) = (
            gain(canvas, line, |both| &both.more),
            gain(canvas, line, |both| &both.fewer),
        );
        canvas
            .dim(" One more copy ")
            .plain(more)
            .text(", one fewer ", canvas.theme.dim)
            .plain(fewer)
            .then_if_room(canvas.dim(format!(" ({room})")), width)
    };
    Some(row.restyled(canvas.staleness(slot)))
}

fn warning(canvas: &Canvas, text: String, key: Row) -> Row {
    Row::of(format!(" {text} "), canvas.theme.warning).then(key)
}

fn untyped(canvas: &Canvas) -> Option<Row> {
    let cards = Some(canvas.model.deck().faults().untyped).filter(|&cards| cards > 0)?;
    let text = format!("{} without a type.", plural(cards, "card"));
    Some(warning(
        canvas,
        text,
        canvas.hint(Action::FetchPool, "fetches"),
    ))
}

fn not_read(canvas: &Canvas) -> Option<Row> {
    let note = not_read_note(canvas.model.deck()).filter(|_| played_rows(canvas) > 0)?;
    let key = canvas.hint(DeckAction::Text, "lists");
    Some(warning(canvas, format!("{note}."), key))
}

/// What undermines every figure here.
fn warnings(canvas: &Canvas, has_spare_row: bool) -> Vec<Row> {
    let (model, deck) = (canvas.model, canvas.model.deck());
    let untagged = deck
        .rules
        .must_hold
        .first()
        .filter(|tag| deck.main().all(|(_, card)| !card.has_tag(tag)));
    let basics = untagged.map(|tag| {
        warning(
            canvas,
            format!("Which cards are `{tag}`?"),
            canvas.hint(DeckAction::QuickTag, "tags"),
        )
    });
    let mulligans = model
        .slot(FIGURES)
        .latest()
        .and_then(|figures| figures.mulligans.as_ref());
    let taken = mulligans
        .map(|mulligans| mulligans.forced.map_or(mulligans.taken, Figure::exact))
        .filter(|taken| taken.value > 0.0);
    let roomy = has_spare_row || canvas.buffer.area.height >= 30 || model.focus == Pane::Odds;
    let taken = taken.filter(|_| roomy).map(|taken| {
        canvas
            .dim(" Mulligans in ")
            .plain(Cell::chance(taken).to_string())
            .text(" of games", canvas.theme.dim)
    });
    basics
        .into_iter()
        .chain(untyped(canvas))
        .chain(not_read(canvas))
        .chain(taken)
        .collect()
}
