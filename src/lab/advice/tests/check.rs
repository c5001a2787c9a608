use super::lands::magic;
use crate::deck::Deck;
use crate::lab::advice::{Finding, Fix, Remedy, Topic, check, with_bench};
use crate::lab::odds::Setting;
use crate::stats::Progress;

fn findings(file: &str) -> Vec<Finding> {
    let deck = Deck::from_toml(file);
    let benched = with_bench(&deck, None, &[]);
    check(
        &deck,
        &benched,
        &Setting::default(),
        &Progress::default(),
        &mut |_| {},
    )
    .unwrap()
}

/// Sixty cards: these lands, and spells at costs 2, 3 and 4 of which the last are blue.
fn curve(lands: &[(u32, &str)], blue: &str) -> String {
    let spells = 60 - lands.iter().map(|(count, _)| count).sum::<u32>();
    let lands: String = lands
        .iter()
        .map(|(count, name)| format!("{{name='{name}', count={count}}},"))
        .collect();
    magic(&format!(
        "{lands} {{name='Bear', count={}, copies=99, cost='{{1}}{{G}}'}}, {{name='Boar', count={third}, copies=99, cost='{{2}}{{G}}'}},
         {{name='Drake', count={third}, copies=99, cost='{blue}'}}",
        spells - 2 * (spells / 3),
        third = spells / 3,
    ))
}

#[test]
fn each_fault_comes_first_and_a_sound_deck_is_told_so() {
    let sound = curve(&[(25, "Forest")], "{4}");
    let tagged = |game: &str, tag: &str, count: u32, size: u32| {
        format!(
            "game = '{game}'\ncards = [{{name='One', count={count}, copies=99, cost=1, tags=['{tag}']}},
             {{name='Rest', count={}, copies=99, cost=5}}]",
            size - count
        )
    };
    for (file, topic, words) in [
        (sound.clone(), Topic::Sound, "This deck is sound"),
        (
            curve(&[(22, "Forest"), (3, "Island")], "{3}{U}"),
            Topic::Colour,
            "Too few blue sources: 3",
        ),
        (
            curve(&[(14, "Forest")], "{4}"),
            Topic::LandCount,
            "Too few lands",
        ),
        (
            curve(&[(42, "Forest")], "{4}"),
            Topic::LandCount,
            "Too many lands",
        ),
        (
            format!("{sound}\n[mulligan]\nkeep = 'land = 0'"),
            Topic::KeepRule,
            "the usual rule",
        ),
        (
            format!("{sound}\n[mulligan]\nkeep = 'lnad'"),
            Topic::KeepRule,
            "did you mean `land`",
        ),
        (
            sound.replace("copies=99, cost='{4}'", "cost='{4}'"),
            Topic::Illegal,
            "Drake has 11 copies; the limit is 4",
        ),
        (
            magic("{name='Forest', count=24}, {name='Bear', count=36, copies=99}"),
            Topic::NotUnderstood,
            "pool fetch magic",
        ),
        (
            tagged("pokemon", "basic", 5, 60),
            Topic::TooFew,
            "Too few Basics: with 5, only 47% of opening hands",
        ),
        (
            tagged("yugioh", "starter", 6, 40),
            Topic::TooFew,
            "Add 6 to reach 85%",
        ),
        (
            tagged("yugioh", "starter", 14, 40),
            Topic::Sound,
            "14 starters, which are enough",
        ),
        (
            tagged("yugioh", "brick", 14, 40),
            Topic::NotUnderstood,
            "Tag them `starter`",
        ),
        (
            magic("{name='Forest', count=24}, {name='Bear', count=34, copies=99, cost=2}"),
            Topic::Illegal,
            "needs at least 60. Add 2",
        ),
        (
            tagged("lorcana", "song", 14, 60)
                .replace("cost=1,", "")
                .replace(", cost=5", ""),
            Topic::NotUnderstood,
            "cost",
        ),
        (
            tagged("generic", "key", 4, 60),
            Topic::NotUnderstood,
            "game is not known",
        ),
        (
            format!("questions = [{{ask = 'Drake in opener'}}]\n{sound}"),
            Topic::KeepRule,
            "Better mulligans would raise",
        ),
        (String::new(), Topic::Illegal, "The deck is empty"),
    ] {
        let found = findings(&file);
        assert!(
            found[0].topic == topic && found[0].text.contains(words),
            "{found:#?}\n{file}"
        );
        assert_eq!(
            found[0].remedy.is_none(),
            topic == Topic::Sound,
            "{found:#?}"
        );
    }
}

#[test]
fn too_few_lands_are_mended_in_the_decks_own_colours() {
    let found = findings(&curve(&[(10, "Forest"), (5, "Island")], "{3}{U}"));
    let count = found
        .iter()
        .find(|finding| finding.topic == Topic::LandCount)
        .unwrap();
    let Some(Remedy::Fix(Fix::Counts(changes))) = &count.remedy else {
        panic!("{count:?}");
    };
    let [(_, forests), (_, islands)] = changes[..] else {
        panic!("{changes:?}");
    };
    assert!(
        islands >= 2 && (forests - 2 * islands).abs() <= 1,
        "{changes:?}"
    );
}

#[test]
fn no_fault_is_named_that_unknown_cards_could_explain() {
    let is_faulted = |mystery: &str| {
        let file = magic(&format!(
            "{{name='Forest', count=14}}, {{name='Mystery', count=9, copies=9{mystery}}},
             {{name='Boar', count=37, copies=99, cost='{{1}}{{G}}'}}"
        ));
        let found = findings(&file);
        found
            .iter()
            .any(|finding| finding.topic == Topic::LandCount)
    };
    assert_eq!([", cost=3", ""].map(is_faulted), [true, false]);
}

#[test]
fn a_card_that_no_land_pays_for_is_named_once_unless_another_puts_it_into_play() {
    let rare = |effects: &str| {
        let file = magic(&format!(
            "{{name='Island', count=25, min=25}}, {{name='Show', count=32, copies=99, cost='{{2}}{{U}}', effects=[{effects}]}},
             {{name='Angel', count=3, tags=['creature'], cost='{{4}}{{W}}{{B}}{{G}}'}}"
        ));
        let found = findings(&file).into_iter();
        found
            .filter(|finding| finding.topic == Topic::RarelyPaid)
            .count()
    };
    assert_eq!(["", "'put creature into play'"].map(rare), [1, 0]);
}

#[test]
fn a_headline_is_the_first_sentence_whatever_the_names() {
    let found = findings(
        "game = 'pokemon'\ncards = [{name='Mr. Mime', count=60, tags=['basic', 'pokemon']}]",
    );
    assert_eq!(
        found[0].headline(),
        "Mr. Mime has 60 copies; the limit is 4."
    );
}
