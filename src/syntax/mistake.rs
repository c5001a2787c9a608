//! Errors that name a place and a cause.

use std::fmt;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::printable;

/// A range of bytes in the text that was parsed.
pub type Span = Range<usize>;

/// What is wrong with part of a short text: a question, a cost, an effect.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Mistake {
    pub message: String,
    pub span: Span,
}

impl Mistake {
    pub fn new(message: impl Into<String>, span: Span) -> Self {
        Self {
            message: message.into(),
            span,
        }
    }

    /// The mistake as a [`Problem`] that quotes `text` with a caret under the fault.
    pub fn quoting(self, text: &str) -> Problem {
        Problem {
            place: None,
            excerpt: Some(excerpt(text, &self.span)),
            cause: self.message,
        }
    }
}

/// Bad input, ready to be shown: where it is, what is wrong, and the text at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Such as `deck.toml, line 7`.
    pub place: Option<String>,
    pub cause: String,
    /// The text at fault, and a line of carets to go under it.
    pub excerpt: Option<[String; 2]>,
}

impl Problem {
    pub fn new(cause: impl Into<String>) -> Self {
        Self {
            place: None,
            cause: cause.into(),
            excerpt: None,
        }
    }

    /// Puts `place` in front of any place named so far: first the line, then its file.
    #[must_use]
    pub fn at(mut self, place: impl fmt::Display) -> Self {
        self.place = Some(match self.place {
            Some(inner) => format!("{place}, {inner}"),
            None => place.to_string(),
        });
        self
    }

    /// The place and the cause on one line.
    pub fn headline(&self) -> String {
        match &self.place {
            Some(place) => format!("{}: {}", printable(place), printable(&self.cause)),
            None => printable(&self.cause).into_owned(),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        self.excerpt
            .iter()
            .flatten()
            .try_for_each(|line| write!(f, "\n  {line}"))
    }
}

impl std::error::Error for Problem {}

impl From<String> for Problem {
    fn from(cause: String) -> Self {
        Self::new(cause)
    }
}

/// The line of `text` around `span`, cut to fit a narrow screen, and the carets under it.
fn excerpt(text: &str, span: &Span) -> [String; 2] {
    const BEFORE: usize = 40;
    const FAULT_AND_AFTER: usize = 32;
    let start = text.floor_char_boundary(span.start);
    let before = text[..start].rsplit('\n').next().unwrap_or_default();
    let rest = text[start..].lines().next().unwrap_or_default();
    let shown_before = &before[before.ceil_char_boundary(before.len().saturating_sub(BEFORE))..];
    let shown_rest = &rest[..rest.floor_char_boundary(FAULT_AND_AFTER)];
    let fault = &shown_rest[..shown_rest.floor_char_boundary(span.len())];
    let cut = |shown: &str, whole: &str| if shown.len() < whole.len() { "..." } else { "" };
    let lead = format!("{}{}", cut(shown_before, before), printable(shown_before));
    let carets = " ".repeat(lead.width()) + &"^".repeat(printable(fault).width().max(1));
    [
        format!("{lead}{}{}", printable(shown_rest), cut(shown_rest, rest)),
        carets,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caret_stands_under_wide_text() {
        let problem = Mistake::new("no such tag", 11..15)
            .quoting("土地 and lnad")
            .at("line 3")
            .at("d.toml");
        assert_eq!(
            problem.to_string(),
            "d.toml, line 3: no such tag\n  土地 and lnad\n           ^^^^"
        );
    }

    #[test]
    fn a_long_line_is_cut_around_the_fault() {
        let [line, carets] = excerpt(&"é".repeat(500), &(501..503));
        assert!(line.width() < 80 && line.starts_with("...") && line.ends_with("..."));
        assert!(carets.ends_with(" ^"));
    }
}
