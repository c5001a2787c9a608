use super::*;
use crate::deck::{Deck, SavedQuestion, Seat};
use crate::game::duel::Bot;
use crate::game::kept::{Kept, Mode};
use crate::game::script::{Entry, Script};
use crate::game::view::{Moment, Watched};
use crate::stats::{Progress, at_least_one, below, stream};
use crate::store::{LoadOptions, kept, load};

fn bundled(name: &str) -> Deck {
    load(name.as_ref(), &LoadOptions::default()).unwrap().deck
}

fn seated(deck: Deck, mode: Mode<Deck>, seed: u64) -> Kept<Deck> {
    let (entries, index) = (Vec::new(), 0);
    let script = Script {
        entries,
        is_seated: true,
    };
    Kept {
        deck,
        mode,
        seed,
        index,
        script,
    }
}

fn duel(deck: Deck, opponent: Deck, seed: u64) -> Kept<Deck> {
    let bots = [Bot::Expert; 2];
    seated(deck, Mode::Duel { opponent, bots }, seed)
}

fn solitaire(deck: Deck, toward: Option<&str>, seed: u64) -> Kept<Deck> {
    let (seat, toward) = (Seat::First, toward.map(SavedQuestion::new));
    seated(
        deck,
        Mode::Solitaire {
            seat,
            toward,
            turn: 1,
            last_turn: 4,
        },
        seed,
    )
}

fn now(game: &Kept<Deck>) -> Watched {
    watch(game, Moment::NOW, &Progress::default()).unwrap()
}

fn legal(game: &Kept<Deck>) -> Vec<String> {
    let options = now(game)
        .prompt
        .into_iter()
        .flat_map(|prompt| prompt.options);
    options.map(|option| option.entry.words).collect()
}

fn choose(game: &mut Kept<Deck>, words: &str) {
    let watched = now(game);
    game.script = watched.script().unwrap();
    let mut options = watched.prompt.unwrap().options.into_iter();
    let option = options.find(|option| option.entry.words == words);
    game.script.entries.push(
        option
            .unwrap_or_else(|| panic!("{words} in {:?}", legal(game)))
            .entry,
    );
}

fn at_random(game: &mut Kept<Deck>, moves: usize) {
    let random = &mut stream(game.seed, 0, 9);
    for _ in 0..moves {
        let mut options = legal(game);
        options.retain(|words| words != "End the game");
        if options.is_empty() {
            break;
        }
        choose(game, &options[below(random, options.len())]);
    }
    game.script = now(game).script().unwrap();
}

fn chances(game: &Kept<Deck>) -> Vec<(String, f64)> {
    let advice = advise(game, &Progress::default(), &mut |_| {}).unwrap();
    let values = advice.chances.iter().map(|chance| chance.value);
    legal(game).into_iter().zip(values).collect()
}

#[test]
fn a_kept_game_reads_back_as_the_same_game() {
    for seed in 0..4 {
        let alone = [
            "magic",
            "commander",
            "pokemon",
            "yugioh",
            "frost-and-mist",
            "three-schools",
        ];
        let pairs = [["hs-aggro", "hs-control"], ["aggro", "control"]];
        let games = alone
            .into_iter()
            .map(|name| solitaire(bundled(name), None, seed));
        for mut game in games.chain(pairs.map(|[a, b]| duel(bundled(a), bundled(b), seed))) {
            at_random(&mut game, 25 * seed as usize);
            game.script.is_seated &= seed != 1;
            let before = now(&game);
            game.script = before.script().unwrap();
            let (read, _) = kept::read("t", &kept::write(&game).unwrap()).unwrap();
            let after = now(&read);
            assert_eq!(
                (after.misfit, after.log),
                (None, before.log),
                "{} {seed}",
                game.deck.name
            );
            assert_eq!(after.prompt.is_some(), before.prompt.is_some());
        }
    }
}

#[test]
fn the_opponents_hand_is_named_nowhere() {
    let cards = "{name = 'Secret', count = 26, cost = 99, effects = ['damage 1 face']},
        {name = 'Seer', count = 4, cost = 1, effects = ['scry 2', 'search Secret', 'draw 1']}";
    let foe = Deck::from_toml(&format!(
        "name = 'Foe'\ngame = 'hearthstone'\nmulligan = {{hold = ['Seer']}}\ncards = [{cards}]"
    ));
    let mut game = duel(bundled("hs-control"), foe, 3);
    game.index = 1;
    for _ in 0..5 {
        let end = legal(&game)
            .into_iter()
            .find(|words| words.starts_with(['E', 'K']));
        choose(&mut game, &end.unwrap());
    }
    let watched = now(&game);
    assert!(watched.table.players[1].hidden > Some(5));
    assert!(
        !format!("{:?}{:?}{:?}", watched.log, watched.table, watched.prompt).contains("Secret")
    );
    game.script.is_seated = false;
    assert!(format!("{:?}", now(&game).log).contains("Secret"));
}

/// Whether the key lies on top is fixed by the seed, and must not show in the figures.
#[test]
fn the_coach_gives_the_true_chances_whatever_lies_hidden() {
    let text = "game = 'generic'\nrules = {hand = 1, first_draws = false, mulligan = 'none'}
        cards = [{name = 'Key', count = 2}, {name = 'Pot', count = 8, effects = ['draw 3'], once = true}]";
    let mut weighed = 0;
    for seed in 0..8 {
        let game = solitaire(Deck::from_toml(text), Some("Key by turn 1"), seed);
        if legal(&game)[0] == "Play Pot" {
            let chance = chances(&game)[0].1;
            assert!(
                (chance - at_least_one(9, 2, 3)).abs() < 0.05,
                "{seed}: {chance}"
            );
            weighed += 1;
        }
    }
    assert!(weighed > 3);
}

#[test]
fn a_mulligan_is_weighed_on_hands_not_yet_dealt() {
    let text = "game = 'generic'\nrules = {hand = 3, mulligan = 'redraw', mulligan_max = 1}
        cards = [{name = 'Key', count = 2}, {name = 'Other', count = 8}]";
    for seed in 0..6 {
        let chances = chances(&solitaire(
            Deck::from_toml(text),
            Some("Key by turn 0"),
            seed,
        ));
        assert!(chances[0].1 == 0.0 || chances[0].1 == 1.0, "{chances:?}");
        assert!(
            (chances[1].1 - at_least_one(10, 2, 3)).abs() < 0.05,
            "{chances:?}"
        );
    }
}

#[test]
fn the_coach_and_the_review_find_a_missed_win() {
    let text = "game = 'hearthstone'\nrules = {health = 5, mulligan = 'none', coin = false}
        cards = [{name = 'Bolt', count = 30, cost = 1, effects = ['damage 5 face']}]";
    let mut game = duel(Deck::from_toml(text), Deck::from_toml(text), 1);
    assert_eq!(
        chances(&game),
        [("Play Bolt".into(), 1.0), ("End the turn".into(), 0.0)]
    );
    choose(&mut game, "End the turn");
    let slips = review(&game, &Progress::default()).unwrap().slips;
    assert_eq!(
        (slips.len(), slips[0].better.as_str(), slips[0].cost.value),
        (1, "Play Bolt", 1.0)
    );
}

#[test]
fn a_move_that_is_not_legal_is_named() {
    let mut game = duel(bundled("hs-aggro"), bundled("hs-control"), 1);
    at_random(&mut game, 12);
    let moves = game.script.entries.len();
    let words = "Play Dragon".into();
    game.script.entries.push(Entry {
        words,
        choice: None,
        by_hand: true,
    });
    let text = kept::write(&game).unwrap();
    let misfit = now(&kept::read("t", &text).unwrap().0).misfit.unwrap();
    assert!(
        misfit.starts_with(&format!("move {}, `Play Dragon`, does not fit", moves + 1)),
        "{misfit}"
    );
}
