//! A thread for each lane of jobs: one job runs, and of those that wait the newest wins.

use std::collections::HashMap;
use std::sync::mpsc::{self, Sender};

use super::events::{Event, spawn};
use crate::app::jobs::Job;
use crate::app::message::Msg;

pub struct Workers {
    events: Sender<Event>,
    lanes: HashMap<&'static str, Sender<Job>>,
    /// Held back until a frame that is due has gone out, since they can fill every core.
    waiting: Vec<Job>,
}

impl Workers {
    pub fn new(events: Sender<Event>) -> Self {
        Self {
            events,
            lanes: HashMap::new(),
            waiting: Vec::new(),
        }
    }

    pub fn queue(&mut self, job: Job) {
        self.waiting.push(job);
    }

    pub fn start_waiting(&mut self) {
        self.waiting.sort_by_key(|job| !job.quick);
        for job in std::mem::take(&mut self.waiting) {
            self.start(job);
        }
    }

    fn start(&mut self, job: Job) {
        let lane = self.lanes.entry(job.lane).or_insert_with(|| {
            let ((lane, jobs), events) = (mpsc::channel::<Job>(), self.events.clone());
            let quick = job.quick;
            spawn(job.lane, move || {
                give_way_to_keys(quick);
                while let Ok(job) = jobs.recv() {
                    let newest = jobs.try_iter().last().unwrap_or(job);
                    newest
                        .run(&mut |delivery| drop(events.send(Event::App(Msg::Answer(delivery)))));
                }
            });
            lane
        });
        let _ = lane.send(job);
    }
}

/// Lowers this thread's priority, and that of the threads it starts. Only Linux does so by thread.
fn give_way_to_keys(quick: bool) {
    let _niceness = if quick { 2 } else { 6 };
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(_niceness);
}
