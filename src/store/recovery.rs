//! Unsaved edits, kept where a dropped connection cannot lose them.
//!
//! Each dashboard writes a file of its own for each edited file, so that two on one deck never
//! overwrite each other, and holds a lock that tells the others that it is still running.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::config::{FORMAT, parse};
use super::{Origin, files};
use crate::deck::Text;
use crate::stats::fresh_seed;
use crate::syntax::Problem;

/// The contents of a recovery file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    format: u32,
    /// A path, `bundled:NAME`, or `unsaved` for a deck that has no file yet.
    of: String,
    /// The text that the edits started from.
    pub base: String,
    pub text: String,
}

impl Draft {
    pub fn new(origin: &Origin, base: &str, text: &str) -> Self {
        Self {
            format: FORMAT,
            of: subject(origin),
            base: base.to_owned(),
            text: text.to_owned(),
        }
    }
}

fn subject(origin: &Origin) -> String {
    match origin {
        Origin::File(path) => path.display().to_string(),
        Origin::Bundled(name) => format!("bundled:{name}"),
        Origin::Nowhere => "unsaved".into(),
    }
}

/// The start of a recovery file's name: FNV-1a, since the standard hashers may change.
fn prefix(subject: &str) -> String {
    let hash = subject
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
    format!("{hash:016x}")
}

fn is_held(lock: &Path) -> bool {
    File::open(lock).is_ok_and(|lock| lock.try_lock_shared().is_err())
}

/// Edits that an earlier or another dashboard left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub draft: Draft,
    pub path: PathBuf,
    /// The dashboard that made them has not ended, or has not yet noticed its dead connection.
    pub still_running: bool,
}

/// The folder of recovery files, as one dashboard sees it.
#[derive(Clone, Debug)]
pub struct Drafts {
    folder: PathBuf,
    session: String,
}

impl Drafts {
    fn lock_path(&self, session: &str) -> PathBuf {
        self.folder.join(format!("{session}.lock"))
    }

    /// The newest edits that another dashboard left for this file. Unreadable files stay untouched.
    pub fn find(&self, origin: &Origin) -> Option<Found> {
        let subject = subject(origin);
        let start = prefix(&subject);
        let candidate = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let session = name
                .strip_prefix(&start)?
                .split('-')
                .nth(1)
                .filter(|session| *session != self.session)?;
            let path = entry.path();
            let draft: Draft = parse(&Text::new("", fs::read_to_string(&path).ok()?)).ok()?;
            let lock = self.lock_path(session);
            let still_running = is_held(&lock);
            if !still_running {
                let _ = fs::remove_file(lock);
            }
            (draft.of == subject).then_some((
                entry.metadata().ok()?.modified().ok()?,
                Found {
                    draft,
                    path,
                    still_running,
                },
            ))
        };
        fs::read_dir(&self.folder)
            .ok()?
            .flatten()
            .filter_map(candidate)
            .max_by_key(|(time, _)| *time)
            .map(|(_, found)| found)
    }
}

/// One dashboard's own recovery files.
pub struct Recovery {
    pub drafts: Drafts,
    lock: Option<File>,
    /// Our recovery file for each of the dashboard's files.
    written: BTreeMap<usize, PathBuf>,
}

impl Recovery {
    pub fn new(state: &Path) -> Self {
        let drafts = Drafts {
            folder: state.join("recovery"),
            session: format!("{:x}", fresh_seed()),
        };
        Self {
            drafts,
            lock: None,
            written: BTreeMap::new(),
        }
    }

    /// Deletes the locks and unfinished writes of dashboards that were killed.
    pub fn sweep(&self) {
        // A newer one may belong to a dashboard that is about to lock or finish it.
        const ABANDONED: Duration = Duration::from_secs(3600);
        for entry in fs::read_dir(&self.drafts.folder)
            .into_iter()
            .flatten()
            .flatten()
        {
            let (path, name) = (
                entry.path(),
                entry.file_name().to_string_lossy().into_owned(),
            );
            let age = entry
                .metadata()
                .and_then(|file| file.modified())
                .ok()
                .and_then(|time| time.elapsed().ok());
            let is_litter =
                name.starts_with(files::UNFINISHED) || (name.ends_with(".lock") && !is_held(&path));
            if is_litter && age > Some(ABANDONED) {
                let _ = fs::remove_file(path);
            }
        }
    }

    /// Stores the draft of the dashboard's file number `file`, or with `None` forgets it.
    pub fn keep(&mut self, file: usize, draft: Option<&Draft>) -> Result<(), Problem> {
        let mut kept = None;
        if let Some(draft) = draft {
            let path = self.drafts.folder.join(format!(
                "{}-{}-{file}.toml",
                prefix(&draft.of),
                self.drafts.session
            ));
            let text = toml::to_string(draft).map_err(|error| Problem::new(error.to_string()))?;
            // The lock first, or another dashboard could take this one for dead and delete its draft.
            if self.lock.is_none() {
                files::create_own_folder(&self.drafts.folder)?;
                self.lock = File::create(self.drafts.lock_path(&self.drafts.session))
                    .ok()
                    .filter(|lock| lock.try_lock().is_ok());
            }
            files::write_own(&path, text.as_bytes())?;
            kept = Some(path);
        }
        if let Some(old) = self
            .written
            .remove(&file)
            .filter(|old| Some(old) != kept.as_ref())
        {
            let _ = fs::remove_file(old);
        }
        self.written.extend(kept.map(|path| (file, path)));
        Ok(())
    }

    /// Deletes edits that have been taken over, unless their dashboard has added to them since.
    pub fn discard(found: &Found) {
        let now = fs::read_to_string(&found.path)
            .ok()
            .and_then(|text| parse::<Draft>(&Text::new("", text)).ok());
        if now.as_ref() == Some(&found.draft) {
            let _ = fs::remove_file(&found.path);
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if self.lock.is_some() {
            let _ = fs::remove_file(self.drafts.lock_path(&self.drafts.session));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_takes_old_litter_and_leaves_drafts_and_held_locks() {
        let state = tempfile::tempdir().unwrap();
        let mut running = Recovery::new(state.path());
        running
            .keep(0, Some(&Draft::new(&Origin::Nowhere, "", "new")))
            .unwrap();
        let folder = &running.drafts.folder;
        let paths = || {
            fs::read_dir(folder)
                .unwrap()
                .map(|entry| entry.unwrap().path())
        };
        ["dead.lock", ".decklab-old"]
            .iter()
            .for_each(|name| fs::write(folder.join(name), "").unwrap());
        paths().for_each(|path| {
            File::open(path)
                .unwrap()
                .set_modified(std::time::UNIX_EPOCH)
                .unwrap()
        });
        fs::write(folder.join(".decklab-new"), "").unwrap();

        let other = Recovery::new(state.path());
        other.sweep();
        assert!(other.drafts.find(&Origin::Nowhere).unwrap().still_running);
        assert!(paths().count() == 3 && folder.join(".decklab-new").exists());
    }

    #[test]
    fn a_draft_is_found_by_others_until_it_is_forgotten() {
        let state = tempfile::tempdir().unwrap();
        let origin = Origin::File("/decks/a.toml".into());
        let draft = Draft::new(&origin, "old\r\n", "new '''\"\"\"\r\n\u{1b}");
        let (mut first, second) = (Recovery::new(state.path()), Recovery::new(state.path()));
        first.keep(0, Some(&draft)).unwrap();
        assert_eq!(first.drafts.find(&origin), None);
        assert_eq!(second.drafts.find(&Origin::Nowhere), None);
        assert_eq!(
            second
                .drafts
                .find(&origin)
                .map(|found| (found.draft, found.still_running)),
            Some((draft.clone(), true))
        );
        first.keep(0, None).unwrap();
        assert_eq!(second.drafts.find(&origin), None);

        first.keep(0, Some(&draft)).unwrap();
        drop(first);
        let found = second.drafts.find(&origin).unwrap();
        assert!(!found.still_running);
        Recovery::discard(&found);
        assert_eq!(second.drafts.find(&origin), None);
    }
}
