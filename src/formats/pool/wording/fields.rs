//! What a reading puts in a card's fields.

use rustc_hash::FxHashMap;

use super::card::Reading;
use super::games::Wordings;
use crate::deck::{Entry, Printed, Zone};
use crate::syntax::cost::{Faces, parse_makes};
use crate::syntax::effect::{Action, Effect, Place, Price, Step, When};
use crate::syntax::selector::{Selector, write_tag};

/// In a table's meanings: the type that the player chooses as the card enters.
const CHOSEN: &str = "is(chosen)";
/// A leader is there in every game, so its types weigh as much as a full set of another card.
const LEADER_WEIGHT: u32 = 4;

/// What a search for a land names.
const LANDS: [&str; 6] = [
    "is(land)",
    "is(plains)",
    "is(island)",
    "is(swamp)",
    "is(mountain)",
    "is(forest)",
];

type Role = (&'static str, fn(&Effect) -> bool);
/// Traits for what a card does, so that questions need no tags.
const ROLES: [Role; 2] = [("ramp", ramps), ("draw", draws)];

/// Adds what its text says to a pool's `card`, less the lines that the deck's `own` fields overrule.
pub fn add_reading(card: &mut Entry, printed: &Printed, own: &Entry, wordings: Option<&Wordings>) {
    let reading = match wordings {
        Some(wordings) => wordings.reading(printed),
        None => Reading::new(None, printed),
    };
    let Some(reading) = reading else { return };
    let parsed = |text: String| Some((Effect::parse(&text).ok()?, text));
    let mut lines: Vec<(Effect, String)> = reading.effects.into_iter().filter_map(parsed).collect();
    if own.makes.is_some() && own.makes != card.makes {
        let is_fetch_land = card.makes.is_none() && is_land(card);
        lines.retain(|(line, _)| !(taps_for_mana(line) || is_fetch_land && fetches(line)));
    }
    if card.makes.is_none() && is_land(card) {
        card.makes = colours_made(lines.iter().map(|(line, _)| line));
        // The pool's `tapped` is that of the land found, which the line now says.
        card.tapped
            .take_if(|_| lines.iter().any(|(line, _)| fetches(line)));
    }
    if let Some(place) = lines.iter().position(|(_, text)| text == "tapped") {
        lines.remove(place);
        card.tapped = Some(true);
    }
    if own.tapped.is_some() && own.tapped != card.tapped {
        lines.retain(|(line, _)| !matches!(line.steps[0].action, Action::Tapped(_)));
    }
    for (word, fits) in ROLES {
        if !is_land(card) && lines.iter().any(|(line, _)| fits(line)) {
            card.add_trait(word);
        }
    }
    // `makes` alone says what a plain land or rock does.
    let makes = card
        .makes
        .as_deref()
        .and_then(|makes| parse_makes(makes).ok());
    let is_mana = |line: &Effect| taps_for_mana(line) || fetches(line) || line.back;
    if lines.iter().filter(|(line, _)| is_mana(line)).count() == 1 {
        lines.retain(|(line, _)| plain_mana(line).is_none_or(|mana| Some(mana) != makes.as_ref()));
    }
    if lines.iter().any(|(line, _)| finds_cards(line)) {
        card.add_trait("searcher");
    }
    let effects: Vec<String> = lines.into_iter().map(|(_, text)| text).collect();
    card.effects = (!effects.is_empty()).then_some(effects);
    if !reading.requires.is_empty() {
        let requires = card.requires.get_or_insert_default();
        requires.extend(reading.requires);
    }
    reading.traits.iter().for_each(|word| card.add_trait(word));
    card.unread = Some(reading.unread);
}

/// Where a card has its owner choose a type, takes the one that most of the deck's creatures have.
pub fn choose_types(entries: &mut [Entry], wordings: &Wordings) {
    let chooses = |entry: &Entry| {
        entry
            .effects
            .iter()
            .flatten()
            .any(|line| line.contains(CHOSEN))
    };
    if !entries.iter().any(chooses) {
        return;
    }
    let mut copies: FxHashMap<&str, u32> = FxHashMap::default();
    for entry in entries.iter().filter(|entry| entry.has_tag("creature")) {
        let weight = match entry.zone {
            Zone::Main => entry.count(),
            Zone::Leader => LEADER_WEIGHT,
            _ => continue,
        };
        for word in &entry.traits {
            *copies.entry(word).or_default() += weight;
        }
    }
    let types = copies
        .into_iter()
        .filter(|(word, _)| wordings.table.meaning("subtype", word).is_some());
    let commonest = types.max_by_key(|&(word, copies)| (copies, word));
    let chosen = format!(
        "is({})",
        write_tag(commonest.map_or("creature", |(word, _)| word))
    );
    for line in entries
        .iter_mut()
        .flat_map(|entry| entry.effects.iter_mut().flatten())
    {
        *line = line.replace(CHOSEN, &chosen);
    }
}

fn is_land(card: &Entry) -> bool {
    card.has_tag("land")
}

fn taps_for_mana(line: &Effect) -> bool {
    line.prices.contains(&Price::Tap)
        && line
            .actions()
            .any(|action| matches!(action, Action::Add(..)))
}

/// Whether it takes a card of some kind from the pile into the hand.
fn finds_cards(line: &Effect) -> bool {
    line.actions().any(|action| match action {
        Action::Move(take) | Action::Dig { take, .. } => {
            matches!(take.from, Place::Pile | Place::Top)
                && take.to == Place::Hand
                && take.only.is_some()
        }
        _ => false,
    })
}

/// Whether it leaves its owner more mana in later turns.
fn ramps(line: &Effect) -> bool {
    let is_used_up = line.prices.contains(&Price::SacrificeThis);
    line.actions().any(|action| match action {
        Action::Move(take) | Action::Dig { take, .. } => {
            let names_lands = |only: &Selector| {
                let only = only.to_string();
                LANDS.iter().any(|kind| only.contains(kind)) && !only.contains("not is(land)")
            };
            take.from != Place::Play
                && matches!(take.to, Place::Play | Place::Tapped)
                && take.only.as_ref().is_some_and(names_lands)
        }
        Action::Add(mana, _) => {
            let takes_as_much = |price: &Price| matches!(price, Price::Mana(cost) if cost.total() as usize >= mana.len());
            line.prices.contains(&Price::Tap) && !is_used_up && !line.prices.iter().any(takes_as_much)
        }
        Action::Ramp(_) | Action::Boost(..) | Action::ExtraLand(_) => true,
        _ => false,
    })
}

/// Cycling is not counted, since the card is given up for it.
fn draws(line: &Effect) -> bool {
    let draws = |action: &Action| matches!(action, Action::Draw(_) | Action::DrawUpTo(_));
    line.actions().any(draws) && !line.prices.contains(&Price::DiscardThis)
}

fn fetches(line: &Effect) -> bool {
    let finds = |action: &Action| matches!(action, Action::Move(found) if found.from == Place::Pile && matches!(found.to, Place::Play | Place::Tapped));
    line.prices.contains(&Price::SacrificeThis) && line.actions().any(finds)
}

/// The mana of `tap: add ...` with nothing more to it.
fn plain_mana(line: &Effect) -> Option<&Vec<Faces>> {
    let is_plain = line.when == When::Paid && line.prices == [Price::Tap] && !line.back;
    match &line.steps[..] {
        [
            Step {
                action: Action::Add(mana, None),
                each: None,
                condition: None,
                next_turn: false,
            },
        ] if is_plain => Some(mana),
        _ => None,
    }
}

/// A choice among all the colours that the lines can make, for exact figures.
fn colours_made<'a>(lines: impl Iterator<Item = &'a Effect>) -> Option<String> {
    let mut all = Faces::NONE;
    for line in lines {
        for action in line.actions() {
            match action {
                Action::Add(mana, _) if taps_for_mana(line) => {
                    all = mana.iter().fold(all, |all, &one| all | one)
                }
                Action::Let(_, mana) => all = all | *mana,
                _ => {}
            }
        }
    }
    all.letters()
}
