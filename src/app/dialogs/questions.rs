//! Typing questions and keep rules, checked on each key.

use crate::app::action::{Action, DeckAction};
use crate::app::command::{Change, Command};
use crate::app::common::figures::{FIGURES, PLAYED, leading};
use crate::app::model::Model;
use crate::app::widgets::{Field, Form, Words, split_list};
use crate::deck::{Card, Deck, MulliganKind, SavedQuestion, Seat};
use crate::lab::odds::{check_hold, check_keep, check_question};
use crate::report::Cell;
use crate::syntax::selector::write_tag;
use crate::syntax::{Mistake, Problem, plural};

/// Opens the question at `index`, or a new one if there is none.
pub fn edit(model: &Model, index: usize) -> Command {
    let (title, old) = match model.deck().questions.get(index) {
        Some(old) => ("Question", old.clone()),
        None => ("New question", SavedQuestion::new("")),
    };
    let seats = Seat::ALL.iter().map(|seat| seat.name().to_owned());
    let fields = vec![
        Field::new("ask", &old.ask)
            .words(Words::Question)
            .hint(example(model.deck())),
        Field::new("name", old.name.unwrap_or_default()).hint("Optional: what the pane calls it"),
        Field::new("weight", old.weight.to_string())
            .words(Words::Number)
            .hint("Its share in what tune maximises"),
        Field::new("seat", old.seat.map_or("", Seat::name))
            .words(Words::OneOf(seats.collect()))
            .hint("Optional: otherwise the seat being shown"),
    ];
    let form = Form::live(title, fields, move |model, form| {
        let ask = form.required("ask")?;
        check_question(model.deck(), ask).map_err(|mistake| mistake.quoting(ask))?;
        let weight = form.optional("weight");
        let question = SavedQuestion {
            name: form.optional("name").map(str::to_owned),
            weight: weight.map_or(Ok(1.0), |_| form.number("weight", 0.0..=1e6))?,
            seat: form.optional("seat").map(Seat::parse).transpose()?,
            ..SavedQuestion::new(ask)
        };
        Ok(Change::new("question", move |edit| {
            edit.set_question(index, &question)
        }))
    });
    Command::open(form.echo(move |model| reading(model, index)))
}

/// How the question that is being typed was read, once it is in the deck.
fn reading(model: &Model, index: usize) -> Option<String> {
    let question = model.deck().questions.get(index)?;
    let answer = leading(
        [FIGURES, PLAYED].map(|lane| model.slot(lane).fresh()),
        index,
        question,
    )?;
    let answer = answer.as_ref().ok()?;
    let chance = Cell::chance(answer.figure).to_string();
    Some(format!("{chance}, read as: {}", answer.reading))
}

fn hands_kept(model: &Model) -> Option<String> {
    let mulligans = model.slot(FIGURES).fresh()?.mulligans.as_ref();
    let mulligans = mulligans.filter(|all| all.taken.value > 0.0)?;
    let taken = Cell::chance(mulligans.taken).to_string();
    if model.deck().rules.mulligan == MulliganKind::Replace {
        return Some(format!("Replaces cards in {taken} of games."));
    }
    let sizes = mulligans.by_size.iter();
    let sizes =
        sizes.map(|(cards, chance)| format!("{cards} in {}", Cell::chance(*chance).value()));
    let sizes = sizes.collect::<Vec<_>>().join(", ");
    Some(format!("Mulligans in {taken} of games. Keeps {sizes}."))
}

/// Examples in the deck's own tags, where it has some.
fn example(deck: &Deck) -> String {
    let totals = deck.tag_totals();
    let tags: Vec<String> = totals
        .iter()
        .take(2)
        .map(|total| write_tag(&total.tag))
        .collect();
    let one = tags.first().map_or("land", String::as_str);
    let other = tags.last().map_or("\"A card\"", String::as_str);
    format!("Such as: {one} >= 2 and {other} by turn 3. The help has more examples.")
}

pub fn mulligan(model: &Model) -> Command {
    let (deck, rules) = (model.deck(), &model.deck().rules);
    if !model.applies(Action::Mulligan) {
        let game = &deck.game.name;
        return Command::say(format!("In {game} a player cannot choose to mulligan."));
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
        Field::new("keep", policy.keep_for(model.seat).join("; "))
            .words(Words::Question)
            .hint(keep),
        Field::new(
            "hold",
            policy.hold_for(model.seat).unwrap_or_default().join("; "),
        )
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
    let title = match model.seat {
        Seat::Second if policy.is_written() => "Keep rule going second".into(),
        _ => format!("Keep rule ({} mulligan)", rules.mulligan.name()),
    };
    let form = Form::live(title, fields, |model, form| {
        let hold = checked(model.deck(), form.value("hold"), check_hold);
        let limit = form
            .optional("limit")
            .map(|_| form.number("limit", 0..=100));
        let mut policy = model.deck().mulligan.clone().unwrap_or_default();
        policy.write(
            model.seat,
            checked(model.deck(), form.value("keep"), check_keep)?,
            Some(hold?).filter(|hold| !hold.is_empty()),
        );
        policy.limit = limit.transpose()?;
        Ok(Change::new("keep rule", move |edit| {
            edit.set_mulligan(&policy)
        }))
    });
    Command::open(form.echo(hands_kept))
}

type Check = fn(&Deck, &str) -> Result<(), Mistake>;

fn checked(deck: &Deck, list: &str, check: Check) -> Result<Vec<String>, Problem> {
    let mut entries = Vec::new();
    for text in split_list(list, ';') {
        check(deck, text).map_err(|mistake| mistake.quoting(text))?;
        entries.push(text.to_owned());
    }
    Ok(entries)
}

/// Adds those of the game's starter questions that the deck has the tags for, and its keep rule.
pub fn add_starters(model: &Model) -> Command {
    let deck = model.deck();
    let starter = &deck.game.starter;
    let mut ready = starter.questions.clone();
    ready.retain(|usual| {
        let mut alike = deck.questions.iter().filter(|own| own.ask == usual.ask);
        !alike.any(|own| usual.seat.is_none() || own.seat == usual.seat)
    });
    // Before its ramp has costs, a deck would seem never to have more mana than lands.
    let is_early = |ask: &str| ask.starts_with("pay(") && deck.lacks_costs();
    let waits = |ask: &str| is_early(ask) || check_question(deck, ask).is_err();
    let waiting: Vec<_> = ready.extract_if(.., |usual| waits(&usual.ask)).collect();
    let policy = starter.mulligan.clone().filter(|policy| {
        let mut holds = policy.hold.iter().flatten();
        deck.mulligan.is_none()
            && policy
                .keep
                .iter()
                .all(|keep| check_keep(deck, keep).is_ok())
            && holds.all(|hold| check_hold(deck, hold).is_ok())
    });

    let mut added = Vec::new();
    added.extend((!ready.is_empty()).then(|| plural(ready.len(), "question")));
    added.extend(policy.is_some().then(|| "the usual keep rule".into()));
    let mut lacking = starter.tags.clone();
    lacking.retain(|tag| {
        waiting.iter().any(|question| question.ask.contains(tag))
            && deck.cards.iter().all(|card| !card.has_tag(tag))
    });
    let ask_for_tags = |what: &str| {
        let (tag, again) = (model.key(DeckAction::QuickTag), model.key(Action::Starter));
        let lacks_a_cost = |(_, card): (_, &Card)| card.lacks_a_cost(&deck.rules);
        if lacking.is_empty() && deck.in_game().any(lacks_a_cost) {
            let fetch = model.key(Action::FetchPool);
            return Command::say(format!(
                "For {what}, the cards need costs: press {fetch}, and then {again} again."
            ));
        } else if lacking.is_empty() {
            return Command::say(format!(
                "For {what}, give a card the zone leader and press {again} again."
            ));
        }
        let tags = lacking.join(", ");
        Command::say(format!(
            "For {what}, tag cards {tags} ({tag}) and press {again} again."
        ))
    };
    let advice = match (waiting.len(), added.is_empty()) {
        (0, true) => Command::say("The deck has the usual questions already."),
        (0, false) => Command::None,
        (_, true) => ask_for_tags("the usual questions"),
        (more, false) => ask_for_tags(&format!("{more} more")),
    };
    let change = Change::new("starter questions", move |edit| {
        for question in &ready {
            edit.set_question(usize::MAX, question);
        }
        if let Some(policy) = &policy {
            edit.set_mulligan(policy);
        }
    });
    let said = Command::say(format!("Added {}.", added.join(" and ")));
    Command::Edit(change.then(said)).and(advice)
}
