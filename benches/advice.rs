//! How long advice takes on one core, from the start of the process to its end.

mod common;

use common::{decklab, is_wanted, median_time, mib, peak_mib};

const FOUR_GROUPS: &str = "format = 1
game = 'GAME'
questions = [{ask = 'A and B and C >= 2 and Land >= 3'}]
cards = [{name = 'A', count = 4}, {name = 'B', count = 4}, {name = 'C', count = 10, copies = 60},
         {name = 'Land', count = 22, copies = 60}, {name = 'Other', count = 20, copies = 60}]
";

/// Three colours in single copies, with too many Forests, and three questions for each 100 cards.
fn singletons(cards: usize) -> String {
    let colour = |number: usize| ["W", "U", "G"][number % 3];
    let card = |index: usize| {
        let (one, other) = (colour(index / 8), colour(index / 8 + 1));
        let fields = match index % 8 {
            0 | 1 => return "[[cards]]\nname = 'Forest'\n".to_owned(),
            2 if index % 16 == 2 => format!("tags = ['land']\nmakes = '{one}{other}'"),
            2 => format!("tags = ['land']\nmakes = '{one}{other}'\ntapped = true"),
            3 if index % 16 == 3 => format!("tags = ['ramp']\ncost = 2\nmakes = '{one}'"),
            4 => format!("tags = ['draw']\ncost = '{{2}}{{{one}}}'\neffects = ['draw 2']"),
            5 => format!("cost = '{{{}}}{{{one}}}{{{other}}}'", index % 5),
            _ => format!("cost = '{{{}}}{{{one}}}'", index % 5),
        };
        format!("[[cards]]\nname = 'Card {index}'\n{fields}\n")
    };
    let question = |index: usize| {
        let (lands, role, turn) = (2 + index % 3, ["ramp", "draw"][index % 2], 3 + index / 6);
        format!("[[questions]]\nask = 'land >= {lands} and {role} by turn {turn}'\n")
    };
    let questions = (0..3 * cards / 100).map(question);
    let rows: String = (0..cards).map(card).chain(questions).collect();
    format!("game = 'magic'\n{rows}")
}

/// Each command line, and the runs that its median is taken of.
const CASES: [(&str, usize); 11] = [
    ("mulligan london.toml --turn 4", 21),
    ("mulligan replace.toml --turn 4", 21),
    ("mulligan commander --played", 3),
    ("check commander", 5),
    ("lands commander", 3),
    ("mulligan 100.toml", 5),
    ("mulligan 1000.toml", 5),
    ("check 100.toml", 3),
    ("check 1000.toml", 3),
    ("lands 100.toml", 3),
    ("lands 1000.toml", 3),
];

fn main() {
    if !is_wanted() {
        return;
    }
    let home = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("london.toml", FOUR_GROUPS.replace("GAME", "magic")),
        ("replace.toml", FOUR_GROUPS.replace("GAME", "lorcana")),
        ("100.toml", singletons(100)),
        ("1000.toml", singletons(1_000)),
    ] {
        std::fs::write(home.path().join(name), text).unwrap();
    }
    for (line, runs) in CASES {
        let options = ["--threads", "1", "--seed", "1"];
        let arguments: Vec<&str> = line.split(' ').chain(options).collect();
        let command = || decklab(home.path(), &arguments);
        let (time, peak) = (median_time(command(), runs), peak_mib(command()));
        println!("{line:32} {time:9.1?}  {}", mib(peak));
    }
}
