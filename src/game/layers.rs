//! What a minion's stats and keywords are made of: its own, those for the turn, and those of auras.

use super::minion::{MAX_STAT, Minion};
use crate::deck::{Keyword, Keywords};
use crate::syntax::effect::Change;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layer {
    pub attack: i32,
    pub health: i32,
    pub keywords: Keywords,
}

/// Kept beside each minion where the cards need it. The [`Minion`] holds the sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layers {
    own: Layer,
    for_the_turn: Layer,
    lent: Layer,
    /// What its abilities add to its worth.
    pub promise: i32,
    /// The attacks that it has made or forgone in this turn.
    pub strikes: u8,
    /// It was in play when one of its owner's turns began.
    is_awake: bool,
}

impl Layer {
    pub fn add(&mut self, other: Self) {
        let sum = |a: i32, b: i32| {
            a.saturating_add(b)
                .clamp(-(MAX_STAT as i32), MAX_STAT as i32)
        };
        self.attack = sum(self.attack, other.attack);
        self.health = sum(self.health, other.health);
        self.keywords.0 |= other.keywords.0;
    }

    fn of(minion: &Minion) -> Self {
        Self {
            attack: minion.attack as i32,
            health: minion.health as i32,
            keywords: minion.keywords,
        }
    }

    /// What a buff or a gift adds.
    pub fn added_by(change: Change) -> Self {
        let (attack, health, keywords) = match change {
            Change::Buff(attack, health) => (attack, health, Keywords::NONE),
            Change::Give(keywords) => (0, 0, keywords),
            _ => Default::default(),
        };
        Self {
            attack,
            health,
            keywords,
        }
    }
}

impl Layers {
    /// For a minion that arrives.
    pub fn new(minion: &mut Minion, promise: i32) -> Self {
        let layers = Self {
            own: Layer::of(minion),
            promise,
            ..Self::default()
        };
        layers.ready(minion);
        layers
    }

    fn total(&self) -> Layer {
        let mut total = self.own;
        total.add(self.for_the_turn);
        total.add(self.lent);
        total
    }

    pub fn most_health(&self) -> u32 {
        self.total().health.max(0) as u32
    }

    /// The minion with the stats that it would have under no aura, so that none turns itself off.
    pub fn bare(&self, minion: Minion) -> Minion {
        Minion {
            attack: (self.own.attack + self.for_the_turn.attack).max(0) as u32,
            health: minion.health.saturating_add_signed(-self.lent.health),
            ..minion
        }
    }

    /// Edits the layers and brings the minion up to date. Health that is gained is whole, and health
    /// that ends takes the damage with it.
    fn edit(&mut self, minion: &mut Minion, edit: impl FnOnce(&mut Self)) {
        // A shield or stealth that has been used up stays so.
        self.own.keywords.0 &= minion.keywords.0;
        self.for_the_turn.keywords.0 &= minion.keywords.0;
        let before = self.total();
        edit(self);
        let after = self.total();
        let gained = (after.health - before.health).max(0) as u32;
        let new_keywords = self.own.keywords.0 | self.for_the_turn.keywords.0 | !before.keywords.0;
        minion.attack = after.attack.max(0) as u32;
        minion.keywords.0 = (minion.keywords.0 | new_keywords) & after.keywords.0;
        self.set_health(
            minion,
            minion.health + gained * u32::from(minion.health > 0),
        );
        self.ready(minion);
    }

    /// Up to its most.
    pub fn set_health(&self, minion: &mut Minion, health: u32) {
        minion.health = health.min(self.most_health());
        minion.mark_damaged(minion.health < self.most_health());
    }

    fn ready(&self, minion: &mut Minion) {
        let is_quick = self.is_awake || minion.has(Keyword::Charge);
        let is_held = minion.has(Keyword::Frozen) || minion.has(Keyword::Defender);
        let may_attack = (is_quick || minion.has(Keyword::Rush)) && !is_held;
        let allowed = u8::from(may_attack) << u8::from(minion.has(Keyword::Windfury));
        minion.attacks = allowed.saturating_sub(self.strikes);
        minion.minions_only = !is_quick && may_attack;
    }

    pub fn change(&mut self, minion: &mut Minion, change: Change, is_for_the_turn: bool) {
        let (bare, health) = (self.bare(*minion), minion.health);
        let bare_health = self.own.health + self.for_the_turn.health;
        let mut added = Layer::added_by(change);
        match change {
            Change::SetAttack(attack) => added.attack = attack as i32 - bare.attack as i32,
            Change::SetHealth(health) => added.health = health as i32 - bare_health,
            _ => added.attack = added.attack.max(-(minion.attack as i32)),
        }
        self.edit(minion, |layers| {
            if let Change::Take(keywords) = change {
                layers.own.keywords.0 &= !keywords.0;
                layers.for_the_turn.keywords.0 &= !keywords.0;
            } else if is_for_the_turn {
                layers.for_the_turn.add(added);
            } else {
                layers.own.add(added);
            }
        });
        match change {
            Change::SetHealth(_) => self.set_health(minion, u32::MAX),
            Change::Buff(_, ..0) => {
                self.set_health(minion, health.saturating_add_signed(added.health))
            }
            _ => {}
        }
    }

    /// Leaves the printed stats, and what auras lend.
    pub fn silence(&mut self, minion: &mut Minion, printed: &Minion) {
        self.promise = 0;
        self.edit(minion, |layers| {
            layers.for_the_turn = Layer::default();
            layers.own = Layer {
                keywords: Keywords::NONE,
                ..Layer::of(printed)
            };
        });
    }

    /// Says whether anything changed.
    pub fn lend(&mut self, minion: &mut Minion, lent: Layer) -> bool {
        let differs = lent != self.lent;
        if differs {
            self.edit(minion, |layers| layers.lent = lent);
        }
        differs
    }

    /// Its owner's turn begins. A frozen minion misses this one, and thaws at its end.
    pub fn wake(&mut self, minion: &mut Minion) {
        (self.is_awake, self.strikes) = (true, 0);
        if self.own.keywords.has(Keyword::Frozen) {
            self.own.keywords = self.own.keywords.without(Keyword::Frozen);
            self.for_the_turn.keywords = self.for_the_turn.keywords.with(Keyword::Frozen);
        }
        self.ready(minion);
    }

    /// Any turn ends. Says whether anything wore off.
    pub fn wear_off(&mut self, minion: &mut Minion) -> bool {
        let had_any = self.for_the_turn != Layer::default();
        if had_any {
            self.edit(minion, |layers| layers.for_the_turn = Layer::default());
        }
        had_any
    }
}
