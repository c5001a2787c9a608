//! A folder of `src/` imports only from the rows below its own in docs/architecture.md.

use std::fs;
use std::path::{Path, PathBuf};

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

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| {
        if path.is_dir() {
            sources(&path)
        } else {
            vec![path]
        }
    });
    files
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .collect()
}

/// The top-level modules that a file names, by `crate::` or by climbing `depth` times with `super::`.
fn imports(text: &str, depth: usize) -> Vec<&str> {
    let from = |start: &str| text.split(start).skip(1).collect::<Vec<_>>();
    let climbed = if depth > 1 {
        from(&"super::".repeat(depth))
    } else {
        Vec::new()
    };
    let mut names = Vec::new();
    for path in from("crate::").into_iter().chain(climbed) {
        let paths = path.strip_prefix('{').map_or(vec![path], |list| {
            list.split('}').next().unwrap().split(',').collect()
        });
        names.extend(paths.iter().filter_map(|path| {
            path.trim_start()
                .split(|c: char| !c.is_alphanumeric())
                .next()
        }));
    }
    names
}

#[test]
fn folders_import_only_from_the_rows_below() {
    assert_eq!(
        imports(
            "use crate::{ui, app::App}; super::super::term::run(crate::cli::X)",
            2
        ),
        ["ui", "app", "cli", "term"]
    );
    let (layers, root) = (layers(), project("src"));
    let row = |folder: &str| {
        layers
            .iter()
            .position(|row| row.iter().any(|known| known == folder))
    };
    let mut breaches = Vec::new();
    for file in sources(&root) {
        let path = file.strip_prefix(&root).unwrap();
        let parts: Vec<&str> = path.iter().map(|part| part.to_str().unwrap()).collect();
        let [folder, .., name] = parts[..] else {
            continue;
        };
        let own = row(folder).unwrap_or_else(|| panic!("docs/architecture.md lacks {folder}/"));
        let text = fs::read_to_string(&file).unwrap();
        // Tests may set their scene with any layer.
        let code = text
            .split("#[cfg(test)]\nmod tests {")
            .next()
            .filter(|_| !parts.iter().any(|part| part.starts_with("test")));
        for other in imports(
            code.unwrap_or_default(),
            parts.len() - usize::from(name == "mod.rs"),
        ) {
            if other != folder && row(other).is_some_and(|row| row <= own) {
                breaches.push(format!("{} imports {other}", path.display()));
            }
        }
    }
    assert_eq!(breaches, [""; 0]);
}
