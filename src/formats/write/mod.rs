//! A deck in the formats that other programs read.

mod codes;
mod csv;
mod text;
mod toml;

use rustc_hash::FxHashMap;

pub use self::toml::rewrite;
use crate::deck::{Card, Deck, Entry, Overlay, Pays, Source, Zone};
use crate::syntax::{Problem, fold, plural};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Export {
    Toml,
    Text,
    Csv,
    Ydk,
    Deckstring,
    Ashes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    pub text: String,
    /// What the deck has and the format cannot hold.
    pub warnings: Vec<String>,
}

impl Export {
    pub const ALL: [Self; 6] = [
        Self::Toml,
        Self::Text,
        Self::Csv,
        Self::Ydk,
        Self::Deckstring,
        Self::Ashes,
    ];

    /// As `convert --to` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Toml => "toml",
            Self::Text => "text",
            Self::Csv => "csv",
            Self::Ydk => "ydk",
            Self::Deckstring => "deckstring",
            Self::Ashes => "ashes",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Toml => "A deck file, with everything",
            Self::Text => "A list in Arena's layout",
            Self::Csv => "A spreadsheet, with every field of the cards",
            Self::Ydk => "Yu-Gi-Oh! passcodes",
            Self::Deckstring => "A Hearthstone deck code",
            Self::Ashes => "An Ashes list in ashes.live's layout",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Toml | Self::Csv | Self::Ydk => self.name(),
            Self::Text | Self::Deckstring | Self::Ashes => "txt",
        }
    }

    /// Whether the format is for this deck's game. Writing can still fail for want of ids.
    pub fn suits(self, deck: &Deck) -> bool {
        match self {
            Self::Toml | Self::Text | Self::Csv => true,
            Self::Ydk => deck.game.pool.as_deref() == Some("yugioh"),
            Self::Deckstring => deck.game.pool.as_deref() == Some("hearthstone"),
            Self::Ashes => deck.rules.pays == Pays::Dice,
        }
    }

    pub fn write(self, deck: &Deck) -> Result<Written, Problem> {
        if !self.suits(deck) {
            let suited: Vec<&str> = Self::ALL
                .iter()
                .filter(|other| other.suits(deck))
                .map(|other| other.name())
                .collect();
            let (name, game) = (self.name(), &deck.game.name);
            return Err(Problem::new(format!(
                "`{name}` is not for {game} decks; use {}",
                suited.join(", ")
            )));
        }
        if self != Self::Toml && deck.cards.iter().all(|card| card.count == 0) {
            return Err(Problem::new(
                "the deck is empty, so there is no list to write",
            ));
        }
        let text = match self {
            Self::Toml => return Ok(toml::write(deck)),
            Self::Text => text::arena(deck),
            Self::Csv => csv::write(deck),
            Self::Ydk => codes::ydk(deck)?,
            Self::Deckstring => codes::deckstring(deck)?,
            Self::Ashes => text::ashes(deck),
        };
        let warnings = self.losses(deck, &text);
        Ok(Written { text, warnings })
    }

    /// Reads the text back, so that what is said to be lost is exactly what is lost.
    fn losses(self, deck: &Deck, text: &str) -> Vec<String> {
        let back = super::to_deck_file("", text, None)
            .and_then(|(file, _)| Deck::read(&Source::new("", &file), &Overlay::default()));
        let Ok(back) = back else {
            return vec!["decklab itself could not read this list back".into()];
        };
        let identity = |card: &Card| match self {
            Self::Ydk | Self::Deckstring => {
                (card.zone, codes::number(card).unwrap_or(0).to_string())
            }
            _ => (card.zone, card.key.clone()),
        };
        let mut kept = FxHashMap::<(Zone, String), (u32, Entry)>::default();
        for card in &back.cards {
            let (count, entry) = kept.entry(identity(card)).or_default();
            *count += card.entry.count();
            entry.fill_from(&card.entry);
        }
        let (mut lost_cards, mut lost) = (Vec::new(), Vec::new());
        for card in deck.cards.iter().filter(|card| card.count > 0) {
            match kept
                .get_mut(&identity(card))
                .filter(|(count, _)| *count >= card.entry.count())
            {
                Some((count, entry)) => {
                    *count -= card.entry.count();
                    lost.extend(lost_fields(card, entry));
                }
                None => lost_cards.push(card.name()),
            }
        }
        let mut lost: Vec<&str> = Entry::FIELDS
            .into_iter()
            .filter(|field| lost.contains(field))
            .collect();
        let others = [
            (
                "candidates",
                deck.cards.len() > back.cards.len()
                    && deck.cards.iter().any(|card| card.count == 0),
            ),
            (
                "dice",
                deck.dice.iter().sum::<u32>() != back.dice.iter().sum::<u32>(),
            ),
            ("rules", deck.rules != back.rules),
            ("mulligan", deck.mulligan.is_some()),
            ("questions", !deck.questions.is_empty()),
        ];
        lost.extend(
            others
                .into_iter()
                .filter(|(_, is_lost)| *is_lost)
                .map(|(what, _)| what),
        );
        let name = self.name();
        let cards = lost_cards.first().map(|first| {
            format!(
                "`{name}` cannot hold {} as listed, such as {first}",
                plural(lost_cards.len(), "entry")
            )
        });
        cards
            .into_iter()
            .chain((!lost.is_empty()).then(|| format!("`{name}` leaves out: {}", lost.join(", "))))
            .collect()
    }
}

fn lost_fields<'a>(
    card: &'a Card,
    kept: &'a Entry,
) -> impl Iterator<Item = &'static str> + use<'a> {
    Entry::FIELDS.into_iter().filter(|&field| match field {
        "name" | "count" | "zone" => false,
        "tags" => !card
            .tag_keys
            .iter()
            .all(|key| kept.tags.iter().any(|tag| fold(tag) == *key)),
        _ => card.entry.value(field).is_some() && kept.value(field).is_none(),
    })
}

/// The cards of a zone that have any copies.
fn listed(deck: &Deck, zone: Zone) -> impl Iterator<Item = &Card> {
    deck.zone(zone)
        .map(|(_, card)| card)
        .filter(|card| card.count > 0)
}

/// The dice types that the deck has, with their counts.
fn dice(deck: &Deck) -> impl Iterator<Item = (&str, u32)> {
    let all = deck.rules.dice_types.iter().zip(&deck.dice);
    all.filter(|(_, count)| **count > 0)
        .map(|(kind, &count)| (kind.name.as_str(), count))
}
