//! The header, and the footer that lists what works right now.

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::row::Row;
use crate::app::action::{Action, LabAction, Motion, Playback, View};
use crate::app::dialogs::Dialog;
use crate::app::panes;
use crate::syntax::plural;

pub fn header(canvas: &mut Canvas, area: Rect) {
    let (app, theme, width) = (canvas.app, canvas.theme, usize::from(area.width));
    let views = View::ALL.into_iter().fold(Row::new(), |row, view| {
        let (key, name) = (app.key(Action::Show(view)), view.name());
        if view == app.view {
            row.text(format!("[{key} {name}]"), theme.selected)
        } else {
            row.text(format!(" {key} {name} "), theme.dim)
        }
    });
    let edited = if app.workspace.is_edited(app.workspace.open) {
        "*"
    } else {
        ""
    };
    let status = match (
        app.results.pool.progress(),
        panes::deck::warnings(app).len(),
    ) {
        (Some(done), _) => Row::of(format!("  pool {:.0}%", done * 100.0), theme.warning),
        (None, 0) => Row::new(),
        (None, notes) => Row::of(
            format!("  {} {}", app.key(Action::Notes), plural(notes, "note")),
            theme.warning,
        ),
    };
    let views = if width >= 60 { views } else { Row::new() };
    let room = width.saturating_sub(views.width + status.width + 1);
    let name = Row::of(&app.deck().name, theme.title)
        .cut(room.saturating_sub(11))
        .text(edited, theme.warning);
    let left = Row::of(" decklab ", theme.key)
        .gap(1)
        .then(name)
        .then_if_room(canvas.dim(format!("  {}", app.deck().game.name)), room);
    canvas.put(
        area,
        0,
        left.then(status)
            .tab(width.saturating_sub(views.width))
            .then(views),
    );
}

pub fn footer(canvas: &mut Canvas, area: Rect) {
    let (app, width) = (canvas.app, usize::from(area.width));
    let fixed = |hints: &[(&str, &str)]| {
        hints.iter().fold(Row::new(), |row, (key, does)| {
            row.then_if_room(
                Row::new()
                    .gap(1)
                    .text(key, canvas.theme.key)
                    .gap(1)
                    .text(does, canvas.theme.dim)
                    .gap(1),
                width,
            )
        })
    };
    let row = match &app.dialog {
        Some(Dialog::Form(form)) if form.fields.len() > 1 => fixed(&[
            ("Enter", "done"),
            ("Esc", "cancel"),
            ("Tab", "complete, or next field"),
            ("Up/Down", "field"),
        ]),
        Some(Dialog::Form(form)) if form.fields[0].completes() => {
            fixed(&[("Enter", "done"), ("Esc", "cancel"), ("Tab", "complete")])
        }
        Some(Dialog::Form(_)) => fixed(&[("Enter", "done"), ("Esc", "cancel")]),
        Some(Dialog::Picker(_)) => fixed(&[
            ("Enter", "choose"),
            ("Esc", "cancel"),
            ("Up/Down", "move"),
            ("Tab", "complete"),
            ("type", "to narrow"),
        ]),
        Some(Dialog::Sheet(_)) => {
            fixed(&[("Up/Down", "scroll"), ("Space", "page"), ("Esc", "close")])
        }
        Some(Dialog::Confirm(_)) => fixed(&[("Esc", "cancel")]),
        Some(Dialog::Tagging(_)) => fixed(&[
            ("1-9", "toggle and move on"),
            ("Space", "skip"),
            ("Up/Down", "move"),
            ("a", "new tag"),
            ("Enter", "done"),
        ]),
        Some(Dialog::Find(_)) => Row::new(),
        None => {
            let ending = [Action::Palette, Action::Help]
                .into_iter()
                .fold(Row::new(), |row, action| row.then(hint(canvas, action)));
            let room = width.saturating_sub(ending.width);
            let offered = panes::offers(app).into_iter().chain([
                Action::NextPane,
                Playback::NextTurn.into(),
                Action::Undo,
                Action::Open,
                Action::Save,
                Action::Quit,
            ]);
            let mut seen = Vec::new();
            let unseen = offered.filter(|action| {
                !seen.contains(action) && {
                    seen.push(*action);
                    true
                }
            });
            unseen
                .fold(Row::new(), |row, action| {
                    row.then_if_room(hint(canvas, action), room)
                })
                .tab(room)
                .then(ending)
        }
    };
    canvas.put(area, 0, row);
}

/// An action's key and its word from the key table; for one of a pair, both keys.
fn hint(canvas: &Canvas, action: Action) -> Row {
    let app = canvas.app;
    let word = app
        .settings
        .keymap
        .iter()
        .find(|(binding, _)| binding.action == action)
        .map_or("", |(binding, _)| binding.short);
    let (keys, word) = match action {
        Action::More => (
            format!("{}/{}", app.key(action), app.key(Action::Fewer)),
            panes::adjusts(app),
        ),
        Action::Lab(LabAction::Choose) => (app.key(action), panes::lab::chooses(app)),
        Action::LaterTurn => (
            format!("{}/{}", app.key(Action::EarlierTurn), app.key(action)),
            app.deck().rules.turn_word(),
        ),
        Action::Move(Motion::Right) => (
            format!("{}/{}", app.key(Motion::Left), app.key(action)),
            word,
        ),
        Action::Play(Playback::NextStep) => (
            format!("{} {}", app.key(Playback::PreviousStep), app.key(action)),
            word,
        ),
        _ => (app.key(action), word),
    };
    Row::new()
        .gap(1)
        .text(keys, canvas.theme.key)
        .gap(1)
        .text(word, canvas.theme.dim)
        .gap(1)
}
