//! Hearing of changes to the open files without polling for them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::events::{Event, spawn};
use crate::app::message::Msg;

/// An editor's save is several operations; the file is whole once they have stopped this long.
const QUIET: Duration = Duration::from_millis(60);

pub type Watch = Arc<Mutex<RecommendedWatcher>>;

/// Watches until it is dropped. Where the system cannot watch, saving still notices a change.
pub fn watch(files: Vec<PathBuf>, events: Sender<Event>) -> Option<Watch> {
    let ((touched, touches), known) = (mpsc::channel(), files.clone());
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let changes = event.into_iter().filter(|event| !event.kind.is_access());
        for path in changes.flat_map(|event| event.paths) {
            // A folder that comes or goes touches the files under it.
            for file in known.iter().filter(|file| file.starts_with(&path)) {
                let _ = touched.send(file.clone());
            }
        }
    })
    .ok()?;
    let mut folders = BTreeSet::new();
    watch_folders(&mut watcher, &files, &mut folders);
    let watch = Arc::new(Mutex::new(watcher));
    let watcher = Arc::downgrade(&watch);
    spawn("watcher", move || {
        while let Ok(first) = touches.recv() {
            let next = |_: &_| touches.recv_timeout(QUIET).ok();
            let burst: BTreeSet<PathBuf> = std::iter::successors(Some(first), next).collect();
            watch_folders(&mut *watcher.upgrade()?.lock().ok()?, &files, &mut folders);
            for path in burst {
                events.send(Event::App(Msg::Touched(path))).ok()?;
            }
        }
        Some(())
    });
    Some(watch)
}

/// Folders, since most editors replace a file rather than write to it. For one that is gone, the
/// nearest above it, which hears when it comes back.
fn watch_folders(watcher: &mut impl Watcher, files: &[PathBuf], watched: &mut BTreeSet<PathBuf>) {
    let nearest = |file: &PathBuf| {
        file.ancestors()
            .skip(1)
            .find(|up| up.is_dir())
            .map(Path::to_owned)
    };
    let folders = || files.iter().filter_map(nearest).collect::<BTreeSet<_>>();
    loop {
        let old = std::mem::replace(watched, folders());
        for folder in old.difference(watched) {
            let _ = watcher.unwatch(folder);
        }
        // Again even if it is watched, since it may be a new folder of the same name.
        for folder in &*watched {
            let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        if *watched == folders() {
            return;
        }
    }
}
