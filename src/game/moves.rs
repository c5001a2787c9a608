//! The legal moves, and making one.

use super::cards::{Bill, Price, Step, When};
use super::choice::{Aim, Choice, Move, Player};
use super::event::{Event, Sink};
use super::interpret::draws;
use super::minion::Minion;
use super::pile::CardId;
use super::side::Side;
use super::state::{Game, Source};
use crate::deck::Seat;
use crate::syntax::cost::Cost;
use crate::syntax::effect::{Happening, Place};

/// The most cards, attackers and targets listed, which keeps the list short on a huge table.
pub const MOST_LISTED: usize = 32;

impl<'a> Game<'a> {
    /// Adds the legal moves of `wanted` cards, and all attacks. To end the turn is always legal too.
    pub(super) fn list_moves(&self, wanted: impl Fn(CardId) -> bool, moves: &mut Vec<Move>) {
        let me = self.me();
        moves.extend(me.status.coin.then_some(Move::Coin));
        let purse = std::cell::OnceCell::new();
        let ways = |card: CardId| {
            let (spec, purse) = (me.spec(card), &purse);
            (0..spec.ways.len() as u8).filter(move |&way| {
                let bill = &spec.ways[usize::from(way)].bill;
                self.may_play(card, way)
                    && if me.table.has_statics || me.table.has_limited_mana {
                        self.can_pay(&self.cost_of(card, bill), Some(card), None)
                    } else {
                        bill.mana.total() <= me.status.mana
                            || purse
                                .get_or_init(|| self.purse(None, None, true))
                                .pays(&bill.mana)
                    }
            })
        };
        for (place, card) in self.listed(&me.hand, &wanted) {
            moves.extend(ways(card).map(|way| Move::Play { place, way }));
            if me.spec(card).is_resource && me.status.drops > 0 {
                moves.push(Move::Bank(place));
            }
            self.list_uses(Place::Hand, place, Source { card, id: None }, moves);
        }
        if me.table.is_rich {
            for (place, card) in self.listed(&me.leaders, &wanted) {
                moves.extend(ways(card).map(|way| Move::Lead { place, way }));
            }
            for (place, held) in me
                .play
                .iter()
                .enumerate()
                .filter(|(_, held)| wanted(held.card))
            {
                let (card, id) = (held.card, Some(held.id));
                self.list_uses(Place::Play, place, Source { card, id }, moves);
            }
            let has_abilities = |card| !me.spec(card).abilities.is_empty() && wanted(card);
            for (place, card) in self.listed(&me.discard, &has_abilities) {
                self.list_uses(Place::Discard, place, Source { card, id: None }, moves);
            }
        }
        if self.is_duel {
            self.list_attacks(moves);
        }
    }

    pub(super) fn is_legal(&self, chosen: Move) -> bool {
        let mut moves = Vec::new();
        self.list_moves(|_| true, &mut moves);
        moves.contains(&chosen) || chosen == Move::AttackWithAll && !self.foe().has_taunt()
    }

    /// The `wanted` cards with their places. In solitaire one copy stands for all.
    fn listed(
        &self,
        cards: &[CardId],
        wanted: &impl Fn(CardId) -> bool,
    ) -> impl Iterator<Item = (usize, CardId)> {
        let is_first = move |place: usize| self.is_duel || !cards[..place].contains(&cards[place]);
        let places = cards.iter().copied().enumerate();
        places
            .filter(move |&(place, card)| wanted(card) && is_first(place))
            .take(MOST_LISTED)
    }

    #[inline]
    fn list_uses(&self, zone: Place, place: usize, source: Source, moves: &mut Vec<Move>) {
        for (ability, rule) in (0..).zip(&self.me().spec(source.card).abilities) {
            if rule.when == When::Paid
                && rule.zone() == zone
                && moves.len() < 4 * MOST_LISTED
                && self.can_use(source, rule)
            {
                moves.push(Move::Use {
                    zone,
                    place,
                    ability,
                });
            }
        }
    }

    fn list_attacks(&self, moves: &mut Vec<Move>) {
        let foe = self.foe();
        let blocked = foe.has_taunt();
        let minions = self.me().board.iter().enumerate();
        for (attacker, minion) in minions
            .filter(|(_, minion)| minion.can_attack())
            .take(MOST_LISTED)
        {
            if !blocked && !minion.minions_only {
                moves.push(Move::Attack(attacker, Aim::Face));
            }
            let targets = (0..foe.board.len()).filter(|&place| foe.board[place].is_open(blocked));
            moves.extend(
                targets
                    .take(MOST_LISTED)
                    .map(|place| Move::Attack(attacker, Aim::Minion(place))),
            );
        }
    }

    /// Whether the same move with an earlier, identical card or minion is legal too.
    pub(super) fn repeats(&self, chosen: Move) -> bool {
        let has_twin = |side: &Side, place: usize| {
            let minion @ Minion { id, .. } = side.board[place];
            let is_silenced = |id| side.find(id).map(|place| side.play[place].is_silenced);
            side.board[..place].iter().any(|other| {
                Minion { id, ..*other } == minion && is_silenced(other.id) == is_silenced(id)
            })
        };
        let hand = &self.me().hand;
        match chosen {
            Move::Play { place, .. } | Move::Bank(place) => hand[..place].contains(&hand[place]),
            Move::Attack(attacker, aim) => {
                has_twin(self.me(), attacker)
                    || matches!(aim, Aim::Minion(defender) if has_twin(self.foe(), defender))
            }
            _ => false,
        }
    }

    /// Whether the turn's limits let such a card be played.
    #[inline(always)]
    pub(super) fn allows(&self, card: CardId) -> bool {
        let me = self.me();
        let spec = me.spec(card);
        spec.once
            .is_none_or(|group| !me.played_once.contains(&group))
            && !me.stopped.iter().any(|&only| me.table.fits(only, card))
            && !(spec.is_banned_at_first && self.turn == 1 && self.seat(self.active) == Seat::First)
    }

    /// Whether a card can be played in this way, mana aside.
    #[inline]
    pub(super) fn may_play(&self, card: CardId, way: u8) -> bool {
        let me = self.me();
        let Some(way) = me.spec(card).ways.get(usize::from(way)) else {
            return false;
        };
        let face = me.spec(way.face);
        let has_place = || {
            self.board_room() > 0
                || self.board_makes_way()
                || way
                    .bill
                    .prices
                    .iter()
                    .any(|price| matches!(price, Price::Evolve(_)))
        };
        (!face.is_land || me.status.drops > 0)
            && (!(face.takes_room && way.stays) || has_place())
            && self.allows(card)
            && (way.bill.prices.is_empty()
                || self.can_meet(
                    Source { card, id: None },
                    &way.bill,
                    me.hand.contains(&card),
                ))
    }

    /// The card that a move plays or uses.
    pub(super) fn card_of(&self, chosen: Move) -> Option<CardId> {
        let me = self.me();
        Some(match chosen {
            Move::Play { place, .. }
            | Move::Bank(place)
            | Move::Use {
                zone: Place::Hand,
                place,
                ..
            } => me.hand[place],
            Move::Lead { place, .. } => me.leaders[place],
            Move::Use {
                zone: Place::Discard,
                place,
                ..
            } => me.discard[place],
            Move::Use { place, .. } => me.play[place].card,
            Move::Coin | Move::Attack(..) | Move::AttackWithAll => return None,
        })
    }

    /// The same with its id, if it is used in play.
    pub(super) fn source_of(&self, chosen: Move) -> Option<Source> {
        let id = match chosen {
            Move::Use {
                zone: Place::Play,
                place,
                ..
            } => Some(self.me().play[place].id),
            _ => None,
        };
        self.card_of(chosen).map(|card| Source { card, id })
    }

    /// The bill and the steps of a move that plays or uses a card.
    pub(super) fn rule_of(&self, chosen: Move) -> Option<(&'a Bill, &'a [Step])> {
        let spec = self.me().spec(self.card_of(chosen)?);
        match chosen {
            Move::Play { way, .. } | Move::Lead { way, .. } => spec
                .ways
                .get(usize::from(way))
                .map(|way| (&way.bill, &way.steps[..])),
            Move::Use { ability, .. } => spec
                .abilities
                .get(usize::from(ability))
                .map(|ability| (&ability.bill, &ability.steps[..])),
            _ => None,
        }
    }

    /// Makes a legal move. Inlined, so that a caller who knows which pays for no other.
    #[inline(always)]
    pub(super) fn make(&mut self, chosen: Move, player: &mut dyn Player, sink: &mut impl Sink) {
        sink.note(self, Event::Chose(Choice::Move(chosen)));
        match chosen {
            Move::Coin => self.spend_coin(sink),
            Move::Play { place, way } => self.play_from_hand(place, way, player, sink),
            Move::Lead { place, way } => {
                let cost = self.cost_of_way(self.me().leaders[place], way);
                let card = self.me_mut().leaders.remove(place);
                self.play(card, way, &cost, player, sink);
            }
            Move::Use { ability, .. } => {
                let source = self.source_of(chosen).unwrap_or_default();
                let ability = &self.me().spec(source.card).abilities[usize::from(ability)];
                self.use_ability(source, ability, player, sink);
                self.settle(player, sink);
            }
            Move::Bank(place) => self.bank(place, sink),
            Move::Attack(attacker, aim) if self.is_rich => self.attack(attacker, aim, player, sink),
            Move::Attack(attacker, Aim::Minion(defender)) => self.fight(attacker, defender, sink),
            Move::Attack(attacker, _) => self.attack_face(attacker..attacker + 1, 1, sink),
            Move::AttackWithAll if self.is_rich => self.attack_with_all(player, sink),
            Move::AttackWithAll => self.attack_face(0..self.me().board.len(), u8::MAX, sink),
        }
    }

    fn spend_coin(&mut self, sink: &mut impl Sink) {
        let status = &mut self.me_mut().status;
        debug_assert!(status.coin);
        status.coin = false;
        status.mana += 1;
        status.mana_total += 1;
        sink.note(self, Event::SpentCoin);
    }

    fn bank(&mut self, place: usize, sink: &mut impl Sink) {
        let me = self.me_mut();
        let card = me.hand.remove(place);
        me.status.drops -= 1;
        me.status.set_aside += 1;
        me.status.ramp += 1;
        me.status.mana += 1;
        me.status.mana_total += 1;
        sink.note(self, Event::Banked(card));
    }

    /// In a duel the hand's last card takes the place of the one played.
    #[inline]
    pub(super) fn play_from_hand(
        &mut self,
        place: usize,
        way: u8,
        player: &mut dyn Player,
        sink: &mut impl Sink,
    ) {
        debug_assert!(!self.over && self.may_play(self.me().hand[place], way));
        let (is_duel, attacks_first) = (self.is_duel, self.rules.attack_first);
        // A discount may count the hand, so the cost is fixed while the card is still in it.
        let cost = (self.table().is_rich).then(|| self.cost_of_way(self.me().hand[place], way));
        let me = self.me_mut();
        // Where attacks come before cards, the minions that have not attacked lose the chance.
        if attacks_first && !std::mem::replace(&mut me.status.has_played, true) {
            me.board.iter_mut().for_each(|minion| minion.attacks = 0);
            me.layers
                .iter_mut()
                .for_each(|layers| layers.strikes = u8::MAX);
        }
        let card = if is_duel {
            me.hand.swap_remove(place)
        } else {
            me.hand.remove(place)
        };
        match cost {
            Some(cost) => self.play(card, way, &cost, player, sink),
            None => self.play_simple(card, player, sink),
        }
    }

    fn cost_of_way(&self, card: CardId, way: u8) -> Cost {
        self.cost_of(card, &self.me().spec(card).ways[usize::from(way)].bill)
    }

    /// What [`Self::play`] comes to for a table of simple cards.
    #[inline]
    fn play_simple(&mut self, card: CardId, player: &mut dyn Player, sink: &mut impl Sink) {
        let me = self.me_mut();
        let spec = me.spec(card);
        me.status.mana -= spec.cost;
        me.status.plays = me.status.plays.wrapping_add(1);
        if let Some(group) = spec.once {
            me.played_once.push(group);
        }
        if let Some(body) = spec.body {
            me.status.last_id = me.status.last_id.wrapping_add(1);
            me.board.push(Minion {
                id: me.status.last_id,
                ..body
            });
        }
        let id = spec.body.map(|_| me.status.last_id);
        sink.note(
            self,
            Event::Played {
                card,
                mana: spec.cost,
            },
        );
        if spec.merit.has_effects {
            self.resolve(spec.steps(), Source { card, id }, player, sink);
        }
        if id.is_none() {
            self.me_mut().discard.push(card);
        }
    }

    /// Plays a card that has left its place: its prices, its own steps, and then what it triggers.
    #[inline(never)]
    fn play(
        &mut self,
        card: CardId,
        way: u8,
        cost: &Cost,
        player: &mut dyn Player,
        sink: &mut impl Sink,
    ) {
        let table = self.table();
        let spec = table.spec(card);
        let rule = &spec.ways[usize::from(way)];
        let face = rule.face;
        self.pay_mana(cost, Some(card), None, sink);
        self.pay_prices(
            Source { card, id: None },
            &rule.bill,
            draws(&rule.steps),
            player,
            sink,
        );
        let me = self.me_mut();
        me.played_once.extend(spec.once);
        me.played.push(face);
        me.status.plays = me.status.plays.wrapping_add(1);
        me.status.mana_played = me.status.mana_played.saturating_add(rule.bill.mana.total());
        me.status.drops -= u32::from(table.spec(face).is_land);
        let id = if rule.stays {
            self.enter(face, false)
        } else {
            None
        };
        sink.note(
            self,
            Event::Played {
                card: face,
                mana: cost.total(),
            },
        );
        self.refresh_auras(sink);
        self.notice_card(Happening::Played, Source { card: face, id });
        if table.has_triggers {
            let sees = |when, owner| matches!(when, When::YouPlay(only) if Some(owner) != id && table.fits(Some(only), face));
            self.trigger(sees, player, sink);
        }
        let steps = match face == card {
            true => &rule.steps,
            false => table.spec(face).steps(),
        };
        self.resolve(steps, Source { card: face, id }, player, sink);
        match id {
            Some(id) => self.announce(face, id, player, sink),
            None if !rule.stays => self.me_mut().discard.push(card),
            None => {}
        }
        self.settle(player, sink);
    }

    #[inline]
    fn resolve(
        &mut self,
        steps: &[Step],
        source: Source,
        player: &mut dyn Player,
        sink: &mut impl Sink,
    ) {
        self.arriving = source.id;
        self.carry_out(source, steps, player, sink);
        self.arriving = None;
        self.judge();
    }
}
