//! The real binary on a pty of 120x40: its first frame, how soon a key shows, and its memory.
//!
//! `cargo bench --bench dashboard` prints the figures, and fails if one is over its budget.
//! With `-- --beside PROGRAM` it prints JSON for `benches/compare`: decklab's figures and those of bottom.

#[path = "common/memory.rs"]
mod memory;

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use serde::Serialize;
use serde_json::json;
use tempfile::TempDir;

const DECKLAB: &str = env!("CARGO_BIN_EXE_decklab");
const KEY_BUDGET_MS: f64 = 5.0;
const MEMORY_BUDGET_MIB: f64 = 20.0;
const STARTS: usize = 21;
const PRESSES: usize = 40;
/// Longer than a held key takes to repeat, and than the pause between two frames of one job.
const QUIET: Duration = Duration::from_millis(90);
/// Output that follows sooner than this is the same frame, split by the pty.
const SAME_FRAME: Duration = Duration::from_millis(1);
const PATIENCE: Duration = Duration::from_secs(10);

/// A program on a pty, with an empty home. Unlike the tests' terminal, it parses nothing while timing.
struct Program {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<(Instant, Vec<u8>)>,
    first_frame: Duration,
    _keep: (Box<dyn MasterPty + Send>, TempDir),
}

/// The answer to one key.
struct Press {
    first_byte: Duration,
    frame: Duration,
    /// Until the jobs that it started have shown their last figures.
    settled: Duration,
    bytes: usize,
}

impl Program {
    /// Starts it, and waits for a frame with a box's last corner: the screen has been drawn to its foot.
    fn start(line: &[&str]) -> Self {
        let home = TempDir::new().unwrap();
        let pair = native_pty_system()
            .openpty(PtySize {
                rows: 40,
                cols: 120,
                ..PtySize::default()
            })
            .unwrap();
        let mut command = CommandBuilder::from_argv(line.iter().map(Into::into).collect());
        command.env_clear();
        command.cwd(home.path());
        command.env("HOME", home.path());
        command.env("TERM", "xterm-256color");
        command.env("LANG", "C.UTF-8");
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut buffer)
                && sender
                    .send((Instant::now(), buffer[..count].to_vec()))
                    .is_ok()
            {}
        });
        let (mut keyboard, start) = (pair.master.take_writer().unwrap(), Instant::now());
        let child = pair.slave.spawn_command(command).unwrap();
        let mut screen = vt100::Parser::new(40.try_into().unwrap(), 120.try_into().unwrap(), 0);
        let first_frame = loop {
            let (arrival, bytes) = output.recv_timeout(PATIENCE).expect("a first frame");
            screen.process(&bytes);
            // A program that asks where the cursor is would otherwise wait seconds for the reply.
            if bytes.array_windows().any(|sequence| sequence == b"\x1b[6n") {
                keyboard.write_all(b"\x1b[1;1R").unwrap();
            }
            if screen
                .screen()
                .rows(0, 120)
                .skip(37)
                .any(|row| row.contains(['┘', '╯', '┛']))
            {
                break arrival - start;
            }
        };
        Self {
            child,
            keyboard,
            output,
            first_frame,
            _keep: (pair.master, home),
        }
    }

    /// When each piece of output came and its size, until it goes quiet.
    fn rest(&self) -> impl Iterator<Item = (Instant, usize)> {
        std::iter::from_fn(|| self.output.recv_timeout(QUIET).ok())
            .map(|(at, bytes)| (at, bytes.len()))
    }

    fn press(&mut self, key: char) -> Press {
        let start = Instant::now();
        self.keyboard.write_all(key.to_string().as_bytes()).unwrap();
        let (first, bytes) = self
            .output
            .recv_timeout(PATIENCE)
            .expect("an answer to the key");
        let pieces: Vec<_> = [(first, bytes.len())]
            .into_iter()
            .chain(self.rest())
            .collect();
        let frame = pieces
            .chunk_by(|one, next| next.0 - one.0 < SAME_FRAME)
            .next()
            .unwrap();
        Press {
            first_byte: first - start,
            frame: frame[frame.len() - 1].0 - start,
            settled: pieces[pieces.len() - 1].0 - start,
            bytes: pieces.iter().map(|piece| piece.1).sum(),
        }
    }

    /// Presses the keys in turn, again and again.
    fn presses(&mut self, keys: &str) -> Vec<Press> {
        self.rest().for_each(drop);
        keys.chars()
            .cycle()
            .take(PRESSES)
            .map(|key| self.press(key))
            .collect()
    }

    fn peak_mib(&self) -> Option<f64> {
        memory::peak_mib(self.child.process_id()?)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The median and the 95th percentile, in milliseconds.
fn spread(times: impl Iterator<Item = Duration>) -> [f64; 2] {
    let mut times: Vec<Duration> = times.collect();
    times.sort();
    [50, 95].map(|percent| times[(times.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1e3)
}

fn first_frame(line: &[&str]) -> [f64; 2] {
    spread((0..STARTS).map(|_| Program::start(line).first_frame))
}

#[derive(Serialize)]
struct Summary {
    first_frame_ms: f64,
    key_ms: f64,
    memory_mib: Option<f64>,
}

fn summary(line: &[&str]) -> Summary {
    let mut program = Program::start(line);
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
    let (mut program, mut fits) = (Program::start(&line), true);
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

/// Deals hands in the Advice view, and says whether each verdict shows within a frame at 60 a second.
fn verdicts() -> bool {
    let mut program = Program::start(&[DECKLAB, "--seed", "1", "magic"]);
    program.keyboard.write_all(b"4d").unwrap();
    let presses = program.presses("d");
    let [median, p95] = spread(presses.iter().map(|press| press.settled));
    println!("magic: a hand dealt and judged {median:6.2} /{p95:6.2}");
    p95 < 1e3 / 60.0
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
            verdicts() && fits.iter().all(|&fits| fits),
            "a key or the memory is over its budget"
        );
    }
}
