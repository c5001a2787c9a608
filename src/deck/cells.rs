//! A card as the cells of a spreadsheet's row.

use toml_edit::{Array, Table, Value, value};

use super::card::Kind;
use super::entry::Entry;
use super::fields::Fields;
use super::source::Text;
use crate::syntax::fold;

/// The column of a card's types, which become tags. It is no field of its own.
pub const TYPE: &str = "type";

/// What else a field's column may be called, the most trusted first.
const OTHER_NAMES: [(&str, &str); 10] = [
    (
        "name",
        "cardname card cards cardtitle title nom nombre karte carte",
    ),
    (
        "count",
        "quantity qty amount copies quantityx cardcount totalqty anzahl quantite cantidad",
    ),
    ("zone", "board section pile"),
    ("tags", "tag"),
    ("cost", "manacost mana manavalue cmc mv"),
    ("attack", "atk"),
    ("health", "hp"),
    ("keywords", "keyword"),
    ("effects", "effect"),
    (TYPE, "types cardtype typeline"),
];

/// A column's name as it is compared.
pub fn column_key(cell: &str) -> String {
    fold(cell).replace(['_', '-', '.', ':', '*'], "")
}

/// For each of these keys, the field that its column holds. No field has two columns.
pub fn fields_of(keys: &[String]) -> Vec<Option<&'static str>> {
    let mut fields = vec![None; keys.len()];
    for field in Entry::FIELDS.into_iter().chain([TYPE]) {
        let others = OTHER_NAMES.iter().filter(|(known, _)| *known == field);
        let mut names =
            std::iter::once(field).chain(others.flat_map(|(_, names)| names.split(' ')));
        let free = |name: &str| {
            let key = column_key(name);
            (0..keys.len()).find(|&column| keys[column] == key && fields[column].is_none())
        };
        if let Some(column) = names.find_map(free) {
            fields[column] = Some(field);
        }
    }
    fields
}

/// A cell without the apostrophe that keeps a spreadsheet from running it.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
        .unwrap_or(cell)
}

/// What may stand between the items of a field that is a list. Effects hold commas of their own.
fn separators(field: &str) -> &'static [char] {
    match field {
        "effects" | "requires" | "unread" => &[';', '\n'],
        "keywords" => &[',', ';', '|', '/', '\n'],
        "tags" | "traits" | "printing" => &[',', ';', '|', '\n'],
        _ => &[],
    }
}

/// A cell as a deck file would have it. `None` if it is blank.
pub fn cell_value(field: &str, cell: &str) -> Option<Value> {
    let text = unguarded(cell.trim());
    if field == "name" {
        return Some(text.into());
    }
    if ["", "-", "–", "—", "n/a"].contains(&text.to_lowercase().as_str()) {
        return None;
    }
    if !separators(field).is_empty() {
        let items = text.split(separators(field)).map(str::trim);
        return Some(Array::from_iter(items.filter(|item| !item.is_empty())).into());
    }
    let whole = [".0", ".00", ",0", ",00"]
        .iter()
        .filter_map(|zeros| text.strip_suffix(zeros))
        .find(|whole| whole.parse::<u32>().is_ok());
    Some(match field {
        "text" => text.replace("\\n", "\n").into(),
        // Of a split card, the first half's.
        "cost" if text.contains("//") => text.split("//").next()?.trim().into(),
        _ => whole.unwrap_or(text).into(),
    })
}

/// A field's value as a cell.
pub fn cell_text(field: &str, value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        Value::Array(items) => {
            let items: Vec<String> = items.iter().map(|item| cell_text(field, item)).collect();
            let holds_commas = !separators(field).contains(&',');
            items.join(if holds_commas { "; " } else { ", " })
        }
        Value::InlineTable(pairs) => {
            let pair = |(key, value)| format!("{key} {}", cell_text(field, value));
            pairs.iter().map(pair).collect::<Vec<_>>().join(", ")
        }
        other => other.clone().decorated("", "").to_string(),
    }
}

impl Entry {
    /// Reads a row's cells, each with its field and the name first. A fault comes with its cell's index.
    pub fn from_cells(cells: &[(&str, &str)]) -> Result<Self, (usize, String)> {
        let read = |cells: &[(&str, &str)]| {
            Self::read(&Fields::of(&table_of(cells), &Text::default()))
                .map_err(|problem| problem.cause)
        };
        let mut entry = read(cells).map_err(|cause| {
            let first_fault =
                (0..cells.len()).find_map(|last| Some((last, read(&cells[..=last]).err()?)));
            first_fault.unwrap_or((0, cause))
        })?;
        for (_, types) in cells.iter().filter(|(field, _)| *field == TYPE) {
            // Of `Legendary Creature — Elf`, the words before the dash.
            let words = types.split(['—', '-', '/']).next().unwrap_or_default();
            words.split([' ', ',']).for_each(|word| entry.add_tag(word));
            entry.kind = entry.kind.or(Kind::parse(words).ok());
        }
        Ok(entry)
    }
}

fn table_of(cells: &[(&str, &str)]) -> Table {
    let mut table = Table::new();
    for &(field, cell) in cells.iter().filter(|(field, _)| *field != TYPE) {
        if let Some(read) = cell_value(field, cell) {
            table.insert(field, value(read));
        }
    }
    // A sheet gives its spells no stats by writing zeros.
    let is_zero = |field| {
        table
            .get(field)
            .is_none_or(|stat| stat.as_str() == Some("0"))
    };
    if table.contains_key("health") && is_zero("health") && is_zero("attack") {
        table.remove("attack");
        table.remove("health");
    }
    table
}
