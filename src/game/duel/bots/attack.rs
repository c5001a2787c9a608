//! How the fixed bots attack.

use std::hint::select_unpredictable as select;

use super::bot::Bot;
use super::instinct::Instinct;
use crate::deck::Keyword;
use crate::game::choice::{Aim, Move};
use crate::game::event::Sink;
use crate::game::minion::Minion;
use crate::game::state::Game;

/// Attacks on minions stop once their number times the minions in play passes this in one go,
/// which keeps a game of thousands of minions short.
const MOST_WORK: usize = 250_000;

#[inline]
fn minions_in_play(game: &Game) -> usize {
    game.me().board.len() + game.foe().board.len()
}

#[inline]
fn fight(game: &mut Game, attacker: usize, target: usize, sink: &mut impl Sink) {
    let attack = Move::Attack(attacker, Aim::Minion(target));
    game.make(attack, &mut Instinct::new(Bot::Race), sink);
}

/// Uses every attack that is worth making.
#[inline]
pub fn attack(bot: Bot, game: &mut Game, sink: &mut impl Sink) {
    if game.me().board.is_empty() {
        return;
    }
    let goes_face = bot.goes_face(game);
    if game.foe().has_taunt() && (!break_taunts(game, sink) || game.is_over()) {
        return;
    }
    let trades = !goes_face & !game.foe().board.is_empty();
    if trades && (game.me().face_damage() as i64) < game.foe().status.health {
        trade(game, |_| true, sink);
    }
    game.make(Move::AttackWithAll, &mut Instinct::new(bot), sink);
    if game.me().table.keywords.has(Keyword::Rush) && !game.is_over() && game.me().has_attacker() {
        use_rush(game, sink);
    }
}

/// Kills the taunts if it can, and otherwise wears them down at no loss. Says whether the way is clear.
#[inline(never)]
fn break_taunts(game: &mut Game, sink: &mut impl Sink) -> bool {
    let is_taunt = Minion::guards;
    trade(game, is_taunt, sink);
    strike_safely(game, is_taunt, sink);
    !game.foe().has_taunt()
}

/// Minions that rushed in cannot reach the face, so they fight whatever the bot.
#[inline(never)]
fn use_rush(game: &mut Game, sink: &mut impl Sink) {
    trade(game, |_| true, sink);
    strike_safely(game, |_| true, sink);
}

/// Kills the `wanted` minions by highest attack, then lowest health, passing over any that it cannot kill.
#[inline]
fn trade(game: &mut Game, wanted: impl Fn(&Minion) -> bool, sink: &mut impl Sink) {
    let mut work = 0;
    while work < MOST_WORK {
        let reach = Reach::of(&game.me().board);
        let rank = |minion: &Minion| {
            order(
                wanted(minion) & reach.kills(minion),
                !minion.attack,
                minion.health,
            )
        };
        let Some(target) = least_open(game, rank) else {
            return;
        };
        let enemies = game.foe().board.len();
        while game.foe().board.len() == enemies && work < MOST_WORK {
            let Some(attacker) = pick_attacker(&game.me().board, &game.foe().board[target]) else {
                return;
            };
            fight(game, attacker, target, sink);
            work += minions_in_play(game);
            // A trigger may have changed anything.
            if game.is_rich {
                break;
            }
        }
    }
}

/// The weakest minion that finishes the target or breaks its shield, else the strongest;
/// among equals, one with a shield, else the one with the least health.
#[inline]
fn pick_attacker(board: &[Minion], target: &Minion) -> Option<usize> {
    let needed = if target.has(Keyword::Shield) {
        0
    } else {
        target.health
    };
    least(board, |minion| {
        let finishes = (minion.attack >= needed) | minion.has(Keyword::Poison);
        let at_stake = select(minion.has(Keyword::Shield), 0, minion.health);
        order(
            minion.can_attack(),
            select(finishes, minion.attack, !minion.attack),
            at_stake,
        )
    })
}

/// Attacks `wanted` minions, those nearest death first, with the minions that would survive it.
fn strike_safely(game: &mut Game, wanted: impl Fn(&Minion) -> bool, sink: &mut impl Sink) {
    for _ in 0..MOST_WORK / minions_in_play(game).max(1) {
        let enemies = &game.foe().board;
        let Some(target) = least_open(game, |minion| {
            order(wanted(minion), minion.health, minion.attack)
        }) else {
            return;
        };
        let Minion {
            attack, keywords, ..
        } = enemies[target];
        let is_safe =
            |minion: &Minion| minion.can_attack() && !minion.would_die_of(attack, keywords);
        let Some(attacker) = game.me().board.iter().position(is_safe) else {
            return;
        };
        fight(game, attacker, target, sink);
    }
}

/// The most health that the unused minions can take from one target.
struct Reach {
    bare: u64,
    shielded: u64,
}

impl Reach {
    #[inline]
    fn of(board: &[Minion]) -> Self {
        const POISON: u64 = u32::MAX as u64;
        let (mut bare, mut weakest) = (0, POISON);
        for minion in board {
            let damage = select(minion.has(Keyword::Poison), POISON, minion.attack.into());
            bare += select(minion.can_attack(), damage, 0);
            weakest = weakest.min(select(minion.can_attack(), damage, POISON));
        }
        Self {
            bare,
            shielded: bare.saturating_sub(weakest),
        }
    }

    #[inline]
    fn kills(&self, target: &Minion) -> bool {
        u64::from(target.health) <= select(target.has(Keyword::Shield), self.shielded, self.bare)
    }
}

const LEFT_OUT: u64 = u64::MAX;

/// A rank by `first` and then by `second`, for a minion that `counts`.
#[inline]
fn order(counts: bool, first: u32, second: u32) -> u64 {
    select(counts, u64::from(first) << 32 | u64::from(second), LEFT_OUT)
}

/// The enemy minion of the least rank among those that may be attacked now.
#[inline]
fn least_open(game: &Game, rank: impl Fn(&Minion) -> u64) -> Option<usize> {
    if !game.is_rich {
        return least(&game.foe().board, rank);
    }
    let is_guarded = game.foe().has_taunt();
    let rank = |minion: &Minion| select(minion.is_open(is_guarded), rank(minion), LEFT_OUT);
    least(&game.foe().board, rank).filter(|_| !game.is_over())
}

/// The place of the least rank. It has no branch to mispredict, which is most of a small board's cost.
#[inline]
fn least(board: &[Minion], rank: impl Fn(&Minion) -> u64) -> Option<usize> {
    let (mut best, mut found) = (LEFT_OUT, 0);
    for (place, minion) in board.iter().enumerate() {
        let rank = rank(minion);
        found = select(rank < best, place, found);
        best = best.min(rank);
    }
    (best != LEFT_OUT).then_some(found)
}
