//! The best policy of a tiny deck, by trying every set of its cards and every order of the rest.

use crate::deal::{Query, Scope, Seen};
use crate::deck::{Deck, MulliganKind, Seat};

/// A set of the deck's copies, a bit for each.
pub type Set = u32;

pub struct Tiny<'a> {
    deck: &'a Deck,
    pub copies: Vec<u16>,
    seat: Seat,
    turn: u32,
    queries: Vec<Query>,
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

fn subsets(of: Set, size: u32) -> impl Iterator<Item = Set> {
    (0..=of).filter(move |set| set & !of == 0 && set.count_ones() == size)
}

fn orders(cards: &[u16]) -> Vec<Vec<u16>> {
    let mut all = vec![Vec::new()];
    for &card in cards {
        let placed = |order: &Vec<u16>| -> Vec<Vec<u16>> {
            (0..=order.len())
                .map(|at| [&order[..at], &[card], &order[at..]].concat())
                .collect()
        };
        all = all.iter().flat_map(placed).collect();
    }
    all
}

impl<'a> Tiny<'a> {
    pub fn new(deck: &'a Deck, seat: Seat, turn: u32) -> Self {
        let copies = deck
            .main()
            .flat_map(|(index, card)| vec![index as u16; card.count as usize]);
        let query = |ask: &str| Query::new(deck, ask, Scope::Game).unwrap();
        Self {
            deck,
            copies: copies.collect(),
            seat,
            turn,
            queries: deck
                .questions
                .iter()
                .map(|question| query(&question.ask))
                .collect(),
        }
    }

    fn all(&self) -> Set {
        (1 << self.copies.len()) - 1
    }

    pub fn cards(&self, set: Set) -> Vec<u16> {
        let places = (0..self.copies.len()).filter(|place| set >> place & 1 == 1);
        places.map(|place| self.copies[place]).collect()
    }

    /// The hands that the rules let stand.
    pub fn hands(&self) -> Vec<Set> {
        let rules = &self.deck.rules;
        let spares = |&card: &u16| {
            let card = &self.deck.cards[usize::from(card)];
            rules.must_hold.iter().any(|tag| card.has_tag(tag))
        };
        let stands =
            |hand: &Set| !self.copies.iter().any(spares) || self.cards(*hand).iter().any(spares);
        subsets(self.all(), rules.opening_hand(self.seat))
            .filter(stands)
            .collect()
    }

    pub fn worth(&self, kept: Set, bottomed: Set) -> f64 {
        let (rules, hand) = (&self.deck.rules, self.cards(kept));
        let mut scores = Vec::new();
        for pile in orders(&self.cards(self.all() & !kept & !bottomed)) {
            for bottom in orders(&self.cards(bottomed)) {
                let (prizes, pile) = pile.split_at(pile.len().min(rules.prizes as usize));
                let cards = [&hand, pile, &bottom].concat();
                let end = |turn| {
                    cards
                        .len()
                        .min(hand.len() + rules.drawn_by(turn, self.seat) as usize)
                };
                let seen = Seen {
                    ends: (0..=4).map(end).collect(),
                    cards: cards.clone(),
                    prizes: prizes.to_vec(),
                };
                let (mut won, mut all) = (0.0, 0.0);
                for (query, question) in self.queries.iter().zip(&self.deck.questions) {
                    won += question.weight
                        * f64::from(query.test(&seen, self.turn, self.seat) == Some(true));
                    all += question.weight;
                }
                scores.push(won / all);
            }
        }
        mean(scores)
    }

    /// The best that keeping this hand gets after so many mulligans.
    pub fn keeping(&self, hand: Set, taken: u32) -> f64 {
        let rules = &self.deck.rules;
        let bottomed = match rules.mulligan {
            MulliganKind::London => taken.saturating_sub(rules.free_mulligans),
            _ => 0,
        };
        let choices = subsets(hand, bottomed.min(hand.count_ones()));
        choices
            .map(|back| self.worth(hand & !back, back))
            .fold(0.0, f64::max)
    }

    /// The best that throwing some of this hand back gets.
    pub fn throwing(&self, hand: Set) -> f64 {
        let pile = self.all() & !hand;
        let after = |back: Set| {
            mean(subsets(pile, back.count_ones()).map(|drawn| self.worth(hand & !back | drawn, 0)))
        };
        let sizes = 1..=hand.count_ones().min(pile.count_ones());
        sizes
            .flat_map(|size| subsets(hand, size))
            .map(after)
            .fold(0.0, f64::max)
    }

    /// What being dealt each hand is worth, from the first to the last.
    pub fn values(&self, limit: u32) -> Vec<f64> {
        let hands = self.hands();
        if self.deck.rules.mulligan == MulliganKind::Replace {
            return vec![mean(
                hands
                    .iter()
                    .map(|&hand| self.keeping(hand, 0).max(self.throwing(hand))),
            )];
        }
        let mut values: Vec<f64> = Vec::new();
        for taken in (0..=limit).rev() {
            let next = values.first().copied().unwrap_or(0.0);
            values.insert(
                0,
                mean(
                    hands
                        .iter()
                        .map(|&hand| self.keeping(hand, taken).max(next)),
                ),
            );
        }
        values
    }
}
