//! Descriptions of one card: `burn`, `"Opt"`, `[creature and cost <= 2]`.

use std::fmt;

use super::tokens::{Token, Tokens, in_word};
use super::{Mistake, Span};

/// Words that are never a tag or a name unless written as `tag("and")` or in quotes.
pub const RESERVED: [&str; 7] = ["and", "or", "not", "of", "by", "in", "given"];

pub const COUNT_INSIDE: &str =
    "square brackets describe one card, by its tags and numbers; a count goes after the `]`";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Selector {
    Name(Name),
    Stat(Stat, Bound),
    /// One of a card's own numbers.
    Number(Name, Bound),
    Not(Box<Selector>),
    All(Vec<Selector>),
    Any(Vec<Selector>),
}

/// A tag or a card's name, as typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub text: String,
    pub form: Form,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A tag, else a card.
    Bare,
    /// A card, else a tag.
    Quoted,
    /// `tag("...")`: a tag, else a trait.
    Tag,
    /// `is(...)`: a trait or a tag, and never a card's name.
    Trait,
    /// `named("...")`: a card's name alone.
    Named,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Cost,
    Attack,
    Health,
}

impl Stat {
    pub const ALL: [Self; 3] = [Self::Cost, Self::Attack, Self::Health];

    pub fn named(word: &str) -> Option<Self> {
        let mut all = Self::ALL.into_iter();
        all.find(|stat| stat.name().eq_ignore_ascii_case(word))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Cost => "cost",
            Self::Attack => "attack",
            Self::Health => "health",
        }
    }
}

/// The numbers from `low` to `high`, or with `outside` all the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bound {
    pub low: u32,
    pub high: u32,
    pub outside: bool,
}

impl Bound {
    pub const fn at_least(low: u32) -> Self {
        Self {
            low,
            high: u32::MAX,
            outside: false,
        }
    }

    #[inline]
    pub fn holds(self, value: u32) -> bool {
        (self.low <= value && value <= self.high) != self.outside
    }

    /// Parses a text that is one comparison and nothing else.
    pub fn parse(text: &str) -> Option<Self> {
        let mut tokens = Tokens::new(text).ok()?;
        let bound = Self::read(&mut tokens).ok()?;
        bound.filter(|_| *tokens.peek(0) == Token::End)
    }

    /// Reads a comparison such as `>= 3` or `= 2..4`, if one comes next.
    pub(super) fn read(tokens: &mut Tokens) -> Result<Option<Self>, Mistake> {
        let &Token::Sign(sign @ (">=" | "<=" | ">" | "<" | "=" | "!=")) = tokens.peek(0) else {
            return Ok(None);
        };
        tokens.skip();
        let start = tokens.span().start;
        let number = tokens.number()?;
        let (low, high, outside) = match sign {
            ">=" => (number, u32::MAX, false),
            "<" => (number, u32::MAX, true),
            "<=" => (0, number, false),
            ">" => (0, number, true),
            _ if tokens.take("..") => (number, tokens.number()?, sign == "!="),
            _ => (number, number, sign == "!="),
        };
        if high < low {
            let message = format!("the range {low}..{high} is backwards; write {high}..{low}");
            return Err(Mistake::new(message, tokens.since(start)));
        }
        Ok(Some(Self { low, high, outside }))
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |inside, outside| if self.outside { outside } else { inside };
        match (self.low, self.high) {
            (low, u32::MAX) => write!(f, "{} {low}", sign("≥", "<")),
            (low, high) if low == high => write!(f, "{} {low}", sign("=", "≠")),
            (0, high) => write!(f, "{} {high}", sign("≤", ">")),
            (low, high) => write!(f, "{} {low}..{high}", sign("=", "≠")),
        }
    }
}

impl Selector {
    /// A name that nobody typed, so that it has no place in a text.
    pub fn named(text: &str, form: Form) -> Self {
        let (text, span) = (text.into(), 0..0);
        Self::Name(Name { text, form, span })
    }

    /// Parses a text that is one selector and nothing else.
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        let mut tokens = Tokens::new(text)?;
        let selector = Self::read(&mut tokens)?;
        tokens.finish("nothing more")?;
        Ok(selector)
    }

    /// Reads a name, or a description in square brackets.
    pub(super) fn read(tokens: &mut Tokens) -> Result<Self, Mistake> {
        if tokens.take("[") {
            group(tokens, "]")
        } else {
            Name::read(tokens).map(Self::Name)
        }
    }

    /// Each tag and name in it.
    pub fn names(&self) -> Vec<&Name> {
        match self {
            Self::Name(name) => vec![name],
            Self::Not(inner) => inner.names(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::names).collect(),
            Self::Stat(..) | Self::Number(..) => Vec::new(),
        }
    }

    fn write_inside(&self, f: &mut fmt::Formatter<'_>, nested: bool) -> fmt::Result {
        let (parts, joint) = match self {
            Self::Name(name) => return write!(f, "{name}"),
            Self::Stat(stat, bound) => return write!(f, "{} {bound}", stat.name()),
            Self::Number(name, bound) => return write!(f, "{name} {bound}"),
            Self::Not(inner) => {
                return f
                    .write_str("not ")
                    .and_then(|()| inner.write_inside(f, true));
            }
            Self::All(parts) => (parts, " and "),
            Self::Any(parts) => (parts, " or "),
        };
        f.write_str(if nested { "(" } else { "" })?;
        for (index, part) in parts.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { joint })?;
            part.write_inside(f, true)?;
        }
        f.write_str(if nested { ")" } else { "" })
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Name(name) = self {
            return write!(f, "{name}");
        }
        f.write_str("[")?;
        self.write_inside(f, false)?;
        f.write_str("]")
    }
}

fn group(tokens: &mut Tokens, closer: &str) -> Result<Selector, Mistake> {
    let all = |tokens: &mut Tokens| tokens.joined("and", Selector::All, operand);
    let selector = tokens.nested(|tokens| tokens.joined("or", Selector::Any, all))?;
    tokens.expect(closer)?;
    Ok(selector)
}

fn operand(tokens: &mut Tokens) -> Result<Selector, Mistake> {
    if tokens.take("not") {
        return Ok(Selector::Not(Box::new(tokens.nested(operand)?)));
    }
    if tokens.take("(") {
        return group(tokens, ")");
    }
    let selector = Selector::read(tokens)?;
    let start = tokens.span().start;
    match (selector, Bound::read(tokens)?) {
        (selector, None) => Ok(selector),
        (Selector::Name(name), Some(bound)) if name.form == Form::Bare => {
            Ok(match Stat::named(&name.text) {
                Some(stat) => Selector::Stat(stat, bound),
                None => Selector::Number(name, bound),
            })
        }
        _ => Err(Mistake::new(COUNT_INSIDE, tokens.since(start))),
    }
}

impl Name {
    pub(super) fn read(tokens: &mut Tokens) -> Result<Self, Mistake> {
        let start = tokens.span().start;
        let called = [
            ("tag", Form::Tag),
            ("is", Form::Trait),
            ("named", Form::Named),
        ]
        .into_iter()
        .find(|(word, _)| tokens.sees(0, word) && tokens.sees(1, "("))
        .map(|(_, form)| form);
        if called.is_some() {
            tokens.skip();
            tokens.skip();
        }
        let (text, form) = match tokens.peek(0) {
            Token::Quoted(text) => (text.clone(), Form::Quoted),
            Token::Word(word) if called.is_some() || !is_reserved(word) => {
                ((*word).to_owned(), Form::Bare)
            }
            _ => return Err(tokens.expected("a tag or a card's name")),
        };
        tokens.skip();
        if called.is_some() {
            tokens.expect(")")?;
        }
        Ok(Self {
            text,
            form: called.unwrap_or(form),
            span: tokens.since(start),
        })
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.form {
            Form::Bare => f.write_str(&self.text),
            Form::Quoted => f.write_str(&write_name(&self.text)),
            Form::Tag => write!(f, "tag({})", write_name(&self.text)),
            Form::Named => write!(f, "named({})", write_name(&self.text)),
            Form::Trait if write_tag(&self.text) == self.text => write!(f, "is({})", self.text),
            Form::Trait => write!(f, "is({})", write_name(&self.text)),
        }
    }
}

pub fn is_reserved(word: &str) -> bool {
    RESERVED
        .iter()
        .any(|reserved| reserved.eq_ignore_ascii_case(word))
}

/// A card's name as a question would write it.
pub fn write_name(name: &str) -> String {
    format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
}

/// A tag as a question would write it.
pub fn write_tag(tag: &str) -> String {
    let is_word = tag.chars().all(in_word) && !tag.bytes().all(|byte| byte.is_ascii_digit());
    if is_word && !is_reserved(tag) {
        tag.to_owned()
    } else {
        format!("tag({})", write_name(tag))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn and_binds_tighter_than_or() {
        let selector = Selector::parse("[a OR not b and cost<=2]").unwrap();
        assert_eq!(selector.to_string(), "[a or (not b and cost ≤ 2)]");
    }

    #[test]
    fn any_tag_can_be_written_and_read_back() {
        for tag in ["land", "and", "2", "1-drop", "card draw", "say \"hi\"\\"] {
            let Ok(Selector::Name(name)) = Selector::parse(&write_tag(tag)) else {
                panic!("{tag}")
            };
            assert_eq!(name.text, tag);
        }
    }
}
