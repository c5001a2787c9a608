//! Each game's turn, as its preset has it.

use super::*;

/// The first turn on which a question holds, for a deck whose cards all start in the hand.
fn first_turn(game: &str, cards: &str, question: &str) -> Option<u32> {
    let text = format!("game = '{game}'\nrules = {{hand = 20, prizes = 0}}\ncards = [{cards}]");
    let deck = Deck::from_toml(&text);
    let query = Query::new(&deck, question, Scope::Game).unwrap();
    let (setup, query) = (setup(&deck, Seat::First), &query);
    (1..=8).find(|&turn| {
        let mut run = Run::new(&setup, Some(Goal { query, turn }));
        run.play(1, 0, turn);
        run.answer(query, turn) == Some(true)
    })
}

#[test]
fn a_stage_is_skipped_but_not_on_the_first_turn() {
    let cards = "{name='Seed', tags=['basic']}, {name='Tonic', requires=['target']},
        {name='Oak', tags=['pokemon'], requires=['evolve Shoot'], effects=['or evolve Seed, discard Tonic: nothing']}";
    assert_eq!(first_turn("pokemon", cards, "Oak in play"), Some(2));
}

#[test]
fn only_an_early_supporter_is_played_on_the_first_turn() {
    let cards = "{name='Seed', tags=['basic']}, {name='Late', tags=['supporter']}, {name='Keen', tags=['supporter', 'early']}";
    assert_eq!(first_turn("pokemon", cards, "cast(Keen)"), Some(1));
    assert_eq!(first_turn("pokemon", cards, "cast(Late)"), Some(2));
}

#[test]
fn a_limit_by_name_holds_for_all_copies() {
    let pots = |limit| format!("{{name='Pot', count=3, requires=['{limit}']}}");
    let turn = |limit| first_turn("yugioh", &pots(limit), "cast(Pot) = 3");
    assert_eq!(
        [turn("free"), turn("once a turn by name")],
        [Some(1), Some(3)]
    );
}

#[test]
fn a_song_takes_one_singer_whose_ink_is_dry() {
    let cards = "{name='Lark', cost=1, tags=['character', 'uninkable']}, {name='Ink', count=8, cost=20},
        {name='Song', count=2, cost=20, tags=['uninkable'], effects=['or exert character: nothing']}";
    assert_eq!(first_turn("lorcana", cards, "cast(Song)"), Some(2));
    assert_eq!(first_turn("lorcana", cards, "cast(Song) = 2"), Some(3));
}

#[test]
fn forfeited_mana_is_missing_until_the_cap_makes_it_up() {
    let turn = |price: &str, cost: u32| {
        let cards =
            format!("{{name='Bolt', cost=0, requires=['{price}']}}, {{name='Giant', cost={cost}}}");
        first_turn("onepiece", &cards, "cast(Bolt) by turn 2 and cast(Giant)")
    };
    // The first player has 1, 3, 5, 7, 9 and then 10.
    assert_eq!(turn("free", 5), Some(3));
    assert_eq!(turn("forfeit 1 mana", 5), Some(4));
    assert_eq!(turn("forfeit 3 mana", 10), Some(7));
    assert_eq!(turn("forfeit 4 mana", 1), None);
}

#[test]
fn a_leader_is_in_play_and_its_life_is_set_aside() {
    let cards = "{name='Cap', zone='leader'}, {name='Order', cost=1, requires=['if [leader and named(Cap)] in play']}";
    assert_eq!(first_turn("onepiece", cards, "cast(Order)"), Some(1));
    let text = "game = 'onepiece'\ncards = [{name='Cap', zone='leader', numbers={life=4}}, {name='Crew', count=50}]";
    assert_eq!(Deck::from_toml(text).rules.prizes, 4);
}
