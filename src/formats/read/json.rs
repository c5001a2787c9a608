//! Decks as JSON: ashes.live's, Ashteki's, and what `show --json` prints.

use serde_json::Value;

use super::text::zone_named;
use super::{Line, List, at_line, parse_count};
use crate::deck::{Entry, MAX_CARDS, Zone};
use crate::syntax::{Problem, fold};

/// The number of the line on which the JSON starts.
pub fn start(top: &[Line]) -> Option<usize> {
    let opens = |line: &str| {
        let rest = line.trim_start_matches(['[', '{', ' ']);
        line.starts_with(['[', '{']) && (rest.is_empty() || rest.starts_with('"'))
    };
    top.iter().find(|(_, line)| opens(line)).map(|line| line.0)
}

pub fn read(list: &mut List, text: &str, first_line: usize) -> Result<(), Problem> {
    let root: Value = serde_json::from_str(text).map_err(|error| {
        let cause = error.to_string();
        let cause = format!(
            "broken JSON: {}",
            cause.split(" at line").next().unwrap_or_default()
        );
        match cause.contains("trailing characters") {
            true => no_deck(),
            false => at_line(first_line + error.line().max(1) - 1)(Problem::new(cause)),
        }
    })?;
    let deck = only_deck(&root)?;
    list.title = text_of(deck, "title").or_else(|| text_of(deck, "name"));
    list.format = "JSON";
    if let Some(game) = text_of(deck, "game") {
        list.suggest_game(&game);
    }
    if get(deck, "phoenixborn").is_some() {
        list.suggest_game("ashes");
        list.format = if get(deck, "dicepool").is_some() {
            "Ashteki JSON"
        } else {
            "ashes.live JSON"
        };
    }
    let first_five: Vec<String> = items(deck, "first_five")
        .iter()
        .filter_map(scalar)
        .map(|id| fold(&id))
        .collect();
    for (key, zone) in [
        ("phoenixborn", Zone::Leader),
        ("cards", Zone::Main),
        ("conjurations", Zone::Extra),
    ] {
        for (number, item) in (1..).zip(items(deck, key)) {
            match card(item, zone, &first_five) {
                Some(card) => list.add(card)?,
                None => list.warn(format!("item {number} of `{key}` was not understood")),
            }
        }
    }
    read_dice(list, deck)
}

fn no_deck() -> Problem {
    Problem::new(
        "this JSON is not one deck with `cards`; if it is a card pool, use `decklab pool add`",
    )
}

fn only_deck(root: &Value) -> Result<&Value, Problem> {
    let wrapped = ["deck", "decks", "results", "data"]
        .iter()
        .find_map(|key| get(root, key));
    let deck = match wrapped
        .filter(|_| get(root, "cards").is_none())
        .unwrap_or(root)
    {
        Value::Array(decks) if decks.len() == 1 => &decks[0],
        deck => deck,
    };
    get(deck, "cards")
        .filter(|cards| cards.is_array())
        .map(|_| deck)
        .ok_or_else(no_deck)
}

fn card(item: &Value, zone: Zone, first_five: &[String]) -> Option<Entry> {
    let mut entry = match (
        text_of(item, "name").or_else(|| scalar(item)),
        text_of(item, "id"),
    ) {
        (Some(name), id) => Entry {
            id: id.filter(|_| get(item, "zone").is_some()),
            ..Entry::new(name, 1)
        },
        (None, Some(id)) => Entry {
            id: Some(id.clone()),
            ..Entry::new(name_from(&id), 1)
        },
        (None, None) => return None,
    };
    if let Some(count) = get(item, "count").or(get(item, "quantity")) {
        entry.count = Some(parse_count(&scalar(count)?)?);
    }
    entry.zone = text_of(item, "zone").map_or(Some(zone), |zone| zone_named(&zone))?;
    // Conjurations have copy limits of their own, which the list has met.
    entry.copies = entry.count.filter(|_| zone == Zone::Extra);
    entry.spellboard = text_of(item, "spellboard")
        .and_then(|room| parse_count(&room))
        .filter(|&room| room <= MAX_CARDS);
    entry.tags = items(item, "tags").iter().filter_map(scalar).collect();
    entry
        .tags
        .extend(text_of(item, "type").filter(|_| zone == Zone::Main));
    if get(item, "zone").is_some() {
        [entry.cost, entry.makes, entry.repeat] =
            ["cost", "makes", "repeat"].map(|key| text_of(item, key));
    }
    let is_marked =
        |key| text_of(item, key).is_some_and(|flag| ["true", "1", "yes"].contains(&&*fold(&flag)));
    let is_chosen = text_of(item, "stub")
        .or(entry.id.clone())
        .is_some_and(|id| first_five.contains(&fold(&id)));
    entry.first = (is_marked("ff") || is_marked("first") || is_chosen).then_some(true);
    Some(entry).filter(|entry| !fold(&entry.name).is_empty())
}

fn read_dice(list: &mut List, deck: &Value) -> Result<(), Problem> {
    for item in [items(deck, "dice"), items(deck, "dicepool")]
        .into_iter()
        .flatten()
    {
        let pairs = match text_of(item, "name").or_else(|| text_of(item, "magic")) {
            Some(kind) => vec![(kind, get(item, "count").unwrap_or(&Value::Null))],
            None => item
                .as_object()
                .into_iter()
                .flatten()
                .map(|(kind, count)| (kind.clone(), count))
                .collect(),
        };
        for (kind, count) in pairs {
            match scalar(count).and_then(|count| parse_count(&count)) {
                Some(count) => list.add_dice(&kind, count)?,
                None => list.warn(format!("the number of {kind} dice was not understood")),
            }
        }
    }
    Ok(())
}

/// `out-of-the-mist` as `Out of the Mist`.
fn name_from(id: &str) -> String {
    let word = |(index, word): (usize, &str)| {
        let is_small = index > 0 && ["a", "and", "from", "in", "of", "the", "to"].contains(&word);
        let (first, rest) = word
            .split_at_checked(1)
            .filter(|_| !is_small)
            .unwrap_or(("", word));
        first.to_uppercase() + rest
    };
    id.split('-')
        .enumerate()
        .map(word)
        .collect::<Vec<_>>()
        .join(" ")
}

/// A key in any case and spelling (`firstFive`), unless its value is null.
fn get<'a>(object: &'a Value, key: &str) -> Option<&'a Value> {
    let letters = |key: &str| key.to_lowercase().replace(['_', '-', ' '], "");
    let found = object
        .as_object()?
        .iter()
        .find(|(written, _)| letters(written) == letters(key));
    found
        .map(|(_, value)| value)
        .filter(|value| !value.is_null())
}

/// A list, where a lone value is a list of one.
fn items<'a>(object: &'a Value, key: &str) -> &'a [Value] {
    match get(object, key) {
        Some(Value::Array(items)) => items,
        Some(item) => std::slice::from_ref(item),
        None => &[],
    }
}

fn text_of(object: &Value, key: &str) -> Option<String> {
    scalar(get(object, key)?)
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
