//! Giving a deck a total that was charted, at the same size and within its copy limits.

use std::collections::BTreeMap;

use super::mix::Mix;
use super::oracle::Setting;
use super::totals::Total;
use super::what_if::{Change, fillers, mentions};
use crate::deck::{Card, Deck, Entry, SavedQuestion};
use crate::syntax::Problem;

const OPEN_SLOT: &str = "Open slot";

#[derive(Clone, Debug, Default)]
pub struct Shift {
    pub changes: Vec<Change>,
    /// For the copies that no card of the deck has room for.
    pub stand_ins: Vec<Entry>,
}

impl Shift {
    /// The total's cards keep the proportions that they have in `shares`, and cards cut since `original`
    /// come back first. Cards that the `spared` questions name make room last, as in a chart of them.
    pub fn new(
        [deck, shares, original]: [&Deck; 3],
        spared: &[SavedQuestion],
        total: &Total,
        by: i64,
    ) -> Result<Self, Problem> {
        let (members, mentions) = (
            total.members(deck)?,
            mentions(deck, spared, &Setting::default()),
        );
        let mut mix = Mix::new(deck, shares, &members, &mentions);
        for _ in 0..by.unsigned_abs() {
            mix.step(by > 0)
                .ok_or_else(|| format!("the deck has no `{}` left", total.name()))?;
        }
        let mut draft = Draft {
            deck,
            counts: BTreeMap::new(),
            stand_ins: Vec::new(),
        };
        for (index, count) in mix.counts() {
            let card = &deck.cards[index];
            let most = most_of(deck, card)
                .filter(|_| matches!(total, Total::Tag(_)))
                .unwrap_or(count);
            draft.counts.insert(index, count.min(most));
            draft.add_stand_in(
                &format!("Like {}", card.name()),
                &card.entry,
                count.saturating_sub(most),
            );
        }
        let is_other = |card: usize| members.binary_search(&card).is_err();
        let (others, copies) = (fillers(deck, &mentions, is_other), by.unsigned_abs() as u32);
        if by > 0 {
            draft.make_room(others, copies);
        } else {
            let is_spare = |&card: &usize| {
                is_other(card) && mentions[card] == 0 && !deck.cards[card].is_land()
            };
            let was = |card: usize| {
                original
                    .main()
                    .find(|(_, old)| old.key == deck.cards[card].key)
            };
            let cut = deck.main().map(|(card, _)| card).filter(is_spare);
            let cut = cut.filter_map(|card| Some((card, was(card)?.1.entry.count())));
            let spare = others.take(1).filter(is_spare);
            draft.fill(
                cut.chain(
                    spare.map(|card| (card, most_of(deck, &deck.cards[card]).unwrap_or(u32::MAX))),
                ),
                copies,
            );
        }
        let change = |(card, to)| Change {
            card,
            from: deck.cards[card].entry.count(),
            to,
        };
        let changes = draft
            .counts
            .into_iter()
            .map(change)
            .filter(|change| change.from != change.to);
        Ok(Self {
            changes: changes.collect(),
            stand_ins: draft.stand_ins,
        })
    }

    /// "+2 Forest, -2 Opt"
    pub fn words(&self, deck: &Deck) -> String {
        let change = |change: &Change| {
            (
                i64::from(change.to) - i64::from(change.from),
                deck.cards[change.card].name(),
            )
        };
        let stand_ins = self
            .stand_ins
            .iter()
            .map(|card| (i64::from(card.count()), card.name.as_str()));
        let (more, fewer): (Vec<_>, Vec<_>) = self
            .changes
            .iter()
            .map(change)
            .chain(stand_ins)
            .partition(|(copies, _)| *copies > 0);
        more.iter()
            .chain(&fewer)
            .map(|(copies, name)| format!("{copies:+} {name}"))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

/// A card that is over its limit may stay so.
fn most_of(deck: &Deck, card: &Card) -> Option<u32> {
    deck.room_for(card).map(|room| card.entry.count() + room)
}

struct Draft<'a> {
    deck: &'a Deck,
    counts: BTreeMap<usize, u32>,
    stand_ins: Vec<Entry>,
}

impl Draft<'_> {
    fn count(&mut self, card: usize) -> &mut u32 {
        self.counts
            .entry(card)
            .or_insert(self.deck.cards[card].entry.count())
    }

    fn add_stand_in(&mut self, name: &str, like: &Entry, copies: u32) {
        match self.deck.main().find(|(_, card)| card.name() == name) {
            _ if copies == 0 => {}
            Some((card, _)) => *self.count(card) += copies,
            None => self.stand_ins.push(like.stand_in(name, copies)),
        }
    }

    fn make_room(&mut self, givers: impl Iterator<Item = usize>, mut copies: u32) {
        for card in givers {
            let count = self.count(card);
            let given = copies.min(*count);
            (*count, copies) = (*count - given, copies - given);
        }
    }

    /// Each taker comes with the count that it may reach.
    fn fill(&mut self, takers: impl Iterator<Item = (usize, u32)>, mut copies: u32) {
        for (card, most) in takers {
            let count = self.count(card);
            let taken = copies.min(most.saturating_sub(*count));
            (*count, copies) = (*count + taken, copies - taken);
        }
        self.add_stand_in(OPEN_SLOT, &Entry::default(), copies);
    }
}
