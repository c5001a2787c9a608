//! What a pool knows of one card, and its row in a stored pool.

use smallvec::SmallVec;

use super::stream::Record;
use crate::deck::{Entry, Face, Keyword, Kind, Listing, Printed, Zone};
use crate::syntax::fold;

/// In `land_types`: the land is basic. In `fetches`: it finds only basic lands.
pub const BASIC: char = 'b';
const LONGEST_CELL: usize = 300;
const LONGEST_TEXT: usize = 4000;
const MOST_FACES: usize = 8;
/// Control characters, which no cell holds otherwise: between faces, between a face's parts, and for a new line.
const NEXT_FACE: &str = "\u{1e}";
const NEXT_PART: &str = "\u{1f}";
const NEXT_LINE: &str = "\u{b}";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// Its zone is `Leader` or `Extra` if the card can be nowhere else.
    pub entry: Entry,
    /// A land's basic types, as the letters of their colours.
    pub land_types: String,
    /// The basic types that a fetch land finds.
    pub fetches: String,
    pub printed: Printed,
    /// Such as its power or its level.
    pub numbers: Vec<(String, u32)>,
    /// The one leader whose decks may hold it, if any.
    pub owner: String,
}

/// A card as a source gives it.
#[derive(Clone, Debug)]
pub struct Found {
    pub facts: Facts,
    /// Further keys that lead to it.
    pub aliases: Vec<String>,
    /// Of two cards with one key, the higher rank is kept.
    pub rank: u32,
    /// What tells it from other cards of its name, in a game that has such.
    pub among_namesakes: Option<String>,
    /// A card that is not gets into a deck only with another, so it is found but never offered.
    pub is_collectible: bool,
}

impl Found {
    pub fn new(facts: Facts) -> Self {
        Self {
            facts,
            aliases: Vec::new(),
            rank: 1,
            among_namesakes: None,
            is_collectible: true,
        }
    }
}

/// The keys of a stored pool. They are on users' disks, so their spelling is fixed.
pub mod key {
    use super::fold;

    /// Letters and digits alone, so that a slug finds its card.
    pub fn name(name: &str) -> String {
        let mut key = fold(name);
        key.retain(char::is_alphanumeric);
        key
    }

    pub fn id(id: &str) -> String {
        format!("#{}", name(id).trim_start_matches('0'))
    }

    /// A front face or a translation.
    pub fn other_name(other: &str) -> String {
        format!("={}", name(other))
    }

    /// What players call it, which may be the real name of a card that no deck holds.
    pub fn nickname(nickname: &str) -> String {
        format!("+{}", name(nickname))
    }

    /// A leader, whose name may be that of a card too.
    pub fn leader(leader: &str) -> String {
        format!("^{}", name(leader))
    }

    /// One of the cards of a name. With no mark, it is how all their keys start.
    pub fn namesake(shared: &str, mark: &str) -> String {
        format!("{} {mark}", name(shared))
    }

    pub fn is_namesake(key: &str) -> bool {
        key.contains(' ')
    }

    pub fn is_alias(key: &str) -> bool {
        key.starts_with(['#', '=', '+', '^'])
    }
}

impl Facts {
    pub fn named(name: &str) -> Self {
        Self {
            entry: Entry {
                name: name.trim().into(),
                ..Entry::default()
            },
            ..Self::default()
        }
    }

    /// In a row, commas stand between traits.
    pub fn add_trait(&mut self, word: &str) {
        self.entry.add_trait(&word.to_lowercase().replace(',', ""));
    }

    /// Takes those of a record's numbers that are whole, each a name here and a key there.
    pub fn take_numbers(&mut self, record: &Record, names: &[(&str, &str)]) {
        for (name, key) in names {
            self.numbers
                .extend(record.number(key).map(|number| (name.to_string(), number)));
        }
    }

    /// Gives a card of one face its types and text, beside the name and the cost that it has.
    pub fn print(&mut self, types: &str, text: &str) {
        self.printed = Printed::single(Face {
            name: self.entry.name.clone(),
            cost: self.entry.cost.clone().unwrap_or_default(),
            types: types.into(),
            text: text.into(),
        });
    }

    /// Cells between tabs, without the empty ones at the end. New cells may only be added at the end.
    pub fn to_row(&self) -> String {
        let card = &self.entry;
        let text = |text: &Option<String>| text.clone().unwrap_or_default();
        let number =
            |number: Option<u32>| number.map(|number| number.to_string()).unwrap_or_default();
        let flags = [
            ('t', card.tapped == Some(true)),
            ('o', card.one_use == Some(true)),
            ('l', card.zone == Zone::Leader),
            ('e', card.zone == Zone::Extra),
            ('m', card.kind == Some(Kind::Minion)),
            ('s', card.kind == Some(Kind::Spell)),
        ];
        let cells = [
            card.name.clone(),
            card.tags.join(","),
            text(&card.cost),
            text(&card.id),
            flags
                .iter()
                .filter(|(_, is_set)| *is_set)
                .map(|(letter, _)| letter)
                .collect(),
            text(&card.makes),
            self.land_types.clone(),
            self.fetches.clone(),
            number(card.attack),
            number(card.health),
            card.keywords
                .iter()
                .flatten()
                .map(|keyword| keyword.name())
                .collect::<Vec<_>>()
                .join(","),
            number(card.copies),
            text(&card.repeat),
            number(card.spellboard),
            card.traits.join(","),
            self.numbers
                .iter()
                .map(|(name, number)| format!("{name}={number}"))
                .collect::<Vec<_>>()
                .join(","),
            self.printed.layout.clone(),
        ];
        let mut cells = cells.map(|cell| clean(&cell, LONGEST_CELL)).to_vec();
        cells.push(write_faces(&self.printed.faces, card));
        let requires = card.requires.as_deref().unwrap_or_default().join(", ");
        cells.extend([&requires, &self.owner].map(|cell| clean(cell, LONGEST_CELL)));
        cells.join("\t").trim_end_matches('\t').to_owned()
    }

    pub fn from_row(row: &str) -> Self {
        let cells = Cells::of(row);
        let Cells {
            flags, keywords, ..
        } = cells;
        let text = |cell: &str| (!cell.is_empty()).then(|| cell.to_owned());
        let number = |cell: &str| cell.parse::<u16>().ok().map(u32::from);
        let keyword = |word| {
            Keyword::ALL
                .iter()
                .copied()
                .find(|keyword| keyword.name() == word)
        };
        let entry = Entry {
            name: cells.name.into(),
            tags: cells.tags.split(',').filter_map(text).collect(),
            traits: cells.traits.split(',').filter_map(text).collect(),
            cost: text(cells.cost),
            id: text(cells.id),
            tapped: flags.contains('t').then_some(true),
            one_use: flags.contains('o').then_some(true),
            zone: cells.zone(),
            kind: flags
                .contains('m')
                .then_some(Kind::Minion)
                .or(flags.contains('s').then_some(Kind::Spell)),
            makes: text(cells.makes),
            attack: number(cells.attack),
            health: number(cells.health).filter(|&health| health > 0),
            keywords: (!keywords.is_empty())
                .then(|| keywords.split(',').filter_map(keyword).collect()),
            copies: number(cells.copies),
            repeat: text(cells.repeat),
            requires: text(cells.requires).map(|prices| vec![prices]),
            spellboard: number(cells.spellboard),
            ..Entry::default()
        };
        let numbers = cells.named_numbers();
        Self {
            printed: Printed {
                layout: cells.layout.into(),
                faces: read_faces(cells.faces, &entry),
            },
            numbers: numbers.map(|(name, value)| (name.into(), value)).collect(),
            entry,
            land_types: cells.land_types.into(),
            fetches: cells.fetches.into(),
            owner: cells.owner.into(),
        }
    }
}

/// Declares the cells of a row, in the order in which [`Facts::to_row`] writes them.
macro_rules! cells {
    ($($cell:ident)+) => {
        struct Cells<'a> { $($cell: &'a str),+ }

        impl<'a> Cells<'a> {
            fn of(row: &'a str) -> Self {
                let mut cells = row.split('\t');
                Self { $($cell: cells.next().unwrap_or_default()),+ }
            }
        }
    };
}

cells! {
    name tags cost id flags makes land_types fetches attack health keywords copies repeat spellboard
    traits numbers layout faces requires owner
}

impl<'a> Cells<'a> {
    fn zone(&self) -> Zone {
        if self.flags.contains('l') {
            Zone::Leader
        } else if self.flags.contains('e') {
            Zone::Extra
        } else {
            Zone::Main
        }
    }

    fn named_numbers(&self) -> impl Iterator<Item = (&'a str, u32)> {
        self.numbers.split(',').filter_map(|pair| {
            let (name, number) = pair.split_once('=')?;
            Some((name, number.parse().ok()?))
        })
    }
}

/// Shows a row without making [`Facts`] of it.
pub fn list_row(row: &str, needs_id: bool, visit: &mut dyn FnMut(Listing)) {
    let cells = Cells::of(row);
    let words = cells.tags.split(',').chain(cells.traits.split(','));
    let words: SmallVec<[&str; 16]> = words.collect();
    let stats = [("attack", cells.attack), ("health", cells.health)].into_iter();
    let stats = stats.filter_map(|(name, cell)| Some((name, cell.parse().ok()?)));
    let numbers: SmallVec<[_; 8]> = stats.chain(cells.named_numbers()).collect();
    let (types, text) = cells.faces.split_once(NEXT_PART).unwrap_or_default();
    visit(Listing {
        name: cells.name,
        id: if needs_id { cells.id } else { "" },
        zone: cells.zone(),
        cost: cells.cost,
        repeat: cells.repeat,
        makes: cells.makes,
        words: &words,
        numbers: &numbers,
        types,
        text,
        owner: cells.owner,
    });
}

fn clean(text: &str, longest: usize) -> String {
    text[..text.floor_char_boundary(longest)].replace(char::is_control, " ")
}

/// A lone face has the card's name and cost, so they are not written again.
fn write_faces(faces: &[Face], card: &Entry) -> String {
    let write = |face: &Face| {
        let text = &face.text[..face.text.floor_char_boundary(LONGEST_TEXT)];
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let lines: Vec<String> = lines.map(|line| clean(line, LONGEST_TEXT)).collect();
        let mut parts = vec![clean(&face.types, LONGEST_CELL), lines.join(NEXT_LINE)];
        if faces.len() > 1 || face.cost != card.cost.as_deref().unwrap_or_default() {
            parts.extend([&face.name, &face.cost].map(|part| clean(part, LONGEST_CELL)));
        }
        parts.join(NEXT_PART)
    };
    let written: Vec<String> = faces.iter().take(MOST_FACES).map(write).collect();
    written.join(NEXT_FACE)
}

fn read_faces(cell: &str, card: &Entry) -> Vec<Face> {
    let read = |face: &str| {
        let mut parts = face.split(NEXT_PART);
        Some(Face {
            types: parts.next()?.into(),
            text: parts.next()?.replace(NEXT_LINE, "\n"),
            name: parts.next().unwrap_or(&card.name).into(),
            cost: parts
                .next()
                .or(card.cost.as_deref())
                .unwrap_or_default()
                .into(),
        })
    };
    cell.split(NEXT_FACE).filter_map(read).collect()
}
