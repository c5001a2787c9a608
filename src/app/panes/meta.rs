//! The Meta view: a field of decks, a hate card against it, and changes that balance it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::fixes::{self, FieldInputs};
use super::replay::{self, Behind};
use crate::app::App;
use crate::app::action::{Action, MetaAction, Motion, Pane, View};
use crate::app::dialogs::{self, Item, Picker};
use crate::app::files::opening;
use crate::app::jobs::Planner;
use crate::app::message::{Effect, Read, Role, Target};
use crate::app::results::{Reported, lanes};
use crate::app::snapshot::Snapshot;
use crate::lab::design::{self, Hate, Meta, Sideboarding};
use crate::report::{self, Report};
use crate::store::{Origin, bundled};

/// The bundled field that an empty view offers.
const EXAMPLE: &str = "hs-aggro";
const USUAL_WEIGHT: u32 = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Page {
    Matrix,
    /// A document and the name of its hate card.
    Hate(usize, String),
    Fix,
}

#[derive(Debug)]
pub struct MetaPane {
    pub page: Page,
    pub row: usize,
    pub column: usize,
    /// Documents put in or taken out by hand. Any other is in if it is of the open deck's game.
    chosen: BTreeMap<usize, bool>,
    /// Each document's part of the field that a hate card meets.
    weights: BTreeMap<usize, u32>,
    /// The card set, as a file of the workspace, whose decks have been asked for.
    gathered: Option<usize>,
}

impl Default for MetaPane {
    /// The selection starts off the diagonal, on a match that has figures.
    fn default() -> Self {
        Self {
            page: Page::Matrix,
            row: 0,
            column: 1,
            chosen: BTreeMap::new(),
            weights: BTreeMap::new(),
            gathered: None,
        }
    }
}

pub fn field(app: &App) -> Vec<usize> {
    let belongs = |&document: &usize| {
        let deck = &app.workspace.documents[document].deck;
        app.panes
            .meta
            .chosen
            .get(&document)
            .copied()
            .unwrap_or(deck.game.name == app.deck().game.name && deck.size() > 0)
            && deck.rules.combat
    };
    (0..app.workspace.documents.len()).filter(belongs).collect()
}

pub fn add(app: &mut App, document: usize) {
    let deck = &app.workspace.documents[document].deck;
    if !deck.rules.combat {
        app.warn(format!(
            "{} cannot duel: {} has no combat.",
            deck.name, deck.game.name
        ));
    } else if deck.game.name != app.deck().game.name
        || app.panes.meta.chosen.contains_key(&document)
    {
        app.panes.meta.chosen.insert(document, true);
    }
}

/// Opens the other decks of the open deck's card set: the bundled ones, or those in its folder.
fn gather(app: &mut App, set: usize) {
    match (
        app.workspace.origin(app.workspace.open),
        &app.workspace.files[set].origin,
    ) {
        (Origin::Bundled(_), Origin::Bundled(set)) => {
            let siblings = bundled::DECKS
                .iter()
                .filter(|(_, text)| text.contains(&format!("\"{set}.toml\"")));
            let open =
                |&(name, _): &(_, _)| Effect::Read(Read::Open(Target::Bundled(name), Role::Field));
            app.effects.extend(siblings.map(open));
        }
        (Origin::File(deck), Origin::File(set)) => {
            app.effects.push(Effect::Read(Read::Siblings {
                deck: deck.clone(),
                card_set: set.clone(),
            }));
        }
        _ => {}
    }
}

pub fn siblings_found(app: &mut App, decks: Vec<PathBuf>) {
    let unopened = decks.into_iter().filter(|deck| {
        app.workspace
            .find_file(&Origin::File(deck.clone()))
            .is_none()
    });
    let opens: Vec<_> = unopened
        .map(|deck| Effect::Read(Read::Open(Target::Path(deck), Role::Field)))
        .collect();
    app.effects.extend(opens);
}

pub fn settle(app: &mut App) {
    if let Some(set) = app
        .workspace
        .document()
        .card_set
        .filter(|_| app.view == View::Meta)
        && app.panes.meta.gathered.replace(set) != Some(set)
    {
        gather(app, set);
    }
    if matches!(app.panes.meta.page, Page::Hate(document, _) if !field(app).contains(&document)) {
        app.panes.meta.page = Page::Matrix;
    }
}

pub fn weights(app: &App) -> Vec<u32> {
    field(app)
        .iter()
        .map(|document| {
            app.panes
                .meta
                .weights
                .get(document)
                .copied()
                .unwrap_or(USUAL_WEIGHT)
        })
        .collect()
}

fn inputs(app: &App) -> FieldInputs {
    fixes::inputs(app, &field(app), [app.panes.game.bots[0]; 2])
}

pub fn plan(app: &App, planner: &mut Planner) {
    let field = field(app);
    match &app.panes.meta.page {
        _ if field.len() < 2 => {}
        Page::Fix => fixes::plan(planner, inputs(app)),
        Page::Matrix => planner.want(lanes::meta(), inputs(app), |inputs, progress, partial| {
            let (field, plan) = fixes::field_of(inputs)?;
            let names: Vec<String> = field.decks.iter().map(|deck| deck.name.clone()).collect();
            let reported = |meta: &Meta| {
                Reported::new(
                    (names.clone(), meta.clone()),
                    report::design::meta(&field, meta),
                )
            };
            Ok(reported(&design::meta(
                &field,
                &plan,
                progress,
                &mut |meta| partial(&reported(meta)),
            )?))
        }),
        Page::Hate(document, card) => {
            let deck = field
                .iter()
                .position(|member| member == document)
                .unwrap_or(0);
            planner.want(
                lanes::hate(),
                (inputs(app), deck, card.clone(), weights(app)),
                |(inputs, deck, card, weights), progress, partial| {
                    let (field, plan) = fixes::field_of(inputs)?;
                    let shares = weights.iter().copied().map(f64::from).collect();
                    let hate = Hate {
                        deck: *deck,
                        card: card.clone(),
                        shares,
                        ..Hate::default()
                    };
                    let reported = |result: &Sideboarding| {
                        Reported::new(
                            (inputs.1.clone(), result.clone()),
                            report::design::sideboarding(&field, result),
                        )
                    };
                    Ok(reported(&design::sideboard(
                        &field,
                        &hate,
                        &plan,
                        progress,
                        &mut |result| partial(&reported(result)),
                    )?))
                },
            );
        }
    }
}

fn rows(app: &App) -> usize {
    match app.panes.meta.page {
        Page::Matrix => field(app).len(),
        Page::Hate(..) => app
            .results
            .hate
            .latest()
            .map_or(0, |result| result.1.lists.len()),
        Page::Fix => fixes::count(app),
    }
}

/// The selected row, and the selected deck of the field.
pub fn selection(app: &App) -> (usize, usize) {
    (
        app.panes.meta.row.min(rows(app).saturating_sub(1)),
        app.panes
            .meta
            .column
            .min(field(app).len().saturating_sub(1)),
    )
}

pub fn go(app: &mut App, motion: Motion) {
    let (row, column) = selection(app);
    (app.panes.meta.row, app.panes.meta.column) = (
        motion.from(row, rows(app)),
        motion.around(column, field(app).len()).unwrap_or(column),
    );
}

pub fn adjust(app: &mut App, by: i32) {
    let column = selection(app).1;
    match (&app.panes.meta.page, field(app).get(column)) {
        (Page::Hate(..), Some(&document)) => drop(app.panes.meta.weights.insert(
            document,
            weights(app)[column].saturating_add_signed(by).min(100),
        )),
        _ => app.say(format!(
            "Shares are set when trying a hate card: {}.",
            app.key(MetaAction::HateCard)
        )),
    }
}

pub fn act(app: &mut App, action: MetaAction) {
    let (field, (row, column), page) = (field(app), selection(app), app.panes.meta.page.clone());
    match (action, &page) {
        (MetaAction::Add, _) => dialogs::decks::choose(app, Role::Field),
        (MetaAction::Choose, _) if field.len() < 2 => app.effects.push(Effect::Read(Read::Open(
            Target::Bundled(EXAMPLE),
            Role::Edit,
        ))),
        _ if field.len() < 2 => app.say(format!(
            "A field needs two decks; {} adds one.",
            app.key(MetaAction::Add)
        )),
        (MetaAction::Remove, Page::Matrix) => drop(app.panes.meta.chosen.insert(field[row], false)),
        (MetaAction::Remove, _) => {}
        (MetaAction::Balance, _) => {
            (app.panes.meta.page, app.panes.meta.row) = (
                if page == Page::Fix {
                    Page::Matrix
                } else {
                    Page::Fix
                },
                0,
            )
        }
        (MetaAction::HateCard, Page::Hate(document, _)) => choose_hate_card(app, *document),
        (MetaAction::HateCard, _) => choose_hate_card(app, field[row.min(field.len() - 1)]),
        (MetaAction::Choose, Page::Matrix) => {
            opening::show_match(app, field[row], field[column]);
            app.focus_on(Pane::Lab);
        }
        (MetaAction::Choose, Page::Fix) => fixes::apply(app, &field, row),
        (MetaAction::Choose, Page::Hate(document, _)) => take_list(app, *document, row),
        (MetaAction::Watch, Page::Fix) => fixes::watch(app, row),
        (MetaAction::Watch, _) => watch(app, row, column),
    }
}

fn choose_hate_card(app: &mut App, document: usize) {
    let deck = app.workspace.documents[document].deck.clone();
    let mut cards: Vec<_> = deck.cards.iter().collect();
    cards.sort_by_key(|card| {
        (
            card.count > 0 && card.zone == crate::deck::Zone::Main,
            card.effects.is_empty(),
        )
    });
    let item = |card: &&crate::deck::Card| {
        let page = Page::Hate(document, card.name().to_owned());
        let effects = card.entry.effects.as_deref().unwrap_or_default().join(", ");
        Item::new(card.name(), effects, move |app| {
            (app.panes.meta.page, app.panes.meta.row) = (page.clone(), 0)
        })
        .note(card.count.to_string())
    };
    dialogs::pick(
        app,
        Picker::new(
            format!("The hate card of {}", deck.name),
            cards.iter().map(item).collect(),
        ),
    );
}

/// Gives the deck the counts of the list with so many copies.
fn take_list(app: &mut App, document: usize, copies: usize) {
    let Some(list) = app
        .results
        .hate
        .fresh()
        .and_then(|result| result.1.lists.get(copies))
        .map(|list| list.deck.clone())
    else {
        return;
    };
    let changed = app.workspace.edit(document, "hate card", |edit| {
        for (index, (old, new)) in edit.deck.cards.iter().zip(&list.cards).enumerate() {
            ["count", "zone"]
                .into_iter()
                .filter(|field| {
                    old.entry.value(field).map(|v| v.to_string())
                        != new.entry.value(field).map(|v| v.to_string())
                })
                .for_each(|field| {
                    edit.set_field(index, field, new.entry.value(field));
                });
        }
        list.cards
            .iter()
            .skip(edit.deck.cards.len())
            .for_each(|card| edit.add_card(card.entry.to_table()));
    });
    match changed {
        Ok(_) => app.say(format!(
            "{} now has that list. {} takes it back.",
            list.name,
            app.key(Action::Undo)
        )),
        Err(problem) => app.fail(&problem),
    }
}

fn watch(app: &mut App, row: usize, column: usize) {
    let (decks, _, bots, _) = inputs(app);
    let under_first =
        |deck: &crate::deck::Deck| Snapshot::new(super::split::under_rules_of(&decks[0], deck));
    let (own, label) = match (
        &app.panes.meta.page,
        app.results
            .hate
            .fresh()
            .and_then(|result| result.1.lists.get(row)),
    ) {
        (Page::Hate(_, card), Some(list)) => {
            (under_first(&list.deck), Some(format!("{row} {card}")))
        }
        (Page::Hate(..), None) => return,
        _ => (under_first(&decks[row]), None),
    };
    replay::choose(
        app,
        Behind {
            decks: [own, under_first(&decks[column])],
            bots,
            label,
            special: None,
        },
    );
}

pub fn report(app: &App) -> Option<&Report> {
    match app.panes.meta.page {
        Page::Matrix => app.results.meta.report(),
        Page::Hate(..) => app.results.hate.report(),
        Page::Fix => app.results.fixes.report(),
    }
}

pub fn offers(app: &App) -> Vec<Action> {
    let actions: &[Action] = match app.panes.meta.page {
        Page::Matrix => &[
            MetaAction::Add,
            MetaAction::Choose,
            MetaAction::Watch,
            MetaAction::HateCard,
            MetaAction::Balance,
            MetaAction::Remove,
        ]
        .map(Action::from),
        Page::Hate(..) => &[
            Action::More,
            MetaAction::Watch.into(),
            MetaAction::HateCard.into(),
            Action::Cancel,
        ],
        Page::Fix => &[MetaAction::Watch.into(), Action::Cancel, Action::Undo],
    };
    [actions, &[Action::Copy, Action::Bots]].concat()
}
