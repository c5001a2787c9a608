//! One way to balance a field.

use super::seats::{RuleChange, under};
use crate::lab::design::change::Change;
use crate::lab::design::field::{Field, MatchUp};
use crate::stats::Figure;
use crate::syntax::Problem;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fix {
    /// Only where the seats are to be balanced.
    pub rules: Vec<RuleChange>,
    /// A card that several decks share has a change for each of them.
    pub changes: Vec<Change>,
    pub cards: usize,
    /// The points by which its numbers move, in all.
    pub steps: u32,
    pub mends_suspect: bool,
    pub breaks_curve: bool,
    /// Measured on the plan's seed, which the search does not use.
    pub after: Vec<MatchUp>,
    /// If replies are checked: how much the best deck of the changed cards wins against the fixed decks.
    pub reply: Option<Figure>,
    /// That deck wins over 60%, and surely more than the best one did before.
    pub crowns_another: bool,
}

impl Fix {
    /// Less is better.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        (
            self.breaks_curve,
            self.crowns_another,
            !self.mends_suspect,
            self.cards,
            self.steps,
        )
    }

    /// The field with the changes made, whose matches are those behind `after`.
    pub fn applied(&self, field: &Field) -> Result<Field, Problem> {
        let mut field = under(field, &self.rules)?;
        for change in &self.changes {
            change.apply(&mut field.decks)?;
        }
        Ok(field)
    }

    /// The changes in words, a shared card once. A deck is named if another's card of that name stays.
    pub fn words(&self, field: &Field) -> Vec<String> {
        let mut words: Vec<String> = self.rules.iter().map(RuleChange::to_string).collect();
        for change in &self.changes {
            let text = change.to_string();
            let holders = field.decks.iter().filter(|deck| {
                deck.main()
                    .any(|(_, card)| card.name() == change.card && card.count > 0)
            });
            let alike = self
                .changes
                .iter()
                .filter(|other| other.to_string() == text);
            words.push(if alike.count() < holders.count() {
                format!("{}, {text}", field.name(change.deck))
            } else {
                text
            });
        }
        words.dedup();
        words
    }
}
