//! Dropped connections, signals, panics and job control.

use crate::sample::{DECK, Dashboard, kill, user, wait_for_draft};
use crate::support::comes_true;
use crate::support::keys::ctrl;
use crate::support::process::Process;
use crate::support::terminal::Terminal;
use crate::support::user::{DECKLAB, User};

#[track_caller]
fn assert_recovers(user: &User, bolts: u32) {
    assert_eq!(user.read("deck.toml"), DECK);
    user.start("deck.toml")
        .wait_for("Recovered")
        .wait_for_count(bolts, "Bolt")
        .wait_for("Sample*");
}

#[test]
fn a_dropped_connection_ends_the_program_and_loses_nothing() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    terminal.press("p+").wait_for_count(5, "Bolt");

    terminal.hang_up();
    // By SIGHUP or by a failed write, whichever comes first; a panic would give 101.
    assert!([129, 1].contains(&terminal.wait_for_exit()));

    assert!(terminal.process().is_gone());
    assert_recovers(&user, 5);
}

#[test]
fn a_dropped_connection_that_sends_no_signal_leaves_nothing_spinning() {
    let user = user();
    // Only the leader of the session gets SIGHUP, and this one does not pass it on.
    let mut terminal =
        user.shell(r#"trap '' HUP; sh -c 'echo $$ > pid; exec "$DECKLAB" deck.toml'; exit $?"#);
    terminal
        .wait_for_dashboard()
        .press("+")
        .wait_for_count(5, "Bolt");
    terminal.hang_up();
    let decklab = Process(user.read("pid").trim().parse().unwrap());
    assert!(
        comes_true(|| decklab.is_gone()) || !decklab.signal("KILL"),
        "it was still running"
    );
    assert_recovers(&user, 5);
}

#[test]
fn a_signal_restores_the_terminal_and_loses_nothing() {
    for (signal, status) in [("TERM", 143), ("INT", 130), ("HUP", 129), ("QUIT", 131)] {
        let user = user();
        let mut terminal = user.start("deck.toml");
        terminal
            .press("+")
            .wait_for_count(5, "Bolt")
            .process()
            .signal(signal);
        assert_eq!(terminal.wait_for_exit(), status);
        terminal.assert_restored();
        assert_recovers(&user, 5);
    }
}

#[test]
fn sigkill_cannot_restore_the_terminal_but_the_edit_is_kept() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    terminal.press("+");
    wait_for_draft(&user, "count = 5");
    terminal.process().signal("KILL");
    terminal.wait_for_exit();
    assert!(terminal.left_changed().contains(&"raw mode"));
    assert_recovers(&user, 5);
}

#[test]
fn edits_typed_into_a_stalled_link_are_kept_and_a_signal_still_ends_it() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    terminal.stall();
    // Each redraws the whole screen, which is several times what the pty can hold.
    for count in 5..=30 {
        terminal.press(ctrl('l') + "+");
        wait_for_draft(&user, &format!("count = {count}\n"));
    }
    terminal.process().signal("TERM");
    assert_eq!(terminal.wait_for_exit(), 143);
    assert!(!terminal.left_changed().contains(&"raw mode"));
    assert_recovers(&user, 30);
}

#[test]
#[cfg(debug_assertions)]
fn a_panic_in_a_worker_is_a_message_in_its_pane() {
    let user = user().env("DECKLAB_FAIL_JOB", "figures");
    let mut terminal = user.start("deck.toml");
    terminal
        .wait_for("a fault in decklab")
        .press("+")
        .wait_for_count(5, "Bolt");
    terminal.press(ctrl('s')).wait_for("Saved").quit();
    assert!(!terminal.output().contains("panicked"));
}

/// Starts a command under a shell with job control and suspends it.
fn suspended(user: &User, command: &str) -> (Terminal, Process) {
    let mut terminal = user.spawn("sh", &["-i"]);
    terminal
        .wait_for("prompt>")
        .press(format!("{command}\r"))
        .wait_for_dashboard();
    let job = terminal.press("+").wait_for_count(5, "Bolt").foreground();
    terminal.press(ctrl('z')).wait_for("Stopped");
    assert!(job.is_stopped());
    (terminal, job)
}

#[test]
fn ctrl_z_gives_the_shell_its_terminal_and_fg_repaints() {
    for command in ["$DECKLAB deck.toml", "sh -c '$DECKLAB deck.toml; exit'"] {
        let user = user().env("PS1", "prompt> ");
        let (mut terminal, job) = suspended(&user, command);
        terminal.assert_restored();
        terminal
            .resize(100, 30)
            .press("fg\r")
            .wait_for_dashboard()
            .wait_for_count(5, "Bolt");
        terminal.press("+").wait_for_count(6, "Bolt").press("qd");
        assert!(comes_true(|| job.is_gone()));
        assert_eq!(terminal.press("exit\r").wait_for_exit(), 0);
        terminal.assert_restored();
    }
}

#[test]
fn a_suspended_dashboard_ends_with_its_connection() {
    let user = user().env("PS1", "prompt> ");
    let (mut terminal, job) = suspended(&user, "$DECKLAB deck.toml");
    terminal.hang_up();
    assert!(
        comes_true(|| job.is_gone()) || !job.signal("KILL"),
        "it was still there"
    );
    assert_recovers(&user, 5);
}

#[test]
fn ctrl_z_with_no_shell_to_return_to_carries_on() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    terminal.press(ctrl('z') + "+").wait_for_count(5, "Bolt");
    assert!(terminal.left_changed().contains(&"raw mode"));
    kill(terminal);
}

#[test]
fn without_a_terminal_it_says_what_to_do() {
    let user = user();
    let mut command = assert_cmd::Command::new(DECKLAB);
    let run = command
        .env_clear()
        .env("HOME", user.path(""))
        .assert()
        .code(1)
        .stdout("");
    let error = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(
        error.contains("ssh -t") && error.contains("decklab odds"),
        "{error}"
    );
}
