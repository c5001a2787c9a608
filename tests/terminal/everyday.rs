//! Editing a deck, and bringing in a list.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use crate::sample::{
    DECK, Dashboard, RECOVERY, hundred_cards, kill, names_in, user, wait_for_draft, with_bolts,
};
use crate::support::keys::{ENTER, ctrl};
use crate::support::user::User;

#[test]
fn an_edit_moves_the_odds_a_game_is_stepped_and_the_save_keeps_comments() {
    let user = user();
    let mut terminal = user.start("deck.toml --seed 1");
    // At least one of 4 in 7 of 60, then one of 5 in 7 of 61.
    terminal
        .wait_for("39.9%")
        .press("+")
        .wait_for("46.8%")
        .wait_for("Sample*");
    assert!(!terminal.text().contains("Turn 2"));
    terminal
        .press(" ")
        .wait_for("Turn 1")
        .press(" ")
        .wait_for("Turn 2");
    terminal
        .press(ctrl('s'))
        .wait_for("Saved")
        .wait_for_absence("Sample*")
        .quit();
    assert_eq!(user.read("deck.toml"), with_bolts(5));
    assert_eq!(names_in(&user, RECOVERY), [""; 0]);
}

#[test]
fn a_pasted_list_of_a_hundred_cards_gets_its_odds() {
    let user = User::new();
    let mut terminal = user.start("");
    assert!(
        hundred_cards().len() > 2048,
        "long enough to need several reads"
    );
    terminal
        .paste(&hundred_cards())
        .wait_for("Queen of Thorns")
        .wait_for_count(37, "Forest");
    // At least one of 37 in 7 of 99.
    terminal
        .press("\taForest in opener")
        .press(ENTER)
        .wait_for("96.7%");
}

#[test]
fn starter_questions_are_added_to_a_pasted_list_and_saved_with_it() {
    let user = User::new();
    let mut terminal = user.start("");
    terminal.paste(&hundred_cards()).wait_for("Queen of Thorns");
    terminal
        .press("iSnew")
        .press(ENTER)
        .wait_for("Saved")
        .quit();
    assert!(user.read("new.toml").contains("[[questions]]"));
}

#[test]
fn a_newer_list_pasted_over_its_deck_keeps_the_tags() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    terminal
        .paste("3 Bolt\n32 Goblin\n24 Mountain\n1 Fireball\n")
        .wait_for_count(1, "Fireball");
    terminal.press(ctrl('s')).wait_for("Saved");
    assert!(user.read("deck.toml").starts_with(&with_bolts(3)));
}

#[test]
fn a_list_on_standard_input_opens_and_the_keyboard_still_works() {
    let user = User::new();
    let mut terminal = user.shell(r#"printf '4 Opt\n56 Island\n' | "$DECKLAB" -"#);
    terminal
        .wait_for_count(4, "Opt")
        .press("+")
        .wait_for_count(5, "Opt");
    assert_eq!(terminal.press("qd").wait_for_exit(), 0);
    terminal.assert_restored();
}

/// Serves Scryfall's index and its file of cards.
fn mirror() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let index = r#"{"jsonl_download_uri": "https://data.test/all.jsonl"}"#;
        for body in [index, include_str!("../fixtures/formats/scryfall.jsonl")] {
            let (mut stream, _) = listener.accept().unwrap();
            BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .find(String::is_empty);
            let head = format!(
                "HTTP/1.1 200 OK\r\nContent-Length: {}\r\nConnection: close",
                body.len()
            );
            write!(stream, "{head}\r\n\r\n{body}").unwrap();
        }
    });
    address
}

#[test]
fn one_key_fetches_the_pool_and_the_list_gets_its_types() {
    let user = User::new().env("DECKLAB_POOL_MIRROR", &mirror());
    user.write("list.txt", "4 Spark\n56 Mountain\n");
    let mut terminal = user.start("list.txt --game magic");
    assert!(
        !terminal
            .wait_for_count(4, "Spark")
            .text()
            .contains("instant")
    );
    terminal
        .press("F")
        .wait_for_row(&["Spark", "instant"])
        .wait_for("Added")
        .press("u")
        .quit();
    assert!(user.path(".local/share/decklab/pools/magic.pool").is_file());
}

#[test]
fn the_terminal_is_never_asked_anything() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    terminal.press("+").wait_for("46.8%").press("u").quit();
    // The cursor's position, the device, the keyboard protocol, the colours.
    for query in ["\x1b[6n", "\x1b[c", "\x1b[>", "\x1b[?u", "\x1b]1", "\x1bP"] {
        assert!(!terminal.output().contains(query), "{query:?}");
    }
}

#[test]
fn a_dropped_file_opens_however_the_terminal_spells_it() {
    let user = user();
    user.write("Bob's Deck é.txt", "4 Shock\n56 Island\n");
    let path = user.path("Bob's Deck é.txt").display().to_string();
    let spellings = [
        path.replace(' ', "\\ ").replace('\'', "\\'") + " ",
        format!("'{}'", path.replace('\'', "'\\''")),
        format!(
            "file://{}\n",
            path.replace(' ', "%20").replace('é', "%C3%A9")
        ),
        path,
    ];
    for dropped in spellings {
        user.start("deck.toml")
            .paste(&dropped)
            .wait_for_count(4, "Shock");
        user.start("deck.toml")
            .press("o")
            .paste(&dropped)
            .press("\r")
            .wait_for_count(4, "Shock");
    }
}

#[test]
fn live_reload_survives_its_folder_being_removed_and_made_again() {
    let user = user();
    user.write("a/b/deck.toml", DECK);
    let mut terminal = user.start("a/b/deck.toml");
    for bolts in [2, 3] {
        std::fs::remove_dir_all(user.path("a")).unwrap();
        terminal.wait_for("is gone from the disk");
        user.write("a/b/deck.toml", &with_bolts(bolts));
        terminal.wait_for_count(bolts, "Bolt");
    }
}

#[test]
fn recovered_edits_to_a_list_do_not_hide_a_newer_list() {
    let user = user();
    user.write("list.txt", "4 Shock\n4 Opt\n52 Island\n");
    let mut terminal = user.start("list.txt");
    terminal.press("tzap\r");
    wait_for_draft(&user, "zap");
    kill(terminal);
    user.write("list.txt", "4 Shock\n4 Opt\n2 Negate\n50 Island\n");
    let mut terminal = user.start("list.txt");
    terminal
        .wait_for("The list has changed")
        .wait_for_count(2, "Negate");
    terminal.wait_for_row(&["Shock", "zap"]);
    assert!(!terminal.text().contains("will ask"));
}
