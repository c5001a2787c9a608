//! Seeded decks, policies and questions that reach every part of the language.

use crate::deck::Deck;
use crate::stats::{Generator, below};

fn one_of<T: Copy>(random: &mut Generator, choices: &[T]) -> T {
    choices[below(random, choices.len())]
}

/// A deck file of `size` cards in five entries, whose hands grow with `scale`.
pub fn deck(random: &mut Generator, size: usize, scale: usize) -> String {
    let kind = one_of(
        random,
        &[
            "none", "london", "london", "london", "replace", "replace", "redraw",
        ],
    );
    let hand = (2 + below(random, 3)) * scale;
    let mut file = format!(
        "[rules]\nmulligan='{kind}'\nhand={hand}\nhand_second={}\nfree_mulligans={}\nprizes={}\ndraw={}\n",
        hand + below(random, 2),
        below(random, 2),
        one_of(random, &[0, 0, 1, 2]),
        one_of(random, &[1, 1, 2]),
    );
    file += one_of(
        random,
        &[
            "",
            "",
            "",
            "",
            "",
            "",
            "must_hold=['a']\n",
            "must_hold=['b']\n",
            "chosen_hand=true\n",
        ],
    );
    let keep: Vec<String> = (0..one_of(random, &[0, 1, 1, 1, 2]))
        .map(|_| condition(random, 1, &[""]))
        .collect();
    file += &format!(
        "[mulligan]\nkeep={keep:?}\nlimit={}\n",
        one_of(random, &[0, 1, 2, 2, 3])
    );
    if below(random, 2) == 0 {
        let holding = |_| format!("{}{}", one_of(random, &["", "1 ", "2 "]), selector(random));
        file += &format!("hold={:?}\n", (0..2).map(holding).collect::<Vec<_>>());
    }
    let mut counts = [0; 5];
    (0..size).for_each(|_| counts[below(random, 5)] += 1);
    let tags = ["'a'", "'b', 'a'", "'land'", "'land', 'b'", ""];
    for (index, (count, tags)) in counts.into_iter().zip(tags).enumerate() {
        let makes = if tags.contains("land") {
            one_of(random, &["U", "G", "UG"])
        } else {
            ""
        };
        let (attack, first) = (below(random, 3), below(random, 3) == 0);
        file += &format!(
            "[[cards]]\nname='c{index}'\ncount={count}\ntags=[{tags}]\nmakes='{makes}'\nattack={attack}\nfirst={first}\n"
        );
        if index % 3 != 2 {
            file += &format!("numbers={{coins={}}}\n", one_of(random, &[0, 1, 2, 3, 5]));
        }
    }
    file
}

pub fn question(random: &mut Generator, deck: &Deck) -> String {
    let times = [
        "",
        "",
        "",
        " in opener",
        " by turn 2",
        " by turn 3",
        " in prizes",
    ];
    let times = &times[..times.len() - usize::from(deck.rules.prizes == 0)];
    match below(random, 4) {
        0 => format!(
            "{} given {}",
            condition(random, 2, times),
            condition(random, 1, times)
        ),
        _ => condition(random, 2, times),
    }
}

fn condition(random: &mut Generator, depth: usize, times: &[&str]) -> String {
    let form = if depth == 0 { 9 } else { below(random, 6) };
    let mut part = || condition(random, depth - 1, times);
    match form {
        0 | 1 => format!("({} and {})", part(), part()),
        2 => format!("({} or not {})", part(), part()),
        3 => format!("2 of ({}, {}, {})", part(), part(), part()),
        _ => term(random, times),
    }
}

fn term(random: &mut Generator, times: &[&str]) -> String {
    let bound = one_of(
        random,
        &[
            "", "", " >= 2", " = 1", " <= 1", " = 1..2", " != 2", " > 2", " = 0",
        ],
    );
    let time = one_of(random, times);
    let test = match below(random, 9) {
        0 => format!("names({}){bound}", selector(random)),
        1 => format!(
            "combo({}, {} {})",
            selector(random),
            1 + below(random, 2),
            selector(random)
        ),
        2 if time != " in prizes" => {
            format!(
                "pay({})",
                one_of(random, &["{U}", "{U}{G}", "{1}{G}", "{U/G}{G}", "2"])
            )
        }
        3 => format!("sum(attack of {}){bound}", selector(random)),
        4 => format!(
            "sum(coins) {}",
            one_of(random, &[">= 4", "= 5", "= 3..7", "< 9"])
        ),
        _ => format!("{}{bound}", selector(random)),
    };
    format!("({test}{time})")
}

fn selector(random: &mut Generator) -> &'static str {
    one_of(
        random,
        &[
            "a",
            "b",
            "land",
            "c0",
            "[a or land]",
            "[not b]",
            "[attack <= 1]",
            "[coins != 2]",
            "[b and not land]",
        ],
    )
}
