//! A pool's cards, laid out so that one search reads them all within a frame.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::deck::{Colours, Deck, Entry, Listing, Pays, Pool, Rules, Zone};
use crate::syntax::cost::Cost;
use crate::syntax::fold;

#[derive(Default)]
pub struct Shelf {
    pub items: Vec<Item>,
    /// Each card's name, types and text, as [`simplify`] leaves them.
    words: String,
    /// Few costs differ, so each is parsed once. One that the rules cannot read is `None`.
    pub(super) costs: Vec<Option<Cost>>,
    pub(super) number_names: Vec<String>,
}

pub struct Item {
    pub name: Box<str>,
    pub types: Box<str>,
    pub zone: Zone,
    id: Box<str>,
    /// Where its name, its types and its text start in the shelf's words, and where they end.
    bounds: [usize; 4],
    /// Its cost and its `repeat`, among the shelf's costs.
    pub(super) costs: [usize; 2],
    /// Each with its place among the shelf's names of numbers.
    pub(super) numbers: SmallVec<[(u32, u32); 2]>,
    /// A bit for each of the game's colours that it has, and for each that it makes.
    pub(super) colours: u32,
    pub(super) makes: u32,
    /// Folded.
    pub(super) owner: Box<str>,
}

/// Which of a card's words are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Name,
    Types,
    Text,
    All,
}

impl Shelf {
    /// The pool as the deck's game reads it.
    pub fn new(pool: &dyn Pool, deck: &Deck) -> Self {
        let (mut shelf, mut places) = (Self::default(), FxHashMap::default());
        pool.list(&mut |card| {
            let costs = [card.cost, card.repeat];
            let costs = costs.map(|text| shelf.place_of_cost(text, &deck.rules, &mut places));
            shelf.add(&card, costs, &deck.game.colours);
        });
        shelf
    }

    fn add(&mut self, card: &Listing, costs: [usize; 2], colours: &Colours) {
        let mut bounds = [self.words.len(); 4];
        let parts = [
            (card.name, &[][..]),
            (card.types, card.words),
            (card.text, &[]),
        ];
        for (end, (first, more)) in bounds[1..].iter_mut().zip(parts) {
            for text in [first].iter().chain(more) {
                simplify(text, &mut self.words);
                self.words.push('\n');
            }
            *end = self.words.len();
        }
        let numbers = card.numbers.iter();
        let numbers = numbers.map(|&(name, value)| (self.place_of_number(name), value));
        let item = Item {
            numbers: numbers.collect(),
            name: card.name.into(),
            types: card.types.into(),
            zone: card.zone,
            id: card.id.into(),
            bounds,
            costs,
            colours: colours.among(card.words.iter().copied()),
            makes: colours.of_letters(card.makes),
            owner: fold(card.owner).into(),
        };
        self.items.push(item);
    }

    fn place_of_cost(
        &mut self,
        text: &str,
        rules: &Rules,
        places: &mut FxHashMap<String, usize>,
    ) -> usize {
        if let Some(&place) = places.get(text) {
            return place;
        }
        let cost = match rules.pays {
            Pays::Dice => Cost::parse_dice(text, &rules.dice_types),
            _ => Cost::parse_mana(text),
        };
        places.insert(text.into(), self.costs.len());
        self.costs.push(cost.ok().filter(|_| !text.is_empty()));
        self.costs.len() - 1
    }

    fn place_of_number(&mut self, name: &str) -> u32 {
        let known = self.number_names.iter().position(|known| known == name);
        known.unwrap_or_else(|| {
            self.number_names.push(name.into());
            self.number_names.len() - 1
        }) as u32
    }

    pub(super) fn words(&self, item: &Item, part: Part) -> &str {
        let Range { start, end } = match part {
            Part::Name => 0..1,
            Part::Types => 1..2,
            Part::Text => 2..3,
            Part::All => 0..3,
        };
        &self.words[item.bounds[start]..item.bounds[end]]
    }
}

impl Item {
    /// What a deck file needs to name it.
    pub fn entry(&self) -> Entry {
        Entry {
            id: (!self.id.is_empty()).then(|| self.id.to_string()),
            zone: self.zone,
            ..Entry::new(&*self.name, 1)
        }
    }
}

/// Adds a text as [`fold`] would give it, but with its spaces.
fn simplify(text: &str, to: &mut String) {
    let (start, mut rest) = (to.len(), text);
    while let Some(at) = rest.bytes().position(|byte| byte >= 0x80 || byte == b'\'') {
        let end = rest.ceil_char_boundary(at + 1);
        to.push_str(&rest[..at]);
        match &rest[at..end] {
            "'" => {}
            // Nearly every type line has one.
            "—" => to.push('-'),
            letter => to.push_str(&fold(letter)),
        }
        rest = &rest[end..];
    }
    to.push_str(rest);
    to[start..].make_ascii_lowercase();
}

pub(super) fn simplified(text: &str) -> String {
    let mut simple = String::with_capacity(text.len());
    simplify(text, &mut simple);
    simple
}
