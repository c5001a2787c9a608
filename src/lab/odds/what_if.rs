//! The same questions of slightly different decks.

use std::cmp::Reverse;

use super::answer::Answer;
use super::matters::helps;
use super::oracle::{Figures, Oracle, Setting};
use super::paired::{side_by_side, to_be_played};
use crate::deal::{Policy, Query};
use crate::deck::{Deck, MAX_CARDS, SavedQuestion, Seat};
use crate::stats::{Figure, Progress};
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
    pub gains: Figures,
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
    let mentions = mentions(deck, questions, setting);
    let spare = fillers(deck, &mentions, |other| other != card)
        .find(|&other| mentions[other] == 0 && room == Room::Swap);
    let changed = |copies: i32| {
        let mut changed = deck.clone();
        for (card, copies) in [(card, copies)]
            .into_iter()
            .chain(spare.map(|spare| (spare, -copies)))
        {
            changed.set_count(card, Change::by(deck, card, copies).to);
        }
        changed
    };
    let count = deck
        .main()
        .find(|(index, _)| *index == card)
        .map(|(_, card)| card.count);
    let has_room = spare.is_some() || deck.size() + deck.scale() <= MAX_CARDS;
    let more = count.filter(|_| has_room).map(|_| changed(1));
    let fewer = count.filter(|&count| count > 0).map(|_| changed(-1));
    let lists: Vec<&Deck> = [deck].into_iter().chain(&more).chain(&fewer).collect();
    let mut found = gains(&lists, deck, questions, setting, progress)?.into_iter();
    let (now, _) = found.next().unwrap_or_default();
    let [more, fewer] = [more, fewer].map(|list| {
        let (figures, gains) = list.and_then(|_| found.next())?;
        Some(Neighbour {
            swapped_with: spare,
            figures,
            gains,
        })
    });
    Ok(Neighbours { now, more, fewer })
}

/// For each list its [`figures`], and by how much they beat the first list's.
pub(super) fn gains(
    lists: &[&Deck],
    like: &Deck,
    questions: &[SavedQuestion],
    setting: &Setting,
    progress: &Progress,
) -> Result<Vec<(Figures, Figures)>, Problem> {
    let oracle = |list| Ok(Oracle::new(list, setting, progress)?.paired_with(like));
    let oracles = lists.iter().copied().map(oracle);
    let oracles = oracles.collect::<Result<Vec<_>, Problem>>()?;
    let mut found = vec![(Vec::new(), Vec::new()); lists.len()];
    for question in questions {
        let seat = setting.for_question(question).seat;
        let mut row: Vec<(Option<Figure>, _)> = Vec::new();
        if let Some(queries) = to_be_played(&oracles, &question.ask) {
            let played = side_by_side(&oracles, &queries, seat, &[setting.turn])?;
            row.extend(played.iter().map(|list| (list.by_turn[0], list.gain)));
        } else {
            for oracle in &oracles {
                let figure = oracle.figure_of(question)?;
                let first = row.first().map_or(figure, |&(first, _)| first);
                row.push((figure, difference(first, figure)));
            }
        }
        for ((figures, gains), (figure, gain)) in found.iter_mut().zip(row) {
            figures.push(figure);
            gains.push(gain);
        }
    }
    Ok(found)
}

fn difference(before: Option<Figure>, after: Option<Figure>) -> Option<Figure> {
    Some(Figure::blend([(-1.0, before?), (1.0, after?)]))
}

impl Oracle<'_> {
    fn figure_of(&self, question: &SavedQuestion) -> Result<Option<Figure>, Problem> {
        match self.setting.query(self.deck, &question.ask) {
            Ok(query) => self.figure(&query, self.setting.for_question(question).seat),
            Err(_) => Ok(None),
        }
    }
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
    let figure = |question| oracle.figure_of(question);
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
    /// The second deck's chance less the first's, going first and going second.
    pub gains: [Option<Figure>; 2],
}

/// Two decks side by side in both seats, whatever seat a question names.
pub fn compare(
    decks: [&Deck; 2],
    questions: &[SavedQuestion],
    setting: &Setting,
    progress: &Progress,
) -> Result<Vec<Comparison>, Problem> {
    let [own, other] =
        decks.map(|deck| Oracle::new(deck, setting, progress).map_err(|why| why.at(&deck.name)));
    let lists = [own?, other?.paired_with(decks[0])];
    let comparison = |question: &SavedQuestion| {
        let [([a, b], first), ([c, d], second)] =
            [Seat::First, Seat::Second].map(|seat| both_answers(&lists, &question.ask, seat));
        Comparison {
            question: question.clone(),
            answers: [[a, c], [b, d]],
            gains: [first, second],
        }
    };
    Ok(questions.iter().map(comparison).collect())
}

/// Each list's answer, and by how much the second beats the first.
fn both_answers(
    lists: &[Oracle; 2],
    text: &str,
    seat: Seat,
) -> ([Result<Answer, Problem>; 2], Option<Figure>) {
    let together = || {
        let queries = to_be_played(lists, text)?;
        let played = side_by_side(lists, &queries, seat, &lists[0].curve_turns()).ok()?;
        let answer = |list: usize| {
            let by_turn = played[list].by_turn.clone();
            lists[list].playing().worded(&queries[list], seat, by_turn)
        };
        Some(([answer(0)?, answer(1)?].map(Ok), played[1].gain))
    };
    // Asked apart, each list gets its own answer or its own reason for having none.
    together().unwrap_or_else(|| {
        let answers = (lists.each_ref()).map(|list| list.answer(text, seat, &mut |_| {}));
        let [a, b] = (answers.each_ref()).map(|answer| Some(answer.as_ref().ok()?.figure));
        (answers, difference(a, b))
    })
}
