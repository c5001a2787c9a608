//! What the dashboard costs a slow link at 120x40, in bytes.

use std::time::{Duration, Instant};

use crate::sample::{Dashboard, user};
use crate::support::comes_true;
use crate::support::keys::SHIFT_TAB;
use crate::support::terminal::Terminal;
use crate::support::user::User;

/// Longer than the wait between two frames of a running job.
const QUIET: Duration = Duration::from_millis(600);
const BYTES_A_SECOND: f64 = 10_000.0;

/// Waits until every job has ended: a starved one is silent too, but is still given some time.
fn settle(terminal: &mut Terminal) {
    let process = terminal.process();
    assert!(comes_true(|| {
        let ticks = process.cpu_ticks();
        terminal.wait_for_quiet(QUIET);
        process.cpu_ticks() == ticks
    }));
}

fn cost_of(terminal: &mut Terminal, key: &str) -> usize {
    let before = terminal.wait_for_quiet(QUIET).bytes_received();
    terminal.press(key).wait_for_bytes(before);
    terminal.wait_for_quiet(QUIET).bytes_received() - before
}

/// Bytes a second over the next stretch, while `meanwhile` is done 30 times a second.
fn rate(terminal: &mut Terminal, seconds: f64, mut meanwhile: impl FnMut(&mut Terminal)) -> f64 {
    let (before, start) = (terminal.bytes_received(), Instant::now());
    while start.elapsed().as_secs_f64() < seconds {
        meanwhile(terminal);
        std::thread::sleep(Duration::from_millis(33));
    }
    (terminal.bytes_received() - before) as f64 / start.elapsed().as_secs_f64()
}

#[test]
fn idle_it_sends_nothing_asks_nothing_and_takes_no_cpu() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    settle(terminal.press("+").wait_for("46.8%"));
    let stays_still = |_| {
        let ticks = terminal.process().cpu_ticks();
        assert_eq!(rate(&mut terminal, 1.5, |_| {}), 0.0);
        terminal.process().cpu_ticks() == ticks
    };
    // The few microseconds of a check for a dead terminal can complete a tick, but not twice running.
    assert!((0..2).any(stays_still));
    // The cursor's position, the device, the keyboard protocol, the colours.
    let queries = ["\x1b[6n", "\x1b[c", "\x1b[>", "\x1b[?u", "\x1b]1", "\x1bP"];
    assert!(
        queries
            .iter()
            .all(|query| !terminal.output().contains(query))
    );
}

fn assert_keys_are_cheap(deck: &str) {
    // A job that a loaded machine starves draws its progress too, which only ever adds bytes.
    const TRIES: usize = 3;
    let mut seen = Vec::new();
    let is_cheap = |_| {
        let user = User::new();
        let mut terminal = user.start(&format!("{deck} --seed 1"));
        let costs = ["j", "+"].map(|key| cost_of(&mut terminal, key));
        seen.push(costs);
        costs[0] <= 200 && costs[1] <= 2048
    };
    assert!((0..TRIES).any(is_cheap), "the bytes for j and +: {seen:?}");
}

#[test]
fn a_move_and_an_edit_are_cheap_in_the_default_deck() {
    assert_keys_are_cheap("");
}

#[test]
fn a_move_and_an_edit_are_cheap_in_a_magic_deck() {
    assert_keys_are_cheap("magic");
}

#[test]
fn autoplay_and_a_long_run_keep_to_the_link() {
    let user = User::new();
    // A theme with a background costs the most.
    let mut terminal = user.start("aggro --seed 1 --threads 1 --theme nord");
    // The speed is the last of the Game pane's values.
    terminal
        .press(SHIFT_TAB)
        .press("G++++++++p")
        .wait_for("Turn 3");
    let autoplay = rate(&mut terminal, 2.0, |_| {});
    terminal.press("3").wait_for("Control");
    let long_run = rate(&mut terminal, 2.0, |_| {});
    assert!(
        [autoplay, long_run]
            .iter()
            .all(|rate| (1.0..=BYTES_A_SECOND).contains(rate)),
        "{autoplay} {long_run}"
    );
}

#[test]
fn a_held_key_builds_no_backlog() {
    let user = user();
    let mut terminal = user.start("deck.toml");
    settle(&mut terminal);
    terminal.set_link_speed(Some(BYTES_A_SECOND as usize));
    let mut count = 4;
    rate(&mut terminal, 2.0, |terminal| {
        terminal.press("+");
        count += 1;
    });
    let released = terminal.bytes_received();
    terminal.wait_for_count(count, "Bolt");
    let backlog = terminal.bytes_received() - released;
    assert!(
        backlog < BYTES_A_SECOND as usize,
        "{backlog} bytes came after the key was let go"
    );
}
