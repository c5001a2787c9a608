//! A verdict, checked by a few games of the `expert`.
//!
//! Games are doubled only while they could still show a disagreement, so the usual match costs 40
//! of them, and none costs more than 640 however large its own run is.

use super::tally::Check;
use super::{BAND, Bot, Match, Tally, Verdict, WinRate, tally};
use crate::stats::{Cancelled, Progress};

const FIRST_GAMES: u64 = 40;
const MOST_GAMES: u64 = 640;
/// How far outside a verdict's range a win rate must lie for the most games to show it.
const LEAST_SHOWN: f64 = 0.05;
/// A disagreement must exceed its margin by this factor, since five looks give luck five chances.
const CAUTION: f64 = 1.25;
/// Player-turns times [`Match::effort`], beyond which the expert's games would take too long.
const LONGEST_GAME: f64 = 120.0;

/// The win rate with the expert's opinion, unless it has no verdict or comes from bots that look ahead.
pub fn checked(
    duel: &Match,
    seed: u64,
    rate: WinRate,
    progress: &Progress,
) -> Result<WinRate, Cancelled> {
    let (low, high) = match rate.verdict() {
        Verdict::Unplayed(_) | Verdict::TooFewGames => return Ok(rate),
        Verdict::Favours(0) => (*BAND.end(), f64::INFINITY),
        Verdict::Favours(_) => (f64::NEG_INFINITY, *BAND.start()),
        _ => BAND.into_inner(),
    };
    let is_slow = rate.turns.value * duel.effort() as f64 > LONGEST_GAME;
    if is_slow || duel.bots.iter().any(|bot| bot.looks_ahead()) {
        return Ok(rate);
    }
    let duel = duel.with_bots([Bot::Expert; 2]);
    let (mut all, mut games) = (Tally::default(), 0..FIRST_GAMES);
    loop {
        progress.expect(games.end - games.start);
        all += tally(&duel, seed, games.clone(), progress)?;
        let wins = all.win_rate().overall;
        let outside = (low - wins.value).max(wins.value - high);
        let disagrees = outside > CAUTION * wins.margin();
        if disagrees || outside + wins.margin() / 2.0 < LEAST_SHOWN || games.end >= MOST_GAMES {
            let games = games.end;
            let check = Some(Check {
                wins,
                games,
                disagrees,
            });
            return Ok(WinRate { check, ..rate });
        }
        games = games.end..2 * games.end;
    }
}
