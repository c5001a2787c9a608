//! Runs decklab on a real pty and reads its screen as a user would.
//!
//! Include it with `#[path = "../support/mod.rs"] mod support;`, then
//! `let user = User::new(); let mut terminal = user.start("magic"); terminal.press("+").wait_for("*");`.

#![allow(
    dead_code,
    reason = "several test binaries share this, and each uses a part"
)]

pub mod keys;
mod link;
pub mod process;
pub mod terminal;
pub mod user;

use std::time::{Duration, Instant};

/// Only a failing test waits this long, so it can be generous to a loaded machine.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// Whether the condition comes true in time. For what gives no signal, such as a file or a process.
pub fn comes_true(mut condition: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + PATIENCE;
    while !condition() {
        if Instant::now() > deadline {
            return false;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    true
}
