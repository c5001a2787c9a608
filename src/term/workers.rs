//! A thread for each lane of jobs: one job runs, and of those that wait the newest wins.

use std::collections::HashMap;
use std::sync::mpsc::{self, Sender};

use super::events::{Event, spawn};
use crate::app::jobs::Job;
use crate::app::message::Msg;

pub struct Workers {
    events: Sender<Event>,
    lanes: HashMap<&'static str, Sender<Job>>,
    /// Held back until the frame is drawn, since they fill every core.
    slow: Vec<Job>,
}

impl Workers {
    pub fn new(events: Sender<Event>) -> Self {
        Self { events, lanes: HashMap::new(), slow: Vec::new() }
    }

    pub fn run(&mut self, job: Job) {
        if job.quick { self.start(job) } else { self.slow.push(job) }
    }

    pub fn start_slow_jobs(&mut self) {
        std::mem::take(&mut self.slow).into_iter().for_each(|job| self.start(job));
    }

    fn start(&mut self, job: Job) {
        let lane = self.lanes.entry(job.lane).or_insert_with(|| {
            let ((lane, jobs), events) = (mpsc::channel::<Job>(), self.events.clone());
            spawn(job.lane, move || {
                give_way_to_keys();
                while let Ok(job) = jobs.recv() {
                    let newest = jobs.try_iter().last().unwrap_or(job);
                    newest.run(&mut |delivery| drop(events.send(Event::App(Msg::Answer(delivery)))));
                }
            });
            lane
        });
        let _ = lane.send(job);
    }
}

/// Lowers this thread's priority, and that of the threads it starts. Only Linux does so by thread.
fn give_way_to_keys() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(4);
}
