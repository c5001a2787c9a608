//! What only a whole list can tell: its game, its leaders, and which spellings are one card.

use rustc_hash::{FxHashMap, FxHashSet};

use super::list::{List, is_card_set};
use super::signs::{Family, MAGIC, is_basic_land, is_singleton};
use crate::deck::{Entry, Zone};
use crate::syntax::{fold, listed};

/// The preset for a spreadsheet of cards that fight.
const DUELS: &str = "hearthstone";
const COMMANDER_SIZE: u32 = 100;
const BRAWL_SIZE: u32 = 60;
/// No deck is smaller, so a card or two beside so many are not the deck.
pub const SMALLEST_DECK: u32 = 30;

impl List {
    pub(super) fn settle(&mut self) {
        let names = self.names_in(Zone::Main);
        let family = self.family_by(&names.iter().map(String::as_str).collect::<Vec<_>>());
        let is_magic = family.is_some_and(|family| family.name == MAGIC);
        let may_be_magic = is_magic || family.is_none() && self.game.is_none();
        if is_magic {
            self.drop_remarks();
        }
        if may_be_magic {
            self.join_faces();
        }
        self.find_leaders(may_be_magic);
        if let Some(family) = family {
            self.set_piles_apart(family);
            self.find_listed_leader(family);
        }
        let shape = self.clues.shape(family, &self.cards);
        if let Some(game) = shape.or(family.map(|family| family.name.as_str())) {
            self.suggest_game(game);
        }
        if self.game.is_none() && is_card_set(&self.columns) && self.columns.contains(&"health") {
            self.suggest_game(DUELS);
            self.warn(format!(
                "nothing names the game, so these cards play by the rules of `{DUELS}`"
            ));
        }
    }

    fn change_cards(&mut self, change: impl FnMut(&mut Entry)) {
        let mut cards = std::mem::take(&mut self.cards);
        cards.iter_mut().for_each(change);
        self.replace_cards(cards);
    }

    /// `Plains (331)` and `Shock (Core Set 2019)` name a printing. `Hazmat Suit (Used)` is a name.
    fn drop_remarks(&mut self) {
        let names: FxHashSet<String> = self.cards.iter().map(|card| fold(&card.name)).collect();
        self.change_cards(|card| {
            let Some((name, remark)) = card.name.rsplit_once(" (") else {
                return;
            };
            let is_numbered = remark.len() > 2 && remark.contains(|c: char| c.is_ascii_digit());
            if remark.ends_with(')')
                && (is_numbered || is_basic_land(name) || names.contains(&fold(name)))
            {
                card.name = name.to_owned();
            }
        });
    }

    /// Spells a card with two faces `A // B`, and adds to it any copies listed as `A`.
    fn join_faces(&mut self) {
        let mut by_front = FxHashMap::default();
        self.change_cards(|card| {
            if let Some((front, back)) = two_faces(&card.name) {
                let (key, name) = ((card.zone, fold(front)), format!("{front} // {back}"));
                if card.name.contains(" /// ") {
                    card.layout = Some("aftermath".into());
                }
                card.name.clone_from(&name);
                by_front.insert(key, name);
            }
        });
        self.change_cards(|card| {
            if let Some(whole) = by_front.get(&(card.zone, fold(&card.name))) {
                card.name.clone_from(whole);
            }
        });
    }

    /// Most clients keep the commander in the sideboard, or in a block of its own.
    fn find_leaders(&mut self, may_be_magic: bool) {
        let [leaders, main, side] =
            [Zone::Leader, Zone::Main, Zone::Side].map(|zone| self.count(zone));
        if leaders > 0 {
            if may_be_magic && main == COMMANDER_SIZE {
                self.drop_leaders_from_main();
            }
            return;
        }
        let is_whole = may_be_magic
            && (main + side == COMMANDER_SIZE
                || main + side == BRAWL_SIZE && is_singleton(&self.cards));
        let few = match (main, side) {
            (1..=2, SMALLEST_DECK..) if is_whole || self.is_sideboard_unmarked => Zone::Main,
            (_, 1..=2) if is_whole => Zone::Side,
            _ => return,
        };
        if !is_whole {
            let names = listed(self.names_in(few));
            self.warn(format!(
                "taken to lead the deck, for standing apart: {names}; headings such as `Deck` settle it"
            ));
        }
        self.change_cards(|card| match card.zone {
            zone if zone == few => card.zone = Zone::Leader,
            Zone::Side => card.zone = Zone::Main,
            _ => {}
        });
    }

    fn names_in(&self, zone: Zone) -> Vec<String> {
        let cards = self.cards.iter().filter(|card| card.zone == zone);
        cards.map(|card| card.name.clone()).collect()
    }

    fn drop_leaders_from_main(&mut self) {
        let names = self.names_in(Zone::Leader);
        let keys: Vec<String> = names.iter().map(|name| fold(name)).collect();
        let mut cards = std::mem::take(&mut self.cards);
        cards.retain(|card| {
            card.zone != Zone::Main || card.count() > 1 || !keys.contains(&fold(&card.name))
        });
        self.replace_cards(cards);
    }

    /// `Equipment` is a group of the deck in Magic, and a pile of its own in Flesh and Blood.
    fn set_piles_apart(&mut self, family: &Family) {
        self.change_cards(|card| {
            let pile = |tag: &String| family.piles.get(&fold(tag));
            if card.zone == Zone::Main
                && let Some(&zone) = card.tags.iter().find_map(pile)
            {
                card.zone = zone;
            }
        });
    }

    /// A leader that is listed like any card is the single copy at the start, or else at the end.
    fn find_listed_leader(&mut self, family: &Family) {
        let Some(size) = family.led_size.filter(|_| self.count(Zone::Leader) == 0) else {
            return;
        };
        let mut cards = self.cards.clone();
        let is_one_over = self.count(Zone::Main) == size + 1;
        let singles = cards.iter().filter(|card| card.count() == 1).count();
        let mut main = cards.iter_mut().filter(|card| card.zone == Zone::Main);
        let (first, last) = (main.next(), main.next_back());
        let last = last.filter(|_| is_one_over || singles == 1);
        let Some(leader) = first.into_iter().chain(last).find(|card| card.count() == 1) else {
            return;
        };
        if !is_one_over {
            // Lists of names are typed by hand, and often leave the leader out.
            if family.numbers.is_empty() {
                return;
            }
            self.warn(format!(
                "{} is taken as the leader; a `Leader` heading settles it",
                leader.name
            ));
        }
        leader.zone = Zone::Leader;
        self.replace_cards(cards);
    }
}

/// `Fire/Ice` and `Fire /// Ice` have two faces. `Summon: Choco/Mog` and `SP//dr` are one name.
fn two_faces(name: &str) -> Option<(&str, &str)> {
    let (front, back) = name.split_once('/')?;
    let back = back.trim_start_matches('/');
    let is_spaced = front.ends_with(' ') && back.starts_with(' ');
    let is_face = |face: &str| {
        let is_plain = face.starts_with(char::is_uppercase) && !face.contains(':');
        face.len() > 2 && !face.contains('/') && (is_spaced || is_plain)
    };
    Some((front.trim(), back.trim())).filter(|(front, back)| is_face(front) && is_face(back))
}
