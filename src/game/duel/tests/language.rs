//! Each part of the language of duels on a set position: when, whom, what, how much and if.

use super::super::bots::Appraiser;
use super::*;
use crate::deck::Keyword;
use crate::game::triggers::MOST_TRIGGERS;
use crate::game::view::Moment;
use crate::game::watch::Narrator;
use crate::syntax::effect::EXAMPLES;

const CAST: [&str; 4] = [
    "Imp 1/1 #demon",
    "Ogre 4/4",
    "Wall 1/6 taunt",
    "Zap: damage 1 any character",
];

/// A mirror of the usual cast and these cards.
fn with(cards: &[&str]) -> Match {
    mirror("", &[&CAST, cards].concat())
}

/// Both boards and both healths after a spell of these lines, at 20 health each.
fn after(lines: &str, ours: &str, theirs: &str, aim: Option<Aim>) -> String {
    let duel = with(&[&format!("Spell: {lines}")]);
    let game = position(&duel, "Spell", ours, theirs).at_health([20, 20]);
    game.casting(aim).summary()
}

impl Game<'_> {
    fn summary(&self) -> String {
        let ([ours, theirs], [our_health, their_health]) = (self.boards(), self.healths());
        format!("{our_health} [{ours}] {their_health} [{theirs}]")
    }

    fn attacking(mut self, attacker: usize, aim: Aim) -> Self {
        self.make(
            Move::Attack(attacker, aim),
            &mut Instinct::new(Bot::Race),
            &mut (),
        );
        self
    }

    fn passing(mut self) -> Self {
        self.end_turn(&mut Instinct::new(Bot::Race), &mut ());
        self.next_turn();
        self
    }

    fn attack_moves(&self) -> Vec<(usize, Aim)> {
        let mut moves = Vec::new();
        self.list_moves(|_| false, &mut moves);
        let attack = |chosen| match chosen {
            Move::Attack(attacker, aim) => Some((attacker, aim)),
            _ => None,
        };
        moves.into_iter().filter_map(attack).collect()
    }

    /// The log of playing the first card in hand.
    fn told(mut self, duel: &Match) -> Vec<String> {
        let mut narrator = Narrator::new(duel.blank_game(), Moment::Step(0));
        let play = Move::Play { place: 0, way: 0 };
        self.make(play, &mut Instinct::new(Bot::Race), &mut narrator);
        let log = narrator.watched().log.into_iter();
        log.skip(1).map(|step| step.text).collect()
    }
}

const FOE: Option<Aim> = Some(Aim::Minion(0));
const FRIEND: Option<Aim> = Some(Aim::Friend(0));

#[test]
fn whom_is_any_mix_of_side_kind_and_number() {
    for (whom, expected) in [
        ("you", "19 [Ogre 4/4] 20 [Ogre 4/4]"),
        ("all players", "19 [Ogre 4/4] 19 [Ogre 4/4]"),
        ("friendly minions", "20 [Ogre 4/3] 20 [Ogre 4/4]"),
        ("enemy characters", "20 [Ogre 4/4] 19 [Ogre 4/3]"),
        ("all characters", "19 [Ogre 4/3] 19 [Ogre 4/3]"),
        ("all characters [demon]", "19 [Ogre 4/4] 19 [Ogre 4/4]"),
        ("9 random any minions", "20 [Ogre 4/3] 20 [Ogre 4/3]"),
    ] {
        assert_eq!(
            after(&format!("damage 1 {whom}"), "Ogre", "Ogre", None),
            expected,
            "{whom}"
        );
    }
    let duel = with(&[]);
    let aims = position(&duel, "Zap", "Imp", "Ogre").first_aims();
    assert_eq!(aims, [Aim::Face, Aim::Minion(0), Aim::You, Aim::Friend(0)]);
}

#[test]
fn it_is_the_last_target_and_other_passes_it_by() {
    let swipe = "damage 4 any, damage 1 other enemy characters";
    assert_eq!(
        after(swipe, "", "Wall Ogre", FOE),
        "20 [] 19 [Wall 1/2, Ogre 4/3]"
    );
    let duel = with(&["Baron 7/5: end of turn: damage 2 all other characters"]);
    let game = position(&duel, "", "Baron", "Ogre").passing();
    assert_eq!(game.summary(), "28 [Baron 7/5] 28 [Ogre 4/2]");
    let rage = "damage 1 any minion, buff 2/0 it";
    assert_eq!(after(rage, "Ogre", "", FRIEND), "20 [Ogre 6/3] 20 []");
    assert_eq!(
        after("summon 2 Cub 1/1, buff 1/0 it", "Imp", "", None),
        "20 [Imp 1/1, Cub 2/1, Cub 2/1] 20 []"
    );
}

#[test]
fn random_targets_are_even_and_differ_within_a_step() {
    let duel = with(&["Spell: damage 1 to 2 random enemy characters"]);
    let mut spared = [0; 3];
    for seed in 0..900 {
        let mut game = position(&duel, "Spell", "", "Ogre Wall");
        game.sides[0].pile.reset(&[], stream(seed, 0, 0));
        let game = game.casting(None);
        let outcomes = [
            "30 [Ogre 4/3, Wall 1/5]",
            "29 [Ogre 4/4, Wall 1/5]",
            "29 [Ogre 4/3, Wall 1/6]",
        ];
        spared[outcomes
            .iter()
            .position(|end| game.summary().ends_with(end))
            .unwrap()] += 1;
    }
    assert!(
        spared.iter().all(|count| (250..350).contains(count)),
        "{spared:?}"
    );
    assert_eq!(
        after("damage 1 random enemy minion 3 times", "", "Imp Imp", None),
        "20 [] 20 []"
    );
}

#[test]
fn a_description_reads_keywords_and_damage_as_they_stand() {
    assert_eq!(
        after("destroy all [taunt]", "Imp", "Wall Ogre", None),
        "20 [Imp 1/1] 20 [Ogre 4/4]"
    );
    let lines = "damage 1 minion, destroy enemies [damaged]";
    assert_eq!(after(lines, "", "Wall Ogre", FOE), "20 [] 20 [Ogre 4/4]");
    assert!(
        with(&["Spell: destroy all [damaged or shield]"])
            .warnings
            .is_empty()
    );
    assert!(with(&["Spell: draw 1 if any minion [demn]"]).warnings[0].contains("`demon`"));
}

#[test]
fn stats_are_raised_lowered_set_and_healed() {
    for (lines, expected) in [
        ("buff -1/-2 minion", "Ogre 3/2"),
        ("buff -9/0 minion, buff 2/0 it", "Ogre 2/4"),
        ("damage 2 minion, buff 0/-2 it", ""),
        ("set attack 1 minion", "Ogre 1/4"),
        ("damage 3 minion, set health 2 it, heal 9 it", "Ogre 4/2"),
        ("damage 3 minion, heal 2 it", "Ogre 4/3"),
        ("damage 3 minion, buff 0/2 it, heal 9 it", "Ogre 4/6"),
        ("buff 3/3 enemy minion, damage 1 it, silence it", "Ogre 4/4"),
        ("transform minion into Sheep 1/1, buff 1/0 it", "Sheep 2/1"),
        (
            "choose minion, buff 1/0 it for each attack of it",
            "Ogre 8/4",
        ),
    ] {
        assert_eq!(
            after(lines, "", "Ogre", FOE),
            format!("20 [] 20 [{expected}]"),
            "{lines}"
        );
    }
    assert_eq!(after("set health 15 opponent", "", "", None), "20 [] 15 []");
}

#[test]
fn a_change_for_the_turn_wears_off_and_takes_its_damage_along() {
    let duel =
        with(&["Spell: buff 2/3 for the turn, give windfury to it for the turn, damage 4 it"]);
    let game = position(&duel, "Spell", "Ogre", "").casting(FRIEND);
    assert_eq!(
        (&*game.boards()[0], game.me().board[0].attacks),
        ("Ogre 6/3", 2)
    );
    let game = game.passing();
    assert_eq!(game.boards()[0], "Ogre 4/3");
    assert!(!game.sides[0].board[0].has(Keyword::Windfury));
}

#[test]
fn a_keyword_that_is_given_or_taken_counts_at_once() {
    let duel = with(&[
        "Rider 2/2: give charge to this",
        "Sap: take taunt from minion",
        "Gust: give windfury",
    ]);
    let game = position(&duel, "Rider Sap", "", "Wall").casting(None);
    assert_eq!(game.attack_moves(), [(0, Aim::Minion(0))]);
    assert_eq!(
        game.casting(FOE).attack_moves(),
        [(0, Aim::Face), (0, Aim::Minion(0))]
    );
    let game = position(&duel, "Gust", "Ogre", "").attacking(0, Aim::Face);
    assert_eq!(game.casting(FRIEND).me().board[0].attacks, 1);
}

#[test]
fn a_frozen_minion_misses_its_next_turn_and_a_defender_all() {
    let duel = with(&["Frost: freeze", "Statue 4/5 defender"]);
    let game = position(&duel, "Frost", "Statue", "Ogre").casting(FOE);
    assert_eq!(game.attack_moves(), []);
    let game = game.passing();
    assert_eq!(game.attack_moves(), []);
    assert_eq!(game.passing().passing().attack_moves().len(), 2);
}

#[test]
fn stealth_hides_from_attacks_and_choices_until_it_attacks() {
    let duel = with(&["Cat 4/2 stealth taunt", "Hail: damage 1 enemies"]);
    let game = position(&duel, "Zap", "Imp", "Cat");
    assert_eq!(game.attack_moves(), [(0, Aim::Face)]);
    assert!(!game.first_aims().contains(&Aim::Minion(0)));
    assert_eq!(
        position(&duel, "Hail", "", "Cat").casting(None).boards()[1],
        "Cat 4/1"
    );
    let game = game.passing().attacking(0, Aim::Face).passing();
    assert_eq!(game.attack_moves(), [(0, Aim::Minion(0))]);
}

#[test]
fn breakthrough_deals_what_is_left_over_unless_a_shield_stops_it() {
    let duel = with(&["Ram 5/5 breakthrough", "Page 1/1 shield"]);
    let health = |theirs| {
        position(&duel, "", "Ram", theirs)
            .attacking(0, Aim::Minion(0))
            .healths()[1]
    };
    assert_eq!(["Imp", "Wall", "Page"].map(health), [26, 30, 30]);
}

#[test]
fn a_bounced_card_goes_to_its_owners_hand_and_a_token_nowhere() {
    let duel = with(&[
        "Spell: summon Cub 1/1, bounce all minions",
        "Ghost 1/1: dies: damage 5 face",
    ]);
    let game = position(&duel, "Spell", "Ogre", "Ghost").casting(None);
    assert_eq!(
        (game.summary(), game.hand()),
        ("30 [] 30 []".into(), "Ogre".into())
    );
    assert_eq!(game.foe().hand.len(), 1);
}

#[test]
fn tokens_come_for_either_player_while_there_is_room() {
    assert_eq!(
        after("summon Ogre, opponent summons 2 Whelp 1/1", "", "", None),
        "20 [Ogre 4/4] 20 [Whelp 1/1, Whelp 1/1]"
    );
    assert_eq!(
        after("summon 9 Cub 1/2", "Imp", "", None)
            .matches("Cub")
            .count(),
        6
    );
    let lines =
        "summon Cub 1/1 taunt [beast], summon Cub 2/2, buff 0/5 friendly minions [beast and taunt]";
    assert_eq!(after(lines, "", "", None), "20 [Cub 1/6, Cub 2/2] 20 []");
}

#[test]
fn a_card_reaches_an_opponent_whose_deck_is_another() {
    let deck = |cards| Deck::from_toml(&format!("game = 'hearthstone'\ncards = [{cards}]"));
    let ours = deck(
        "{name = 'Hex', cost = 0, effects = ['transform minion [fish] into Toad', 'opponent summons Ant 1/2']},
         {name = 'Toad', count = 0, attack = 0, health = 3}",
    );
    let theirs = deck(
        "{name = 'Cod', attack = 5, health = 5, tags = ['fish'], effects = ['destroy all [bird]']}",
    );
    let duel = Match::new(&ours, &theirs, [Bot::Race; 2]).unwrap();
    let mut game = position(&duel, "Hex", "", "");
    game.as_player(1, |game| game.enter(0, false));
    assert_eq!(game.casting(FOE).boards()[1], "Toad 0/3, Ant 1/2");
}

#[test]
fn either_player_draws_and_discards() {
    let duel = with(&["Spell: opponent draws 3, opponent discards 1, discard 2 random"]);
    let game = position(&duel, "Spell Imp Imp Imp", "", "").casting(None);
    assert_eq!((game.hand(), game.foe().hand.len()), ("Imp".into(), 2));
}

#[test]
fn armor_is_lost_first_and_leaves_room_to_heal() {
    assert_eq!(
        after("armor 15, opponent gains 1 armor", "", "", None),
        "35 [] 21 []"
    );
    assert_eq!(
        after("armor 15, damage 5 you, heal 99", "", "", None),
        "40 [] 20 []"
    );
    assert_eq!(
        after("armor 5, damage 9 you, heal 99", "", "", None),
        "30 [] 20 []"
    );
}

#[test]
fn costs_and_mana_change() {
    let duel = with(&[
        "Bolt $3: damage 1 face, lose 1 mana next turn",
        "Giant 8/8 $9: cheaper 1 this for each any minion",
        "Pupil 1/1: cheaper 1 spell",
        "Censor 1/1: dearer 2 enemy spell",
    ]);
    let paid = |card, ours, theirs| {
        10 - position(&duel, card, ours, theirs)
            .casting(None)
            .me()
            .status
            .mana
    };
    assert_eq!(paid("Bolt", "Pupil Censor", "Pupil"), 2);
    assert_eq!(paid("Bolt", "Pupil", "Censor"), 4);
    assert_eq!(paid("Giant", "Pupil", "Censor Imp"), 6);
    let game = position(&duel, "Bolt", "", "")
        .casting(None)
        .passing()
        .passing();
    assert_eq!(game.me().status.mana, 1);
    assert_eq!(game.passing().passing().me().status.mana, 3);
}

#[test]
fn spell_damage_adds_to_spells_alone() {
    let duel = with(&[
        "Mage 1/1: spell damage 2",
        "Hail: damage 1 face 2 times",
        "Archer 1/1: damage 1 face",
    ]);
    let left = |card| {
        position(&duel, card, "Mage", "Mage")
            .casting(Some(Aim::Face))
            .healths()[1]
    };
    assert_eq!(["Zap", "Hail", "Archer"].map(left), [27, 26, 29]);
}

#[test]
fn amounts_are_counted_and_conditions_asked() {
    for (lines, damage) in [
        ("damage 2 face for each any minion", 6),
        ("damage 1 face for each attack of enemy minions", 5),
        ("damage 1 face for each damage on you", 10),
        (
            "damage 1 face if enemy minions >= 2, damage 2 face if friendly minion [demon]",
            1,
        ),
        (
            "damage 1 face if health of you <= 20, damage 2 face unless health of opponent > 5",
            1,
        ),
        ("damage 1 face if cards >= 2 this turn", 0),
        (
            "damage 1 minion, damage 1 face if it dies, damage 2 face if it dies",
            1,
        ),
        ("damage 0 minion, damage 1 face if it survives", 1),
    ] {
        let end = after(lines, "Ogre", "Imp Ogre", FOE);
        assert!(
            end.contains(&format!("] {} [", 20 - damage)),
            "{lines}: {end}"
        );
    }
    assert_eq!(
        after("damage 1 minion, armor 1 if it dies", "", "", None),
        "20 [] 20 []"
    );
}

#[test]
fn one_of_two_is_chosen_by_what_the_board_needs() {
    let duel = with(&["Spell: either: summon Cat 1/2; either: buff 1/1 friendly minions"]);
    let board = |ours| position(&duel, "Spell", ours, "").after(Bot::Face).boards()[0].clone();
    assert_eq!(
        [board(""), board("Imp Imp Imp")],
        ["Cat 1/2", "Imp 2/2, Imp 2/2, Imp 2/2"]
    );
}

#[test]
fn each_time_sets_off_its_trigger() {
    // The watcher's owner gains 1 armor each time. Our Ogre kills their Imp, we play Zap on our
    // Ogre, an Imp and a Balm, and two turns pass.
    for (time, ours, theirs) in [
        ("when you play card", 3, 0),
        ("when you play spell", 2, 0),
        ("when opponent plays spell", 0, 2),
        ("when demon enters", 1, 0),
        ("when enemy minion enters", 0, 1),
        ("when any minion dies", 1, 1),
        ("when demon dies", 0, 1),
        ("when friendly minion attacks", 1, 0),
        ("when friendly minion is damaged", 2, 1),
        ("when any minion [Ogre] deals damage", 1, 1),
        ("when any character is healed", 1, 1),
        ("each turn", 1, 1),
        ("end of turn", 1, 1),
        ("end of each turn", 2, 2),
        ("when any minion is damaged, once a turn", 1, 1),
    ] {
        let duel = with(&[
            &format!("Watcher 0/9: {time}: armor 1"),
            "Balm: heal 1 friendly minions",
        ]);
        let mut game =
            position(&duel, "", "Ogre Watcher", "Imp Watcher").attacking(0, Aim::Minion(0));
        for name in ["Zap", "Imp", "Balm"] {
            game.sides[0].hand = position(&duel, name, "", "").me().hand.clone();
            game = game.casting(FRIEND);
        }
        assert_eq!(
            game.passing().passing().healths(),
            [30 + ours, 30 + theirs],
            "{time}"
        );
    }
}

#[test]
fn a_minions_own_triggers_happen_on_either_turn_and_even_as_it_dies() {
    let duel = with(&[
        "Egg 0/1: damaged: armor 2; dies: summon Chick 2/2",
        "Briar 0/9: damaged: damage 1 it",
        "Lancer 1/1: attacks: damage 1 it, buff 2/0 this",
        "Sleet 1/9: when this deals damage: freeze it",
    ]);
    let fought = |ours, theirs| position(&duel, "", ours, theirs).attacking(0, Aim::Minion(0));
    assert_eq!(
        fought("Ogre", "Egg").summary(),
        "30 [Ogre 4/4] 32 [Chick 2/2]"
    );
    assert_eq!(fought("Ogre", "Briar").boards(), ["Ogre 4/3", "Briar 0/5"]);
    assert_eq!(fought("Lancer", "Briar").boards(), ["", "Briar 0/8"]);
    let game = fought("Lancer", "Imp");
    assert_eq!(
        (game.boards(), game.attack_moves()),
        (["Lancer 3/1", ""].map(String::from), vec![])
    );
    assert_eq!(
        fought("Ogre", "Sleet").passing().passing().attack_moves(),
        []
    );
}

#[test]
fn triggers_wait_for_the_card_and_resolve_in_the_order_of_turn_and_age() {
    let duel = with(&[
        "A 1/1: dies: summon First 1/1",
        "B 1/1: dies: summon Second 1/1",
        "Priest 1/1: when other friendly minion dies: draw 1",
        "Spell: damage 1 all, destroy all",
    ]);
    let game = position(&duel, "Spell", "A Priest B", "B A");
    assert_eq!(
        game.told(&duel)[3..],
        [
            "A triggers.",
            "T A summons First (1/1).",
            "B triggers.",
            "T A summons Second (1/1).",
            "B triggers.",
            "T B summons Second (1/1).",
            "A triggers.",
            "T B summons First (1/1)."
        ]
    );
}

#[test]
fn a_loop_of_triggers_ends_at_the_limit() {
    let duel =
        with(&["Echo 0/5: damaged: heal 1 this, armor 1; when this is healed: damage 1 this"]);
    let game = position(&duel, "Zap", "Echo", "").casting(FRIEND);
    assert_eq!(game.healths()[0], 30 + MOST_TRIGGERS as i64 / 2);
    let duel = with(&["Hydra 1/1: damage 1 this; dies: summon 2 Hydra, damage 1 all"]);
    let log = position(&duel, "Hydra", "", "").told(&duel);
    assert!(log.last().unwrap().contains("after 100 triggers"));
}

#[test]
fn an_aura_holds_while_its_card_is_in_play_and_not_silenced() {
    let duel = with(&[
        "Lord 1/1: while in play: buff 1/1 other friendly minions [demon]",
        "Hush: silence any minion",
        "Shaman 1/1: while in play: give charge to friendly minions",
        "Bull 2/3: while in play: buff 3/0 this [damaged]",
        "Muse 1/1: while in play: buff 2/0 other friendly minions [attack <= 1]",
    ]);
    let lord = |hand| position(&duel, hand, "Lord Imp Ogre", "Imp");
    assert_eq!(
        lord("Imp").casting(None).boards(),
        ["Lord 1/1, Imp 2/2, Ogre 4/4, Imp 2/2", "Imp 1/1"]
    );
    assert_eq!(
        lord("Hush").casting(FRIEND).boards()[0],
        "Lord 1/1, Imp 1/1, Ogre 4/4"
    );
    let imp = Some(Aim::Friend(1));
    assert_eq!(
        lord("Hush").casting(imp).boards()[0],
        "Lord 1/1, Imp 2/2, Ogre 4/4"
    );
    assert_eq!(
        lord("Zap Zap").casting(imp).casting(FRIEND).boards()[0],
        "Imp 1/1, Ogre 4/4"
    );
    assert_eq!(
        position(&duel, "Imp", "Shaman", "")
            .casting(None)
            .attack_moves()
            .len(),
        2
    );
    assert_eq!(
        position(&duel, "Zap", "Bull", "").casting(FRIEND).boards()[0],
        "Bull 5/2"
    );
    assert_eq!(
        position(&duel, "Zap", "Muse Imp", "")
            .casting(Some(Aim::Face))
            .boards()[0],
        "Muse 1/1, Imp 3/1"
    );
}

#[test]
fn a_leaders_power_is_there_from_the_start_once_a_turn() {
    let deck = Deck::from_toml(
        "game = 'hearthstone'\nrules = {turn_limit = 8, coin = false}
         cards = [{name = 'Hunter', zone = 'leader', effects = ['pay 2, once a turn: damage 2 face']},
                  {name = 'Rock', count = 30, cost = 10}]",
    );
    let duel = Match::new(&deck, &deck, [Bot::Race; 2]).unwrap();
    let mut referee = Referee::new(&duel);
    referee.play(1, 0, &mut ());
    assert_eq!(referee.game.healths(), [24, 24]);
}

#[test]
fn the_fixed_bots_aim_each_deed_where_it_does_most() {
    let others = [
        "Lord 1/1: while in play: buff 2/2 other friendly minions",
        "Titan 9/9",
    ];
    for (lines, ours, theirs, expected) in [
        (
            "damage 1 any minion",
            "Imp",
            "Ogre",
            ["Imp 1/1", "Ogre 4/3"],
        ),
        (
            "buff 2/2 any minion",
            "Imp",
            "Ogre",
            ["Imp 3/3", "Ogre 4/4"],
        ),
        (
            "silence any minion",
            "Lord",
            "Ogre Lord",
            ["Lord 1/1", "Ogre 4/4, Lord 1/1"],
        ),
        ("damage 1 minion", "", "Lord", ["", ""]),
        (
            "bounce any minion",
            "Titan",
            "Imp Titan",
            ["Titan 9/9", "Imp 1/1"],
        ),
        (
            "set attack 1 any minion",
            "Titan",
            "Imp Ogre",
            ["Titan 9/9", "Imp 1/1, Ogre 1/4"],
        ),
        (
            "transform any minion into Bear 3/3",
            "Imp",
            "Titan",
            ["Imp 1/1", "Bear 3/3"],
        ),
        (
            "damage 1 any minion, buff 4/0 it",
            "Ogre",
            "Wall",
            ["Ogre 8/3", "Wall 1/6"],
        ),
        ("destroy any minion", "Imp Titan", "", ["Titan 9/9", ""]),
    ] {
        let duel = with(&[others[0], others[1], &format!("Spell: {lines}")]);
        assert_eq!(
            position(&duel, "Spell", ours, theirs)
                .casting(None)
                .boards(),
            expected,
            "{lines}"
        );
    }
}

#[test]
fn simple_cards_are_valued_and_aimed_as_on_the_longer_path() {
    let minions = ["Imp", "Ogre", "Wall", "Page"];
    for (case, lines) in EXAMPLES[3..10]
        .iter()
        .chain(&EXAMPLES[..1])
        .cycle()
        .take(200)
        .enumerate()
    {
        let random = &mut stream(5, case as u64, 0);
        let mut board = || {
            (0..below(random, 4))
                .map(|_| minions[below(random, 4)])
                .collect::<Vec<_>>()
                .join(" ")
        };
        let (ours, theirs, healths) = (
            board(),
            board(),
            [(); 2].map(|()| 1 + below(random, 12) as i64),
        );
        let cards = [
            CAST[0],
            CAST[1],
            CAST[2],
            "Page 2/1 shield",
            &format!("Spell: {lines}"),
            "Cat 1/1 stealth",
        ];
        let [simple, rich] = [5, 6].map(|count| {
            let duel = mirror("", &cards[..count]);
            let game = position(&duel, "Spell", &ours, &theirs).at_health(healths);
            assert_eq!(game.is_rich, count == 6);
            (
                Appraiser::new(Bot::Race, &game).card(4),
                game.casting(None).summary(),
            )
        });
        assert_eq!(simple, rich, "{lines} with {ours} against {theirs}");
    }
}

#[test]
fn the_fixed_bots_keep_what_would_hurt_and_see_a_win() {
    let duel = with(&[
        "Pact: damage 5 you, draw 2",
        "Roar $5: buff 2/0 friendly minions for the turn",
        "Pupil 1/1 $1: cheaper 2 spell",
        "Thief 1/1 $1: damage 3 face if cards >= 2 this turn",
    ]);
    let held = |hand, ours, healths| {
        position(&duel, hand, ours, "")
            .at_health(healths)
            .after(Bot::Race)
    };
    assert_eq!(held("Pact", "", [5, 30]).hand(), "Pact");
    assert_eq!(held("Roar", "Imp", [30, 30]).hand(), "Roar");
    assert!(held("Roar", "Imp", [30, 3]).is_over());
    let game = position(&duel, "Roar Pupil", "Imp", "")
        .at_health([30, 3])
        .with_mana(4);
    assert!(game.after(Bot::Race).is_over());
    assert_eq!(held("Thief Imp", "", [30, 30]).healths()[1], 27);
}

#[test]
fn the_log_tells_each_deed() {
    for (lines, expected) in [
        (
            "buff 1/1 friendly minions for the turn",
            "Spell gives Imp (1/1) ×2 +1/+1 for the turn.",
        ),
        ("freeze", "Spell freezes Ogre (4/4)."),
        (
            "give taunt and shield",
            "Spell gives Imp (1/1) taunt and shield.",
        ),
        ("set attack 1", "Spell sets the attack of Ogre (4/4) to 1."),
        ("silence minion", "Spell silences Ogre (4/4)."),
        ("bounce minion", "Spell sends Ogre (4/4) back to the hand."),
        (
            "transform minion into Sheep 1/1",
            "Spell turns Ogre (4/4) into Sheep.",
        ),
        ("damage 3 minion, heal 2 it", "Spell heals Ogre (4/1) to 3."),
        ("damage 3 you", "Spell deals 3 damage to T A, leaving 27."),
        (
            "opponent summons 2 Whelp 1/1",
            "T B summons Whelp (1/1) ×2.",
        ),
        ("while in play: buff -1/0 enemies", "Ogre is now 3/4."),
    ] {
        let duel = with(&[&format!("Spell: {lines}")]);
        let log = position(&duel, "Spell", "Imp Imp", "Ogre").told(&duel);
        assert_eq!(log.last().unwrap(), expected);
    }
}
