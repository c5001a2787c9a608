use super::{SAMPLES, check, open, outcome};
use crate::deck::Zone;
use crate::formats::{decode, to_deck_file};

#[test]
fn every_format_gives_its_deck_and_no_warning() {
    check(SAMPLES, |got, wanted| got == wanted);
}

#[test]
fn encodings_line_ends_and_spaces_change_nothing() {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    for (text, wanted) in SAMPLES {
        let cp1252 = encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
        let variants = [
            format!("\u{feff}{text}").into_bytes(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.replace('\n', " \t\n").into_bytes(),
            text.replace(' ', "\u{a0}").into_bytes(),
            format!("\n \n{text}\n\n\u{1a}").into_bytes(),
            format!("```\n{text}\n```\n").into_bytes(),
            utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
            cp1252,
        ];
        for (index, bytes) in variants.iter().enumerate() {
            assert_eq!(outcome(&decode(bytes)), *wanted, "variant {index}");
        }
    }
}

#[test]
fn short_lists_in_legacy_encodings_are_read_and_utf_32_is_refused() {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    for (text, encoding) in [
        ("1 Æther Vial\n1 Juzám Djinn\n", WINDOWS_1252),
        ("4 Lim-Dûl’s Vault\r\n", WINDOWS_1252),
        ("4 Молния\n20 Гора\n", WINDOWS_1251),
        ("4 ショック\n4 ラノワールのエルフ\n", SHIFT_JIS),
    ] {
        assert_eq!(decode(&encoding.encode(text).0), text);
    }
    for unit in [u32::to_le_bytes, u32::to_be_bytes] {
        let letters = "\u{feff}4 Opt\n".chars().map(u32::from);
        let bytes: Vec<u8> = letters.flat_map(unit).collect();
        assert!(outcome(&decode(&bytes)).contains("UTF-32"));
    }
}

#[test]
fn capitals_and_a_title_change_no_count() {
    let counts = |text: &str| {
        let deck = open(text).unwrap_or_else(|problem| panic!("{text}: {problem}"));
        (
            deck.cards
                .iter()
                .map(|card| (card.zone, card.count, card.key.clone()))
                .collect::<Vec<_>>(),
            deck.dice,
        )
    };
    for (text, _) in SAMPLES {
        for title in ["My best deck\n", "My best deck\n\n"] {
            assert_eq!(
                counts(&format!("{title}{text}")),
                counts(text),
                "{title}{text}"
            );
        }
        if !["AAE", "ydke", "<", "true"]
            .iter()
            .any(|code| text.contains(code))
        {
            assert_eq!(counts(&text.to_uppercase()), counts(text), "{text}");
            assert_eq!(counts(&text.to_lowercase()), counts(text), "{text}");
        }
    }
}

#[test]
fn lists_typed_by_hand() {
    let cases = [
        (
            "Opt x4\nZap (x2)\nMap 3x\nx1 Elf\n2 x Imp\n- 2 Orc\n１ Ox",
            "list, generic: 4 Opt; 2 Zap; 3 Map; 1 Elf; 2 Imp; 2 Orc; 1 Ox",
        ),
        (
            "1 Xenagos\n4 X-Saber\n1 1997 Ad (WC97) 0",
            "list, magic: 1 Xenagos; 4 X-Saber; 1 1997 Ad",
        ),
        (
            "1 B.F.M. (Big Furry Monster)\n1 Suit (Used)\n1 Guard #1",
            "list, generic: 1 B.F.M. (Big Furry Monster); 1 Suit (Used); 1 Guard #1",
        ),
        (
            "Opt\nTuya, the Queen\nOpt",
            "list, generic: 2 Opt; 1 Tuya, the Queen",
        ),
        (
            "Opt\nZap\nElf\n9 Island",
            "list, magic: 1 Opt; 1 Zap; 1 Elf; 9 Island #land",
        ),
        (
            "Opt 4\nZap: 2\nElf (3)",
            "list, generic: 4 Opt; 2 Zap; 3 Elf",
        ),
        (
            "4,Tuya, Queen\n2,Opt\n\n1,Zap",
            "list, generic: 4 Tuya, Queen; 2 Opt; side 1 Zap",
        ),
        (
            "Name,Count\nTuya, Queen,4\nName,Count\nOpt,1",
            "list, generic: 4 Tuya, Queen; 1 Opt",
        ),
        (
            "\tCount\tName\n\t4\tOpt\n\t\tSideboard\n\t1\tZap",
            "list, generic: 4 Opt; side 1 Zap",
        ),
        (
            "| Qty | Card |\n|---|---|\n| 4 | Opt |",
            "list, generic: 4 Opt",
        ),
        (
            "4 Opt,,\n\"1 Tuya, Queen\",,\n,,\n2 Zap,,",
            "list, generic: 4 Opt; 1 Tuya, Queen; side 2 Zap",
        ),
        ("2 Thief\n1 Thief // Theft", "list, magic: 3 Thief // Theft"),
        (
            "4 Opt\n\n3 Zap\n\n2 Elf",
            "list, generic: 4 Opt; 3 Zap; 2 Elf",
        ),
        (
            "4 Opt\n\n3 Zap\n\n\n\n2 Elf\n\n1 Imp",
            "list, generic: 4 Opt; 3 Zap; side 2 Elf; side 1 Imp",
        ),
        ("Burn\n4 Opt\n\n2 Zap", "Burn, generic: 4 Opt; side 2 Zap"),
        (
            "Draw\n4 Opt\n\nBurn\n2 Zap",
            "list, generic: 4 Opt #Draw; 2 Zap #Burn",
        ),
        (
            "Lands\n4 Glade\n\n2 Zap",
            "list, magic: 4 Glade #land; 2 Zap",
        ),
        (
            "Sideboard\nInstants\n1 Opt\n\nLands\n1 Glade",
            "list, magic: side 1 Opt #instant; side 1 Glade #land",
        ),
        (
            "4 Opt\nSideboard: 2 Zap\n1 Elf",
            "list, generic: 4 Opt; side 2 Zap; side 1 Elf",
        ),
        (
            "Commander\n1 Tuya\n\n1 Opt",
            "list, magic: leader 1 Tuya; 1 Opt",
        ),
        (
            "Mazo\n4 Opt\nサイドボード\n1 Zap",
            "list, magic: 4 Opt; side 1 Zap",
        ),
        ("30 Land\n30 Other", "list, generic: 30 Land; 30 Other"),
        (
            "4 Lands\n4 Glade\n2 Spells\n2 Zap\n6 cards",
            "list, magic: 4 Glade #land; 2 Zap #spell",
        ),
        ("\u{1b}[32m4 Séance\u{1b}[0m", "list, generic: 4 Séance"),
        (
            "Main Deck:\n3 D/D Imp\nExtra Deck:\n1 Orc",
            "list, yugioh: 3 D/D Imp; extra 1 Orc",
        ),
        (
            "AAEBAQcBrAIBF\nAABARWsAgAA",
            "list, hearthstone: leader 1 7 (7) #wild; 1 300 (300); 2 20 (20); side 1 21 (21) #owner-300",
        ),
    ];
    check(&cases, |got, wanted| got == wanted);
}

#[test]
fn a_hundred_cards_with_a_leader_are_commander() {
    let cases = [
        ("99 Elf\n\n1 Tuya", "list, commander: leader 1 Tuya; 99 Elf"),
        (
            "1 Tuya\n1 Jodah\n\n98 Elf",
            "list, commander: leader 1 Tuya; leader 1 Jodah; 98 Elf",
        ),
        (
            "Commander: Tuya\n1 Tuya\n99 Elf",
            "list, commander: leader 1 Tuya; 99 Elf",
        ),
        ("99 Elf\n\n2 Opt", "list, generic: 99 Elf; side 2 Opt"),
        ("96 Island\n4 Opt", "list, magic: 96 Island #land; 4 Opt"),
    ];
    check(&cases, |got, wanted| got == wanted);
}

#[test]
fn doubt_is_a_warning_with_the_line() {
    let cases = [
        (
            "4 Opt\n-1 Zap\n2 Elf",
            "4 Opt; 2 Elf ! line 2: `-1 Zap` was not understood",
        ),
        (
            "4 Opt\nSol Ring\n2 Elf",
            "4 Opt; 2 Elf ! line 2: `Sol Ring` was not understood",
        ),
        (
            "Lands (5)\n4 Glade",
            "line 1: `Lands (5)` is followed by 4 cards",
        ),
        (
            "Sol Ring\n1 Opt\n1 Zap\n1 Elf",
            "line 1: `Sol Ring` is taken as the title",
        ),
        (
            "8 Rack\n\n30 Opt\n30 Zap",
            "30 Opt; 30 Zap ! line 1: `8 Rack` is taken as the title",
        ),
        (
            "4 Lands\n2 Opt\n2 Zap",
            "line 1: `4 Lands` is taken as a heading",
        ),
        (
            "Commander\n1 Tuya\n1 Opt\n1 Zap",
            "leader 1 Tuya; 1 Opt; 1 Zap ! line 4",
        ),
        (
            "Count,Name\n\n\"1,000\",Opt\n2,Zap",
            "2 Zap ! line 3: `1,000,Opt` has no whole number",
        ),
        (
            "Name,Set,Number,Type\nOpt,XLN,65,Instant",
            "`Number` is taken for it",
        ),
        (
            "Count,Kort,Tags\n4,Opt,draw",
            "a first row that calls one of them `name`",
        ),
        (
            "Count,Name,Cost\n4,Opt,$1.50",
            "the cost of Opt is left out",
        ),
        (
            "#main\n123456\nOops\n123456",
            "line 3: `Oops` was not understood",
        ),
        (
            "# 1x (1) Jab\nAAEBAQcBrAIBFAAA",
            "the comments do not match",
        ),
        (
            "<Deck>\n<Cards Name='A'/>\n<Cards Name='B' Quantity='x'/></Deck>",
            "line 3: `<Cards Name='B'",
        ),
    ];
    check(&cases, |got, wanted| {
        got.contains(" ! ") && got.contains(wanted)
    });
}

#[test]
fn what_is_no_deck_is_an_error_that_names_the_cause() {
    let many_names: String = (0..2001)
        .map(|number| format!("1 Elf {number}\n"))
        .collect();
    let cases = [
        ("", "empty"),
        (
            "AAEBAQcBrAIB",
            "line 1: this Hearthstone deck code is cut off",
        ),
        ("ydke://AQAAAAEA", "cut off"),
        ("ydke://AQAAAAE=!!!", "cut off"),
        (
            "Dear Sam,\nI hope that you are well.\nThe deck is not done yet.",
            "no cards",
        ),
        ("Buy more milk today\nthen call the garage back", "no cards"),
        ("cards:\n  - name: Opt\n    count: 4", "line 1"),
        ("1. Opt\n2. Zap", "no cards"),
        ("fn main() {\n    run();\n}", "no cards"),
        ("https://example.com/decks/1", "does not open links"),
        ("PK\u{3}\u{4}abc", "spreadsheet"),
        ("4 Opt\0\u{1}x", "not text"),
        ("<html><body>", "neither"),
        ("<Deck>\n<Cards", "broken XML"),
        (&format!("<Deck>{}", "<a>".repeat(100_000)), "neither"),
        ("{\"cards\": [\n{", "line 2: broken JSON"),
        ("{\"data\": [{\"name\": \"Opt\"}]}", "pool add"),
        (
            "Count,Name\n4,\"Opt\n2,Zap",
            "line 2: a quote is never closed",
        ),
        ("Count,Name,Count\n4,Opt,1", "two columns"),
        ("1\tOpt\t4", "more than one cell"),
        (
            "4 Opt\n99999999999999999999 Zap",
            "line 2: too many cards: the limit is 10000",
        ),
        (&many_names, "the limit is 2000"),
        (&"x\n".repeat(40_000), "too many lines"),
        (&"x".repeat(6 << 20), "5 MiB"),
        ("Phoenixborn: Mira\nDice:\n101 time", "too many dice"),
    ];
    check(&cases, |got, wanted| {
        got.starts_with("list.txt") && got.contains(wanted)
    });
}

#[test]
fn a_sound_deck_file_passes_through_and_a_broken_one_names_its_line() {
    let sound = "# Mine\r\nname = \"a\u{a0}“b”\"\r\nnotes = \"\"\"\r\n4 Opt\r\n\"\"\"\r\n[[cards]]\r\nname = 'Opt'";
    assert_eq!(to_deck_file("d", sound, None), Ok((sound.into(), None)));
    let cases = [
        (
            "name = \"Mine\n[[cards]]\nname = \"Opt\"",
            "list.txt, line 1",
        ),
        ("game magic\n[[cards]]\nname = \"Opt\"", "list.txt, line 1"),
        ("Title\rformat = 1\r4 Opt\r", "list.txt, line 3"),
        ("4 Opt\n[[cards]]\nname = \"Zap\"", "list.txt, line 1"),
        ("[[card]]\nname = Opt", "list.txt, line 2"),
        (
            "name = “Mine”\n[[cards]]\nname = 'Opt'\nfirst = TRUE",
            "Mine, generic: 1 Opt first",
        ),
    ];
    check(&cases, |got, wanted| got.starts_with(wanted));
}

#[test]
fn a_given_game_beats_the_lists_own() {
    let (file, _) = to_deck_file("-", "4 Island\n1 Fire/Ice", Some("Lorcana")).unwrap();
    let deck = crate::deck::Deck::from_toml(&file);
    assert_eq!(
        (deck.game.id.as_str(), deck.name.as_str()),
        ("lorcana", "Untitled")
    );
    assert_eq!(
        deck.zone(Zone::Main)
            .map(|(_, card)| card.name())
            .collect::<Vec<_>>(),
        ["Island", "Fire/Ice"]
    );
}

#[test]
fn remarks_prices_and_second_columns_are_never_taken_for_names() {
    for heading in [
        "Sideboard cards (2)",
        "Sideboard Cards",
        "Sideboard (BO3)",
        "2 SIDEBOARD CARDS",
    ] {
        let deck = open(&format!(
            "4 Opt\n56 Island - $1.00 $56.00\n\n{heading}\n2 Negate"
        ))
        .unwrap();
        assert_eq!(
            (deck.size(), deck.outside(), deck.cards[1].name()),
            (60, 2, "Island"),
            "{heading}"
        );
    }
    for line in ["4 Opt\t2 Negate", "4 Opt, 3 Shock"] {
        let deck = open(&format!("20 Island\n1 Borrowing 100,000 Arrows\n{line}")).unwrap();
        assert!(
            deck.size() == 21 && deck.warnings()[0].contains("line 3"),
            "{line}"
        );
    }
}
