//! The card browser: searching the pool, reading a card, and adding it to the deck.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crossterm::event::KeyCode;
use tui_input::Input;

use crate::app::action::{Action, DeckAction, Pane, View};
use crate::app::command::{Change, Command, Dialog};
use crate::app::common::cards::change_counts;
use crate::app::jobs::{Lane, Planner, key_of};
use crate::app::key::Key;
use crate::app::model::Model;
use crate::app::snapshot::Snapshot;
use crate::app::widgets::typing;
use crate::deck::{Card, Deck, Entry, Pool, Zone};
use crate::lab::browse::{Fit, Found, Item, Search, Shelf};
use crate::syntax::plural;

/// Laying out a large pool takes several frames, so it is a job, and its answer serves the next visit too.
const SHELF: Lane<(Stock, Arc<Shelf>)> = Lane::quick("shelf");

/// What a shelf is made from. The deck's cards play no part.
#[derive(Clone)]
struct Stock {
    pool: Arc<dyn Pool>,
    deck: Snapshot,
}

impl Stock {
    fn shelf(&self) -> Arc<Shelf> {
        Arc::new(Shelf::new(&*self.pool, &self.deck))
    }
}

impl Hash for Stock {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The lane's answer keeps the pool alive, so no other has its address.
        Arc::as_ptr(&self.pool).addr().hash(state);
        (&self.deck.game.colours, self.deck.rules.values()).hash(state);
    }
}

pub struct Browse {
    pub input: Input,
    /// Absent until its job has ended, or a key needs it.
    pub shelf: Option<Arc<Shelf>>,
    stock: Stock,
    pub found: Found,
    pub row: usize,
    /// What is wrong with the search as typed.
    pub fault: Option<String>,
    /// What of the deck could narrow the search, and whether it does.
    pub fit: Option<&'static str>,
    pub keeps_to_fit: bool,
    /// It covers the panes, to leave room for a long text.
    pub is_large: bool,
}

pub fn open(model: &Model) -> Command {
    let (deck, game) = (model.deck(), &model.deck().game);
    let Some(pool) = model.workspace.document().overlay.pool.clone() else {
        let (fetch, add) = (model.key(Action::FetchPool), model.key(DeckAction::Add));
        return Command::say(match game.pool {
            Some(_) => format!("There is no card pool to browse yet; {fetch} fetches it."),
            None => format!("{} has no card pool; {add} adds a card by name.", game.name),
        });
    };
    // The colours of a deck without a leader may be only the first of several.
    let is_settled = !deck.rules.dice_types.is_empty() || deck.zone(Zone::Leader).next().is_some();
    let deck = deck.clone();
    let browse = Browse {
        input: Input::default(),
        shelf: None,
        stock: Stock { pool, deck },
        found: Found::default(),
        row: 0,
        fault: None,
        fit: None,
        keeps_to_fit: is_settled,
        is_large: false,
    };
    let table = Command::Act(Action::Show(View::Table)).and(Command::Focus(Pane::Deck));
    table.and(Command::open(browse))
}

impl Browse {
    pub fn item(&self, row: usize) -> Option<&Item> {
        Some(&self.shelf.as_ref()?.items[*self.found.items.get(row)?])
    }

    /// The card as the deck would have it, unless the deck's rules cannot read its cost.
    pub fn card(&self, item: &Item, deck: &Deck) -> Option<Card> {
        let mut entries = [item.entry()];
        self.stock.pool.fill(&deck.game, &mut entries);
        let [entry] = entries;
        Card::new(entry, &deck.rules).ok()
    }

    /// Stays on the selected card if that is still found.
    fn search(&mut self, deck: &Deck) {
        let Some(shelf) = &self.shelf else { return };
        let fit = Fit::new(shelf, deck);
        let selected = self.found.items.get(self.row).copied();
        let search = Search::parse(self.input.value(), shelf, deck);
        let run = |search: &Search| search.run(shelf, self.keeps_to_fit.then_some(&fit));
        self.found = search.as_ref().map(run).unwrap_or_default();
        (self.fault, self.fit) = (search.err(), fit.name());
        let row = (self.found.items.iter()).position(|&item| Some(item) == selected);
        self.row = row.unwrap_or(0);
    }

    fn add(&self, model: &Model) -> Option<Command> {
        let (deck, item) = (model.deck(), self.item(self.row)?);
        let Some(card) = self.card(item, deck) else {
            let cause = format!("This deck's rules cannot read the cost of {}.", item.name);
            return Some(Command::warn(cause));
        };
        let limit = deck.copy_limit(&card).filter(|_| card.zone != Zone::Leader);
        if let Some(limit) = limit.filter(|&limit| deck.copies_of(&card) >= limit) {
            let limit = plural(limit, "copy");
            return Some(Command::say(format!(
                "{limit} of {} is the limit.",
                item.name
            )));
        }
        let edit = match (place_of(deck, &card), card.zone) {
            (Some(_), Zone::Leader) => Command::None,
            (Some(place), _) => change_counts(deck, vec![place], 1),
            (None, _) => add_new(deck, item.entry()),
        };
        Some(edit.and(Command::reply(move |browse: &mut Self, model| {
            browse.search(model.deck());
            let place = place_of(model.deck(), &card);
            Command::select(|selection| selection.filter.clear()).and(Command::select_card(place))
        })))
    }

    fn take_one_out(&self, model: &Model) -> Option<Command> {
        let deck = model.deck();
        let place = place_of(deck, &self.card(self.item(self.row)?, deck)?)?;
        let card = &deck.cards[place];
        let edit = match card.entry.count() {
            ..=1 => Command::edit(format!("remove {}", card.name()), move |edit| {
                edit.remove_card(place)
            }),
            _ => change_counts(deck, vec![place], -1).and(Command::select_card(Some(place))),
        };
        Some(edit.and(Command::reply(|browse: &mut Self, model| {
            browse.search(model.deck());
            Command::None
        })))
    }
}

/// The deck's entry for a card of the pool. A list may name another printing than the pool does.
pub fn place_of(deck: &Deck, card: &Card) -> Option<usize> {
    let is_same = |own: &Card| {
        own.entry.id == card.entry.id
            || !deck.rules.copies_by_id && own.entry.text == card.entry.text
    };
    let mut named = deck.zone(card.zone).filter(|(_, own)| own.key == card.key);
    named.find(|(_, own)| is_same(own)).map(|(place, _)| place)
}

/// A new leader takes the place of the old.
fn add_new(deck: &Deck, entry: Entry) -> Command {
    let leaders = deck.zone(Zone::Leader).map(|(place, _)| place);
    let replaced: Vec<usize> = leaders.filter(|_| entry.zone == Zone::Leader).collect();
    let said = match replaced.first() {
        Some(&old) => Command::say(format!(
            "{} leads in place of {}.",
            entry.name,
            deck.cards[old].name()
        )),
        None => Command::None,
    };
    let change = Change::new(format!("add {}", entry.name), move |edit| {
        replaced.into_iter().for_each(|old| edit.remove_card(old));
        edit.add_card(entry.to_table());
    });
    Command::Edit(change.then(said))
}

impl Dialog for Browse {
    fn plan(&self, _: &Model, planner: &mut Planner) {
        planner.want(SHELF, self.stock.clone(), |stock, _, _| {
            Ok((stock.clone(), stock.shelf()))
        });
    }

    fn sync(&mut self, model: &Model) {
        if self.shelf.is_none()
            && let Some((stock, shelf)) = model.slot(SHELF).latest()
            && key_of(stock) == key_of(&self.stock)
        {
            self.shelf = Some(shelf.clone());
            self.search(model.deck());
        }
    }

    fn press(&mut self, model: &Model, key: Key) -> Command {
        let (motion, takes_out) = (
            typing::motion(key),
            key.ctrl && key.code == KeyCode::Char('x'),
        );
        // A slow link delivers keys in a bunch, and these would find no card to act on.
        if self.shelf.is_none() && (key.code == KeyCode::Enter || takes_out || motion.is_some()) {
            self.shelf = Some(self.stock.shelf());
            self.search(model.deck());
        }
        match (key.code, motion) {
            (KeyCode::Enter, _) => return self.add(model).unwrap_or_default(),
            _ if takes_out => return self.take_one_out(model).unwrap_or_default(),
            (KeyCode::Char('o'), _) if key.ctrl => self.is_large = !self.is_large,
            (KeyCode::Tab, _) => {
                self.keeps_to_fit = !self.keeps_to_fit;
                self.search(model.deck());
            }
            (_, Some(motion)) => self.row = motion.from(self.row, self.found.items.len()),
            _ => _ = self.edit_text(model, &|input| typing::type_key(input, key)),
        }
        Command::None
    }

    fn edit_text(&mut self, model: &Model, change: &dyn Fn(&mut Input)) -> Option<Command> {
        let before = self.input.value().to_owned();
        change(&mut self.input);
        if self.input.value() != before {
            self.search(model.deck());
            self.row = 0;
        }
        Some(Command::None)
    }

    fn has_field(&self) -> bool {
        true
    }

    fn takes_the_wheel(&self) -> bool {
        true
    }

    fn hints(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("Enter", "add"),
            ("Ctrl-x", "take out"),
            ("Tab", "filter"),
            ("Ctrl-u", "clear"),
            ("Ctrl-o", "size"),
            ("Esc", "close"),
        ]
    }
}
