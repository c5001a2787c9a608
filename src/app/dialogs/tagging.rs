//! Quick tagging: a digit toggles a tag on the selected card and moves on.

use crossterm::event::KeyCode;

use super::complete::known_tags;
use super::{Dialog, Field, Form, Words, open, open_form};
use crate::app::action::{Action, Motion};
use crate::app::key::Key;
use crate::app::panes::deck;
use crate::app::{App, update};
use crate::syntax::fold;

const DIGITS: usize = 9;

pub fn start(app: &mut App) {
    // The game's usual tags keep their digits whatever the deck holds, and types come last.
    let game = &app.deck().game;
    let mut tags = known_tags(app);
    tags.sort_by_key(|tag| {
        let usual = game
            .starter
            .tags
            .iter()
            .position(|usual| fold(usual) == fold(tag));
        (usual.unwrap_or(usize::MAX), game.types.contains(&fold(tag)))
    });
    tags.truncate(DIGITS);
    open(app, Dialog::Tagging(tags));
}

pub(super) fn press(app: &mut App, tags: Vec<String>, key: Key) -> Option<Vec<String>> {
    let digit = key
        .letter()
        .and_then(|letter| letter.to_digit(10)?.checked_sub(1));
    match (
        digit.and_then(|digit| tags.get(digit as usize)),
        key.letter(),
        app.settings.keymap.action(key, app.focus),
    ) {
        _ if key.code == KeyCode::Enter => return None,
        (Some(tag), ..) => {
            deck::toggle_tag(app, tag);
            deck::go(app, Motion::Down);
        }
        (_, Some(' ' | '0'), _) => deck::go(app, Motion::Down),
        (_, Some('a'), _) => {
            name_a_tag(app, tags);
            return None;
        }
        (
            ..,
            Some(
                action @ (Action::Move(_)
                | Action::Undo
                | Action::Redo
                | Action::More
                | Action::Fewer),
            ),
        ) => update::act(app, action),
        _ => {}
    }
    Some(tags)
}

fn name_a_tag(app: &mut App, tags: Vec<String>) {
    open_form(
        app,
        Form::new(
            "A tag for a digit",
            vec![Field::new("tag", "").words(Words::Tags)],
            move |app, form| {
                let new = form.required("tag")?;
                let mut tags: Vec<String> = tags
                    .iter()
                    .filter(|tag| fold(tag) != fold(new))
                    .take(DIGITS - 1)
                    .cloned()
                    .collect();
                tags.push(new.to_owned());
                open(app, Dialog::Tagging(tags));
                Ok(())
            },
        ),
    );
}
