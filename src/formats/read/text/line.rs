//! One line of a text list:
//! `[SB:] COUNT[x] [[SET:NUM]] NAME [(SET) [NUM]] [*F*] [[Cat,Cat]] [^label^] [#tag ...]`

use super::heading::zone_named;
use crate::deck::{Entry, Zone};
use crate::formats::read::{after, is_digits, parse_count};
use crate::syntax::fold;

/// The longest real name has 141 letters.
const LONGEST_NAME: usize = 200;
const TIMES: [char; 3] = ['x', 'X', '×'];

/// A line that may be a card. Its entry has no count if the line gives none.
#[derive(Clone, Debug, Default)]
pub struct CardLine {
    pub entry: Entry,
    /// Whether the line itself says which zone the card is in.
    pub has_zone: bool,
    /// The client whose markings the line has.
    pub style: Option<&'static str>,
}

impl CardLine {
    pub fn parse(line: &str) -> Option<Self> {
        let mut card = Self::default();
        let mut rest = ["* ", "- ", "• "]
            .iter()
            .find_map(|bullet| line.strip_prefix(bullet))
            .unwrap_or(line);
        if let Some(side) = after(rest, "SB:") {
            (rest, card.entry.zone, card.has_zone, card.style) =
                (side, Zone::Side, true, Some(".dec text"));
        }
        rest = without_price(rest.trim());
        if let Some((count, name)) = leading_count(rest) {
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
        rest = card.peel_categories(rest);
        rest = card.peel_marks(rest);
        rest = card.peel_set(rest);
        rest = card.peel_marks(rest);
        let name = rest
            .strip_prefix('"')
            .and_then(|name| name.strip_suffix('"'))
            .filter(|name| !name.contains('"'));
        card.entry.name = name.unwrap_or(rest).trim().to_owned();
        (!fold(&card.entry.name).is_empty() && rest.len() <= LONGEST_NAME).then_some(card)
    }

    /// XMage's `[SET:NUM] Name`, Deckstats' `[SET#NUM] Name` and Workstation's `[SET] Name`.
    fn peel_leading_set<'a>(&mut self, text: &'a str) -> &'a str {
        match text.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            Some((set, name))
                if !set.contains(' ') && !set.starts_with('[') && !name.trim().is_empty() =>
            {
                self.style = Some(if set.contains(':') {
                    "XMage .dck"
                } else {
                    "Deckstats text"
                });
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
                "foil" if tag.contains('!') => {}
                _ => self.entry.add_tag(word),
            }
        }
        text[..start].trim_end()
    }

    fn lead(&mut self, style: &'static str) {
        (self.entry.zone, self.has_zone, self.style) = (Zone::Leader, true, Some(style));
    }

    fn peel_categories<'a>(&mut self, text: &'a str) -> &'a str {
        let text = text.strip_suffix(" (F)").unwrap_or(text);
        let Some((name, inside)) = text
            .strip_suffix(']')
            .and_then(|rest| rest.split_once(" ["))
        else {
            return text;
        };
        // MTGGoldfish writes `Name <variant> [SET]`.
        if is_set(inside) && inside == inside.to_uppercase() && !name.contains('(') {
            self.style = Some("text with set codes");
            return name.split(" <").next().unwrap_or(name).trim_end();
        }
        if !self.has_zone {
            self.has_zone = name.contains('(')
                || zone_of(inside.split(',').next().unwrap_or_default()).is_some();
            self.style = self.has_zone.then_some("Archidekt text");
        }
        for (place, category) in inside.split(',').enumerate() {
            apply_category(&mut self.entry, category, place == 0);
        }
        name.trim_end()
    }

    /// `*F*`, `*E*`, `*CMDR*` and the like.
    fn peel_marks<'a>(&mut self, mut text: &'a str) -> &'a str {
        while let Some((name, mark)) = text
            .strip_suffix('*')
            .and_then(|rest| rest.rsplit_once(" *"))
        {
            if mark.eq_ignore_ascii_case("CMDR") {
                self.lead("TappedOut text");
            }
            text = name.trim_end();
        }
        text
    }

    /// `(SET) NUM`, `(SET)`, `() NUM`, and Forge's `|SET|art`.
    fn peel_set<'a>(&mut self, text: &'a str) -> &'a str {
        if let Some((name, rest)) = text.split_once('|')
            && rest.split('|').next().is_some_and(is_set)
        {
            self.style = Some("Forge .dck");
            return name.trim_end_matches([' ', '+']);
        }
        let Some((name, rest)) = text
            .rsplit_once('(')
            .filter(|(name, _)| name.ends_with([' ', '\t']))
        else {
            return text;
        };
        let Some((set, number)) = rest.split_once(')') else {
            return text;
        };
        let (set, number) = (set.split(':').next().unwrap_or_default(), number.trim());
        let is_printing = if number.is_empty() {
            // `Hazmat Suit (Used)` is a name, and other games tell versions apart by colour.
            let is_one_case = set == set.to_uppercase() || set == set.to_lowercase();
            set.is_empty()
                || is_set(set) && is_one_case && !["red", "yellow", "blue"].contains(&set)
        } else {
            (set.is_empty() || is_set(set))
                && !number.contains(' ')
                && number.contains(|c: char| c.is_ascii_digit())
        };
        if !is_printing {
            return text;
        }
        self.style = self.style.or(Some("Arena or Moxfield text"));
        name.trim_end()
    }
}

fn is_set(text: &str) -> bool {
    (2..=8).contains(&text.len())
        && text
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
        && !is_digits(text)
}

/// `4 Name`, `4x Name`, `4 x Name`, `4xOP01-016`, `x4 Name`, `4 - Name`.
pub fn leading_count(text: &str) -> Option<(u32, &str)> {
    let unsigned = text.strip_prefix(['x', '×']).unwrap_or(text);
    let rest = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
    let count = parse_count(&unsigned[..unsigned.len() - rest.len()])?;
    let starts_apart = |text: &&str| text.starts_with(char::is_whitespace);
    let name = match rest.strip_prefix(TIMES) {
        Some(name) if !name.starts_with(char::is_lowercase) || name.contains('-') => name,
        _ => {
            let name = Some(rest.strip_prefix([',', ';', ':']).unwrap_or(rest))
                .filter(starts_apart)?
                .trim_start();
            name.strip_prefix(['x', 'X', '×', '-', '–'])
                .filter(starts_apart)
                .unwrap_or(name)
        }
    };
    Some((count, name.trim_start()))
}

/// `Name x4`, `Name x 4`, `Name (x4)`, `Name 4x`.
fn trailing_count(text: &str) -> Option<(&str, u32)> {
    let (name, last) = text.rsplit_once([' ', '\t'])?;
    let last = last.trim_matches(['(', ')']);
    let name = match name.strip_suffix(['x', '×']) {
        Some(name) if name.ends_with(' ') => name,
        _ if last.contains(TIMES) => name,
        _ => return None,
    };
    Some((
        name.trim_end_matches([' ', '\t', '-', ',', ':']),
        parse_count(last)?,
    ))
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
    let zone = zone_named(category.split('{').next().unwrap_or_default());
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
