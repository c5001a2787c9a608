//! What the bots do with set positions.

use super::*;
use crate::game::duel::bots::Players;
use crate::stats::Generator;

const BODIES: [&str; 5] = ["Imp 1/1", "Wolf 2/2", "Boar 3/3", "Ogre 5/5", "Giant 6/20"];

fn with_bodies(cards: &[&str]) -> Match {
    mirror("", &[&BODIES, cards].concat())
}

type Board = Vec<(u32, u32)>;

/// The `trade` bot as the manual words it. It returns the damage to the face.
fn plain_trade(ours: &mut Board, theirs: &mut Board) -> u32 {
    let mut unused = std::mem::take(ours);
    theirs.sort_by_key(|&(attack, health)| (std::cmp::Reverse(attack), health));
    for (attack, health) in theirs.iter_mut() {
        while *health > 0 && unused.iter().map(|minion| minion.0).sum::<u32>() >= *health {
            let finisher = unused.iter().filter(|minion| minion.0 >= *health).min();
            let strongest = unused
                .iter()
                .min_by_key(|minion| (std::cmp::Reverse(minion.0), minion.1));
            let sent = *finisher.or(strongest).unwrap();
            unused.remove(unused.iter().position(|&minion| minion == sent).unwrap());
            *health = health.saturating_sub(sent.0);
            ours.push((sent.0, sent.1.saturating_sub(*attack)));
        }
    }
    ours.extend(&unused);
    unused.iter().map(|minion| minion.0).sum()
}

#[test]
fn trade_follows_its_description() {
    let duel = mirror("health = 999\nboard_max = 'none'", &["Imp 1/1"]);
    let living = |mut board: Board| {
        board.retain(|minion| minion.1 > 0);
        board.sort_unstable();
        board
    };
    for case in 0..3000 {
        let random = &mut stream(5, case, 0);
        let [ours, theirs] = [(); 2].map(|()| "Imp ".repeat(below(random, 11)));
        let mut game = position(&duel, "", &ours, &theirs);
        for minion in game.sides.iter_mut().flat_map(|side| &mut side.board) {
            (minion.attack, minion.health) =
                (1 + below(random, 5) as u32, 1 + below(random, 9) as u32);
        }
        let stats = |game: &Game| -> [Board; 2] {
            game.sides
                .each_ref()
                .map(|side| side.board.iter().map(|m| (m.attack, m.health)).collect())
        };
        let [mut ours, mut theirs] = stats(&game);
        let damage = plain_trade(&mut ours, &mut theirs);
        let game = game.after(Bot::Trade);
        assert_eq!(
            stats(&game).map(living),
            [ours, theirs].map(living),
            "case {case}"
        );
        assert_eq!(game.healths()[1], 999 - i64::from(damage));
    }
}

#[test]
fn race_goes_face_only_while_ahead_and_any_bot_takes_a_win() {
    let duel = with_bodies(&[]);
    let after = |bot, healths| {
        position(&duel, "", "Boar", "Wolf")
            .at_health(healths)
            .after(bot)
            .healths()[1]
    };
    assert_eq!(
        [after(Bot::Race, [21, 20]), after(Bot::Race, [20, 20])],
        [17, 20]
    );
    assert_eq!(
        [
            after(Bot::Face, [1, 20]),
            after(Bot::Trade, [30, 20]),
            after(Bot::Trade, [1, 3])
        ],
        [17, 20, 0]
    );
}

#[test]
fn taunts_are_killed_cheaply_or_worn_down_safely() {
    let duel = with_bodies(&[
        "Guard 1/2 taunt",
        "Wall 2/30 taunt",
        "Knight 0/5 taunt shield",
    ]);
    let after = |theirs| position(&duel, "", "Imp Wolf Ogre", theirs).after(Bot::Face);
    assert_eq!(after("Guard").healths(), [30, 24]);
    assert_eq!(
        after("Wall").boards(),
        ["Imp 1/1, Wolf 2/2, Ogre 5/3", "Wall 2/25"]
    );
    assert_eq!(after("Knight").healths(), [30, 28]);
}

#[test]
fn removal_takes_the_best_target_and_waits_for_one() {
    let duel = with_bodies(&["Banish $5: destroy minion", "Trap $2: damage 3 minion"]);
    let after = |card, theirs| position(&duel, card, "", theirs).after(Bot::Race);
    assert_eq!(
        after("Banish", "Imp Giant Ogre").boards()[1],
        "Imp 1/1, Ogre 5/5"
    );
    assert_eq!(
        after("Trap", "Wolf Boar Giant").boards()[1],
        "Wolf 2/2, Giant 6/20"
    );
    assert_eq!(after("Banish", "Imp").hand(), "Banish");
    assert_eq!(after("Trap Trap", "Boar").hand(), "Trap");
    assert_eq!(
        position(&duel, "Banish", "", "Imp")
            .at_health([1, 30])
            .after(Bot::Race)
            .hand(),
        ""
    );
}

#[test]
fn nothing_is_wasted_on_an_empty_board() {
    let spells = [
        "A: destroy minion",
        "B: damage 3 all",
        "C: heal 4",
        "D: buff 2/2",
        "E: damage 1 minion",
        "F: draw 99",
    ];
    assert_eq!(
        position(&with_bodies(&spells), "A B C D E F", "", "")
            .after(Bot::Face)
            .hand(),
        "A B C D E F"
    );
}

#[test]
fn a_clear_is_played_when_it_gains_after_attacks_and_before_minions() {
    let duel = with_bodies(&["Doom $4: destroy all"]);
    assert_eq!(
        position(&duel, "Doom", "Giant", "Wolf")
            .after(Bot::Face)
            .hand(),
        "Doom"
    );
    let game = position(&duel, "Boar Doom", "Wolf", "Giant").after(Bot::Face);
    assert_eq!(
        (game.boards(), game.healths()),
        (["Boar 3/3".into(), String::new()], [30, 28])
    );
}

#[test]
fn burn_charge_and_the_coin_add_up_to_a_win() {
    let duel = with_bodies(&[
        "Bolt $2: damage 3 any",
        "Rider $2 2/1 charge",
        "Titan $3 9/9",
    ]);
    let mut game = position(&duel, "Titan Bolt Rider", "Wolf", "Boar")
        .at_health([5, 7])
        .with_mana(3);
    game.sides[0].status.coin = true;
    assert_eq!(game.after(Bot::Trade).finish().winner, Some(0));
}

#[test]
fn the_coin_is_kept_until_it_buys_something() {
    let duel = mirror("", &["Wolf $2 2/2", "Ogre $4 5/5"]);
    let keeps_coin = |mana| {
        let mut game = position(&duel, "Wolf Ogre", "", "").with_mana(mana);
        game.sides[0].status.coin = true;
        game.after(Bot::Race).me().status.coin
    };
    assert_eq!([0, 1, 2, 3].map(keeps_coin), [true, false, true, false]);
}

/// Replays a game, and has `search` take each turn twice: as it is, and with the hidden cards changed.
struct Spy<'a> {
    duel: &'a Match,
    random: Generator,
    compared: u32,
}

impl Sink for Spy<'_> {
    fn note(&mut self, game: &Game, event: Event) {
        if !matches!(event, Event::Drew(_)) || !game.turn.is_multiple_of(3) {
            return;
        }
        let (mut changed, mut moves) = (self.duel.blank_game(), Vec::new());
        changed.copy_from(game);
        let mut fresh = || stream(below(&mut self.random, 1 << 30) as u64, 0, 0);
        let foe = changed.foe_mut();
        foe.pile.redeal_for_opponent(&mut foe.hand, fresh());
        changed.me_mut().pile.redeal_for_owner(fresh());
        list(game, &mut moves);
        let thoughts = |game: &Game| Players::new(|| self.duel.blank_game()).thoughts(game, &moves);
        assert_eq!(thoughts(game), thoughts(&changed));
        self.compared += u32::from(moves.len() > 2 && game.foe().hand != changed.foe().hand);
    }
}

#[test]
fn search_sees_no_hidden_card() {
    let duel = &Match::new(
        &bundled("hs-midrange"),
        &bundled("hs-control"),
        [Bot::Race; 2],
    )
    .unwrap();
    let mut spy = Spy {
        duel,
        random: stream(9, 0, 0),
        compared: 0,
    };
    (0..6).for_each(|index| _ = Referee::new(duel).play(1, index, &mut spy));
    assert!(spy.compared > 20, "{}", spy.compared);
}
