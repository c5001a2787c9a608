//! What is special to each game's pool, seen in the decks that lists become.

use std::sync::Arc;

use serde_json::json;

use super::reduce;
use crate::deck::{Deck, Overlay, Pool, Source, Zone};
use crate::formats::{Reading, read};

pub const POKEMON: &str = fixture!("tcgdex.json");
pub const LORCANA: &str = fixture!("lorcanajson.json");
pub const ONE_PIECE: &str = fixture!("punk-records.json");

/// A list or a deck file, opened with a pool. The list's warnings are among its remarks.
fn open(pool: &str, text: &str) -> Deck {
    let catalog = reduce(pool.as_bytes()).unwrap();
    let mut reading = read("-", text, None).unwrap();
    if let Reading::List(list) = &mut reading {
        assert!(list.game().is_some() || catalog.knows(list));
        catalog.inform(list);
    }
    let (file, import) = reading.into_deck_file();
    let overlay = Overlay {
        pool: Some(Arc::new(catalog)),
        ..Overlay::default()
    };
    let mut deck = Deck::read(&Source::new("-", &file), &overlay).unwrap();
    deck.remarks
        .extend(import.into_iter().flat_map(|import| import.warnings));
    deck
}

/// Each card's name, tags, traits and numbers.
fn described(deck: &Deck) -> Vec<String> {
    let entries = deck.cards.iter().map(|card| &card.entry);
    entries
        .map(|card| {
            format!(
                "{}: {}; {}; {}",
                card.name,
                card.tags.join(" "),
                card.traits.join(", "),
                card.numbers
            )
        })
        .collect()
}

fn ids(deck: &Deck) -> Vec<(&str, &str)> {
    let entries = deck.cards.iter().map(|card| &card.entry);
    entries
        .map(|card| (&card.name[..], card.id.as_deref().unwrap_or_default()))
        .collect()
}

#[test]
fn a_pokemon_is_known_by_its_printing_and_a_trainer_by_its_latest_wording() {
    let deck = open(
        POKEMON,
        "Pokémon: 5\n1 Sprigling NEW 7\n1 Sprigling OLD 3\n1 Sprigling OLD-GG 6\n2 Thornback ex NEW 8\n1 Thornback EX PR-SW 250\n\n\
         Trainer: 2\n4 Field Notes OLD 91\n1 Gold Lure NEW 92\n\nEnergy: 2\n9 Basic {G} Energy SVE 1\n1 Fog Energy NEW 101\n",
    );
    assert_eq!(
        described(&deck),
        [
            "Sprigling: pokemon basic; grass, main-basic; hp 60, retreat 1",
            "Sprigling: pokemon basic; grass, main-basic; hp 40, retreat 1",
            "Sprigling: pokemon basic; grass, main-basic; hp 60, retreat 1",
            "Thornback ex: pokemon stage1; evolution, grass, ex, rule box, draw; hp 250",
            "Thornback EX: pokemon basic; grass, ex, rule box; hp 180",
            "Field Notes: trainer supporter; draw; ",
            "Gold Lure: trainer item; ace spec, searcher; ",
            "Basic {G} Energy: energy; basic energy, grass; ",
            "Fog Energy: energy; special energy; ",
        ]
    );
    let text = |card: usize| deck.cards[card].entry.text.as_deref().unwrap();
    assert_eq!(
        [text(0), text(5)],
        ["Attack — {G}{C} Nibble 10", "Draw 3 cards."]
    );
    assert_eq!(
        deck.cards[3].entry.requires,
        Some(vec!["evolve \"Sprigling\"".into()])
    );
    assert_eq!(deck.copy_limit(&deck.cards[6]), Some(1));
    assert_eq!(deck.remarks, [""; 0]);
}

#[test]
fn an_unknown_printing_has_only_what_its_namesakes_share() {
    let deck = open(POKEMON, "Pokémon: 2\n4 Sprigling NXT 12\n2 Thornback ex\n");
    assert_eq!(
        described(&deck)[0],
        "Sprigling: pokemon basic; grass, main-basic; retreat 1"
    );
    assert_eq!(deck.cards[0].entry.text, None);
    assert!(deck.cards[1].has_tag("stage1"));
    assert!(deck.remarks[0].contains("lacks 1 card: Sprigling (NXT 12); if it is old"));
    let catalog = reduce(POKEMON.as_bytes()).unwrap();
    assert_eq!(catalog.complete("sp", 9), ["Sprigling"]);
}

#[test]
fn a_stage_two_may_skip_the_stage_that_the_deck_lacks() {
    let card = |name: &str, stage: &str, from: &str| json!({"localId": "1", "name": name, "category": "Pokemon", "stage": stage, "evolveFrom": from});
    let text = "Choose 1 of your Basic Pokémon in play. If you have a Stage 2 card in your hand that \
        evolves from that Pokémon, put that card onto the Basic Pokémon to evolve it.";
    let pool = json!([
        card("Pebble", "Basic", ""), card("Seed", "Basic", ""), card("Shoot", "Stage1", "Seed"),
        card("Oak", "Stage2", "Shoot"),
        {"localId": "2", "name": "Tonic", "category": "Trainer", "trainerType": "Item", "effect": text},
    ]);
    let cards = "{name='Pebble', count=4}, {name='Seed', count=3}, {name='Oak', count=2}";
    let deck = |more| {
        open(
            &pool.to_string(),
            &format!("game = 'pokemon'\ncards = [{cards}, {more}]"),
        )
    };
    let with = deck("{name='Tonic'}");
    assert_eq!(
        with.cards[2].entry.effects.as_deref().unwrap(),
        ["or evolve \"Seed\", discard \"Tonic\": nothing"]
    );
    assert_eq!(deck("").cards[2].entry.effects, None);
    let main = with.cards.iter().filter(|card| card.is("main-basic"));
    assert_eq!(main.map(|card| card.name()).collect::<Vec<_>>(), ["Seed"]);
}

#[test]
fn a_lorcana_list_is_told_by_its_pool() {
    let deck = open(
        LORCANA,
        "4 Tam, Lamp Lighter\n4 Harbour Tune\n52 Gull - One of Many\n",
    );
    assert_eq!((&deck.game.id[..], deck.warnings()), ("lorcana", vec![]));
    assert_eq!(
        described(&deck)[..2],
        [
            "Tam, Lamp Lighter: character; amber, steel, storyborn, ally, bodyguard, tam, draw; strength 1, willpower 3, lore 1, sings 2",
            "Harbour Tune: action song uninkable; amber, song, draw; ",
        ]
    );
    let tam = &deck.cards[0].entry;
    assert_eq!(tam.cost.as_deref(), Some("2"));
    assert_eq!(
        tam.text.as_deref(),
        Some("Bodyguard\nFIRST LIGHT When you play this character, draw a card.")
    );
}

#[test]
fn one_piece_numbers_become_cards_with_a_leader_and_its_life() {
    let deck = open(
        ONE_PIECE,
        "4xST99-002\n1xST99-001\n4xST99-003\n4xST99-004\n38xST99-005\n",
    );
    let mut cards = described(&deck);
    cards.sort();
    assert_eq!(
        cards,
        [
            "Deckhand: character; red, reef crew; counter 0",
            "Hook & Line: event; red, reef crew, trigger; counter 0",
            "Marlo: ; red, reef crew; life 4, power 5000",
            "Marlo: character counter; red, reef crew, blocker, draw; counter 1000, power 4000",
            "Marlo: character counter; red, reef crew; counter 1000, power 6000",
        ]
    );
    assert_eq!((deck.size(), deck.warnings()), (50, vec![]));
    let by_name = open(
        ONE_PIECE,
        "game = 'onepiece'\ncards = [{name = 'Marlo'}, {name = 'Marlo', zone = 'leader'}]",
    );
    assert_eq!(ids(&by_name), [("Marlo", ""), ("Marlo", "ST99-001")]);
    assert_eq!(by_name.cards[0].cost, None);
}

#[test]
fn a_yugioh_monster_has_its_level_and_its_zone() {
    let pool = json!({"data": [
        {"id": 1, "name": "Imp", "type": "Tuner Monster", "desc": "", "race": "Fiend", "attribute": "DARK", "level": 3, "atk": 0, "def": -1},
        {"id": 2, "name": "Idol", "type": "XYZ Monster", "desc": "", "race": "Rock", "attribute": "EARTH", "level": 4},
    ]});
    let deck = open(&pool.to_string(), "#main\n1\n2\n");
    assert_eq!(
        described(&deck),
        [
            "Imp: monster; tuner, dark, fiend; level 3, atk 0",
            "Idol: monster; xyz, earth, rock; rank 4"
        ]
    );
    assert_eq!(
        deck.remarks,
        ["Idol is in the main deck, but belongs in the extra zone"]
    );
}

fn hearthstone_pool(with_the_token: bool) -> String {
    let card = |id, name, kind, set| json!({"dbfId": id, "name": name, "type": kind, "set": set, "cost": 3, "collectible": true});
    let mut cards = vec![
        card(5, "Gate Warden", "MINION", "PLACEHOLDER_202204"),
        card(300, "Gate Warden", "MINION", "OG"),
        card(6, "Ironjaw", "MINION", "CORE"),
        card(7, "Ironjaw", "HERO", "HERO_SKINS"),
    ];
    cards
        .extend(with_the_token.then(|| json!({"dbfId": 20, "name": "Quick Jab", "type": "SPELL"})));
    json!(cards).to_string()
}

#[test]
fn a_hearthstone_name_means_the_card_that_players_own() {
    let file = "game = 'hearthstone'\ncards = [{name='Ironjaw', zone='leader'}, {name='Ironjaw'}, {name='Gate Warden'}, {name='Quick Jab'}]";
    let deck = open(&hearthstone_pool(true), file);
    assert_eq!(
        ids(&deck),
        [
            ("Ironjaw", "7"),
            ("Ironjaw", "6"),
            ("Gate Warden", "300"),
            ("Quick Jab", "20")
        ]
    );
    let catalog = reduce(hearthstone_pool(true).as_bytes()).unwrap();
    assert_eq!((catalog.cards, catalog.complete("quick", 9)), (2, vec![]));
}

#[test]
fn an_unknown_id_is_named_and_costs_no_other_card_its_own() {
    let code = "AAEBAQcBrAIBFAAA";
    let commented = open(
        &hearthstone_pool(false),
        &format!("# 2x (0) Quick Jab\n# 1x (3) Gate Warden\n{code}"),
    );
    let main: Vec<_> = commented
        .zone(Zone::Main)
        .map(|(card, _)| ids(&commented)[card])
        .collect();
    assert_eq!(main, [("Quick Jab", "20"), ("Gate Warden", "300")]);
    assert!(commented.remarks[0].contains("lacks 1 card: Quick Jab (20)"));
    assert!(open(&hearthstone_pool(false), code).remarks[0].contains("lacks 1 card: 20;"));
    assert_eq!(open(&hearthstone_pool(true), code).remarks, [""; 0]);
}

#[test]
fn a_playtest_card_loses_a_shared_name() {
    let card = |cost, is_funny| json!({"name": "Herring", "type": "Creature", "types": ["Creature"], "manaCost": cost, "isFunny": is_funny});
    let pools = [
        json!({"data": {"Herring": [card("{3}", true), card("{R}", false)]}}),
        json!({"data": {"Herring (Playtest)": [card("{3}", true)], "Herring": [card("{R}", false)]}}),
        json!([
            {"name": "Herring", "type_line": "Creature", "mana_cost": "{3}", "promo_types": ["playtest"]},
            {"name": "Herring", "type_line": "Creature", "mana_cost": "{R}"},
        ]),
    ];
    for pool in pools {
        let deck = open(&pool.to_string(), "4 Herring");
        assert_eq!(deck.cards[0].entry.cost.as_deref(), Some("{R}"), "{pool}");
    }
}

#[test]
fn a_card_may_lift_its_own_copy_limit() {
    let card = |name, text| json!({"name": name, "type_line": "Creature", "oracle_text": text});
    let pool = json!([
        card("Mice", "A deck can have any number of cards named Mice."),
        card("Elves", "A deck can have up to seven cards named Elves."),
        card("Imp", "You may have up to two creatures fight."),
    ]);
    assert_eq!(
        open(&pool.to_string(), "49 Mice\n8 Elves\n3 Imp").warnings(),
        ["Elves has 8 copies; the limit is 7"]
    );
}

#[test]
fn ashes_warns_of_uniques_chains_and_two_spellings() {
    let pool = json!([
        {"name": "Mira", "stub": "mira", "type": "Phoenixborn"},
        {"name": "Gust", "stub": "gust", "type": "Action Spell", "phoenixborn": "Mira"},
        {"name": "Ember", "stub": "ember", "type": "Action Spell", "phoenixborn": "Orrin"},
        {"name": "Comet", "stub": "comet", "type": "Action Spell", "chained": true},
        {"name": "Summon Heron", "stub": "summon-heron", "type": "Ready Spell"},
    ]);
    let file =
        "game = 'ashes'\ncards = [{name='Mira', zone='leader'}, {name='Gust'}, {name='Ember'},
        {name='Comet', first=true}, {name='Heron', count=3}, {name='Summon Heron', count=3}]";
    assert_eq!(
        open(&pool.to_string(), file).warnings(),
        [
            "Ember is only for Orrin, and Mira leads this deck",
            "Heron and Summon Heron are one card, but count as two; give both one name",
            "the deck has 9 cards; Ashes needs 30",
            "Comet is chained, so it may not be among the first cards",
        ]
    );
}
