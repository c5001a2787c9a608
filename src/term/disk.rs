//! Reading for the dashboard: decks with their recovery files, folders, pools.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};

use super::events::{Event, spawn, surviving};
use crate::app::message::{Arrival, Msg, Read, Role, Target};
use crate::app::workspace::Opened;
use crate::deck::{Links, Text};
use crate::store::recovery::Drafts;
use crate::store::{self, LoadOptions, Loaded, Origin, bundled, folder, pools};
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
            for request in queue {
                if let Some(answer) = surviving(|| Some(Event::App(self.serve(request)))) {
                    let _ = events.send(answer);
                }
            }
        });
        requests
    }

    pub fn serve(&self, request: Read) -> Msg {
        match request {
            Read::Open(target, role) => Msg::Opened(
                role,
                self.open(target, role)
                    .map(|loaded| Box::new(self.arrival(loaded))),
            ),
            Read::List(folder) => Msg::Listed {
                names: folder::list(&folder),
                folder,
            },
            Read::Siblings { deck, card_set } => Msg::Siblings(folder::siblings(&deck, &card_set)),
            Read::Pool { document, game } => match pools::for_game(&game, self.pool.as_deref()) {
                Ok(pool) => Msg::Pool { document, pool },
                Err(problem) => Msg::Failed(problem),
            },
        }
    }

    fn open(&self, target: Target, role: Role) -> Result<Loaded, Problem> {
        let options = LoadOptions {
            pool: self.pool.clone(),
            ..LoadOptions::default()
        };
        match target {
            // A pipe or a device could keep this thread waiting for good.
            Target::Path(path) | Target::List { path, .. } if path.exists() && !path.is_file() => {
                Err(Problem::new("not a regular file").at(path.display()))
            }
            Target::Path(path) => {
                let loaded = store::load(&std::path::absolute(&path).unwrap_or(path), &options)?;
                store::as_card_set(loaded, &options)
            }
            Target::List { path, game } => store::load(&path, &LoadOptions { game, ..options }),
            Target::PathOrBundled(path, _) if path.is_file() => self.open(Target::Path(path), role),
            Target::Bundled(name) | Target::PathOrBundled(_, name) => store::load_text(
                name,
                bundled::deck(name).map_or("", |(_, text)| text),
                Origin::Bundled(name),
                &options,
            ),
            // Dropping a file on a terminal pastes its path.
            Target::Text { text, .. }
                if role == Role::Pasted
                    && let Some(path) = dropped_file(&text) =>
            {
                self.open(Target::Path(path), role)
            }
            Target::Text {
                text,
                origin,
                create,
            } => {
                if create {
                    folder::create_linked_files(&text, &origin)?;
                }
                store::load_text(
                    if role == Role::Pasted {
                        "the paste"
                    } else {
                        "the deck"
                    },
                    &text,
                    origin,
                    &options,
                )
            }
        }
    }

    /// Gives a deck's files the full paths by which they are told apart, and finds their unsaved edits.
    pub fn arrival(&self, loaded: Loaded) -> Arrival {
        let opened = with_full_paths(loaded);
        let Loaded {
            origin,
            source,
            import,
            overlay,
            ..
        } = &opened.loaded;
        let find = |origin: &Origin| {
            let found = self
                .drafts
                .as_ref()
                .filter(|_| *origin != Origin::Nowhere)?
                .find(origin)?;
            Some((origin.clone(), found))
        };
        let own = find(origin);
        let options = LoadOptions {
            game: overlay.game.clone(),
            ..LoadOptions::default()
        };
        let drafted = own
            .as_ref()
            .map(|(_, found)| &found.draft.text)
            .filter(|draft| Links::of(&Text::new("", draft.as_str())) != Links::of(&source.deck))
            .and_then(|draft| store::load_text("", draft, origin.clone(), &options).ok())
            .map(with_full_paths);
        // The rules and the cards first, since the deck's edits may rest on theirs.
        let Opened {
            card_set, rules, ..
        } = drafted.as_ref().unwrap_or(&opened);
        let drafts = rules
            .iter()
            .chain(card_set)
            .filter_map(find)
            .chain(own)
            .collect();
        let saved_as = match origin {
            Origin::File(list) if import.is_some() => {
                Some(list.with_extension("toml")).filter(|deck| deck != list && deck.is_file())
            }
            _ => None,
        };
        Arrival {
            opened,
            drafted,
            drafts,
            saved_as,
        }
    }
}

fn with_full_paths(mut loaded: Loaded) -> Opened {
    let full = |path: &Path| Origin::File(path.canonicalize().unwrap_or_else(|_| path.to_owned()));
    if let Origin::File(path) = &loaded.origin {
        loaded.origin = full(path);
    }
    let linked = |file: &Option<Text>| {
        let label = &file.as_ref()?.label;
        let is_bundled = matches!(loaded.origin, Origin::Bundled(_)) || !Path::new(label).exists();
        let bundled = bundled::shared_name(label).filter(|_| is_bundled);
        Some(bundled.map_or_else(|| full(Path::new(label)), Origin::Bundled))
    };
    Opened {
        card_set: linked(&loaded.source.card_set),
        rules: linked(&loaded.source.rules),
        loaded,
    }
}

fn dropped_file(pasted: &str) -> Option<PathBuf> {
    let spellings = [pasted.trim().to_owned(), folder::unquoted(pasted)];
    spellings
        .into_iter()
        .map(PathBuf::from)
        .find(|path| path.is_file())
}
