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
    pub damaged: bool,
}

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
            damaged: false,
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
        self.damaged = true;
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
