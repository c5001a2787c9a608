//! Paying with the cards in play: what each offers, and which to tap.

use smallvec::SmallVec;

use super::cards::{Action, CardTable, Count, ManaAbility, Spec};
use super::event::Sink;
use super::pile::CardId;
use super::purse::{Converter, Owner, Purse};
use super::side::{Floating, Permanent};
use super::state::{Game, Source};
use crate::deal::pay::assign;
use crate::deck::Pays;
use crate::syntax::cost::{COLOURS, Cost, Faces};

/// The most mana that one card makes at once.
const MOST_MADE: u32 = 100;

/// What a card is asked for mana under.
#[derive(Clone, Copy)]
pub struct Terms<'t> {
    /// The card that is to be played, which some mana needs to know.
    pub purpose: Option<CardId>,
    pub may_tap: bool,
    pub may_sacrifice: bool,
    /// What its conditions count, now or on a turn ahead.
    pub count: &'t dyn Fn(&Count) -> u32,
}

impl Terms<'_> {
    /// How many times over an ability would give its mana.
    #[inline]
    fn times(&self, table: &CardTable, made: &ManaAbility) -> u32 {
        let is_usable = (self.may_tap || !made.taps)
            && (self.may_sacrifice || !made.sacrifices)
            && (made.only.is_none()
                || self.purpose.is_some_and(|card| table.fits(made.only, card)))
            && made
                .conditions
                .iter()
                .all(|test| test.bound.holds((self.count)(&test.count)));
        match made.each {
            _ if !is_usable => 0,
            Some(each) => (self.count)(&each).min(MOST_MADE / made.gives.len() as u32),
            None => 1,
        }
    }
}

impl<'a> Purse<'a> {
    /// Adds the most that a card in this place offers. Abilities of one mana each merge into a choice.
    #[inline]
    pub fn add_card(&mut self, table: &CardTable, spec: &'a Spec, place: u16, terms: Terms) {
        let (mut choice, mut several) = (None, (&[][..], 0));
        for made in &spec.mana {
            match (terms.times(table, made), made.input, &made.gives[..]) {
                (0, ..) => {}
                (_, Some(input), gives) => self.converters.push(Converter {
                    card: place,
                    input,
                    gives,
                }),
                (1, None, &[faces]) => choice = Some(choice.unwrap_or(Faces::NONE) | faces),
                (times, None, gives)
                    if gives.len() * times as usize > several.0.len() * several.1 =>
                {
                    several = (gives, times as usize);
                }
                _ => {}
            }
        }
        if several.1 > 0 {
            for &faces in several.0.iter().cycle().take(several.0.len() * several.1) {
                self.add(faces, Owner::Card(place));
            }
        } else if let Some(faces) = choice {
            self.add(faces, Owner::Card(place));
        }
    }
}

impl<'a> Game<'a> {
    /// The mana that the active player could make for a purpose, without the card whose id is `busy`.
    pub(super) fn purse(
        &self,
        purpose: Option<CardId>,
        busy: Option<u16>,
        may_sacrifice: bool,
    ) -> Purse<'a> {
        let me = self.me();
        let mut purse = Purse {
            wild: me.status.mana,
            ..Purse::default()
        };
        if self.rules.pays != Pays::Lands {
            return purse;
        }
        for (place, mana) in (0..).zip(&me.floating) {
            if mana.only.is_none() || purpose.is_some_and(|card| me.table.fits(mana.only, card)) {
                purse.add(mana.faces, Owner::Floating(place));
            }
        }
        for (place, held) in (0..)
            .zip(&me.play)
            .filter(|(_, held)| Some(held.id) != busy)
        {
            let source = Source {
                card: held.card,
                id: Some(held.id),
            };
            let terms = Terms {
                purpose,
                may_tap: self.can_tap(held),
                may_sacrifice,
                count: &|count| self.count(count, source),
            };
            self.add_permanent(&mut purse, place, held, terms);
        }
        purse
    }

    /// Adds what a card in play offers, with what other cards have granted it.
    #[inline]
    pub(super) fn add_permanent(
        &self,
        purse: &mut Purse<'a>,
        place: u16,
        held: &Permanent,
        terms: Terms,
    ) {
        let (table, before) = (self.table(), purse.units.len());
        purse.add_card(table, table.spec(held.card), place, terms);
        if !terms.may_tap {
            return;
        }
        if table.has_statics
            && let Some(faces) = self.granted(held.card)
        {
            match &mut purse.units[before..] {
                [] => purse.add(faces, Owner::Card(place)),
                [unit] => unit.0 = unit.0 | faces,
                _ => {}
            }
        }
        if purse.units.len() > before {
            for _ in 0..held.boosts {
                purse.add(held.boost, Owner::Card(place));
            }
        }
    }

    /// The mana that `let` steps of the cards in play give such a card.
    fn granted(&self, card: CardId) -> Option<Faces> {
        let (me, mut granted) = (self.me(), None);
        for step in me.play.iter().flat_map(|held| &me.spec(held.card).statics) {
            if let Action::Let(only, faces) = step.action
                && me.table.fits(Some(only), card)
                && step
                    .condition
                    .is_none_or(|test| self.holds(&test, Source { card, id: None }))
            {
                granted = Some(granted.unwrap_or(Faces::NONE) | faces);
            }
        }
        granted
    }

    #[inline]
    pub(super) fn can_pay(&self, cost: &Cost, purpose: Option<CardId>, busy: Option<u16>) -> bool {
        cost.total() <= self.me().status.mana || self.purse(purpose, busy, true).pays(cost)
    }

    /// Pays a cost that [can be paid](Self::can_pay). It sacrifices only if it must, and spares
    /// the colours that the hand needs.
    pub(super) fn pay_mana(
        &mut self,
        cost: &Cost,
        purpose: Option<CardId>,
        busy: Option<u16>,
        sink: &mut impl Sink,
    ) {
        if self.rules.pays != Pays::Lands || cost.total() == 0 {
            self.me_mut().status.mana -= cost.total();
            return;
        }
        let mut purse = self.purse(purpose, busy, false);
        let may_sacrifice = !purse.pays(cost);
        if may_sacrifice {
            purse = self.purse(purpose, busy, true);
        }
        if !purse.converters.is_empty() {
            purse = purse.converted_for(cost).1;
        }
        let mut spent: SmallVec<[(Owner, Faces); 16]> = purse
            .used
            .iter()
            .map(|&(_, owner, input)| (owner, input))
            .collect();
        self.choose_units(&mut purse, cost, may_sacrifice, &mut spent);

        let (mut life, mut sacrificed) = (0, SmallVec::<[usize; 4]>::new());
        let mut left: SmallVec<[Floating; 4]> = SmallVec::new();
        for place in 0..self.me().play.len() as u16 {
            let converts = purse.used.iter().any(|&(card, ..)| card == place);
            let owner = if converts {
                Owner::Converted(place)
            } else {
                Owner::Card(place)
            };
            let wanted = spent.iter().find(|(spender, _)| *spender == owner);
            let Some(wanted) = wanted
                .map(|&(_, faces)| faces)
                .or(converts.then_some(Faces::NONE))
            else {
                continue;
            };
            let spare = (0..purse.units.len()).filter(|&unit| purse.owners[unit] == owner);
            let units = spare.clone().count()
                + spent
                    .iter()
                    .filter(|(spender, _)| *spender == owner)
                    .count();
            let made = self.ability_used(usize::from(place), purpose, converts, wanted, units);
            let only = made.and_then(|made| made.only);
            left.extend(spare.map(|unit| Floating {
                faces: purse.units[unit].0,
                only,
            }));
            life += made.map_or(0, |made| made.life);
            sacrificed.extend(
                made.filter(|made| made.sacrifices)
                    .map(|_| usize::from(place)),
            );
            let held = &mut self.me_mut().play[usize::from(place)];
            held.is_tapped = true;
            life += u32::from(std::mem::take(&mut held.owes));
        }
        let me = self.me_mut();
        let mut places = (0..).map(Owner::Floating);
        me.floating.retain(|_| {
            places
                .next()
                .is_some_and(|owner| spent.iter().all(|&(spender, _)| spender != owner))
        });
        me.floating.extend(left);
        me.status.mana = purse.wild;
        me.status.mana_spent += cost.total();
        for &place in sacrificed.iter().rev() {
            self.sacrifice(place, sink);
        }
        if life > 0 {
            self.pay_life(life, sink);
        }
    }

    /// Takes the mana for a cost out of the purse, and notes each with the colours that it had to be.
    fn choose_units(
        &self,
        purse: &mut Purse,
        cost: &Cost,
        may_sacrifice: bool,
        spent: &mut SmallVec<[(Owner, Faces); 16]>,
    ) {
        let me = self.me();
        let mut demand = [0i32; COLOURS.len()];
        if purse.units.len() as u32 > cost.total() {
            let ways = me
                .hand
                .iter()
                .chain(&me.leaders)
                .take(16)
                .filter_map(|&card| me.spec(card).ways.first());
            let left = purse.units.len() as u32 - cost.total();
            for way in ways.filter(|way| way.bill.mana.total() <= left + 1) {
                for (colour, demand) in demand.iter_mut().enumerate() {
                    let symbols = way.bill.mana.symbols.iter();
                    *demand += symbols
                        .filter(|symbol| symbol.meets(Faces::colour(colour)))
                        .count() as i32;
                }
            }
        }
        // What is lost with one mana: least for one already made, most for a card that goes with it.
        let loss = |purse: &Purse, unit: usize| {
            let (faces, mut loss) = (purse.units[unit].0, 0);
            for colour in faces.colours() {
                let supply = purse
                    .units
                    .iter()
                    .filter(|unit| unit.0.meets(Faces::colour(colour)));
                loss += 1 + 24 * demand[colour] / supply.count() as i32;
            }
            if let Owner::Card(place) = purse.owners[unit] {
                let held = &me.play[usize::from(place)];
                let spec = me.spec(held.card);
                loss += 2 * i32::from(held.owes);
                let is_dear = may_sacrifice && spec.mana.iter().any(|made| made.sacrifices);
                loss += 2 + 8 * i32::from(!spec.abilities.is_empty()) + 1000 * i32::from(is_dear);
            }
            loss
        };
        let has_choice = purse.units.len() as u32 > cost.total();
        for (number, &symbol) in cost.symbols.iter().enumerate() {
            let later = &cost.symbols[number + 1..];
            let mut fitting: SmallVec<[usize; 16]> = (0..purse.units.len())
                .filter(|&unit| purse.units[unit].0.meets(symbol))
                .collect();
            if has_choice && fitting.len() > 1 {
                fitting.sort_by_cached_key(|&unit| loss(purse, unit));
            }
            let leaves_enough = |&unit: &usize| {
                let mut units = purse.units.clone();
                units[unit].1 = 0;
                later.is_empty()
                    || assign(later, &units)
                        .iter()
                        .filter(|payer| payer.is_none())
                        .count() as u32
                        <= purse.wild
            };
            match fitting.into_iter().find(leaves_enough) {
                Some(unit) => spent.push((purse.remove(unit).0, symbol)),
                None => purse.wild = purse.wild.saturating_sub(1),
            }
        }
        let from_units = cost.any.min(purse.units.len() as u32);
        for _ in 0..from_units {
            let units = 0..purse.units.len();
            let unit = if has_choice {
                units.min_by_key(|&unit| loss(purse, unit))
            } else {
                units.last()
            };
            spent.extend(unit.map(|unit| (purse.remove(unit).0, Faces::NONE)));
        }
        purse.wild = purse.wild.saturating_sub(cost.any - from_units);
    }

    /// The cheapest ability of a card in play that makes so many mana, one of them as `wanted`.
    fn ability_used(
        &self,
        place: usize,
        purpose: Option<CardId>,
        converts: bool,
        wanted: Faces,
        units: usize,
    ) -> Option<&'a ManaAbility> {
        let (table, held) = (self.table(), &self.me().play[place]);
        let mana = &table.spec(held.card).mana;
        if let [only] = &mana[..] {
            return Some(only);
        }
        let source = Source {
            card: held.card,
            id: Some(held.id),
        };
        let terms = Terms {
            purpose,
            may_tap: self.can_tap(held),
            may_sacrifice: true,
            count: &|count| self.count(count, source),
        };
        let serves = |made: &&ManaAbility| {
            let gives = made.gives.len() * terms.times(table, made) as usize;
            made.input.is_some() == converts
                && gives > 0
                && gives + usize::from(held.boosts) >= units
                && (wanted == Faces::NONE || made.gives.iter().any(|faces| faces.meets(wanted)))
        };
        mana.iter()
            .filter(serves)
            .min_by_key(|made| (made.sacrifices, made.life, made.only.is_some()))
    }
}
