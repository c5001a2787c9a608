//! The formats that a deck can be written in, and which games each is for.

use super::losses::{KnownBy, losses};
use super::rows::Written;
use super::{codes, csv, games, text, toml};
use crate::deck::{Deck, Pays};
use crate::syntax::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Export {
    Toml,
    Text,
    Csv,
    Moxfield,
    Ptcgl,
    Ydk,
    Ydke,
    Deckstring,
    OnePiece,
    Ashes,
}

struct Format {
    name: &'static str,
    about: &'static str,
    extension: &'static str,
    suits: fn(&Deck) -> bool,
    write: fn(&Deck) -> Result<Written, Problem>,
    known_by: KnownBy,
}

impl Export {
    pub const ALL: [Self; 10] = [
        Self::Toml,
        Self::Text,
        Self::Csv,
        Self::Moxfield,
        Self::Ptcgl,
        Self::Ydk,
        Self::Ydke,
        Self::Deckstring,
        Self::OnePiece,
        Self::Ashes,
    ];

    fn format(self) -> Format {
        let plain = Format {
            name: "text",
            about: "A list in Arena's layout",
            extension: "txt",
            suits: |_| true,
            write: |deck| Ok(text::arena(deck)),
            known_by: KnownBy::Name,
        };
        let is_yugioh = |deck: &Deck| deck.game.pool.as_deref() == Some("yugioh");
        match self {
            Self::Text => plain,
            Self::Toml => Format {
                name: "toml",
                about: "A deck file, with everything",
                extension: "toml",
                write: |deck| Ok(toml::write(deck)),
                ..plain
            },
            Self::Csv => Format {
                name: "csv",
                about: "A spreadsheet, with every field of the cards",
                extension: "csv",
                write: |deck| Ok(csv::write(deck).into()),
                ..plain
            },
            Self::Moxfield => Format {
                name: "moxfield",
                about: "A list for Moxfield, with tags",
                suits: |deck| deck.rules.pays == Pays::Lands,
                write: |deck| Ok(text::moxfield(deck).into()),
                ..plain
            },
            Self::Ptcgl => Format {
                name: "ptcgl",
                about: "A list for Pokémon TCG Live",
                suits: |deck| !deck.rules.must_hold.is_empty(),
                write: |deck| Ok(games::pokemon(deck)),
                ..plain
            },
            Self::Ydk => Format {
                name: "ydk",
                about: "Yu-Gi-Oh! passcodes",
                extension: "ydk",
                suits: is_yugioh,
                write: |deck| codes::ydk(deck).map(From::from),
                known_by: KnownBy::Number,
            },
            Self::Ydke => Format {
                name: "ydke",
                about: "A Yu-Gi-Oh! deck as a ydke:// link",
                suits: is_yugioh,
                write: |deck| codes::ydke(deck).map(From::from),
                known_by: KnownBy::Number,
                ..plain
            },
            Self::Deckstring => Format {
                name: "deckstring",
                about: "A Hearthstone deck code",
                suits: |deck| deck.game.pool.as_deref() == Some("hearthstone"),
                write: |deck| codes::deckstring(deck).map(From::from),
                known_by: KnownBy::Number,
                ..plain
            },
            Self::OnePiece => Format {
                name: "onepiece",
                about: "One Piece card numbers, as OPTCGSim takes them",
                suits: |deck| deck.rules.copies_by_id,
                write: |deck| games::one_piece(deck).map(From::from),
                known_by: KnownBy::Id,
                ..plain
            },
            Self::Ashes => Format {
                name: "ashes",
                about: "An Ashes list in ashes.live's layout",
                suits: |deck| deck.rules.pays == Pays::Dice,
                write: |deck| Ok(games::ashes(deck).into()),
                ..plain
            },
        }
    }

    /// As `convert --to` takes it.
    pub fn name(self) -> &'static str {
        self.format().name
    }

    pub fn about(self) -> &'static str {
        self.format().about
    }

    pub fn extension(self) -> &'static str {
        self.format().extension
    }

    /// Whether the format is for this deck's game. Writing can still fail for want of ids.
    pub fn suits(self, deck: &Deck) -> bool {
        (self.format().suits)(deck)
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
        let format = self.format();
        let mut written = (format.write)(deck)?;
        if self != Self::Toml {
            let lost = losses(format.name, format.known_by, deck, &written.text);
            written.warnings.extend(lost);
        }
        Ok(written)
    }
}
