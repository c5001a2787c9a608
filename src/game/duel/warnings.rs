//! What undermines a match without making it unplayable.

use crate::deck::{Deck, Kind, Rules, Seat};
use crate::game::cards::{CardTable, Spec, Step};
use crate::game::compile::state_named;
use crate::syntax::effect::{Action, Effect};
use crate::syntax::fold;
use crate::syntax::selector::{Form, Name, Selector};

/// Rules that say how a deck is built, and nothing of how it is played.
const BUILDING_RULES: [&str; 10] = [
    "size_min",
    "size_max",
    "size_also",
    "side_max",
    "extra_max",
    "copies_by_id",
    "size_counts_leader",
    "copies",
    "unlimited",
    "scale_copies",
];

pub fn rules_warning(a: &Deck, b: &Deck) -> Option<String> {
    const MOST_LISTED: usize = 4;
    if a.rules == b.rules {
        return None;
    }
    let pairs = a.rules.values().into_iter().zip(b.rules.values());
    let mut differences: Vec<String> = pairs
        .filter(|(ours, theirs)| ours != theirs && !BUILDING_RULES.contains(&ours.0))
        .map(|((rule, ours), (_, theirs))| format!("{rule} {ours}, not {theirs}"))
        .collect();
    if differences.len() > MOST_LISTED {
        let more = format!("{} more", differences.len() - MOST_LISTED);
        differences.splice(MOST_LISTED.., [more]);
    }
    (!differences.is_empty()).then(|| {
        format!(
            "the rules of {} differ; those of {} apply ({})",
            b.name,
            a.name,
            differences.join("; ")
        )
    })
}

pub fn unpayable(table: &CardTable, rules: &Rules) -> Vec<String> {
    let ramp_of = |spec: &Spec| -> u64 {
        let amounts = spec.steps().iter().map(|step| {
            if let Action::Ramp(mana) = step.action {
                mana
            } else {
                0
            }
        });
        u64::from(amounts.sum::<u32>() + spec.yields) * u64::from(spec.count)
    };
    let repeated = || {
        let abilities = table.specs.iter().flat_map(|spec| &spec.abilities);
        abilities.flat_map(|ability| &ability.steps)
    };
    let ramp: u64 = match repeated().any(|step| matches!(step.action, Action::Ramp(_))) {
        true => u32::MAX.into(),
        false => table.specs.iter().map(ramp_of).sum(),
    };
    let last = |seat| u64::from(rules.mana_on(rules.turn_limit.div_ceil(2), seat));
    let most = (last(Seat::First).max(last(Seat::Second)) + ramp)
        .min(rules.mana_cap.map_or(u64::MAX, u64::from));
    let is_discount =
        |step: &Step| matches!(step.action, Action::Cheaper(_, Some(_)) | Action::Add(..));
    let has_discounts = repeated().any(is_discount)
        || table.specs.iter().any(|spec| {
            let played = spec.ways.iter().flat_map(|way| &way.steps);
            spec.statics.iter().chain(played).any(is_discount)
        });
    let may_be_cheaper =
        |spec: &Spec| has_discounts || !spec.statics.is_empty() || spec.ways.len() > 1;
    let too_dear = table
        .specs
        .iter()
        .filter(|spec| spec.count > 0 && u64::from(spec.cost) > most && !may_be_cheaper(spec));
    too_dear
        .map(|spec| {
            let with_coin = rules.coin && u64::from(spec.cost) == most + 1;
            let verdict = if with_coin {
                "can be paid for only with the Coin"
            } else {
                "can never be paid for"
            };
            format!(
                "{} in {} {verdict}: it costs {} and mana reaches {most}",
                spec.name, table.name, spec.cost
            )
        })
        .collect()
}

/// Conditions that name something in neither deck: a hate card with no prey, or a slip of the keys.
pub fn idle_conditions(deck: &Deck, decks: [&Deck; 2]) -> Vec<String> {
    let effects = || {
        decks
            .iter()
            .flat_map(|deck| &deck.cards)
            .flat_map(|card| &card.effects)
    };
    let is_of_a_token = |name: &Name| {
        let tokens = effects().flat_map(|effect| &effect.tokens);
        let mut words = tokens.flat_map(|token| {
            token
                .tags
                .iter()
                .map(String::as_str)
                .chain([&token.name, "token"])
        });
        words.any(|word| fold(word) == fold(&name.text))
    };
    let idle = |name: &Name| {
        let is_known = decks.iter().any(|deck| deck.named(name).is_some());
        let is_kind = Kind::parse(&name.text).is_ok() || name.form == Form::Trait;
        if is_known || is_kind || state_named(name).is_some() || is_of_a_token(name) {
            return None;
        }
        let causes = decks.map(|deck| deck.matching(&Selector::Name(name.clone())).err());
        // The longer message has a suggestion.
        let causes = causes.into_iter().flatten().map(|mistake| mistake.message);
        causes.max_by_key(String::len)
    };
    let played = deck.main().filter(|(_, card)| card.count > 0);
    played
        .filter_map(|(_, card)| {
            let described = card.effects.iter().flat_map(Effect::described_minions);
            let cause = described.flat_map(Selector::names).find_map(idle)?;
            Some(format!("{}: in either deck, {cause}", card.name()))
        })
        .collect()
}
