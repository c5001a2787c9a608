//! The start and end of a turn.

use super::cards::When;
use super::choice::Player;
use super::event::{Event, Sink};
use super::minion::Minion;
use super::side::Status;
use super::state::{Game, Source};
use super::triggers::Subject;
use crate::deck::{Pays, Seat};
use crate::syntax::effect::Happening;

impl Game<'_> {
    /// Clears the table for a game in which `first` goes first.
    #[inline]
    pub(super) fn reset(&mut self, first: usize) {
        self.first = first;
        self.active = if self.is_duel { first } else { 0 };
        self.turn = 0;
        self.over = false;
        for player in 0..=usize::from(self.is_duel) {
            let has_mana = self.is_duel || self.rules.pays == Pays::Mana;
            self.sides[player].clear();
            self.sides[player].status = Status {
                health: self.rules.health.into(),
                coin: self.rules.coin && has_mana && self.seat(player) == Seat::Second,
                ..Status::default()
            };
        }
        if self.is_rich {
            for player in 0..2 {
                for &power in &self.sides[player].table.powers {
                    self.as_player(player, |game| game.enter(power, false));
                }
            }
        }
    }

    /// Passes the turn on, and readies the new player's cards and mana.
    #[inline]
    pub(super) fn begin_turn(&mut self, sink: &mut impl Sink) {
        if self.is_duel {
            self.active = self.first ^ (self.turn & 1) as usize;
        }
        self.turn += 1;
        self.steps_taken = 0;
        let rules = self.rules;
        let mut mana = rules.mana_on(self.own_turn(), self.seat(self.active));
        if self.table().is_rich {
            mana = self.untap(mana);
        }
        let me = self.me_mut();
        let mana = mana.saturating_add(me.status.ramp);
        me.status.mana_total = mana.min(rules.mana_cap.unwrap_or(u32::MAX / 2));
        me.status.mana_total -= std::mem::take(&mut me.status.mana_lost).min(me.status.mana_total);
        me.status.mana = me.status.mana_total;
        if me.status.forfeited > 0 {
            self.withhold_forfeits();
        }
        let me = self.me_mut();
        me.status.has_played = false;
        me.played_once.clear();
        me.board.iter_mut().for_each(Minion::wake);
        if self.is_rich {
            self.wake_layers();
        }
        sink.note(self, Event::TurnBegan);
    }

    /// The mana that the rules and ramp give the active player on a turn of their own.
    fn mana_due(&self, turn: u32) -> u32 {
        let by_rule = self.rules.mana_on(turn, self.seat(self.active));
        let mana = by_rule.saturating_add(self.me().status.ramp);
        mana.min(self.rules.mana_cap.unwrap_or(u32::MAX))
    }

    /// The mana that the active player owns in this turn, spent or not.
    pub(super) fn lasting_mana(&self) -> u32 {
        let due = match self.rules.resource_from_hand {
            true => self.me().status.ramp,
            false => self.mana_due(self.own_turn()),
        };
        due.saturating_sub(self.me().status.forfeited)
    }

    /// What the cap kept from this turn's gain makes up for forfeits, and the rest are missing.
    #[cold]
    fn withhold_forfeits(&mut self) {
        let turn = self.own_turn();
        let gained = self.mana_due(turn) - self.mana_due(turn.saturating_sub(1));
        let capped = self.rules.mana_step.saturating_sub(gained);
        let status = &mut self.me_mut().status;
        status.forfeited = status.forfeited.saturating_sub(capped);
        status.mana_total = status.mana_total.saturating_sub(status.forfeited);
        status.mana = status.mana_total;
    }

    fn wake_layers(&mut self) {
        let me = self.me_mut();
        for (layers, minion) in me.layers.iter_mut().zip(&mut me.board) {
            layers.wake(minion);
        }
        // `once a turn` and `this turn` count either player's turns.
        self.foe_mut().forget_the_turn();
    }

    /// Readies the cards in play. Returns the turn's plain mana, given what the rules alone would bring.
    fn untap(&mut self, by_rule: u32) -> u32 {
        let (rules, drops) = (self.rules, self.drops_on(self.own_turn()));
        let is_granted = !rules.resource_from_hand && (self.is_duel || rules.pays == Pays::Mana);
        let mut mana = if is_granted { by_rule } else { 0 };
        let me = self.me_mut();
        for permanent in &mut me.play {
            let yields = me.table.spec(permanent.card).yields * u32::from(!permanent.is_silenced);
            mana = mana.saturating_add(yields);
            permanent.is_tapped = yields > 0;
            permanent.owes = 0;
        }
        me.forget_the_turn();
        me.status.drops = drops;
        me.status.mana_spent = 0;
        me.floating.clear();
        me.stopped.clear();
        mana
    }

    /// The lands or resources that the rules let the active player put down on a turn of their own.
    pub(super) fn drops_on(&self, turn: u32) -> u32 {
        let mana_on = |turn| self.rules.mana_on(turn, self.seat(self.active));
        match turn {
            _ if !self.rules.resource_from_hand => u32::from(self.rules.pays != Pays::Mana),
            ..=1 => mana_on(1),
            _ => mana_on(turn) - mana_on(turn - 1),
        }
    }

    /// Draws the turn's cards, and carries out what happens each turn.
    #[inline]
    pub(super) fn draw_for_turn(&mut self, player: &mut dyn Player, sink: &mut impl Sink) {
        let (rules, turn) = (self.rules, self.own_turn());
        let due = match rules.refill {
            Some(full) if turn > 1 => full.saturating_sub(self.me().hand.len() as u32),
            None if turn > 1 || rules.draws_on_turn_one(self.seat(self.active)) => rules.draw,
            _ => 0,
        };
        if self.is_duel && !rules.fatigue && self.cards_left() < due as usize {
            self.me_mut().status.decked_out = true;
            self.over = true;
            return sink.note(self, Event::DeckedOut);
        }
        self.draw(due, sink);
        self.over = self.me().status.health <= 0;
        if self.table().is_rich && !self.over {
            self.upkeep(player, sink);
        }
    }

    fn upkeep(&mut self, player: &mut dyn Player, sink: &mut impl Sink) {
        for (card, step) in std::mem::take(&mut self.me_mut().delayed) {
            self.carry_out(Source { card, id: None }, &[step], player, sink);
        }
        if self.is_duel {
            self.notice(Happening::TurnStarts, Subject::player(self.active), None);
            self.settle(player, sink);
        } else {
            self.trigger(|when, _| when == When::EachTurn, player, sink);
        }
    }

    #[inline]
    pub(super) fn end_turn(&mut self, player: &mut dyn Player, sink: &mut impl Sink) {
        if self.table().is_rich && !self.over {
            self.wind_down(player, sink);
        }
        self.over |= self.is_duel && self.turn >= self.rules.turn_limit;
        sink.note(self, Event::TurnEnded);
    }

    /// What happens at the end of a turn, after which the changes for the turn wear off.
    #[inline(never)]
    fn wind_down(&mut self, player: &mut dyn Player, sink: &mut impl Sink) {
        if self.is_duel {
            self.notice(Happening::TurnEnds, Subject::player(self.active), None);
            self.settle(player, sink);
            self.wear_off(sink);
            self.settle(player, sink);
        } else if self.table().hears.has(Happening::TurnEnds) {
            self.trigger(
                |when, _| matches!(when, When::On(Happening::TurnEnds, ..)),
                player,
                sink,
            );
        }
    }

    /// Ends a duel that effects have decided. They all happen first, so both players can fall together.
    #[inline]
    pub(super) fn judge(&mut self) {
        self.over = self.is_duel && self.sides.iter().any(|side| side.has_lost());
    }
}
