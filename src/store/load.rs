//! Opening a deck by path, from standard input, by bundled name or from pasted text.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{bundled, files, kept, pools};
use crate::deck::{Deck, Links, Overlay, Source, Text};
use crate::formats::pool::Catalog;
use crate::formats::{self, Import, List, Reading};
use crate::game::kept::Kept;
use crate::syntax::{Problem, nearest};

/// The options that change how a deck is read.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    pub game: Option<String>,
    pub rules: Vec<(String, String)>,
    pub pool: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    File(PathBuf),
    Bundled(&'static str),
    /// Standard input, a paste or a new deck.
    Nowhere,
}

impl Origin {
    /// Where a path written in this deck leads.
    pub fn resolve(&self, path: &str) -> PathBuf {
        match self {
            Self::File(file) => file.parent().unwrap_or(Path::new("")).join(path),
            _ => path.into(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Loaded {
    pub origin: Origin,
    /// Always a deck file: a list has been turned into one.
    pub source: Source,
    pub overlay: Overlay,
    pub deck: Deck,
    /// How the list was read, if it was a list.
    pub import: Option<Import>,
    /// The game, if the file was a kept one. The deck is then its first.
    pub kept: Option<Box<Kept<Deck>>>,
}

impl Loaded {
    /// With the deck as this sideboard plan leaves it.
    pub fn under_plan(mut self, name: Option<&str>) -> Result<Self, Problem> {
        if let Some(name) = name {
            let sided = self
                .deck
                .find_plan(name)
                .and_then(|plan| self.deck.with_plan(plan));
            self.deck = sided.map_err(|problem| problem.at("--plan"))?;
        }
        Ok(self)
    }
}

/// Opens a file, `-` for standard input, or, if there is no such file, a bundled deck.
pub fn load(name: &Path, options: &LoadOptions) -> Result<Loaded, Problem> {
    let label = name.display().to_string();
    if label == "-" {
        let bytes = files::read_limited(std::io::stdin().lock(), Path::new("standard input"))?;
        return load_text(
            "standard input",
            &formats::decode(&bytes),
            Origin::Nowhere,
            options,
        );
    }
    if let Some((name, text)) = bundled::deck(&label).filter(|_| !name.is_file()) {
        return load_text(name, text, Origin::Bundled(name), options);
    }
    let bytes = files::read(name).map_err(|problem| {
        match nearest(&label, bundled::DECKS.iter().map(|(name, _)| *name)) {
            Some(meant) if !name.exists() => Problem {
                cause: format!(
                    "{}; did you mean the bundled deck `{meant}`?",
                    problem.cause
                ),
                ..problem
            },
            _ => problem,
        }
    })?;
    load_text(
        &label,
        &formats::decode(&bytes),
        Origin::File(name.to_owned()),
        options,
    )
}

/// Opens the text of a deck file or of a list.
pub fn load_text(
    label: &str,
    text: &str,
    origin: Origin,
    options: &LoadOptions,
) -> Result<Loaded, Problem> {
    if kept::is_one(text) {
        if options.game.is_some() || !options.rules.is_empty() {
            let cause =
                "a kept game has its own decks and rules, so `--game` and `--set` cannot change it";
            return Err(Problem::new(cause).at(label));
        }
        let (game, source) = kept::read(label, text)?;
        return Ok(Loaded {
            origin: Origin::Nowhere,
            source,
            overlay: Overlay::default(),
            deck: game.deck.clone(),
            import: None,
            kept: Some(Box::new(game)),
        });
    }
    let mut reading = formats::read(label, text, options.game.as_deref())?;
    let consulted = match &mut reading {
        Reading::List(list) => consult_pools(list, options)?,
        Reading::DeckFile(_) => None,
    };
    let (text, import) = reading.into_deck_file();
    let deck = Text::new(label, text);
    let links = Links::of(&deck)?;
    let rules = match (&options.game, &links.game) {
        (Some(path), _) => Links::is_path(path).then(|| linked(&Origin::Nowhere, path)),
        (None, Some(path)) => Links::is_path(path).then(|| linked(&origin, path)),
        (None, None) => None,
    };
    let card_set = links.card_set.as_ref().map(|path| linked(&origin, path));
    let source = Source {
        deck,
        rules: rules.transpose()?,
        card_set: card_set.transpose()?,
    };
    // An unknown game is reported by `Deck::read`, which knows its line.
    let game = source
        .game(options.game.as_deref().or(links.game.as_deref()))
        .ok();
    let mut warnings = import
        .as_ref()
        .map(|import| import.warnings.clone())
        .unwrap_or_default();
    let pool = match (game, consulted) {
        (Some(game), Some(catalog)) if game.pool.as_ref() == Some(&catalog.game) => Some(catalog),
        (Some(game), _) => pools::find(&game, options.pool.as_deref(), &mut warnings)?,
        (None, _) => None,
    };
    let pool = pool.map(|catalog| catalog as _);
    let overlay = Overlay {
        game: options.game.clone(),
        rules: options.rules.clone(),
        pool,
    };
    let mut deck = Deck::read(&source, &overlay)?;
    deck.remarks.splice(0..0, warnings);
    Ok(Loaded {
        origin,
        source,
        overlay,
        deck,
        import,
        kept: None,
    })
}

/// Lets a pool say what game a plain list is of, and name the cards of a list of ids.
fn consult_pools(list: &mut List, options: &LoadOptions) -> Result<Option<Arc<Catalog>>, Problem> {
    let given = options.pool.as_deref().map(pools::given).transpose()?;
    // A damaged pool is reported later, and only to the decks that need it.
    let pool_of = |game: &str| match &given {
        Some(catalog) => Some(catalog.clone()).filter(|catalog| catalog.game == game),
        None => pools::stored(game)
            .ok()
            .flatten()
            .map(|stored| stored.catalog),
    };
    let catalog = match list.game() {
        Some(game) => game.pool.as_deref().and_then(pool_of),
        None => pools::games()
            .filter_map(pool_of)
            .find(|catalog| catalog.knows(list)),
    };
    Ok(catalog.inspect(|catalog| catalog.inform(list)))
}

/// A file that a deck names. A copy of a bundled deck falls back on the bundled one.
fn linked(origin: &Origin, path: &str) -> Result<Text, Problem> {
    let file = origin.resolve(path);
    match bundled::shared(path) {
        Some(text) if matches!(origin, Origin::Bundled(_)) || !file.exists() => {
            Ok(Text::new(path, text))
        }
        _ => {
            let text = formats::linked_text(path, &formats::decode(&files::read(&file)?));
            Ok(Text::new(file.display().to_string(), text))
        }
    }
}
