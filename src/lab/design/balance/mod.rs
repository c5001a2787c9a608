//! The smallest changes to cards that bring every match of a field into the band.

mod knobs;
mod search;
mod suspects;

use super::{Change, Field, MatchUp, Plan};
use crate::lab::duel::{BAND, Bot};
use crate::stats::Progress;
use crate::syntax::Problem;
use knobs::Draft;
use search::{AIM, Search, TOLERANCE};
pub use suspects::Suspect;
use suspects::suspects;

const MAX_DECKS: usize = 10;
const MAX_CARDS: u32 = 240;
const MOST_FIXES: usize = 5;
/// With this many in hand, the search takes on no draft that needs a further card.
const ENOUGH_FIXES: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Balance {
    pub plan: Plan,
    pub before: Vec<MatchUp>,
    pub suspects: Vec<Suspect>,
    /// Fixes to a suspect first, then by fewest cards and fewest steps. Each is balanced in every match.
    pub fixes: Vec<Fix>,
    /// If no fix was found, the nearest miss.
    pub closest: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    /// A card that several decks share has a change for each of them.
    pub changes: Vec<Change>,
    pub cards: usize,
    /// The points by which its numbers move, in all.
    pub steps: u32,
    pub mends_suspect: bool,
    /// Measured on the plan's seed, which the search does not use.
    pub after: Vec<MatchUp>,
}

impl Balance {
    /// Whether the field needs no change.
    pub fn is_balanced(&self) -> bool {
        all_balanced(&self.before)
    }
}

impl Fix {
    /// The field with the changes made, whose matches are those behind `after`.
    pub fn applied(&self, field: &Field) -> Result<Field, Problem> {
        let mut field = field.clone();
        self.changes
            .iter()
            .try_for_each(|change| change.apply(&mut field.decks))?;
        Ok(field)
    }

    /// The changes in words, a shared card once.
    pub fn words(&self) -> Vec<String> {
        self.told(Change::to_string)
    }

    /// The same, with the deck named where another has a card of that name that stays as it is.
    pub fn words_in(&self, field: &Field) -> Vec<String> {
        let word = |change: &Change| {
            let holders = field.decks.iter().filter(|deck| {
                deck.main()
                    .any(|(_, card)| card.name() == change.card && card.count > 0)
            });
            let alike = self
                .changes
                .iter()
                .filter(|other| other.to_string() == change.to_string());
            if alike.count() < holders.count() {
                format!("{}, {change}", field.name(change.deck))
            } else {
                change.to_string()
            }
        };
        self.told(word)
    }

    fn told(&self, word: impl Fn(&Change) -> String) -> Vec<String> {
        let mut words: Vec<String> = self.changes.iter().map(word).collect();
        words.dedup();
        words
    }
}

fn all_balanced(matches: &[MatchUp]) -> bool {
    matches.iter().all(|played| played.rate.balanced)
}

/// Searches for fixes, and tells `partial` of the matches as they stand, of suspects and of each fix.
pub fn balance(
    field: &Field,
    plan: &Plan,
    progress: &Progress,
    partial: &mut dyn FnMut(&Balance),
) -> Result<Balance, Problem> {
    check(field, plan)?;
    let start = |before| Balance {
        plan: *plan,
        before,
        suspects: Vec::new(),
        fixes: Vec::new(),
        closest: None,
    };
    let mut result = start(field.play(plan, progress, |before| partial(&start(before)))?);
    if result.is_balanced() {
        return Ok(result);
    }
    let search = Search::new(field, *plan, progress);
    result.suspects = suspects(field, &result.before, plan, progress)?;
    partial(&result);
    let is_suspect = |&(deck, card): &(usize, usize)| {
        result
            .suspects
            .iter()
            .any(|suspect| (suspect.deck, suspect.index) == (deck, card))
    };
    let suspects = search
        .knobs
        .0
        .iter()
        .filter(|knob| knob.holders.iter().any(is_suspect));
    let suspects = suspects.map(|knob| knob.card).collect();
    let mut hunt = Hunt {
        field,
        progress,
        search,
        suspects,
        tried: Vec::new(),
        nearest: None,
        result,
    };
    hunt.run(partial)?;
    Ok(hunt.result)
}

fn check(field: &Field, plan: &Plan) -> Result<(), Problem> {
    let cause = match field.decks.iter().find(|deck| deck.size() > MAX_CARDS) {
        Some(deck) => {
            format!("{} is too large to search for changes: the limit is {MAX_CARDS} cards", deck.name)
        }
        None if field.decks.len() > MAX_DECKS => {
            format!("the search for changes takes at most {MAX_DECKS} decks")
        }
        None if plan.bots.contains(&Bot::Search) => {
            "the `search` bot is too slow to try hundreds of changes; choose another, or vary one number"
                .into()
        }
        None if field.decks.len() > 2 && plan.bots[0] != plan.bots[1] => {
            "a field of more than two decks takes one bot for all of them".into()
        }
        None => return Ok(()),
    };
    Err(Problem::new(cause))
}

/// The search from several starts, and the check of what it finds.
struct Hunt<'a> {
    field: &'a Field,
    progress: &'a Progress,
    search: Search<'a>,
    /// As the knobs number cards.
    suspects: Vec<usize>,
    /// The drafts that have had their check, and whether they passed.
    tried: Vec<(Draft, bool)>,
    nearest: Option<(f64, Draft)>,
    result: Balance,
}

impl Hunt<'_> {
    fn run(&mut self, partial: &mut dyn FnMut(&Balance)) -> Result<(), Problem> {
        let suspects = self.suspects.clone();
        for start in self
            .search
            .next(&Draft::default(), Some(&suspects))?
            .into_iter()
            .take(ENOUGH_FIXES)
        {
            let draft = self.search.pursue(start, Some(&suspects))?;
            self.follow(draft, partial)?;
        }
        // Starts that fit as they are cost little, and come first in the list.
        for start in self.search.next(&Draft::default(), None)? {
            self.follow(start, partial)?;
        }
        if let Some((_, draft)) = self
            .nearest
            .clone()
            .filter(|_| self.result.fixes.is_empty())
        {
            // It may yet be balanced: the search keeps a margin from the band's edge.
            let fix = self.confirm(&draft)?;
            if all_balanced(&fix.after) {
                self.result.fixes.push(fix)
            } else {
                self.result.closest = Some(fix)
            }
        }
        Ok(())
    }

    /// Takes a start as far as it goes, and keeps the smallest form of it that passes the check.
    fn follow(
        &mut self,
        mut draft: Draft,
        partial: &mut dyn FnMut(&Balance),
    ) -> Result<(), Problem> {
        if self.result.fixes.len() < ENOUGH_FIXES {
            draft = self.search.pursue(draft, None)?;
        }
        let distance = self.search.distance(&draft)?;
        if self
            .nearest
            .as_ref()
            .is_none_or(|(nearest, _)| distance < *nearest)
        {
            self.nearest = Some((distance, draft.clone()));
        }
        if !self.search.fits(&draft, TOLERANCE)? {
            return Ok(());
        }
        for tolerance in [TOLERANCE, AIM] {
            let trimmed = self.search.trim(draft.clone(), tolerance, &self.suspects)?;
            if self.passes(trimmed.clone(), partial)? {
                return self.try_with_a_turn_less(&trimmed, partial);
            }
        }
        Ok(())
    }

    /// The search's margin from the band's edge must not cost a whole further change.
    fn try_with_a_turn_less(
        &mut self,
        draft: &Draft,
        partial: &mut dyn FnMut(&Balance),
    ) -> Result<(), Problem> {
        for left_out in (0..draft.0.len()).filter(|_| draft.0.len() > 1) {
            let mut smaller = draft.clone();
            smaller.0.remove(left_out);
            if self.search.fits(&smaller, BAND.end() - 0.5)? {
                self.passes(smaller, partial)?;
            }
        }
        Ok(())
    }

    fn passes(&mut self, draft: Draft, partial: &mut dyn FnMut(&Balance)) -> Result<bool, Problem> {
        if let Some((_, passed)) = self.tried.iter().find(|(tried, _)| *tried == draft) {
            return Ok(*passed);
        }
        let rank = |fix: &Fix| (!fix.mends_suspect, fix.cards, fix.steps);
        let place = {
            let new = rank(&self.describe(&draft));
            self.result.fixes.partition_point(|fix| rank(fix) <= new)
        };
        if place >= MOST_FIXES {
            return Ok(true);
        }
        let fix = self.confirm(&draft)?;
        let passed = all_balanced(&fix.after);
        self.tried.push((draft, passed));
        if passed {
            self.result.fixes.insert(place, fix);
            self.result.fixes.truncate(MOST_FIXES);
            partial(&self.result);
        }
        Ok(passed)
    }

    fn describe(&self, draft: &Draft) -> Fix {
        let knobs = &self.search.knobs;
        let (cards, steps) = knobs.size(draft);
        let mends_suspect = draft
            .0
            .iter()
            .any(|&(knob, _)| self.suspects.contains(&knobs.0[knob].card));
        Fix {
            changes: knobs.changes(draft, &self.field.decks),
            cards,
            steps,
            mends_suspect,
            after: Vec::new(),
        }
    }

    /// Plays the changes as a user would apply them, on games that the search has not seen.
    fn confirm(&self, draft: &Draft) -> Result<Fix, Problem> {
        let fix = self.describe(draft);
        let after = fix
            .applied(self.field)?
            .play(&self.result.plan, self.progress, |_| {})?;
        Ok(Fix { after, ..fix })
    }
}
