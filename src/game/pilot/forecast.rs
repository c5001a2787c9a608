//! The mana that a position will come to on a turn ahead, from the cards that are known.

use smallvec::SmallVec;

use super::notes::{Fetch, Notes};
use crate::deck::Pays;
use crate::game::cards::{Count, Set};
use crate::game::mana::Terms;
use crate::game::pile::CardId;
use crate::game::purse::{Owner, Purse, Shortfall};
use crate::game::state::{Game, Source};
use crate::game::zones::untapping_price;
use crate::syntax::cost::{Cost, Faces};
use crate::syntax::effect::Counted;

/// What a plan keeps of its worth for each thing that it has yet to do, so that doing beats planning.
pub const UNDONE: f32 = 0.98;
/// The owner of mana that no card in play makes yet.
pub const PLANNED: Owner = Owner::Floating(u16::MAX);

pub type Cards = SmallVec<[CardId; 16]>;

/// A position as the pilot weighs it.
#[derive(Clone, Copy)]
pub struct View<'v, 'a> {
    pub game: &'v Game<'a>,
    pub notes: &'v Notes,
    /// More may be done in this turn: an effect is under way, or hidden cards are about to be seen.
    pub is_open: bool,
    /// The cards that an effect under way goes on to draw.
    pub then_draws: u32,
}

/// So many of one cost are to be paid within `ahead` turns.
#[derive(Clone, Copy)]
pub struct Wish<'w> {
    pub cost: &'w Cost,
    pub purpose: Option<CardId>,
    pub copies: u32,
    pub ahead: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Forecast {
    /// For this turn and each until the last, the mana that nothing else needs.
    pub spare: SmallVec<[u32; 8]>,
    /// On the last turn: the mana and the colours that are missing.
    pub missing: u32,
    pub short: Shortfall,
    /// The drops that no known land fills, and those that do nothing for the colours.
    pub free_drops: u32,
    pub colourless_drops: u32,
    /// The only free drops are on the last turn, when a land has to be untapped.
    pub needs_untapped: bool,
    /// The lands that will have been added to those in play.
    pub new_lands: u32,
    pub weight: f32,
}

impl<'a> View<'_, 'a> {
    /// Plays the known cards forward: ramp as soon as it can be paid, the lands in their best order, and
    /// rituals last. Those that it uses leave `hand`.
    ///
    /// For `{1}{W}{U}` on turn 3, with a Plains in play on turn 1 and a tapped Island in hand, the Island
    /// takes turn 2's drop. Turn 3's stays free, so one mana is missing and it must be an untapped land.
    pub fn forecast(&self, hand: &mut Cards, wish: Wish) -> Forecast {
        let (game, notes) = (self.game, self.notes);
        let mut forecast = Forecast {
            weight: 1.0,
            ..Forecast::default()
        };
        if matches!(game.rules.pays, Pays::Nothing | Pays::Dice) {
            forecast.spare.push(u32::MAX);
            return forecast;
        }
        let me = game.me();
        let mut lands: Cards = hand
            .iter()
            .copied()
            .filter(|&card| notes.of(card).is_drop)
            .collect();
        let may_land = self.then_draws > 0
            || !me.glimpses.is_empty()
            || me.hand.iter().any(|&card| notes.of(card).is_drop);
        let mut last_drops = if self.is_open && may_land {
            me.status.drops
        } else {
            0
        };
        let extra: u32 = me
            .play
            .iter()
            .map(|held| notes.of(held.card).drops_each_turn)
            .sum();
        let drops_on = |turn: u32| game.drops_on(game.own_turn() + turn) + extra;
        let all_drops = last_drops + (1..=wish.ahead).map(drops_on).sum::<u32>();
        let mut fetched = Fetched::new();
        let mut purse = self.purse_ahead(wish, &lands, all_drops, &mut fetched);

        let (mut drops, mut copies, mut promised) = (last_drops, wish.copies, 0);
        let (base, mut ramped) = (purse.total() - self.granted(wish.ahead), 0);
        for turn in 0..wish.ahead {
            let landed = drops.min(lands.len() as u32 + promised + u32::from(turn > 0));
            let mut budget = match turn {
                0 if !self.is_open => 0,
                0 => game.purse(None, None, false).total() + landed,
                _ => base + self.granted(turn) + landed + ramped,
            };
            while let Some(place) = self.best_ramp(hand, budget) {
                let gain = &notes.of(hand.remove(place)).gain;
                budget = budget - gain.cost + gain.at_once.min(gain.lasting);
                ramped += gain.lasting;
                drops += gain.drops;
                promised += gain.lands;
                forecast.new_lands += gain.lasting;
                forecast.weight *= UNDONE;
                (0..gain.lasting.min(16)).for_each(|_| purse.add(gain.colours, PLANNED));
            }
            let early = (budget / wish.cost.total().max(1)).min(copies.saturating_sub(1));
            copies -= early;
            forecast.spare.push(budget - early * wish.cost.total());
            last_drops = drops_on(turn + 1);
            drops += last_drops;
        }

        let mut cost = wish.cost.clone();
        (1..copies.min(8)).for_each(|_| cost.add(wish.cost));
        let wish = Wish {
            cost: &cost,
            ..wish
        };
        self.put_down_lands(
            &mut lands,
            [last_drops, drops - last_drops],
            wish,
            &mut fetched,
            &mut purse,
            &mut forecast,
        );
        hand.retain(|card| !notes.of(*card).is_drop || remove(&mut lands, *card));
        for _ in 0..promised.min(forecast.free_drops) {
            purse.add(Faces::ANY_COLOUR, PLANNED);
            forecast.free_drops -= 1;
            forecast.needs_untapped = false;
        }
        forecast.short = purse.shortfall(&cost);
        if forecast.short.sources > 0 {
            self.add_rituals(hand, wish, &mut purse, &mut forecast);
        }
        forecast.missing = cost.total().saturating_sub(purse.total());
        forecast
            .spare
            .push((purse.total() + forecast.free_drops.min(1)).saturating_sub(cost.total()));
        forecast
    }

    /// The mana that the rules grant on a turn ahead.
    pub fn granted(&self, ahead: u32) -> u32 {
        let (game, rules) = (self.game, self.game.rules);
        if ahead == 0 || rules.pays != Pays::Mana || rules.resource_from_hand {
            return 0;
        }
        let on = |ahead| rules.mana_on(game.own_turn() + ahead, game.seat(game.active));
        // What the cap keeps from a turn's gain makes up for forfeits.
        let capped = (rules.mana_step.saturating_mul(ahead)).saturating_sub(on(ahead) - on(0));
        on(ahead).saturating_sub(game.me().status.forfeited.saturating_sub(capped))
    }

    /// What the cards in play will make on the wish's turn.
    fn purse_ahead(
        &self,
        wish: Wish,
        lands: &[CardId],
        drops: u32,
        fetched: &mut Fetched,
    ) -> Purse<'a> {
        let (game, me) = (self.game, self.game.me());
        let mut purse = match wish.ahead {
            0 => game.purse(wish.purpose, None, true),
            _ => Purse::default(),
        };
        purse.wild += u32::from(me.status.coin);
        if wish.ahead > 0 {
            purse.wild += self.granted(wish.ahead) + me.status.ramp;
        }
        for (place, held) in (0..).zip(&me.play) {
            let source = Source {
                card: held.card,
                id: Some(held.id),
            };
            let count = |count: &Count| self.count_ahead(count, source, lands, drops, wish.ahead);
            let note = self.notes.of(held.card);
            if let Some(fetch) = note.fetch.filter(|_| note.mana == 0) {
                // One that finds a tapped land has to be used on an earlier turn.
                let is_early = wish.ahead + u32::from(self.is_open) > 1;
                let is_ready = wish.ahead > 0 || !held.is_tapped && self.is_open;
                if is_ready
                    && (is_early || is_untapped(fetch, &count))
                    && self.take_target(fetch, fetched)
                {
                    purse.add(note.colours, PLANNED);
                }
            } else if wish.ahead > 0 {
                let terms = Terms {
                    purpose: wish.purpose,
                    may_tap: true,
                    may_sacrifice: true,
                    count: &count,
                };
                game.add_permanent(&mut purse, place, held, terms);
                purse.wild += me.spec(held.card).yields;
            }
        }
        purse
    }

    /// What a condition will count once up to `drops` of these lands are in play.
    fn count_ahead(
        &self,
        count: &Count,
        source: Source,
        lands: &[CardId],
        drops: u32,
        ahead: u32,
    ) -> u32 {
        let table = self.game.table();
        let fitting = lands
            .iter()
            .filter(|&&card| table.fits(count.only, card))
            .count() as u32;
        let now = self.game.count(count, source);
        match count.of {
            Counted::InPlay => now + fitting.min(drops),
            Counted::Turn | Counted::Age => now + ahead,
            Counted::ThisTurn | Counted::Drawn if ahead > 0 => 0,
            _ => now,
        }
    }

    /// Whether a fetch has a land left to find, which it then takes.
    fn take_target(&self, fetch: Fetch, fetched: &mut Fetched) -> bool {
        let me = self.game.me();
        let is_target = |&&card: &&CardId| me.table.fits(fetch.only, card) && me.spec(card).is_land;
        let out = me
            .seen
            .iter()
            .filter(is_target)
            .count()
            .saturating_sub(me.put_back.iter().filter(is_target).count());
        let taken = fetched.iter().filter(|&&only| only == fetch.only).count();
        fetched.push(fetch.only);
        out + taken < fetch.targets as usize
    }

    /// The place of the card that adds the most lasting mana for this budget.
    fn best_ramp(&self, hand: &[CardId], budget: u32) -> Option<usize> {
        let gain = |place: usize| &self.notes.of(hand[place]).gain;
        let is_ramp = |&place: &usize| {
            let gain = gain(place);
            gain.lasting + gain.drops + gain.lands > 0
                && gain.cost <= budget
                && !self.notes.of(hand[place]).is_drop
        };
        (0..hand.len())
            .filter(is_ramp)
            .max_by_key(|&place| (gain(place).lasting, gain(place).lands, !gain(place).cost))
    }

    /// Fills the last turn's drops, which are the hardest to fill, and then the earlier ones.
    fn put_down_lands(
        &self,
        lands: &mut Cards,
        [last, earlier]: [u32; 2],
        wish: Wish,
        fetched: &mut Fetched,
        purse: &mut Purse<'a>,
        forecast: &mut Forecast,
    ) {
        let (all, mut returned): (Cards, u32) = (lands.clone(), 0);
        for drop in 0..(last + earlier).min(32) {
            let is_last = drop < last;
            let wanted = match wish.cost.symbols[..] {
                [] => Faces::NONE,
                _ => purse.shortfall(wish.cost).colours,
            };
            let mut best: Option<(_, usize, CardId)> = None;
            for (place, &card) in lands.iter().enumerate().take(12) {
                let note = self.notes.of(card);
                if lands[..place].contains(&card) {
                    continue;
                }
                let resource = note.lands.is_empty().then_some(card);
                for face in note.lands.iter().copied().chain(resource) {
                    if is_last && !self.enters_untapped(face, card, &all, earlier, wish.ahead) {
                        continue;
                    }
                    let (colours, mana) = self.land_gives(face, &all, last + earlier, wish);
                    let rank = (
                        mana > 0 && colours.meets(wanted),
                        mana,
                        note.gain.looks == 0,
                    );
                    if best.as_ref().is_none_or(|(most, ..)| rank > *most) {
                        best = Some((rank, place, face));
                    }
                }
            }
            let Some(((helps, mana, _), place, face)) = best.filter(|((_, mana, _), ..)| *mana > 0)
            else {
                if returned > 0 && !is_last {
                    returned -= 1;
                    purse.add(Faces::NONE, PLANNED);
                    continue;
                }
                forecast.free_drops += 1;
                forecast.colourless_drops += 1;
                forecast.needs_untapped = is_last;
                continue;
            };
            let (card, note) = (lands.remove(place), self.notes.of(face));
            returned += note.bounces;
            forecast.colourless_drops += u32::from(!helps);
            forecast.new_lands += 1;
            match note.fetch.filter(|_| note.mana == 0) {
                Some(fetch) if self.take_target(fetch, fetched) => purse.add(note.colours, PLANNED),
                Some(_) => forecast.free_drops += 1,
                None if !self.game.me().spec(face).is_land => purse.wild += 1,
                // A land with two faces, or one that bounces, is as good as its best mana.
                None if self.notes.of(card).lands.len() > 1 || note.bounces > 0 => {
                    (0..mana).for_each(|_| purse.add(self.notes.of(card).colours, PLANNED));
                }
                None => self.add_land(purse, face, &all, last + earlier, wish),
            }
        }
        // A land that went back to the hand can take the last drop as well.
        if returned > 0 && forecast.free_drops > 0 {
            forecast.free_drops -= 1;
            purse.add(Faces::NONE, PLANNED);
        }
    }

    fn add_land(
        &self,
        purse: &mut Purse<'a>,
        face: CardId,
        lands: &[CardId],
        drops: u32,
        wish: Wish,
    ) {
        let source = Source {
            card: face,
            id: None,
        };
        let terms = Terms {
            purpose: wish.purpose,
            may_tap: true,
            may_sacrifice: true,
            count: &|count| self.count_ahead(count, source, lands, drops, wish.ahead),
        };
        let place = u16::MAX - (purse.units.len() + purse.converters.len()) as u16;
        purse.add_card(self.game.table(), self.game.me().spec(face), place, terms);
    }

    /// The colours of a land on the wish's turn, and by how much it raises the mana.
    fn land_gives(&self, face: CardId, lands: &[CardId], drops: u32, wish: Wish) -> (Faces, u32) {
        let (note, spec) = (self.notes.of(face), self.game.me().spec(face));
        if !spec.is_land || note.fetch.is_some() {
            return (note.colours, 1);
        }
        if spec
            .mana
            .iter()
            .all(|made| made.only.is_none() && made.conditions.is_empty() && made.each.is_none())
        {
            return (
                note.colours,
                (note.mana + note.one_shot).saturating_sub(note.bounces),
            );
        }
        let mut purse = Purse::default();
        self.add_land(&mut purse, face, lands, drops, wish);
        (
            purse.colours(),
            (purse.units.len() + purse.converters.len().min(1)) as u32,
        )
    }

    /// Whether a land would enter untapped after so many `earlier` drops of the other `lands`.
    fn enters_untapped(
        &self,
        face: CardId,
        card: CardId,
        lands: &[CardId],
        earlier: u32,
        ahead: u32,
    ) -> bool {
        let (game, note) = (self.game, self.notes.of(face));
        if note.tapped == 0.0 {
            return true;
        }
        let table = game.table();
        let count = |count: &Count| {
            let now = game.count(count, Source { card, id: None });
            let itself = u32::from(table.fits(count.only, card));
            let fitting = lands
                .iter()
                .filter(|&&land| table.fits(count.only, land))
                .count() as u32
                - itself;
            let others = lands.len() as u32 - 1 - fitting;
            match count.of {
                Counted::InPlay if self.notes.holds_every_land(count.only) => now + earlier,
                Counted::InPlay => now + fitting.min(earlier),
                Counted::InHand => {
                    now.saturating_sub(itself + earlier.saturating_sub(others).min(fitting))
                }
                Counted::Turn => now + ahead,
                _ => now,
            }
        };
        // The land that a fetch finds is in play by the time that its condition is asked.
        let with_found =
            |counted: &Count| count(counted) + u32::from(counted.of == Counted::InPlay);
        untapping_price(table.spec(face), |test| {
            test.bound.holds(count(&test.count))
        })
        .is_some()
            && note
                .fetch
                .is_none_or(|fetch| note.mana > 0 || is_untapped(fetch, &with_found))
    }

    fn add_rituals(
        &self,
        hand: &mut Cards,
        wish: Wish,
        purse: &mut Purse,
        forecast: &mut Forecast,
    ) {
        while forecast.short.sources > 0 {
            let helps = |&card: &CardId| {
                let gain = &self.notes.of(card).gain;
                let mends = gain.at_once == gain.cost && gain.colours.meets(forecast.short.colours);
                gain.at_once > 0
                    && gain.cost <= purse.total()
                    && (gain.at_once > gain.cost || mends)
            };
            let Some(place) = hand.iter().position(helps) else {
                return;
            };
            let gain = &self.notes.of(hand.remove(place)).gain;
            (gain.cost..gain.at_once.min(gain.cost + 16))
                .for_each(|_| purse.add(gain.colours, PLANNED));
            if let Some(unit) = purse.units.first_mut().filter(|_| gain.cost > 0) {
                unit.0 = unit.0 | gain.colours;
            }
            forecast.weight *= UNDONE;
            forecast.short = purse.shortfall(wish.cost);
        }
    }
}

/// The sets from which planned fetches have each taken a land.
type Fetched = SmallVec<[Option<Set>; 4]>;

pub fn is_untapped(fetch: Fetch, count: &dyn Fn(&Count) -> u32) -> bool {
    !fetch.is_tapped
        || fetch
            .untaps_if
            .is_some_and(|test| test.bound.holds(count(&test.count)))
}

/// Takes one copy out, and says whether there was one.
pub fn remove(cards: &mut Cards, card: CardId) -> bool {
    let place = cards.iter().position(|&other| other == card);
    place.map(|place| cards.swap_remove(place)).is_some()
}
