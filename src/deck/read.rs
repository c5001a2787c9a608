//! From the text of a deck file, and what lies over it, to a [`Deck`].

use rustc_hash::FxHashMap;

use super::fields::{Fields, parse};
use super::plan::SidePlan;
use super::sheet::{Sheet, is_sheet};
use super::{
    Card, Deck, Entry, Game, MAX_CARDS, MAX_DICE, MAX_ENTRIES, Mulligan, Overlay, Rules,
    SavedQuestion, Seat, Source, Zone,
};
use crate::syntax::cost::DiceType;
use crate::syntax::{Problem, fold, nearest};

const FIELDS: [&str; 12] = [
    "format",
    "name",
    "game",
    "opponent",
    "card_set",
    "scale_copies",
    "rules",
    "mulligan",
    "dice",
    "cards",
    "questions",
    "plans",
];
const MAX_PLANS: usize = 100;
const MAX_QUESTIONS: usize = 1000;

impl Deck {
    pub fn read(source: &Source, overlay: &Overlay) -> Result<Self, Problem> {
        let document = parse(&source.deck)?;
        let top = Fields::top(&document, &source.deck);
        top.allow_only(&FIELDS)?;
        let game = match &overlay.game {
            Some(name) => source
                .game(Some(name))
                .map_err(|problem| problem.at("--game"))?,
            None => source
                .game(top.text("game")?.as_deref())
                .map_err(|problem| match problem.place {
                    Some(_) => problem,
                    None => top.place("game", problem),
                })?,
        };
        let rules = read_rules(&top, &game, overlay)?;
        let questions = top.tables("questions")?;
        if questions.len() > MAX_QUESTIONS {
            return Err(top.problem(
                "questions",
                format!("too many questions: the limit is {MAX_QUESTIONS}"),
            ));
        }
        let mut remarks = Vec::new();
        let mut deck = Self {
            name: top.text("name")?.unwrap_or_else(|| "Untitled".into()),
            cards: read_cards(&top, source, overlay, &game, &rules, &mut remarks)?,
            dice: read_dice(&top, &rules)?,
            mulligan: top
                .table("mulligan")?
                .as_ref()
                .map(read_mulligan)
                .transpose()?,
            questions: questions
                .iter()
                .map(read_question)
                .collect::<Result<_, _>>()?,
            plans: read_plans(&top)?,
            sided: None,
            opponent: top.text("opponent")?,
            card_set: top.text("card_set")?,
            game,
            rules,
            remarks,
        };
        deck.rules.prizes = deck.prizes();
        deck.rescale()
            .map_err(|cause| Problem::new(cause).at(&source.deck.label))?;
        for plan in &deck.plans {
            if let Err(cause) = plan.leaving(&deck.cards) {
                deck.remarks
                    .push(format!("the plan {}: {cause}", plan.name));
            }
        }
        Ok(deck)
    }

    fn prizes(&self) -> u32 {
        let mut names = self
            .rules
            .prizes_by
            .iter()
            .filter(|_| self.rules.prizes == 0);
        let number = |name: &String| {
            let mut leaders = self.zone(Zone::Leader);
            leaders.find_map(|(_, leader)| leader.number(&fold(name)))
        };
        let by_leader = names.find_map(number).map(|cards| cards.min(MAX_CARDS));
        by_leader.unwrap_or(self.rules.prizes)
    }
}

fn read_plans(top: &Fields) -> Result<Vec<SidePlan>, Problem> {
    let mut plans = Vec::<SidePlan>::new();
    for table in top.tables("plans")? {
        let plan = SidePlan::read(&table)?;
        if plans.len() == MAX_PLANS {
            return Err(table.problem("name", format!("too many plans: the limit is {MAX_PLANS}")));
        }
        if plans
            .iter()
            .any(|other| fold(&other.name) == fold(&plan.name))
        {
            return Err(table.problem("name", format!("two plans are called `{}`", plan.name)));
        }
        plans.push(plan);
    }
    Ok(plans)
}

fn read_rules(top: &Fields, game: &Game, overlay: &Overlay) -> Result<Rules, Problem> {
    let mut rules = game.rules.clone();
    rules.scale_copies = top.flag("scale_copies")?.unwrap_or(rules.scale_copies);
    if let Some(table) = top.table("rules")? {
        rules.set_all(&table, table.keys())?;
    }
    for (name, value) in &overlay.rules {
        rules
            .set(name, value)
            .map_err(|cause| Problem::new(cause).at(format!("--set {name}={value}")))?;
    }
    rules.check().map_err(|cause| top.problem("rules", cause))?;
    Ok(rules)
}

fn read_dice(top: &Fields, rules: &Rules) -> Result<Vec<u32>, Problem> {
    let mut dice = vec![0; rules.dice_types.len()];
    let Some(table) = top.table("dice")? else {
        return Ok(dice);
    };
    for name in table.keys() {
        if dice.is_empty() {
            return Err(table.problem(
                name,
                "this game has no dice; set `game = \"ashes\"` or the rule `dice_types`",
            ));
        }
        let index =
            DiceType::find(&rules.dice_types, name).map_err(|cause| table.problem(name, cause))?;
        dice[index] += table.whole(name, MAX_DICE)?.unwrap_or(0);
    }
    match dice.iter().sum::<u32>() {
        total if total > MAX_DICE => Err(top.problem(
            "dice",
            format!("{total} dice are too many: the limit is {MAX_DICE}"),
        )),
        _ => Ok(dice),
    }
}

pub(super) fn read_mulligan(table: &Fields) -> Result<Mulligan, Problem> {
    table.allow_only(&[
        "keep",
        "hold",
        "keep_second",
        "hold_second",
        "limit",
        "policy",
    ])?;
    let is_best = |word: &str| match crate::syntax::fold(word).as_str() {
        "best" => Ok(true),
        "written" => Ok(false),
        _ => Err(crate::syntax::unknown("policy", word, ["best", "written"])),
    };
    Ok(Mulligan {
        keep: table.list("keep")?.unwrap_or_default(),
        hold: table.list("hold")?,
        keep_second: table.list("keep_second")?.unwrap_or_default(),
        hold_second: table.list("hold_second")?,
        limit: table.whole("limit", u32::MAX)?,
        best: table.word("policy", is_best)?.unwrap_or(false),
    })
}

pub(super) fn read_question(table: &Fields) -> Result<SavedQuestion, Problem> {
    table.allow_only(&["name", "ask", "weight", "seat"])?;
    Ok(SavedQuestion {
        name: table.text("name")?,
        ask: table
            .text("ask")?
            .ok_or_else(|| table.problem("ask", "a question needs an `ask`"))?,
        weight: table.real("weight")?.unwrap_or(1.0),
        seat: table.word("seat", Seat::parse)?,
    })
}

/// The `[[cards]]` of a file, each checked here so that a fault can name its line.
fn read_entries(top: &Fields, rules: &Rules) -> Result<Vec<Entry>, Problem> {
    let tables = top.tables("cards")?;
    if tables.len() > MAX_ENTRIES {
        return Err(top.problem(
            "cards",
            format!(
                "{} entries are too many: the limit is {MAX_ENTRIES}",
                tables.len()
            ),
        ));
    }
    let read = |table: &Fields| {
        let card = Card::new(Entry::read(table)?, rules);
        card.map(|card| card.entry)
            .map_err(|(field, problem)| table.place(field, problem))
    };
    tables.iter().map(read).collect()
}

impl Source {
    /// Every card of the card set, if there is one.
    pub fn set_entries(&self, rules: &Rules) -> Result<Vec<Entry>, Problem> {
        self.read_set(rules, &mut Vec::new())
    }

    fn read_set(&self, rules: &Rules, remarks: &mut Vec<String>) -> Result<Vec<Entry>, Problem> {
        let Some(file) = &self.card_set else {
            return Ok(Vec::new());
        };
        if is_sheet(&file.label, &file.text) {
            let at_file = |problem: Problem| problem.at(&file.label);
            let sheet = Sheet::parse(&file.text).map_err(at_file)?;
            let name = file.label.rsplit('/').next().unwrap_or_default();
            remarks.extend(
                sheet
                    .unread_columns()
                    .map(|remark| format!("{name}: {remark}")),
            );
            return sheet.entries(rules).map_err(at_file);
        }
        let document = parse(file)?;
        let top = Fields::top(&document, file);
        top.allow_only(&["format", "name", "game", "cards"])?;
        read_entries(&top, rules)
    }
}

fn read_cards(
    top: &Fields,
    source: &Source,
    overlay: &Overlay,
    game: &Game,
    rules: &Rules,
    remarks: &mut Vec<String>,
) -> Result<Vec<Card>, Problem> {
    let (mut entries, rows) = add_up(read_entries(top, rules)?, remarks);
    let set = source.read_set(rules, remarks)?;
    let mut known: FxHashMap<String, &Entry> = game
        .cards
        .iter()
        .map(|entry| (fold(&entry.name), entry))
        .collect();
    known.extend(set.iter().map(|entry| (fold(&entry.name), entry)));
    for entry in &mut entries {
        let key = fold(&entry.name);
        let facts = known.get(&key).or_else(|| known.get(game.usual_key(&key)));
        match (facts, &source.card_set) {
            (Some(facts), _) => entry.fill_from(facts),
            (None, Some(file))
                if entry.cost.is_none() && entry.repeat.is_none() && !entry.is_stand_in() =>
            {
                // Suggestions cost a pass over the set, so only the first few strays get one.
                let meant = nearest(
                    &entry.name,
                    set.iter()
                        .map(|entry| entry.name.as_str())
                        .filter(|_| remarks.len() < 10),
                );
                let advice = meant
                    .map(|name| format!("; did you mean {name}?"))
                    .unwrap_or_default();
                remarks.push(format!("{} is not in {}{advice}", entry.name, file.label));
            }
            (None, _) => {}
        }
    }
    let mut filled = entries.clone();
    if let Some(pool) = &overlay.pool {
        remarks.extend(pool.fill(game, &mut filled));
    }
    let mut cards = Vec::with_capacity(entries.len());
    for ((own, filled), rows) in entries.into_iter().zip(filled).zip(rows) {
        let card = Card::new(filled, rules).or_else(|(field, problem)| {
            remarks.push(format!(
                "the pool's {field} for {} is not used: {}",
                own.name, problem.cause
            ));
            let name = own.name.clone();
            Card::new(own, rules).map_err(|(field, problem)| {
                let problem = problem.at(format!("the `{field}` of {name}"));
                problem.at(&source.deck.label)
            })
        })?;
        cards.push(Card { rows, ..card });
    }
    Ok(cards)
}

/// Joins entries of one zone, name and id, and tells which rows went into each.
fn add_up(rows: Vec<Entry>, remarks: &mut Vec<String>) -> (Vec<Entry>, Vec<Vec<usize>>) {
    let (mut entries, mut origins) = (Vec::<Entry>::new(), Vec::<Vec<usize>>::new());
    let mut places = FxHashMap::default();
    for (row, entry) in rows.into_iter().enumerate() {
        let place = *places.entry(entry.identity()).or_insert(entries.len());
        let Some(first) = entries.get_mut(place) else {
            entries.push(entry);
            origins.push(vec![row]);
            continue;
        };
        let differs = |field: &&str| {
            first
                .value(field)
                .zip(entry.value(field))
                .is_some_and(|(a, b)| a.to_string() != b.to_string())
        };
        if let Some(field) = Entry::FIELDS
            .into_iter()
            .filter(|field| !["name", "id", "printing", "count", "tags", "traits"].contains(field))
            .find(differs)
        {
            remarks.push(format!(
                "{} is listed twice with a different `{field}`; the first is used",
                first.name
            ));
        }
        first.add_copies(&entry);
        origins[place].push(row);
    }
    (entries, origins)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deck::Text;

    fn fault(text: &str) -> String {
        Deck::read(&Source::new("d.toml", text), &Overlay::default())
            .unwrap_err()
            .to_string()
    }

    #[test]
    fn each_mistake_names_its_line_and_cause() {
        let card = |field: &str| format!("game = 'ashes'\n[[cards]]\nname = 'A'\n{field}\n");
        let cases = [
            (
                card("cuont = 4"),
                "d.toml, line 4: unknown field `cuont`; did you mean `count`?",
            ),
            (
                card("count = -1"),
                "d.toml, line 4: `count` must be a whole number from 0 to 10000, not -1",
            ),
            (
                card("count = 'four'"),
                "d.toml, line 4: `count` must be a whole number from 0 to 10000, not 'four'",
            ),
            (
                card("cost = 'ilusion'"),
                "d.toml, line 4: unknown dice type `ilusion`; did you mean `illusion`?",
            ),
            (
                card("zone = 'sid'"),
                "d.toml, line 4: unknown zone `sid`; did you mean `side`?",
            ),
            (
                card("min = 4\nmax = 2"),
                "d.toml, line 4: `min` is 4, which is more than `max`, 2",
            ),
            (card("count = "), "d.toml, line 4: "),
            (
                "[[cards]]\ncount = 2".into(),
                "d.toml, line 1: a card needs a `name`",
            ),
            (
                "\ngame = 'magik'".into(),
                "d.toml, line 2: unknown game `magik`; did you mean `magic`?",
            ),
            (
                "shiny = 1\nformat = 99".into(),
                "d.toml, line 2: format 99 is newer",
            ),
            (
                "[rules]\nhealth = 0".into(),
                "d.toml, line 2: `health` must be a whole number from 1",
            ),
            (
                "game = 'ashes'\n[dice]\ntime = 60\ncharm = 41".into(),
                "d.toml, line 2: 101 dice are too many",
            ),
            (
                "cards = [{name='A', count=9000}, {name='B', count=1001}]".into(),
                "d.toml: 10001 cards are too many",
            ),
        ];
        for (text, message) in cases {
            assert!(fault(&text).starts_with(message), "{}", fault(&text));
        }
    }

    #[test]
    fn entries_add_up_by_zone_name_and_id() {
        let deck = Deck::from_toml(
            "Game = 'MAGIC'\nCards = [{name='Séance', count=2, tags=['A']}, {Name='seance', tags=['a', 'b'], x-art=1},
             {name='Seance', zone='Side'}, {name='Seance', id=7}, {name='Island', count=9, notes='mine'}]",
        );
        let cards: Vec<_> = deck
            .cards
            .iter()
            .map(|card| (card.count, card.entry.tags.join(" "), card.rows.clone()))
            .collect();
        assert_eq!(cards[0], (3, "A b".into(), vec![0, 1]));
        assert_eq!((deck.size(), deck.outside(), cards.len()), (13, 1, 4));
        assert!(deck.cards[3].is_land() && deck.cards[3].makes.len() == 1);
    }

    #[test]
    fn set_beats_rules_which_beat_the_game() {
        let source = Source {
            rules: Some(Text::new(
                "mine.toml",
                "based_on = 'vanilla'\nhand = 2\ndraw = 3\nhealth = 9",
            )),
            card_set: Some(Text::new(
                "set.toml",
                "cards = [{name='Imp', cost=2, attack=3}]",
            )),
            ..Source::new(
                "d.toml",
                "game='mine.toml'\nscale_copies=true\ncards=[{name='imp', count=2, attack=1}]\n[rules]\ndraw=2\nhealth=8",
            )
        };
        let overlay = Overlay {
            rules: vec![("health".into(), "7".into())],
            ..Overlay::default()
        };
        let deck = Deck::read(&source, &overlay).unwrap();
        assert_eq!(
            (
                deck.rules.hand,
                deck.rules.draw,
                deck.rules.health,
                deck.size()
            ),
            (2, 2, 7, 4)
        );
        assert_eq!(deck.cards[0].body(&deck.rules), Some((1, 4)));
    }
}
