//! Work behind the screen. A job is keyed by its inputs, so that an unrelated edit leaves it
//! running and an answer to old inputs is dropped.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::results::Results;
use crate::stats::Progress;
use crate::syntax::Problem;

pub fn key_of(inputs: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(inputs)
}

/// The latest answer of one kind, and the job that is replacing it.
#[derive(Debug)]
pub struct Slot<T> {
    value: Option<T>,
    pub(super) state: SlotState,
}

#[derive(Debug, Default)]
pub struct SlotState {
    key: Option<u64>,
    problem: Option<Problem>,
    /// The value answers other inputs.
    stale: bool,
    /// A deck has changed since the inputs were last compared.
    doubted: bool,
    /// The job ran to its end.
    finished: bool,
    running: Option<Arc<Progress>>,
    /// The screen asked for it in the latest plan.
    wanted: bool,
}

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self {
            value: None,
            state: SlotState::default(),
        }
    }
}

impl<T> Slot<T> {
    /// The latest answer, which may be partial or from before the last edit.
    pub fn latest(&self) -> Option<&T> {
        self.value.as_ref()
    }

    /// The answer to the present inputs, whole or in part.
    pub fn fresh(&self) -> Option<&T> {
        self.value
            .as_ref()
            .filter(|_| !self.state.stale && !self.state.doubted)
    }

    /// Whether the latest answer is all that its job has to give.
    pub fn is_finished(&self) -> bool {
        self.state.finished
    }

    pub fn problem(&self) -> Option<&Problem> {
        self.state.problem()
    }

    /// Takes the outcome of a job that has ended, for one that is asked for once and acted on.
    pub fn take(&mut self) -> Option<Result<T, Problem>> {
        if self.state.is_running() {
            return None;
        }
        self.value
            .take()
            .map(Ok)
            .or(self.state.problem.take().map(Err))
    }

    pub fn is_stale(&self) -> bool {
        self.state.stale
    }

    /// How far the job is, while it runs.
    pub fn progress(&self) -> Option<f64> {
        self.state
            .running
            .as_ref()
            .map(|progress| progress.fraction())
    }
}

impl SlotState {
    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub(super) fn doubt(&mut self) {
        self.doubted = true;
    }

    /// Stops the job and keeps what it has given. It starts again only for other inputs.
    pub fn stop(&mut self) {
        self.running
            .take()
            .into_iter()
            .for_each(|progress| progress.cancel());
    }

    /// Ends a plan: a job that the screen no longer shows is dropped.
    pub(super) fn settle(&mut self) {
        if !std::mem::take(&mut self.wanted) && self.is_running() {
            self.forget();
        }
    }

    /// Makes the next plan start the job again.
    pub fn forget(&mut self) {
        self.stop();
        self.key = None;
    }
}

/// An answer on its way to its slot.
pub struct Delivery {
    /// The job has ended.
    pub last: bool,
    store: Box<dyn FnOnce(&mut Results) + Send>,
}

impl Delivery {
    pub fn store(self, results: &mut Results) {
        (self.store)(results);
    }
}

type Work = Box<dyn FnOnce(&mut dyn FnMut(Delivery)) + Send>;

pub struct Job {
    /// Jobs of one lane run one at a time, and a newer one replaces one that is waiting.
    pub lane: &'static str,
    /// It usually ends within a frame, so it starts first and has the higher priority.
    pub quick: bool,
    work: Work,
}

impl Job {
    pub fn run(self, deliver: &mut dyn FnMut(Delivery)) {
        (self.work)(deliver);
    }
}

/// Names a slot of [`Results`].
pub struct Lane<T> {
    pub name: &'static str,
    pub quick: bool,
    pub slot: fn(&mut Results) -> &mut Slot<T>,
}

/// Works out an answer from its inputs, and may report partial ones on the way.
type Task<I, T> = fn(&I, &Progress, &mut dyn FnMut(&T)) -> Result<T, Problem>;

/// Collects the jobs that the screen needs and does not have.
pub struct Planner<'a> {
    pub results: &'a mut Results,
    pub jobs: Vec<Job>,
}

impl Planner<'_> {
    /// Asks for `work` to be done on `inputs`. It is a plain function, so it can depend on nothing else.
    pub fn want<I, T>(&mut self, lane: Lane<T>, inputs: I, work: Task<I, T>)
    where
        I: Hash + Send + 'static,
        T: Clone + Send + 'static,
    {
        let (key, slot) = (key_of(&inputs), (lane.slot)(self.results));
        (slot.state.wanted, slot.state.doubted) = (true, false);
        if slot.state.key == Some(key) {
            return;
        }
        slot.state.stop();
        slot.state.finished = false;
        let progress = Arc::new(Progress::default());
        (slot.state.key, slot.state.stale, slot.state.running) =
            (Some(key), true, Some(progress.clone()));
        let work = move |deliver: &mut dyn FnMut(Delivery)| {
            let mut send = |answer: Result<T, Problem>, last: bool| {
                let progress = progress.clone();
                let store = move |results: &mut Results| {
                    (lane.slot)(results).accept(&progress, answer, last)
                };
                deliver(Delivery {
                    last,
                    store: Box::new(store),
                });
            };
            let answer = catch_unwind(AssertUnwindSafe(|| {
                fail_on_request(lane.name);
                work(&inputs, &progress, &mut |partial| {
                    send(Ok(partial.clone()), false)
                })
            }));
            if progress.check().is_ok() {
                send(answer.unwrap_or_else(|panic| Err(failure(&*panic))), true);
            }
        };
        self.jobs.push(Job {
            lane: lane.name,
            quick: lane.quick,
            work: Box::new(work),
        });
    }
}

impl<T> Slot<T> {
    fn accept(&mut self, from: &Arc<Progress>, answer: Result<T, Problem>, last: bool) {
        if !self
            .state
            .running
            .as_ref()
            .is_some_and(|running| Arc::ptr_eq(running, from))
        {
            return;
        }
        (self.value, self.state.problem) = match answer {
            Ok(value) => (Some(value), None),
            Err(problem) => (None, Some(problem)),
        };
        (self.state.stale, self.state.finished) = (false, last);
        self.state.running.take_if(|_| last);
    }
}

/// Runs parallel work on all cores but one. With every core busy a key can wait a scheduler tick,
/// however low the priority of the work.
pub fn leaving_a_core<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
        ThreadPoolBuilder::new()
            .num_threads((rayon::current_num_threads() - 1).max(1))
            .build()
            .ok()
    });
    match &*POOL {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

/// How the cause of a job that panicked begins.
pub const FAILURE: &str = "this failed through a fault in decklab";

fn failure(panic: &(dyn std::any::Any + Send)) -> Problem {
    let text = panic
        .downcast_ref::<String>()
        .map(String::as_str)
        .or(panic.downcast_ref::<&str>().copied());
    Problem::new(format!(
        "{FAILURE}; your deck is safe ({})",
        text.unwrap_or("no details")
    ))
}

/// Lets a test of a debug build see what a worker's panic does to a real terminal.
fn fail_on_request(lane: &str) {
    debug_assert!(
        std::env::var_os("DECKLAB_FAIL_JOB").is_none_or(|failing| failing != lane),
        "asked to fail"
    );
}
