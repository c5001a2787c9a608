//! Lines that head a zone or a group of cards, in the languages of the clients.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::line::leading_count;
use crate::deck::Zone;
use crate::formats::read::parse_count;
use crate::syntax::fold;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Topic {
    Zone(Zone),
    Companion,
    Dice,
    /// Cards that are listed but not owned: tokens and conjurations.
    Made,
    /// Arena's `About` and Forge's `[metadata]`.
    About,
    /// The size of the whole deck.
    Total,
    /// A group whose name is a tag.
    Group(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    pub topic: Topic,
    /// How many cards it says will follow.
    pub count: Option<u32>,
    /// The game that the word belongs to.
    pub game: Option<&'static str>,
}

/// The topic, the game that is implied, and the words. A final `s` is optional.
fn vocabulary() -> Vec<(Topic, Option<&'static str>, &'static str)> {
    let group = |tag: &str| Topic::Group(tag.into());
    let magic = Some("magic");
    vec![
        (
            Topic::Zone(Zone::Main),
            None,
            "deck,main,main deck,mainboard,deck list,card,name,card name,count name",
        ),
        (
            Topic::Zone(Zone::Main),
            magic,
            "mazo,mazzo,デッキ,덱,колода,牌库,牌庫",
        ),
        (Topic::Zone(Zone::Side), None, "side,side deck"),
        (
            Topic::Zone(Zone::Side),
            magic,
            "sideboard,sb,réserve,reserva,banquillo,サイドボード,사이드보드,резерв,备牌,備牌",
        ),
        (
            Topic::Zone(Zone::Maybe),
            None,
            "maybe,maybeboard,considering,wishlist",
        ),
        (Topic::Zone(Zone::Extra), None, "extra"),
        (Topic::Zone(Zone::Extra), Some("yugioh"), "extra deck"),
        (Topic::Zone(Zone::Leader), None, "leader,hero"),
        (Topic::Zone(Zone::Leader), Some("ashes"), "phoenixborn"),
        (
            Topic::Zone(Zone::Leader),
            magic,
            "commander,command zone,commandant,kommandeur,comandante,統率者",
        ),
        (
            Topic::Zone(Zone::Leader),
            magic,
            "コマンダー,사령관,командир,指挥官,指揮官",
        ),
        (
            Topic::Companion,
            magic,
            "companion,compagnon,gefährte,compagno,companheiro,compañero,相棒,동료",
        ),
        (Topic::Companion, magic, "компаньон,伙伴,夥伴"),
        (Topic::Dice, None, "dice,dice pool"),
        (Topic::Made, None, "token,conjuration,conjuration pile"),
        (Topic::About, magic, "about,metadata"),
        (
            Topic::Total,
            None,
            "total,total card,cards total,card total,grand total,sum,total de carte",
        ),
        (
            Topic::Total,
            None,
            "total de carta,cartas totale,karten insgesamt,carte totali",
        ),
        (
            group("land"),
            magic,
            "land,basic land,nonbasic land,mana base",
        ),
        (group("instant"), magic, "instant"),
        (group("sorcery"), magic, "sorcery,sorcerie"),
        (group("enchantment"), magic, "enchantment"),
        (group("planeswalker"), magic, "planeswalker"),
        (group("creature"), None, "creature"),
        (group("artifact"), None, "artifact"),
        (group("battle"), None, "battle"),
        (group("spell"), None, "spell,spell card,other spell"),
        (group("monster"), None, "monster,monster card"),
        (group("trap"), None, "trap,trap card"),
        (group("minion"), None, "minion"),
        (group("character"), None, "character"),
        (group("pokemon"), Some("pokemon"), "pokémon,pokémon card"),
        (
            group("trainer"),
            None,
            "trainer,trainer card,dresseur,entrenador,allenatore,treinador",
        ),
        (group("energy"), None, "energy,energy card,énergie,energía"),
        (group("ally"), None, "ally,allie"),
        (group("ready"), Some("ashes"), "ready spell"),
        (group("action"), None, "action spell"),
        (group("reaction"), None, "reaction spell"),
        (group("alteration"), Some("ashes"), "alteration spell"),
    ]
}

fn look_up(word: &str) -> Option<&'static (Topic, Option<&'static str>)> {
    static WORDS: LazyLock<FxHashMap<String, (Topic, Option<&str>)>> = LazyLock::new(|| {
        let spell_out = |(topic, game, words): (Topic, _, &'static str)| {
            words
                .split(',')
                .map(move |word| (fold(word), (topic.clone(), game)))
        };
        vocabulary().into_iter().flat_map(spell_out).collect()
    });
    let key = fold(word).replace('-', "");
    WORDS
        .get(&key)
        .or_else(|| WORDS.get(key.strip_suffix('s')?))
}

/// `Sideboard cards`, `Sideboard (BO3)`.
fn zone_with_remark(words: &str) -> Option<&'static (Topic, Option<&'static str>)> {
    let bracketed = words
        .strip_suffix(')')
        .and_then(|rest| rest.split_once(" ("))
        .map(|(word, _)| word);
    let before_cards = words
        .rsplit_once(' ')
        .filter(|(_, last)| fold(last) == "cards")
        .map(|(word, _)| word);
    look_up(bracketed.or(before_cards)?).filter(|(topic, _)| matches!(topic, Topic::Zone(_)))
}

/// The zone that a word names, in a heading, a category or a cell.
pub fn zone_named(word: &str) -> Option<Zone> {
    Heading {
        topic: look_up(word)?.0.clone(),
        count: None,
        game: None,
    }
    .zone()
}

pub fn is_total(word: &str) -> bool {
    look_up(word.trim_end_matches(':')).is_some_and(|(topic, _)| *topic == Topic::Total)
}

impl Heading {
    /// A heading whose word is in the vocabulary.
    pub fn known(line: &str) -> Option<Self> {
        let (word, count) = split(line);
        let (topic, game) = look_up(word).or_else(|| zone_with_remark(word))?.clone();
        // `60 cards` is a total, and `Cards (30):` heads the deck.
        let is_total = fold(word) == "cards" && leading_count(undecorated(line)).is_some();
        Some(Self {
            topic: if is_total { Topic::Total } else { topic },
            count,
            game,
        })
    }

    /// Any line as the heading of a group.
    pub fn group(line: &str) -> Self {
        let (word, count) = split(line);
        Self {
            topic: Topic::Group(word.to_owned()),
            count,
            game: None,
        }
    }

    pub fn zone(&self) -> Option<Zone> {
        match self.topic {
            Topic::Zone(zone) => Some(zone),
            Topic::Companion => Some(Zone::Side),
            Topic::Made => Some(Zone::Extra),
            _ => None,
        }
    }

    pub fn tag(&self) -> Option<String> {
        match &self.topic {
            Topic::Group(tag) => Some(tag.clone()),
            _ => None,
        }
    }
}

pub fn undecorated(line: &str) -> &str {
    let line = line.trim_matches([' ', '\t', '#', '/', '*', '=', '-', '_', '~', '!', ':', '：']);
    line.strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .unwrap_or(line)
}

/// The word and the count of `Lands (25)`, `Cards (30 / 30):`, `Trainer: 15` or `// 6 Artifact`.
pub fn split(line: &str) -> (&str, Option<u32>) {
    let line = undecorated(line);
    let bracketed = line
        .strip_suffix([')', ']'])
        .and_then(|rest| rest.rsplit_once(['(', '[']));
    let bracketed =
        bracketed.map(|(word, inside)| (word, inside.split(['/', ' ']).next().unwrap_or_default()));
    let trailing = bracketed.or_else(|| line.rsplit_once([' ', '\t', ':']));
    match (
        leading_count(line),
        trailing.and_then(|(word, count)| Some((word, parse_count(count)?))),
    ) {
        (Some((count, word)), _) | (None, Some((word, count))) => (
            word.trim_matches([' ', '\t', ':', '-', '–', '—', '*', ',']),
            Some(count),
        ),
        (None, None) => (line, None),
    }
}
