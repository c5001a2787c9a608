//! A page of text to scroll through: the help, and the notes on a deck.

use crossterm::event::KeyCode;

use crate::app::App;
use crate::app::action::{Action, Pane};
use crate::app::key::Key;

const QUESTIONS: [(&str, &str); 14] = [
    ("burn", "At least one card with this tag has been seen"),
    (
        "\"Lightning Bolt\" >= 2",
        "A card by name; compare with >= <= > < = !=",
    ),
    ("land = 2..4", "A range, both ends included"),
    ("3 land and (burn or not draw)", "`3 land` is `land >= 3`"),
    (
        "[creature and cost <= 2]",
        "Square brackets describe one card",
    ),
    ("[land or rock] >= 3", "Three cards that are either"),
    ("2 of (a, b, c >= 2)", "At least two of the conditions"),
    ("combo(a, b, 2 c)", "A different card for each slot"),
    ("names(starter) >= 2", "Different names, not copies"),
    ("pay({1}{U}{U})", "The lands can pay; also pay(\"Opt\")"),
    (
        "a by turn 1 and b by turn 3",
        "A time covers the terms before it",
    ),
    ("land >= 2 in opener", "The kept opening hand"),
    ("\"Rare Candy\" in prizes", "The cards set aside"),
    ("source >= 2 given land >= 3", "A conditional chance"),
];

const SIGNS: [(&str, &str); 11] = [
    (
        "45.4% ±0.3",
        "Sampled, with its 95% margin; any other figure is exact",
    ),
    (
        "▲2.1 ▼0.4",
        "The change since the deck was opened or pinned",
    ),
    (
        "◆ ★ * !",
        "The leader; in the First Five; a key card; over the copy limit",
    ),
    (
        "nat NAT +1 ↻",
        "A class symbol; a power symbol; basics; the cost of using a card",
    ),
    (
        "3 ill 16/7 !",
        "Three illusion dice, 16 costs, room for 7: overloaded",
    ),
    (
        "open set free",
        "Dice left after the upkeep; those that round 1 needs; the rest",
    ),
    ("★ ● ○", "On a die: its power, class or basic face"),
    ("✓ !", "Under a die: spent; stranded while a card is dead"),
    ("3/2! zz", "On a minion: damaged; cannot attack yet"),
    ("T C S", "On a minion: its keywords, by their first letters"),
    ("!61.0%", "In Meta: a match outside 40 to 60"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Row {
    Heading(String),
    /// Keys or an example, and what they mean.
    Pair(String, String),
    Text(String),
}

#[derive(Clone, Debug)]
pub struct Sheet {
    pub title: &'static str,
    pub rows: Vec<Row>,
    /// The first row shown.
    pub top: usize,
}

impl Sheet {
    /// The focused pane's keys first, since those are what the user is most likely after.
    pub fn help(app: &App) -> Self {
        let keys_of = |pane: Option<Pane>| {
            let bindings = app
                .settings
                .keymap
                .iter()
                .filter(move |(binding, _)| binding.action.pane() == pane);
            let rows = bindings.map(|(binding, keys)| {
                let names: Vec<String> = keys.iter().map(Key::to_string).collect();
                Row::Pair(
                    if names.is_empty() {
                        format!(":{}", binding.command)
                    } else {
                        names.join(" ")
                    },
                    binding.about.into(),
                )
            });
            std::iter::once(Row::Heading(pane.map_or("Everywhere", Pane::name).into())).chain(rows)
        };
        let section = |heading: &str, pairs: &[(&str, &str)]| -> Vec<Row> {
            let pairs = pairs
                .iter()
                .map(|&(text, meaning)| Row::Pair(text.into(), meaning.into()));
            std::iter::once(Row::Heading(heading.into()))
                .chain(pairs)
                .collect()
        };
        let questions = section("Questions", &QUESTIONS);
        let (early, late) = if app.focus == Pane::Odds {
            (questions, Vec::new())
        } else {
            (Vec::new(), questions)
        };
        let others = Pane::ALL
            .into_iter()
            .filter(|&pane| pane != app.focus)
            .flat_map(|pane| keys_of(Some(pane)));
        Self {
            title: "Help",
            rows: keys_of(Some(app.focus))
                .chain(early)
                .chain(keys_of(None))
                .chain(section("Signs", &SIGNS))
                .chain(late)
                .chain(others)
                .collect(),
            top: 0,
        }
    }

    pub fn notes(app: &App) -> Self {
        let warnings = crate::app::panes::deck::warnings(app);
        let mut rows = vec![Row::Heading("This deck".into())];
        rows.extend(
            warnings
                .is_empty()
                .then(|| Row::Text("Nothing is wrong with it.".into())),
        );
        rows.extend(warnings.into_iter().map(Row::Text));
        if let Some(notice) = &app.last_notice {
            rows.push(Row::Heading("The last message".into()));
            rows.extend(notice.lines.iter().cloned().map(Row::Text));
        }
        Self {
            title: "Notes",
            rows,
            top: 0,
        }
    }

    pub(super) fn press(mut self, app: &App, key: Key) -> Option<Self> {
        use crate::app::action::Motion;
        match app.settings.keymap.action(key, app.focus) {
            Some(Action::Quit | Action::Help | Action::Notes) => return None,
            _ if key.code == KeyCode::Enter => return None,
            Some(Action::Move(motion)) => self.top = motion.from(self.top, self.rows.len()),
            _ if key.letter() == Some(' ') => {
                self.top = Motion::PageDown.from(self.top, self.rows.len())
            }
            _ => {}
        }
        Some(self)
    }
}
