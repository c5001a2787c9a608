//! The dice analysis against brute force over rolls, hands and assignments.

use super::costs::Costs;
use super::*;
use crate::deck::Deck;
use crate::stats::{Generator, Progress, below, stream};
use crate::syntax::cost::{Cost, Faces};

const TYPES: [&str; 3] = ["ash", "elm", "oak"];
const LETTERS: &str = "abcdefghijklmnop";

fn random_cost(random: &mut Generator, most: usize) -> String {
    let side = |random: &mut Generator| {
        format!(
            "{}{}",
            TYPES[below(random, 3)],
            ["", "", ":power"][below(random, 3)]
        )
    };
    let symbols = (0..below(random, most + 1)).map(|_| match below(random, 4) {
        0 => "basic".to_owned(),
        1 => format!("{}/{}", side(random), side(random)),
        _ => side(random),
    });
    symbols.collect::<Vec<_>>().join(" + ")
}

/// Five dice, two chosen cards and hands of three: small enough to list everything.
fn random_deck(case: u64) -> Deck {
    let random = &mut stream(11, case, 0);
    let mut text = format!(
        "game = 'ashes'\n[rules]\ndice_types = {TYPES:?}\ndice_pool = 5\nhand = 2\nrefill = 3\n\
         power_faces = {}\nclass_faces = {}\nbasic_faces = {}\n",
        1 + below(random, 2),
        below(random, 4),
        below(random, 3),
    );
    text += &format!(
        "[[cards]]\nname = 'L'\nzone = 'leader'\nrepeat = '{}'\n",
        random_cost(random, 1)
    );
    for card in 0..2 + below(random, 4) {
        let (count, cost, repeat) = (
            1 + below(random, 2),
            random_cost(random, 2),
            random_cost(random, card % 2),
        );
        let first = card < 2;
        text += &format!(
            "[[cards]]\nname = 'C{card}'\ncount = {count}\ncost = '{cost}'\nrepeat = '{repeat}'\nfirst = {first}\n"
        );
    }
    let mut deck = Deck::from_toml(&text);
    (0..5).for_each(|_| deck.dice[below(random, 3)] += 1);
    deck
}

/// Each die as its type and the face that it shows.
type Roll = Vec<(usize, Faces)>;

fn every_roll(deck: &Deck) -> Vec<(Roll, f64)> {
    let counts = [
        deck.rules.basic_faces,
        deck.rules.class_faces,
        deck.rules.power_faces,
    ]
    .map(f64::from);
    let kinds = (0..deck.dice.len()).flat_map(|kind| vec![kind; deck.dice[kind] as usize]);
    kinds.fold(vec![(Roll::new(), 1.0)], |rolls, kind| {
        let faces = [
            Faces::NONE,
            Faces::class_face(kind),
            Faces::power_face(kind),
        ];
        let further = |(roll, chance): (Roll, f64)| {
            (0..3).map(move |side| {
                (
                    [&roll[..], &[(kind, faces[side])]].concat(),
                    chance * counts[side] / counts.iter().sum::<f64>(),
                )
            })
        };
        rolls.into_iter().flat_map(further).collect()
    })
}

/// The fewest dice to turn over every way to give each symbol a die.
fn fewest_turns(symbols: &[Faces], any: usize, dice: &mut Roll) -> Option<u32> {
    let Some((symbol, rest)) = symbols.split_first() else {
        return (any <= dice.len()).then_some(0);
    };
    let places = 0..dice.len();
    let with_die = |place: usize| {
        let (kind, face) = dice.remove(place);
        let turns = symbol
            .meets(Faces::of_type(kind))
            .then(|| fewest_turns(rest, any, dice))
            .flatten();
        dice.insert(place, (kind, face));
        Some(turns? + u32::from(!face.meets(*symbol)))
    };
    places.filter_map(with_die).min()
}

/// The chance of paying as rolled and the mean dice to turn; `None` if no turning pays.
fn brute_payment(cost: &Cost, rolls: &[(Roll, f64)]) -> Option<(f64, f64)> {
    rolls
        .iter()
        .try_fold((0.0, 0.0), |(paid, turned), (roll, chance)| {
            let turns = fewest_turns(&cost.symbols, cost.any as usize, &mut roll.clone())?;
            Some((
                paid + chance * f64::from(turns == 0),
                turned + chance * f64::from(turns),
            ))
        })
}

fn subsets(of: u32) -> impl Iterator<Item = u32> + Clone {
    (0..=of).filter(move |part| part & !of == 0)
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

fn figures(deck: &Deck) -> Exact {
    exact(deck, &Progress::default()).unwrap()
}

fn best(deck: &Deck, keep: usize) -> Best {
    best_dice(deck, keep, &Progress::default(), &mut |_| {}).unwrap()
}

#[test]
fn one_cost_agrees_with_every_roll_and_assignment() {
    let mut payable = 0;
    for case in 0..400 {
        let deck = random_deck(case);
        let cost = Cost::parse_dice(
            &random_cost(&mut stream(12, case, 0), 5),
            &deck.rules.dice_types,
        )
        .unwrap();
        let paid = payment(&deck.rules, &cost, &deck.dice, &Progress::default()).unwrap();
        let expected = brute_payment(&cost, &every_roll(&deck));
        assert_eq!(
            (paid.by_type, paid.meditate.is_some()),
            (expected.is_some(), expected.is_some()),
            "{case}"
        );
        assert_close(paid.as_rolled.value, expected.unwrap_or_default().0);
        assert_close(
            paid.meditate.unwrap_or_default().value,
            expected.unwrap_or_default().1,
        );
        payable += u32::from(paid.by_type);
    }
    assert!((100..380).contains(&payable));
}

#[test]
fn a_drawn_round_agrees_with_every_hand() {
    for case in 0..80 {
        let deck = random_deck(case);
        let (costs, rolls, found) = (Costs::of(&deck).unwrap(), every_roll(&deck), figures(&deck));
        let pile: Vec<_> = costs
            .pile
            .iter()
            .flat_map(|drawn| vec![drawn; drawn.copies as usize])
            .collect();
        let bill = |part: u32| {
            let mut bill = costs.upkeep.clone();
            (0..pile.len())
                .filter(|place| part >> place & 1 == 1)
                .for_each(|place| bill.add(&pile[place].cost));
            bill
        };
        let pay = |part: u32| {
            (part.count_ones() <= costs.hand)
                .then(|| brute_payment(&bill(part), &rolls))
                .flatten()
        };
        let paid: Vec<_> = (0..1 << pile.len()).map(pay).collect();
        let hands: Vec<u32> = (0..1u32 << pile.len())
            .filter(|hand| hand.count_ones() == costs.hand)
            .collect();
        let mean = |value: &dyn Fn(u32) -> f64| {
            hands.iter().map(|&hand| value(hand)).sum::<f64>() / hands.len() as f64
        };
        let merit =
            |part: u32| paid[part as usize].map(|_| (part.count_ones(), bill(part).total()));
        let play = |hand: u32| subsets(hand).filter_map(merit).max();
        let dead = |hand: u32| f64::from(costs.hand - play(hand).map_or(0, |(cards, _)| cards));
        let untyped = |hand: u32| {
            subsets(hand)
                .filter(|&part| bill(part).total() <= 5)
                .map(u32::count_ones)
                .max()
        };
        // Cards of one cost are one choice, however many of them the hand holds.
        let meditate = |hand: u32| {
            let mut parts: Vec<u32> = subsets(hand)
                .filter(|&part| merit(part) == play(hand))
                .collect();
            let costs_of = |part: &u32| {
                let held = (0..pile.len()).filter(|place| part >> place & 1 == 1);
                let mut costs: Vec<_> = held
                    .map(|place| format!("{:?}", pile[place].cost))
                    .collect();
                costs.sort();
                costs
            };
            parts.sort_by_key(costs_of);
            parts.dedup_by_key(|part| costs_of(part));
            parts
                .iter()
                .map(|&part| paid[part as usize].unwrap_or_default().1)
                .sum::<f64>()
                / parts.len() as f64
        };

        let round = found.round_two;
        assert_close(round.dead_cards.value, mean(&dead));
        assert_close(
            round.by_type.value,
            mean(&|hand| f64::from(paid[hand as usize].is_some())),
        );
        assert_close(
            round.as_rolled.value,
            mean(&|hand| paid[hand as usize].unwrap_or_default().0),
        );
        assert_close(
            round.wrong_type.value,
            mean(&|hand| dead(hand) - f64::from(costs.hand - untyped(hand).unwrap_or(0))),
        );
        assert_close(found.meditate.unwrap_or_default().value, mean(&meditate));
        let stranded = |hand| {
            play(hand)
                .filter(|_| dead(hand) > 0.0)
                .map_or(0.0, |(_, dice)| f64::from(5 - dice))
        };
        assert_close(found.stranded.unwrap_or_default().value, mean(&stranded));
        assert_close(
            found.often_dead.iter().map(|card| card.per_round).sum(),
            round.dead_cards.value,
        );
        assert_close(
            found.dead_counts[0],
            mean(&|hand| f64::from(dead(hand) == 0.0)),
        );
    }
}

#[test]
fn the_best_dice_are_every_split_in_order() {
    for mut deck in (0..30).map(random_deck) {
        let Ok(all) = best_dice(&deck, usize::MAX, &Progress::default(), &mut |_| {}) else {
            continue;
        };
        let distinct: std::collections::HashSet<_> =
            all.ranked.iter().map(|split| &split.dice).collect();
        assert_eq!(
            (all.search, distinct.len() as u64),
            (Search::Complete, all.splits)
        );
        assert_eq!(
            best(&deck, 2).ranked[..],
            all.ranked[..all.ranked.len().min(2)]
        );
        for split in &all.ranked {
            deck.dice.clone_from(&split.dice);
            let own = figures(&deck);
            assert_eq!(
                (own.round_one, own.round_two),
                (split.round_one, split.round_two)
            );
        }
        for pair in all.ranked.windows(2) {
            let [above, below] = [&pair[0], &pair[1]].map(|split| {
                let first = split.round_one.unwrap();
                (
                    !first.by_type,
                    split.round_two.dead_cards.value,
                    -(first.as_rolled.value * 1e9).round(),
                )
            });
            assert!(above <= below);
            assert_eq!(pair[1].tie.is_some(), above.1 == below.1);
        }
    }
}

#[test]
fn each_swap_has_the_best_dice_of_the_changed_deck() {
    for deck in (0..12).map(random_deck) {
        let Ok(found) = swaps(&deck, &Progress::default(), &mut |_| {}) else {
            continue;
        };
        assert_eq!(found.ranked.len(), 2 * (deck.cards.len() - 3));
        assert!(found.ranked.is_sorted_by_key(|swap| swap.best.order()));
        for swap in found.ranked {
            let mut changed = deck.clone();
            (
                changed.cards[swap.out].entry.first,
                changed.cards[swap.into].entry.first,
            ) = (None, Some(true));
            assert_close(
                swap.best.round_two.dead_cards.value,
                best(&changed, 1).ranked[0].round_two.dead_cards.value,
            );
        }
    }
}

#[test]
fn split_symbols_go_where_every_pinning_is_no_better() {
    for case in 0..150 {
        let mut deck = random_deck(case);
        deck.rules.dice_ratio = 0.7;
        let found = equation(&deck).unwrap();
        let is_held = |kind: &usize| deck.dice[*kind] > 0;
        let shares = splits::shares(&deck);
        let pinnings = shares.iter().fold(vec![Vec::new()], |pinnings, share| {
            let has_dice = share.options.dice_types().any(|kind| is_held(&kind));
            let kinds: Vec<usize> = share
                .options
                .dice_types()
                .filter(|kind| !has_dice || is_held(kind))
                .collect();
            pinnings
                .iter()
                .flat_map(|so_far| {
                    kinds
                        .iter()
                        .map(move |&kind| [&so_far[..], &[kind]].concat())
                })
                .collect()
        });
        let excess = |kinds: &Vec<usize>| -> f64 {
            let of_type = |kind: usize| {
                let own = || {
                    shares
                        .iter()
                        .zip(kinds)
                        .filter(|(_, to)| **to == kind)
                        .map(|(share, _)| share.load)
                };
                let open = deck.dice[kind].saturating_sub(own().map(|load| load.upkeep).sum());
                (f64::from(own().map(|load| load.costs).sum::<u32>()) - 0.7 * f64::from(open))
                    .max(0.0)
            };
            (0..3).map(of_type).sum()
        };
        assert_close(
            found.verdict.excess,
            pinnings.iter().map(excess).fold(f64::MAX, f64::min),
        );
        if let Some(step) = found.verdict.best_move {
            deck.dice = step.applied(&deck.dice);
            assert!(equation(&deck).unwrap().verdict.excess < found.verdict.excess);
        }
    }
}

/// The cost analysis of "Beyond the First Five: Deck Construction part II".
const ESSAY: &str = "game = 'ashes'\ndice = { illusion = 4, nature = 3, sympathy = 3 }\ncards = [
    { name = 'Leader', zone = 'leader' }, { name = 'A', first = true, repeat = 'illusion' },
    { name = 'B', first = true, repeat = 'natural' }, { name = 'C', first = true, repeat = 'sympathy' },
    { name = 'D', first = true, cost = 'basic' }, { name = 'E', first = true, cost = '2 basic' },
    { name = 'Illusions', count = 9, cost = 'illusion' }, { name = 'Mists', count = 4, cost = 'illusion + natural' },
    { name = 'Raptor Herder', count = 3, cost = 'natural/sympathy' }, { name = 'Beast Warrior', count = 3, cost = 'sympathy' },
    { name = 'Hollow', count = 3, cost = 'illusion:power/sympathy:power' }, { name = 'Anchornaut', count = 3, cost = 'basic' }]";

fn essay_with(from: &str, to: &str) -> Deck {
    assert!(ESSAY.contains(from));
    Deck::from_toml(&ESSAY.replacen(from, to, 1))
}

#[test]
fn the_equation_gives_the_essays_figures_and_its_advice() {
    let deck = Deck::from_toml(ESSAY);
    let found = equation(&deck).unwrap();
    let loads: Vec<_> = found
        .types
        .iter()
        .map(|load| (load.open, load.costs, load.capacity, load.need))
        .collect();
    assert_eq!(loads, [(3, 13, 10.5, 4), (2, 7, 7.0, 2), (2, 6, 7.0, 2)]);
    assert_eq!(
        found.verdict.finding,
        "Illusion is overloaded: 13 costs, capacity 10.5."
    );
    assert_eq!(
        found.verdict.advice.unwrap(),
        "Move a die from sympathy to illusion."
    );
    assert_eq!(
        (found.risk, found.snags),
        ([Some(2.5 / 21.0), Some(2.5 / 16.0)], vec![])
    );
    assert_eq!(ratio_for_risk(&deck, 15.0), Ok(4.15));
    assert_close(
        found.types[0].overdraw.unwrap(),
        crate::stats::hypergeometric(25, 13, 5)[4..].iter().sum(),
    );
}

#[test]
fn uses_and_one_use_decide_what_is_set_and_open() {
    let natural = |field: &str| {
        let load = equation(&essay_with("name = 'B',", &format!("name = 'B', {field},")))
            .unwrap()
            .types
            .remove(1);
        (load.set, load.open)
    };
    assert_eq!(
        ["uses = 2", "uses = 0", "one_use = true"].map(natural),
        [(1, 1), (0, 3), (1, 3)]
    );
}

#[test]
fn each_snag_says_what_is_wrong_and_what_to_do() {
    let cases = [
        (
            "nature = 3",
            "nature = 2",
            "The pool has 9 dice, not 10. Add 1.",
        ),
        (
            "'D', first = true",
            "'D'",
            "The First Five has 4 cards. Mark 1 more as first.",
        ),
        (
            "'D',",
            "'E', id = '2',",
            "E is in the First Five twice. Mark another name instead.",
        ),
        (
            "zone = 'leader'",
            "zone = 'side'",
            "The deck has no leader. Put one in the leader zone, so that its ability counts.",
        ),
        (
            "'B',",
            "'B', uses = 5,",
            "The upkeep is 2 natural dice short. Move dice there, or lower a card's uses.",
        ),
        (
            "'2 basic'",
            "'7 basic'",
            "Round 1 costs 11 dice; the pool has 10. To pay it, change the First Five.",
        ),
        (
            "cost = 'sympathy'",
            "cost = 'time'",
            "No time die pays for Beast Warrior. Add one, or cut the card.",
        ),
        (
            "'Hollow',",
            "'Hollow', pin = 'time',",
            "Hollow has no time symbol to pin. Pin a side of its split cost.",
        ),
    ];
    for (from, to, told) in cases {
        let snags = equation(&essay_with(from, to)).unwrap().snags;
        assert_eq!(
            snags
                .iter()
                .map(|snag| snag.text.clone())
                .collect::<Vec<_>>(),
            [told]
        );
    }
    assert_eq!(
        figures(&essay_with("'D', first = true", "'D'")).round_one,
        None
    );
    assert_eq!(
        figures(&essay_with("'B',", "'B', uses = 5,"))
            .round_two
            .dead_cards
            .value,
        5.0
    );
}

#[test]
fn the_equation_is_contradicted_where_basics_kill_cards() {
    let sentence = |deck: Deck| disagreement(&equation(&deck).unwrap(), &figures(&deck));
    assert_eq!(sentence(Deck::from_toml(ESSAY)), None);
    let dear = sentence(essay_with(
        "count = 9, cost = 'illusion'",
        "count = 9, cost = '3 basic'",
    ))
    .unwrap();
    assert!(
        dear.starts_with("The equation passes") && dear.ends_with("too many dice."),
        "{dear}"
    );
}

#[test]
fn dealt_draws_follow_the_exact_ones() {
    let deck = Deck::from_toml(ESSAY);
    let load = equation(&deck).unwrap().types.remove(0);
    let draws = type_draws(&deck, load.kind, 1, 20_000, &Progress::default()).unwrap();
    assert_close(draws.overdraw, load.overdraw.unwrap());
    for (histogram, mean) in [
        (draws.faces, 4.0 * 4.0 / 6.0),
        (draws.powers, 4.0 / 6.0),
        (draws.symbols, 13.0 / 5.0),
    ] {
        assert_close(histogram.exact_mean(), mean);
        assert!(
            histogram
                .exact
                .iter()
                .zip(&histogram.dealt)
                .all(|(p, &n)| (p - n as f64 / 20_000.0).abs() < 0.015)
        );
    }
}

/// A hundred dice of sixteen types, all linked by split costs, and `entries` cards.
fn tangled(entries: usize) -> Deck {
    let name = |kind: usize| format!("t{}", &LETTERS[kind % 16..][..1]);
    let types: Vec<String> = (0..16).map(name).collect();
    let mut text = format!("game = 'ashes'\n[rules]\ndice_pool = 100\ndice_types = {types:?}\n");
    for card in 0..entries {
        let cost = format!(
            "3 {}/{} + 2 {}:power/{} + {} basic",
            name(card),
            name(card + 1),
            name(card / 16),
            name(card + 2),
            card / 256
        );
        text += &format!(
            "[[cards]]\nname = 'C{card}'\ncost = '{cost}'\nfirst = {}\n",
            card < 5
        );
    }
    let mut deck = Deck::from_toml(&text);
    (0..100).for_each(|die| deck.dice[die % 16] += 1);
    deck
}

#[test]
fn the_largest_deck_is_sampled_and_says_so() {
    let deck = tangled(2_000);
    assert_eq!(equation(&deck).unwrap().costs, 5 * 1_995);
    let found = figures(&deck);
    assert!(found.round_two.dead_cards.sampled && found.round_two.as_rolled.margin() > 0.0);
    let refusal = swaps(&deck, &Progress::default(), &mut |_| {}).unwrap_err();
    assert_eq!(
        refusal.cause,
        "9975 swaps are too many to rank: the limit is 500"
    );
}

#[test]
fn too_many_splits_are_searched_locally_and_can_be_cancelled() {
    let (deck, progress) = (tangled(8), Progress::default());
    assert_eq!(best(&deck, 1).search, Search::Local);
    let mut told = Vec::new();
    let outcome = best_dice(&deck, 1, &progress, &mut |so_far| {
        told.push(so_far.search);
        progress.cancel();
    });
    assert!(outcome.is_err() && told == [Search::Running]);
}

#[test]
fn sampled_rolls_agree_with_counted_ones() {
    let deck = Deck::from_toml(ESSAY);
    let cost = |text| Cost::parse_dice(text, &deck.rules.dice_types).unwrap();
    let (easy, hard, progress) = (
        cost("illusion/natural"),
        cost("2 illusion:power + natural"),
        &Progress::default(),
    );
    let chance = |cost| {
        payment(&deck.rules, cost, &deck.dice, progress)
            .unwrap()
            .as_rolled
            .value
    };
    let sampled = rolls::Rolls::new(&deck.rules)
        .sample(&[(&easy, 0.25), (&hard, 0.75)], &deck.dice, progress)
        .unwrap();
    assert!(
        (sampled.value - 0.25 * chance(&easy) - 0.75 * chance(&hard)).abs()
            < 2.0 * sampled.margin()
    );
}

#[test]
fn an_empty_deck_and_a_huge_hand_get_answers_in_words() {
    let (empty, progress) = (Deck::from_toml("game = 'ashes'"), &Progress::default());
    assert_eq!(equation(&empty).unwrap().snags.len(), 3);
    assert_eq!(figures(&empty).round_two.dead_cards.value, 0.0);
    assert!(
        best_dice(&empty, 1, progress, &mut |_| {})
            .unwrap_err()
            .cause
            .contains("any dice will do")
    );
    let huge = essay_with("cards = [", "rules = { refill = 11 }\ncards = [");
    assert!(
        exact(&huge, progress)
            .unwrap_err()
            .cause
            .contains("the limit is 10")
    );
    assert_eq!(equation(&huge).unwrap().types[0].overdraw, None);
}
