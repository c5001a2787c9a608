//! The count of a run's results, and the win rate that it gives.

use std::ops::{AddAssign, RangeInclusive};

use crate::game::duel::{Finish, Match};
use crate::stats::Figure;
use crate::syntax::plural;

/// The win rates at which two decks are balanced.
pub const BAND: RangeInclusive<f64> = 0.4..=0.6;

/// What one copy of a card can do to a win rate: about what the best of the bundled cards does.
const SWAY_OF_A_COPY: f64 = 0.05;

/// Deck A's results. In each pair, the games in which it went first and then those in which it went second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: [u64; 2],
    pub wins: [u64; 2],
    pub draws: [u64; 2],
    turns: u64,
    squared_turns: u64,
    unplayed: u32,
}

impl Tally {
    /// No games yet of this match.
    pub(super) fn of(duel: &Match) -> Self {
        Self {
            unplayed: duel.unplayed,
            ..Self::default()
        }
    }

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
            balanced: BAND.contains(&overall.value) && !could_sway(self.unplayed, overall.value),
            unplayed: self.unplayed,
            check: None,
        }
    }
}

/// Whether so many cards, played as printed, could carry a win rate across an edge of the band.
fn could_sway(unplayed: u32, wins: f64) -> bool {
    let to_an_edge = (wins - BAND.start()).abs().min((wins - BAND.end()).abs());
    to_an_edge < f64::from(unplayed) * SWAY_OF_A_COPY
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        for seat in 0..2 {
            self.games[seat] += other.games[seat];
            self.wins[seat] += other.wins[seat];
            self.draws[seat] += other.draws[seat];
        }
        self.unplayed = self.unplayed.max(other.unplayed);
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
    /// Whether `overall` lies in [`BAND`], whatever the unplayed cards would do.
    pub balanced: bool,
    /// The copies in both decks that were not played as printed.
    pub unplayed: u32,
    pub check: Option<Check>,
}

/// How deck A fares with the `expert` on both sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Check {
    pub wins: Figure,
    pub games: u64,
    /// It lies outside the range of the verdict, by more than luck explains.
    pub disagrees: bool,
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
    /// So many cards were not played as printed that they could decide it.
    Unplayed(u32),
    TooFewGames,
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
            check: self.check.map(|check| Check {
                wins: check.wins.complement(),
                ..check
            }),
            ..*self
        }
    }

    /// The expert's win rate for deck A, if it disagrees with the verdict.
    pub fn dissent(&self) -> Option<Figure> {
        self.check
            .filter(|check| check.disagrees)
            .map(|check| check.wins)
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
        if could_sway(self.unplayed, self.overall.value) {
            Verdict::Unplayed(self.unplayed)
        } else if self.overall.is_too_wide() {
            Verdict::TooFewGames
        } else if !self.balanced {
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
            Self::Unplayed(cards) => {
                format!(
                    "none; {} not played as printed could decide it",
                    plural(cards, "card")
                )
            }
            Self::TooFewGames => "none; the games are too few".into(),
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
            Self::Unplayed(_) | Self::TooFewGames => "no verdict",
        }
    }
}
