//! What a card or an ability takes: its cost as other cards change it, its other prices, and paying them.

use super::cards::{Ability, Action, Bill, Price, Set, Step, Transfer, When};
use super::choice::{Offer, Pick, Player};
use super::event::{Event, Sink};
use super::interpret::{Line, draws};
use super::pile::CardId;
use super::side::Permanent;
use super::state::{Game, Source};
use crate::syntax::cost::Cost;
use crate::syntax::effect::{ALL, Place};

impl Game<'_> {
    /// What playing a card for this bill takes in mana, after all that changes its cost.
    pub(super) fn cost_of(&self, card: CardId, bill: &Bill) -> Cost {
        let (me, mut cost) = (self.me(), bill.mana.clone());
        if !me.table.has_statics {
            return cost;
        }
        let (mut more, mut less) = (0_u32, 0_u32);
        let mut apply = |step: &Step, times: u32, is_own: bool| {
            let (total, mana, only) = match step.action {
                Action::Cheaper(mana, only @ Some(_)) if is_own => (&mut less, mana, only),
                Action::Dearer(mana, only, sides) if sides.has(is_own) => (&mut more, mana, only),
                _ => return,
            };
            if me.table.fits(only, card) {
                *total = total.saturating_add(mana.saturating_mul(times));
            }
        };
        self.visit_statics(|step, times| apply(step, times, true));
        if self.is_duel {
            let foe = self.foe();
            let theirs = foe.play.iter().filter(|held| !held.is_silenced);
            for step in theirs.flat_map(|held| &foe.spec(held.card).statics) {
                apply(step, 1, false);
            }
        }
        for step in &me.spec(card).statics {
            if let Action::Cheaper(mana, None) = step.action {
                let times = self.times_held(step, Source { card, id: None });
                less = less.saturating_add(mana.saturating_mul(times));
            }
        }
        cost.any = cost
            .any
            .saturating_add(more.min(u32::MAX / 4))
            .saturating_sub(less);
        cost
    }

    /// Visits the steps that describe the active player's cards in play, each with how often it holds.
    pub(super) fn visit_statics(&self, mut visit: impl FnMut(&Step, u32)) {
        let me = self.me();
        for held in me.play.iter().filter(|held| !held.is_silenced) {
            let (card, id) = (held.card, Some(held.id));
            for step in &me.spec(card).statics {
                if !matches!(step.action, Action::Tapped(_)) {
                    visit(step, self.times_held(step, Source { card, id }));
                }
            }
        }
    }

    fn times_held(&self, step: &Step, source: Source) -> u32 {
        if step
            .condition
            .is_some_and(|test| !self.holds(&test, source))
        {
            return 0;
        }
        step.each.map_or(1, |each| self.count(&each, source))
    }

    /// Whether all but the mana can be paid. `is_in_hand` says that the card itself is still held.
    pub(super) fn can_meet(&self, source: Source, bill: &Bill, is_in_hand: bool) -> bool {
        let me = self.me();
        let itself = source
            .id
            .and_then(|id| me.find(id))
            .map(|place| &me.play[place]);
        bill.prices.iter().all(|price| match *price {
            Price::Tap => itself.is_some_and(|held| self.can_tap(held)),
            Price::SacrificeThis => itself.is_some(),
            Price::OnceATurn => itself.is_none_or(|held| !held.is_used),
            Price::OnceByName => {
                let name = &me.spec(source.card).name;
                !me.used_by_name
                    .iter()
                    .any(|&card| me.spec(card).name == *name)
            }
            Price::Exert(only) => self.to_exert(only).is_some(),
            Price::Forfeit(mana) => mana <= self.lasting_mana(),
            Price::Times(times) => itself.is_none_or(|held| u32::from(held.uses) < times),
            Price::If(condition) => self.holds(&condition, source),
            Price::Evolve(only) => me
                .play
                .iter()
                .any(|held| self.is_settled(held) && me.table.fits(Some(only), held.card)),
            Price::Lose(Transfer { count: ALL, .. }) => true,
            Price::Lose(transfer) => {
                let own = is_in_hand
                    && transfer.from == Place::Hand
                    && me.table.fits(transfer.only, source.card);
                let cards = self.movable(transfer);
                let spent = match transfer.from {
                    Place::Play => self.spent_for_mana(&cards, source, bill),
                    _ => usize::from(own),
                };
                cards.len() >= transfer.count as usize + spent
            }
            Price::Life(life) => !self.is_duel || i64::from(life) < me.status.health,
            Price::Target => !self.is_duel || !self.foe().board.is_empty(),
            Price::Mana(_) | Price::DiscardThis | Price::FromDiscard => true,
        })
    }

    /// The most of these cards in play that paying the bill's mana may sacrifice first.
    fn spent_for_mana(&self, cards: &[CardId], source: Source, bill: &Bill) -> usize {
        let is_spendable = |card: &&CardId| {
            let mut mana = self.me().spec(**card).mana.iter();
            mana.any(|made| made.sacrifices)
        };
        let spendable = cards.iter().filter(is_spendable).count();
        if spendable == 0 || self.purse(Some(source.card), None, false).pays(&bill.mana) {
            return 0;
        }
        spendable.min(bill.mana.total() as usize)
    }

    #[inline]
    pub(super) fn can_tap(&self, held: &Permanent) -> bool {
        !held.is_tapped
            && (u32::from(held.entered) != self.own_turn() || !self.me().spec(held.card).is_slow)
    }

    /// Whether it has been in play since an earlier turn.
    fn is_settled(&self, held: &Permanent) -> bool {
        u32::from(held.entered) < self.own_turn()
    }

    /// The place of the cheapest such card that is ready, since a dearer one may be needed yet.
    fn to_exert(&self, only: Set) -> Option<usize> {
        let me = self.me();
        let ready = me.play.iter().enumerate().filter(|(_, held)| {
            !held.is_tapped && self.is_settled(held) && me.table.fits(Some(only), held.card)
        });
        let cheapest = ready.min_by_key(|(_, held)| me.spec(held.card).cost);
        cheapest.map(|(place, _)| place)
    }

    pub(super) fn can_use(&self, source: Source, ability: &Ability) -> bool {
        let bill = &ability.bill;
        let is_silenced =
            |id| (self.me().play.iter()).any(|held| held.id == id && held.is_silenced);
        !(self.is_rich && source.id.is_some_and(is_silenced))
            && self.can_meet(source, bill, ability.zone() == Place::Hand)
            && self.can_pay(
                &bill.mana,
                None,
                source.id.filter(|_| bill.occupies_its_card()),
            )
    }

    /// Uses a triggered ability if it can be, and is free or wanted.
    pub(super) fn fire(
        &mut self,
        source: Source,
        ability: &Ability,
        player: &mut dyn Player,
        sink: &mut impl Sink,
    ) {
        let id = source.id.unwrap_or_default();
        if self.can_use(source, ability)
            && (ability.bill.is_free() || self.offer(Offer::Trigger { id, ability }, player, sink))
        {
            self.use_ability(source, ability, player, sink);
        }
    }

    /// Pays for an ability that [can be used](Self::can_use), and carries it out.
    pub(super) fn use_ability(
        &mut self,
        source: Source,
        ability: &Ability,
        player: &mut dyn Player,
        sink: &mut impl Sink,
    ) {
        let (card, bill, zone) = (source.card, &ability.bill, ability.zone());
        self.pay_mana(
            &bill.mana,
            None,
            source.id.filter(|_| bill.occupies_its_card()),
            sink,
        );
        match zone {
            Place::Hand => _ = self.transfer(card, zone, Place::Discard),
            Place::Discard => _ = self.transfer(card, zone, Place::Exile),
            _ => {}
        }
        let is_chosen = ability.when == When::Paid || !bill.is_free();
        let mana = is_chosen.then_some(bill.mana.total());
        sink.note(self, Event::Used { card, zone, mana });
        self.pay_prices(source, bill, draws(&ability.steps), player, sink);
        self.carry_out(source, &ability.steps, player, sink);
    }

    /// Pays all but the mana, for steps that go on to draw so many cards.
    pub(super) fn pay_prices(
        &mut self,
        source: Source,
        bill: &Bill,
        then_draws: u32,
        player: &mut dyn Player,
        sink: &mut impl Sink,
    ) {
        let line = &mut Line {
            player,
            sink,
            then_draws,
            it: None,
        };
        for price in &bill.prices {
            let me = self.me_mut();
            match (price, source.id.and_then(|id| me.find(id))) {
                (Price::Tap, Some(place)) => me.play[place].is_tapped = true,
                (Price::OnceATurn, Some(place)) => me.play[place].is_used = true,
                (Price::OnceByName, _) => me.used_by_name.push(source.card),
                (&Price::Exert(only), _) => {
                    if let Some(place) = self.to_exert(only) {
                        let held = &mut self.me_mut().play[place];
                        held.is_tapped = true;
                        let card = held.card;
                        line.sink.note(self, Event::Exerted(card));
                    }
                }
                (&Price::Forfeit(mana), _) => self.forfeit(mana, line.sink),
                (Price::Times(_), Some(place)) => me.play[place].uses += 1,
                (Price::SacrificeThis, Some(place)) => self.sacrifice(place, line.sink),
                (&Price::Life(life), _) => self.pay_life(life, line.sink),
                (&Price::Lose(transfer), _) => self.move_cards(transfer, true, line),
                (&Price::Evolve(only), _) => {
                    let me = self.me();
                    let fits = |game: &Self, held: &Permanent| {
                        game.is_settled(held) && game.table().fits(Some(only), held.card)
                    };
                    let mut options: Vec<CardId> = me
                        .play
                        .iter()
                        .filter(|held| fits(self, held))
                        .map(|held| held.card)
                        .collect();
                    options.sort_unstable();
                    options.dedup();
                    let pick = Pick {
                        options: &options,
                        from: Place::Play,
                        to: Place::Exile,
                        under: 0,
                        may_decline: false,
                        then_draws,
                    };
                    let picked = if options.len() > 1 {
                        self.pick(&pick, line.player, line.sink)
                    } else {
                        None
                    };
                    let me = self.me();
                    let is_picked = |held: &Permanent| {
                        fits(self, held) && picked.is_none_or(|card| card == held.card)
                    };
                    if let Some(place) = me.play.iter().position(is_picked) {
                        self.leave_play(place);
                        self.me_mut().status.set_aside += 1;
                    }
                }
                _ => {}
            }
        }
    }

    pub(super) fn sacrifice(&mut self, place: usize, sink: &mut impl Sink) {
        let card = self.me().play[place].card;
        self.notice_sacrifice(place);
        if let Some(front) = self.leave_play(place) {
            self.put(front, Place::Discard);
        }
        let (from, to) = (Place::Play, Place::Discard);
        sink.note(self, Event::Moved { card, from, to });
    }

    /// Mana that is already spent goes first.
    fn forfeit(&mut self, mana: u32, sink: &mut impl Sink) {
        self.me_mut().status.forfeited += mana;
        let left = self.lasting_mana();
        let status = &mut self.me_mut().status;
        status.mana = status.mana.min(left);
        status.mana_total = status.mana_total.saturating_sub(mana).max(status.mana);
        sink.note(self, Event::Forfeited(mana));
    }

    /// In solitaire life is only counted.
    pub(super) fn pay_life(&mut self, life: u32, sink: &mut impl Sink) {
        let harm = i64::from(life) * i64::from(self.is_duel);
        let status = &mut self.me_mut().status;
        status.life_paid = status.life_paid.saturating_add(life);
        status.health -= harm;
        sink.note(self, Event::PaidLife(life));
    }
}
