//! No input panics, and a list that is accepted always makes a deck file that opens.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::SAMPLES;
use crate::deck::{Deck, Entry, Game, Overlay, Pool, Source};
use crate::formats::pool::{Catalog, Reducer, tests::FILES};
use crate::formats::{Export, Update, decode, to_deck_file};

const SPLINTERS: &[&str] = &[
    "\n",
    "\r",
    "\t",
    " ",
    ",",
    ";",
    "|",
    "\"",
    "'",
    "#",
    "//",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "<",
    ">",
    "*",
    "^",
    ":",
    "=",
    "!",
    "x",
    "×",
    "é",
    "İ",
    "土",
    "\u{301}",
    "\u{1b}[",
    "0",
    "4294967295",
    "-1",
    "null",
    "AAE",
    "ydke://",
    "SB:",
    " ff",
    "\nCommander\n",
    "\nDice:\n",
    "[[",
    "]]",
];

/// Each edit cuts some bytes at a place and puts a splinter or a byte there.
fn mangled(originals: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let splinter = prop_oneof![8 => select(SPLINTERS).prop_map(|text| text.as_bytes().to_vec()), 1 => any::<u8>().prop_map(|byte| vec![byte])];
    let edit = (
        any::<Index>(),
        prop_oneof![Just(0), 0..4usize, 0..60usize],
        splinter,
    );
    (select(originals), prop::collection::vec(edit, 1..6)).prop_map(|(mut bytes, edits)| {
        for (place, cut, splinter) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + cut), splinter);
        }
        bytes
    })
}

fn use_pool(catalog: &Catalog) {
    let mut entries =
        ["Coast Road", "Steam Fen", "Reed Heron", "300", "zzz", ""].map(|name| Entry::new(name, 1));
    catalog.fill(&Game::preset("magic").unwrap(), &mut entries);
    assert!(catalog.complete("a", 3).len() <= 3);
}

fn stored_pools() -> Vec<Vec<u8>> {
    FILES
        .iter()
        .map(|file| {
            crate::formats::pool::tests::reduce(file.as_bytes())
                .unwrap()
                .as_stored()
                .to_vec()
        })
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn lists_and_deck_files(bytes in mangled(SAMPLES.iter().map(|(text, _)| text.as_bytes().to_vec()).collect())) {
        let Ok((file, import)) = to_deck_file("list", &decode(&bytes), None) else { return Ok(()) };
        let deck = Deck::read(&Source::new("list", &file), &Overlay::default());
        prop_assert!(deck.is_ok() || import.is_none(), "{deck:?}\n{}", decode(&bytes));
        if let Ok(deck) = deck {
            let _ = Export::ALL[bytes.len() % Export::ALL.len()].write(&deck);
            let _ = Update::between(&deck, &deck, &[]);
        }
    }

    #[test]
    fn pools(bytes in mangled(FILES.iter().map(|file| file.as_bytes().to_vec()).collect())) {
        let mut reducer = Reducer::default();
        if let Ok(catalog) = reducer.read(&bytes[..]).and_then(|_| reducer.finish()) {
            use_pool(&catalog);
            prop_assert_eq!(Catalog::from_stored(catalog.as_stored().to_vec()), Ok(catalog));
        }
    }

    #[test]
    fn stored(bytes in mangled(stored_pools())) {
        if let Ok(catalog) = Catalog::from_stored(bytes) {
            use_pool(&catalog);
        }
    }
}
