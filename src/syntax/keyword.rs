//! The keywords of minions.

use super::text::fold;
use super::words::words;

words! {
    Keyword, "keyword" {
        Taunt = "taunt", Charge = "charge", Rush = "rush", Shield = "shield",
        Lifesteal = "lifesteal", Poison = "poison", Windfury = "windfury",
        Stealth = "stealth", Breakthrough = "breakthrough", Defender = "defender", Frozen = "frozen",
    }
}

impl Keyword {
    /// Also by the names that Hearthstone and Legends of Code and Magic print.
    pub fn named(word: &str) -> Option<Self> {
        let printed = [
            ("divineshield", Self::Shield),
            ("ward", Self::Shield),
            ("poisonous", Self::Poison),
            ("lethal", Self::Poison),
            ("guard", Self::Taunt),
            ("drain", Self::Lifesteal),
        ];
        let own = Self::ALL.iter().map(|&keyword| (keyword.name(), keyword));
        let (mut all, word) = (own.chain(printed), fold(word));
        all.find_map(|(name, keyword)| (name == word).then_some(keyword))
    }

    /// The same, with a message for any other word.
    pub fn read(word: &str) -> Result<Self, String> {
        Self::named(word).map_or_else(|| Self::parse(word), Ok)
    }
}

/// A set of keywords, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Keywords(pub u16);

impl Keywords {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << Keyword::ALL.len()) - 1);

    #[inline]
    pub const fn has(self, keyword: Keyword) -> bool {
        self.0 & (1 << keyword as u8) != 0
    }

    #[inline]
    #[must_use]
    pub const fn with(self, keyword: Keyword) -> Self {
        Self(self.0 | 1 << keyword as u8)
    }

    #[inline]
    #[must_use]
    pub const fn without(self, keyword: Keyword) -> Self {
        Self(self.0 & !(1 << keyword as u8))
    }

    pub fn iter(self) -> impl Iterator<Item = Keyword> {
        Keyword::ALL
            .iter()
            .copied()
            .filter(move |&keyword| self.has(keyword))
    }
}
