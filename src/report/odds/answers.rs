//! Answers to questions, mulligans, and figures for each card.

use serde_json::{Value, json};

use super::{add_columns, add_seed, cell, clipped, figure_json, headed, points, wrapped};
use crate::deck::{Deck, Pays, SavedQuestion, Seat};
use crate::lab::odds::{Answer, Comparison, Method, Mulligans, OnCurve, Prized, Setting};
use crate::report::{Report, Table};
use crate::stats::percent;

pub fn answers(deck: &Deck, setting: &Setting, answers: &[(&SavedQuestion, &Answer)]) -> Report {
    let mut report = headed(deck, setting);
    for (number, (question, answer)) in (1..).zip(answers) {
        let seat = if answer.seat == setting.seat {
            String::new()
        } else {
            format!(", going {}", answer.seat.name())
        };
        let figure = format!(
            "{} {}{seat}",
            answer.figure.percent_with_margin(),
            answer.figure.method()
        );
        report.paragraph(format!(
            "#{number} {}: {figure}",
            clipped(question.label(), 74 - figure.chars().count() - 2)
        ));
        let notes = answer.notes.iter().map(|note| format!("({note})"));
        let details = [answer.reading.clone()].into_iter().chain(notes);
        details
            .flat_map(|text| wrapped(&text, 74))
            .for_each(|line| report.line(format!("   {line}")));
    }
    let column = |(number, (_, answer)): (usize, &(_, &Answer))| {
        let cells = answer.by_turn.iter().take(if setting.cards.is_some() {
            1
        } else {
            usize::MAX
        });
        (
            format!("#{number}"),
            cells.map(|&figure| cell(figure)).collect(),
        )
    };
    let columns: Vec<(String, Vec<String>)> = (1..).zip(answers).map(column).collect();
    let turns = columns.first().map_or(0, |(_, cells)| cells.len());
    match setting.cards {
        Some(cards) => add_columns(&mut report, "cards", &[cards.to_string()], &columns),
        None => {
            let turns: Vec<String> = (0..turns).map(|turn| turn.to_string()).collect();
            add_columns(&mut report, deck.rules.turn_word(), &turns, &columns);
        }
    }
    report.sheets.push(sheet(deck, setting, answers));
    add_seed(
        &mut report,
        setting,
        answers
            .iter()
            .flat_map(|(_, answer)| answer.by_turn.iter().flatten()),
    );
    report.set(
        "questions",
        answers
            .iter()
            .map(|(question, answer)| answer_json(question, answer))
            .collect::<Vec<_>>(),
    );
    report
}

/// A row for each question, since a spreadsheet has no lines above the table to say what `#1` is.
fn sheet(deck: &Deck, setting: &Setting, answers: &[(&SavedQuestion, &Answer)]) -> Table {
    let turns = answers
        .first()
        .filter(|_| setting.cards.is_none())
        .map_or(0, |(_, first)| first.by_turn.len());
    let turns = (0..turns).map(|turn| format!("{} {turn}", deck.rules.turn_word()));
    let headings = ["question", "going", "probability", "method", "margin"].map(String::from);
    let mut table = Table::new(headings.into_iter().chain(turns));
    let number = |value: f64| format!("{value:.9}");
    for (
        question,
        Answer {
            figure,
            by_turn,
            seat,
            ..
        },
    ) in answers
    {
        let [label, seat, method] =
            [question.label(), seat.name(), figure.method()].map(String::from);
        let curve = by_turn.iter().map(|figure| {
            figure
                .map(|figure| number(figure.value))
                .unwrap_or_default()
        });
        table.row(
            [
                label,
                seat,
                number(figure.value),
                method,
                number(figure.margin),
            ]
            .into_iter()
            .chain(curve),
        );
    }
    table
}

fn answer_json(question: &SavedQuestion, answer: &Answer) -> Value {
    let Answer {
        figure,
        by_turn,
        seat,
        reading,
        notes,
    } = answer;
    json!({
        "name": question.name, "ask": question.ask, "seat": seat.name(),
        "probability": figure.value, "method": figure.method(), "margin": figure.margin,
        "by_turn": by_turn.iter().map(|figure| figure.map(|figure| figure.value)).collect::<Vec<_>>(),
        "by_turn_margin": by_turn.iter().map(|figure| figure.map(|figure| figure.margin)).collect::<Vec<_>>(),
        "reading": reading, "notes": notes,
    })
}

pub fn add_mulligans(report: &mut Report, mulligans: &Mulligans) {
    let Mulligans {
        taken,
        by_number,
        by_size,
        forced,
    } = mulligans;
    if let Some(forced) = forced {
        report.paragraph(format!("The rules send back {} of hands", percent(*forced)));
    }
    if by_number.len() > 1 {
        report.paragraph(format!(
            "A mulligan is taken in {} of games",
            taken.percent_with_margin()
        ));
    }
    if by_size.len() > 1 {
        let mut table = Table::new(["cards kept", "games"]);
        by_size
            .iter()
            .for_each(|(size, figure)| table.row([size.to_string(), figure.percent_with_margin()]));
        report.table(table);
    }
    let kept: Vec<Value> = by_size
        .iter()
        .map(|(size, figure)| json!({"cards": size, "probability": figure.value}))
        .collect();
    report.set(
        "mulligans",
        json!({"taken": taken.value, "method": taken.method(), "margin": taken.margin, "kept": kept, "forced": forced}),
    );
}

pub fn prized(deck: &Deck, setting: &Setting, prized: &[Prized]) -> Report {
    let mut report = headed(deck, setting);
    let mut table = Table::new(["card", "copies", "any prized", "all prized"]);
    let mut rows = Vec::new();
    for &Prized {
        card,
        copies,
        any,
        all,
    } in prized
    {
        let name = deck.cards[card].name();
        table.row([
            clipped(name, 40),
            copies.to_string(),
            cell(Some(any)),
            cell(Some(all)),
        ]);
        rows.push(json!({"name": name, "copies": copies, "any": figure_json(Some(any)), "all": figure_json(Some(all))}));
    }
    report.table(table);
    add_seed(&mut report, setting, prized.iter().map(|row| &row.any));
    report.set("prizes", rows);
    report
}

pub fn on_curve(deck: &Deck, setting: &Setting, on_curve: &[OnCurve]) -> Report {
    let mut report = headed(deck, setting);
    let headings: &[&str] = match on_curve.iter().any(|row| row.colours.is_some()) {
        true => &["card", "turn", "paid on curve", "given the lands"],
        false => &["card", "turn", "on curve"],
    };
    let (mut table, mut rows) = (Table::new(headings.iter().copied()), Vec::new());
    for &OnCurve {
        card,
        turn,
        chance,
        colours,
    } in on_curve
    {
        let name = deck.cards[card].name();
        table.row([
            clipped(name, 36),
            turn.to_string(),
            cell(Some(chance)),
            cell(colours),
        ]);
        rows.push(json!({"name": name, "turn": turn, "chance": figure_json(Some(chance)), "colours": figure_json(colours)}));
    }
    report.table(table);
    if deck.rules.pays == Pays::Lands && setting.method != Method::Played {
        report.line("(lands only, untapped)");
    }
    add_seed(&mut report, setting, on_curve.iter().map(|row| &row.chance));
    report.set("on_curve", rows);
    report
}

pub fn comparison(decks: [&Deck; 2], setting: &Setting, comparisons: &[Comparison]) -> Report {
    let mut report = headed(decks[0], setting);
    report.blocks.clear();
    for (letter, deck) in ["A", "B"].into_iter().zip(decks) {
        let mulligan = crate::lab::odds::mulligan_in_words(deck);
        report.line(format!(
            "{letter}: {} ({} cards, {mulligan})",
            deck.name,
            deck.size()
        ));
    }
    report.line(match setting.cards {
        Some(cards) => format!("In the top {cards}"),
        None => format!("By {} {}", decks[0].rules.turn_word(), setting.turn),
    });
    report.warnings.extend(
        decks[1]
            .warnings()
            .iter()
            .map(|warning| format!("{}: {warning}", decks[1].name)),
    );
    report.assume("seat", "both");
    let (mut table, mut rows) = (
        Table::new(["question", "going", "A", "B", "B - A"]),
        Vec::new(),
    );
    for Comparison { question, answers } in comparisons {
        let answer = |deck: usize, seat: Seat| answers[deck][seat as usize].as_ref().ok();
        for &seat in Seat::ALL {
            let [a, b] = [0, 1].map(|deck| answer(deck, seat).map(|answer| answer.figure));
            let gain = a
                .zip(b)
                .map_or("-".into(), |(a, b)| points(b.value - a.value));
            table.row([
                clipped(question.label(), 34),
                seat.name().into(),
                cell(a),
                cell(b),
                gain,
            ]);
        }
        let as_json = |deck, seat| {
            answer(deck, seat).map_or(Value::Null, |answer| answer_json(question, answer))
        };
        let seats = |deck| json!({"first": as_json(deck, Seat::First), "second": as_json(deck, Seat::Second)});
        let mut row = answer(0, setting.for_question(question).seat)
            .map_or(json!({}), |answer| answer_json(question, answer));
        (row["a"], row["b"]) = (seats(0), seats(1));
        rows.push(row);
    }
    report.table(table);
    let all = || {
        comparisons
            .iter()
            .flat_map(|comparison| comparison.answers.as_flattened())
            .flatten()
    };
    let mut notes: Vec<&String> = all().flat_map(|answer| &answer.notes).collect();
    notes.sort();
    notes.dedup();
    notes
        .into_iter()
        .for_each(|note| report.line(format!("({note})")));
    add_seed(&mut report, setting, all().map(|answer| &answer.figure));
    report.set(
        "decks",
        decks
            .map(|deck| json!({"name": deck.name, "size": deck.size()}))
            .to_vec(),
    );
    report.set("questions", rows);
    report
}
