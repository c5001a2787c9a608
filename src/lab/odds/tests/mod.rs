//! The exact engine against brute force and simulation, published figures, and tuning.

mod brute_force;
mod figures;
mod played;
mod random;
mod tuning;

use num_traits::ToPrimitive;

use super::*;
use crate::deck::{Card, Deck, SavedQuestion, Seat};
use crate::stats::{Figure, Progress, stream};
use crate::syntax::Problem;
use crate::syntax::question::Question;

fn on_turn(turn: u32) -> Setting {
    Setting {
        turn,
        ..Setting::default()
    }
}

fn ask(deck: &Deck, text: &str, setting: Setting) -> Result<Answer, Problem> {
    answer(deck, text, &setting, &Progress::default(), &mut |_| {})
}

/// Within about five standard errors, and a little more since a margin is narrow near a certainty.
fn agrees(sampled: Figure, exact: f64) -> bool {
    sampled.sampled && (sampled.value - exact).abs() <= 2.5 * sampled.margin() + 0.003
}

#[test]
fn exact_answers_match_brute_force() {
    let mut compared = 0;
    for case in 0..700 {
        let random = &mut stream(11, case, 0);
        let (file, seat) = (random::deck(random, 7, 1), Seat::ALL[case as usize % 2]);
        let deck = Deck::from_toml(&file);
        let text = random::question(random, &deck);
        let expected = brute_force::curve(&deck, &Question::parse(&text).unwrap(), seat, 5);
        let Some(turn) = expected.iter().position(Option::is_some) else {
            assert!(
                ask(&deck, &text, Setting { seat, ..on_turn(1) }).is_err(),
                "{text}\n{file}"
            );
            continue;
        };
        let answer = ask(
            &deck,
            &text,
            Setting {
                seat,
                ..on_turn(turn as u32)
            },
        )
        .unwrap();
        for (turn, (found, expected)) in answer.by_turn.iter().zip(expected).enumerate() {
            let expected = expected.map(|chance| chance.to_f64().unwrap());
            let is_right = match (found, expected) {
                (Some(found), Some(sure @ (0.0 | 1.0))) => *found == Figure::exact(sure),
                (Some(found), Some(chance)) => {
                    !found.sampled && (found.value - chance).abs() < 1e-12
                }
                (found, expected) => found.is_none() && expected.is_none(),
            };
            assert!(
                is_right,
                "turn {turn} {seat:?}: {found:?}, not {expected:?}\n{text}\n{file}"
            );
            compared += usize::from(expected.is_some_and(|chance| 0.0 < chance && chance < 1.0));
        }
    }
    assert!(compared > 1000, "only {compared} figures were in doubt");
}

#[test]
fn dealt_hands_and_played_games_match_exact_answers() {
    for case in 0..80 {
        let random = &mut stream(12, case, 0);
        let file = if case % 2 == 0 {
            random::deck(random, 7, 1)
        } else {
            random::deck(random, 40, 2)
        };
        let deck = Deck::from_toml(&file);
        let (text, setting) = (
            random::question(random, &deck),
            Setting {
                seed: case,
                ..on_turn(3)
            },
        );
        let Ok(exact) = ask(&deck, &text, setting) else {
            continue;
        };
        // Played games pay with the lands that were laid, not with all that were seen.
        let methods = [Method::Sampled, Method::Played]
            .into_iter()
            .take(if text.contains("pay") { 1 } else { 2 });
        for method in methods {
            let Ok(sample) = ask(
                &deck,
                &text,
                Setting {
                    method,
                    games: Some(2000),
                    ..setting
                },
            ) else {
                continue;
            };
            for (sampled, exact) in sample.by_turn.iter().zip(&exact.by_turn) {
                let is_close = sampled
                    .is_none_or(|sampled| exact.is_some_and(|exact| agrees(sampled, exact.value)));
                assert!(
                    is_close,
                    "{method:?}: {sampled:?}, not {exact:?}\n{text}\n{file}"
                );
            }
        }
    }
}

#[test]
fn histograms_and_mulligan_rates_match_dealt_hands() {
    let (progress, lands) = (&Progress::default(), Counted::Cards("land".into()));
    for case in 0..30 {
        let deck = Deck::from_toml(&random::deck(&mut stream(13, case, 0), 40, 2));
        let (exact, mut dealt) = (
            spread(&deck, &lands, &on_turn(2), progress).unwrap(),
            Dealt::default(),
        );
        dealt
            .deal(&deck, &lands, &on_turn(2), 3000, progress)
            .unwrap();
        assert!((exact.chances.iter().map(|chance| chance.value).sum::<f64>() - 1.0).abs() < 1e-9);
        assert!(
            dealt
                .spread()
                .chances
                .iter()
                .zip(&exact.chances)
                .all(|(&dealt, exact)| agrees(dealt, exact.value))
        );
        let sampled = Setting {
            method: Method::Sampled,
            games: Some(3000),
            ..on_turn(1)
        };
        let [exact, sampled] =
            [on_turn(1), sampled].map(|setting| mulligan_rates(&deck, &setting, progress).unwrap());
        assert!(
            sampled
                .by_number
                .iter()
                .zip(&exact.by_number)
                .all(|(&dealt, exact)| agrees(dealt, exact.value))
        );
    }
}

#[test]
fn a_seed_gives_the_same_hands_however_they_are_split() {
    let deck = Deck::from_toml(&random::deck(&mut stream(14, 0, 0), 40, 2));
    let dealt = |batches: &[u64]| {
        let (mut dealt, counted) = (Dealt::default(), Counted::Question("land >= 2".into()));
        batches.iter().for_each(|&more| {
            dealt
                .deal(&deck, &counted, &on_turn(2), more, &Progress::default())
                .unwrap()
        });
        dealt
    };
    assert_eq!(dealt(&[500]), dealt(&[1, 490, 9]));
    let setting = Setting {
        method: Method::Sampled,
        games: Some(50_000),
        ..on_turn(2)
    };
    let on_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| ask(&deck, "land >= 2", setting).unwrap())
    };
    assert_eq!(on_threads(1), on_threads(3));
}

/// Twelve slots in a ring, in which each card fits two neighbours.
fn ring() -> (Deck, String) {
    let card = |at: usize| format!("{{name='c{at}', tags=['t{at}', 't{}']}},", (at + 1) % 12);
    let cards: String = (0..12).map(card).collect();
    let slots: Vec<String> = (0..12).map(|at| format!("t{at}")).collect();
    (
        Deck::from_toml(&format!("cards = [{cards} {{name='blank'}}]")),
        format!("combo({})", slots.join(", ")),
    )
}

#[test]
fn past_the_budget_the_answer_is_sampled_and_says_so() {
    let ((deck, text), mut partials) = (ring(), 0);
    let setting = Setting {
        cards: Some(12),
        games: Some(20_000),
        ..Setting::default()
    };
    let answer = answer(&deck, &text, &setting, &Progress::default(), &mut |_| {
        partials += 1
    })
    .unwrap();
    assert!(
        agrees(answer.figure, 1.0 / 13.0) && partials > 1,
        "{answer:?}"
    );
    assert!(answer.notes[0].contains("sampled"));
}

#[test]
fn a_cancelled_run_stops() {
    let ((deck, _), progress) = (ring(), Progress::default());
    progress.cancel();
    assert_eq!(
        answer(&deck, "t0", &on_turn(1), &progress, &mut |_| {})
            .unwrap_err()
            .cause,
        "cancelled"
    );
}

#[test]
fn only_certainties_are_round_in_a_huge_deck() {
    let deck = Deck::from_toml("cards = [{name='a', count=5000}, {name='b', count=5000}]");
    let top = |text, cards| {
        ask(
            &deck,
            text,
            Setting {
                cards: Some(cards),
                ..on_turn(1)
            },
        )
        .unwrap()
        .figure
        .value
    };
    assert!(top("a", 5000) < 1.0 && top("a = 0", 5000) > 0.0);
    assert_eq!((top("a", 5001), top("a = 0", 5001)), (1.0, 0.0));
}

#[test]
fn decks_without_cards_have_answers() {
    let (deck, progress) = (
        Deck::from_toml("game='magic'\nmulligan={keep='a'}\ncards=[{name='a', count=0}]"),
        &Progress::default(),
    );
    for method in [Method::Exact, Method::Sampled, Method::Played] {
        let setting = Setting {
            method,
            games: Some(10),
            ..on_turn(1000)
        };
        assert_eq!(ask(&deck, "a = 0", setting).unwrap().figure.value, 1.0);
        assert_eq!(
            spread(&deck, &Counted::Cards("a".into()), &setting, progress)
                .unwrap()
                .mean
                .value,
            0.0
        );
        assert_eq!(
            mulligan_rates(&deck, &setting, progress).unwrap().by_size[0].0,
            0
        );
    }
    assert_eq!(
        consistency(&deck, &on_turn(1), Some(3), progress)
            .unwrap()
            .score(),
        0.0
    );
}

#[test]
fn a_question_is_read_back_with_its_caveats() {
    let deck = Deck::from_toml(
        "game='yugioh'\ncards=[{name='starter', count=9}, {name='handtrap', count=31}]",
    );
    let answer = ask(&deck, "starter by turn 2 and handtrap", on_turn(1)).unwrap();
    assert_eq!(answer.reading, "starter ≥ 1 in 6 cards; handtrap ≥ 1 in 5");
    let deck = Deck::from_toml(
        "game='magic'\ncards=[{name='Forest', count=20}, {name='Mystery', count=64}]",
    );
    assert_eq!(
        ask(&deck, "pay({G})", on_turn(1)).unwrap().notes,
        ["lands only, untapped", "64 cards have no type"]
    );
}

#[test]
fn mistakes_point_at_their_cause() {
    let deck = Deck::from_toml("game='magic'\ncards=[{name='Forest', count=20}, {name='Opt'}]");
    let cases = [
        (
            check_keep as fn(&Deck, &str) -> _,
            "land by turn 2",
            "by turn 2",
        ),
        (check_keep, "land given Opt", "given Opt"),
        (check_hold, "3 lnad", "lnad"),
        (check_question, "Opt in prizes", "in prizes"),
        (check_question, "pay(Opt)", "Opt"),
    ];
    for (check, text, fault) in cases {
        assert_eq!(&text[check(&deck, text).unwrap_err().span], fault);
    }
    let never = ask(&deck, "Opt given land >= 9", on_turn(1)).unwrap_err();
    assert!(never.cause.contains("never hold on turn 1"), "{never}");
}

#[test]
fn played_games_count_rocks_and_tapped_lands() {
    let chance = |cards: &str, text, turn, method| {
        let deck = Deck::from_toml(&format!("game='magic'\ncards=[{cards}]"));
        ask(
            &deck,
            text,
            Setting {
                method,
                games: Some(200),
                ..on_turn(turn)
            },
        )
        .unwrap()
        .figure
        .value
    };
    let tapped = "{name='Gate', count=9, tags=['land'], makes='G', tapped=true}";
    let rock = "{name='Forest', count=6}, {name='Ring', cost='1', makes='{C}{C}'}";
    assert_eq!(
        [Method::Exact, Method::Played].map(|method| chance(tapped, "pay(2)", 2, method)),
        [1.0, 0.0]
    );
    assert_eq!(
        [Method::Exact, Method::Played].map(|method| chance(rock, "pay(4)", 2, method)),
        [0.0, 1.0]
    );
}

#[test]
fn questions_asked_together_get_the_answers_that_they_get_alone() {
    let deck = Deck::from_toml(
        "game = 'magic'\ncards = [{name='Island', count=24}, {name='Opt', count=30, cost='U', effects=['draw 1']},
         {name='Gem', count=6}]",
    );
    let second = |ask| SavedQuestion {
        seat: Some(Seat::Second),
        ..SavedQuestion::new(ask)
    };
    let questions = [
        SavedQuestion::new("Gem"),
        second("Gem by turn 12"),
        second("no-such-card"),
        second("3 land"),
    ];
    let (setting, progress) = (
        Setting {
            method: Method::Played,
            games: Some(300),
            ..on_turn(3)
        },
        &Progress::default(),
    );
    let alone = questions
        .each_ref()
        .map(|question| ask(&deck, &question.ask, setting.for_question(question)));
    assert_eq!(
        answer_all(&deck, &questions, &setting, progress).unwrap(),
        alone
    );
    let on_the_turn = alone.map(|answer| answer.ok().map(|answer| answer.figure));
    assert_eq!(
        super::what_if::figures([&deck; 2], &questions, &setting, progress).unwrap(),
        on_the_turn
    );
}

const COMMANDER_DECK: &str = "game = 'magic'
cards = [{name='Forest', count=20}, {name='Bear', count=20, cost='1G'}, {name='Chief', zone='leader', cost='2G'}]";

#[test]
fn a_question_about_places_is_played_whatever_the_method() {
    let deck = Deck::from_toml(COMMANDER_DECK);
    for text in ["cast(commander)", "Bear in hand", "land >= 2 in play"] {
        let [usual, dealt, played] =
            [Method::Exact, Method::Sampled, Method::Played].map(|method| {
                let games = Some(200);
                ask(
                    &deck,
                    text,
                    Setting {
                        method,
                        games,
                        ..on_turn(3)
                    },
                )
                .unwrap()
            });
        assert!(
            played.figure.sampled && played.notes == ["21 cards not read in full"],
            "{text}"
        );
        assert_eq!([&usual, &dealt], [&played; 2], "{text}");
    }
}

#[test]
fn nothing_is_played_before_a_keep_or_among_the_top_cards() {
    let deck = Deck::from_toml(COMMANDER_DECK);
    let top = Setting {
        cards: Some(7),
        ..on_turn(0)
    };
    for (text, words) in [
        ("land and cast(Bear)", "`cast`"),
        ("Bear in hand", "`in hand`"),
        ("land in play", "`in play`"),
    ] {
        assert!(check_keep(&deck, text).unwrap_err().message.contains(words));
        assert!(ask(&deck, text, top).unwrap_err().cause.contains(words));
    }
}
