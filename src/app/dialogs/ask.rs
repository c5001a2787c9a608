//! The usual questions from a short form, which shows the text that it writes.

use crate::app::command::{Change, Command};
use crate::app::common::figures::{FIGURES, PLAYED, leading};
use crate::app::model::Model;
use crate::app::widgets::{Field, Form, Words, split_list};
use crate::deck::{Deck, SavedQuestion};
use crate::lab::odds::check_question;
use crate::syntax::question::MAX_TURNS;
use crate::syntax::selector::{write_name, write_tag};
use crate::syntax::{Problem, fold};

const PLACES: [&str; 4] = ["seen", "in hand", "in play", "cast"];

pub fn open(model: &Model) -> Command {
    let (deck, index) = (model.deck(), model.deck().questions.len());
    let cards = |name, hint| Field::new(name, "").words(Words::Cards).hint(hint);
    let count = |name| {
        let hint = "2 for two or more; 2..4 for two to four; 0 for none";
        Field::new(name, "1").replaced_by_typing().hint(hint)
    };
    let turn = deck.rules.turn_word();
    let fields = vec![
        cards(
            "which cards",
            "A tag or a card's name. With ; between several, any of them counts",
        ),
        count("how many"),
        Field::new("by when", "").words(Words::Number).hint(format!(
            "A {turn}; 0 is the opening hand. Left empty, it follows the {turn} shown"
        )),
        Field::new("where", PLACES[0])
            .words(Words::OneOf(PLACES.map(Into::into).into()))
            .hint("seen is exact; the others come from played games"),
        cards("and cards", "Optional: other cards that you need as well"),
        count("and how many"),
    ];
    let form = Form::live("Build a question", fields, move |model, form| {
        let ask = write(model.deck(), form)?;
        check_question(model.deck(), &ask)
            .map_err(|mistake| Problem::new(mistake.quoting(&ask).cause))?;
        Ok(Change::new("question", move |edit| {
            edit.set_question(index, &SavedQuestion::new(&ask))
        }))
    });
    Command::open(form.echo(move |model| {
        let question = model.deck().questions.get(index)?;
        let figures = [FIGURES, PLAYED].map(|lane| model.slot(lane).fresh());
        let answer = leading(figures, index, question).and_then(|answer| answer.as_ref().ok());
        let chance =
            answer.map(|answer| format!("  ({})", crate::report::Cell::chance(answer.figure)));
        Some(format!(
            "It writes: {}{}",
            question.ask,
            chance.unwrap_or_default()
        ))
    }))
}

fn write(deck: &Deck, form: &Form) -> Result<String, Problem> {
    let mut terms = vec![term(deck, form, "which cards", "how many")?];
    if form.optional("and cards").is_some() {
        terms.push(term(deck, form, "and cards", "and how many")?);
    }
    let turn = form
        .optional("by when")
        .map(|_| form.number("by when", 0..=MAX_TURNS));
    let terms = terms.join(" and ");
    Ok(match turn.transpose()? {
        None => terms,
        Some(0) => format!("{terms} in opener"),
        Some(turn) => format!("{terms} by turn {turn}"),
    })
}

fn term(deck: &Deck, form: &Form, cards: &str, count: &str) -> Result<String, Problem> {
    let spelt = |name: &str| {
        let is_tag = deck.cards.iter().any(|card| card.has_tag(&fold(name)));
        if is_tag {
            write_tag(name)
        } else {
            write_name(name)
        }
    };
    let names = split_list(form.required(cards)?, ';');
    let cards = match &names.into_iter().map(spelt).collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        several => format!("[{}]", several.join(" or ")),
    };
    let bound = match form
        .required(count)?
        .replace('-', "..")
        .replace(" to ", "..")
    {
        range if range == "0" || range.contains("..") => format!("= {range}"),
        _ => format!(">= {}", form.number(count, 1..=u32::MAX)?),
    };
    match form.optional("where").unwrap_or(PLACES[0]) {
        "seen" => Ok(format!("{cards} {bound}")),
        "cast" => Ok(format!("cast({cards}) {bound}")),
        place @ ("in hand" | "in play") => Ok(format!("{cards} {bound} {place}")),
        _ => Err(Problem::new(format!(
            "`where` is one of: {}",
            PLACES.join(", ")
        ))),
    }
}
