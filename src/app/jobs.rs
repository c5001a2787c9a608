//! Work behind the screen. A job is keyed by its inputs, so that an unrelated edit leaves it
//! running and an answer to old inputs is dropped.

use std::any::Any;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::marker::PhantomData;
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, LazyLock, mpsc};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::report::Report;
use crate::stats::Progress;
use crate::syntax::Problem;

pub fn key_of(inputs: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(inputs)
}

/// Names one kind of answer. A pane declares its own as constants, each with a name of its own.
#[derive(Debug)]
pub struct Lane<T> {
    name: &'static str,
    quick: bool,
    answer: PhantomData<fn() -> T>,
}

impl<T> Lane<T> {
    /// For a job that usually ends within a frame: it starts first and has the higher priority.
    pub const fn quick(name: &'static str) -> Self {
        Self {
            quick: true,
            ..Self::slow(name)
        }
    }

    pub const fn slow(name: &'static str) -> Self {
        Self {
            name,
            quick: false,
            answer: PhantomData,
        }
    }
}

/// The game whose card pool has been stored. This job alone is about no deck.
pub const POOL: Lane<String> = Lane::slow("pool");

/// An answer with the report that a command would print for it, which is what gets copied.
#[derive(Clone, Debug)]
pub struct Reported<T> {
    answer: T,
    pub report: Report,
}

impl<T: Clone> Reported<T> {
    pub fn new(answer: T, report: Report) -> Self {
        Self { answer, report }
    }

    pub fn added_to(start: &Report, answer: &T, add: impl FnOnce(&mut Report)) -> Self {
        let mut report = start.clone();
        add(&mut report);
        Self::new(answer.clone(), report)
    }
}

impl<T> Deref for Reported<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.answer
    }
}

type Answer = Result<Box<dyn Any + Send>, Problem>;

/// The latest answer of one lane, and the job that is replacing it.
#[derive(Default)]
struct Entry {
    answer: Option<Answer>,
    key: Option<u64>,
    running: Option<Arc<Progress>>,
    /// The answer is to other inputs.
    stale: bool,
    /// A deck has changed since the inputs were last compared.
    unchecked: bool,
    /// The job ran to its end.
    finished: bool,
}

impl Entry {
    /// Keeps what the job has given. It starts again only for other inputs.
    fn stop(&mut self) {
        if let Some(progress) = self.running.take() {
            progress.cancel();
        }
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        self.stop();
    }
}

/// What is known in one lane.
pub struct Slot<'a, T>(Option<&'a Entry>, PhantomData<fn() -> T>);

impl<T> Clone for Slot<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Slot<'_, T> {}

impl<'a, T: 'static> Slot<'a, T> {
    /// The latest answer, which may be partial or from before the last edit: for drawing.
    pub fn latest(self) -> Option<&'a T> {
        self.0?.answer.as_ref()?.as_ref().ok()?.downcast_ref()
    }

    /// The answer to the present inputs, whole or in part: for acting on.
    pub fn fresh(self) -> Option<&'a T> {
        self.0.filter(|entry| !entry.stale && !entry.unchecked)?;
        self.latest()
    }

    pub fn problem(self) -> Option<&'a Problem> {
        self.0?.answer.as_ref()?.as_ref().err()
    }

    /// Whether the latest answer is all that its job has to give.
    pub fn is_finished(self) -> bool {
        self.0.is_some_and(|entry| entry.finished)
    }

    pub fn is_stale(self) -> bool {
        self.0.is_some_and(|entry| entry.stale)
    }

    /// How far the job is, while it runs.
    pub fn progress(self) -> Option<f64> {
        Some(self.0?.running.as_ref()?.fraction())
    }
}

impl<T: 'static> Slot<'_, Reported<T>> {
    pub fn report(self) -> Option<Report> {
        self.fresh().map(|reported| reported.report.clone())
    }
}

#[derive(Default)]
pub struct Results(BTreeMap<&'static str, Entry>);

impl Results {
    pub fn slot<T>(&self, lane: Lane<T>) -> Slot<'_, T> {
        Slot(self.0.get(lane.name), PhantomData)
    }

    pub fn is_busy(&self) -> bool {
        self.0.values().any(|entry| entry.running.is_some())
    }

    /// Forgets a lane's answer, so that the next plan starts its job again.
    pub fn clear<T>(&mut self, lane: Lane<T>) {
        self.0.remove(lane.name);
    }

    pub fn clear_figures(&mut self) {
        self.0.retain(|&lane, _| lane == POOL.name);
    }

    pub fn stop_figures(&mut self) {
        for (_, entry) in self.0.iter_mut().filter(|(lane, _)| **lane != POOL.name) {
            entry.stop();
        }
    }

    /// Until the next plan has compared their inputs, answers may be about other cards than these.
    pub(super) fn distrust(&mut self) {
        for entry in self.0.values_mut() {
            entry.unchecked = true;
        }
    }

    /// The jobs to start for a plan. A running job that it does not ask for is dropped.
    pub(super) fn reconcile(&mut self, Planner(wishes): Planner) -> Vec<Job> {
        for (lane, entry) in &mut self.0 {
            if entry.running.is_some() && wishes.iter().all(|(_, job)| job.lane != *lane) {
                entry.stop();
                entry.key = None;
            }
        }
        let mut jobs = Vec::new();
        for (key, job) in wishes {
            let entry = self.0.entry(job.lane).or_default();
            entry.unchecked = false;
            if entry.key.replace(key) != Some(key) {
                entry.stop();
                entry.running = Some(job.progress.clone());
                (entry.stale, entry.finished) = (true, false);
                jobs.push(job);
            }
        }
        jobs
    }

    pub(super) fn accept(&mut self, delivery: Delivery) {
        if let Some(entry) = self.0.get_mut(delivery.lane)
            && let Some(running) = &entry.running
            && Arc::ptr_eq(running, &delivery.from)
        {
            entry.answer = Some(delivery.answer);
            (entry.stale, entry.finished) = (false, delivery.last);
            entry.running.take_if(|_| delivery.last);
        }
    }

    #[cfg(test)]
    pub fn stop(&mut self, lane: &str) {
        self.0.get_mut(lane).into_iter().for_each(Entry::stop);
    }

    #[cfg(test)]
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        let answers = self.0.values().flat_map(|entry| &entry.answer);
        answers.filter_map(|answer| answer.as_ref().err())
    }
}

/// An answer on its way to its lane.
pub struct Delivery {
    /// The job has ended.
    pub last: bool,
    lane: &'static str,
    from: Arc<Progress>,
    answer: Answer,
}

type Work = Box<dyn FnOnce(&Progress, &mut dyn FnMut(Answer)) -> Answer + Send>;

pub struct Job {
    /// Jobs of one lane run one at a time, and a newer one replaces one that is waiting.
    pub lane: &'static str,
    pub quick: bool,
    progress: Arc<Progress>,
    work: Work,
}

impl Job {
    pub fn run(self, deliver: &mut dyn FnMut(Delivery)) {
        let (lane, progress) = (self.lane, &self.progress);
        let mut send = |answer, last| {
            let from = progress.clone();
            deliver(Delivery {
                last,
                lane,
                from,
                answer,
            });
        };
        let answer = catch_unwind(AssertUnwindSafe(|| {
            fail_on_request(lane);
            (self.work)(progress, &mut |partial| send(partial, false))
        }));
        if progress.check().is_ok() {
            send(answer.unwrap_or_else(|panic| Err(failure(&*panic))), true);
        }
    }
}

/// Works out an answer from its inputs, and may report partial ones on the way.
type Task<I, T> = fn(&I, &Progress, &mut dyn FnMut(&T)) -> Result<T, Problem>;

/// Collects the jobs whose answers the screen shows, each with the key of its inputs.
#[derive(Default)]
pub struct Planner(Vec<(u64, Job)>);

impl Planner {
    /// Asks for `task` to be done on `inputs`. It is a plain function, so it can depend on nothing else.
    pub fn want<I, T>(&mut self, lane: Lane<T>, inputs: I, task: Task<I, T>)
    where
        I: Hash + Send + 'static,
        T: Clone + Send + 'static,
    {
        let key = key_of(&inputs);
        let work: Work = Box::new(move |progress, report| {
            let mut partial = |partial: &T| report(Ok(Box::new(partial.clone())));
            Ok(Box::new(task(&inputs, progress, &mut partial)?))
        });
        let Lane {
            name: lane, quick, ..
        } = lane;
        let progress = Arc::default();
        self.0.push((
            key,
            Job {
                lane,
                quick,
                progress,
                work,
            },
        ));
    }
}

/// Runs parallel work on all cores but one. With every core busy a key can wait a scheduler tick,
/// however low the priority of the work. What the work tells on its way is passed to `hear`.
pub fn leaving_a_core<T: Send, P: Send>(
    work: impl FnOnce(&mut dyn FnMut(P)) -> T + Send,
    hear: impl FnMut(P),
) -> T {
    static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
        ThreadPoolBuilder::new()
            .num_threads((rayon::current_num_threads() - 1).max(1))
            .build()
            .ok()
    });
    let (tell, told) = mpsc::channel();
    let work = move || work(&mut |news| drop(tell.send(news)));
    std::thread::scope(|scope| {
        let worker = scope.spawn(|| match &*POOL {
            Some(pool) => pool.install(work),
            None => work(),
        });
        told.into_iter().for_each(hear);
        worker.join().unwrap_or_else(|panic| resume_unwind(panic))
    })
}

/// How the cause of a job that panicked begins.
pub const FAILURE: &str = "this failed through a fault in decklab";

fn failure(panic: &(dyn Any + Send)) -> Problem {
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
