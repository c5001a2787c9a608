//! What lies beside a deck: other decks, and the files that it names.

use std::path::{Path, PathBuf};

use super::{Origin, bundled, config, files};
use crate::deck::{FORMAT, Links, NEW_SHEET, Text, has_sheet_ending};
use crate::syntax::Problem;

/// The path of a dropped file, which terminals paste quoted for a shell or as a URL.
pub fn unquoted(path: &str) -> String {
    let path = path.trim();
    if let Some(url) = path.strip_prefix("file://") {
        // After the host's name, if there is one.
        let path = &url[url.find('/').unwrap_or(0)..];
        return percent_encoding::percent_decode_str(path)
            .decode_utf8_lossy()
            .into();
    }
    let is_quoted = cfg!(unix) && (path.contains('\\') || path.starts_with(['\'', '"']));
    match shlex::split(path).as_deref() {
        Some([only]) if is_quoted => only.clone(),
        _ => path.trim_matches('"').to_owned(),
    }
}

/// Starts the card set and the file of rules that a deck names, where they do not exist.
pub fn create_linked_files(text: &str, origin: &Origin) -> Result<(), Problem> {
    let Links { game, card_set } = Links::of(&Text::new("the deck", text))?;
    let game = game.filter(|game| Links::is_path(game)).map(|path| {
        let name = Path::new(&path)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let rules =
            "based_on = \"vanilla\"\nhealth = 30\nmana_start = 1\nmana_cap = 10\nfatigue = true\n";
        let text = format!(
            "format = {FORMAT}\nname = {}\n{rules}",
            toml_edit::Value::from(&*name)
        );
        (path, text)
    });
    let card_set = card_set.map(|path| match has_sheet_ending(&path) {
        true => (path, NEW_SHEET.into()),
        false => (path, format!("format = {FORMAT}\n")),
    });
    for (path, text) in game.into_iter().chain(card_set) {
        if !origin.resolve(&path).exists() && bundled::shared_name(&path).is_none() {
            files::write_atomically(&origin.resolve(&path), text.as_bytes())?;
        }
    }
    Ok(())
}

/// The deck files beside `deck` that name this card set.
pub fn siblings(deck: &Path, card_set: &Path) -> Vec<PathBuf> {
    const MOST: usize = 30;
    let folder = deck.parent().unwrap_or(deck);
    let set_of = |path: &Path| {
        let links = Links::of(&config::read(path).ok()?).ok()?;
        folder.join(links.card_set?).canonicalize().ok()
    };
    let files = list(folder)
        .into_iter()
        .filter(|name| name.ends_with(".toml"))
        .map(|name| folder.join(name));
    files
        .filter(|path| path.is_file() && set_of(path).is_some_and(|set| set == card_set))
        .take(MOST)
        .collect()
}

/// The folders, with a `/`, and the files that could be decks.
pub fn list(folder: &Path) -> Vec<String> {
    const MOST: usize = 5000;
    const ENDINGS: [&str; 13] = [
        "game", "toml", "txt", "csv", "tsv", "dek", "dec", "dck", "cod", "ydk", "json", "mtga",
        "o8d",
    ];
    let name = |entry: std::fs::DirEntry| {
        let (path, name) = (
            entry.path(),
            entry
                .file_name()
                .into_string()
                .ok()
                .filter(|name| !name.starts_with('.'))?,
        );
        let could_be_deck = path.extension().is_none_or(|ending| {
            ENDINGS
                .iter()
                .any(|known| ending.eq_ignore_ascii_case(known))
        });
        if path.is_dir() {
            Some(name + "/")
        } else {
            could_be_deck.then_some(name)
        }
    };
    let mut names: Vec<String> = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(name)
        .take(MOST)
        .collect();
    names.sort_by_key(|name| (name.ends_with('/'), name.to_lowercase()));
    names
}
