//! What a game adds to the grammar of a line: card numbers, Pokémon's printings, Ashes' dice.

use super::heading::Topic;
use super::part::{Item, Part};
use crate::deck::{Entry, Game, Printing};
use crate::formats::list::List;
use crate::formats::read::lines::is_digits;
use crate::formats::signs::{Dialect, Family};
use crate::syntax::cost::DiceType;
use crate::syntax::fold;

const ASHES: &str = "ashes";

/// Notes the lines' signs in the list, and tells its game's family from them.
pub fn family(list: &mut List, parts: &[Part]) -> Option<&'static Family> {
    let (mut names, mut marked, mut dice) = (Vec::new(), 0, 0u32);
    for part in parts {
        match &part.item {
            Item::Heading(heading) | Item::Headed(heading, _) => heading.note_in(&mut list.clues),
            Item::Card(card) => {
                let name = card.entry.name.as_str();
                list.has_magic_marks |= card.has_zone || name.contains(" // ");
                marked += usize::from(card.style.is_some());
                if ashes_dice(name).is_some() {
                    dice = dice.saturating_add(card.entry.count());
                }
                names.push(name);
            }
            _ => {}
        }
    }
    // A word in brackets after a name or two is more likely a remark than a set.
    list.has_magic_marks |= marked > 0 && marked * 3 >= names.len();
    if Game::preset(ASHES).is_ok_and(|game| game.rules.dice_pool == dice) {
        list.clues.headings.push(ASHES);
    }
    list.family_by(&names)
}

/// The type of dice that a line names, if it is dice and no card.
pub fn dice(family: Option<&Family>, name: &str, under: Option<&Topic>) -> Option<String> {
    family
        .filter(|family| family.dialect == Dialect::Ashes)
        .and_then(|_| ashes_dice(name))
        .or((under == Some(&Topic::Dice)).then(|| name.into()))
}

/// Takes out of a card's name what is not part of it.
pub fn refine(family: &Family, card: &mut Entry, leader: Option<&str>) {
    if let Some((id, name)) = family.split_number(&card.name) {
        card.name = if name.is_empty() { id.clone() } else { name };
        card.id = Some(id);
    }
    match family.dialect {
        Dialect::Plain => {}
        Dialect::Pokemon => refine_pokemon(card),
        Dialect::Ashes => refine_ashes(card, leader),
    }
}

fn refine_pokemon(card: &mut Entry) {
    let is_foil = card.name.to_uppercase().ends_with(" PH");
    let (name, id) = printing(&card.name);
    card.name = name;
    let Some(id) = id else { return };
    // Trainers and energy of one name are the same card in every set.
    let is_any_printing = card.name.to_lowercase().ends_with(" energy")
        || card
            .tags
            .iter()
            .any(|tag| tag == "trainer" || tag == "energy");
    if is_any_printing || is_foil {
        let finish = if is_foil { " PH" } else { "" };
        card.printing = vec![Printing::of_all(format!("{id}{finish}"))];
    }
    card.id = (!is_any_printing).then_some(id);
}

fn refine_ashes(card: &mut Entry, leader: Option<&str>) {
    if let Some((name, mark)) = card.name.rsplit_once(' ')
        && mark.eq_ignore_ascii_case("ff")
    {
        (card.name, card.first) = (name.trim_end().into(), Some(true));
    }
    if let Some((name, owner)) = card
        .name
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once(" ("))
        && leader.is_none_or(|leader| fold(leader) == fold(owner) || owner.contains(' '))
    {
        card.name = name.into();
    }
}

fn ashes_dice(name: &str) -> Option<String> {
    let name = name.to_lowercase();
    let name = name.trim_end_matches(" dice").trim_end_matches(" die");
    let game = Game::preset(ASHES)
        .ok()
        .filter(|_| name.len() <= "ceremonial".len())?;
    let is_named =
        |kind: &&DiceType| kind.name == name || kind.aliases.iter().any(|alias| alias == name);
    game.rules
        .dice_types
        .iter()
        .find(is_named)
        .map(|kind| kind.name.clone())
}

/// `NAME SET NUM [PH]` as the name and `SET NUM`.
fn printing(text: &str) -> (String, Option<String>) {
    let mut words: Vec<&str> = text.split_whitespace().collect();
    let is_energy = |word: &str| word.eq_ignore_ascii_case("energy");
    words.pop_if(|word| word.eq_ignore_ascii_case("PH"));
    let mut id = None;
    if let [name @ .., set, number] = &words[..]
        && let Some(last) = name.last()
    {
        let digits = number.trim_start_matches(char::is_alphabetic);
        let is_number = is_digits(digits.trim_end_matches(char::is_alphabetic))
            && number.len() - digits.len() <= 4
            || number.len() == 1 && is_energy(last);
        let is_set = set.len() <= 8 && set.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        if is_number && is_energy(set) {
            id = is_energy(last).then(|| format!("Energy {number}"));
            words.pop();
        } else if is_number && is_set {
            id = Some(format!("{set} {number}").to_uppercase());
            words.truncate(words.len() - 2);
        }
    }
    // `Energy` is also the name of a set.
    words.dedup_by(|word, before| is_energy(word) && is_energy(before));
    (words.join(" "), id)
}
