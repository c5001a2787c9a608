//! The calculator: key-card odds from a few numbers, with no deck.

use crate::app::jobs::{Lane, Planner, Reported};
use crate::deck::{MAX_CARDS, Rules};
use crate::lab::odds::{Calculator, Consistency, Setting};
use crate::report;
use crate::syntax::question::MAX_TURNS;

/// Now, and before the last change.
pub const CALCULATED: Lane<Reported<[Consistency; 2]>> = Lane::quick("calculator");

/// Each field's name and its greatest value.
pub const FIELDS: [(&str, u32); 5] = [
    ("deck size", MAX_CARDS),
    ("key cards", MAX_CARDS),
    ("opening hand", MAX_CARDS),
    ("turn", MAX_TURNS),
    ("cards in hand", MAX_CARDS),
];

#[derive(Clone, Copy, Default, Hash)]
pub struct Values {
    pub now: Calculator,
    before: Calculator,
}

impl Values {
    pub fn get(&self, field: usize) -> u32 {
        let now = self.now;
        [
            now.size,
            now.keys,
            now.hand,
            now.turn,
            now.in_hand.unwrap_or(now.hand),
        ][field]
    }

    pub fn set(&mut self, field: usize, value: u32) {
        self.before = self.now;
        let value = value.min(FIELDS[field].1);
        match field {
            0 => self.now.size = value,
            1 => self.now.keys = value,
            2 => self.now.hand = value,
            3 => self.now.turn = value,
            _ => self.now.in_hand = Some(value),
        }
    }

    pub fn reset(&mut self) {
        self.before = std::mem::take(&mut self.now);
    }

    pub fn plan(self, planner: &mut Planner, mut setting: Setting) {
        setting.turn = self.now.turn;
        planner.want(CALCULATED, (self, setting), |(values, setting), _, _| {
            let calculate = |values: Calculator| values.calculate(&Rules::default(), setting.seat);
            let now = calculate(values.now)?;
            let before = calculate(values.before).unwrap_or_else(|_| now.clone());
            let report = report::odds::consistency(None, setting, &now);
            Ok(Reported::new([now, before], report))
        });
    }
}
