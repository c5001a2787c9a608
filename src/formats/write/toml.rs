//! A deck file that stands alone: the card set's and the pool's values are written out.

use toml_edit::{Array, ArrayOfTables, DocumentMut, Table, Value, value};

use super::Written;
use crate::deck::{Deck, FORMAT, Links, Mulligan, SavedQuestion};
use crate::formats::list::dice_table;

pub fn write(deck: &Deck) -> Written {
    let mut document = DocumentMut::new();
    document["format"] = value(i64::from(FORMAT));
    document["name"] = value(&deck.name);
    document["game"] = value(&deck.game.id);
    if let Some(opponent) = &deck.opponent {
        document["opponent"] = value(opponent);
    }
    let tables = [
        ("rules", changed_rules(deck)),
        ("mulligan", deck.mulligan.as_ref().map(mulligan).unwrap_or_default()),
        ("dice", dice_table(&deck.rules.dice_types, &deck.dice)),
    ];
    for (key, table) in tables.into_iter().filter(|(_, table)| !table.is_empty()) {
        document[key] = table.into();
    }
    document["cards"] = deck.cards.iter().map(|card| card.entry.to_table()).collect::<ArrayOfTables>().into();
    document["questions"] = deck.questions.iter().map(question).collect::<ArrayOfTables>().into();
    let paths = [Some(&deck.game.id), deck.opponent.as_ref()]
        .into_iter()
        .flatten()
        .filter(|name| Links::is_path(name));
    let warnings =
        paths.map(|path| format!("the deck names `{path}`, which must be kept beside it")).collect();
    Written { text: document.to_string(), warnings }
}

fn changed_rules(deck: &Deck) -> Table {
    let usual = deck.game.rules.values();
    let typed = |text: String| {
        text.parse::<Value>()
            .ok()
            .filter(|plain| plain.is_integer() || plain.is_float() || plain.is_bool())
            .unwrap_or(text.into())
    };
    let changed = deck.rules.values().into_iter().filter(|rule| !usual.contains(rule));
    changed.map(|(name, text)| (name, value(typed(text)))).collect()
}

fn mulligan(policy: &Mulligan) -> Table {
    let fields = [
        (
            "keep",
            Some(&policy.keep).filter(|keep| !keep.is_empty()).map(|keep| value(Array::from_iter(keep))),
        ),
        ("hold", policy.hold.as_ref().map(|hold| value(Array::from_iter(hold)))),
        ("limit", policy.limit.map(|limit| value(i64::from(limit)))),
    ];
    fields.into_iter().filter_map(|(key, item)| Some((key, item?))).collect()
}

fn question(question: &SavedQuestion) -> Table {
    let fields = [
        ("name", question.name.as_ref().map(value)),
        ("ask", Some(value(&question.ask))),
        ("weight", (question.weight != 1.0).then(|| value(question.weight))),
        ("seat", question.seat.map(|seat| value(seat.name()))),
    ];
    fields.into_iter().filter_map(|(key, item)| Some((key, item?))).collect()
}
