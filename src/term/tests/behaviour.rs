//! What the keys do.

use super::Driver;
use crate::app::action::Pane;
use crate::app::common::figures::FIGURES;
use crate::app::key::Key;
use crate::app::keys::BINDINGS;
use crate::app::message::Msg;

const DECK: &str = "# Mine\nname = 'Test'\ngame = 'magic'\n\n[[cards]]\nname = 'Opt'\ncount = 4 # a playset\ntags = ['key']\n\n[[cards]]\nname = 'Island'\ncount = 56\n";

#[test]
fn a_form_moves_the_figures_and_escape_leaves_no_trace() {
    let mut driver = Driver::new(DECK);
    // 1 - C(56,7)/C(68,7), and then 1 - C(56,7)/C(60,7).
    driver.press("+ u # 12").shows("76.1%");
    driver.press("Esc").shows("39.9%");
    assert_eq!(driver.file(), DECK);
    assert!(
        driver
            .press("Ctrl-r")
            .file()
            .contains("count = 5 # a playset")
    );
}

#[test]
fn a_form_is_one_undo_step_however_much_was_typed() {
    let mut driver = Driver::new(DECK);
    driver.press("a Shock Down 3 Down 1R Down burn,key Enter");
    assert!(
        driver
            .file()
            .ends_with("name = \"Shock\"\ncount = 3\ncost = \"1R\"\ntags = [\"burn\", \"key\"]\n"),
        "{}",
        driver.file()
    );
    assert_eq!(driver.press("u").file(), DECK);
}

#[test]
fn a_word_in_a_number_field_is_named_and_changes_nothing() {
    let mut driver = Driver::new(DECK);
    driver
        .press("# four Enter")
        .shows("`count` must be a whole number")
        .shows("four");
    assert_eq!(driver.file(), DECK);
    driver
        .press("Esc o missing.toml Enter")
        .shows("missing.toml: no such file")
        .shows("Opt");
}

#[test]
fn found_cards_are_marked_and_tagged_together() {
    let mut driver = Driver::new("magic");
    driver.press("/ lightning Enter V t Ctrl-u spark Enter");
    let tagged: Vec<&str> = driver
        .app
        .model
        .deck()
        .cards
        .iter()
        .filter(|card| card.has_tag("spark"))
        .map(|card| card.name())
        .collect();
    assert_eq!(
        tagged,
        ["Lightning Bolt", "Burst Lightning", "Lightning Strike"]
    );
}

#[test]
fn a_question_completes_is_echoed_and_survives_an_edit_that_breaks_it() {
    let mut driver = Driver::new(DECK);
    driver
        .press("Tab a la Tab >=2 Space and Space \"O Tab")
        .shows("read as: land ≥ 2 in 9 cards");
    driver.press("Enter Shift-Tab d").shows("✗");
    assert!(
        driver.file().contains("ask = 'land>=2 and \"Opt\"'"),
        "{}",
        driver.file()
    );
}

#[test]
fn an_answer_to_an_earlier_deck_is_dropped_and_a_new_question_leaves_the_match_running() {
    let mut driver = Driver::new("aggro");
    let outdated = driver.waiting.remove("figures").unwrap();
    let mut late = Vec::new();
    outdated.run(&mut |delivery| late.push(delivery));
    driver.type_in("+");
    late.into_iter()
        .for_each(|delivery| driver.send(Msg::Answer(delivery)));
    assert!(driver.app.model.slot(FIGURES).latest().is_none());

    driver.press("Tab a cheap");
    driver.type_in(">=2");
    assert!(driver.waiting.contains_key("figures") && !driver.waiting.contains_key("split"));
}

#[test]
fn tune_and_the_best_dice_are_applied_by_a_key_and_undone_by_one() {
    for (deck, page, apply) in [
        ("yugioh", "Tab t", "Enter"),
        ("frost-and-mist", "Tab Tab", "b"),
        ("three-schools", "Tab Tab f", "Enter"),
    ] {
        let mut driver = Driver::new(deck);
        let (before, size) = (driver.file().to_owned(), driver.app.model.deck().size());
        assert_ne!(driver.press(page).press(apply).file(), before, "{deck}");
        assert_eq!(driver.app.model.deck().size(), size);
        assert_eq!(driver.press("u").file(), before);
    }
}

#[test]
fn a_question_on_a_new_tag_shows_its_change_without_pinning() {
    let mut driver = Driver::new(DECK);
    driver.press("t cantrip Enter Tab a cantrip Enter Shift-Tab -");
    let row = driver
        .screen()
        .lines()
        .find(|row| row.contains("›cantrip"))
        .unwrap()
        .to_owned();
    assert!(row.contains('▼'), "{row}");
}

#[test]
fn the_calculator_resets_and_copies() {
    let mut driver = Driver::new(DECK);
    driver
        .press("Tab c Enter 40 Enter j Enter 8 Enter")
        .shows("81.9%");
    driver.press("r").shows("80.9%").press("y");
    assert!(driver.copied.unwrap().contains("80.9%"));
}

#[test]
fn stepping_back_shows_the_same_table_and_autoplay_stops_at_the_end() {
    let mut driver = Driver::new("aggro");
    let third_turn = driver.press("Shift-Tab Space Space Space").screen();
    assert_eq!(
        driver.press("Space . . Backspace Backspace").screen(),
        third_turn
    );
    driver.press("p");
    while driver.app.panes.game.autoplay {
        driver.send(Msg::Tick);
        driver.work(false);
    }
    driver.shows("game over");
}

#[test]
fn each_of_the_articles_tasks_is_ticked_once_it_is_balanced() {
    let mut driver = Driver::new("magic");
    driver.press("2 Enter");
    assert_eq!(driver.app.panes.lab.tasks.solved, [false; 4]);
    driver
        .press("+ + + + +")
        .press("j Enter - - - - - - - -")
        .press("j Enter - - - - - - - - -");
    assert_eq!(driver.app.panes.lab.tasks.solved, [true, true, true, false]);
}

#[test]
fn an_overpowered_card_is_found_nerfed_and_watched() {
    let mut driver = Driver::new("aggro");
    driver.press("").shows("seat decides");
    driver
        .press("a Titan Down 2 Down 1 Down 9 Down 9 Enter 2")
        .shows("not balanced");
    driver
        .press("l")
        .shows("▸Titan")
        .press("l")
        .shows("Titan stands out");
    let overpowered = driver.file().to_owned();
    driver.press("Enter").shows("✓ balanced");
    driver.press("w").press("Enter").shows("replay: a win");
    assert_eq!(driver.app.model.focus, Pane::Game);
    assert_eq!(driver.press("u").file(), overpowered);
}

#[test]
fn a_nerf_in_the_card_set_reaches_every_deck() {
    let mut driver = Driver::new("hs-aggro");
    let name = driver.app.model.opponent().unwrap().cards[0]
        .name()
        .to_owned();
    driver.type_in(&format!("a{name}"));
    driver.send(Msg::Key(Key::parse("Enter").unwrap()));
    let listed = driver.file().to_owned();
    driver.type_in("c99");
    for deck in [
        driver.app.model.deck(),
        driver.app.model.opponent().unwrap(),
    ] {
        assert_eq!(
            deck.cards[deck.find_card(&name).unwrap()]
                .cost
                .as_ref()
                .unwrap()
                .total(),
            99
        );
    }
    assert_eq!(driver.file(), listed);
}

/// `UPDATE_DOCS=1 cargo test` writes the tables anew.
#[test]
fn the_manual_lists_the_key_table() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
    let section = |pane: Option<Pane>| {
        let rows = BINDINGS
            .iter()
            .filter(|binding| binding.action.pane() == pane)
            .map(|binding| {
                let keys: Vec<String> = binding
                    .keys
                    .split_whitespace()
                    .map(|key| format!("`{key}`"))
                    .collect();
                format!(
                    "| {} | `{}` | {} |\n",
                    keys.join(" "),
                    binding.command,
                    binding.about
                )
            });
        format!(
            "\n## {}\n\n| key | command | does |\n|---|---|---|\n{}",
            pane.map_or("Everywhere", Pane::name),
            rows.collect::<String>()
        )
    };
    let written = std::fs::read_to_string(path).unwrap();
    let tables: String = std::iter::once(None)
        .chain(Pane::ALL.map(Some))
        .map(section)
        .collect();
    let expected = format!(
        "{}{tables}",
        written.split("\n## Everywhere").next().unwrap()
    );
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &expected).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
}

#[test]
fn a_rule_from_the_command_line_gives_way_to_an_edit_and_comes_back_with_its_undo() {
    let mut driver = Driver::new(DECK);
    driver
        .app
        .model
        .workspace
        .document_mut()
        .overlay
        .rules
        .push(("hand".into(), "3".into()));
    driver.app.model.workspace.reread(0).unwrap();
    for (keys, hand) in [
        ("R hand Enter 5", 5),
        ("Esc", 3),
        ("R hand Enter 5 Enter", 5),
        ("u", 3),
        ("Ctrl-r", 5),
    ] {
        assert_eq!(
            driver.press(keys).app.model.deck().rules.hand,
            hand,
            "after {keys}"
        );
    }
}

#[test]
fn enter_names_a_fault_that_a_suggestion_was_hiding() {
    let mut driver = Driver::new(DECK);
    driver.press("Tab a").type_in("kee in");
    driver.press("Enter").shows("`opener` or `prizes`");
}

#[test]
fn tune_offers_bounds_to_a_list_that_has_none() {
    let mut driver = Driver::new(DECK);
    driver.press("- Tab a Opt Enter t").shows("move by one");
    driver.press("Enter").shows("+1 Opt");
    assert!(
        driver
            .press("Enter")
            .file()
            .contains("count = 4 # a playset")
    );
}

#[test]
fn how_many_names_the_swaps_before_it_makes_them() {
    let mut driver = Driver::new(DECK);
    driver
        .press("Tab a key Enter w Enter j j")
        .shows("Enter +2 Like Opt, -2 Island");
    assert_eq!(driver.press("Enter").app.model.deck().warnings(), [""; 0]);
    assert_eq!(driver.app.model.deck().cards[2].count, 2);
}

#[test]
fn an_undo_in_another_deck_says_so_and_brings_back_its_turn() {
    let mut driver = Driver::new(DECK);
    driver.press("+");
    driver.app.model.turn = 7;
    driver.press("o yugioh Enter u").shows("in Test");
    assert_eq!((driver.app.model.turn, driver.file()), (7, DECK));
}

#[test]
fn escape_from_a_replay_goes_back_to_its_figure() {
    let mut driver = Driver::new("aggro");
    assert_eq!(
        driver.press("2 w").press("Enter").app.model.focus,
        Pane::Game
    );
    assert_eq!(driver.press("Esc").app.model.focus, Pane::Lab);
}

#[test]
fn a_new_tag_on_one_printing_is_no_change_to_the_deck() {
    let cards = "cards = [{name='Ralts', id='A 1', count=2}, {name='Ralts', id='B 2', count=2}]";
    let mut driver = Driver::new(&format!("game = 'pokemon'\n{cards}"));
    let document = driver.press("T 1 Enter").app.model.workspace.document();
    assert_eq!(document.baseline.tag_totals()[0].cards, 2);
}

#[test]
fn an_answer_about_other_cards_is_not_applied_in_a_burst_of_keys() {
    let mut driver = Driver::new("magic");
    driver
        .press("Tab t")
        .shows("applies them")
        .press("Shift-Tab")
        .in_burst = true;
    let removed = driver.press("d").file().to_owned();
    assert_eq!(driver.press("Tab Enter").file(), removed);
}

#[test]
fn keys_after_a_save_that_must_wait_for_another_reach_its_prompt() {
    let mut driver = Driver::new(DECK);
    driver.press("Ctrl-s");
    let slow_save = driver.app.update(Msg::Key(Key::parse("Enter").unwrap()));
    driver.press("N Second Enter a Imp Enter Ctrl-s other Enter");
    for effect in slow_save {
        if let Some(answer) = driver.answer(effect) {
            driver.send(answer);
        }
    }
    driver.shows("Saved other.toml");
}

#[test]
fn a_form_keeps_its_word_keys_and_leaves_the_marks_as_it_found_them() {
    let mut driver = Driver::new(DECK);
    driver
        .press("v a Zap Alt-b Alt-d Bolt")
        .shows("name      Bolt")
        .press("Esc")
        .shows("1 marked");
    assert_eq!(driver.file(), DECK);
}

#[test]
fn a_renamed_card_takes_its_other_changes_and_leaves_the_old_one_in_the_set() {
    let mut driver = Driver::new("hs-aggro");
    let old = driver.app.model.deck().cards[0].entry.clone();
    driver.press("e Ctrl-u Newt Down Down 7 Enter");
    let set = driver
        .app
        .model
        .workspace
        .source(0)
        .set_entries(&driver.app.model.deck().rules)
        .unwrap();
    let cost = |name: &str| {
        set.iter()
            .find(|card| card.name == name)
            .unwrap()
            .cost
            .clone()
    };
    assert_eq!(
        (cost(&old.name), cost("Newt")),
        (old.cost, Some("7".into()))
    );
}

#[test]
fn one_land_fewer_and_one_more_give_the_deck_back() {
    let mut driver = Driver::new("commander");
    let first = driver.file().to_owned();
    assert_eq!(
        driver.press("Tab Tab - -").app.model.deck().warnings(),
        [""; 0]
    );
    let counts = |driver: &Driver| {
        driver
            .app
            .model
            .deck()
            .cards
            .iter()
            .map(|card| card.count)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        counts(driver.press("+ + + -")),
        counts(&Driver::new(&first))
    );
}

#[test]
fn a_renamed_card_is_followed_by_the_questions_keep_rule_and_effects() {
    let naming = "[[cards]]\nname = 'Seer'\neffects = ['search Opt']\n\
        [mulligan]\nkeep = '\"opt\" or key' # mine\nhold = ['2 Opt']\n\
        [[questions]]\nname = 'Opt'\nask = 'Opt and [not \"Opt\"] and key'\n";
    let mut driver = Driver::new(&format!("{DECK}{naming}"));
    let deck = driver.press("r Ctrl-u Peek Enter").app.model.deck();
    let (question, policy) = (&deck.questions[0], deck.mulligan.as_ref().unwrap());
    assert_eq!(question.ask, r#""Peek" and [not "Peek"] and key"#);
    assert_eq!(question.label(), "Opt");
    assert_eq!(policy.keep, [r#""Peek" or key"#]);
    for kept in [r#"2 "Peek""#, r#"search "Peek""#, "# mine"] {
        assert!(driver.file().contains(kept), "{}", driver.file());
    }
}

#[derive(Debug)]
struct TwoCards;

impl crate::deck::Pool for TwoCards {
    fn list(&self, _: &mut dyn FnMut(crate::deck::Listing)) {}

    fn fill(&self, _: &crate::deck::Game, _: &mut [crate::deck::Entry]) -> Vec<String> {
        Vec::new()
    }

    fn complete(&self, _: &str, _: usize) -> Vec<String> {
        vec!["Fester".into(), "Mira".into()]
    }

    fn is_leader(&self, name: &str) -> bool {
        name == "Mira"
    }
}

#[test]
fn tab_takes_a_whole_name_as_it_does_a_part_and_a_leader_goes_to_its_zone() {
    for (keys, row) in [
        ("a Fester Tab Down 2 Enter", "\"Fester\"\ncount = 2\n"),
        ("a Fest Tab Down 2 Enter", "\"Fester\"\ncount = 2\n"),
        ("a Fester Tab Tab 2 Enter", "\"Fester\"\ncount = 2\n"),
        ("a Mira Enter", "\"Mira\"\ncount = 1\nzone = \"leader\"\n"),
    ] {
        let mut driver = Driver::new("game = 'ashes'");
        let pool = Some(std::sync::Arc::new(TwoCards) as _);
        driver.send(Msg::Pool { document: 0, pool });
        assert!(
            driver.press(keys).file().ends_with(row),
            "{}",
            driver.file()
        );
    }
}

#[test]
fn altgr_types_its_character() {
    use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
    let mut driver = Driver::new(DECK);
    driver.press("c");
    for sign in ['{', 'U', '}'] {
        let altgr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        let held = if sign == 'U' {
            KeyModifiers::SHIFT
        } else {
            altgr
        };
        driver.send(Msg::Key(KeyEvent::new(KeyCode::Char(sign), held).into()));
    }
    assert!(driver.press("Enter").file().contains("cost = \"{U}\""));
}

#[test]
fn a_card_that_is_read_in_part_is_marked_shown_and_corrected_in_one_edit() {
    let opt = "text = \"Scry 1.\\nDraw a card.\"\neffects = ['draw 1']\nunread = ['Scry 1.']\n";
    let mut driver = Driver::new(&DECK.replace("tags =", &format!("{opt}tags =")));
    let before = driver.file().to_owned();
    driver.shows("4 ~ Opt").shows("56 ✓ Island");
    driver
        .press("w")
        .shows("1 name not read in full")
        .shows("Left out");
    driver.press("Enter Home").type_in("scry 1, drow ");
    let screen = driver.screen();
    let mut rows = screen.lines().skip_while(|row| !row.contains("drow"));
    let column = |row: &str, text| row[..row.find(text).unwrap()].chars().count();
    assert_eq!(
        column(rows.next().unwrap(), "drow"),
        column(rows.next().unwrap(), "^^^^")
    );
    driver
        .press("End Ctrl-u scr Tab")
        .shows("scry 2")
        .press("Backspace 1, Space draw Space 1 Enter");
    assert!(
        driver.file().contains("effects = [\"scry 1, draw 1\"]"),
        "{}",
        driver.file()
    );
    driver.shows("Read in full").press("Esc").shows("4 ✓ Opt");
    assert_eq!(driver.press("u").file(), before);
}

#[test]
fn a_sideboard_plan_is_written_looked_at_and_left_without_changing_the_list() {
    let mut driver = Driver::new(DECK);
    driver.press("I Enter").shows("The sideboard is empty");
    driver.press("Z some Space to Space side Enter 3 Enter");
    let listed = driver.file().to_owned();
    assert!(
        listed.contains("count = 1 # a playset")
            && listed.contains("count = 3\ntags = ['key']\nzone = \"side\""),
        "{listed}"
    );

    driver
        .press("I Enter Control Down 4 Space Opt Enter")
        .shows("1 copy short of 4 Opt");
    driver.press("Ctrl-u 3 Space o Tab Down 3 Space Island Down second Enter");
    assert!(
        driver
            .file()
            .ends_with("seat = \"second\"\nin = [\"3 Opt\"]\nout = [\"3 Island\"]\n"),
        "{}",
        driver.file()
    );
    // In 57 cards: 1 - C(53,7)/C(57,7) with the plan, and 7/57 without.
    driver
        .shows("Test: Control")
        .shows("main list")
        .shows("41.7%")
        .shows("12.3%");
    assert_eq!(driver.app.model.seat, crate::deck::Seat::Second);

    let with_plan = driver.file().to_owned();
    driver
        .press("Shift-Tab +")
        .shows("the plan Control is on view");
    assert_eq!(driver.file(), with_plan);
    assert_eq!(driver.press("I Enter").app.model.deck().cards[0].count, 1);
    // Undoing the plan that is on view brings the main list back.
    assert_eq!(driver.press("I Enter").app.model.deck().cards[0].count, 4);
    assert_eq!(driver.press("u").app.model.deck().cards[0].count, 1);
    assert_eq!(driver.file(), listed);
}

#[test]
fn a_list_pasted_while_a_plan_is_on_view_updates_the_main_list() {
    let side = "[[cards]]\nname = 'Opt'\ncount = 3\nzone = 'side'\n";
    let plan = "[[plans]]\nname = 'Control'\nin = ['3 Opt']\nout = ['3 Island']\n";
    let mut driver = Driver::new(&format!("{DECK}{side}{plan}"));
    driver.press("I Enter").shows("Test: Control");
    // The plan's own counts, which differ from the main list's.
    driver.send(Msg::Paste("7 Opt\n53 Island".into()));
    let file = driver.file();
    assert!(
        file.contains("count = 7 # a playset") && file.contains("count = 53"),
        "{file}"
    );
}

fn first_run() -> Driver {
    let mut driver = Driver::new(crate::store::bundled::DEFAULT);
    driver.app.greet(true);
    driver.press("").shows("Welcome to decklab");
    driver
}

#[test]
fn the_welcome_goes_at_any_key_or_paste_and_its_advice_is_true() {
    let mut driver = first_run();
    let before = driver.shows("Tab Tab b").app.model.deck().dice.clone();
    let after = &driver.press("Tab Tab b").app.model.deck().dice;
    let moved: u32 = before
        .iter()
        .zip(after)
        .map(|(old, new)| new.saturating_sub(*old))
        .sum();
    assert_eq!(moved, 1);
    assert!(driver.app.dialog.is_none() && driver.app.model.warnings().is_empty());

    let mut driver = first_run();
    driver.send(Msg::Paste("4 Opt\n56 Island".into()));
    assert!(driver.shows("Opt").app.dialog.is_none());
    first_run().press("5").shows("Pokémon");
}

#[test]
fn the_tour_can_be_followed_from_the_screen_alone() {
    let mut driver = first_run();
    driver.press("Enter");
    for step in 1..=8 {
        let screen = driver.shows(&format!("Tour {step}/8")).screen();
        let footer = screen.lines().last().unwrap();
        assert!(!footer.contains('…'), "{footer}");
        if driver
            .press(footer.split_whitespace().nth(2).unwrap())
            .app
            .dialog
            .is_some()
        {
            driver.press("Esc");
        }
    }
    assert_eq!(driver.app.model.tour, None);
}

#[test]
fn the_form_writes_the_usual_questions() {
    for (keys, ask) in [
        ("key", "key >= 1"),
        ("Isl Tab Down 2..4 Down 0", "\"Island\" = 2..4 in opener"),
        ("key;land Down 0 Down 3", "[key or land] = 0 by turn 3"),
        (
            "Opt Down Down 2 Down cast Down land Down 2",
            "cast(\"Opt\") >= 1 and cast(land) >= 2 by turn 2",
        ),
        ("land Down 3 Down Down in Space p Tab", "land >= 3 in play"),
    ] {
        let mut driver = Driver::new(&DECK.replace("tags =", "cost = 'U'\ntags ="));
        driver
            .press("Tab b")
            .press(keys)
            .shows(&format!("It writes: {ask}"));
        assert_eq!(driver.press("Enter").app.model.deck().questions[0].ask, ask);
    }
    Driver::new(DECK)
        .press("Tab b Opp Enter")
        .shows("did you mean");
}

#[test]
fn the_help_is_searched_and_leaves_out_what_the_game_lacks() {
    let screen = Driver::new(DECK).press("? / mulligan").screen();
    assert!(!screen.contains("Start here"), "{screen}");
    Driver::new(DECK)
        .press("? / keep Space rule")
        .shows("Edit the keep rule");
    Driver::new(DECK)
        .press("? / best Space dice")
        .shows("Nothing matches");
    Driver::new("forge")
        .press("? / best Space dice")
        .shows("Use the best dice");
}

#[test]
fn a_hint_about_another_pane_starts_with_the_way_there() {
    let best = crate::app::action::DiceAction::ApplyBest;
    for tabs in ["", "Tab", "Tab Tab", "Shift-Tab Shift-Tab", "Shift-Tab"] {
        let mut driver = Driver::new("three-schools");
        let keys = driver.press(tabs).app.model.key(best);
        assert_eq!(driver.press(&keys).app.model.focus, Pane::Dice, "{keys}");
        driver.shows("takes it back");
    }
}

#[test]
fn a_pasted_word_goes_into_the_search_of_the_help() {
    let mut driver = Driver::new(DECK);
    driver.press("? /").send(Msg::Paste("theme".into()));
    driver.shows("/ theme");
}

#[test]
fn a_question_that_needs_play_has_no_dealt_hands_beside_it() {
    let deck = "game = 'magic'\nquestions = [{ask = 'cast(Bear)'}]
        cards = [{name = 'Island', count = 30}, {name = 'Bear', count = 30, cost = 'GG'}]";
    Driver::new(deck)
        .press("Tab")
        .shows("of played games")
        .shows("thin: dealt -");
}

#[test]
fn a_long_name_of_a_question_goes_on_under_itself() {
    let name = "The one card that matters, early enough to be of any use";
    let mut driver = Driver::new(&format!(
        "{DECK}[[questions]]\nname = '{name}'\nask = 'key'"
    ))
    .sized(120, 40);
    driver
        .press("")
        .shows("The one card")
        .shows("early enough to be");
}
