//! Findings about how games start: the keep rule, and cards that a game wants early.

use super::finding::{Finding, Remedy, Topic, roughly};
use crate::deal::{Opening, Policy, Query, Scope};
use crate::deck::{Deck, Floor, SavedQuestion};
use crate::lab::advice::fix::Fix;
use crate::lab::odds::{Goals, Oracle, Setting, Solved, hold_warning};
use crate::stats::{Figure, Progress, hypergeometric, stream};
use crate::syntax::selector::Selector;

/// What another keep rule must gain to be worth a word.
const WORTH_SAYING: f64 = 0.05;

/// The game's floors that the deck is under, before any mulligan. Unless the cards are known, only
/// a floor for a tag can be judged.
pub fn floors(
    deck: &Deck,
    setting: &Setting,
    is_known: bool,
    checked: &mut Vec<String>,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for floor in &deck.game.starter.floors {
        let Floor {
            name, cards, turn, ..
        } = floor;
        let selector = Selector::parse(cards);
        if !is_known && !matches!(selector, Ok(Selector::Name(_))) {
            continue;
        }
        let Ok(fits) = selector.and_then(|selector| deck.matching(&selector)) else {
            let text = format!(
                "no card is marked as one of the {name}, so they are not counted. Tag them `{cards}`"
            );
            findings
                .push(Finding::new(Topic::NotUnderstood, 0.01, text).mended_by(Remedy::TagCards));
            continue;
        };
        let held: u32 = deck
            .main()
            .filter(|(index, _)| fits[*index])
            .map(|(_, card)| card.count)
            .sum();
        let seen = deck
            .rules
            .opening_hand(setting.seat)
            .saturating_add(deck.rules.drawn_by(*turn, setting.seat));
        let chance = |copies| 1.0 - hypergeometric(deck.size(), copies, seen)[0];
        let needed = (0..=deck.size()).find(|&copies| chance(copies) >= floor.chance);
        let Some(needed) = needed.filter(|&needed| needed > held) else {
            checked.push(format!("{held} {name}, which are enough"));
            continue;
        };
        let when = match turn {
            0 => "opening hands have one".into(),
            _ => format!(
                "games see one by {} {turn}, before any mulligan",
                deck.rules.turn_word()
            ),
        };
        let text = format!(
            "too few {name}: with {held}, only {} of {when}. Add {} to reach {}",
            roughly(chance(held)),
            needed - held,
            roughly(chance(needed))
        );
        let finding = Finding::new(Topic::TooFew, chance(needed) - chance(held), text);
        findings.push(finding.showing(chance(held)).mended_by(Remedy::Card(None)));
    }
    findings
}

pub fn keep_rule(
    deck: &Deck,
    setting: &Setting,
    progress: &Progress,
    checked: &mut Vec<String>,
) -> Option<Finding> {
    if !deck.rules.lets_mulligan() || deck.follows_best_policy() {
        return None;
    }
    let own = match Oracle::new(deck, setting, progress) {
        Ok(own) => own,
        Err(problem) => {
            let text = format!("the keep rule cannot be followed: {}", problem.cause);
            return Some(Finding::new(Topic::KeepRule, 0.5, text).mended_by(Remedy::KeepRule));
        }
    };
    if let Some(warning) = hold_warning(deck, setting, progress) {
        return Some(
            Finding::new(Topic::KeepRule, WORTH_SAYING, warning).mended_by(Remedy::KeepRule),
        );
    }
    let rivals = [against_the_usual(&own), against_the_best(&own)];
    let best =
        (rivals.into_iter().flatten()).max_by(|one, other| one.weight.total_cmp(&other.weight))?;
    checked.extend(deck.mulligan.as_ref().map(|_| "the keep rule".into()));
    (best.weight >= WORTH_SAYING).then_some(best)
}

/// The questions' chance under a policy.
#[derive(Clone, Copy)]
struct Start {
    chance: Figure,
    /// A mulligan costs cards that no question counts, so the chance is weighed by the share of a
    /// full hand that is kept.
    worth: f64,
}

impl Start {
    fn under(policy: &Policy, goals: &Goals, own: &Oracle) -> Option<Self> {
        const HANDS: u32 = 4_000;
        let (seat, mut opening) = (own.setting.seat, Opening::default());
        let oracle = Oracle::under(own.deck, policy.clone(), &own.setting, own.progress);
        let chance = goals.figure(&oracle).ok()?;
        let (random, mut kept) = (&mut stream(own.setting.seed, 0, 0), 0);
        for _ in 0..HANDS {
            policy.deal(seat, random, &mut opening);
            kept += opening.hand().len();
        }
        let share = kept as f64 / f64::from(HANDS) / f64::from(policy.hand(seat).max(1));
        Some(Self {
            chance,
            worth: chance.value * share,
        })
    }
}

/// The goals among these questions that need no games, which would take too long.
fn countable(own: &Oracle, questions: &[SavedQuestion]) -> Option<Goals> {
    let can_be_counted = |question: &&SavedQuestion| {
        Query::new(own.deck, &question.ask, Scope::Game).is_ok_and(|query| !query.needs_play())
    };
    let questions: Vec<_> = questions.iter().filter(can_be_counted).cloned().collect();
    Goals::new(own.deck, &questions, own.setting.seat).ok()
}

fn against_the_best(own: &Oracle) -> Option<Finding> {
    let deck = own.deck;
    let goals = countable(own, &deck.questions)?;
    let all = Goals::new(deck, &deck.questions, own.setting.seat).ok()?;
    if goals.questions != all.questions {
        return None;
    }
    let solved = Solved::new(deck, &goals.questions, &own.setting, own.progress).ok()?;
    let now = Start::under(&own.policy, &goals, own)?;
    let best = Start::under(&solved.policy, &goals, own)?;
    let text = format!(
        "better mulligans would raise the deck's questions from {} to {}. The best policy keeps {} of \
         first hands as they are. If the questions say all that you want of a hand, follow it",
        roughly(now.chance.value),
        roughly(best.chance.value),
        roughly(solved.solution.stages[0].keep_rate),
    );
    let finding = Finding::new(Topic::KeepRule, best.worth - now.worth, text).showing(now.chance);
    Some(finding.mended_by(Remedy::Fix(Fix::best_policy(deck))))
}

/// A written rule beside the game's usual one, on the deck's questions or else on the usual ones.
fn against_the_usual(own: &Oracle) -> Option<Finding> {
    let (deck, starter) = (own.deck, &own.deck.game.starter);
    let rule = deck.mulligan.as_ref().and(starter.mulligan.clone())?;
    let (whose, questions) = match deck.questions.is_empty() {
        true => ("game's usual", &starter.questions),
        false => ("deck's", &deck.questions),
    };
    let goals = countable(own, questions)?;
    let mut other = deck.clone();
    other.mulligan = Some(rule.clone());
    let now = Start::under(&own.policy, &goals, own)?;
    let usual = Start::under(&Policy::new(&other).ok()?, &goals, own)?;
    let text = format!(
        "the keep rule is poor. It gets {} on the {whose} questions, where the usual rule gets {}{}. Use that one",
        roughly(now.chance.value),
        roughly(usual.chance.value),
        if usual.chance.value < now.chance.value + WORTH_SAYING {
            " with larger hands"
        } else {
            ""
        },
    );
    let finding = Finding::new(Topic::KeepRule, usual.worth - now.worth, text).showing(now.chance);
    Some(finding.mended_by(Remedy::Fix(Fix::KeepRule(rule))))
}
