//! What a designer asks of a fix.

use crate::lab::duel::{BAND, WinRate};

/// With the target of 50%, how far from it a match may be.
const NEAR_EVEN: f64 = 0.025;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Goal {
    /// The names of cards that must stay as they are.
    pub locked: Vec<String>,
    pub nerfs_only: bool,
    /// Aim at 50%, and not merely at the band.
    pub even: bool,
    /// Whoever goes first must win within the band too.
    pub seats: bool,
    /// Build the best reply to the decks after each fix.
    pub check_replies: bool,
}

impl Goal {
    /// How far from a half a deck's win rate may be.
    pub fn reach(&self) -> f64 {
        if self.even {
            NEAR_EVEN
        } else {
            BAND.end() - 0.5
        }
    }

    /// Whether the match keeps within this part of what the goal allows.
    pub(super) fn keeps_within(&self, rate: &WinRate, part: f64) -> bool {
        let seat_gap = (rate.first_seat() - 0.5).abs();
        rate.gap() <= part * self.reach() && (!self.seats || seat_gap <= part * (BAND.end() - 0.5))
    }

    pub fn is_met(&self, rate: &WinRate) -> bool {
        rate.balanced && self.keeps_within(rate, 1.0 + 1e-9)
    }
}
