use super::*;
use crate::deck::{Deck, Seat};
use crate::game::duel::watch;
use crate::game::view::Moment;
use crate::stats::{Cancelled, Progress};
use crate::store::{LoadOptions, load};

fn bundled(names: [&str; 2], bots: [Bot; 2]) -> Match {
    let [a, b] = names.map(|name| load(name.as_ref(), &LoadOptions::default()).unwrap().deck);
    Match::new(&a, &b, bots).unwrap()
}

fn article() -> Match {
    bundled(["aggro", "control"], [Bot::Race; 2])
}

fn rate(duel: &Match, games: u64) -> WinRate {
    win_rate(duel, 1, games, &Progress::default(), &mut |_| {}).unwrap()
}

#[test]
fn the_articles_match_is_even_and_the_seat_decides() {
    let rate = rate(&article(), 10_000);
    assert!(
        (rate.overall.value - 0.454).abs() < 0.015 && (rate.turns.value - 24.0).abs() < 0.2,
        "{rate:?}"
    );
    assert_eq!(rate.verdict(), Verdict::SeatDecides);
}

#[test]
fn verdicts_count_a_draw_as_half() {
    let verdict = |wins, draws| {
        let mut tally = Tally::default();
        (tally.games, tally.wins, tally.draws) = ([1000; 2], wins, draws);
        tally.win_rate().verdict()
    };
    assert_eq!(verdict([650, 550], [0, 0]), Verdict::Balanced);
    assert_eq!(verdict([650, 550], [0, 2]), Verdict::Favours(0));
    assert_eq!(verdict([300, 300], [200, 200]), Verdict::Balanced);
    assert_eq!(verdict([300, 300], [0, 0]), Verdict::Favours(1));
    assert_eq!(verdict([100, 900], [0, 0]), Verdict::SeatDecides);
    assert_eq!(verdict([0, 0], [1000, 1000]), Verdict::MostlyDrawn);
}

#[test]
fn a_mirror_is_even() {
    for (deck, bot) in [
        ("control", Bot::Trade),
        ("hs-midrange", Bot::Race),
        ("hs-aggro", Bot::Random),
    ] {
        let rate = rate(&bundled([deck; 2], [bot; 2]), 4000).overall;
        assert!(
            (rate.value - 0.5).abs() < 2.0 * rate.margin(),
            "{deck}: {rate:?}"
        );
    }
}

#[test]
fn search_beats_race() {
    let rate = rate(&bundled(["hs-midrange"; 2], [Bot::Search, Bot::Race]), 60);
    assert!(rate.overall.value >= 0.6, "{rate:?}");
}

#[test]
fn threads_and_batches_change_nothing() {
    let (duel, progress) = (
        &bundled(["hs-aggro", "hs-control"], [Bot::Random, Bot::Race]),
        &Progress::default(),
    );
    let everything = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| {
                (
                    rate(duel, 1501),
                    graphs(duel, 1, 700, progress, &mut |_| {}),
                    impact(duel, 1, 30, progress, &mut |_| {}),
                    find_games(duel, 1, 700, &Wanted::usual(), progress),
                )
            })
    };
    assert_eq!(everything(1), everything(5));
    let mut parts = tally(duel, 1, 333..1501, progress).unwrap();
    parts += tally(duel, 1, 0..333, progress).unwrap();
    assert_eq!(parts.win_rate(), rate(duel, 1501));
}

#[test]
fn a_run_fills_in_and_can_be_cancelled() {
    let (progress, mut seen) = (Progress::default(), Vec::new());
    let stopped = win_rate(&article(), 1, u64::MAX, &progress, &mut |rate| {
        seen.push(rate.games);
        if seen.len() == 3 {
            progress.cancel();
        }
    });
    assert_eq!((stopped, seen), (Err(Cancelled), vec![512, 1024, 2048]));
}

#[test]
fn graphs_measure_each_players_own_turns() {
    let deck = Deck::from_toml(
        "game = 'vanilla'\nrules = {health = 9}\ncards = [{name = 'Imp', count = 20, cost = 1}]",
    );
    let duel = Match::new(&deck, &deck, [Bot::Face; 2]).unwrap();
    // Imps are 3/3: one comes down on turn 2 and two on turn 3, and the three win on turn 4.
    let one = game_graphs(&duel, 1, 0);
    let curves = Measure::ALL.map(|measure| one.curve(0, measure));
    assert_eq!(
        curves,
        [
            [0., 1., 3., 3.],
            [0., 1., 3., 3.],
            [0., 6., 18., 18.],
            [9., 9., 9., 6.]
        ]
    );
    assert_eq!(one.curve(1, Measure::Health), [9., 9., 6.]);
    let many = graphs(&duel, 1, 10, &Progress::default(), &mut |_| {}).unwrap();
    assert_eq!(many.lengths, [0, 0, 0, 0, 0, 0, 0, 10]);
    assert_eq!(
        (many.curve(1, Measure::Health), many.turns[1][3].games),
        (vec![9., 9., 7.5, 6.], 5)
    );
}

#[test]
fn an_overpowered_card_stands_out_and_a_twin_changes_nothing() {
    let deck = |extra: &str| {
        let cards = "{name = 'Wolf', count = 12, cost = 2}, {name = 'Dog', count = 12, cost = 2}";
        Deck::from_toml(&format!(
            "game = 'hearthstone'\nrules = {{health = 12}}\ncards = [{cards}, {extra}]"
        ))
    };
    let dragon = "{name = 'Dragon', count = 2, cost = 1, attack = 12, health = 12}, {name = 'Rock', cost = 99}";
    let duel = Match::new(&deck(""), &deck(dragon), [Bot::Race; 2]).unwrap();
    let impact = impact(&duel, 1, 2000, &Progress::default(), &mut |_| {}).unwrap();
    assert!(
        impact.cards[0]
            .iter()
            .all(|card| card.swapped_out.unwrap().value == 0.0)
    );
    let dragon = &impact.cards[1][0];
    assert!(
        dragon.name == "Dragon" && dragon.swapped_out.unwrap().value < -0.1,
        "{dragon:?}"
    );
    assert!(dragon.when_drawn.unwrap().value > impact.win_rates[1].value + 0.05);
    let rock = impact.cards[1]
        .iter()
        .find(|card| card.name == "Rock")
        .unwrap();
    assert!(rock.when_drawn.is_some() && rock.when_played.is_none());
}

#[test]
fn a_replay_is_the_game_that_was_asked_for() {
    let (duel, progress) = (&article(), &Progress::default());
    let wanted = [
        "win-second",
        "loss-first",
        "shortest",
        "longest",
        "ogre",
        "draw",
    ]
    .map(|text| Wanted::parse(text, duel).unwrap());
    assert_eq!(wanted[0], Wanted::Win(Some(Seat::Second)));
    let found = find_games(duel, 1, 2000, &wanted, progress).unwrap();
    let log = |kind: usize| watch(duel, 1, found[kind].unwrap().index, Moment::Step(0)).log;
    for (kind, (first, winner)) in [(1, 0), (0, 1)].into_iter().enumerate() {
        assert_eq!(
            (log(kind)[0].player, log(kind).pop().unwrap().player),
            (first, winner)
        );
    }
    let lengths = graphs(duel, 1, 2000, progress, &mut |_| {})
        .unwrap()
        .lengths;
    let extremes = [
        lengths.iter().position(|&games| games > 0).unwrap(),
        lengths.len() - 1,
    ];
    assert_eq!(
        [2, 3].map(|kind| log(kind).pop().unwrap().turn as usize),
        extremes
    );
    assert!(
        log(4)
            .iter()
            .any(|step| step.text.starts_with("Aggro plays Ogre"))
    );
    assert_eq!(found[5], None);
    assert!(
        Wanted::parse("longets", duel)
            .unwrap_err()
            .contains("`longest`")
    );
}

#[test]
fn the_bot_table_has_every_pair() {
    let deck = Deck::from_toml(
        "game = 'hearthstone'\nrules = {health = 6}\ncards = [{name = 'Imp', count = 9, cost = 1}]",
    );
    let duel = Match::new(&deck, &deck, [Bot::Race; 2]).unwrap();
    let table = bot_table(&duel, 1, 6, &Progress::default(), &mut |_| {}).unwrap();
    let pair = [Bot::Face, Bot::Random];
    assert_eq!(table.rows.len(), 36);
    assert!(table.rows.contains(&(pair, rate(&duel.with_bots(pair), 6))));
}

#[test]
fn the_expert_doubts_a_verdict_that_rests_on_bad_play_and_no_other() {
    let check = |decks, bots| {
        let duel = bundled(decks, bots);
        let rate = checked(&duel, 1, rate(&duel, 2_000), &Progress::default()).unwrap();
        (rate.verdict(), rate.check.map(|check| check.disagrees))
    };
    let mirror = ["hs-midrange"; 2];
    assert_eq!(check(mirror, [Bot::Race; 2]).1, Some(false));
    assert_eq!(
        check(mirror, [Bot::Race, Bot::Random]),
        (Verdict::Favours(0), Some(true))
    );
    assert_eq!(check(mirror, [Bot::Expert, Bot::Random]).1, None);
}
