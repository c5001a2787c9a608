//! Changing a TOML file while keeping its comments, order, capitals and line ends.

use toml_edit::visit_mut::VisitMut;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, RawString, Table, TableLike, Value};

use crate::syntax::Problem;

pub struct Editor {
    document: DocumentMut,
    crlf: bool,
}

/// The key as the table spells it, which may be in another case.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    table
        .iter()
        .map(|(written, _)| written)
        .find(|written| written.eq_ignore_ascii_case(key))
        .unwrap_or(key)
        .to_owned()
}

pub fn get<'a>(table: &'a dyn TableLike, key: &str) -> Option<&'a Item> {
    table.get(&spelling(table, key))
}

/// Sets or removes a key. A comment after the old value stays.
pub fn put(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    let key = spelling(table, key);
    match (table.get_mut(&key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => drop(table.insert(&key, Item::Value(new))),
        (_, None) => drop(table.remove(&key)),
    }
}

impl Editor {
    pub fn new(text: &str) -> Result<Self, Problem> {
        let document = text
            .parse()
            .map_err(|error: toml_edit::TomlError| Problem::new(error.message()))?;
        Ok(Self {
            document,
            crlf: text.contains("\r\n"),
        })
    }

    /// A document of one `[[list]]`.
    pub fn of_rows(list: &str, rows: Vec<Table>) -> Self {
        let mut document = DocumentMut::new();
        document.insert(list, Item::ArrayOfTables(rows.into_iter().collect()));
        Self {
            document,
            crlf: false,
        }
    }

    pub fn finish(&self) -> String {
        let text = self.document.to_string();
        if self.crlf {
            text.replace("\r\n", "\n").replace('\n', "\r\n")
        } else {
            text
        }
    }

    pub fn visit(&mut self, visitor: &mut impl VisitMut) {
        visitor.visit_document_mut(&mut self.document);
    }

    pub fn top(&mut self) -> &mut dyn TableLike {
        self.document.as_table_mut()
    }

    pub fn set(&mut self, key: &str, value: Option<Value>) {
        put(self.top(), key, value);
    }

    /// The keys of `[table]`.
    pub fn keys(&self, table: &str) -> Vec<String> {
        let table = get(self.document.as_table(), table).and_then(Item::as_table_like);
        table
            .map(|table| table.iter().map(|(key, _)| key.to_owned()).collect())
            .unwrap_or_default()
    }

    /// Sets or removes a key of `[table]`, which comes and goes with its keys.
    pub fn set_in(&mut self, table: &str, key: &str, value: Option<Value>) {
        let name = spelling(self.top(), table);
        let item = self.document.entry(&name).or_insert_with(|| {
            // Settings read best above the long list of cards.
            let mut table = Table::new();
            table.set_position(Some(0));
            Item::Table(table)
        });
        let Some(table) = item.as_table_like_mut() else {
            return;
        };
        put(table, key, value);
        if table.is_empty()
            && item
                .as_table()
                .is_none_or(|table| comments_above(table).is_empty())
        {
            self.document.remove(&name);
        }
    }

    fn list(&mut self, list: &str) -> Option<&mut Item> {
        let name = spelling(self.top(), list);
        self.document.as_table_mut().get_mut(&name)
    }

    /// The tables of `[[list]]`.
    pub fn rows(&mut self, list: &str) -> Vec<&mut dyn TableLike> {
        match self.list(list) {
            Some(Item::ArrayOfTables(tables)) => tables
                .iter_mut()
                .map(|table| table as &mut dyn TableLike)
                .collect(),
            Some(Item::Value(Value::Array(values))) => values
                .iter_mut()
                .filter_map(Value::as_inline_table_mut)
                .map(|table| table as &mut dyn TableLike)
                .collect(),
            _ => Vec::new(),
        }
    }

    pub fn row(&mut self, list: &str, row: usize) -> Option<&mut dyn TableLike> {
        self.rows(list).into_iter().nth(row)
    }

    pub fn push(&mut self, list: &str, row: Table) {
        match self.list(list) {
            Some(Item::ArrayOfTables(tables)) => tables.push(row),
            Some(Item::Value(Value::Array(values))) => {
                push_like_the_last(values, row.into_inline_table().into())
            }
            _ => drop(
                self.document
                    .insert(list, Item::ArrayOfTables(ArrayOfTables::from_iter([row]))),
            ),
        }
    }

    /// Removes a row. Comments above it may head a whole section, so they pass to the next row.
    pub fn remove(&mut self, list: &str, row: usize) {
        match self.list(list) {
            Some(Item::ArrayOfTables(tables)) if row < tables.len() => {
                let comments = comments_above(&tables.remove(row));
                match tables.get_mut(row) {
                    _ if comments.is_empty() => {}
                    Some(next) => {
                        let prefix = format!("\n{comments}{}", comments_above(next));
                        next.decor_mut().set_prefix(prefix);
                    }
                    None => {
                        let trailing = format!(
                            "\n{comments}{}",
                            self.document.trailing().as_str().unwrap_or_default()
                        );
                        self.document.set_trailing(trailing);
                    }
                }
            }
            Some(Item::Value(Value::Array(values))) if row < values.len() => {
                let removed = values.remove(row);
                let before = text_of(removed.decor().prefix());
                // All but the indent: the comment that ends the line before, and any lines of them.
                let comments = before.rsplit_once('\n').unwrap_or_default().0;
                match values.get_mut(row) {
                    _ if !comments.contains('#') => {}
                    Some(next) => {
                        let prefix = after_comments(comments, text_of(next.decor().prefix()));
                        next.decor_mut().set_prefix(prefix);
                    }
                    None => {
                        let trailing = after_comments(comments, text_of(Some(values.trailing())));
                        values.set_trailing(trailing);
                    }
                }
            }
            _ => {}
        }
    }
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// What followed a removed value, less the comment on its own line, after the comments before it.
fn after_comments(comments: &str, next: &str) -> String {
    let rest = next.split_once('\n').map_or(next, |(_, rest)| rest);
    format!("{comments}\n{rest}")
}

fn comments_above(table: &Table) -> String {
    text_of(table.decor().prefix())
        .lines()
        .filter(|line| line.contains('#'))
        .map(|line| format!("{line}\n"))
        .collect()
}

/// Adds to an array, on a line of its own if the last value has one.
fn push_like_the_last(values: &mut Array, value: Value) {
    let prefix = values
        .iter()
        .last()
        .and_then(|last| last.decor().prefix()?.as_str()?.rsplit_once('\n'));
    match prefix.map(|(_, indent)| format!("\n{indent}")) {
        Some(prefix) => values.push_formatted(value.decorated(prefix, "")),
        None => values.push(value),
    }
}
