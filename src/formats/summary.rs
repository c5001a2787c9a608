//! What an import brought in, and what is worth doing next.

use super::Import;
use crate::deck::{Deck, Zone};
use crate::syntax::{fold, plural};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub format: &'static str,
    pub game: String,
    /// The cards in each zone that has any.
    pub zones: Vec<(Zone, u32)>,
    pub dice: u32,
    /// The lines that were not understood.
    pub warnings: Vec<String>,
    /// The most pressing first.
    pub next: Vec<NextStep>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NextStep {
    /// Fetch the pool of this name, since so many cards have no type, or none has a cost.
    FetchPool {
        pool: String,
        untyped: u32,
    },
    /// Give this tag to the cards of which an opening hand must hold one: Pokémon's Basics.
    TagBasics {
        tag: String,
    },
    /// Nothing in the list told its game.
    ChooseGame,
    ChooseFirstFive,
    /// The commander or Phoenixborn was not marked, and may be among the cards that are drawn.
    ChooseLeader,
    /// Few or none of the tags that the game's players start from are in use.
    TagCards {
        tags: Vec<String>,
    },
}

impl Summary {
    pub fn new(deck: &Deck, import: &Import) -> Self {
        let total = |&zone: &Zone| (zone, deck.zone(zone).map(|(_, card)| card.count).sum());
        Self {
            format: import.format,
            game: deck.game.name.clone(),
            zones: Zone::ALL
                .iter()
                .map(total)
                .filter(|(_, cards)| *cards > 0)
                .collect(),
            dice: deck.dice.iter().sum(),
            warnings: import.warnings.clone(),
            next: NextStep::for_deck(deck),
        }
    }

    /// "Read Arena text as Magic: 60 main, 15 side".
    pub fn headline(&self) -> String {
        let zones = self
            .zones
            .iter()
            .map(|(zone, cards)| format!("{cards} {}", zone.name()));
        let parts: Vec<String> = zones
            .chain((self.dice > 0).then(|| plural(self.dice, "die")))
            .collect();
        format!(
            "Read {} as {}: {}",
            self.format,
            self.game,
            parts.join(", ")
        )
    }
}

impl NextStep {
    pub fn for_deck(deck: &Deck) -> Vec<Self> {
        let is_used = |tag: &String| deck.main().any(|(_, card)| card.has_tag(&fold(tag)));
        let (game, rules, untyped) = (&deck.game, &deck.rules, deck.untyped());
        let fetch = game
            .pool
            .clone()
            .filter(|_| untyped > 0 || deck.lacks_costs() || !rules.must_hold.iter().all(is_used))
            .map(|pool| Self::FetchPool { pool, untyped });
        let basics = rules
            .must_hold
            .iter()
            .find(|tag| !is_used(tag))
            .map(|tag| Self::TagBasics { tag: tag.clone() });
        let chosen = deck.main().filter(|(_, card)| card.is_first()).count();
        let first_five =
            (rules.chosen_hand && chosen != rules.hand as usize).then_some(Self::ChooseFirstFive);
        let needs_leader = rules.size_counts_leader || rules.spellboard.is_some();
        let leader = (needs_leader && deck.zone(Zone::Leader).next().is_none())
            .then_some(Self::ChooseLeader);
        let is_users = |tag: &&String| !game.types.contains(tag) && !rules.must_hold.contains(tag);
        let tags: Vec<String> = game.starter.tags.iter().filter(is_users).cloned().collect();
        // A trait from the pool serves as well as a tag.
        let is_known = |tag: &&String| deck.main().any(|(_, card)| card.is(&fold(tag)));
        let tagging = (tags.iter().filter(is_known).count() < tags.len().min(2))
            .then_some(Self::TagCards { tags });
        let unknown = (game.id == "generic").then_some(Self::ChooseGame);
        [unknown, fetch, leader, basics, first_five, tagging]
            .into_iter()
            .flatten()
            .collect()
    }

    /// The step in words, to go beside its key.
    pub fn advice(&self) -> String {
        match self {
            Self::ChooseGame => "choose the game, such as lorcana".into(),
            Self::FetchPool { untyped: 0, .. } => {
                "fetch the card pool, which knows the cards".into()
            }
            Self::FetchPool { untyped, .. } => {
                format!(
                    "fetch the card pool: {} with no type",
                    plural(*untyped, "card")
                )
            }
            Self::TagBasics { tag } => format!("tag the cards that can start a game `{tag}`"),
            Self::ChooseFirstFive => "choose the First Five".into(),
            Self::ChooseLeader => "move the leader to its zone".into(),
            Self::TagCards { tags } => format!("tag cards: {}", tags.join(", ")),
        }
    }
}
