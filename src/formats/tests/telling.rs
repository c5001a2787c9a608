//! Which cards are drawn, what they are called, and which game they are of.

use super::{check, open, outcome};
use crate::deck::Zone;

/// So many lines of so many copies, each with a name of its own.
fn lines(names: u32, copies: u32, stem: &str) -> String {
    let letter = |number: u32| char::from(b'a' + (number % 26) as u8);
    let line = |name| {
        format!(
            "{copies} {stem} {}{}\n",
            letter(name / 26).to_ascii_uppercase(),
            letter(name)
        )
    };
    (0..names).map(line).collect()
}

/// The game, the cards in each zone, and a `!` for each warning of the reader.
fn sizes(text: &str) -> String {
    let deck = open(text).unwrap_or_else(|problem| panic!("{text}: {problem}"));
    let mut words = vec![deck.game.id.clone()];
    for &zone in Zone::ALL {
        let size: u32 = deck.zone(zone).map(|(_, card)| card.count).sum();
        words.extend((size > 0).then(|| format!("{size} {}", zone.name())));
    }
    words.join(", ") + &"!".repeat(deck.remarks.len())
}

fn check_sizes(cases: &[(String, &str)]) {
    let faults: Vec<String> = (cases.iter())
        .filter(|(text, wanted)| sizes(text) != *wanted)
        .map(|(text, wanted)| {
            format!(
                "wanted {wanted}, got {}: {:.300}",
                sizes(text),
                outcome(text)
            )
        })
        .collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn piles_that_are_never_drawn_stay_out_of_the_deck() {
    let sixty = lines(9, 4, "Spell") + "24 Mountain\n";
    let red = lines(20, 2, "Strike").replace('\n', " (red)\n");
    let troops = lines(25, 2, "Trooper");
    check_sizes(&[
        (format!("{sixty}\nPlanar Deck\n{}", lines(10, 1, "World")), "magic, 60 main, 10 extra"),
        (format!("Attractions (3)\n{}\nCreatures\n{sixty}", lines(3, 1, "Ride")), "magic, 60 main, 3 extra"),
        (format!("{sixty}\nSideboard\n2 Zap\n\nSchemes\n2 Plot"), "magic, 60 main, 2 extra, 2 side"),
        (format!("Equipment\n2 Axe\n\nOthers\n{sixty}"), "magic, 62 main"),
        ("1x Maker (xln) 1 [Tokens]\n1x Ride (unf) 2 [Attractions]".into(), "magic, 1 main, 1 extra"),
        (format!("Hero: Kara, Adept\n\nArena cards\n1x Helm\n2x Blade\n\nDeck cards\n{red}"), "generic, 1 leader, 40 main, 3 extra"),
        (format!("Class: Ninja\nHero: Kara\nWeapons: Blade, Blade\nEquipment: Helm\n\n{}", red.replace("2 S", "(2) S")), "generic, 1 leader, 40 main, 3 extra"),
        (format!("Leaders\n1 General\n\nBase\n1 Outpost\n\nDeck\n{troops}\nSideboard\n2 Retreat"), "starwars, 2 leader, 50 main, 2 side"),
        (format!("Leaders and Base\n1 Anna\n1 Bert\n1 Outpost\n\nEvents\n{troops}"), "starwars, 3 leader, 50 main"),
        (format!("Legend:\n1 Anna\n\nMainDeck:\n{}\nBattlefields:\n1 Hill\n\nRunes:\n12 Fury Rune", lines(13, 3, "Unit")), "generic, 1 leader, 39 main, 13 extra"),
        ("Digi-Egg\n4 Egg (BT1-001)\n\nDigimon\n4 Mon (BT1-010)".into(), "generic, 4 main, 4 extra"),
        (format!("Oathbreaker\n1 Walker\n\nSignature Spell\n1 Opt\n\n{}24 Island", lines(34, 1, "Spell")), "oathbreaker, 2 leader, 58 main"),
        ("1 OP01-001\n4 OP01-016\n1 OP01-017".into(), "onepiece, 1 leader, 5 main!"),
        ("Name,Count,Type\nGeneral SOR_001,1,Leader\nOutpost,1,Base\nGround Units,,\nTrooper,3,Unit".into(), "starwars, 2 leader, 3 main"),
    ]);
}

#[test]
fn blocks_without_headings_are_told_by_their_sizes() {
    let spells = |names| lines(names, 4, "Spell");
    let singles = |names| lines(names, 1, "Spell");
    let side = lines(5, 3, "Answer");
    check_sizes(&[
        (
            format!("{}\n12 Island\n12 Swamp", spells(9)),
            "magic, 60 main",
        ),
        (
            format!("{}\n{}", spells(10), lines(5, 4, "Dual")),
            "generic, 60 main!",
        ),
        (format!("20 Island\n\n{}", spells(10)), "magic, 60 main!"),
        (
            format!("{}1 Opt\n\n{side}", spells(11)),
            "generic, 60 main!",
        ),
        (format!("{}\n{side}", spells(15)), "magic, 60 main, 15 side"),
        (
            format!("{}\n24 Island\n\n{side}", spells(9)),
            "magic, 60 main, 15 side!",
        ),
        (
            format!("{}17 Island\n\n{}", singles(23), lines(20, 1, "Spare")),
            "limited, 40 main, 20 side!",
        ),
        (
            format!("1 Tuya\n\n{}24 Island", singles(35)),
            "brawl, 1 leader, 59 main",
        ),
        (
            format!("{}\n35 Island\n\n1 Tuya", singles(64)),
            "commander, 1 leader, 99 main",
        ),
        (
            format!("1 Tuya\n\n{}\n35 Island", singles(64)),
            "commander, 1 leader, 99 main",
        ),
        (
            format!("1 General\n1 Outpost\n\n{}", lines(25, 2, "Trooper")),
            "generic, 2 leader, 50 main!",
        ),
    ]);
}

#[test]
fn a_game_is_told_by_its_own_signs_alone() {
    let versions = lines(15, 4, "Elsa - Queen");
    check_sizes(&[
        (
            format!("{}\nSideboard\n2 Retreat", lines(17, 3, "Trooper")),
            "generic, 51 main, 2 side",
        ),
        (
            format!("{versions}\nSideboard\n2 Anna - Sister"),
            "lorcana, 60 main, 2 side",
        ),
        (versions.replace('\n', " (TFC) 42\n"), "lorcana, 60 main"),
        (
            lines(14, 3, "Mage").replace('\n', " (LOB-005)\n"),
            "generic, 42 main",
        ),
        (lines(14, 3, "Mage") + "1 Hero (TCG)", "generic, 43 main"),
        (
            "Leader\n1 Zoro (OP01-001)\n\nCharacter (4)\n4 Nami (OP01-016)".into(),
            "onepiece, 1 leader, 4 main",
        ),
        (lines(64, 1, "Spell") + "35 Forest", "commander, 99 main"),
        (lines(99, 1, "Spell"), "commander, 99 main"),
        ("1 Key\n99 Other".into(), "generic, 100 main"),
        (
            format!(
                "Format: Brawl\nCommander\n1 Tuya\n\n{}",
                lines(99, 1, "Spell")
            ),
            "brawl, 1 leader, 99 main",
        ),
        (
            lines(10, 2, "Mon").replace('\n', " A2b 100\n") + "\nEnergy: Fire",
            "pocket, 20 main",
        ),
        (
            format!("Pokémon: 20\n{}", lines(10, 2, "Mon")),
            "pocket, 20 main",
        ),
    ]);
}

#[test]
fn marks_come_off_a_name_so_that_its_copies_add_up() {
    for marked in [
        "Shock [M19:156] *F*",
        "Shock [foil] [M19:*]",
        "Shock [om19] [foil] [etched]",
        "Shock [M19] 156",
        "Shock*",
        "Shock ●●",
        "Shock (Foil)",
        "Shock <showcase> [M19] (F)",
        "Shock (331)",
        "Shock (Core Set)",
        "Shock+|M19|2",
        "Shock (M19) 156★ *F*",
        "Shock [156]",
    ] {
        assert_eq!(
            outcome(&format!("2 {marked}\n2 Shock\n9 Swamp (7)")),
            "list, magic: 4 Shock; 9 Swamp #land",
            "{marked}"
        );
    }
}

#[test]
fn names_stay_whole_and_nothing_else_becomes_a_card() {
    let cases = [
        (
            "1 Big Apple, 3 a.m.\n1 Summon: Choco/Mog\n1 SP//dr, Pilot\n1 Island",
            "magic: 1 Big Apple, 3 a.m.; 1 Summon: Choco/Mog; 1 SP//dr, Pilot; 1 Island #land",
        ),
        (
            "Pot x1\n7 Colored Fish x2\n3 Hump Camel x3",
            "generic: 1 Pot; 2 7 Colored Fish; 3 3 Hump Camel",
        ),
        (
            "## Asset\n- Lamp (2) x2\n- Lucky Coin\n- Lamp x2",
            "generic: 2 Lamp (2) #asset; 1 Lucky Coin #asset; 2 Lamp #asset",
        ),
        (
            "Lamp x2\nLucky Coin\nRope x2\nKey",
            "generic: 2 Lamp; 1 Lucky Coin; 2 Rope; 1 Key",
        ),
        (
            "Pot\nLamp x2\nKey\nRope x2",
            "generic: 1 Pot; 2 Lamp; 1 Key; 2 Rope ! line 1: `Pot` is taken as a card; if it is the title, put a blank line after it",
        ),
        (
            "Lamp x2\n7 Colored Fish\nRope x2",
            "generic: 2 Lamp; 7 Colored Fish; 2 Rope ! line 2: `7 Colored Fish` is taken as 7 of `Colored Fish`; if it is one card, add `x1`",
        ),
        (
            "3x Run\n\n12 influence spent (max 15)\n20 agenda points\n3 cards (min 45)\nCards up to Downfall",
            "generic: 3 Run",
        ),
        (
            "1 A\n1 B\n1 C\n1 D\n\n12 points spent",
            "generic: 1 A; 1 B; 1 C; 1 D ! line 6: `12 points spent` was not understood",
        ),
        (
            "[duel]\n[metadata]\nCard Reward=20% Shock|M19\n[main]\n4 Opt|M19",
            "magic: 4 Opt",
        ),
        (
            "4 Opt\n9 Bosque\n9 Гора\n9 冠雪の島",
            "magic: 4 Opt; 9 Bosque #land; 9 Гора #land; 9 冠雪の島 #land",
        ),
    ];
    check(&cases, |got, wanted| {
        got.strip_prefix("list, ") == Some(wanted)
    });
    assert_eq!(open("60 Bosque").unwrap().warnings(), [""; 0]);
}

#[test]
fn plain_json_is_read_in_any_of_its_usual_shapes() {
    for json in [
        r#"{"cards": [{"name": "Opt", "count": 4}], "sideboard": [{"name": "Zap", "qty": 2}]}"#,
        r#"{"main": {"Opt": 4}, "side": {"Zap": 2}}"#,
        r#"{"deck": ["4 Opt"], "sideboard": ["Zap", "Zap"]}"#,
        r#"[{"name": "Opt", "quantity": 4}, {"name": "Zap", "quantity": 2, "board": "side"}]"#,
        r#"{"mainboard": {"Opt": {"quantity": 4}}, "sideboard": {"Zap": {"quantity": 2}}}"#,
        r#"{"boards": {"mainboard": {"count": 4, "cards": {"x1": {"quantity": 4, "card": {"name": "Opt"}}}},
            "sideboard": {"count": 2, "cards": {"x2": {"quantity": 2, "card": {"name": "Zap"}}}}}}"#,
        r#"{"cards": [{"quantity": 4, "card": {"oracleCard": {"name": "Opt"}}},
            {"quantity": 2, "categories": ["Sideboard"], "card": {"oracleCard": {"name": "Zap"}}}]}"#,
    ] {
        assert_eq!(outcome(json), "list, generic: 4 Opt; side 2 Zap", "{json}");
    }
    let cases = [
        (r#"{"Opt": 4, "Zap": 1}"#, "list, generic: 4 Opt; 1 Zap"),
        (
            r#"{"cards": {"Opt": 4}, "spare": [{"name": "Zap", "count": 1}]}"#,
            "list, generic: 4 Opt ! `spare` names no zone, so its cards are left out",
        ),
        (
            r#"{"metadata": {"name": "Han"}, "leader": {"id": "SOR_017", "count": 1}, "base": {"id": "TWI_029", "count": 1},
                "deck": [{"id": "SOR_203", "count": 3}]}"#,
            "Han, starwars: leader 1 SOR_017 (SOR_017); leader 1 TWI_029 (TWI_029); 3 SOR_203 (SOR_203)",
        ),
    ];
    check(&cases, |got, wanted| got == wanted);
}

#[test]
fn every_column_is_read_or_named() {
    let deck = open(
        "ID;Card;Qty;Mana;ATK;HP;Keywords;Effects;Artist;Blank\n1;Cannon;2;2,0;9;1;Charge / Taunt;;Ann;\n\
         2;Ember;2;4;0;0;;\"damage 6 any; draw 1\";;\n3;Dud;1;1;many;1;;;;",
    )
    .unwrap();
    let [cannon, ember, dud] = [0, 1, 2].map(|card| &deck.cards[card].entry);
    assert_eq!(
        (
            cannon.attack,
            cannon.health,
            cannon.cost.as_deref(),
            &cannon.id
        ),
        (Some(9), Some(1), Some("2"), &None)
    );
    assert_eq!(cannon.keywords.as_ref().map(Vec::len), Some(2));
    assert_eq!(
        (ember.health, ember.effects.as_ref().map(Vec::len)),
        (None, Some(2))
    );
    assert_eq!((dud.attack, dud.health), (None, Some(1)));
    assert_eq!(
        deck.remarks,
        [
            "columns that are not read: `ID` and `Artist`",
            "line 4: `many` is left out: `attack` must be a whole number from 0 to 1000000, not many"
        ]
    );
}
