//! A card, with its texts parsed.

use super::{Entry, Pays, Rules};
use crate::syntax::cost::{Cost, DiceType, Faces, parse_makes};
use crate::syntax::effect::{Effect, Price};
use crate::syntax::keyword::Keywords;
use crate::syntax::selector::Stat;
use crate::syntax::{Problem, fold, words};

words! {
    /// In the order in which zones are shown.
    #[derive(Default)]
    Zone, "zone" { Leader = "leader", #[default] Main = "main", Extra = "extra", Side = "side", Maybe = "maybe" }
}
words! { Kind, "kind" { Minion = "minion", Spell = "spell" } }

/// A limit on how often a card is played.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Once {
    /// One copy a turn.
    Itself,
    /// One card a turn among all that name this group.
    Group(String),
}

/// One name in one zone.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    /// The fields as text: the file's, and under them the card set's and the pool's.
    /// Those that need no parsing (`first`, `attack`, `min`, ...) are read from here.
    pub entry: Entry,
    /// The positions among the file's `[[cards]]` that add up to this card.
    pub rows: Vec<usize>,
    /// The folded name.
    pub key: String,
    /// The folded tags, in the order of `entry.tags`.
    pub tag_keys: Vec<String>,
    /// The folded traits.
    pub trait_keys: Vec<String>,
    /// Copies in a game: the listed count times [`Deck::scale`](super::Deck::scale).
    pub count: u32,
    pub zone: Zone,
    pub cost: Option<Cost>,
    pub repeat: Option<Cost>,
    /// One set of colours for each mana that it makes.
    pub makes: Vec<Faces>,
    /// An index into the rules' `dice_types`.
    pub pin: Option<usize>,
    pub keywords: Keywords,
    pub effects: Vec<Effect>,
    pub requires: Vec<Price>,
}

impl Card {
    /// Parses an entry's texts. An error comes with the name of the field at fault.
    pub fn new(entry: Entry, rules: &Rules) -> Result<Self, (&'static str, Problem)> {
        let cost = |field: &'static str, text: &Option<String>| {
            let Some(text) = text else { return Ok(None) };
            let cost = match rules.pays {
                Pays::Dice => Cost::parse_dice(text, &rules.dice_types),
                _ => Cost::parse_mana(text),
            };
            cost.map(Some)
                .map_err(|mistake| (field, mistake.quoting(text)))
        };
        let makes = entry.makes.as_deref().unwrap_or_default();
        let pin = entry
            .pin
            .as_deref()
            .map(|name| DiceType::find(&rules.dice_types, name));
        let effect = |text: &String| {
            Effect::parse(text).map_err(|mistake| ("effects", mistake.quoting(text)))
        };
        let mut requires = Vec::new();
        for text in entry.requires.iter().flatten() {
            let prices =
                Price::parse(text).map_err(|mistake| ("requires", mistake.quoting(text)))?;
            requires.extend(prices);
        }
        Ok(Self {
            requires,
            rows: Vec::new(),
            key: fold(&entry.name),
            tag_keys: entry.tags.iter().map(|tag| fold(tag)).collect(),
            trait_keys: entry.traits.iter().map(|word| fold(word)).collect(),
            count: entry.count(),
            zone: entry.zone,
            cost: cost("cost", &entry.cost)?,
            repeat: cost("repeat", &entry.repeat)?,
            makes: parse_makes(makes).map_err(|mistake| ("makes", mistake.quoting(makes)))?,
            pin: pin
                .transpose()
                .map_err(|cause| ("pin", Problem::new(cause)))?,
            keywords: entry
                .keywords
                .iter()
                .flatten()
                .fold(Keywords::default(), |set, &keyword| set.with(keyword)),
            effects: entry
                .effects
                .iter()
                .flatten()
                .map(effect)
                .collect::<Result<_, _>>()?,
            entry,
        })
    }

    pub fn name(&self) -> &str {
        &self.entry.name
    }

    /// `tag` must be folded already, as `"land"` and `"key"` are.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tag_keys.iter().any(|key| key == tag)
    }

    /// Whether it has this trait or this tag, which must be folded already.
    pub fn is(&self, word: &str) -> bool {
        self.trait_keys.iter().any(|key| key == word) || self.has_tag(word)
    }

    pub fn is_land(&self) -> bool {
        self.has_tag("land")
    }

    /// Nothing says what it costs or does, so no game can play it.
    pub fn lacks_a_cost(&self, rules: &Rules) -> bool {
        let has_mana = matches!(rules.pays, Pays::Mana | Pays::Lands) && !rules.combat;
        let is_blank = self.effects.is_empty() && self.makes.is_empty() && !self.is_land();
        has_mana && is_blank && self.cost.is_none()
    }

    pub fn is_first(&self) -> bool {
        self.entry.first == Some(true) && self.zone == Zone::Main && self.count > 0
    }

    /// A cost's total or a stat, if the card has one of its own.
    pub fn stat(&self, stat: Stat) -> Option<u32> {
        match stat {
            Stat::Cost => self.cost.as_ref().map(Cost::total),
            Stat::Attack => self.entry.attack,
            Stat::Health => self.entry.health,
        }
    }

    /// A stat or one of its own numbers. `key` must be folded already.
    pub fn number(&self, key: &str) -> Option<u32> {
        Stat::named(key).map_or_else(|| self.entry.numbers.get(key), |stat| self.stat(stat))
    }

    pub fn is_stand_in(&self) -> bool {
        self.entry.is_stand_in()
    }

    /// What limits it to one play a turn, as a key that the cards which share the limit have in common.
    pub fn once(&self, rules: &Rules) -> Option<(bool, String)> {
        match &self.entry.once {
            Some(Once::Itself) => Some((false, self.key.clone())),
            Some(Once::Group(group)) => Some((true, fold(group))),
            None => rules
                .once_a_turn
                .iter()
                .map(|tag| fold(tag))
                .find(|tag| self.has_tag(tag))
                .map(|tag| (true, tag)),
        }
    }

    /// Left out, a card with effects and no stats is a spell, and any other a minion.
    pub fn kind(&self) -> Kind {
        let has_stats = self.entry.attack.or(self.entry.health).is_some();
        self.entry
            .kind
            .unwrap_or(if has_stats || self.effects.is_empty() {
                Kind::Minion
            } else {
                Kind::Spell
            })
    }

    /// Whether it is a minion that takes a stat from its cost.
    pub fn is_priced(&self) -> bool {
        self.kind() == Kind::Minion && self.entry.attack.and(self.entry.health).is_none()
    }

    /// A minion's attack and health in a duel: its own, else what the rules give for its cost.
    pub fn body(&self, rules: &Rules) -> Option<(u32, u32)> {
        let priced = rules.stats_for_cost(self.stat(Stat::Cost).unwrap_or(0));
        (self.kind() == Kind::Minion).then(|| {
            (
                self.entry.attack.unwrap_or(priced),
                self.entry.health.unwrap_or(priced),
            )
        })
    }
}
