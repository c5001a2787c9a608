//! A position as the Game pane shows it.

use super::words::Marks;
use crate::deck::Pays;
use crate::game::pile::{CardId, Pile};
use crate::game::side::Side;
use crate::game::state::Game;
use crate::game::view::{CardView, Player, Spot, Subject, Table};
use crate::stats::stream;

pub fn table(game: &Game, marks: &Marks) -> Table {
    let players = 0..=usize::from(game.is_duel);
    Table {
        players: players.map(|index| player(game, index, marks)).collect(),
    }
}

/// Where the table shows these cards, of the active player or the one whose hand is `weighed`.
pub fn spots(game: &Game, weighed: Option<(usize, &[CardId])>, subjects: &[Subject]) -> Vec<Spot> {
    let mut marks = Marks {
        player: weighed.map_or(game.active, |(player, _)| player),
        weighed: weighed.map(|(_, hand)| hand.to_vec()),
        ..Marks::default()
    };
    for &subject in subjects {
        match subject {
            Subject::Held(card) => marks.cards.push(card),
            Subject::Book(card) => marks.book = Some(card),
            Subject::InPlay(player, id) => marks.ids.push((player, id)),
        }
    }
    let mut spots = Vec::new();
    for index in 0..=usize::from(game.is_duel) {
        let cards = hand(game, index, &marks)
            .into_iter()
            .chain(board(game, index, &marks));
        let lit = cards.enumerate().filter(|(_, card)| card.active);
        spots.extend(lit.map(|(place, _)| (index, place)));
    }
    spots
}

fn player(game: &Game, index: usize, marks: &Marks) -> Player {
    let side = &game.sides[index];
    let (table, status) = (side.table, &side.status);
    let hand = hand(game, index, marks);
    let board = board(game, index, marks);
    let mut whole = Pile::default();
    let (pile, weighed) = match &marks.weighed {
        Some(weighed) => {
            let copies = table
                .ids()
                .flat_map(|card| (0..table.spec(card).count).map(move |_| card));
            whole.reset(&copies.collect::<Vec<_>>(), stream(0, 0, 0));
            (
                &whole,
                if index == marks.player {
                    weighed.len()
                } else {
                    side.hand.len()
                },
            )
        }
        None => (&side.pile, 0),
    };
    let mana = match game.rules.pays {
        Pays::Lands => {
            let left = game.purse(None, None, false).total();
            Some((left, left + status.mana_spent))
        }
        pays => (game.is_duel || pays == Pays::Mana).then_some((status.mana, status.mana_total)),
    };
    // A spell under way, and cards being looked at, count as discarded.
    let is_dealt = |view: &&CardView| view.card.is_some_and(|card| table.specs[card].count > 0);
    let placed = pile.len() - weighed
        + pile.prizes().len()
        + hand.iter().chain(&board).filter(is_dealt).count();
    let dealt: u32 = table.specs.iter().map(|spec| spec.count).sum();
    let shelved = game
        .pool
        .books
        .iter()
        .filter(|book| table.spec(book.card).count > 0)
        .count() as u32;
    let elsewhere = (dealt + shelved).saturating_sub(placed as u32 + status.set_aside);
    Player {
        name: table.name.clone(),
        health: game.is_duel.then_some((status.health, game.rules.health)),
        mana,
        dice: game.pool.dice.clone(),
        hand,
        hidden: None,
        board,
        pile: (pile.len() - weighed) as u32,
        discarded: elsewhere.max(side.discard.len() as u32),
        prizes: pile.prizes().len() as u32,
        next_draw: pile.next_draw(table.listed),
    }
}

fn view(side: &Side, card: CardId) -> CardView {
    let spec = side.spec(card);
    CardView {
        card: spec.card.map(usize::from),
        name: spec.name.clone(),
        cost: spec.printed_cost,
        stats: spec.stats,
        keywords: spec.keywords,
        ..CardView::default()
    }
}

fn hand(game: &Game, index: usize, marks: &Marks) -> Vec<CardView> {
    let side = &game.sides[index];
    let mut held = marks
        .weighed
        .clone()
        .filter(|_| index == marks.player)
        .unwrap_or_else(|| [&side.leaders[..], &side.hand].concat());
    if game.is_duel {
        held.sort_by_key(|&card| (side.spec(card).cost, card));
    }
    let in_hand = |&card: &CardId| CardView {
        dead: game.pool.tally.dead > 0 && game.allows(card),
        ..view(side, card)
    };
    let mut hand: Vec<CardView> = held.iter().map(in_hand).collect();
    for &new in marks.cards.iter().filter(|_| marks.player == index) {
        let unmarked = (0..held.len()).rfind(|&place| held[place] == new && !hand[place].active);
        unmarked
            .into_iter()
            .for_each(|place| hand[place].active = true);
    }
    if side.status.coin {
        let coin = CardView {
            name: "The Coin".into(),
            cost: Some(0),
            ..CardView::default()
        };
        hand.insert(0, coin);
    }
    hand
}

/// What makes mana, the books, the other cards in play, and the minions of a duel.
fn board(game: &Game, index: usize, marks: &Marks) -> Vec<CardView> {
    let side = &game.sides[index];
    let is_marked = |id: u16| marks.ids.contains(&(index, id));
    let makes_mana = |card: CardId| {
        side.spec(card).is_land || !side.spec(card).mana.is_empty() || side.spec(card).yields > 0
    };
    let in_play = |makers: bool| {
        let cards = side.play.iter().filter(move |held| {
            side.spec(held.card).body.is_none() && makes_mana(held.card) == makers
        });
        cards.map(move |held| CardView {
            resting: held.is_tapped || makers && !game.is_duel && !game.can_tap(held),
            active: is_marked(held.id),
            ..view(side, held.card)
        })
    };
    let books = game.pool.books.iter().map(|book| CardView {
        resting: book.is_used,
        active: marks.book == Some(book.card),
        ..view(side, book.card)
    });
    let mut minions = side.board.clone();
    minions.sort_by_key(|minion| minion.id);
    let minions = minions.iter().map(|minion| CardView {
        stats: Some((minion.attack, minion.health)),
        damaged: minion.is_damaged(),
        keywords: minion.keywords,
        resting: index == game.whose_turn() && !minion.can_attack(),
        active: is_marked(minion.id),
        ..view(side, minion.card)
    });
    in_play(true)
        .chain(books)
        .chain(in_play(false))
        .chain(minions)
        .collect()
}
