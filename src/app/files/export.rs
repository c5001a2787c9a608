//! Copying and exporting: the deck in any format, and a pane's results.

use std::path::PathBuf;
use std::sync::Arc;

use super::saving::{OPEN_HERE, file_stem};
use crate::app::action::Action;
use crate::app::command::Command;
use crate::app::message::{Effect, Write};
use crate::app::model::Model;
use crate::app::widgets::{Confirm, Field, Form, Item, Picker};
use crate::formats::{Export, Written, rewrite};
use crate::report::Report;
use crate::store::Origin;
use crate::store::save::{Replace, SaveError};
use crate::syntax::{Problem, plural, printable};

fn results(report: Option<&Report>, write: fn(&Report) -> String) -> Result<Written, Problem> {
    let text = write(report.ok_or_else(|| Problem::new("this pane has no results yet"))?);
    let warnings = Vec::new();
    Ok(Written { text, warnings })
}

fn with_notes(report: &Report) -> String {
    let mut text = report.to_text();
    for warning in &report.warnings {
        text += &format!("Note: {}\n", printable(warning));
    }
    text
}

/// A deck file is written from its own text, which keeps its comments.
fn deck_as(model: &Model, format: Export) -> Result<Written, Problem> {
    let source = model.workspace.source(model.workspace.open);
    match format {
        Export::Toml => rewrite(&source, &model.workspace.document().overlay, model.deck()),
        _ => format.write(model.deck()),
    }
}

pub fn copy_results(model: &Model, report: Option<Report>) -> Command {
    match results(report.as_ref(), with_notes) {
        Ok(written) => copy(model, &written),
        Err(problem) => Command::say(format!("Nothing to copy: {}.", problem.cause)),
    }
}

/// Terminals never say whether they took the text, so the message names the other way.
fn copy(model: &Model, written: &Written) -> Command {
    let lines = plural(written.text.lines().count(), "line");
    let key = model.key(Action::Export);
    Command::say(format!(
        "Copied {lines}. If your terminal refuses, {key} writes a file."
    ))
    .and(written.warnings.iter().map(Command::warn).collect())
    .and(Command::Effect(Effect::Copy(written.text.clone())))
}

pub fn choose(model: &Model, report: Option<Report>) -> Command {
    let mut items = Vec::new();
    for format in Export::ALL
        .into_iter()
        .filter(|format| format.suits(model.deck()))
    {
        let ask = move |model: &Model| ask_where(model, deck_as(model, format), format.extension());
        let about = format!("The deck: {}", format.about());
        items.push(Item::new(format.name(), about, Command::later(ask)));
    }
    let ask = |write, ending| ask_where(model, results(report.as_ref(), write), ending);
    let (text, csv) = (
        ask(with_notes, "results.txt"),
        ask(Report::to_csv, "results.csv"),
    );
    items.push(Item::new("results", "This pane's results as text", text));
    items.push(Item::new(
        "results-csv",
        "This pane's results for a spreadsheet",
        csv,
    ));
    Command::open(Picker::new("Export", items))
}

fn ask_where(model: &Model, written: Result<Written, Problem>, ending: &str) -> Command {
    let written = match written {
        Ok(written) => written,
        Err(problem) => return Command::Fail(problem),
    };
    let to_clipboard = copy(model, &written);
    let to_file = to_file(model, "Export to", written, ending);
    let answers = vec![
        ('c', "the clipboard", to_clipboard),
        ('f', "a file", Command::open(to_file)),
    ];
    Confirm::ask("Export it to where?", answers)
}

/// Asks for the name of a file to write.
pub fn to_file(model: &Model, title: &str, written: Written, ending: &str) -> Form {
    let field = Field::new("file", format!("{}.{ending}", file_stem(model))).replaced_by_typing();
    Form::new(title, vec![field], move |model, form| {
        let path = model.typed_path(form.required("file")?);
        if model
            .workspace
            .find_file(&Origin::File(path.clone()))
            .is_some()
        {
            return Err(Problem::new(OPEN_HERE));
        }
        let warnings: Command = written.warnings.iter().map(Command::warn).collect();
        Ok(warnings.and(write(path, written.text.as_str().into(), Replace::Nothing)))
    })
}

fn write(path: PathBuf, text: Arc<str>, replace: Replace) -> Command {
    Command::Effect(Effect::Write(Write::Export {
        path,
        text,
        replace,
    }))
}

pub fn exported(
    model: &Model,
    path: PathBuf,
    text: Arc<str>,
    result: Result<(), SaveError>,
) -> Command {
    let name = model.shown_path(&path);
    let open = model.workspace.find_file(&Origin::File(path.clone()));
    match result {
        Ok(()) => Command::say(format!("Wrote {name}.")),
        Err(SaveError::Failed(problem)) => Command::Fail(problem),
        Err(SaveError::Taken) if open.is_some() => Command::Fail(Problem::new(OPEN_HERE).at(name)),
        Err(SaveError::Taken) => {
            let answers = vec![('o', "overwrite it", write(path, text, Replace::Anything))];
            Confirm::ask(format!("{name} exists already."), answers)
        }
    }
}
