//! The numbers that the search may turn, how far, and drafts that turn some of them.

use rustc_hash::FxHashMap;

use super::suspects::Suspect;
use crate::deck::{Card, Deck, Pays};
use crate::lab::design::article::most_mana;
use crate::lab::design::change::{Change, Number, edit};
use crate::syntax::Problem;
use crate::syntax::effect::MAX_AMOUNT;
use crate::syntax::selector::Stat;

/// A larger buff would make the next overpowered card.
const LARGEST_BUFF: u32 = 3;
const LARGEST_RISE_IN_COST: u32 = 9;

/// One number of one card, in every deck that has the card.
#[derive(Debug)]
pub struct Knob {
    /// Knobs of one card share this number.
    pub card: usize,
    /// Each deck with the card's index there.
    pub holders: Vec<(usize, usize)>,
    pub number: Number,
    pub from: u32,
    /// Values to try, each with whether it makes the card stronger, if that is known.
    pub values: Vec<(u32, Option<bool>)>,
}

/// A knob and its new value.
pub type Turn = (usize, u32);

/// Turns of different knobs, in the order of the knobs.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Draft(pub Vec<Turn>);

pub struct Knobs(pub Vec<Knob>);

impl Knobs {
    /// Cards of one name are one card if they have the same numbers, as they do in a shared card set.
    /// `locked` holds the keys of cards that get no knob.
    pub fn of(decks: &[Deck], locked: &[String]) -> Self {
        let (mut knobs, mut known) = (Vec::<Knob>::new(), FxHashMap::default());
        for (place, deck) in decks.iter().enumerate() {
            for (index, card) in deck
                .main()
                .filter(|(_, card)| card.count > 0 && !locked.contains(&card.key))
            {
                let numbers = Number::all(card, &deck.rules);
                let id = known.len();
                let stats = Stat::ALL.map(|stat| Number::Stat(stat).of(card, &deck.rules));
                let id = *known
                    .entry((&card.key, stats, &card.entry.effects))
                    .or_insert(id);
                if knobs.last().is_none_or(|last| last.card < id) {
                    knobs.extend(numbers.into_iter().map(|(number, from)| {
                        let values = values(number, from, card.is_priced(), (deck, card));
                        Knob {
                            card: id,
                            holders: Vec::new(),
                            number,
                            from,
                            values,
                        }
                    }));
                }
                for knob in knobs
                    .iter_mut()
                    .filter(|knob| knob.card == id && !knob.is_in(place))
                {
                    knob.holders.push((place, index));
                }
            }
        }
        Self(knobs)
    }

    /// The suspects, as the knobs number cards.
    pub fn cards_of(&self, suspects: &[Suspect]) -> Vec<usize> {
        let is_suspect = |knob: &&Knob| {
            suspects
                .iter()
                .any(|card| knob.holders.contains(&(card.deck, card.index)))
        };
        self.0
            .iter()
            .filter(is_suspect)
            .map(|knob| knob.card)
            .collect()
    }

    /// The draft with one more turn; turning a knob back to where it was drops it.
    pub fn with(&self, draft: &Draft, (knob, value): Turn) -> Draft {
        let others = draft.0.iter().copied().filter(|&(other, _)| other != knob);
        let mut turns: Vec<Turn> = others
            .chain((value != self.0[knob].from).then_some((knob, value)))
            .collect();
        turns.sort_unstable();
        Draft(turns)
    }

    /// The part of a draft that bears on a match.
    pub fn within(&self, draft: &Draft, decks: [usize; 2]) -> Draft {
        let bears = |&(knob, _): &Turn| decks.iter().any(|&deck| self.0[knob].is_in(deck));
        Draft(draft.0.iter().copied().filter(bears).collect())
    }

    /// The cards that a draft changes, and the points by which it moves their numbers.
    pub fn size(&self, draft: &Draft) -> (usize, u32) {
        let cards = draft
            .0
            .chunk_by(|one, next| self.0[one.0].card == self.0[next.0].card)
            .count();
        (
            cards,
            draft
                .0
                .iter()
                .map(|&(knob, value)| value.abs_diff(self.0[knob].from))
                .sum(),
        )
    }

    /// Deck number `place` as the draft has it.
    pub fn apply(&self, draft: &Draft, place: usize, deck: &Deck) -> Result<Deck, Problem> {
        let mut deck = deck.clone();
        for &(knob, value) in &draft.0 {
            let Knob {
                holders, number, ..
            } = &self.0[knob];
            for &(_, card) in holders.iter().filter(|(holder, _)| *holder == place) {
                edit(&mut deck, card, |entry| number.write(entry, value))?;
            }
        }
        Ok(deck)
    }

    /// The draft as one change for each field and each deck that has the card.
    pub fn changes(&self, draft: &Draft, decks: &[Deck]) -> Vec<Change> {
        let field = |&(knob, _): &Turn| (self.0[knob].card, self.0[knob].number.field());
        let mut changes = Vec::new();
        for turns in draft.0.chunk_by(|one, next| field(one) == field(next)) {
            let numbers: Vec<_> = turns
                .iter()
                .map(|&(knob, value)| (self.0[knob].number, value))
                .collect();
            for &(place, card) in &self.0[turns[0].0].holders {
                let deck = &decks[place];
                changes.push(Change::new(place, &deck.cards[card], &deck.rules, &numbers));
            }
        }
        changes
    }
}

impl Knob {
    pub fn is_in(&self, deck: usize) -> bool {
        self.holders.iter().any(|&(holder, _)| holder == deck)
    }
}

/// A few values each way, with gaps that grow: the search fills them in once it has found a knob that works.
/// Nothing falls to 0 and no cost rises past what can be paid, since that deletes a card and does not mend it.
fn values(
    number: Number,
    from: u32,
    is_priced: bool,
    (deck, card): (&Deck, &Card),
) -> Vec<(u32, Option<bool>)> {
    let is_cost = number == Number::Stat(Stat::Cost);
    let mut values: Vec<u32> = if !is_cost {
        let halves =
            std::iter::successors(Some(from / 2), |&value| (value > 1).then_some(value / 2));
        let buffs = [1, LARGEST_BUFF]
            .map(|rise| from + rise)
            .into_iter()
            .filter(|&value| value <= MAX_AMOUNT);
        halves
            .chain([from.saturating_sub(1)])
            .chain(buffs)
            .collect()
    } else if deck.rules.pays == Pays::Mana {
        let dearer =
            [1, 2, 4, LARGEST_RISE_IN_COST].map(|rise| (from + rise).min(most_mana(&deck.rules)));
        let cheaper = [1, LARGEST_BUFF].map(|fall| from.saturating_sub(fall).max(1));
        dearer.into_iter().chain(cheaper).collect()
    } else {
        Vec::new()
    };
    values.retain(|&value| value > 0 && value != from);
    values.sort_unstable();
    values.dedup();
    // A card that is priced by the rules gains stats with its cost, which can cut either way.
    let is_stronger =
        |value| (!(is_cost && is_priced)).then_some((value > from) != number.is_drawback(card));
    values
        .into_iter()
        .map(|value| (value, is_stronger(value)))
        .collect()
}
