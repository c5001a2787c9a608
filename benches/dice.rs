//! The exact dice figures. Every iteration starts from the deck alone.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use decklab::Deck;

/// A round of `three-schools`: its upkeep and five drawn cards, two of them with split costs.
const ROUND: &str =
    "2 illusion + 2 natural + sympathy + natural/sympathy + illusion:power/sympathy:power + basic";

/// Four types, with sixteen different costs in the pile: more than most real decks have.
fn four_types() -> Deck {
    let opening =
        ["repeat = 'charm'", "repeat = 'time'", "cost = 'divine'", "cost = 'natural'", "cost = 'basic'"];
    let drawn = [
        "charm",
        "time",
        "divine",
        "natural",
        "basic",
        "2 basic",
        "charm:power",
        "time:power",
        "charm + basic",
        "divine + basic",
        "charm + time",
        "divine + natural:power",
        "charm/time",
        "divine:power/natural:power",
        "2 natural",
        "time/divine + basic",
    ];
    let mut text = "game = 'ashes'\n".to_owned();
    for (place, field) in opening.iter().enumerate() {
        text += &format!("[[cards]]\nname = 'Opener {place}'\nfirst = true\n{field}\n");
    }
    for (place, cost) in drawn.iter().enumerate() {
        text += &format!(
            "[[cards]]\nname = 'Card {place}'\ncount = {}\ncost = '{cost}'\n",
            1 + u32::from(place < 9)
        );
    }
    Deck::parse(&text).expect("a well-formed deck")
}

fn dice(criterion: &mut Criterion) {
    let (three, varied) = (Deck::load("three-schools").expect("a bundled deck"), four_types());
    let mut group = criterion.benchmark_group("dice");
    group.sample_size(10);
    group.bench_function("one round as rolled", |bencher| {
        bencher.iter(|| three.pay_with_dice(black_box(ROUND)).expect("a dice cost"));
    });
    group.bench_function("exact figures, three types", |bencher| {
        bencher.iter(|| three.analyse_dice().expect("dice"))
    });
    for (name, deck, most) in [
        ("every split, three types", &three, usize::MAX),
        ("best ten, four types", &varied, 10),
        ("every split, four types", &varied, usize::MAX),
    ] {
        group.bench_function(name, |bencher| bencher.iter(|| deck.best_dice(most).expect("dice")));
    }
    group.finish();
}

criterion_group!(benches, dice);
criterion_main!(benches);
