//! Findings that need only a look at the list: what is illegal, and what is not understood.

use std::cmp::Reverse;

use super::finding::{Finding, Remedy, Topic, some_of};
use crate::deck::{Deck, Pays, Zone};
use crate::lab::advice::fix::Fix;
use crate::lab::odds::check_question;
use crate::syntax::plural;

/// With more unknown cards than this share, figures about costs and mana would be guesses.
const MOST_UNKNOWN: f64 = 0.15;

pub fn is_known(deck: &Deck) -> bool {
    share(deck, deck.untyped()) <= MOST_UNKNOWN && !deck.lacks_costs()
}

fn share(deck: &Deck, copies: u32) -> f64 {
    f64::from(copies) / f64::from(deck.size())
}

pub fn illegal(deck: &Deck) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for (index, total, limit) in deck.over_the_limit() {
        let (card, extra) = (&deck.cards[index], total - limit);
        let text = format!(
            "{} has {total} copies; the limit is {limit}. Cut {extra}",
            card.name()
        );
        let in_main = deck
            .main()
            .any(|(_, held)| held.key == card.key && held.entry.count() >= extra);
        let remedy = match in_main {
            true => Remedy::Fix(Fix::Counts(vec![(card.name().into(), -(extra as i32))])),
            false => Remedy::Card(Some(index)),
        };
        findings.push(Finding::new(Topic::Illegal, 1.0, text).mended_by(remedy));
    }
    let too_many = findings.len();
    for mut warning in deck.warnings() {
        let start = warning.to_lowercase();
        let is_said = |said: &Finding| said.text.to_lowercase().starts_with(&start);
        if findings[..too_many].iter().any(is_said) {
            continue;
        }
        if deck.size_warning().as_ref() == Some(&warning) {
            warning = format!("{warning}. {}", to_a_legal_size(deck));
        }
        findings.push(Finding::new(Topic::Illegal, 1.0, warning).mended_by(Remedy::Card(None)));
    }
    findings
}

fn to_a_legal_size(deck: &Deck) -> String {
    let (size, rules) = (deck.counted_size(), &deck.rules);
    match rules.size_max {
        _ if deck.size() == 0 => "Add some cards, or paste a list".into(),
        Some(most) if size > most => format!("Cut {}", size - most),
        _ => format!("Add {}", rules.size_min.saturating_sub(size)),
    }
}

pub fn not_understood(deck: &Deck) -> Vec<Finding> {
    let finding = |weight, text: &str, remedy| {
        Finding::new(Topic::NotUnderstood, weight, text).mended_by(remedy)
    };
    let mut findings = Vec::from_iter(unknown_cards(deck));
    if deck.game.id == "generic" && deck.rules.pays == Pays::Nothing {
        let text = "the game is not known, so next to nothing can be checked. Name it, as in `--game magic`";
        findings.push(finding(0.01, text, Remedy::Game));
    }
    if deck.rules.size_counts_leader && deck.zone(Zone::Leader).next().is_none() {
        let text =
            "no commander is marked, so every card is shuffled in. Move it to the leader zone";
        findings.push(finding(share(deck, 1), text, Remedy::Card(None)));
    }
    for (index, question) in deck.questions.iter().enumerate() {
        if let Err(mistake) = check_question(deck, &question.ask) {
            let label = question.label();
            let text = format!("the question `{label}` has no answer: {mistake}");
            findings.push(finding(0.5, &text, Remedy::Question(index)));
        }
    }
    findings
}

fn unknown_cards(deck: &Deck) -> Option<Finding> {
    let untyped = deck.untyped();
    let names = some_of(deck.untyped_cards().map(|(_, card)| card.name()));
    let unknown = format!("nothing is known of {} ({names})", plural(untyped, "card"));
    let (trouble, weight) = match untyped {
        0 if is_known(deck) => return None,
        0 => (
            "no card has a cost, so paying for them is not checked".into(),
            0.9,
        ),
        _ if is_known(deck) => (
            format!(
                "{unknown}. Such a card plays as a blank, and no fault is named that it could explain"
            ),
            share(deck, untyped) / 2.0,
        ),
        _ => (format!("{unknown}, so costs and mana are not checked"), 0.9),
    };
    let (advice, remedy) = match &deck.game.pool {
        Some(pool) if untyped * 2 > deck.size() || deck.lacks_costs() => (
            format!("Get the card pool, with `decklab pool fetch {pool}`"),
            Remedy::FetchPool,
        ),
        _ if untyped == 0 => ("Give each a `cost`".into(), Remedy::Card(None)),
        _ => (
            "Check the spelling, or give each a cost or a type".into(),
            Remedy::Card(deck.untyped_cards().next().map(|(index, _)| index)),
        ),
    };
    Some(
        Finding::new(Topic::NotUnderstood, weight, format!("{trouble}. {advice}"))
            .mended_by(remedy),
    )
}

/// It comes last, and after the word that a deck is sound: it limits the advice, and is no fault of the deck.
pub fn not_read(deck: &Deck) -> Option<Finding> {
    const WORTH_SAYING: f64 = 0.1;
    let mut cards: Vec<_> = deck
        .not_read()
        .filter(|(_, card)| !card.unread().is_empty())
        .collect();
    cards.sort_by_key(|(_, card)| Reverse(card.count));
    let copies: u32 = cards.iter().map(|(_, card)| card.count).sum();
    let text = format!(
        "{} do more than decklab plays ({}), so the figures miss any mana or cards that they give. \
         Where that matters, write their `effects`",
        plural(copies, "card"),
        some_of(cards.iter().map(|(_, card)| card.name()))
    );
    let first = cards.first().map(|(index, _)| *index);
    (copies > 1 && share(deck, copies) >= WORTH_SAYING)
        .then(|| Finding::new(Topic::NotUnderstood, 0.0, text).mended_by(Remedy::Card(first)))
}

/// The dearest card, if no turn gives its cost and no text could make it cheaper.
pub fn beyond_the_mana(deck: &Deck) -> Option<Finding> {
    let cap = deck
        .rules
        .mana_cap
        .filter(|_| deck.rules.pays == Pays::Mana)?;
    let (cost, index) = deck
        .main()
        .filter(|(_, card)| card.count > 0 && card.entry.text.is_none() && card.effects.is_empty())
        .filter_map(|(index, card)| Some((card.cost.as_ref()?.total(), index)))
        .max()
        .filter(|&(cost, _)| cost > cap + u32::from(deck.rules.coin))?;
    let card = &deck.cards[index];
    let text = format!(
        "{} costs {cost}, and a turn never has more than {cap} mana. Cut it",
        card.name()
    );
    let finding = Finding::new(Topic::RarelyPaid, share(deck, card.count), text);
    Some(finding.mended_by(Remedy::Card(Some(index))))
}
