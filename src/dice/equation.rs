//! The cost equation: each open die supports so many class symbols in the draw pile.

use super::costs::Costs;
use super::draws::{symbols_by_card, symbols_drawn};
use super::snags::{Snag, snags};
use super::splits::{Assignment, EFFORT, Load, Share, assign, shares};
use super::verdict::{TypeLoad, Verdict, verdict};
use crate::deck::Deck;
use crate::syntax::Problem;

#[derive(Clone, Debug, PartialEq)]
pub struct Equation {
    pub ratio: f64,
    /// Every type that has dice or is assigned a symbol, in the rules' order.
    pub types: Vec<TypeLoad>,
    pub dice: u32,
    pub open: i64,
    pub set: u32,
    pub free: i64,
    pub costs: u32,
    pub capacity: f64,
    pub need: u32,
    /// The dice that the upkeep leaves, its basic symbols counted too.
    pub left_after_upkeep: i64,
    pub pile: u32,
    /// The cards drawn in a round.
    pub hand: u32,
    /// The essay's risk in rounds 2 and 3; `None` if the pile does not last that long.
    pub risk: [Option<f64>; 2],
    /// Each card with split symbols, and the type that they are counted under.
    pub splits: Vec<(usize, usize)>,
    /// False if the split symbols could be assigned in too many ways to try them all.
    pub splits_are_least: bool,
    pub verdict: Verdict,
    /// What stands in the way, the most basic first.
    pub snags: Vec<Snag>,
}

/// Works the equation at the rule `dice_ratio`. It fails only for a game without dice.
pub fn equation(deck: &Deck) -> Result<Equation, Problem> {
    let (costs, shares, ratio) = (Costs::of(deck)?, shares(deck), deck.rules.dice_ratio);
    let assignment = assign(&shares, &deck.dice, ratio, EFFORT);
    let types: Vec<TypeLoad> = (0..deck.dice.len())
        .filter(|&kind| deck.dice[kind] > 0 || assignment.loads[kind] != Load::default())
        .map(|kind| type_load(deck, &costs, &shares, &assignment, kind))
        .collect();
    let (dice, set) = (
        deck.dice.iter().sum::<u32>(),
        types.iter().map(|load| load.set).sum::<u32>(),
    );
    let assigned = shares.iter().zip(&assignment.kinds);
    Ok(Equation {
        ratio,
        dice,
        open: types.iter().map(|load| load.open).sum(),
        set,
        free: i64::from(dice) - i64::from(set),
        costs: types.iter().map(|load| load.costs).sum(),
        capacity: types.iter().fold(0.0, |sum, load| sum + load.capacity),
        need: types.iter().map(|load| load.need).sum(),
        left_after_upkeep: i64::from(dice) - i64::from(costs.upkeep.total()),
        pile: costs.pile_size(),
        hand: costs.hand,
        risk: [1, 2].map(|hands| {
            cards_left(&costs, hands).map(|left| ((ratio - 1.0) / left).clamp(0.0, 1.0))
        }),
        splits: assigned
            .filter(|(share, _)| share.is_split)
            .map(|(share, &kind)| (share.card, kind))
            .collect(),
        splits_are_least: assignment.is_least,
        verdict: verdict(deck, &types, &shares, &assignment.loads),
        snags: snags(deck, &costs),
        types,
    })
}

fn type_load(
    deck: &Deck,
    costs: &Costs,
    shares: &[Share],
    assignment: &Assignment,
    kind: usize,
) -> TypeLoad {
    let (dice, load, ratio) = (
        deck.dice[kind],
        assignment.loads[kind],
        deck.rules.dice_ratio,
    );
    let overdraw = costs.check_hand().ok().map(|()| {
        let open = dice.saturating_sub(load.upkeep) as usize;
        let chances = symbols_drawn(
            costs,
            &symbols_by_card(deck, shares, assignment, kind),
            open + 1,
        );
        chances.get(open + 1).copied().unwrap_or(0.0)
    });
    TypeLoad {
        kind,
        name: deck.rules.dice_types[kind].name.clone(),
        dice,
        open: i64::from(dice) - i64::from(load.upkeep),
        set: load.set,
        costs: load.costs,
        capacity: load.capacity(dice, ratio),
        exact_need: f64::from(load.costs) / ratio,
        // The nudge keeps 21 / 4.2 at 5.
        need: (f64::from(load.costs) / ratio - 1e-9).ceil() as u32,
        overdraw,
    }
}

/// The cards in the pile when the last card of so many drawn hands is about to be drawn.
fn cards_left(costs: &Costs, hands: u32) -> Option<f64> {
    let left = (costs.pile_size() + 1).saturating_sub(hands * costs.hand);
    (left > 0 && costs.hand > 0).then_some(f64::from(left))
}

/// The ratio at which the essay's risk in round 2 is `percent`.
pub fn ratio_for_risk(deck: &Deck, percent: f64) -> Result<f64, Problem> {
    if !(0.0..=100.0).contains(&percent) {
        return Err(Problem::new(format!(
            "a risk is a percentage from 0 to 100, not `{percent}`"
        )));
    }
    let left = cards_left(&Costs::of(deck)?, 1).ok_or_else(|| {
        Problem::new("no card is drawn in round 2, so there is no risk; add cards to the deck")
    })?;
    Ok(((100.0 + percent * left) * 1e8).round() / 1e10)
}
