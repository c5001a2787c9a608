//! The deck that most tests open, and ways to see what has become of it.

use std::fs;

use crate::support::comes_true;
use crate::support::terminal::Terminal;
use crate::support::user::User;

pub const DECK: &str = r#"# Burn, as played on Fridays.
format = 1
name = "Sample"
game = "magic"

[[cards]]
name = "Bolt" # never fewer than four
count = 4
cost = "{R}"
tags = ["burn", "key"]

[[cards]]
name = "Goblin"
count = 32
cost = "{R}"
tags = ["creature"]

[[cards]]
name = "Mountain"
count = 24
makes = "R"
tags = ["land"]
"#;
pub const CONFIG: &str = ".config/decklab/config.toml";
pub const RECOVERY: &str = ".local/state/decklab/recovery";

pub fn with_bolts(count: u32) -> String {
    DECK.replace("count = 4\n", &format!("count = {count}\n"))
}

/// A user who has the deck in `deck.toml`.
pub fn user() -> User {
    let user = User::new();
    user.write("deck.toml", DECK);
    user
}

/// A Commander list of 100 cards, 37 of them lands.
pub fn hundred_cards() -> String {
    let spells: String = (1..=62)
        .map(|number| format!("1 Wandering Spirit {number:02}th (ABC) {number}\n"))
        .collect();
    format!("Commander\n1 Queen of Thorns\n\nDeck\n37 Forest\n{spells}")
}

/// Whether the screen has the count, then the name.
pub fn lists(screen: &str, count: u32, name: &str) -> bool {
    screen.match_indices(name).any(|(start, _)| {
        let before = screen[..start].trim_end_matches(' ');
        before
            .rsplit(|letter: char| !letter.is_ascii_digit())
            .next()
            == Some(&count.to_string())
    })
}

pub trait Dashboard {
    fn wait_for_count(&mut self, count: u32, name: &str) -> &mut Self;
    /// Quits a dashboard that has nothing to ask, and checks how it leaves.
    fn quit(&mut self);
}

impl Dashboard for Terminal {
    #[track_caller]
    fn wait_for_count(&mut self, count: u32, name: &str) -> &mut Self {
        self.wait_until(&format!("{count} {name}"), |screen| {
            lists(screen, count, name)
        })
    }

    #[track_caller]
    fn quit(&mut self) {
        assert_eq!(self.press("q").wait_for_exit(), 0);
        self.assert_restored();
    }
}

pub fn names_in(user: &User, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(user.path(folder))
        .into_iter()
        .flatten()
        .flatten();
    entries
        .map(|entry| entry.file_name().into_string().unwrap())
        .collect()
}

#[track_caller]
pub fn wait_for_draft(user: &User, text: &str) {
    let has_it = |name: &String| {
        name.ends_with(".toml")
            && fs::read_to_string(user.path(RECOVERY).join(name))
                .is_ok_and(|draft| draft.contains(text))
    };
    assert!(
        comes_true(|| names_in(user, RECOVERY).iter().any(has_it)),
        "no recovery file holds `{text}`"
    );
}

#[track_caller]
pub fn kill(mut terminal: Terminal) {
    assert!(terminal.process().signal("KILL"));
    terminal.wait_for_exit();
}

/// What decklab says when it will not start.
#[track_caller]
pub fn refusal(user: &User, arguments: &str) -> String {
    let mut terminal = user.shell(&format!("exec \"$DECKLAB\" {arguments}"));
    assert_eq!(terminal.wait_for_exit(), 1);
    terminal.assert_restored();
    terminal.output()
}
