//! The Deck pane: which cards it shows, and what its keys do to them.

use std::cmp::Reverse;

use crate::app::action::{Action, DeckAction, Motion, Playback, View};
use crate::app::command::{Change, Command, Component, Meaning};
use crate::app::common::cards::{change_counts, describe, toggle_tag};
use crate::app::common::meanings;
use crate::app::common::split::SPLIT;
use crate::app::model::{Model, Topic};
use crate::app::widgets::{Field, Form, Item, Picker, Words};
use crate::deck::{Card, Deck, Zone};
use crate::report::{self, Report};
use crate::syntax::selector::Stat;
use crate::syntax::{fold, plural};

#[derive(Default)]
pub struct DeckPane {
    pub sort: Sort,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sort {
    #[default]
    File,
    Name,
    Cost,
    Count,
    Tag,
}

impl Sort {
    fn next(self) -> Self {
        [Self::Name, Self::Cost, Self::Count, Self::Tag, Self::File][self as usize]
    }

    pub fn name(self) -> Option<&'static str> {
        [None, Some("name"), Some("cost"), Some("count"), Some("tag")][self as usize]
    }
}

impl DeckPane {
    /// The cards that the pane shows, in its order.
    pub fn shown(&self, model: &Model) -> Vec<usize> {
        let (cards, filter) = (&model.deck().cards, fold(&model.selection.filter));
        let mut order: Vec<usize> = (0..cards.len()).collect();
        order.retain(|&card| {
            let mut tags = cards[card].tag_keys.iter();
            cards[card].key.contains(&filter) || tags.any(|tag| tag.starts_with(&filter))
        });
        match self.sort {
            Sort::File => {}
            Sort::Name => order.sort_by_key(|&card| &cards[card].key),
            Sort::Cost => {
                order.sort_by_key(|&card| cards[card].stat(Stat::Cost).unwrap_or(u32::MAX))
            }
            Sort::Count => order.sort_by_key(|&card| Reverse(cards[card].count)),
            Sort::Tag => order.sort_by_key(|&card| {
                let first = cards[card].tag_keys.first();
                (first.is_none(), first)
            }),
        }
        order.sort_by_key(|&card| cards[card].zone);
        order
    }

    fn remove(&self, model: &Model) -> Command {
        let (cards, row) = (model.targets(), row_in(&self.shown(model), model));
        let what = describe(model.deck(), &cards);
        let change = Change::new(format!("remove {what}"), |edit| {
            for card in cards {
                edit.remove_card(card);
            }
        });
        let stay_on_the_row = Command::reply(move |pane: &mut Self, model| {
            let order = pane.shown(model);
            Command::select_card(order.get(row).or(order.last()).copied())
        });
        let undo = model.key(Action::Undo);
        let said = Command::say(format!("Removed {what}. {undo} brings it back."));
        Command::Edit(change.then(stay_on_the_row).then(said))
    }
}

fn row_in(order: &[usize], model: &Model) -> usize {
    let row = order.iter().position(|&card| Some(card) == model.card());
    row.unwrap_or(0)
}

impl Component for DeckPane {
    fn go(&mut self, model: &Model, motion: Motion) -> Command {
        let order = self.shown(model);
        let row = motion.from(row_in(&order, model), order.len());
        Command::select_card(order.get(row).copied())
    }

    fn adjust(&mut self, model: &Model, by: i32) -> Command {
        change_counts(model.deck(), model.targets(), by)
    }

    fn act(&mut self, model: &Model, action: Action) -> Command {
        let Action::Deck(action) = action else {
            return Command::None;
        };
        match (action, model.card()) {
            (DeckAction::Add, _) => Command::EditCard(None, None),
            (DeckAction::Browse, _) => Command::BrowsePool,
            (DeckAction::Sort, _) => Command::set(|pane: &mut Self| pane.sort = pane.sort.next()),
            (_, None) => {
                let key = model.key(DeckAction::Add);
                Command::say(format!("No card is selected; {key} adds one."))
            }
            (DeckAction::Edit, card) => Command::EditCard(card, None),
            (DeckAction::Rename, card) => Command::EditCard(card, Some("name")),
            (DeckAction::Count, card) => Command::EditCard(card, Some("count")),
            (DeckAction::Cost, card) => Command::EditCard(card, Some("cost")),
            (DeckAction::Text, _) => Command::ShowText,
            (DeckAction::Tags, _) => Command::EditTags,
            (DeckAction::ToggleKey, _) => toggle_tag(model, "key"),
            (DeckAction::QuickTag, _) => Command::QuickTag,
            (DeckAction::Remove, _) => self.remove(model),
            (DeckAction::First, Some(card)) => toggle_first(model.deck(), card),
            (DeckAction::Zone, _) => choose_zone(model),
            (DeckAction::Mark, Some(card)) => Command::select(move |selection| {
                if !selection.marked.remove(&card) {
                    selection.marked.insert(card);
                }
            })
            .and(self.go(model, Motion::Down)),
            (DeckAction::MarkAll, _) => {
                let mut all = self.shown(model);
                all.retain(|_| model.selection.marked.is_empty());
                Command::select(|selection| selection.marked = all.into_iter().collect())
            }
        }
    }

    fn back(&mut self, model: &Model) -> Option<Command> {
        let unmark = Command::select(|selection| selection.marked.clear());
        (!model.selection.marked.is_empty()).then_some(unmark)
    }

    /// Keeps the selection and the marks on cards that exist.
    fn sync(&mut self, model: &Model) -> Command {
        let (deck, mut selection) = (model.deck(), model.selection.clone());
        if std::mem::replace(&mut selection.entries, deck.cards.len()) != deck.cards.len() {
            selection.marked.clear();
        }
        // At first a card that is drawn, since a leader or a chosen card changes no odds.
        let drawn = || deck.main().find(|(_, card)| !card.is_first());
        let card = selection.card.or_else(|| drawn().map(|(card, _)| card));
        let last = deck.cards.len().checked_sub(1);
        selection.card = last.map(|last| card.unwrap_or(0).min(last));
        if !selection.filter.is_empty() {
            let shown = self.shown(model);
            let card = selection.card.filter(|card| shown.contains(card));
            selection.card = card.or(shown.first().copied());
        }
        Command::Select(selection)
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn offers(&self, model: &Model) -> Vec<Action> {
        let chooses_hand = model.deck().rules.chosen_hand;
        let has_texts = model
            .deck()
            .cards
            .iter()
            .any(|card| card.entry.text.is_some());
        let mut offers = vec![
            Action::More,
            DeckAction::Add.into(),
            DeckAction::Edit.into(),
            DeckAction::Tags.into(),
            DeckAction::Browse.into(),
            DeckAction::Text.into(),
            Action::NextPane,
            Playback::NextTurn.into(),
            Action::Undo,
            Action::Deck(if chooses_hand {
                DeckAction::First
            } else {
                DeckAction::QuickTag
            }),
            Action::Find,
        ];
        let has_pool = model.workspace.document().overlay.pool.is_some();
        offers.retain(|&action| has_pool || action != DeckAction::Browse.into());
        offers.retain(|&action| has_texts || action != DeckAction::Text.into());
        offers
    }

    fn word(&self, _: &Model, action: Action) -> Option<&'static str> {
        (action == Action::More).then_some("count")
    }

    fn explain(&self, model: &Model) -> Option<Meaning> {
        let card = model.card().map(|card| &model.deck().cards[card]);
        Some(meanings::CARD.of(card.map(in_words)))
    }

    fn report(&self, model: &Model) -> Option<Report> {
        match model.view {
            View::Balance => model.slot(SPLIT).report(),
            _ => Some(report::show::show(model.deck())),
        }
    }

    fn topic(&self, _: &Model) -> Option<Topic> {
        Some(Topic::Deck)
    }
}

/// The card's row, with nothing shortened.
fn in_words(card: &Card) -> String {
    let entry = &card.entry;
    let mut words = format!("{} of {}.", plural(card.count, "copy"), card.name());
    let tags = Some(entry.tags.join(", ")).filter(|tags| !tags.is_empty());
    let facts = [
        (
            "Its zone is",
            (card.zone != Zone::Main).then(|| card.zone.name().to_owned()),
        ),
        (
            "One is in",
            card.is_first().then(|| "the First Five".to_owned()),
        ),
        ("It costs", entry.cost.clone()),
        ("Using it costs", entry.repeat.clone()),
        ("It makes", entry.makes.clone()),
        ("Its tags are", tags),
    ];
    for (start, fact) in facts {
        words.extend(fact.map(|fact| format!(" {start} {fact}.")));
    }
    words
}

fn toggle_first(deck: &Deck, index: usize) -> Command {
    let (card, game) = (&deck.cards[index], &deck.game.name);
    if !deck.rules.chosen_hand {
        return Command::say(format!(
            "{game} has no First Five: its opening hand is drawn."
        ));
    }
    let on = card.entry.first != Some(true);
    if on && (card.zone != Zone::Main || card.count == 0) {
        return Command::say("Only a card of the main deck can be in the First Five.");
    }
    Command::edit("First Five", move |edit| {
        edit.set_field(index, "first", on.then(|| true.into()))
    })
}

fn choose_zone(model: &Model) -> Command {
    let items = Zone::ALL.iter().map(|&zone| {
        let cards = model.targets();
        let edit = Command::edit(format!("move to {}", zone.name()), move |edit| {
            for card in cards {
                let value = (zone != Zone::Main).then(|| zone.name().into());
                edit.set_field(card, "zone", value);
            }
        });
        Item::new(zone.name(), "", edit)
    });
    let title = format!("Move {} to", describe(model.deck(), &model.targets()));
    let deck = model.deck();
    let divisible = match model.targets()[..] {
        [card] if deck.cards[card].entry.count() > 1 => Some(card),
        _ => None,
    };
    let mut items: Vec<Item> = items.collect();
    if let Some(card) = divisible {
        for &zone in Zone::ALL
            .iter()
            .filter(|zone| **zone != deck.cards[card].zone)
        {
            let ask = ask_how_many(card, deck.cards[card].entry.count(), zone);
            items.push(Item::new(format!("some to {}", zone.name()), "", ask));
        }
    }
    Command::open(Picker::new(title, items))
}

fn ask_how_many(card: usize, most: u32, zone: Zone) -> Command {
    let label = format!("move to {}", zone.name());
    let field = Field::new("copies", "1").words(Words::Number);
    Command::open(Form::live(
        format!("Move to {}", zone.name()),
        vec![field],
        move |_, form| {
            let copies = form.number("copies", 1..=most)?;
            Ok(Change::new(&label, move |edit| {
                edit.move_copies(card, copies, zone)
            }))
        },
    ))
}
