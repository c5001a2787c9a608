//! ashes.live's cards: their dice, from the cost and from the rules text.

use serde_json::Value;

use super::facts::{Facts, Found, key};
use super::stream::Record;
use crate::deck::Zone;

/// Symbols that are no dice.
const ACTIONS: [&str; 4] = ["main", "side", "exhaust", "discard"];

pub fn card(record: &Record) -> Option<Found> {
    let kind = record.text("type").to_lowercase();
    if kind.starts_with("conjur") {
        return None;
    }
    let mut facts = Facts::named(record.text("name"));
    let card = &mut facts.entry;
    let kind = kind.trim_end_matches(" spell");
    if kind == "phoenixborn" {
        (card.zone, card.spellboard) = (Zone::Leader, record.number("spellboard"));
    } else {
        card.add_tag(kind);
        card.cost = sum(record.list("cost").iter().filter_map(cost_part)).or(Some("0".into()));
        (card.attack, card.health) = (record.number("attack"), record.number("life"));
    }
    if kind == "phoenixborn" || kind == "ready" {
        match first_activation(record.text("text")) {
            Some((dice, effect)) => {
                card.repeat = Some(dice);
                card.one_use = Some(
                    effect
                        .to_lowercase()
                        .trim_start()
                        .starts_with("discard this"),
                );
            }
            None if record.text("text").is_empty() => {
                card.repeat = record.get("effectmagiccost").and_then(tallied)
            }
            None => {}
        }
    }
    if record.is("chained") {
        card.add_trait("chained");
    }
    facts.owner = record.text("phoenixborn").into();
    facts.print(record.text("type"), record.text("text"));
    facts.take_numbers(
        record,
        &[
            ("life", "life"),
            ("recover", "recover"),
            ("battlefield", "battlefield"),
        ],
    );
    let aliases = facts
        .entry
        .name
        .strip_prefix("Summon ")
        .map(key::nickname)
        .into_iter()
        .chain([key::id(record.text("stub"))]);
    Some(Found {
        aliases: aliases.collect(),
        ..Found::new(facts)
    })
}

fn sum(parts: impl Iterator<Item = String>) -> Option<String> {
    Some(parts.collect::<Vec<_>>().join(" + ")).filter(|cost| !cost.is_empty())
}

/// `"2 [[charm:class]]"`, or a list of such that is a split symbol.
fn cost_part(part: &Value) -> Option<String> {
    match part {
        Value::Array(sides) => split_symbol(sides.iter().filter_map(Value::as_str)),
        _ => split_symbol(part.as_str()?.split(" or ")),
    }
}

fn split_symbol<'a>(sides: impl Iterator<Item = &'a str>) -> Option<String> {
    let sides: Vec<(u32, &str)> = sides.filter_map(dice).collect();
    let faces: Vec<&str> = sides.iter().map(|(_, face)| *face).collect();
    Some(counted(sides.first()?.0, &faces.join("/")))
}

fn counted(count: u32, symbol: &str) -> String {
    let symbol = symbol.to_lowercase().replace(":class", "");
    if count == 1 {
        symbol
    } else {
        format!("{count} {symbol}")
    }
}

/// The count and the face of `1 [[natural:class]]`; `None` for an action, a discard or X.
fn dice(text: &str) -> Option<(u32, &str)> {
    let (count, rest) = text.split_once("[[")?;
    let face = rest.split_once("]]")?.0;
    let count = if count.trim().is_empty() {
        1
    } else {
        count.trim().parse().ok()?
    };
    (!ACTIONS
        .iter()
        .any(|action| action.eq_ignore_ascii_case(face)))
    .then_some((count, face))
}

/// The dice and the effect of the first activation that takes any dice.
fn first_activation(text: &str) -> Option<(String, &str)> {
    const MOST_TRIED: usize = 20;
    let starts = text.match_indices("[[").map(|(start, _)| &text[start..]);
    let activations =
        starts.filter(|rest| rest.starts_with("[[main]]") || rest.starts_with("[[side]]"));
    activations.take(MOST_TRIED).find_map(|rest| {
        let mut depth = 0i32;
        let (cost, effect) = rest.split_once(|letter| {
            depth += i32::from(letter == '[') - i32::from(letter == ']');
            letter == ':' && depth == 0
        })?;
        let parts = cost
            .split(['-', '–', ',', '◆'])
            .filter_map(|part| split_symbol(part.split(" or ")));
        Some((sum(parts)?, effect))
    })
}

/// `{"natural:class / sympathy:class": 1}`
fn tallied(cost: &Value) -> Option<String> {
    let counts = Record::of(cost);
    let part = |symbol: &String| {
        Some(counted(
            counts.number(&symbol.to_lowercase())?,
            &symbol.replace(' ', ""),
        ))
    };
    sum(cost.as_object()?.keys().filter_map(part))
}
