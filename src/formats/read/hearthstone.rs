//! A Hearthstone deck code, alone or among the comments that the client copies with it.

use super::lines::{Line, at_line, by_id, parse_count, title_or_warning};
use crate::deck::{Entry, Zone};
use crate::formats::deckstring::{Code, FORMATS, OWNER_TAG};
use crate::formats::list::List;
use crate::syntax::Problem;

fn is_base64(word: &str) -> bool {
    word.bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"+/=-_".contains(&byte))
}

/// The word of a line that is a deck code.
fn code_in(line: &str) -> Option<&str> {
    let mut words = line
        .split([' ', '\t', '"', '`', ':'])
        .filter(|_| !line.starts_with('#'));
    words.find(|word| word.starts_with("AAE") && word.len() > 3 && is_base64(word))
}

pub fn has_code(lines: &[Line]) -> bool {
    // A card of another game could start with the same three letters.
    lines
        .iter()
        .any(|(_, line)| code_in(line).is_some_and(|code| code == *line || code.len() >= 16))
}

pub fn read(list: &mut List, lines: &[Line]) -> Result<(), Problem> {
    list.format = "Hearthstone deck code";
    list.suggest_game("hearthstone");
    let (mut named, mut class) = (Vec::new(), None);
    let mut lines = lines.iter().copied().peekable();
    while let Some((number, line)) = lines.next() {
        match (line.strip_prefix('#'), code_in(line)) {
            (Some(_), _) if !list.cards.is_empty() => {}
            (Some(comment), _) => match (comment.strip_prefix("##"), named_card(comment)) {
                (Some(title), _) => list.title = Some(title.to_owned()),
                (_, Some(card)) => named.push(card),
                _ => {
                    class = class.or(comment
                        .split_once([':', '：'])
                        .map(|(_, class)| class.trim()))
                }
            },
            (None, Some(_)) if !list.cards.is_empty() => {
                list.warn_at(number, line, "is another deck; only the first is read");
            }
            (None, Some(start)) => {
                // Mail and terminals wrap a long code.
                const MOST_WRAPS: usize = 16;
                let mut text = start.to_owned();
                for _ in 0..MOST_WRAPS {
                    let is_short = || Code::parse(&text).is_none();
                    text.extend(
                        lines
                            .next_if(|(_, line)| is_base64(line) && is_short())
                            .map(|(_, line)| line),
                    );
                }
                add_code(list, &text, class).map_err(at_line(number))?;
            }
            (None, None) => title_or_warning(list, (number, line)),
        }
    }
    use_comments(list, named);
    Ok(())
}

fn add_code(list: &mut List, text: &str, class: Option<&str>) -> Result<(), Problem> {
    let broken = || Problem::new("this Hearthstone deck code is cut off or altered; copy it again");
    let code = Code::parse(text).ok_or_else(broken)?;
    let format = (1..)
        .zip(FORMATS)
        .find(|(number, _)| *number == code.format)
        .map(|(_, name)| name);
    for &id in &code.heroes {
        let hero = by_id(id, 1, Zone::Leader);
        let name = class
            .filter(|class| class.contains(char::is_alphabetic))
            .map_or(hero.name.clone(), From::from);
        list.add(Entry {
            name,
            tags: format.into_iter().map(From::from).collect(),
            ..hero
        })?;
    }
    code.main
        .iter()
        .try_for_each(|row| list.add(by_id(row.id, row.count, Zone::Main)))?;
    code.side.iter().try_for_each(|row| {
        list.add(Entry {
            tags: vec![format!("{OWNER_TAG}{}", row.owner)],
            ..by_id(row.id, row.count, Zone::Side)
        })
    })
}

/// ` 2x (1) Name`; further indented, it is in a sideboard.
fn named_card(comment: &str) -> Option<Entry> {
    let (count, rest) = comment.split_once('(')?;
    let (cost, name) = rest
        .split_once(')')
        .filter(|(_, name)| name.contains(char::is_alphanumeric))?;
    Some(Entry {
        cost: Some(cost.trim().parse::<u16>().ok()?.to_string()),
        zone: if comment.starts_with("  ") {
            Zone::Side
        } else {
            Zone::Main
        },
        ..Entry::new(name.trim(), parse_count(count)?)
    })
}

/// The comments are in another order than the ids, so they can only stand in for a whole zone.
fn use_comments(list: &mut List, mut named: Vec<Entry>) {
    let counts = |cards: &[Entry], zone: Zone| {
        let mut counts: Vec<u32> = cards
            .iter()
            .filter(|card| card.zone == zone)
            .map(Entry::count)
            .collect();
        counts.sort_unstable();
        counts
    };
    if named.is_empty() {
        return;
    }
    if counts(&list.cards, Zone::Side).is_empty() && counts(&named, Zone::Main).is_empty() {
        named.iter_mut().for_each(|card| card.zone = Zone::Main);
    }
    let agrees = |zone| counts(&named, zone) == counts(&list.cards, zone);
    if !agrees(Zone::Main) {
        return list
            .warn("the comments do not match the deck code, so their names are not used".into());
    }
    let side_agrees = agrees(Zone::Side);
    let is_named = |card: &Entry| card.zone == Zone::Main || card.zone == Zone::Side && side_agrees;
    let coded = list.cards.clone();
    named.retain(is_named);
    named.extend(coded.iter().filter(|card| !is_named(card)).cloned());
    list.replace_cards(named);
    list.cards_by_id = Some(coded);
}
