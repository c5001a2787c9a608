//! "How many do I need?": questions over the total of a tag or a card, at the same deck size.

use rustc_hash::FxHashMap;

use super::oracle::{Figures, Setting};
use super::what_if::{Change, figures, fillers, mentions};
use crate::deck::{Card, Deck, Entry, MAX_CARDS, SavedQuestion};
use crate::stats::Progress;
use crate::syntax::{Problem, fold, unknown};

/// The cards whose number is varied.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Total {
    Tag(String),
    Card(String),
}

impl Total {
    /// Reads `tag.NAME`, `card.NAME` or `card.NAME.count`.
    pub fn parse(variable: &str) -> Result<Self, Problem> {
        match variable.split_once('.') {
            Some(("tag", tag)) => Ok(Self::Tag(tag.into())),
            Some(("card", name)) => Ok(Self::Card(name.strip_suffix(".count").unwrap_or(name).into())),
            _ => Err(format!("cannot vary `{variable}`; write tag.NAME or card.NAME, as in tag.land=33..40")
                .into()),
        }
    }

    pub fn name(&self) -> &str {
        let (Self::Tag(name) | Self::Card(name)) = self;
        name
    }

    /// Its cards in the main deck.
    fn members(&self, deck: &Deck) -> Result<Vec<usize>, Problem> {
        let key = fold(self.name());
        let is_member =
            |card: &Card| if let Self::Tag(_) = self { card.has_tag(&key) } else { card.key == key };
        let members: Vec<usize> =
            deck.main().filter(|(_, card)| is_member(card)).map(|(index, _)| index).collect();
        match self {
            _ if !members.is_empty() => Ok(members),
            Self::Tag(tag) => {
                Err(unknown("tag", tag, deck.tag_totals().iter().map(|total| total.tag.as_str())).into())
            }
            Self::Card(name) => Err(unknown("card", name, deck.main().map(|(_, card)| card.name())).into()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub total: Total,
    /// The deck's own total.
    pub now: u32,
    pub points: Vec<Point>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    pub total: u32,
    /// For each question; `None` where its `given` cannot hold.
    pub figures: Figures,
}

impl Chart {
    /// The lowest total on the chart at which a question reaches `target`, a chance from 0 to 1.
    pub fn fewest(&self, question: usize, target: f64) -> Option<u32> {
        let reaches =
            |point: &&Point| point.figures[question].is_some_and(|figure| figure.value >= target - 1e-12);
        self.points.iter().find(reaches).map(|point| point.total)
    }
}

/// The questions at each of the totals. `partial` is told the chart after each point.
pub fn chart(
    deck: &Deck,
    total: &Total,
    totals: &[u32],
    questions: &[SavedQuestion],
    setting: &Setting,
    progress: &Progress,
    partial: &mut dyn FnMut(&Chart),
) -> Result<Chart, Problem> {
    questions.iter().try_for_each(|question| setting.check(deck, &question.ask))?;
    let members = total.members(deck)?;
    let listed = |card: usize| deck.cards[card].entry.count();
    let (now, size) = (members.iter().map(|&card| listed(card)).sum(), deck.size() / deck.scale());
    if let Some(most) = totals.iter().find(|&&total| total > size) {
        return Err(format!("{most} is more than the deck's {size} cards").into());
    }
    let mentions = mentions(deck, questions, setting);
    let others: Vec<usize> = fillers(deck, &mentions, |card| members.binary_search(&card).is_err()).collect();
    let mut chart = Chart { total: total.clone(), now, points: Vec::new(), notes: Vec::new() };
    let spare: u32 = others.iter().filter(|&&card| mentions[card] == 0).map(|&card| listed(card)).sum();
    if totals.iter().any(|&total| total > now + spare) {
        chart.notes.push(format!("above {}, cards that a question names make room", now + spare));
    }
    let mut totals = totals.to_vec();
    totals.sort_unstable();
    totals.dedup();
    for wanted in totals {
        let mut mix = Mix::new(deck, deck, &members, &mentions);
        for _ in 0..wanted.abs_diff(now) {
            progress.check()?;
            mix.step(wanted > now);
        }
        let mut changed = deck.clone();
        mix.apply(&mut changed, matches!(total, Total::Tag(_)));
        let mut room = wanted.saturating_sub(now);
        for &card in &others {
            let given = room.min(listed(card));
            changed.set_count(card, listed(card) - given);
            room -= given;
        }
        fill(
            &mut changed,
            others.first().copied().filter(|&card| mentions[card] == 0),
            now.saturating_sub(wanted),
        );
        chart.points.push(Point { total: wanted, figures: figures(&changed, questions, setting, progress)? });
        partial(&chart);
    }
    Ok(chart)
}

/// Adds copies of the spare card, or of a blank one.
fn fill(deck: &mut Deck, spare: Option<usize>, copies: u32) {
    let blank = || Card::new(Entry { count: Some(0), ..Entry::default() }, &deck.rules).ok();
    if let Some(blank) = spare.is_none().then(blank).flatten() {
        deck.cards.push(blank);
    }
    let card = spare.unwrap_or(deck.cards.len() - 1);
    deck.set_count(card, deck.cards[card].entry.count() + copies);
}

/// What moves a total by so many cards, and keeps the deck's size where other cards can make up for it.
#[derive(Clone, Debug)]
pub struct Shift {
    pub changes: Vec<Change>,
    /// A stand-in for the copies of a tag that no card of the deck has room for.
    pub new_card: Option<Entry>,
}

impl Shift {
    /// The total's cards keep the proportions that they have in `original`.
    pub fn new(deck: &Deck, original: &Deck, total: &Total, by: i64) -> Result<Self, Problem> {
        let mut moved = deck.clone();
        for _ in 0..by.unsigned_abs() {
            step(&moved, original, total, by > 0)?
                .iter()
                .for_each(|change| moved.set_count(change.card, change.to));
        }
        let (mut changes, mut excess) = (Vec::new(), 0);
        for (card, (old, new)) in deck.cards.iter().zip(&moved.cards).enumerate() {
            let (from, wanted) = (old.entry.count(), new.entry.count());
            let limit = deck.copy_limit(old).filter(|_| matches!(total, Total::Tag(_)));
            let to = limit.map_or(wanted, |limit| wanted.min(limit.max(from)));
            excess += wanted - to;
            changes.extend((from != to).then_some(Change { card, from, to }));
        }
        let new_card = (excess > 0).then(|| Entry {
            tags: vec![total.name().to_owned()],
            copies: Some(MAX_CARDS),
            ..Entry::new(format!("New {}", total.name()), excess)
        });
        Ok(Self { changes, new_card })
    }

    /// "+2 Forest, -2 Opt"
    pub fn words(&self, deck: &Deck) -> String {
        let changes = self
            .changes
            .iter()
            .map(|change| (i64::from(change.to) - i64::from(change.from), deck.cards[change.card].name()));
        let mut all: Vec<_> =
            self.new_card.iter().map(|card| (card.count().into(), &*card.name)).chain(changes).collect();
        all.sort_by_key(|(copies, _)| *copies < 0);
        all.iter().map(|(copies, name)| format!("{copies:+} {name}")).collect::<Vec<_>>().join(", ")
    }
}

fn step(deck: &Deck, original: &Deck, total: &Total, up: bool) -> Result<Vec<Change>, Problem> {
    let members = total.members(deck)?;
    let mentions = mentions(deck, &deck.questions, &Setting::default());
    let Some(card) = Mix::new(deck, original, &members, &mentions).step(up) else {
        return Err(format!("the deck has no `{}` left", total.name()).into());
    };
    let has_room = |card: &Card| deck.copy_limit(card).is_none_or(|limit| card.entry.count() < limit);
    let may = |other: usize| members.binary_search(&other).is_err() && (up || has_room(&deck.cards[other]));
    let copies = if up { 1 } else { -1 };
    let other = fillers(deck, &mentions, may).next().map(|other| Change::by(deck, other, -copies));
    Ok([Change::by(deck, card, copies)].into_iter().chain(other).collect())
}

/// The cards of a total while it moves.
struct Mix(Vec<Share>);

struct Share {
    card: usize,
    count: u32,
    /// The count that its share of the total follows.
    weight: f64,
    limit: Option<u32>,
    mentions: usize,
}

impl Mix {
    fn new(deck: &Deck, original: &Deck, members: &[usize], mentions: &[usize]) -> Self {
        let originals: FxHashMap<_, _> =
            original.main().map(|(_, card)| (&card.key, card.entry.count())).collect();
        let share = |&index: &usize| {
            let (card, count) = (&deck.cards[index], deck.cards[index].entry.count());
            let weight = f64::from(originals.get(&card.key).copied().unwrap_or(count)).max(0.1);
            Share {
                card: index,
                count,
                weight,
                limit: deck.copy_limit(card).filter(|&limit| limit < MAX_CARDS),
                mentions: mentions[index],
            }
        };
        Self(members.iter().map(share).collect())
    }

    /// Adds or takes a copy and says of which card. Cards without a copy limit, such as basic
    /// lands, move first, and among them seats are shared out as Sainte-Laguë did.
    fn step(&mut self, up: bool) -> Option<usize> {
        let rank = |share: &Share| {
            let is_full = up && share.limit.is_some_and(|limit| share.count >= limit);
            let excess = (f64::from(share.count) + if up { 0.5 } else { -0.5 }) / share.weight;
            (is_full, share.limit.is_some(), if up { excess } else { -excess }, share.mentions)
        };
        let movable = self.0.iter_mut().filter(|share| up || share.count > 0);
        let share = movable.reduce(|best, share| if rank(share) < rank(best) { share } else { best })?;
        share.count = if up { share.count + 1 } else { share.count - 1 };
        Some(share.card)
    }

    /// With `new_names`, copies past a card's limit become cards like it under other names.
    fn apply(&self, deck: &mut Deck, new_names: bool) {
        for &Share { card, count, limit, .. } in &self.0 {
            let most = limit
                .filter(|_| new_names)
                .map_or(count, |limit| limit.max(deck.cards[card].entry.count()).max(1));
            deck.set_count(card, count.min(most));
            for first in (most..count).step_by(most.max(1) as usize) {
                let mut twin = deck.cards[card].clone();
                (twin.key, twin.entry.id, twin.entry.first) = (format!("{card} {first}"), None, None);
                deck.cards.push(twin);
                deck.set_count(deck.cards.len() - 1, most.min(count - first));
            }
        }
    }
}
