//! The exact dice figures. Every iteration starts from the deck alone.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use decklab::Deck;

/// A round for the three-type deck: its upkeep and five drawn cards, two with split costs.
const ROUND: &str = "2 charm + 2 time + divine + time/divine + charm:power/divine:power + basic";

/// Shaped like the essay's cost analysis: split costs link all three types.
const THREE_TYPES: &[(u32, &str)] = &[
    (5, "charm"),
    (2, "charm + time"),
    (2, "charm:power + time:power"),
    (1, "charm + basic"),
    (3, "charm:power"),
    (3, "time/divine"),
    (3, "divine"),
    (3, "charm:power/divine:power"),
    (3, "basic"),
];

/// Fourteen different costs in 25 cards: more than most real decks have.
const FOUR_TYPES: &[(u32, &str)] = &[
    (3, "charm"),
    (2, "time"),
    (2, "divine"),
    (2, "natural"),
    (2, "basic"),
    (2, "charm:power"),
    (2, "time:power"),
    (2, "charm + basic"),
    (2, "charm/time"),
    (2, "divine:power/natural:power"),
    (1, "divine + basic"),
    (1, "charm + time"),
    (1, "divine + natural:power"),
    (1, "2 natural"),
];

fn deck(pile: &[(u32, &str)]) -> Deck {
    let opening = [
        "repeat = 'charm'",
        "repeat = 'time'",
        "repeat = 'divine'",
        "cost = 'basic'",
        "cost = '2 basic'",
    ];
    let mut text = "game = 'ashes'\ndice = { charm = 4, time = 3, divine = 3 }\n".to_owned();
    for (place, field) in opening.iter().enumerate() {
        text += &format!("[[cards]]\nname = 'Opener {place}'\nfirst = true\n{field}\n");
    }
    for (place, (count, cost)) in pile.iter().enumerate() {
        text += &format!("[[cards]]\nname = 'Card {place}'\ncount = {count}\ncost = '{cost}'\n");
    }
    Deck::parse(&text).expect("a well-formed deck")
}

fn dice(criterion: &mut Criterion) {
    let (three, four) = (deck(THREE_TYPES), deck(FOUR_TYPES));
    println!(
        "answer dice/one round as rolled: {}",
        three.pay_with_dice(ROUND).expect("a cost").as_rolled
    );
    let mut group = criterion.benchmark_group("dice");
    group.sample_size(10);
    group.bench_function("one round as rolled", |bencher| {
        bencher.iter(|| three.pay_with_dice(black_box(ROUND)).expect("a dice cost"));
    });
    group.bench_function("exact figures, three types", |bencher| {
        bencher.iter(|| three.analyse_dice().expect("dice"))
    });
    for (name, most) in [
        ("best ten, four types", 10),
        ("every split, four types", usize::MAX),
    ] {
        group.bench_function(name, |bencher| {
            bencher.iter(|| four.best_dice(most).expect("dice"))
        });
    }
    group.finish();
}

criterion_group!(benches, dice);
criterion_main!(benches);
