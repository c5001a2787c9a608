use super::{SAMPLES, describe, open};
use crate::deck::Deck;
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
        (
            deck.name.clone(),
            deck.game.id.clone(),
            cards,
            deck.dice.clone(),
        )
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
            let written = format.write(&deck).unwrap();
            let back = open(&written.text).unwrap();
            assert_eq!(
                (cards(&back), &back.remarks),
                (cards(&deck), &vec![]),
                "{}",
                written.text
            );
            if !matches!(format, Export::Text | Export::Ashes) {
                assert_eq!(
                    (describe(&back), written.warnings),
                    (describe(&deck), vec![]),
                    "{}",
                    written.text
                );
            }
        }
    }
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
        ["`csv` leaves out: rules, mulligan, questions"]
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
    assert!(fold(&Export::Ydk.write(&deck).unwrap_err().cause).ends_with("usetoml,text,csv"));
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
