//! A deck file that stands alone: the card set's and the pool's values are written out.

use toml_edit::{ArrayOfTables, DocumentMut, Table, Value, value};

use super::rows::Written;
use crate::deck::{Deck, Editor, FORMAT, Links, Mulligan, Overlay, Rule, SavedQuestion, Source};
use crate::formats::list::dice_table;
use crate::syntax::Problem;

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
        (
            "mulligan",
            deck.mulligan.as_ref().map(mulligan).unwrap_or_default(),
        ),
        ("dice", dice_table(&deck.rules.dice_types, &deck.dice)),
    ];
    for (key, table) in tables.into_iter().filter(|(_, table)| !table.is_empty()) {
        document[key] = table.into();
    }
    document["cards"] = deck
        .cards
        .iter()
        .map(|card| card.entry.to_table())
        .collect::<ArrayOfTables>()
        .into();
    document["questions"] = deck
        .questions
        .iter()
        .map(question)
        .collect::<ArrayOfTables>()
        .into();
    // The plans are swaps from the main list, which a deck under one of them is not.
    let mut plans = ArrayOfTables::new();
    for plan in deck.plans.iter().filter(|_| deck.plan().is_none()) {
        let mut table = Table::new();
        plan.fill_row(&mut table);
        plans.push(table);
    }
    document["plans"] = plans.into();
    written(document.to_string(), deck)
}

/// The same from the deck's own file, whose comments, notes and order stay.
pub fn rewrite(source: &Source, overlay: &Overlay, deck: &Deck) -> Result<Written, Problem> {
    if deck.plan().is_some() {
        return Ok(write(deck));
    }
    let mut file = Editor::new(&source.deck.text)?;
    file.set("card_set", None);
    if overlay.game.is_some() {
        file.set("game", Some(deck.game.id.as_str().into()));
    }
    for (name, text) in &overlay.rules {
        // Rules apply in order, so this one must come last.
        let name = Rule::find(name)?.name;
        file.set_in("rules", name, None);
        file.set_in("rules", name, Some(rule_value(text.clone())));
    }
    if source.card_set.is_some() || overlay.pool.is_some() {
        let mut rows = file.rows("cards");
        for card in &deck.cards {
            card.rows
                .iter()
                .for_each(|&row| card.entry.fill_row(&mut *rows[row]));
        }
    }
    Ok(written(file.finish(), deck))
}

fn written(text: String, deck: &Deck) -> Written {
    let paths = [Some(&deck.game.id), deck.opponent.as_ref()]
        .into_iter()
        .flatten()
        .filter(|name| Links::is_path(name));
    let warnings = paths
        .map(|path| format!("the deck names `{path}`, which must be kept beside it"))
        .collect();
    Written { text, warnings }
}

fn changed_rules(deck: &Deck) -> Table {
    let usual = deck.game.rules.values();
    let changed = deck
        .rules
        .values()
        .into_iter()
        .filter(|rule| !usual.contains(rule));
    changed
        .map(|(name, text)| (name, value(rule_value(text))))
        .collect()
}

fn rule_value(text: String) -> Value {
    let is_plain = |plain: &Value| plain.is_integer() || plain.is_float() || plain.is_bool();
    text.parse().ok().filter(is_plain).unwrap_or(text.into())
}

fn mulligan(policy: &Mulligan) -> Table {
    policy
        .fields()
        .into_iter()
        .filter_map(|(key, field)| Some((key, value(field?))))
        .collect()
}

fn question(question: &SavedQuestion) -> Table {
    let fields = [
        ("name", question.name.as_ref().map(value)),
        ("ask", Some(value(&question.ask))),
        (
            "weight",
            (question.weight != 1.0).then(|| value(question.weight)),
        ),
        ("seat", question.seat.map(|seat| value(seat.name()))),
    ];
    fields
        .into_iter()
        .filter_map(|(key, item)| Some((key, item?)))
        .collect()
}
