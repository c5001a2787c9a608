//! Figures that others have published, and ones that follow from a formula.

use super::*;
use crate::stats::{at_least_one, percent};

/// A deck from its head and rows of a count and tags.
fn deck(head: &str, rows: &[(u32, &str)]) -> Deck {
    let card = |(at, (count, tags))| {
        format!(
            "{{name='c{at}', count={count}, tags={:?}}},",
            str::split_whitespace(tags).collect::<Vec<_>>()
        )
    };
    Deck::from_toml(&format!(
        "{head}\ncards=[{}]",
        rows.iter()
            .copied()
            .enumerate()
            .map(card)
            .collect::<String>()
    ))
}

/// The exact percentage, to as many decimals as were published.
#[track_caller]
fn assert_published(deck: &Deck, text: &str, setting: Setting, published: &str) {
    let (figure, decimals) = (
        ask(deck, text, setting).unwrap().figure,
        published.split('.').nth(1).map_or(0, str::len),
    );
    assert_eq!(
        (
            format!("{:.decimals$}", 100.0 * figure.value).as_str(),
            figure.sampled
        ),
        (published, false),
        "{text}"
    );
}

/// Frank Karsten's 2022 table of coloured sources for 60 cards with 25 lands: a spell is cast
/// consistently if its colours are there (89 + its cost)% of the times that the lands are.
#[test]
fn karstens_sources_reach_his_thresholds() {
    let policy = "game='magic'\nmulligan={keep=['land = 2..5', 'land = 2..4'], hold=['3 source', '3 land', '[not land]', 'source']}";
    let table = [
        (1, 1, 14),
        (2, 1, 13),
        (3, 1, 12),
        (4, 1, 10),
        (5, 1, 9),
        (2, 2, 21),
        (3, 2, 18),
        (4, 2, 16),
        (5, 2, 15),
        (3, 3, 23),
        (4, 3, 21),
        (5, 3, 19),
        (4, 4, 24),
        (5, 4, 22),
    ];
    for (cost, symbols, sources) in table {
        let text = format!("source >= {symbols} given land >= {cost}");
        let reaches = |sources: u32| {
            let deck = deck(
                policy,
                &[(sources, "land source"), (25 - sources, "land"), (35, "")],
            );
            100.0 * ask(&deck, &text, on_turn(cost)).unwrap().figure.value >= f64::from(89 + cost)
        };
        assert!(reaches(sources) && !reaches(sources - 2), "{text}");
    }
}

/// ChannelFireball, "The London Mulligan Rule Mathematically Benefits Strategies That Rely on Specific Cards".
#[test]
fn london_mulligans_find_what_was_published() {
    let mulligans =
        |keep: &str, limit: u32| format!("game='magic'\nmulligan={{keep='{keep}', limit={limit}}}");
    for (limit, published) in [(0, "39.9"), (2, "78.3"), (4, "92.2"), (6, "97.2")] {
        assert_published(
            &deck(&mulligans("key", limit), &[(4, "key"), (56, "")]),
            "key",
            on_turn(0),
            published,
        );
    }
    for (limit, published) in [(0, "26.28"), (2, "59.93")] {
        let combo = "a and b and land >= 2";
        assert_published(
            &deck(
                &mulligans(combo, limit),
                &[(8, "a"), (8, "b"), (20, "land"), (24, "")],
            ),
            combo,
            on_turn(0),
            published,
        );
    }
}

/// https://lastlegume.github.io/blog/prize_probability
#[test]
fn prizes_are_as_published() {
    let two_of = deck("game='pokemon'", &[(2, "candy"), (58, "")]);
    assert_published(&two_of, "candy = 1 in prizes", on_turn(1), "18.30508");
    assert_published(&two_of, "candy = 2 in prizes", on_turn(1), "0.8474576");
    let basics = deck(
        "game='pokemon'",
        &[(4, "basic target"), (8, "basic"), (48, "")],
    );
    assert_published(&basics, "target = 3 in prizes", on_turn(1), "0.1980315");
    let row = prized(&two_of, &on_turn(1), &Progress::default()).unwrap()[0];
    assert_eq!(
        [row.any, row.all].map(|figure| percent(figure.value)),
        ["19.2%", "0.8%"]
    );
}

/// https://indefinitestudies.org/2014/11/27/in-hearthstone-how-likely-is-a-turn-1-undertaker/
#[test]
fn a_hard_mulligan_in_hearthstone_is_as_published() {
    let deck = deck(
        "game='hearthstone'\nmulligan={hold='key'}",
        &[(2, "key"), (28, "")],
    );
    assert_published(&deck, "key", on_turn(1), "41.25");
    assert_published(
        &deck,
        "key",
        Setting {
            seat: Seat::Second,
            ..on_turn(1)
        },
        "50.98",
    );
}

/// The textbook counts among the 2,598,960 hands of five cards.
#[test]
fn poker_hands_have_their_textbook_counts() {
    let tags: Vec<String> = (0..52)
        .map(|card| format!("r{} s{}", card / 4, card % 4))
        .collect();
    let deck = deck(
        "",
        &tags
            .iter()
            .map(|tags| (1, tags.as_str()))
            .collect::<Vec<_>>(),
    );
    let ranks = |needed: u32, cards: u32| {
        format!(
            "{needed} of ({})",
            (0..13)
                .map(|rank| format!("r{rank} = {cards}"))
                .collect::<Vec<_>>()
                .join(", ")
        )
    };
    let hands = [
        (ranks(1, 4), 624.0),
        (format!("{} and {}", ranks(1, 3), ranks(1, 2)), 3_744.0),
        (ranks(2, 2), 123_552.0),
        (format!("{} and {}", ranks(1, 2), ranks(3, 1)), 1_098_240.0),
        ("5 s0 or 5 s1 or 5 s2 or 5 s3".into(), 5_148.0),
    ];
    for (text, count) in hands {
        let chance = ask(
            &deck,
            &text,
            Setting {
                cards: Some(5),
                ..on_turn(1)
            },
        )
        .unwrap()
        .figure
        .value;
        assert!((chance * 2_598_960.0 - count).abs() < 1e-6, "{text}");
    }
}

#[test]
fn the_calculator_follows_its_formulas() {
    let calculate = |calculator: Calculator| calculator.calculate(&Default::default(), Seat::First);
    assert_eq!(
        percent(
            calculate(Calculator::default())
                .unwrap()
                .opening
                .at_least_one
                .value
        ),
        "80.9%"
    );
    let figures = calculate(Calculator {
        size: 40,
        keys: 8,
        hand: 7,
        turn: 4,
        in_hand: Some(5),
    })
    .unwrap();
    let shown = [figures.opening, figures.turn(), figures.seen]
        .map(|odds| (percent(odds.at_least_one.value), odds.average.value));
    assert_eq!(
        shown,
        [
            ("81.9%".into(), 1.4),
            ("69.4%".into(), 1.0),
            ("92.4%".into(), 2.0)
        ]
    );
    assert!(
        calculate(Calculator {
            keys: 61,
            ..Calculator::default()
        })
        .is_err()
    );
    assert!(
        calculate(Calculator {
            hand: 61,
            ..Calculator::default()
        })
        .unwrap()
        .warnings[0]
            .contains("whole deck")
    );
}

#[test]
fn consistency_and_mulligan_rates_follow_the_policy() {
    let (deck, progress) = (
        deck("mulligan={keep='key'}", &[(4, "key"), (56, "")]),
        &Progress::default(),
    );
    let misses = 1.0 - at_least_one(60, 4, 7);
    let opening = consistency(&deck, &on_turn(1), None, progress)
        .unwrap()
        .opening;
    assert!((opening.at_least_one.value - (1.0 - misses * misses)).abs() < 1e-12);
    assert!((opening.average.value - (1.0 + misses) * 7.0 * 4.0 / 60.0).abs() < 1e-12);
    assert!(
        (mulligan_rates(&deck, &on_turn(1), progress)
            .unwrap()
            .taken
            .value
            - misses)
            .abs()
            < 1e-12
    );
}

/// The 69.2% is from ChannelFireball's introduction to the multivariate hypergeometric distribution.
#[test]
fn cards_are_paid_for_or_held_on_curve() {
    let curve =
        |file| on_curve(&Deck::from_toml(file), &on_turn(1), &Progress::default()).unwrap()[0];
    let ranger = curve(
        "game='magic'\ncards=[{name='Forest', count=16}, {name='Swamp', count=8}, {name='Ranger', count=36, cost='1GG'}]",
    );
    assert_eq!(
        (
            ranger.card,
            ranger.turn,
            percent(ranger.chance.value).as_str()
        ),
        (2, 3, "69.2%")
    );
    assert!(ranger.colours.unwrap().value > ranger.chance.value);
    let yeti = curve(
        "game='hearthstone'\ncards=[{name='Yeti', count=2, cost=4}, {name='Other', count=28}]",
    );
    assert!(yeti.turn == 4 && (yeti.chance.value - at_least_one(30, 2, 7)).abs() < 1e-12);
}
