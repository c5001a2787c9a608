//! Lists as lines of text, from any client or typed by hand.

mod dialect;
mod heading;
mod line;
mod outline;

pub use heading::{Heading, is_total, zone_named};
pub use line::apply_category;

use super::{Line, List, at_line, is_digits};
use crate::deck::{Entry, Zone};
use crate::syntax::{Problem, fold, plural};
use dialect::Dialect;
use heading::Topic;
use line::CardLine;
use outline::{Item, Part, outline};

const FORGE: &str = "Forge .dck";
const PLAIN: &str = "plain text";
const MOST_LEADERS: u32 = 2;

pub fn read(list: &mut List, lines: &[Line]) -> Result<(), Problem> {
    let is_forge = lines
        .iter()
        .any(|(_, line)| line.eq_ignore_ascii_case("[metadata]"));
    list.format = if is_forge { FORGE } else { PLAIN };
    let parts = outline(list, lines);
    let dialect = Dialect::of(&parts, list);
    let mut reader = Reader {
        list,
        dialect,
        section: None,
        group: None,
        has_groups: false,
        companions: Vec::new(),
    };
    let sideboard = unmarked_sideboard(&parts).filter(|_| dialect == Dialect::Plain);
    for (index, part) in parts.iter().enumerate() {
        if Some(index) == sideboard {
            reader.open(
                part,
                &Heading {
                    topic: Topic::Zone(Zone::Side),
                    count: None,
                    game: None,
                },
            );
        }
        reader.read(part).map_err(at_line(part.number))?;
    }
    reader.finish(&parts)
}

/// Where the second block starts, in a list of exactly two with nothing else to mark a zone.
fn unmarked_sideboard(parts: &[Part]) -> Option<usize> {
    let (mut starts, mut has_gap) = (Vec::new(), true);
    for (index, part) in parts.iter().enumerate() {
        has_gap |= part.follows_gap;
        match &part.item {
            Item::Heading(Heading {
                topic: Topic::Total | Topic::About,
                ..
            }) => {}
            Item::Heading(_) | Item::Headed(..) => return None,
            Item::Card(card) if card.has_zone => return None,
            Item::Card(_) if std::mem::take(&mut has_gap) => starts.push(index),
            _ => {}
        }
    }
    (starts.len() == 2).then(|| starts[1])
}

/// A heading that is in force, and what has been listed under it.
struct Open<'a> {
    heading: Heading,
    line: Line<'a>,
    copies: u32,
    lines: u32,
    /// Whether a group was the first thing under it, as in `Sideboard`, `Creatures`.
    is_divided: bool,
}

impl Open<'_> {
    fn wants_more(&self) -> bool {
        self.heading
            .count
            .map_or(self.lines == 0, |count| self.copies < count)
    }
}

struct Reader<'a> {
    list: &'a mut List,
    dialect: Dialect,
    section: Option<Open<'a>>,
    group: Option<Open<'a>>,
    has_groups: bool,
    companions: Vec<Entry>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, part: &Part<'a>) -> Result<(), Problem> {
        if part.follows_gap {
            self.cross_gap();
        }
        match &part.item {
            Item::Card(card) => self.add(part, card)?,
            Item::Heading(heading) => self.open(part, heading),
            Item::Headed(heading, card) => {
                let around = (self.section.take(), self.group.take());
                self.open(part, heading);
                self.add(part, card)?;
                if self.is_brief() {
                    (self.section, self.group) = around;
                }
            }
            Item::Comment | Item::Skipped => {}
            Item::Words | Item::Unknown => self.list.not_understood(part.number, part.line),
        }
        Ok(())
    }

    fn topic(&self) -> Option<&Topic> {
        self.section.as_ref().map(|section| &section.heading.topic)
    }

    /// Whether the section holds a line or two, so that whatever comes next is the deck again.
    fn is_brief(&self) -> bool {
        matches!(
            self.topic(),
            Some(Topic::Zone(Zone::Leader) | Topic::Companion | Topic::Dice | Topic::About)
        )
    }

    fn cross_gap(&mut self) {
        let is_full = |open: &mut Open| !open.wants_more();
        let group = self.group.take_if(is_full);
        self.close(group);
        if self.is_brief() {
            let section = self.section.take_if(is_full);
            self.close(section);
        }
    }

    fn open(&mut self, part: &Part<'a>, heading: &Heading) {
        match heading.game {
            Some("magic") => self.list.has_magic_marks = true,
            Some(game) => self.list.suggest_game(game),
            None => {}
        }
        if heading.topic == Topic::Total {
            return;
        }
        let open = Open {
            heading: heading.clone(),
            line: (part.number, part.line),
            copies: 0,
            lines: 0,
            is_divided: false,
        };
        let group = self.group.take();
        self.close(group);
        if heading.tag().is_none() {
            let section = self.section.replace(open);
            return self.close(section);
        }
        // In a list sorted by category, `Sideboard` is one category among the others.
        let (is_brief, is_peer) = (self.is_brief(), self.has_groups && part.follows_gap);
        let ended = self.section.take_if(|section| {
            section.is_divided |= section.lines == 0;
            is_brief || is_peer && !section.is_divided && !section.wants_more()
        });
        self.close(ended);
        (self.group, self.has_groups) = (Some(open), true);
    }

    /// A count that does not add up is the only sign of a paste that was cut short.
    fn close(&mut self, open: Option<Open>) {
        let Some(Open {
            heading,
            line: (number, line),
            copies,
            lines,
            ..
        }) = open
        else {
            return;
        };
        // Pokémon TCG Live counts lines where the others count cards.
        if heading
            .count
            .is_some_and(|count| count != copies && count != lines)
        {
            self.list.warn_at(
                number,
                line,
                &format!("is followed by {}", plural(copies, "card")),
            );
        }
    }

    fn add(&mut self, part: &Part, card: &CardLine) -> Result<(), Problem> {
        let mut entry = Entry {
            count: Some(card.entry.count()),
            ..card.entry.clone()
        };
        let is_crowded = |open: &Open| entry.count() > 1 || open.copies >= MOST_LEADERS;
        if self.topic() == Some(&Topic::Zone(Zone::Leader))
            && self.section.as_ref().is_some_and(is_crowded)
        {
            self.end_crowded_leaders(part, entry.count());
        }
        for open in [&mut self.section, &mut self.group].into_iter().flatten() {
            (open.copies, open.lines) = (open.copies.saturating_add(entry.count()), open.lines + 1);
        }
        if let Some(kind) = self.dialect.dice(&entry.name, self.topic()) {
            return self.list.add_dice(&kind, entry.count());
        }
        if let Some(style) = card.style {
            self.list.has_magic_marks = true;
            self.list.format = if [PLAIN, "Arena or Moxfield text"].contains(&self.list.format) {
                style
            } else {
                self.list.format
            };
        }
        self.list.has_magic_marks |= entry.name.contains(" // ");
        if !card.has_zone {
            entry.zone = self
                .section
                .as_ref()
                .and_then(|section| section.heading.zone())
                .unwrap_or_default();
        }
        if let Some(tag) = self
            .group
            .as_ref()
            .and_then(|group| group.heading.tag())
            .filter(|_| entry.zone != Zone::Maybe)
        {
            entry.add_tag(&tag);
        }
        let leader = self
            .list
            .cards
            .first()
            .filter(|card| card.zone == Zone::Leader);
        self.dialect
            .refine(&mut entry, leader.map(|card| card.name.as_str()));
        entry.id = entry
            .id
            .take()
            .or(is_digits(&entry.name).then(|| entry.name.clone()));
        match self.topic() {
            _ if fold(&entry.name).is_empty() => self.list.not_understood(part.number, part.line),
            Some(Topic::Companion) if self.companions.is_empty() => self.companions.push(entry),
            Some(Topic::Made) => self.list.add(Entry {
                copies: entry.count,
                ..entry
            })?,
            _ => self.list.add(entry)?,
        }
        Ok(())
    }

    /// `Commander`, and then the whole deck with no gap or heading after its first card.
    fn end_crowded_leaders(&mut self, part: &Part, count: u32) {
        let leaders = self.section.take().map_or(0, |section| section.copies);
        if leaders > 1 && count == 1 {
            let mut cards = self.list.cards.clone();
            cards
                .iter_mut()
                .rev()
                .take(1)
                .for_each(|second| second.zone = Zone::Main);
            self.list.replace_cards(cards);
            let advice = "is one leader too many, so only the first card leads; put a blank line after the leaders";
            self.list.warn_at(part.number, part.line, advice);
        }
    }

    fn finish(mut self, parts: &[Part]) -> Result<(), Problem> {
        for open in [self.group.take(), self.section.take()] {
            self.close(open);
        }
        let list = self.list;
        for companion in self.companions {
            if !list
                .cards
                .iter()
                .any(|card| card.identity() == companion.identity())
            {
                list.add(companion)?;
            }
        }
        self.dialect.finish(list);
        let [leaders, main, side] =
            [Zone::Leader, Zone::Main, Zone::Side].map(|zone| list.count(zone));
        for part in parts {
            if let Item::Heading(Heading {
                topic: Topic::Total,
                count: Some(total),
                ..
            }) = part.item
                && ![main, side, main + leaders, main + leaders + side].contains(&total)
            {
                list.warn_at(
                    part.number,
                    part.line,
                    &format!("does not match the {} listed", plural(main, "card")),
                );
            }
        }
        let unknown = parts
            .iter()
            .filter(|part| matches!(part.item, Item::Unknown))
            .count();
        if unknown > 2 + 2 * parts.iter().filter_map(Part::card).count() {
            list.cards.clear();
        }
        Ok(())
    }
}
