//! What is typed to find cards: `bear`, `t:ally cost<=2`, `text:"draw a card" -c:blue`.

use super::fit::Fit;
use super::shelf::{Item, Part, Shelf, simplified};
use crate::deck::Deck;
use crate::syntax::cost::Faces;
use crate::syntax::selector::Bound;
use crate::syntax::unknown;

/// Each costs a pass over the pool's text.
const MOST_TERMS: usize = 12;
const COLOURLESS: [&str; 4] = ["c", "none", "colourless", "colorless"];

#[derive(Clone, Copy)]
enum Field {
    Words(Part),
    Colour,
    Dice,
}

/// The short forms are Scryfall's.
const FIELDS: [(&[&str], Field); 5] = [
    (&["name", "n"], Field::Words(Part::Name)),
    (&["type", "t"], Field::Words(Part::Types)),
    (&["text", "o"], Field::Words(Part::Text)),
    (&["colour", "color", "c"], Field::Colour),
    (&["dice", "die", "d"], Field::Dice),
];

#[derive(Debug, PartialEq, Eq)]
enum Test {
    Holds(Part, String),
    Cost(Bound),
    Number(u32, Bound),
    /// It has all of these; with no bits, none at all.
    Colours(u32),
    Dice(Faces),
}

#[derive(Debug, Default)]
pub struct Search {
    /// Each with whether it must pass or fail.
    tests: Vec<(Test, bool)>,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Found {
    /// Places on the shelf, the best match first.
    pub items: Vec<usize>,
    /// How many more match, but do not fit the deck.
    pub unfit: usize,
}

impl Search {
    /// A term that is only begun, such as `cost<`, is passed over.
    pub fn parse(typed: &str, shelf: &Shelf, deck: &Deck) -> Result<Self, String> {
        let mut is_quoted = false;
        let terms = typed.split(|letter: char| {
            is_quoted ^= letter == '"';
            letter.is_whitespace() && !is_quoted
        });
        let mut tests = Vec::new();
        for term in terms {
            let wanted = term.strip_prefix('-').unwrap_or(term);
            let test = Test::parse(&simplified(wanted), shelf, deck)?;
            tests.extend(test.map(|test| (test, wanted == term)));
        }
        if tests.len() > MOST_TERMS {
            return Err(format!("a search has at most {MOST_TERMS} terms"));
        }
        tests.sort_by_key(|(test, _)| matches!(test, Test::Holds(..)));
        Ok(Self { tests })
    }

    pub fn run(&self, shelf: &Shelf, fit: Option<&Fit>) -> Found {
        let words = self.tests.iter().filter_map(|test| match test {
            (Test::Holds(Part::All | Part::Name, word), true) => Some(word.as_str()),
            _ => None,
        });
        let words: Vec<&str> = words.collect();
        let phrase = words.join(" ");
        let (mut ranks, mut unfit) = ([const { Vec::new() }; 5], 0);
        for (place, item) in shelf.items.iter().enumerate() {
            let passes = |(test, wanted): &(Test, bool)| test.passes(shelf, item) == *wanted;
            if !self.tests.iter().all(passes) {
                continue;
            } else if fit.is_some_and(|fit| !fit.admits(item)) {
                unfit += 1;
                continue;
            }
            let [name, types] = [Part::Name, Part::Types].map(|part| shelf.words(item, part));
            let rank = match name.strip_prefix(&phrase) {
                Some("\n") => 0,
                Some(_) => 1,
                None if words.iter().all(|word| name.contains(word)) => 2,
                None if (words.iter()).all(|word| name.contains(word) || types.contains(word)) => 3,
                None => 4,
            };
            ranks[rank].push(place);
        }
        let items = ranks.concat();
        Found { items, unfit }
    }
}

impl Test {
    fn parse(term: &str, shelf: &Shelf, deck: &Deck) -> Result<Option<Self>, String> {
        let holds = |part, text: &str| {
            let text = text.replace('"', "");
            (!text.is_empty()).then_some(Self::Holds(part, text))
        };
        let is_sign = |letter| ":<>=!".contains(letter);
        let (name, rest) = term.split_at(term.find(is_sign).unwrap_or(0));
        let value = rest.trim_start_matches(is_sign);
        let sign = &rest[..rest.len() - value.len()];
        let field = FIELDS.iter().find(|(names, _)| names.contains(&name));
        let number = shelf.number_names.iter().position(|known| known == name);
        let is_cost = ["cost", "mv"].contains(&name);
        let is_comparison = sign.contains(['<', '>', '=']) && !name.starts_with('"');
        Ok(match field.map(|&(_, field)| field) {
            // Names have colons and exclamation marks too.
            None if name.is_empty() || !(is_cost || number.is_some() || is_comparison) => {
                holds(Part::All, term)
            }
            _ if value.is_empty() || value.ends_with('.') && field.is_none() => None,
            Some(Field::Words(part)) => holds(part, value),
            Some(Field::Colour) if COLOURLESS.contains(&value) => Some(Self::Colours(0)),
            Some(Field::Colour) => match deck.game.colours.named(value) {
                Some(colours) => Some(Self::Colours(colours)),
                None => holds(Part::Types, value),
            },
            Some(Field::Dice) => Some(Self::Dice(dice_named(value, deck)?)),
            None => {
                let sign = if sign == ":" { "=" } else { sign };
                let bound = Bound::parse(&format!("{sign}{value}"));
                let bound = bound.ok_or_else(|| format!("write a number, as in `{name}<=2`"))?;
                let names = shelf.number_names.iter().map(String::as_str);
                Some(match number {
                    _ if is_cost => Self::Cost(bound),
                    Some(number) => Self::Number(number as u32, bound),
                    None => return Err(unknown("number", name, names.chain(["cost"]))),
                })
            }
        })
    }

    fn passes(&self, shelf: &Shelf, item: &Item) -> bool {
        let [cost, repeat] = item.costs.map(|cost| shelf.costs[cost].as_ref());
        match *self {
            Self::Holds(part, ref text) => shelf.words(item, part).contains(text),
            Self::Cost(bound) => cost.is_some_and(|cost| bound.holds(cost.total())),
            Self::Number(name, bound) => {
                (item.numbers.iter()).any(|&(own, value)| own == name && bound.holds(value))
            }
            Self::Colours(0) => item.colours == 0,
            Self::Colours(colours) => item.colours & colours == colours,
            Self::Dice(faces) => (cost.into_iter().chain(repeat))
                .any(|cost| cost.symbols.iter().any(|symbol| symbol.meets(faces))),
        }
    }
}

/// The faces of every type of die whose name starts so.
fn dice_named(start: &str, deck: &Deck) -> Result<Faces, String> {
    let types = &deck.rules.dice_types;
    let named = types.iter().enumerate().filter(|(_, kind)| {
        let mut names = kind.aliases.iter().chain([&kind.name]);
        names.any(|name| simplified(name).starts_with(start))
    });
    let faces = named.map(|(kind, _)| Faces::of_type(kind));
    let names = types.iter().map(|kind| kind.name.as_str());
    (faces.reduce(|all, more| all | more)).ok_or_else(|| unknown("dice type", start, names))
}
