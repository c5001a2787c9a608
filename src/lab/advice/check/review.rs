//! Running every check, the quick ones first.

use super::finding::{Finding, Remedy, Topic};
use super::{dice, list, mana, start};
use crate::deck::{Deck, Pays};
use crate::lab::advice::lands::lands;
use crate::lab::odds::Setting;
use crate::stats::Progress;
use crate::syntax::Problem;

/// Fewer games than `lands` plays: a finding is about points, not tenths.
const USUAL_GAMES: u64 = 3_000;

/// The findings, the one that matters most first. `benched` is the deck [with its
/// bench](crate::lab::advice::with_bench). `partial` is told those that need no games.
pub fn check(
    deck: &Deck,
    benched: &Deck,
    setting: &Setting,
    progress: &Progress,
    partial: &mut dyn FnMut(&Vec<Finding>),
) -> Result<Vec<Finding>, Problem> {
    let setting = &Setting {
        turn: deck.usual_turn(),
        games: setting.games.or(Some(USUAL_GAMES)),
        ..*setting
    };
    let mut findings = list::illegal(deck);
    if deck.size() == 0 {
        return Ok(findings);
    }
    let mut checked = vec!["size and copies".to_owned()];
    let is_known = list::is_known(deck);
    findings.extend(list::not_understood(deck));
    findings.extend(start::floors(deck, setting, is_known, &mut checked));
    findings.extend(list::beyond_the_mana(deck));
    if deck.rules.pays == Pays::Dice && !deck.lacks_costs() {
        findings.extend(dice::findings(deck, progress, &mut checked));
    }
    sort(&mut findings);
    partial(&findings);

    findings.extend(start::keep_rule(deck, setting, progress, &mut checked));
    let has_lands = deck.rules.pays == Pays::Lands && is_known;
    if has_lands {
        match lands(benched, setting, progress, &mut |_| {}) {
            Ok(advice) => findings.extend(mana::findings(benched, &advice, &mut checked)),
            Err(problem) => findings.push(unchecked_lands(&problem)),
        }
    }
    progress.check()?;
    if findings.is_empty() {
        let text = format!("this deck is sound. Checked: {}", checked.join("; "));
        findings.push(Finding::new(Topic::Sound, 0.0, text));
    } else if findings.len() == 1 && is_known && deck.untyped() > 0 {
        let text = format!("the rest is sound. Checked: {}", checked.join("; "));
        findings.push(Finding::new(Topic::Sound, 0.0, text));
    }
    sort(&mut findings);
    findings.extend(list::not_read(deck).filter(|_| has_lands));
    Ok(findings)
}

fn sort(findings: &mut [Finding]) {
    findings.sort_by(|one, other| other.weight.total_cmp(&one.weight));
}

fn unchecked_lands(problem: &Problem) -> Finding {
    let text = format!("the lands were not checked: {}", problem.headline());
    Finding::new(Topic::NotUnderstood, 0.5, text).mended_by(Remedy::Card(None))
}
