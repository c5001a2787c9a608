//! Which cards a tag, a name or a selector stands for.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Card, Deck, Zone};
use crate::syntax::selector::{COUNT_INSIDE, Form, Name, Selector, Stat};
use crate::syntax::{Mistake, fits_pattern, fold, nearest};

/// A tag and the cards of the main deck that carry it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TagTotal {
    pub tag: String,
    pub cards: u32,
}

impl Deck {
    /// For each card of any zone, whether the selector fits it. An unknown name is a mistake.
    pub fn matching(&self, selector: &Selector) -> Result<Vec<bool>, Mistake> {
        self.select(selector, true)
    }

    /// The same where a name that no card has fits none, as when a card looks for what the deck lacks.
    pub fn fitting(&self, selector: &Selector) -> Vec<bool> {
        self.select(selector, false).unwrap_or_default()
    }

    /// Fails only if it `is_strict`.
    fn select(&self, selector: &Selector, is_strict: bool) -> Result<Vec<bool>, Mistake> {
        let join = |parts: &[Selector], all: bool| {
            parts
                .iter()
                .try_fold(vec![all; self.cards.len()], |mut so_far, part| {
                    for (so_far, fits) in so_far.iter_mut().zip(self.select(part, is_strict)?) {
                        *so_far = if all {
                            *so_far && fits
                        } else {
                            *so_far || fits
                        };
                    }
                    Ok(so_far)
                })
        };
        match selector {
            Selector::Name(name) => match self.named(name) {
                None if is_strict => Err(self.lacks(name)),
                fits => Ok(fits.unwrap_or_else(|| vec![false; self.cards.len()])),
            },
            Selector::Stat(stat, bound) => Ok(self
                .cards
                .iter()
                .map(|card| card.stat(*stat).is_some_and(|value| bound.holds(value)))
                .collect()),
            Selector::Number(name, bound) => {
                let numbers = match self.numbers(name) {
                    Ok(numbers) => numbers,
                    Err(_) if !is_strict => vec![None; self.cards.len()],
                    Err(mistake) if self.named(name).is_none() => return Err(mistake),
                    Err(mistake) => return Err(Mistake::new(COUNT_INSIDE, mistake.span)),
                };
                let fits = |number: Option<u32>| number.is_some_and(|value| bound.holds(value));
                Ok(numbers.into_iter().map(fits).collect())
            }
            Selector::Not(inner) => Ok(self
                .select(inner, is_strict)?
                .into_iter()
                .map(|fits| !fits)
                .collect()),
            Selector::All(parts) => join(parts, true),
            Selector::Any(parts) => join(parts, false),
        }
    }

    /// For each card of any zone, its number of that name. One that no card has is a mistake.
    pub fn numbers(&self, name: &Name) -> Result<Vec<Option<u32>>, Mistake> {
        let key = fold(&name.text);
        let numbers: Vec<_> = self.cards.iter().map(|card| card.number(&key)).collect();
        if numbers.iter().any(Option::is_some) {
            return Ok(numbers);
        }
        let advice = match nearest(&name.text, self.number_names()) {
            Some(meant) if meant != key => format!("; did you mean `{meant}`?"),
            Some(_) => String::new(),
            None => format!("; give cards one, as in `numbers = {{ {key} = 2 }}`"),
        };
        let message = format!("no card has a number `{}`{advice}", name.text);
        Err(Mistake::new(message, name.span.clone()))
    }

    /// The stats, and then the cards' own numbers in the order in which they first appear.
    pub fn number_names(&self) -> Vec<&str> {
        let own = self.cards.iter().flat_map(|card| card.entry.numbers.iter());
        let all = Stat::ALL.map(Stat::name).into_iter();
        let mut met = FxHashSet::default();
        all.chain(own.map(|(name, _)| name))
            .filter(|name| met.insert(fold(name)))
            .collect()
    }

    /// For each card, whether it answers to the name; `None` if no card does.
    pub fn named(&self, name: &Name) -> Option<Vec<bool>> {
        type Reading = fn(&Card, &str) -> bool;
        let by_tag: Reading = Card::has_tag;
        let by_name: Reading = |card, key| card.key == key;
        let by_face_or_id: Reading = |card, key| {
            card.key.split('/').any(|face| face == key)
                || card.entry.id.as_deref().is_some_and(|id| fold(id) == key)
        };
        let by_zone: Reading =
            |card, key| card.zone == Zone::Leader && matches!(key, "commander" | "leader");
        let by_name_like: Reading = |card, key| fits_pattern(&card.key, key);
        let by_word_like: Reading = |card, key| {
            let mut words = card.trait_keys.iter().chain(&card.tag_keys);
            words.any(|word| fits_pattern(word, key))
        };
        let by_kind: Reading = |card, key| card.kind().name() == key;
        let readings: &[Reading] = match name.form {
            Form::Bare if self.rules.combat => {
                &[by_tag, by_name, by_face_or_id, by_zone, Card::is, by_kind]
            }
            Form::Bare => &[by_tag, by_name, by_face_or_id, by_zone, Card::is],
            Form::Quoted => &[by_name, by_tag, by_face_or_id, Card::is],
            Form::Tag => &[by_tag, Card::is],
            Form::Trait => &[Card::is, by_word_like],
            Form::Named => &[by_name_like],
        };
        let key = fold(&name.text);
        readings.iter().find_map(|reading| {
            let fits: Vec<bool> = self.cards.iter().map(|card| reading(card, &key)).collect();
            fits.contains(&true).then_some(fits)
        })
    }

    fn lacks(&self, name: &Name) -> Mistake {
        let tags = self
            .cards
            .iter()
            .flat_map(|card| card.entry.tags.iter().chain(&card.entry.traits))
            .map(String::as_str);
        let advice = match nearest(&name.text, tags.chain(self.cards.iter().map(Card::name))) {
            _ if self
                .number_names()
                .iter()
                .any(|known| fold(known) == fold(&name.text)) =>
            {
                format!(
                    "; a card's numbers go in square brackets, as in `[{} <= 2]`",
                    name.text
                )
            }
            Some(meant) if meant.contains(' ') => format!("; did you mean `\"{meant}\"`?"),
            Some(meant) => format!("; did you mean `{meant}`?"),
            None => String::new(),
        };
        Mistake::new(
            format!("no card is tagged or named `{}`{advice}", name.text),
            name.span.clone(),
        )
    }

    /// The card of that name, in the main deck if it is there.
    pub fn find_card(&self, name: &str) -> Result<usize, String> {
        let key = fold(name);
        let named = self
            .cards
            .iter()
            .enumerate()
            .filter(|(_, card)| card.key == key);
        let found = named
            .min_by_key(|(_, card)| card.zone != Zone::Main)
            .map(|(index, _)| index);
        found.ok_or_else(|| crate::syntax::unknown("card", name, self.cards.iter().map(Card::name)))
    }

    /// The tags of the main deck, in the order in which they first appear.
    pub fn tag_totals(&self) -> Vec<TagTotal> {
        let mut totals: Vec<TagTotal> = Vec::new();
        let mut places = FxHashMap::default();
        for (_, card) in self.main() {
            for (tag, key) in card.entry.tags.iter().zip(&card.tag_keys) {
                let place = *places.entry(key).or_insert(totals.len());
                if place == totals.len() {
                    totals.push(TagTotal {
                        tag: tag.clone(),
                        cards: 0,
                    });
                }
                totals[place].cards += card.count;
            }
        }
        totals
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn own_numbers_describe_cards_and_an_unknown_one_is_a_mistake() {
        let deck = Deck::from_toml(
            "cards = [{name='A', numbers={Level=4}}, {name='B', numbers='level 8', tags=['big']}, {name='C'}]",
        );
        let fits = |text| deck.matching(&Selector::parse(text).unwrap());
        assert_eq!(fits("[level <= 4]"), Ok(vec![true, false, false]));
        assert_eq!(fits("[not LEVEL = 1..4]"), Ok(vec![false, true, true]));
        for (text, cause) in [
            ("[levl > 1]", "did you mean `Level`"),
            ("[coins > 1]", "numbers = { coins = 2 }"),
            ("[big >= 2]", "a count goes after"),
            ("level", "square brackets"),
        ] {
            let message = fits(text).unwrap_err().message;
            assert!(message.contains(cause), "{message}");
        }
    }

    #[test]
    fn a_name_comes_before_a_trait_except_in_is() {
        let deck = Deck::from_toml(
            "game = 'magic'\ncards = [{name='Island'}, {name='Fen', tags=['land'], traits=['Island', 'Swamp']}]",
        );
        let parsed = |text| Selector::parse(text).unwrap();
        let fits = |text| deck.matching(&parsed(text)).unwrap();
        assert_eq!(fits("island"), [true, false]);
        assert_eq!(fits("is(island)"), [true, true]);
        assert_eq!(fits("swamp"), [false, true]);
        assert_eq!(fits("[is(land) and basic]"), [true, false]);
        let absent = parsed("[is(plains) or is(swamp)]");
        assert!(deck.matching(&absent).is_err());
        assert_eq!(deck.fitting(&absent), [false, true]);
    }

    #[test]
    fn a_star_stands_for_any_letters_of_a_name_or_a_trait() {
        let deck = Deck::from_toml(
            "cards = [{name='Izo', traits=['Former Pirates']}, {name='Raizo', tags=['izo']}, {name='Izo, Again'}]",
        );
        let fits = |text| deck.fitting(&Selector::parse(text).unwrap());
        assert_eq!(fits("named(izo)"), [true, false, false]);
        assert_eq!(fits("named(\"izo*\")"), [true, false, true]);
        assert_eq!(fits("named(\"*i*o\")"), [true, true, false]);
        assert_eq!(fits("is(\"*pirates*\")"), [true, false, false]);
    }

    #[test]
    fn a_bare_word_is_a_tag_first_and_a_quoted_one_a_name() {
        let deck = Deck::from_toml(
            "cards = [{name='Burn', cost=1}, {name='Fire // Ice', tags=['Burn'], cost=2}, {name='Opt'}]",
        );
        let fits = |text| deck.matching(&Selector::parse(text).unwrap());
        assert_eq!(fits("burn"), Ok(vec![false, true, false]));
        assert_eq!(fits("\"burn\""), Ok(vec![true, false, false]));
        assert_eq!(fits("[ice or not cost >= 1]"), Ok(vec![false, true, true]));
        assert_eq!(fits("[cost != 2]"), Ok(vec![true, false, false]));
        assert_eq!(
            fits("[opt or brun]"),
            Err(Mistake::new(
                "no card is tagged or named `brun`; did you mean `Burn`?",
                8..12
            ))
        );
    }
}
