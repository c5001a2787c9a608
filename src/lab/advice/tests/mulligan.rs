use super::brute_force::Tiny;
use crate::deck::{Deck, SavedQuestion, Seat};
use crate::lab::advice::{Mulligans, mulligans, read_hand, write_hand};
use crate::lab::odds::{Method, Setting, answer};
use crate::stats::{Figure, Generator, Progress, below, stream};

const COMBO: &str = "game = 'magic'
questions = [{ask = 'A and B and Land >= 4'}]
cards = [{name='A', count=4}, {name='B', count=4}, {name='Land', count=24}, {name='Other', count=28}]
";

fn on_turn(turn: u32) -> Setting {
    Setting {
        turn,
        ..Setting::default()
    }
}

fn advise(deck: &Deck, setting: Setting) -> Mulligans {
    mulligans(deck, &deck.questions, &setting, &Progress::default()).unwrap()
}

fn ask(deck: &Deck, text: &str, setting: Setting) -> Figure {
    let answer = answer(deck, text, &setting, &Progress::default(), &mut |_| {});
    answer.unwrap().figure
}

/// Within about five standard errors.
fn agrees(sampled: Figure, exact: f64) -> bool {
    sampled.sampled && (sampled.value - exact).abs() <= 2.5 * sampled.margin() + 0.003
}

fn one_of<T: Copy>(random: &mut Generator, choices: &[T]) -> T {
    choices[below(random, choices.len())]
}

/// Seven cards in four entries, two weighted questions, and the best policy.
fn tiny_deck(random: &mut Generator) -> String {
    let prizes = one_of(random, &[0, 0, 1]);
    let mut question = || {
        let mut term = || {
            let tests = [
                "a",
                "b >= 2",
                "land = 1",
                "c3 = 0",
                "names(a) >= 2",
                "combo(a, b)",
                "pay({U}{G})",
            ];
            let times = ["", "", " in opener", " by turn 2", " by turn 4"];
            match (prizes, below(random, 6)) {
                (1, 0) => "(not a in prizes)".to_owned(),
                _ => format!("({}{})", one_of(random, &tests), one_of(random, &times)),
            }
        };
        let (one, other) = (term(), term());
        let joint = one_of(random, &["and", "or"]);
        format!(
            "{{ask = '{one} {joint} {other}', weight = {}}}",
            1 + below(random, 3)
        )
    };
    let questions = [question(), question()].join(", ");
    let mut counts = [1; 4];
    (0..3).for_each(|_| counts[below(random, 4)] += 1);
    let [c0, c1, c2, c3] = counts;
    format!(
        "questions = [{questions}]
cards = [{{name='c0', count={c0}, tags=['a']}}, {{name='c1', count={c1}, tags=['a', 'b', 'land'], makes='U'}},
  {{name='c2', count={c2}, tags=['b', 'land'], makes='UG'}}, {{name='c3', count={c3}}}]
[rules]\nmulligan = '{}'\nhand = {}\nhand_second = 3\nfree_mulligans = {}\nprizes = {prizes}\nmust_hold = {}
[mulligan]\npolicy = 'best'\nlimit = {}",
        one_of(random, &["london", "london", "replace", "redraw"]),
        one_of(random, &[3, 4]),
        one_of(random, &[0, 0, 1]),
        one_of(random, &["[]", "[]", "['a']"]),
        1 + below(random, 3),
    )
}

fn tiny_cases() -> impl Iterator<Item = (String, Deck, Setting)> {
    (0..60).map(|case| {
        let file = tiny_deck(&mut stream(16, case, 0));
        let setting = Setting {
            seat: Seat::ALL[case as usize % 2],
            ..on_turn(case as u32 % 3 + 1)
        };
        (file.clone(), Deck::from_toml(&file), setting)
    })
}

#[test]
fn the_policy_and_its_verdicts_match_brute_force() {
    let mut gains = 0;
    for (file, deck, setting) in tiny_cases() {
        let (advice, tiny) = (
            advise(&deck, setting),
            Tiny::new(&deck, setting.seat, setting.turn),
        );
        let is =
            |found: Figure, expected: f64| !found.sampled && (found.value - expected).abs() < 1e-9;
        let values = tiny.values(advice.solved.policy.limit);
        assert_eq!(advice.hands.len(), values.len(), "{file}");
        for (hand, &value) in advice.hands.iter().zip(&values) {
            assert!(is(hand.value, value), "{hand:?} is not {value}\n{file}");
        }
        assert!(
            is(advice.current.unwrap(), values[0]),
            "counted under the policy\n{file}"
        );
        assert!(advice.short.value <= values[0] + 1e-9, "{file}");
        gains += u32::from(advice.hands[0].keep_rate < 1.0);
        for (hand, taken) in tiny
            .hands()
            .into_iter()
            .step_by(5)
            .zip((0..values.len() as u32).cycle())
        {
            let verdict = advice
                .judge(&deck, &tiny.cards(hand), taken, &Progress::default())
                .unwrap();
            let other = match advice.replaces() {
                true => Some(tiny.throwing(hand)),
                false => values.get(taken as usize + 1).copied(),
            };
            assert!(
                is(verdict.keep, tiny.keeping(hand, taken)),
                "{verdict:?}\n{file}"
            );
            assert_eq!(verdict.mulligan.is_some(), other.is_some());
            assert!(
                verdict
                    .mulligan
                    .zip(other)
                    .is_none_or(|(found, other)| is(found, other)),
                "{file}"
            );
        }
    }
    assert!(gains > 30, "only {gains} decks had any reason to mulligan");
}

#[test]
fn hands_dealt_under_the_policy_get_what_it_promises() {
    for (file, deck, setting) in tiny_cases() {
        let dealt = Setting {
            method: Method::Sampled,
            games: Some(4_000),
            ..setting
        };
        for SavedQuestion { ask: text, .. } in &deck.questions {
            let (sampled, exact) = (ask(&deck, text, dealt), ask(&deck, text, setting));
            assert!(
                agrees(sampled, exact.value),
                "{text}: {sampled:?}, {exact:?}\n{file}"
            );
        }
    }
}

#[test]
fn played_games_follow_the_best_policy() {
    let deck = Deck::from_toml(&format!("{COMBO}[mulligan]\npolicy = 'best'"));
    let played = Setting {
        games: Some(8_000),
        ..on_turn(4).played()
    };
    let best = advise(&deck, on_turn(4)).best.value;
    assert!(agrees(ask(&deck, &deck.questions[0].ask, played), best));
}

#[test]
fn a_learned_policy_comes_within_a_point_of_the_exact_one() {
    for game in ["magic", "lorcana"] {
        let deck = Deck::from_toml(&COMBO.replace("magic", game));
        let sampled = Setting {
            method: Method::Sampled,
            ..on_turn(4)
        };
        let (exact, learned) = (advise(&deck, on_turn(4)), advise(&deck, sampled));
        let progress = Progress::default();
        let policy = learned.solved.policy.clone();
        let oracle = crate::lab::odds::Oracle::under(&deck, policy, &exact.setting, &progress);
        let true_value = exact.solved.goals.figure(&oracle).unwrap().value;
        assert!(
            true_value > exact.best.value - 0.01,
            "{game}: {true_value} of {:?}",
            exact.best
        );
        assert!(agrees(learned.best, true_value), "{game}");

        let hand = read_hand(&deck, "A; B; 3 Land; 2 Other").unwrap();
        let taken = u32::from(game == "magic");
        let [exact, learned] =
            [exact, learned].map(|advice| advice.judge(&deck, &hand, taken, &progress).unwrap());
        assert!(agrees(learned.keep, exact.keep.value), "{game}");
        assert_eq!(learned.put_back, exact.put_back, "{game}");
    }
}

#[test]
fn the_short_version_is_worth_what_it_says() {
    let deck = Deck::from_toml(
        &COMBO
            .replace("magic", "onepiece")
            .replace(" and Land >= 4", ""),
    );
    let advice = advise(&deck, on_turn(3));
    assert_eq!(advice.words[0], "First hand: keep with 1+ A and 1+ B.");
    let mut following = deck.clone();
    following.mulligan.get_or_insert_default().keep = vec!["A and B".into()];
    assert!((ask(&following, "A and B", on_turn(3)).value - advice.short.value).abs() < 1e-12);

    let deck = Deck::from_toml(&COMBO.replace("magic", "lorcana"));
    let advice = advise(&deck, on_turn(4));
    assert_eq!(
        advice.words,
        ["Hold 1 A, 1 B and up to 3 Land; throw back the rest."]
    );
    let mut following = deck.clone();
    following.mulligan.get_or_insert_default().hold =
        Some(["1 A", "1 B", "3 Land"].map(String::from).to_vec());
    let followed = ask(&following, &deck.questions[0].ask, on_turn(4));
    assert!((followed.value - advice.short.value).abs() < 1e-12);
}

#[test]
fn a_keep_rule_may_differ_by_seat() {
    let under = |rule: &str, seat| {
        let deck = Deck::from_toml(&format!("{COMBO}[mulligan]\n{rule}"));
        ask(&deck, "A in opener", Setting { seat, ..on_turn(1) })
    };
    let both = "keep = 'A'\nkeep_second = 'B'";
    assert_eq!(under(both, Seat::First), under("keep = 'A'", Seat::First));
    assert_eq!(under(both, Seat::Second), under("keep = 'B'", Seat::Second));
}

#[test]
fn hands_are_read_as_players_type_them() {
    let deck = Deck::from_toml(
        "cards = [{name='Island', count=9, tags=['land']}, {name='Lightning Bolt', count=2}, {name='Lightning Helix'},
         {name='Jace, the Mind Sculptor'}, {name='1996 World Champion'}, {name='Pyroblast', zone='side'}]",
    );
    let read = |text| {
        read_hand(&deck, text)
            .map(|hand| write_hand(&deck, &hand))
            .unwrap_or_else(|fault| fault.message)
    };
    for (typed, expected) in [
        (
            "bolt ; 2x isl;; jace, the; ISLAND x2;",
            "4 Island; Jace, the Mind Sculptor; Lightning Bolt",
        ),
        ("1996 World Champion", "1996 World Champion"),
        (
            "light",
            "`light` fits Lightning Bolt and Lightning Helix; type more of the name",
        ),
        (
            "2 bolt; bolt",
            "the deck has only 2 copies of Lightning Bolt",
        ),
        ("Pyroblast", "the main deck has no Pyroblast"),
        ("3 land", "`land` is a tag; name the cards themselves"),
        ("Islnad", "unknown card `Islnad`; did you mean `Island`?"),
        (
            "bolt, helix",
            "no card is named `bolt, helix`; put `;` between cards, as a name may have a comma",
        ),
    ] {
        assert_eq!(read(typed), expected);
    }
}

#[test]
fn what_cannot_be_advised_on_says_why() {
    let progress = Progress::default();
    let refusal = |file: &str| {
        let deck = Deck::from_toml(file);
        mulligans(&deck, &deck.questions, &on_turn(2), &progress)
            .unwrap_err()
            .cause
    };
    assert!(refusal(&COMBO.replace("magic", "yugioh")).contains("cannot choose to mulligan"));
    assert!(refusal(&COMBO.replace("questions", "#")).contains("add a question"));
    assert!(refusal(&COMBO.replace("and Land", "given Land")).contains("`given`"));
    let deck = Deck::from_toml(COMBO);
    let advice = advise(&deck, on_turn(2));
    let judged =
        |text, taken| advice.judge(&deck, &read_hand(&deck, text).unwrap(), taken, &progress);
    assert!(
        judged("6 Land", 1)
            .unwrap_err()
            .cause
            .contains("has 7, before any go to the bottom")
    );
    assert!(
        judged("7 Land", 4)
            .unwrap_err()
            .cause
            .contains("at most 3 mulligans")
    );
    assert_eq!(judged("7 Land", 3).unwrap().mulligan, None);
}
