//! "How many do I need?": questions over the total of a tag or a card, at the same deck size.

use super::mix::Mix;
use super::oracle::{Figures, Setting};
use super::what_if::{figures, fillers, mentions};
use super::wording::play_notes;
use crate::deck::{Card, Deck, Entry, SavedQuestion};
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
            Some(("card", name)) => Ok(Self::Card(
                name.strip_suffix(".count").unwrap_or(name).into(),
            )),
            _ => Err(format!(
                "cannot vary `{variable}`; write tag.NAME or card.NAME, as in tag.land=33..40"
            )
            .into()),
        }
    }

    pub fn name(&self) -> &str {
        let (Self::Tag(name) | Self::Card(name)) = self;
        name
    }

    /// Its cards in the main deck.
    pub(super) fn members(&self, deck: &Deck) -> Result<Vec<usize>, Problem> {
        let key = fold(self.name());
        let is_member = |card: &Card| {
            if let Self::Tag(_) = self {
                card.has_tag(&key)
            } else {
                card.key == key
            }
        };
        let members: Vec<usize> = deck
            .main()
            .filter(|(_, card)| is_member(card))
            .map(|(index, _)| index)
            .collect();
        match self {
            _ if !members.is_empty() => Ok(members),
            Self::Tag(tag) => Err(unknown(
                "tag",
                tag,
                deck.tag_totals().iter().map(|total| total.tag.as_str()),
            )
            .into()),
            Self::Card(name) => {
                Err(unknown("card", name, deck.main().map(|(_, card)| card.name())).into())
            }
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
        let reaches = |point: &&Point| {
            point.figures[question].is_some_and(|figure| figure.value >= target - 1e-12)
        };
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
    questions
        .iter()
        .try_for_each(|question| setting.check(deck, &question.ask))?;
    let members = total.members(deck)?;
    let listed = |card: usize| deck.cards[card].entry.count();
    let (now, size) = (
        members.iter().map(|&card| listed(card)).sum(),
        deck.size() / deck.scale(),
    );
    if let Some(most) = totals.iter().find(|&&total| total > size) {
        return Err(format!("{most} is more than the deck's {size} cards").into());
    }
    let mentions = mentions(deck, questions, setting);
    let others: Vec<usize> = fillers(deck, &mentions, |card| {
        members.binary_search(&card).is_err()
    })
    .collect();
    let mut chart = Chart {
        total: total.clone(),
        now,
        points: Vec::new(),
        notes: play_notes(deck, questions, setting),
    };
    let spare: u32 = others
        .iter()
        .filter(|&&card| mentions[card] == 0)
        .map(|&card| listed(card))
        .sum();
    if totals.iter().any(|&total| total > now + spare) {
        chart.notes.push(format!(
            "above {}, cards that a question names or needs make room",
            now + spare
        ));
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
        chart.points.push(Point {
            total: wanted,
            figures: figures([&changed, deck], questions, setting, progress)?,
        });
        partial(&chart);
    }
    Ok(chart)
}

/// Adds copies of the spare card, or of a blank one.
fn fill(deck: &mut Deck, spare: Option<usize>, copies: u32) {
    let blank = || {
        Card::new(
            Entry {
                count: Some(0),
                ..Entry::default()
            },
            &deck.rules,
        )
        .ok()
    };
    if let Some(blank) = spare.is_none().then(blank).flatten() {
        deck.cards.push(blank);
    }
    let card = spare.unwrap_or(deck.cards.len() - 1);
    deck.set_count(card, deck.cards[card].entry.count() + copies);
}
