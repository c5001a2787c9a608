//! The deal, the start and end of a turn, and paying for cards.

use super::army::{Action, Spec};
use super::effects::Aim;
use super::state::{Game, Gauges, Minion, Side};
use super::{Event, PILE_LANE, Sink};
use crate::deal::{Policy, Step};
use crate::deck::Seat;
use crate::stats::stream;

impl Game<'_> {
    pub(super) fn deal(
        &mut self,
        seed: u64,
        index: u64,
        policies: [&Policy; 2],
        sink: &mut impl Sink,
    ) {
        self.first = (index % 2) as usize;
        (self.active, self.turn, self.over, self.arriving) = (self.first, 0, false, false);
        let mulligans = [0, 1].map(|player| {
            let seat = self.seat(player);
            let Side {
                cards,
                board,
                gauges,
                replaced,
                ..
            } = &mut self.sides[player];
            board.clear();
            replaced.clear();
            let coin = self.rules.coin && seat == Seat::Second;
            *gauges = Gauges {
                health: self.rules.health.into(),
                coin,
                ..Gauges::default()
            };
            cards.deal(
                policies[player],
                seat,
                stream(seed, index, PILE_LANE + player as u64),
                |step| {
                    if let Step::Replaced(cards) = step {
                        replaced.extend_from_slice(cards);
                    }
                },
            )
        });
        for player in [self.first, 1 - self.first] {
            sink.note(
                self,
                Event::Dealt {
                    player,
                    mulligans: mulligans[player],
                },
            );
        }
    }

    #[inline]
    pub(super) fn begin_turn(&mut self, sink: &mut impl Sink) {
        self.active = self.first ^ (self.turn & 1) as usize;
        self.turn += 1;
        let (rules, turn, seat) = (self.rules, self.own_turn(), self.seat(self.active));
        let me = self.me_mut();
        let mana = rules.mana_on(turn, seat).saturating_add(me.gauges.ramp);
        me.gauges.mana_total = mana.min(rules.mana_cap.unwrap_or(u32::MAX - 1));
        me.gauges.mana = me.gauges.mana_total;
        me.played_once.clear();
        me.board.iter_mut().for_each(Minion::wake);
        let due = match rules.refill {
            None if self.turn == 2 && !rules.second_draws => 0,
            None if self.turn > 1 || rules.first_draws => rules.draw,
            Some(full) if turn > 1 => full.saturating_sub(self.me().cards.hand.len() as u32),
            _ => 0,
        };
        sink.note(self, Event::TurnBegan);
        if !rules.fatigue && self.me().cards.pile() < due as usize {
            self.me_mut().gauges.decked_out = true;
            self.over = true;
            return sink.note(self, Event::DeckedOut);
        }
        self.draw(due, sink);
        self.over = self.me().gauges.health <= 0;
    }

    #[inline]
    pub(super) fn end_turn(&mut self, sink: &mut impl Sink) {
        self.over |= self.turn >= self.rules.turn_limit;
        sink.note(self, Event::TurnEnded);
    }

    #[inline]
    pub(super) fn draw(&mut self, cards: u32, sink: &mut impl Sink) {
        for _ in 0..cards {
            let has_room = self.hand_room() > 0;
            let fatigue = self.rules.fatigue;
            let me = self.me_mut();
            let event = match me.cards.take_top() {
                Some(card) if has_room => {
                    me.cards.hand.push(card);
                    Event::Drew(card)
                }
                Some(card) => Event::Burned(card),
                None if fatigue && me.gauges.health > 0 => {
                    me.gauges.fatigue += 1;
                    me.gauges.health -= i64::from(me.gauges.fatigue);
                    Event::Fatigued(me.gauges.fatigue)
                }
                None => return,
            };
            sink.note(self, event);
        }
    }

    pub(super) fn spend_coin(&mut self, sink: &mut impl Sink) {
        let gauges = &mut self.me_mut().gauges;
        debug_assert!(gauges.coin);
        gauges.coin = false;
        gauges.mana += 1;
        gauges.mana_total += 1;
        sink.note(self, Event::SpentCoin);
    }

    /// Whether the active player may play such a card, mana aside.
    #[inline]
    pub(super) fn has_place_for(&self, spec: &Spec) -> bool {
        (spec.body.is_none() || self.board_room() > 0)
            && spec
                .once
                .is_none_or(|group| !self.me().played_once.contains(&group))
    }

    #[inline]
    pub(super) fn can_play(&self, spec: &Spec) -> bool {
        spec.cost <= self.me().gauges.mana && self.has_place_for(spec)
    }

    /// Plays the card at `place` in the hand, whose last card takes that place.
    /// `aim` picks the target of each effect that needs one.
    #[inline]
    pub(super) fn play(
        &mut self,
        place: usize,
        aim: impl FnMut(&Game, &Spec, &Action) -> Option<Aim>,
        sink: &mut impl Sink,
    ) {
        debug_assert!(!self.over && self.can_play(self.me().spec(self.me().cards.hand[place])));
        let me = self.me_mut();
        let card = me.cards.hand.swap_remove(place);
        let spec = me.spec(card);
        me.gauges.mana -= spec.cost;
        me.gauges.plays += 1;
        if let Some(group) = spec.once {
            me.played_once.push(group);
        }
        if let Some(body) = spec.body {
            me.board.push(Minion {
                id: me.gauges.plays,
                ..body
            });
        }
        sink.note(self, Event::Played(card));
        if !spec.actions.is_empty() {
            self.resolve(card, aim, sink);
        }
    }

    /// Where attacks come before cards, the minions that have not attacked by the first card lose the chance.
    pub(super) fn close_attacks(&mut self) {
        self.me_mut()
            .board
            .iter_mut()
            .for_each(|minion| minion.attacks = 0);
    }
}
