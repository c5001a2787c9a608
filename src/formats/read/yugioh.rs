//! Yu-Gi-Oh!'s `.ydk` files and `ydke://` links, which hold one passcode for each copy.

use super::lines::{Line, at_line, by_id, is_digits, title_or_warning};
use crate::deck::Zone;
use crate::formats::deckstring::unbase64;
use crate::formats::list::List;
use crate::syntax::{Problem, fold};

const SCHEME: &str = "ydke://";

fn section(line: &str) -> Option<Zone> {
    match fold(line.strip_prefix(['#', '!'])?).as_str() {
        "main" => Some(Zone::Main),
        "extra" => Some(Zone::Extra),
        "side" => Some(Zone::Side),
        _ => None,
    }
}

/// Some editors put the name after the passcode, as a comment.
fn passcode(line: &str) -> Option<u32> {
    let code = line.split(['#', '-']).next()?.trim();
    code.parse().ok().filter(|_| is_digits(code))
}

/// `#main` also heads some lists of names, so passcodes must follow.
pub fn is_ydk(lines: &[Line]) -> bool {
    let has_sections = lines.iter().any(|(_, line)| section(line).is_some());
    let least = if has_sections { 0 } else { 9_999 };
    let codes = lines
        .iter()
        .filter(|(_, line)| passcode(line).is_some_and(|code| code > least))
        .count();
    codes * 2
        > lines
            .iter()
            .filter(|(_, line)| !line.starts_with(['#', '!']))
            .count()
}

pub fn read_ydk(list: &mut List, lines: &[Line]) -> Result<(), Problem> {
    list.format = "YDK";
    list.suggest_game("yugioh");
    let mut zone = Zone::Main;
    for &(number, line) in lines {
        if let Some(next) = section(line) {
            zone = next;
        } else if let Some(code) = passcode(line) {
            list.add(by_id(code, 1, zone)).map_err(at_line(number))?;
        } else if let Some(title) = line.strip_prefix("#name ") {
            list.title = Some(title.to_owned());
        } else if !line.starts_with('#') {
            title_or_warning(list, (number, line));
        }
    }
    Ok(())
}

fn after_scheme(line: &str) -> Option<&str> {
    line.to_ascii_lowercase()
        .find(SCHEME)
        .map(|start| &line[start + SCHEME.len()..])
}

pub fn is_link(lines: &[Line]) -> bool {
    lines
        .iter()
        .any(|(_, line)| !line.starts_with('#') && after_scheme(line).is_some())
}

pub fn read_link(list: &mut List, lines: &[Line]) -> Result<(), Problem> {
    list.format = "ydke link";
    list.suggest_game("yugioh");
    let mut lines = lines.iter().filter(|(_, line)| !line.starts_with('#'));
    while let Some(&(number, line)) = lines.next() {
        let Some(start) = after_scheme(line).filter(|_| list.cards.is_empty()) else {
            title_or_warning(list, (number, line));
            continue;
        };
        // Mail and terminals wrap a long link.
        let (mut link, mut ends) = (start.to_owned(), start.matches('!').count());
        while ends < 3
            && let Some((_, more)) = lines.next()
        {
            link.push_str(more);
            ends += more.matches('!').count();
        }
        add_parts(list, &link).map_err(at_line(number))?;
    }
    Ok(())
}

fn add_parts(list: &mut List, link: &str) -> Result<(), Problem> {
    let broken = || Problem::new("this ydke link is cut off or altered; copy it again");
    let parts: Vec<&str> = link.splitn(4, '!').collect();
    if parts.len() < 4 {
        return Err(broken());
    }
    for (part, zone) in parts.into_iter().zip([Zone::Main, Zone::Extra, Zone::Side]) {
        let bytes = unbase64(part).ok_or_else(broken)?;
        let (codes, []) = bytes.as_chunks() else {
            return Err(broken());
        };
        codes
            .iter()
            .try_for_each(|code| list.add(by_id(u32::from_le_bytes(*code), 1, zone)))?;
    }
    Ok(())
}
