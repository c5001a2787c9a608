//! Running the real binary, for the benchmarks that measure a whole process.

mod memory;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub fn decklab(home: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_decklab"));
    command
        .env_clear()
        .env("HOME", home)
        .current_dir(home)
        .args(arguments)
        .stdout(Stdio::null());
    command
}

/// The median time that the command takes.
pub fn median_time(mut command: Command, runs: usize) -> Duration {
    let timed = |_| {
        let start = Instant::now();
        assert!(command.status().unwrap().success(), "{command:?} failed");
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..runs).map(timed).collect();
    times.sort();
    times[runs / 2]
}

/// The most memory that the command held, as last seen before it ended.
pub fn peak_mib(mut command: Command) -> Option<f64> {
    let mut child = command.spawn().unwrap();
    let mut peak = None;
    while child.try_wait().unwrap().is_none() {
        peak = memory::peak_mib(child.id()).or(peak);
        std::thread::sleep(Duration::from_micros(200));
    }
    assert!(child.wait().unwrap().success(), "{command:?} failed");
    peak
}

pub fn mib(peak: Option<f64>) -> String {
    peak.map_or("unknown memory".into(), |mib| format!("{mib:.1} MiB"))
}

/// `cargo test --all-targets` runs a benchmark too, without this flag.
pub fn is_wanted() -> bool {
    std::env::args().any(|argument| argument == "--bench")
}
