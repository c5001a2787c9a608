//! A position as the Game pane shows it.

use crate::game::duel::Game;
use crate::game::duel::state::Minion;
use crate::game::seat::CardId;
use crate::game::view::{CardView, Player, Table};

/// The cards that took part in a step.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// Each with its owner.
    pub minions: Vec<(usize, u16)>,
    /// In the hand of the step's player.
    pub cards: Vec<CardId>,
    pub player: usize,
}

pub fn table(game: &Game, marks: &Marks) -> Table {
    Table {
        players: (0..2).map(|index| player(game, index, marks)).collect(),
    }
}

fn player(game: &Game, index: usize, marks: &Marks) -> Player {
    let side = &game.sides[index];
    let card = |card: CardId| {
        let spec = side.spec(card);
        CardView {
            card: Some(card.into()),
            name: spec.name.clone(),
            cost: Some(spec.cost),
            stats: spec.body.map(|body| (body.attack, body.health)),
            keywords: spec.keywords,
            ..CardView::default()
        }
    };
    let minion = |minion: &Minion| CardView {
        stats: Some((minion.attack, minion.health)),
        damaged: minion.damaged,
        keywords: minion.keywords,
        resting: index == game.active && !minion.can_attack(),
        active: marks.minions.contains(&(index, minion.id)),
        ..card(minion.card)
    };
    let mut hand: Vec<CardView> = side.cards.hand.iter().map(|&held| card(held)).collect();
    hand.sort_by_key(|view| (view.cost, view.card));
    for &new in marks.cards.iter().filter(|_| marks.player == index) {
        let unmarked = hand
            .iter_mut()
            .rfind(|view| view.card == Some(new.into()) && !view.active);
        unmarked.into_iter().for_each(|view| view.active = true);
    }
    if side.gauges.coin {
        hand.insert(
            0,
            CardView {
                name: "The Coin".into(),
                cost: Some(0),
                ..CardView::default()
            },
        );
    }
    let mut board = side.board.clone();
    board.sort_by_key(|minion| minion.id);
    let (pile, prizes) = (side.cards.pile(), side.cards.prizes().len());
    Player {
        name: side.army.name.clone(),
        health: Some((side.gauges.health, game.rules.health)),
        mana: Some((side.gauges.mana, side.gauges.mana_total)),
        hand,
        board: board.iter().map(minion).collect(),
        pile: pile as u32,
        discarded: (side.army.policy.copies.len()
            - pile
            - prizes
            - side.cards.hand.len()
            - board.len()) as u32,
        prizes: prizes as u32,
        next_draw: side.cards.next_draw(side.army.specs.len()),
        ..Player::default()
    }
}
