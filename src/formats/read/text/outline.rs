//! What each line of a text list is: a card, a heading, the title, a comment.

use super::heading::{self, Heading, Topic, undecorated};
use super::line::{CardLine, leading_count};
use crate::deck::Entry;
use crate::formats::List;
use crate::formats::read::{Line, after, is_digits};
use crate::syntax::fold;

#[derive(Clone, Debug)]
pub enum Item {
    Card(Box<CardLine>),
    Heading(Heading),
    /// `Commander: Name`
    Headed(Heading, Box<CardLine>),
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

    fn is_words(&self) -> bool {
        matches!(self.item, Item::Words)
    }
}

/// No part is [`Item::Words`] afterwards.
pub fn outline<'a>(list: &mut List, lines: &[Line<'a>]) -> Vec<Part<'a>> {
    // A rule of dashes or a row of empty cells separates as a blank line does.
    let lines: Vec<Line> = lines
        .iter()
        .copied()
        .filter(|(_, line)| line.contains(char::is_alphanumeric))
        .collect();
    // Some pages and mail programs put a blank line after every line.
    let is_double_spaced =
        lines.len() > 3 && lines.windows(2).all(|pair| pair[1].0 - pair[0].0 > 1);
    let step = if is_double_spaced { 2 } else { 1 };
    let (mut parts, mut is_about) = (Vec::<Part>::new(), false);
    for (number, line) in lines {
        let line = as_typed(line);
        let item = classify(list, line, is_about);
        is_about = match &item {
            Item::Heading(heading) => heading.topic == Topic::About,
            Item::Card(_) => false,
            _ => is_about,
        };
        let follows_gap = parts.last().is_none_or(|last| number - last.number > step);
        parts.push(Part {
            number,
            line,
            item,
            follows_gap,
        });
    }
    find_counted_headings(list, &mut parts);
    let [cards, words] = [
        |part: &Part| part.card().is_some(),
        |part: &Part| part.is_words(),
    ]
    .map(|is: fn(&Part) -> bool| parts.iter().filter(|part| is(part)).count());
    if words > 2 * cards {
        read_bare_names(list, &mut parts);
    }
    find_title(list, &mut parts);
    find_groups(list, &mut parts);
    parts
}

/// A list kept in one column of a spreadsheet is saved with quotes and empty cells.
fn as_typed(line: &str) -> &str {
    let line = line.trim_matches([',', ';']).trim();
    let inside = line
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside
        .filter(|inside| !inside.replace("\"\"", "").contains('"'))
        .map_or(line, str::trim)
}

fn classify(list: &mut List, line: &str, is_about: bool) -> Item {
    const LONGEST_LINE: usize = 1000;
    if line.len() > LONGEST_LINE {
        return if after(line, "LAYOUT ").is_some() {
            Item::Skipped
        } else {
            Item::Unknown
        };
    }
    let is_comment = line.starts_with('#') || line.starts_with("//");
    let text = if is_comment {
        line.trim_start_matches(['#', '/', ' '])
    } else {
        line
    };
    let card = CardLine::parse(line).filter(|_| !is_comment);
    let is_counted = card.as_ref().is_some_and(|card| card.entry.count.is_some());
    if let Some(heading) =
        Heading::known(line).filter(|heading| !is_counted || heading.topic == Topic::Total)
    {
        return Item::Heading(heading);
    }
    if let Some((key, value)) = text
        .split_once([':', '='])
        .filter(|_| !is_counted || !is_comment)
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
    let is_furniture = [
        "LAYOUT MAIN",
        "LAYOUT SIDEBOARD",
        "***",
        "Created with ",
        "sep=",
    ];
    match card {
        _ if is_comment => Item::Comment,
        _ if is_furniture
            .iter()
            .any(|start| after(line, start).is_some()) =>
        {
            Item::Skipped
        }
        // Forge's sections for schemes, planes and the like.
        _ if list.format == super::FORGE && line.starts_with('[') && line.ends_with(']') => {
            Item::Heading(Heading {
                topic: Topic::Made,
                count: None,
                game: None,
            })
        }
        Some(card)
            if is_counted && (is_prose(&card.entry.name) || holds_more_cards(&card.entry.name)) =>
        {
            Item::Unknown
        }
        Some(card) if is_counted || card.style.is_some() => Item::Card(Box::new(card)),
        _ if is_about && line.contains('=') => Item::Skipped,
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
            name.starts_with(char::is_alphabetic) && name.contains(char::is_lowercase)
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
        "game" if crate::deck::Game::preset(value).is_ok() => list.suggest_game(value),
        "author" | "format" | "creator" => {}
        "sb" => return None,
        _ => {
            let heading = Heading::known(key)
                .filter(|heading| heading.zone().is_some() && heading.count.is_none());
            let card = CardLine::parse(value).filter(|_| !is_comment)?;
            return Some(Item::Headed(heading?, Box::new(card)));
        }
    }
    Some(Item::Skipped)
}

/// `24 Lands` heads the lines below if they add up to 24. Otherwise it is a card of that name.
fn find_counted_headings(list: &mut List, parts: &mut [Part]) {
    let (mut copies, mut lines) = (0u32, 0);
    let mut found = Vec::new();
    for (index, part) in parts.iter().enumerate().rev() {
        match part
            .card()
            .map(|card| (card.count(), Heading::known(part.line)))
        {
            Some((count, None)) => (copies, lines) = (copies.saturating_add(count), lines + 1),
            Some((count, Some(heading))) => {
                let is_zone = heading.zone().is_some() && heading.game.is_some();
                if lines > 0 && (is_zone || copies == count) {
                    found.push((index, heading, lines));
                }
                (copies, lines) = (0, 0);
            }
            None => (copies, lines) = (0, 0),
        }
    }
    // Alone, it could be a stand-in card in a sketch of a deck: `30 Land`, `30 Other`.
    if let [(index, heading, lines)] = &found[..]
        && heading.game.and(heading.zone()).is_none()
    {
        if *lines == 1 {
            return;
        }
        list.warn_at(
            parts[*index].number,
            parts[*index].line,
            "is taken as a heading for the lines below it",
        );
    }
    for (index, heading, _) in found {
        parts[index].item = Item::Heading(heading);
    }
}

/// A list of names with no counts, or with each count after its name.
fn read_bare_names(list: &mut List, parts: &mut [Part]) {
    let words = || parts.iter().filter(|part| part.is_words());
    let counts_follow = words()
        .filter(|part| heading::split(part.line).1.is_some())
        .count()
        * 2
        > words().count();
    let names = words()
        .filter(|part| is_bare_name(part.line) && plain_words(part.line) < 3)
        .count();
    if names * 5 < words().count() * 4 || names < 2 && !counts_follow {
        return parts
            .iter_mut()
            .filter(|part| part.is_words())
            .for_each(|part| part.item = Item::Unknown);
    }
    let stands_apart = parts.len() > 3 && parts[1].follows_gap && !parts[2].follows_gap;
    for (index, part) in parts
        .iter_mut()
        .enumerate()
        .filter(|(_, part)| part.is_words())
    {
        let (name, count) = Some(heading::split(part.line))
            .filter(|_| counts_follow)
            .unwrap_or((part.line, None));
        let is_no_card = if counts_follow {
            count.is_none()
        } else {
            name.ends_with(':') || index == 0 && stands_apart
        };
        if is_no_card {
            if index == 0 && !counts_follow && !name.ends_with(':') {
                list.warn_at(part.number, part.line, TAKEN_AS_TITLE);
            }
            continue;
        }
        part.item = match CardLine::parse(name).filter(|_| is_bare_name(name)) {
            Some(card) => Item::Card(Box::new(CardLine {
                entry: Entry {
                    count,
                    ..card.entry
                },
                ..card
            })),
            None => Item::Unknown,
        };
    }
}

const TAKEN_AS_TITLE: &str = "is taken as the title; if it is a card, list it as the others are";

/// The title is the first line, if that is neither a card nor the first of several headings.
fn find_title(list: &mut List, parts: &mut [Part]) {
    let Some(first) = parts
        .iter()
        .position(|part| !matches!(part.item, Item::Skipped))
    else {
        return;
    };
    let [part, rest @ ..] = &mut parts[first..] else {
        return;
    };
    let heads_cards = rest
        .first()
        .is_some_and(|next| next.card().is_some() && !next.follows_gap);
    let is_like =
        |other: &Part| std::mem::discriminant(&other.item) == std::mem::discriminant(&part.item);
    let has_peers = rest
        .windows(2)
        .any(|pair| is_like(&pair[0]) && pair[1].card().is_some());
    let is_title = match &part.item {
        Item::Words | Item::Comment => {
            let is_marked = part.line.ends_with(':')
                || part.line.ends_with(')') && heading::split(part.line).1.is_some();
            let is_title = !(heads_cards && (has_peers || is_marked));
            // Among single copies, a count is easily left out.
            let singles = rest
                .iter()
                .take(3)
                .filter(|next| next.card().is_some_and(|card| card.count() == 1));
            if is_title && heads_cards && part.is_words() && singles.count() == 3 {
                list.warn_at(part.number, part.line, TAKEN_AS_TITLE);
            }
            is_title && !is_basic_land(part.line)
        }
        Item::Card(card)
            if card.style.is_none() && rest.len() > 1 && !is_basic_land(&card.entry.name) =>
        {
            // `8 Rack` alone above a whole deck, or `2024 Worlds`.
            let below = rest
                .iter()
                .filter_map(Part::card)
                .map(|card| u64::from(card.count()))
                .sum::<u64>();
            let (count, is_last_gap) = (
                card.entry.count(),
                !rest[1..].iter().any(|part| part.follows_gap),
            );
            let is_alone =
                rest[0].follows_gap && count > 4 && (below >= 40 && is_last_gap || below >= 60);
            let is_title = is_alone || (1993..2100).contains(&count) && below < 1000;
            if is_title {
                list.warn_at(part.number, part.line, TAKEN_AS_TITLE);
            }
            is_title
        }
        _ => false,
    };
    if is_title && list.title.is_none() && !part.line.contains("://") {
        list.title = Some(
            if part.is_words() {
                part.line
            } else {
                undecorated(part.line)
            }
            .to_owned(),
        );
        part.item = Item::Skipped;
    }
}

/// Words of the user's own head a group if cards follow them.
fn find_groups(list: &mut List, parts: &mut [Part]) {
    let is_short = |part: &Part| {
        heading::split(part.line).0.split(' ').count() <= 4 && !part.line.contains("://")
    };
    let is_marked = |part: &Part| {
        part.follows_gap || part.line.ends_with(':') || heading::split(part.line).1.is_some()
    };
    let heads = |parts: &[Part], index: usize| {
        let next = parts.get(index + 1).filter(|next| next.card().is_some());
        is_short(&parts[index])
            && next.is_some_and(|next| !next.follows_gap || parts[index].line.ends_with([':', ')']))
    };
    let has_groups = (0..parts.len()).any(|index| match &parts[index].item {
        Item::Heading(heading) => heading.tag().is_some(),
        Item::Words => heads(parts, index) && is_marked(&parts[index]),
        _ => false,
    });
    for index in 0..parts.len() {
        let (heads, part) = (heads(parts, index), &mut parts[index]);
        let group = || Item::Heading(Heading::group(part.line));
        part.item = match part.item {
            // `// 4 Opt` is a card that was commented out, and `# ...` a remark.
            Item::Comment
                if heads
                    && part.follows_gap
                    && part.line.starts_with("//")
                    && !is_counted(part.line) =>
            {
                group()
            }
            Item::Words if is_basic_land(part.line) => match CardLine::parse(part.line) {
                Some(card) => Item::Card(Box::new(card)),
                None => Item::Unknown,
            },
            Item::Words if heads && is_marked(part) => group(),
            Item::Words if heads && has_groups => {
                list.warn_at(
                    part.number,
                    part.line,
                    "is taken as a heading; if it is a card, give it a count",
                );
                group()
            }
            Item::Words => Item::Unknown,
            _ => continue,
        };
    }
}

fn is_counted(comment: &str) -> bool {
    leading_count(undecorated(comment)).is_some()
}

fn is_basic_land(name: &str) -> bool {
    let magic = crate::deck::Game::preset("magic").unwrap_or_default();
    magic
        .cards
        .iter()
        .any(|land| land.name.eq_ignore_ascii_case(name))
}

/// The words in lower case that a name would have in capitals.
fn plain_words(text: &str) -> usize {
    const SMALL: [&str; 12] = [
        "of", "the", "to", "in", "and", "a", "an", "from", "for", "with", "on", "at",
    ];
    text.split(' ')
        .filter(|word| word.starts_with(char::is_lowercase) && !SMALL.contains(word))
        .count()
}

/// A sentence, as against a name, which has capitals or at least few words.
fn is_prose(text: &str) -> bool {
    let plain = plain_words(text);
    plain > 6 && !text.contains('/') || plain > 1 && text.ends_with(['.', '?'])
}

/// Stricter, since without a count nothing else says that the line is a card.
fn is_bare_name(text: &str) -> bool {
    let plain = plain_words(text);
    let is_numbered = text
        .split_once(['.', ')', ','])
        .is_some_and(|(start, _)| is_digits(start));
    let is_sentence =
        plain > 4 || text.ends_with(['.', '?', '。']) && (plain > 0 || !text.is_ascii());
    !is_sentence
        && !is_numbered
        && text.contains(char::is_alphabetic)
        && text.starts_with(|c: char| {
            c.is_alphanumeric() || "\"'“+".contains(c) || text.starts_with("- ")
        })
        && !text.contains(|c: char| c.is_control() && c != '\t' || "=;{}<>|\\@$%^_~`".contains(c))
        && !text.contains("://")
        && (!text.contains(',') || text.contains(", "))
}
