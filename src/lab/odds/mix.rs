//! Sharing a total out among its cards.

use rustc_hash::FxHashMap;

use crate::deck::Deck;

/// The cards of a total while it moves.
pub(super) struct Mix(Vec<Share>);

struct Share {
    card: usize,
    count: u32,
    /// The count that its share of the total follows.
    weight: f64,
    limit: Option<u32>,
    mentions: usize,
}

impl Mix {
    pub fn new(deck: &Deck, original: &Deck, members: &[usize], mentions: &[usize]) -> Self {
        let originals: FxHashMap<_, _> = original
            .main()
            .map(|(_, card)| (&card.key, card.entry.count()))
            .collect();
        let share = |&index: &usize| {
            let (card, count) = (&deck.cards[index], deck.cards[index].entry.count());
            let weight = f64::from(originals.get(&card.key).copied().unwrap_or(count)).max(0.1);
            Share {
                card: index,
                count,
                weight,
                limit: deck.copy_limit(card).filter(|_| !card.is_stand_in()),
                mentions: mentions[index],
            }
        };
        Self(members.iter().map(share).collect())
    }

    /// Adds or takes a copy and says of which card. Cards without a copy limit, such as basic
    /// lands, move first, and among them seats are shared out as Sainte-Laguë did.
    pub fn step(&mut self, up: bool) -> Option<usize> {
        let rank = |share: &Share| {
            let is_full = up && share.limit.is_some_and(|limit| share.count >= limit);
            let excess = (f64::from(share.count) + if up { 0.5 } else { -0.5 }) / share.weight;
            (
                is_full,
                share.limit.is_some(),
                if up { excess } else { -excess },
                share.mentions,
            )
        };
        let movable = self.0.iter_mut().filter(|share| up || share.count > 0);
        let share = movable.reduce(|best, share| {
            if rank(share) < rank(best) {
                share
            } else {
                best
            }
        })?;
        share.count = if up { share.count + 1 } else { share.count - 1 };
        Some(share.card)
    }

    /// Each card with its count.
    pub fn counts(&self) -> impl Iterator<Item = (usize, u32)> {
        self.0.iter().map(|share| (share.card, share.count))
    }

    /// With `new_names`, copies past a card's limit become cards like it under other names.
    pub fn apply(&self, deck: &mut Deck, new_names: bool) {
        for &Share {
            card, count, limit, ..
        } in &self.0
        {
            let most = limit.filter(|_| new_names).map_or(count, |limit| {
                limit.max(deck.cards[card].entry.count()).max(1)
            });
            deck.set_count(card, count.min(most));
            for first in (most..count).step_by(most.max(1) as usize) {
                let mut twin = deck.cards[card].clone();
                (twin.key, twin.entry.id, twin.entry.first) =
                    (format!("{card} {first}"), None, None);
                deck.cards.push(twin);
                deck.set_count(deck.cards.len() - 1, most.min(count - first));
            }
        }
    }
}
