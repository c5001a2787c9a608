//! The numbers on a card that a designer can turn, and changes to them as data.

use std::fmt;

use crate::deck::{Card, Deck, Entry, Rules};
use crate::syntax::Problem;
use crate::syntax::effect::Effect;
use crate::syntax::selector::Stat;

/// One number on a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Stat(Stat),
    /// One of the amounts of one of the card's effects.
    Effect {
        effect: usize,
        amount: usize,
    },
}

impl Number {
    /// The numbers that this card has, each with its value.
    pub fn all(card: &Card, rules: &Rules) -> Vec<(Self, u32)> {
        let amounts = card.effects.iter().enumerate().flat_map(|(effect, line)| {
            (0..line.amounts.len()).map(move |amount| Self::Effect { effect, amount })
        });
        let numbers = Stat::ALL.into_iter().map(Self::Stat).chain(amounts);
        numbers
            .filter_map(|number| Some((number, number.of(card, rules)?)))
            .collect()
    }

    /// The value in a duel: a minion without stats of its own has those of its cost.
    pub fn of(self, card: &Card, rules: &Rules) -> Option<u32> {
        match self {
            Self::Stat(Stat::Cost) => Some(card.stat(Stat::Cost).unwrap_or(0)),
            Self::Stat(Stat::Attack) => card.body(rules).map(|(attack, _)| attack),
            Self::Stat(Stat::Health) => card.body(rules).map(|(_, health)| health),
            Self::Effect { effect, amount } => {
                Some(card.effects.get(effect)?.amounts.get(amount)?.0)
            }
        }
    }

    /// Whether the card gets worse as it grows.
    pub fn is_drawback(self, card: &Card) -> bool {
        match self {
            Self::Stat(stat) => stat == Stat::Cost,
            Self::Effect { effect, amount } => card.effects[effect].drawbacks.contains(&amount),
        }
    }

    /// The one of [`Entry::FIELDS`] that holds it.
    pub fn field(self) -> &'static str {
        match self {
            Self::Stat(stat) => stat.name(),
            Self::Effect { .. } => "effects",
        }
    }

    pub(super) fn write(self, entry: &mut Entry, value: u32) {
        match self {
            Self::Stat(Stat::Cost) => entry.cost = Some(value.to_string()),
            Self::Stat(Stat::Attack) => entry.attack = Some(value),
            Self::Stat(Stat::Health) => entry.health = Some(value),
            Self::Effect { effect, amount } => {
                if let Some(text) = entry.effects.iter_mut().flatten().nth(effect) {
                    replace_amount(text, amount, value);
                }
            }
        }
    }
}

/// Replaces one number of an effect and keeps the rest as the designer wrote it.
fn replace_amount(text: &mut String, nth: usize, value: u32) {
    if let Ok(effect) = Effect::parse(text)
        && let Some((_, span)) = effect.amounts.get(nth)
    {
        text.replace_range(span.clone(), &value.to_string());
    }
}

/// A new value for one field of one card in one deck.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// An index into the decks that were given.
    pub deck: usize,
    pub card: String,
    /// One of [`Entry::FIELDS`]: `cost`, `attack`, `health` or `effects`.
    pub field: &'static str,
    /// A number, or all of the card's effects with commas between them.
    pub from: String,
    pub to: String,
    /// The card with this change made: `entry.value(field)` is what to write to the file.
    pub entry: Entry,
}

impl Change {
    /// Turns numbers of one field of a card, each to a new value.
    pub(super) fn new(deck: usize, card: &Card, rules: &Rules, turns: &[(Number, u32)]) -> Self {
        let mut entry = card.entry.clone();
        for &(number, value) in turns {
            number.write(&mut entry, value);
        }
        let effects = |entry: &Entry| entry.effects.clone().unwrap_or_default().join(", ");
        let (number, value) = turns[0];
        let (from, to) = match number {
            Number::Stat(_) => (
                number.of(card, rules).unwrap_or(0).to_string(),
                value.to_string(),
            ),
            Number::Effect { .. } => (effects(&card.entry), effects(&entry)),
        };
        Self {
            deck,
            card: entry.name.clone(),
            field: number.field(),
            from,
            to,
            entry,
        }
    }

    /// Makes the change in a copy of the decks that it was found for.
    pub fn apply(&self, decks: &mut [Deck]) -> Result<(), Problem> {
        let deck = decks
            .get_mut(self.deck)
            .ok_or_else(|| Problem::new("the change is to another deck"))?;
        let card = deck.find_card(&self.card)?;
        edit(deck, card, |entry| match self.field {
            "cost" => entry.cost.clone_from(&self.entry.cost),
            "attack" => entry.attack = self.entry.attack,
            "health" => entry.health = self.entry.health,
            _ => entry.effects.clone_from(&self.entry.effects),
        })
    }
}

/// `Imp: cost 1 → 2`. Of the effects, only the numbers that differ: `Bolt: damage 4 → 3`.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [from, to] = [&self.from, &self.to]
            .map(|text| text.split([' ', ',']).filter(|word| !word.is_empty()));
        let labels = std::iter::once(self.field).chain(from.clone());
        let differing = labels
            .zip(from.zip(to))
            .filter(|(_, (from, to))| from != to);
        let parts: Vec<String> = differing
            .map(|(label, (from, to))| format!("{label} {from} → {to}"))
            .collect();
        write!(f, "{}: {}", self.card, parts.join(", "))
    }
}

/// Changes the fields of a card, and with them those of its other printings in the deck.
pub(super) fn edit(
    deck: &mut Deck,
    card: usize,
    change: impl Fn(&mut Entry),
) -> Result<(), Problem> {
    let key = deck.cards[card].key.clone();
    for card in deck.cards.iter_mut().filter(|card| card.key == key) {
        let mut entry = card.entry.clone();
        change(&mut entry);
        let changed =
            Card::new(entry, &deck.rules).map_err(|(_, problem)| problem.at(card.name()))?;
        *card = Card {
            rows: std::mem::take(&mut card.rows),
            count: card.count,
            ..changed
        };
    }
    Ok(())
}

/// Swaps every copy of a card for more of the deck's other cards, spread evenly over them.
/// Gives the cards that came in, one for each copy; none if the deck has no other card.
pub(super) fn swap_out(deck: &mut Deck, card: usize) -> Vec<usize> {
    let others = deck.main().filter(|&(other, _)| other != card);
    let others: Vec<usize> = others
        .flat_map(|(other, card)| std::iter::repeat_n(other, card.entry.count() as usize))
        .collect();
    if others.is_empty() {
        return Vec::new();
    }
    let copies = deck.cards[card].entry.count() as usize;
    let fillers: Vec<usize> = (0..copies)
        .map(|n| others[(2 * n + 1) * others.len() / (2 * copies)])
        .collect();
    fillers.iter().for_each(|&filler| swap(deck, card, filler));
    fillers
}

/// One copy fewer of a card, and one more of another.
pub(super) fn swap(deck: &mut Deck, out: usize, into: usize) {
    deck.set_count(out, deck.cards[out].entry.count().saturating_sub(1));
    deck.set_count(into, deck.cards[into].entry.count() + 1);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::effect::EXAMPLES;

    #[test]
    fn each_number_can_be_turned_without_touching_another() {
        let effects = EXAMPLES
            .into_iter()
            .take(14)
            .chain(["Buff +1/+2 [cost <= 3]", "dig 6 for [cost = 6]"]);
        let effects: Vec<&str> = effects.collect();
        let deck = Deck::from_toml(&format!(
            "game = 'hearthstone'\ncards = [{{name='All', cost=2, attack=1, health=4, effects={effects:?}}}]"
        ));
        let before = Number::all(&deck.cards[0], &deck.rules);
        assert_eq!(before.len(), 17);
        for (place, &(number, _)) in before.iter().enumerate() {
            let (mut deck, mut expected) = (deck.clone(), before.clone());
            edit(&mut deck, 0, |entry| number.write(entry, 77)).unwrap();
            expected[place].1 = 77;
            assert_eq!(Number::all(&deck.cards[0], &deck.rules), expected);
        }
    }

    #[test]
    fn swapping_out_keeps_the_size_and_the_proportions() {
        let mut deck = Deck::from_toml(
            "cards = [{name='A', count=6}, {name='B', count=4}, {name='C', count=2}, {name='D', zone='side'}]",
        );
        assert_eq!(swap_out(&mut deck, 1), [0, 0, 0, 2]);
        assert_eq!(
            deck.cards.iter().map(|card| card.count).collect::<Vec<_>>(),
            [9, 0, 3, 1]
        );
    }
}
