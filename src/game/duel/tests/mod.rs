//! Set positions, and games between invented decks.

mod bots;
mod expert;
mod invariants;
mod language;
mod replay;
mod rules;
mod watching;

use super::bots::{Instinct, Plan, Planner, list};
use super::*;
use crate::deck::Deck;
use crate::game::choice::{Aim, Move};
use crate::game::pile::CardId;
use crate::game::side::Side;
use crate::game::state::Source;
use crate::stats::{below, stream};
use crate::store::{LoadOptions, load};

fn bundled(name: &str) -> Deck {
    load(name.as_ref(), &LoadOptions::default()).unwrap().deck
}

/// A `hearthstone` mirror whose deck has one of each card, given as `name attack/health keyword...`
/// or `name: effect; effect`, or both. `$3` is a cost, 0 if left out, and `#word` a tag.
fn mirror(rules: &str, cards: &[&str]) -> Match {
    let table = |text: &&str| {
        let (head, effects) = text.split_once(':').unwrap_or((text, ""));
        let words: Vec<&str> = head.split_whitespace().collect();
        let marked = |mark| words.iter().filter_map(move |word| word.strip_prefix(mark));
        let stats = words.iter().find_map(|word| word.split_once('/'));
        let keywords = words[1..]
            .iter()
            .filter(|word| word.chars().all(char::is_alphabetic));
        format!(
            "[[cards]]\nname = '{}'\ncost = {}\n{}keywords = {:?}\ntags = {:?}\neffects = {:?}\n{}",
            words[0],
            marked('$').next().unwrap_or("0"),
            stats.map_or(String::new(), |(attack, health)| format!(
                "attack = {attack}\nhealth = {health}\n"
            )),
            keywords.collect::<Vec<_>>(),
            marked('#').collect::<Vec<_>>(),
            effects
                .split_terminator(';')
                .map(str::trim)
                .collect::<Vec<_>>(),
            marked('@')
                .map(|group| format!("once = '{group}'\n"))
                .collect::<String>(),
        )
    };
    let cards: String = cards.iter().map(table).collect();
    let deck = Deck::from_toml(&format!(
        "name = 'T'\ngame = 'hearthstone'\n[rules]\n{rules}\n{cards}"
    ));
    Match::new(&deck, &deck, [Bot::Race; 2]).unwrap()
}

/// Deck A's first turn, with 10 mana and full piles. Each list is of names, separated by spaces.
fn position<'a>(duel: &'a Match, hand: &str, ours: &str, theirs: &str) -> Game<'a> {
    let mut game = duel.blank_game();
    let cards = |names: &str| -> Vec<CardId> {
        let find = |name| duel.cards(0).position(|card| card.0 == name).unwrap() as CardId;
        names.split_whitespace().map(find).collect()
    };
    for (player, board) in [ours, theirs].into_iter().enumerate() {
        let side = &mut game.sides[player];
        side.pile.reset(&duel.policies[0].copies, stream(0, 0, 0));
        side.status.health = duel.rules.health.into();
        for card in cards(board) {
            game.as_player(player, |game| game.enter(card, false));
        }
        let side = &mut game.sides[player];
        for (layers, minion) in side.layers.iter_mut().zip(&mut side.board) {
            layers.wake(minion);
        }
        if !game.is_rich {
            side.layers.clear();
            side.play.clear();
        }
    }
    game.refresh_auras(&mut ());
    game.turn = 1;
    game.sides[0].hand = cards(hand);
    (game.sides[0].status.mana, game.sides[0].status.mana_total) = (10, 10);
    game
}

impl Game<'_> {
    fn after(mut self, bot: Bot) -> Self {
        Planner::default().take_turn(bot, &mut self, &mut ());
        self
    }

    fn next_turn(&mut self) {
        self.begin_turn(&mut ());
        self.draw_for_turn(&mut Instinct::new(Bot::Race), &mut ());
    }

    /// Plays the first card in hand.
    fn casting(mut self, aim: Option<Aim>) -> Self {
        Plan::Make(Move::Play { place: 0, way: 0 }, aim).make(
            &mut self,
            &mut Planner::default(),
            &mut (),
        );
        self
    }

    /// Each board in the order of play, as in `Imp 2/1, Ogre 4/4`.
    fn boards(&self) -> [String; 2] {
        self.sides.each_ref().map(|side| {
            let mut board = side.board.clone();
            board.sort_by_key(|minion| minion.id);
            let words = board
                .iter()
                .map(|m| format!("{} {}/{}", side.spec(m.card).name, m.attack, m.health));
            words.collect::<Vec<_>>().join(", ")
        })
    }

    fn hand(&self) -> String {
        let mut names: Vec<&str> = self.sides[0]
            .hand
            .iter()
            .map(|&card| &*self.sides[0].spec(card).name)
            .collect();
        names.sort_unstable();
        names.join(" ")
    }

    fn healths(&self) -> [i64; 2] {
        self.sides.each_ref().map(|side| side.status.health)
    }

    fn at_health(mut self, healths: [i64; 2]) -> Self {
        self.sides
            .iter_mut()
            .zip(healths)
            .for_each(|(side, health)| side.status.health = health);
        self
    }

    fn with_mana(mut self, mana: u32) -> Self {
        self.sides[0].status.mana = mana;
        self
    }

    /// The targets of the first card in hand.
    fn first_aims(&self) -> Vec<Aim> {
        let card = self.me().hand[0];
        let action = &self.me().spec(card).steps()[0].action;
        self.aims(Source { card, id: None }, action).to_vec()
    }
}
