//! One line of a text list:
//! `[SB:] COUNT[x] [[SET:NUM]] NAME [(SET) [NUM]] [*F*] [[Cat,Cat]] [^label^] [#tag ...]`

use super::count::{Counts, trailing_count, without_bullet};
use super::heading::{Heading, Topic};
use crate::deck::{Entry, Printing, Zone};
use crate::formats::read::lines::{after, is_digits};
use crate::formats::signs::{is_card_number, is_finish};
use crate::syntax::fold;

pub const ARENA: &str = "Arena or Moxfield text";
pub const FORGE: &str = "Forge .dck";
/// The longest real name has 141 letters.
const LONGEST_NAME: usize = 200;
/// Footnotes, and Netrunner's dots of influence.
const FOOTNOTES: [char; 7] = ['*', '†', '‡', '★', '●', '○', '•'];

/// A line that may be a card. Its entry has no count if the line gives none.
#[derive(Clone, Debug, Default)]
pub struct CardLine {
    pub entry: Entry,
    /// Whether the line itself says which zone the card is in.
    pub has_zone: bool,
    /// The Magic client whose markings the line has.
    pub style: Option<&'static str>,
    /// `*F*` or `*E*`, until the set is known.
    finish: Option<&'static str>,
}

impl CardLine {
    pub fn parse(line: &str, counts: Counts) -> Option<Self> {
        let mut card = Self::default();
        let mut rest = without_bullet(line);
        if let Some(side) = after(rest, "SB:") {
            (rest, card.entry.zone, card.has_zone, card.style) =
                (side, Zone::Side, true, Some(".dec text"));
        }
        rest = without_price(rest.trim());
        if let Some((count, name)) = counts.leading(rest) {
            (rest, card.entry.count) = (name, Some(count));
        }
        rest = card.peel_leading_set(rest);
        let unlabelled = without_label(rest);
        rest = card.peel_tags(&unlabelled);
        if card.entry.count.is_none()
            && let Some((name, count)) = trailing_count(rest)
        {
            (rest, card.entry.count) = (name, Some(count));
        }
        // Sites put their marks in any order.
        while let Some(name) = card.peel_mark(rest).filter(|name| !name.is_empty()) {
            rest = name.trim_end();
        }
        if let (Some(printing), Some(finish)) = (card.entry.printing.first_mut(), card.finish) {
            printing.mark = format!("{} {finish}", printing.mark);
        }
        let name = rest
            .strip_prefix('"')
            .and_then(|name| name.strip_suffix('"'))
            .filter(|name| !name.contains('"'));
        card.entry.name = name.unwrap_or(rest).trim().to_owned();
        (!fold(&card.entry.name).is_empty() && rest.len() <= LONGEST_NAME).then_some(card)
    }

    /// The text without its last mark, if it ends in one.
    fn peel_mark<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        self.peel_finish(text)
            .or_else(|| self.peel_set(text))
            .or_else(|| self.peel_forge_set(text))
            .or_else(|| self.peel_brackets(text))
            .or_else(|| Some(enclosed(text, '<', '>')?.0))
            .or_else(|| text.strip_suffix(FOOTNOTES))
    }

    fn note_printing(&mut self, set: &str, number: &str, style: &'static str) {
        let number = if number == "*" { "" } else { number };
        if !set.is_empty() {
            let mark = format!("{} {number}", set.to_uppercase());
            self.entry.printing = vec![Printing::of_all(mark.trim_end())];
        }
        // Magic's set codes have no dash, as those of other games do.
        if !set.contains('-') {
            self.style = self.style.or(Some(style));
        }
    }

    fn note_finish(&mut self, word: &str) {
        self.finish = match fold(word).as_str() {
            "e" | "etched" | "foiletched" => Some("*E*"),
            "f" | "foil" => self.finish.or(Some("*F*")),
            _ => self.finish,
        };
    }

    /// XMage's `[SET:NUM] Name`, Deckstats' `[SET#NUM] Name` and Workstation's `[SET] Name`.
    fn peel_leading_set<'a>(&mut self, text: &'a str) -> &'a str {
        match text.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            Some((inside, name))
                if !inside.contains([' ', '['])
                    && !name.trim().is_empty()
                    && !is_card_number(inside) =>
            {
                let (set, number) = inside.split_once([':', '#']).unwrap_or((inside, ""));
                let style = if inside.contains(':') {
                    "XMage .dck"
                } else {
                    "Deckstats text"
                };
                self.note_printing(set, number, style);
                name.trim()
            }
            _ => text,
        }
    }

    /// Tags may hold spaces. `# words` is a comment, and `#2` is part of a name.
    fn peel_tags<'a>(&mut self, text: &'a str) -> &'a str {
        let is_tag = |&(start, _): &(usize, &str)| {
            text[..start].ends_with([' ', '\t'])
                && !is_digits(text[start + 1..].split(' ').next().unwrap_or_default())
        };
        let Some((start, _)) = text.match_indices('#').find(is_tag) else {
            return text;
        };
        for tag in text[start..]
            .split('#')
            .filter(|tag| !tag.starts_with(' ') || tag.starts_with(" !"))
        {
            let word = tag.trim().trim_start_matches('!');
            match fold(word).as_str() {
                "commander" if tag.contains('!') => self.lead("Deckstats text"),
                "foil" if tag.contains('!') => self.note_finish(word),
                _ => self.entry.add_tag(word),
            }
        }
        text[..start].trim_end()
    }

    fn lead(&mut self, style: &'static str) {
        (self.entry.zone, self.has_zone, self.style) = (Zone::Leader, true, Some(style));
    }

    /// `*F*`, `*CMDR*`, `(foil)`, `[etched]` and the like.
    fn peel_finish<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let bracketed = enclosed(text, '(', ')').or_else(|| enclosed(text, '[', ']'));
        let (name, word) = bracketed
            .filter(|(_, word)| is_finish(word))
            .or_else(|| enclosed(text, '*', '*').filter(|(_, word)| !word.is_empty()))?;
        if word.eq_ignore_ascii_case("CMDR") {
            self.lead("TappedOut text");
        }
        self.note_finish(word);
        Some(name)
    }

    /// `(SET) NUM`, `[SET] NUM`, `(SET)`, `(SET:NUM)` and `() NUM`.
    fn peel_set<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let (head, number) = match text.rsplit_once(' ') {
            Some((head, last)) if !last.ends_with([')', ']']) => {
                let is_number = last.contains(|c: char| c.is_ascii_digit());
                is_number.then(|| (head.trim_end(), last.trim_start_matches('#')))?
            }
            _ => (text, ""),
        };
        let square = enclosed(head, '[', ']').filter(|_| !number.is_empty());
        let (name, inside) = enclosed(head, '(', ')').or(square)?;
        let (set, own_number) = inside.split_once(':').unwrap_or((inside, number));
        // `Hazmat Suit (Used)` is a name, and other games tell versions apart by colour.
        let is_one_case = set == set.to_uppercase() || set == set.to_lowercase();
        let is_colour = ["red", "yellow", "blue"].contains(&set.to_lowercase().as_str());
        let is_printing =
            set.is_empty() || is_set(set) && (!number.is_empty() || is_one_case && !is_colour);
        if !is_printing || !self.entry.printing.is_empty() {
            return None;
        }
        self.note_printing(set, own_number, ARENA);
        Some(name)
    }

    /// `Name|SET|art`, with `+` after the name of a foil.
    fn peel_forge_set<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let (name, rest) = text.split_once('|')?;
        let set = rest.split('|').next().filter(|set| is_set(set))?;
        self.note_printing(set, "", FORGE);
        if name.ends_with('+') {
            self.note_finish("foil");
        }
        Some(name.trim_end_matches([' ', '+']))
    }

    /// `[SET]`, `[SET:NUM]` and `[NUM]` are a printing, and anything else is categories.
    fn peel_brackets<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let (name, inside) = enclosed(text, '[', ']').filter(|(_, word)| !is_card_number(word))?;
        let (set, number) = inside.split_once([':', '#', ' ']).unwrap_or((inside, ""));
        let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
        let is_code = set == set.to_uppercase()
            || set == set.to_lowercase() && (has_digit(inside) || set.len() == 3);
        let is_number = number.is_empty() || number == "*" || has_digit(number);
        // After a set in round brackets come Archidekt's categories, in whatever case.
        let follows_set = name.contains('(');
        if is_set(set) && is_code && is_number && !follows_set {
            self.note_printing(set, number, "text with set codes");
        } else if !is_digits(inside) {
            let first = inside.split(',').next().unwrap_or_default();
            if !self.has_zone && (follows_set || zone_of(first).is_some()) {
                (self.has_zone, self.style) = (true, Some("Archidekt text"));
            }
            for (place, category) in inside.split(',').enumerate() {
                apply_category(&mut self.entry, category, place == 0);
            }
        }
        Some(name)
    }
}

/// `Name (inside)` as its two parts.
fn enclosed(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    let parts = text.strip_suffix(close)?.rsplit_once(open);
    parts.filter(|(name, _)| name.ends_with([' ', '\t']))
}

fn is_set(text: &str) -> bool {
    (2..=8).contains(&text.len())
        && text
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
        && !is_digits(text)
        && !is_card_number(text)
}

/// `Name $1.00`, `Name 0,25€`.
fn without_price(text: &str) -> &str {
    let is_price = |word: &str| {
        let number = word.trim_matches(['$', '€', '£']);
        number.len() < word.len() && number.replace(',', ".").parse::<f32>().is_ok()
    };
    let mut rest = text;
    while let Some((before, _)) = rest
        .rsplit_once([' ', '\t'])
        .filter(|(_, last)| is_price(last))
    {
        rest = before.trim_end_matches([' ', '\t', '-', ',', ':']);
    }
    rest
}

/// Archidekt's `^Label,#4aab08^`, which may hold any of the other signs.
fn without_label(text: &str) -> String {
    match text
        .split_once(" ^")
        .and_then(|(before, rest)| Some((before, rest.rsplit_once('^')?.1)))
    {
        Some((before, rest)) => format!("{}{rest}", before.trim_end()),
        None => text.to_owned(),
    }
}

fn zone_of(category: &str) -> Option<Zone> {
    let heading = Heading::known(category.split('{').next().unwrap_or_default());
    // The category `Tokens` is for the cards that make them.
    let zone = heading
        .filter(|heading| heading.topic != Topic::Apart || heading.game.is_some())
        .and_then(|heading| heading.zone());
    match category.to_lowercase() {
        flags if flags.contains("{nodeck}") => Some(
            zone.filter(|&zone| zone == Zone::Side)
                .unwrap_or(Zone::Maybe),
        ),
        flags if flags.contains("{top}") => Some(Zone::Leader),
        _ => zone,
    }
}

/// Only a card's first category decides its zone. One that names no zone is a tag.
pub fn apply_category(card: &mut Entry, category: &str, is_first: bool) {
    match zone_of(category) {
        Some(zone) if is_first => card.zone = zone,
        Some(_) => {}
        None => card.add_tag(category.split('{').next().unwrap_or_default()),
    }
}
