//! The count of a run's results, and the win rate that it gives.

use std::ops::{AddAssign, RangeInclusive};

use crate::game::duel::Finish;
use crate::stats::Figure;

/// The win rates at which two decks are balanced.
pub const BAND: RangeInclusive<f64> = 0.4..=0.6;

/// Deck A's results. In each pair, the games in which it went first and then those in which it went second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: [u64; 2],
    pub wins: [u64; 2],
    pub draws: [u64; 2],
    turns: u64,
    squared_turns: u64,
}

impl Tally {
    #[inline]
    pub(super) fn add(&mut self, finish: Finish) {
        let (seat, turns) = (finish.first & 1, u64::from(finish.turns));
        self.games[seat] += 1;
        self.wins[seat] += u64::from(finish.winner == Some(0));
        self.draws[seat] += u64::from(finish.winner.is_none());
        self.turns += turns;
        self.squared_turns += turns * turns;
    }

    pub fn win_rate(&self) -> WinRate {
        let games = self.games[0] + self.games[1];
        let score = |seat: usize| self.wins[seat] as f64 + self.draws[seat] as f64 / 2.0;
        let overall = Figure::share(score(0) + score(1), games);
        WinRate {
            games,
            overall,
            first: Figure::share(score(0), self.games[0]),
            second: Figure::share(score(1), self.games[1]),
            draws: Figure::share((self.draws[0] + self.draws[1]) as f64, games),
            turns: Figure::mean(self.turns as f64, self.squared_turns as f64, games),
            balanced: BAND.contains(&overall.value),
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        for seat in 0..2 {
            self.games[seat] += other.games[seat];
            self.wins[seat] += other.wins[seat];
            self.draws[seat] += other.draws[seat];
        }
        self.turns += other.turns;
        self.squared_turns += other.squared_turns;
    }
}

/// How deck A fares. A draw counts as half a win, so deck B's rate is the rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WinRate {
    pub games: u64,
    pub overall: Figure,
    /// In the games in which A went first.
    pub first: Figure,
    pub second: Figure,
    pub draws: Figure,
    /// The mean length, in player-turns.
    pub turns: Figure,
    /// Whether `overall` lies in [`BAND`].
    pub balanced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Balanced,
    /// Balanced, but one seat wins more than two games in three, whichever deck has it.
    SeatDecides,
    /// Balanced, but only because most games are drawn.
    MostlyDrawn,
    /// This player wins too much: 0 is deck A.
    Favours(usize),
}

impl WinRate {
    /// In all games, going first, and going second.
    pub fn by_seat(&self) -> [Figure; 3] {
        [self.overall, self.first, self.second]
    }

    /// The same games, as deck B fared.
    #[must_use]
    pub fn of_opponent(&self) -> Self {
        Self {
            overall: self.overall.complement(),
            first: self.second.complement(),
            second: self.first.complement(),
            ..*self
        }
    }

    /// How far the win rate is from a half.
    pub fn gap(&self) -> f64 {
        (self.overall.value - 0.5).abs()
    }

    /// How often whoever goes first wins.
    pub fn first_seat(&self) -> f64 {
        (self.first.value + 1.0 - self.second.value) / 2.0
    }

    pub fn verdict(&self) -> Verdict {
        let seat_margin = self.first.margin().hypot(self.second.margin()) / 2.0;
        if !self.balanced {
            Verdict::Favours(usize::from(self.overall.value < 0.5))
        } else if self.draws.value > 0.5 {
            Verdict::MostlyDrawn
        } else if (self.first_seat() - 0.5).abs() > seat_margin.max(1.0 / 6.0) {
            Verdict::SeatDecides
        } else {
            Verdict::Balanced
        }
    }

    /// Whether the margin reaches across an edge of the band, so that more games could change the verdict.
    pub fn is_close(&self) -> bool {
        [BAND.start(), BAND.end()]
            .iter()
            .any(|&&edge| self.overall.low < edge && edge < self.overall.high)
    }
}

impl Verdict {
    /// The verdict for a reader, given the names of decks A and B.
    pub fn words(self, names: [&str; 2]) -> String {
        match self {
            Self::Balanced => "balanced".into(),
            Self::SeatDecides => "balanced on average; the seat decides".into(),
            Self::MostlyDrawn => "balanced only because most games are drawn".into(),
            Self::Favours(player) => format!("not balanced: {} is favoured", names[player]),
        }
    }

    /// The verdict in a word or two, for a table.
    pub fn short(self) -> &'static str {
        match self {
            Self::Balanced => "balanced",
            Self::SeatDecides => "seat decides",
            Self::MostlyDrawn => "mostly drawn",
            Self::Favours(0) => "too strong",
            Self::Favours(_) => "too weak",
        }
    }
}
