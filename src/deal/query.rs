//! A question compiled against a deck: a formula over "at least so many of these cards".

use smallvec::SmallVec;

use super::Seen;
use crate::deck::Seat;
use crate::syntax::Span;
use crate::syntax::cost::Cost;
use crate::syntax::question::{Place, Question, Time};

/// What a question is asked of, which decides whether it may name a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Game,
    /// An opening hand, for a mulligan.
    Keep,
    /// The top cards of the deck.
    Cards,
}

#[derive(Clone, Debug)]
pub struct Query {
    pub source: Question,
    pub tallies: Vec<Tally>,
    pub thresholds: Vec<Threshold>,
    pub payments: Vec<Payment>,
    pub fillings: Vec<Filling>,
    pub ask: Node,
    pub given: Node,
    /// For each card, the first card of its name. Empty unless names are counted.
    pub name_of: Vec<u16>,
}

/// Something that is counted: the copies, names or numbers of some cards in a place, at a time or the turn asked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tally {
    /// For each card of the deck, in any zone, whether it counts.
    pub cards: Vec<bool>,
    pub names: bool,
    /// In a sum, what each card adds. Otherwise empty, and each that counts adds 1.
    pub amounts: Vec<u32>,
    pub place: Place,
    pub time: Option<Time>,
}

impl Tally {
    /// What one copy of the card adds, names aside.
    #[inline]
    pub fn amount(&self, card: usize) -> u32 {
        let amount = self.amounts.get(card).copied();
        amount.unwrap_or_else(|| self.cards[card].into())
    }
}

/// A tally reaches `least`, which is above 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threshold {
    pub tally: usize,
    pub least: u32,
}

#[derive(Clone, Debug)]
pub struct Payment {
    pub cost: Cost,
    /// The card that it is for. In played games, mana that is only for some cards needs to know.
    pub purpose: Option<u16>,
    pub time: Option<Time>,
    /// For each seat, the first turn with enough land drops or mana.
    pub earliest: [u32; 2],
}

/// Slots with too many overlaps to write out as thresholds: each is a tally and the cards it takes.
#[derive(Clone, Debug)]
pub struct Filling(pub Vec<Threshold>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    Sure(bool),
    Reach(usize),
    Not(Box<Node>),
    /// At least so many of the parts hold.
    Of(usize, Vec<Node>),
    /// A payment, and what it needs of the lands seen.
    Pay(usize, Box<Node>),
    Fill(usize),
}

impl Node {
    /// Whether the formula holds. `leaf` answers for `Reach`, `Fill` and `Pay`; where it leaves a
    /// payment open, the lands decide.
    pub fn holds(&self, leaf: &impl Fn(&Self) -> Option<bool>) -> bool {
        match self {
            Self::Sure(sure) => *sure,
            Self::Not(inner) => !inner.holds(leaf),
            Self::Of(needed, parts) if *needed == parts.len() => {
                parts.iter().all(|part| part.holds(leaf))
            }
            Self::Of(needed, parts) => {
                parts
                    .iter()
                    .filter(|part| part.holds(leaf))
                    .take(*needed)
                    .count()
                    == *needed
            }
            Self::Pay(_, lands) => leaf(self).unwrap_or_else(|| lands.holds(leaf)),
            Self::Reach(_) | Self::Fill(_) => leaf(self) == Some(true),
        }
    }
}

impl Payment {
    /// The turn of the payment, when `asked` is the turn being asked about.
    pub fn turn(&self, asked: u32) -> u32 {
        if let Some(Time::Turn(turn)) = self.time {
            turn
        } else {
            asked
        }
    }

    pub fn is_due(&self, asked: u32, seat: Seat) -> bool {
        self.turn(asked) >= self.earliest[seat as usize]
    }
}

impl Query {
    /// Whether it asks what only playing can tell.
    pub fn needs_play(&self) -> bool {
        self.tallies.iter().any(|tally| tally.place != Place::Seen)
    }

    /// Whether, once it holds, nothing that happens later in a game can make it fail.
    pub fn stays_true(&self) -> bool {
        fn only_grows(node: &Node) -> bool {
            match node {
                Node::Not(_) | Node::Pay(..) => false,
                Node::Of(_, parts) => parts.iter().all(only_grows),
                Node::Sure(_) | Node::Reach(_) | Node::Fill(_) => true,
            }
        }
        let is_kept = |tally: &Tally| matches!(tally.place, Place::Seen | Place::Cast);
        self.given == Node::Sure(true) && only_grows(&self.ask) && self.tallies.iter().all(is_kept)
    }

    /// Whether it has no `given`, and more cards or mana can never make it fail.
    pub fn only_asks_for_more(&self) -> bool {
        fn is_positive(node: &Node) -> bool {
            match node {
                Node::Not(_) => false,
                Node::Of(_, parts) => parts.iter().all(is_positive),
                _ => true,
            }
        }
        self.given == Node::Sure(true) && is_positive(&self.ask)
    }

    /// Whether the question holds on `turn`; `None` if its `given` does not.
    pub fn test(&self, seen: &Seen, turn: u32, seat: Seat) -> Option<bool> {
        self.decide(
            |tally| seen.at(tally.time, turn),
            |payment| (!payment.is_due(turn, seat)).then_some(false),
        )
    }

    /// Whether a question without times holds of these cards.
    pub fn holds_of(&self, cards: &[u16]) -> bool {
        self.decide(|_| cards, |_| None) == Some(true)
    }

    /// Whether the question holds; `None` if its `given` does not. `cards_at` gives the cards in a
    /// tally's place at its time. Where `paid` leaves a payment open, the lands seen decide.
    pub fn decide<'a>(
        &self,
        cards_at: impl Fn(&Tally) -> &'a [u16],
        paid: impl Fn(&Payment) -> Option<bool>,
    ) -> Option<bool> {
        let leaf = |node: &Node| match *node {
            Node::Reach(index) => {
                let Threshold { tally, least } = self.thresholds[index];
                let tally = &self.tallies[tally];
                Some(self.reaches(tally, cards_at(tally), least as usize))
            }
            Node::Fill(index) => {
                let Filling(slots) = &self.fillings[index];
                Some(self.fills(slots, cards_at(&self.tallies[slots[0].tally])))
            }
            Node::Pay(index, _) => paid(&self.payments[index]),
            _ => None,
        };
        self.given.holds(&leaf).then(|| self.ask.holds(&leaf))
    }

    pub fn reaches(&self, tally: &Tally, cards: &[u16], least: usize) -> bool {
        let fitting = cards.iter().filter(|&&card| tally.cards[usize::from(card)]);
        if !tally.names {
            let amounts = fitting.map(|&card| tally.amount(card.into()) as usize);
            return amounts.fold(0, usize::saturating_add) >= least;
        }
        let mut names: SmallVec<[u16; 32]> = fitting
            .map(|&card| self.name_of[usize::from(card)])
            .collect();
        names.sort_unstable();
        names.dedup();
        names.len() >= least
    }

    /// Whether each slot can have cards of its own.
    pub fn fills(&self, slots: &[Threshold], cards: &[u16]) -> bool {
        if slots.iter().map(|slot| u64::from(slot.least)).sum::<u64>() > cards.len() as u64 {
            return false;
        }
        let fits = |slot: usize, place: usize| {
            self.tallies[slots[slot].tally].cards[usize::from(cards[place])]
        };
        let mut owners = vec![None; cards.len()];
        let mut wanted = slots
            .iter()
            .enumerate()
            .flat_map(|(index, slot)| (0..slot.least).map(move |_| index));
        wanted.all(|slot| claim(slot, &mut owners, &mut vec![false; slots.len()], &fits))
    }

    /// The last turn that the question names.
    pub fn last_turn(&self) -> u32 {
        let turn = |time: &Option<(Time, Span)>| {
            if let Some((Time::Turn(turn), _)) = time {
                *turn
            } else {
                0
            }
        };
        self.source
            .terms
            .iter()
            .map(|term| turn(&term.time))
            .max()
            .unwrap_or(0)
    }

    /// Whether the question looks at this card.
    pub fn mentions(&self, card: usize) -> bool {
        self.tallies.iter().any(|tally| tally.cards[card])
    }
}

/// Finds one more card for `slot`, taking it from a slot that can find another if it must.
fn claim(
    slot: usize,
    owners: &mut [Option<usize>],
    asked: &mut [bool],
    fits: &impl Fn(usize, usize) -> bool,
) -> bool {
    asked[slot] = true;
    let free = (0..owners.len()).find(|&place| owners[place].is_none() && fits(slot, place));
    let place = free.or_else(|| {
        (0..owners.len()).find(|&place| {
            fits(slot, place)
                && owners[place]
                    .is_some_and(|owner| !asked[owner] && claim(owner, owners, asked, fits))
        })
    });
    place.inspect(|&place| owners[place] = Some(slot)).is_some()
}
