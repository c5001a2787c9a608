mod pilot;
mod turns;

use super::*;
use crate::deal::{Policy, Query, Scope};
use crate::deck::{Deck, Game as Preset, Seat};
use crate::game::dice::{Pool, shown};
use crate::game::view::{Moment, StepKind, Watched};
use crate::stats::{at_least_one, below, stream};
use crate::syntax::cost::{Cost, Faces};

pub fn setup(deck: &Deck, seat: Seat) -> Solitaire<'_> {
    Solitaire::new(deck, seat, Policy::new(deck).unwrap()).unwrap()
}

fn shown_at(deck: &Deck, seat: Seat, seed: u64, moment: Moment) -> Watched {
    follow(
        &setup(deck, seat),
        None,
        (seed, 0),
        &Default::default(),
        moment,
        USUAL_TURNS,
    )
}

fn watched(text: &str, seat: Seat) -> Watched {
    shown_at(&Deck::from_toml(text), seat, 1, Moment::Step(usize::MAX))
}

/// The sentences of one turn about what was played.
fn plays(game: &Watched, turn: u32) -> Vec<&str> {
    let steps = game
        .log
        .iter()
        .filter(|step| step.turn == turn && step.kind == StepKind::Play);
    steps.map(|step| step.text.as_str()).collect()
}

fn tells(game: &Watched, sentence: &str) -> bool {
    game.log.iter().any(|step| step.text.contains(sentence))
}

/// The share of games in which card 0 is seen by the end of turn 1.
fn share_seeing_first_card(text: &str) -> f64 {
    let deck = Deck::from_toml(text);
    let setup = setup(&deck, Seat::First);
    let mut game = Run::new(&setup, None);
    (0..20_000)
        .filter(|&index| {
            game.play(1, index, 1);
            game.seen().cards.contains(&0)
        })
        .count() as f64
        / 20_000.0
}

#[test]
fn pokemon_plays_one_energy_and_one_supporter_a_turn() {
    let cards = "cards = [{name='Spark', count=3, tags=['energy']}, {name='Guide', count=3, tags=['Supporter']}]";
    let game = watched(&format!("game = 'pokemon'\n{cards}"), Seat::Second);
    let played = plays(&game, 1).concat();
    assert!(
        played.matches("Spark").count() == 1
            && played.matches("Guide").count() == 1
            && !played.contains('×'),
        "{played}"
    );
}

#[test]
fn searching_and_digging_once_match_their_formulas() {
    let deck = |effect: &str| {
        format!(
            "game = 'yugioh'\ncards = [{{name='Target', count=3}}, {{name='Other', count=34}},
             {{name='Pot', count=3, once=true, effects=['{effect}']}}]"
        )
    };
    let (drawn, either) = (at_least_one(40, 3, 5), at_least_one(40, 6, 5));
    assert!((share_seeing_first_card(&deck("search Target")) - either).abs() < 0.01);
    let dug = drawn + (either - drawn) * at_least_one(35, 3, 6);
    assert!((share_seeing_first_card(&deck("dig 6 for Target")) - dug).abs() < 0.01);
}

#[test]
fn the_land_is_chosen_for_the_hand() {
    let game = watched(
        "game = 'magic'\ncards = [{name='Mountain'}, {name='Island'}, {name='Bog', tags=['land'], makes='B', tapped=true},
         {name='Opt', cost='U'}, {name='Terror', cost='1BR'}]",
        Seat::First,
    );
    assert_eq!(
        plays(&game, 1),
        ["You play Island.", "You play Opt for 1 mana."]
    );
    assert_eq!(plays(&game, 2), ["You play Bog, tapped."]);
    assert_eq!(
        plays(&game, 3),
        ["You play Mountain.", "You play Terror for 3 mana."]
    );
}

#[test]
fn rocks_count_for_what_they_really_add() {
    let deck = Deck::from_toml(
        "game = 'magic'\ncards = [{name='Island', count=2}, {name='Ring', cost=1, makes='{C}{C}'},
         {name='Diamond', cost=2, makes='R', tapped=true}]",
    );
    let setup = setup(&deck, Seat::First);
    let mut game = Run::new(&setup, None);
    game.play(1, 0, 2);
    let pays = |cost, turn| game.could_pay(&Cost::parse_mana(cost).unwrap(), None, turn);
    assert_eq!(
        [
            pays("U", 1),
            pays("2", 1),
            pays("1U", 1),
            pays("R", 1),
            pays("1", 0)
        ],
        [true, true, false, false, false]
    );
    assert_eq!([pays("2UUR", 2), pays("6", 2)], [true, false]);
}

#[test]
fn mana_is_filled_with_the_coin_and_ramp() {
    let coin = watched(
        "game = 'hearthstone'\ncards = [{name='Wolf', cost=2, count=9}]",
        Seat::Second,
    );
    assert_eq!(
        plays(&coin, 1),
        [
            "You spend the Coin for one more mana.",
            "You play Wolf for 2 mana."
        ]
    );
    let filled = watched(
        "game = 'hearthstone'\nrules = {mana_start=4}\ncards = [{name='Bear', cost=3}, {name='Wolf', cost=2, count=2}]",
        Seat::First,
    );
    assert_eq!(plays(&filled, 1), ["You play Wolf for 2 mana."; 2]);
    let ramp = "game = 'hearthstone'\ncards = [{name='Seed', cost=1, effects=['ramp 2']}, {name='Oak', cost=7}]";
    assert_eq!(
        plays(&watched(ramp, Seat::First), 5),
        ["You play Oak for 7 mana."]
    );
}

#[test]
fn a_loop_of_free_cards_ends() {
    let deck = Deck::from_toml("cards = [{name='Pot', count=9999, effects=['draw 2']}]");
    let query = &Query::new(&deck, "cast(Pot) >= 500", Scope::Game).unwrap();
    let setup = setup(&deck, Seat::First);
    let mut run = Run::new(&setup, Some(Goal { query, turn: 1 }));
    run.play(1, 0, 1);
    assert_eq!(run.game.me().played.len(), crate::game::pilot::MOST_MOVES);
}

#[test]
fn mulligans_and_prizes_are_told() {
    let london = "game = 'magic'\nmulligan = {keep='land', limit=2}\ncards = [{name='Opt', cost='U', count=60}, {name='Island', count=0}]";
    let game = watched(london, Seat::First);
    assert!(
        tells(&game, "put Opt ×2 on the bottom")
            && tells(&game, "After 2 mulligans you open with Opt ×5.")
    );
    let game = watched(
        "game = 'pokemon'\ncards = [{name='Ralts', tags=['basic']}, {name='Ball', count=999}]",
        Seat::First,
    );
    assert!(tells(&game, "no basic, so you draw anew") && tells(&game, "You set 6 prizes aside"));
}

#[test]
fn every_preset_accounts_for_every_card_at_every_step() {
    for name in Preset::preset_names() {
        let (cheap, dear) = if name == "ashes" {
            ("charm", "2 time:power")
        } else {
            ("1", "3")
        };
        let dice = if name == "ashes" {
            "dice = {charm=5, time=5}"
        } else {
            ""
        };
        let deck = Deck::from_toml(&format!(
            "game = '{name}'\n{dice}\ncards = [{{name='Field', count=8, tags=['land', 'basic']}},
             {{name='Ox', count=8, cost='{dear}', attack=1}}, {{name='Sage', count=4, cost='{cheap}', effects=['draw 2']}},
             {{name='Map', count=4, cost='{cheap}', once='guide', effects=['dig 3 for Ox']}}]"
        ));
        let whole = shown_at(&deck, Seat::Second, 3, Moment::EndOfTurn(1_000));
        assert!(
            whole.shown + 1 == whole.log.len() && tells(&whole, "The pile has run out"),
            "{name}"
        );
        for step in 0..whole.log.len() {
            let player = shown_at(&deck, Seat::Second, 3, Moment::Step(step))
                .table
                .players
                .remove(0);
            let held = player
                .hand
                .iter()
                .filter(|card| card.card.is_some())
                .count()
                + player.board.len();
            let shown = held as u32 + player.pile + player.discarded + player.prizes;
            assert!(
                shown == 24 || shown < 24 && deck.rules.resource_from_hand,
                "{name}, step {step}"
            );
            assert!(player.pile == 0 || (player.next_draw.iter().sum::<f64>() - 1.0).abs() < 1e-9);
        }
    }
}

#[test]
fn a_reused_game_plays_as_a_fresh_one() {
    let deck = Deck::from_toml(
        "game = 'magic'\ncards = [{name='Island', count=9}, {name='A', count=9, cost='U', effects=['search [not land]']},
         {name='B', count=9, cost=2, makes='U'}, {name='C', count=9, cost=4}]",
    );
    let setup = setup(&deck, Seat::First);
    let mut reused = Run::new(&setup, None);
    for index in 0..50 {
        let mut fresh = Run::new(&setup, None);
        fresh.play(5, index, 6);
        reused.play(5, index, 6);
        assert_eq!(reused.seen(), fresh.seen());
    }
}

const BOOKS: &str = "game = 'ashes'\ndice = {charm=10}\nrules = {hand=1, refill=1, basic_faces=0}\ncards = [
    {name='Mage', zone='leader', spellboard=2}, {name='Primer', first=true, repeat='charm'},
    {name='Atlas', repeat='charm'}, {name='Bible', repeat='charm'}, {name='Charter', repeat='charm', one_use=true},
    {name='Stone', cost='time', count=3}]";

#[test]
fn books_join_the_upkeep_while_there_is_room() {
    let game = watched(BOOKS, Seat::First);
    let count = |words: &str| {
        game.log
            .iter()
            .filter(|step| step.text.contains(words))
            .count()
    };
    assert_eq!(
        [
            count("joins the spellboard"),
            count("no room"),
            count("you use Charter")
        ],
        [1, 1, 0]
    );
    let last = game.log.last().unwrap().turn;
    assert_eq!(
        plays(&game, last)
            .iter()
            .filter(|text| text.starts_with("Upkeep"))
            .count(),
        2
    );
    assert!(tells(&game, "Dead this round: Stone. Stranded:") && tells(&game, "You discard Stone"));
}

#[test]
fn a_wrong_face_costs_a_card_unless_nobody_meditates() {
    let text = |meditate: bool| {
        format!(
            "game = 'ashes'\ndice = {{charm=2}}\nrules = {{hand=1, power_faces=0, class_faces=0, meditate={meditate}}}
             cards = [{{name='Spell', first=true, count=9, cost='2 charm'}}]"
        )
    };
    let after_round_one = |meditate| {
        let game = shown_at(
            &Deck::from_toml(&text(meditate)),
            Seat::First,
            1,
            Moment::EndOfTurn(1),
        );
        let player = &game.table.players[0];
        (
            player.pile,
            player.hand.iter().filter(|card| card.dead).count(),
            player.dice.iter().all(|die| die.stranded),
        )
    };
    assert_eq!(
        [after_round_one(true), after_round_one(false)],
        [(6, 0, false), (8, 1, true)]
    );
}

/// The fewest dice to turn over every way to give each symbol an unused die.
fn fewest_turns(symbols: &[Faces], pool: &Pool, used: u32) -> Option<usize> {
    let Some((symbol, rest)) = symbols.split_first() else {
        return Some(0);
    };
    let free =
        pool.dice.iter().enumerate().filter(|(place, die)| {
            used >> place & 1 == 0 && symbol.meets(Faces::of_type(die.kind))
        });
    free.filter_map(|(place, die)| {
        Some(fewest_turns(rest, pool, used | 1 << place)? + usize::from(!shown(die).meets(*symbol)))
    })
    .min()
}

#[test]
fn the_fewest_dice_are_turned() {
    let deck = Deck::from_toml("game = 'ashes'\ndice = {ceremonial=2, charm=2, illusion=2}");
    let mut pool = Pool::new(&deck.dice);
    for case in 0..2_000 {
        let random = &mut stream(3, case, 0);
        pool.roll(&deck.dice, &deck.rules);
        let count = below(random, 6);
        let mut side = || [Faces::of_type, Faces::power_face][below(random, 2)](below(random, 3));
        let cost = Cost {
            any: 1,
            symbols: (0..count).map(|_| side() | side()).collect(),
        };
        let fewest = fewest_turns(&cost.symbols, &pool, 0);
        assert_eq!(
            (0..=count).find(|&turns| pool.pays(&cost, turns)),
            fewest,
            "{cost:?} {:?}",
            pool.dice
        );
        if fewest.is_some() {
            let dice = pool.allot(&cost);
            let wrong = dice
                .iter()
                .zip(&cost.symbols)
                .filter(|(die, symbol)| !shown(&pool.dice[**die]).meets(**symbol));
            let distinct: std::collections::HashSet<_> = dice.iter().collect();
            assert_eq!((Some(wrong.count()), distinct.len()), (fewest, count + 1));
        }
    }
}

#[test]
fn an_empty_deck_and_a_misspelt_search_are_explained() {
    assert!(tells(&watched("", Seat::First), "The deck is empty"));
    let deck = Deck::from_toml("cards = [{name='Pot', tags=['key'], effects=['search kye']}]");
    let problem = Solitaire::new(&deck, Seat::First, Policy::new(&deck).unwrap())
        .unwrap_err()
        .headline();
    assert!(
        problem.starts_with("the effects of Pot: ") && problem.ends_with("did you mean `key`?"),
        "{problem}"
    );
}
