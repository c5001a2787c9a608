//! A card as files, lists and pools write it.

use toml_edit::{Array, Table, TableLike, Value, value};

use super::editor::{get, put};
use super::fields::Fields;
use super::numbers::MAX_NUMBER;
use super::printing::Printing;
use super::{Keyword, Kind, MAX_CARDS, Numbers, Once, Zone};
use crate::syntax::{Problem, fold};

const MAX_USES: u32 = 100;
pub const MAX_EFFECTS: usize = 16;

/// The fields of one `[[cards]]` table. `None` is a field left out, which an overlay may fill.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Entry {
    pub name: String,
    pub count: Option<u32>,
    pub id: Option<String>,
    pub printing: Vec<Printing>,
    /// How its faces relate, in Scryfall's words.
    pub layout: Option<String>,
    pub copies: Option<u32>,
    pub zone: Zone,
    pub tags: Vec<String>,
    /// Colours, supertypes and subtypes: tags that yield to a card of the same name.
    pub traits: Vec<String>,
    pub cost: Option<String>,
    pub makes: Option<String>,
    pub tapped: Option<bool>,
    pub min: Option<u32>,
    pub max: Option<u32>,
    pub first: Option<bool>,
    pub repeat: Option<String>,
    pub uses: Option<u32>,
    pub one_use: Option<bool>,
    pub pin: Option<String>,
    /// On a leader: how many books it has room for.
    pub spellboard: Option<u32>,
    pub kind: Option<Kind>,
    pub attack: Option<u32>,
    pub health: Option<u32>,
    pub numbers: Numbers,
    pub keywords: Option<Vec<Keyword>>,
    pub effects: Option<Vec<String>>,
    /// Prices to be paid before it can be played.
    pub requires: Option<Vec<String>>,
    pub once: Option<Once>,
    /// The rules text, to be read by people.
    pub text: Option<String>,
    /// The sentences of the text that `effects` leave out.
    pub unread: Option<Vec<String>>,
}

impl Entry {
    pub const FIELDS: [&str; 30] = [
        "name",
        "count",
        "id",
        "printing",
        "layout",
        "copies",
        "zone",
        "tags",
        "cost",
        "makes",
        "tapped",
        "min",
        "max",
        "first",
        "repeat",
        "uses",
        "one_use",
        "pin",
        "spellboard",
        "kind",
        "attack",
        "health",
        "numbers",
        "keywords",
        "effects",
        "requires",
        "once",
        "traits",
        "text",
        "unread",
    ];

    pub fn new(name: impl Into<String>, count: u32) -> Self {
        Self {
            name: name.into(),
            count: Some(count),
            ..Self::default()
        }
    }

    /// A card like this one, with no copy limit, that holds a place until a real one is found.
    pub fn stand_in(&self, name: &str, count: u32) -> Self {
        let (name, count, copies) = (name.to_owned(), Some(count), Some(super::MAX_CARDS));
        Self {
            name,
            count,
            copies,
            id: None,
            first: None,
            min: None,
            max: None,
            ..self.clone()
        }
    }

    pub fn is_stand_in(&self) -> bool {
        self.copies == Some(super::MAX_CARDS)
    }

    pub fn count(&self) -> u32 {
        self.count.unwrap_or(1)
    }

    /// What two entries must share in order to add up.
    pub fn identity(&self) -> (Zone, String, Option<String>) {
        (self.zone, fold(&self.name), self.id.as_deref().map(fold))
    }

    /// `tag` must be folded already.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| fold(own) == tag)
    }

    /// Adds a tag unless it is there in some spelling.
    pub fn add_tag(&mut self, tag: &str) {
        add_word(&mut self.tags, tag);
    }

    pub fn add_trait(&mut self, word: &str) {
        add_word(&mut self.traits, word);
    }

    /// Takes from `other` its tags, its traits and each field left out here, but not its name, count or zone.
    pub fn fill_from(&mut self, other: &Self) {
        other.tags.iter().for_each(|tag| self.add_tag(tag));
        other.traits.iter().for_each(|word| self.add_trait(word));
        self.numbers.fill_from(&other.numbers);
        // Effects that are given here are a correction, to which the other's gaps do not apply.
        if self.unread.is_none() && self.effects.is_none() {
            self.unread.clone_from(&other.unread);
        }
        macro_rules! fill {
            ($($field:ident),+) => { $(if self.$field.is_none() { self.$field.clone_from(&other.$field); })+ };
        }
        fill! {
            id, layout, copies, cost, makes, tapped, min, max, first, repeat, uses, one_use, pin,
            spellboard, kind, attack, health, keywords, effects, requires, once, text
        }
    }

    /// Its copies by the marks of their printings. Those without one have an empty mark.
    pub fn printed_copies(&self) -> Vec<(u32, &str)> {
        Printing::share_out(&self.printing, self.count())
    }

    /// Takes in another entry of the same card.
    pub fn add_copies(&mut self, more: &Self) {
        if more.count() > 0 {
            self.printing =
                Printing::gather([self.printed_copies(), more.printed_copies()].concat());
        }
        self.count = Some(self.count() + more.count());
        self.fill_from(more);
    }

    pub(super) fn read(fields: &Fields) -> Result<Self, Problem> {
        const MAX_TAGS: usize = 100;
        fields.allow_only(&Self::FIELDS)?;
        let name = fields.text("name")?.filter(|name| !fold(name).is_empty());
        let keywords = fields.list("keywords")?.map(|words| {
            words
                .iter()
                .map(|word| Keyword::read(word))
                .collect::<Result<_, _>>()
        });
        let mut entry = Self {
            name: name.ok_or_else(|| fields.problem("name", "a card needs a `name`"))?,
            count: fields.whole("count", MAX_CARDS)?,
            id: fields.text("id")?,
            printing: (fields.list("printing")?.iter().flatten())
                .map(|text| Printing::parse(text))
                .collect(),
            layout: fields.text("layout")?,
            copies: fields.whole("copies", MAX_CARDS)?,
            zone: fields.word("zone", Zone::parse)?.unwrap_or_default(),
            tags: Vec::new(),
            traits: Vec::new(),
            text: fields.text("text")?,
            unread: fields.list("unread")?,
            cost: fields.text("cost")?,
            makes: fields.text("makes")?,
            tapped: fields.flag("tapped")?,
            min: fields.whole("min", MAX_CARDS)?,
            max: fields.whole("max", MAX_CARDS)?,
            first: fields.flag("first")?,
            repeat: fields.text("repeat")?,
            uses: fields.whole("uses", MAX_USES)?,
            one_use: fields.flag("one_use")?,
            pin: fields.text("pin")?,
            spellboard: fields.whole("spellboard", MAX_CARDS)?,
            kind: fields.word("kind", Kind::parse)?,
            attack: fields.whole("attack", MAX_NUMBER)?,
            health: fields.whole("health", MAX_NUMBER)?,
            numbers: read_numbers(fields)?,
            keywords: keywords
                .transpose()
                .map_err(|cause| fields.problem("keywords", cause))?,
            effects: fields.list("effects")?,
            requires: fields.list("requires")?,
            once: fields
                .text("once")?
                .and_then(|group| match fold(&group).as_str() {
                    "true" | "yes" => Some(Once::Itself),
                    "false" | "no" | "" => None,
                    _ => Some(Once::Group(group)),
                }),
        };
        for (field, kept) in [("tags", &mut entry.tags), ("traits", &mut entry.traits)] {
            let words = fields.list(field)?.unwrap_or_default();
            if words.len() > MAX_TAGS {
                return Err(fields.problem(field, format!("a card has at most {MAX_TAGS} {field}")));
            }
            words.iter().for_each(|word| add_word(kept, word));
        }
        for (field, lines) in [("effects", &entry.effects), ("requires", &entry.requires)] {
            if lines
                .as_ref()
                .is_some_and(|lines| lines.len() > MAX_EFFECTS)
            {
                let cause = format!("a card has at most {MAX_EFFECTS} {field}");
                return Err(fields.problem(field, cause));
            }
        }
        if entry.health == Some(0) {
            return Err(fields.problem("health", "`health` is 0, but a minion needs at least 1"));
        }
        match (entry.min, entry.max) {
            (Some(min), Some(max)) if min > max => Err(fields.problem(
                "min",
                format!("`min` is {min}, which is more than `max`, {max}"),
            )),
            _ => Ok(entry),
        }
    }

    /// One of [`Self::FIELDS`] as it is written in a file, unless it is left out.
    pub fn value(&self, field: &str) -> Option<Value> {
        let number = |number: Option<u32>| number.map(|number| Value::from(i64::from(number)));
        let text = |text: &Option<String>| text.as_deref().map(Value::from);
        let lines =
            |lines: &Option<Vec<String>>| lines.as_ref().map(|all| Array::from_iter(all).into());
        // A plain number looks better without quotes, unless that would lose leading zeros.
        let number_or_text = |text: &Option<String>| {
            let text = text.as_deref()?;
            Some(
                number(
                    text.parse()
                        .ok()
                        .filter(|number: &u32| number.to_string() == text),
                )
                .unwrap_or_else(|| text.into()),
            )
        };
        match field {
            "name" => Some(self.name.as_str().into()),
            "count" => number(self.count),
            "id" => number_or_text(&self.id),
            "printing" => match &self.printing[..] {
                [] => None,
                [only] => Some(only.to_string().into()),
                all => Some(Array::from_iter(all.iter().map(Printing::to_string)).into()),
            },
            "layout" => text(&self.layout),
            "copies" => number(self.copies),
            "zone" => (self.zone != Zone::Main).then(|| self.zone.name().into()),
            "tags" => (!self.tags.is_empty()).then(|| Array::from_iter(&self.tags).into()),
            "traits" => (!self.traits.is_empty()).then(|| Array::from_iter(&self.traits).into()),
            "text" => text(&self.text),
            "unread" => lines(&self.unread),
            "cost" => number_or_text(&self.cost),
            "makes" => text(&self.makes),
            "tapped" => self.tapped.map(Value::from),
            "min" => number(self.min),
            "max" => number(self.max),
            "first" => self.first.map(Value::from),
            "repeat" => text(&self.repeat),
            "uses" => number(self.uses),
            "one_use" => self.one_use.map(Value::from),
            "pin" => text(&self.pin),
            "spellboard" => number(self.spellboard),
            "kind" => self.kind.map(|kind| kind.name().into()),
            "attack" => number(self.attack),
            "health" => number(self.health),
            "numbers" => (!self.numbers.is_empty()).then(|| self.numbers.to_value()),
            "keywords" => self.keywords.as_ref().map(|all| {
                all.iter()
                    .map(|keyword| keyword.name())
                    .collect::<Array>()
                    .into()
            }),
            "effects" => lines(&self.effects),
            "requires" => lines(&self.requires),
            "once" => self.once.as_ref().map(|once| match once {
                Once::Itself => true.into(),
                Once::Group(group) => group.into(),
            }),
            _ => None,
        }
    }

    /// Writes into a file's row what a card set or a pool added to it.
    pub fn fill_row(&self, row: &mut dyn TableLike) {
        for field in Self::FIELDS.into_iter().filter(|&field| field != "count") {
            let is_behind = get(row, field).is_none_or(|written| match field {
                "name" => written.as_str() != Some(&self.name),
                "tags" => written.as_array().map_or(1, Array::len) != self.tags.len(),
                "numbers" => {
                    written.as_table_like().map_or(0, TableLike::len) != self.numbers.iter().len()
                }
                "traits" => written.as_array().map_or(1, Array::len) != self.traits.len(),
                _ => false,
            });
            if is_behind {
                put(row, field, self.value(field));
            }
        }
    }

    pub fn to_table(&self) -> Table {
        Self::FIELDS
            .iter()
            .filter_map(|&field| Some((field, value(self.value(field)?))))
            .collect()
    }
}

fn add_word(words: &mut Vec<String>, word: &str) {
    let key = fold(word);
    if !key.is_empty() && !words.iter().any(|known| fold(known) == key) {
        words.push(word.trim().to_owned());
    }
}

/// A table such as `{ level = 4 }`, or a text such as `"level 4"`.
fn read_numbers(fields: &Fields) -> Result<Numbers, Problem> {
    if let Ok(Some(text)) = fields.text("numbers") {
        return Numbers::parse(&text).map_err(|cause| fields.problem("numbers", cause));
    }
    let mut numbers = Numbers::default();
    let wrong = "`numbers` must be a table such as { level = 4 }";
    let table = fields.table("numbers");
    if let Some(table) = table.map_err(|_| fields.problem("numbers", wrong))? {
        for name in table.keys() {
            let value = table.whole(name, MAX_NUMBER)?.unwrap_or_default();
            numbers
                .add(name, value)
                .map_err(|cause| table.problem(name, cause))?;
        }
    }
    Ok(numbers)
}
