use crate::deck::{Deck, Edit, Overlay, Source};
use crate::lab::advice::{LandAdvice, lands, with_bench};
use crate::lab::odds::{Setting, tune};
use crate::stats::Progress;

/// Mana bases of the kinds that win tournaments, as a count and the land's fields. The first is the basic land.
const SHOCK: &str = "effects=['tapped unless pay 2 life']";
const BASES: [&[(u32, &str, &str)]; 2] = [
    &[
        (4, "name='Island'", ""),
        (4, "name='Mountain'", ""),
        (4, "name='Vents', tags=['land'], makes='UR'", SHOCK),
        (
            4,
            "name='Canal', tags=['land'], makes='UR'",
            "effects=['tapped unless land <= 2 in play']",
        ),
        (
            4,
            "name='Reef', tags=['land'], makes='UR'",
            "effects=['tap: add {C}', 'tap, pay 1 life: add {U/R}']",
        ),
    ],
    &[
        (3, "name='Mountain', traits=['mountain']", ""),
        (2, "name='Island', traits=['island']", ""),
        (
            3,
            "name='Vents', tags=['land'], makes='UR', traits=['island', 'mountain']",
            SHOCK,
        ),
        (
            4,
            "name='Delta', tags=['land'], makes='UR'",
            "effects=['tap, pay 1 life, sacrifice this: search is(island) to play']",
        ),
        (
            4,
            "name='Mesa', tags=['land'], makes='UR'",
            "effects=['tap, pay 1 life, sacrifice this: search is(mountain) to play']",
        ),
        (
            4,
            "name='Falls', tags=['land'], makes='UR'",
            "effects=['tapped unless [is(island) or is(mountain)] in play']",
        ),
    ],
];
const SPELLS: &str = "{name='Bolt', count=12, copies=99, cost='{R}'}, {name='Peek', count=12, copies=99, cost='{U}'},
    {name='Denial', count=8, copies=99, cost='{U}{U}'}, {name='Drake', count=8, copies=99, cost='{1}{R}{R}'}";

pub fn magic(cards: &str) -> String {
    format!("game = 'magic'\ncards = [{cards}]")
}

/// Wrecked, the lands of two colours have a count of 0, and the basic land takes their places.
fn list(base: &[(u32, &str, &str)], is_wrecked: bool) -> String {
    let duals: u32 = base
        .iter()
        .filter(|land| !land.2.is_empty())
        .map(|land| land.0)
        .sum();
    let row = |(place, &(count, fields, effects)): (usize, &(u32, &str, &str))| match effects {
        "" => format!(
            "{{{fields}, count={}}}",
            count + duals * u32::from(is_wrecked && place == 0)
        ),
        _ => format!(
            "{{{fields}, {effects}, count={}}}",
            count * u32::from(!is_wrecked)
        ),
    };
    let lands: Vec<String> = base.iter().enumerate().map(row).collect();
    magic(&format!("{}, {SPELLS}", lands.join(", ")))
}

fn advise(file: &str, games: u64) -> LandAdvice {
    let setting = Setting {
        games: Some(games),
        ..Setting::default()
    };
    let deck = with_bench(&Deck::from_toml(file), None, &[]);
    lands(&deck, &setting, &Progress::default(), &mut |_| {}).unwrap()
}

#[test]
fn a_wrecked_mana_base_gets_back_to_within_a_point() {
    for base in BASES {
        let own = advise(&list(base, false), 6_000).score.unwrap().value;
        let wrecked = advise(&list(base, true), 6_000);
        assert!(wrecked.score.unwrap().value < own - 0.1, "{wrecked:?}");
        assert!(
            wrecked.after.unwrap().value > own - 0.01,
            "{own} {wrecked:?}"
        );
    }
}

#[test]
fn needs_are_karstens() {
    // His table for 60 cards, 2022. His keep rule is a little stricter than the usual one.
    for (cost, published) in [
        ("{U}", 14),
        ("{1}{U}", 13),
        ("{U}{U}", 21),
        ("{1}{U}{U}", 18),
        ("{2}{U}{U}", 16),
        ("{U}{U}{U}", 23),
    ] {
        let file = magic(&format!(
            "{{name='Island', count=10}}, {{name='Swamp', count=15, min=15}}, {{name='Spell', count=35, cost='{cost}'}}"
        ));
        let blue = &advise(&file, 60).colours[0];
        assert!(
            blue.sources == 10 && blue.needed.abs_diff(published) <= 1,
            "{cost}: {blue:?}"
        );
    }
}

#[test]
fn karstens_best_curve_wants_about_26_lands() {
    for lands in [20, 26] {
        let spare = 26 - lands;
        let counts = [3, 10 + spare / 3, 10 + spare / 3, 7 + spare / 3, 4];
        let spells = (1..)
            .zip(counts)
            .map(|(cost, count)| format!("{{name='Drop {cost}', count={count}, cost={cost}}}"));
        let file = magic(&format!(
            "{{name='Forest', count={lands}}}, {}",
            spells.collect::<Vec<_>>().join(", ")
        ));
        let count = advise(&file, 12_000).count.unwrap();
        assert!(
            count.now == lands && (24..=28).contains(&count.best),
            "{count:?}"
        );
    }
}

#[test]
fn swaps_keep_to_bounds_and_spare_what_cannot_be_seen() {
    let file = magic(
        "{name='Mountain', count=17, min=12}, {name='Vault', count=4, tags=['land'], makes='C'},
         {name='Den', count=3, tags=['land'], makes='R', text='{T}: Add {R}.\\n{3}{R}: It becomes a creature.'},
         {name='Vents', count=1, zone='maybe', max=2, tags=['land'], makes='UR', effects=['tapped unless pay 2 life']},
         {name='Peek', count=24, copies=99, cost='{U}'}, {name='Bolt', count=12, copies=99, cost='{R}'}"
            .replace("text='", "text=\"")
            .replace("creature.'", "creature.\"")
            .as_str(),
    );
    let advice = advise(&file, 3_000);
    let life = |name: &str| {
        advice
            .swaps
            .iter()
            .find(|swap| swap.add == name)
            .unwrap()
            .life
    };
    assert_eq!([life("Vents"), life("Island")], [2, 0]);

    let (source, deck) = (Source::new("test.toml", &file), Deck::from_toml(&file));
    let mut edit = Edit::new(&source, &deck).unwrap();
    advice.fix().unwrap().apply(&deck, &mut edit);
    let fixed = Deck::read(&edit.finish(), &Overlay::default()).unwrap();
    let counts: Vec<_> = fixed
        .main()
        .filter(|(_, card)| card.is_land())
        .map(|(_, card)| (card.name(), card.count))
        .collect();
    assert_eq!(
        counts,
        [
            ("Mountain", 12),
            ("Vault", 4),
            ("Den", 3),
            ("Vents", 2),
            ("Island", 3)
        ]
    );
}

const CAVERN: &str = "name='Cavern', tags=['land'], makes='WUBRGC', effects=['tap: add {C}', 'tap: add any for creature']";

#[test]
fn mana_for_creatures_is_a_source_for_creatures_alone() {
    let advise_on = |kind: &str| {
        let file = magic(&format!(
            "{{name='Wastes', count=12, min=12}}, {{{CAVERN}, count=12, copies=12, min=12}},
             {{name='Spell', count=36, copies=99, tags=['{kind}'], cost='{{1}}{{U}}'}}"
        ));
        let advice = advise(&file, 300);
        (advice.colours[0].sources, advice.score.unwrap().value > 0.7)
    };
    assert_eq!(
        ["creature", "instant"].map(advise_on),
        [(12, true), (0, false)]
    );
}

#[test]
fn tune_offers_mana_for_creatures_only_to_a_deck_with_creatures() {
    let is_offered = |kind: &str| {
        let cards = magic(&format!(
            "{{name='Island', count=12}}, {{name='Mountain', count=12, min=8}}, {{{CAVERN}, count=0, max=4}},
             {{name='Spell', count=36, copies=99, tags=['{kind}'], cost='{{U}}{{U}}{{R}}'}}"
        ));
        let deck = Deck::from_toml(&format!("questions = [{{ask = 'pay(Spell)'}}]\n{cards}"));
        let setting = Setting {
            turn: 3,
            ..Setting::default()
        };
        let tuning = tune(&deck, &setting, &Progress::default()).unwrap();
        tuning.swaps.iter().any(|swap| swap.add == 2)
    };
    assert_eq!(["creature", "instant"].map(is_offered), [true, false]);
}

#[test]
fn the_scores_follow_the_best_policy() {
    let cards =
        magic("{name='Island', count=24}, {name='Spell', count=36, copies=99, cost='{2}{U}'}");
    let score = |ask: &str| {
        let file = format!("questions = [{{ask = '{ask}'}}]\n{cards}\n[mulligan]\npolicy = 'best'");
        advise(&file, 600).score.unwrap().value
    };
    assert!(score("land >= 3") > score("land <= 2") + 0.3);
}
