//! Decks as JSON: an object with a list for each zone, or a bare list of cards.

use serde_json::Value;

use super::lines::{Line, at_line, by_id, parse_count};
use super::text::{CardLine, Counts, Heading, Topic, apply_category, zone_named};
use crate::deck::{Entry, Printing, Zone};
use crate::formats::list::List;
use crate::formats::signs::COMPANION;
use crate::syntax::{Problem, fold};

/// Keys that hold things with counts, which are not cards of the deck.
const NO_PILES: [&str; 4] = ["dice", "dicepool", "tokens", "displaycommander"];
const COUNTS: [&str; 5] = ["count", "quantity", "qty", "amount", "copies"];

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
    let about = [Some(deck), get(deck, "metadata")];
    let title = |about| text_of(about, "title").or_else(|| text_of(about, "name"));
    list.title = about.into_iter().flatten().find_map(title);
    list.clues.format = text_of(deck, "format");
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
    for (key, cards) in piles(deck) {
        let Some(heading) = heading_of(key) else {
            if !NO_PILES.contains(&fold(key).as_str()) && is_counted(cards) {
                list.warn(format!("`{key}` names no zone, so its cards are left out"));
            }
            continue;
        };
        heading.note_in(&mut list.clues);
        for (number, (name, item)) in (1..).zip(members(cards)) {
            match card(name, item, &heading, &first_five) {
                Some(card) => list.add(card)?,
                None => list.warn(format!("item {number} of `{key}` was not understood")),
            }
        }
    }
    read_dice(list, deck)
}

fn no_deck() -> Problem {
    Problem::new(
        "this JSON is not one deck with `cards` or `mainboard`; if it is a card pool, use `decklab pool add`",
    )
}

/// The deck itself, inside whatever a site wraps it in.
fn only_deck(root: &Value) -> Result<&Value, Problem> {
    let is_main = |&(key, cards): &(&str, &Value)| {
        let zone = heading_of(key).and_then(|heading| heading.zone());
        zone == Some(Zone::Main) && (cards.is_array() || is_counted(cards))
    };
    let is_deck = |value: &Value| value.is_object() && own_piles(value).iter().any(is_main);
    let wrapped = ["deck", "decks", "results", "data"].map(|key| get(root, key));
    let candidates = wrapped
        .into_iter()
        .flatten()
        .chain([root])
        .map(|value| match value {
            Value::Array(decks) if decks.len() == 1 && is_deck(&decks[0]) => &decks[0],
            deck => deck,
        });
    let candidates: Vec<&Value> = candidates.collect();
    let is_bare = |value: &Value| {
        let is_names = value
            .as_array()
            .is_some_and(|all| all.iter().all(Value::is_string));
        is_names || is_counted(value)
    };
    let found = candidates.iter().find(|value| is_deck(value));
    let found = found.or_else(|| candidates.iter().find(|value| is_bare(value)));
    found.copied().ok_or_else(no_deck)
}

/// The zone or the group that a key names.
fn heading_of(key: &str) -> Option<Heading> {
    let is_pile = |heading: &Heading| heading.zone().or(heading.pile()).is_some();
    let key = fold(key);
    let is_other = NO_PILES.contains(&key.as_str()) || ["name", "cardname"].contains(&key.as_str());
    Heading::known(&key).filter(|heading| !is_other && heading.count.is_none() && is_pile(heading))
}

/// Each key of the deck with its value. Moxfield keeps them under `boards`, each with its `cards`.
fn own_piles(deck: &Value) -> Vec<(&str, &Value)> {
    let boards = get(deck, "boards").and_then(Value::as_object);
    let pairs = boards.or(deck.as_object()).into_iter().flatten();
    pairs
        .map(|(key, value)| (key.as_str(), get(value, "cards").unwrap_or(value)))
        .collect()
}

/// The same, where a deck that is only its cards has them under `cards`.
fn piles(deck: &Value) -> Vec<(&str, &Value)> {
    let own = own_piles(deck);
    let is_pile = |&(key, value): &(&str, &Value)| heading_of(key).is_some() && !value.is_number();
    if own.iter().any(is_pile) {
        own
    } else {
        vec![("cards", deck)]
    }
}

/// The cards of a list, of a map from names, or a lone card. Each comes with its key, if any.
fn members(cards: &Value) -> Vec<(Option<&str>, &Value)> {
    let is_card = ["name", "id"]
        .iter()
        .any(|key| get(cards, key).is_some_and(|own| !own.is_object()));
    match cards {
        Value::Array(items) => items.iter().map(|item| (None, item)).collect(),
        Value::Object(map) if !is_card => map
            .iter()
            .map(|(key, item)| (Some(key.as_str()), item))
            .collect(),
        Value::Object(_) | Value::String(_) => vec![(None, cards)],
        _ => Vec::new(),
    }
}

/// Whether most members have a count, as a deck's cards do and a pool's do not.
fn is_counted(cards: &Value) -> bool {
    let members = members(cards);
    let has_count = |&&(key, item): &&(Option<&str>, &Value)| {
        key.is_some() && item.is_u64() || COUNTS.iter().any(|count| get(item, count).is_some())
    };
    members.iter().filter(has_count).count() * 2 > members.len()
}

fn card(
    key: Option<&str>,
    item: &Value,
    heading: &Heading,
    first_five: &[String],
) -> Option<Entry> {
    let mut entry = match (key, item) {
        (Some(name), Value::Number(_) | Value::String(_)) => {
            Entry::new(name, parse_count(&scalar(item)?)?)
        }
        (None, Value::String(line)) if line.contains(' ') => {
            CardLine::parse(line, Counts::First)?.entry
        }
        (None, Value::String(name)) => Entry::new(name.trim(), 1),
        (None, Value::Number(id)) => by_id(id.to_string().parse().ok()?, 1, Zone::Main),
        _ => described(key, item)?,
    };
    entry.count = Some(entry.count());
    if entry.zone == Zone::Main && get(item, "zone").is_none() {
        entry.zone = heading.zone().or(heading.pile())?;
    }
    match heading.topic {
        // These have copy limits of their own, which the list has met.
        Topic::Apart => entry.copies = entry.count,
        Topic::Companion => entry.add_tag(COMPANION),
        _ => {}
    }
    if entry.zone == Zone::Main {
        let types = text_of(item, "type").unwrap_or_default();
        // A line of types such as `Creature — Elf` is left to the pool.
        entry
            .tags
            .extend(Some(types).filter(|kind| !kind.is_empty() && !kind.contains('—')));
    }
    let is_marked =
        text_of(item, "ff").is_some_and(|flag| ["true", "1", "yes"].contains(&&*fold(&flag)));
    let stub = text_of(item, "stub").or(entry.id.clone());
    let is_chosen = stub.is_some_and(|id| first_five.contains(&fold(&id)));
    entry.first = (is_marked || is_chosen || entry.first == Some(true)).then_some(true);
    Some(entry).filter(|entry| !fold(&entry.name).is_empty())
}

/// A card that is an object, whose name may lie deeper, under `card`.
fn described(key: Option<&str>, item: &Value) -> Option<Entry> {
    let inner = get(item, "card");
    let levels = [
        Some(item),
        inner,
        inner.and_then(|inner| get(inner, "oracleCard")),
    ];
    let find = |keys: &[&str]| {
        let mut levels = levels.into_iter().flatten();
        levels.find_map(|level| keys.iter().find_map(|key| text_of(level, key)))
    };
    let named = find(&["name", "cardName", "card", "title"]).or(key.map(From::from));
    // What `show --json` prints has a zone, and then every key is a field of the card.
    let is_our_own = get(item, "zone").is_some();
    let id = text_of(item, "id").filter(|_| is_our_own || named.is_none());
    let name = named.or(id.as_deref().map(name_from))?;
    let fields = [
        "cost", "makes", "repeat", "tapped", "kind", "attack", "health", "keywords", "effects",
        "requires", "traits", "text", "unread",
    ];
    let fields = fields.into_iter().filter(|_| is_our_own);
    let mut cells = vec![("name", name)];
    for field in fields.chain(["tags", "first", "spellboard"]) {
        let texts: Vec<String> = items(item, field).iter().filter_map(scalar).collect();
        cells.push((field, texts.join(";")));
    }
    let numbers = get(item, "numbers").filter(|_| is_our_own);
    let numbers = numbers.and_then(Value::as_object).into_iter().flatten();
    let numbers = numbers.map(|(name, number)| format!("{name}={number}"));
    cells.push(("numbers", numbers.collect::<Vec<_>>().join(";")));
    let cells: Vec<(&str, &str)> = cells
        .iter()
        .map(|(field, text)| (*field, text.as_str()))
        .collect();
    let mut entry = Entry {
        id,
        ..Entry::from_cells(&cells).ok()?
    };
    if let Some(count) = COUNTS.iter().find_map(|count| get(item, count)) {
        entry.count = Some(parse_count(&scalar(count)?)?);
    }
    if let Some(zone) = text_of(item, "zone").or_else(|| text_of(item, "board")) {
        entry.zone = zone_named(&zone)?;
    }
    for (place, category) in items(item, "categories")
        .iter()
        .filter_map(scalar)
        .enumerate()
    {
        apply_category(&mut entry, &category, place == 0);
    }
    if let Some(set) = find(&["setCode", "set"]).filter(|set| !set.contains(' ')) {
        let number = find(&["number", "collectorNumber", "cn"]).unwrap_or_default();
        entry.printing = vec![Printing::of_all(
            format!("{} {number}", set.to_uppercase()).trim(),
        )];
    }
    Some(entry)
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
    if id.contains(char::is_uppercase) {
        return id.into();
    }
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
