//! The search for fixes from several starts, and the check of what it finds.

use super::fix::Fix;
use super::goal::Goal;
use super::knobs::Draft;
use super::search::{AIM, Search, TOLERANCE};
use super::seats::{RuleChange, fairest_rules, under};
use super::suspects::{Suspect, suspects};
use crate::lab::design::build::best_reply;
use crate::lab::design::field::{Field, MatchUp};
use crate::lab::design::series::Plan;
use crate::lab::duel::{BAND, Bot, Verdict};
use crate::stats::{Figure, Progress};
use crate::syntax::Problem;

const MAX_DECKS: usize = 10;
const MAX_CARDS: u32 = 240;
const MOST_FIXES: usize = 5;
/// With this many in hand, the search takes on no draft that needs a further card.
const ENOUGH_FIXES: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Balance {
    pub plan: Plan,
    pub goal: Goal,
    pub before: Vec<MatchUp>,
    /// If replies are checked: how much the best deck of these cards wins against the decks as they stand.
    pub reply: Option<Figure>,
    pub suspects: Vec<Suspect>,
    /// The best first. Each meets the goal in every match.
    pub fixes: Vec<Fix>,
    /// If no fix was found, the nearest miss.
    pub closest: Option<Fix>,
}

impl Balance {
    /// Whether the field needs no change.
    pub fn is_balanced(&self) -> bool {
        self.meets_goal(&self.before)
    }

    fn meets_goal(&self, matches: &[MatchUp]) -> bool {
        matches.iter().all(|played| self.goal.is_met(&played.rate))
    }
}

type Partial<'a> = &'a mut dyn FnMut(&Balance);

/// Searches for fixes, and tells `partial` of the matches as they stand, of suspects and of each fix.
pub fn balance(
    field: &Field,
    goal: &Goal,
    plan: &Plan,
    progress: &Progress,
    partial: Partial,
) -> Result<Balance, Problem> {
    check(field, plan)?;
    let locked = locked_keys(field, goal)?;
    let start = |before| Balance {
        plan: *plan,
        goal: goal.clone(),
        before,
        reply: None,
        suspects: Vec::new(),
        fixes: Vec::new(),
        closest: None,
    };
    let mut result = start(field.play(plan, progress, |before| partial(&start(before)))?);
    for played in &result.before {
        if played.rate.verdict() == Verdict::TooFewGames {
            return Err(Problem::new(
                "the games are too few to tell whether a match is balanced",
            ));
        }
        if let Verdict::Unplayed(_) = played.rate.verdict() {
            let [a, b] = played.decks.map(|deck| field.name(deck));
            return Err(format!(
                "cards that are not played as printed could decide {a} against {b}; give them stats and `effects` first"
            )
            .into());
        }
    }
    field.check(&mut result.before, plan, progress)?;
    if !result.is_balanced() {
        result.suspects = suspects(field, &result.before, plan, progress)?;
        partial(&result);
        let rules = match goal.seats {
            true => fairest_rules(field, plan, progress)?,
            false => Vec::new(),
        };
        let field = &under(field, &rules)?;
        let search = Search::new(field, goal, &locked, *plan, progress);
        let hunt = Hunt {
            field,
            rules,
            progress,
            suspects: search.knobs.cards_of(&result.suspects),
            search,
            tried: Vec::new(),
            nearest: None,
            result,
        };
        result = hunt.run(partial)?;
    }
    for fix in &mut result.fixes {
        fix.applied(field)?.check(&mut fix.after, plan, progress)?;
    }
    if goal.check_replies {
        check_replies(&mut result, field, progress, partial)?;
    }
    Ok(result)
}

fn check(field: &Field, plan: &Plan) -> Result<(), Problem> {
    let cause = if let Some(deck) = field.decks.iter().find(|deck| deck.size() > MAX_CARDS) {
        let name = &deck.name;
        format!("{name} is too large to search for changes: the limit is {MAX_CARDS} cards")
    } else if field.decks.len() > MAX_DECKS {
        format!("the search for changes takes at most {MAX_DECKS} decks")
    } else if plan.bots.contains(&Bot::Search) {
        "the `search` bot is too slow to try hundreds of changes; choose another, or vary one number".into()
    } else if field.decks.len() > 2 && plan.bots[0] != plan.bots[1] {
        "a field of more than two decks takes one bot for all of them".into()
    } else {
        return Ok(());
    };
    Err(Problem::new(cause))
}

fn locked_keys(field: &Field, goal: &Goal) -> Result<Vec<String>, Problem> {
    let mut all = field.decks[0].clone();
    all.cards = field
        .decks
        .iter()
        .flat_map(|deck| deck.cards.clone())
        .collect();
    let key = |name: &String| Ok(all.cards[all.find_card(name)?].key.clone());
    goal.locked.iter().map(key).collect()
}

/// Builds the best reply before and after each fix, and puts last those that only crown another deck.
fn check_replies(
    result: &mut Balance,
    field: &Field,
    progress: &Progress,
    partial: Partial,
) -> Result<(), Problem> {
    let before = best_reply(field, &result.plan, progress)?.by_seat[0];
    result.reply = Some(before);
    for place in 0..result.fixes.len() {
        partial(result);
        let fix = &mut result.fixes[place];
        let after = best_reply(&fix.applied(field)?, &result.plan, progress)?.by_seat[0];
        fix.reply = Some(after);
        fix.crowns_another = after.low > before.high.max(*BAND.end());
    }
    result.fixes.sort_by_key(Fix::rank);
    Ok(())
}

struct Hunt<'a> {
    /// With `rules` changed already.
    field: &'a Field,
    rules: Vec<RuleChange>,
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
    fn run(mut self, partial: Partial) -> Result<Balance, Problem> {
        if !self.rules.is_empty() {
            self.follow(Draft::default(), partial)?;
            if self.result.fixes.iter().any(|fix| fix.changes.is_empty()) {
                return Ok(self.result);
            }
        }
        self.try_starts(partial)?;
        if self.result.fixes.is_empty() {
            self.search.leave_the_curve();
            self.try_starts(partial)?;
        }
        if let Some((_, draft)) = self
            .nearest
            .as_ref()
            .filter(|_| self.result.fixes.is_empty())
        {
            // It may yet be balanced: the search keeps a margin from the band's edge.
            let fix = self.confirm(draft)?;
            if self.result.meets_goal(&fix.after) {
                self.result.fixes.push(fix);
            } else {
                self.result.closest = Some(fix);
            }
        }
        Ok(self.result)
    }

    fn try_starts(&mut self, partial: Partial) -> Result<(), Problem> {
        let suspects = self.suspects.clone();
        let starts = self.search.next(&Draft::default(), Some(&suspects))?;
        for start in starts.into_iter().take(ENOUGH_FIXES) {
            let draft = self.search.pursue(start, Some(&suspects))?;
            self.follow(draft, partial)?;
        }
        // Starts that fit as they are cost little, and come first in the list.
        for start in self.search.next(&Draft::default(), None)? {
            self.follow(start, partial)?;
        }
        Ok(())
    }

    /// Takes a start as far as it goes, and keeps the smallest form of it that passes the check.
    fn follow(&mut self, mut draft: Draft, partial: Partial) -> Result<(), Problem> {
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
    fn try_with_a_turn_less(&mut self, draft: &Draft, partial: Partial) -> Result<(), Problem> {
        for left_out in (0..draft.0.len()).filter(|_| draft.0.len() > 1) {
            let mut smaller = draft.clone();
            smaller.0.remove(left_out);
            if self.search.fits(&smaller, 1.0)? {
                self.passes(smaller, partial)?;
            }
        }
        Ok(())
    }

    fn passes(&mut self, draft: Draft, partial: Partial) -> Result<bool, Problem> {
        if let Some((_, passed)) = self.tried.iter().find(|(tried, _)| *tried == draft) {
            return Ok(*passed);
        }
        let rank = self.describe(&draft).rank();
        let place = self.result.fixes.partition_point(|fix| fix.rank() <= rank);
        if place >= MOST_FIXES {
            return Ok(true);
        }
        let fix = self.confirm(&draft)?;
        let passed = self.result.meets_goal(&fix.after);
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
        let mut turned = draft.0.iter().map(|&(knob, _)| knobs.0[knob].card);
        Fix {
            rules: self.rules.clone(),
            changes: knobs.changes(draft, &self.field.decks),
            cards,
            steps,
            mends_suspect: turned.any(|card| self.suspects.contains(&card)),
            breaks_curve: self.search.breaks_curve(draft),
            ..Fix::default()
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
