//! What holds in every game, between invented decks under invented rules.

use super::*;
use crate::deck::Keyword;
use crate::game::view::{Moment, StepKind};
use crate::stats::Generator;
use crate::syntax::effect::{DUEL_EXAMPLES, EXAMPLES};

fn pick<T: Copy>(random: &mut Generator, choices: &[T]) -> T {
    choices[below(random, choices.len())]
}

fn invented_deck(random: &mut Generator, rules: &str) -> Deck {
    // Some decks have only simple cards, which take a shorter path.
    let every = [&DUEL_EXAMPLES[..], &EXAMPLES].concat();
    let (examples, keywords) = match below(random, 4) {
        0 | 1 => (&EXAMPLES[..14], &Keyword::ALL[..7]),
        2 => (&DUEL_EXAMPLES[..], Keyword::ALL),
        _ => (&every[..], Keyword::ALL),
    };
    let mut text = format!(
        "{rules}\n[[cards]]\nname = 'Key'\ntags = ['key', 'land']\ncount = {}\n",
        below(random, 3)
    );
    for card in 0..below(random, 10) {
        text += &format!(
            "[[cards]]\nname = 'C{card}'\ncount = {}\ncost = {}\n",
            below(random, 6),
            below(random, 6)
        );
        if below(random, 3) > 0 {
            text += &format!(
                "attack = {}\nhealth = {}\n",
                below(random, 6),
                1 + below(random, 6)
            );
        }
        let keywords: Vec<_> = (0..below(random, 3))
            .map(|_| pick(random, keywords).name())
            .collect();
        let effects: Vec<_> = (0..below(random, 4))
            .map(|_| pick(random, examples))
            .collect();
        text += &format!("keywords = {keywords:?}\neffects = {effects:?}\n");
        text += pick(random, &["", "", "", "once = true\n", "once = 'aid'\n"]);
    }
    Deck::from_toml(&text)
}

pub(super) fn invented_match(case: u64) -> Match {
    let random = &mut stream(11, case, 0);
    let mut rules = format!(
        "game = '{}'\n[rules]\n",
        pick(random, &["vanilla", "hearthstone"])
    );
    let choices = [
        "health = 12",
        "draw = 2",
        "hand_max = 4",
        "board_max = 2",
        "turn_limit = 15",
        "prizes = 2",
        "mana_step = 7",
        "mana_cap = 'none'",
        "fatigue = true",
        "coin = true",
        "pays = 'nothing'",
        "refill = 3",
        "hand = 9",
    ];
    rules.extend(
        choices
            .iter()
            .filter(|_| below(random, 5) == 0)
            .map(|rule| format!("{rule}\n")),
    );
    rules += pick(
        random,
        &[
            "",
            "[mulligan]\nhold = ['[cost <= 2]']",
            "mulligan = 'london'\n[mulligan]\nkeep = 'key'",
        ],
    );
    let bots = if case.is_multiple_of(40) {
        [Bot::Search, Bot::Random]
    } else if case.is_multiple_of(3) {
        [Bot::Expert, pick(random, &[Bot::Expert, Bot::Race])]
    } else {
        [(); 2].map(|()| pick(random, &Bot::ALL[..4]))
    };
    Match::new(
        &invented_deck(random, &rules),
        &invented_deck(random, &rules),
        bots,
    )
    .unwrap()
}

/// Keeps its own books of mana from the events, and checks the game at the end of each turn.
#[derive(Default)]
struct Auditor {
    played_once: Vec<CardId>,
    spent: u32,
}

impl Sink for Auditor {
    fn note(&mut self, game: &Game, event: Event) {
        let status = game.me().status;
        match event {
            Event::TurnBegan => {
                *self = Self::default();
                assert!(status.mana <= game.rules.mana_cap.unwrap_or(u32::MAX));
            }
            Event::Used { mana, .. } => self.spent += mana.unwrap_or(0),
            Event::Played { card, mana } => {
                let once = game.me().spec(card).once;
                assert!(once.is_none_or(|group| !self.played_once.contains(&group)));
                self.played_once.extend(once);
                self.spent += mana;
            }
            Event::Fought { attacker, .. } | Event::Charged(attacker, _) => {
                assert!(attacker.can_attack());
            }
            Event::TurnEnded => {
                assert_eq!(status.mana + self.spent, status.mana_total);
                game.sides.iter().for_each(|side| audit(game, side));
            }
            _ => {}
        }
    }
}

fn audit(game: &Game, side: &Side) {
    side.assert_holds_every_card();
    assert!(side.board.len() as u32 <= game.rules.board_max.unwrap_or(u32::MAX));
    assert!(side.board.iter().all(|minion| minion.health > 0));
    assert_eq!(
        side.layers.len(),
        side.board.len() * usize::from(game.is_rich)
    );
    for (layers, minion) in side.layers.iter().zip(&side.board) {
        assert_eq!(minion.is_damaged(), minion.health < layers.most_health());
        assert!(minion.health <= layers.most_health() && side.find(minion.id).is_some());
    }
    assert!(game.triggers.is_empty());
    assert!(
        side.status.bare_health() <= game.rules.health.into() && game.turn <= game.rules.turn_limit
    );
    assert!(game.is_over() || side.status.health > 0);
}

#[test]
fn cards_are_conserved_and_mana_is_never_overspent() {
    for case in 0..600 {
        let duel = invented_match(case);
        let mut referee = Referee::new(&duel);
        (0..4).for_each(|index| _ = referee.play(case, index, &mut Auditor::default()));
    }
}

#[test]
fn a_watched_game_is_the_same_game_as_in_a_batch() {
    for case in 0..120 {
        let duel = invented_match(case);
        let mut batch = Referee::new(&duel);
        for index in 0..2 {
            let finish = batch.play(case, index, &mut ());
            let watched = watch(&duel, case, index, Moment::Step(usize::MAX));
            let last = &watched.log[watched.shown];
            assert_eq!((last.kind, last.turn), (StepKind::End, finish.turns));
            assert_eq!(
                last.text.contains("wins").then_some(last.player),
                finish.winner
            );
            for (player, side) in watched.table.players.iter().zip(&batch.game.sides) {
                assert_eq!(player.health.unwrap().0, side.status.health);
                assert_eq!(
                    (
                        player.hand.len() - usize::from(side.status.coin),
                        player
                            .board
                            .iter()
                            .filter(|card| card.stats.is_some())
                            .count()
                    ),
                    (side.hand.len(), side.board.len())
                );
            }
        }
    }
}

fn finishes(text: &str, bots: &[Bot]) -> Vec<(Option<usize>, u32)> {
    let deck = Deck::from_toml(&format!("game = 'vanilla'\n{text}"));
    let play =
        |&bot| Referee::new(&Match::new(&deck, &deck, [bot; 2]).unwrap()).play(1, 0, &mut ());
    bots.iter()
        .map(play)
        .map(|finish| (finish.winner, finish.turns))
        .collect()
}

#[test]
fn free_cards_and_endless_healing_meet_the_turn_limit() {
    let free = "rules = {draw = 0, turn_limit = 30}
        cards = [{name = 'Loop', count = 300, cost = 0, effects = ['draw 1', 'dig 2 for Loop', 'heal 9']}]";
    assert_eq!(finishes(free, &Bot::ALL), [(None, 30); 6]);
    let healing = "rules = {draw = 0}
        cards = [{name = 'Leech', count = 4, cost = 0, attack = 5, health = 999999, keywords = ['lifesteal']}]";
    assert_eq!(finishes(healing, &Bot::ALL[..3]), [(None, 1000); 3]);
}

#[test]
fn huge_hands_boards_costs_and_mana_end() {
    let card = |n: u32| {
        format!(
            "{{name = 'C{n}', count = 5, cost = {}, effects = {:?}, attack = 9}},",
            1 + n * 997,
            &EXAMPLES[n as usize % 11..][..n as usize % 2]
        )
    };
    let cards: String = (0..300).map(card).collect();
    let rules = "hand = 1400, health = 1000000, mana_start = 1000000, mana_step = 1000000, mana_cap = 'none', turn_limit = 12";
    assert_eq!(
        finishes(
            &format!("rules = {{{rules}}}\ncards = [{cards}]"),
            &Bot::ALL
        ),
        [(None, 12); 6]
    );
}
