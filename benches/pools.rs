//! A generated pool of Scryfall's size, through the binary: reading it once, and starting up with it.
//!
//! `cargo bench --bench pools` prints the figures, and fails if one is over its budget.

mod common;
#[path = "common/scryfall.rs"]
mod scryfall;

use std::fmt::Write as _;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use common::{decklab, is_wanted, median_time, mib, peak_mib};
use scryfall::{name, write_pool};

const READ_BUDGET_MIB: f64 = 150.0;
const START_BUDGET: Duration = Duration::from_millis(20);
const STARTS: usize = 41;

/// The median time to open the list, and the memory that it takes.
fn start_up(home: &Path) -> (Duration, Option<f64>) {
    let show = || decklab(home, &["show", "list.txt"]);
    (
        median_time(show(), STARTS),
        (0..STARTS)
            .filter_map(|_| peak_mib(show()))
            .reduce(f64::max),
    )
}

fn main() {
    if !is_wanted() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let (home, pool) = (folder.path(), folder.path().join("pool.jsonl"));
    write_pool(&pool);
    let mut list = format!("Commander\n1 {}\n\nDeck\n", name(3));
    (1..100).for_each(|card| writeln!(list, "1 {}", name(card * 361)).unwrap());
    fs::write(home.join("list.txt"), list).unwrap();
    let megabytes = |path: &Path| fs::metadata(path).unwrap().len() as f64 / 1e6;

    let (bare_time, bare_peak) = start_up(home);
    let start = Instant::now();
    let read_peak = peak_mib(decklab(home, &["pool", "add", "pool.jsonl"]));
    println!(
        "pool add, {:.0} MB: {:.2?}, {}",
        megabytes(&pool),
        start.elapsed(),
        mib(read_peak)
    );
    println!(
        "stored: {:.1} MB",
        megabytes(&home.join(".local/share/decklab/pools/magic.pool"))
    );
    let (time, peak) = start_up(home);
    println!(
        "show, 100 cards, no pool: {bare_time:.1?}, {}",
        mib(bare_peak)
    );
    println!("show, 100 cards, pool added: {time:.1?}, {}", mib(peak));
    assert!(
        read_peak.is_none_or(|peak| peak < READ_BUDGET_MIB),
        "reading a pool is over its memory budget"
    );
    assert!(
        time.saturating_sub(bare_time) < START_BUDGET,
        "an added pool slows start-up beyond its budget"
    );
}
