use super::collection::Collection;
use super::strength::strengths;
use super::*;
use crate::deck::Deck;
use crate::formats::Export;
use crate::lab::design::{Field, Plan};
use crate::lab::duel::{Bot, Match, win_rate};
use crate::stats::{Progress, stream};

const PLAN: Plan = Plan {
    bots: [Bot::Race; 2],
    seed: 3,
    games: 400,
};

/// A deck of eight from seven cards of one cost, whose order of strength is plain. Two are twins.
fn set(counts: [u32; 7]) -> Deck {
    let stats = [
        ("Ace", 6),
        ("Good", 4),
        ("Twin A", 3),
        ("Twin B", 3),
        ("Poor", 1),
        ("Worse", 1),
        ("Worst", 1),
    ];
    let card = |((name, stats), count)| {
        format!("{{name='{name}', count={count}, cost=2, attack={stats}, health={stats}}}")
    };
    let cards: Vec<String> = stats.into_iter().zip(counts).map(card).collect();
    Deck::from_toml(&format!(
        "game = 'hearthstone'\nrules = {{size_min = 8, size_max = 8, health = 15}}\ncards = [{}]",
        cards.join(",")
    ))
}

fn field() -> Field {
    Field::of_any(vec![set([2, 2, 1, 1, 1, 1, 0])]).unwrap()
}

fn brief(locks: &[(&str, u32)]) -> Brief {
    let lock = |&(card, copies): &(&str, u32)| Lock {
        card: card.into(),
        copies: Some(copies),
    };
    Brief {
        locks: locks.iter().map(lock).collect(),
        effort: 0.05,
        ..Brief::default()
    }
}

fn built(brief: &Brief) -> Built {
    build(&field(), brief, &PLAN, &Progress::default(), &mut |_| {}).unwrap()
}

fn list(deck: &Deck) -> Vec<(&str, u32)> {
    deck.main()
        .map(|(_, card)| (card.name(), card.count))
        .collect()
}

#[test]
fn the_plainly_best_deck_is_found_on_any_threads_and_opens_as_it_was_played() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(|| built(&brief(&[])))
    };
    let best = on(1);
    assert_eq!(
        list(&best.deck),
        [("Ace", 2), ("Good", 2), ("Twin A", 2), ("Twin B", 2)]
    );
    assert_eq!(best, on(3));

    let reopened = Deck::from_toml(&Export::Toml.write(&best.deck).unwrap().text);
    assert_eq!(reopened.warnings(), [""; 0]);
    let duel = Match::new(&reopened, &field().decks[0], PLAN.bots).unwrap();
    let again = win_rate(
        &duel,
        PLAN.seed,
        PLAN.games,
        &Progress::default(),
        &mut |_| {},
    );
    assert_eq!(best.rates, [(0, again.unwrap())]);
}

#[test]
fn locks_hold_and_impossible_ones_are_refused() {
    let best = built(&Brief {
        effort: 0.5,
        ..brief(&[("good", 0), ("Worst", 2)])
    });
    assert_eq!(
        list(&best.deck),
        [("Ace", 2), ("Twin A", 2), ("Twin B", 2), ("Worst", 2)]
    );
    let cause = |locks| {
        Collection::of(&field().decks, None, &brief(locks).locks)
            .unwrap_err()
            .cause
    };
    assert!(cause(&[("Ace", 3)]).contains("the limit is 2"));
    assert!(cause(&[("Acer", 1)]).contains("did you mean"));
    assert!(cause(&[("Ace", 0), ("Good", 0), ("Poor", 0), ("Worst", 0)]).contains("only 6 cards"));
}

#[test]
fn a_field_that_nothing_beats_still_gets_a_sensible_reply() {
    let best = built(&Brief {
        effort: 0.2,
        ..brief(&[("Ace", 0), ("Worst", 2)])
    });
    assert!(best.by_seat[0].value < 0.05 && list(&best.deck).contains(&("Good", 2)));
}

#[test]
fn what_a_search_leaves_out_is_said() {
    let mut other = set([2, 2, 2, 2, 0, 0, 0]);
    other.cards[0].entry.attack = Some(9);
    let blank = Deck::from_toml("game = 'hearthstone'\ncards = [{name = 'Riddle'}]");
    let decks = [field().decks.remove(0), other, blank];
    let said = Collection::of(&decks, None, &[]).unwrap().warnings;
    assert!(said[0].contains("versions of Ace") && said[1].ends_with("such as Riddle"));
    let refusal = Collection::of(&decks, None, &[Lock::parse("riddle")]).unwrap_err();
    assert!(refusal.cause.starts_with("Riddle cannot be locked in"));
}

#[test]
fn every_random_list_is_legal_and_lists_what_its_effects_name() {
    let deck = Deck::from_toml(
        "game = 'vanilla'\nrules = {size_min = 3, copies = 2}\ncards = [
         {name = 'Scout', cost = 1, effects = ['search relic']}, {name = 'Idol', cost = 1, tags = ['relic']},
         {name = 'Imp', cost = 1}, {name = 'Ox', cost = 2}, {name = 'Chip', cost = 0, tags = ['token']}]",
    );
    let collection = Collection::of(std::slice::from_ref(&deck), None, &[]).unwrap();
    for index in 0..50 {
        let (copies, _) = collection.random_list(&[0.0; 5], &mut stream(1, index, 0));
        let built = collection.deck(&copies, "Built");
        assert_eq!(built.warnings(), [""; 0]);
        assert!(built.find_card("Chip").is_err() && Match::new(&built, &deck, PLAN.bots).is_ok());
    }
}

#[test]
fn strength_follows_the_stats_and_twins_agree_within_their_margins() {
    let collection = Collection::of(&field().decks, None, &[]).unwrap();
    let found = strengths(&collection, 600, &PLAN, &Progress::default()).unwrap();
    let of = |name| {
        found[collection
            .cards
            .iter()
            .position(|card| card.name() == name)
            .unwrap()]
        .unwrap()
    };
    assert!(of("Ace").low > of("Twin A").high && of("Twin A").low > of("Poor").high);
    assert!(of("Twin A").low < of("Twin B").high && of("Twin B").low < of("Twin A").high);
}

#[test]
fn a_set_with_one_best_deck_settles_on_it() {
    let mut sizes = Vec::new();
    let grow = &mut |so_far: &Exploration| sizes.push(so_far.field.decks.len());
    let found = explore(&field(), &brief(&[]), 5, &PLAN, &Progress::default(), grow).unwrap();
    assert!(
        found.is_settled() && sizes.starts_with(&[1, 2]),
        "{sizes:?}"
    );
    let role = |name| {
        found
            .cards
            .iter()
            .find(|role| role.card.name() == name)
            .unwrap()
    };
    assert_eq!(found.cards[0].card.name(), "Ace");
    for twins in [["Twin A", "Twin B"], ["Worse", "Worst"]] {
        let [one, other] = twins.map(|name| role(name).ranks.unwrap());
        assert!(one[0] <= other[1] && other[0] <= one[1], "{twins:?}");
    }
    assert_eq!(role("Ace").ranks.unwrap()[0], 1);
    assert!(role("Worst").ranks.unwrap()[0] > 2);
    assert!(role("Ace").copies > 1.99 && role("Worst").played < 0.01);
}

#[test]
fn a_card_that_every_deck_would_play_is_named_and_its_fix_works() {
    let card = |(number, cost)| {
        format!("{{name='M{number}', cost={cost}, attack={cost}, health={cost}}},")
    };
    let cards: String = [1, 1, 2, 2, 2, 3, 3, 3]
        .into_iter()
        .enumerate()
        .map(card)
        .collect();
    let mut decks = vec![Deck::from_toml(&format!(
        "game = 'hearthstone'\nrules = {{size_min = 10, size_max = 10, health = 15}}
         cards = [{cards} {{name='Giant', cost=1, attack=7, health=7}}]"
    ))];
    let explored = |decks: &[Deck]| {
        let (field, brief) = (
            Field::of_any(decks.to_vec()).unwrap(),
            Brief {
                effort: 0.1,
                ..Brief::default()
            },
        );
        explore(&field, &brief, 0, &PLAN, &Progress::default(), &mut |_| {}).unwrap()
    };
    let found = explored(&decks);
    let outliers: Vec<&str> = found.outliers().map(|role| role.card.name()).collect();
    assert_eq!(outliers, ["Giant"]);
    found.cards[0].nerfs[0].change.apply(&mut decks).unwrap();
    assert!(
        explored(&decks)
            .outliers()
            .all(|role| role.card.name() != "Giant")
    );
}

#[test]
fn a_nerf_raises_a_drawback() {
    let cards = (1..=5).map(|name| format!("{{name='M{name}', cost=2, attack=2, health=2}},"));
    let deck = Deck::from_toml(&format!(
        "game = 'hearthstone'\nrules = {{size_min = 8, size_max = 8, health = 15}}
         cards = [{{name='Giant', cost=1, attack=7, health=7, effects=['damage 2 you']}}, {}]",
        cards.collect::<String>()
    ));
    let collection = Collection::of(&[deck], None, &[]);
    let found = nerf::nerfs(
        &collection.unwrap(),
        0,
        0.0,
        100,
        &PLAN,
        &Progress::default(),
    );
    let effects = (found.unwrap().into_iter()).filter_map(|nerf| nerf.change.entry.effects);
    let changed = effects.filter(|effects| effects[0] != "damage 2 you");
    let damage = |effects: Vec<String>| effects[0].split(' ').nth(1).unwrap().parse().unwrap();
    let damage: Vec<u32> = changed.map(damage).collect();
    assert!(matches!(damage[..], [raised] if raised > 2), "{damage:?}");
}
