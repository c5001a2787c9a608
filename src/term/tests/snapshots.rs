//! What the screen looks like. `INSTA_UPDATE=always` takes the snapshots anew.

use super::Driver;
use crate::app::common::figures::FIGURES;
use crate::store::bundled;

/// Each screen's name, its deck, and the keys that lead to it.
const SCREENS: &[(&str, &str, &str)] = &[
    ("explain", "magic", "Tab K"),
    ("help", "magic", "?"),
    ("build", "magic", "Tab b land Down 2..4 Down 3"),
    ("as_played", "magic", "j j w"),
    ("ashes", "frost-and-mist", "+"),
    ("ashes_dice", "frost-and-mist", "Tab Tab j"),
    ("ashes_best", "three-schools", "Tab Tab B"),
    (
        "ashes_round",
        "three-schools",
        "Shift-Tab Space Space , , ,",
    ),
    ("magic", "magic", "Space Space Space"),
    ("magic_odds", "magic", "Tab j"),
    ("magic_mana", "magic", "Tab Tab +"),
    (
        "question_mistake",
        "magic",
        "Tab a land>=2 Space and Space brun",
    ),
    ("keep_rule", "commander", "m"),
    ("how_many", "commander", "Tab w Enter"),
    ("compare", "yugioh", "+ + Tab v Enter"),
    ("prizes", "pokemon", "Tab H"),
    ("quick_tags", "pokemon", "T 2"),
    ("calculator", "calculator-60", "Tab c j +"),
    ("draws", "calculator-40", "Tab Tab Tab D"),
    (
        "duel",
        "aggro",
        "Shift-Tab Space Space Space Space Space Space Space Space Space ,",
    ),
    ("designer", "aggro", "e"),
    ("tasks", "aggro", "2 Enter + + + +"),
    ("sweep", "aggro", "2 l l l"),
    ("meta", "aggro", "3"),
    ("advice_check", "three-schools", "4"),
    ("advice_mulligan", "magic", "4 Right"),
    ("advice_drill", "hearthstone", "4 a x a"),
    ("palette", "magic", ": tag"),
    ("empty", "format = 1", ""),
];

#[test]
fn screens_at_both_sizes() {
    for &(name, deck, keys) in SCREENS {
        let mut driver = Driver::new(deck);
        driver.press("").press(keys);
        let small = driver.screen();
        insta::assert_snapshot!(
            name,
            format!("{small}\n\n{}", driver.sized(120, 40).screen())
        );
    }
}

#[test]
fn below_80x24_one_pane_shows_and_ascii_mode_is_ascii() {
    let mut driver = Driver::new("frost-and-mist").sized(56, 14);
    driver.app.model.settings.ascii = true;
    insta::assert_snapshot!("small_ascii", driver.press("Tab Tab").screen());
}

#[test]
fn every_bundled_deck_is_legal_and_fills_all_five_panes() {
    for (name, _) in bundled::DECKS {
        let mut driver = Driver::new(name).sized(120, 40);
        driver.work(true);
        assert_eq!(driver.app.model.deck().warnings(), [""; 0], "{name}");
        assert_eq!(driver.app.model.results.problems().next(), None, "{name}");
        let answers = &driver.app.model.slot(FIGURES).fresh().unwrap().answers;
        assert!(
            !answers.is_empty() && answers.iter().all(|(_, answer)| answer.is_ok()),
            "{name}"
        );
        driver.shows("dealt").shows("the deal");
    }
}

#[test]
fn the_first_screen() {
    let mut driver = Driver::new(bundled::DEFAULT);
    driver.app.greet(true);
    insta::assert_snapshot!("first", driver.press("").screen());
}
