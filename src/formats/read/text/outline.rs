//! What each line of a text list is, given the lines around it: a card, a heading, the title.

use super::count::{Counts, leading_count, without_bullet};
use super::heading::{self, Heading, Topic, undecorated};
use super::line::CardLine;
use super::part::{Item, Part, classify};
use super::prose::{is_bare_name, plain_words};
use crate::deck::{Entry, Zone};
use crate::formats::list::List;
use crate::formats::read::lines::{Line, is_digits};
use crate::formats::signs::is_basic_land;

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
    let counts = Counts::of(&lines);
    let (mut parts, mut is_about) = (Vec::<Part>::new(), false);
    for (number, line) in lines {
        let line = as_typed(line);
        let item = classify(list, line, is_about, counts);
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
    find_footer(&mut parts);
    doubt_leading_counts(list, &parts, counts);
    find_single_copies(list, &mut parts, counts);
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

/// `24 Lands` heads the lines below if they add up to 24. Otherwise it is a card of that name.
fn find_counted_headings(list: &mut List, parts: &mut [Part]) {
    let is_no_card = |heading: &Heading| match heading.topic {
        Topic::Zone(Zone::Side) => true,
        Topic::Zone(_) | Topic::Companion => heading.game.is_some(),
        _ => false,
    };
    let (mut copies, mut lines) = (0u32, 0);
    let mut found = Vec::new();
    for (index, part) in parts.iter().enumerate().rev() {
        match part
            .card()
            .map(|card| (card.count(), Heading::known(part.line)))
        {
            Some((count, None)) => (copies, lines) = (copies.saturating_add(count), lines + 1),
            Some((count, Some(heading))) => {
                if lines > 0 && (is_no_card(&heading) || copies == count) {
                    found.push((index, heading, lines));
                }
                (copies, lines) = (0, 0);
            }
            None => (copies, lines) = (0, 0),
        }
    }
    // Alone, it could be a stand-in card in a sketch of a deck: `30 Land`, `30 Other`.
    if let [(index, heading, lines)] = &found[..]
        && !is_no_card(heading)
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

/// `12 points spent` is no card, if it stands in a last block of such lines below names in capitals.
fn find_footer(parts: &mut [Part]) {
    let start = parts.iter().rposition(|part| part.follows_gap).unwrap_or(0);
    let (body, footer) = parts.split_at_mut(start);
    let is_remark =
        |card: &Entry| card.name.starts_with(char::is_lowercase) && card.name.contains(' ');
    let cards = || body.iter().filter_map(Part::card);
    if cards().count() > 3
        && !cards().any(|card| card.name.starts_with(char::is_lowercase))
        && footer.iter().filter_map(Part::card).all(is_remark)
        && footer.iter().all(
            |part| !matches!(&part.item, Item::Heading(heading) if heading.topic != Topic::Total),
        )
    {
        for part in footer.iter_mut().filter(|part| part.card().is_some()) {
            part.item = Item::Unknown;
        }
    }
}

/// Lists that write `Name x2`, or that give each card a bullet, leave out a count of one.
fn find_single_copies(list: &mut List, parts: &mut [Part], counts: Counts) {
    let has_bullet = |part: &Part| without_bullet(part.line) != part.line;
    let cards = || parts.iter().filter(|part| part.card().is_some());
    let is_bulleted = cards().next().is_some() && cards().all(has_bullet);
    let counts_ones = parts
        .iter()
        .filter_map(Part::card)
        .any(|card| card.count == Some(1));
    if !is_bulleted && (counts != Counts::Last || counts_ones) {
        return;
    }
    // From the last line up, so that the first is judged by whether others go without a count.
    let mut has_singles = false;
    for index in (0..parts.len()).rev() {
        let heads_more = parts.get(index + 1).is_some_and(|next| !next.follows_gap);
        let part = &mut parts[index];
        let name = without_bullet(part.line);
        if !part.is_words() || has_bullet(part) != is_bulleted || name.ends_with(':') {
            continue;
        }
        let may_head = !is_bulleted && (index == 0 || part.follows_gap && heads_more);
        let is_unsure = may_head && heads_more && heading::split(name).1.is_none();
        let is_card = !may_head || is_unsure && index == 0 && has_singles;
        let card = CardLine::parse(name, counts).filter(|_| is_card && is_bare_name(name));
        if is_unsure {
            let guess = match card {
                Some(_) => "is taken as a card; if it is the title, put a blank line after it",
                None => "is not taken as a card; if it is one, add `x1`",
            };
            list.warn_at(part.number, part.line, guess);
        }
        if let Some(card) = card {
            (part.item, has_singles) = (Item::Card(Box::new(card)), true);
        }
    }
}

/// Among `Name x2` lines, the number in `7 Colored Fish` may be either a count or part of the name.
fn doubt_leading_counts(list: &mut List, parts: &[Part], counts: Counts) {
    for part in parts.iter().filter(|part| part.card().is_some()) {
        let line = without_bullet(part.line);
        let is_plain_number = line.split(' ').next().is_some_and(is_digits);
        if counts == Counts::Last
            && is_plain_number
            && let Some((count, name)) = counts.leading(line)
        {
            let guess = format!("is taken as {count} of `{name}`; if it is one card, add `x1`");
            list.warn_at(part.number, part.line, &guess);
        }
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
        part.item = match CardLine::parse(name, Counts::First).filter(|_| is_bare_name(name)) {
            Some(mut card) => {
                card.entry.count = count;
                Item::Card(Box::new(card))
            }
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
            Item::Words if is_basic_land(part.line) => {
                match CardLine::parse(part.line, Counts::First) {
                    Some(card) => Item::Card(Box::new(card)),
                    None => Item::Unknown,
                }
            }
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
