use super::*;
use crate::deck::{Deck, Entry, Keyword, Overlay, Source, Text};
use crate::lab::duel::{Bot, Match, WinRate, win_rate};
use crate::stats::{Figure, Progress};
use crate::syntax::Problem;
use crate::syntax::effect::{Action, EXAMPLES, Effect};

const AGGRO: &str = include_str!("../../../decks/aggro.toml");
const CONTROL: &str = include_str!("../../../decks/control.toml");
const HS_CARDS: &str = include_str!("../../../decks/hs-cards.toml");
const HS_DECKS: [&str; 3] = [
    include_str!("../../../decks/hs-aggro.toml"),
    include_str!("../../../decks/hs-midrange.toml"),
    include_str!("../../../decks/hs-control.toml"),
];
const GIANT: &str = "\n[[cards]]\nname = 'Giant'\ncount = 2\ncost = 1\nattack = 9\nhealth = 9\n";

fn source(text: &str) -> Source {
    Source {
        card_set: Some(Text::new("hs-cards.toml", HS_CARDS)),
        ..Source::new("test.toml", text)
    }
}

fn deck(text: &str) -> Deck {
    Deck::read(&source(text), &Overlay::default()).unwrap()
}

fn article() -> [Deck; 2] {
    [AGGRO, CONTROL].map(deck)
}

fn field(texts: &[&str]) -> Field {
    Field::new(texts.iter().map(|text| deck(text)).collect()).unwrap()
}

fn plan(games: u64) -> Plan {
    Plan {
        bots: [Bot::Race; 2],
        seed: 7,
        games,
    }
}

/// A match played by itself, as `duel` would.
fn alone(duel: Result<Match, Problem>, plan: &Plan) -> WinRate {
    win_rate(
        &duel.unwrap(),
        plan.seed,
        plan.games,
        &Progress::default(),
        &mut |_| {},
    )
    .unwrap()
}

fn swept(decks: &[Deck; 2], overs: &[&str], games: u64) -> Result<Sweep, Problem> {
    let axes = overs
        .iter()
        .map(|over| Axis::parse(over, decks))
        .collect::<Result<Vec<_>, _>>()?;
    sweep(
        decks.each_ref(),
        &axes,
        &plan(games),
        &Progress::default(),
        &mut |_| {},
    )
}

fn balanced(field: &Field) -> Balance {
    balance(
        field,
        &Goal::default(),
        &plan(4_000),
        &Progress::default(),
        &mut |_| {},
    )
    .unwrap()
}

fn sideboarded(field: &Field, hate: &Hate, games: u64) -> Result<Sideboarding, Problem> {
    sideboard(field, hate, &plan(games), &Progress::default(), &mut |_| {})
}

#[test]
fn every_listed_variable_reads_back_and_takes_its_usual_values() {
    for decks in [article(), [HS_DECKS[0], HS_DECKS[1]].map(deck)] {
        for variable in Variable::all(&decks) {
            let axis = Axis::usual(variable.clone(), &decks);
            assert!((4..=14).contains(&axis.values.len()), "{axis}");
            assert_eq!(Axis::parse(&axis.to_string(), &decks).as_ref(), Ok(&axis));
            for value in axis.values {
                let mut changed = decks.clone();
                variable.apply(value, &mut changed).unwrap();
                assert_eq!(variable.value(&changed), Some(value), "{variable}");
            }
        }
    }
}

#[test]
fn a_shared_card_changes_in_both_decks_but_its_count_in_one() {
    let after = |name: &str| {
        let mut decks = [AGGRO; 2].map(deck);
        Variable::parse(name, &decks)
            .unwrap()
            .apply(7.0, &mut decks)
            .unwrap();
        decks.map(|deck| {
            let card = &deck.cards[deck.find_card("Raider").unwrap()];
            (card.body(&deck.rules).unwrap().0, card.count)
        })
    };
    assert_eq!(after("card.raider.attack"), [(7, 4), (7, 4)]);
    assert_eq!(after("card.Raider.count"), [(5, 7), (5, 4)]);
    assert_eq!(after("b.card.Raider.count"), [(5, 4), (5, 7)]);
    assert_eq!(after("A.Card.Raider.Attack"), [(7, 4), (5, 4)]);
}

#[test]
fn a_bad_variable_is_refused_with_its_cause() {
    let decks = [HS_DECKS[0], HS_DECKS[1]].map(deck);
    let cases: [(&[&str], &str); 11] = [
        (&["helth=1..2"], "did you mean `health`"),
        (&["coin=0..1"], "not a number"),
        (&["health=0..5"], "from 1"),
        (&["card.Sprak.cost=1..2"], "did you mean `Spark`"),
        (&["card.Spark.cots=1..2"], "did you mean `cost`"),
        (&["card.Spark.attack=1..2"], "is a spell"),
        (&["card.Spark.cost=1..2:0.5"], "not `1.5`"),
        (&["card.Spark.count=9999..9999"], "from 0 to 9972"),
        (&["health", "health"], "twice"),
        (&["health=1..999", "hand=1..999"], "too many"),
        (&["health", "hand", "draw"], "one variable or two"),
    ];
    for (overs, cause) in cases {
        let problem = swept(&decks, overs, 2).unwrap_err();
        assert!(problem.cause.contains(cause), "{overs:?}: {problem}");
    }
}

#[test]
fn each_point_of_a_sweep_is_the_duel_of_its_settings() {
    let sweep = swept(&article(), &["ratio=1..4:0.5", "draw=1..2"], 300).unwrap();
    assert!(
        sweep
            .points
            .iter()
            .enumerate()
            .any(|(index, point)| point.same_as < index)
    );
    for (index, point) in sweep.points.iter().enumerate() {
        let rules = ["ratio", "draw"]
            .iter()
            .zip(&point.values)
            .map(|(rule, value)| (rule.to_string(), value.to_string()));
        let overlay = Overlay {
            rules: rules.collect(),
            ..Overlay::default()
        };
        let [a, b] = [AGGRO, CONTROL].map(|text| Deck::read(&source(text), &overlay).unwrap());
        assert_eq!(
            point.rate,
            alone(Match::new(&a, &b, sweep.plan.bots), &sweep.plan)
        );
        assert_eq!(
            point.rate,
            alone(sweep.duel(article().each_ref(), index), &sweep.plan)
        );
    }
}

#[test]
fn a_sweep_fills_in_every_point_at_once_and_can_be_cancelled() {
    let (decks, progress, mut rounds) = (article(), Progress::default(), Vec::new());
    let axes = [Axis::parse("health", &decks).unwrap()];
    let result = sweep(
        decks.each_ref(),
        &axes,
        &plan(u64::MAX / 100),
        &progress,
        &mut |sweep| {
            assert!(
                sweep
                    .points
                    .iter()
                    .all(|point| point.rate.games == sweep.points[0].rate.games)
            );
            rounds.push(sweep.points[0].rate.games);
            if rounds.len() == 2 {
                progress.cancel();
            }
        },
    );
    assert!(
        result.is_err() && rounds.len() == 2 && 0 < rounds[0] && rounds[0] < rounds[1],
        "{rounds:?}"
    );
}

#[test]
fn each_task_of_the_article_starts_unsolved_and_has_a_solution() {
    let solutions = [vec![2.5..=5.0], vec![0.0..=1.25], vec![]];
    for (task, solution) in SCENARIOS
        .iter()
        .filter(|scenario| scenario.is_task)
        .zip(solutions)
    {
        let mut decks = article();
        for deck in &mut decks {
            task.rules
                .iter()
                .for_each(|(rule, value)| deck.set_rule(rule, value).unwrap());
        }
        assert_eq!(
            SCENARIOS
                .iter()
                .filter(|other| other.is_task && other.fits(&decks[0].rules))
                .count(),
            1
        );
        assert!(
            !alone(
                Match::new(&decks[0], &decks[1], [Bot::Race; 2]),
                &plan(1_000)
            )
            .balanced,
            "{}",
            task.name
        );
        let ranges = |over| Sweep::balanced_ranges(&swept(&decks, &[over], 2_000).unwrap().points);
        assert_eq!(ranges("ratio=0..5:1.25"), solution, "{}", task.name);
        assert!(!ranges("ratio=0.5..2.5:2").is_empty(), "{}", task.name);
    }
}

#[test]
fn the_table_of_stats_marks_what_a_step_changed() {
    let [mut earlier, mut now] = article();
    earlier.set_rule("ratio", "1.5").unwrap();
    now.set_rule("ratio", "2").unwrap();
    let prices = prices(&now.rules, Some(&earlier.rules));
    assert_eq!(
        prices[..4]
            .iter()
            .map(|price| (price.stats, price.change))
            .collect::<Vec<_>>(),
        [(3, 1), (4, 1), (5, 0), (6, 0)]
    );
    assert!(prices[8].is_payable && !prices[9].is_payable);
}

#[test]
fn a_scan_needs_every_match_of_the_field_in_the_band() {
    let field = field(&[AGGRO, AGGRO, CONTROL]);
    let axis = Axis::parse("ratio=0..4:1.25", &field.decks).unwrap();
    let scan = scan(
        &field,
        &axis,
        &plan(1_000),
        &Progress::default(),
        &mut |_| {},
    )
    .unwrap();
    assert!(scan.matches.iter().all(|matches| matches[0].rate.balanced));
    assert_eq!(scan.balanced_ranges(), [2.5..=3.75]);
}

#[test]
fn an_overpowered_card_is_found_and_its_nerf_comes_first() {
    let field = field(&[CONTROL, &format!("{AGGRO}{GIANT}")]);
    let result = balanced(&field);
    let suspect = &result.suspects[0];
    assert_eq!((suspect.card.as_str(), suspect.deck), ("Giant", 1));
    assert_eq!(
        suspect.without.rate,
        alone(suspect.duel(&field, result.plan.bots), &result.plan)
    );
    assert!(
        result.fixes[0]
            .changes
            .iter()
            .all(|change| change.card == "Giant" && change.deck == 1)
    );
    assert!(result.fixes.len() > 1);
    for fix in &result.fixes {
        let fixed = fix.applied(&field).unwrap();
        assert_eq!(
            WinRate {
                check: None,
                ..fix.after[0].rate
            },
            alone(fixed.duel([0, 1], result.plan.bots), &result.plan)
        );
        let elsewhere = alone(
            fixed.duel([0, 1], result.plan.bots),
            &Plan {
                seed: 99,
                ..result.plan
            },
        );
        assert!(
            (elsewhere.overall.value - 0.5).abs() < 0.1 + elsewhere.overall.margin(),
            "{:?}",
            fix.words(&field)
        );
    }
}

/// Decks of one card, whose games all go the same way.
fn one_card(fields: &str) -> String {
    format!("game = 'vanilla'\n[rules]\nhealth = 20\n[[cards]]\ncount = 20\ncost = 2\n{fields}")
}

#[test]
fn a_fix_is_no_larger_than_it_must_be() {
    let [strong, weak] = [9, 2].map(|damage| {
        one_card(&format!(
            "name = 'Bolt'\neffects = ['damage {damage} face']"
        ))
    });
    let field = field(&[&strong, &weak]);
    let result = balanced(&field);
    let fix = result
        .fixes
        .iter()
        .find(|fix| {
            matches!(
                fix.changes[..],
                [Change {
                    deck: 0,
                    field: "effects",
                    ..
                }]
            )
        })
        .unwrap();
    let Change {
        from, to, entry, ..
    } = &fix.changes[0];
    assert_eq!(
        (from.as_str(), entry.effects.clone()),
        ("damage 9 face", Some(vec![to.clone()]))
    );
    let is_even = |damage: &u32| {
        let deck = deck(&strong.replace("damage 9", &format!("damage {damage}")));
        alone(
            Match::new(&deck, &field.decks[1], [Bot::Race; 2]),
            &plan(100),
        )
        .balanced
    };
    let damage = (1..9).rev().find(is_even).unwrap();
    assert_eq!(*to, format!("damage {damage} face"));
    assert_eq!(
        fix.words(&field),
        [format!("Untitled 1, Bolt: damage 9 → {damage}")]
    );
}

#[test]
fn the_search_admits_it_when_no_change_helps_or_none_is_needed() {
    let result = balanced(&field(&[
        &one_card("name = 'Bear'"),
        &one_card("name = 'Wish'\neffects = ['destroy all [wish]']"),
    ]));
    assert!(
        !result.is_balanced() && result.fixes.is_empty(),
        "{:?}",
        result.fixes
    );
    let result = balanced(&field(&[AGGRO, CONTROL]));
    assert!(result.is_balanced() && result.fixes.is_empty());
}

#[test]
fn the_bundled_decks_are_legal_and_beat_each_other_in_a_cycle() {
    let field = field(&HS_DECKS);
    assert!(field.decks.iter().all(|deck| deck.warnings().is_empty()) && field.warnings.is_empty());
    let meta = meta(&field, &plan(10_000), &Progress::default(), &mut |_| {}).unwrap();
    for (winner, loser) in [(0, 2), (2, 1), (1, 0)] {
        let wins = meta.rate(winner, loser).unwrap().overall.value;
        assert!(
            wins > 0.55,
            "{} wins {wins} against {}",
            field.name(winner),
            field.name(loser)
        );
    }
    assert_eq!(meta.cycles[0].decks, [0, 2, 1]);
    for Standing {
        share,
        share_range,
        against_equilibrium,
        ..
    } in &meta.standings
    {
        assert!(
            share_range
                .as_ref()
                .is_some_and(|range| *range.start() > 0.1 && range.contains(share))
        );
        assert!((against_equilibrium.value - 0.5).abs() < 1e-6);
    }
}

#[test]
fn the_bundled_card_set_has_every_keyword_and_kind_of_effect() {
    let cards = source("").set_entries(&deck(HS_DECKS[0]).rules).unwrap();
    let kind = |text: &str| {
        let effect = Effect::parse(text).unwrap().steps.remove(0).action;
        let aim = match &effect {
            Action::Affect(deed, whom, only) => {
                Some((std::mem::discriminant(deed), *whom, only.is_some()))
            }
            _ => None,
        };
        (std::mem::discriminant(&effect), aim)
    };
    let has = |test: &dyn Fn(&Entry) -> bool| cards.iter().any(test);
    for example in &EXAMPLES[..14] {
        assert!(
            has(&|card| card
                .effects
                .iter()
                .flatten()
                .any(|text| kind(text) == kind(example))),
            "{example}"
        );
    }
    for keyword in &Keyword::ALL[..7] {
        assert!(
            has(&|card| card.keywords.iter().flatten().any(|known| known == keyword)),
            "{keyword:?}"
        );
    }
}

#[test]
fn a_field_plays_under_the_first_decks_rules_and_sees_a_match_from_both_sides() {
    let field = field(&[AGGRO, &format!("{CONTROL}\n[rules]\ndraw = 2"), CONTROL]);
    assert_eq!(
        (field.name(1), field.decks[1].size(), field.warnings.len()),
        ("Control 2", 20, 1)
    );
    let meta = meta(&field, &plan(2_000), &Progress::default(), &mut |_| {}).unwrap();
    let (ours, theirs) = (
        meta.rate(2, 0).unwrap(),
        alone(field.duel([2, 0], [Bot::Race; 2]), &plan(2_000)),
    );
    assert!((ours.first.value - theirs.first.value).abs() < 0.05 && ours.first.value > 0.9);
    assert_eq!(meta.rate(1, 1), None);
}

#[test]
fn a_hate_card_pays_from_the_share_at_which_the_lists_break_even() {
    let (field, hate) = (
        field(&HS_DECKS),
        Hate {
            deck: 1,
            card: "mine warden".into(),
            copies: Some(1),
            ..Hate::default()
        },
    );
    let hate = Hate {
        replace: vec!["Crag Ram".into()],
        shares: vec![1.0, 3.0, 1.0],
        ..hate
    };
    let result = sideboarded(&field, &hate, 6_000).unwrap();
    assert_eq!((result.target, result.lists[1].deck.size()), (0, 30));
    assert_eq!(
        result.lists[1].rates[2],
        alone(result.duel(&field, 1, 2), &result.plan)
    );
    let Some(Pays::Above(Figure { value: share, .. })) = result.lists[1].pays else {
        panic!("{:?}", result.lists[1].pays)
    };
    let shares = [share, 0.75 * (1.0 - share), 0.25 * (1.0 - share)];
    let wins = |list: &HateList| {
        list.rates
            .iter()
            .zip(shares)
            .map(|(rate, share)| rate.overall.value * share)
            .sum::<f64>()
    };
    assert!((wins(&result.lists[0]) - wins(&result.lists[1])).abs() < 1e-9);
}

#[test]
fn a_hate_card_takes_the_place_of_the_least_useful_card() {
    let extra = "\n[[cards]]\nname = 'Brick'\ncount = 2\ncost = 50\n[[cards]]\nname = 'Hate'\ncost = 2\nzone = 'side'";
    let field = field(&[&format!("{AGGRO}{extra}"), CONTROL]);
    let hate = Hate {
        card: "Hate".into(),
        copies: Some(2),
        ..Hate::default()
    };
    let result = sideboarded(&field, &hate, 1_000).unwrap();
    let cuts: Vec<_> = result
        .lists
        .iter()
        .map(|list| (list.replaces.as_deref(), list.deck.size()))
        .collect();
    assert_eq!(
        (cuts, result.best()),
        (
            vec![(None, 22), (Some("Brick"), 22), (Some("Brick"), 22)],
            2
        )
    );

    // The copies that a deck has already count among those tried.
    let held = sideboarded(
        &field,
        &Hate {
            card: "Brick".into(),
            ..hate.clone()
        },
        10,
    )
    .unwrap();
    assert_eq!(
        (&held.lists[2].deck, held.lists[0].deck.size()),
        (&field.decks[0], 22)
    );

    let faults = [
        (
            Hate {
                shares: vec![1.0],
                ..hate.clone()
            },
            "one for each",
        ),
        (
            Hate {
                shares: vec![f64::NAN, 1.0],
                ..hate.clone()
            },
            "shares are numbers",
        ),
        (
            Hate {
                copies: Some(3),
                replace: vec!["Brick".into()],
                ..hate.clone()
            },
            "room for 2 copies",
        ),
        (
            Hate {
                replace: vec!["Hate".into()],
                ..hate.clone()
            },
            "no copy of Hate",
        ),
        (
            Hate {
                target: Some(2),
                ..hate
            },
            "only 2 decks",
        ),
    ];
    for (hate, cause) in faults {
        assert!(
            sideboarded(&field, &hate, 2)
                .unwrap_err()
                .cause
                .contains(cause),
            "{cause}"
        );
    }
}
