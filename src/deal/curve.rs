//! A small question asked of many dealt hands, on several turns at once.
//!
//! A threshold once reached stays reached, so all that matters of a deal is how many draws each one
//! waited for. Deals are counted by those waits, a byte each, and the turns are read off at the end.

use rustc_hash::FxHashMap;

use super::packed::{LOW_BITS, TOP_BITS};
use super::{Opening, Packed, Policy, Query};
use crate::deck::{Rules, Seat};
use crate::stats::Generator;
use crate::syntax::question::Time;

/// A packed question sees no more cards than this, so any further draws find the deck empty.
const MOST_DRAWS: u32 = 127;

pub struct Curve<'a> {
    policy: &'a Policy,
    packed: &'a Packed,
    seat: Seat,
    draws: u32,
    /// The bytes of the thresholds that look at the prizes.
    prized: u64,
    turns: Vec<Turn>,
}

struct Turn {
    /// The longest wait that each threshold is allowed.
    patience: u64,
    answers: [Option<bool>; 256],
}

/// A one in the byte of each threshold that `counts` has not reached.
#[inline]
fn short(counts: u64) -> u64 {
    !counts >> 7 & LOW_BITS
}

impl<'a> Curve<'a> {
    pub fn new(
        query: &Query,
        packed: &'a Packed,
        rules: &Rules,
        policy: &'a Policy,
        seat: Seat,
        turns: &[u32],
    ) -> Self {
        let drawn = |turn| rules.drawn_by(turn, seat).min(MOST_DRAWS);
        let turn = |&asked: &u32| {
            let patience = packed.times.iter().map(|&(time, bytes)| match time {
                None => bytes & (LOW_BITS * u64::from(drawn(asked))),
                Some(Time::Turn(turn)) => bytes & (LOW_BITS * u64::from(drawn(turn))),
                Some(Time::Prizes) => 0,
            });
            let answers = Packed::answers(query, |payment| payment.is_due(asked, seat));
            Turn {
                patience: patience.sum(),
                answers,
            }
        };
        let prized = packed
            .times
            .iter()
            .find(|(time, _)| *time == Some(Time::Prizes));
        Self {
            policy,
            packed,
            seat,
            draws: drawn(query.last_turn().max(turns.last().copied().unwrap_or(0))),
            prized: prized.map_or(0, |(_, bytes)| *bytes),
            turns: turns.iter().map(turn).collect(),
        }
    }

    /// Deals so many hands, and tells `note` a turn's place, an answer on that turn, and how many gave it.
    pub fn sample(
        &self,
        hands: u64,
        mut random: Generator,
        mut note: impl FnMut(usize, Option<bool>, u64),
    ) {
        const USUAL_KINDS: usize = 400;
        let mut kinds =
            FxHashMap::<u64, u64>::with_capacity_and_hasher(USUAL_KINDS, <_>::default());
        let mut opening = Opening::default();
        for _ in 0..hands {
            self.policy.deal(self.seat, &mut random, &mut opening);
            *kinds
                .entry(self.waits(&mut opening, &mut random))
                .or_default() += 1;
        }
        for (waits, hands) in kinds {
            for (place, turn) in self.turns.iter().enumerate() {
                note(
                    place,
                    turn.answers[Packed::reached((turn.patience | TOP_BITS) - waits)],
                    hands,
                );
            }
        }
    }

    /// The draws that each threshold takes; one more than were due if it is never reached.
    #[inline]
    fn waits(&self, opening: &mut Opening, random: &mut Generator) -> u64 {
        let (words, mut counts) = (self.packed.words(), self.packed.count(opening.hand()));
        let (mut waits, mut left) = (0, u64::from(self.draws) + 1);
        opening.draw(self.draws as usize, random, |card| {
            waits += short(counts);
            counts += words[usize::from(card)];
            left -= 1;
        });
        waits += left * short(counts);
        if self.prized == 0 {
            return waits;
        }
        waits & !self.prized | short(self.packed.count(opening.prizes())) & self.prized
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::deal::{Scope, Seen};
    use crate::deck::Deck;
    use crate::stats::stream;

    #[test]
    fn agrees_with_asking_each_deal_on_each_turn() {
        const HANDS: u64 = 300;
        let cards = "[[cards]]\nname = 'a'\ncount = 8\n[[cards]]\nname = 'b'\ncount = 2\n[[cards]]\nname = 'c'\ncount = 9";
        let rules = "game = 'magic'\n[rules]\nprizes = 3\n[mulligan]\nkeep = 'a = 3'\n";
        let deck = Deck::from_toml(&format!("{rules}{cards}"));
        let (policy, seat) = (Policy::new(&deck).unwrap(), Seat::First);
        // The deck runs out on the way, and the last turn is past what a byte can count.
        let turns = [0, 1, 2, 5, 9, 11, 14, 200];
        for text in [
            "a >= 5 and b",
            "a = 4 by turn 2 or b >= 2 given c >= 4",
            "b in prizes or a >= 8",
            "a >= 9",
        ] {
            let query = Query::new(&deck, text, Scope::Game).unwrap();
            let packed = Packed::new(&query, deck.cards.len(), deck.size()).unwrap();
            let (mut fast, mut slow) = (BTreeMap::new(), BTreeMap::new());
            let note = |place, answer, hands| *fast.entry((place, answer)).or_insert(0) += hands;
            Curve::new(&query, &packed, &deck.rules, &policy, seat, &turns).sample(
                HANDS,
                stream(1, 0, 0),
                note,
            );
            let (mut random, mut opening, mut seen) =
                (stream(1, 0, 0), Opening::default(), Seen::default());
            for _ in 0..HANDS {
                policy.deal(seat, &mut random, &mut opening);
                opening.draw_turns(&deck.rules, seat, 200, &mut random, &mut seen);
                for (place, &turn) in turns.iter().enumerate() {
                    *slow
                        .entry((place, query.test(&seen, turn, seat)))
                        .or_insert(0) += 1;
                }
            }
            assert_eq!(fast, slow, "{text}");
        }
    }
}
