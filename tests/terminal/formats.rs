//! Files that the first release wrote, which every later one must open. Never edit the fixtures.

use vt100::Color;

use crate::sample::{CONFIG, Dashboard, RECOVERY, user};
use crate::settings::wait_for_background;
use crate::support::keys::ctrl;
use crate::support::user::User;

#[test]
fn a_config_of_format_1_opens() {
    let user = user().env("COLORTERM", "truecolor");
    user.write(CONFIG, include_str!("../fixtures/formats/config-v1.toml"));
    let mut terminal = user.start("deck.toml");
    wait_for_background(&mut terminal, Color::Rgb(0x2e, 0x34, 0x40));
    terminal
        .press("+++")
        .wait_for_count(7, "Bolt")
        .press(ctrl('b'))
        .wait_for_count(6, "Bolt");
    assert!(terminal.output().is_ascii() && !terminal.left_changed().contains(&"mouse reports"));
}

#[test]
fn a_theme_of_format_1_opens() {
    let user = user().env("COLORTERM", "truecolor");
    user.write(
        ".config/decklab/themes/old.toml",
        include_str!("../fixtures/formats/theme-v1.toml"),
    );
    wait_for_background(
        &mut user.start("deck.toml --theme old"),
        Color::Rgb(0x10, 0x20, 0x30),
    );
}

#[test]
fn a_recovery_file_of_format_1_is_found_by_its_name_and_opens() {
    let user = User::new();
    let name = format!("{RECOVERY}/e6c1f72ac6b85df9-5e55104-0.toml");
    user.write(&name, include_str!("../fixtures/formats/recovery-v1.toml"));
    user.start("")
        .wait_for("Recovered")
        .wait_for_count(7, "Heirloom");
}
