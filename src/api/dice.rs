//! Analysing dice.

use super::{Deck, Error};
use crate::dice;
use crate::stats::Progress;
use crate::syntax::cost::Cost;

/// What a pool of dice pays for in one deck. Chances run from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DiceAnalysis {
    /// Each type that has dice, with their number, in the order of the game's rules.
    pub dice: Vec<(String, u32)>,
    /// Whether the dice, turned at will, can pay all of round 1; `None` without a First Five.
    pub round_one_by_type: Option<bool>,
    /// The chance that one roll can; `None` without a First Five.
    pub round_one_as_rolled: Option<f64>,
    /// The chance that the dice, turned at will, can pay the upkeep and a whole drawn hand.
    pub round_two_by_type: f64,
    /// The chance that one roll can.
    pub round_two_as_rolled: f64,
    /// The mean of the fewest cards of a drawn hand that cannot be paid after the upkeep.
    pub dead_cards: f64,
    /// The part of `dead_cards` that would go if any die could pay any symbol.
    pub wrong_type: f64,
    /// The widest 95% half-width among these figures: 0 unless the hands or rolls were too many to count.
    pub margin: f64,
}

/// The best splits of a pool.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BestDice {
    /// Those that pay round 1 first, and then those with the fewest dead cards; never empty.
    pub ranked: Vec<DiceAnalysis>,
    /// False if the splits were too many to try, so that a better one may exist.
    pub complete: bool,
}

/// One cost against one roll of a deck's dice.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DicePayment {
    /// Whether the dice, turned at will, can pay it.
    pub by_type: bool,
    /// The chance that they can as they fall.
    pub as_rolled: f64,
    /// The 95% half-width of that chance: 0 unless the rolls were too many to count.
    pub margin: f64,
}

impl Deck {
    /// What the deck's own dice pay for. It fails for a game without dice.
    ///
    /// ```
    /// let analysis = decklab::Deck::load("frost-and-mist")?.analyse_dice()?;
    /// assert_eq!(analysis.round_one_by_type, Some(true));
    /// assert!(analysis.dead_cards > 2.0 && analysis.margin == 0.0);
    /// # Ok::<(), decklab::Error>(())
    /// ```
    pub fn analyse_dice(&self) -> Result<DiceAnalysis, Error> {
        let exact = dice::exact(&self.0, &Progress::default()).map_err(Error::new)?;
        Ok(self.analysis(&self.0.dice, exact.round_one, exact.round_two))
    }

    /// The `most` best splits of the pool over the types that the deck's costs name.
    ///
    /// ```
    /// let deck = decklab::Deck::load("forge")?;
    /// let best = deck.best_dice(3)?;
    /// assert!(best.complete && best.ranked[0].dead_cards < deck.analyse_dice()?.dead_cards);
    /// # Ok::<(), decklab::Error>(())
    /// ```
    pub fn best_dice(&self, most: usize) -> Result<BestDice, Error> {
        let best = dice::best_dice(&self.0, most, &Progress::default(), &mut |_| {})
            .map_err(Error::new)?;
        let ranked = best
            .ranked
            .iter()
            .map(|split| self.analysis(&split.dice, split.round_one, split.round_two));
        Ok(BestDice {
            ranked: ranked.collect(),
            complete: best.search == dice::Search::Complete,
        })
    }

    /// How well one roll of the deck's dice pays a cost, written as in a deck file.
    ///
    /// ```
    /// // The deck has one charm die, and four of its six faces are class or power.
    /// let payment = decklab::Deck::load("frost-and-mist")?.pay_with_dice("charm + 2 basic")?;
    /// assert!((payment.as_rolled - 4.0 / 6.0).abs() < 1e-12);
    /// # Ok::<(), decklab::Error>(())
    /// ```
    pub fn pay_with_dice(&self, cost: &str) -> Result<DicePayment, Error> {
        let deck = &self.0;
        dice::check_game(deck).map_err(Error::new)?;
        let parsed = Cost::parse_dice(cost, &deck.rules.dice_types)
            .map_err(|mistake| Error::new(mistake.quoting(cost)))?;
        let paid = dice::payment(&deck.rules, &parsed, &deck.dice, &Progress::default())
            .map_err(Error::new)?;
        Ok(DicePayment {
            by_type: paid.by_type,
            as_rolled: paid.as_rolled.value,
            margin: paid.as_rolled.margin(),
        })
    }

    fn analysis(
        &self,
        counts: &[u32],
        first: Option<dice::Payment>,
        drawn: dice::DrawnRound,
    ) -> DiceAnalysis {
        let held = self
            .0
            .rules
            .dice_types
            .iter()
            .zip(counts)
            .filter(|(_, count)| **count > 0);
        let figures = [
            drawn.by_type,
            drawn.as_rolled,
            drawn.dead_cards,
            drawn.wrong_type,
        ];
        let figures = figures
            .into_iter()
            .chain(first.map(|round| round.as_rolled));
        DiceAnalysis {
            dice: held
                .map(|(kind, &count)| (kind.name.clone(), count))
                .collect(),
            round_one_by_type: first.map(|round| round.by_type),
            round_one_as_rolled: first.map(|round| round.as_rolled.value),
            round_two_by_type: drawn.by_type.value,
            round_two_as_rolled: drawn.as_rolled.value,
            dead_cards: drawn.dead_cards.value,
            wrong_type: drawn.wrong_type.value,
            margin: figures.map(|figure| figure.margin()).fold(0.0, f64::max),
        }
    }
}
