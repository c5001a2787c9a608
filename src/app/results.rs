//! A slot for each kind of answer that the screen can show.

use std::ops::Deref;

use super::jobs::{Lane, Slot, SlotState};
use super::panes::draws::Histograms;
use super::panes::fixes::Fixes;
use super::panes::odds::Figures;
use super::panes::split::Split;
use crate::deck::SavedQuestion;
use crate::dice::{Best, Equation, Exact, Swaps};
use crate::game::view::Watched;
use crate::lab::design::{Meta, Sideboarding, Sweep};
use crate::lab::duel::{BotTable, Graphs, Impact};
use crate::lab::odds::{Chart, Comparison, Consistency, Neighbours, OnCurve, Prized, Tuning};
use crate::lab::rounds::Rounds;
use crate::report::Report;
use crate::stats::Figure;

/// An answer with the report that a command would print for it, which is what gets copied.
#[derive(Clone, Debug)]
pub struct Reported<T> {
    answer: T,
    report: Report,
}

impl<T: Clone> Reported<T> {
    pub fn new(answer: T, report: Report) -> Self {
        Self { answer, report }
    }

    pub fn added_to(start: &Report, answer: &T, add: impl FnOnce(&mut Report)) -> Self {
        let mut report = start.clone();
        add(&mut report);
        Self::new(answer.clone(), report)
    }
}

impl<T> Deref for Reported<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.answer
    }
}

impl<T> Slot<Reported<T>> {
    pub fn report(&self) -> Option<&Report> {
        self.fresh().map(|reported| &reported.report)
    }
}

/// Usually done within a frame.
const QUICK: bool = true;
const SLOW: bool = false;

macro_rules! results {
    ($($(#[$about:meta])* $name:ident: $pace:ident $answer:ty,)+) => {
        #[derive(Debug, Default)]
        pub struct Results {
            $($(#[$about])* pub $name: Slot<$answer>,)+
        }

        impl Results {
            pub fn states(&mut self) -> impl Iterator<Item = &mut SlotState> {
                [$(&mut self.$name.state),+].into_iter()
            }

            #[cfg(test)]
            pub fn state(&mut self, lane: &str) -> &mut SlotState {
                let place = [$(stringify!($name)),+].iter().position(|name| *name == lane);
                self.states().nth(place.unwrap()).unwrap()
            }
        }

        pub mod lanes {
            use super::*;

            $(pub fn $name() -> Lane<$answer> {
                Lane { name: stringify!($name), quick: $pace, slot: |results| &mut results.$name }
            })+
        }
    };
}

results! {
    figures: QUICK Figures,
    /// The same for the pinned deck.
    figures_before: QUICK Figures,
    played: SLOW Vec<(SavedQuestion, Option<Figure>)>,
    neighbours: QUICK Neighbours,
    /// Now, and before the last change.
    calculator: QUICK Reported<[Consistency; 2]>,
    chart: QUICK Reported<Chart>,
    /// In words, what taking the chart's selected row would change.
    shift: QUICK String,
    comparison: QUICK Reported<Vec<Comparison>>,
    tuning: SLOW Reported<Tuning>,
    prized: QUICK Reported<Vec<Prized>>,
    on_curve: QUICK Reported<Vec<OnCurve>>,
    equation: QUICK Equation,
    exact: QUICK Exact,
    exact_before: QUICK Exact,
    best: SLOW Best,
    swaps: SLOW Swaps,
    rounds: SLOW Rounds,
    draws: QUICK Reported<Histograms>,
    game: QUICK Watched,
    split: SLOW Reported<Split>,
    /// The index of the game that was asked for, if there is one.
    replay: QUICK Option<u64>,
    impact: SLOW Reported<Impact>,
    fixes: SLOW Reported<Fixes>,
    sweep: SLOW Reported<Sweep>,
    graphs: SLOW Reported<Graphs>,
    bots: SLOW Reported<BotTable>,
    /// With the names of the field's decks, as has the next.
    meta: SLOW Reported<(Vec<String>, Meta)>,
    hate: SLOW Reported<(Vec<String>, Sideboarding)>,
    /// The game whose pool has been stored.
    pool: SLOW String,
}
