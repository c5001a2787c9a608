//! How well a position has grown, in mana: what the pilot plays for when no question tells two
//! positions apart.

use super::forecast::View;
use super::notes::Note;
use crate::game::cards::{Price, Spec};
use crate::game::pile::CardId;
use crate::syntax::cost::COLOURS;

/// A source of mana, beside the worth of its card.
const SOURCE: f32 = 2.5;
/// Mana that can be had once. It is spent only on something that gains more.
const ONE_SHOT: f32 = 1.2;
/// A card in hand. One that only finds others is worth a little less, so that it is played.
const CARD: f32 = 0.4;
const FINDER: f32 = 0.36;
/// A spell that puts a card into play waits for one that costs so much more than itself.
const SHORTCUT: f32 = 2.0;
const FAR_OFF: f32 = 0.25;
/// A land in hand, by how many sources come before it.
const LANDS: [f32; 7] = [0.9, 0.9, 0.8, 0.6, 0.42, 0.25, 0.15];
const GLIMPSE: f32 = 0.12;
/// Mana left over in a deck-building game, where to spend it is to buy a card.
const UNSPENT: f32 = 0.1;
const LIFE: f32 = 0.02;
/// More cards in hand, and more glimpses, add nothing.
const FULL_HAND: usize = 10;
const MOST_GLIMPSES: u32 = 5;

impl View<'_, '_> {
    pub fn growth(&self) -> f32 {
        let (me, notes) = (self.game.me(), self.notes);
        let gained = me.status.ramp as f32 - me.status.forfeited as f32;
        let mut worth = SOURCE * gained - LIFE * me.status.life_paid as f32;
        worth += ONE_SHOT * f32::from(me.status.coin);
        let (mut sources, mut colours) = (me.status.ramp + self.granted(1), [0u8; COLOURS.len()]);
        for held in &me.play {
            let note = notes.of(held.card);
            worth += in_play(me.spec(held.card), note) + SOURCE * f32::from(held.boosts);
            sources += note.mana + u32::from(held.boosts) + u32::from(note.fetch.is_some());
            for colour in note.colours.colours() {
                colours[colour] = colours[colour].saturating_add(1);
            }
        }
        worth += 0.04 * colours.iter().filter(|&&sources| sources > 0).count() as f32;
        for &card in &me.played[me.turn_start..] {
            let spec = me.spec(card);
            if notes.of(card).is_plain && !spec.stays() {
                worth += spec.cost as f32 + 0.5;
            }
        }
        let glimpses: u32 = me.glimpses.iter().map(|glimpse| glimpse.cards).sum();
        if me.hand.len() < FULL_HAND + 2 {
            worth += GLIMPSE * glimpses.min(MOST_GLIMPSES) as f32;
        }
        // A hand that is discarded anyway is worth nothing.
        if self.game.rules.discard_hand {
            return worth - UNSPENT * me.status.mana as f32;
        }
        worth
            + CARD * me.delayed.len() as f32
            + self.in_hand(sources, colours)
            + self.still_to_play()
    }

    /// The hand and the known top of the pile, each card beside what an unknown one would be worth.
    fn in_hand(&self, sources: u32, colours: [u8; COLOURS.len()]) -> f32 {
        let (me, notes) = (self.game.me(), self.notes);
        let lands = me
            .hand
            .iter()
            .filter(|&&card| !notes.of(card).lands.is_empty())
            .count() as u32;
        let land = |before: u32| LANDS[(before as usize).min(LANDS.len() - 1)];
        let share = if me.table.spec(notes.shares.a_land).is_land {
            notes.shares.lands
        } else {
            0.0
        };
        let unknown = share * land(sources + lands) + (1.0 - share) * FINDER * 0.98;
        let mut before = sources;
        let mut worth_of = |card: CardId| {
            let (note, spec) = (notes.of(card), me.spec(card));
            if card == me.table.unknown() {
                return unknown;
            } else if !note.lands.is_empty() {
                before += 1;
                // A land that enters tapped is best played on a turn with nothing else to do.
                return land(before - 1) - 0.1 * note.tapped
                    + 0.02 * note.colours.0.count_ones().min(3) as f32;
            }
            let lacking: u8 = note
                .pips
                .iter()
                .zip(colours)
                .map(|(&pips, have)| pips.saturating_sub(have).min(2))
                .sum();
            let wait = spec.cost.saturating_sub(sources + 1);
            let worth = match note.gain.at_once.saturating_sub(note.gain.cost) {
                net @ 1.. if note.gain.lasting == 0 => ONE_SHOT * net as f32 + 0.1,
                _ if note.gain.puts && !spec.stays() => spec.cost as f32 + SHORTCUT,
                _ if spec.cost > sources + lands + 2 => FAR_OFF,
                _ if is_finder(spec, note) => FINDER,
                _ => CARD,
            };
            worth - 0.07 * f32::from(lacking) / (1 + wait) as f32 - 0.001 * spec.cost.min(20) as f32
        };
        let held: f32 = me
            .hand
            .iter()
            .take(FULL_HAND)
            .map(|&card| worth_of(card))
            .sum();
        let leaders: f32 = me.leaders.iter().map(|&card| worth_of(card)).sum();
        let (mut top, mut weight) = (0.0, 1.0);
        for &card in me.pile.top.iter().rev().take(4) {
            top += weight * (worth_of(card) - unknown);
            weight *= 0.8;
        }
        held + leaders + top
    }

    /// What the mana left can still buy in this turn.
    fn still_to_play(&self) -> f32 {
        let (game, me, notes) = (self.game, self.game.me(), self.notes);
        let mut purse = game.purse(None, None, false);
        let lands = self.is_open
            && me.status.drops > 0
            && me.hand.iter().any(|&card| notes.of(card).is_drop);
        let landed = if lands { SOURCE - 0.5 } else { 0.0 };
        purse.wild += u32::from(lands);
        let mana = purse.total();
        if mana == 0 {
            return landed;
        }
        let is_bought = |&&card: &&CardId| {
            let (note, spec) = (notes.of(card), me.spec(card));
            (note.is_plain || self.is_open && note.lands.is_empty())
                && spec.cost <= mana
                && spec
                    .ways
                    .first()
                    .is_some_and(|way| !way.bill.has(&Price::Target) && purse.pays(&way.bill.mana))
                && game.allows(card)
        };
        let costs = me
            .hand
            .iter()
            .take(2 * FULL_HAND)
            .chain(&me.leaders)
            .filter(is_bought)
            .map(|&card| me.spec(card).cost);
        landed + 0.95 * best_fill(costs, mana) as f32
    }
}

fn is_finder(spec: &Spec, note: &Note) -> bool {
    !note.is_plain && (note.is_spent_in_use || !spec.stays())
}

fn in_play(spec: &Spec, note: &Note) -> f32 {
    match note.fetch {
        // A little more than the land that it finds, so that it waits until it knows what it needs.
        Some(fetch) if note.mana == 0 && !fetch.is_tapped => SOURCE + 0.55,
        _ if note.one_shot > 0 && note.mana == 0 => ONE_SHOT * note.one_shot as f32,
        _ if note.is_spent_in_use && note.mana == 0 && !spec.takes_room => FINDER + 0.02,
        _ if note.fetch.is_some() && note.mana == 0 => CARD + 0.1,
        // It is in the deck for the mana that it gives from the hand.
        _ if note.gain.at_once > 0 && note.gain.cost == 0 && spec.cost > 0 => CARD,
        // A land that makes nothing still beats a drop that is lost.
        _ if spec.is_land => 0.5 + SOURCE * (note.mana as f32).max(0.4),
        _ => 0.5 + spec.cost as f32 + SOURCE * (note.mana + note.drops_each_turn) as f32,
    }
}

/// The most of `mana` that some of these costs add up to.
pub fn best_fill(costs: impl Iterator<Item = u32>, mana: u32) -> u32 {
    if mana >= u128::BITS {
        return costs.fold(0, |spent, cost| {
            if spent + cost <= mana {
                spent + cost
            } else {
                spent
            }
        });
    }
    // Bit n is set if some of the costs add up to n.
    let sums = costs
        .filter(|&cost| cost <= mana)
        .fold(1u128, |sums, cost| sums | sums << cost);
    (sums & (u128::MAX >> (u128::BITS - 1 - mana))).ilog2()
}
