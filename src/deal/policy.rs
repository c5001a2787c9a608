//! A deck's way of getting an opening hand, compiled.

use super::{Packed, Query, Scope};
use crate::deck::{Deck, MulliganKind, Seat};
use crate::syntax::question::Hold;
use crate::syntax::{Mistake, Problem};

const MAX_MULLIGANS: u32 = 100;
/// Without `hold`, every way to choose the bottomed cards may have to be tried.
const MAX_BOTTOM_CHOICES: f64 = 5_000.0;

#[derive(Clone, Debug)]
pub struct Policy {
    /// `None` also where the deck never takes one.
    pub kind: MulliganKind,
    /// The most mulligans taken, free ones included.
    pub limit: u32,
    pub free: u32,
    pub hold: Option<Vec<Holding>>,
    /// For each card, whether it spares a hand the forced redraw; `None` if there is no such redraw.
    pub must_hold: Option<Vec<bool>>,
    /// The cards that are chosen for the hand and not drawn.
    pub first: Vec<u16>,
    pub prizes: u32,
    /// A card's index for each copy in the deck, with `first` at the front.
    pub copies: Vec<u16>,
    keep: Vec<Keep>,
    hands: [u32; 2],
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

impl Policy {
    pub fn new(deck: &Deck) -> Result<Self, Problem> {
        let (rules, mut policy) = (&deck.rules, Self::without_mulligans(deck));
        let allowed = rules.mulligan != MulliganKind::None
            && rules.mulligan_max != Some(0)
            && !rules.chosen_hand;
        let Some(written) = deck.mulligan.as_ref().filter(|_| allowed) else {
            return Ok(policy);
        };
        let hand = policy.hands[0].max(policy.hands[1]);
        for text in &written.keep {
            let query = Query::new(deck, text, Scope::Keep)
                .map_err(|fault| fault.quoting(text).at("mulligan keep"))?;
            let packed = Packed::new(&query, deck.cards.len(), hand);
            policy.keep.push(Keep {
                packed: packed.map(|packed| (packed, Packed::answers(&query, |_| true))),
                query,
            });
        }
        let holding = |text: &String| {
            Holding::new(deck, text).map_err(|fault| fault.quoting(text).at("mulligan hold"))
        };
        policy.hold = written
            .hold
            .as_ref()
            .map(|hold| hold.iter().map(holding).collect())
            .transpose()?;
        let (usual, most) = match rules.mulligan {
            MulliganKind::Replace if policy.hold.is_some() => (1, 1),
            _ if policy.keep.is_empty() => (0, 0),
            MulliganKind::London => (3, rules.free_mulligans + hand),
            MulliganKind::Redraw => (1, MAX_MULLIGANS),
            MulliganKind::Replace | MulliganKind::None => (1, 1),
        };
        policy.limit = written
            .limit
            .unwrap_or(usual)
            .min(most)
            .min(rules.mulligan_max.unwrap_or(MAX_MULLIGANS));
        if policy.limit > 0 {
            (policy.kind, policy.free) = (rules.mulligan, rules.free_mulligans);
        }
        let bottomed = policy.bottomed_after(policy.limit).min(hand / 2);
        let choices: f64 = (0..bottomed)
            .map(|taken| f64::from(hand - taken) / f64::from(taken + 1))
            .product();
        if policy.hold.is_none() && choices > MAX_BOTTOM_CHOICES {
            let cause = format!(
                "a hand of {hand} has too many ways to bottom cards; set `hold`, or a lower `limit`"
            );
            return Err(Problem::new(cause).at("mulligan"));
        }
        Ok(policy)
    }

    /// The rules' own part alone: the forced redraw, the prizes and a chosen hand.
    pub fn without_mulligans(deck: &Deck) -> Self {
        let rules = &deck.rules;
        let hands =
            [Seat::First, Seat::Second].map(|seat| rules.opening_hand(seat).min(deck.size()));
        let chosen = deck
            .main()
            .filter(|(_, card)| rules.chosen_hand && card.is_first());
        let first: Vec<u16> = chosen
            .map(|(index, _)| index as u16)
            .take(hands[0].max(hands[1]) as usize)
            .collect();
        let mut copies = Vec::with_capacity(deck.size() as usize);
        copies.extend(&first);
        for (index, card) in deck.main() {
            let count =
                card.count as usize - usize::from(first.binary_search(&(index as u16)).is_ok());
            copies.extend(std::iter::repeat_n(index as u16, count));
        }
        let tags: Vec<String> = rules
            .must_hold
            .iter()
            .map(|tag| crate::syntax::fold(tag))
            .collect();
        let applies = !tags.is_empty() && !rules.chosen_hand && !hands.contains(&0);
        let must_hold = applies
            .then(|| {
                deck.cards
                    .iter()
                    .map(|card| tags.iter().any(|tag| card.has_tag(tag)))
                    .collect::<Vec<_>>()
            })
            .filter(|spares| copies.iter().any(|&card| spares[usize::from(card)]));
        let (kind, prizes) = (MulliganKind::None, rules.prizes);
        Self {
            kind,
            limit: 0,
            free: 0,
            hold: None,
            must_hold,
            first,
            prizes,
            copies,
            keep: Vec::new(),
            hands,
        }
    }

    /// The top `cards` of the shuffled deck as a hand, whatever the rules say.
    pub fn top(deck: &Deck, cards: u32) -> Self {
        let hands = [cards.min(deck.size()); 2];
        Self {
            must_hold: None,
            first: Vec::new(),
            prizes: 0,
            hands,
            ..Self::without_mulligans(deck)
        }
    }

    /// The size of a full opening hand.
    #[inline]
    pub fn hand(&self, seat: Seat) -> u32 {
        self.hands[seat as usize]
    }

    /// How many cards go to the bottom after so many mulligans.
    #[inline]
    pub fn bottomed_after(&self, mulligans: u32) -> u32 {
        if self.kind == MulliganKind::London {
            mulligans.saturating_sub(self.free)
        } else {
            0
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
}
