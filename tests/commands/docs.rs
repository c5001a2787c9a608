//! The examples of README.md and docs/ run as they are written.
//!
//! Each page has a home folder of its own. A `toml` or `text` block whose first line is `# NAME.EXT` is saved
//! there under that name. A `$ decklab` line of a `console` block goes to a shell and must print what follows it;
//! with nothing after it, it must only succeed. `UPDATE_DOCS=1 cargo test --test commands docs` rewrites outputs.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::user::{Ran, User, project};

/// A `toml` block with one of these keys is a deck, a card set or a file of rules, and not settings.
const DECK_KEYS: [&str; 9] = [
    "game",
    "cards",
    "questions",
    "mulligan",
    "rules",
    "dice",
    "based_on",
    "pays",
    "hand",
];

const EXAMPLES: &str = "docs/examples";

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(project("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([project("README.md")])
        .collect()
}

/// A user with copies of docs/examples, under that path as in a checkout.
fn reader() -> User {
    let user = User::new();
    fs::create_dir_all(user.path(EXAMPLES)).unwrap();
    for file in fs::read_dir(project(EXAMPLES))
        .into_iter()
        .flatten()
        .map(Result::unwrap)
    {
        fs::copy(file.path(), user.path(EXAMPLES).join(file.file_name())).unwrap();
    }
    user
}

/// The language and the text of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.split_once('\n'))
}

fn file_name(block: &str) -> Option<&str> {
    let name = block.lines().next()?.strip_prefix("# ")?;
    (name.contains('.') && !name.ends_with('.') && !name.contains([' ', '/'])).then_some(name)
}

fn open_toml(user: &User, block: &str) -> Result<(), String> {
    let table: toml::Table = block.parse().map_err(|error| format!("{error}"))?;
    if !DECK_KEYS.iter().any(|&key| table.contains_key(key)) {
        return Ok(());
    }
    user.write("example.toml", block);
    let as_deck = user.run("show example.toml");
    let opens =
        as_deck.status == Some(0) || user.run("consistency --game example.toml").status == Some(0);
    if opens { Ok(()) } else { Err(as_deck.errors) }
}

/// What belongs under the command: its output, or nothing if the page shows none.
fn output_of(user: &User, command: &str, shown: &str) -> Result<String, String> {
    let Ran { status, output, .. } = Ran::of(&mut user.shell(&format!("exec 2>&1\n{command}")));
    let is_the_dashboard = output.contains("the dashboard needs a terminal");
    match shown {
        _ if is_the_dashboard => Ok(shown.into()),
        _ if status != Some(0) && !shown.starts_with("error") => {
            Err(format!("{command}\n{output}"))
        }
        "" => Ok(String::new()),
        _ => Ok(output.trim_end().into()),
    }
}

/// Runs a page's examples, and gives what is wrong with them and how many commands ran.
fn try_page(path: &Path) -> (Vec<String>, usize) {
    let (page, user) = (fs::read_to_string(path).unwrap(), reader());
    let (mut mended, mut faults, mut commands) = (page.clone(), Vec::new(), 0);
    let updating = std::env::var_os("UPDATE_DOCS").is_some();
    for (language, block) in blocks(&page) {
        if let Some(name) = file_name(block).filter(|_| ["toml", "text"].contains(&language)) {
            user.write(name, block);
        }
        let block = format!("\n{block}");
        for example in block
            .split("\n$ ")
            .filter(|text| language == "console" && text.starts_with("decklab"))
        {
            let (command, shown) = example
                .trim_end()
                .split_once('\n')
                .unwrap_or((example.trim_end(), ""));
            commands += 1;
            match output_of(&user, command, shown) {
                Ok(output) if output == shown => {}
                Ok(output) if updating => {
                    mended = mended.replacen(example.trim_end(), &format!("{command}\n{output}"), 1)
                }
                Ok(output) => faults.push(format!("$ {command}\nnow prints\n{output}")),
                Err(fault) => faults.push(fault),
            }
        }
    }
    let examples = blocks(&page).filter(|(language, _)| *language == "toml");
    faults.extend(examples.filter_map(|(_, block)| open_toml(&user, block).err()));
    if mended != page {
        fs::write(path, mended).unwrap();
    }
    (
        faults
            .iter()
            .map(|fault| format!("{}: {fault}", path.display()))
            .collect(),
        commands,
    )
}

#[test]
fn the_examples_run_and_print_what_the_pages_show() {
    let (faults, commands): (Vec<_>, Vec<_>) =
        pages().par_iter().map(|path| try_page(path)).unzip();
    assert!(
        faults.concat().is_empty(),
        "{}",
        faults.concat().join("\n\n")
    );
    assert!(commands.iter().sum::<usize>() > 15);
}

#[test]
fn every_link_between_pages_leads_somewhere() {
    let anchor = |line: &str| {
        let heading = line
            .strip_prefix('#')?
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-");
        Some(heading.replace(|c: char| !c.is_alphanumeric() && c != '-', ""))
    };
    let mut broken = Vec::new();
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let links = page
            .split("](")
            .skip(1)
            .filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                path.clone()
            } else {
                path.with_file_name(file)
            };
            let has_part =
                |text: String| text.lines().filter_map(anchor).any(|known| known == part);
            if !target.exists()
                || !(part.is_empty() || fs::read_to_string(target).is_ok_and(has_part))
            {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn every_flag_is_in_the_manual() {
    let (user, manual) = (
        User::new(),
        pages()
            .iter()
            .map(|path| fs::read_to_string(path).unwrap())
            .collect::<String>(),
    );
    let man_page = user.output("man").replace("\\-", "-");
    let flags: Vec<&str> = man_page
        .split("\\fB")
        .filter_map(|bold| bold.split("\\fR").next())
        .filter(|word| word.starts_with("--"))
        .collect();
    assert!(flags.contains(&"--on-curve"));
    assert_eq!(flags.iter().find(|flag| !manual.contains(**flag)), None);
}
