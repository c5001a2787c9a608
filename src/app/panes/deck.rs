//! The Deck pane: which cards it shows, and what its keys do to them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::app::App;
use crate::app::action::{Action, DeckAction, Motion};
use crate::app::dialogs::{self, Item, Picker};
use crate::deck::{Card, Zone};
use crate::syntax::selector::Stat;
use crate::syntax::{fold, listed, plural};

#[derive(Clone, Debug, Default)]
pub struct DeckPane {
    /// An index into the deck's cards, so that sorting does not move the selection.
    pub selected: usize,
    pub sort: Sort,
    pub narrowing: Narrowing,
    /// How many entries there were when the marks were made.
    entries: usize,
    /// The selection has been given its first place.
    placed: bool,
}

/// What `Esc` clears.
#[derive(Clone, Debug, Default)]
pub struct Narrowing {
    pub filter: String,
    pub marked: BTreeSet<usize>,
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

/// The cards that the pane shows, in its order.
pub fn shown(app: &App) -> Vec<usize> {
    let (cards, filter) = (&app.deck().cards, fold(&app.panes.deck.narrowing.filter));
    let is_found = |card: &Card| {
        card.key.contains(&filter) || card.tag_keys.iter().any(|tag| tag.starts_with(&filter))
    };
    let mut order: Vec<usize> = (0..cards.len())
        .filter(|&card| is_found(&cards[card]))
        .collect();
    match app.panes.deck.sort {
        Sort::File => {}
        Sort::Name => order.sort_by_key(|&card| &cards[card].key),
        Sort::Cost => order.sort_by_key(|&card| cards[card].stat(Stat::Cost).unwrap_or(u32::MAX)),
        Sort::Count => order.sort_by_key(|&card| Reverse(cards[card].count)),
        Sort::Tag => order.sort_by_key(|&card| {
            (
                cards[card].tag_keys.is_empty(),
                cards[card].tag_keys.first(),
            )
        }),
    }
    order.sort_by_key(|&card| cards[card].zone);
    order
}

pub fn selected(app: &App) -> Option<usize> {
    let (pane, cards) = (&app.panes.deck, app.deck().cards.len());
    let is_shown = pane.selected < cards
        && (pane.narrowing.filter.is_empty() || shown(app).contains(&pane.selected));
    is_shown.then_some(pane.selected)
}

/// The marked cards, or else the selected one.
fn targets(app: &App) -> Vec<usize> {
    let marked = &app.panes.deck.narrowing.marked;
    if marked.is_empty() {
        selected(app).into_iter().collect()
    } else {
        marked.iter().copied().collect()
    }
}

/// Keeps the selection and the marks on cards that exist.
pub fn settle(app: &mut App) {
    let entries = app.deck().cards.len();
    if !std::mem::replace(&mut app.panes.deck.placed, true) {
        // The first card that is drawn, since a leader or a chosen card changes no odds.
        let first_drawn = app
            .deck()
            .main()
            .find(|(_, card)| !card.is_first())
            .map_or(0, |(card, _)| card);
        app.panes.deck.selected = first_drawn;
    }
    let pane = &mut app.panes.deck;
    if std::mem::replace(&mut pane.entries, entries) != entries {
        pane.narrowing.marked.clear();
    }
    pane.selected = pane.selected.min(entries.saturating_sub(1));
    if selected(app).is_none() {
        app.panes.deck.selected = shown(app).first().copied().unwrap_or(0);
    }
}

/// Everything that is wrong with the deck or undermines its figures.
pub fn warnings(app: &App) -> Vec<String> {
    let mut warnings = app.deck().faults().warnings.clone();
    let from_import = app
        .workspace
        .document()
        .import
        .iter()
        .flat_map(|import| &import.warnings);
    let unsaid: Vec<String> = from_import
        .filter(|warning| !warnings.contains(warning))
        .cloned()
        .collect();
    warnings.extend(unsaid);
    let deck = app.deck();
    if deck.rules.size_counts_leader && deck.size() > 0 && deck.zone(Zone::Leader).next().is_none()
    {
        let key = app.key(DeckAction::Zone);
        warnings.push(format!(
            "no card is the leader, so all are shuffled; {key} moves one to that zone"
        ));
    }
    if let untyped @ 1.. = app.deck().faults().untyped {
        let verb = if untyped == 1 { "has" } else { "have" };
        warnings.push(format!(
            "{} {verb} no type; {} fetches the card pool",
            plural(untyped, "card"),
            app.key(Action::FetchPool)
        ));
    }
    warnings
}

pub fn go(app: &mut App, motion: Motion) {
    let order = shown(app);
    let row = order
        .iter()
        .position(|&card| card == app.panes.deck.selected)
        .unwrap_or(0);
    app.panes.deck.selected = order
        .get(motion.from(row, order.len()))
        .copied()
        .unwrap_or(0);
}

pub fn adjust(app: &mut App, by: i32) {
    change_counts(app, &targets(app), by);
}

pub fn change_counts(app: &mut App, cards: &[usize], by: i32) {
    let label = format!("{by:+} {}", describe(app, cards));
    app.edit(&label, |edit| {
        cards.iter().for_each(|&card| {
            edit.set_count(
                card,
                edit.deck.cards[card]
                    .entry
                    .count()
                    .saturating_add_signed(by),
            )
        })
    });
}

fn describe(app: &App, cards: &[usize]) -> String {
    match cards {
        [only] => app.deck().cards[*only].name().to_owned(),
        few @ ([_, _] | [_, _, _]) => listed(few.iter().map(|&card| app.deck().cards[card].name())),
        several => plural(several.len(), "marked card"),
    }
}

pub fn act(app: &mut App, action: DeckAction) {
    match (action, selected(app)) {
        (DeckAction::Add, _) => dialogs::edit_card(app, None, None),
        (DeckAction::Sort, _) => app.panes.deck.sort = app.panes.deck.sort.next(),
        (_, None) => app.say(format!(
            "No card is selected; {} adds one.",
            app.key(DeckAction::Add)
        )),
        (DeckAction::Edit, card) => dialogs::edit_card(app, card, None),
        (DeckAction::Rename, card) => dialogs::edit_card(app, card, Some("name")),
        (DeckAction::Count, card) => dialogs::edit_card(app, card, Some("count")),
        (DeckAction::Cost, card) => dialogs::edit_card(app, card, Some("cost")),
        (DeckAction::Tags, _) => dialogs::edit_tags(app, targets(app)),
        (DeckAction::ToggleKey, _) => toggle_tag(app, "key"),
        (DeckAction::QuickTag, _) => dialogs::tagging::start(app),
        (DeckAction::Remove, _) => remove(app),
        (DeckAction::First, Some(card)) => toggle_first(app, card),
        (DeckAction::Zone, _) => choose_zone(app),
        (DeckAction::Mark, Some(card)) => {
            let marked = &mut app.panes.deck.narrowing.marked;
            if !marked.remove(&card) {
                marked.insert(card);
            }
            go(app, Motion::Down);
        }
        (DeckAction::MarkAll, _) => {
            let none_marked = app.panes.deck.narrowing.marked.is_empty();
            app.panes.deck.narrowing.marked =
                shown(app).into_iter().filter(|_| none_marked).collect();
        }
    }
}

/// Gives the targets the tag, or takes it away if all have it.
pub fn toggle_tag(app: &mut App, tag: &str) {
    let (cards, key) = (targets(app), fold(tag));
    let all_have_it = |app: &App| {
        cards
            .iter()
            .all(|&card| app.deck().cards[card].has_tag(&key))
    };
    let on = !all_have_it(app);
    let label = format!(
        "{}{tag} on {}",
        if on { '+' } else { '-' },
        describe(app, &cards)
    );
    app.edit(&label, |edit| {
        cards.iter().for_each(|&card| edit.set_tag(card, tag, on))
    });
    if !on && !cards.is_empty() && all_have_it(app) {
        app.say(format!(
            "`{tag}` comes from the card pool or the game, so it stays."
        ));
    }
}

fn remove(app: &mut App) {
    let (cards, order) = (targets(app), shown(app));
    let row = order
        .iter()
        .position(|&card| card == app.panes.deck.selected)
        .unwrap_or(0);
    let what = describe(app, &cards);
    if app.edit(&format!("remove {what}"), |edit| {
        cards.iter().for_each(|&card| edit.remove_card(card))
    }) {
        let order = shown(app);
        app.panes.deck.selected = order.get(row).or(order.last()).copied().unwrap_or(0);
        app.say(format!(
            "Removed {what}. {} brings it back.",
            app.key(Action::Undo)
        ));
    }
}

fn toggle_first(app: &mut App, card: usize) {
    let deck = app.deck().clone();
    if !deck.rules.chosen_hand {
        return app.say(format!(
            "{} has no First Five: its opening hand is drawn.",
            deck.game.name
        ));
    }
    let on = deck.cards[card].entry.first != Some(true);
    if on && (deck.cards[card].zone != Zone::Main || deck.cards[card].count == 0) {
        return app.say("Only a card of the main deck can be in the First Five.");
    }
    app.edit("First Five", |edit| {
        edit.set_field(card, "first", on.then(|| true.into()))
    });
}

fn choose_zone(app: &mut App) {
    let item = |&zone: &Zone| {
        Item::new(zone.name(), "", move |app| {
            let cards = targets(app);
            let value = || (zone != Zone::Main).then(|| zone.name().into());
            app.edit(&format!("move to {}", zone.name()), |edit| {
                cards
                    .iter()
                    .for_each(|&card| edit.set_field(card, "zone", value()))
            });
        })
    };
    let title = format!("Move {} to", describe(app, &targets(app)));
    dialogs::pick(
        app,
        Picker::new(title, Zone::ALL.iter().map(item).collect()),
    );
}
