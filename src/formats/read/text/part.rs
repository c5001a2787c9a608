//! What one line of a text list is, as far as the line itself tells.

use super::count::{Counts, leading_count};
use super::heading::{Heading, Topic};
use super::line::CardLine;
use super::line::FORGE;
use super::prose::is_prose;
use crate::deck::{Entry, Zone};
use crate::formats::list::List;
use crate::formats::signs::is_furniture;
use crate::syntax::fold;

#[derive(Clone, Debug)]
pub enum Item {
    Card(Box<CardLine>),
    Heading(Heading),
    /// `Commander: Name`
    Headed(Heading, Vec<CardLine>),
    Comment,
    /// Known, and of no use: a title that has been taken, a layout, a banner.
    Skipped,
    /// Words without a count, which the lines around them will explain.
    Words,
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Part<'a> {
    pub number: usize,
    pub line: &'a str,
    pub item: Item,
    pub follows_gap: bool,
}

impl Part<'_> {
    pub fn card(&self) -> Option<&Entry> {
        match &self.item {
            Item::Card(card) => Some(&card.entry),
            _ => None,
        }
    }

    pub fn is_words(&self) -> bool {
        matches!(self.item, Item::Words)
    }
}

pub fn classify(list: &mut List, line: &str, is_about: bool, counts: Counts) -> Item {
    const LONGEST_LINE: usize = 1000;
    if is_furniture(line) {
        return Item::Skipped;
    }
    if line.len() > LONGEST_LINE {
        return Item::Unknown;
    }
    let is_comment = line.starts_with('#') || line.starts_with("//");
    let text = if is_comment {
        line.trim_start_matches(['#', '/', ' '])
    } else {
        line
    };
    let card = CardLine::parse(line, counts).filter(|_| !is_comment);
    let is_counted = card.as_ref().is_some_and(|card| card.entry.count.is_some());
    if let Some(heading) =
        Heading::known(line).filter(|heading| !is_counted || heading.topic == Topic::Total)
    {
        return Item::Heading(heading);
    }
    let is_forge = list.format == FORGE;
    if let Some((key, value)) = line.split_once('=').filter(|_| is_forge && !is_counted) {
        if fold(key) == "name" {
            list.title = Some(value.into());
        }
        return Item::Skipped;
    }
    if let Some((key, value)) = text.split_once([':', '='])
        && let Some(item) = keyed(list, key, value.trim(), is_comment)
    {
        return item;
    }
    if let Some((key, value)) = text.split_once(' ').filter(|_| is_about || is_comment)
        && (fold(key) == "name" || is_about)
        && let Some(item) = keyed(list, key, value, is_comment)
    {
        return item;
    }
    match card {
        _ if is_comment => Item::Comment,
        // Forge's sections for avatars, dungeons and the like.
        _ if is_forge && line.starts_with('[') && line.ends_with(']') => {
            Item::Heading(Heading::of(Topic::Apart))
        }
        _ if is_about && line.contains('=') => Item::Skipped,
        Some(card)
            if is_counted && (is_prose(&card.entry.name) || holds_more_cards(&card.entry.name)) =>
        {
            Item::Unknown
        }
        Some(card) if is_counted || card.style.is_some() => Item::Card(Box::new(card)),
        // `-1 Opt` and `2.5 Opt` were meant to have counts.
        Some(_)
            if line.split(' ').next().is_some_and(|word| {
                word.replace(',', ".")
                    .parse::<f32>()
                    .is_ok_and(f32::is_finite)
            }) =>
        {
            Item::Unknown
        }
        Some(_) => Item::Words,
        None => Item::Unknown,
    }
}

/// `4 Opt, 3 Shock`, or two columns of a spreadsheet side by side.
fn holds_more_cards(name: &str) -> bool {
    // Neither a set such as `2XM` nor a price such as `2 EUR` has a small letter.
    let is_card = |part: &str| {
        leading_count(part.trim()).is_some_and(|(_, name)| {
            // `Big Apple, 3 a.m.` is one name.
            let is_abbreviated = name
                .split(' ')
                .next()
                .is_some_and(|word| word.ends_with('.'));
            name.starts_with(char::is_alphabetic)
                && name.contains(char::is_lowercase)
                && !is_abbreviated
        })
    };
    name.split('\t')
        .flat_map(|cell| cell.split(", "))
        .skip(1)
        .any(is_card)
}

/// `Name: Burn`, `Game: lorcana`, `Commander: Krenko`.
fn keyed(list: &mut List, key: &str, value: &str, is_comment: bool) -> Option<Item> {
    match fold(key).as_str() {
        "name" | "deckname" | "title" | "deck" => {
            list.title = list.title.take().or(Some(value.into()))
        }
        "game" => list.name_game(value),
        "format" => list.clues.format = Some(value.into()),
        "author" | "creator" => {}
        "sb" => return None,
        _ if is_comment => return None,
        _ => {
            let heading = Heading::known(key).filter(|heading| heading.count.is_none())?;
            heading.zone().or(heading.pile())?;
            // `Weapons: A, B` lists several, where a leader's name may hold a comma.
            let names = match heading.pile() {
                Some(Zone::Extra) => value.split(", ").collect(),
                _ => vec![value],
            };
            let card = |name| CardLine::parse(name, Counts::First);
            let cards = names.into_iter().map(card).collect::<Option<_>>()?;
            return Some(Item::Headed(heading, cards));
        }
    }
    Some(Item::Skipped)
}
