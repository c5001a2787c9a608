//! Findings about lands, from the advice on them.

use super::finding::{Finding, Remedy, Topic, roughly};
use crate::deck::{Deck, Read};
use crate::lab::advice::fix::Fix;
use crate::lab::advice::lands::{Colour, Count, LandAdvice, TURNS};
use crate::syntax::cost::Faces;
use crate::syntax::{listed, plural};

/// Most winning lists miss Karsten's numbers for a card or two. A colour is short only if the deck's
/// spells lose this much for it on average.
const SHORT: f64 = 0.025;
/// A card is rarely payable if its colour is there less often than this.
const RARELY: f64 = 0.5;
const SWAPS_WORTH_SAYING: f64 = 0.015;
const COUNT_WORTH_SAYING: f64 = 0.03;

pub fn findings(deck: &Deck, advice: &LandAdvice, checked: &mut Vec<String>) -> Vec<Finding> {
    // Each unknown card could be a land of every colour, and other sources count as half a land.
    let unknown = deck.untyped();
    let at_best = |colour: &Colour| colour.sources + colour.others / 2 + unknown;
    let is_short = |colour: &Colour| colour.shortfall >= SHORT && at_best(colour) < colour.needed;
    let is_rare = |colour: &Colour| colour.chance < RARELY && at_best(colour) < colour.needed / 2;
    let helps = advice.gain() >= SWAPS_WORTH_SAYING;
    let is_mended = |colour: &Colour| {
        let wanted = Faces::colour(colour.colour);
        helps && advice.swaps.iter().any(|swap| swap.brings.meets(wanted))
    };
    let mut colours: Vec<&Colour> = advice.colours.iter().collect();
    colours.sort_by(|one, other| other.shortfall.total_cmp(&one.shortfall));
    let (mended, left): (Vec<&Colour>, Vec<_>) = colours.into_iter().partition(|&c| is_mended(c));
    let (mut rare, mut stretched): (Vec<&Colour>, Vec<_>) =
        left.into_iter().partition(|&c| is_rare(c));
    stretched.retain(|colour| is_short(colour));
    rare.sort_by_key(|colour| colour.card);
    rare.dedup_by_key(|colour| colour.card);

    let mut findings = Vec::new();
    let short = mended
        .into_iter()
        .find(|colour| is_short(colour) || is_rare(colour));
    if short.is_some() || helps && unknown * 10 <= advice.lands {
        findings.extend(swaps(deck, advice, short));
    }
    findings.extend(rare.into_iter().map(|colour| rarely_paid(deck, colour)));
    findings.extend(stretched_colours(deck, &stretched));
    findings.extend((advice.count.as_ref()).and_then(|count| land_count(deck, count)));
    checked.extend(advice.score.map(|score| {
        format!(
            "the colours and the number of its {}, with which a spell is paid for on curve in {} of games",
            plural(advice.lands, "land"),
            roughly(score.value)
        )
    }));
    findings
}

/// `12, where Counterspell needs 21. With enough lands...`
fn shortage(deck: &Deck, colour: &Colour) -> String {
    format!(
        "{}, where {} needs {}. With enough lands, it has its {} on turn {} in {} of games",
        colour.sources,
        deck.cards[colour.card].name(),
        colour.needed,
        colour.name(),
        colour.turn,
        roughly(colour.chance),
    )
}

/// The swaps, as the cure for a short colour if they bring one.
fn swaps(deck: &Deck, advice: &LandAdvice, short: Option<&Colour>) -> Option<Finding> {
    const NAMED: usize = 3;
    let (score, after, fix) = (advice.score?, advice.after?, advice.fix()?);
    let named = advice.swaps.iter().take(NAMED);
    let named = named.map(|swap| format!("{} {} for {}", swap.copies, swap.remove, swap.add));
    let more: u32 = advice
        .swaps
        .iter()
        .skip(NAMED)
        .map(|swap| swap.copies)
        .sum();
    let more = (more > 0).then(|| format!("{more} more that `lands` lists"));
    let cure = format!(
        "Swap {}: a spell is then paid for on curve in {} of games, up from {}",
        listed(named.chain(more)),
        roughly(after.value),
        roughly(score.value),
    );
    let finding = match short {
        Some(colour) => {
            let (name, shortage) = (colour.name(), shortage(deck, colour));
            let text = format!("too few {name} sources: {shortage}. {cure}");
            Finding::new(Topic::Colour, colour.shortfall.max(advice.gain()), text)
                .showing(colour.chance)
        }
        None => {
            let text = format!("the lands could fit the spells better. {cure}");
            Finding::new(Topic::Lands, advice.gain(), text).showing(score)
        }
    };
    Some(finding.mended_by(Remedy::Fix(fix)))
}

/// Short colours that no swap mends, the worst first.
fn stretched_colours(deck: &Deck, colours: &[&Colour]) -> Option<Finding> {
    let (worst, others) = colours.split_first()?;
    let names = listed(others.iter().map(|colour| colour.name()));
    let others = match others {
        [] => String::new(),
        _ => format!(" The deck is short of {names} too."),
    };
    let text = format!(
        "too few {} sources: {}.{others} No swap among its own lands and the basic ones mends that: \
         it takes more dual lands, or cards with fewer coloured symbols",
        worst.name(),
        shortage(deck, worst)
    );
    let finding = Finding::new(Topic::Colour, worst.shortfall / 2.0, text);
    Some(finding.showing(worst.chance).mended_by(Remedy::Lands))
}

fn rarely_paid(deck: &Deck, colour: &Colour) -> Finding {
    let (card, name) = (deck.cards[colour.card].name(), colour.name());
    let trouble = match colour.sources {
        0 => format!("no land makes the {name} for {card}"),
        sources => format!(
            "{card} is rarely payable, with {} of the {} that it needs. With enough lands, it has its \
             {name} on turn {} in {} of games",
            plural(sources, &format!("{name} source")),
            colour.needed,
            colour.turn,
            roughly(colour.chance)
        ),
    };
    let text = format!("{trouble}. If you mean to cast it from lands, add sources or cut it");
    Finding::new(Topic::RarelyPaid, colour.shortfall / 2.0, text)
        .showing(colour.chance)
        .mended_by(Remedy::Card(Some(colour.card)))
}

fn land_count(deck: &Deck, count: &Count) -> Option<Finding> {
    let Count {
        now,
        best,
        gain,
        flat: [fewest, most],
        ..
    } = *count;
    // Cards that are played only in part may be what lets the deck run so few lands, or so many.
    let in_part = deck.in_game().filter(|(_, card)| card.read() == Read::Part);
    let unread: u32 = in_part.map(|(_, card)| card.count).sum();
    let doubt = f64::from(unread) / f64::from(deck.size()) / 4.0;
    if gain < COUNT_WORTH_SAYING + doubt
        || (fewest.saturating_sub(deck.untyped())..=most).contains(&now)
    {
        return None;
    }
    let wanted = now.clamp(fewest, most);
    let (trouble, change) = match wanted > now {
        true => (
            "few",
            format!("Play {} more in place of spells", wanted - now),
        ),
        false => (
            "many",
            format!(
                "Play {} in place of lands",
                plural(now - wanted, "more spell")
            ),
        ),
    };
    let enough = if wanted == best {
        ""
    } else {
        ", which gets nearly all of that"
    };
    let text = format!(
        "too {trouble} lands: {best} would get {} more mana into play over the first {TURNS} turns than {now}. {change}{enough}",
        roughly(gain)
    );
    let basics = deck
        .main()
        .filter(|(_, card)| card.is_land() && card.count > 0 && deck.copy_limit(card).is_none());
    let basics: Vec<_> = basics
        .map(|(_, card)| (card.name().to_owned(), card.count))
        .collect();
    let remedy =
        shared_out(&basics, wanted as i32 - now as i32).map_or(Remedy::Card(None), Remedy::Fix);
    Some(Finding::new(Topic::LandCount, gain, text).mended_by(remedy))
}

/// So many more or fewer basic lands, in the proportions that the deck has, if it has enough to do that.
fn shared_out(basics: &[(String, u32)], copies: i32) -> Option<Fix> {
    let all: u32 = basics.iter().map(|(_, count)| count).sum();
    if all == 0 || all as i32 + copies < 0 {
        return None;
    }
    let (mut counted, mut given) = (0, 0);
    let share = |(name, count): &(String, u32)| {
        counted += count;
        let due = (f64::from(copies) * f64::from(counted) / f64::from(all)).round() as i32;
        (name.clone(), due - std::mem::replace(&mut given, due))
    };
    Some(Fix::Counts(
        basics
            .iter()
            .map(share)
            .filter(|(_, copies)| *copies != 0)
            .collect(),
    ))
}
