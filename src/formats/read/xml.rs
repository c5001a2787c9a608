//! MTGO's `.dek` and Cockatrice's `.cod`.

use roxmltree::{Document, Node};

use super::text::zone_named;
use super::{Line, List, after, at_line, parse_count};
use crate::deck::{Entry, Zone};
use crate::syntax::{Problem, fold};

/// The parser recurses, so the elements that hold others are counted before it runs.
const MOST_PARENTS: usize = 500;

/// The number of the line on which the XML starts.
pub fn start(top: &[Line]) -> Option<usize> {
    let starts = ["<?xml", "<deck", "<cockatrice", "<!", "<html"];
    top.iter()
        .find(|(_, line)| starts.iter().any(|start| after(line, start).is_some()))
        .map(|line| line.0)
}

pub fn read(list: &mut List, text: &str, first_line: usize) -> Result<(), Problem> {
    let neither = || Problem::new("this is neither an MTGO .dek nor a Cockatrice .cod file");
    if parents(text) > MOST_PARENTS
        || after(text, "<!doctype html")
            .or(after(text, "<html"))
            .is_some()
    {
        return Err(neither());
    }
    let line = |row: u32| first_line + row as usize - 1;
    let document = Document::parse(text).map_err(|error| {
        at_line(line(error.pos().row))(Problem::new(format!("broken XML: {error}")))
    })?;
    list.has_magic_marks = true;
    list.format = match document.root_element() {
        root if is(root, "deck") => "MTGO .dek",
        root if is(root, "cockatrice_deck") => "Cockatrice .cod",
        _ => return Err(neither()),
    };
    let (mut number, mut counted_to) = (first_line, 0);
    for node in document.descendants() {
        if is(node, "deckname") {
            list.title = node.text().map(From::from);
        }
        if !is(node, "card") && !is(node, "cards") {
            continue;
        }
        number += text
            .get(counted_to..node.range().start)
            .unwrap_or_default()
            .matches('\n')
            .count();
        counted_to = node.range().start;
        match card(node) {
            Some(card)
                if node.parent().and_then(|zone| attribute(zone, "name")) == Some("tokens") =>
            {
                drop(card)
            }
            Some(card) => list.add(card).map_err(at_line(number))?,
            None => list.not_understood(number, &text[node.range()]),
        }
    }
    Ok(())
}

fn card(node: Node) -> Option<Entry> {
    let name = attribute(node, "name").filter(|name| !fold(name).is_empty())?;
    let count = attribute(node, "quantity")
        .or(attribute(node, "number"))
        .map_or(Some(1), parse_count)?;
    let zone = match attribute(node, "sideboard").map(fold).as_deref() {
        Some("true" | "1") => Zone::Side,
        Some("false" | "0" | "") => Zone::Main,
        Some(_) => return None,
        None => match node.parent().filter(|parent| is(*parent, "zone")) {
            Some(zone) => zone_named(attribute(zone, "name")?)?,
            None => Zone::Main,
        },
    };
    Some(Entry {
        zone,
        ..Entry::new(name, count)
    })
}

fn is(node: Node, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes()
        .find(|found| found.name().eq_ignore_ascii_case(name))
        .map(|found| found.value())
}

/// At least as many as the elements that have an element inside.
fn parents(text: &str) -> usize {
    let opens = |tag: &str| {
        let closes_itself = tag.matches('>').count() == 1 && tag.contains("/>");
        !tag.starts_with(['/', '!', '?']) && !closes_itself
    };
    let tags = || text.split('<');
    tags()
        .zip(tags().skip(1))
        .filter(|(tag, next)| opens(tag) && !next.starts_with('/'))
        .count()
}
