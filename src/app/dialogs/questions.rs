//! Typing questions and keep rules, checked on each key.

use super::card::split_list;
use super::{Field, Form, Words, open_form};
use crate::app::App;
use crate::app::action::{Action, DeckAction};
use crate::app::panes::odds::{self, Line, Page};
use crate::deck::{Mulligan, MulliganKind, SavedQuestion, Seat};
use crate::lab::odds::{check_hold, check_keep, check_question};
use crate::syntax::{Problem, plural};

/// Opens the question at `index`, or a new one if there is none.
pub fn edit(app: &mut App, index: usize) {
    let old = app.deck().questions.get(index).cloned();
    let title = if old.is_some() {
        "Question"
    } else {
        "New question"
    };
    let old = old.unwrap_or_else(|| SavedQuestion::new(""));
    let seats = Words::OneOf(
        Seat::ALL
            .iter()
            .map(|seat| seat.name().to_owned())
            .collect(),
    );
    let fields = vec![
        Field::new("ask", &old.ask)
            .words(Words::Question)
            .hint(example(app)),
        Field::new("name", old.name.unwrap_or_default()).hint("Optional: what the pane calls it"),
        Field::new("weight", old.weight.to_string())
            .words(Words::Number)
            .hint("Its share in what tune maximises"),
        Field::new("seat", old.seat.map_or("", Seat::name))
            .words(seats)
            .hint("Optional: otherwise the seat being shown"),
    ];
    (app.panes.odds.page, app.panes.odds.line) = (Page::Questions, Some(Line::Question(index)));
    open_form(
        app,
        Form::live(title, fields, move |app, form| {
            let ask = form.required("ask")?;
            check_question(app.deck(), ask).map_err(|mistake| mistake.quoting(ask))?;
            let question = SavedQuestion {
                name: form.optional("name").map(str::to_owned),
                weight: form
                    .optional("weight")
                    .map_or(Ok(1.0), |_| form.number("weight", 0.0..=1e6))?,
                seat: form.optional("seat").map(Seat::parse).transpose()?,
                ..SavedQuestion::new(ask)
            };
            app.workspace
                .try_edit("question", |edit| edit.set_question(index, &question))
        })
        .echo(reading),
    );
}

/// How the question that is being typed was read, once it is in the deck.
fn reading(app: &App) -> Option<String> {
    let Some(Line::Question(index)) = app.panes.odds.line else {
        return None;
    };
    let answer = app
        .results
        .figures
        .fresh()?
        .answer(index, app.deck().questions.get(index)?)?
        .as_ref()
        .ok()?;
    Some(format!(
        "{}, read as: {}",
        answer.figure.percent_with_margin(),
        answer.reading
    ))
}

fn hands_kept(app: &App) -> Option<String> {
    let mulligans = app
        .results
        .figures
        .fresh()?
        .mulligans
        .as_ref()
        .filter(|all| all.taken.value > 0.0)?;
    if app.deck().rules.mulligan == MulliganKind::Replace {
        return Some(format!(
            "Replaces cards in {} of games.",
            mulligans.taken.percent_with_margin()
        ));
    }
    let sizes = mulligans
        .by_size
        .iter()
        .map(|(cards, chance)| format!("{cards} in {}", chance.percent()));
    Some(format!(
        "Mulligans in {} of games. Keeps {}.",
        mulligans.taken.percent_with_margin(),
        sizes.collect::<Vec<_>>().join(", ")
    ))
}

/// Examples in the deck's own tags, where it has some.
fn example(app: &App) -> String {
    let tags: Vec<String> = app
        .deck()
        .tag_totals()
        .iter()
        .take(2)
        .map(|total| crate::syntax::selector::write_tag(&total.tag))
        .collect();
    let (one, other) = (
        tags.first().map_or("land", String::as_str),
        tags.last().map_or("\"A card\"", String::as_str),
    );
    format!("Such as: {one} >= 2 and {other} by turn 3. The help has more examples.")
}

pub fn may_mulligan(app: &App) -> bool {
    app.deck().rules.mulligan != MulliganKind::None && app.deck().rules.mulligan_max != Some(0)
}

pub fn mulligan(app: &mut App) {
    let (deck, rules) = (app.deck(), &app.deck().rules);
    if !may_mulligan(app) {
        return app.say(format!(
            "In {} a player cannot choose to mulligan.",
            deck.game.name
        ));
    }
    let policy = deck.mulligan.clone().unwrap_or_default();
    let (keep, hold) = match (rules.mulligan, rules.free_mulligans) {
        (MulliganKind::London, 0) => (
            "A rule for the first hand; one for a card fewer; and so on. As in: land = 2..5; land = 2..4",
            "The cards to keep off the bottom, in order, as in: 3 land; [not land]",
        ),
        (MulliganKind::London, _) => (
            "A rule for the first hand; one for the free mulligan; one for a card fewer; and so on",
            "The cards to keep off the bottom, in order, as in: 3 land; [not land]",
        ),
        (MulliganKind::Replace, _) => (
            "Optional: a hand that is kept whole, as in: 2 key",
            "The cards to hold while the rest are replaced, as in: key; [cost <= 3]",
        ),
        _ => (
            "The hands to keep, as in: key and brick <= 1",
            "Not used: the whole hand is drawn again",
        ),
    };
    let fields = vec![
        Field::new("keep", policy.keep.join("; "))
            .words(Words::Question)
            .hint(keep),
        Field::new("hold", policy.hold.unwrap_or_default().join("; "))
            .words(Words::Question)
            .hint(hold),
        Field::new(
            "limit",
            policy
                .limit
                .map(|limit| limit.to_string())
                .unwrap_or_default(),
        )
        .words(Words::Number)
        .hint("The most mulligans taken; left empty, 3 for london and else 1"),
    ];
    let title = format!("Keep rule ({} mulligan)", rules.mulligan.name());
    open_form(
        app,
        Form::live(title, fields, |app, form| {
            let checked =
                |name: &str,
                 check: fn(&crate::deck::Deck, &str) -> Result<(), crate::syntax::Mistake>|
                 -> Result<Vec<String>, Problem> {
                    let entry = |text: &str| {
                        check(app.deck(), text)
                            .map(|()| text.to_owned())
                            .map_err(|mistake| mistake.quoting(text))
                    };
                    split_list(form.value(name), ';')
                        .into_iter()
                        .map(entry)
                        .collect()
                };
            let policy = Mulligan {
                keep: checked("keep", check_keep)?,
                hold: Some(checked("hold", check_hold)?).filter(|hold| !hold.is_empty()),
                limit: form
                    .optional("limit")
                    .map(|_| form.number("limit", 0..=100))
                    .transpose()?,
            };
            app.workspace
                .try_edit("keep rule", |edit| edit.set_mulligan(&policy))
        })
        .echo(hands_kept),
    );
}

/// Adds those of the game's starter questions that the deck has the tags for, and its keep rule.
pub fn add_starters(app: &mut App) {
    let deck = app.deck().clone();
    let starter = &deck.game.starter;
    let new = starter
        .questions
        .iter()
        .filter(|usual| deck.questions.iter().all(|own| own.ask != usual.ask));
    let (ready, waiting): (Vec<_>, Vec<_>) =
        new.partition(|question| check_question(&deck, &question.ask).is_ok());
    let fits = |policy: &&Mulligan| {
        policy
            .keep
            .iter()
            .all(|keep| check_keep(&deck, keep).is_ok())
            && policy
                .hold
                .iter()
                .flatten()
                .all(|hold| check_hold(&deck, hold).is_ok())
    };
    let policy = starter
        .mulligan
        .as_ref()
        .filter(|_| deck.mulligan.is_none())
        .filter(fits);
    app.edit("starter questions", |edit| {
        ready
            .iter()
            .for_each(|question| edit.set_question(usize::MAX, question));
        policy
            .into_iter()
            .for_each(|policy| edit.set_mulligan(policy));
    });
    let added: Vec<String> = (!ready.is_empty())
        .then(|| plural(ready.len(), "question"))
        .into_iter()
        .chain(policy.map(|_| "the usual keep rule".into()))
        .collect();
    if !added.is_empty() {
        app.say(format!("Added {}.", added.join(" and ")));
        odds::show(app, Page::Questions);
    }
    let lacking: Vec<&str> = starter
        .tags
        .iter()
        .map(String::as_str)
        .filter(|tag| {
            waiting.iter().any(|question| question.ask.contains(tag))
                && deck.cards.iter().all(|card| !card.has_tag(tag))
        })
        .collect();
    match (waiting.len(), added.is_empty()) {
        (0, true) => app.say("The deck has the usual questions already."),
        (0, false) => {}
        (more, none_added) => app.say(format!(
            "For {}, tag cards {} ({}) and press {} again.",
            if none_added {
                "the usual questions".into()
            } else {
                format!("{more} more")
            },
            lacking.join(", "),
            app.key(DeckAction::QuickTag),
            app.key(Action::Starter)
        )),
    }
}
