//! What has been asked of the disk so far.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::app::action::Action;
use crate::store::recovery::Found;

#[derive(Debug, Default)]
pub struct Disk {
    /// For each file, the text in its recovery file.
    pub(super) kept: Vec<Option<Arc<str>>>,
    /// Edits copied from a dashboard that is still running. Its recovery file is deleted only
    /// once they are saved or left in ours, and never if they are dropped here.
    pub(super) borrowed: Vec<(usize, Found)>,
    pub(super) watched: Vec<PathBuf>,
    pub(super) saves_pending: usize,
    /// Pressed while a save was on its way, and put off until its outcome is known.
    pub(super) put_off: Vec<Action>,
    /// Recovery files cannot be written.
    pub(super) unprotected: bool,
    /// Saves that were refused, each to be asked about in its turn.
    pub(super) conflicts: Vec<(usize, PathBuf)>,
    /// Files that changed while a dialog was open.
    pub(super) changed_meanwhile: Vec<usize>,
    /// The file whose edits are to give way to the disk's text.
    pub(super) reloading: Option<usize>,
    /// For a document and an opponent's path: the folder that it was written for, and where it leads.
    /// Undo can bring back a path that was written for another folder than the deck is now in.
    pub(super) opponents: FxHashMap<(usize, String), (PathBuf, PathBuf)>,
    /// The file whose paths were last spelt anew, and the number of undo steps after that.
    pub(super) respelt: Option<(usize, usize)>,
    pub(super) quits_once_saved: bool,
    pub(super) discards_edits: bool,
    pub(super) pool: Option<PoolSource>,
}

impl Disk {
    /// Not once a quit has followed it, so that `Ctrl-c` frees the keys if the disk hangs.
    pub fn is_save_put_off(&self) -> bool {
        self.put_off.last() == Some(&Action::Save)
    }
}

#[derive(Clone, Debug, Hash)]
pub enum PoolSource {
    Download(String),
    File(PathBuf),
}
