//! Every reader and writer, through the deck that comes out.

mod mangled;
mod reading;
mod telling;
mod updating;
mod writing;

use super::to_deck_file;
use crate::deck::{Card, Deck, Overlay, Source, Zone};
use crate::syntax::Problem;

/// A list in each format, and the deck that it stands for.
const SAMPLES: &[(&str, &str)] = &[
    (
        "About\nName 8 Rack\n\nCompanion\n1 Lurrus (IKO) 226\n\nDeck\n4 Duress (M21) 96\n2 Claim /// Fame (AKR) 229\n1 Duress () 7\nSideboard\n1 Lurrus (IKO) 226\n",
        "8 Rack, magic: 5 Duress; 2 Claim // Fame; side 1 Lurrus #companion",
    ),
    (
        "4 Opt\n3 Séance\n\n2 Fire/Ice\n",
        "list, generic: 4 Opt; 3 Séance; side 2 Fire // Ice",
    ),
    (
        "Commander: Tuya\n1 Sol Ring (C21) 263 *F* #Fast Mana #!ramp\n2 Opt (PLST) INV-233\n\nSIDEBOARD:\n1 Negate (M20) 69p",
        "list, magic: leader 1 Tuya; 1 Sol Ring #Fast Mana #ramp; 2 Opt; side 1 Negate",
    ),
    (
        "Commander\n1x Tuya (fin) 5 [Commander{top}] ^Mine, [#1],#4aab08^\n\nMaybeboard\n1x Opt (xln) 65 [Later{noDeck}{noPrice},Draw]\n\nRamp\n2x Glade (2xm) 8 *F* [Lands,Maybeboard{noDeck}]\n",
        "list, magic: leader 1 Tuya; 2 Glade #land #Ramp; maybe 1 Opt #Draw",
    ),
    (
        "# name Five\n\n1x Jodah *CMDR*\n\nLands (3)\n3x Glade\n\nSorceries (1)\n1x Ponder\n",
        "Five, magic: leader 1 Jodah; 3 Glade #land; 1 Ponder #sorcery",
    ),
    (
        "//Main\n1 [2XM#310] Glade\n1 Tuya #!Commander\n\n//Maybeboard\n1 Opt\n",
        "list, magic: leader 1 Tuya; 1 Glade; maybe 1 Opt",
    ),
    (
        "// 6 Maindeck\n// 4 Artifact\n4 Map\n\n// 2 Land\n   2 Glade\n// 1 Tower\n\n// 1 Sideboard\n// 1 Instant\nSB:  1 Opt\n",
        "list, magic: 4 Map #artifact; 2 Glade #land; side 1 Opt #instant",
    ),
    (
        "[metadata]\nName=Slivers\nDeck Type=x\n[commander]\n1 Queen|PDS\n[Main]\n4 Glade|XLN|1\n2 Opt\n[Planes]\n1 Naya|HOP\n[Sideboard]\n",
        "Slivers, magic: leader 1 Queen; 4 Glade; 2 Opt; extra 1 Naya",
    ),
    (
        "NAME:Blue\n2 [WAR:2*] Ugin\n1 [ODY:72+] Ugin\nSB: 3 [ZNR:315] Opt\nLAYOUT MAIN:(1,2)(NONE,false,68)|([WAR:2*])\n",
        "Blue, magic: 3 Ugin; side 3 Opt",
    ),
    (
        "<?xml version=\"1.0\"?>\n<Deck>\n<Cards Quantity=\"2\" Sideboard=\"false\" Name=\"Dead/Gone\"/>\n<Cards Name=\"Opt\" Sideboard=\"true\" Quantity=\"3\"/>\n</Deck>",
        "list, magic: 2 Dead // Gone; side 3 Opt",
    ),
    (
        "<cockatrice_deck>\n<deckname>R &amp; D</deckname>\n<zone name='main'><card name='Opt'/></zone>\n<zone name='side'><card number='2' name='Séance'/></zone>\n<zone name='tokens'><card name='Elf'/></zone>\n</cockatrice_deck>",
        "R & D, magic: 1 Opt; side 2 Séance",
    ),
    (
        "\"Tradelist Count\",\"Count\",\"Edition Name\",\"Name\",\"Category\"\n,1,,\"Tuya, Queen\",Commander\n,2,,Opt,\"Draw,Instants\"\n,1,,Opt,\n",
        "list, magic: leader 1 Tuya, Queen; 3 Opt #Draw #instant",
    ),
    (
        "Mine;;\n;;\nNAME;Qty;Board\nOpt;4,0;main\n;;\nZap;2;Sideboard\nTotal;6;\n",
        "Mine, generic: 4 Opt; side 2 Zap",
    ),
    ("2 X Imp\n1 X Opt\n", "list, generic: 2 Imp; 1 Opt"),
    (
        "Deck\n2 Opt\n\nSideboard\n30 Zap\n",
        "list, generic: 2 Opt; side 30 Zap",
    ),
    (
        "Tuya, Queen\t4\nOpt\t2\n",
        "list, generic: 4 Tuya, Queen; 2 Opt",
    ),
    (
        "#created by me\n#main\n01234567\n\n1234567\n#extra\n76543210\n!side\n",
        "list, yugioh: 2 1234567 (1234567); extra 1 76543210 (76543210)",
    ),
    (
        "ydke://AQAAAAEAAAA=!!AgAAAA==!",
        "list, yugioh: 2 1 (1); side 1 2 (2)",
    ),
    (
        "Pokémon : 2\n2 Ralts BUS 91 PH\n1 Ralts CRZ-GG GG6\n\nDresseur: 2\n1 Gear 3.0 SVI 186\n1 Gear 3.0 PR-SV 1\n\nÉnergie : 3\n1 Basic {D} Energy Energy 15 PH\n2 Basic {D} Energy BRS R\n\nTotal de cartes : 8\n",
        "list, pokemon: 2 Ralts (BUS 91) #pokemon; 1 Ralts (CRZ-GG GG6) #pokemon; 2 Gear 3.0 #trainer; 3 Basic {D} Energy #energy",
    ),
    (
        "****** Deck List ******\n\n##Pokémon - 1\n\n* 1 Mew-EX LTR 139\n\n##Trainer Cards - 3\n\n3 N FAC 105\n\n##Energy - 2\n\n* 2 Water Energy  3\n\nTotal Cards - 6\n",
        "list, pokemon: 1 Mew-EX (LTR 139) #pokemon; 3 N #trainer; 2 Water Energy #energy",
    ),
    (
        "### Axes\n# Class: Warrior\n# Format: Wild\n#\n# 2x (0) Quick Jab\n# 1x (3) Gate Warden\n#   1x (2) Wood Axe\n#\nAAEBAQcBrAIBFAABARWsAgAA\n# Copy it.\n",
        "Axes, hearthstone: leader 1 Warrior (7) #wild; 2 Quick Jab; 1 Gate Warden; side 1 Wood Axe",
    ),
    (
        "AAEBAQcBrAIBFAABARWsAgAA",
        "list, hearthstone: leader 1 7 (7) #wild; 1 300 (300); 2 20 (20); side 1 21 (21) #owner-300",
    ),
    (
        "# Ruby (v2)\n4 Elsa - Queen\n1 Anna, Sister *E*\n",
        "Ruby (v2), generic: 4 Elsa - Queen; 1 Anna, Sister",
    ),
    (
        "46xOP01-016\n4 OP01-013_p1 Sanji\n1 P-029 Luffy\n",
        "list, onepiece: leader 1 Luffy (P-029); 46 OP01-016 (OP01-016); 4 Sanji (OP01-013)",
    ),
    (
        "Herons\n\nPhoenixborn: Mira Dawnfell\n\nDice:\n4x Time\n6x Nature\n\nCards (5 / 30):\n\nReady Spells (3):\n3x Summon Reed Heron (Mira Dawnfell)\n\nAllies (2):\n2x Hill Guard\n\nConjuration Pile:\n5x Reed Heron\n\nCreated with https://ashes.live",
        "Herons, ashes: leader 1 Mira Dawnfell; 3 Summon Reed Heron #ready; 2 Hill Guard #ally; extra 5 Reed Heron; 6 natural; 4 time",
    ),
    (
        "1 Mira Dawnfell\n3 Hill Guard ff\n27 Plain Book\n5 ceremonial\n5 time\n",
        "list, ashes: leader 1 Mira Dawnfell; 3 Hill Guard first; 27 Plain Book; 5 ceremonial; 5 time",
    ),
    (
        r#"{"title": "Live", "phoenixborn": {"name": "Mira"}, "dice": [{"name": "time", "count": 10}],
            "cards": [{"name": "Hill Guard", "stub": "hill-guard", "count": 3, "type": "Ally"}], "first_five": ["hill-guard"]}"#,
        "Live, ashes: leader 1 Mira; 3 Hill Guard #ally first; 10 time",
    ),
    (
        r#"{"name": "Teki", "phoenixborn": [{"id": "mira", "count": 1}], "dicepool": [{"magic": "charm", "count": 2}],
            "cards": [{"id": "eye-of-night", "count": 2, "ff": true}]}"#,
        "Teki, ashes: leader 1 Mira (mira); 2 Eye of Night (eye-of-night) first; 2 charm",
    ),
    (
        "<deck game='1'>\n<section name='Main'><card qty='4' id='a'>Opt</card></section>\n<section name='Planes/Schemes'><card qty='1'>Naya</card></section>\n</deck>",
        "list, magic: 4 Opt; extra 1 Naya",
    ),
    (
        r#"{"meta": {}, "data": {"name": "Kit", "commander": [{"name": "Tuya", "count": 1}], "tokens": [{"name": "Elf"}],
            "mainBoard": [{"name": "Opt", "count": 4, "setCode": "XLN"}], "sideBoard": [{"name": "Zap", "count": 2}]}}"#,
        "Kit, magic: leader 1 Tuya; 4 Opt; side 2 Zap",
    ),
    (
        "// Leader and Base\n1 Old General\n1 Ice Outpost\n\n// Ground Units\n3 TIE/ln Pilot\n\n// Sideboard\n2 Retreat\n",
        "list, starwars: leader 1 Old General; leader 1 Ice Outpost; 3 TIE/ln Pilot #ground; side 2 Retreat",
    ),
    (
        "format = 1\nname = \"Séance\"\ngame = \"magic\"\n\n[[cards]]\nname = \"Opt\"\ncount = 4\n",
        "Séance, magic: 4 Opt",
    ),
];

/// The deck, with the list's warnings as its remarks.
fn open(text: &str) -> Result<Deck, Problem> {
    let (file, import) = to_deck_file("list.txt", text, None)?;
    let mut deck = Deck::read(&Source::new("list.txt", &file), &Overlay::default())?;
    deck.remarks
        .extend(import.into_iter().flat_map(|import| import.warnings));
    Ok(deck)
}

fn describe(deck: &Deck) -> String {
    let card = |card: &Card| {
        let zone = if card.zone == Zone::Main {
            String::new()
        } else {
            format!("{} ", card.zone.name())
        };
        let id = card
            .entry
            .id
            .as_ref()
            .map(|id| format!(" ({id})"))
            .unwrap_or_default();
        let tags: String = card
            .entry
            .tags
            .iter()
            .map(|tag| format!(" #{tag}"))
            .collect();
        format!(
            "{zone}{} {}{id}{tags}{}",
            card.count,
            card.name(),
            if card.is_first() { " first" } else { "" }
        )
    };
    let dice = deck
        .rules
        .dice_types
        .iter()
        .zip(&deck.dice)
        .filter(|(_, count)| **count > 0);
    let parts: Vec<String> = deck
        .cards
        .iter()
        .map(card)
        .chain(dice.map(|(kind, count)| format!("{count} {}", kind.name)))
        .collect();
    format!("{}, {}: {}", deck.name, deck.game.id, parts.join("; "))
}

/// The deck and each warning, or the error.
fn outcome(text: &str) -> String {
    match open(text) {
        Ok(deck) => [vec![describe(&deck)], deck.remarks].concat().join(" ! "),
        Err(problem) => problem.headline(),
    }
}

/// Reports every case that differs, not only the first.
fn check(cases: &[(&str, &str)], fits: fn(&str, &str) -> bool) {
    let faults = cases
        .iter()
        .map(|(text, wanted)| (text, wanted, outcome(text)))
        .filter(|(_, wanted, got)| !fits(got, wanted));
    let faults: Vec<String> = faults
        .map(|(text, wanted, got)| format!("{text:.300?}\n  wanted {wanted}\n     got {got:.400}"))
        .collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
