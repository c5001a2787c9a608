//! What the panes and dialogs share. They read it; only `update` and `files` change it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::action::{Action, AdviceAction, DeckAction, Pane, View};
use super::files::state::Disk;
use super::jobs::{Lane, Results, Slot, key_of};
use super::keymap::Keymap;
use super::message::Effect;
use super::snapshot::Snapshot;
use super::workspace::Workspace;
use crate::deck::{Edit, Links, Pays, Seat, Zone};
use crate::game::kept::Kept;
use crate::lab::design::Goal;
use crate::lab::duel::Bot;
use crate::lab::odds::Setting;
use crate::store::Origin;
use crate::syntax::{Problem, plural};

pub struct Model {
    pub workspace: Workspace,
    pub settings: Settings,
    pub view: View,
    pub focus: Pane,
    pub zoomed: bool,
    /// The turn and seat that every figure is about.
    pub turn: u32,
    pub seat: Seat,
    /// The seed of the watched game and of every sampled figure.
    pub seed: u64,
    pub bots: [Bot; 2],
    /// What a fix may do.
    pub goal: Goal,
    pub selection: Selection,
    pub topic: Topic,
    /// A game from behind some figure, shown in place of the open match.
    pub replay: Option<Replay>,
    /// A game that is played by hand or was kept, with its decks as they were then. A replay hides it.
    pub sitting: Option<Kept<Snapshot>>,
    pub results: Results,
    /// The step of the tour, while it lasts.
    pub tour: Option<usize>,
    pub notice: Option<Notice>,
    /// The notice before this key, which `!` shows again.
    pub last_notice: Option<Notice>,
    /// Another deck has come on the screen, and the panes have yet to hear of it.
    pub(super) switched: bool,
    /// A list has just come in, and its first finding is to head the notice.
    pub(super) greets: bool,
    pub(super) disk: Disk,
    pub(super) effects: Vec<Effect>,
}

/// What the dashboard is started with.
#[derive(Clone, Debug)]
pub struct Settings {
    pub keymap: Keymap,
    pub theme: String,
    pub themes: Vec<String>,
    pub ascii: bool,
    /// Where relative paths start, and what `~` stands for.
    pub folder: PathBuf,
    pub home: Option<PathBuf>,
    pub seed: u64,
    /// The games behind a sampled chance, in place of the usual number. Tests set it, to be quick.
    pub games: Option<u64>,
}

/// The cards that keys act on, as indexes into the deck's, so that sorting does not move them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub card: Option<usize>,
    pub marked: BTreeSet<usize>,
    /// How many entries the deck had when the marks were made.
    pub entries: usize,
    /// Only cards whose name or tag holds this are shown.
    pub filter: String,
}

/// What the selected row of the last pane to have one is about.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    #[default]
    Deck,
    Card,
    Tag(String),
    Question(usize),
    Die(usize),
}

#[derive(Clone, Debug)]
pub struct Replay {
    pub decks: [Snapshot; 2],
    pub bots: [Bot; 2],
    /// Which game of the run it is.
    pub index: u64,
    pub label: String,
    /// Where the figure stands, which `Esc` goes back to.
    pub from: Pane,
}

/// A message that stays until the next key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub tone: Tone,
    pub lines: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Plain,
    Warning,
    Error,
}

impl Model {
    pub(super) fn new(settings: Settings) -> Self {
        Self {
            workspace: Workspace::default(),
            view: View::Table,
            focus: Pane::Deck,
            zoomed: false,
            turn: 1,
            seat: Seat::First,
            seed: settings.seed,
            bots: Default::default(),
            goal: Goal::default(),
            selection: Selection::default(),
            topic: Topic::default(),
            replay: None,
            sitting: None,
            results: Results::default(),
            tour: None,
            notice: None,
            last_notice: None,
            switched: false,
            greets: false,
            disk: Disk::default(),
            effects: Vec::new(),
            settings,
        }
    }

    pub fn deck(&self) -> &Snapshot {
        &self.workspace.document().deck
    }

    /// The deck as it was opened or pinned.
    pub fn baseline(&self) -> &Snapshot {
        &self.workspace.document().baseline
    }

    /// The baseline, once its figures in `lane` would not be the same work as the deck's.
    pub fn baseline_for<T: 'static>(&self, lane: Lane<T>) -> Option<&Snapshot> {
        let differs = key_of(self.baseline()) != key_of(self.deck());
        (differs || self.slot(lane).latest().is_some()).then(|| self.baseline())
    }

    pub fn opponent(&self) -> Option<&Snapshot> {
        let document = self.workspace.document().opponent?;
        Some(&self.workspace.documents[document].deck)
    }

    pub fn sitting(&self) -> Option<&Kept<Snapshot>> {
        self.sitting.as_ref().filter(|_| self.replay.is_none())
    }

    /// Whether the game on the screen is being played by hand.
    pub fn is_seated(&self) -> bool {
        self.sitting().is_some_and(|game| game.script.is_seated)
    }

    pub fn has_dice(&self) -> bool {
        self.deck().rules.pays == Pays::Dice
    }

    pub fn slot<T: 'static>(&self, lane: Lane<T>) -> Slot<'_, T> {
        self.results.slot(lane)
    }

    pub fn setting(&self) -> Setting {
        Setting {
            turn: self.turn,
            seat: self.seat,
            seed: self.seed,
            games: self.settings.games,
            ..Setting::default()
        }
    }

    /// The selected card.
    pub fn card(&self) -> Option<usize> {
        self.selection
            .card
            .filter(|&card| card < self.deck().cards.len())
    }

    /// The marked cards, or else the selected one.
    pub fn targets(&self) -> Vec<usize> {
        if self.selection.marked.is_empty() {
            return self.card().into_iter().collect();
        }
        self.selection.marked.iter().copied().collect()
    }

    /// Everything that is wrong with the deck or undermines its figures.
    pub fn warnings(&self) -> Vec<String> {
        let deck = self.deck();
        let mut warnings = deck.faults().warnings.clone();
        let import = &self.workspace.document().import;
        for warning in import.iter().flat_map(|import| &import.warnings) {
            if !warnings.contains(warning) {
                warnings.push(warning.clone());
            }
        }
        let has_leader = deck.zone(Zone::Leader).next().is_some();
        if deck.rules.size_counts_leader && deck.size() > 0 && !has_leader {
            let key = self.key(DeckAction::Zone);
            warnings.push(format!(
                "no card is the leader, so all are shuffled; {key} moves one to that zone"
            ));
        }
        if let untyped @ 1.. = deck.faults().untyped {
            let verb = if untyped == 1 { "has" } else { "have" };
            let (cards, key) = (plural(untyped, "card"), self.key(Action::FetchPool));
            warnings.push(format!(
                "{cards} {verb} no type; {key} fetches the card pool"
            ));
        }
        if self.has_dice()
            && self.deck().size() > 0
            && self.deck().dice.iter().all(|&dice| dice == 0)
        {
            warnings.push("the deck has no dice yet; add them in the Dice pane".into());
        }
        warnings
    }

    /// Whether an action means anything in this deck's game. The help and the footer leave out the rest.
    pub fn applies(&self, action: Action) -> bool {
        let (game, rules) = (&self.deck().game, &self.deck().rules);
        match action {
            Action::Dice(_) => self.has_dice(),
            Action::Deck(DeckAction::First) => rules.chosen_hand,
            Action::Advice(AdviceAction::Choose | AdviceAction::Again) => true,
            Action::Advice(AdviceAction::FromPool) => rules.pays == Pays::Lands,
            Action::Mulligan | Action::Advice(_) => rules.lets_mulligan(),
            Action::OtherSeat => rules.refill.is_none(),
            Action::FetchPool | Action::AddPool | Action::Deck(DeckAction::Browse) => {
                game.pool.is_some()
            }
            Action::Opponent | Action::SwapDecks | Action::Bots => rules.combat,
            Action::Show(View::Balance | View::Meta) | Action::Lab(_) | Action::Meta(_) => {
                rules.combat || matches!(self.view, View::Balance | View::Meta)
            }
            _ => true,
        }
    }

    /// What to press for an action, starting with the way to its pane if that is beside the focused one.
    pub fn key(&self, action: impl Into<Action>) -> String {
        let (action, keymap, panes) = (action.into(), &self.settings.keymap, self.view.panes());
        let place = |wanted: Pane| panes.iter().position(|&pane| pane == wanted);
        let is_bound = keymap
            .find(action)
            .is_some_and(|(_, keys)| !keys.is_empty());
        let mut keys = Vec::new();
        if let Some(to) = action.pane().filter(|_| is_bound).and_then(place)
            && let Some(from) = place(self.focus)
        {
            keys = match (to + panes.len() - from) % panes.len() {
                ahead if ahead * 2 <= panes.len() => vec![Action::NextPane; ahead],
                ahead => vec![Action::PreviousPane; panes.len() - ahead],
            };
        }
        keys.push(action);
        let names: Vec<String> = keys.into_iter().map(|key| keymap.name(key)).collect();
        names.join(" ")
    }

    /// The path that the user means by what they typed.
    pub fn typed_path(&self, typed: &str) -> PathBuf {
        let typed = crate::store::folder::unquoted(typed);
        match (typed.strip_prefix("~/"), &self.settings.home) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.settings.folder.join(typed),
        }
    }

    /// A link of the open deck's file, as a deck without a file must write it.
    pub fn link_from_here(&self, link: &str) -> String {
        match &self.workspace.file().origin {
            origin @ Origin::File(_) if Links::is_path(link) => {
                self.shown_path(&origin.resolve(link))
            }
            _ => link.to_owned(),
        }
    }

    /// A path as short as it can be written from here.
    pub fn shown_path(&self, path: &Path) -> String {
        if let Ok(below) = path.strip_prefix(&self.settings.folder) {
            return below.display().to_string();
        }
        match self
            .settings
            .home
            .as_ref()
            .map(|home| path.strip_prefix(home))
        {
            Some(Ok(below)) => Path::new("~").join(below).display().to_string(),
            _ => path.display().to_string(),
        }
    }

    /// Adds a line to the notice, which takes the gravest tone of its lines.
    pub fn tell(&mut self, tone: Tone, line: impl Into<String>) {
        let (line, lines) = (line.into(), Vec::new());
        let notice = self.notice.get_or_insert(Notice { tone, lines });
        notice.tone = notice.tone.max(tone);
        if !notice.lines.contains(&line) {
            notice.lines.push(line);
        }
    }

    pub(super) fn say(&mut self, line: impl Into<String>) {
        self.tell(Tone::Plain, line);
    }

    pub(super) fn warn(&mut self, line: impl Into<String>) {
        self.tell(Tone::Warning, line);
    }

    pub(super) fn fail(&mut self, problem: &Problem) {
        self.tell(Tone::Error, problem.headline());
        for line in problem.excerpt.iter().flatten() {
            self.tell(Tone::Error, format!("  {line}"));
        }
    }

    /// Edits a deck as one undo step, or says why not. True if it changed.
    pub(super) fn edit(
        &mut self,
        document: usize,
        label: &str,
        change: impl FnOnce(&mut Edit),
    ) -> bool {
        let edited = self.workspace.edit(document, label, change);
        edited.unwrap_or_else(|mut problem| {
            // The line of a file that the user is not looking at would only confuse.
            problem.place = None;
            self.fail(&problem);
            false
        })
    }

    /// Gives a pane the focus, in a view that has it.
    pub(super) fn focus_on(&mut self, pane: Pane) {
        let mut views = std::iter::once(self.view).chain(View::ALL);
        self.view = views
            .find(|view| view.panes().contains(&pane))
            .unwrap_or(self.view);
        self.focus = pane;
    }

    /// Puts a document on the screen. The one that was there stays open, edits and all.
    pub(super) fn show(&mut self, document: usize) {
        let game = self.deck().game.id.clone();
        self.workspace.document_mut().turn = Some(self.turn);
        self.workspace.open = document;
        if game != self.deck().game.id {
            let usual = self.deck().game.starter.turn;
            self.turn = self.workspace.document().turn.or(usual).unwrap_or(1);
        }
        self.selection = Selection::default();
        self.topic = Topic::default();
        self.replay = None;
        // A game under way outlasts a look at another deck.
        self.sitting
            .take_if(|game| !game.script.is_seated || !game.script.has_moves_by_hand());
        self.switched = true;
        self.results.clear_figures();
    }

    /// Opens `document` against `opponent`, without writing that to its file.
    pub(super) fn show_match(&mut self, document: usize, opponent: Option<usize>) {
        if document != self.workspace.open {
            self.show(document);
        }
        let document = self.workspace.document_mut();
        document.opponent = opponent;
        document.opponent_named = document.deck.opponent.clone();
    }
}
