//! What a line can say of a duel: whom it reaches, what it does to them, and what sets it off.

use crate::syntax::keyword::Keywords;

/// Minions, players or both. A selector beside it narrows the minions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Whom {
    pub scope: Scope,
    pub sides: Sides,
    pub minions: bool,
    pub players: bool,
    /// It passes by the card itself, and what an earlier step of its line has reached.
    pub is_other: bool,
    pub passes_it: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Chosen,
    /// So many different ones.
    Random(u16),
    Every,
    This,
    /// What the last step reached, or what set off the trigger.
    It,
}

/// As the card's owner sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    Friendly,
    Enemy,
    Both,
}

impl Whom {
    pub const THIS: Self = Self::minions(Scope::This, Sides::Friendly);
    pub const IT: Self = Self::minions(Scope::It, Sides::Both).and_players();
    pub const YOU: Self = Self::players(Sides::Friendly);

    pub const fn minions(scope: Scope, sides: Sides) -> Self {
        Self {
            scope,
            sides,
            minions: true,
            players: false,
            is_other: false,
            passes_it: false,
        }
    }

    pub const fn players(sides: Sides) -> Self {
        Self {
            minions: false,
            ..Self::minions(Scope::Every, sides).and_players()
        }
    }

    pub const fn and_players(self) -> Self {
        Self {
            players: true,
            ..self
        }
    }
}

impl Sides {
    #[inline]
    pub fn has(self, is_friendly: bool) -> bool {
        self != if is_friendly {
            Self::Enemy
        } else {
            Self::Friendly
        }
    }
}

/// What is done to each minion or player that is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed<S> {
    Damage(u32),
    Destroy,
    Heal(u32),
    Change {
        change: Change,
        is_for_the_turn: bool,
    },
    Silence,
    /// Back to its owner's hand.
    Bounce,
    /// Into this token.
    Transform(S),
    /// Nothing, but it becomes `it`.
    Choose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Attack and health.
    Buff(i32, i32),
    SetAttack(u32),
    SetHealth(u32),
    Give(Keywords),
    Take(Keywords),
}

/// What a trigger waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Played,
    Enters,
    Attacks,
    DealsDamage,
    Damaged,
    Healed,
    Dies,
    TurnStarts,
    TurnEnds,
}

/// What is added up over minions and players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// One for each.
    Number,
    Attack,
    Health,
    /// The health that is missing.
    Damage,
    /// One for each that has left the board.
    Gone,
}

/// A minion that a line describes in full, as in `summon 2 Wolf 2/3 taunt [beast]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TokenCard {
    pub name: String,
    pub attack: u32,
    pub health: u32,
    pub keywords: Keywords,
    pub tags: Vec<String>,
}

impl TokenCard {
    /// What tells it from another token of the same name.
    pub fn id(&self) -> String {
        let Self {
            name,
            attack,
            health,
            keywords,
            tags,
        } = self;
        format!("{name}:{attack}:{health}:{}:{}", keywords.0, tags.join(","))
    }
}
