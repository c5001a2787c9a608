//! The table as the player sees it.

use super::super::Game;
use super::super::event::Event;
use crate::deal::Step;
use crate::deck::Pays;
use crate::game::seat::CardId;
use crate::game::view::{CardView, Player, Table};
use crate::syntax::selector::Stat;

/// The table just after `event`, or at the game's end.
pub fn table(game: &Game, event: Option<Event>) -> Table {
    let deck = game.setup.deck;
    let uses_mana = matches!(game.rules.pays, Pays::Mana | Pays::Lands);
    let player = Player {
        name: deck.name.clone(),
        health: None,
        mana: uses_mana.then_some((game.purse.left, game.purse.total)),
        dice: game.pool.dice.clone(),
        hand: hand(game, event),
        board: board(game, event),
        pile: (game.pile() - weighed(event).map_or(0, <[_]>::len)) as u32,
        discarded: game.discarded,
        prizes: game.cards.prizes().len() as u32,
        next_draw: game.cards.next_draw(deck.cards.len()),
    };
    Table {
        players: vec![player],
    }
}

/// The cards that a mulligan is about, before any hand is kept.
fn weighed(event: Option<Event<'_>>) -> Option<&[CardId]> {
    let Event::Opening(step) = event? else {
        return None;
    };
    let (Step::Forced(cards)
    | Step::Mulligan(cards)
    | Step::Replaced(cards)
    | Step::Bottomed(cards)) = step;
    Some(cards)
}

fn view(game: &Game, id: CardId) -> CardView {
    let (card, rules) = (game.setup.card(id), game.rules);
    CardView {
        card: Some(usize::from(id)),
        name: card.name().to_owned(),
        cost: match rules.pays {
            Pays::Dice if card.is_leader() => card.repeat.as_ref().map(|cost| cost.total()),
            Pays::Dice => Some(game.setup.spec(id).cost.total()),
            _ => card.stat(Stat::Cost),
        },
        stats: if game.setup.deck.prices_its_cards() {
            card.body(rules)
        } else {
            card.entry.attack.zip(card.entry.health)
        },
        keywords: card.keywords,
        ..CardView::default()
    }
}

fn hand(game: &Game, event: Option<Event>) -> Vec<CardView> {
    let held = weighed(event).unwrap_or(&game.cards.hand);
    let new = match event {
        Some(Event::Drew(count)) => count,
        Some(Event::Found { card: Some(_), .. } | Event::LeaderWaits(_)) => 1,
        _ => 0,
    };
    let in_hand = |(place, &card): (usize, &CardId)| CardView {
        active: place + new >= held.len(),
        dead: game.tally.dead > 0 && game.is_allowed(card),
        ..view(game, card)
    };
    let coin = game.has_coin.then(|| CardView {
        name: "The Coin".into(),
        cost: Some(0),
        ..CardView::default()
    });
    held.iter().enumerate().map(in_hand).chain(coin).collect()
}

fn board(game: &Game, event: Option<Event>) -> Vec<CardView> {
    let mut unspent = game.purse.unspent();
    let makers = game.makers.iter().map(|&(card, turn)| {
        let is_waking = turn == game.turn && game.setup.spec(card).is_slow;
        let resting = is_waking
            || game
                .makes(card)
                .iter()
                .filter(|&&faces| unspent.take(faces))
                .count()
                == 0;
        CardView {
            resting,
            ..view(game, card)
        }
    });
    let books = game.books.iter().map(|book| CardView {
        resting: book.is_used,
        ..view(game, book.card)
    });
    let mut board: Vec<CardView> = makers
        .chain(books)
        .chain(game.board.iter().map(|&card| view(game, card)))
        .collect();
    if let Some(
        Event::LandPlayed(card)
        | Event::Played(card)
        | Event::Used(card)
        | Event::Shelved { card, .. },
    ) = event
        && let Some(latest) = board
            .iter_mut()
            .rfind(|view| view.card == Some(usize::from(card)))
    {
        latest.active = true;
    }
    board
}
