//! Telling a deck file from a list, and undoing what editors and mail do to one.

use toml_edit::Document;

use crate::deck::{check_toml_size, is_sheet};
use crate::syntax::fold;

const TOP_KEYS: [&str; 7] = [
    "format",
    "name",
    "game",
    "opponent",
    "card_set",
    "scale_copies",
    "cards",
];
const MOST_TITLE_LINES: usize = 4;

/// Whether the text was meant as a deck file, however broken: its faults must be told as TOML's.
pub fn is_one(label: &str, text: &str) -> bool {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    if lines().any(only_a_deck_file_has) {
        return true;
    }
    let is_list_like = |line: &str| {
        line.starts_with(|c: char| c.is_ascii_digit() || c == '<' || c == '{')
            || line.eq_ignore_ascii_case("[metadata]")
    };
    let is_named_so = label.to_lowercase().ends_with(".toml");
    !lines().any(is_list_like) && lines().any(|line| is_named_so || assignment(line).is_some())
}

fn only_a_deck_file_has(line: &str) -> bool {
    if line.starts_with('[') {
        let table = line
            .split('#')
            .next()
            .unwrap_or_default()
            .replace(' ', "")
            .to_lowercase();
        return [
            "[[cards]",
            "[cards]]",
            "[[questions]",
            "[[plans]",
            "[rules]",
            "[mulligan]",
        ]
        .iter()
        .any(|start| table.starts_with(start));
    }
    // The first is a deck file written as YAML.
    line.starts_with("- name:")
        || assignment(line).is_some_and(|(key, value)| match key.to_lowercase().as_str() {
            "format" => value.starts_with(|c: char| c.is_ascii_digit()),
            "game" | "card_set" => value.starts_with(['"', '\'', '“']),
            "cards" => value.starts_with('['),
            _ => false,
        })
}

/// The two sides of `key = value`. A deck code's padding is no assignment.
fn assignment(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once('=')?;
    let (key, value) = (key.trim().trim_matches(['"', '\'']), value.trim());
    let is_key = !key.is_empty()
        && key
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
    (is_key && key != "sep" && !value.is_empty() && !value.starts_with('=')).then_some((key, value))
}

/// The text of a card set or a file of rules. A spreadsheet stays as it is, to be saved as it was.
pub fn linked_text(path: &str, text: &str) -> String {
    if is_sheet(path, text) {
        text.to_owned()
    } else {
        mend_toml(text)
    }
}

/// The text itself if it is sound TOML, else a mended copy. Lines keep their numbers, for errors.
pub fn mend_toml(text: &str) -> String {
    let tidy = &super::decode::tidy(text);
    let text = text.trim_start_matches('\u{feff}');
    let titles = title_lines(tidy);
    let line = |(index, line): (usize, &str)| {
        let is_title = index < titles && !is_silent(line);
        if is_title || line.starts_with("```") {
            format!("# {line}")
        } else {
            undo_autocorrect(line)
        }
    };
    let mended: String = tidy.split_inclusive('\n').enumerate().map(line).collect();
    let is_sound = || check_toml_size(text).is_ok() && Document::parse(text).is_ok();
    if mended == text || is_sound() {
        text.to_owned()
    } else {
        mended
    }
}

fn is_silent(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with('#')
}

/// How many lines stand above the first key; 0 if one of them may be a mistyped key or a card.
fn title_lines(text: &str) -> usize {
    let is_toml =
        |line: &str| !is_silent(line) && (line.contains('=') || line.trim_start().starts_with('['));
    let above = || text.lines().take_while(|line| !is_toml(line));
    let may_matter = |line: &str| {
        let mut words = line.split([' ', '\t', ':']).filter(|word| !word.is_empty());
        let first = fold(words.next().unwrap_or_default());
        TOP_KEYS.contains(&first.as_str()) && (words.count() < 2 || line.contains([':', '"']))
            || first.trim_end_matches('x').parse::<u8>().is_ok()
    };
    let titles = || above().filter(|line| !is_silent(line));
    let is_title = titles().count() <= MOST_TITLE_LINES && !titles().any(may_matter);
    if is_title && text.lines().any(is_toml) {
        above().count()
    } else {
        0
    }
}

/// Straightens curly quotes, and lowers `True` and `FALSE`.
fn undo_autocorrect(line: &str) -> String {
    if !line.contains(['"', '#']) && line.contains(['“', '”']) {
        return line.replace(['“', '”'], "\"");
    }
    match assignment(line) {
        Some((_, value)) if ["true", "false"].contains(&value.to_lowercase().as_str()) => {
            line.replace(value, &value.to_lowercase())
        }
        _ => line.to_owned(),
    }
}
