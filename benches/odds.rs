//! Exact answers, parsing included, and sampled hands a second on one core.
//!
//! The lines that start with `answer` are for `benches/compare`, which checks them against the peers'.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use decklab::{Deck, Question};
use serde_json::json;

const LONDON: &str =
    "[mulligan]\nkeep = ['land = 2..5', 'land = 2..4']\nhold = ['3 land', '[not land]']\n";

/// As near to the landlord crate's London mulligan as a policy can be.
const LANDLORD: &str = "[mulligan]\nkeep = 'land = 2..5'\nhold = ['2 land']\nlimit = 2\n";

/// A deck from rows of a count and the card's other fields.
fn deck(game: &str, mulligan: &str, rows: impl IntoIterator<Item = (u32, String)>) -> Deck {
    let card = |(index, (count, fields))| {
        format!("[[cards]]\nname = 'card{index}'\ncount = {count}\n{fields}\n")
    };
    let cards: String = rows.into_iter().enumerate().map(card).collect();
    Deck::parse(&format!("format = 1\ngame = '{game}'\n{mulligan}{cards}")).expect("a valid deck")
}

fn tagged(count: u32, tag: &str) -> (u32, String) {
    (count, format!("tags = ['{tag}']"))
}

fn eight_groups(times: u32) -> Deck {
    let groups = [37, 10, 10, 8, 6, 5, 4, 3, 16].into_iter().enumerate();
    deck(
        "magic",
        "",
        groups.map(|(group, count)| tagged(count * times, &format!("g{group}"))),
    )
}

fn singleton() -> Deck {
    let groups = [
        (37, "land"),
        (10, "ramp"),
        (10, "draw"),
        (8, "removal"),
        (34, "other"),
    ];
    let keep = "[mulligan]\nkeep = 'land = 3..5 or (land = 2 and ramp)'\nhold = ['3 land', '1 ramp', '[not land]']\n";
    deck(
        "commander",
        keep,
        groups
            .into_iter()
            .flat_map(|(count, tag)| vec![tagged(1, tag); count]),
    )
}

fn four_colours() -> Deck {
    let lands = [
        "W", "U", "B", "G", "WU", "WB", "WG", "UB", "UG", "BG", "WUB", "UBG", "WUBG",
    ];
    let lands = lands.map(|makes| (2, format!("tags = ['land']\nmakes = '{makes}'")));
    deck(
        "magic",
        LONDON,
        lands.into_iter().chain([tagged(34, "spell")]),
    )
}

fn exact(criterion: &mut Criterion) {
    let groups = "g0 >= 3 and g1 and g2 and g3 and 2 of (g4, g5, g6, g7)";
    let cases = [
        ("eight groups, 7 to 20 cards", eight_groups(1), groups, 14),
        ("eight groups in 990 cards", eight_groups(10), groups, 14),
        (
            "singleton with mulligans",
            singleton(),
            "land >= 3 and ramp by turn 2 and 2 of (draw, removal, land >= 5)",
            4,
        ),
        (
            "four colours with mulligans",
            four_colours(),
            "pay({3}{W}{U}{B}{G})",
            7,
        ),
    ];
    let mut group = criterion.benchmark_group("exact");
    for (name, deck, text, turn) in &cases {
        let ask = || {
            Question::new(deck, black_box(text))
                .turn(*turn)
                .ask()
                .expect("a valid question")
        };
        let answer = ask();
        assert_eq!(answer.seed, None, "{name} was sampled");
        println!("answer exact/{name}: {}", json!(answer.by_turn[1..]));
        group.bench_function(*name, |bencher| bencher.iter(ask));
    }
    group.finish();
}

fn sampled(criterion: &mut Criterion) {
    const HANDS: u64 = 500_000;
    let decks = [LANDLORD, ""].map(|mulligan| {
        deck(
            "magic",
            mulligan,
            [tagged(24, "land"), tagged(8, "burn"), tagged(28, "other")],
        )
    });
    let questions = decks
        .each_ref()
        .map(|deck| Question::new(deck, "land >= 4 and burn").second().turn(10));
    let [question, without_mulligans] = questions.map(|question| question.sampled(HANDS).seed(1));
    let chances =
        [&question, &without_mulligans].map(|question| question.ask().expect("valid").probability);
    println!(
        "answer sampled/London mulligans, ten draws: {}",
        json!({"hands": HANDS, "chances": chances})
    );
    let one_core = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .expect("a thread");
    let mut group = criterion.benchmark_group("sampled");
    group
        .sample_size(20)
        .throughput(Throughput::Elements(HANDS));
    group.bench_function("London mulligans, ten draws", |bencher| {
        bencher.iter(|| one_core.install(|| question.ask()))
    });
    group.finish();
}

criterion_group!(benches, exact, sampled);
criterion_main!(benches);
