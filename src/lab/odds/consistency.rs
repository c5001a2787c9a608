//! How often key cards turn up.

use super::oracle::{Oracle, Setting};
use crate::deck::{Deck, MAX_CARDS, Rules, Seat};
use crate::stats::{Figure, Progress, at_least_one};
use crate::syntax::question::{Term, Test, check_turn};
use crate::syntax::selector::{Bound, Form, Selector};
use crate::syntax::{Problem, plural};

/// The key cards among some cards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyOdds {
    /// The cards looked at, before any mulligan.
    pub cards: u32,
    pub at_least_one: Figure,
    pub average: Figure,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Consistency {
    pub size: u32,
    pub keys: u32,
    pub opening: KeyOdds,
    /// Among all cards seen by the turn.
    pub seen: KeyOdds,
    /// Among the cards now held, if their number was given.
    pub in_hand: Option<KeyOdds>,
    /// The chance of a key card among those seen, from turn 0 to at least 10.
    pub by_turn: Vec<Figure>,
    pub warnings: Vec<String>,
}

impl Consistency {
    /// By the cards in hand where they were given, else by the cards seen.
    pub fn turn(&self) -> KeyOdds {
        self.in_hand.unwrap_or(self.seen)
    }

    /// The mean of the chances in the opening hand and on the turn.
    pub fn score(&self) -> f64 {
        f64::midpoint(
            self.opening.at_least_one.value,
            self.turn().at_least_one.value,
        )
    }
}

/// A deck of which only two numbers are known. The default is what Reset restores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Calculator {
    pub size: u32,
    pub keys: u32,
    pub hand: u32,
    pub turn: u32,
    pub in_hand: Option<u32>,
}

impl Default for Calculator {
    fn default() -> Self {
        Self {
            size: 60,
            keys: 12,
            hand: 7,
            turn: 1,
            in_hand: None,
        }
    }
}

impl Calculator {
    /// The rules say how many cards are drawn each turn; `Rules::default()` is the generic game.
    pub fn calculate(&self, rules: &Rules, seat: Seat) -> Result<Consistency, Problem> {
        let Self {
            size,
            keys,
            hand,
            turn,
            in_hand,
        } = *self;
        if size > MAX_CARDS {
            return Err(format!("{size} cards are too many: the limit is {MAX_CARDS}").into());
        }
        if keys > size {
            return Err(format!(
                "a deck of {} cannot hold {}",
                plural(size, "card"),
                plural(keys, "key card")
            )
            .into());
        }
        check_turn(turn)?;
        let among = |cards: u32| KeyOdds {
            cards: cards.min(size),
            at_least_one: Figure::exact(at_least_one(size, keys, cards)),
            average: Figure::exact(f64::from(cards.min(size) * keys) / f64::from(size.max(1))),
        };
        let seen = |turn| hand.saturating_add(rules.drawn_by(turn, seat));
        let most = seen(turn).max(in_hand.unwrap_or(0));
        let too_many =
            format!("{most} cards are more than the deck's {size}, so the whole deck is counted");
        Ok(Consistency {
            size,
            keys,
            opening: among(hand),
            seen: among(seen(turn)),
            in_hand: in_hand.map(among),
            by_turn: (0..=turn.max(10))
                .map(|turn| among(seen(turn)).at_least_one)
                .collect(),
            warnings: (most > size).then_some(too_many).into_iter().collect(),
        })
    }
}

/// The odds of the cards tagged `key`, under the deck's mulligan. `in_hand` is the cards now held.
pub fn consistency(
    deck: &Deck,
    setting: &Setting,
    in_hand: Option<u32>,
    progress: &Progress,
) -> Result<Consistency, Problem> {
    let (seat, turn) = (setting.seat, setting.turn);
    let keys = deck
        .main()
        .filter(|(_, card)| card.has_tag("key"))
        .map(|(_, card)| card.count)
        .sum();
    let calculator = Calculator {
        size: deck.size(),
        keys,
        hand: deck.rules.opening_hand(seat),
        turn,
        in_hand,
    };
    let mut plain = calculator.calculate(&deck.rules, seat)?;
    if keys == 0 {
        plain.warnings.push("no card is tagged `key`".into());
        return Ok(plain);
    }
    let oracle = Oracle::new(
        deck,
        &Setting {
            cards: None,
            ..*setting
        },
        progress,
    )?;
    let key = Selector::named("key", Form::Tag);
    let fits: Vec<bool> = deck.cards.iter().map(|card| card.has_tag("key")).collect();
    let query = oracle
        .query_of([Term::new(Test::Count(key.clone(), Bound::at_least(1)))])
        .map_err(|mistake| mistake.message)?;
    let curve = oracle.curve(&query, seat, &oracle.curve_turns(), &mut |_| {})?;
    let by_turn: Vec<Figure> = curve.into_iter().map(Option::unwrap_or_default).collect();
    let is_fair = oracle.policy.limit == 0
        && oracle.policy.must_hold.is_none()
        && oracle.policy.first.is_empty();
    let by = |turn: u32| {
        let cards = oracle.most_seen(seat, turn);
        let average = if is_fair && !by_turn[0].sampled {
            Figure::exact(f64::from(cards * keys) / f64::from(deck.size()))
        } else {
            oracle.spread(&key, &fits, turn)?.mean
        };
        Ok::<_, Problem>(KeyOdds {
            cards,
            at_least_one: by_turn[turn as usize],
            average,
        })
    };
    Ok(Consistency {
        opening: by(0)?,
        seen: by(turn)?,
        by_turn,
        ..plain
    })
}
