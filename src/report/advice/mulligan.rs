//! The best mulligan policy, and the verdict on one hand.

use serde_json::{Value, json};

use crate::deck::Deck;
use crate::lab::advice::{Hand, Mulligans, Verdict, write_hand};
use crate::report::json::{chance, merged, named};
use crate::report::odds::{add_seed, headed};
use crate::report::{Cell, Report, Table, cells};
use crate::syntax::plural;

/// With a verdict, the text is about that hand alone; the JSON has both.
pub fn mulligans(deck: &Deck, advice: &Mulligans, verdict: Option<&Verdict>) -> Report {
    let mut report = headed(deck, &advice.setting);
    let questions = &advice.solved.goals.questions;
    report.wrapped(goals_in_words(advice), ["", "     "]);
    match verdict {
        Some(verdict) => {
            report.prose(hand_in_words(deck, verdict));
            report.table(calls(advice, verdict));
            report.prose(verdict_in_words(deck, advice, verdict));
        }
        None => {
            report.prose(gain_in_words(advice));
            report.table(hands(advice));
            report.prose(short_in_words(advice));
            for sentence in &advice.words {
                report.wrapped(sentence, ["  ", "    "]);
            }
            if !deck.follows_best_policy() && *questions == deck.questions {
                report.prose(
                    "To have every figure follow it, write policy = \"best\" under [mulligan].",
                );
            }
        }
    }
    if let Some(caution) = caution(advice).filter(|_| !verdict.is_some_and(Verdict::keeps)) {
        report.prose(caution);
    }
    for note in &advice.notes {
        report.prose(format!("Note: {note}."));
    }
    add_seed(
        &mut report,
        &advice.setting,
        [&advice.best].into_iter().chain(&advice.current),
    );
    let hand = |hand: &Hand| {
        merged([
            json!({"cards": hand.cards}),
            named("value", hand.value),
            json!({"keep_rate": hand.keep_rate}),
        ])
    };
    report.set_all(json!({
        "questions": questions.iter().map(|question| &question.ask).collect::<Vec<_>>(),
        "best": chance(advice.best),
        "current": chance(advice.current),
        "hands": advice.hands.iter().map(hand).collect::<Value>(),
        "words": advice.words,
        "short": chance(advice.short),
        "notes": advice.notes,
    }));
    if let Some(verdict) = verdict {
        report.set("hand", verdict_json(deck, verdict));
    }
    report
}

fn verdict_json(deck: &Deck, verdict: &Verdict) -> Value {
    let names = |cards: &[u16]| -> Value {
        cards
            .iter()
            .map(|&card| deck.cards[usize::from(card)].name())
            .collect()
    };
    json!({
        "cards": names(&verdict.hand),
        "taken": verdict.taken,
        "keep": chance(verdict.keep),
        "mulligan": chance(verdict.mulligan),
        "verdict": verdict.word(),
        "put_back": names(&verdict.put_back),
    })
}

pub fn goals_in_words(advice: &Mulligans) -> String {
    let questions = advice.solved.goals.questions.iter();
    let labels: Vec<&str> = questions.map(|question| question.label()).collect();
    format!("For: {}", labels.join("; "))
}

pub fn gain_in_words(advice: &Mulligans) -> String {
    let best = Cell::chance(advice.best);
    let found = if advice.solved.is_exact() {
        ""
    } else {
        " found"
    };
    match advice.current.map(Cell::chance) {
        Some(current) => {
            format!("The best policy{found} gets {best}; the deck's own gets {current}.")
        }
        None => format!("The best policy{found} gets {best}."),
    }
}

/// A policy that throws most first hands back is right for its questions, and seldom for a game.
pub fn caution(advice: &Mulligans) -> Option<String> {
    let thrown_back = 1.0 - advice.hands[0].keep_rate;
    (thrown_back > 0.5 && !advice.replaces()).then(|| {
        format!(
            "The policy mulligans {} of first hands, since only the questions count for it. \
             If you also want a full hand, keep more than it does.",
            Cell::chance(thrown_back).brief()
        )
    })
}

pub fn short_in_words(advice: &Mulligans) -> String {
    let [short, best] = [advice.short, advice.best].map(|figure| Cell::chance(figure).brief());
    if short.to_string() == best.to_string() {
        "In short, and as good:".into()
    } else {
        format!("In short, for {short} of the best {best}:")
    }
}

pub fn hands(advice: &Mulligans) -> Table {
    let kept = if advice.replaces() {
        "kept whole"
    } else {
        "kept"
    };
    let mut table = Table::new(["mulligans", "cards", "chance", kept]);
    for (taken, hand) in advice.hands.iter().enumerate() {
        table.row(cells![
            taken,
            hand.cards,
            Cell::chance(hand.value),
            Cell::chance(hand.keep_rate)
        ]);
    }
    table
}

pub fn hand_in_words(deck: &Deck, verdict: &Verdict) -> String {
    let cards = write_hand(deck, &verdict.hand);
    match verdict.taken {
        0 => format!("First hand: {cards}"),
        taken => format!("After {}: {cards}", plural(taken, "mulligan")),
    }
}

pub fn calls(advice: &Mulligans, verdict: &Verdict) -> Table {
    let names = match advice.replaces() {
        true => ["keep all", "throw some back"],
        false => ["keep", "mulligan"],
    };
    let mut table = Table::new(["call", "chance"]);
    table.row(cells![names[0], Cell::chance(verdict.keep)]);
    table.row(cells![names[1], verdict.mulligan.map(Cell::chance)]);
    table
}

pub fn verdict_in_words(deck: &Deck, advice: &Mulligans, verdict: &Verdict) -> String {
    let back = write_hand(deck, &verdict.put_back);
    let call = match (verdict.keeps(), advice.replaces()) {
        (true, _) => "Keep".into(),
        (false, true) => format!("Throw back {back}"),
        (false, false) => "Mulligan".into(),
    };
    let by = match verdict.mulligan {
        None => ": the policy takes no further mulligan".into(),
        Some(_) if verdict.is_close() && verdict.keep.sampled => {
            ", but it is too close to call".into()
        }
        Some(_) if verdict.is_close() => ": the other call is just as good".into(),
        Some(_) => format!(": {} points", Cell::change(verdict.gap())),
    };
    match verdict.keeps() {
        _ if back.is_empty() || advice.replaces() => format!("{call}{by}."),
        true => format!("{call}{by}. Put back {back}."),
        false => format!("{call}{by}. If you keep, put back {back}."),
    }
}
