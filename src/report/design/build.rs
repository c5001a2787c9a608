//! The best deck against a field, and the metagame of a card set.

use serde_json::{Value, json};

use super::common::{about, no_verdict, played, rate_row, rate_table};
use super::meta::{add_standings, equilibrium_in_words};
use crate::deck::{Card, Deck};
use crate::lab::design::{Built, CardRole, Exploration, Field, Nerf};
use crate::report::duel::with_rate;
use crate::report::{Cell, Report, Table, cells, json};
use crate::syntax::{listed, plural};

pub fn build(field: &Field, built: &Built) -> Report {
    let mut report = about(field, &built.plan);
    report.warnings.extend_from_slice(&built.warnings);
    let names = listed(field.decks.iter().map(|deck| &deck.name));
    report.prose(format!("The best deck found against {names}"));
    report.line(played(&built.plan, built.plan.games, "match"));
    report.table(list_table(&built.deck));
    report.table(built_table(field, built));
    let usual = "The search never saw these games. It is local: a better deck may exist.";
    report.prose(no_verdict(built.rates.iter().map(|(_, rate)| rate)).unwrap_or(usual.into()));
    report.set_all(built_json(built));
    report
}

pub fn built_table(field: &Field, built: &Built) -> Table {
    let mut table = rate_table(&["against"], &[]);
    for (opponent, rate) in &built.rates {
        table.row(rate_row(
            cells![field.name(*opponent)],
            rate.by_seat(),
            Vec::new(),
        ));
    }
    table.row(rate_row(cells!["the field"], built.by_seat, Vec::new()));
    table
}

fn played_cards(deck: &Deck) -> impl Iterator<Item = &Card> {
    deck.main()
        .map(|(_, card)| card)
        .filter(|card| card.count > 0)
}

fn cost(card: &Card) -> Option<u32> {
    card.cost.as_ref().map(|cost| cost.total())
}

pub fn list_table(deck: &Deck) -> Table {
    let mut table = Table::new(["copies", "card", "cost"]);
    for card in played_cards(deck) {
        table.row(cells![card.entry.count(), card.name(), cost(card)]);
    }
    table
}

fn list_json(deck: &Deck) -> Value {
    let card = |card: &Card| json!({ "name": card.name(), "count": card.entry.count() });
    played_cards(deck).map(card).collect()
}

fn built_json(built: &Built) -> Value {
    let against = built.rates.iter();
    let against = against.map(|(deck, rate)| with_rate(json!({ "deck": deck }), rate));
    json::merged([
        json!({ "cards": list_json(&built.deck), "against": against.collect::<Value>() }),
        json::win_rates(built.by_seat),
    ])
}

pub fn explore(found: &Exploration) -> Report {
    let Exploration { field, meta, .. } = found;
    let mut report = about(field, &meta.plan);
    let (cards, decks) = (
        plural(found.cards.len(), "card"),
        plural(field.decks.len(), "deck"),
    );
    report.line(format!("The metagame of {cards}, from {decks}"));
    report.line(played(&meta.plan, meta.plan.games, "match"));
    add_standings(&mut report, field, meta);
    report.prose(format!(
        "{} {}",
        equilibrium_in_words(field, meta),
        reply_in_words(found)
    ));
    report.table(role_table(found).keyed(2));
    for sentence in roles_in_words(found) {
        report.prose(sentence);
    }
    for nerf in found.cards.iter().flat_map(|role| &role.nerfs) {
        let (change, strength) = (&nerf.change, Cell::change(nerf.strength));
        report.wrapped(
            format!("Fix: {change} brings its strength to {strength}."),
            ["", "  "],
        );
    }
    report.prose(
        "Strength: the points of win rate that a copy adds to a random deck, at its cost. Rank: the \
         places that the margins allow. Played: the share of the metagame that plays it. A deck's column gives its copies.",
    );
    let role_json = |(rank, role): (u32, &CardRole)| {
        let own = json!({
            "name": role.card.name(), "rank": rank, "rank_range": role.ranks, "cost": role.cost(),
            "played": role.played, "copies": role.copies,
            "fixes": role.nerfs.iter().map(nerf_json).collect::<Value>(),
        });
        json::merged([own, json::named("strength", role.strength)])
    };
    report.set_all(json!({
        "lists": field.decks.iter().map(list_json).collect::<Value>(),
        "settled": found.is_settled(),
        "best_reply": found.reply.as_ref().map(built_json),
        "cards": (1..).zip(&found.cards).map(role_json).collect::<Value>(),
        "outliers": found.outliers().map(|role| role.card.name()).collect::<Value>(),
    }));
    report
}

fn nerf_json(Nerf { change, strength }: &Nerf) -> Value {
    let own = json!({ "field": change.field, "from": change.from, "to": change.to });
    json::merged([own, json::named("strength", *strength)])
}

pub fn reply_in_words(found: &Exploration) -> String {
    let Some(reply) = &found.reply else {
        return "The best reply to these decks is not known yet.".into();
    };
    if let Some(words) = no_verdict(reply.rates.iter().map(|(_, rate)| rate)) {
        return words;
    }
    let meaning = if found.is_settled() {
        "so the metagame has settled"
    } else {
        "so the metagame has not settled: more replies would change it"
    };
    let wins = Cell::chance(reply.by_seat[0]);
    format!("The best reply that is left wins {wins}, {meaning}.")
}

/// Each card, the strongest first, with its copies in each deck that has a share.
pub fn role_table(found: &Exploration) -> Table {
    let decks: Vec<&Deck> = found.played().into_iter().map(|(deck, _)| deck).collect();
    let mut headings = cells!["#", "card", "cost", "strength", "rank", "played"];
    headings.extend(decks.iter().map(|deck| Cell::from(&deck.name)));
    let mut table = Table::new(headings);
    for (rank, role) in (1..).zip(&found.cards) {
        let strength = role.strength.map(Cell::change);
        let mut row = cells![
            rank,
            role.card.name(),
            role.cost(),
            strength,
            role.ranks.map(|[best, worst]| match best == worst {
                true => best.to_string(),
                false => format!("{best} to {worst}"),
            }),
            Cell::chance(role.played)
        ];
        for deck in &decks {
            let held = played_cards(deck).find(|card| card.key == role.card.key);
            row.push(held.map(|card| card.entry.count()).into());
        }
        table.row(row);
    }
    table
}

/// The cards that stand out, that every deck plays, and that none does.
pub fn roles_in_words(found: &Exploration) -> Vec<String> {
    const MOST_NAMED: usize = 12;
    let played = |share: f64| found.cards.iter().filter(move |role| role.played == share);
    let all_play = match found.played().len() {
        1 => "The one deck with a share plays",
        _ => "Every deck plays",
    };
    let groups: [(&str, Vec<&CardRole>); 3] = [
        ("Far stronger than the rest", found.outliers().collect()),
        (all_play, played(1.0).collect()),
        ("No deck plays", played(0.0).rev().collect()),
    ];
    let mut sentences = Vec::new();
    for (heading, roles) in groups.into_iter().filter(|(_, roles)| !roles.is_empty()) {
        let mut names: Vec<String> = roles.iter().map(|role| role.card.name().into()).collect();
        if names.len() > MOST_NAMED {
            names.truncate(MOST_NAMED - 1);
            names.push(format!("{} more", roles.len() - names.len()));
        }
        sentences.push(format!("{heading}: {}.", listed(names)));
    }
    sentences
}
