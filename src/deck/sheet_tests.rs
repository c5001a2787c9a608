//! A spreadsheet as the card set, through the deck that rests on it.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{Deck, Edit, Entry, Overlay, Source, Text, typed};

const DECK: &str =
    "game = 'hearthstone'\ncard_set = 'c.csv'\ncards = [{name='Imp'}, {name='Zap, the Bolt'}]\n";

fn source(sheet: &str) -> Source {
    Source {
        card_set: Some(Text::new("c.csv", sheet)),
        ..Source::new("d.toml", DECK)
    }
}

fn read(source: &Source) -> Deck {
    Deck::read(source, &Overlay::default()).unwrap_or_else(|problem| panic!("{problem}"))
}

fn edited(source: &Source, change: impl FnOnce(&mut Edit)) -> Source {
    let deck = read(source);
    let mut edit = Edit::new(source, &deck).unwrap();
    change(&mut edit);
    edit.finish()
}

/// The same set as spreadsheets and people save it.
const SHEETS: [&str; 5] = [
    "Name,Cost,Attack,Health,Effects\nImp,1,2,1,\n\"Zap, the Bolt\",2,,,\"damage 3 any; draw 1\"\n",
    "My set;;;;\r\n;;;;\r\nCARD;mana;ATK;HP;Effect\r\nMinions;;;;\r\nImp;1,0;2;1;\r\n\r\nZap, the Bolt;2;;0;\"damage 3 any;draw 1\"\r\nTotal;3;;;",
    "\tName\tCost\tAttack\tHealth\tEffects\tNotes\r\tImp\t1\t2\t1\r\tZap, the Bolt\t2\t-\t-\tdamage 3 any; draw 1\tnew\r",
    "sep=,\n\"Effects\",\"Health\",\"Attack\",\"Cost\",\"Name\"\n\"\",\"1\",\"2\",\"1\",\"Imp\"\n\"damage 3 any\ndraw 1\",\"\",\"\",\"2\",\"Zap, the Bolt\"\n",
    "Name, Cost, Attack, Health, Effects\nImp, 1, 2, 1\n\"Zap, the Bolt\", 2, , , \"damage 3 any; draw 1\"\n",
];

#[test]
fn a_sheet_gives_what_the_same_set_in_toml_does() {
    let toml = "cards = [{name='Imp', cost=1, attack=2, health=1},
        {name='Zap, the Bolt', cost=2, effects=['damage 3 any', 'draw 1']}]";
    for sheet in SHEETS {
        assert_eq!(read(&source(sheet)), read(&source(toml)), "{sheet}");
        assert_eq!(
            edited(&source(sheet), |edit| edit.set_count(0, 2)).card_set,
            source(sheet).card_set
        );
    }
}

#[test]
fn a_bad_cell_is_named_by_row_and_column() {
    let cases = [
        (
            "Imp,1,lots,,",
            "row 5, column C (ATK): `attack` must be a whole number",
        ),
        (
            "Imp,1,1,tuant,",
            "row 5, column D (Keywords): unknown keyword `tuant`; did you mean `taunt`?",
        ),
        ("Imp,1,1,,drw 1", "row 5, column E (Effects): "),
        ("Imp,one,1,,", "row 5, column B (Cost): "),
        (
            "orc,1,1,,",
            "row 5, column A (Name): orc is in row 4 already",
        ),
        ("Imp, Small,1,1,,draw 1", "row 5: more cells than columns"),
        ("\"Imp,1,1,,\nElf,1,1,,", "row 5: a quote is never closed"),
    ];
    for (row, fault) in cases {
        let sheet = format!(
            "Title\r\n\r\nName,Cost,ATK,Keywords,Effects\r\nOrc,1,1,,\"draw 1\ndraw 2\"\r\n{row}\r\n"
        );
        let found = Deck::read(&source(&sheet), &Overlay::default())
            .unwrap_err()
            .to_string();
        let is_at_quote = fault.contains("quote") && found.contains("a quote is never closed");
        assert!(
            found.starts_with(&format!("c.csv, {fault}")) || is_at_quote,
            "{found}"
        );
    }
}

#[test]
fn an_edit_changes_its_cells_and_nothing_else() {
    let sheet = "Set 1\r\nName;Artist;Cost;Attack\r\n\"Orc\";\"Ann\";3;3\r\nImp;=A1;1;2\r\n\r\nZap, the Bolt;\"B; C\";2;\r\nTotal;;6;\r\n";
    assert_eq!(
        read(&source(sheet)).remarks,
        ["c.csv: columns that are kept and not read: `Artist`"]
    );
    let after = edited(&source(sheet), |edit| {
        edit.set_field(0, "cost", Some(typed("4")))
    });
    assert_eq!(
        &*after.card_set.unwrap().text,
        sheet.replace("=A1;1", "=A1;4")
    );
    assert_eq!(&*after.deck.text, DECK);

    let after = edited(&source(sheet), |edit| {
        edit.set_tag(1, "burn", true);
        let cost = Some("5".into());
        edit.add_card(
            Entry {
                cost,
                ..Entry::new("=Elf", 2)
            }
            .to_table(),
        );
    });
    assert_eq!(
        &*after.card_set.clone().unwrap().text,
        "Set 1\r\nName;Artist;Cost;Attack;Tags\r\n\"Orc\";\"Ann\";3;3;\r\nImp;=A1;1;2;\r\n\r\n\
         Zap, the Bolt;\"B; C\";2;;burn\r\n'=Elf;;5;;\r\nTotal;;6;;\r\n"
    );
    assert_eq!(read(&after).cards[2].entry.cost.as_deref(), Some("5"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn edits_to_a_sheet_give_the_deck_that_they_give_in_toml(
        sheet in select(&SHEETS[..]),
        edits in prop::collection::vec((0..2usize, 0..5usize, 1..9u32), 1..5),
    ) {
        let toml = "cards = [{name='Imp', cost=1, attack=2, health=1},
            {name='Zap, the Bolt', cost=2, effects=['damage 3 any', 'draw 1']}]";
        let mut sources = [source(sheet), source(toml)];
        for (card, kind, number) in edits {
            sources = sources.map(|source| edited(&source, |edit| match kind {
                0 => edit.set_field(card, "cost", Some(i64::from(number).into())),
                1 => edit.set_field(card, "health", Some(i64::from(number).into())),
                2 => edit.set_field(card, "effects", None),
                3 => edit.set_tag(card, &format!("tag {}", number % 2), number < 7),
                _ => edit.rename(card, &format!("New; \"{card}\", {number}")),
            }));
        }
        prop_assert_eq!(read(&sources[0]).cards, read(&sources[1]).cards);
    }

    #[test]
    fn no_mangled_sheet_panics(sheet in select(&SHEETS[..]), place in 0..60usize, splinter in "[\"\r\n,;\t#=é]{1,3}") {
        let source = source(&format!("{}{splinter}{}", &sheet[..place], &sheet[place..]));
        if Deck::read(&source, &Overlay::default()).is_ok() {
            let after = edited(&source, |edit| edit.set_field(0, "attack", Some(7.into())));
            prop_assert_eq!(read(&after).cards[0].entry.attack, Some(7));
        }
    }
}
