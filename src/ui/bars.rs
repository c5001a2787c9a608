//! The header, and the footer that lists what works right now.

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::row::Row;
use crate::app::action::{Action, Motion, Playback, View};
use crate::app::jobs::POOL;

use crate::app::{Component, Dialog, tour};
use crate::syntax::plural;

pub fn header(canvas: &mut Canvas, area: Rect) {
    let (model, theme, width) = (canvas.model, canvas.theme, usize::from(area.width));
    let mut views = Row::new();
    for view in View::ALL
        .into_iter()
        .filter(|&view| model.applies(Action::Show(view)))
    {
        let (key, name) = (model.key(Action::Show(view)), view.name());
        views = if view == model.view {
            views.text(format!("[{key} {name}]"), theme.selected)
        } else {
            views.text(format!(" {key} {name} "), theme.dim)
        };
    }
    let edited = if model.workspace.is_edited(model.workspace.open) {
        "*"
    } else {
        ""
    };
    let status = match (model.slot(POOL).progress(), model.warnings().len()) {
        (Some(done), _) => Row::of(format!("  pool {:.0}%", done * 100.0), theme.warning),
        (None, 0) => Row::new(),
        (None, notes) => Row::of(
            format!("  {} {}", model.key(Action::Notes), plural(notes, "note")),
            theme.warning,
        ),
    };
    let views = if width >= 60 { views } else { Row::new() };
    let room = width.saturating_sub(views.width + status.width + 1);
    let name = Row::of(model.deck().title(), theme.title)
        .cut(room.saturating_sub(11))
        .text(edited, theme.warning);
    let left = Row::of(" decklab ", theme.key)
        .gap(1)
        .then(name)
        .then_if_room(canvas.dim(format!("  {}", model.deck().game.name)), room);
    canvas.put(
        area,
        0,
        left.then(status)
            .tab(width.saturating_sub(views.width))
            .then(views),
    );
}

/// The keys of the open dialog, or else of the focused pane, as far as there is room.
pub fn footer(canvas: &mut Canvas, area: Rect, pane: &dyn Component, dialog: Option<&dyn Dialog>) {
    let (mut row, width) = (Row::new(), usize::from(area.width));
    if let Some(dialog) = dialog {
        for (keys, does) in dialog.hints() {
            row = row.then_if_room(labelled(canvas, keys, does), width);
        }
        return canvas.put(area, 0, row);
    }
    if let Some(step) = canvas.model.tour {
        let (action, does) = tour::STEPS[step];
        let place = format!(" Tour {}/{} ", step + 1, tour::STEPS.len());
        let row = Row::of(place, canvas.theme.selected)
            .gap(1)
            .text(canvas.model.key(action), canvas.theme.key)
            .gap(1)
            .plain(does);
        let leave = labelled(canvas, &canvas.model.key(Action::Cancel), "ends it");
        return canvas.put(area, 0, row.gap(1).then_if_room(leave, width));
    }
    let ending = hint(canvas, pane, Action::Explain).then(hint(canvas, pane, Action::Help));
    let room = width.saturating_sub(ending.width);
    let mut offers = pane.offers(canvas.model);
    offers.extend([Action::NextPane, Playback::NextTurn.into(), Action::Undo]);
    offers.extend([Action::Open, Action::Save, Action::Palette, Action::Quit]);
    for (place, &action) in offers.iter().enumerate() {
        if canvas.model.applies(action) && !offers[..place].contains(&action) {
            row = row.then_if_room(hint(canvas, pane, action), room);
        }
    }
    canvas.put(area, 0, row.tab(room).then(ending));
}

/// An action's key and its word from the key table; for one of a pair, both keys.
fn hint(canvas: &Canvas, pane: &dyn Component, action: Action) -> Row {
    let (model, key) = (canvas.model, canvas.model.key(action));
    let keys = match action {
        Action::More => format!("{key}/{}", model.key(Action::Fewer)),
        Action::LaterTurn => format!("{}/{key}", model.key(Action::EarlierTurn)),
        Action::Move(Motion::Right) => format!("{}/{key}", model.key(Motion::Left)),
        Action::Play(Playback::NextStep) => format!("{} {key}", model.key(Playback::PreviousStep)),
        _ => key,
    };
    let usual = match model.settings.keymap.find(action) {
        _ if action == Action::LaterTurn => model.deck().rules.turn_word(),
        binding => binding.map_or("", |(binding, _)| binding.short),
    };
    labelled(canvas, &keys, pane.word(model, action).unwrap_or(usual))
}

fn labelled(canvas: &Canvas, keys: &str, does: &str) -> Row {
    Row::of(format!(" {keys}"), canvas.theme.key).text(format!(" {does} "), canvas.theme.dim)
}
