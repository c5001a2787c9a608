//! What Pokémon, One Piece and Ashes add to the line grammar.

use super::heading::Topic;
use super::outline::{Item, Part};
use crate::deck::{Entry, Game, Zone};
use crate::formats::List;
use crate::formats::read::is_digits;
use crate::syntax::cost::DiceType;
use crate::syntax::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Plain,
    Pokemon,
    OnePiece,
    Ashes,
}

/// Each with the preset that its lists are for, and what to call them.
const DIALECTS: [(Dialect, &str, &str); 3] = [
    (Dialect::Pokemon, "pokemon", "Pokémon TCG text"),
    (Dialect::OnePiece, "onepiece", "One Piece text"),
    (Dialect::Ashes, "ashes", "Ashes text"),
];

impl Dialect {
    /// Tells the dialect from the lines or else from the game, and notes it in the list.
    pub fn of(parts: &[Part], list: &mut List) -> Self {
        let cards: Vec<&Entry> = parts.iter().filter_map(Part::card).collect();
        let most = |fits: &dyn Fn(&str) -> bool| {
            cards.iter().filter(|card| fits(&card.name)).count() * 2 > cards.len()
        };
        let is_headed = |game| {
            parts
                .iter()
                .any(|part| matches!(&part.item, Item::Heading(heading) | Item::Headed(heading, _) if heading.game == Some(game)))
        };
        let shows = |dialect| match dialect {
            Self::Pokemon => {
                cards.iter().any(|card| fold(&card.name).contains("energy"))
                    && most(&|name| printing(name).1.is_some())
            }
            Self::OnePiece => most(&|name| card_number(name).is_some()),
            _ => {
                let dice = cards.iter().filter(|card| ashes_dice(&card.name).is_some());
                dice.fold(0u32, |sum, card| sum.saturating_add(card.count())) == 10
                    || cards
                        .iter()
                        .filter(|card| card.name.to_lowercase().ends_with(" ff"))
                        .count()
                        > 1
            }
        };
        let named = |&&(_, game, _): &&(_, &str, _)| {
            list.game.as_ref().is_some_and(|named| named.id == game)
        };
        let found = DIALECTS
            .iter()
            .find(|&&(dialect, game, _)| is_headed(game) || shows(dialect));
        let Some(&(dialect, game, format)) = found.or(DIALECTS.iter().find(named)) else {
            return Self::Plain;
        };
        list.suggest_game(game);
        list.format = format;
        dialect
    }

    /// The type of dice that a line names, if it is dice and no card.
    pub fn dice(self, name: &str, under: Option<&Topic>) -> Option<String> {
        ashes_dice(name)
            .filter(|_| self == Self::Ashes)
            .or((under == Some(&Topic::Dice)).then(|| name.into()))
    }

    /// Takes out of a card's name what is not part of it.
    pub fn refine(self, card: &mut Entry, leader: Option<&str>) {
        match self {
            Self::Plain => {}
            Self::Pokemon => {
                let (name, id) = printing(&card.name);
                // Trainers and energy of one name are the same card in every set.
                let is_any_printing = name.to_lowercase().ends_with(" energy")
                    || card
                        .tags
                        .iter()
                        .any(|tag| tag == "trainer" || tag == "energy");
                (card.name, card.id) = (name, id.filter(|_| !is_any_printing));
            }
            Self::OnePiece => {
                if let Some((id, name)) = card_number(&card.name) {
                    card.name = if name.is_empty() { id.clone() } else { name };
                    card.id = Some(id);
                }
            }
            Self::Ashes => {
                if let Some((name, mark)) = card.name.rsplit_once(' ')
                    && mark.eq_ignore_ascii_case("ff")
                {
                    (card.name, card.first) = (name.trim_end().into(), Some(true));
                }
                if let Some((name, owner)) = card
                    .name
                    .strip_suffix(')')
                    .and_then(|rest| rest.rsplit_once(" ("))
                    && leader
                        .is_none_or(|leader| fold(leader) == fold(owner) || owner.contains(' '))
                {
                    card.name = name.into();
                }
            }
        }
    }

    /// Finds an unmarked leader: the one card too many, listed first or else last.
    pub fn finish(self, list: &mut List) {
        let size = match self {
            Self::OnePiece => 50,
            Self::Ashes => 30,
            _ => return,
        };
        if list.count(Zone::Leader) == 0 && list.count(Zone::Main) == size + 1 {
            let mut cards = list.cards.clone();
            let mut main = cards.iter_mut().filter(|card| card.zone == Zone::Main);
            if let Some(leader) = [main.next(), main.next_back()]
                .into_iter()
                .flatten()
                .find(|card| card.count() == 1)
            {
                leader.zone = Zone::Leader;
            }
            list.replace_cards(cards);
        }
        if self == Self::OnePiece {
            tell_namesakes_apart(list);
        }
    }
}

/// Two numbers of one name are two cards, each with its own copy limit.
fn tell_namesakes_apart(list: &mut List) {
    let keys: Vec<String> = list.cards.iter().map(|card| fold(&card.name)).collect();
    let limit = list
        .game
        .as_ref()
        .and_then(|game| game.rules.copies)
        .unwrap_or(0);
    for (card, key) in list.cards.iter_mut().zip(&keys) {
        let namesakes = keys.iter().filter(|other| *other == key).count() as u32;
        card.copies = (namesakes > 1 && limit > 0).then_some(namesakes * limit);
    }
}

fn ashes_dice(name: &str) -> Option<String> {
    let name = name.to_lowercase();
    let name = name.trim_end_matches(" dice").trim_end_matches(" die");
    let game = Game::preset("ashes")
        .ok()
        .filter(|_| name.len() <= "ceremonial".len())?;
    let is_named =
        |kind: &&DiceType| kind.name == name || kind.aliases.iter().any(|alias| alias == name);
    game.rules
        .dice_types
        .iter()
        .find(is_named)
        .map(|kind| kind.name.clone())
}

/// `NAME SET NUM [PH]` as the name and `SET NUM`.
fn printing(text: &str) -> (String, Option<String>) {
    let mut words: Vec<&str> = text.split_whitespace().collect();
    let is_energy = |word: &str| word.eq_ignore_ascii_case("energy");
    words.pop_if(|word| word.eq_ignore_ascii_case("PH"));
    let mut id = None;
    if let [name @ .., set, number] = &words[..]
        && let Some(last) = name.last()
    {
        let digits = number.trim_start_matches(char::is_alphabetic);
        let is_number = is_digits(digits.trim_end_matches(char::is_alphabetic))
            && number.len() - digits.len() <= 4
            || number.len() == 1 && is_energy(last);
        let is_set = set.len() <= 8 && set.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        if is_number && is_energy(set) {
            words.pop();
        } else if is_number && is_set {
            id = Some(format!("{set} {number}").to_uppercase());
            words.truncate(words.len() - 2);
        }
    }
    // `Energy` is also the name of a set.
    words.dedup_by(|word, before| is_energy(word) && is_energy(before));
    (words.join(" "), id)
}

/// `OP01-016 Nami` or `Nami (OP01-016)` as the number, without `_p1` for other art, and the name.
fn card_number(text: &str) -> Option<(String, String)> {
    let number = |word: &str| {
        let word = word
            .trim_matches(['(', ')'])
            .split('_')
            .next()?
            .to_uppercase();
        let (set, number) = word.split_once('-')?;
        let series = set.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_known = ["OP", "ST", "EB", "PRB"].contains(&series) && set != series || set == "P";
        (is_known && number.len() == 3 && is_digits(number)).then_some(word)
    };
    let mut words: Vec<&str> = text.split_whitespace().collect();
    let (place, id) = words
        .iter()
        .enumerate()
        .find_map(|(place, word)| Some((place, number(word)?)))?;
    words.remove(place);
    Some((id, words.join(" ")))
}
