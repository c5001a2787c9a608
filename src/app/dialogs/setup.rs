//! A deck's name, game and card set, for a new deck or the open one.

use crate::app::command::Command;
use crate::app::message::{Relinking, Role, Target};
use crate::app::model::Model;
use crate::app::widgets::{Field, Form, Words};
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
        Field::new("card_set", card_set.unwrap_or_default()).hint(
            "Optional: a file of cards that decks share, cards.toml or cards.csv; made if new",
        ),
    ]
}

/// Writes the fields into `text` and has the result read, with the files that it names.
fn submit(form: &Form, text: &str, origin: Origin, role: Role) -> Result<Command, Problem> {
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
    for field in &form.fields {
        if field.is_changed() || role == Role::Edit {
            editor.set(field.name, value(field.name).map(Into::into));
        }
    }
    let (text, create) = (editor.finish(), true);
    Ok(Command::load(
        Target::Text {
            text,
            origin,
            create,
        },
        role,
    ))
}

pub fn new_deck(model: &Model) -> Command {
    // The next deck of a designer's game is usually on the same rules and cards.
    let (deck, from_here) = (model.deck(), |link| model.link_from_here(link));
    let card_set = deck.card_set.as_deref().map(from_here);
    let fields = fields("", &from_here(&deck.game.id), card_set.as_deref());
    Command::open(Form::new("New deck", fields, |_, form| {
        let text = format!("format = {FORMAT}\n");
        submit(form, &text, Origin::Nowhere, Role::Edit)
    }))
}

pub fn settings(model: &Model) -> Command {
    let deck = model.deck();
    let fields = fields(&deck.name, &deck.game.id, deck.card_set.as_deref());
    Command::open(Form::new("Deck settings", fields, |model, form| {
        let (document, file) = (model.workspace.open, model.workspace.file());
        let is_new_game = |field: &Field| field.name == "game" && field.is_changed();
        let cause = if form.fields.iter().any(is_new_game) {
            Relinking::NewGame
        } else {
            Relinking::Settings
        };
        let role = Role::Relink { document, cause };
        submit(form, &file.contents.text, file.origin.clone(), role)
    }))
}
