//! One seat's `keep` and `hold`, compiled, and the cards that they choose from a hand.

use super::{Packed, Query, Scope};
use crate::deck::Deck;
use crate::stats::{Generator, below, shuffle_front};
use crate::syntax::question::Hold;
use crate::syntax::{Mistake, Problem};

#[derive(Clone, Debug, Default)]
pub struct Habit {
    pub hold: Option<Vec<Holding>>,
    keep: Vec<Keep>,
}

/// One entry of `hold`.
#[derive(Clone, Debug)]
pub struct Holding {
    pub cards: Vec<bool>,
    pub up_to: u32,
}

#[derive(Clone, Debug)]
struct Keep {
    query: Query,
    packed: Option<(Packed, [Option<bool>; 256])>,
}

impl Holding {
    pub fn new(deck: &Deck, text: &str) -> Result<Self, Mistake> {
        let hold = Hold::parse(text)?;
        Ok(Self {
            cards: deck.matching(&hold.cards)?,
            up_to: hold.up_to.unwrap_or(u32::MAX),
        })
    }
}

impl Habit {
    pub(super) fn new(
        deck: &Deck,
        keep: &[String],
        hold: Option<&[String]>,
        hand: u32,
    ) -> Result<Self, Problem> {
        let mut habit = Self::default();
        for text in keep {
            let query = Query::new(deck, text, Scope::Keep)
                .map_err(|fault| fault.quoting(text).at("mulligan keep"))?;
            let packed = Packed::new(&query, deck.cards.len(), hand);
            habit.keep.push(Keep {
                packed: packed.map(|packed| (packed, Packed::answers(&query, |_| true))),
                query,
            });
        }
        let holding = |text: &String| {
            Holding::new(deck, text).map_err(|fault| fault.quoting(text).at("mulligan hold"))
        };
        habit.hold = hold
            .map(|hold| hold.iter().map(holding).collect())
            .transpose()?;
        Ok(habit)
    }

    /// Holds these very cards and no others.
    pub(super) fn holding(deck: &Deck, cards: &[u16]) -> Self {
        let holding = |&card: &u16| Holding {
            cards: (0..deck.cards.len())
                .map(|other| other == usize::from(card))
                .collect(),
            up_to: cards.iter().filter(|&&other| other == card).count() as u32,
        };
        Self {
            hold: Some(cards.iter().map(holding).collect()),
            keep: Vec::new(),
        }
    }

    /// Whether the hand passes the `keep` that applies after so many mulligans. Without one it fails.
    #[inline]
    pub fn keeps(&self, hand: &[u16], mulligans: u32) -> bool {
        self.keep
            .get(mulligans as usize)
            .or(self.keep.last())
            .is_some_and(|keep| match &keep.packed {
                Some((packed, answers)) => {
                    answers[Packed::reached(packed.count(hand))] == Some(true)
                }
                None => keep.query.holds_of(hand),
            })
    }

    pub fn keep_rules(&self) -> impl Iterator<Item = &Query> {
        self.keep.iter().map(|keep| &keep.query)
    }

    /// Brings the `kept` cards of a London hand to its front.
    pub(super) fn choose(
        &self,
        hand: &mut [u16],
        kept: usize,
        mulligans: u32,
        random: &mut Generator,
    ) {
        let held = self.hold_to_front(hand, kept, random);
        pick(&mut hand[held..], kept - held, random);
        if self.hold.is_some() || self.keeps(&hand[..kept], mulligans) {
            return;
        }
        let mut passing = 0;
        any_choice(hand, kept, 0, &mut |choice| {
            passing += usize::from(self.keeps(choice, mulligans));
            false
        });
        if passing > 0 {
            let mut before = below(random, passing) + 1;
            any_choice(hand, kept, 0, &mut |choice| {
                before -= usize::from(self.keeps(choice, mulligans));
                before == 0
            });
        }
    }

    /// Brings up to `room` cards that `hold` takes to the front, and counts them.
    pub(super) fn hold_to_front(
        &self,
        hand: &mut [u16],
        room: usize,
        random: &mut Generator,
    ) -> usize {
        let mut held = 0;
        for holding in self.hold.iter().flatten() {
            let fits = |card: u16| holding.cards[usize::from(card)];
            let already = hand[..held].iter().filter(|&&card| fits(card)).count();
            let mut end = held;
            for place in held..hand.len() {
                let fitted = fits(hand[place]);
                hand.swap(end, place);
                end += usize::from(fitted);
            }
            let wanted = (holding.up_to as usize)
                .saturating_sub(already)
                .min(room - held);
            if wanted < end - held {
                pick(&mut hand[held..end], wanted, random);
            }
            held += wanted.min(end - held);
        }
        held
    }
}

/// Brings `count` cards, or all there are, to the front at random.
#[inline(always)]
pub(super) fn pick(cards: &mut [u16], count: usize, random: &mut Generator) {
    shuffle_front(random, cards.len(), count, |place, other| {
        cards.swap(place, other)
    });
}

/// Brings each choice of `kept` cards to the front until `accept` takes one, which then stays there.
/// Cards before `from` are not left out again, so that each choice comes once.
fn any_choice(
    hand: &mut [u16],
    kept: usize,
    from: usize,
    accept: &mut impl FnMut(&[u16]) -> bool,
) -> bool {
    if hand.len() == kept {
        return accept(hand);
    }
    let last = hand.len() - 1;
    (from..=kept).any(|left_out| {
        hand[left_out..].rotate_left(1);
        let accepted = any_choice(&mut hand[..last], kept, left_out, accept);
        if !accepted {
            hand[left_out..].rotate_right(1);
        }
        accepted
    })
}
