//! A position: the sides, and whose turn it is.

use smallvec::SmallVec;

use super::cards::{CardTable, Condition, Count, Hearing};
use super::dice::Pool;
use super::pile::CardId;
use super::side::Side;
use crate::deck::{Rules, Seat};
use crate::syntax::effect::Counted;

#[derive(Debug)]
pub struct Game<'a> {
    pub rules: &'a Rules,
    /// Deck A's and deck B's. In solitaire the second stays empty.
    pub sides: [Side<'a>; 2],
    pub first: usize,
    pub active: usize,
    /// Player-turns begun.
    pub turn: u32,
    pub(super) is_duel: bool,
    /// A player's copy for looking ahead, in which hidden cards stay unknown.
    pub(super) is_imagined: bool,
    pub(super) over: bool,
    /// The id of a minion that is being played, which its own effects pass by.
    pub(super) arriving: Option<u16>,
    /// Steps carried out in this turn, and how deep they are nested. A loop of triggers ends at a limit.
    pub(super) steps_taken: u32,
    pub(super) depth: u32,
    pub(super) pool: Pool,
    /// A duel that keeps the books of the cards in play, one with auras, and what its triggers wait for.
    pub(super) is_rich: bool,
    pub(super) has_auras: bool,
    pub(super) hears: Hearing,
    /// Between moves both are empty.
    pub(super) triggers: Vec<Waiting>,
    pub(super) it: SmallVec<[Mark; 4]>,
}

/// A player, or with an id a card of theirs in play. Unlike an [`Aim`] it outlasts changes to the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub side: u8,
    pub id: Option<u16>,
}

impl Mark {
    pub fn new(side: usize, id: Option<u16>) -> Self {
        Self {
            side: side as u8,
            id,
        }
    }
}

/// An ability that has been set off. It resolves even if its card has left play by then.
#[derive(Clone, Copy, Debug)]
pub struct Waiting {
    pub owner: usize,
    pub source: Source,
    pub ability: usize,
    pub it: Mark,
}

/// The card that an effect or a condition belongs to, and its id if it is in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Source {
    pub card: CardId,
    pub id: Option<u16>,
}

/// How a duel ended.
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
    pub(super) fn duel(rules: &'a Rules, tables: [&'a CardTable; 2]) -> Self {
        Self {
            rules,
            sides: tables.map(Side::new),
            first: 0,
            active: 0,
            turn: 0,
            is_duel: true,
            is_imagined: false,
            over: false,
            arriving: None,
            steps_taken: 0,
            depth: 0,
            pool: Pool::new(&[]),
            is_rich: tables[0].is_rich,
            has_auras: tables.iter().any(|table| table.has_auras),
            hears: Hearing(tables[0].hears.0 | tables[1].hears.0),
            triggers: Vec::new(),
            it: SmallVec::new(),
        }
    }

    pub(super) fn solitaire(rules: &'a Rules, table: &'a CardTable, seat: Seat) -> Self {
        Self {
            is_duel: false,
            is_rich: false,
            hears: Hearing::default(),
            first: usize::from(seat == Seat::Second),
            ..Self::duel(rules, [table; 2])
        }
    }

    /// An empty table for the same duel.
    pub(super) fn blank(&self) -> Self {
        Self::duel(self.rules, self.sides.each_ref().map(|side| side.table))
    }

    /// Takes on another position of the same game, but for its dice, in the buffers that it has.
    pub(super) fn copy_from(&mut self, other: &Game) {
        self.sides[0].copy_from(&other.sides[0]);
        if self.is_duel {
            self.sides[1].copy_from(&other.sides[1]);
        }
        self.first = other.first;
        self.active = other.active;
        self.turn = other.turn;
        self.is_imagined = other.is_imagined;
        self.over = other.over;
        self.arriving = other.arriving;
        self.steps_taken = other.steps_taken;
        self.depth = other.depth;
    }

    /// Takes on what the active player knows of a position.
    pub(super) fn imagine(&mut self, other: &Game) {
        self.copy_from(other);
        self.is_imagined = true;
        self.me_mut().pile.forget_prizes();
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

    /// The player who is not active.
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

    /// The active player's cards.
    #[inline]
    pub(super) fn table(&self) -> &'a CardTable {
        self.me().table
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
        (self.turn + u32::from(self.is_duel)) >> u32::from(self.is_duel)
    }

    /// The player whose turn it is, even while a trigger of the other's resolves.
    #[inline]
    pub fn whose_turn(&self) -> usize {
        (self.first ^ self.turn.saturating_sub(1) as usize) & usize::from(self.is_duel)
    }

    /// Makes a player the active one for a moment.
    #[inline]
    pub(super) fn as_player<T>(&mut self, player: usize, act: impl FnOnce(&mut Self) -> T) -> T {
        let active = std::mem::replace(&mut self.active, player);
        let result = act(self);
        self.active = active;
        result
    }

    /// How many more cards the active hand can take. The Coin is a card.
    #[inline]
    pub(super) fn hand_room(&self) -> usize {
        let held = self.me().hand.len() + usize::from(self.me().status.coin);
        self.rules
            .hand_max
            .map_or(usize::MAX, |most| (most as usize).saturating_sub(held))
    }

    #[inline]
    pub(super) fn board_room(&self) -> usize {
        let Some(most) = self.rules.board_max else {
            return usize::MAX;
        };
        let me = self.me();
        let taken = if self.is_duel {
            me.board.len()
        } else {
            let specs = me.play.iter().map(|permanent| me.spec(permanent.card));
            specs.filter(|spec| spec.takes_room).count()
        };
        (most as usize).saturating_sub(taken)
    }

    /// What a card of the active player counts.
    pub(super) fn count(&self, count: &Count, source: Source) -> u32 {
        self.count_with(count, source, &self.it)
    }

    /// The same where `it` stands for these.
    pub(super) fn count_with(&self, count: &Count, source: Source, it: &[Mark]) -> u32 {
        let me = self.me();
        let fits = |card: CardId| me.table.fits(count.only, card);
        let among = |cards: &[CardId]| cards.iter().filter(|&&card| fits(card)).count() as u32;
        match count.of {
            Counted::InPlay => me.play.iter().filter(|held| fits(held.card)).count() as u32,
            Counted::InHand => among(&me.hand),
            Counted::InDiscard => among(&me.discard),
            Counted::ThisTurn => among(&me.played[me.turn_start..]),
            Counted::Turn => self.own_turn(),
            Counted::Age => match source.id.and_then(|id| me.find(id)) {
                Some(place) => self.own_turn() - u32::from(me.play[place].entered),
                None => 0,
            },
            Counted::Drawn => me.status.drawn,
            Counted::Among(whom, measure) => self.measure(source, (whom, count.only), measure, it),
            Counted::Times(times) => times,
        }
    }

    pub(super) fn holds(&self, condition: &Condition, source: Source) -> bool {
        condition.bound.holds(self.count(&condition.count, source))
    }
}
