//! The user's settings, and the files of themes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::files::{self, Folders};
use crate::deck::{Editor, Text};
use crate::formats::{decode, mend_toml};
use crate::syntax::{Mistake, Problem};

/// The version of the config, theme and recovery files, and of the kept games, that this release writes.
pub const FORMAT: u32 = 1;

macro_rules! themes {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../../themes/", $name, ".toml")))),+] };
}

pub const THEMES: &[(&str, &str)] = themes!(
    "default",
    "light",
    "high-contrast",
    "mono",
    "catppuccin",
    "gruvbox",
    "nord"
);

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    #[serde(rename = "format")]
    _format: u32,
    pub theme: Option<String>,
    pub ascii: Option<bool>,
    pub mouse: Option<bool>,
    /// Each command with the keys that replace its own.
    pub keys: BTreeMap<String, Keys>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected a key in quotes, or a list of keys")]
pub enum Keys {
    One(String),
    Several(Vec<String>),
}

impl Keys {
    pub fn names(&self) -> &[String] {
        match self {
            Self::One(key) => std::slice::from_ref(key),
            Self::Several(keys) => keys,
        }
    }
}

impl Config {
    pub fn path(folders: &Folders) -> PathBuf {
        folders.config.join("config.toml")
    }

    pub fn load(path: &Path) -> Result<Self, Problem> {
        if path.exists() {
            parse(&read(path)?)
        } else {
            Ok(Self::default())
        }
    }

    /// Writes the choice of theme and leaves the rest of the file as it is.
    pub fn remember_theme(path: &Path, theme: &str) -> Result<(), Problem> {
        let text = if path.exists() {
            read(path)?.text
        } else {
            format!("format = {FORMAT}\n").into()
        };
        let mut editor = Editor::new(&text).map_err(|problem| problem.at(path.display()))?;
        editor.set("theme", Some(theme.into()));
        files::write_own(path, editor.finish().as_bytes())
    }
}

pub fn read(path: &Path) -> Result<Text, Problem> {
    Ok(Text::new(
        path.display().to_string(),
        mend_toml(&decode(&files::read(path)?)),
    ))
}

/// The user's own themes by name, which is the file's stem.
pub fn own_themes(folders: &Folders) -> BTreeMap<String, PathBuf> {
    let paths = std::fs::read_dir(folders.config.join("themes"))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    paths
        .filter_map(|path| {
            Some((
                path.file_name()?
                    .to_str()?
                    .strip_suffix(".toml")?
                    .to_owned(),
                path,
            ))
        })
        .collect()
}

/// Reads one of our small TOML files, checking its `format` before anything else.
pub fn parse<T: DeserializeOwned>(file: &Text) -> Result<T, Problem> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Option<u32>,
    }
    let text = file.text.replace("\r\n", "\n").replace('\r', "\n");
    let located = |error: toml::de::Error| {
        let span = error.span().unwrap_or_default();
        let line = text
            .bytes()
            .take(span.start)
            .filter(|&byte| byte == b'\n')
            .count()
            + 1;
        Mistake::new(error.message(), span)
            .quoting(&text)
            .at(format!("line {line}"))
            .at(&file.label)
    };
    match toml::from_str::<Versioned>(&text).map_err(located)?.format {
        Some(format) if format > FORMAT => Err(Problem::new(format!(
            "format {format} is newer than this decklab reads ({FORMAT})"
        ))
        .at(&file.label)),
        _ => toml::from_str(&text).map_err(located),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_broken_config_names_its_line() {
        let fault = |text: &str| {
            parse::<Config>(&Text::new("config.toml", text))
                .unwrap_err()
                .headline()
        };
        assert!(
            fault("ascii = true\ntheem = 'nord'")
                .starts_with("config.toml, line 2: unknown field `theem`")
        );
        assert!(fault("[keys]\nquit = 3").contains("line 2: expected a key in quotes"));
        assert!(fault("format = 2\nshiny = 1").contains("format 2 is newer"));
    }
}
