//! Keeping unsaved edits in recovery files.

use crate::app::message::{Effect, Write};
use crate::app::model::Model;
use crate::syntax::Problem;

/// Brings the recovery files in line with the unsaved edits.
pub fn keep(model: &mut Model) {
    let disk = &mut model.disk;
    disk.kept.resize(model.workspace.files.len(), None);
    for (file, state) in model.workspace.files.iter().enumerate() {
        let is_wanted = state.is_edited() && !disk.discards_edits;
        if !is_wanted {
            disk.borrowed.retain(|(borrower, _)| *borrower != file);
        }
        let text = is_wanted.then(|| state.contents.text.clone());
        if text != disk.kept[file] {
            let base = state.contested.as_ref().unwrap_or(&state.saved).clone();
            let draft = text.clone().map(|text| (state.origin.clone(), base, text));
            model
                .effects
                .push(Effect::Write(Write::Keep { file, draft }));
            disk.kept[file] = text;
        }
    }
}

/// Before the last plan. Of two recovery files with the same edits, the older would come back
/// after the newer was saved.
pub fn wind_up(model: &mut Model) {
    keep(model);
    for (_, found) in model.disk.borrowed.drain(..) {
        model.effects.push(Effect::Write(Write::Discard(found)));
    }
}

pub fn recovery_changed(model: &mut Model, outcome: Result<(), Problem>) {
    model.disk.unprotected = outcome.is_err();
    if let Err(problem) = outcome {
        let why = problem.headline();
        model.warn(format!(
            "Unsaved edits cannot be kept for recovery, so save soon: {why}"
        ));
    }
}
