//! A deck made ready for solitaire: all that stays the same from game to game.

use crate::deal::Policy;
use crate::deck::{Card, Deck, Pays, Seat};
use crate::game::cards::CardTable;
use crate::game::pile::CardId;
use crate::game::pilot::Notes;
use crate::game::state::Game;
use crate::syntax::Problem;
use crate::syntax::cost::Cost;

#[derive(Clone, Debug)]
pub struct Solitaire<'a> {
    pub deck: &'a Deck,
    pub seat: Seat,
    pub(super) table: CardTable,
    pub(super) notes: Notes,
    pub(super) policy: Policy,
    pub(super) leaders: Vec<CardId>,
    /// With dice: the leaders and books that are on the table, or will be, without being drawn.
    pub(super) standing: Vec<CardId>,
    pub(super) spellboard: usize,
    /// With dice: what playing each card takes, in round 1 and later.
    pub(super) dice_costs: Vec<[Cost; 2]>,
}

impl<'a> Solitaire<'a> {
    /// Fails if a search names what the deck lacks.
    pub fn new(deck: &'a Deck, seat: Seat, policy: Policy) -> Result<Self, Problem> {
        let rules = &deck.rules;
        let ids = |wanted: &dyn Fn(&Card) -> bool| -> Vec<CardId> {
            let cards = (0..).zip(&deck.cards);
            cards
                .filter(|(_, card)| wanted(card))
                .map(|(id, _)| id)
                .collect()
        };
        let leaders = ids(&Card::is_leader);
        let tutored =
            ids(&|card| !card.is_leader() && !card.is_chosen(rules) && card.uses(rules) > 0);
        let own_room =
            (leaders.iter()).find_map(|&leader| deck.cards[usize::from(leader)].entry.spellboard);
        // A card's `repeat` is paid once as it is played, but a chosen book may go unused in round 1.
        let dice_costs = |card: &Card| {
            [!card.is_chosen(rules) || card.is_used_at_start(rules), true].map(|is_used| {
                let mut cost = card.cost.clone().unwrap_or_default();
                card.repeat
                    .iter()
                    .filter(|_| is_used)
                    .for_each(|repeat| cost.add(repeat));
                cost
            })
        };
        let table = CardTable::new(deck, None)?;
        Ok(Self {
            deck,
            seat,
            notes: Notes::new(&table),
            table,
            policy,
            standing: [&leaders[..], &tutored].concat(),
            leaders,
            spellboard: own_room
                .or(rules.spellboard)
                .map_or(usize::MAX, |room| room as usize),
            dice_costs: deck
                .cards
                .iter()
                .filter(|_| rules.pays == Pays::Dice)
                .map(dice_costs)
                .collect(),
        })
    }

    pub(super) fn card(&self, card: CardId) -> &'a Card {
        &self.deck.cards[usize::from(card)]
    }

    pub(super) fn blank_game(&self) -> Game<'_> {
        Game::solitaire(&self.deck.rules, &self.table, self.seat)
    }
}
