//! What can be added to a duel's report: bots compared, graphs, card impact and games to replay.

use serde_json::{Map, Value, json};

use super::{shown, win_rate_json};
use crate::lab::duel::{
    BotTable, CardImpact, Graphs, Impact, Match, Measure, Replay, TurnPoint, Wanted,
};
use crate::report::{Report, Table};
use crate::stats::{Figure, percent};
use crate::syntax::plural;

pub fn add_bot_table(report: &mut Report, duel: &Match, bots: &BotTable) {
    let [a, b] = duel.names();
    report.paragraph(format!(
        "How often {a} (A) beats {b} (B), by the bots that play them"
    ));
    let mut table = Table::new(["A", "B", "wins", "going first", "going second", "verdict"]);
    let mut rows = Vec::new();
    for (pair, rate) in &bots.rows {
        let names = pair.map(|bot| bot.name().to_owned());
        let figures = [rate.overall, rate.first, rate.second].map(shown);
        table.row(
            names
                .iter()
                .cloned()
                .chain(figures)
                .chain([rate.verdict().short().into()]),
        );
        let mut row = Map::from_iter([("bots".to_owned(), json!(names))]);
        row.extend(win_rate_json(rate));
        rows.push(Value::Object(row));
    }
    report.table(table);
    let balanced = bots.rows.iter().filter(|(_, rate)| rate.balanced).count();
    report.line(format!(
        "The match is balanced for {balanced} of {} of bots.",
        plural(bots.rows.len(), "pair")
    ));
    report.set("by_bots", rows);
}

pub fn add_graphs(report: &mut Report, duel: &Match, graphs: &Graphs) {
    let [a, b] = duel.names();
    report.paragraph(format!("{a} (A) and {b} (B) after each of their own turns"));
    report.line("Means over the games that got so far; mana and cards are totals spent.");
    let columns = ["mana", "cards", "board", "health"]
        .into_iter()
        .flat_map(|what| [format!("{what} A"), "B".into()]);
    let mut table = Table::new(
        ["turn".to_owned(), "games".to_owned()]
            .into_iter()
            .chain(columns),
    );
    for column in (3..table.headings.len()).step_by(2) {
        table.spell_out(column, table.headings[column - 1].replace(" A", " B"));
    }
    let turns = [0, 1].map(|player| graphs.usual_turns(player));
    for turn in 0..turns[0].len().max(turns[1].len()) {
        let points = turns.map(|turns| turns.get(turn));
        let games = points
            .iter()
            .flatten()
            .map(|point| point.games)
            .max()
            .unwrap_or(0);
        let means = Measure::ALL.into_iter().flat_map(|measure| {
            points.map(|point| {
                point.map_or("-".into(), |point| {
                    format!("{:.1}", point.mean(measure).value)
                })
            })
        });
        table.row(
            [(turn + 1).to_string(), games.to_string()]
                .into_iter()
                .chain(means),
        );
    }
    report.table(table);
    report.paragraph("Game lengths");
    report.table(lengths(graphs));
    report.set(
        "by_turn",
        graphs
            .turns
            .iter()
            .map(|turns| curves_json(turns))
            .collect::<Vec<_>>(),
    );
    report.set("lengths", graphs.lengths.clone());
}

fn curves_json(turns: &[TurnPoint]) -> Value {
    let point = |(turn, point): (usize, &TurnPoint)| {
        let mut object = Map::from_iter([
            ("turn".to_owned(), json!(turn + 1)),
            ("games".to_owned(), json!(point.games)),
        ]);
        for measure in Measure::ALL {
            let (key, mean) = (measure.name().replace(' ', "_"), point.mean(measure));
            object.insert(key.clone(), mean.value.into());
            object.insert(key + "_margin", mean.margin.into());
        }
        Value::Object(object)
    };
    turns.iter().enumerate().map(point).collect()
}

fn lengths(graphs: &Graphs) -> Table {
    const MOST_ROWS: usize = 24;
    const LONGEST_BAR: u64 = 40;
    let shortest = graphs
        .lengths
        .iter()
        .position(|&games| games > 0)
        .unwrap_or(0);
    let seen = &graphs.lengths[shortest..];
    let width = seen.len().div_ceil(MOST_ROWS).max(1);
    let bins: Vec<u64> = seen.chunks(width).map(|bin| bin.iter().sum()).collect();
    let tallest = bins.iter().copied().max().unwrap_or(0).max(1);
    let mut table = Table::new(["player-turns", "games", ""]);
    for (bin, &games) in bins.iter().enumerate() {
        let from = shortest + bin * width;
        let label = if width == 1 {
            from.to_string()
        } else {
            format!("{from} to {}", from + width - 1)
        };
        let share = if games == 0 {
            "-".into()
        } else {
            Figure::share(games as f64, graphs.games).percent()
        };
        table.row([
            label,
            share,
            "█".repeat(((games * LONGEST_BAR + tallest / 2) / tallest) as usize),
        ]);
    }
    table
}

pub fn add_impact(report: &mut Report, duel: &Match, impact: &Impact) {
    let rate = |figure: Option<Figure>| figure.map_or("-".into(), shown);
    for (player, name) in duel.names().into_iter().enumerate() {
        let wins = percent(impact.win_rates[player].value);
        report.paragraph(format!(
            "The cards of {name}, which wins {wins} of these {}",
            plural(impact.games, "game")
        ));
        let mut table = Table::new(["card", "copies", "when drawn", "when played", "swapped out"]);
        for card in &impact.cards[player] {
            let change = card.swapped_out.map_or("-".into(), |change| {
                format!(
                    "{:+.1} ±{:.1}",
                    change.value * 100.0,
                    (change.margin * 100.0).max(0.1)
                )
            });
            table.row([
                card.name.clone(),
                card.copies.to_string(),
                rate(card.when_drawn),
                rate(card.when_played),
                change,
            ]);
        }
        report.table(table);
    }
    report.line("Swapped out: the points of win rate gained when other cards of the deck take");
    report.line("its place in the same games. The strongest card is first. Long games draw and");
    report.line("play more cards, which sways the other two rates.");
    let cards = |cards: &Vec<CardImpact>| cards.iter().map(card_json).collect::<Value>();
    report.set("impact_games", impact.games);
    report.set("impact", impact.cards.iter().map(cards).collect::<Value>());
}

fn card_json(card: &CardImpact) -> Value {
    let mut object = Map::from_iter([
        ("name".to_owned(), json!(card.name)),
        ("count".to_owned(), json!(card.copies)),
    ]);
    for (key, figure) in [
        ("when_drawn", card.when_drawn),
        ("when_played", card.when_played),
        ("swapped_out", card.swapped_out),
    ] {
        object.insert(key.into(), figure.map(|figure| figure.value).into());
        object.insert(
            format!("{key}_margin"),
            figure.map(|figure| figure.margin).into(),
        );
    }
    Value::Object(object)
}

/// `command` shows a game once its index is put at the end.
pub fn add_replays(
    report: &mut Report,
    duel: &Match,
    found: &[(Wanted, Option<Replay>)],
    command: &str,
) {
    report.paragraph(format!(
        "Games to watch, from the side of {}",
        duel.names()[0]
    ));
    let mut table = Table::new(["game", "index", "turns", "winner"]);
    let mut rows = Vec::new();
    for (wanted, replay) in found {
        let words = wanted.words(duel);
        let winner = replay
            .and_then(|replay| replay.finish.winner)
            .map(|winner| duel.names()[winner]);
        table.row(match replay {
            Some(Replay { index, finish }) => [
                words.clone(),
                index.to_string(),
                finish.turns.to_string(),
                winner.unwrap_or("nobody").into(),
            ],
            None => [
                words.clone(),
                "-".into(),
                "-".into(),
                "(no such game)".into(),
            ],
        });
        rows.push(json!({
            "game": words,
            "index": replay.map(|replay| replay.index),
            "turns": replay.map(|replay| replay.finish.turns),
            "winner": winner,
            "command": replay.map(|replay| format!("{command} {}", replay.index)),
        }));
    }
    report.table(table);
    if let Some((wanted, replay)) = found
        .iter()
        .find_map(|(wanted, replay)| Some((wanted, (*replay)?)))
    {
        report.line(format!(
            "To watch one, give its index. For \"{}\":",
            wanted.words(duel)
        ));
        report.line(format!("  {command} {}", replay.index));
    }
    report.set("replays", rows);
}
