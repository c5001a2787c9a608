//! Hearing of changes to the open files without polling for them.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::events::{Event, spawn};
use crate::app::message::Msg;

/// An editor's save is several operations; the file is whole once they have stopped this long.
const QUIET: Duration = Duration::from_millis(60);

/// Watches until it is dropped. Where the system cannot watch, saving still notices a change.
pub fn watch(files: Vec<PathBuf>, events: Sender<Event>) -> Option<RecommendedWatcher> {
    // Folders, since most editors replace a file rather than write to it.
    let folders: BTreeSet<PathBuf> = files
        .iter()
        .filter_map(|file| Some(file.parent()?.to_owned()))
        .collect();
    let (touched, touches) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let paths = event
            .into_iter()
            .filter(|event| !event.kind.is_access())
            .flat_map(|event| event.paths);
        paths
            .filter(|path| files.contains(path))
            .for_each(|path| drop(touched.send(path)));
    })
    .ok()?;
    folders
        .iter()
        .for_each(|folder| drop(watcher.watch(folder, RecursiveMode::NonRecursive)));
    spawn("watcher", move || {
        while let Ok(first) = touches.recv() {
            let burst: BTreeSet<PathBuf> =
                std::iter::successors(Some(first), |_| touches.recv_timeout(QUIET).ok()).collect();
            burst
                .into_iter()
                .for_each(|path| drop(events.send(Event::App(Msg::Touched(path)))));
        }
    });
    Some(watcher)
}
