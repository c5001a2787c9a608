//! A position: two sides, and whose turn it is.

use super::Match;
use super::army::{Army, Spec};
use crate::deck::{Keyword, Keywords, Rules, Seat};
use crate::game::seat::{CardId, Cards};
use crate::stats::busy_buffer;

/// Buffs stop here, so that attack and health add up within a `u32`.
pub const MAX_STAT: u32 = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Minion {
    pub attack: u32,
    pub health: u32,
    pub card: CardId,
    /// Its place in the order of its owner's plays. A board is kept in no order.
    pub id: u16,
    pub keywords: Keywords,
    /// Attacks left this turn.
    pub attacks: u8,
    /// It rushed in this turn, and cannot attack the face.
    pub minions_only: bool,
    pub damaged: bool,
}

impl Minion {
    pub(super) fn new(card: CardId, (attack, health): (u32, u32), keywords: Keywords) -> Self {
        let (attack, health) = (attack.min(MAX_STAT), health.clamp(1, MAX_STAT));
        let mut minion = Self {
            attack,
            health,
            card,
            id: 0,
            keywords,
            attacks: 0,
            minions_only: false,
            damaged: false,
        };
        if keywords.has(Keyword::Charge) || keywords.has(Keyword::Rush) {
            minion.wake();
            minion.minions_only = !keywords.has(Keyword::Charge);
        }
        minion
    }

    #[inline]
    pub(super) fn wake(&mut self) {
        self.attacks = 1 + u8::from(self.has(Keyword::Windfury));
        self.minions_only = false;
    }

    #[inline]
    pub fn has(&self, keyword: Keyword) -> bool {
        self.keywords.has(keyword)
    }

    #[inline]
    pub fn can_attack(&self) -> bool {
        (self.attacks > 0) & (self.attack > 0)
    }

    /// How often it could still strike the face, were no taunt in the way.
    #[inline]
    pub fn face_strikes(&self) -> u8 {
        self.attacks * u8::from(!self.minions_only)
    }

    /// What bots take it to be worth: its stats, and something for each keyword.
    #[inline]
    pub fn worth(&self) -> u32 {
        let (points, halves) = BONUSES[usize::from(self.keywords.0)];
        self.attack
            + self.health
            + u32::from(points)
            + (u32::from(halves) * self.attack).div_ceil(2)
    }
}

/// For each set of keywords, what it adds to a minion's worth: points, and halves of its attack.
const BONUSES: [(u8, u8); 256] = {
    use Keyword::*;
    let each = [
        (Taunt, 1, 0),
        (Charge, 1, 0),
        (Rush, 1, 0),
        (Poison, 3, 0),
        (Shield, 0, 2),
        (Lifesteal, 0, 1),
        (Windfury, 0, 1),
    ];
    let (mut bonuses, mut pair) = ([(0, 0); 256], 0);
    while pair < bonuses.len() * each.len() {
        let (set, (keyword, points, halves)) = (pair / each.len(), each[pair % each.len()]);
        if Keywords(set as u8).has(keyword) {
            bonuses[set] = (bonuses[set].0 + points, bonuses[set].1 + halves);
        }
        pair += 1;
    }
    bonuses
};

#[derive(Debug)]
pub struct Side<'a> {
    pub(super) army: &'a Army,
    pub cards: Cards,
    pub board: Vec<Minion>,
    /// The `once` groups played this turn.
    pub(super) played_once: Vec<CardId>,
    pub gauges: Gauges,
    /// The cards that a mulligan replaced.
    pub(super) replaced: Vec<CardId>,
}

/// A side's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gauges {
    pub health: i64,
    /// Left to spend this turn.
    pub mana: u32,
    pub mana_total: u32,
    pub ramp: u32,
    pub fatigue: u32,
    pub plays: u16,
    pub coin: bool,
    pub decked_out: bool,
}

impl<'a> Side<'a> {
    fn new(army: &'a Army) -> Self {
        Self {
            army,
            cards: Cards::default(),
            board: busy_buffer(),
            played_once: Vec::new(),
            replaced: Vec::new(),
            gauges: Gauges::default(),
        }
    }

    #[inline]
    pub(super) fn spec(&self, card: CardId) -> &'a Spec {
        self.army.spec(card)
    }

    /// The attack and health on its board, added up.
    pub fn strength(&self) -> u64 {
        self.board
            .iter()
            .map(|minion| u64::from(minion.attack + minion.health))
            .sum()
    }

    /// The damage that its minions could still do to the face this turn, were no taunt in the way.
    #[inline]
    pub(super) fn face_damage(&self) -> u64 {
        self.board
            .iter()
            .map(|minion| u64::from(minion.attack) * u64::from(minion.face_strikes()))
            .sum()
    }

    #[inline]
    pub(super) fn has_taunt(&self) -> bool {
        self.army.keywords.has(Keyword::Taunt)
            && self
                .board
                .iter()
                .fold(false, |any, minion| any | minion.has(Keyword::Taunt))
    }

    #[inline]
    pub(super) fn has_attacker(&self) -> bool {
        self.board
            .iter()
            .fold(false, |any, minion| any | minion.can_attack())
    }

    /// Whether it has the mana for a `wanted` card in its hand.
    #[inline]
    pub(super) fn can_afford(&self, wanted: impl Fn(&Spec) -> bool) -> bool {
        let specs = self.cards.hand.iter().map(|&card| self.spec(card));
        specs.fold(false, |any, spec| {
            any | ((spec.cost <= self.gauges.mana) & wanted(spec))
        })
    }

    #[inline]
    pub(super) fn has_lost(&self) -> bool {
        self.gauges.health <= 0 || self.gauges.decked_out
    }
}

#[derive(Debug)]
pub struct Game<'a> {
    pub rules: &'a Rules,
    /// Deck A's and deck B's.
    pub sides: [Side<'a>; 2],
    pub first: usize,
    pub active: usize,
    /// Player-turns begun.
    pub turn: u32,
    pub(super) over: bool,
    /// The last minion on the active board is being played, and its own effects pass it by.
    pub(super) arriving: bool,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    pub winner: Option<usize>,
    pub first: usize,
    pub turns: u32,
}

impl Finish {
    /// A player's result in half wins: 2, 1 for a draw, or 0.
    pub fn points(self, player: usize) -> u64 {
        self.winner
            .map_or(1, |winner| 2 * u64::from(winner == player))
    }
}

impl<'a> Game<'a> {
    pub(super) fn new(duel: &'a Match) -> Self {
        let sides = duel.armies.each_ref().map(Side::new);
        Self {
            rules: &duel.rules,
            sides,
            first: 0,
            active: 0,
            turn: 0,
            over: false,
            arriving: false,
        }
    }

    /// Takes on another position of the same match, in the buffers that it has.
    pub(super) fn copy_from(&mut self, other: &Game) {
        for (side, source) in self.sides.iter_mut().zip(&other.sides) {
            side.cards.clone_from(&source.cards);
            side.board.clone_from(&source.board);
            side.played_once.clone_from(&source.played_once);
            side.gauges = source.gauges;
        }
        (self.first, self.active, self.turn) = (other.first, other.active, other.turn);
        (self.over, self.arriving) = (other.over, other.arriving);
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.over
    }

    pub(super) fn finish(&self) -> Finish {
        let winner = match self.sides.each_ref().map(Side::has_lost) {
            [false, true] => Some(0),
            [true, false] => Some(1),
            _ => None,
        };
        Finish {
            winner,
            first: self.first,
            turns: self.turn,
        }
    }

    /// The player whose turn it is not.
    #[inline]
    pub fn waiting(&self) -> usize {
        !self.active & 1
    }

    #[inline]
    pub(super) fn me(&self) -> &Side<'a> {
        &self.sides[self.active & 1]
    }

    #[inline]
    pub(super) fn foe(&self) -> &Side<'a> {
        &self.sides[self.waiting()]
    }

    #[inline]
    pub(super) fn me_mut(&mut self) -> &mut Side<'a> {
        &mut self.sides[self.active & 1]
    }

    #[inline]
    pub(super) fn foe_mut(&mut self) -> &mut Side<'a> {
        &mut self.sides[self.waiting()]
    }

    #[inline]
    pub(super) fn seat(&self, player: usize) -> Seat {
        if player == self.first {
            Seat::First
        } else {
            Seat::Second
        }
    }

    /// The active player's own count of turns, from 1.
    #[inline]
    pub(super) fn own_turn(&self) -> u32 {
        self.turn.div_ceil(2)
    }

    /// A player's minions, but for one that is being played.
    #[inline]
    pub(super) fn settled(&self, player: usize) -> &[Minion] {
        let board = &self.sides[player].board;
        &board[..board.len() - usize::from(self.arriving && player == self.active)]
    }

    /// How many more cards the active hand can take. The Coin is a card.
    #[inline]
    pub(super) fn hand_room(&self) -> usize {
        let held = self.me().cards.hand.len() + usize::from(self.me().gauges.coin);
        self.rules
            .hand_max
            .map_or(usize::MAX, |most| (most as usize).saturating_sub(held))
    }

    #[inline]
    pub(super) fn board_room(&self) -> usize {
        self.rules.board_max.map_or(usize::MAX, |most| {
            (most as usize).saturating_sub(self.me().board.len())
        })
    }
}
