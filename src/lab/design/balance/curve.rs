//! A set's own curve of power for cost, which a fix should keep to.

use crate::deck::{Card, Deck, Kind, Rules};
use crate::stats::median;
use crate::syntax::effect::Effect;

/// A line through the minions, and one through the spells, where there are enough of them.
pub struct Curve([Option<Line>; 2]);

struct Line {
    base: f64,
    slope: f64,
    /// How far from the line the set's cards ordinarily stray.
    leeway: f64,
}

/// A card's cost, and its power: its stats, its keywords and the amounts of its effects, added up less its drawbacks.
fn point(card: &Card, rules: &Rules) -> (f64, f64) {
    let (attack, health) = card.body(rules).unwrap_or_default();
    let signed = |effect: &Effect| -> f64 {
        let sign = |place| {
            if effect.drawbacks.contains(&place) {
                -1.0
            } else {
                1.0
            }
        };
        let amounts = effect.amounts.iter().enumerate();
        amounts
            .map(|(place, (amount, _))| sign(place) * f64::from(*amount))
            .sum()
    };
    let amounts: f64 = card.effects.iter().map(signed).sum();
    let cost = card.cost.as_ref().map_or(0, |cost| cost.total());
    let keywords = card.keywords.iter().count() as f64;
    (
        cost.into(),
        f64::from(attack) + f64::from(health) + keywords + amounts,
    )
}

impl Line {
    /// By medians, so that the overpowered card does not bend the line toward itself.
    fn through(points: &[(f64, f64)]) -> Option<Self> {
        const FEWEST: usize = 4;
        let mut slopes = Vec::new();
        for (cost, power) in points {
            let dearer = points.iter().filter(|other| other.0 > *cost);
            slopes.extend(dearer.map(|other| (other.1 - power) / (other.0 - cost)));
        }
        if points.len() < FEWEST || slopes.is_empty() {
            return None;
        }
        let slope = median(slopes);
        let heights = points.iter().map(|(cost, power)| power - slope * cost);
        let base = median(heights.clone());
        let usual = median(heights.map(|height| (height - base).abs()));
        Some(Self {
            base,
            slope,
            leeway: (3.0 * usual).max(2.0),
        })
    }

    fn distance(&self, (cost, power): (f64, f64)) -> f64 {
        (power - self.base - self.slope * cost).abs()
    }
}

impl Curve {
    pub fn of(decks: &[Deck]) -> Self {
        let mut cards: Vec<&Card> = decks.iter().flat_map(|deck| &deck.cards).collect();
        cards.sort_by_key(|card| &card.key);
        cards.dedup_by_key(|card| &card.key);
        Self([Kind::Minion, Kind::Spell].map(|kind| {
            let alike = cards.iter().filter(|card| card.kind() == kind);
            Line::through(
                &alike
                    .map(|card| point(card, &decks[0].rules))
                    .collect::<Vec<_>>(),
            )
        }))
    }

    /// Whether a change takes a card off the curve, or further off it.
    pub fn is_broken_by(&self, before: &Card, after: &Card, rules: &Rules) -> bool {
        let Some(line) = &self.0[usize::from(before.kind() == Kind::Spell)] else {
            return false;
        };
        let [before, after] = [before, after].map(|card| line.distance(point(card, rules)));
        after > line.leeway.max(before)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cheap_giant_breaks_the_curve_and_its_nerf_does_not() {
        let minions = |stats: &[(u32, u32)]| {
            let card = |(cost, stats): &(u32, u32)| {
                format!("{{name='M{cost} {stats}', cost={cost}, attack={stats}, health={stats}}},")
            };
            let cards: String = stats.iter().map(card).collect();
            Deck::from_toml(&format!("game = 'hearthstone'\ncards = [{cards}]"))
        };
        let set = minions(&[(1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 6), (1, 9)]);
        let changed = minions(&[(1, 2), (1, 4)]).cards;
        let curve = Curve::of(std::slice::from_ref(&set));
        let breaks =
            |from: usize, to: usize| curve.is_broken_by(&set.cards[from], &changed[to], &set.rules);
        assert!(!breaks(0, 0) && breaks(0, 1) && !breaks(6, 1));
    }
}
