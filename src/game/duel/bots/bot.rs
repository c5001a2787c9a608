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
    Expert,
}

impl Bot {
    pub const ALL: [Self; 6] = [
        Self::Face,
        Self::Trade,
        Self::Race,
        Self::Random,
        Self::Search,
        Self::Expert,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Face => "face",
            Self::Trade => "trade",
            Self::Race => "race",
            Self::Random => "random",
            Self::Search => "search",
            Self::Expert => "expert",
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
            Self::Expert => "tries many lines of its turn and takes the one that stands best",
        }
    }

    /// The rough cost of its side of a game, where a whole game of fixed bots costs 1.
    pub fn effort(self) -> u64 {
        match self {
            Self::Search => 2_000,
            Self::Expert => 100,
            _ => 0,
        }
    }

    /// Whether it thinks ahead, and so plays far fewer games.
    pub fn looks_ahead(self) -> bool {
        self.effort() > 0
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
