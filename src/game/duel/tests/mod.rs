//! Set positions, and games between invented decks.

mod bots;
mod invariants;
mod rules;
mod watching;

use super::army::Action;
use super::bots::Planner;
use super::effects::Aim;
use super::*;
use crate::deck::Deck;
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
    let mut game = Game::new(duel);
    let cards = |names: &str| -> Vec<CardId> {
        let find = |name| duel.cards(0).position(|card| card.0 == name).unwrap() as CardId;
        names.split_whitespace().map(find).collect()
    };
    for (side, board) in game.sides.iter_mut().zip([ours, theirs]) {
        side.cards.reset(&side.army.policy.copies, stream(0, 0, 0));
        side.gauges.health = duel.rules.health.into();
        for card in cards(board) {
            side.gauges.plays += 1;
            side.board.push(state::Minion {
                id: side.gauges.plays,
                ..side.spec(card).body.unwrap()
            });
        }
        side.board.iter_mut().for_each(state::Minion::wake);
    }
    game.turn = 1;
    game.sides[0].cards.hand = cards(hand);
    (game.sides[0].gauges.mana, game.sides[0].gauges.mana_total) = (10, 10);
    game
}

impl Game<'_> {
    fn after(mut self, bot: Bot) -> Self {
        Planner::default().take_turn(bot, &mut self, &mut ());
        self
    }

    /// Plays the first card in hand.
    fn casting(mut self, aim: Option<Aim>) -> Self {
        self.play(0, |_, _, _| aim, &mut ());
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
            .cards
            .hand
            .iter()
            .map(|&card| &*self.sides[0].spec(card).name)
            .collect();
        names.sort_unstable();
        names.join(" ")
    }

    fn healths(&self) -> [i64; 2] {
        self.sides.each_ref().map(|side| side.gauges.health)
    }

    fn at_health(mut self, healths: [i64; 2]) -> Self {
        self.sides
            .iter_mut()
            .zip(healths)
            .for_each(|(side, health)| side.gauges.health = health);
        self
    }

    fn with_mana(mut self, mana: u32) -> Self {
        self.sides[0].gauges.mana = mana;
        self
    }

    fn first_action(&self) -> &Action {
        &self.me().spec(self.me().cards.hand[0]).actions[0]
    }
}
