//! The dashboard on a real pty.

#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

#[test]
fn quitting_restores_the_terminal() {
    let user = support::user::User::new();
    let mut terminal = user.start("magic");
    assert_eq!(terminal.wait_for("%").press("q").wait_for_exit(), 0);
    terminal.assert_restored();
}
