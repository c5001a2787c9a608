//! What a deck asks of its dice: in round 1, as upkeep, and for each drawn card.

use rustc_hash::FxHashSet;

use crate::deal::pay::{Sources, can_pay};
use crate::deck::{Card, Deck, MAX_DICE, Pays, Rules, Seat, Zone};
use crate::syntax::Problem;
use crate::syntax::cost::DiceType;
use crate::syntax::cost::{Cost, Faces, MAX_DICE_TYPES};

/// The most cards in a drawn hand: choosing which of them to play takes time 2^cards.
pub const MAX_HAND: u32 = 10;

#[derive(Clone, Debug)]
pub struct Costs {
    /// `None` until the First Five is chosen.
    pub round_one: Option<Cost>,
    pub upkeep: Cost,
    pub pile: Vec<Drawn>,
    /// The cards drawn in a round: the whole pile if it is smaller than a hand.
    pub hand: u32,
}

/// A card of the draw pile.
#[derive(Clone, Debug)]
pub struct Drawn {
    pub card: usize,
    pub copies: u32,
    /// Its `cost` and its `repeat` once.
    pub cost: Cost,
}

impl Costs {
    pub fn of(deck: &Deck) -> Result<Self, Problem> {
        let rules = &deck.rules;
        check_game(deck)?;
        let (mut round_one, mut upkeep, mut pile) = (Cost::default(), Cost::default(), Vec::new());
        for (index, card) in deck.cards.iter().enumerate() {
            add_times(&mut round_one, &card.cost, card.is_chosen(rules).into());
            add_times(
                &mut round_one,
                &card.repeat,
                card.is_used_at_start(rules).into(),
            );
            add_times(&mut upkeep, &card.repeat, card.uses(rules));
            if let copies @ 1.. = copies_in_pile(card, rules) {
                let mut cost = Cost::default();
                card.cost
                    .iter()
                    .chain(&card.repeat)
                    .for_each(|part| cost.add(part));
                cost.symbols.sort_unstable();
                pile.push(Drawn {
                    card: index,
                    copies,
                    cost,
                });
            }
        }
        let hand = rules
            .draws_on(2, Seat::First)
            .min(pile.iter().map(|drawn| drawn.copies).sum());
        Ok(Self {
            round_one: has_first_five(deck).then_some(round_one),
            upkeep,
            pile,
            hand,
        })
    }

    pub fn pile_size(&self) -> u32 {
        self.pile.iter().map(|drawn| drawn.copies).sum()
    }

    pub fn check_hand(&self) -> Result<(), Problem> {
        if self.hand > MAX_HAND {
            return Err(Problem::new(format!(
                "a drawn hand of {} cards is too large to analyse: the limit is {MAX_HAND}; lower `refill` or `draw`",
                self.hand
            )));
        }
        Ok(())
    }
}

pub fn check_game(deck: &Deck) -> Result<(), Problem> {
    if deck.rules.pays == Pays::Dice {
        return Ok(());
    }
    Err(Problem::new(format!(
        "{} is not played with dice; choose a game that is, as with `--game ashes`",
        deck.game.name
    )))
}

/// Adds a cost some times over. Symbols that no pool is large enough for are only counted.
fn add_times(bill: &mut Cost, cost: &Option<Cost>, times: u32) {
    const PLENTY: u32 = 1_000_000_000;
    let Some(cost) = cost else { return };
    for _ in 0..times {
        if bill.symbols.len() > MAX_DICE as usize {
            bill.any += cost.total();
        } else {
            bill.add(cost);
        }
        bill.any = bill.any.min(PLENTY);
    }
}

pub fn copies_in_pile(card: &Card, rules: &Rules) -> u32 {
    if card.zone == Zone::Main {
        card.count - u32::from(card.is_chosen(rules))
    } else {
        0
    }
}

/// The cards that are marked for the chosen opening hand, however many they are.
pub fn first_five(deck: &Deck) -> Vec<usize> {
    deck.main()
        .filter(|(_, card)| card.is_chosen(&deck.rules))
        .map(|(index, _)| index)
        .collect()
}

/// Whether the marked cards are a whole opening hand of different names.
fn has_first_five(deck: &Deck) -> bool {
    let chosen = first_five(deck);
    let names: FxHashSet<&str> = chosen
        .iter()
        .map(|&card| deck.cards[card].key.as_str())
        .collect();
    deck.rules.chosen_hand
        && chosen.len() == deck.rules.hand as usize
        && names.len() == chosen.len()
}

/// What the chosen opening hand is called.
pub fn opener_name(rules: &Rules) -> &'static str {
    if rules.hand == 5 {
        "First Five"
    } else {
        "opening hand"
    }
}

/// The dice as sources that show any face.
pub fn at_will(dice: &[u32]) -> smallvec::SmallVec<[Sources; MAX_DICE_TYPES]> {
    let held = dice.iter().enumerate().filter(|(_, count)| **count > 0);
    held.map(|(kind, &count)| (Faces::of_type(kind), count))
        .collect()
}

/// Both faces of every type of which there are any dice.
pub fn held_faces(dice: &[u32]) -> Faces {
    let held = (0..dice.len()).filter(|&kind| dice[kind] > 0);
    held.fold(Faces::NONE, |all, kind| all | Faces::of_type(kind))
}

pub fn pays_by_type(cost: &Cost, dice: &[u32]) -> bool {
    can_pay(cost, &at_will(dice))
}

/// Both faces of every type that a symbol names.
pub fn either_face(symbol: Faces) -> Faces {
    const CLASS_FACES: u32 = 0x5555_5555;
    Faces(((symbol.0 | symbol.0 >> 1) & CLASS_FACES) * 3)
}

/// "3 illusion, 6 natural", or "no dice".
pub fn pool_in_words(rules: &Rules, dice: &[u32]) -> String {
    let parts: Vec<String> = DiceType::held(&rules.dice_types, dice)
        .map(|(name, count)| format!("{count} {name}"))
        .collect();
    if parts.is_empty() {
        "no dice".into()
    } else {
        parts.join(", ")
    }
}

/// "illusion", or "illusion or time".
pub fn types_in_words(rules: &Rules, symbol: Faces) -> String {
    symbol
        .dice_types()
        .map(|kind| rules.dice_types[kind].name.as_str())
        .collect::<Vec<_>>()
        .join(" or ")
}

/// The ways to choose `k` of `n`; a whole number, so that sums of them tie exactly.
pub fn choose(n: u32, k: u32) -> f64 {
    if k > n {
        return 0.0;
    }
    (0..k).fold(1.0, |ways, step| {
        ways * f64::from(n - step) / f64::from(step + 1)
    })
}
