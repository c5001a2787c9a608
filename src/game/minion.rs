//! A card on a duel's board.

use super::pile::CardId;
use crate::deck::{Keyword, Keywords};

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
}

/// Kept among a minion's keywords, above those that a card can have.
pub const DAMAGED: Keywords = Keywords(1 << 15);

impl Minion {
    pub fn new(card: CardId, (attack, health): (u32, u32), keywords: Keywords) -> Self {
        let (attack, health) = (attack.min(MAX_STAT), health.clamp(1, MAX_STAT));
        let mut minion = Self {
            attack,
            health,
            card,
            id: 0,
            keywords,
            attacks: 0,
            minions_only: false,
        };
        if keywords.has(Keyword::Charge) || keywords.has(Keyword::Rush) {
            minion.wake();
            minion.minions_only = !keywords.has(Keyword::Charge);
        }
        minion
    }

    #[inline]
    pub fn wake(&mut self) {
        self.attacks = 1 + u8::from(self.has(Keyword::Windfury));
        self.minions_only = false;
    }

    #[inline]
    pub fn has(&self, keyword: Keyword) -> bool {
        self.keywords.has(keyword)
    }

    pub fn is_damaged(&self) -> bool {
        self.keywords.0 & DAMAGED.0 != 0
    }

    #[inline]
    pub fn mark_damaged(&mut self, is_damaged: bool) {
        self.keywords.0 = (self.keywords.0 & !DAMAGED.0) | (DAMAGED.0 * u16::from(is_damaged));
    }

    /// Whether it has a taunt that the enemy can see.
    #[inline]
    pub fn guards(&self) -> bool {
        self.has(Keyword::Taunt) & !self.has(Keyword::Stealth)
    }

    /// Whether an enemy minion may attack it, on a board where some minion `is_guarded` or none.
    #[inline]
    pub fn is_open(&self, is_guarded: bool) -> bool {
        !self.has(Keyword::Stealth) & (!is_guarded | self.has(Keyword::Taunt))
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
        let (points, halves) = BONUSES[usize::from(self.keywords.0 & Keywords::ALL.0)];
        self.health + u32::from(points) + (u32::from(halves) * self.attack).div_ceil(2)
    }

    /// Takes damage from a source with those keywords, and says how much was dealt.
    #[inline]
    pub fn suffer(&mut self, damage: u32, source: Keywords) -> u32 {
        if damage == 0 {
            return 0;
        }
        if self.has(Keyword::Shield) {
            self.keywords = self.keywords.without(Keyword::Shield);
            return 0;
        }
        self.health = if source.has(Keyword::Poison) {
            0
        } else {
            self.health.saturating_sub(damage)
        };
        self.mark_damaged(true);
        damage
    }

    /// As [`Self::suffer`]; with no `damage` it is destroyed, shield or not.
    #[inline]
    pub fn harm(&mut self, damage: Option<u32>, source: Keywords) -> u32 {
        if damage.is_none() {
            self.health = 0;
        }
        self.suffer(damage.unwrap_or(0), source)
    }

    #[inline]
    pub fn would_die_of(mut self, damage: u32, source: Keywords) -> bool {
        self.suffer(damage, source);
        self.health == 0
    }
}

/// For each set of keywords, the points that it adds to a minion's worth, and the halves of a point
/// that each attack is then worth.
static BONUSES: [(u8, u8); Keywords::ALL.0 as usize + 1] = {
    use Keyword::*;
    let each = [
        (Taunt, 1, 0),
        (Charge, 1, 0),
        (Rush, 1, 0),
        (Stealth, 1, 0),
        (Breakthrough, 1, 0),
        (Poison, 3, 0),
        (Shield, 0, 2),
        (Lifesteal, 0, 1),
        (Windfury, 0, 1),
        (Defender, 0, -1),
        (Frozen, 0, -1),
    ];
    let (mut bonuses, mut pair) = ([(0, 2_u8); Keywords::ALL.0 as usize + 1], 0);
    while pair < bonuses.len() * each.len() {
        let (set, (keyword, points, halves)) = (pair / each.len(), each[pair % each.len()]);
        if Keywords(set as u16).has(keyword) {
            let (so_far, weight) = bonuses[set];
            bonuses[set] = (so_far + points, weight.saturating_add_signed(halves));
        }
        pair += 1;
    }
    bonuses
};
