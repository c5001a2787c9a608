use proptest::prelude::*;

use super::card::Reading;
use super::games::{FILES, Wordings};
use super::table::Table;
use crate::deck::{Card, Entry, Face, Game, Pool, Printed, Rules};
use crate::formats::pool::tests::reduce;

fn face(types: &str, text: &str) -> Face {
    Face {
        name: "Tester, the Example".into(),
        cost: "{1}{G}".into(),
        types: types.into(),
        text: text.into(),
    }
}

fn read(printed: &Printed) -> Reading {
    Wordings::of("magic").unwrap().reading(printed).unwrap()
}

#[test]
fn every_table_is_well_formed() {
    for (game, file) in FILES {
        assert_eq!(Table::parse(file).map(drop), Ok(()), "{game}");
    }
}

#[test]
fn a_fault_in_a_table_is_named() {
    for (file, cause) in [
        ("draw", "line 1: a row needs a heading"),
        ("== a\n(draw", "line 2: the brackets"),
        ("== a\ndraw <b => x", "never closed"),
        ("== a\ndraw <b>", "<b> has no rows"),
        ("== a\ndraw => $1", "slot that the wording lacks"),
        ("== a\n[x] <b> y\n== b\n!<a> z", "starts with itself"),
        ("== a\n[x]", "can be empty"),
    ] {
        let fault = Table::parse(file).unwrap_err();
        assert!(fault.contains(cause), "{file}: {fault}");
    }
}

#[test]
fn a_new_game_needs_only_rows() {
    let rows = r#"
        == ability
        \[on play\] <sentence>+ => enters: $1
        == sentence
        draw <digits> cards? . => draw $1,
        find a " <name>+ " . => search "$1",
        <other>+ . => ?
        == name
        !" <text> => $1
        == other
        !. <any>"#;
    let text = "[On Play] Draw 1 card. Gain a life. Find a “Mate”.\nBlocker";
    let printed = Printed::single(face("Character", text));
    let reading = Reading::new(Some(&Table::parse(rows).unwrap()), &printed).unwrap();
    assert_eq!(reading.effects, ["enters: draw 1, search \"Mate\""]);
    assert_eq!(reading.unread, ["Gain a life.", "Blocker"]);
}

/// Each case of the file is a type line, a text, and after `=>` what must be made of it.
#[test]
fn texts_are_read_as_listed() {
    let files = [
        ("magic", include_str!("magic-cases.txt")),
        ("pokemon", include_str!("pokemon-cases.txt")),
        ("yugioh", include_str!("yugioh-cases.txt")),
        ("onepiece", include_str!("onepiece-cases.txt")),
        ("lorcana", include_str!("lorcana-cases.txt")),
        ("hearthstone", include_str!("hearthstone-cases.txt")),
    ];
    for (game, file) in files {
        for case in file.split("\n\n") {
            let (card, expected) = case.split_once("\n=>").unwrap();
            let (types, text) = card.split_once('\n').unwrap();
            let printed = Printed::single(face(types, text));
            let reading = Wordings::of(game).unwrap().reading(&printed).unwrap();
            let kinds = [
                ("requires ", &reading.requires),
                ("", &reading.effects),
                ("is ", &reading.traits),
                ("unread ", &reading.unread),
            ];
            let found =
                kinds.map(|(kind, lines)| lines.iter().map(move |line| format!("{kind}{line}")));
            let found: Vec<String> = found.into_iter().flatten().collect();
            assert_eq!(found.join("\n"), expected.trim(), "{text}");
        }
    }
}

#[test]
fn a_second_face_is_played_only_where_the_language_can_say_how() {
    let with = |layout: &str, back: Face| {
        read(&Printed {
            layout: layout.into(),
            faces: vec![face("Creature", "Flying"), back],
        })
    };
    let land = || face("Land", "This land enters tapped.\n{T}: Add {G}.");
    let modal = with("modal_dfc", land());
    assert_eq!(modal.effects, ["back tapped", "back tap: add {G}"]);
    assert!(modal.unread.is_empty());
    let turned = with("transform", land());
    assert!(turned.effects.is_empty() && turned.unread.len() == 2);
    let adventure = with("adventure", face("Instant", "Draw a card."));
    assert_eq!(adventure.effects, ["or pay {1}{G}: draw 1"]);
    assert_eq!(adventure.unread, ["Draw a card."]);
    assert_eq!(
        with("transform", face("Creature", "Trample")),
        Reading::default()
    );
}

#[test]
fn a_text_past_the_limit_is_left_unread() {
    let reading = read(&Printed::single(face(
        "Sorcery",
        &"Draw a card. ".repeat(200),
    )));
    assert!(reading.effects.is_empty() && reading.unread.len() == 1);
}

const POOL: &str = r#"
{"name": "Ford", "type_line": "Land", "oracle_text": "This land enters tapped unless you control a Forest.\n{T}: Add {C}.\n{T}: Add {G}. This land deals 1 damage to you."}
{"name": "Gate", "type_line": "Land", "oracle_text": "This land enters tapped.\n{T}: Add {G} or {U}."}
{"name": "Trail", "type_line": "Land", "oracle_text": "{T}, Sacrifice this land: Search your library for a basic land card, put it onto the battlefield tapped, then shuffle."}
{"name": "Hedge", "type_line": "Land", "oracle_text": "{T}: Target creature gains reach until end of turn."}
{"name": "Bog", "type_line": "Land", "oracle_text": "Each land is a Swamp in addition to its other land types."}
{"name": "Den", "type_line": "Land", "oracle_text": "As this land enters, choose a creature type.\n{T}: Add one mana of any color. Spend this mana only to cast a creature spell of the chosen type."}
{"name": "Scout", "type_line": "Creature — Elf", "mana_cost": "{G}", "oracle_text": "When this creature dies, draw a card."}
{"name": "Growth", "type_line": "Sorcery", "mana_cost": "{G}", "oracle_text": "Search your library for a Forest card, put it onto the battlefield, then shuffle."}
{"name": "Stone", "type_line": "Artifact", "mana_cost": "{2}", "oracle_text": "{T}: Add {C}."}
{"name": "Prism", "type_line": "Artifact", "mana_cost": "{2}", "oracle_text": "When this artifact enters, draw a card.\n{1}, {T}: Add one mana of any color."}
{"name": "Brute", "type_line": "Creature — Ogre", "mana_cost": "{G}", "oracle_text": ""}"#;

fn cards<const N: usize>(mut entries: [Entry; N]) -> [Card; N] {
    let pool = reduce(POOL.as_bytes()).unwrap();
    pool.fill(&Game::preset("magic").unwrap(), &mut entries);
    entries.map(|entry| Card::new(entry, &Rules::default()).unwrap())
}

fn one(name: &str) -> Entry {
    Entry::new(name, 1)
}

fn effects(card: &Card) -> String {
    card.entry.effects.clone().unwrap_or_default().join("; ")
}

#[test]
fn fields_say_what_they_can_and_lines_the_rest() {
    let [gate, trail, hedge, bog, other] =
        cards(["Gate", "Trail", "Hedge", "Bog", "Other"].map(one));
    assert_eq!(
        (effects(&gate), gate.entry.tapped),
        (String::new(), Some(true))
    );
    assert!(effects(&trail).ends_with("to play tapped") && trail.entry.tapped.is_none());
    assert_eq!(bog.entry.makes.as_deref(), Some("B"));
    let idle = [&gate, &trail, &hedge, &bog, &other].map(Card::makes_no_mana);
    assert_eq!(idle, [false, false, true, false, false]);
}

#[test]
fn what_the_deck_file_says_wins() {
    let [as_read, recoloured, untapped, corrected] = cards([
        one("Ford"),
        Entry {
            makes: Some("R".into()),
            ..one("Ford")
        },
        Entry {
            tapped: Some(false),
            ..one("Ford")
        },
        Entry {
            effects: Some(vec!["draw 1".into()]),
            ..one("Scout")
        },
    ]);
    let (enters, mana) = (
        "tapped unless is(forest) in play",
        "tap: add {C}; tap, pay 1 life: add {G}",
    );
    assert_eq!(effects(&as_read), format!("{enters}; {mana}"));
    assert_eq!(effects(&recoloured), enters);
    assert_eq!(effects(&untapped), mana);
    assert_eq!(
        (effects(&corrected), corrected.read().name()),
        ("draw 1".into(), "full")
    );
}

#[test]
fn a_card_is_full_part_or_unknown() {
    let all = cards(["Brute", "Scout", "Other"].map(one));
    assert_eq!(
        all.each_ref().map(|card| card.read().name()),
        ["full", "part", "unknown"]
    );
    assert_eq!(all[1].unread(), ["When this creature dies, draw a card."]);
}

#[test]
fn cards_that_ramp_or_draw_are_known_by_that() {
    let all = cards(["Growth", "Stone", "Prism", "Trail", "Brute"].map(one));
    let are = |word| all.each_ref().map(|card| card.is(word));
    assert_eq!(are("ramp"), [true, true, false, false, false]);
    assert_eq!(are("draw"), [false, false, true, false, false]);
}

#[test]
fn the_chosen_type_is_that_of_most_creatures() {
    let [den, ..] = cards([one("Den"), Entry::new("Scout", 3), Entry::new("Brute", 2)]);
    assert_eq!(effects(&den), "tap: add any for [is(creature) and is(elf)]");
}

proptest! {
    #[test]
    fn a_text_with_an_unknown_sentence_is_never_full(
        picks in prop::collection::vec(any::<prop::sample::Index>(), 0..12),
        noise in "\\PC{0,6}",
    ) {
        let words: Vec<&str> = include_str!("magic-cases.txt").split(' ').collect();
        let mix: Vec<&str> = picks.iter().map(|pick| *pick.get(&words)).collect();
        let text = format!("Zorble twice.\n{} {noise}", mix.join(" "));
        for types in ["Legendary Creature", "Instant"] {
            let reading = read(&Printed::single(face(types, &text)));
            prop_assert_eq!(&reading.unread[0], "Zorble twice.");
        }
    }
}
