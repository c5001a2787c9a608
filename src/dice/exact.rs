//! What the dice really pay for, in round 1 and in a drawn round.

use super::costs::{Costs, at_will, pays_by_type};
use super::equation::Equation;
use super::hands::{Hands, Play};
use super::rolls::{Ask, Rolls};
use crate::deal::pay::can_pay;
use crate::deck::{Deck, Rules};
use crate::stats::{Cancelled, Figure, Progress};
use crate::syntax::Problem;
use crate::syntax::cost::Cost;

/// Figures are exact, unless there are too many hands or rolls to count and they say otherwise.
#[derive(Clone, Debug, PartialEq)]
pub struct Exact {
    /// `None` until the First Five is chosen.
    pub round_one: Option<Payment>,
    pub round_two: DrawnRound,
    pub upkeep_is_paid: bool,
    /// Basic symbols count too.
    pub left_after_upkeep: i64,
    /// The dice to turn in a drawn round, for the upkeep and the cards played. `None` if the upkeep
    /// cannot be paid, or split symbols link too many types.
    pub meditate: Option<Figure>,
    /// The dice left over while a card is dead; `None` if the upkeep cannot be paid.
    pub stranded: Option<Figure>,
    /// The chance of each number of dead cards, from 0 to the whole hand.
    pub dead_counts: Vec<f64>,
    /// The cards that are ever dead, the most often first.
    pub often_dead: Vec<DeadCard>,
}

/// One cost against one roll of all the dice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Payment {
    /// The dice that it takes.
    pub cost: u32,
    pub by_type: bool,
    pub as_rolled: Figure,
    /// The mean of the fewest dice to turn; `None` if turning cannot pay it, or split symbols link too many types.
    pub meditate: Option<Figure>,
}

/// The upkeep and a hand from the draw pile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawnRound {
    pub by_type: Figure,
    pub as_rolled: Figure,
    pub dead_cards: Figure,
    pub wrong_type: Figure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DeadCard {
    pub card: usize,
    /// Its part of `dead_cards`.
    pub per_round: f64,
    /// The chance that a drawn copy is dead.
    pub when_drawn: f64,
}

/// The exact figures of the deck's own dice. Cancelling gives a problem that nobody needs to see.
pub fn exact(deck: &Deck, progress: &Progress) -> Result<Exact, Problem> {
    let costs = Costs::of(deck)?;
    costs.check_hand()?;
    let work =
        || Judge::new(&deck.rules, &costs, deck.dice.iter().sum(), progress)?.exact(&deck.dice);
    work().map_err(Problem::from)
}

/// Any cost against one roll of these dice.
pub fn payment(
    rules: &Rules,
    cost: &Cost,
    dice: &[u32],
    progress: &Progress,
) -> Result<Payment, Problem> {
    pay(&mut Rolls::new(rules), cost, dice, progress).map_err(Problem::from)
}

fn pay(
    rolls: &mut Rolls,
    cost: &Cost,
    dice: &[u32],
    progress: &Progress,
) -> Result<Payment, Cancelled> {
    if !pays_by_type(cost, dice) {
        return Ok(Payment {
            cost: cost.total(),
            by_type: false,
            as_rolled: Figure::exact(0.0),
            meditate: None,
        });
    }
    let mut ask = |ask| {
        Ok(rolls
            .each(ask, [cost].into_iter(), dice, progress)?
            .map(|one| Figure::exact(one[0])))
    };
    let (chance, meditate) = (ask(Ask::Chance)?, ask(Ask::Turns)?);
    let as_rolled = chance.map_or_else(|| rolls.sample(&[(cost, 1.0)], dice, progress), Ok)?;
    Ok(Payment {
        cost: cost.total(),
        by_type: true,
        as_rolled,
        meditate,
    })
}

/// Judges pools of one size against one deck's costs.
pub(super) struct Judge<'a> {
    pub costs: &'a Costs,
    pub hands: Hands,
    pub rolls: Rolls<'a>,
    pub progress: &'a Progress,
    /// The best plays if any die could pay any symbol.
    untyped: Vec<Play>,
}

impl<'a> Judge<'a> {
    pub fn new(
        rules: &'a Rules,
        costs: &'a Costs,
        dice: u32,
        progress: &'a Progress,
    ) -> Result<Self, Cancelled> {
        let hands = Hands::new(costs, dice, progress)?;
        let untyped = hands.plays(|_| true, progress)?;
        Ok(Self {
            costs,
            hands,
            rolls: Rolls::new(rules),
            progress,
            untyped,
        })
    }

    pub fn plays(&self, dice: &[u32]) -> Result<Vec<Play>, Cancelled> {
        let sources = at_will(dice);
        self.hands
            .plays(|bill| can_pay(bill, &sources), self.progress)
    }

    pub fn dead_cards(&self, plays: &[Play]) -> Figure {
        self.hands
            .mean(|hand| f64::from(self.hands.size - plays[hand].cards()))
    }

    pub fn round_one(&mut self, dice: &[u32]) -> Result<Option<Payment>, Cancelled> {
        self.costs
            .round_one
            .as_ref()
            .map(|cost| pay(&mut self.rolls, cost, dice, self.progress))
            .transpose()
    }

    pub fn round_two(&mut self, dice: &[u32], plays: &[Play]) -> Result<DrawnRound, Cancelled> {
        let hands = &self.hands;
        let is_paid =
            |hand: usize| plays[hand] != Play::NOTHING && plays[hand].cards() == hands.size;
        let by_type = hands.chance(|hand| f64::from(is_paid(hand)));
        let paid = || hands.whole.iter().filter(|(hand, _)| is_paid(*hand));
        let bills = paid().map(|&(hand, _)| hands.bill(hand));
        let as_rolled = match by_bill(
            &mut self.rolls,
            hands,
            Ask::Chance,
            bills,
            dice,
            self.progress,
        )? {
            Some(chances) => hands.chance(|hand| chances[hands.bill(hand)]),
            None => {
                let weigh = |&(hand, ways)| {
                    (
                        &hands.bills[hands.bill(hand)],
                        ways / hands.ways() / by_type.value,
                    )
                };
                let rolled = self.rolls.sample(
                    &paid().map(weigh).collect::<Vec<_>>(),
                    dice,
                    self.progress,
                )?;
                let spread = rolled.margin() * by_type.value;
                let margin = spread.hypot(by_type.margin() * rolled.value);
                Figure::around(rolled.value * by_type.value, margin)
            }
        };
        let wrong_type =
            hands.mean(|hand| f64::from(self.untyped[hand].cards() - plays[hand].cards()));
        Ok(DrawnRound {
            by_type,
            as_rolled,
            dead_cards: self.dead_cards(plays),
            wrong_type,
        })
    }

    fn exact(mut self, dice: &[u32]) -> Result<Exact, Cancelled> {
        let plays = self.plays(dice)?;
        let (round_one, round_two) = (self.round_one(dice)?, self.round_two(dice, &plays)?);
        let (pool, upkeep_is_paid) = (
            dice.iter().sum::<u32>(),
            pays_by_type(&self.costs.upkeep, dice),
        );
        let size = self.hands.size;
        let stranded = |hand: usize| {
            if plays[hand].cards() < size {
                f64::from(pool - plays[hand].dice())
            } else {
                0.0
            }
        };
        let with_dead = |dead| {
            self.hands
                .mean(|hand| f64::from(size - plays[hand].cards() == dead))
                .value
        };
        Ok(Exact {
            round_one,
            round_two,
            upkeep_is_paid,
            left_after_upkeep: i64::from(pool) - i64::from(self.costs.upkeep.total()),
            stranded: upkeep_is_paid.then(|| self.hands.mean(stranded)),
            dead_counts: (0..=size).map(with_dead).collect(),
            often_dead: self.often_dead(&plays)?,
            meditate: if upkeep_is_paid {
                self.meditate(dice, &plays)?
            } else {
                None
            },
        })
    }

    /// Where several plays are as good, each is as likely.
    fn meditate(&mut self, dice: &[u32], plays: &[Play]) -> Result<Option<Figure>, Cancelled> {
        let (hands, mut parts, mut bills) = (&self.hands, Vec::new(), Vec::new());
        for &(hand, _) in &hands.whole {
            self.progress.check()?;
            hands.best_parts(hand, plays, &mut parts);
            bills.extend(parts.iter().map(|&part| hands.bill(part)));
        }
        let turns = by_bill(
            &mut self.rolls,
            hands,
            Ask::Turns,
            bills.into_iter(),
            dice,
            self.progress,
        )?;
        Ok(turns.map(|turns| {
            hands.mean(|hand| {
                hands.best_parts(hand, plays, &mut parts);
                parts
                    .iter()
                    .map(|&part| turns[hands.bill(part)])
                    .sum::<f64>()
                    / parts.len() as f64
            })
        }))
    }

    fn often_dead(&self, plays: &[Play]) -> Result<Vec<DeadCard>, Cancelled> {
        let (hands, mut parts) = (&self.hands, Vec::new());
        let (mut drawn, mut dead) = (vec![0.0; hands.copies.len()], vec![0.0; hands.copies.len()]);
        for &(hand, ways) in &hands.whole {
            self.progress.check()?;
            hands.classes(hand).for_each(|class| drawn[class] += ways);
            hands.best_parts(hand, plays, &mut parts);
            for &part in &parts {
                let mut played = hands.classes(part).peekable();
                let unplayed = hands
                    .classes(hand)
                    .filter(|class| played.next_if_eq(class).is_none());
                unplayed.for_each(|class| dead[class] += ways / parts.len() as f64);
            }
        }
        let cards = self
            .costs
            .pile
            .iter()
            .zip(&hands.class_of)
            .filter(|(_, class)| dead[**class] > 0.0);
        let mut cards: Vec<DeadCard> = cards
            .map(|(entry, &class)| DeadCard {
                card: entry.card,
                per_round: dead[class] / hands.ways() * f64::from(entry.copies)
                    / f64::from(hands.copies[class]),
                when_drawn: (dead[class] / drawn[class] * 1e12).round() / 1e12,
            })
            .collect();
        cards.sort_by(|one, other| other.per_round.total_cmp(&one.per_round));
        Ok(cards)
    }
}

/// The answer for each of the hands' bills; 0 for those that are not `wanted`.
fn by_bill(
    rolls: &mut Rolls,
    hands: &Hands,
    ask: Ask,
    wanted: impl Iterator<Item = usize>,
    dice: &[u32],
    progress: &Progress,
) -> Result<Option<Vec<f64>>, Cancelled> {
    let mut is_wanted = vec![false; hands.bills.len()];
    wanted.for_each(|bill| is_wanted[bill] = true);
    let costs = hands
        .bills
        .iter()
        .zip(&is_wanted)
        .filter(|(_, wanted)| **wanted)
        .map(|(cost, _)| cost);
    Ok(rolls.each(ask, costs, dice, progress)?.map(|answers| {
        let mut answers = answers.into_iter();
        is_wanted
            .iter()
            .map(|&wanted| {
                if wanted {
                    answers.next().unwrap_or(0.0)
                } else {
                    0.0
                }
            })
            .collect()
    }))
}

/// A sentence on where the equation misleads, if it does.
pub fn disagreement(equation: &Equation, exact: &Exact) -> Option<String> {
    /// Dead cards a round: one in ten rounds is few, and one in three is many.
    const FEW: f64 = 0.1;
    const MANY: f64 = 1.0 / 3.0;
    let (dead, wrong) = (
        exact.round_two.dead_cards.value,
        exact.round_two.wrong_type.value,
    );
    let overloaded = equation
        .types
        .iter()
        .find(|load| Some(load.kind) == equation.verdict.overloaded);
    Some(match overloaded.map(|load| &load.name) {
        _ if !exact.upkeep_is_paid => return None,
        None if dead < MANY => return None,
        None if wrong >= dead / 2.0 => {
            format!("The equation passes, yet wrong types kill {wrong:.2} cards a round.")
        }
        None => format!(
            "The equation passes, yet {dead:.2} cards a round are dead: the hand costs too many dice."
        ),
        Some(name) if dead < FEW => {
            format!("The equation blames {name}, yet only {dead:.2} cards a round are dead.")
        }
        Some(name) if wrong < dead / 4.0 => {
            format!(
                "The equation blames {name}, yet wrong types kill only {wrong:.2} of {dead:.2}: dice run short."
            )
        }
        Some(_) => return None,
    })
}
