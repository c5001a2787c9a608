//! Reading for the dashboard: decks with their recovery files, folders, pools.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};

use super::events::{Event, spawn, surviving};
use crate::app::message::{Arrival, Msg, Read, Role, Target};
use crate::app::workspace::Opened;
use crate::deck::{FORMAT, Links, Text};
use crate::store::recovery::Drafts;
use crate::store::{self, LoadOptions, Loaded, Origin, bundled, files, pools};
use crate::syntax::Problem;

#[derive(Clone)]
pub struct Reader {
    /// The `--pool` file, which serves every deck of the run.
    pub pool: Option<PathBuf>,
    pub drafts: Option<Drafts>,
}

impl Reader {
    pub fn start(self, events: Sender<Event>) -> Sender<Read> {
        let (requests, queue) = mpsc::channel();
        spawn("reader", move || {
            let answers =
                queue.into_iter().filter_map(|request| surviving(|| Some(Event::App(self.serve(request)))));
            answers.for_each(|answer| drop(events.send(answer)));
        });
        requests
    }

    pub fn serve(&self, request: Read) -> Msg {
        match request {
            Read::Open(target, role) => {
                Msg::Opened(role, self.open(target, role).map(|loaded| Box::new(self.arrival(loaded))))
            }
            Read::List(folder) => Msg::Listed { names: list(&folder), folder },
            Read::Siblings { deck, card_set } => Msg::Siblings(siblings(&deck, &card_set)),
            Read::Pool { document, game } => match pools::for_game(&game, self.pool.as_deref()) {
                Ok(pool) => Msg::Pool { document, pool },
                Err(problem) => Msg::Failed(problem),
            },
        }
    }

    fn open(&self, target: Target, role: Role) -> Result<Loaded, Problem> {
        let options = LoadOptions { pool: self.pool.clone(), ..LoadOptions::default() };
        match target {
            // A pipe or a device could keep this thread waiting for good.
            Target::Path(path) if path.exists() && !path.is_file() => {
                Err(Problem::new("not a regular file").at(path.display()))
            }
            Target::Path(path) => store::load(&std::path::absolute(&path).unwrap_or(path), &options),
            Target::Bundled(name) => store::load_text(
                name,
                bundled::deck(name).map_or("", |(_, text)| text),
                Origin::Bundled(name),
                &options,
            ),
            // Dropping a file on a terminal pastes its path.
            Target::Text { text, .. } if role == Role::Pasted && dropped_file(&text).is_file() => {
                store::load(dropped_file(&text), &options)
            }
            Target::Text { text, origin, create } => {
                if create {
                    create_linked_files(&text, &origin)?;
                }
                store::load_text(
                    if role == Role::Pasted { "the paste" } else { "the deck" },
                    &text,
                    origin,
                    &options,
                )
            }
        }
    }

    /// Gives a deck's files the full paths by which they are told apart, and finds their unsaved edits.
    pub fn arrival(&self, mut loaded: Loaded) -> Arrival {
        let full = |path: &Path| Origin::File(path.canonicalize().unwrap_or_else(|_| path.to_owned()));
        if let Origin::File(path) = &loaded.origin {
            loaded.origin = full(path);
        }
        let find = |origin: &Origin| {
            let found = self.drafts.as_ref().filter(|_| *origin != Origin::Nowhere)?.find(origin)?;
            Some((origin.clone(), found))
        };
        let own = find(&loaded.origin);
        if let Some((_, found)) = &own {
            link_as_drafted(&mut loaded, &found.draft.text);
        }
        let linked = |file: &Option<Text>| {
            let label = &file.as_ref()?.label;
            let is_bundled = matches!(loaded.origin, Origin::Bundled(_)) || !Path::new(label).exists();
            Some(
                bundled::shared_name(label)
                    .filter(|_| is_bundled)
                    .map_or_else(|| full(Path::new(label)), Origin::Bundled),
            )
        };
        let (card_set, rules) = (linked(&loaded.source.card_set), linked(&loaded.source.rules));
        // The rules and the cards first, since the deck's edits may rest on theirs.
        let drafts = rules.iter().chain(&card_set).filter_map(find).chain(own).collect();
        let saved_as = match &loaded.origin {
            Origin::File(list) if loaded.import.is_some() => {
                Some(list.with_extension("toml")).filter(|deck| deck != list && deck.is_file())
            }
            _ => None,
        };
        Arrival { opened: Opened { loaded, card_set, rules }, drafts, saved_as }
    }
}

/// Unsaved edits may name another card set or file of rules than the deck on the disk does.
fn link_as_drafted(loaded: &mut Loaded, draft: &str) {
    if Links::of(&Text::new("", draft)) == Links::of(&loaded.source.deck) {
        return;
    }
    if let Ok(Loaded { source, .. }) =
        store::load_text("", draft, loaded.origin.clone(), &LoadOptions::default())
    {
        loaded.source.card_set = source.card_set.or(loaded.source.card_set.take());
        loaded.source.rules = source.rules.or(loaded.source.rules.take());
    }
}

fn dropped_file(pasted: &str) -> &Path {
    Path::new(pasted.trim().trim_matches(['\'', '"']))
}

/// Starts the card set and the file of rules that a deck names, where they do not exist.
fn create_linked_files(text: &str, origin: &Origin) -> Result<(), Problem> {
    let Links { game, card_set } = Links::of(&Text::new("the deck", text))?;
    let game = game.filter(|game| Links::is_path(game)).map(|path| {
        let name = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy();
        let rules = "based_on = \"vanilla\"\nhealth = 30\nmana_start = 1\nmana_cap = 10\nfatigue = true\n";
        let text = format!("format = {FORMAT}\nname = {}\n{rules}", toml_edit::Value::from(&*name));
        (path, text)
    });
    for (path, text) in game.into_iter().chain(card_set.map(|path| (path, format!("format = {FORMAT}\n")))) {
        if !origin.resolve(&path).exists() && bundled::shared_name(&path).is_none() {
            files::write_atomically(&origin.resolve(&path), text.as_bytes())?;
        }
    }
    Ok(())
}

/// The deck files beside `deck` that name this card set.
fn siblings(deck: &Path, card_set: &Path) -> Vec<PathBuf> {
    const MOST: usize = 30;
    let folder = deck.parent().unwrap_or(deck);
    let set_of = |path: &Path| {
        let links = Links::of(&store::config::read(path).ok()?).ok()?;
        folder.join(links.card_set?).canonicalize().ok()
    };
    let files = list(folder).into_iter().filter(|name| name.ends_with(".toml")).map(|name| folder.join(name));
    files
        .filter(|path| path.is_file() && set_of(path).is_some_and(|set| set == card_set))
        .take(MOST)
        .collect()
}

/// The folders, with a `/`, and the files that could be decks.
fn list(folder: &Path) -> Vec<String> {
    const MOST: usize = 5000;
    const ENDINGS: [&str; 11] =
        ["toml", "txt", "csv", "tsv", "dek", "dec", "dck", "cod", "ydk", "json", "mtga"];
    let name = |entry: std::fs::DirEntry| {
        let (path, name) =
            (entry.path(), entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?);
        let could_be_deck = path
            .extension()
            .is_none_or(|ending| ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)));
        if path.is_dir() { Some(name + "/") } else { could_be_deck.then_some(name) }
    };
    let mut names: Vec<String> =
        std::fs::read_dir(folder).into_iter().flatten().flatten().filter_map(name).take(MOST).collect();
    names.sort_by_key(|name| (name.ends_with('/'), name.to_lowercase()));
    names
}
