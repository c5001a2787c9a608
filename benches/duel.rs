//! Duels, in player-turns a second.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use decklab::{Bot, Deck, Duel};

fn duels(criterion: &mut Criterion) {
    let cases = [
        ("vanilla", ["aggro", "control"], Bot::Race, 100_000, 1),
        (
            "vanilla, two threads",
            ["aggro", "control"],
            Bot::Race,
            100_000,
            2,
        ),
        (
            "keywords and effects",
            ["hs-aggro", "hs-control"],
            Bot::Race,
            50_000,
            1,
        ),
        (
            "expert against race",
            ["hs-midrange", "hs-midrange"],
            Bot::Expert,
            2_000,
            1,
        ),
        (
            "search against race",
            ["hs-midrange", "hs-midrange"],
            Bot::Search,
            20,
            1,
        ),
    ];
    let mut group = criterion.benchmark_group("duel");
    group.sample_size(10);
    for (name, decks, bot, games, threads) in cases {
        let [a, b] = decks.map(|deck| Deck::load(deck).expect("a bundled deck"));
        let duel = Duel::new(&a, &b)
            .bots(bot, Bot::Race)
            .games(games)
            .seed(1)
            .threads(threads);
        let run = || duel.run().expect("decks that can duel");
        let turns = (run().turns * games as f64).round() as u64;
        println!("answer duel/{name}: {turns}");
        group.throughput(Throughput::Elements(turns));
        group.bench_function(name, |bencher| bencher.iter(run));
    }
    group.finish();
}

criterion_group!(benches, duels);
criterion_main!(benches);
