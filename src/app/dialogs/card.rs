//! The card designer, and the short forms for one field of a card.

use toml_edit::{Array, Table, Value};

use super::{Field, Form, Words, open_form, then};
use crate::app::App;
use crate::deck::{Card, Deck, Edit, Entry, Kind, Numbers, Pays, Zone, typed};
use crate::syntax::{Problem, fold, plural};

const LISTS: [&str; 3] = ["tags", "keywords", "effects"];

/// The fields that mean something in this deck's game.
fn relevant(deck: &Deck) -> Vec<&'static str> {
    let mut fields = vec!["name", "count", "cost"];
    if deck.rules.combat {
        fields.extend(["attack", "health", "keywords", "effects", "tags", "kind"]);
    } else {
        fields.push("tags");
    }
    fields.extend(match deck.rules.pays {
        Pays::Dice => &["repeat", "first", "uses", "one_use", "pin", "spellboard"][..],
        Pays::Lands => &["makes", "tapped"],
        Pays::Mana | Pays::Nothing => &[],
    });
    fields.extend((!deck.rules.combat).then_some("effects"));
    fields.extend(["numbers", "once", "zone", "min", "max", "copies"]);
    fields
}

fn field(deck: &Deck, name: &'static str, entry: &Entry) -> Field {
    let one_of =
        |words: &mut dyn Iterator<Item = &str>| Words::OneOf(words.map(str::to_owned).collect());
    let yes_or_no = || one_of(&mut ["yes", "no"].into_iter());
    let (words, hint) = match (name, deck.rules.pays) {
        ("name", _) if deck.card_set.is_some() && !entry.name.is_empty() => (
            Words::CardName,
            "A new name is a new card in the set: other decks keep the old one",
        ),
        ("name", _) => (Words::CardName, ""),
        ("count", _) if deck.scale() > 1 => (
            Words::Number,
            "As listed: the deck holds that many for each draw a turn",
        ),
        ("count", _) => (
            Words::Number,
            "+ and - step a number; 0 keeps the card as a candidate",
        ),
        ("cost", Pays::Dice) => (
            Words::None,
            "2 charm + basic, natural:power, natural/sympathy",
        ),
        ("cost", Pays::Lands) => (Words::None, "{1}{U}{U} or 1UU; hybrid is {U/R}"),
        ("cost", _) => (Words::Number, "Mana; + and - step a number"),
        ("attack" | "health", _) => (
            Words::Number,
            "Left empty, the rules price it from the cost",
        ),
        ("tags", _) => (
            Words::Tags,
            "With commas between them; `key` marks a key card",
        ),
        ("keywords", _) => (Words::Keywords, "With commas between them"),
        ("effects", _) => (Words::Effects, "On being played, with commas between them"),
        ("kind", _) => (
            one_of(&mut Kind::ALL.iter().map(|kind| kind.name())),
            "Left empty, effects without stats make a spell",
        ),
        ("repeat", _) => (Words::None, "Paid to use a book or the leader's ability"),
        ("first", _) => (yes_or_no(), "One copy is in the First Five"),
        ("uses", _) => (
            Words::Number,
            "How often its repeat is paid each round from round 2",
        ),
        ("one_use", _) => (yes_or_no(), "Its repeat is paid once in a game"),
        ("pin", _) => (
            one_of(&mut deck.rules.dice_types.iter().map(|kind| kind.name.as_str())),
            "The type that its split symbols count for",
        ),
        ("spellboard", _) => (Words::Number, "On a leader: room for books"),
        ("makes", _) => (
            Words::None,
            "UR is a choice, {C}{C} two at once; tag a land `land`",
        ),
        ("tapped", _) => (yes_or_no(), "It enters tapped"),
        ("once", _) => (
            Words::None,
            "true for one copy a turn, or a group such as supporter",
        ),
        ("zone", _) => (
            one_of(&mut Zone::ALL.iter().map(|zone| zone.name())),
            "Only main is drawn from",
        ),
        ("numbers", _) => (
            Words::None,
            "level 4, coins 2: for [level <= 4] and sum(coins) in questions",
        ),
        ("copies", _) => (Words::Number, "Its own copy limit"),
        _ => (
            Words::Number,
            "A bound within which tune may move the count",
        ),
    };
    let plain = |value: &Value| match value {
        Value::Boolean(flag) if name != "once" => {
            if *flag.value() { "yes" } else { "no" }.to_owned()
        }
        other => other
            .as_str()
            .map_or_else(|| other.to_string().trim().to_owned(), str::to_owned),
    };
    let text = match entry.value(name) {
        Some(Value::InlineTable(_)) => entry.numbers.to_string(),
        Some(Value::Array(items)) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        value => value.as_ref().map(plain).unwrap_or_default(),
    };
    Field::new(name, text).words(words).hint(hint)
}

/// The items of a list, cut at each comma outside quotes.
pub(super) fn split_list(text: &str, separator: char) -> Vec<&str> {
    let mut quoted = false;
    let cuts = |letter: char| {
        quoted ^= letter == '"';
        letter == separator && !quoted
    };
    text.split(cuts)
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .collect()
}

/// A field's text as a value of the file. The file's reader is the one judge of it.
fn value(field: &Field) -> Option<Value> {
    Some(match field.value() {
        "" => return None,
        text if LISTS.contains(&field.name) => Array::from_iter(split_list(text, ',')).into(),
        text if field.name == "name" => text.into(),
        text if field.name == "numbers" => {
            Numbers::parse(text).map_or_else(|_| text.into(), |numbers| numbers.to_value())
        }
        "yes" => true.into(),
        "no" => false.into(),
        text => typed(text),
    })
}

/// Opens the designer on a card or on a new one, or with `only` a form for that one field.
pub fn edit_card(app: &mut App, card: Option<usize>, only: Option<&'static str>) {
    let deck = app.deck();
    let entry = card.map_or_else(|| Entry::new("", 1), |card| deck.cards[card].entry.clone());
    let fields = only
        .map_or_else(|| relevant(deck), |name| vec![name])
        .into_iter()
        .map(|name| field(deck, name, &entry))
        .collect();
    let title = if card.is_some() {
        entry.name.clone()
    } else {
        "New card".into()
    };
    let form = Form::live(title, fields, move |app, form| {
        if only.is_none_or(|name| name == "name") {
            form.required("name")?;
        }
        match card {
            Some(card) => app
                .workspace
                .try_edit(&format!("edit {}", entry.name), |edit| {
                    change(edit, card, form)
                })?,
            None => add(app, form)?,
        }
        Ok(())
    });
    open_form(app, form);
}

fn add(app: &mut App, form: &Form) -> Result<(), Problem> {
    let table: Table = form
        .fields
        .iter()
        .filter_map(|field| Some((field.name, value(field)?)))
        .collect();
    let row: usize = app.deck().cards.iter().map(|card| card.rows.len()).sum();
    app.workspace
        .try_edit(&format!("add {}", form.value("name")), |edit| {
            edit.add_card(table)
        })?;
    app.panes.deck.narrowing.filter.clear();
    app.panes.deck.selected = app
        .deck()
        .cards
        .iter()
        .position(|card| card.rows.contains(&row))
        .unwrap_or(0);
    Ok(())
}

/// Writes only the fields that changed, so that a pool's values are not saved unasked.
fn change(edit: &mut Edit, card: usize, form: &Form) {
    // The name comes first, so that the rest goes to the new card and other decks keep theirs.
    for field in form.fields.iter().filter(|field| field.is_changed()) {
        match field.name {
            "name" => edit.rename(card, field.value()),
            "tags" => retag(
                edit,
                card,
                &edit.deck.cards[card].entry.tags,
                &split_list(field.value(), ','),
            ),
            name => edit.set_field(card, name, value(field)),
        }
    }
}

fn retag(edit: &mut Edit, card: usize, before: &[String], after: &[&str]) {
    let was_there = |tag: &str| before.iter().any(|old| fold(old) == fold(tag));
    before
        .iter()
        .filter(|old| after.iter().all(|tag| fold(tag) != fold(old)))
        .for_each(|old| edit.set_tag(card, old, false));
    after
        .iter()
        .filter(|tag| !was_there(tag))
        .for_each(|tag| edit.set_tag(card, tag, true));
}

/// Edits the tags that all of these cards have.
pub fn edit_tags(app: &mut App, cards: Vec<usize>) {
    let all: Vec<&Card> = cards.iter().map(|&card| &app.deck().cards[card]).collect();
    let Some(first) = all.first() else { return };
    let shared: Vec<String> = first
        .entry
        .tags
        .iter()
        .filter(|tag| all.iter().all(|card| card.has_tag(&fold(tag))))
        .cloned()
        .collect();
    let title = if all.len() == 1 {
        first.name().to_owned()
    } else {
        plural(all.len(), "marked card")
    };
    let text: String = shared.iter().map(|tag| format!("{tag}, ")).collect();
    let field = Field::new("tags", text)
        .words(Words::Tags)
        .hint("With commas between them; `key` marks a key card");
    let form = Form::live(title, vec![field], move |app, form| {
        let tags = split_list(form.value("tags"), ',');
        app.workspace.try_edit("tags", |edit| {
            cards
                .iter()
                .for_each(|&card| retag(edit, card, &shared, &tags))
        })?;
        Ok(())
    });
    open_form(
        app,
        form.afterwards(then(|app| app.panes.deck.narrowing.marked.clear())),
    );
}
