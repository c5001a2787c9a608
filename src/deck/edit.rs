//! The changes that can be made to a deck, each written to the file where it belongs.

use toml_edit::{Item, Table, TableLike, Value};

use super::editor::{Editor, get, put};
use super::plan::SidePlan;
use super::rename::Renaming;
use super::sheet::{Sheet, is_sheet};
use super::{Deck, Entry, Mulligan, Rule, SavedQuestion, Source, Text, Zone};
use crate::syntax::cost::DiceType;
use crate::syntax::{Problem, fold};

/// The fields that say how one deck uses a card. The others belong to the card set, if it has the card.
const OF_THE_DECK: [&str; 9] = [
    "name", "count", "printing", "zone", "min", "max", "first", "uses", "pin",
];

/// The rules that `ratio` sets together.
const PRICES: [&str; 2] = ["card_value", "mana_value"];

/// Changes to one deck. Cards and questions are named by their index in the deck as it was.
pub struct Edit<'a> {
    pub deck: &'a Deck,
    source: &'a Source,
    file: Editor,
    card_set: Option<Editor>,
    /// The card set as it was, if it is a spreadsheet. `card_set` then holds its rows.
    sheet: Option<Sheet>,
    rules: Option<Editor>,
    changes_list: bool,
    /// Removed last, so that rows keep their numbers meanwhile.
    doomed_rows: Vec<usize>,
    rules_set: Vec<String>,
    /// The key that the card set now knows a renamed card by.
    renamed: Option<(usize, String)>,
}

impl<'a> Edit<'a> {
    pub fn new(source: &'a Source, deck: &'a Deck) -> Result<Self, Problem> {
        let editor = |file: &Option<Text>| {
            file.as_ref()
                .map(|file| Editor::new(&file.text))
                .transpose()
        };
        let file = Editor::new(&source.deck.text)?;
        let sheet = (source.card_set.as_ref())
            .filter(|set| is_sheet(&set.label, &set.text))
            .map(|set| Sheet::parse(&set.text))
            .transpose()?;
        Ok(Self {
            deck,
            source,
            file,
            card_set: match &sheet {
                Some(sheet) => Some(Editor::of_rows("cards", sheet.tables())),
                None => editor(&source.card_set)?,
            },
            sheet,
            changes_list: false,
            rules: editor(&source.rules)?,
            doomed_rows: Vec::new(),
            rules_set: Vec::new(),
            renamed: None,
        })
    }

    /// Whether a `--set` of this rule would hide what the edit has set.
    pub fn is_hidden_by(&self, overridden: &str) -> bool {
        const PRICES: [&str; 3] = ["ratio", "card_value", "mana_value"];
        let hides = |rule: &str, set: &str| match (rule, set) {
            ("ratio", other) | (other, "ratio") => PRICES.contains(&other),
            _ => rule == set,
        };
        Rule::find(overridden)
            .is_ok_and(|rule| self.rules_set.iter().any(|set| hides(rule.name, set)))
    }

    /// Whether a card has been added, removed, renamed, moved or given another count.
    pub fn changes_list(&self) -> bool {
        self.changes_list || !self.doomed_rows.is_empty()
    }

    /// The files as they now stand. They have yet to be checked by [`Deck::read`].
    pub fn finish(mut self) -> Source {
        self.doomed_rows.sort_unstable();
        self.doomed_rows.dedup();
        self.doomed_rows
            .iter()
            .rev()
            .for_each(|&row| self.file.remove("cards", row));
        let written = |file: &Text, editor: &Editor| {
            let text = editor.finish();
            // Writing adds a last newline and evens out line ends, which alone is no edit.
            let same = text.trim_end().lines().eq(file.text.trim_end().lines());
            if same {
                file.clone()
            } else {
                Text::new(file.label.clone(), text)
            }
        };
        let linked = |file: &Option<Text>, editor: &Option<Editor>| {
            Some(written(file.as_ref()?, editor.as_ref()?))
        };
        let card_set = match (&self.sheet, &mut self.card_set, &self.source.card_set) {
            (Some(sheet), Some(editor), Some(file)) => {
                let rows = editor.rows("cards");
                let cards: Vec<&dyn TableLike> = rows.iter().map(|row| &**row).collect();
                let text = sheet.with_cards(&cards);
                Some(text.map_or_else(|| file.clone(), |text| Text::new(file.label.clone(), text)))
            }
            _ => linked(&self.source.card_set, &self.card_set),
        };
        Source {
            deck: written(&self.source.deck, &self.file),
            card_set,
            rules: linked(&self.source.rules, &self.rules),
        }
    }

    /// Sets or removes `name`, `game`, `opponent` or `card_set`.
    pub fn set_text(&mut self, key: &str, text: Option<&str>) {
        self.file.set(key, text.map(Value::from));
    }

    /// The card's rows in the deck file, and its row in the card set.
    fn rows_of(&mut self, card: usize) -> (Vec<&mut dyn TableLike>, Option<&mut dyn TableLike>) {
        let renamed = self
            .renamed
            .as_ref()
            .filter(|(renamed, _)| *renamed == card);
        let card = &self.deck.cards[card];
        let key = renamed.map_or(&card.key, |(_, key)| key);
        let own = self
            .file
            .rows("cards")
            .into_iter()
            .enumerate()
            .filter(|(row, _)| card.rows.contains(row));
        (
            own.map(|(_, table)| table).collect(),
            row_in_set(&mut self.card_set, key),
        )
    }

    /// Sets or removes one of [`Entry::FIELDS`].
    pub fn set_field(&mut self, card: usize, field: &str, value: Option<Value>) {
        self.changes_list |= ["name", "count", "zone"].contains(&field);
        // New effects are a correction, so nothing is left out any more.
        if field == "effects" {
            self.set_field(card, "unread", None);
        }
        let (mut own, shared) = self.rows_of(card);
        if let Some(shared) = shared.filter(|_| {
            !OF_THE_DECK.contains(&field) && own.iter().all(|row| get(*row, field).is_none())
        }) {
            return put(shared, field, value);
        }
        // Rows that add up must go on agreeing on these, and need the others only once.
        let on_every_row = ["name", "zone", "id"].contains(&field);
        for (index, row) in own.iter_mut().enumerate() {
            let on_later_rows = (field == "count").then(|| Value::from(0));
            put(
                *row,
                field,
                if index == 0 || on_every_row {
                    value.clone()
                } else {
                    on_later_rows
                },
            );
        }
    }

    pub fn set_count(&mut self, card: usize, count: u32) {
        self.set_field(card, "count", Some(i64::from(count).into()));
    }

    /// Other decks may know the card by its old name, so the card set keeps that one too.
    pub fn rename(&mut self, card: usize, name: &str) {
        if self.rows_of(card).1.is_some() {
            self.share(&Entry {
                name: name.to_owned(),
                ..self.deck.cards[card].entry.clone()
            });
        }
        self.set_field(card, "name", Some(name.into()));
        self.file.visit(&mut Renaming::new(self.deck, card, name));
        self.renamed = Some((card, fold(name)));
        self.rename_in_plans(card, name);
    }

    fn rename_in_plans(&mut self, card: usize, name: &str) {
        let card = &self.deck.cards[card];
        for (index, plan) in self.deck.plans.iter().enumerate() {
            let mut renamed = plan.clone();
            let named = match card.zone {
                Zone::Main => &mut renamed.take_out,
                Zone::Side => &mut renamed.bring_in,
                _ => return,
            };
            for copies in named.iter_mut().filter(|copies| copies.is_of(card)) {
                copies.name = name.into();
            }
            if renamed != *plan {
                self.set_plan(index, &renamed);
            }
        }
    }

    /// Moves so many copies to another zone, where they join any that are there.
    pub fn move_copies(&mut self, card: usize, copies: u32, zone: Zone) {
        let entry = &self.deck.cards[card].entry;
        let moved = copies.min(entry.count());
        if entry.zone == zone || moved == 0 {
            return;
        }
        let zone_value = (zone != Zone::Main).then(|| zone.name().into());
        let identity = Entry {
            zone,
            ..entry.clone()
        }
        .identity();
        let mut all = self.deck.cards.iter();
        match all.position(|other| other.entry.identity() == identity) {
            _ if moved == entry.count() => return self.set_field(card, "zone", zone_value),
            Some(there) => self.set_count(there, self.deck.cards[there].entry.count() + moved),
            None => {
                // As it is written, so that a pool's values are not saved with it.
                let mut table = Table::new();
                for row in self.rows_of(card).0.into_iter().rev() {
                    for (key, item) in row.iter() {
                        let value = item.clone().into_value().ok();
                        put(&mut table, key, value.map(|value| value.decorated(" ", "")));
                    }
                }
                for field in ["first", "min", "max"] {
                    put(&mut table, field, None);
                }
                put(&mut table, "count", Some(i64::from(moved).into()));
                put(&mut table, "zone", zone_value);
                self.add_own_card(table);
            }
        }
        self.set_count(card, entry.count() - moved);
    }

    /// Replaces the plan at `index`, or adds it if there is none.
    pub fn set_plan(&mut self, index: usize, plan: &SidePlan) {
        if self.file.row("plans", index).is_none() {
            self.file.push("plans", Table::new());
        }
        if let Some(row) = self.file.row("plans", index) {
            plan.fill_row(row);
        }
    }

    pub fn remove_plan(&mut self, index: usize) {
        self.file.remove("plans", index);
    }

    /// Adds or removes one tag and leaves the rest as written, so that the pool's are not saved.
    pub fn set_tag(&mut self, card: usize, tag: &str, on: bool) {
        let (own, shared) = self.rows_of(card);
        for (index, row) in shared.into_iter().chain(own).enumerate() {
            let mut tags = match get(row, "tags").and_then(Item::as_value) {
                Some(Value::Array(tags)) => tags.clone(),
                lone => lone.cloned().into_iter().collect(),
            };
            let before = tags.len();
            let is_it = |written: &Value| {
                fold(
                    &written
                        .as_str()
                        .map_or_else(|| written.to_string(), str::to_owned),
                ) == fold(tag)
            };
            if !on {
                tags.retain(|written| !is_it(written));
            } else if index == 0 && !tags.iter().any(is_it) {
                tags.push(tag);
            }
            if tags.len() != before {
                tags.fmt();
                put(row, "tags", (!tags.is_empty()).then(|| tags.into()));
            }
        }
    }

    /// Adds a card's table. With a card set that lacks the card, the card itself goes there.
    pub fn add_card(&mut self, mut table: Table) {
        let name = table
            .get("name")
            .and_then(Item::as_str)
            .unwrap_or_default()
            .to_owned();
        if row_in_set(&mut self.card_set, &fold(&name)).is_none()
            && let Some(set) = &mut self.card_set
        {
            set.push("cards", shared_part(table.clone()));
            // A spreadsheet has no place for an id.
            table.retain(|field, _| field == "id" || OF_THE_DECK.contains(&field));
        }
        self.add_own_card(table);
    }

    /// Adds a card that no other deck is to know of.
    pub fn add_own_card(&mut self, table: Table) {
        self.changes_list = true;
        self.file.push("cards", table);
    }

    fn share(&mut self, entry: &Entry) {
        if row_in_set(&mut self.card_set, &fold(&entry.name)).is_none()
            && let Some(set) = &mut self.card_set
        {
            set.push("cards", shared_part(entry.to_table()));
        }
    }

    pub fn remove_card(&mut self, card: usize) {
        self.doomed_rows.extend(&self.deck.cards[card].rows);
    }

    pub fn set_dice(&mut self, dice: &[u32]) {
        let types = &self.deck.rules.dice_types;
        for (kind, &count) in dice
            .iter()
            .enumerate()
            .filter(|&(kind, count)| self.deck.dice[kind] != *count)
        {
            let mut spellings = self.file.keys("dice");
            spellings.retain(|key| DiceType::find(types, key) == Ok(kind));
            spellings
                .iter()
                .skip(1)
                .for_each(|key| self.file.set_in("dice", key, None));
            // A type keeps its line at 0, so that it stays in view and `+` brings it back.
            self.file.set_in(
                "dice",
                spellings.first().unwrap_or(&types[kind].name),
                Some(i64::from(count).into()),
            );
        }
    }

    /// Sets a rule: in the deck's own file of rules, unless the deck overrides it or has none.
    pub fn set_rule(&mut self, name: &str, text: &str) {
        self.rules_set.push(name.to_owned());
        let has = |editor: &Editor, name: &str| {
            let keys = editor.keys("rules");
            keys.iter().any(|key| key.eq_ignore_ascii_case(name))
        };
        let is_own = has(&self.file, name)
            || PRICES.contains(&name) && has(&self.file, "ratio")
            || name == "scale_copies" && get(self.file.top(), name).is_some();
        let mut shared = self.rules.as_mut().filter(|_| !is_own);
        for price in PRICES.into_iter().filter(|_| name == "ratio") {
            self.file.set_in("rules", price, None);
            if let Some(rules) = &mut shared {
                rules.set(price, None);
                rules.set_in("rules", price, None);
            }
        }
        let value = Some(typed(text));
        match shared {
            Some(rules) if has(rules, name) => rules.set_in("rules", name, value),
            Some(rules) => rules.set(name, value),
            None => self.file.set_in("rules", name, value),
        }
    }

    pub fn set_mulligan(&mut self, policy: &Mulligan) {
        for (key, value) in policy.fields() {
            self.file.set_in("mulligan", key, value);
        }
    }

    /// Replaces the question at `index`, or adds it if there is none.
    pub fn set_question(&mut self, index: usize, question: &SavedQuestion) {
        let fill = |table: &mut dyn TableLike| {
            put(table, "name", question.name.as_deref().map(Value::from));
            put(table, "ask", Some(question.ask.as_str().into()));
            put(
                table,
                "weight",
                (question.weight != 1.0).then(|| typed(&question.weight.to_string())),
            );
            put(table, "seat", question.seat.map(|seat| seat.name().into()));
        };
        match self.file.row("questions", index) {
            Some(row) => fill(row),
            None => {
                let mut table = Table::new();
                fill(&mut table);
                self.file.push("questions", table);
            }
        }
    }

    pub fn remove_question(&mut self, index: usize) {
        self.file.remove("questions", index);
    }
}

fn row_in_set<'e>(set: &'e mut Option<Editor>, key: &str) -> Option<&'e mut dyn TableLike> {
    let is_it = |row: &&mut dyn TableLike| {
        get(&**row, "name")
            .and_then(Item::as_str)
            .is_some_and(|name| fold(name) == key)
    };
    // The last, as that is the one that the reader keeps.
    set.as_mut()?.rows("cards").into_iter().rfind(is_it)
}

fn shared_part(mut table: Table) -> Table {
    table.retain(|field, _| field == "name" || !OF_THE_DECK.contains(&field));
    table
}

/// What was typed, as the plainest TOML value that reads back the same.
pub fn typed(text: &str) -> Value {
    let plain = text.parse::<Value>().ok().filter(|value| match value {
        Value::Integer(number) => number.value().to_string() == text,
        Value::Float(number) => number.value().is_finite() && number.value().to_string() == text,
        other => other.is_bool(),
    });
    plain.unwrap_or_else(|| text.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deck::Overlay;

    fn edited(source: &Source, change: impl FnOnce(&mut Edit)) -> Source {
        let deck = Deck::read(source, &Overlay::default()).unwrap();
        let mut edit = Edit::new(source, &deck).unwrap();
        change(&mut edit);
        edit.finish()
    }

    #[test]
    fn comments_capitals_and_line_ends_survive() {
        let text = "# Mine\r\nname = 'D'\r\n\r\n# Spells\r\n[[Cards]]\r\nname = 'A'\r\n\r\n[[Cards]]\r\nname = 'B'\r\nCount = 2 # two is plenty\r\n";
        let source = edited(&Source::new("d", text), |edit| {
            edit.remove_card(0);
            edit.set_count(1, 3);
            edit.set_rule("hand", "5");
        });
        let expected = "# Mine\nname = 'D'\n\n[rules]\nhand = 5\n\n# Spells\n[[Cards]]\nname = 'B'\nCount = 3 # two is plenty\n";
        assert_eq!(&*source.deck.text, expected.replace('\n', "\r\n"));
    }

    #[test]
    fn a_row_of_an_inline_list_takes_only_its_own_comment_with_it() {
        let rows = [
            "  {name='A'}, # ant\n",
            "  # Spells\n",
            "  {name='B'}, # bee\n",
            "  {name='C'}, # cat\n",
        ];
        let text = |rows: &[&str]| format!("cards = [\n{}]\n", rows.concat());
        for (card, row) in [(1, 2), (2, 3)] {
            let source = edited(&Source::new("d", &text(&rows)), |edit| {
                edit.remove_card(card)
            });
            assert_eq!(
                &*source.deck.text,
                text(&[&rows[..row], &rows[row + 1..]].concat())
            );
        }
    }

    #[test]
    fn a_renamed_card_leaves_the_words_of_the_language_alone() {
        let text = "cards = [{name='Draw', effects=['draw 1, search Draw']}]";
        let source = edited(&Source::new("d", text), |edit| edit.rename(0, "Pull"));
        let deck = Deck::from_toml(&source.deck.text);
        assert_eq!(
            deck.cards[0].entry.effects,
            Some(vec!["draw 1, search \"Pull\"".into()])
        );
    }

    #[test]
    fn a_rule_that_the_deck_overrides_is_not_changed_for_other_decks() {
        let shared = Text::new("g.toml", "card_value = 2\n");
        let source = Source {
            rules: Some(shared.clone()),
            ..Source::new("d", "game = 'g.toml'\n[rules]\nratio = 2\n")
        };
        for rule in ["ratio", "card_value"] {
            let source = edited(&source, |edit| edit.set_rule(rule, "3"));
            assert_eq!(source.rules.unwrap().text, shared.text);
            assert!(source.deck.text.contains(&format!("{rule} = 3")));
        }
    }

    #[test]
    fn copies_that_move_keep_their_numbers() {
        let source = Source::new("d", "[[cards]]\nname = 'A'\ncount = 2\nnumbers.level = 4\n");
        let source = edited(&source, |edit| edit.move_copies(0, 1, Zone::Side));
        assert_eq!(
            Deck::from_toml(&source.deck.text).cards[1].number("level"),
            Some(4)
        );
    }

    #[test]
    fn rows_that_add_up_are_edited_as_one_card() {
        let source = Source::new(
            "d",
            "game = 'magic'\ncards = [{name='Forest', count=2}, {name='forest', tags=['x']}]",
        );
        let source = edited(&source, |edit| {
            edit.set_count(0, 9);
            edit.set_tag(0, "X", false);
            edit.set_tag(0, "key", true);
        });
        let deck = Deck::from_toml(&source.deck.text);
        assert_eq!(
            (deck.size(), deck.cards[0].entry.tags.join(" ")),
            (9, "key land".into())
        );
        assert!(!source.deck.text.contains("land"));
    }

    #[test]
    fn a_card_is_changed_in_its_set_and_a_rule_in_its_game() {
        let source = Source {
            card_set: Some(Text::new("set", "[[cards]]\nname = 'Imp'\ncost = 1\n")),
            rules: Some(Text::new("game", "based_on = 'vanilla'\n")),
            ..Source::new("d", "game = 'g.toml'\n[[cards]]\nname = 'imp'\n")
        };
        let source = edited(&source, |edit| {
            edit.set_field(0, "cost", Some(typed("2")));
            edit.set_count(0, 4);
            edit.add_card(
                Entry {
                    attack: Some(3),
                    ..Entry::new("Orc", 2)
                }
                .to_table(),
            );
            edit.set_rule("ratio", "1.5");
        });
        assert_eq!(
            &*source.deck.text,
            "game = 'g.toml'\n[[cards]]\nname = 'imp'\ncount = 4\n\n[[cards]]\nname = \"Orc\"\ncount = 2\n"
        );
        assert_eq!(
            &*source.card_set.unwrap().text,
            "[[cards]]\nname = 'Imp'\ncost = 2\n\n[[cards]]\nname = \"Orc\"\nattack = 3\n"
        );
        assert_eq!(
            &*source.rules.unwrap().text,
            "based_on = 'vanilla'\nratio = 1.5\n"
        );
    }
}
