//! The lists that a deck's bounds allow. Cards that nothing tells apart move as one group.

use rustc_hash::FxHashMap;

use crate::deal::{Policy, Query};
use crate::deck::Deck;
use crate::lab::odds::matters::helps;
use crate::lab::odds::what_if::Change;
use crate::syntax::{Problem, fold};

/// The copies in each group.
pub type Totals = Vec<u32>;

/// The most numbers that a list of all choices may hold.
const MOST_LISTED: usize = 2_000_000;

#[derive(Clone, Copy)]
struct Bounds {
    now: u32,
    least: u32,
    most: u32,
}

pub struct Space {
    /// Each group's cards, by their indexes in the deck.
    groups: Vec<Vec<(usize, Bounds)>>,
    /// For each group, whether its cards work for a question that does not name them.
    helpers: Vec<bool>,
    sums: Vec<Bounds>,
    /// The copies of all cards that can move.
    total: u32,
}

impl Space {
    pub fn new(
        deck: &Deck,
        queries: &[Query],
        policy: &Policy,
        is_played: bool,
    ) -> Result<Self, Problem> {
        let tallies = || {
            queries
                .iter()
                .chain(policy.keep_rules())
                .flat_map(|query| &query.tallies)
        };
        let mut helpers = Vec::new();
        let size = deck.size() / deck.scale();
        let (mut groups, mut places) = (Vec::<Vec<_>>::new(), FxHashMap::default());
        for (index, card) in deck
            .main()
            .filter(|(_, card)| card.entry.min.or(card.entry.max).is_some())
        {
            let least = card.entry.min.unwrap_or(0);
            let legal = || {
                Some(
                    (card.entry.count() + deck.room_for(card)?)
                        .max(least)
                        .min(deck.copy_limit(card)?),
                )
            };
            let most = card.entry.max.or_else(legal).unwrap_or(size);
            if least > most {
                return Err(format!(
                    "{} has a `min` of {least}, above its `max` of {most}",
                    card.name()
                )
                .into());
            }
            let held = policy.holdings().map(|holding| holding.cards[index]);
            let spares = deck
                .rules
                .must_hold
                .iter()
                .map(|tag| card.has_tag(&fold(tag)));
            let sets: Vec<u32> = tallies()
                .map(|tally| tally.amount(index))
                .chain(held.chain(spares).map(u32::from))
                .collect();
            let is_unique = tallies().any(|tally| tally.names && tally.cards[index])
                || card.entry.first == Some(true)
                || is_played;
            let is_helper = queries.iter().any(|query| helps(deck, card, query));
            let place = *places
                .entry((sets, is_helper, is_unique.then_some(index)))
                .or_insert(groups.len());
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            helpers.resize(groups.len(), is_helper);
            groups[place].push((
                index,
                Bounds {
                    now: card.entry.count(),
                    least,
                    most,
                },
            ));
        }
        let sums: Vec<Bounds> = groups
            .iter()
            .map(|group| sum(group.iter().map(|(_, bounds)| bounds)))
            .collect();
        match sum(sums.iter()) {
            _ if groups.is_empty() => Err(Problem::new(
                "no count may move: give two or more cards a `min` or a `max`",
            )),
            Bounds { now, least, most } if now < least || most < now => Err(Problem::new(format!(
                "the cards with a `min` or a `max` must stay at {now} in all, but their bounds allow {least} to {most}"
            ))),
            Bounds { now, .. } => Ok(Self {
                groups,
                helpers,
                sums,
                total: now,
            }),
        }
    }

    /// The allowed list that is nearest to the deck.
    pub fn start(&self) -> Totals {
        spread(&self.sums, self.total)
    }

    /// Every allowed list, unless there are more than `most`.
    pub fn all(&self, most: usize) -> Option<Vec<Totals>> {
        let most = most.min(MOST_LISTED / (self.sums.len() + 8));
        let mut lists = vec![(Totals::new(), self.total)];
        for (index, group) in self.sums.iter().enumerate() {
            let rest = sum(self.sums[index + 1..].iter());
            let longer = lists.iter().flat_map(|(list, left)| {
                let counts = group.least.max(left.saturating_sub(rest.most))
                    ..=group.most.min(left - rest.least);
                counts.map(move |count| ([list, &[count][..]].concat(), left - count))
            });
            lists = Some(longer.take(most + 1).collect::<Vec<_>>())
                .filter(|lists| lists.len() <= most)?;
        }
        Some(lists.into_iter().map(|(list, _)| list).collect())
    }

    /// The lists with 1, 2, 4 and so on copies moved from one group to another.
    pub fn moves(&self, here: &Totals, cut: usize, add: usize) -> impl Iterator<Item = Totals> {
        let room = (here[cut] - self.sums[cut].least).min(self.sums[add].most - here[add]);
        (0..u32::BITS)
            .map(|power| 1 << power)
            .take_while(move |&copies| cut != add && copies <= room)
            .map(move |copies| {
                let mut there = here.clone();
                there[cut] -= copies;
                there[add] += copies;
                there
            })
    }

    /// Each group that has room, and the list with one copy more or fewer in it alone.
    pub fn nudges(&self, here: &Totals, up: bool) -> impl Iterator<Item = (usize, Totals)> {
        let has_room = move |&group: &usize| {
            here[group]
                != if up {
                    self.sums[group].most
                } else {
                    self.sums[group].least
                }
        };
        (0..here.len()).filter(has_room).map(move |group| {
            let mut there = here.clone();
            there[group] = if up { here[group] + 1 } else { here[group] - 1 };
            (group, there)
        })
    }

    pub fn helps(&self, group: usize) -> bool {
        self.helpers[group]
    }

    /// The copies that a list takes from groups that help, which an exact figure cannot miss.
    pub fn helpers_cut(&self, totals: &Totals) -> u32 {
        let cut = |group: usize| self.sums[group].now.saturating_sub(totals[group]);
        (0..totals.len())
            .filter(|&group| self.helps(group))
            .map(cut)
            .sum()
    }

    pub fn distance(&self, totals: &Totals) -> u32 {
        totals
            .iter()
            .zip(&self.sums)
            .map(|(total, sum)| total.abs_diff(sum.now))
            .sum()
    }

    /// The count of every card that can move.
    pub fn counts(&self, totals: &Totals) -> impl Iterator<Item = Change> {
        self.groups.iter().zip(totals).flat_map(|(group, &total)| {
            let counts = spread(
                &group.iter().map(|(_, bounds)| *bounds).collect::<Vec<_>>(),
                total,
            );
            group
                .iter()
                .zip(counts)
                .map(|(&(card, bounds), to)| Change {
                    card,
                    from: bounds.now,
                    to,
                })
        })
    }

    pub fn changes(&self, totals: &Totals) -> Vec<Change> {
        let mut changes: Vec<Change> = self
            .counts(totals)
            .filter(|change| change.from != change.to)
            .collect();
        changes.sort_by_key(|change| change.card);
        changes
    }
}

fn sum<'a>(parts: impl Iterator<Item = &'a Bounds>) -> Bounds {
    parts.fold(
        Bounds {
            now: 0,
            least: 0,
            most: 0,
        },
        |sum, part| Bounds {
            now: sum.now + part.now,
            least: sum.least.saturating_add(part.least),
            most: sum.most.saturating_add(part.most),
        },
    )
}

/// Counts within their bounds that add up to `total`, changing as few as it can.
fn spread(parts: &[Bounds], total: u32) -> Vec<u32> {
    let mut counts: Vec<u32> = parts
        .iter()
        .map(|part| part.now.clamp(part.least, part.most))
        .collect();
    let mut sum: u32 = counts.iter().sum();
    for (count, part) in counts.iter_mut().zip(parts).rev() {
        let others = sum - *count;
        *count = total.saturating_sub(others).clamp(part.least, part.most);
        sum = others + *count;
    }
    counts
}
