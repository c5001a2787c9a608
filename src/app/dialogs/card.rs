//! The card designer, and the short forms for one field of a card.

use toml_edit::{Array, Table, Value};

use crate::app::command::{Change, Command};
use crate::app::model::Model;
use crate::app::widgets::{Field, Form, Words, split_list};
use crate::deck::{Card, Deck, Edit, Entry, Kind, Numbers, Pays, Zone, typed};
use crate::syntax::{fold, plural};

/// What stands between the items of a field that is a list. Lines of the card language hold commas.
fn separator(field: &str) -> Option<char> {
    match field {
        "tags" | "keywords" => Some(','),
        "effects" | "requires" => Some(';'),
        _ => None,
    }
}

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
    fields.extend([
        "requires", "numbers", "once", "zone", "min", "max", "copies",
    ]);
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
        ("effects", _) => (
            Words::Effects,
            "What it does, with ; between abilities: scry 1, draw 1; tap: add {G}",
        ),
        ("requires", _) => (
            Words::Prices,
            "What must be paid or true before it is played",
        ),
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
        Some(Value::Array(items)) => {
            let between = format!("{} ", separator(name).unwrap_or(','));
            items.iter().map(plain).collect::<Vec<_>>().join(&between)
        }
        value => value.as_ref().map(plain).unwrap_or_default(),
    };
    Field::new(name, text).words(words).hint(hint)
}

/// A field's text as a value of the file. The file's reader is the one judge of it.
fn value(field: &Field) -> Option<Value> {
    Some(match field.value() {
        "" => return None,
        text if let Some(separator) = separator(field.name) => {
            Array::from_iter(split_list(text, separator)).into()
        }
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
pub fn edit(model: &Model, card: Option<usize>, only: Option<&'static str>) -> Command {
    let deck = model.deck();
    let entry = card.map_or_else(|| Entry::new("", 1), |card| deck.cards[card].entry.clone());
    let names = only.map_or_else(|| relevant(deck), |name| vec![name]);
    let fields = names.into_iter().map(|name| field(deck, name, &entry));
    let title = card.map_or("New card", |_| &entry.name);
    let label = format!("edit {}", entry.name);
    Command::open(Form::live(title, fields.collect(), move |model, form| {
        if only.is_none_or(|name| name == "name") {
            form.required("name")?;
        }
        let fields = form.fields.clone();
        Ok(match card {
            Some(card) => Change::new(&label, move |edit| change(edit, card, &fields)),
            None => add(model, form),
        })
    }))
}

fn add(model: &Model, form: &Form) -> Change {
    let fields = form.fields.iter();
    let mut table: Table = fields
        .filter_map(|field| Some((field.name, value(field)?)))
        .collect();
    let (name, pool) = (form.value("name"), &model.workspace.document().overlay.pool);
    if form.optional("zone").is_none() && pool.as_ref().is_some_and(|pool| pool.is_leader(name)) {
        // Beside the deck's leader, another is only a candidate.
        let has_leader = model.deck().zone(Zone::Leader).next().is_some();
        let zone = if has_leader {
            Zone::Maybe
        } else {
            Zone::Leader
        };
        table["zone"] = zone.name().into();
    }
    let row: usize = model.deck().cards.iter().map(|card| card.rows.len()).sum();
    let select = Command::later(move |model| {
        let mut cards = model.deck().cards.iter();
        let card = cards.position(|card| card.rows.contains(&row));
        Command::select(|selection| selection.filter.clear()).and(Command::select_card(card))
    });
    let label = format!("add {}", form.value("name"));
    Change::new(label, |edit| edit.add_card(table)).then(select)
}

/// Writes only the fields that changed, so that a pool's values are not saved unasked.
fn change(edit: &mut Edit, card: usize, fields: &[Field]) {
    let tags = &edit.deck.cards[card].entry.tags;
    // The name comes first, so that the rest goes to the new card and other decks keep theirs.
    for field in fields.iter().filter(|field| field.is_changed()) {
        match field.name {
            "name" => edit.rename(card, field.value()),
            "tags" => retag(edit, card, tags, field.value()),
            name => edit.set_field(card, name, value(field)),
        }
    }
}

fn retag(edit: &mut Edit, card: usize, before: &[String], typed: &str) {
    let after = split_list(typed, ',');
    for old in before {
        if after.iter().all(|tag| fold(tag) != fold(old)) {
            edit.set_tag(card, old, false);
        }
    }
    for tag in after {
        if before.iter().all(|old| fold(old) != fold(tag)) {
            edit.set_tag(card, tag, true);
        }
    }
}

/// Edits the tags that all of the marked cards have.
pub fn edit_tags(model: &Model) -> Command {
    let (deck, cards) = (model.deck(), model.targets());
    let all: Vec<&Card> = cards.iter().map(|&card| &deck.cards[card]).collect();
    let title = match all[..] {
        [] => return Command::None,
        [only] => only.name().to_owned(),
        _ => plural(all.len(), "marked card"),
    };
    let mut shared = all[0].entry.tags.clone();
    shared.retain(|tag| all.iter().all(|card| card.has_tag(&fold(tag))));
    let text: String = shared.iter().map(|tag| format!("{tag}, ")).collect();
    let field = Field::new("tags", text)
        .words(Words::Tags)
        .hint("With commas between them; `key` marks a key card");
    Command::open(Form::live(title, vec![field], move |_, form| {
        let (cards, shared) = (cards.clone(), shared.clone());
        let typed = form.value("tags").to_owned();
        let change = Change::new("tags", move |edit| {
            for card in cards {
                retag(edit, card, &shared, &typed);
            }
        });
        Ok(change.at_last(Command::select(|selection| selection.marked.clear())))
    }))
}
