//! What players would make of the field's card set: its metagame and its best deck.

use super::entrants::Entrants;
use super::wishes::Wishes;
use crate::app::action::Pane;
use crate::app::command::{Change, Command};
use crate::app::jobs::{Lane, Planner, Reported};
use crate::app::message::{Role, Target};
use crate::app::model::Model;
use crate::app::widgets::{Item, Picker};
use crate::deck::{Deck, Editor, Entry};
use crate::formats::Export;
use crate::lab::design::{self, Built, CardRole, Exploration, Field, Nerf, Plan};
use crate::report::{self, Cell};
use crate::store::Origin;
use crate::syntax::Problem;

pub const EXPLORATION: Lane<Reported<Exploration>> = Lane::slow("explore");
pub const BUILT: Lane<Reported<(Field, Built)>> = Lane::slow("build");

pub fn plan_exploration(planner: &mut Planner, inputs: (Entrants, Wishes)) {
    planner.want(
        EXPLORATION,
        inputs,
        |(entrants, wishes), progress, partial| {
            let (field, plan) = entrants.field_with_card_sets()?;
            let games = plan.games.min(design::EXPLORING_GAMES);
            let (brief, plan) = (wishes.brief(), Plan { games, ..plan });
            let reported =
                |found: &Exploration| Reported::new(found.clone(), report::design::explore(found));
            let partial = &mut |found: &_| partial(&reported(found));
            Ok(reported(&design::explore(
                &field,
                &brief,
                wishes.replies,
                &plan,
                progress,
                partial,
            )?))
        },
    );
}

pub fn plan_build(planner: &mut Planner, inputs: (Entrants, Wishes)) {
    planner.want(BUILT, inputs, |(entrants, wishes), progress, partial| {
        let (field, plan) = entrants.field_with_card_sets()?;
        let reported = |built: &Built| {
            Reported::new(
                (field.clone(), built.clone()),
                report::design::build(&field, built),
            )
        };
        let partial = &mut |built: &_| partial(&reported(built));
        Ok(reported(&design::build(
            &field,
            &wishes.brief(),
            &plan,
            progress,
            partial,
        )?))
    });
}

/// Asks what a built deck is to be opened for. Either way it joins the field.
pub fn choose_use(model: &Model, deck: &Deck) -> Command {
    let text = match linked_text(model, deck) {
        Ok(text) => text,
        Err(problem) => return Command::Fail(problem),
    };
    let open = |role| {
        let target = Target::Text {
            text: text.clone(),
            origin: Origin::Nowhere,
            create: false,
        };
        Command::load(target, role)
    };
    let duel = open(Role::OpponentOf(model.workspace.open)).and(Command::Focus(Pane::Game));
    let own = &model.deck().name;
    let items = [
        Item::new("Play against it", format!("With {own}"), duel),
        Item::new(
            "Open it",
            "To read, edit, save or play it",
            open(Role::Edit).and(Command::Focus(Pane::Deck)),
        ),
    ];
    Command::open(Picker::new(&deck.name, items))
}

/// The deck as a file that shares the open deck's card set, so that a change to a card reaches it.
fn linked_text(model: &Model, deck: &Deck) -> Result<String, Problem> {
    let workspace = &model.workspace;
    let set = workspace.source(workspace.open).set_entries(&deck.rules)?;
    let mut deck = deck.clone();
    for card in &mut deck.cards {
        let (name, count) = (card.entry.name.clone(), card.entry.count);
        if set.iter().any(|shared| {
            shared.name == name
                && card.entry
                    == Entry {
                        count,
                        ..shared.clone()
                    }
        }) {
            card.entry = Entry {
                name,
                count,
                ..Entry::default()
            };
        }
    }
    let mut file = Editor::new(&Export::Toml.write(&deck)?.text)?;
    let links = [
        ("game", Some(&deck.game.id)),
        ("card_set", model.deck().card_set.as_ref()),
    ];
    for (key, link) in links {
        file.set(key, link.map(|link| model.link_from_here(link).into()));
    }
    Ok(file.finish())
}

/// Offers the changes that bring a card back among the others.
pub fn choose_nerf(model: &Model, role: &CardRole) -> Command {
    let name = role.card.name();
    if role.nerfs.is_empty() {
        return Command::say(format!(
            "No fix is ready for {name}. Fixes are found for the cards that are far stronger than the rest."
        ));
    }
    let item = |nerf: &Nerf| {
        let strength = format!("strength {}", Cell::change(nerf.strength));
        Item::new(
            nerf.change.to_string(),
            strength,
            apply(model, &nerf.change),
        )
    };
    Command::open(Picker::new(
        format!("Fix {name}"),
        role.nerfs.iter().map(item),
    ))
}

/// Changes the card in a deck that lists it, which reaches the card set. Else it is listed for the moment.
fn apply(model: &Model, change: &design::Change) -> Command {
    let documents = &model.workspace.documents;
    let open = model.workspace.open;
    let is_alike = |document: &usize| documents[*document].card_set == documents[open].card_set;
    let mut alike = [open]
        .into_iter()
        .chain(0..documents.len())
        .filter(is_alike);
    let listed = alike.find_map(|document| {
        Some((
            document,
            documents[document].deck.find_card(&change.card).ok()?,
        ))
    });
    let (document, card) = listed.unwrap_or((open, model.deck().cards.len()));
    let mut edits = Change::named(change.to_string());
    if listed.is_none() {
        let row = Entry {
            name: change.card.clone(),
            count: Some(0),
            ..Entry::default()
        };
        edits.add(document, move |edit| edit.add_own_card(row.to_table()));
    }
    let (field, value) = (change.field, change.entry.value(change.field));
    edits.add(document, move |edit| edit.set_field(card, field, value));
    if listed.is_none() {
        edits.add(document, move |edit| edit.remove_card(card));
    }
    edits.announced(model, &format!("Applied: {change}"))
}
