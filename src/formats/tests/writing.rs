use super::{SAMPLES, describe, open};
use crate::deck::{Deck, Zone};
use crate::formats::Export;
use crate::syntax::fold;

#[test]
fn every_sample_reads_back_from_every_format_that_suits_it() {
    let cards = |deck: &Deck| {
        let mut cards: Vec<_> = deck
            .cards
            .iter()
            .map(|card| (card.zone, card.key.clone(), card.count, card.is_first()))
            .collect();
        cards.sort();
        (cards, deck.dice.clone())
    };
    for (text, _) in SAMPLES {
        let deck = open(text).unwrap();
        let lacks_ids = deck.cards.iter().any(|card| card.entry.id.is_none());
        for format in Export::ALL.into_iter().filter(|format| format.suits(&deck)) {
            if format == Export::Deckstring && lacks_ids {
                assert!(
                    format
                        .write(&deck)
                        .unwrap_err()
                        .cause
                        .contains("pool fetch hearthstone")
                );
                continue;
            }
            let mut written = format.write(&deck).unwrap();
            written
                .warnings
                .retain(|warning| !warning.starts_with("the client needs"));
            let mut back = open(&written.text).unwrap();
            let (has_no_place, text) = (
                written.warnings.concat().contains("cannot hold"),
                &written.text,
            );
            if format == Export::OnePiece {
                let ids = |deck: &Deck| -> Vec<_> {
                    let cards = deck.cards.iter();
                    cards
                        .map(|card| (card.zone, card.count, card.entry.id.clone()))
                        .collect()
                };
                assert_eq!(ids(&back), ids(&deck));
                continue;
            }
            if format == Export::Moxfield && deck.zone(Zone::Extra).next().is_some() {
                assert!(has_no_place, "{text}");
                continue;
            }
            assert_eq!(
                (cards(&back), &back.remarks),
                (cards(&deck), &vec![]),
                "{text}"
            );
            if matches!(format, Export::Moxfield | Export::Ptcgl | Export::Ydke) {
                back.name.clone_from(&deck.name);
            }
            assert_eq!(back.name, deck.name, "{text}");
            if format != Export::Moxfield {
                assert_eq!(back.game.id, deck.game.id, "{text}");
            }
            if !matches!(format, Export::Text | Export::Moxfield | Export::Ashes) {
                assert_eq!(
                    (describe(&back), &written.warnings),
                    (describe(&deck), &vec![]),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn each_clients_list_is_written_back_as_it_came() {
    let lists = [
        (
            Export::Text,
            "About\nName Mine\n\nCompanion\n1 Lurrus (IKO) 226\n\nDeck\n2 Claim /// Fame (AKR) 229\n\
             3 Island (ELD) 254\n2 Island (M21) 263\n1 Island\n\nSideboard\n1 Lurrus (IKO) 226\n",
        ),
        (
            Export::Moxfield,
            "1 Tuya (C21) 1 *E* *CMDR*\n1 Opt (ELD) 59 *F* #Card Draw #key\n2 Opt (XLN) 65 #Card Draw #key\n\
             9 Island\n\nSIDEBOARD:\n1 Fire // Ice\n",
        ),
        (
            Export::Ptcgl,
            "Pokémon: 3\n2 Ralts BUS 91 PH\n1 Ralts BUS 91\n\nTrainer: 2\n1 Gear 3.0 SVI 186\n1 Gear 3.0 PR-SV 1\n\n\
             Energy: 2\n1 Basic {D} Energy SVE 7\n1 Basic {D} Energy Energy 15 PH\n\nTotal Cards: 7\n",
        ),
        (Export::Ydke, "ydke://AQAAAAEAAAA=!!AgAAAA==!\n"),
        (Export::OnePiece, "1xOP01-001\n4xOP01-016\n1xST01-002\n"),
    ];
    for (format, text) in lists {
        let saved = Export::Toml.write(&open(text).unwrap()).unwrap().text;
        let in_cells = Export::Csv.write(&open(&saved).unwrap()).unwrap().text;
        let written = format.write(&open(&in_cells).unwrap()).unwrap();
        assert_eq!((written.text.as_str(), written.warnings), (text, vec![]));
    }
}

#[test]
fn arena_gets_the_front_of_any_card_that_is_not_split() {
    let deck = Deck::from_toml(
        "game = 'magic'\ncards = [{name='Beast // Desire', layout='adventure'}, {name='Hall // Attic', layout='split'},
         {name='Cub // Wolf', tags='creature'}, {name='Hot // Cold'}]",
    );
    let written = Export::Text.write(&deck).unwrap();
    assert!(
        written
            .text
            .ends_with("1 Beast\n1 Hall // Attic\n1 Cub\n1 Hot // Cold\n")
    );
    assert!(written.warnings[0].ends_with("1 entry, such as Hot // Cold"));
    assert_eq!(written.warnings[1..], ["`text` leaves out: tags"]);
}

const FULL: &str = r#"
name = "=1+1"
game = "hearthstone"
opponent = "control"
rules = { hand = 4, dice_ratio = 2.5, mulligan = "none", unlimited = ["A", "B"] }
mulligan = { keep = "key", hold = [], limit = 2 }
questions = [{ name = "Q", ask = "key", weight = 0.5, seat = "second" }]
cards = [
  { name = "@Imp, \"the\" Small", count = 2, id = 9, tags = ["-key", "two words"], cost = 1, attack = 0, health = 2, min = 1, max = 2, keywords = ["taunt", "rush"] },
  { name = "Total", count = 0, kind = "spell", effects = ["draw 2", "heal 1"], once = "group", copies = 5 },
  { name = "Sideboard", zone = "side", once = true, tapped = false, makes = "UR" },
]"#;

#[test]
fn toml_keeps_everything_and_csv_every_field() {
    let deck = Deck::from_toml(FULL);
    let entries = |deck: &Deck| {
        deck.cards
            .iter()
            .map(|card| crate::deck::Entry {
                count: Some(card.count),
                ..card.entry.clone()
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(
        open(&Export::Toml.write(&deck).unwrap().text).unwrap(),
        deck
    );

    let csv = Export::Csv.write(&deck).unwrap();
    assert_eq!(
        csv.warnings,
        ["`csv` leaves out: rules, opponent, mulligan, questions"]
    );
    assert!(
        csv.text.contains(",\"'@Imp")
            && csv.text.contains(",\"'-key")
            && csv.text.contains(",'=1+1")
    );
    let back = open(&csv.text).unwrap();
    assert_eq!((entries(&back), back.name), (entries(&deck), deck.name));
}

#[test]
fn what_a_format_cannot_hold_is_named() {
    let deck = Deck::from_toml(
        "game = 'magic'\ncards = [{name='Island'}, {name='Opt', tags='key', cost='U'}, {name='Zap #hot'}]",
    );
    let warnings = Export::Text.write(&deck).unwrap().warnings;
    assert_eq!(
        warnings,
        [
            "`text` cannot hold 1 entry as listed, such as Zap #hot",
            "`text` leaves out: tags, cost"
        ]
    );
    assert!(
        fold(&Export::Ydk.write(&deck).unwrap_err().cause).ends_with("usetoml,text,csv,moxfield")
    );
}

#[test]
fn a_deck_code_is_written_as_it_was_read() {
    // Standard; hero 274; 1 x 300, 2 x 20, 3 x 5; no sideboard.
    let code = "AAECAZICAawCARQBBQMA";
    let deck = open(code).unwrap();
    assert_eq!(
        (deck.size(), Export::Deckstring.write(&deck).unwrap().text),
        (6, format!("### list\n{code}\n"))
    );
}
