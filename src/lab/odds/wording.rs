//! A question, its caveats and a mulligan policy in a player's words.

use std::fmt::{self, Write};

use super::left_out::{coin_note, left_out};
use super::oracle::{Method, Oracle, Setting};
use crate::deal::{Policy, Query, Tally};
use crate::deck::{Card, Deck, MulliganKind, SavedQuestion, Seat, Zone};
use crate::stats::Figure;
use crate::syntax::cost::{COLOURS, Cost};
use crate::syntax::question::{Condition, Place, Term, Test, Time};
use crate::syntax::selector::Selector;
use crate::syntax::{fold, plural};

pub(super) fn reading(oracle: &Oracle, query: &Query, seat: Seat) -> String {
    let mut reader = Reader {
        oracle,
        terms: &query.source.terms,
        seat,
        is_played: oracle.plays(query),
        text: String::with_capacity(200),
        said_cards: false,
    };
    reader.condition(&query.source.ask, true);
    if let Some((given, _)) = &query.source.given {
        reader.text.push_str(", given ");
        reader.condition(given, true);
    }
    reader.text
}

struct Reader<'a> {
    oracle: &'a Oracle<'a>,
    terms: &'a [Term],
    seat: Seat,
    is_played: bool,
    text: String,
    said_cards: bool,
}

impl Reader<'_> {
    fn condition(&mut self, condition: &Condition, is_top: bool) {
        let (needed, parts) = match condition {
            // Writing to a string cannot fail.
            Condition::Term(index) => return self.term(&self.terms[*index]).unwrap_or_default(),
            Condition::Not(inner) => {
                self.text.push_str("not ");
                return self.condition(inner, false);
            }
            Condition::AtLeast(needed, parts) => (*needed, parts),
        };
        let (open, joint) = match (needed == parts.len(), needed == 1, is_top) {
            (true, _, true) => (String::new(), "; "),
            (true, _, false) => ("(".into(), " and "),
            (_, true, true) => (String::new(), " or "),
            (_, true, false) => ("(".into(), " or "),
            _ => (format!("{needed} of ("), ", "),
        };
        for (index, part) in parts.iter().enumerate() {
            self.text.push_str(if index == 0 { &open } else { joint });
            self.condition(part, false);
        }
        self.text.push_str(if open.is_empty() { "" } else { ")" });
    }

    fn term(&mut self, term: &Term) -> fmt::Result {
        let Oracle { deck, setting, .. } = self.oracle;
        let slot = |(count, selector): &(u32, Selector)| format!("{count} {selector}");
        let text = &mut self.text;
        match &term.test {
            Test::Count(selector, bound) => write!(text, "{selector} {bound}"),
            Test::Names(selector, bound) => write!(text, "names({selector}) {bound}"),
            Test::Sum(number, None, bound) => write!(text, "total {number} {bound}"),
            Test::Sum(number, Some(cards), bound) => {
                write!(text, "total {number} of {cards} {bound}")
            }
            Test::Combo(slots) => {
                let slots: Vec<String> = slots.iter().map(slot).collect();
                write!(text, "{}, all different,", slots.join(" + "))
            }
            Test::PayCost(cost) => write!(text, "can pay {}", mana_in_words(cost)),
            Test::PayCard(name) => write!(text, "can pay for {name}"),
        }?;
        let turn = match term.time {
            Some((Time::Prizes, _)) => {
                return write!(text, " in {}", plural(deck.rules.prizes, "prize"));
            }
            Some((Time::Turn(turn), _)) => turn,
            None => setting.drawing_turn(),
        };
        *text += match term.place {
            Place::Seen => "",
            Place::Hand => " in hand",
            Place::Play => " in play",
            Place::Cast => " cast",
        };
        let cards = self.oracle.most_seen(self.seat, turn);
        if matches!(term.place, Place::Hand | Place::Play) {
            write!(text, " after {} {turn}", deck.rules.turn_word())
        } else if self.is_played || (term.is_payment() && setting.cards.is_none()) {
            write!(text, " by {} {turn}", deck.rules.turn_word())
        } else if std::mem::replace(&mut self.said_cards, true) {
            write!(text, " in {cards}")
        } else {
            write!(text, " in {}", plural(cards, "card"))
        }
    }
}

fn mana_in_words(cost: &Cost) -> String {
    let generic = (cost.any > 0 || cost.symbols.is_empty()).then(|| cost.any.to_string());
    let symbols = cost.symbols.iter().map(|symbol| {
        symbol
            .colours()
            .map(|colour| COLOURS[colour].to_string())
            .collect::<Vec<_>>()
            .join("/")
    });
    generic
        .into_iter()
        .chain(symbols)
        .map(|symbol| format!("{{{symbol}}}"))
        .collect()
}

/// What every played figure says of the cards that it may have played wrongly, if there are any.
pub fn not_read_note(deck: &Deck) -> Option<String> {
    let copies = deck.copies_not_read();
    (copies > 0).then(|| format!("{} not read in full", plural(copies, "card")))
}

/// What a table of these questions' figures must say: that they are played, or that they should be.
pub fn play_notes(deck: &Deck, questions: &[SavedQuestion], setting: &Setting) -> Vec<String> {
    let any_plays = |setting: &Setting| {
        questions
            .iter()
            .any(|question| setting.plays_question(deck, &question.ask))
    };
    if setting.method == Method::Played || any_plays(setting) {
        let played = (setting.method != Method::Played)
            .then(|| "sampled figures are from played games".into());
        played.into_iter().chain(not_read_note(deck)).collect()
    } else if any_plays(&setting.following_play()) {
        vec!["playing the cards changes these figures; add --played".into()]
    } else {
        Vec::new()
    }
}

pub(super) fn notes(
    oracle: &Oracle,
    query: &Query,
    seat: Seat,
    by_turn: &[Option<Figure>],
) -> Vec<String> {
    let Oracle {
        deck,
        setting,
        policy,
        ..
    } = oracle;
    let copies = |fits: &dyn Fn(&Card) -> bool| -> u32 {
        deck.main()
            .filter(|(_, card)| fits(card))
            .map(|(_, card)| card.count)
            .sum()
    };
    let mut notes = Vec::new();
    let is_played = oracle.plays(query);
    if setting.method == Method::Exact
        && !is_played
        && by_turn.iter().flatten().any(|figure| figure.sampled)
    {
        let is_exact =
            by_turn[setting.drawing_turn() as usize].is_some_and(|figure| !figure.sampled);
        notes.push(format!(
            "too many cases to count, so {} sampled",
            if is_exact {
                "the other turns are"
            } else {
                "it is"
            }
        ));
    }
    if !query.payments.is_empty() && deck.pays_with_lands() {
        notes.extend((!is_played).then(|| "lands only, untapped".into()));
        notes.extend((copies(&Card::is_land) == 0).then(|| "no card is tagged `land`".into()));
        let colourless =
            copies(&|card| card.is_land() && card.makes.is_empty() && !card.makes_no_mana());
        if colourless > 0
            && query
                .payments
                .iter()
                .any(|payment| !payment.cost.symbols.is_empty())
        {
            notes.push(format!("{} no `makes`", have(colourless, "land")));
        }
    }
    if !is_played && !query.payments.is_empty() {
        notes.extend(left_out(deck, seat));
    } else if !is_played && leans_on_types(deck, query) && setting.cards.is_none() {
        notes.extend(coin_note(deck, seat));
    }
    notes.extend(untyped_note(deck, query));
    let is_outside = |tally: &&Tally| {
        let is_played = matches!(tally.place, Place::Cast | Place::Play);
        let is_reached =
            |card: &Card| card.zone == Zone::Main || (card.zone == Zone::Leader && is_played);
        !deck
            .cards
            .iter()
            .zip(&tally.cards)
            .any(|(card, &fits)| fits && is_reached(card))
    };
    if let Some(card) = query
        .tallies
        .iter()
        .filter(is_outside)
        .find_map(|tally| tally.cards.iter().position(|&fits| fits))
    {
        notes.push(format!(
            "{} is outside the main deck, so it is never drawn",
            deck.cards[card].name()
        ));
    }
    if let Some(cards) = setting.cards {
        notes.extend(
            (cards > deck.size())
                .then(|| format!("the deck has only {}", plural(deck.size(), "card"))),
        );
        return notes;
    }
    if !is_played && deck.in_game().any(|(_, card)| card.finds_cards()) {
        notes.push("draw and search effects are not played".into());
    }
    notes.extend(not_read_note(deck).filter(|_| is_played));
    let unchosen = policy.hand(seat).saturating_sub(policy.first.len() as u32);
    if deck.rules.chosen_hand && unchosen > 0 {
        notes.push(format!(
            "{} of the opening hand drawn at random; mark more `first`",
            plural(unchosen, "card")
        ));
    }
    if let (Some(tag), None) = (deck.rules.must_hold.first(), &policy.must_hold) {
        let advice = deck
            .game
            .pool
            .as_ref()
            .map(|pool| format!("; `decklab pool fetch {pool}` tags them"));
        let advice = advice.unwrap_or_default();
        notes.push(format!(
            "no card is tagged `{tag}`, so no hand is redrawn{advice}"
        ));
    }
    notes
}

fn have(count: u32, noun: &str) -> String {
    let verb = if count == 1 { "has" } else { "have" };
    format!("{} {verb}", plural(count, noun))
}

/// For a question that may miss the cards of which nothing is known.
pub fn untyped_note(deck: &Deck, query: &Query) -> Option<String> {
    (leans_on_types(deck, query) && deck.untyped() > 0)
        .then(|| format!("{} no type", have(deck.untyped(), "card")))
}

/// Whether a card without a type or a cost might be missed by the question.
fn leans_on_types(deck: &Deck, query: &Query) -> bool {
    fn leans(deck: &Deck, selector: &Selector) -> bool {
        match selector {
            Selector::Name(name) => deck.game.types.contains(&fold(&name.text)),
            Selector::Stat(..) | Selector::Number(..) => true,
            Selector::Not(inner) => leans(deck, inner),
            Selector::All(parts) | Selector::Any(parts) => {
                parts.iter().any(|part| leans(deck, part))
            }
        }
    }
    query.source.terms.iter().any(|term| match &term.test {
        Test::Count(selector, _) | Test::Names(selector, _) => leans(deck, selector),
        Test::Combo(slots) => slots.iter().any(|(_, selector)| leans(deck, selector)),
        Test::Sum(..) | Test::PayCost(_) | Test::PayCard(_) => true,
    })
}

/// The mulligan in force, such as `London mulligan` or `no mulligan`.
pub fn mulligan_in_words(deck: &Deck) -> String {
    if deck.follows_best_policy() {
        return "best mulligans".into();
    }
    let Ok(policy) = Policy::new(deck) else {
        return "a broken mulligan rule".into();
    };
    match policy.kind {
        MulliganKind::London => "London mulligan".into(),
        MulliganKind::Replace | MulliganKind::Redraw => format!("{} mulligan", policy.kind.name()),
        MulliganKind::None if policy.must_hold.is_some() => {
            format!("redrawn without a {}", deck.rules.must_hold.join(" or "))
        }
        MulliganKind::None if deck.rules.chosen_hand => "chosen opening hand".into(),
        MulliganKind::None => "no mulligan".into(),
    }
}
