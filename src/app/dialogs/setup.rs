//! A deck's name, game and card set, for a new deck or the open one.

use super::{Field, Form, Words, open_form};
use crate::app::message::{Effect, Read, Relinking, Role, Target};
use crate::app::{App, files};
use crate::deck::{Editor, FORMAT, Game, Links};
use crate::store::Origin;
use crate::syntax::Problem;

fn fields(name: &str, game: &str, card_set: Option<&str>) -> Vec<Field> {
    let presets = Words::OneOf(Game::preset_names().map(str::to_owned).collect());
    vec![
        Field::new("name", name),
        Field::new("game", game)
            .words(presets)
            .hint("A preset, or a file such as mygame.toml; a new file starts from vanilla"),
        Field::new("card_set", card_set.unwrap_or_default())
            .hint("Optional: a file of cards that decks share, such as cards.toml; made if new"),
    ]
}

/// Writes the fields into `text` and has the result read, with the files that it names.
fn submit(
    app: &mut App,
    form: &Form,
    text: &str,
    origin: Origin,
    role: Role,
) -> Result<(), Problem> {
    form.required("name")?;
    let game = form.required("game")?;
    if !Links::is_path(game) {
        let own = format!("For a game of your own, write {game}.toml");
        Game::preset(game)
            .map_err(|problem| format!("{}. {own}", problem.cause).replace("?.", "?"))?;
    }
    let value = |name: &str| match form.optional(name)? {
        stem if name == "card_set" && !Links::is_path(stem) => Some(format!("{stem}.toml")),
        text => Some(text.to_owned()),
    };
    let mut editor = Editor::new(text)?;
    for field in form
        .fields
        .iter()
        .filter(|field| field.is_changed() || role == Role::Edit)
    {
        editor.set(field.name, value(field.name).map(Into::into));
    }
    app.effects.push(Effect::Read(Read::Open(
        Target::Text {
            text: editor.finish(),
            origin,
            create: true,
        },
        role,
    )));
    Ok(())
}

pub fn new_deck(app: &mut App) {
    // The next deck of a designer's game is usually on the same rules and cards.
    let (origin, deck) = (app.workspace.origin(app.workspace.open), app.deck());
    let from_here = |value: &str| match origin {
        Origin::File(_) if Links::is_path(value) => app.shown_path(&origin.resolve(value)),
        _ => value.to_owned(),
    };
    let fields = fields(
        "",
        &from_here(&deck.game.id),
        deck.card_set.as_deref().map(from_here).as_deref(),
    );
    open_form(
        app,
        Form::new("New deck", fields, |app, form| {
            submit(
                app,
                form,
                &format!("format = {FORMAT}\n"),
                Origin::Nowhere,
                Role::Edit,
            )
        }),
    );
}

pub fn settings(app: &mut App) {
    files::spell_for_own_file(app, app.workspace.document().file);
    let (document, deck) = (app.workspace.open, app.deck());
    let fields = fields(&deck.name, &deck.game.id, deck.card_set.as_deref());
    open_form(
        app,
        Form::new("Deck settings", fields, move |app, form| {
            let file = app.workspace.files[app.workspace.documents[document].file].clone();
            let is_new_game = form
                .fields
                .iter()
                .any(|field| field.name == "game" && field.is_changed());
            let cause = if is_new_game {
                Relinking::NewGame
            } else {
                Relinking::Settings
            };
            submit(
                app,
                form,
                &file.contents.text,
                file.origin,
                Role::Relink { document, cause },
            )
        }),
    );
}
