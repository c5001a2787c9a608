//! The tools where playing the cards matters.

use super::*;
use crate::deck::SavedQuestion;
use crate::lab::odds::oracle::Oracle;

const TUTORS: &str = "game = 'yugioh'
questions = [{ask='a'}]
cards = [{name='A', tags=['a'], count=2}, {name='Filler', count=3, min=0, max=9},
         {name='Tutor', count=5, min=0, max=8, effects=['search a']}, {name='Rest', count=30, tags=['b']}]";

fn following(turn: u32, games: u64) -> Setting {
    Setting {
        games: Some(games),
        ..on_turn(turn)
    }
    .following_play()
}

#[test]
fn play_matters_only_where_a_card_can_change_the_answer() {
    let lands = |extra: &str| {
        let cards = format!("{{name='Forest', count=20}}, {{name='X', count=20, {extra}}}");
        Deck::from_toml(&format!("game='magic'\ncards=[{cards}]"))
    };
    for (card, text, matters) in [
        ("cost=1", "land >= 3 and pay(2)", false),
        ("cost=1", "cast(X)", true),
        ("effects='scry 1'", "land >= 3", true),
        ("effects='scry 1'", "land >= 3 in opener", false),
        ("effects='damage 2 face'", "pay(2)", false),
        ("makes='G'", "land >= 3", false),
        ("makes='G'", "pay(2)", true),
        ("tags='land', tapped=true", "pay(2)", true),
    ] {
        let answer = ask(&lands(card), text, following(3, 50)).unwrap();
        assert_eq!(
            [answer.is_played, answer.figure.sampled],
            [matters; 2],
            "{card}: {text}"
        );
    }
}

#[test]
fn the_other_method_stands_beside_each_answer() {
    let (deck, progress) = (Deck::from_toml(TUTORS), Progress::default());
    let questions = ["a", "a in opener", "a in hand"].map(SavedQuestion::new);
    let beside = |setting| answer_beside(&deck, &questions, &setting, &progress).unwrap();
    let [played, exact] = [on_turn(1), on_turn(1).played()].map(|setting| {
        let mut answers = beside(setting);
        assert_eq!(answers[1..], [None, None]);
        answers.remove(0).unwrap()
    });
    assert_eq!(exact.figure, ask(&deck, "a", on_turn(1)).unwrap().figure);
    assert!(played.is_played && played.figure.margin() <= 0.02);
    assert!(played.figure.low > exact.figure.value + 0.3);
}

#[test]
fn steps_reach_a_point_before_the_curve() {
    let deck = Deck::from_toml(TUTORS);
    let mut margins = Vec::new();
    let told = &mut |answers: Vec<Result<Answer, _>>| {
        margins.push(answers[0].clone().unwrap().figure.margin())
    };
    let setting = on_turn(1).following_play();
    let answers = answer_in_steps(
        [&deck; 2],
        &deck.questions,
        &setting,
        &Progress::default(),
        told,
    );
    assert!(margins[0] > 0.01 && margins[1] <= 0.01, "{margins:?}");
    assert_eq!(answers.unwrap()[0].as_ref().unwrap().by_turn.len(), 11);
}

#[test]
fn paired_decks_differ_only_in_the_copies_that_changed() {
    let (deck, progress) = (Deck::from_toml(TUTORS), Progress::default());
    let mut changed = deck.clone();
    changed.set_count(0, 3);
    changed.set_count(3, 29);
    let copies = |own| {
        Oracle::new(own, &on_turn(1), &progress)
            .unwrap()
            .paired_with(&deck)
            .policy
            .copies
    };
    let pairs = copies(&deck).into_iter().zip(copies(&changed));
    assert_eq!(
        pairs.filter(|(old, new)| old != new).collect::<Vec<_>>(),
        [(3, 0)]
    );
}

#[test]
fn a_search_card_is_never_the_filler() {
    let mut deck = Deck::from_toml(TUTORS);
    let questions = [SavedQuestion::new("a and b")];
    let spare = |deck: &Deck| {
        let both = neighbours(
            deck,
            0,
            &questions,
            Room::Swap,
            &on_turn(1),
            &Progress::default(),
        );
        both.unwrap().more.unwrap().swapped_with
    };
    assert_eq!(spare(&deck), Some(1));
    deck.set_count(1, 0);
    assert_eq!(spare(&deck), None);

    let deck = Deck::from_toml(&TUTORS.replace("count=2}", "count=2, max=3}"));
    let swaps = tune(&deck, &on_turn(1), &Progress::default())
        .unwrap()
        .swaps;
    assert!(matches!(swaps[..], [swap] if (swap.remove, swap.add) == (1, 0)));
}

#[test]
fn tuning_by_played_games_sees_what_counting_cannot() {
    let (deck, progress) = (Deck::from_toml(TUTORS), Progress::default());
    assert_eq!(tune(&deck, &on_turn(1), &progress).unwrap().changes, []);
    let tuning = tune(&deck, &following(1, 4_000), &progress).unwrap();
    let counts: Vec<_> = tuning
        .changes
        .iter()
        .map(|change| (change.card, change.to))
        .collect();
    assert_eq!(counts, [(1, 0), (2, 8)]);
    assert!(tuning.after.low > tuning.before.high);
}

#[test]
fn a_rising_curve_gives_its_mean_turn() {
    // The one key card is as likely in each of ten places: two in the hand, and one on each of 8 turns.
    let deck = Deck::from_toml(
        "rules={hand=2, first_draws=true}\ncards=[{name='key'}, {name='x', count=9}]",
    );
    let mean = |text| ask(&deck, text, on_turn(1)).unwrap().mean_turn;
    let found = mean("key").unwrap();
    assert!((found.turn.value - 3.6).abs() < 1e-9 && found.share.value == 1.0);
    assert_eq!(
        [mean("key by turn 2"), mean("not key"), mean("x = 3")],
        [None; 3]
    );
}

#[test]
fn a_paired_gain_is_far_surer_than_its_figures_and_its_margin_holds() {
    // One more search card is one more out, so the exact gain is known.
    let deck = Deck::from_toml(TUTORS);
    let mut more = deck.clone();
    more.set_count(2, 6);
    more.set_count(1, 2);
    let [before, after] = [&deck, &more].map(|deck| ask(deck, "a or Tutor", on_turn(0)));
    let truth = after.unwrap().figure.value - before.unwrap().figure.value;
    let mut inside = 0;
    for seed in 0..40 {
        let setting = Setting {
            seed,
            ..following(1, 500)
        };
        let asked = [SavedQuestion::new("a")];
        let rows = compare([&deck, &more], &asked, &setting, &Progress::default()).unwrap();
        let (gain, own) = (rows[0].gains[0].unwrap(), &rows[0].answers[0][0]);
        assert!(gain.margin() < 0.7 * own.as_ref().unwrap().figure.margin());
        inside += u32::from((gain.low..=gain.high).contains(&truth));
    }
    assert!(inside >= 35, "{inside}");
}

#[test]
fn a_card_that_changes_nothing_gains_what_luck_could_explain() {
    let (deck, asked) = (Deck::from_toml(TUTORS), [SavedQuestion::new("a")]);
    let gain = |card| {
        let setting = following(1, 2_000);
        let both = neighbours(
            &deck,
            card,
            &asked,
            Room::Swap,
            &setting,
            &Progress::default(),
        );
        both.unwrap().more.unwrap().gains[0].unwrap()
    };
    assert!(gain(1).may_be_luck() && gain(2).low > 0.0);
}

#[test]
fn a_look_for_each_card_is_one_deeper_look() {
    // The four cards left in hand make it eight deep, which reaches the whole pile and takes one card.
    let deck = Deck::from_toml(
        "rules={hand=5, pays='nothing'}
         cards=[{name='a'}, {name='b'}, {name='Peek', count=11, once=true, effects='dig 2 for 1 for each cards in hand'}]",
    );
    let chance = |text| ask(&deck, text, following(1, 200)).unwrap().figure.value;
    assert_eq!(chance("a"), 1.0);
    assert!(chance("a and b") < 0.9);
}
