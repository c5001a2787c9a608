//! Copying and exporting: the deck in any format, and a pane's results.

use std::path::PathBuf;
use std::sync::Arc;

use super::saving::file_stem;
use crate::app::action::Action;
use crate::app::dialogs::{self, Confirm, Dialog, Field, Form, Item, Picker, then};
use crate::app::message::{Effect, Write};
use crate::app::{App, panes};
use crate::formats::{Export, Written, rewrite};
use crate::store::Origin;
use crate::store::save::{Replace, SaveError};
use crate::syntax::{Problem, plural};

fn results(app: &App, as_csv: bool) -> Result<Written, Problem> {
    let report = panes::report(app).ok_or_else(|| Problem::new("this pane has no results yet"))?;
    let notes: String = report
        .warnings
        .iter()
        .map(|warning| format!("Note: {}\n", crate::syntax::printable(warning)))
        .collect();
    Ok(Written {
        text: if as_csv {
            report.to_csv()
        } else {
            report.to_text() + &notes
        },
        warnings: Vec::new(),
    })
}

/// A deck file is written from its own text, which keeps its comments.
fn deck_as(app: &App, format: Export) -> Result<Written, Problem> {
    match format {
        Export::Toml => rewrite(
            &app.workspace.source(app.workspace.open),
            &app.workspace.document().overlay,
            app.deck(),
        ),
        _ => format.write(app.deck()),
    }
}

pub fn copy_results(app: &mut App) {
    match results(app, false) {
        Ok(written) => copy(app, &written),
        Err(problem) => app.say(format!("Nothing to copy: {}.", problem.cause)),
    }
}

/// Terminals never say whether they took the text, so the message names the other way.
fn copy(app: &mut App, written: &Written) {
    app.say(format!(
        "Copied {}. If your terminal refuses, {} writes a file.",
        plural(written.text.lines().count(), "line"),
        app.key(Action::Export)
    ));
    written
        .warnings
        .iter()
        .for_each(|warning| app.warn(warning));
    app.effects.push(Effect::Copy(written.text.clone()));
}

pub fn choose(app: &mut App) {
    let formats = Export::ALL
        .into_iter()
        .filter(|format| format.suits(app.deck()));
    let deck = formats.map(|format| {
        Item::new(
            format.name(),
            format!("The deck: {}", format.about()),
            move |app| ask_where(app, deck_as(app, format), format.extension()),
        )
    });
    let results = [
        Item::new("results", "This pane's results as text", |app| {
            ask_where(app, results(app, false), "results.txt")
        }),
        Item::new(
            "results-csv",
            "This pane's results for a spreadsheet",
            |app| ask_where(app, results(app, true), "results.csv"),
        ),
    ];
    let picker = Picker::new("Export", deck.chain(results).collect());
    dialogs::pick(app, picker);
}

fn ask_where(app: &mut App, written: Result<Written, Problem>, ending: &str) {
    let written = match written {
        Ok(written) => written,
        Err(problem) => return app.fail(&problem),
    };
    let (for_clipboard, suggested) = (written.clone(), format!("{}.{ending}", file_stem(app)));
    let to_file = then(move |app| {
        let (written, field) = (
            written.clone(),
            Field::new("file", suggested.as_str()).replaced_by_typing(),
        );
        dialogs::open_form(
            app,
            Form::new("Export to", vec![field], move |app, form| {
                let path = app.typed_path(form.required("file")?);
                if app
                    .workspace
                    .find_file(&Origin::File(path.clone()))
                    .is_some()
                {
                    return Err(Problem::new("that file is open here; choose another name"));
                }
                written
                    .warnings
                    .iter()
                    .for_each(|warning| app.warn(warning));
                app.effects.push(Effect::Write(Write::Export {
                    path,
                    text: written.text.as_str().into(),
                    replace: Replace::Nothing,
                }));
                Ok(())
            }),
        );
    });
    let answers = vec![
        (
            'c',
            "the clipboard",
            then(move |app| copy(app, &for_clipboard)),
        ),
        ('f', "a file", to_file),
    ];
    dialogs::open(
        app,
        Dialog::Confirm(Confirm {
            question: "Export it to where?".into(),
            answers,
        }),
    );
}

pub fn exported(app: &mut App, path: PathBuf, text: Arc<str>, result: Result<(), SaveError>) {
    let name = app.shown_path(&path);
    match result {
        Ok(()) => app.say(format!("Wrote {name}.")),
        Err(SaveError::Failed(problem)) => app.fail(&problem),
        Err(SaveError::Taken)
            if app
                .workspace
                .find_file(&Origin::File(path.clone()))
                .is_some() =>
        {
            app.fail(&Problem::new("that file is open here; choose another name").at(name))
        }
        Err(SaveError::Taken) => {
            let again = move || Write::Export {
                path: path.clone(),
                text: text.clone(),
                replace: Replace::Anything,
            };
            let answers = vec![(
                'o',
                "overwrite it",
                then(move |app| app.effects.push(Effect::Write(again()))),
            )];
            dialogs::open(
                app,
                Dialog::Confirm(Confirm {
                    question: format!("{name} exists already."),
                    answers,
                }),
            );
        }
    }
}
