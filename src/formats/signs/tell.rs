//! Weighing a list's signs to tell its game, and its shape to tell the preset.

use super::pattern::fits_any;
use super::table::{Bounds, Family, SIGNS, Shape};
use crate::deck::{Entry, Game, Zone};
use crate::syntax::fold;

pub const MAGIC: &str = "magic";
/// The tag of the sideboard card that a list names as its companion.
pub const COMPANION: &str = "companion";

/// Other games' lists borrow the layouts of Magic's clients, so those weigh least.
const BY_CLIENT: usize = 1;
const BY_HEADING: usize = 2;
const BY_CARDS: usize = 4;
/// Fewer cards could share a mark by chance.
const FEWEST_MARKED: usize = 4;

/// What a list's lines say of its game, apart from the names of its cards.
#[derive(Clone, Debug, Default)]
pub struct Clues {
    /// The game of each heading that only one game has.
    pub headings: Vec<&'static str>,
    /// The value of a `Format:` line.
    pub format: Option<String>,
}

/// The family that a preset belongs to.
pub fn family_of(game: &str) -> Option<&'static Family> {
    let shape = SIGNS.shapes.iter().find(|shape| shape.game == game);
    let named = |name: &str| SIGNS.games.iter().find(|family| family.name == name);
    named(game).or_else(|| named(shape?.of.first()?))
}

impl Clues {
    /// The game with the most signs among these clues and the cards' names as they were typed.
    pub fn family(&self, names: &[&str], has_magic_marks: bool) -> Option<&'static Family> {
        let most = |fewest: usize, fits: &dyn Fn(&str) -> bool| {
            let fitting = names.iter().filter(|name| fits(name)).count();
            fitting >= fewest && fitting * 2 > names.len()
        };
        let weigh = |family: &Family| {
            let is_magic = family.name == MAGIC;
            let is_telling =
                |name: &&str| fits_any(&family.names, name) || is_magic && is_basic_land(name);
            let by_cards = [
                names.iter().any(is_telling),
                most(FEWEST_MARKED, &|name| fits_any(&family.marks, name)),
                most(1, &|name| family.split_number(name).is_some()),
            ];
            let headings = self.headings.iter();
            BY_CARDS * by_cards.iter().filter(|is_sign| **is_sign).count()
                + BY_HEADING * headings.filter(|game| **game == family.name).count()
                + BY_CLIENT * usize::from(is_magic && has_magic_marks)
        };
        let mut best = (0, None);
        for family in &SIGNS.games {
            let weight = weigh(family);
            if weight > best.0 {
                best = (weight, Some(family));
            }
        }
        best.1
    }

    /// The preset for these cards, if their shape or the list names one of the family.
    pub fn shape(&self, family: Option<&Family>, cards: &[Entry]) -> Option<&'static str> {
        let of = family.map_or("generic", |family| &family.name);
        let shapes = || {
            let all = SIGNS.shapes.iter();
            all.filter(|shape| shape.of.iter().any(|name| name == of))
        };
        let format = self.format.as_deref().unwrap_or_default();
        shapes()
            .find(|shape| fits_any(&shape.formats, format))
            .or_else(|| shapes().find(|shape| has_shape(cards, shape)))
            .map(|shape| shape.game.as_str())
    }
}

fn has_shape(cards: &[Entry], shape: &Shape) -> bool {
    let zone = |zone: Zone| cards.iter().filter(move |card| card.zone == zone);
    let copies = |name: Zone| zone(name).map(Entry::count).sum::<u32>();
    let holds = |bounds: Bounds, number: &dyn Fn() -> u32| {
        bounds.is_none_or(|[least, most]| (least..=most).contains(&number()))
    };
    let basics = || zone(Zone::Main).filter(|card| is_basic_land(&card.name));
    let is_printed = |card: &&Entry| {
        let printing = card.printing.first().map(|printing| &printing.mark);
        printing
            .or(card.id.as_ref())
            .is_some_and(|mark| fits_any(&shape.printings, mark))
    };
    holds(shape.size, &|| copies(Zone::Main) + copies(Zone::Leader))
        && holds(shape.leaders, &|| copies(Zone::Leader))
        && holds(shape.side, &|| copies(Zone::Side))
        && holds(shape.names, &|| zone(Zone::Main).count() as u32)
        && holds(shape.basics, &|| basics().map(Entry::count).sum())
        && holds(shape.most_copies, &|| {
            zone(Zone::Main).map(Entry::count).max().unwrap_or(0)
        })
        && (!shape.singleton || is_singleton(cards))
        && (shape.printings.is_empty() || cards.iter().filter(is_printed).count() * 2 > cards.len())
}

/// Hardly any playsets. More than four copies are of a card that has no limit.
pub fn is_singleton(cards: &[Entry]) -> bool {
    let is_playset = |card: &&Entry| (2..=4).contains(&card.count()) && !is_basic_land(&card.name);
    let has_singles = cards.iter().any(|card| card.count() == 1);
    has_singles && cards.iter().filter(is_playset).count() * 25 <= cards.len()
}

/// In any language, and with or without a remark in brackets.
pub fn is_basic_land(name: &str) -> bool {
    let key = fold(name.split(" (").next().unwrap_or(name));
    Game::preset(MAGIC).is_ok_and(|magic| magic.knows(&key))
}

/// Whether the word is a card's number in some game, and so no set code.
pub fn is_card_number(word: &str) -> bool {
    word.contains(['-', '_'])
        && SIGNS
            .games
            .iter()
            .any(|family| family.split_number(word).is_some())
}

pub fn is_furniture(line: &str) -> bool {
    line.starts_with("***") || fits_any(&SIGNS.furniture, line)
}

pub fn is_finish(words: &str) -> bool {
    fits_any(&SIGNS.finishes, words)
}
