//! A deck that has been written in another format.

use std::path::Path;

use super::Report;
use crate::deck::Deck;
use crate::formats::{Export, Written};

pub fn converted(deck: &Deck, format: Export, written: &Written, output: Option<&Path>) -> Report {
    let mut report = Report::about(deck);
    report.warnings.extend_from_slice(&written.warnings);
    report.set("format", format.name());
    report.set("text", written.text.as_str());
    report.set("output", output.map(|path| path.display().to_string()));
    report
}
