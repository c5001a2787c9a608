//! Jobs of the usual size and of ten times that, through the binary on one thread: time and memory.

mod common;

use std::fs;
use std::path::Path;

use common::{decklab, is_wanted, median_time, mib, peak_mib};

const MULLIGANS: &str = "[mulligan]\nkeep = 'land = 2..5'\nhold = ['3 land', '[not land]']\n";

/// Four copies of each card, two cards in five of them lands, and questions that all differ.
fn magic(cards: usize, questions: usize) -> String {
    let card = |index: usize| {
        let fields = match index % 5 {
            colour @ 0..2 => format!("tags = ['land']\nmakes = '{}'", ["R", "G"][colour]),
            role => format!("tags = ['role{role}']\ncost = '{{{}}}{{R}}'", index % 4),
        };
        format!("[[cards]]\nname = 'Card {index}'\ncount = 4\n{fields}\n")
    };
    let question = |index: usize| {
        let (lands, role, turn) = (2 + index % 5, 2 + index % 3, 1 + index % 7);
        format!(
            "[[questions]]\nname = 'Q{index}'\nask = 'land >= {lands} and role{role} by turn {turn}'\n"
        )
    };
    let rows: String = (0..cards / 4)
        .map(card)
        .chain((0..questions).map(question))
        .collect();
    format!("game = 'magic'\n{MULLIGANS}{rows}")
}

/// Minions of four costs, in shares that `variety` picks.
fn vanilla(cards: usize, variety: usize) -> String {
    let card = |index: usize| {
        let cost = 1 + index % 4 + ((variety + 1) >> (index % 5) & 1) * 2;
        format!("[[cards]]\nname = 'Card {index}'\ncount = 4\ncost = {cost}\n")
    };
    format!(
        "game = 'vanilla'\nname = 'Deck {variety}'\n{}",
        (0..cards / 4).map(card).collect::<String>()
    )
}

/// A card set of minions near one curve, in which a deck has two copies each of the first fifteen.
fn card_set(cards: usize) -> String {
    let card = |index: usize| {
        let (cost, count) = (1 + index % 7, if index < 15 { 2 } else { 0 });
        let (attack, health) = (cost + index % 3, cost + index / 3 % 2);
        format!(
            "[[cards]]\nname = 'Card {index}'\ncount = {count}\ncost = {cost}\nattack = {attack}\nhealth = {health}\n"
        )
    };
    let rows: String = (0..cards).map(card).collect();
    format!("game = 'hearthstone'\n{rows}")
}

/// Writes the decks for jobs of `times` the usual size, and gives each job's name and command line.
fn jobs(home: &Path, times: usize) -> Vec<(String, String)> {
    let write = |name: &str, text: String| fs::write(home.join(name), text).unwrap();
    let (cards, questions, games, decks) = (60 * times, 10 * times, 1_000_000 * times, 3 * times);
    write("cards.toml", magic(cards, 10));
    write("questions.toml", magic(60, questions));
    write("army.toml", vanilla(cards, 0));
    write("set.toml", card_set(40 * times));
    let field: Vec<String> = (0..decks).map(|deck| format!("{deck}.toml")).collect();
    field
        .iter()
        .enumerate()
        .for_each(|(variety, name)| write(name, vanilla(20, variety)));
    let mut jobs = vec![
        (
            format!("10 questions of {cards} cards"),
            "odds cards.toml".into(),
        ),
        (
            format!("{questions} questions of 60 cards"),
            "odds questions.toml".into(),
        ),
        (
            format!("20,000 solitaire games, {cards} cards"),
            "odds cards.toml role2 --played --games 20000".into(),
        ),
        (
            format!("50,000 duels, {cards} cards"),
            "duel army.toml army.toml --games 50000".into(),
        ),
        (
            format!("{times} million duels"),
            format!("duel aggro control --games {games}"),
        ),
        (
            format!("meta of {decks} decks, 2,000 games a pair"),
            format!("meta {} --games 2000", field.join(" ")),
        ),
    ];
    for command in ["check", "lands", "mulligan"] {
        let name = format!("{command}, {cards} cards");
        jobs.push((name, format!("{command} cards.toml")));
    }
    for command in ["build", "explore"] {
        let name = format!("{command}, a set of {} cards", 40 * times);
        jobs.push((name, format!("{command} set.toml")));
    }
    jobs
}

fn main() {
    if !is_wanted() {
        return;
    }
    let home = tempfile::tempdir().unwrap();
    for times in [1, 10] {
        for (name, line) in jobs(home.path(), times) {
            let arguments: Vec<&str> = line
                .split(' ')
                .chain(["--seed", "1", "--threads", "1"])
                .collect();
            let command = || decklab(home.path(), &arguments);
            let start = std::time::Instant::now();
            let (peak, watched) = (peak_mib(command()), start.elapsed());
            // Watching the memory disturbs only a short run.
            let time = if watched.as_millis() < 500 {
                median_time(command(), 5)
            } else {
                watched
            };
            println!("{name:42} {time:9.1?}  {}", mib(peak));
        }
    }
}
