//! The same questions of slightly different decks.

use std::cmp::Reverse;

use super::answer::Answer;
use super::matters::helps;
use super::oracle::{Figures, Oracle, Setting};
use crate::deal::{Policy, Query};
use crate::deck::{Deck, MAX_CARDS, SavedQuestion, Seat};
use crate::stats::Progress;
use crate::syntax::Problem;

/// A card's listed count, before and after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    /// An index into the deck's cards.
    pub card: usize,
    pub from: u32,
    pub to: u32,
}

impl Change {
    pub(super) fn by(deck: &Deck, card: usize, copies: i32) -> Self {
        let from = deck.cards[card].entry.count();
        Self {
            card,
            from,
            to: from.saturating_add_signed(copies),
        }
    }
}

/// Where one more copy finds room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Room {
    /// In the place of a card that no question names or needs; if there is none, the deck grows.
    #[default]
    Swap,
    Grow,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Neighbours {
    /// For each question; `None` if it is broken or its `given` cannot hold.
    pub now: Figures,
    pub more: Option<Neighbour>,
    pub fewer: Option<Neighbour>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Neighbour {
    /// The card that makes room or fills the gap; `None` if the deck's size changes.
    pub swapped_with: Option<usize>,
    pub figures: Figures,
    /// `figures` less [`Neighbours::now`].
    pub gains: Vec<Option<f64>>,
}

/// What one more and one fewer of a card in the main deck do to each question.
pub fn neighbours(
    deck: &Deck,
    card: usize,
    questions: &[SavedQuestion],
    room: Room,
    setting: &Setting,
    progress: &Progress,
) -> Result<Neighbours, Problem> {
    let now = figures([deck; 2], questions, setting, progress)?;
    let mentions = mentions(deck, questions, setting);
    let spare = fillers(deck, &mentions, |other| other != card)
        .find(|&other| mentions[other] == 0 && room == Room::Swap);
    let neighbour = |copies: i32| {
        let mut changed = deck.clone();
        for (card, copies) in [(card, copies)]
            .into_iter()
            .chain(spare.map(|spare| (spare, -copies)))
        {
            changed.set_count(card, Change::by(deck, card, copies).to);
        }
        let figures = figures([&changed, deck], questions, setting, progress)?;
        let gains = figures
            .iter()
            .zip(&now)
            .map(|(&then, &now)| Some(then?.value - now?.value))
            .collect();
        Ok::<_, Problem>(Neighbour {
            swapped_with: spare,
            figures,
            gains,
        })
    };
    let count = deck
        .main()
        .find(|(index, _)| *index == card)
        .map(|(_, card)| card.count);
    let has_room = spare.is_some() || deck.size() + deck.scale() <= MAX_CARDS;
    let more = count
        .filter(|_| has_room)
        .map(|_| neighbour(1))
        .transpose()?;
    let fewer = count
        .filter(|&count| count > 0)
        .map(|_| neighbour(-1))
        .transpose()?;
    Ok(Neighbours { now, more, fewer })
}

/// Each question on the turn asked, in its own seat; `None` for one that has no answer. Games are
/// paired with those of `like`.
pub fn figures(
    [deck, like]: [&Deck; 2],
    questions: &[SavedQuestion],
    setting: &Setting,
    progress: &Progress,
) -> Result<Figures, Problem> {
    let oracle = Oracle::new(deck, setting, progress)?.paired_with(like);
    let figure = |question: &SavedQuestion| match setting.query(deck, &question.ask) {
        Ok(query) => oracle.figure(&query, setting.for_question(question).seat),
        Err(_) => Ok(None),
    };
    questions.iter().map(figure).collect()
}

/// For each card, how much the questions need it: 2 for each that names it, and 1 if it helps any.
pub(super) fn mentions(deck: &Deck, questions: &[SavedQuestion], setting: &Setting) -> Vec<usize> {
    let queries: Vec<Query> = questions
        .iter()
        .filter_map(|question| setting.query(deck, &question.ask).ok())
        .collect();
    let need = |(index, card)| {
        let naming = queries.iter().filter(|query| query.mentions(index));
        2 * naming.count() + usize::from(queries.iter().any(|query| helps(deck, card, query)))
    };
    deck.cards.iter().enumerate().map(need).collect()
}

/// The cards that could give up a copy, those that matter least first.
pub(super) fn fillers(
    deck: &Deck,
    mentions: &[usize],
    may: impl Fn(usize) -> bool,
) -> impl Iterator<Item = usize> {
    let policy = Policy::new(deck).unwrap_or_else(|_| Policy::without_mulligans(deck));
    let in_own_questions = self::mentions(deck, &deck.questions, &Setting::default());
    let mut cards: Vec<_> = deck
        .main()
        .filter(|(index, card)| card.count > 0 && may(*index))
        .collect();
    cards.sort_by_cached_key(|&(index, card)| {
        let decides_keep = policy.keep_rules().any(|rule| rule.mentions(index))
            || policy
                .must_hold
                .as_ref()
                .is_some_and(|spares| spares[index]);
        (
            mentions[index],
            decides_keep,
            card.is_first(),
            card.is_land(),
            in_own_questions[index],
            !card.is_stand_in(),
            Reverse((card.count, index)),
        )
    });
    cards.into_iter().map(|(index, _)| index)
}

/// One question of two decks.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub question: SavedQuestion,
    /// For each deck, going first and going second.
    pub answers: [[Result<Answer, Problem>; 2]; 2],
}

/// Two decks side by side in both seats, whatever seat a question names.
pub fn compare(
    decks: [&Deck; 2],
    questions: &[SavedQuestion],
    setting: &Setting,
    progress: &Progress,
) -> Result<Vec<Comparison>, Problem> {
    let in_both_seats = |question: &SavedQuestion| {
        [Seat::First, Seat::Second].map(|seat| SavedQuestion {
            seat: Some(seat),
            ..question.clone()
        })
    };
    let seated: Vec<SavedQuestion> = questions.iter().flat_map(in_both_seats).collect();
    let answers = |deck: &Deck| {
        let oracle =
            Oracle::new(deck, setting, progress).map_err(|problem| problem.at(&deck.name))?;
        let oracle = oracle.paired_with(decks[0]);
        let answer = |question: &SavedQuestion| {
            oracle.answer(
                &question.ask,
                setting.for_question(question).seat,
                &mut |_| {},
            )
        };
        Ok::<Vec<_>, Problem>(seated.iter().map(answer).collect())
    };
    let answers = [answers(decks[0])?, answers(decks[1])?];
    let comparison = |(index, question): (usize, &SavedQuestion)| Comparison {
        question: question.clone(),
        answers: answers
            .each_ref()
            .map(|answers| [0, 1].map(|seat| answers[2 * index + seat].clone())),
    };
    Ok(questions.iter().enumerate().map(comparison).collect())
}
