//! The real binary on a pty of 120x40: its first frame, how soon a key shows, and its memory.
//!
//! `cargo bench --bench dashboard` prints the figures, and fails if one is over its budget.
//! With `-- --beside PROGRAM` it prints JSON for `benches/compare`: decklab's figures and those of bottom.

#[path = "common/memory.rs"]
mod memory;
#[path = "common/pty.rs"]
mod pty;
#[path = "common/scryfall.rs"]
mod scryfall;

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use pty::{Press, Program, spread};
use serde::Serialize;
use serde_json::json;
use tempfile::TempDir;

const DECKLAB: &str = env!("CARGO_BIN_EXE_decklab");
const KEY_BUDGET_MS: f64 = 5.0;
/// At 60 a second.
const FRAME_MS: f64 = 1e3 / 60.0;
const MEMORY_BUDGET_MIB: f64 = 20.0;
const STARTS: usize = 21;

fn start(line: &[&str]) -> Program {
    Program::start(line, TempDir::new().unwrap())
}

fn first_frame(line: &[&str]) -> [f64; 2] {
    spread((0..STARTS).map(|_| start(line).first_frame))
}

#[derive(Serialize)]
struct Summary {
    first_frame_ms: f64,
    key_ms: f64,
    memory_mib: Option<f64>,
}

fn summary(line: &[&str]) -> Summary {
    let mut program = start(line);
    let [key_ms, _] = spread(program.presses("jk").iter().map(|press| press.first_byte));
    let memory_mib = program.peak_mib();
    drop(program);
    Summary {
        first_frame_ms: first_frame(line)[0],
        key_ms,
        memory_mib,
    }
}

/// Prints one deck's figures, and says whether they are within the budgets.
fn report(deck: Option<&str>) -> bool {
    let line: Vec<&str> = [DECKLAB, "--seed", "1"].into_iter().chain(deck).collect();
    let show = |[median, p95]: [f64; 2]| format!("{median:6.2} /{p95:6.2}");
    println!(
        "{}: first frame {}",
        deck.unwrap_or("the default deck"),
        show(first_frame(&line))
    );
    let (mut program, mut fits) = (start(&line), true);
    // Backspace takes the turns back, since a game that has ended answers no more.
    for (name, keys) in [
        ("j k", "jk"),
        ("+ -", "+-"),
        ("Space", "    \x7f\x7f\x7f\x7f"),
    ] {
        let presses = program.presses(keys);
        let times = |time: fn(&Press) -> Duration| spread(presses.iter().map(time));
        let frame = times(|press| press.frame);
        println!(
            "  {name:5}  first byte {}  frame {}  settled {}  at most {} bytes",
            show(times(|press| press.first_byte)),
            show(frame),
            show(times(|press| press.settled)),
            presses.iter().map(|press| press.bytes).max().unwrap_or(0),
        );
        fits &= frame[1] < KEY_BUDGET_MS;
    }
    let peak = program
        .peak_mib()
        .inspect(|peak| println!("  at most {peak:.1} MiB resident"));
    fits && peak.is_none_or(|peak| peak < MEMORY_BUDGET_MIB)
}

/// Deals hands in the Advice view, and says whether each verdict shows within a frame.
fn verdicts() -> bool {
    let mut program = start(&[DECKLAB, "--seed", "1", "magic"]);
    program.keyboard.write_all(b"4d").unwrap();
    let presses = program.presses("d");
    let [median, p95] = spread(presses.iter().map(|press| press.settled));
    println!("magic: a hand dealt and judged {median:6.2} /{p95:6.2}");
    p95 < FRAME_MS
}

/// Opens the browser on a pool of Scryfall's size and types in it, and says whether each key shows within a frame.
fn browser() -> bool {
    let home = TempDir::new().unwrap();
    scryfall::write_pool(&home.path().join("pool.jsonl"));
    let mut add = Command::new(DECKLAB);
    add.env_clear().env("HOME", home.path()).current_dir(&home);
    add.args(["pool", "add", "pool.jsonl"])
        .stdout(Stdio::null());
    assert!(add.status().unwrap().success());
    let mut program = Program::start(&[DECKLAB, "--seed", "1", "magic"], home);
    program.presses("jk");
    let start = Instant::now();
    program.keyboard.write_all(b"B").unwrap();
    let opens = program.next_output() - start;
    // The rest of that frame comes at once, and the list later.
    let mut later = std::iter::repeat_with(|| program.next_output() - start);
    let listed = later
        .find(|&time| time > opens + Duration::from_millis(10))
        .unwrap();
    let presses = program.presses("gains\x7f\x7f\x7f\x7f\x7f");
    let [median, p95] = spread(presses.iter().map(|press| press.frame));
    let [opens, listed] = [opens, listed].map(|time| time.as_secs_f64() * 1e3);
    println!("the browser: opens {opens:.2}, listed {listed:.0}, a letter {median:6.2} /{p95:6.2}");
    if let Some(peak) = program.peak_mib() {
        println!("  at most {peak:.1} MiB resident");
    }
    opens.max(p95) < FRAME_MS
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    if let Some([_, peer]) = arguments
        .array_windows()
        .find(|[flag, _]| flag == "--beside")
    {
        println!(
            "{}",
            json!({"ours": summary(&[DECKLAB]), "peer": summary(&[peer])})
        );
    // `cargo test --all-targets` runs this too, without the flag.
    } else if arguments.iter().any(|argument| argument == "--bench") {
        println!("milliseconds, as median / 95th percentile");
        let fits = [None, Some("commander"), Some("aggro")].map(report);
        assert!(
            verdicts() & browser() && fits.iter().all(|&fits| fits),
            "a key or the memory is over its budget"
        );
    }
}
