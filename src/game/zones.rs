//! Cards going from one place to another.

use super::cards::{Action, Condition, Spec};
use super::event::{Event, Sink};
use super::layers::Layers;
use super::minion::Minion;
use super::pile::CardId;
use super::side::{Glimpse, Permanent};
use super::state::{Game, Source};
use crate::syntax::effect::Place;

/// No card enters play beyond so many, which ends a loop that makes tokens.
const MOST_IN_PLAY: usize = 20_000;

impl Game<'_> {
    /// The cards that the active player could still draw.
    #[inline]
    pub(super) fn cards_left(&self) -> usize {
        let me = self.me();
        me.pile.len()
            + if self.rules.reshuffle {
                me.discard.len()
            } else {
                0
            }
    }

    /// Takes the top card off the pile. One that an imagined game cannot know stays where it is.
    #[inline(always)]
    pub(super) fn lift(&mut self, sink: &mut impl Sink) -> Option<CardId> {
        if self.me().pile.len() == 0 {
            self.reshuffle(sink)?;
        }
        let is_imagined = self.is_imagined;
        let me = self.me_mut();
        if is_imagined && me.pile.top.is_empty() {
            return Some(me.table.unknown());
        }
        me.pile.take_top()
    }

    #[cold]
    fn reshuffle(&mut self, sink: &mut impl Sink) -> Option<()> {
        if self.cards_left() == 0 {
            return None;
        }
        while let Some(&card) = self.me().discard.last() {
            self.transfer(card, Place::Discard, Place::Pile);
        }
        sink.note(self, Event::Reshuffled);
        Some(())
    }

    #[inline]
    pub(super) fn draw(&mut self, cards: u32, sink: &mut impl Sink) {
        for _ in 0..cards {
            let event = match self.lift(sink) {
                Some(card) => {
                    if !self.is_duel {
                        self.see(card);
                    }
                    if self.take_in_hand(card) {
                        Event::Drew(card)
                    } else {
                        Event::Burned(card)
                    }
                }
                None if self.is_duel && self.rules.fatigue && self.me().status.health > 0 => {
                    let status = &mut self.me_mut().status;
                    status.fatigue += 1;
                    status.health -= i64::from(status.fatigue);
                    Event::Fatigued(status.fatigue)
                }
                None => return,
            };
            sink.note(self, event);
        }
    }

    /// A full hand loses the card.
    #[inline]
    fn take_in_hand(&mut self, card: CardId) -> bool {
        let has_room = self.hand_room() > 0;
        let me = self.me_mut();
        if has_room {
            &mut me.hand
        } else {
            &mut me.discard
        }
        .push(card);
        has_room
    }

    /// Notes a card that came out of the pile. Where it may be a copy that was put back, it is
    /// taken to be that one, so that no copy counts twice.
    pub(super) fn see(&mut self, card: CardId) {
        let me = self.me_mut();
        me.status.looks += 1;
        if card == me.table.unknown() {
            me.glimpses.push(Glimpse {
                cards: 1,
                only: None,
            });
        } else if let Some(place) = me.put_back.iter().position(|&other| other == card) {
            me.put_back.swap_remove(place);
        } else {
            me.seen.push(card);
        }
    }

    /// Moves one copy of a card between places. From the top, it must have been lifted already.
    /// Returns its id if it entered play.
    pub(super) fn transfer(&mut self, card: CardId, from: Place, to: Place) -> Option<u16> {
        let mut card = card;
        let me = self.me_mut();
        let remove = |cards: &mut Vec<CardId>| {
            let place = cards.iter().rposition(|&other| other == card);
            place.map(|place| cards.remove(place))
        };
        match from {
            Place::Hand => _ = remove(&mut me.hand),
            Place::Discard => _ = remove(&mut me.discard),
            Place::Pile => me.pile.take(card),
            Place::Play | Place::Tapped => {
                // Of equal cards, one that is spent for the turn is missed least.
                let copies = (0..me.play.len()).filter(|&place| me.play[place].card == card);
                let place = copies.min_by_key(|&place| {
                    let permanent = &me.play[place];
                    (permanent.boosts, !permanent.is_tapped)
                })?;
                if to == Place::Discard {
                    self.notice_sacrifice(place);
                }
                card = self.leave_play(place)?;
            }
            Place::Top | Place::Bottom | Place::Exile => {}
        }
        let is_hidden = |place| matches!(place, Place::Pile | Place::Top | Place::Bottom);
        let is_shown = matches!(to, Place::Hand | Place::Play | Place::Tapped);
        if !self.is_duel && card != self.table().unknown() {
            let me = self.me_mut();
            let copies = |cards: &[CardId]| cards.iter().filter(|&&other| other == card).count();
            let was_milled = || copies(&me.seen) <= copies(&me.hand) + copies(&me.put_back);
            if is_shown && (is_hidden(from) || from == Place::Discard && was_milled()) {
                self.see(card);
            } else if is_hidden(to) && !is_hidden(from) {
                self.me_mut().put_back.push(card);
            }
        }
        self.put(card, to)
    }

    /// Puts down a card that is in no place. Returns its id if it entered play.
    pub(super) fn put(&mut self, card: CardId, to: Place) -> Option<u16> {
        let me = self.me_mut();
        let is_known = card != me.table.unknown();
        match to {
            Place::Hand => _ = self.take_in_hand(card),
            Place::Play | Place::Tapped if is_known => {
                return self.enter(card, to == Place::Tapped);
            }
            Place::Top => me.pile.top.push(card),
            Place::Bottom if is_known => me.pile.put_on_bottom(card),
            Place::Pile if is_known => me.pile.shuffle_in(card),
            Place::Discard if is_known => me.discard.push(card),
            _ => me.status.set_aside += 1,
        }
        None
    }

    /// Takes a card out of play, and gives what it is elsewhere: its front, or for a token nothing.
    pub(super) fn leave_play(&mut self, place: usize) -> Option<CardId> {
        let me = self.me_mut();
        let gone = me.play.remove(place);
        if let Some(twin) = me.place_of(gone.id) {
            me.board.swap_remove(twin);
            me.layers.swap_remove(twin);
        }
        me.spec(gone.card).card
    }

    /// Puts a card into play, if there is room, and returns its id. Its triggers are the caller's to run.
    pub(super) fn enter(&mut self, card: CardId, is_put_tapped: bool) -> Option<u16> {
        let spec = self.me().spec(card);
        if spec.takes_room && self.board_room() == 0 && !self.make_room()
            || self.me().play.len() >= MOST_IN_PLAY
        {
            return self.put(spec.card?, Place::Discard);
        }
        let source = Source { card, id: None };
        let life = untapping_price(spec, |condition| self.holds(condition, source));
        let life = life.filter(|_| !is_put_tapped);
        let turn = self.own_turn();
        let me = self.me_mut();
        me.status.last_id = me.status.last_id.wrapping_add(1);
        let id = me.status.last_id;
        if life.is_some() && !spec.is_slow {
            me.status.mana += spec.yields;
            me.status.mana_total += spec.yields;
        }
        me.play.push(Permanent {
            card,
            id,
            entered: turn as u16,
            is_tapped: life.is_none() || spec.yields > 0,
            owes: life.unwrap_or(0).try_into().unwrap_or(u16::MAX),
            ..Permanent::default()
        });
        if let Some(body) = spec.body {
            let mut minion = Minion { id, ..body };
            me.layers.push(Layers::new(&mut minion, spec.merit.promise));
            me.board.push(minion);
        }
        Some(id)
    }

    /// With nobody to fight, a board that combat would thin never empties, so its oldest card makes way.
    fn make_room(&mut self) -> bool {
        let me = self.me();
        let oldest = (me.play.iter()).position(|permanent| me.spec(permanent.card).takes_room);
        let Some(oldest) = oldest.filter(|_| self.board_makes_way()) else {
            return false;
        };
        if let Some(card) = self.leave_play(oldest) {
            self.put(card, Place::Discard);
        }
        true
    }

    pub(super) fn board_makes_way(&self) -> bool {
        self.rules.combat && !self.is_duel
    }
}

/// The life that it takes for a card to enter untapped; `None` if it cannot.
pub fn untapping_price(spec: &Spec, holds: impl Fn(&Condition) -> bool) -> Option<u32> {
    let mut price = 0;
    for step in &spec.statics {
        if let Action::Tapped(life) = step.action
            && step.condition.as_ref().is_none_or(&holds)
        {
            price += life?;
        }
    }
    Some(price)
}
