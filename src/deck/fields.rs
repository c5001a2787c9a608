//! Typed reading of a TOML table, with errors that name the line.

use toml_edit::{Document, Item, TableLike, Value};

use super::{FORMAT, MAX_ENTRIES, MAX_FILE_BYTES, Text};
use crate::syntax::{Mistake, Problem, Span, fold, unknown};

/// Refuses a file or a list that is past the limit.
pub fn check_size(text: &str) -> Result<(), Problem> {
    match text.len() {
        ..=MAX_FILE_BYTES => Ok(()),
        _ => Err(Problem::new(format!(
            "too large: the limit is {} MiB",
            MAX_FILE_BYTES >> 20
        ))),
    }
}

/// The same for TOML, where two bytes such as `{}` can take hundreds in memory.
pub fn check_toml_size(text: &str) -> Result<(), Problem> {
    use toml_parser::lexer::TokenKind::{Comment, Newline, Whitespace};
    /// The most entries, each with every field and the most tags, have about 700,000.
    const MAX_TOKENS: usize = 1_000_000;
    check_size(text)?;
    let tokens = toml_parser::Source::new(text).lex();
    let mut tokens = tokens.filter(|token| !matches!(token.kind(), Comment | Newline | Whitespace));
    if text.len() > MAX_TOKENS && tokens.nth(MAX_TOKENS).is_some() {
        return Err(Problem::new(format!(
            "too many values: the limit is {MAX_TOKENS} words and signs, and {MAX_ENTRIES} entries"
        )));
    }
    Ok(())
}

/// Parses a file and checks its `format`, before any other fault can hide a newer one.
pub(super) fn parse(file: &Text) -> Result<Document<&str>, Problem> {
    check_toml_size(&file.text).map_err(|problem| problem.at(&file.label))?;
    let document = Document::parse(&*file.text).map_err(|error| {
        let span = error.span().unwrap_or_default();
        locate(
            Mistake::new(error.message().trim(), span.clone()).quoting(&file.text),
            file,
            Some(span),
        )
    })?;
    let fields = Fields::top(&document, file);
    match fields.whole("format", u32::MAX)? {
        Some(format) if format > FORMAT => Err(fields.problem(
            "format",
            format!("format {format} is newer than this decklab reads ({FORMAT}); install a later release"),
        )),
        Some(0) => Err(fields.problem("format", format!("there is no format 0; write `format = {FORMAT}`"))),
        _ => Ok(document),
    }
}

fn locate(problem: Problem, file: &Text, span: Option<Span>) -> Problem {
    let newlines = |span: Span| {
        file.text
            .bytes()
            .take(span.start)
            .filter(|&byte| byte == b'\n')
            .count()
    };
    match span {
        Some(span) => problem
            .at(format!("line {}", newlines(span) + 1))
            .at(&file.label),
        None => problem.at(&file.label),
    }
}

/// A table of a file. Keys match in any case.
pub(super) struct Fields<'a> {
    table: &'a dyn TableLike,
    span: Option<Span>,
    file: &'a Text,
}

impl<'a> Fields<'a> {
    pub fn top(document: &'a Document<&str>, file: &'a Text) -> Self {
        Self::of(document.as_table(), file)
    }

    /// A table that was not read from the file, so that its faults have no line.
    pub fn of(table: &'a dyn TableLike, file: &'a Text) -> Self {
        Self {
            table,
            span: None,
            file,
        }
    }

    fn find(&self, key: &str) -> Option<(&'a str, &'a Item)> {
        let alike = self.table.iter();
        let alike = alike.filter(|(written, _)| written.eq_ignore_ascii_case(key));
        alike.min_by_key(|(written, _)| *written != key)
    }

    /// The keys that carry meaning: all but `notes` and `x-...`.
    pub fn keys(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let is_ignored = |key: &str| {
            key.eq_ignore_ascii_case("notes") || key.starts_with("x-") || key.starts_with("X-")
        };
        self.table
            .iter()
            .map(|(key, _)| key)
            .filter(move |key| !is_ignored(key))
    }

    /// Places a problem at the line of `key`, or of the table if it has no such key.
    pub fn place(&self, key: &str, problem: Problem) -> Problem {
        let span = self
            .find(key)
            .and_then(|(written, _)| self.table.key(written)?.span());
        locate(problem, self.file, span.or(self.span.clone()))
    }

    pub fn problem(&self, key: &str, cause: impl Into<String>) -> Problem {
        self.place(key, Problem::new(cause))
    }

    pub fn allow_only(&self, known: &[&str]) -> Result<(), Problem> {
        let mut seen = vec![false; known.len()];
        for key in self.keys() {
            match known
                .iter()
                .position(|known| known.eq_ignore_ascii_case(key))
            {
                None => return Err(self.problem(key, unknown("field", key, known.iter().copied()))),
                Some(index) if seen[index] => {
                    return Err(self.problem(key, format!("`{}` is given twice", known[index])));
                }
                Some(index) => seen[index] = true,
            }
        }
        Ok(())
    }

    fn wrong(&self, key: &str, item: &Item, wanted: &str) -> Problem {
        let written = item
            .as_value()
            .and_then(Value::span)
            .and_then(|span| self.file.text.get(span));
        let written = written
            .or(item.as_str())
            .filter(|text| text.len() <= 60)
            .unwrap_or("something else");
        self.problem(key, format!("`{key}` must be {wanted}, not {written}"))
    }

    fn get<T>(
        &self,
        key: &str,
        wanted: &str,
        convert: impl FnOnce(&'a Item) -> Option<T>,
    ) -> Result<Option<T>, Problem> {
        self.find(key)
            .map(|(_, item)| convert(item).ok_or_else(|| self.wrong(key, item, wanted)))
            .transpose()
    }

    /// A string, or a number or boolean as it would be typed.
    pub fn text(&self, key: &str) -> Result<Option<String>, Problem> {
        self.get(key, "text", |item| scalar(item.as_value()?))
    }

    pub fn word<T>(
        &self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Problem> {
        self.text(key)?
            .map(|word| parse(&word).map_err(|cause| self.problem(key, cause)))
            .transpose()
    }

    pub fn whole(&self, key: &str, most: u32) -> Result<Option<u32>, Problem> {
        let Some((_, item)) = self.find(key) else {
            return Ok(None);
        };
        let number = item
            .as_value()
            .and_then(scalar)
            .and_then(|text| text.parse().ok());
        number
            .filter(|&number| number <= most)
            .map(Some)
            .ok_or_else(|| self.wrong(key, item, &format!("a whole number from 0 to {most}")))
    }

    pub fn real(&self, key: &str) -> Result<Option<f64>, Problem> {
        self.get(key, "a number from 0 to 1000000", |item| {
            scalar(item.as_value()?)?
                .parse()
                .ok()
                .filter(|number| (0.0..=1e6).contains(number))
        })
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>, Problem> {
        self.get(key, "true or false", |item| {
            parse_flag(&scalar(item.as_value()?)?)
        })
    }

    /// A list of texts; a lone text is a list of one.
    pub fn list(&self, key: &str) -> Result<Option<Vec<String>>, Problem> {
        self.get(key, "a list such as [\"a\", \"b\"]", |item| {
            match item.as_value()? {
                Value::Array(items) => items.iter().map(scalar).collect(),
                other => Some(vec![scalar(other)?]),
            }
        })
    }

    pub fn table(&self, key: &str) -> Result<Option<Self>, Problem> {
        self.get(key, &format!("a table, as in [{key}]"), |item| {
            Some(Self {
                table: item.as_table_like()?,
                span: item.span(),
                file: self.file,
            })
        })
    }

    /// The tables of `[[key]]`, or of a list of inline tables.
    pub fn tables(&self, key: &str) -> Result<Vec<Self>, Problem> {
        let file = self.file;
        let tables = self.get(
            key,
            &format!("a list of tables, as in [[{key}]]"),
            |item| match item {
                Item::ArrayOfTables(tables) => Some(
                    tables
                        .iter()
                        .map(|table| Self {
                            table,
                            span: table.span(),
                            file,
                        })
                        .collect(),
                ),
                _ => item
                    .as_array()?
                    .iter()
                    .map(|row| {
                        Some(Self {
                            table: row.as_inline_table()?,
                            span: row.span(),
                            file,
                        })
                    })
                    .collect(),
            },
        )?;
        Ok(tables.unwrap_or_default())
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.value().trim().to_owned()),
        Value::Integer(number) => Some(number.value().to_string()),
        Value::Float(number) => Some(number.value().to_string()),
        Value::Boolean(flag) => Some(flag.value().to_string()),
        _ => None,
    }
}

pub(super) fn parse_flag(text: &str) -> Option<bool> {
    match fold(text).as_str() {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}
