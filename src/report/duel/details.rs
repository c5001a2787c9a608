//! What can be added to a duel's report: bots compared, graphs, card impact and games to replay.

use serde_json::{Value, json};

use super::with_rate;
use crate::lab::duel::{
    BotTable, CardImpact, Graphs, Impact, Match, Measure, Replay, TurnPoint, Wanted,
};
use crate::report::{Cell, Report, Table, Unit, cells, json};
use crate::stats::Figure;
use crate::syntax::plural;

pub fn bot_table(bots: &BotTable) -> Table {
    let mut table = Table::new(["A", "B", "wins", "going first", "going second", "verdict"]);
    for ([a, b], rate) in &bots.rows {
        let [overall, first, second] = rate.by_seat().map(Cell::chance);
        let verdict = rate.verdict().short();
        table.row(cells![a.name(), b.name(), overall, first, second, verdict]);
    }
    table
}

pub fn add_bot_table(report: &mut Report, duel: &Match, bots: &BotTable) {
    let [a, b] = duel.names();
    report.paragraph(format!(
        "How often {a} (A) beats {b} (B), by the bots that play them"
    ));
    report.table(bot_table(bots));
    let balanced = bots.rows.iter().filter(|(_, rate)| rate.balanced).count();
    let pairs = plural(bots.rows.len(), "pair");
    report.line(format!(
        "The match is balanced for {balanced} of {pairs} of bots."
    ));
    let rows = bots.rows.iter();
    let rows = rows.map(|([a, b], rate)| with_rate(json!({ "bots": [a.name(), b.name()] }), rate));
    report.set("by_bots", rows.collect::<Value>());
}

pub fn add_graphs(report: &mut Report, duel: &Match, graphs: &Graphs) {
    let [a, b] = duel.names();
    report.paragraph(format!("{a} (A) and {b} (B) after each of their own turns"));
    report.line("Means over the games that got so far; mana and cards are totals spent.");
    report.table(turn_table(graphs));
    report.paragraph("Game lengths");
    report.table(length_table(graphs));
    let curves = graphs.turns.iter().map(|turns| curves_json(turns));
    report.set("by_turn", curves.collect::<Value>());
    report.set("lengths", graphs.lengths.clone());
}

fn turn_table(graphs: &Graphs) -> Table {
    let mut headings = cells!["turn", "games"];
    for what in ["mana", "cards", "board", "health"] {
        let of_b = Cell::short("B", format!("{what} B"));
        headings.extend(cells![format!("{what} A"), of_b]);
    }
    let mut table = Table::new(headings);
    let turns = [0, 1].map(|player| graphs.usual_turns(player));
    for turn in 0..turns[0].len().max(turns[1].len()) {
        let points = turns.map(|turns| turns.get(turn));
        let games = points.iter().flatten().map(|point| point.games).max();
        let mut row = cells![turn + 1, games];
        for measure in Measure::ALL {
            let mean = |point: &TurnPoint| Cell::figure(point.mean(measure), Unit::Decimals(1));
            row.extend(points.map(|point| Cell::from(point.map(mean)).brief()));
        }
        table.row(row);
    }
    table
}

fn curves_json(turns: &[TurnPoint]) -> Value {
    let point = |(turn, point): (u32, &TurnPoint)| {
        let own = json!({ "turn": turn, "games": point.games });
        let mean = |what: Measure| json::named(&what.name().replace(' ', "_"), point.mean(what));
        json::merged([own].into_iter().chain(Measure::ALL.map(mean)))
    };
    (1..).zip(turns).map(point).collect()
}

fn length_table(graphs: &Graphs) -> Table {
    const MOST_ROWS: usize = 24;
    const LONGEST_BAR: u64 = 40;
    let shortest = graphs.lengths.iter().take_while(|&&n| n == 0).count();
    let seen = &graphs.lengths[shortest..];
    let width = seen.len().div_ceil(MOST_ROWS).max(1);
    let bins: Vec<u64> = seen.chunks(width).map(|bin| bin.iter().sum()).collect();
    let tallest = bins.iter().copied().fold(1, u64::max);
    let no_heading = Cell::Drawing(String::new());
    let mut table = Table::new(cells!["player-turns", "games", no_heading]);
    for (from, games) in (shortest..).step_by(width).zip(bins) {
        let label: Cell = match width {
            1 => from.into(),
            _ => format!("{from} to {}", from + width - 1).into(),
        };
        let share = Cell::chance(Figure::share(games as f64, graphs.games)).brief();
        let bar = "█".repeat(((games * LONGEST_BAR + tallest / 2) / tallest) as usize);
        table.row(cells![
            label,
            (games > 0).then_some(share),
            Cell::Drawing(bar)
        ]);
    }
    table
}

pub fn impact_table<'a>(cards: impl IntoIterator<Item = &'a CardImpact>) -> Table {
    let mut table = Table::new(["card", "copies", "when drawn", "when played", "swapped out"]);
    for card in cards {
        table.row(cells![
            &card.name,
            card.copies,
            card.when_drawn.map(Cell::chance),
            card.when_played.map(Cell::chance),
            card.swapped_out.map(Cell::change),
        ]);
    }
    table
}

pub fn add_impact(report: &mut Report, duel: &Match, impact: &Impact) {
    let games = plural(impact.games, "game");
    for (player, name) in duel.names().into_iter().enumerate() {
        let wins = Cell::chance(impact.win_rates[player]).brief();
        report.paragraph(format!(
            "The cards of {name}, which wins {wins} of these {games}"
        ));
        report.table(impact_table(&impact.cards[player]));
    }
    report.prose(
        "Swapped out: the points of win rate gained when other cards of the deck take its place in \
         the same games. The strongest card is first. Long games draw and play more cards, which \
         sways the other two rates.",
    );
    let cards = |cards: &Vec<CardImpact>| cards.iter().map(card_json).collect::<Value>();
    report.set("impact_games", impact.games);
    report.set("impact", impact.cards.iter().map(cards).collect::<Value>());
}

fn card_json(card: &CardImpact) -> Value {
    json::merged([
        json!({ "name": card.name, "count": card.copies }),
        json::named("when_drawn", card.when_drawn),
        json::named("when_played", card.when_played),
        json::named("swapped_out", card.swapped_out),
    ])
}

/// `command` shows a game once its index is put at the end.
pub fn add_replays(
    report: &mut Report,
    duel: &Match,
    found: &[(Wanted, Option<Replay>)],
    command: &str,
) {
    let names = duel.names();
    report.paragraph(format!("Games to watch, from the side of {}", names[0]));
    let mut table = Table::new(["game", "index", "turns", "winner"]);
    let mut rows = Vec::new();
    let mut example = None;
    for (wanted, replay) in found {
        let game = wanted.words(duel);
        let index = replay.map(|replay| replay.index);
        let turns = replay.map(|replay| replay.finish.turns);
        let winner = replay.and_then(|replay| Some(names[replay.finish.winner?]));
        let command = index.map(|index| format!("{command} {index}"));
        let no_winner = replay.map_or("(no such game)", |_| "nobody");
        table.row(cells![&game, index, turns, winner.unwrap_or(no_winner)]);
        rows.push(json!({
            "game": game, "index": index, "turns": turns, "winner": winner, "command": command,
        }));
        example = example.or(Some(game).zip(command));
    }
    report.table(table);
    if let Some((game, command)) = example {
        report.line(format!("To watch one, give its index. For \"{game}\":"));
        report.line(format!("  {command}"));
    }
    report.set("replays", rows);
}
