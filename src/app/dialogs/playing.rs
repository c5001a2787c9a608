//! A card's text beside what decklab plays of it, and correcting that.

use crossterm::event::KeyCode;
use toml_edit::Array;

use crate::app::action::{Action, DeckAction};
use crate::app::command::{Change, Command, Dialog};
use crate::app::key::Key;
use crate::app::model::Model;
use crate::app::widgets::{Field, Form, Words, split_list};
use crate::deck::{Card, MAX_EFFECTS};

/// The selected card, and then those that are not read in full.
pub struct Playing {
    pub cards: Vec<usize>,
    pub row: usize,
}

pub fn open(model: &Model) -> Command {
    let unread = model.deck().not_read().map(|(card, _)| card);
    let others = unread.filter(|&card| Some(card) != model.card());
    let cards: Vec<usize> = model.card().into_iter().chain(others).collect();
    Command::open(Playing { cards, row: 0 })
}

impl Dialog for Playing {
    fn press(&mut self, model: &Model, key: Key) -> Command {
        match model.settings.keymap.action(key, model.focus) {
            _ if key.code == KeyCode::Enter || key.letter() == Some('e') => {
                let (cards, row) = (self.cards.clone(), self.row);
                correct(model, Self { cards, row })
            }
            Some(Action::Move(motion)) => {
                self.row = motion.from(self.row, self.cards.len());
                Command::select_card(Some(self.cards[self.row]))
            }
            Some(Action::Quit | Action::Deck(DeckAction::Text)) => Command::Close,
            Some(Action::FetchPool) => Command::Act(Action::FetchPool),
            _ => Command::None,
        }
    }

    fn takes_the_wheel(&self) -> bool {
        true
    }

    fn hints(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("Up/Down", "card"),
            ("Enter", "correct what it plays"),
            ("Esc", "close"),
        ]
    }
}

/// What a played game does with the card, in the card language.
pub fn lines_played(card: &Card) -> Vec<String> {
    let entry = &card.entry;
    let mut lines = Vec::new();
    lines.extend(entry.makes.iter().map(|mana| format!("makes {mana}")));
    lines.extend((entry.tapped == Some(true)).then(|| "enters tapped".into()));
    lines.extend(
        entry
            .requires
            .iter()
            .flatten()
            .map(|price| format!("requires {price}")),
    );
    lines.extend(entry.effects.iter().flatten().cloned());
    lines
}

/// A field for each of the card's lines, and two for new ones. Afterwards the list comes back.
fn correct(model: &Model, Playing { cards, row }: Playing) -> Command {
    let index = cards[row];
    let entry = &model.deck().cards[index].entry;
    let mut lines = entry.effects.clone().unwrap_or_default();
    lines.resize(MAX_EFFECTS.min(lines.len() + 2), String::new());
    let hint = "Enter takes these lines as all that the card does to your cards and mana";
    let line = |text| Field::new("plays", text).words(Words::Effects).hint(hint);
    let mut fields: Vec<Field> = lines.into_iter().map(line).collect();
    let requires = entry.requires.clone().unwrap_or_default().join("; ");
    let hint = "What must be paid or true before it is played, with ; between them";
    fields.push(
        Field::new("requires", requires)
            .words(Words::Prices)
            .hint(hint),
    );

    let label = format!("what {} plays", entry.name);
    let form = Form::live(&entry.name, fields, move |_, form| {
        let (requires, lines) = form.fields.split_last().expect("it has fields");
        let effects: Array = lines
            .iter()
            .flat_map(|line| split_list(line.value(), ';'))
            .collect();
        let prices = Array::from_iter(split_list(requires.value(), ';'));
        let prices = requires.is_changed().then_some(prices);
        let cards = cards.clone();
        let change = Change::new(&label, move |edit| {
            edit.set_field(index, "effects", Some(effects.into()));
            if let Some(prices) = prices {
                edit.set_field(index, "requires", Some(prices.into()));
            }
        });
        Ok(change.at_last(Command::open(Playing { cards, row })))
    });
    Command::open(form.under(entry.text.clone().unwrap_or_default()))
}
