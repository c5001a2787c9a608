//! Writing a deck to a file that a command names, without harm to any other.

use std::path::{Path, PathBuf};

use super::options::DeckOptions;
use crate::deck::Links;
use crate::formats::{self, Export, Written};
use crate::store::save::{Replace, SaveError, save};
use crate::store::{Loaded, Origin, files};
use crate::syntax::Problem;

/// The format that a file's ending stands for, or else TOML.
pub fn format_of(path: Option<&Path>) -> Export {
    let ending = path.and_then(Path::extension).unwrap_or_default();
    let fits = |format: &Export| ending.eq_ignore_ascii_case(format.extension());
    Export::ALL.into_iter().find(fits).unwrap_or(Export::Toml)
}

/// A deck file that stays TOML keeps its comments.
pub fn written(loaded: &Loaded, format: Export) -> Result<Written, Problem> {
    let written = match (format, &loaded.import) {
        (Export::Toml, None) => formats::rewrite(&loaded.source, &loaded.overlay, &loaded.deck),
        _ => format.write(&loaded.deck),
    };
    written.map_err(|problem| problem.at(&loaded.source.deck.label))
}

/// Refuses to write over any file that the deck called `name` was read from.
pub fn spare_inputs(
    name: &Path,
    options: &DeckOptions,
    loaded: &Loaded,
    output: &Path,
) -> Result<(), Problem> {
    let (links, given) = (Links::of(&loaded.source.deck)?, options.for_loading());
    let resolve = |path: &String| loaded.origin.resolve(path);
    let beside = |link: &Option<String>| {
        link.as_ref()
            .filter(|link| Links::is_path(link))
            .map(resolve)
    };
    let own = match &loaded.origin {
        Origin::File(path) => Some(path.clone()),
        _ => loaded.kept.is_some().then(|| name.to_owned()),
    };
    let rules = given.game.filter(|game| Links::is_path(game));
    let inputs = [
        (own, "the file being read"),
        (links.card_set.as_ref().map(resolve), "the deck's card set"),
        (beside(&links.game), "the deck's file of rules"),
        (beside(&loaded.deck.opponent), "the deck's opponent"),
        (rules.map(PathBuf::from), "the file of rules"),
        (given.pool, "the card pool"),
    ];
    let real = |path: &Path| files::real_path(path).ok();
    for (input, what) in inputs {
        if input
            .and_then(|input| real(&input))
            .is_some_and(|input| Some(input) == real(output))
        {
            let cause = format!("this is {what}; choose another");
            return Err(Problem::new(cause).at(output.display()));
        }
    }
    Ok(())
}

fn taken(path: &Path) -> Problem {
    Problem::new("this file exists already; choose a new name").at(path.display())
}

/// Spares the wait for a search whose result would find its name taken.
pub fn check_is_new(path: &Path) -> Result<(), Problem> {
    path.symlink_metadata().map_or(Ok(()), |_| Err(taken(path)))
}

pub fn save_new(path: &Path, text: &str) -> Result<(), Problem> {
    save(path, text, &Replace::Nothing).map_err(|error| match error {
        SaveError::Taken => taken(path),
        SaveError::Failed(problem) => problem,
    })
}
