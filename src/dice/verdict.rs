//! The cost equation in words: which type is overloaded, and which die to move.

use super::splits::{EFFORT, Loads, Share, assign, excess, unpaid};
use crate::deck::Deck;
use crate::syntax::plural;

#[derive(Clone, Debug, PartialEq)]
pub struct TypeLoad {
    /// An index into the rules' `dice_types`.
    pub kind: usize,
    pub name: String,
    pub dice: u32,
    pub open: i64,
    pub set: u32,
    pub costs: u32,
    pub capacity: f64,
    /// The open dice that its costs call for, and that rounded up.
    pub exact_need: f64,
    pub need: u32,
    /// The exact chance that a drawn hand has more symbols of the type than it has open dice;
    /// `None` if the hand is too large to analyse.
    pub overdraw: Option<f64>,
}

impl TypeLoad {
    pub fn is_overloaded(&self) -> bool {
        f64::from(self.costs) > self.capacity + 1e-6
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The most overloaded type, as an index into the rules' `dice_types`.
    pub overloaded: Option<usize>,
    /// The sum over the types of `costs` beyond `capacity`.
    pub excess: f64,
    /// The one die whose move lowers the excess most.
    pub best_move: Option<Move>,
    /// Such as "Illusion is overloaded: 13 costs, capacity 10.5."
    pub finding: String,
    /// Such as "Move a die from sympathy to illusion."
    pub advice: Option<String>,
    /// The gist of both, for one short line.
    pub brief: String,
}

/// One die of one type exchanged for one of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: usize,
    pub to: usize,
}

impl Move {
    pub fn applied(self, dice: &[u32]) -> Vec<u32> {
        let mut dice = dice.to_vec();
        dice[self.from] -= 1;
        dice[self.to] += 1;
        dice
    }
}

pub fn verdict(deck: &Deck, types: &[TypeLoad], shares: &[Share], loads: &Loads) -> Verdict {
    let excess = excess(loads, &deck.dice, deck.rules.dice_ratio);
    let beyond = |load: &TypeLoad| f64::from(load.costs) - load.capacity;
    let overloaded = types.iter().rev().filter(|load| load.is_overloaded());
    let Some(worst) = overloaded.max_by(|one, other| beyond(one).total_cmp(&beyond(other))) else {
        let finding = if types.iter().all(|load| load.costs == 0) {
            "No drawn card needs a type of die."
        } else {
            "No type is overloaded."
        };
        return Verdict {
            overloaded: None,
            excess,
            best_move: None,
            finding: finding.into(),
            advice: None,
            brief: finding.into(),
        };
    };
    let name = |kind: usize| &deck.rules.dice_types[kind].name;
    let has_room = deck.dice.iter().sum::<u32>() < deck.rules.dice_pool;
    let best_move = if has_room {
        None
    } else {
        best_move(deck, types, shares, loads)
    };
    let mut letters = worst.name.chars();
    let capitalised: String = letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect();
    let too_many = (beyond(worst) - 1e-6).ceil() as u32;
    let [advice, brief] = match best_move {
        Some(Move { from, to }) => {
            [(); 2].map(|()| format!("Move a die from {} to {}.", name(from), name(to)))
        }
        None if has_room => ["The pool has room: add", "Add"]
            .map(|start| format!("{start} a die of {}.", worst.name)),
        None => [
            format!(
                "By the equation no die can be spared: cut {}.",
                plural(too_many, &format!("{} cost", worst.name))
            ),
            format!(
                "{capitalised} overloaded: cut {}.",
                plural(too_many, "cost")
            ),
        ],
    };
    let capacity = (worst.capacity * 100.0).round() / 100.0;
    let finding = format!(
        "{capitalised} is overloaded: {}, capacity {capacity}.",
        plural(worst.costs, "cost")
    );
    Verdict {
        overloaded: Some(worst.kind),
        excess,
        best_move,
        finding,
        advice: Some(advice),
        brief,
    }
}

/// The move that lowers the excess most and leaves round 1 and the upkeep no worse off.
fn best_move(deck: &Deck, types: &[TypeLoad], shares: &[Share], loads: &Loads) -> Option<Move> {
    const LOOKED_AT_CLOSELY: usize = 6;
    let ratio = deck.rules.dice_ratio;
    let mut moves: Vec<(Move, Vec<u32>)> = Vec::new();
    for from in types.iter().filter(|load| load.dice > 0) {
        let targets = types
            .iter()
            .filter(|to| to.is_overloaded() && to.kind != from.kind);
        let steps = targets.map(|to| Move {
            from: from.kind,
            to: to.kind,
        });
        moves.extend(steps.map(|step| (step, step.applied(&deck.dice))));
    }
    moves.sort_by_cached_key(|(_, dice)| {
        (unpaid(loads, dice), excess(loads, dice, ratio).to_bits())
    });
    // Split symbols follow the dice, so the likeliest moves have theirs assigned afresh.
    let outcomes = moves
        .iter()
        .take(LOOKED_AT_CLOSELY)
        .filter_map(|(step, dice)| {
            let after = assign(shares, dice, ratio, EFFORT / LOOKED_AT_CLOSELY).loads;
            (unpaid(&after, dice) <= unpaid(loads, &deck.dice))
                .then(|| (excess(&after, dice, ratio), *step))
        });
    let (least, step) = outcomes.min_by(|one, other| one.0.total_cmp(&other.0))?;
    (least < excess(loads, &deck.dice, ratio)).then_some(step)
}
