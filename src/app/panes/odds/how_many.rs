//! "How many do I need?": one question charted over the total of a tag or a card.

use crate::app::command::Command;
use crate::app::common::cards::move_total;
use crate::app::common::figures::any_played;
use crate::app::jobs::{Lane, Planner, Reported};
use crate::app::model::Model;
use crate::deck::{Card, Deck, SavedQuestion};
use crate::lab::odds::{self, Chart, Shift, Total};
use crate::report;
use crate::syntax::{fold, tokens::in_word};

pub const CHART: Lane<Reported<Chart>> = Lane::quick("chart");
/// In words, what taking the chart's selected row would change.
pub const SHIFT: Lane<String> = Lane::quick("shift");

/// How far the chart reaches to each side of the deck's own total.
const REACH: u32 = 10;

/// What the chart varies, and the totals that it spans.
#[derive(Clone, Hash)]
pub struct Range {
    pub total: Total,
    pub totals: Vec<u32>,
}

/// The deck's tags and cards, those that the question names first.
pub fn candidates(deck: &Deck, ask: &str) -> Vec<Total> {
    let words = ask.split(|letter| !in_word(letter)).chain(ask.split('"'));
    let words: Vec<String> = words.map(fold).collect();
    let tags = deck.tag_totals().into_iter().map(|all| Total::Tag(all.tag));
    let cards = deck.main().map(|(_, card)| Total::Card(card.name().into()));
    let mut all: Vec<_> = tags.chain(cards).collect();
    all.sort_by_cached_key(|total| {
        let key = fold(total.name());
        words
            .iter()
            .position(|word| *word == key)
            .unwrap_or(usize::MAX)
    });
    all
}

/// How many the deck lists.
pub fn listed(deck: &Deck, total: &Total) -> u32 {
    let key = fold(total.name());
    let counts = |card: &&Card| match total {
        Total::Tag(_) => card.has_tag(&key),
        Total::Card(_) => card.key == key,
    };
    let cards = deck.main().map(|(_, card)| card).filter(counts);
    cards.map(|card| card.entry.count()).sum()
}

impl Range {
    /// The range, and the row of the deck's own total.
    pub fn around(deck: &Deck, total: Total) -> (Self, usize) {
        let now = listed(deck, &total);
        let most = (now + REACH).min((deck.size() / deck.scale()).max(now));
        let totals = (now.saturating_sub(REACH)..=most).collect();
        (Self { total, totals }, now.min(REACH) as usize)
    }

    /// How far a row is from the deck.
    fn distance(&self, deck: &Deck, row: usize) -> i64 {
        i64::from(self.totals[row]) - i64::from(listed(deck, &self.total))
    }

    pub fn take(&self, model: &Model, question: SavedQuestion, row: usize) -> Command {
        let by = self.distance(model.deck(), row);
        move_total(model, model.deck(), &[question], &self.total, by)
    }

    pub fn plan(
        &self,
        model: &Model,
        planner: &mut Planner,
        question: SavedQuestion,
        target: u32,
        row: usize,
    ) {
        let (deck, asked) = (model.deck(), [question]);
        let inputs = (
            deck.clone(),
            self.clone(),
            asked.clone(),
            model.setting().following_play(),
            target,
        );
        planner.want(CHART, inputs, |inputs, progress, partial| {
            let (deck, Self { total, totals }, asked, setting, target) = inputs;
            let reported = |chart: Chart| {
                let target = Some(f64::from(*target) / 100.0);
                let report = report::odds::chart(deck, setting, asked, &chart, target);
                Reported::new(chart, report)
            };
            // Only played points come slowly enough to be worth showing one by one.
            let is_slow = any_played(deck, asked, setting);
            let so_far = &mut |chart: &Chart| {
                if is_slow {
                    partial(&reported(chart.clone()));
                }
            };
            odds::chart(deck, total, totals, asked, setting, progress, so_far).map(reported)
        });
        let decks = [deck.clone(), model.baseline().clone()];
        let shift = (self.total.clone(), self.distance(deck, row));
        let inputs = (decks, deck.questions.clone(), asked, shift);
        planner.want(
            SHIFT,
            inputs,
            |([deck, pinned], _, asked, (total, by)), _, _| {
                Ok(Shift::new([deck, deck, pinned], asked, total, *by)?.words(deck))
            },
        );
    }
}
