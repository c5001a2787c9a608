//! The costs that a deck's lands have to pay.

use crate::deal::{Query, Scope};
use crate::deck::{Card, Deck, Zone};
use crate::syntax::Problem;
use crate::syntax::cost::Cost;
use crate::syntax::effect::{Action, Effect};
use crate::syntax::question::{Condition, Question, Term, Test};

/// No game is played past this turn, so a dearer spell is left out.
const LAST_TURN: u32 = 20;
/// Nobody plans to cast a spell for X = 0.
const USUAL_X: u32 = 2;

/// The spells that have one cost, and that the same mana may pay for.
#[derive(Clone, Debug, PartialEq)]
pub struct Spells {
    /// Without the symbols that life can pay.
    pub cost: Cost,
    /// The turn of the printed cost.
    pub turn: u32,
    /// Indexes into the deck's cards.
    pub cards: Vec<usize>,
    pub copies: u32,
}

impl Spells {
    /// The card that stands for them all.
    pub fn example(&self) -> usize {
        self.cards[0]
    }

    /// The question whether one of them can be paid for.
    pub fn query(&self, deck: &Deck) -> Result<Query, Problem> {
        let question = Question {
            terms: vec![Term::new(Test::PayCost(self.cost.clone()))],
            ask: Condition::Term(0),
            given: None,
        };
        let mut query =
            Query::compile(deck, question, Scope::Game).map_err(|mistake| mistake.message)?;
        query.payments[0].purpose = Some(self.example() as u16);
        Ok(query)
    }
}

/// Those of the main deck and the leaders.
pub fn spells(deck: &Deck) -> Vec<Spells> {
    let reserved = reserved_for(deck);
    let is_paid_alike =
        |one: usize, other: usize| reserved.iter().all(|cards| cards[one] == cards[other]);
    let mut all: Vec<Spells> = Vec::new();
    for (index, card) in deck.zone(Zone::Leader).chain(deck.main()) {
        let Some(printed) = card
            .cost
            .as_ref()
            .filter(|_| !card.is_land() && card.count > 0)
        else {
            continue;
        };
        let mut cost = without_life(card).unwrap_or(printed.clone());
        let has_x = card
            .entry
            .cost
            .as_ref()
            .is_some_and(|cost| cost.contains("{X}"));
        cost.any += USUAL_X * u32::from(has_x);
        let turn = (printed.total() + USUAL_X * u32::from(has_x)).max(1);
        match all.iter_mut().find(|known| {
            known.cost == cost && known.turn == turn && is_paid_alike(known.example(), index)
        }) {
            Some(known) => {
                known.cards.push(index);
                known.copies += card.count;
            }
            None if turn > LAST_TURN => {}
            None => all.push(Spells {
                cost,
                turn,
                cards: vec![index],
                copies: card.count,
            }),
        }
    }
    all
}

/// For each ability whose mana is only for some cards, those cards.
fn reserved_for(deck: &Deck) -> Vec<Vec<bool>> {
    let lines = deck.main().flat_map(|(_, card)| &card.effects);
    let cards = |action: &Action| match action {
        Action::Add(_, Some(only)) => Some(deck.fitting(only)),
        _ => None,
    };
    lines.flat_map(Effect::actions).filter_map(cards).collect()
}

fn without_life(card: &Card) -> Option<Cost> {
    let symbols = card.entry.cost.as_ref()?.split_inclusive('}');
    let mana: String = symbols.filter(|symbol| !symbol.ends_with("/P}")).collect();
    Cost::parse_mana(if mana.is_empty() { "0" } else { &mana }).ok()
}
