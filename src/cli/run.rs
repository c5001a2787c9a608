//! Long runs: their seed, their threads and their progress bar.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::SIGINT;

use crate::stats::{Progress, fresh_seed};
use crate::syntax::Problem;

const MAX_GAMES: u64 = 10_000_000_000;
pub const MAX_THREADS: i64 = 1024;

#[derive(Debug, Args)]
#[command(next_help_heading = "Sampling")]
pub struct RunOptions {
    /// How many games to play for each sampled figure
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    pub games: Option<u64>,
    /// Repeat an earlier run; left out, a new seed is made and reported
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many threads to use; the results are the same on any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl RunOptions {
    /// The seed that was given, or a new one on each call.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }

    /// Does the work on the chosen number of threads, with a progress bar if it takes a while.
    pub fn run<T: Send>(&self, work: impl FnOnce(&Progress) -> T + Send) -> Result<T, Problem> {
        let Some(threads) = self.threads else {
            // The global pool starts no thread until one is needed.
            return Ok(with_progress(work));
        };
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build();
        let pool = pool.map_err(|error| Problem::new(error.to_string()).at("--threads"))?;
        Ok(with_progress(|progress| pool.install(|| work(progress))))
    }

    /// The same for a search that Ctrl-C may cut short. `finish` gets its result, or else its best so
    /// far and the news that it was stopped; the program then ends as Ctrl-C would have ended it.
    pub fn search<T: Clone + Send>(
        &self,
        work: impl FnOnce(&Progress, &mut dyn FnMut(&T)) -> Result<T, Problem> + Send,
        finish: impl FnOnce(&T, bool) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let mut so_far = None;
        let (result, is_stopped) = self.run(|progress| {
            // A second Ctrl-C ends the program at once, as does the first if these fail.
            let _ = signal_hook::flag::register_conditional_default(SIGINT, progress.stop_flag());
            let _ = signal_hook::flag::register(SIGINT, progress.stop_flag());
            let result = work(progress, &mut |partial| so_far = Some(partial.clone()));
            let is_stopped = result.is_err() && progress.check().is_err();
            progress.cancel();
            (result, is_stopped)
        })?;
        if !is_stopped {
            return finish(&result?, false);
        }
        so_far.map_or(Ok(()), |best| finish(&best, true))?;
        signal_hook::low_level::emulate_default_handler(SIGINT)
            .map_err(|error| Problem::new(error.to_string()))
    }
}

/// Does the work, showing its progress if standard error is a terminal.
pub fn with_progress<T>(work: impl FnOnce(&Progress) -> T) -> T {
    const STEPS: u64 = 1000;
    let progress = &Progress::default();
    if !std::io::stderr().is_terminal() {
        return work(progress);
    }
    std::thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{bar:40} {percent}% {elapsed}")
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::new(STEPS).with_style(style);
            while finished.recv_timeout(Duration::from_millis(200))
                == Err(RecvTimeoutError::Timeout)
            {
                bar.set_position((progress.fraction() * STEPS as f64) as u64);
            }
            bar.finish_and_clear();
        });
        work(progress)
    })
}
