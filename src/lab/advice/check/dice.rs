//! Findings about dice, from the cost equation and the exact figures.

use super::finding::{Finding, Remedy, Topic, roughly};
use crate::deck::Deck;
use crate::dice;
use crate::lab::advice::fix::Fix;
use crate::stats::Progress;

pub fn findings(deck: &Deck, progress: &Progress, checked: &mut Vec<String>) -> Vec<Finding> {
    let snag = |text: String| Finding::new(Topic::Dice, 0.5, text).mended_by(Remedy::Dice);
    let equation = match dice::equation(deck) {
        Ok(equation) => equation,
        Err(problem) => return vec![snag(problem.headline())],
    };
    let snags = equation.snags.iter().map(|snag| snag.text.clone());
    let mut findings: Vec<Finding> = snags.map(snag).collect();
    let verdict = &equation.verdict;
    if verdict.overloaded.is_none() {
        checked.push("the dice, of which no type is overloaded".into());
        return findings;
    }
    let paid = dice::exact(deck, progress)
        .ok()
        .map(|exact| exact.round_two.by_type);
    let stranding = paid.map(|paid| {
        let share = roughly(1.0 - paid.value);
        format!("In {share} of rounds the dice cannot pay for the whole hand. ")
    });
    let text = format!(
        "{} {}{}",
        verdict.finding,
        stranding.unwrap_or_default(),
        verdict.advice.as_deref().unwrap_or_default()
    );
    let remedy = verdict.best_move.map_or(Remedy::Dice, |step| {
        Remedy::Fix(Fix::Dice(step.applied(&deck.dice)))
    });
    findings.push(Finding {
        figure: paid,
        ..Finding::new(Topic::Dice, 0.2, text).mended_by(remedy)
    });
    findings
}
