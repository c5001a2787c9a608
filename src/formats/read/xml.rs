//! MTGO's `.dek`, Cockatrice's `.cod` and OCTGN's `.o8d`.

use roxmltree::{Document, Node};

use super::lines::{Line, after, at_line, parse_count};
use super::text::{Heading, zone_named};
use crate::deck::{Entry, Printing, Zone};
use crate::formats::list::List;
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
    let neither =
        || Problem::new("this is neither an MTGO .dek, a Cockatrice .cod nor an OCTGN .o8d file");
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
    let sections = document.descendants().filter(|node| is(*node, "section"));
    let zones: Vec<_> = sections.map(zone_of_section).collect();
    let has_main = zones.contains(&Some(Zone::Main));
    // OCTGN plays any game.
    list.has_magic_marks = zones.is_empty();
    list.format = match document.root_element() {
        root if is(root, "deck") && !zones.is_empty() => "OCTGN .o8d",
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
            Some(mut card) => {
                if let Some(section) = node.parent().filter(|parent| is(*parent, "section")) {
                    place_in_section(list, &mut card, section, has_main);
                }
                list.add(card).map_err(at_line(number))?;
            }
            None => list.not_understood(number, &text[node.range()]),
        }
    }
    Ok(())
}

fn zone_of_section(section: Node) -> Option<Zone> {
    let is_shared = attribute(section, "shared").is_some_and(|flag| fold(flag) == "true");
    let named = attribute(section, "name").and_then(|name| Heading::known(name)?.zone());
    named.or(is_shared.then_some(Zone::Extra))
}

/// A section that names no zone is a type of the deck's cards, unless another section is the deck.
fn place_in_section(list: &mut List, card: &mut Entry, section: Node, has_main: bool) {
    let name = attribute(section, "name").unwrap_or_default();
    let heading = Heading::known(name);
    let zone = zone_of_section(section);
    card.zone = zone.unwrap_or(if has_main { Zone::Extra } else { Zone::Main });
    if zone.is_none() {
        card.add_tag(
            &heading
                .as_ref()
                .and_then(Heading::tag)
                .unwrap_or(name.into()),
        );
    }
    match heading {
        Some(heading) => heading.note_in(&mut list.clues),
        None if card.zone == Zone::Main => {
            list.warn_once(format!("the section `{name}` is taken as part of the deck"))
        }
        None => {}
    }
}

fn card(node: Node) -> Option<Entry> {
    let name = attribute(node, "name").or(node.text());
    let name = name.filter(|name| !fold(name).is_empty())?;
    let count = attribute(node, "quantity")
        .or(attribute(node, "number"))
        .or(attribute(node, "qty"))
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
    let set = attribute(node, "setShortName").filter(|set| !set.is_empty());
    let number = attribute(node, "collectorNumber").unwrap_or_default();
    let printing = set.map(|set| Printing::of_all(format!("{set} {number}").trim()));
    Some(Entry {
        zone,
        printing: printing.into_iter().collect(),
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
