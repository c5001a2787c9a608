//! Card pools on disk and on the network.

mod client;
mod services;
mod watched;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

pub use client::MIRROR_VARIABLE;
use services::SERVICES;
use watched::Watched;

use super::files::{self, Folders};
use crate::deck::{Game, Pool};
pub use crate::formats::pool::{Catalog, source_names};
use crate::formats::pool::{MAGIC_BYTES, Reducer, Wordings};
use crate::stats::Progress;
use crate::syntax::{Problem, fold, unknown};

/// Twice what a reduced pool can come to.
const MAX_STORED_BYTES: u64 = 64 << 20;

/// A pool in the user's data folder.
#[derive(Clone, Debug)]
pub struct Stored {
    pub catalog: Arc<Catalog>,
    pub path: PathBuf,
    pub added: SystemTime,
}

/// The games that have a pool, by the names that `pool fetch` takes.
pub fn games() -> impl Iterator<Item = &'static str> + Clone {
    SERVICES.iter().map(|service| service.game)
}

/// The pool to lay over a deck of this game: `file` if one is given, else the one that was added.
///
/// An added pool that is damaged counts as none.
pub fn for_game(game: &Game, file: Option<&Path>) -> Result<Option<Arc<dyn Pool>>, Problem> {
    Ok(find(game, file, &mut Vec::new())?.map(|catalog| catalog as _))
}

/// As [`for_game`], with a warning for a damaged pool.
pub(super) fn find(
    game: &Game,
    file: Option<&Path>,
    warnings: &mut Vec<String>,
) -> Result<Option<Arc<Catalog>>, Problem> {
    if let Some(file) = file {
        let catalog = given(file)?;
        return match &game.pool {
            Some(wanted) if *wanted != catalog.game => {
                let cause = format!(
                    "this pool is for {}, but the deck's game is {}",
                    catalog.game, game.name
                );
                Err(Problem::new(cause).at(file.display()))
            }
            _ => Ok(Some(catalog)),
        };
    }
    match game.pool.as_deref().map_or(Ok(None), stored) {
        Ok(stored) => Ok(stored.map(|stored| stored.catalog)),
        Err(problem) => {
            warnings.push(format!("the card pool is not used: {}", problem.headline()));
            Ok(None)
        }
    }
}

/// The pool that was added for a game, if any.
pub fn stored(game: &str) -> Result<Option<Stored>, Problem> {
    // A rules file can name any pool, and the name must not lead out of the folder.
    let Some(path) = path_of(game)
        .ok()
        .filter(|_| games().any(|known| known == game))
    else {
        return Ok(None);
    };
    let Ok(metadata) = fs::metadata(&path) else {
        return Ok(None);
    };
    let advise = |problem: Problem| Problem {
        cause: format!("{}; `decklab pool fetch {game}` replaces it", problem.cause),
        ..problem
    };
    if !metadata.is_file() || metadata.len() > MAX_STORED_BYTES {
        return Err(advise(
            Problem::new("the stored pool is damaged").at(path.display()),
        ));
    }
    let file = File::open(&path).map_err(|error| files::problem(&path, &error))?;
    // The game's table of wordings takes as long to parse as the file does to check.
    let catalog = std::thread::scope(|scope| {
        scope.spawn(|| Wordings::of(game));
        Catalog::open(file).map_err(|problem| advise(problem).at(path.display()))
    })?;
    Ok(Some(Stored {
        catalog: Arc::new(catalog),
        added: metadata.modified().unwrap_or(SystemTime::now()),
        path,
    }))
}

/// Downloads and keeps the pool of a game or preset. After a failure, any earlier pool is as it was.
pub fn fetch(game: &str, progress: &Progress) -> Result<Stored, Problem> {
    let name = match Game::preset(game) {
        Ok(preset) => preset.pool.clone().ok_or_else(|| {
            let games = games().collect::<Vec<_>>().join(", ");
            format!(
                "{} has no card pool; there are pools for {games}",
                preset.name
            )
        })?,
        Err(_) => fold(game),
    };
    let service = SERVICES.iter().find(|service| service.game == name);
    let service = service.ok_or_else(|| unknown("game", game, games()))?;
    keep(service.download(progress)?, progress)
}

/// Reduces a downloaded file and keeps it, in place of any earlier pool of its game.
pub fn add(file: &Path, progress: &Progress) -> Result<Stored, Problem> {
    keep(reduce_file(file, progress)?, progress)
}

/// The pool of `--pool`. The last one is remembered, as a command may open many decks with it.
pub(super) fn given(file: &Path) -> Result<Arc<Catalog>, Problem> {
    type Version = (PathBuf, Option<(u64, Option<SystemTime>)>);
    static LAST: Mutex<Option<(Version, Arc<Catalog>)>> = Mutex::new(None);
    // A pipe can be read only once, and its time changes as it is written.
    let stamp = fs::metadata(file)
        .ok()
        .filter(fs::Metadata::is_file)
        .map(|about| (about.len(), about.modified().ok()));
    let version = (file.to_owned(), stamp);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, catalog)) = last.as_ref().filter(|(known, _)| *known == version) {
        return Ok(catalog.clone());
    }
    let catalog = Arc::new(reduce_file(file, &Progress::default())?);
    *last = Some((version, catalog.clone()));
    Ok(catalog)
}

fn reduce_file(path: &Path, progress: &Progress) -> Result<Catalog, Problem> {
    let failed = |error| files::problem(path, &error);
    let mut file: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(failed)?),
    };
    progress.expect(fs::metadata(path).map_or(0, |metadata| metadata.len()));
    let mut start = Vec::new();
    file.by_ref()
        .take(MAGIC_BYTES.len() as u64)
        .read_to_end(&mut start)
        .map_err(failed)?;
    let catalog = if start == MAGIC_BYTES.as_bytes() {
        file.take(MAX_STORED_BYTES)
            .read_to_end(&mut start)
            .map_err(failed)?;
        Catalog::from_stored(start)
    } else {
        let mut reducer = Reducer::default();
        reducer
            .read(Watched {
                inner: start.as_slice().chain(file),
                progress,
            })
            .and_then(|_| reducer.finish())
    };
    progress.check()?;
    catalog.map_err(|problem| problem.at(path.display()))
}

fn keep(catalog: Catalog, progress: &Progress) -> Result<Stored, Problem> {
    progress.check()?;
    if !games().any(|game| game == catalog.game) {
        return Err(Problem::new(unknown("pool", &catalog.game, games())));
    }
    let path = path_of(&catalog.game)?;
    files::write_own(&path, &catalog.as_stored())?;
    Ok(Stored {
        catalog: Arc::new(catalog),
        path,
        added: SystemTime::now(),
    })
}

fn path_of(game: &str) -> Result<PathBuf, Problem> {
    Ok(Folders::find()?
        .data
        .join("pools")
        .join(format!("{game}.pool")))
}
