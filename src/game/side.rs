//! One player's cards and numbers.

use super::cards::{CardTable, Set, Spec, Step};
use super::layers::Layers;
use super::minion::Minion;
use super::pile::{CardId, Pile};
use crate::deck::Keyword;
use crate::stats::busy_buffer;
use crate::syntax::cost::Faces;

/// A card in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Permanent {
    pub card: CardId,
    /// Its place in the order in which its owner's cards entered.
    pub id: u16,
    /// Its owner's turn on which it entered.
    pub entered: u16,
    /// How often its limited abilities have been used, in the game and in this turn.
    pub uses: u16,
    pub is_used: bool,
    pub is_tapped: bool,
    /// The life for having entered untapped. It is paid only if its mana is used in that turn.
    pub owes: u16,
    /// It has lost its abilities.
    pub is_silenced: bool,
    /// So many mana of these colours come with whatever it makes.
    pub boosts: u8,
    pub boost: Faces,
}

/// One mana that has been made and not spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Floating {
    pub faces: Faces,
    pub only: Option<Set>,
}

/// Hidden cards that a player who looks ahead would have looked at, for any of `only`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glimpse {
    pub cards: u32,
    pub only: Option<Set>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// With its armor.
    pub health: i64,
    /// The armor that it had when `health` was last `armored_at`. Damage since then came off it first.
    pub armor: u32,
    pub armored_at: i64,
    /// Mana that the next turn goes without.
    pub mana_lost: u32,
    /// Mana that pays for anything, left to spend in this turn.
    pub mana: u32,
    pub mana_total: u32,
    /// What this turn has paid with lands.
    pub mana_spent: u32,
    /// What effects and resources add to each turn's mana.
    pub ramp: u32,
    /// What prices have taken from each turn's mana, and later gains have not made up.
    pub forfeited: u32,
    pub fatigue: u32,
    /// Cards played so far, and the sum of their costs.
    pub plays: u16,
    pub mana_played: u32,
    pub life_paid: u32,
    /// The id of the latest card to enter play.
    pub last_id: u16,
    /// Lands or resources that may still be put down in this turn.
    pub drops: u32,
    /// Cards that effects have drawn in this turn.
    pub drawn: u32,
    /// Cards that have left the game, or lie face down or under others.
    pub set_aside: u32,
    /// Counts each look at hidden cards, after which a plan is out of date.
    pub looks: u32,
    pub has_played: bool,
    pub draws_stopped: bool,
    pub coin: bool,
    pub decked_out: bool,
}

impl Status {
    /// Its health without armor.
    #[inline]
    pub fn bare_health(&self) -> i64 {
        match self.armor {
            0 => self.health,
            armor => self.health.min(self.armored_at - i64::from(armor)),
        }
    }

    #[inline]
    pub fn set_bare_health(&mut self, health: i64) {
        self.armor = (self.health - self.bare_health()) as u32;
        self.health = health + i64::from(self.armor);
        self.armored_at = self.health;
    }

    pub fn gain_armor(&mut self, armor: u32) {
        let bare = self.bare_health();
        self.armor = ((self.health - bare) as u32).saturating_add(armor);
        self.health = bare + i64::from(self.armor);
        self.armored_at = self.health;
    }
}

#[derive(Debug)]
pub struct Side<'a> {
    pub(super) table: &'a CardTable,
    pub status: Status,
    pub hand: Vec<CardId>,
    pub(super) pile: Pile,
    pub(super) discard: Vec<CardId>,
    /// The minions of a duel. With a rich table each has a twin of the same id in `play`.
    pub(super) board: Vec<Minion>,
    /// With a rich table, one for each place on the `board`.
    pub(super) layers: Vec<Layers>,
    pub(super) play: Vec<Permanent>,
    /// Leaders that can still be cast.
    pub(super) leaders: Vec<CardId>,
    pub(super) floating: Vec<Floating>,
    /// The `once` groups played in this turn.
    pub(super) played_once: Vec<CardId>,
    /// The cards that have paid `once a turn by name` in this turn.
    pub(super) used_by_name: Vec<CardId>,
    /// With a rich table: the cards played in the game, and where this turn's begin.
    pub(super) played: Vec<CardId>,
    pub(super) turn_start: usize,
    /// What cannot be played for the rest of the turn.
    pub(super) stopped: Vec<Option<Set>>,
    /// Steps for the next turn, each with its card.
    pub(super) delayed: Vec<(CardId, Step)>,
    /// In solitaire: each copy that has been held or put into play, and those since put back.
    pub(super) seen: Vec<CardId>,
    pub(super) put_back: Vec<CardId>,
    pub(super) glimpses: Vec<Glimpse>,
}

impl<'a> Side<'a> {
    pub(super) fn new(table: &'a CardTable) -> Self {
        Self {
            table,
            status: Status::default(),
            hand: busy_buffer(),
            pile: Pile::default(),
            discard: busy_buffer(),
            board: busy_buffer(),
            layers: Vec::new(),
            play: Vec::new(),
            leaders: Vec::new(),
            floating: Vec::new(),
            played_once: Vec::new(),
            used_by_name: Vec::new(),
            played: Vec::new(),
            turn_start: 0,
            stopped: Vec::new(),
            delayed: Vec::new(),
            seen: Vec::new(),
            put_back: Vec::new(),
            glimpses: Vec::new(),
        }
    }

    /// Clears all but the pile.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.hand.clear();
        self.discard.clear();
        self.board.clear();
        self.played_once.clear();
        if self.table.is_rich {
            self.layers.clear();
            self.play.clear();
            self.leaders.clear();
            self.floating.clear();
            self.played.clear();
            self.turn_start = 0;
            self.stopped.clear();
            self.used_by_name.clear();
            self.glimpses.clear();
            self.delayed.clear();
            self.seen.clear();
            self.put_back.clear();
        }
    }

    /// Starts afresh all that counts what was done "this turn".
    pub(super) fn forget_the_turn(&mut self) {
        for permanent in &mut self.play {
            permanent.is_used = false;
        }
        self.used_by_name.clear();
        self.turn_start = self.played.len();
        (self.status.drawn, self.status.draws_stopped) = (0, false);
    }

    /// Takes on another position of the same deck, in the buffers that it has.
    pub(super) fn copy_from(&mut self, other: &Side) {
        self.status = other.status;
        self.hand.clone_from(&other.hand);
        self.pile.copy_from(&other.pile);
        self.discard.clone_from(&other.discard);
        self.board.clone_from(&other.board);
        self.played_once.clone_from(&other.played_once);
        if self.table.is_rich {
            self.layers.clone_from(&other.layers);
            self.play.clone_from(&other.play);
            self.leaders.clone_from(&other.leaders);
            self.floating.clone_from(&other.floating);
            self.played.clone_from(&other.played);
            self.turn_start = other.turn_start;
            self.stopped.clone_from(&other.stopped);
            self.used_by_name.clone_from(&other.used_by_name);
            self.delayed.clone_from(&other.delayed);
            self.seen.clone_from(&other.seen);
            self.put_back.clone_from(&other.put_back);
            self.glimpses.clone_from(&other.glimpses);
        }
    }

    #[inline]
    pub(super) fn spec(&self, card: CardId) -> &'a Spec {
        self.table.spec(card)
    }

    /// The place in `play` of the card with this id, if it is still there.
    pub(super) fn find(&self, id: u16) -> Option<usize> {
        self.play.iter().position(|permanent| permanent.id == id)
    }

    /// The same on the `board`.
    pub(super) fn place_of(&self, id: u16) -> Option<usize> {
        self.board.iter().position(|minion| minion.id == id)
    }

    /// What bots take a minion to be worth, with its abilities.
    #[inline]
    pub(super) fn worth(&self, place: usize) -> u32 {
        let promise = self.layers.get(place).map_or(0, |layers| layers.promise);
        self.board[place].worth().saturating_add_signed(promise)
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
        self.table.keywords.has(Keyword::Taunt)
            && self
                .board
                .iter()
                .fold(false, |any, minion| any | minion.guards())
    }

    #[inline]
    pub(super) fn has_attacker(&self) -> bool {
        self.board
            .iter()
            .fold(false, |any, minion| any | minion.can_attack())
    }

    /// Whether it may have the mana for a `wanted` card in its hand.
    #[inline]
    pub(super) fn can_afford(&self, wanted: impl Fn(&Spec) -> bool) -> bool {
        let specs = self.hand.iter().map(|&card| self.spec(card));
        specs.fold(false, |any, spec| {
            any | (((spec.cost <= self.status.mana) | self.table.has_statics) & wanted(spec))
        })
    }

    #[inline]
    pub(super) fn has_lost(&self) -> bool {
        self.status.health <= 0 || self.status.decked_out
    }
}

#[cfg(test)]
impl Side<'_> {
    /// Each copy of the deck is in one place, or among those set aside.
    pub(super) fn assert_holds_every_card(&self) {
        let mut cards = [&self.hand, &self.discard, self.pile.prizes()].concat();
        cards.extend(self.pile.cards());
        cards.extend(self.play.iter().map(|held| held.card));
        let lone = self.board.iter().filter(|_| !self.table.is_rich);
        cards.extend(lone.map(|minion| minion.card));
        let mut missing = 0;
        for (card, spec) in (0..)
            .zip(&self.table.specs)
            .filter(|(_, spec)| spec.count > 0)
        {
            let copies = cards
                .iter()
                .filter(|&&held| self.spec(held).card == Some(card))
                .count() as u32;
            assert!(copies <= spec.count, "{} has gained a copy", spec.name);
            missing += spec.count - copies;
        }
        assert_eq!(missing, self.status.set_aside, "cards are conserved");
    }
}
