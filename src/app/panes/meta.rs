//! The Meta view: a field of decks, a hate card against it, and changes that balance it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::app::action::{Action, MetaAction, Motion, Pane, View};
use crate::app::command::{Change, Command, Component, Meaning};
use crate::app::common::entrants::Entrants;
use crate::app::common::fixes::{self, FIXES};
use crate::app::common::meanings;
use crate::app::common::replay;
use crate::app::common::sets::{self, BUILT, EXPLORATION};
use crate::app::common::split::{Pairing, under_rules_of};
use crate::app::common::wishes::Wishes;
use crate::app::jobs::{Lane, Planner, Reported};
use crate::app::message::{Effect, Read, Role, Target};
use crate::app::model::Model;
use crate::app::snapshot::Snapshot;
use crate::app::widgets::{Item, Picker};
use crate::deck::{Deck, Zone};
use crate::lab::design::{self, Hate, Meta, Sideboarding};
use crate::report::{self, Report};
use crate::store::{Origin, bundled};

/// With the names of the field's decks, as has the next.
pub const META: Lane<Reported<(Vec<String>, Meta)>> = Lane::slow("meta");
pub const HATE: Lane<Reported<(Vec<String>, Sideboarding)>> = Lane::slow("hate");

/// The bundled field that an empty view offers.
const EXAMPLE: &str = "hs-aggro";
const USUAL_WEIGHT: u32 = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Page {
    Matrix,
    /// A document and the name of its hate card.
    Hate(usize, String),
    Fix,
    /// With the documents that were the field, so that a deck that is opened from here starts no new search.
    Explore(Vec<usize>),
    Build(Vec<usize>),
}

pub struct MetaPane {
    pub page: Page,
    row: usize,
    column: usize,
    /// Documents put in or taken out by hand. Any other is in if it is of the open deck's game.
    chosen: BTreeMap<usize, bool>,
    /// Each document's part of the field that a hate card meets.
    weights: BTreeMap<usize, u32>,
    /// The card set, as a file of the workspace, whose decks have been asked for.
    gathered: Option<usize>,
    wishes: Wishes,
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
            wishes: Wishes::default(),
        }
    }
}

impl MetaPane {
    pub fn field(&self, model: &Model) -> Vec<usize> {
        let documents = &model.workspace.documents;
        let belongs = |document: &usize| {
            let deck = &documents[*document].deck;
            let is_alike = deck.game.name == model.deck().game.name && deck.size() > 0;
            deck.rules.combat && *self.chosen.get(document).unwrap_or(&is_alike)
        };
        (0..documents.len()).filter(belongs).collect()
    }

    pub fn add(&mut self, model: &Model, document: usize) -> Command {
        let deck = &model.workspace.documents[document].deck;
        let (name, game) = (&deck.name, &deck.game.name);
        if !deck.rules.combat {
            return Command::warn(format!("{name} cannot duel: {game} has no combat."));
        }
        if *game != model.deck().game.name || self.chosen.contains_key(&document) {
            self.chosen.insert(document, true);
        }
        Command::None
    }

    pub fn weights(&self, model: &Model) -> Vec<u32> {
        let weight = |document| *self.weights.get(&document).unwrap_or(&USUAL_WEIGHT);
        self.field(model).into_iter().map(weight).collect()
    }

    fn entrants(&self, model: &Model) -> Entrants {
        Entrants::new(model, &self.field(model), [model.bots[0]; 2])
    }

    fn rows(&self, model: &Model) -> usize {
        match self.page {
            Page::Matrix => self.field(model).len(),
            Page::Hate(..) => model.slot(HATE).latest().map_or(0, |all| all.1.lists.len()),
            Page::Fix => fixes::count(model),
            Page::Explore(_) => model
                .slot(EXPLORATION)
                .latest()
                .map_or(0, |found| found.cards.len()),
            Page::Build(_) => model.slot(BUILT).latest().map_or(0, |built| {
                report::design::list_table(&built.1.deck).rows.len()
            }),
        }
    }

    fn columns(&self, model: &Model) -> usize {
        match self.page {
            Page::Explore(_) => model
                .slot(EXPLORATION)
                .latest()
                .map_or(0, |found| found.played().len()),
            _ => self.field(model).len(),
        }
    }

    /// The selected row, and the selected deck.
    pub fn selection(&self, model: &Model) -> (usize, usize) {
        let [rows, columns] =
            [self.rows(model), self.columns(model)].map(|all| all.saturating_sub(1));
        (self.row.min(rows), self.column.min(columns))
    }

    fn show(&mut self, page: Page) -> Command {
        (self.page, self.row) = (page, 0);
        Command::None
    }

    /// Opens a page about the card set, for which one deck is enough, even an empty one.
    fn search(&mut self, model: &Model, page: fn(Vec<usize>) -> Page) -> Command {
        if !model.deck().rules.combat {
            return Command::warn(format!(
                "{} has no duels to build a deck for.",
                model.deck().game.name
            ));
        }
        let mut field = self.field(model);
        if field.is_empty() {
            field.push(model.workspace.open);
        }
        self.column = 0;
        self.show(page(field))
    }

    /// The keys of the pages about the card set.
    fn act_on_set(&self, model: &Model, action: MetaAction) -> Option<Command> {
        let (row, column) = self.selection(model);
        let found = model.slot(EXPLORATION).fresh();
        Some(match (action, &self.page) {
            (MetaAction::Choose, Page::Explore(_)) => {
                sets::choose_nerf(model, found?.cards.get(row)?)
            }
            (MetaAction::Add, Page::Explore(_)) => {
                sets::choose_use(model, found?.played().get(column)?.0)
            }
            (MetaAction::Choose | MetaAction::Add, _) => {
                sets::choose_use(model, &model.slot(BUILT).fresh()?.1.deck)
            }
            _ => return None,
        })
    }

    fn watch(&self, model: &Model) -> Option<Command> {
        let (row, column) = self.selection(model);
        let Entrants { decks, bots, .. } = self.entrants(model);
        let (own, label) = match &self.page {
            Page::Matrix => (&*decks[row], None),
            Page::Hate(_, card) => {
                let list = model.slot(HATE).fresh()?.1.lists.get(row)?;
                (&list.deck, Some(format!("{row} {card}")))
            }
            Page::Fix => return fixes::watch(model, row),
            Page::Explore(_) | Page::Build(_) => return None,
        };
        let under_first = |deck: &Deck| Snapshot::new(under_rules_of(&decks[0], deck));
        let pairing = Pairing::new(model, [own, &decks[column]].map(under_first), bots);
        Some(replay::choose(model, &pairing, label, None))
    }
}

impl Component for MetaPane {
    fn plan(&self, model: &Model, planner: &mut Planner) {
        let (field, entrants) = (self.field(model), self.entrants(model));
        let among = |documents| {
            let entrants = Entrants::new(model, documents, [model.bots[0]; 2]);
            (entrants, self.wishes.clone())
        };
        match &self.page {
            Page::Explore(documents) => sets::plan_exploration(planner, among(documents)),
            Page::Build(documents) => sets::plan_build(planner, among(documents)),
            _ if field.len() < 2 => {}
            Page::Fix => fixes::plan(model, planner, entrants),
            Page::Matrix => planner.want(META, entrants, |entrants, progress, partial| {
                let (field, plan) = entrants.field()?;
                let reported = |meta: &Meta| {
                    let report = report::design::meta(&field, meta);
                    Reported::new((entrants.names(), meta.clone()), report)
                };
                let partial = &mut |meta: &_| partial(&reported(meta));
                Ok(reported(&design::meta(&field, &plan, progress, partial)?))
            }),
            Page::Hate(document, card) => {
                let deck = field.iter().position(|member| member == document);
                let inputs = (
                    entrants,
                    deck.unwrap_or(0),
                    card.clone(),
                    self.weights(model),
                );
                planner.want(HATE, inputs, |inputs, progress, partial| {
                    let (entrants, deck, card, weights) = inputs;
                    let (field, plan) = entrants.field()?;
                    let hate = Hate {
                        deck: *deck,
                        card: card.clone(),
                        shares: weights.iter().copied().map(f64::from).collect(),
                        ..Hate::default()
                    };
                    let reported = |result: &Sideboarding| {
                        let report = report::design::sideboarding(&field, result);
                        Reported::new((entrants.names(), result.clone()), report)
                    };
                    let partial = &mut |result: &_| partial(&reported(result));
                    Ok(reported(&design::sideboard(
                        &field, &hate, &plan, progress, partial,
                    )?))
                });
            }
        }
    }

    fn go(&mut self, model: &Model, motion: Motion) -> Command {
        let ((row, column), decks) = (self.selection(model), self.columns(model));
        self.row = motion.from(row, self.rows(model));
        self.column = motion.around(column, decks).unwrap_or(column);
        Command::None
    }

    fn adjust(&mut self, model: &Model, by: i32) -> Command {
        let document = self.field(model).get(self.selection(model).1).copied();
        let (Page::Hate(..), Some(document)) = (&self.page, document) else {
            let key = model.key(MetaAction::HateCard);
            return Command::say(format!("Shares are set when trying a hate card: {key}."));
        };
        let weight = self.weights.entry(document).or_insert(USUAL_WEIGHT);
        *weight = weight.saturating_add_signed(by).min(100);
        Command::None
    }

    fn act(&mut self, model: &Model, action: Action) -> Command {
        let (Action::Meta(action), field) = (action, self.field(model)) else {
            return Command::None;
        };
        let (row, column) = self.selection(model);
        match (action, &self.page) {
            (MetaAction::Explore, _) => self.search(model, Page::Explore),
            (MetaAction::Build, _) => self.search(model, Page::Build),
            (MetaAction::Wishes, _) => self.wishes.ask(model, |wishes| {
                Command::set(|pane: &mut Self| pane.wishes = wishes)
            }),
            (MetaAction::Balance, Page::Explore(_) | Page::Build(_)) => self.show(Page::Fix),
            (_, Page::Explore(_) | Page::Build(_)) => {
                self.act_on_set(model, action).unwrap_or_default()
            }
            (MetaAction::Add, _) => Command::ChooseDeck(Role::Field),
            (MetaAction::Choose, _) if field.len() < 2 => {
                Command::load(Target::Bundled(EXAMPLE), Role::Edit)
            }
            _ if field.len() < 2 => {
                let key = model.key(MetaAction::Add);
                Command::say(format!("A field needs two decks; {key} adds one."))
            }
            (MetaAction::Remove, page) => {
                self.chosen
                    .extend((*page == Page::Matrix).then(|| (field[row], false)));
                Command::None
            }
            (MetaAction::Balance, Page::Fix) => self.show(Page::Matrix),
            (MetaAction::Balance, _) => self.show(Page::Fix),
            (MetaAction::HateCard, Page::Hate(document, _)) => choose_hate_card(model, *document),
            (MetaAction::HateCard, _) => choose_hate_card(model, field[row.min(field.len() - 1)]),
            (MetaAction::Choose, Page::Matrix) => {
                Command::ShowMatch(field[row], Some(field[column])).and(Command::Focus(Pane::Lab))
            }
            (MetaAction::Choose, Page::Fix) => fixes::apply(model, &field, row).unwrap_or_default(),
            (MetaAction::Choose, Page::Hate(document, _)) => {
                take_list(model, *document, row).unwrap_or_default()
            }
            (MetaAction::Watch, _) => self.watch(model).unwrap_or_default(),
        }
    }

    /// A long search is first stopped, with its best so far left on the screen.
    fn back(&mut self, model: &Model) -> Option<Command> {
        let running = model
            .slot(EXPLORATION)
            .progress()
            .or(model.slot(BUILT).progress());
        (self.page != Page::Matrix && running.is_none()).then(|| self.show(Page::Matrix))
    }

    fn sync(&mut self, model: &Model) -> Command {
        if matches!(self.page, Page::Hate(document, _) if !self.field(model).contains(&document)) {
            self.page = Page::Matrix;
        }
        match model.workspace.document().card_set {
            Some(set) if model.view == View::Meta && self.gathered.replace(set) != Some(set) => {
                gather(model, set)
            }
            _ => Command::None,
        }
    }

    /// The field spans decks, so it stays.
    fn reset(&mut self) {}

    fn offers(&self, _: &Model) -> Vec<Action> {
        use MetaAction::{Add, Balance, Build, Choose, Explore, HateCard, Remove, Watch};
        let own: &[Action] = match self.page {
            Page::Matrix => &[
                Add, Choose, Explore, Build, Balance, Watch, HateCard, Remove,
            ]
            .map(Action::Meta),
            Page::Hate(..) => &[
                Choose.into(),
                Action::More,
                Watch.into(),
                HateCard.into(),
                Action::Cancel,
            ],
            Page::Fix => &[Watch.into(), Action::Goal, Action::Cancel, Action::Undo],
            Page::Explore(_) => &[
                Choose.into(),
                Add.into(),
                MetaAction::Wishes.into(),
                Action::Cancel,
                Action::Undo,
            ],
            Page::Build(_) => &[Choose.into(), MetaAction::Wishes.into(), Action::Cancel],
        };
        [own, &[Action::Copy, Action::Bots]].concat()
    }

    fn word(&self, _: &Model, action: Action) -> Option<&'static str> {
        match (action, &self.page) {
            (Action::More, _) => Some("share"),
            (Action::Meta(MetaAction::Choose), Page::Hate(..) | Page::Fix) => Some("apply"),
            (Action::Meta(MetaAction::Choose), Page::Explore(_)) => Some("fix card"),
            (Action::Meta(MetaAction::Add), Page::Explore(_)) => Some("use deck"),
            _ => None,
        }
    }

    fn explain(&self, _: &Model) -> Option<Meaning> {
        Some(match self.page {
            Page::Hate(..) => meanings::HATE,
            Page::Fix => meanings::FIXES,
            Page::Matrix => meanings::FIELD,
            Page::Explore(_) => meanings::EXPLORE,
            Page::Build(_) => meanings::BUILD,
        })
    }

    fn report(&self, model: &Model) -> Option<Report> {
        match self.page {
            Page::Matrix => model.slot(META).report(),
            Page::Hate(..) => model.slot(HATE).report(),
            Page::Fix => model.slot(FIXES).report(),
            Page::Explore(_) => model.slot(EXPLORATION).report(),
            Page::Build(_) => model.slot(BUILT).report(),
        }
    }
}

/// Opens the other decks of the open deck's card set: the bundled ones, or those in its folder.
fn gather(model: &Model, set: usize) -> Command {
    let workspace = &model.workspace;
    match (&workspace.file().origin, &workspace.files[set].origin) {
        (Origin::Bundled(_), Origin::Bundled(set)) => (bundled::DECKS.iter())
            .filter(|(_, text)| text.contains(&format!("\"{}\"", bundled::file_name(set))))
            .map(|(name, _)| Command::load(Target::Bundled(name), Role::Field))
            .collect(),
        (Origin::File(deck), Origin::File(set)) => {
            let (deck, card_set) = (deck.clone(), set.clone());
            Command::Effect(Effect::Read(Read::Siblings { deck, card_set }))
        }
        _ => Command::None,
    }
}

pub fn open_siblings(model: &Model, mut decks: Vec<PathBuf>) -> Command {
    decks.retain(|deck| {
        model
            .workspace
            .find_file(&Origin::File(deck.clone()))
            .is_none()
    });
    let load = |deck| Command::load(Target::Path(deck), Role::Field);
    decks.into_iter().map(load).collect()
}

fn choose_hate_card(model: &Model, document: usize) -> Command {
    let deck = &model.workspace.documents[document].deck;
    let mut cards: Vec<_> = deck.cards.iter().collect();
    cards.sort_by_key(|card| {
        (
            card.count > 0 && card.zone == Zone::Main,
            card.effects.is_empty(),
        )
    });
    let items = cards.into_iter().map(|card| {
        let page = Page::Hate(document, card.name().to_owned());
        let effects = card.entry.effects.as_deref().unwrap_or_default().join(", ");
        let show = Command::reply(|pane: &mut MetaPane, _| pane.show(page));
        Item::new(card.name(), effects, show).note(card.count.to_string())
    });
    let title = format!("The hate card of {}", deck.name);
    Command::open(Picker::new(title, items))
}

/// Gives the deck the counts of the list with so many copies.
fn take_list(model: &Model, document: usize, copies: usize) -> Option<Command> {
    let list = model.slot(HATE).fresh()?.1.lists.get(copies)?.deck.clone();
    let done = format!("{} now has that list", list.name);
    let mut change = Change::named("hate card");
    change.add(document, move |edit| {
        for (index, new) in list.cards.iter().enumerate() {
            let Some(old) = edit.deck.cards.get(index) else {
                edit.add_card(new.entry.to_table());
                continue;
            };
            if old.entry.count() != new.entry.count() {
                edit.set_count(index, new.entry.count());
            }
            if old.zone != new.zone {
                edit.set_field(index, "zone", new.entry.value("zone"));
            }
        }
    });
    Some(change.announced(model, &done))
}
