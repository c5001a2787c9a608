//! What-ifs, charts and tuning against decks that were edited by hand.

use super::*;
use crate::deck::SavedQuestion;
use crate::lab::odds::what_if::Change;

fn chance(deck: &Deck, counts: &[u32], text: &str) -> f64 {
    let mut deck = deck.clone();
    counts
        .iter()
        .enumerate()
        .for_each(|(card, &count)| deck.set_count(card, count));
    ask(&deck, text, on_turn(1)).unwrap().figure.value
}

#[test]
fn tuning_finds_the_best_of_every_list() {
    let deck = Deck::from_toml(
        "game='magic'\nmulligan={keep='land >= 2'}
         questions=[{ask='land = 3..4 and threat by turn 3', weight=2}, {ask='answer >= 2 by turn 4'}]
         cards=[{name='Forest', count=20, min=12}, {name='A', tags=['threat'], count=1, min=0},
                {name='B', tags=['threat'], count=1, max=3}, {name='answer', count=2, max=9}, {name='Other', count=16}]",
    );
    let mut best: f64 = 0.0;
    for (threats, answers) in
        (0..=7).flat_map(|threats| (0..=9.min(12 - threats)).map(move |answers| (threats, answers)))
    {
        let chance = |question: usize| {
            chance(
                &deck,
                &[24 - threats - answers, threats, 0, answers],
                &deck.questions[question].ask,
            )
        };
        best = best.max((2.0 * chance(0) + chance(1)) / 3.0);
    }
    let tuning = tune(&deck, &on_turn(1), &Progress::default()).unwrap();
    assert!(
        tuning.exhaustive && (tuning.after.value - best).abs() < 1e-12,
        "{tuning:?}"
    );
    let gains: f64 = tuning.swaps.iter().map(|swap| swap.gain.value).sum();
    assert!(gains > 0.01 && (tuning.before.value + gains - best).abs() < 1e-12);
    assert_eq!(
        tuning
            .changes
            .iter()
            .map(|change| i64::from(change.to) - i64::from(change.from))
            .sum::<i64>(),
        0
    );
    assert!(
        tuning
            .changes
            .iter()
            .all(|change| change.to <= [40, 4, 3, 9][change.card])
    );
}

#[test]
fn a_space_too_large_to_list_is_climbed() {
    let cards: String = (0..12)
        .map(|at| format!("{{name='c{at}', count={}, max=30}},", [1, 9][at % 2]))
        .collect();
    let questions: String = (0..12).map(|at| format!("{{ask='c{at}'}},")).collect();
    let deck = Deck::from_toml(&format!("cards=[{cards}]\nquestions=[{questions}]"));
    let tuning = tune(&deck, &on_turn(1), &Progress::default()).unwrap();
    assert!(
        !tuning.exhaustive
            && tuning.changes.len() == 12
            && tuning.changes.iter().all(|change| change.to == 5)
    );
}

#[test]
fn tuning_says_what_to_set() {
    let cause = |file| {
        tune(&Deck::from_toml(file), &on_turn(1), &Progress::default())
            .unwrap_err()
            .cause
    };
    assert!(cause("cards=[{name='a', min=1}]").contains("[[questions]]"));
    assert!(cause("cards=[{name='a'}]\nquestions=[{ask='a'}]").contains("`min` or a `max`"));
    assert!(cause("cards=[{name='a', min=2, max=3}]\nquestions=[{ask='a'}]").contains("2 to 3"));
}

#[test]
fn one_more_takes_the_place_of_a_card_that_no_question_names() {
    let deck = Deck::from_toml(
        "cards=[{name='a', count=4}, {name='spare', count=6}, {name='b', count=30}]",
    );
    let questions = [
        SavedQuestion::new("a and b >= 5"),
        SavedQuestion::new("broken"),
    ];
    let near = |room| {
        neighbours(
            &deck,
            0,
            &questions,
            room,
            &on_turn(1),
            &Progress::default(),
        )
        .unwrap()
    };
    let cases = [
        (near(Room::Swap).more, Some(1), [5, 5]),
        (near(Room::Swap).fewer, Some(1), [3, 7]),
        (near(Room::Grow).more, None, [5, 6]),
    ];
    for (side, spare, counts) in cases {
        let expected = Figure::exact(chance(&deck, &counts, &questions[0].ask));
        assert_eq!(
            side.map(|side| (side.swapped_with, side.figures)),
            Some((spare, vec![Some(expected), None]))
        );
    }
}

fn charted(deck: &Deck, tag: &str, totals: &[u32], text: &str) -> Chart {
    let (total, questions) = (Total::Tag(tag.into()), [SavedQuestion::new(text)]);
    chart(
        deck,
        &total,
        totals,
        &questions,
        &on_turn(1),
        &Progress::default(),
        &mut |_| {},
    )
    .unwrap()
}

#[test]
fn a_singleton_total_grows_by_new_names_and_keeps_the_size() {
    let cards: String = (0..99)
        .map(|at| {
            format!(
                "{{name='c{at}', tags=['{}']}},",
                if at < 4 { "ramp" } else { "other" }
            )
        })
        .collect();
    let chart = charted(
        &Deck::from_toml(&format!("game='commander'\ncards=[{cards}]")),
        "ramp",
        &[0, 2, 4, 15],
        "names(ramp) >= 2",
    );
    let plain = Deck::from_toml("game='commander'\ncards=[{name='ramp'}, {name='other'}]");
    for point in &chart.points {
        let (total, figures) = (point.total, &point.figures);
        assert!(
            (figures[0].unwrap().value - chance(&plain, &[total, 99 - total], "ramp >= 2")).abs()
                < 1e-12
        );
    }
    assert_eq!(
        [0.02, 0.3, 0.9].map(|target| chart.fewest(0, target)),
        [Some(4), Some(15), None]
    );
}

#[test]
fn lands_move_by_their_basics_in_proportion() {
    let deck = Deck::from_toml(
        "game='magic'\ncards=[{name='Forest', count=12}, {name='Island', count=6},
         {name='Dual', count=4, tags=['land'], makes='GU'}, {name='Spell', count=38, copies=99}]",
    );
    let text = "pay({G}{G}{U}) by turn 3";
    let figures = charted(&deck, "land", &[19, 25], text)
        .points
        .into_iter()
        .map(|point| point.figures[0].unwrap().value);
    assert!(
        figures.eq([[10, 5, 4, 41], [14, 7, 4, 35]].map(|counts| chance(&deck, &counts, text)))
    );
    let changes = Shift::new([&deck; 3], &[], &Total::Tag("land".into()), 1)
        .unwrap()
        .changes;
    assert_eq!(
        changes,
        [
            Change {
                card: 0,
                from: 12,
                to: 13
            },
            Change {
                card: 3,
                from: 38,
                to: 37
            }
        ]
    );
}

#[test]
fn a_shifted_deck_is_legal_and_has_the_figure_that_was_charted() {
    let cards = "{name='Forest', count=9}, {name='Elf', cost='G', tags=['ramp']}, {name='Rock', cost='3', tags=['ramp']},
                 {name='Bear', cost='2'}, {name='Ox', cost='3'}, {name='Opt', cost='1', tags=['draw']}";
    let rules = "game = 'commander'\nrules = {size_min=14, size_max=14, hand=3}";
    let deck = Deck::from_toml(&format!("{rules}\ncards = [{cards}]"));
    let text = "2 land and [ramp and cost <= 2] and draw by turn 2";
    for (tag, now, wanted) in [
        ("ramp", 2, 4),
        ("ramp", 2, 9),
        ("ramp", 2, 1),
        ("land", 9, 4),
        ("land", 9, 12),
    ] {
        let (total, by) = (Total::Tag(tag.into()), i64::from(wanted) - now);
        let shift = Shift::new([&deck; 3], &[SavedQuestion::new(text)], &total, by).unwrap();
        let mut shifted = deck.clone();
        shift
            .changes
            .iter()
            .for_each(|change| shifted.set_count(change.card, change.to));
        shifted.cards.extend(
            shift
                .stand_ins
                .iter()
                .map(|card| Card::new(card.clone(), &deck.rules).unwrap()),
        );
        let charted = charted(&deck, tag, &[wanted], text).points[0].figures[0]
            .unwrap()
            .value;
        assert!(
            (ask(&shifted, text, on_turn(1)).unwrap().figure.value - charted).abs() < 1e-12,
            "{tag} {wanted}"
        );
        assert_eq!(
            (shifted.warnings(), shifted.untyped()),
            (vec![], 0),
            "{}",
            shift.words(&deck)
        );
    }
}

#[test]
fn tune_counts_printings_and_the_sideboard_against_a_copy_limit() {
    let deck = Deck::from_toml(
        "game = 'magic'\nquestions = [{ask='Opt'}]\ncards = [{name='Opt', id=1, min=0}, {name='Opt', id=2, min=0},
         {name='Opt', zone='side'}, {name='Island', count=58, min=0}]",
    );
    let changes = tune(&deck, &on_turn(1), &Progress::default())
        .unwrap()
        .changes;
    assert_eq!(
        changes,
        [
            Change {
                card: 0,
                from: 1,
                to: 2
            },
            Change {
                card: 3,
                from: 58,
                to: 57
            }
        ]
    );
}
