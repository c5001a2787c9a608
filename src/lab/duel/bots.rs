//! How a match's verdict changes with the bots that play it.

use super::{Bot, Match, WinRate, tally};
use crate::stats::{Cancelled, Progress};

/// The games for each pair of quick bots, unless told otherwise.
pub const BOT_TABLE_GAMES: u64 = 10_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BotTable {
    /// The bots of decks A and B with A's win rate, in the order of [`Bot::ALL`]: the pairs played so far.
    pub rows: Vec<([Bot; 2], WinRate)>,
}

/// Plays every pair of bots, the quick ones first. Those that look ahead play fewer than `games`.
pub fn bot_table(
    duel: &Match,
    seed: u64,
    games: u64,
    progress: &Progress,
    partial: &mut dyn FnMut(&BotTable),
) -> Result<BotTable, Cancelled> {
    let mut duel = duel.clone();
    let mut jobs = Vec::new();
    for bots in Bot::ALL.into_iter().flat_map(|a| Bot::ALL.map(|b| [a, b])) {
        duel.bots = bots;
        let games = if bots.iter().any(|bot| bot.looks_ahead()) {
            duel.affordable_games(games)
        } else {
            games
        };
        progress.expect(games.saturating_mul(duel.effort()));
        jobs.push((duel.effort(), bots, games));
    }
    jobs.sort();
    let mut table = BotTable::default();
    for (effort, bots, games) in jobs {
        duel.bots = bots;
        table
            .rows
            .push((bots, tally(&duel, seed, 0..games, progress)?.win_rate()));
        table.rows.sort_by_key(|(bots, _)| *bots);
        progress.advance(games.saturating_mul(effort - 1))?;
        partial(&table);
    }
    Ok(table)
}
