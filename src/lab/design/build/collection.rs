//! The cards that decks are built from, and the lists that the rules allow of them.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use crate::deck::{Card, Deck, Rules, Source, Zone};
use crate::stats::{Generator, below};
use crate::syntax::{Problem, fold, plural};

const MAX_CARDS: usize = 1_000;
const MAX_SIZE: u32 = 240;

/// The copies of each card of a [`Collection`].
pub type List = Vec<u32>;

/// A card whose number of copies is not the search's to choose.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lock {
    pub card: String,
    /// Left out, as many as the deck to start from has, or else the limit.
    pub copies: Option<u32>,
}

impl Lock {
    /// `Imp`, or `Imp=1`.
    pub fn parse(text: &str) -> Self {
        let parts = text.rsplit_once('=');
        let counted = parts.and_then(|(card, copies)| Some((card, copies.trim().parse().ok()?)));
        Self {
            card: counted.map_or(text, |(card, _)| card).trim().to_owned(),
            copies: counted.map(|(_, copies)| copies),
        }
    }
}

/// The deck with the rest of its card set, at no copies.
pub fn with_card_set(mut deck: Deck, source: &Source) -> Result<Deck, Problem> {
    let listed: FxHashSet<String> = deck.cards.iter().map(|card| card.key.clone()).collect();
    for mut entry in source.set_entries(&deck.rules)? {
        if !listed.contains(&fold(&entry.name)) {
            entry.count = Some(0);
            let card = Card::new(entry, &deck.rules).map_err(|(_, problem)| problem)?;
            deck.cards.push(card);
        }
    }
    Ok(deck)
}

#[derive(Clone, Debug)]
pub struct Collection {
    pub cards: Vec<Card>,
    /// The copies that a list may have of each card.
    pub bounds: Vec<RangeInclusive<u32>>,
    pub size: u32,
    /// What a search of these cards leaves out.
    pub warnings: Vec<String>,
    /// The rules, the leaders and the mulligan that every built deck has.
    frame: Deck,
    /// For each card, its folded effects, which may name cards that a deck must then list.
    wordings: Vec<String>,
}

/// The name of a deck that a search only tries, for any error about it.
pub const TRIAL: &str = "a deck that was tried";

impl Collection {
    /// Every card that the decks list, under the first one's rules. Built decks follow `start`'s written keep rule.
    pub fn of(decks: &[Deck], start: Option<&Deck>, locks: &[Lock]) -> Result<Self, Problem> {
        let mut frame = start.unwrap_or(&decks[0]).under_rules(&decks[0].rules)?;
        if start.is_none() && frame.game.starter.mulligan.is_some() {
            frame.mulligan.clone_from(&frame.game.starter.mulligan);
        }
        let size = match frame.rules.size_min {
            0 => frame.main().map(|(_, card)| card.entry.count()).sum(),
            least => least - (frame.counted_size() - frame.size()).min(least),
        };
        (frame.questions, frame.remarks) = (Vec::new(), Vec::new());
        if let Some(rule) = &mut frame.mulligan {
            rule.best = false;
        }
        (frame.opponent, frame.card_set) = (None, None);

        let all = start.into_iter().chain(decks).flat_map(|deck| &deck.cards);
        let mut cards: Vec<Card> = all
            .filter(|card| card.zone != Zone::Leader)
            .cloned()
            .collect();
        // A deck's own version of a card, perhaps changed by a fix, goes before the set's.
        cards.sort_by_key(|card| (card.key.clone(), Reverse(card.count > 0)));
        let mut warnings = Vec::from_iter(versions_warning(&cards));
        cards.dedup_by(|next, first| next.key == first.key);
        cards.sort_by_key(|card| card.cost.as_ref().map(|cost| cost.total()));
        frame.cards = [
            frame
                .zone(Zone::Leader)
                .map(|(_, card)| card.clone())
                .collect(),
            cards,
        ]
        .concat();
        let locked = locks.iter().map(|lock| {
            frame
                .find_card(&lock.card)
                .map(|card| frame.cards[card].key.clone())
        });
        let locked: Vec<String> = locked.collect::<Result<_, _>>()?;
        let leaders = frame.zone(Zone::Leader).count();
        let mut cards = frame.cards.split_off(leaders);

        let (mut bounds, mut unplayed) = (Vec::new(), Vec::new());
        for card in &mut cards {
            let is_for_decks = card.zone != Zone::Extra && !card.is("token");
            let is_buildable = is_for_decks && frame.plays_as_printed(card);
            if is_for_decks && !is_buildable {
                unplayed.push(card.name().to_owned());
            }
            let limit = frame.copy_limit(card).unwrap_or(size).min(size) * u32::from(is_buildable);
            (card.zone, card.entry.zone) = (Zone::Main, Zone::Main);
            let Some(lock) = locked.iter().position(|key| *key == card.key) else {
                bounds.push(0..=limit);
                continue;
            };
            let own = start
                .map(|start| copies_in(start, card))
                .filter(|&own| own > 0);
            let copies = locks[lock].copies.or(own).unwrap_or(limit);
            let name = card.name();
            if !is_buildable && locks[lock].copies != Some(0) {
                let cause = "a token, or a card that a duel does not play as printed";
                return Err(format!("{name} cannot be locked in: it is {cause}").into());
            }
            if copies > limit {
                return Err(
                    format!("{name} is locked at {copies}, and the limit is {limit}").into(),
                );
            }
            bounds.push(copies..=copies);
        }
        if let Some(example) = unplayed.first() {
            let cards = plural(unplayed.len(), "card");
            warnings.push(format!(
                "the search leaves out {cards} that a duel does not play as printed, such as {example}"
            ));
        }
        let collection = Self {
            wordings: cards.iter().map(wording).collect(),
            cards,
            bounds,
            size,
            warnings,
            frame,
        };
        collection.check().map(|()| collection)
    }

    fn check(&self) -> Result<(), Problem> {
        let least: u32 = self.bounds.iter().map(|bounds| bounds.start()).sum();
        let most: u32 = self.bounds.iter().map(|bounds| bounds.end()).sum();
        let (cards, size) = (self.cards.len(), self.size);
        let cause = if cards > MAX_CARDS {
            format!("{cards} different cards are too many to build from: the limit is {MAX_CARDS}")
        } else if !(1..=MAX_SIZE).contains(&size) {
            format!("a deck of {size} cannot be built: set `size_min` from 1 to {MAX_SIZE}")
        } else if least > size {
            format!("{least} cards are locked, and a deck has {size}")
        } else if most < size {
            let most = plural(most, "card");
            format!(
                "a deck has {size}, and the set allows only {most} that a duel plays as printed"
            )
        } else {
            return Ok(());
        };
        Err(Problem::new(cause))
    }

    pub fn rules(&self) -> &Rules {
        &self.frame.rules
    }

    /// The cards that a search may put in or take out.
    pub fn choices(&self) -> usize {
        let bounds = self.bounds.iter();
        bounds
            .filter(|bounds| bounds.start() < bounds.end())
            .count()
    }

    pub fn list_of(&self, deck: &Deck) -> List {
        self.cards
            .iter()
            .map(|card| copies_in(deck, card))
            .collect()
    }

    pub fn allows(&self, list: &List) -> bool {
        let mut pairs = self.bounds.iter().zip(list);
        list.iter().sum::<u32>() == self.size
            && pairs.all(|(bounds, copies)| bounds.contains(copies))
    }

    /// The legal list of the copies that are worth most, and the worth of the last that got in.
    /// `worth` is asked about each card and the number of its copy, from 0.
    pub fn best_list(&self, mut worth: impl FnMut(usize, u32) -> f64) -> (List, f64) {
        let mut list: List = self.bounds.iter().map(|bounds| *bounds.start()).collect();
        let mut copies = Vec::new();
        for (card, bounds) in self.bounds.iter().enumerate() {
            copies.extend((*bounds.start()..*bounds.end()).map(|copy| (worth(card, copy), card)));
        }
        copies.sort_by(|one, other| other.0.total_cmp(&one.0));
        copies.truncate((self.size - list.iter().sum::<u32>()) as usize);
        for &(_, card) in &copies {
            list[card] += 1;
        }
        (list, copies.last().map_or(0.0, |last| last.0))
    }

    /// A list at random, in which a card's weight is about the log of the odds that a copy gets in.
    pub fn random_list(&self, weights: &[f64], random: &mut Generator) -> (List, f64) {
        const GRAIN: usize = 1 << 30;
        self.best_list(|card, _| {
            let roll = (below(random, GRAIN) as f64 + 0.5) / GRAIN as f64;
            weights[card] + (roll / (1.0 - roll)).ln()
        })
    }

    /// The list as a deck that stands alone. Cards that it names but does not play stay, at no copies.
    pub fn deck(&self, list: &List, name: &str) -> Deck {
        let mut is_listed: Vec<bool> = list.iter().map(|&copies| copies > 0).collect();
        let mut unread: Vec<usize> = (0..list.len()).filter(|&card| is_listed[card]).collect();
        let mut text: String = self.frame.cards.iter().map(wording).collect();
        if let Some(rule) = &self.frame.mulligan {
            let holds = rule.hold.iter().chain(&rule.hold_second).flatten();
            let keeps = rule.keep.iter().chain(&rule.keep_second);
            text.extend(keeps.chain(holds).map(|rule| fold(rule)));
        }
        while !unread.is_empty() {
            text.extend(unread.drain(..).map(|card| self.wordings[card].as_str()));
            for (index, card) in self.cards.iter().enumerate() {
                let mut words = card.tag_keys.iter().chain([&card.key]);
                if !is_listed[index]
                    && words.any(|word| text.contains(word) && !self.lists(word, &is_listed))
                {
                    is_listed[index] = true;
                    unread.push(index);
                }
            }
            text.clear();
        }
        let mut deck = self.frame.clone();
        deck.name = name.to_owned();
        for card in (0..list.len()).filter(|&card| is_listed[card]) {
            deck.cards.push(self.cards[card].clone());
            deck.set_count(deck.cards.len() - 1, list[card]);
        }
        deck
    }

    /// Whether one of the marked cards has this name or tag.
    fn lists(&self, word: &str, marked: &[bool]) -> bool {
        let mut cards = self.cards.iter().zip(marked);
        cards.any(|(card, &marked)| marked && (card.key == word || card.has_tag(word)))
    }
}

fn wording(card: &Card) -> String {
    let lines = card.entry.effects.iter().chain(&card.entry.requires);
    fold(&lines.flatten().cloned().collect::<String>())
}

/// Names a card that two decks play with different numbers. The cards are sorted by name.
fn versions_warning(cards: &[Card]) -> Option<String> {
    let differ = |pair: &&[Card]| {
        let [one, next] = [&pair[0], &pair[1]].map(|card| {
            let entry = &card.entry;
            (&entry.cost, entry.attack, entry.health, &entry.effects)
        });
        pair[0].key == pair[1].key && pair[1].count > 0 && one != next
    };
    let name = cards.windows(2).find(differ)?[0].name();
    Some(format!(
        "the decks have different versions of {name}; the search takes the first one's"
    ))
}

pub fn copies_in(deck: &Deck, card: &Card) -> u32 {
    let printings = deck.main().filter(|(_, other)| other.key == card.key);
    printings.map(|(_, other)| other.entry.count()).sum()
}
