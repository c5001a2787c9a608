use proptest::prelude::*;

use super::*;
use crate::syntax::selector::Selector;

fn action(text: &str) -> Action {
    Effect::parse(text).unwrap().steps.remove(0).action
}

#[test]
fn every_example_parses() {
    for example in EXAMPLES.iter().chain(&DUEL_EXAMPLES) {
        assert!(Effect::parse(example).is_ok(), "{example}");
    }
    for example in PRICE_EXAMPLES {
        assert!(Price::parse(example).is_ok(), "{example}");
    }
    assert_eq!(action("Buff +1/+2"), action("buff 1/2 friendly minion"));
    for (short, long) in [
        ("damage 3 any", "damage 3 to enemy character"),
        ("damage 3 face", "damage 3 enemy players"),
        ("destroy minion", "destroy enemy minion"),
        ("destroy enemies", "destroy all enemy minions"),
        ("destroy all", "destroy all minions"),
        ("heal 2", "heal 2 you"),
        ("buff 2/0 this turn", "buff 2/0 minion for the turn"),
        ("freeze", "give frozen to enemy minion"),
        (
            "buff 1/0 another random minion",
            "buff 1/0 1 random other friendly minions",
        ),
    ] {
        assert_eq!(action(short), action(long), "{short}");
    }
}

#[test]
fn a_line_has_a_time_prices_and_steps() {
    let text = "back each turn, pay 2 life, if turn >= 2: scry 2, then draw 1 unless land in hand";
    let effect = Effect::parse(text).unwrap();
    assert!(effect.back);
    assert_eq!(effect.when, When::EachTurn);
    assert!(matches!(effect.prices[..], [Price::Life(2), Price::If(_)]));
    let condition = effect.steps[1].condition.as_ref().unwrap();
    assert_eq!(condition.count.of, Counted::InHand);
    assert!(condition.bound.holds(0) && !condition.bound.holds(1));
    let amounts = effect.amounts.iter().map(|(_, span)| &text[span.clone()]);
    assert_eq!(amounts.collect::<Vec<_>>(), ["2", "2", "1"]);
}

#[test]
fn a_word_of_the_language_is_still_a_tag_where_it_was_one() {
    for tag in ["to", "all", "then", "if", "hand", "rest", "cards", "next"] {
        for form in ["search", "search for", "dig 3 for"] {
            let (Action::Move(take) | Action::Dig { take, .. }) = action(&format!("{form} {tag}"))
            else {
                panic!("{form} {tag}");
            };
            assert!(matches!(take.only, Some(Selector::Name(name)) if name.text == tag));
            assert_eq!((take.count, take.to), (1, Place::Hand));
        }
    }
    let Action::Move(any) = action("search to top") else {
        panic!("a search moves cards");
    };
    assert_eq!((any.only, any.to), (None, Place::Top));
}

#[test]
fn a_mistake_gets_a_caret_and_advice() {
    let cases = [
        ("damage 3 minoin", "minoin", "did you mean `minion`?"),
        ("destory all", "destory", "`destroy`"),
        ("destroy face", "face", "only minions"),
        ("damage 1 random enemy minoin", "minoin", "`minion`"),
        ("damage 2 friendly face", "friendly", "`player`"),
        ("give tuant", "tuant", "`taunt`"),
        ("silence", "", "a target"),
        ("freeze minion for the turn", "for the turn", "stats"),
        ("while in play: draw 1", "draw 1", "`buff` or `give`"),
        ("while in play: buff 1/1", "buff 1/1", "all that fit"),
        ("when any minion sings: draw 1", "sings", "`dies`"),
        ("opponent drwas 1", "drwas", "`draws`"),
        (
            "dearer 1 enemy spell if turn > 2",
            "if",
            "no count or condition",
        ),
        ("deal 3", "deal", "`damage 3 any`"),
        ("tap, pay {1}{Q}: draw 1", "{Q}", "no mana symbol"),
        ("tpa: add {G}", "tpa", "`tap`"),
        ("put 2", "", "`on top`"),
        ("draw 1 if land >= 2", "", "`in play`"),
        ("boost land {G}{G}", "{G}{G}", "one mana"),
        ("search land to plya", "plya", "`play`"),
    ];
    for (text, place, advice) in cases {
        let mistake = Effect::parse(text).unwrap_err();
        assert_eq!(&text[mistake.span.clone()], place, "{text}");
        assert!(mistake.message.contains(advice), "{}", mistake.message);
    }
    let misplaced = Price::parse("discard 1, tap").unwrap_err();
    assert!(misplaced.message.contains("`effects`"));
}

#[test]
fn a_drawback_is_told_from_a_gain() {
    let drawbacks = |text| {
        let effect = Effect::parse(text).unwrap();
        Vec::from_iter(
            effect
                .drawbacks
                .iter()
                .map(|&place| effect.amounts[place].0),
        )
    };
    let text = "pay 1, 2 times: damage 3 you, damage 4 face, opponent draws 5, opponent discards 6, \
                buff -7/0 minion, set attack 8 minion, lose 9 mana next turn, heal 10";
    assert_eq!(drawbacks(text), [1, 3, 5, 8, 9]);
}

proptest! {
    #[test]
    fn a_mistake_in_any_mix_of_the_words_points_into_the_text(
        picks in prop::collection::vec(any::<prop::sample::Index>(), 0..8),
    ) {
        let words: Vec<&str> = EXAMPLES.iter().chain(&DUEL_EXAMPLES).flat_map(|line| line.split(' ')).collect();
        let text = picks.iter().map(|pick| *pick.get(&words)).collect::<Vec<_>>().join(" ");
        for mistake in [Effect::parse(&text).err(), Price::parse(&text).err()].iter().flatten() {
            prop_assert!(text.get(mistake.span.clone()).is_some());
        }
    }
}
