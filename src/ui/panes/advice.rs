//! The Advice view.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::action::{Action, AdviceAction, Pane};
use crate::app::panes::advice::drill::Drill;
use crate::app::panes::advice::jobs::{CHECK, LANDS, POLICY, VERDICT};
use crate::app::panes::advice::{AdvicePane, Page, remedy_in_words};
use crate::lab::advice::{Finding, Mulligans, Topic, Verdict};
use crate::report::{Block, Cell, Table, advice as words};
use crate::syntax::plural;
use crate::ui::canvas::{Canvas, take_top};
use crate::ui::row::Row;
use crate::ui::text::wrap;

pub fn draw(canvas: &mut Canvas, pane: &AdvicePane, area: Rect) {
    let model = canvas.model;
    let seat = format!("going {}", model.seat.name());
    let by_turn = format!(
        "by {} {}, {seat}",
        model.deck().rules.turn_word(),
        model.turn
    );
    let (note, progress) = match pane.page {
        Page::Check => (seat, canvas.progress(model.slot(CHECK))),
        Page::Lands => (seat, canvas.progress(model.slot(LANDS))),
        _ => (by_turn, canvas.progress(model.slot(POLICY))),
    };
    let mut area = canvas.pane(
        area,
        Pane::Advice,
        "Advice",
        canvas.dim(note).then(progress),
    );
    let (pages, shown) = pane.pages(model);
    let names: Vec<&str> = pages.into_iter().map(Page::name).collect();
    let tabs = canvas.tabs(&names, shown, area.width.into());
    canvas.head(&mut area, vec![Row::new().gap(1).then(tabs), Row::new()]);
    let rows = match pane.page {
        Page::Check => return check(canvas, pane, area),
        Page::Lands => lands(canvas, pane, area),
        page => policy(canvas, area).map(|advice| match page {
            Page::Hand => hand(canvas, pane, advice, area),
            Page::Drill => drill(canvas, &pane.drill, advice, area),
            _ => mulligan(canvas, advice, area),
        }),
    };
    let rows = rows.unwrap_or_default();
    pane.last_row
        .set(rows.len().saturating_sub(area.height.into()));
    show_from(canvas, area, rows, pane.row.min(pane.last_row.get()));
}

fn show_from(canvas: &mut Canvas, area: Rect, rows: Vec<Row>, first: usize) {
    let all = rows.len();
    canvas.rows(area, rows.into_iter().skip(first));
    canvas.thumb(area, first..all.min(first + usize::from(area.height)), all);
}

/// Paragraphs and tables, one under another.
struct Lines {
    rows: Vec<Row>,
    width: usize,
    dim: Style,
}

impl Lines {
    fn new(canvas: &Canvas, area: Rect) -> Self {
        Self {
            rows: Vec::new(),
            width: area.width.into(),
            dim: canvas.theme.dim,
        }
    }

    fn gap(&mut self) {
        if !self.rows.is_empty() {
            self.rows.push(Row::new());
        }
    }

    fn row(&mut self, row: Row) {
        self.rows.push(Row::new().gap(1).then(row));
    }

    /// Later lines stand under the end of `start`.
    fn text(&mut self, mut start: Row, text: &str, style: Style) {
        let indent = start.width;
        for line in wrap(text, self.width.saturating_sub(indent + 1)) {
            self.rows
                .push(std::mem::take(&mut start).tab(indent).text(line, style));
        }
    }

    fn prose(&mut self, text: &str, style: Style) {
        self.text(Row::new().gap(1), text, style);
    }

    fn table(&mut self, canvas: &Canvas, table: &Table) {
        let unselected = (Pane::Advice, usize::MAX);
        let listing = canvas.listing(table, self.width, unselected, |_| Style::new());
        self.rows.push(listing.heading);
        self.rows.extend(listing.rows);
    }

    /// Dimmed if they answer an earlier deck.
    fn finish(self, staleness: Option<Style>) -> Vec<Row> {
        self.rows
            .into_iter()
            .map(|row| row.restyled(staleness))
            .collect()
    }
}

fn check(canvas: &mut Canvas, pane: &AdvicePane, area: Rect) {
    let slot = canvas.model.slot(CHECK);
    let Some(findings) = canvas.answer(area, slot) else {
        return;
    };
    let selected = pane.row.min(findings.len().saturating_sub(1));
    let (mut lines, mut shown) = (Lines::new(canvas, area), 0..0);
    for (
        place,
        Finding {
            topic,
            text,
            remedy,
            ..
        },
    ) in findings.iter().enumerate()
    {
        lines.gap();
        let start = lines.rows.len();
        let (marker, style) = canvas.marker(Pane::Advice, place == selected);
        let tone = if *topic == Topic::Illegal {
            canvas.theme.warning
        } else {
            Style::new()
        };
        lines.text(
            marker.text(format!("{}.", place + 1), style).gap(1),
            text,
            tone,
        );
        if place == selected {
            let key = |remedy| canvas.hint(AdviceAction::Choose, remedy_in_words(remedy));
            lines.rows.extend(
                remedy
                    .as_ref()
                    .map(|remedy| Row::new().gap(4).then(key(remedy))),
            );
            shown = start..lines.rows.len();
        }
    }
    if !slot.is_finished() {
        lines.gap();
        lines.row(unfinished(canvas, slot.progress()));
    }
    let first = shown
        .end
        .saturating_sub(area.height.into())
        .min(shown.start);
    show_from(canvas, area, lines.finish(canvas.staleness(slot)), first);
}

fn unfinished(canvas: &Canvas, progress: Option<f64>) -> Row {
    match progress {
        Some(_) => canvas.dim("Playing games…"),
        None => canvas
            .dim("Stopped before the end.")
            .gap(3)
            .then(canvas.hint(AdviceAction::Again, "start again")),
    }
}

fn lands(canvas: &mut Canvas, pane: &AdvicePane, area: Rect) -> Option<Vec<Row>> {
    let slot = canvas.model.slot(LANDS);
    let advice = canvas.answer(area, slot)?;
    let mut lines = Lines::new(canvas, area);
    // The first block names the deck, as the screen does already.
    for block in advice.report.blocks.iter().skip(1) {
        lines.gap();
        match block {
            Block::Lines(sentences) => {
                let texts: Vec<&str> = sentences.iter().map(|line| &line.text[..]).collect();
                lines.prose(&texts.join(" "), Style::new());
            }
            Block::Table(table) => lines.table(canvas, table),
        }
    }
    if !slot.is_finished() {
        lines.gap();
        lines.row(unfinished(canvas, slot.progress()));
    }
    let mut keys = match pane.from_pool {
        true => canvas.hint(AdviceAction::FromPool, "leave out the pool's lands"),
        false => canvas.hint(AdviceAction::FromPool, "try the pool's lands too"),
    };
    if advice.after.is_some() && !advice.swaps.is_empty() {
        keys = canvas
            .hint(AdviceAction::Choose, "make the swaps")
            .gap(3)
            .then(keys);
    }
    lines.rows.insert(0, Row::new().gap(1).then(keys));
    Some(lines.finish(canvas.staleness(slot)))
}

/// The policy; without one, the area says why and what to do.
fn policy<'a>(canvas: &mut Canvas<'a>, mut area: Rect) -> Option<&'a Mulligans> {
    let (model, deck) = (canvas.model, canvas.model.deck());
    if !deck.rules.lets_mulligan() {
        let why = format!("In {} a player cannot choose to mulligan.", deck.game.name);
        canvas.advice(area, &why, &[(Action::Rules, "changes the rules")]);
        return None;
    }
    if deck.questions.is_empty() {
        let why = "A policy needs a question that says what a good start is. Ask one in the Odds pane, or:";
        canvas.advice(
            area,
            why,
            &[(Action::Starter, "adds the game's usual questions")],
        );
        return None;
    }
    let area = take_top(&mut area, 4);
    canvas
        .answer(area, model.slot(POLICY))
        .map(|advice| &***advice)
}

fn mulligan(canvas: &Canvas, advice: &Mulligans, area: Rect) -> Vec<Row> {
    let mut lines = Lines::new(canvas, area);
    lines.prose(&words::gain_in_words(advice), canvas.theme.title);
    if let Some(caution) = words::caution(advice) {
        lines.prose(&caution, canvas.theme.warning);
    }
    lines.row(match canvas.model.deck().follows_best_policy() {
        true => canvas.hint(AdviceAction::Choose, "go back to the written rule"),
        false => canvas.hint(AdviceAction::Choose, "have every figure follow it"),
    });
    lines.gap();
    lines.prose(&words::short_in_words(advice), lines.dim);
    for sentence in &advice.words {
        lines.text(Row::new().plain(" - "), sentence, Style::new());
    }
    lines.gap();
    lines.table(canvas, &words::hands(advice));
    lines.gap();
    lines.prose(&words::goals_in_words(advice), lines.dim);
    for note in &advice.notes {
        lines.prose(&format!("Note: {note}."), lines.dim);
    }
    lines.finish(canvas.staleness(canvas.model.slot(POLICY)))
}

fn hand(canvas: &Canvas, pane: &AdvicePane, advice: &Mulligans, area: Rect) -> Vec<Row> {
    let (slot, deck) = (canvas.model.slot(VERDICT), canvas.model.deck());
    let mut lines = Lines::new(canvas, area);
    // An older verdict may hold cards that are gone.
    match (&pane.hand, slot.fresh(), slot.problem()) {
        (None, ..) => lines.prose("Should you keep it?", Style::new()),
        (_, Some(verdict), _) => {
            lines.prose(&words::hand_in_words(deck, verdict), Style::new());
            lines.gap();
            lines.prose(
                &words::verdict_in_words(deck, advice, verdict),
                canvas.theme.title,
            );
            lines.gap();
            lines.table(canvas, &words::calls(advice, verdict));
            lines.gap();
            lines.prose(&words::goals_in_words(advice), lines.dim);
            if let Some(caution) = words::caution(advice).filter(|_| !verdict.keeps()) {
                lines.prose(&caution, canvas.theme.warning);
            }
        }
        (Some(hand), _, problem) => {
            lines.prose(hand, Style::new());
            lines.gap();
            match problem.filter(|_| !slot.is_stale()) {
                Some(problem) => lines.prose(&problem.headline(), canvas.theme.warning),
                None => lines.row(unfinished(
                    canvas,
                    slot.progress().or(canvas.model.slot(POLICY).progress()),
                )),
            }
        }
    }
    lines.gap();
    lines.row(
        canvas
            .hint(AdviceAction::TypeHand, "type a hand")
            .gap(3)
            .then(canvas.hint(AdviceAction::Choose, "deal one")),
    );
    lines.rows
}

fn drill(canvas: &Canvas, drill: &Drill, advice: &Mulligans, area: Rect) -> Vec<Row> {
    let mut lines = Lines::new(canvas, area);
    let Some(hand) = drill.hand(canvas.model) else {
        return vec![canvas.dim(" Working…")];
    };
    cards(canvas, drill, advice, &hand, &mut lines);
    lines.gap();
    let hint = |action, does| canvas.hint(action, does).gap(3);
    match drill.call_on(&hand) {
        Some(call) => {
            let (grade, style) = match call.cost {
                0.0 => ("Right.".into(), canvas.theme.title),
                cost => (
                    format!("That cost {} points.", points(cost)),
                    canvas.theme.warning,
                ),
            };
            lines.prose(&format!("{grade} {}", call.right), style);
            lines.row(hint(AdviceAction::Choose, "next hand"));
        }
        None if advice.replaces() => {
            lines.row(
                hint(AdviceAction::Throw, "throw the card back")
                    .then(hint(AdviceAction::Keep, "keep the rest")),
            );
        }
        None => {
            lines.row(hint(AdviceAction::Keep, "keep").then(hint(AdviceAction::Throw, "mulligan")))
        }
    }
    mistakes(drill, advice, &mut lines);
    lines.rows
}

fn cards(canvas: &Canvas, drill: &Drill, advice: &Mulligans, hand: &Verdict, lines: &mut Lines) {
    let kept = advice.hands[hand.taken as usize].cards;
    lines.row(canvas.dim(match hand.taken {
        0 => "First hand".into(),
        taken => format!("After {}, keeping {kept}", plural(taken, "mulligan")),
    }));
    for (place, &card) in hand.hand.iter().enumerate() {
        let card = &canvas.model.deck().cards[usize::from(card)];
        let (marker, style) =
            canvas.marker(Pane::Advice, advice.replaces() && place == drill.cursor);
        let cost = card.entry.cost.as_deref().unwrap_or_default();
        let row = marker
            .left(card.name(), 30, style)
            .gap(1)
            .left(cost, 16, lines.dim);
        let fate = if drill.thrown.contains(&place) {
            "goes back"
        } else {
            ""
        };
        lines.rows.push(row.text(fate, canvas.theme.warning));
    }
}

fn mistakes(drill: &Drill, advice: &Mulligans, lines: &mut Lines) {
    if drill.calls.is_empty() {
        return;
    }
    let wrong: Vec<_> = drill.calls.iter().filter(|call| call.cost > 0.0).collect();
    let (all, lost) = (
        drill.calls.len(),
        wrong.iter().map(|call| call.cost).sum::<f64>(),
    );
    let estimated = if advice.solved.is_exact() {
        ""
    } else {
        ", as estimated from games"
    };
    lines.gap();
    let score = format!(
        "{} of {all} right; {} points lost a hand{estimated}",
        all - wrong.len(),
        points(lost / all as f64)
    );
    lines.prose(&score, lines.dim);
    for call in wrong.iter().rev() {
        lines.row(
            Row::new()
                .right(points(call.cost), 5, Style::new())
                .gap(2)
                .text(&call.hand, lines.dim),
        );
    }
}

fn points(cost: f64) -> String {
    Cell::change(cost)
        .value()
        .trim_start_matches('+')
        .to_owned()
}
