//! The manual's walkthroughs and pictures, on the real binary in a real terminal.
#![cfg(unix)]

mod jobs;
mod pictures;
#[path = "../support/mod.rs"]
mod support;

use std::path::PathBuf;

use support::keys;

fn docs(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("docs")
        .join(name)
}

/// The bytes of a key by its name in the manual; any other word stands for itself.
fn bytes_of(key: &str) -> String {
    match (
        key,
        key.strip_prefix("Ctrl-")
            .and_then(|letter| letter.parse().ok()),
    ) {
        (_, Some(letter)) => return keys::ctrl(letter),
        ("Enter", _) => keys::ENTER,
        ("Esc", _) => keys::ESC,
        ("Tab", _) => keys::TAB,
        ("Shift-Tab", _) => keys::SHIFT_TAB,
        ("Down", _) => keys::DOWN,
        ("Space", _) => " ",
        _ => key,
    }
    .to_owned()
}
