//! Each keyword, effect and rule on a set position.

use super::*;

const AT_FIRST: Option<Aim> = Some(Aim::Minion(0));

fn attacks(game: &Game) -> Vec<Aim> {
    let mut moves = Vec::new();
    list(game, &mut moves);
    moves
        .iter()
        .filter_map(|chosen| {
            if let Plan::Make(Move::Attack(_, aim), _) = chosen {
                Some(*aim)
            } else {
                None
            }
        })
        .collect()
}

fn fought(mut game: Game) -> Game {
    game.fight(0, 0, &mut ());
    game
}

#[test]
fn minions_damage_each_other_and_the_damage_stays() {
    let duel = mirror("", &["Imp 2/5", "Ogre 4/4"]);
    let mut game = fought(position(&duel, "", "Imp", "Ogre"));
    assert_eq!(attacks(&game), []);
    game.next_turn();
    assert_eq!(game.boards(), ["Imp 2/1", "Ogre 4/2"]);
}

#[test]
fn taunt_must_be_attacked_first() {
    let duel = mirror("", &["Imp 2/2", "Wall 0/5 taunt"]);
    assert_eq!(
        attacks(&position(&duel, "", "Imp", "Imp Wall")),
        [Aim::Minion(1)]
    );
    assert_eq!(attacks(&position(&duel, "", "Wall", "")), []);
}

#[test]
fn charge_attacks_anything_at_once_and_rush_only_minions() {
    let duel = mirror("", &["Imp 2/2", "Rider 2/2 charge", "Boar 2/2 rush"]);
    let arrived = |card| position(&duel, card, "", "Imp").casting(None);
    assert_eq!(attacks(&arrived("Imp")), []);
    assert_eq!(attacks(&arrived("Rider")), [Aim::Face, Aim::Minion(0)]);
    let mut game = arrived("Boar");
    assert_eq!(attacks(&game), [Aim::Minion(0)]);
    (0..2).for_each(|_| game.next_turn());
    assert_eq!(attacks(&game), [Aim::Face, Aim::Minion(0)]);
}

#[test]
fn where_attacks_come_first_only_a_charge_follows_a_card() {
    let duel = mirror("attack_first = true", &["Imp 2/2", "Rider 3/1 charge"]);
    let game = position(&duel, "Rider", "Imp", "").casting(None);
    assert_eq!(game.after(Bot::Face).healths(), [30, 27]);
    assert_eq!(
        position(&duel, "Rider", "Imp", "")
            .after(Bot::Face)
            .healths(),
        [30, 25]
    );
}

#[test]
fn a_shield_stops_one_blow_even_a_poisoned_one() {
    let duel = mirror("", &["Adder 1/9 poison", "Knight 1/5 shield"]);
    let mut game = fought(position(&duel, "", "Adder Adder", "Knight"));
    assert_eq!(game.boards()[1], "Knight 1/5");
    game.fight(1, 0, &mut ());
    assert_eq!(game.boards(), ["Adder 1/8, Adder 1/8", ""]);
}

#[test]
fn poison_kills_an_attacker_too_but_not_a_player() {
    let duel = mirror("", &["Adder 1/1 poison", "Ogre 9/9"]);
    assert_eq!(
        fought(position(&duel, "", "Ogre", "Adder")).boards(),
        ["", ""]
    );
    assert_eq!(
        position(&duel, "", "Adder", "").after(Bot::Face).healths(),
        [30, 29]
    );
}

#[test]
fn lifesteal_heals_by_the_damage_dealt() {
    let duel = mirror(
        "",
        &[
            "Leech 3/9 lifesteal",
            "Knight 0/1 shield",
            "Drain lifesteal: damage 2 enemies",
        ],
    );
    let hurt = |hand, theirs| position(&duel, hand, "Leech", theirs).at_health([10, 29]);
    assert_eq!(fought(hurt("", "Leech")).healths(), [13, 30]);
    assert_eq!(fought(hurt("", "Knight")).healths(), [10, 29]);
    assert_eq!(hurt("", "").after(Bot::Face).healths(), [13, 26]);
    assert_eq!(
        hurt("Drain", "Leech Leech Knight").casting(None).healths(),
        [14, 29]
    );
}

#[test]
fn windfury_attacks_twice() {
    let duel = mirror("", &["Gale 3/9 windfury", "Imp 1/1"]);
    assert_eq!(
        position(&duel, "", "Gale", "").after(Bot::Face).healths(),
        [30, 24]
    );
    let game = position(&duel, "", "Gale", "Imp Imp Imp").after(Bot::Trade);
    assert_eq!((game.sides[1].board.len(), game.healths()), (1, [30, 30]));
}

#[test]
fn draw_meets_the_hand_limit_and_then_fatigue() {
    let duel = mirror("hand_max = 1", &["Study: draw 5", "Imp 1/1"]);
    let game = position(&duel, "Study", "", "").casting(None);
    assert_eq!((game.me().hand.len(), game.me().pile.len()), (1, 0));
    assert_eq!(game.healths(), [30 - 1 - 2 - 3, 30]);
}

#[test]
fn search_and_dig_take_a_card_that_fits() {
    let duel = mirror(
        "",
        &[
            "Tutor: search key",
            "Peek: dig 9 for key",
            "Blind: dig 0 for key",
            "Gem 1/1 #key",
        ],
    );
    let found =
        ["Tutor", "Peek", "Blind"].map(|card| position(&duel, card, "", "").casting(None).hand());
    assert_eq!(found, ["Gem", "Gem", ""]);
}

#[test]
fn damage_reaches_only_its_kind_of_target() {
    let duel = mirror(
        "",
        &[
            "Ogre 4/4",
            "Arrow: damage 3 face",
            "Trap: damage 3 minion",
            "Bolt: damage 3 any",
        ],
    );
    let holding = |card| position(&duel, card, "Ogre", "Ogre");
    let aims = |card| holding(card).first_aims();
    assert_eq!(
        [aims("Trap"), aims("Bolt")],
        [vec![Aim::Minion(0)], vec![Aim::Face, Aim::Minion(0)]]
    );
    assert_eq!(holding("Arrow").casting(None).healths(), [30, 27]);
    assert_eq!(holding("Bolt").casting(Some(Aim::Face)).healths(), [30, 27]);
    assert_eq!(
        holding("Trap").casting(AT_FIRST).boards(),
        ["Ogre 4/4", "Ogre 4/1"]
    );
}

#[test]
fn destroy_ignores_a_shield() {
    let duel = mirror("", &["Knight 9/9 shield", "Banish: destroy minion"]);
    assert_eq!(
        position(&duel, "Banish", "", "Knight")
            .casting(AT_FIRST)
            .boards(),
        ["", ""]
    );
}

#[test]
fn a_condition_reads_tags_costs_and_present_stats() {
    let duel = mirror(
        "",
        &[
            "Fin 1/1 $1 #murloc",
            "Ogre 5/4 $4",
            "Net: destroy minion [murloc]",
            "Topple: destroy minion [attack >= 5 and not cost <= 3]",
            "Finish: destroy minion [health <= 3 and Ogre]",
        ],
    );
    let aims = |game: Game| game.first_aims();
    assert_eq!(
        aims(position(&duel, "Net", "", "Ogre Fin")),
        [Aim::Minion(1)]
    );
    assert_eq!(
        aims(position(&duel, "Topple", "", "Ogre Fin")),
        [Aim::Minion(0)]
    );
    assert_eq!(aims(position(&duel, "Finish", "Fin", "Ogre Fin")), []);
    assert_eq!(
        aims(fought(position(&duel, "Finish", "Fin", "Ogre Fin"))),
        [Aim::Minion(0)]
    );
}

#[test]
fn clears_reach_one_board_or_both_but_never_their_own_minion() {
    let cards = [
        "Imp 1/1",
        "Ogre 4/4",
        "Hail: damage 2 enemies",
        "Quake: damage 2 all",
        "Doom 3/3: destroy all",
    ];
    let duel = mirror("", &cards);
    let after = |card| {
        position(&duel, card, "Imp Ogre", "Imp Ogre Imp")
            .casting(None)
            .boards()
    };
    assert_eq!(after("Hail"), ["Imp 1/1, Ogre 4/4", "Ogre 4/2"]);
    assert_eq!(after("Quake"), ["Ogre 4/2", "Ogre 4/2"]);
    assert_eq!(after("Doom"), ["Doom 3/3", ""]);
}

#[test]
fn healing_stops_at_full_health() {
    let duel = mirror("", &["Spring: heal 4"]);
    let after = |health| {
        position(&duel, "Spring", "", "")
            .at_health([health, 1])
            .casting(None)
            .healths()[0]
    };
    assert_eq!([after(10), after(28)], [14, 30]);
}

#[test]
fn a_buff_goes_to_another_friendly_minion() {
    let duel = mirror("", &["Imp 1/1", "Drummer 2/2: buff 2/3"]);
    assert_eq!(
        position(&duel, "Drummer", "Imp", "Imp")
            .after(Bot::Face)
            .boards()[0],
        "Imp 3/4, Drummer 2/2"
    );
    assert_eq!(
        position(&duel, "Drummer", "", "Imp")
            .after(Bot::Face)
            .boards(),
        ["Drummer 2/2", "Imp 1/1"]
    );
}

#[test]
fn ramp_adds_mana_from_the_next_turn_up_to_the_cap() {
    let duel = mirror(
        "mana_cap = 4\nfatigue = false\ndraw = 0",
        &["Roots: ramp 1"],
    );
    let mut game = position(&duel, "Roots", "", "").with_mana(1).casting(None);
    let mut mana = vec![game.me().status.mana];
    for _ in 0..6 {
        game.next_turn();
        mana.push(game.me().status.mana);
    }
    assert_eq!(mana, [1, 1, 3, 2, 4, 3, 4]);
}

#[test]
fn once_and_a_full_board_hold_cards_back() {
    let duel = mirror(
        "board_max = 3",
        &["Imp 1/1 @aid", "Ogre 4/4 @aid", "Rat 1/2"],
    );
    assert_eq!(
        position(&duel, "Imp Ogre Ogre Rat", "", "")
            .after(Bot::Race)
            .hand(),
        "Imp Ogre"
    );
    assert_eq!(
        position(&duel, "Rat Ogre", "Rat Rat", "")
            .after(Bot::Race)
            .hand(),
        "Rat"
    );
}

#[test]
fn dying_together_is_a_draw() {
    let duel = mirror("", &["Gamble: damage 5 face; draw 9"]);
    let game = position(&duel, "Gamble", "", "")
        .at_health([5, 5])
        .casting(None);
    assert_eq!((game.is_over(), game.finish().winner), (true, None));
}

#[test]
fn a_player_who_cannot_draw_loses_on_that_turn() {
    let deck = |count| {
        Deck::from_toml(&format!(
            "game = 'vanilla'\ncards = [{{name = 'Rock', cost = 99, count = {count}}}]"
        ))
    };
    let duel = Match::new(&deck(6), &deck(9), [Bot::Race; 2]).unwrap();
    let finishes = [0, 1].map(|index| Referee::new(&duel).play(1, index, &mut ()));
    assert_eq!(
        finishes.map(|finish| (finish.winner, finish.turns)),
        [(Some(1), 5), (Some(1), 6)]
    );
    assert_eq!(duel.warnings.len(), 1);
    assert!(duel.warnings[0].ends_with("can never be paid for: it costs 99 and mana reaches 9"));
}

#[test]
fn the_first_decks_rules_apply_to_both() {
    let mut aggro = bundled("aggro");
    aggro.set_rule("draw", "2").unwrap();
    let duel = Match::new(&aggro, &bundled("control"), [Bot::Race; 2]).unwrap();
    assert_eq!(duel.cards(1).map(|(_, copies)| copies).sum::<u32>(), 40);
    assert_eq!(
        duel.warnings,
        ["the rules of Control differ; those of Aggro apply (draw 2, not 1)"]
    );
    let refusal = Match::new(
        &aggro,
        &Deck::from_toml("name = 'Burn'\ngame = 'magic'"),
        [Bot::Race; 2],
    )
    .unwrap_err();
    assert!(
        refusal
            .headline()
            .starts_with("Burn: its game, magic, has no combat")
    );
}

#[test]
fn a_mistyped_name_in_an_effect_is_pointed_out() {
    let duel = mirror("", &["Fin 1/1 #murloc", "Net: destroy minion [murlok]"]);
    assert!(
        duel.warnings[0].contains("did you mean `murloc`?"),
        "{:?}",
        duel.warnings
    );
    let deck =
        Deck::from_toml("game = 'vanilla'\ncards = [{name = 'Tutor', effects = ['search tutro']}]");
    let problem = Match::new(&deck, &deck, [Bot::Race; 2])
        .unwrap_err()
        .to_string();
    assert!(
        problem.ends_with("did you mean `Tutor`?\n  search tutro\n         ^^^^^"),
        "{problem}"
    );
}

#[test]
fn a_card_makes_mana_and_a_minion_acts_each_turn_while_it_lives() {
    let duel = mirror(
        "",
        &[
            "Mine 0/1: tap: add 2",
            "Owl 1/1: each turn: draw 1",
            "Axe: destroy all",
        ],
    );
    let mut game = position(&duel, "Mine", "", "").casting(None);
    assert_eq!(game.me().status.mana, 12);
    game.me_mut().hand.push(1);
    game = game.casting(None);
    (0..2).for_each(|_| game.next_turn());
    assert_eq!((game.me().status.mana, game.me().hand.len()), (4, 2));
    game.me_mut().hand = vec![2];
    game = game.casting(None);
    (0..2).for_each(|_| game.next_turn());
    assert_eq!((game.me().status.mana, game.me().hand.len()), (3, 1));
}
