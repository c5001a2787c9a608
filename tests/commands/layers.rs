//! The imports of `src/` keep to the layers in docs/architecture.md, and form no circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::user::project;

/// The folders of each row of the table of layers, from the top.
fn layers() -> Vec<Vec<String>> {
    let page = fs::read_to_string(project("docs/architecture.md")).unwrap();
    let table = page
        .lines()
        .skip_while(|line| !line.starts_with("| Folder"))
        .skip(2);
    let folders = |row: &str| {
        let quoted = row.split('|').nth(1).unwrap().split('`');
        quoted
            .filter_map(|word| word.strip_suffix('/'))
            .map(str::to_owned)
            .collect()
    };
    table
        .take_while(|line| line.starts_with('|'))
        .map(folders)
        .collect()
}

/// Each module's text by its path, such as `app::panes::deck`. Tests may set their scene with anything.
type Sources = BTreeMap<String, String>;
/// For each module, the modules that define the items that it names.
type Imports = BTreeMap<String, BTreeSet<String>>;

fn read_sources(folder: &Path, module: &str, sources: &mut Sources) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let own = if name == "mod" {
            module.to_owned()
        } else {
            child(module, name)
        };
        if name.starts_with("test") || ["lib", "main"].contains(&own.as_str()) {
            continue;
        } else if path.is_dir() {
            read_sources(&path, &own, sources);
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let lines = code.lines().filter(|line| !line.trim().starts_with("//"));
            sources.insert(own, lines.collect::<Vec<_>>().join("\n"));
        }
    }
}

fn child(module: &str, name: &str) -> String {
    format!("{module}::{name}")
        .trim_start_matches(':')
        .to_owned()
}

/// The paths in a text, with braces spelt out: `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn paths(text: &str) -> Vec<String> {
    let (mut paths, mut prefixes, mut path) = (Vec::new(), vec![String::new()], String::new());
    for letter in text.chars() {
        if letter.is_alphanumeric() || "_:".contains(letter) {
            path.push(letter);
            continue;
        }
        let whole = prefixes.last().unwrap().clone() + &path;
        if letter == '{' && path.ends_with("::") {
            prefixes.push(whole);
        } else if !path.is_empty() && whole.contains("::") {
            paths.push(whole);
        }
        if letter == '}' && prefixes.len() > 1 {
            prefixes.pop();
        }
        path.clear();
    }
    paths
}

/// The module that defines what `path` names in `module`, following re-exports.
fn resolve(sources: &Sources, module: &str, path: &str) -> String {
    let (name, rest) = path.split_once("::").unwrap_or((path, ""));
    let next = match name {
        "" => return module.to_owned(),
        "crate" => String::new(),
        "self" => module.to_owned(),
        "super" => module.rsplit_once("::").unwrap_or_default().0.to_owned(),
        _ if sources.contains_key(&child(module, name)) => child(module, name),
        _ => {
            let statements = sources
                .get(module)
                .map_or("", |text| text)
                .split_inclusive(';');
            let uses = statements
                .filter(|text| text.contains("use "))
                .flat_map(paths);
            let mut bound = uses.filter(|used| used.ends_with(&format!("::{name}")));
            return match bound.find(|used| !used.starts_with(name)) {
                Some(used) if is_ours(sources, module, &used) => {
                    resolve(sources, module, &format!("{used}::{rest}"))
                }
                _ => module.to_owned(),
            };
        }
    };
    resolve(sources, &next, rest)
}

fn is_ours(sources: &Sources, module: &str, path: &str) -> bool {
    let first = path.split("::").next().unwrap();
    ["crate", "self", "super"].contains(&first) || sources.contains_key(&child(module, first))
}

fn imports(sources: &Sources) -> Imports {
    let mut imports = Imports::new();
    for (module, text) in sources {
        let passes_on = |text: &&str| text.contains("pub use ") || text.contains(") use ");
        let statements = text.split_inclusive(';').filter(|text| !passes_on(text));
        let ours = statements
            .flat_map(paths)
            .filter(|path| is_ours(sources, module, path));
        let named = ours.map(|path| resolve(sources, module, &path));
        imports.insert(
            module.clone(),
            named.filter(|other| other != module).collect(),
        );
    }
    imports
}

static IMPORTS: std::sync::LazyLock<Imports> = std::sync::LazyLock::new(|| {
    let mut sources = Sources::new();
    read_sources(&project("src"), "", &mut sources);
    imports(&sources)
});

/// The imports that `is_breach` objects to.
fn breaches(imports: &Imports, is_breach: impl Fn(&str, &str) -> bool) -> Vec<String> {
    let mut breaches = Vec::new();
    for (module, others) in imports {
        let bad = others.iter().filter(|other| is_breach(module, other));
        breaches.extend(bad.map(|other| format!("{module} imports {other}")));
    }
    breaches
}

fn circles(imports: &Imports) -> Vec<String> {
    breaches(imports, |module, other| {
        let (mut seen, mut next) = (BTreeSet::new(), vec![other]);
        while let Some(reached) = next.pop() {
            if seen.insert(reached) {
                next.extend(
                    imports
                        .get(reached)
                        .into_iter()
                        .flatten()
                        .map(String::as_str),
                );
            }
        }
        seen.contains(module)
    })
}

#[test]
fn a_circle_is_found_through_braces_and_re_exports() {
    let files = [
        ("a", "mod b; pub use b::{B, Other};"),
        ("a::b", "use crate::{c::{self, C}, d::D}; pub struct B;"),
        ("c", "fn f() { crate::a::B::new(); }"),
        ("d", "use std::fmt;"),
    ];
    let sources = files.map(|(module, text)| (module.into(), text.into()));
    let found = circles(&imports(&sources.into()));
    assert_eq!(found, ["a::b imports c", "c imports a::b"]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut circles = circles(&IMPORTS);
    circles.retain(|line| {
        ["app", "ui", "term"]
            .iter()
            .any(|folder| line.starts_with(folder))
    });
    assert_eq!(circles, [""; 0]);
}

#[test]
fn folders_import_only_from_the_rows_below() {
    let layers = layers();
    let folder = |module: &str| module.split("::").next().unwrap().to_owned();
    let row = |module: &str| {
        let row = layers.iter().position(|row| row.contains(&folder(module)));
        row.unwrap_or_else(|| panic!("docs/architecture.md lacks the folder of `{module}`"))
    };
    let climbs =
        |module: &str, other: &str| folder(module) != folder(other) && row(other) <= row(module);
    assert_eq!(breaches(&IMPORTS, climbs), [""; 0]);
}

#[test]
fn a_pane_or_dialog_imports_no_other_and_not_the_whole_app() {
    // `ui::panes::odds::pages` belongs to `panes::odds`, as does `app::panes::odds`.
    let owner = |module: &str| match module.split("::").collect::<Vec<_>>()[..] {
        ["app" | "ui", kind @ "panes", name, ..] | ["app", kind @ "dialogs", name, ..] => {
            Some(child(kind, name))
        }
        _ => None,
    };
    let looks_next_door = |module: &str, other: &str| {
        let is_whole_app = ["app::update", "app::panes"].contains(&other);
        owner(module).is_some_and(|own| is_whole_app || owner(other).is_some_and(|it| it != own))
    };
    assert_eq!(breaches(&IMPORTS, looks_next_door), [""; 0]);
}
