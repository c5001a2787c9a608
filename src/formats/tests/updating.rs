use super::open;
use crate::deck::{Deck, Edit, Source, Zone};
use crate::formats::{Import, NextStep, Summary, Update, to_deck_file};

fn between(open: &Deck, pasted: &Deck) -> Option<Update> {
    Update::between(open, pasted, &[])
}

fn mine() -> Deck {
    Deck::from_toml(
        "game = 'commander'\ncards = [{name='Tuya', zone='leader'}, {name='Opt', count=4}, {name='Thief // Theft'},
         {name='Zap', tags='burn'}, {name='Elf'}, {name='Idea', count=0}, {name='Later', zone='maybe'}]",
    )
}

#[test]
fn a_newer_list_changes_only_what_differs() {
    let update = between(
        &mine(),
        &open("1 Tuya\n3 opt\n1 Thief\n1 Elf\n2 Imp\n\n1 Zap").unwrap(),
    )
    .unwrap();
    assert_eq!((&update.counts, &update.remove), (&vec![(1, 3)], &vec![3]));
    let added: Vec<_> = update
        .add
        .iter()
        .map(|card| (card.name.as_str(), card.zone, card.tags.len()))
        .collect();
    assert_eq!(added, [("Imp", Zone::Main, 0), ("Zap", Zone::Side, 1)]);
    assert_eq!(
        update.headline(),
        "1 count changed, 2 cards added, 1 card removed"
    );
    assert!(between(&mine(), &mine()).unwrap().is_empty());
}

#[test]
fn another_game_or_other_cards_are_another_deck() {
    for list in [
        "4 Opt\n1 Zap\n1 Imp\n1 Orc",
        "Game: lorcana\n4 Opt\n1 Zap\n1 Elf\n1 Thief",
    ] {
        assert_eq!(between(&mine(), &open(list).unwrap()), None, "{list}");
    }
}

#[test]
fn dice_and_a_first_five_come_along_only_if_the_list_has_them() {
    let deck = open("Phoenixborn: Mira\n3 A ff\n3 B\n10 time").unwrap();
    let update = between(
        &deck,
        &open("Phoenixborn: Mira\n3 A\n3 B ff\n10 charm").unwrap(),
    )
    .unwrap();
    assert_eq!(
        (update.first, update.dice.unwrap()[1]),
        (vec![(1, false), (2, true)], 10)
    );
    assert!(
        between(&deck, &open("3 A\n3 B").unwrap())
            .unwrap()
            .is_empty()
    );
}

#[test]
fn the_summary_says_what_was_read_and_what_to_do() {
    let import = Import {
        format: "Ashes text",
        ..Import::default()
    };
    let summary = Summary::new(&open("Phoenixborn: Mira\n3 A\n10 time").unwrap(), &import);
    assert_eq!(
        summary.headline(),
        "Read Ashes text as Ashes: 1 leader, 3 main, 10 dice"
    );
    assert_eq!(
        summary.next[..2],
        [
            NextStep::FetchPool {
                pool: "ashes".into(),
                untyped: 3
            },
            NextStep::ChooseFirstFive
        ]
    );
    assert_eq!(
        NextStep::for_deck(&open("Pokémon: 1\n1 Mew").unwrap())[..2],
        [
            NextStep::FetchPool {
                pool: "pokemon".into(),
                untyped: 0
            },
            NextStep::TagBasics {
                tag: "basic".into()
            }
        ]
    );
    assert_eq!(
        NextStep::for_deck(&open("99 Island\n1 Swamp").unwrap())[0],
        NextStep::ChooseLeader
    );
    assert_eq!(
        NextStep::for_deck(&open("4 Opt #key").unwrap()),
        [NextStep::ChooseGame]
    );
    let (pasted, _) =
        crate::formats::to_deck_file("the paste", "Commander\n1 Krenko\nDeck\n99 Mountain", None)
            .unwrap();
    assert_eq!(crate::deck::Deck::from_toml(&pasted).name, "Krenko");
}

#[test]
fn pasted_cells_change_the_fields_that_they_have_columns_for() {
    let file = "game = 'hearthstone'\ncards = [{name='Imp', count=2, cost=1, attack=2, health=1, keywords=['rush']},
        {name='Orc', count=2, cost=3, attack=3, health=3}]";
    let (source, deck) = (Source::new("d", file), Deck::from_toml(file));
    let cells = "Name\tAttack\tKeywords\tTags\nImp\t3\t\t\nOrc\t3\t\tkey\n";
    let (pasted, import) = to_deck_file("", cells, None).unwrap();
    let update =
        Update::between(&deck, &Deck::from_toml(&pasted), &import.unwrap().columns).unwrap();
    assert_eq!(update.headline(), "1 card changed, 1 tag added");
    let mut edit = Edit::new(&source, &deck).unwrap();
    update.apply(&mut edit);
    let after = Deck::from_toml(&edit.finish().deck.text);
    let imp = &after.cards[0].entry;
    assert_eq!(
        (imp.count, imp.attack, imp.health, &imp.keywords),
        (Some(2), Some(3), Some(1), &None)
    );
    assert!(after.cards[1].has_tag("key"));
}
