//! Following a list's headings down its lines, to put each card in its zone.

use super::blocks::MOST_LEADERS;
use super::blocks::unmarked_sideboard;
use super::dialect;
use super::heading::{Heading, Topic};
use super::line::CardLine;
use super::line::{ARENA, FORGE};
use super::outline::outline;
use super::part::{Item, Part};
use crate::deck::{Entry, Zone};
use crate::formats::list::List;
use crate::formats::read::lines::{Line, at_line, is_digits};
use crate::formats::signs::{COMPANION, Family, MAGIC};
use crate::syntax::{Problem, fold, plural};

const PLAIN: &str = "plain text";

pub fn read(list: &mut List, lines: &[Line]) -> Result<(), Problem> {
    let is_forge = lines
        .iter()
        .any(|(_, line)| line.eq_ignore_ascii_case("[metadata]"));
    list.format = if is_forge { FORGE } else { PLAIN };
    let parts = outline(list, lines);
    let family = dialect::family(list, &parts);
    let own_format = family.and_then(|family| family.format.as_deref());
    list.format = own_format.unwrap_or(list.format);
    // Where the leader is listed among the cards, there is no sideboard.
    let sideboard = match family.and_then(|family| family.led_size) {
        Some(_) => None,
        None => unmarked_sideboard(list, &parts),
    };
    list.is_sideboard_unmarked = sideboard.is_some();
    let mut reader = Reader {
        list,
        family,
        section: None,
        group: None,
        has_groups: false,
        companion: None,
    };
    for (index, part) in parts.iter().enumerate() {
        if Some(index) == sideboard {
            reader.open(part, &Heading::of(Topic::Zone(Zone::Side)));
        }
        reader.read(part).map_err(at_line(part.number))?;
    }
    reader.finish(&parts)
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
    family: Option<&'static Family>,
    section: Option<Open<'a>>,
    group: Option<Open<'a>>,
    has_groups: bool,
    companion: Option<Entry>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, part: &Part<'a>) -> Result<(), Problem> {
        if part.follows_gap {
            self.cross_gap();
        }
        match &part.item {
            Item::Card(card) => self.add(part, card)?,
            Item::Heading(heading) => self.open(part, heading),
            Item::Headed(heading, cards) => {
                let around = (self.section.take(), self.group.take());
                self.open(part, heading);
                for card in cards {
                    self.add(part, card)?;
                }
                if self.is_brief() || heading.tag().is_some() {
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
        let is_apart = self.topic() == Some(&Topic::Apart);
        let (is_brief, is_peer) = (
            self.is_brief(),
            is_apart || self.has_groups && part.follows_gap,
        );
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
        let most = self.family.and_then(|family| family.leaders);
        let is_crowded =
            |open: &Open| entry.count() > 1 || open.copies >= most.unwrap_or(MOST_LEADERS);
        if self.topic() == Some(&Topic::Zone(Zone::Leader))
            && self.section.as_ref().is_some_and(is_crowded)
        {
            self.end_crowded_leaders(part, entry.count());
        }
        for open in [&mut self.section, &mut self.group].into_iter().flatten() {
            (open.copies, open.lines) = (open.copies.saturating_add(entry.count()), open.lines + 1);
        }
        if let Some(kind) = dialect::dice(self.family, &entry.name, self.topic()) {
            return self.list.add_dice(&kind, entry.count());
        }
        if let Some(style) = card.style
            && self.family.is_some_and(|family| family.name == MAGIC)
        {
            self.list.format = if [PLAIN, ARENA].contains(&self.list.format) {
                style
            } else {
                self.list.format
            };
        }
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
        if let Some(family) = self.family {
            dialect::refine(family, &mut entry, leader.map(|card| card.name.as_str()));
        }
        entry.id = entry
            .id
            .take()
            .or(is_digits(&entry.name).then(|| entry.name.clone()));
        match self.topic() {
            _ if fold(&entry.name).is_empty() => self.list.not_understood(part.number, part.line),
            Some(Topic::Companion) if self.companion.is_none() => self.companion = Some(entry),
            Some(Topic::Apart) => self.list.add(Entry {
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
        if let Some(companion) = self.companion {
            // Arena lists it in the sideboard as well.
            let identity = companion.identity();
            if !list.cards.iter().any(|card| card.identity() == identity) {
                list.add(companion)?;
            }
            for card in list
                .cards
                .iter_mut()
                .filter(|card| card.identity() == identity)
            {
                card.add_tag(COMPANION);
            }
        }
        let [leaders, main, side, extra] =
            [Zone::Leader, Zone::Main, Zone::Side, Zone::Extra].map(|zone| list.count(zone));
        let mut totals = vec![main, side, main + leaders, main + leaders + side];
        totals.push(main + leaders + side + extra);
        // A leader that is listed among the cards has yet to be told from them.
        if leaders == 0 && self.family.is_some_and(|family| family.led_size.is_some()) {
            totals.push(main.saturating_sub(1));
        }
        for part in parts {
            if let Item::Heading(Heading {
                topic: Topic::Total,
                count: Some(total),
                ..
            }) = part.item
                && !totals.contains(&total)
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
