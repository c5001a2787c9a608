//! Themes, colours, ASCII and rebound keys.

use vt100::{Color, Screen};

use crate::sample::{CONFIG, Dashboard, refusal, user};
use crate::support::keys::{ENTER, ESC, ctrl};
use crate::support::terminal::Terminal;

/// The background of Nord.
const POLAR_NIGHT: Color = Color::Rgb(0x2e, 0x34, 0x40);

fn colours(screen: &Screen) -> Vec<Color> {
    let (rows, columns) = screen.size();
    let cells =
        (0..rows.get()).flat_map(|row| (0..columns.get()).filter_map(move |x| screen.cell(row, x)));
    cells
        .flat_map(|cell| [cell.fgcolor(), cell.bgcolor()])
        .filter(|colour| *colour != Color::Default)
        .collect()
}

#[track_caller]
pub fn wait_for_background(terminal: &mut Terminal, colour: Color) -> &mut Terminal {
    let corner = |screen: &Screen| screen.cell(0, 0).unwrap().bgcolor();
    terminal.wait_for_screen(&format!("a background of {colour:?}"), |screen| {
        corner(screen) == colour
    })
}

#[test]
fn a_theme_is_tried_live_and_remembered_once_chosen() {
    let user = user().env("COLORTERM", "truecolor");
    user.write(CONFIG, "# Mine.\n[keys]\nundo = 'U'\n");
    let mut terminal = user.start("deck.toml");
    wait_for_background(terminal.press(ctrl('t') + "nord"), POLAR_NIGHT);
    wait_for_background(terminal.press(ESC), Color::Default);
    wait_for_background(terminal.press(ctrl('t') + "nord" + ENTER), POLAR_NIGHT).quit();
    wait_for_background(&mut user.start("deck.toml"), POLAR_NIGHT);
    let config = user.read(CONFIG);
    assert!(
        config.contains("# Mine.") && config.contains("undo = 'U'"),
        "{config}"
    );
}

#[test]
fn a_theme_of_ones_own_is_found_in_the_xdg_folder_and_a_broken_one_names_its_line() {
    let user = user();
    let folder = user.path("elsewhere");
    let user = user.env("XDG_CONFIG_HOME", folder.to_str().unwrap());
    user.write("elsewhere/decklab/themes/sea.toml", "base = 'white on 17'");
    user.write("elsewhere/decklab/themes/torn.toml", "\nbad = 'rouge'");
    wait_for_background(&mut user.start("deck.toml --theme sea"), Color::Idx(17)).wait_for("rouge");
    assert!(refusal(&user, "--theme torn").contains("torn.toml, line 2"));
    user.write("elsewhere/decklab/config.toml", "theme = 'nrod'");
    let error = refusal(&user, "");
    assert!(
        error.contains("config.toml") && error.contains("nord"),
        "{error}"
    );
}

#[test]
fn the_default_theme_keeps_to_the_palette_and_others_fall_back_to_what_there_is() {
    let highest = |term: &str, theme: &str| {
        let user = user().env("TERM", term);
        let screen = user
            .start(&format!("deck.toml --theme {theme}"))
            .wait_for("39.9%")
            .screen();
        let index = |colour| {
            if let Color::Idx(index) = colour {
                index
            } else {
                panic!("{colour:?} on {term}")
            }
        };
        colours(&screen).into_iter().map(index).max().unwrap()
    };
    assert!(highest("xterm-256color", "default") < 16);
    assert!(highest("xterm-256color", "nord") >= 16);
    assert!(highest("xterm", "nord") < 16);
}

#[test]
fn no_color_leaves_no_colour_and_a_glyph_marks_the_selection() {
    let user = user().env("NO_COLOR", "1");
    let mut terminal = user.start("deck.toml");
    let marks = |screen: &str, name: &str| {
        screen
            .lines()
            .any(|row| row.contains('▸') && row.contains(name))
    };
    terminal.wait_until("a mark on Bolt", |screen| marks(screen, "Bolt"));
    terminal
        .press("j+")
        .wait_until("the mark to move", |screen| {
            marks(screen, "Goblin") && !marks(screen, "Bolt")
        });
    assert_eq!(colours(&terminal.wait_for("Sample*").screen()), []);
    // Dice are told apart by name.
    assert_eq!(
        colours(&user.start("frost-and-mist").wait_for("natural").screen()),
        []
    );
}

#[test]
fn ascii_is_chosen_by_the_flag_the_locale_or_the_config() {
    let configured = user();
    configured.write(CONFIG, "ascii = true");
    let cases = [
        (user(), "--ascii", true),
        (user().env("LC_ALL", "C"), "", true),
        (configured, "", true),
        (user(), "", false),
    ];
    for (user, flag, is_ascii) in cases {
        let mut terminal = user.start(&format!("deck.toml {flag}"));
        terminal.press("+ ").wait_for("46.8%").wait_for("Turn ");
        assert_eq!(
            terminal.output().is_ascii(),
            is_ascii,
            "{}",
            terminal.text()
        );
    }
}

#[test]
fn a_rebound_command_answers_to_its_new_keys_alone() {
    let user = user();
    user.write(CONFIG, "[keys]\nmore = ['F5', 'Alt-m']");
    let mut terminal = user.start("deck.toml");
    terminal
        .press("+++\x1b[15~j\x1bm")
        .wait_for_count(33, "Goblin")
        .wait_for_count(5, "Bolt");
}

#[test]
fn a_clash_names_both_bindings_and_a_key_that_cannot_be_sent_is_refused() {
    let user = user();
    user.write(CONFIG, "[keys]\ncard-add = 'u'");
    let error = refusal(&user, "deck.toml");
    assert!(
        ["config.toml", "`card-add`", "`undo`"]
            .iter()
            .all(|word| error.contains(word)),
        "{error}"
    );
    user.write(CONFIG, "[keys]\ncard-add = 'Ctrl-i'");
    assert!(refusal(&user, "deck.toml").contains("`Ctrl-i`"));
}

#[test]
fn a_theme_in_the_config_wins_over_no_color() {
    let user = user().env("NO_COLOR", "1");
    user.write(crate::sample::CONFIG, "theme = 'nord'");
    assert_ne!(
        colours(&user.start("deck.toml").wait_for("Bolt").screen()),
        []
    );
}
