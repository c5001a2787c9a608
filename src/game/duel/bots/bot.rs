//! The bots by name.

use crate::game::state::Game;
use crate::syntax::{fold, unknown};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bot {
    Face,
    Trade,
    #[default]
    Race,
    Random,
    Search,
}

impl Bot {
    pub const ALL: [Self; 5] = [
        Self::Face,
        Self::Trade,
        Self::Race,
        Self::Random,
        Self::Search,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Face => "face",
            Self::Trade => "trade",
            Self::Race => "race",
            Self::Random => "random",
            Self::Search => "search",
        }
    }

    /// How it plays, in a few words.
    pub fn about(self) -> &'static str {
        match self {
            Self::Face => "attacks the face with everything",
            Self::Trade => "kills the minions that it can, then attacks the face",
            Self::Race => "attacks the face while ahead on health, else trades",
            Self::Random => "makes any legal move",
            Self::Search => "plays each move out many times and takes the best; slow",
        }
    }

    pub fn parse(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|bot| bot.name() == fold(name));
        known.ok_or_else(|| unknown("bot", name.trim(), Self::ALL.map(Self::name)))
    }

    /// Reads `NAME`, for both decks, or `A,B`.
    pub fn parse_pair(text: &str) -> Result<[Self; 2], String> {
        match text.split(',').collect::<Vec<_>>()[..] {
            [both] => Ok([Self::parse(both)?; 2]),
            [a, b] => Ok([Self::parse(a)?, Self::parse(b)?]),
            _ => Err(format!(
                "`{text}` names more than two bots; write one, or one for each deck: race,face"
            )),
        }
    }

    /// Whether it would attack the face now, and leave the enemy's minions be.
    #[inline]
    pub(super) fn goes_face(self, game: &Game) -> bool {
        match self {
            Self::Face => true,
            Self::Trade => false,
            _ => game.me().status.health > game.foe().status.health,
        }
    }
}
