//! Starting the dashboard: settings and decks first, so that a fault is told on a plain terminal.

use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use super::disk::Reader;
use super::keeper::Keeper;
use super::session::{Channels, Session};
use super::{events, input, screen};
use crate::app::keymap::Keymap;
use crate::app::message::Arrival;
use crate::app::{App, Settings, Tone};
use crate::deck::Text;
use crate::stats::fresh_seed;
use crate::store::config::{self, Config, THEMES};
use crate::store::files::Folders;
use crate::store::recovery::Recovery;
use crate::store::{self, LoadOptions, Origin, bundled};
use crate::syntax::{Problem, unknown};
use crate::ui::Theme;

#[derive(Debug, Default)]
pub struct Options {
    pub deck: Option<PathBuf>,
    pub opponent: Option<PathBuf>,
    pub load: LoadOptions,
    pub turn: Option<u32>,
    pub second: bool,
    /// The sideboard plan to put on view.
    pub plan: Option<String>,
    pub seed: Option<u64>,
    pub theme: Option<String>,
    pub ascii: bool,
}

/// Runs the dashboard and gives the exit status.
pub fn run(options: &Options) -> Result<u8, Problem> {
    if !std::io::stdout().is_terminal() {
        return Err(no_terminal());
    }
    let folders = Folders::find().ok();
    let config_path = folders.as_ref().map(Config::path);
    let config = config_path
        .as_deref()
        .map(Config::load)
        .transpose()?
        .unwrap_or_default();
    let (themes, broken_themes) = read_themes(folders.as_ref());
    let in_config = |cause: String| {
        Problem::new(cause).at(config_path.as_deref().unwrap_or(Path::new("")).display())
    };
    let settings = Settings {
        keymap: Keymap::new(&config.keys).map_err(in_config)?,
        theme: choose_theme(options, &config, &themes, &broken_themes).map_err(|problem| {
            match problem.place {
                None if options.theme.is_none() => in_config(problem.cause),
                _ => problem,
            }
        })?,
        themes: themes.keys().cloned().collect(),
        ascii: options.ascii || config.ascii.unwrap_or_else(locale_lacks_utf8),
        folder: std::env::current_dir().unwrap_or_default(),
        home: std::env::home_dir(),
        // A short seed is easier to note down and type.
        seed: options.seed.unwrap_or_else(|| fresh_seed() % 100_000),
        games: None,
    };

    let visited = folders
        .as_ref()
        .map(|folders| folders.state.join("welcomed"));
    let recovery = folders.map(|folders| Recovery::new(&folders.state));
    let reader = Reader {
        pool: options.load.pool.clone(),
        drafts: recovery.as_ref().map(|recovery| recovery.drafts.clone()),
    };
    let opponent = options
        .opponent
        .as_ref()
        .map(|name| store::load(name, &options.load))
        .transpose()?;
    let mut app = App::new(
        settings,
        &first_deck(options, &reader)?,
        opponent.map(|loaded| reader.arrival(loaded)).as_ref(),
    );
    app.model.turn = options.turn.unwrap_or(app.model.turn);
    app.model.seat = app.model.deck().seat(options.second);
    for problem in broken_themes.values() {
        app.model.tell(Tone::Warning, problem.headline());
    }

    if options.deck.is_none() {
        // Where it cannot be remembered, it would come at every start.
        let is_new = |mark: PathBuf| !mark.exists() && store::files::write_own(&mark, b"").is_ok();
        app.greet(visited.is_some_and(is_new));
    }

    let (sender, events) = mpsc::channel();
    let mouse = config.mouse.unwrap_or(true);
    events::listen_for_signals(sender.clone()).map_err(|error| Problem::new(error.to_string()))?;
    screen::restore_on_panic();
    screen::take(mouse).map_err(|_| no_terminal())?;
    input::start(sender.clone());
    let (writes, keeper) = Keeper::new(recovery, config_path).start(sender.clone());
    let (output, writer) = screen::start_writer(sender.clone());
    let channels = Channels {
        events,
        reads: reader.start(sender.clone()),
        writes,
        output,
        sender,
    };
    let session = std::panic::AssertUnwindSafe(Session::new(app, themes, mouse, channels));
    // Even after a panic, which has been reported by then, the keeper gets to finish its writes.
    let status = std::panic::catch_unwind(|| { session }.0.run()).unwrap_or(101);
    let lost = keeper.and_then(|thread| thread.join().ok()).flatten();
    if let Some(thread) = writer {
        let _ = thread.join();
    }
    screen::restore();
    // Printing to a terminal that is gone would be a second fault.
    match lost.filter(|_| std::io::stdout().is_terminal()) {
        Some(problem) => Err(Problem::new(format!(
            "the unsaved edits could not be kept ({})",
            problem.headline()
        ))),
        None => Ok(status),
    }
}

fn no_terminal() -> Problem {
    Problem::new(
        "the dashboard needs a terminal: use `ssh -t`, or a command such as `decklab odds DECK` (see `decklab --help`)",
    )
}

/// The deck that was named, or its edits if the file is gone; else one that was never saved; else the default.
fn first_deck(options: &Options, reader: &Reader) -> Result<Arrival, Problem> {
    let open = |name: &Path| -> Result<Arrival, Problem> {
        let loaded = store::as_card_set(store::load(name, &options.load)?, &options.load)?;
        Ok(reader.arrival(loaded.under_plan(options.plan.as_deref())?))
    };
    let recovered = |origin: &Origin| {
        let found = reader.drafts.as_ref()?.find(origin)?;
        let loaded = store::load_text(
            "the recovered deck",
            &found.draft.text,
            Origin::Nowhere,
            &options.load,
        );
        let mut arrival = reader.arrival(loaded.ok()?);
        arrival.drafts.push((Origin::Nowhere, found));
        Some(arrival)
    };
    if let Some(name) = &options.deck {
        return open(name).or_else(|problem| {
            let lost = std::path::absolute(name).ok().filter(|path| !path.exists());
            lost.and_then(|path| recovered(&Origin::File(path)))
                .ok_or(problem)
        });
    }
    recovered(&Origin::Nowhere).map_or_else(|| open(Path::new(bundled::DEFAULT)), Ok)
}

/// The themes by name, the user's over the bundled ones, and the faults of those that do not read.
fn read_themes(folders: Option<&Folders>) -> (BTreeMap<String, Theme>, BTreeMap<String, Problem>) {
    let bundled = THEMES
        .iter()
        .map(|&(name, text)| (name.to_owned(), Ok(Text::new(name, text))));
    let own = folders
        .map(config::own_themes)
        .unwrap_or_default()
        .into_iter()
        .map(|(name, path)| (name, config::read(&path)));
    let (mut themes, mut broken) = (BTreeMap::new(), BTreeMap::new());
    for (name, file) in bundled.chain(own) {
        match file.and_then(|file| Theme::read(&file)) {
            Ok(theme) => drop(themes.insert(name, theme)),
            Err(problem) => drop(broken.insert(name, problem)),
        }
    }
    (themes, broken)
}

fn choose_theme(
    options: &Options,
    config: &Config,
    themes: &BTreeMap<String, Theme>,
    broken: &BTreeMap<String, Problem>,
) -> Result<String, Problem> {
    let no_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let name = options
        .theme
        .as_deref()
        .or(config.theme.as_deref())
        .or(no_colour.then_some("mono"))
        .unwrap_or("default");
    let is_it = |known: &&String| known.eq_ignore_ascii_case(name);
    match broken.keys().find(is_it) {
        Some(name) => Err(broken[name].clone()),
        None => themes
            .keys()
            .find(is_it)
            .cloned()
            .ok_or_else(|| unknown("theme", name, themes.keys().map(String::as_str)).into()),
    }
}

/// A locale that is set and is not UTF-8. With none set, as in most containers, terminals still speak UTF-8.
fn locale_lacks_utf8() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
    locale.is_some_and(|locale| !locale.to_lowercase().replace('-', "").contains("utf8"))
}
