use proptest::prelude::*;

use super::*;
use crate::deck::{Deck, Entry, Game, Listing, Pool, Zone};
use crate::syntax::fold;

/// Rows of a name, a cost, tags, a text and an owner, with `|` between them.
#[derive(Debug)]
struct Rows(Vec<String>);

impl Pool for Rows {
    fn fill(&self, _: &Game, _: &mut [Entry]) -> Vec<String> {
        Vec::new()
    }

    fn complete(&self, _: &str, _: usize) -> Vec<String> {
        Vec::new()
    }

    fn is_leader(&self, _: &str) -> bool {
        false
    }

    fn list(&self, visit: &mut dyn FnMut(Listing)) {
        for row in &self.0 {
            let mut cells = row.split('|');
            let [name, cost, tags, text, owner] = [(); 5].map(|_| cells.next().unwrap_or(""));
            let (cost, repeat) = cost.split_once(';').unwrap_or((cost, ""));
            visit(Listing {
                name,
                id: "",
                zone: Zone::Main,
                cost,
                repeat,
                makes: text.strip_prefix("makes ").unwrap_or(""),
                words: &tags.split(' ').collect::<Vec<_>>(),
                numbers: &[("letters", name.len() as u32)],
                types: "",
                text,
                owner,
            });
        }
    }
}

fn found(deck: &str, rows: &[&str], typed: &str, keeps_to_fit: bool) -> Result<String, String> {
    let deck = Deck::from_toml(deck);
    let shelf = Shelf::new(&Rows(rows.iter().map(|&row| row.into()).collect()), &deck);
    let fit = keeps_to_fit.then(|| Fit::new(&shelf, &deck));
    let found = Search::parse(typed, &shelf, &deck)?.run(&shelf, fit.as_ref());
    let names = found.items.iter().map(|&item| &*shelf.items[item].name);
    Ok(names.collect::<Vec<_>>().join(", "))
}

const MAGIC: [&str; 6] = [
    "Cub|{G}|creature green bear|Draw a card.",
    "Den||land|makes G",
    "Forbear|{1}{U}|instant blue|Its owner’s séance ends. Draw two cards.",
    "Bear|{1}{G}{U}|creature green blue|",
    "Bear: the Sequel|{4}|artifact|",
    "Honey|{B}|instant black|Feed a bear a card.",
];

#[test]
fn each_kind_of_term_finds_its_cards_and_names_come_first() {
    for (typed, expected) in [
        ("BEAR", "Bear, Bear: the Sequel, Forbear, Cub, Honey"),
        ("bear: the", "Bear: the Sequel"),
        ("n:bear -t:creature", "Bear: the Sequel, Forbear"),
        ("text:bear", "Honey"),
        ("draw card", "Cub, Forbear"),
        ("o:\"draw a\"", "Cub"),
        ("owner's SEANCE", "Forbear"),
        ("cost<=1", "Cub, Honey"),
        ("cost:2..3", "Forbear, Bear"),
        ("letters>5 cost!=4", "Forbear"),
        ("c:gu", "Bear"),
        ("c:b", "Honey"),
        ("colour:blu", "Forbear, Bear"),
        ("c:c", "Den, Bear: the Sequel"),
        ("honey cost< t: - cost=1.. \"", "Honey"),
    ] {
        let found = found("game = 'magic'", &MAGIC, typed, false);
        assert_eq!(found.unwrap(), expected, "{typed}");
    }
}

#[test]
fn a_mistaken_term_is_named() {
    for (typed, cause) in [
        ("leters>1", "did you mean `letters`"),
        ("cost<=few", "as in `cost<=2`"),
        ("dice:fire", "unknown dice type `fire`"),
        (&"a ".repeat(13), "at most 12"),
    ] {
        let fault = found("game = 'ashes'", &["A"], typed, false).unwrap_err();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn the_filter_keeps_to_the_dice_and_the_leader() {
    let rows = [
        "Both|charm + time:power",
        "Thrice|3 time",
        "Either|natural/charm",
        "Book|0;natural",
        "Vast|11 basic",
        "Hers|basic|||Ada",
        "His|basic|||Bo",
    ];
    let deck =
        "game = 'ashes'\ndice = {charm = 8, time = 2}\ncards = [{name = 'Ada', zone = 'leader'}]";
    assert_eq!(found(deck, &rows, "", true).unwrap(), "Both, Either, Hers");
    assert_eq!(found(deck, &rows, "d:nat", false).unwrap(), "Either, Book");
}

#[test]
fn a_card_needs_all_its_colours_but_only_one_of_its_classes() {
    let led = |game, colour| {
        format!("game = '{game}'\ncards = [{{name = 'L', zone = 'leader', traits = ['{colour}']}}]")
    };
    let blue = found(&led("commander", "blue"), &MAGIC, "", true);
    assert_eq!(blue.unwrap(), "Forbear, Bear: the Sequel");
    let rows = [
        "Shared|1|mage rogue",
        "Theirs|1|rogue",
        "Anyone's|1|neutral",
    ];
    let mage = found(&led("hearthstone", "mage"), &rows, "", true);
    assert_eq!(mage.unwrap(), "Shared, Anyone's");
}

proptest! {
    #[test]
    fn a_word_finds_the_cards_that_hold_it_when_folded(
        rows in prop::collection::vec("[aéB'—]{1,4}\\|\\|[aB]{0,2}\\|[aÉb’]{0,5}", 0..12),
        word in "[aeb][aeb-]{0,2}",
    ) {
        let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
        let holding = rows.iter().filter(|row| fold(row).contains(&word));
        let mut expected: Vec<&str> = holding.map(|row| row.split('|').next().unwrap()).collect();
        let found = found("", &rows, &word, false).unwrap();
        let mut found: Vec<&str> = found.split_terminator(", ").collect();
        expected.sort_unstable();
        found.sort_unstable();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn any_search_is_run_or_refused(typed in "([-:<>=!\". é1]|cost|c|d|t|\\PC){0,12}") {
        let found = found("game = 'magic'", &MAGIC, &typed, true);
        prop_assert!(found.is_ok() || found.is_err_and(|cause| !cause.is_empty()));
    }
}
