//! What a pool knows of one card, and its row in a stored pool.

use std::fmt::Write;

use crate::deck::{Entry, Keyword, Kind, Zone};
use crate::syntax::fold;

/// In `land_types`: the land is basic. In `fetches`: it finds only basic lands.
pub const BASIC: char = 'b';
const LONGEST_CELL: usize = 300;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// Its zone is `Leader` if the card can be nothing else.
    pub entry: Entry,
    /// A land's basic types, as the letters of their colours.
    pub land_types: String,
    /// The basic types that a fetch land finds.
    pub fetches: String,
}

/// A card as a source gives it.
#[derive(Clone, Debug, Default)]
pub struct Found {
    pub facts: Facts,
    /// Further keys that lead to it.
    pub aliases: Vec<String>,
    /// Of two cards with one key, the higher rank is kept.
    pub rank: u8,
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

    pub fn is_alias(key: &str) -> bool {
        key.starts_with(['#', '=', '+'])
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
        ];
        let mut row = String::new();
        for cell in cells {
            let _ = write!(
                row,
                "{}\t",
                cell[..cell.floor_char_boundary(LONGEST_CELL)].replace(char::is_control, " ")
            );
        }
        row.trim_end_matches('\t').to_owned()
    }

    pub fn from_row(row: &str) -> Self {
        let mut cells = row.split('\t');
        let [
            name,
            tags,
            cost,
            id,
            flags,
            makes,
            land_types,
            fetches,
            attack,
            health,
            keywords,
            copies,
            repeat,
            spellboard,
        ] = std::array::from_fn(|_| cells.next().unwrap_or_default());
        let text = |cell: &str| (!cell.is_empty()).then(|| cell.to_owned());
        let number = |cell: &str| cell.parse::<u16>().ok().map(u32::from);
        let keyword = |word| {
            Keyword::ALL
                .iter()
                .copied()
                .find(|keyword| keyword.name() == word)
        };
        let entry = Entry {
            name: name.into(),
            tags: tags.split(',').filter_map(text).collect(),
            cost: text(cost),
            id: text(id),
            tapped: flags.contains('t').then_some(true),
            one_use: flags.contains('o').then_some(true),
            zone: if flags.contains('l') {
                Zone::Leader
            } else {
                Zone::Main
            },
            kind: flags
                .contains('m')
                .then_some(Kind::Minion)
                .or(flags.contains('s').then_some(Kind::Spell)),
            makes: text(makes),
            attack: number(attack),
            health: number(health).filter(|&health| health > 0),
            keywords: (!keywords.is_empty())
                .then(|| keywords.split(',').filter_map(keyword).collect()),
            copies: number(copies),
            repeat: text(repeat),
            spellboard: number(spellboard),
            ..Entry::default()
        };
        Self {
            entry,
            land_types: land_types.into(),
            fetches: fetches.into(),
        }
    }
}
