//! The legal moves, for the bots that take a turn one move at a time.

use super::appraise::sensible_aim;
use super::{Bot, Planner};
use crate::deck::Keyword;
use crate::game::duel::army::{Action, Spec};
use crate::game::duel::effects::Aim;
use crate::game::duel::{Game, Sink};

/// The most cards, attackers and targets listed, which keeps the list short on a huge board.
const MOST_LISTED: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    End,
    Coin,
    /// The card at a place in the hand, and the target of its first effect that takes one.
    Play(usize, Option<Aim>),
    Attack(usize, Aim),
    /// The rest of the turn as a fixed bot would play it. Only `search` considers it.
    Finish(Bot),
}

/// How far the turn has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Turn {
    played: bool,
}

impl Turn {
    pub fn list(self, game: &Game, moves: &mut Vec<Move>) {
        let (me, foe) = (game.me(), game.foe());
        moves.clear();
        moves.push(Move::End);
        moves.extend(me.gauges.coin.then_some(Move::Coin));
        let hand = me.cards.hand.iter().map(|&card| me.spec(card)).enumerate();
        for (place, spec) in hand
            .filter(|(_, spec)| game.can_play(spec))
            .take(MOST_LISTED)
        {
            let listed = moves.len();
            // An earlier effect may move the minions, so only the first is aimed here.
            let aims = spec
                .actions
                .iter()
                .take(1)
                .flat_map(|action| game.aims(action));
            moves.extend(
                aims.take(MOST_LISTED)
                    .map(|aim| Move::Play(place, Some(aim))),
            );
            if moves.len() == listed {
                moves.push(Move::Play(place, None));
            }
        }
        let blocked = foe.has_taunt();
        let attackers = me
            .board
            .iter()
            .enumerate()
            .filter(|(_, minion)| minion.can_attack());
        for (attacker, minion) in attackers.take(MOST_LISTED) {
            moves.extend(
                (!blocked && !minion.minions_only).then_some(Move::Attack(attacker, Aim::Face)),
            );
            let targets = (0..foe.board.len())
                .filter(|&place| !blocked || foe.board[place].has(Keyword::Taunt));
            moves.extend(
                targets
                    .take(MOST_LISTED)
                    .map(|place| Move::Attack(attacker, Aim::Minion(place))),
            );
        }
    }

    /// Makes the move, and says whether the turn goes on.
    pub fn make(
        &mut self,
        chosen: Move,
        game: &mut Game,
        planner: &mut Planner,
        sink: &mut impl Sink,
    ) -> bool {
        match chosen {
            Move::End => {}
            Move::Coin => game.spend_coin(sink),
            Move::Play(place, mut first) => {
                if !std::mem::replace(&mut self.played, true) && game.rules.attack_first {
                    game.close_attacks();
                }
                let aim = |game: &Game, spec: &Spec, action: &Action| {
                    first
                        .take()
                        .or_else(|| sensible_aim(Bot::Race)(game, spec, action))
                };
                game.play(place, aim, sink);
            }
            Move::Attack(attacker, Aim::Face) => game.attack_face(attacker..attacker + 1, 1, sink),
            Move::Attack(attacker, Aim::Minion(defender)) => game.fight(attacker, defender, sink),
            Move::Finish(bot) => planner.take_turn(bot, game, sink),
        }
        !matches!(chosen, Move::End | Move::Finish(_)) && !game.is_over()
    }
}
