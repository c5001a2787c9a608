//! Opening a spreadsheet of cards as the card set that it is.

use std::path::Path;

use toml_edit::{ArrayOfTables, DocumentMut, value};

use super::load::{LoadOptions, Loaded, Origin, load, load_text};
use crate::deck::{Entry, FORMAT, has_sheet_ending};
use crate::syntax::Problem;

/// For a spreadsheet of cards, a deck beside it with one of each, so that edits reach the sheet.
/// Any other list or deck stays as it is.
pub fn as_card_set(list: Loaded, options: &LoadOptions) -> Result<Loaded, Problem> {
    match (&list.origin, &list.import) {
        (Origin::File(sheet), Some(import))
            if import.is_card_set() && has_sheet_ending(&sheet.to_string_lossy()) =>
        {
            deck_of_all(sheet, &list, options)
        }
        _ => Ok(list),
    }
}

/// The deck's file is written only once the deck itself is edited and saved, and is then used again.
fn deck_of_all(sheet: &Path, list: &Loaded, options: &LoadOptions) -> Result<Loaded, Problem> {
    let sheet = sheet.canonicalize().unwrap_or_else(|_| sheet.to_owned());
    let path = sheet.with_extension("deck.toml");
    if path.is_file() {
        return load(&path, options);
    }
    let open = |document: &DocumentMut| {
        let label = path.display().to_string();
        load_text(
            &label,
            &document.to_string(),
            Origin::File(path.clone()),
            options,
        )
    };
    let mut document = DocumentMut::new();
    document["format"] = value(i64::from(FORMAT));
    document["name"] = value(&list.deck.name);
    document["game"] = value(&list.deck.game.id);
    document["card_set"] = value(&*sheet.file_name().unwrap_or_default().to_string_lossy());
    let empty = open(&document)?;
    let cards = empty.source.set_entries(&empty.deck.rules)?.into_iter();
    let cards: ArrayOfTables = cards
        .map(|card| Entry::new(card.name, 1).to_table())
        .collect();
    document["cards"] = cards.into();
    open(&document)
}
