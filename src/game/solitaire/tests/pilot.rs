//! The card language on small decks, and the pilot against best play.

use super::*;
use crate::game::choice::Choice;
use crate::game::recording::{Playable, assert_replays};
use crate::game::{Event, Game, Sink};
use crate::stats::Generator;
use crate::store::{LoadOptions, load};
use crate::syntax::effect::{EXAMPLES, PRICE_EXAMPLES};

/// A Magic deck of rows such as `4 Opt {U} #instant: scry 1; draw 1`. `!` starts a price.
fn magic(rules: &str, rows: &[&str]) -> Deck {
    let card = |row: &&str| {
        let (head, lines) = row.split_once(':').unwrap_or((row, ""));
        let words: Vec<&str> = head.split_whitespace().collect();
        let tags: Vec<&str> = words
            .iter()
            .filter_map(|word| word.strip_prefix('#'))
            .collect();
        let cost = words.iter().find(|word| word.starts_with('{'));
        let lines = lines.split_terminator(';').map(str::trim);
        let prices: Vec<&str> = lines
            .clone()
            .filter_map(|line| line.strip_prefix('!'))
            .collect();
        let effects: Vec<&str> = lines.filter(|line| !line.starts_with('!')).collect();
        format!(
            "[[cards]]\ncount = {}\nname = '{}'\ntags = {tags:?}\neffects = {effects:?}\nrequires = {prices:?}\n{}",
            words[0],
            words[1],
            cost.map_or(String::new(), |cost| format!("cost = '{cost}'\n")),
        )
    };
    let cards: String = rows.iter().map(card).collect();
    Deck::from_toml(&format!("game = 'magic'\nrules = {{{rules}}}\n{cards}"))
}

fn share(deck: &Deck, question: &str, turn: u32, games: u64) -> f64 {
    let query = Query::new(deck, question, Scope::Game).unwrap();
    let setup = setup(deck, Seat::First);
    let mut run = Run::new(
        &setup,
        Some(Goal {
            query: &query,
            turn,
        }),
    );
    let holds = |&index: &u64| {
        run.play(1, index, turn);
        run.answer(&query, turn) == Some(true)
    };
    (0..games).filter(holds).count() as f64 / games as f64
}

/// The first turn by which the pilot always casts `Goal`, with these cards in its hand and none to draw.
fn first_cast(rows: &[&str]) -> Option<u32> {
    let deck = magic("hand = 20", rows);
    (1..=6).find(|&turn| share(&deck, "cast(Goal)", turn, 4) == 1.0)
}

#[test]
fn each_kind_of_mana_brings_a_card_down_when_it_should() {
    let check = "2 Fort #land: tapped unless is(plains) in play; tap: add {W/U}";
    let fast = "3 Coast #land: tapped unless land <= 2 in play; tap: add {W/U}";
    let cases: [(&[&str], Option<u32>); 17] = [
        (&["1 Goal {U}{U}", "3 Mountain", "2 Island"], Some(2)),
        (&["1 Goal {1}{W}{U}", "1 Plains", check], Some(3)),
        (&["1 Goal {W}{U}", check], Some(3)),
        (&["1 Goal {3}{W}", "1 Plains", fast], Some(4)),
        (
            &["1 Goal {4}", "2 Forest", "1 Ring {1}: tap: add 2"],
            Some(2),
        ),
        (
            &[
                "1 Goal {2}",
                "1 Forest",
                "1 Elf {G} #creature: tap: add {G}",
            ],
            Some(2),
        ),
        (
            &[
                "1 Goal {3}{B}",
                "1 Swamp",
                "2 Rite {B} #instant: add {B}{B}{B}",
            ],
            Some(1),
        ),
        (
            &[
                "1 Goal {W}{U}",
                "2 Swamp",
                "1 Signet {2}: tap, pay 1: add {W}{U}",
            ],
            Some(3),
        ),
        (
            &[
                "1 Goal {B}{W}",
                "1 Swamp",
                "1 Flats #land: tap, pay 1: add {W}{U}",
            ],
            None,
        ),
        (
            &[
                "1 Goal {G} #instant",
                "1 Cave #land: tap: add any for is(creature)",
            ],
            None,
        ),
        (
            &[
                "1 Goal {G} #creature",
                "1 Cave #land: tap: add any for is(creature)",
            ],
            Some(1),
        ),
        (
            &[
                "1 Goal {3}",
                "1 Plains",
                "1 Court #land: tapped; enters: return land; tap: add {W}{U}",
            ],
            Some(3),
        ),
        (
            &[
                "1 Goal {4}",
                "4 Forest",
                "1 Trek {G}: enters: extra land; each turn: extra land",
            ],
            Some(2),
        ),
        (
            &["1 Goal {3}", "2 Forest", "1 Moss {G}: boost land {G}"],
            Some(2),
        ),
        (
            &["1 Goal {3}", "2 Forest", "1 Charm {1}: cheaper 1 cards"],
            Some(2),
        ),
        (
            &[
                "1 Goal {W}{W}",
                "2 Warden {9}: back tapped; back tap: add {W}",
            ],
            Some(3),
        ),
        (
            &[
                "1 Goal {2}{R}",
                "1 Mountain",
                "1 Heist {1} #sorcery: !discard 1; create 3 treasure",
                "1 Junk",
            ],
            Some(1),
        ),
    ];
    for (rows, turn) in cases {
        assert_eq!(first_cast(rows), turn, "{rows:?}");
    }
}

#[test]
fn a_fetch_land_takes_a_real_card() {
    let fetch = "10 Strand #land: tap, pay 1 life, sacrifice this: search is(island) to play";
    let with = |islands: &str| magic("", &["30 Goal {U}{U}", fetch, islands, "10 Swamp"]);
    assert_eq!(share(&with("1 Island"), "cast(Goal)", 5, 300), 0.0);
    assert!(share(&with("2 Island"), "cast(Goal)", 5, 300) > 0.5);
}

/// Best play holds two Islands by turn 2 whenever one is in the opening hand and a second comes.
#[test]
fn the_pilot_plays_its_lands_as_well_as_can_be() {
    let deck = magic("", &["12 Island", "12 Mountain", "36 Other {9}"]);
    let best =
        1.0 - (1.0 - at_least_one(60, 12, 8)) - 8.0 * 12.0 / 60.0 * (1.0 - at_least_one(59, 11, 7));
    let played = share(&deck, "pay({U}{U})", 2, 20_000);
    assert!((played - best).abs() < 0.012, "{played} against {best}");
}

#[test]
fn the_pilot_keeps_its_pieces_and_its_hand() {
    let cards = [
        "1 A",
        "1 B",
        "1 Trade {0} #sorcery: !discard 2; draw 2",
        "1 Wheel {0} #sorcery: discard hand",
        "2 Junk",
    ];
    assert_eq!(share(&magic("", &cards), "A and B in hand", 2, 20), 1.0);
}

#[test]
fn an_answer_is_held_unless_it_is_asked_for() {
    let deck = magic("", &["2 Island", "1 Counter {U} #instant: !target"]);
    assert!(tells(
        &shown_at(&deck, Seat::First, 1, Moment::Step(0)),
        "nothing to answer"
    ));
    assert_eq!(share(&deck, "cast(Counter)", 1, 4), 1.0);
}

#[test]
fn a_copy_that_is_put_back_is_seen_once() {
    let deck = magic(
        "hand = 3",
        &[
            "1 Island",
            "1 Storm {U} #instant: put 1 on top, draw 1",
            "1 Key",
        ],
    );
    assert_eq!(share(&deck, "Key >= 2", 3, 20), 0.0);
}

#[test]
fn each_game_has_its_turn() {
    let ink = |tags: &str| {
        format!("game = 'lorcana'\ncards = [{{name='Goal', cost=2, count=9, tags=[{tags}]}}]")
    };
    let cast = |text: &str, question, turn| share(&Deck::from_toml(text), question, turn, 20);
    assert_eq!(
        [
            cast(&ink(""), "cast(Goal)", 2),
            cast(&ink("'uninkable'"), "cast(Goal)", 5)
        ],
        [1.0, 0.0]
    );
    let pokemon = "game = 'pokemon'\nrules = {prizes = 0}\ncards = [{name='Guide', tags=['supporter']}, {name='Seed', tags=['basic']},
        {name='Tree', tags=['pokemon'], requires=['evolve Seed']}]";
    for question in ["cast(Guide)", "Tree in play"] {
        assert_eq!(
            [cast(pokemon, question, 1), cast(pokemon, question, 2)],
            [0.0, 1.0],
            "{question}"
        );
    }
    let market = "rules = {hand=2, refill=2, discard_hand=true, reshuffle=true}\ncards = [{name='Coin', count=4}]";
    assert_eq!(cast(market, "cast(Coin) = 10", 5), 1.0);
}

#[test]
fn a_deck_builder_spends_its_hand_on_the_dearest_card() {
    // Three Coins buy a Gold on turn 1. The two hands after it go through the whole deck.
    let market = "rules = {hand=3, refill=3, discard_hand=true, reshuffle=true, pays='mana', mana_start=0, mana_step=0}
        cards = [{name='Coin', count=3, cost=0, effects=['add 1']}, {name='Gold', count=0, cost=0, effects=['add 9']},
        {name='Tin', count=0, cost=0, effects=['add 1']}, {name='Shop', zone='leader', effects=[
        'once a turn, pay 2: create 1 Tin to discard', 'once a turn, pay 3: create 1 Gold to discard']}]";
    let deck = Deck::from_toml(market);
    let question = "pay(9) by turn 2 or pay(9) by turn 3";
    assert_eq!(share(&deck, question, 3, 20), 1.0);
}

fn invented(case: u64) -> Deck {
    let random = &mut stream(21, case, 0);
    let game = [
        "magic",
        "magic",
        "pokemon",
        "lorcana",
        "hearthstone",
        "yugioh",
    ][below(random, 6)];
    let mut text = format!(
        "game = '{game}'\ncards = [{{name='Key', count=3, cost=3, tags=['key', 'basic']}},
        {{name='Field', count=9, tags=['land'], makes='WU'}},"
    );
    for card in 0..8 {
        let mut some = |of: &[&'static str], most| {
            (0..below(random, most))
                .map(|_| of[below(random, of.len())])
                .collect::<Vec<_>>()
        };
        let (effects, prices) = (some(&EXAMPLES[10..], 4), some(&PRICE_EXAMPLES, 8));
        let prices = if prices.len() == 1 { &prices[..] } else { &[] };
        let tags = some(&["land", "creature", "instant"], 2);
        text += &format!(
            "{{name='C{card}', count=3, cost={}, tags={tags:?}, effects={effects:?}, requires={prices:?}}},",
            card % 3
        );
    }
    Deck::from_toml(&(text + "]"))
}

const QUESTIONS: [&str; 5] = [
    "cast(key)",
    "key >= 2 and C1 in hand",
    "pay(3)",
    "land >= 4 in play or C2 = 0",
    "key in play",
];

struct Auditor;

impl Sink for Auditor {
    fn note(&mut self, game: &Game, event: Event) {
        if event == Event::TurnEnded {
            let me = game.me();
            me.assert_holds_every_card();
            let seen = |card| me.seen.iter().filter(|&&other| other == card).count() as u32;
            assert!(me.table.ids().all(|card| seen(card) <= me.spec(card).count));
        }
    }
}

/// Runs `check` on games of invented decks, each toward some question.
fn for_invented_games(
    cases: u64,
    check: impl for<'a> Fn(u64, &'a Solitaire<'a>, Option<Goal<'a>>),
) {
    for case in 0..cases {
        let deck = invented(case);
        let query = Query::new(
            &deck,
            QUESTIONS[case as usize % QUESTIONS.len()],
            Scope::Game,
        )
        .ok();
        let goal = query.as_ref().map(|query| Goal { query, turn: 4 });
        check(case, &setup(&deck, Seat::First), goal);
    }
}

#[test]
fn no_card_is_lost_or_seen_twice_whatever_the_cards_say() {
    for_invented_games(300, |case, setup, goal| {
        let mut run = Run::new(setup, goal);
        run.deal(case, 0, &mut Auditor);
        (0..6).for_each(|_| run.play_turn(false, &mut Auditor));
    });
}

impl Playable for (&Solitaire<'_>, Option<Goal<'_>>, u64) {
    fn play(&self, sink: &mut impl Sink) {
        let mut run = Run::new(self.0, self.1);
        run.deal(self.2, 0, sink);
        (0..6).for_each(|_| run.play_turn(false, sink));
    }
}

#[test]
fn the_choices_alone_play_the_same_game_again() {
    for_invented_games(150, |case, setup, goal| {
        assert_replays(&(setup, goal, case), case)
    });
    for name in [
        "magic",
        "commander",
        "pokemon",
        "frost-and-mist",
        "three-schools",
    ] {
        let deck = load(name.as_ref(), &LoadOptions::default()).unwrap().deck;
        let setup = setup(&deck, Seat::First);
        (0..25).for_each(|case| assert_replays(&(&setup, None, case), case));
    }
}

/// The choices of a turn until it first shows a hidden card.
#[derive(Default)]
struct Blindfold {
    choices: Vec<Choice>,
    looks: Option<u32>,
}

impl Sink for Blindfold {
    fn note(&mut self, game: &Game, event: Event) {
        let looks = game.me().status.looks;
        if let Event::Chose(choice) = event
            && *self.looks.get_or_insert(looks) == looks
        {
            self.choices.push(choice);
        }
    }
}

#[test]
fn the_pilot_sees_no_hidden_card() {
    let compared = std::cell::Cell::new(0);
    for_invented_games(150, |case, setup, goal| {
        let choices = |hidden: Generator| {
            let mut run = Run::new(setup, goal);
            run.play(case, 0, case as u32 % 4);
            run.game.begin_turn(&mut ());
            run.game.draw_for_turn(&mut run.pilot.judge, &mut ());
            run.game.me_mut().pile.redeal_for_owner(hidden);
            let mut blindfold = Blindfold::default();
            run.pilot.take_turn(&mut run.game, &mut blindfold);
            blindfold.choices
        };
        let first = choices(stream(1, case, 0));
        assert_eq!(first, choices(stream(2, case, 0)), "case {case}");
        compared.set(compared.get() + first.len());
    });
    assert!(compared.get() > 200, "{}", compared.get());
}
