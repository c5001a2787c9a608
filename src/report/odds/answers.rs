//! Answers to questions, mulligans, and figures for each card.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{add_not_read, add_notes, add_seed, headed};
use crate::deck::{Deck, Pays, SavedQuestion, Seat};
use crate::lab::odds::{
    Answer, Comparison, MeanTurn, Method, MulliganRates, OnCurve, Prized, Setting, left_out,
    mulligan_in_words, not_read_note,
};
use crate::report::{Cell, Report, Table, cells, clipped, json};

type Answered<'a> = (&'a SavedQuestion, &'a Answer);

/// `beside` has, for each answer in turn, that of the other method where play matters.
pub fn answers(
    deck: &Deck,
    setting: &Setting,
    answers: &[Answered],
    beside: &[Option<Answer>],
) -> Report {
    let mut report = headed(deck, setting);
    let beside = |index: usize| beside.get(index)?.as_ref();
    for (number, (question, answer)) in (1..).zip(answers) {
        let mut result = in_words(answer);
        if answer.seat != setting.seat {
            result += &format!(", going {}", answer.seat.name());
        }
        let label = clipped(question.label(), 72 - result.chars().count());
        report.paragraph(format!("#{number} {label}: {result}"));
        report.wrapped(&answer.reading, ["   "; 2]);
        for note in &answer.notes {
            report.wrapped(format!("({note})"), ["   "; 2]);
        }
        if let Some(other) = beside(number - 1) {
            let note = if other.is_played {
                not_read_note(deck)
            } else {
                Some("with nothing played".into())
            };
            let note = note.map(|note| format!(" ({note})")).unwrap_or_default();
            report.wrapped(format!("{}{note}", in_words(other)), ["   "; 2]);
        }
        if let Some(MeanTurn { turn, last, share }) = answer.mean_turn {
            let (word, turn, share) = (
                deck.rules.turn_word(),
                Cell::mean(turn),
                Cell::chance(share),
            );
            let line =
                format!("mean {word} {turn}, in the {share} that get there by {word} {last}");
            report.wrapped(line, ["   "; 2]);
        }
    }
    report.table(turn_table(deck, setting, answers));
    report.sheets.push(sheet(deck, setting, answers));
    let others = (0..answers.len()).filter_map(beside);
    with_json(report, setting, answers, others)
}

/// The same for a program, which need not wait for the sentences and tables.
pub fn answers_as_json(deck: &Deck, setting: &Setting, answers: &[Answered]) -> Report {
    with_json(headed(deck, setting), setting, answers, [])
}

fn with_json<'a>(
    mut report: Report,
    setting: &Setting,
    answers: &[Answered<'a>],
    others: impl IntoIterator<Item = &'a Answer>,
) -> Report {
    let figures = answers.iter().flat_map(|(_, answer)| &answer.by_turn);
    let others = others.into_iter().map(|other| &other.figure);
    add_seed(&mut report, setting, figures.flatten().chain(others));
    let objects = answers.iter().copied().map(answer_json);
    report.set("questions", objects.collect::<Value>());
    report
}

fn in_words(answer: &Answer) -> String {
    let method = if answer.is_played {
        "when played"
    } else {
        answer.figure.method()
    };
    format!("{} {method}", Cell::chance(answer.figure))
}

/// The turns that the answers run over; the top cards have none.
fn turns(setting: &Setting, answers: &[Answered]) -> usize {
    let first = answers.first().filter(|_| setting.cards.is_none());
    first.map_or(0, |(_, answer)| answer.by_turn.len())
}

fn turn_table(deck: &Deck, setting: &Setting, answers: &[Answered]) -> Table {
    let mut headings = cells![setting.cards.map_or(deck.rules.turn_word(), |_| "cards")];
    headings.extend((1..=answers.len()).map(|number| format!("#{number}").into()));
    let mut table = Table::new(headings).keyed(1);
    for turn in 0..turns(setting, answers).max(1) {
        let mut row = cells![setting.cards.unwrap_or(turn as u32)];
        for (_, answer) in answers {
            row.push(answer.by_turn[turn].map(Cell::chance).into());
        }
        table.row(row);
    }
    table
}

/// A row for each question, since a spreadsheet has no lines above the table to say what `#1` is.
fn sheet(deck: &Deck, setting: &Setting, answers: &[Answered]) -> Table {
    let mut headings = cells!["question", "going", "probability", "method", "margin"];
    for turn in 0..turns(setting, answers) {
        headings.push(format!("{} {turn}", deck.rules.turn_word()).into());
    }
    let mut table = Table::new(headings);
    for (question, answer) in answers {
        let (label, seat, figure) = (question.label(), answer.seat.name(), answer.figure);
        let mut row = cells![label, seat, figure.value, figure.method(), figure.margin()];
        for figure in &answer.by_turn {
            row.push(figure.map(|figure| figure.value).into());
        }
        table.row(row);
    }
    table
}

fn answer_json((question, answer): Answered) -> Value {
    json::merged([
        json!({ "name": question.name, "ask": question.ask, "seat": answer.seat.name() }),
        json::chance(answer.figure),
        json::series("by_turn", &answer.by_turn),
        json!({ "reading": answer.reading, "notes": answer.notes, "played": answer.is_played }),
        json::named("mean_turn", answer.mean_turn.map(|mean| mean.turn)),
    ])
}

pub fn add_mulligans(report: &mut Report, mulligans: &MulliganRates) {
    report.warnings.extend(mulligans.warning.clone());
    if let Some(forced) = mulligans.forced.map(Cell::chance) {
        report.paragraph(format!("The rules send back {forced} of hands"));
    }
    if mulligans.by_number.len() > 1 {
        let taken = Cell::chance(mulligans.taken);
        report.paragraph(format!("A mulligan is taken in {taken} of games"));
    }
    let mut table = Table::new(["cards kept", "games"]);
    let mut kept = Vec::new();
    for &(size, figure) in &mulligans.by_size {
        table.row(cells![size, Cell::chance(figure)]);
        kept.push(json::merged([
            json!({ "cards": size }),
            json::chance(figure),
        ]));
    }
    if kept.len() > 1 {
        report.table(table);
    }
    let taken = json::main_figure("taken", mulligans.taken);
    let rest = json!({ "kept": kept, "forced": mulligans.forced });
    report.set("mulligans", json::merged([taken, rest]));
}

pub fn prized(deck: &Deck, setting: &Setting, prized: &[Prized]) -> Report {
    let mut report = headed(deck, setting);
    let mut table = Table::new(["card", "copies", "any prized", "all prized"]);
    let mut rows = Vec::new();
    for row in prized {
        let name = deck.cards[row.card].name();
        let [any, all] = [row.any, row.all].map(Cell::chance);
        table.row(cells![clipped(name, 40), row.copies, any, all]);
        let [any, all] = [row.any, row.all].map(json::chance);
        rows.push(json!({ "name": name, "copies": row.copies, "any": any, "all": all }));
    }
    report.table(table);
    add_not_read(&mut report, deck, setting);
    add_seed(&mut report, setting, prized.iter().map(|row| &row.any));
    report.set("prizes", rows);
    report
}

pub fn on_curve(deck: &Deck, setting: &Setting, on_curve: &[OnCurve]) -> Report {
    let mut report = headed(deck, setting);
    let mut table = if on_curve.iter().any(|row| row.colours.is_some()) {
        Table::new(["card", "turn", "paid on curve", "given the lands"])
    } else {
        Table::new(["card", "turn", "on curve"])
    };
    let mut rows = Vec::new();
    for row in on_curve {
        let name = deck.cards[row.card].name();
        let (chance, colours) = (Cell::chance(row.chance), row.colours.map(Cell::chance));
        table.row(cells![clipped(name, 36), row.turn, chance, colours]);
        let (chance, colours) = (json::chance(row.chance), json::chance(row.colours));
        rows.push(json!({ "name": name, "turn": row.turn, "chance": chance, "colours": colours }));
    }
    report.table(table);
    let mut notes = Vec::new();
    if on_curve.iter().any(|row| row.is_played) {
        notes.extend(
            (setting.method != Method::Played)
                .then(|| "sampled figures are from played games".into()),
        );
        notes.extend(not_read_note(deck));
    } else {
        notes.extend((deck.rules.pays == Pays::Lands).then(|| "lands only, untapped".to_owned()));
        notes.extend(left_out(deck, setting.seat));
    }
    add_notes(&mut report, notes);
    add_seed(&mut report, setting, on_curve.iter().map(|row| &row.chance));
    report.set("on_curve", rows);
    report
}

pub fn comparison(decks: [&Deck; 2], setting: &Setting, comparisons: &[Comparison]) -> Report {
    let mut report = headed(decks[0], setting);
    report.blocks.clear();
    for (letter, deck) in ["A", "B"].into_iter().zip(decks) {
        let (name, size, mulligan) = (deck.title(), deck.size(), mulligan_in_words(deck));
        report.line(format!("{letter}: {name} ({size} cards, {mulligan})"));
    }
    report.line(match setting.cards {
        Some(cards) => format!("In the top {cards}"),
        None => format!("By {} {}", decks[0].rules.turn_word(), setting.turn),
    });
    for warning in decks[1].warnings() {
        let name = &decks[1].name;
        report.warnings.push(format!("{name}: {warning}"));
    }
    report.assume("seat", "both");

    let mut table = Table::new(["question", "going", "A", "B", "B - A"]);
    let mut rows = Vec::new();
    for Comparison {
        question,
        answers,
        gains,
    } in comparisons
    {
        let answer = |deck: usize, seat: Seat| answers[deck][seat as usize].as_ref().ok();
        for &seat in Seat::ALL {
            let [a, b] = [0, 1].map(|deck| answer(deck, seat).map(|answer| answer.figure));
            table.row(cells![
                clipped(question.label(), 34),
                seat.name(),
                a.map(Cell::chance),
                b.map(Cell::chance),
                gains[seat as usize].map(Cell::change),
            ]);
        }
        let object = |deck, seat| answer(deck, seat).map(|answer| answer_json((question, answer)));
        let seats = |deck| json!({ "first": object(deck, Seat::First), "second": object(deck, Seat::Second) });
        let own = object(0, setting.for_question(question).seat).unwrap_or_default();
        rows.push(json::merged([
            own,
            json!({ "a": seats(0), "b": seats(1) }),
            json::series("gain", gains),
        ]));
    }
    report.table(table);

    let all = comparisons
        .iter()
        .flat_map(|row| row.answers.as_flattened());
    let all = all.flatten();
    let is_played = all.clone().any(|answer| answer.is_played);
    let unread = decks.map(|deck| not_read_note(deck).filter(|_| is_played));
    let mut notes: BTreeSet<String> = all
        .clone()
        .flat_map(|answer| answer.notes.clone())
        .collect();
    // Each deck has its own count, which must say whose it is.
    notes.retain(|note| !unread.iter().flatten().any(|unread| unread == note));
    let lettered = |(letter, note): (_, Option<String>)| Some(format!("{letter}: {}", note?));
    notes.extend(["A", "B"].into_iter().zip(unread).filter_map(lettered));
    add_notes(&mut report, notes);
    add_seed(&mut report, setting, all.map(|answer| &answer.figure));
    let decks = decks.map(|deck| json!({ "name": deck.name, "size": deck.size(), "not_read": deck.copies_not_read() }));
    report.set("decks", decks.to_vec());
    report.set("questions", rows);
    report
}
