//! Fitting a table's wordings to the words of one text.
//!
//! Each part is tried once at each word, and keeps its best way to reach each later word: the one
//! that leaves the fewest words unread, and of those the earliest row's. A way is only a trail of
//! marks, and its meaning is spelled out once it has been chosen.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::table::{Filler, Part, PartId, Piece, Row, Table, WordId, WordSet, slot_number};
use super::words::{LINE_END, Word};

const AND: &str = " and ";

/// A way to read the words up to `end`.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub end: usize,
    /// How many words it leaves unread.
    pub left_out: usize,
    last: Option<MarkId>,
}

pub type Fits = SmallVec<[Fit; 3]>;
type MarkId = u32;

/// What a fit has met, with the mark before it in the same row.
enum Mark<'a> {
    /// A word, as the table spells it.
    Word(&'a str, Option<MarkId>),
    /// A slot's number, and the mark of what fills it.
    Slot(usize, MarkId, Option<MarkId>),
    /// A row that fits these words.
    Row(&'a Row, Range<usize>, Option<MarkId>),
    /// Words of the card that mean themselves.
    Text(&'a str),
}

pub struct Fitter<'a> {
    table: &'a Table,
    text: &'a str,
    words: &'a [Word],
    ids: Vec<Option<WordId>>,
    present: WordSet,
    known: FxHashMap<(PartId, usize), Fits>,
    marks: Vec<Mark<'a>>,
}

impl<'a> Fitter<'a> {
    pub fn new(table: &'a Table, text: &'a str, words: &'a [Word]) -> Self {
        let ids: Vec<_> = words
            .iter()
            .map(|word| table.find_word(&word.key))
            .collect();
        let mut present = WordSet::default();
        ids.iter().flatten().for_each(|&id| present.add(id));
        Self {
            table,
            text,
            words,
            ids,
            present,
            known: FxHashMap::with_capacity_and_hasher(4 * words.len(), <_>::default()),
            marks: Vec::with_capacity(16 * words.len()),
        }
    }

    /// The ways to read a part from the word at `start`.
    pub fn fits(&mut self, part: PartId, start: usize) -> Fits {
        let (Part { rows, starts, .. }, first) = (&self.table.parts[part], self.id(start));
        let mut fits = Fits::new();
        if !starts.has(first) {
            return fits;
        }
        if let Some(known) = self.known.get(&(part, start)) {
            return known.clone();
        }
        for row in rows.iter().filter(|row| row.starts.has(first)) {
            let mut ways = smallvec![Fit::to(start, None)];
            self.follow(&row.wording, &mut ways);
            for mut fit in ways {
                if row.is_unread {
                    fit.left_out = fit.end - start;
                }
                fit.last = self.mark(Mark::Row(row, start..fit.end, fit.last));
                keep_best(&mut fits, fit);
            }
        }
        self.known.insert((part, start), fits.clone());
        fits
    }

    fn id(&self, at: usize) -> Option<WordId> {
        self.ids.get(at).copied().flatten()
    }

    fn mark(&mut self, mark: Mark<'a>) -> Option<MarkId> {
        self.marks.push(mark);
        Some(self.marks.len() as MarkId - 1)
    }

    /// Carries each way on through the pieces, and drops those that cannot go on.
    fn follow(&mut self, pieces: &'a [Piece], ways: &mut Fits) {
        let is_missing = |piece: &Piece| match piece {
            Piece::Word(words) => !words.iter().any(|&(word, _)| self.present.has(Some(word))),
            _ => false,
        };
        // This spares most of the slots that would run on through the line.
        if pieces.iter().skip(1).any(is_missing) {
            return ways.clear();
        }
        for piece in pieces {
            match piece {
                _ if ways.is_empty() => return,
                Piece::Word(words) => ways.retain(|way| {
                    let id = self.id(way.end);
                    let Some((_, word)) = words.iter().find(|(word, _)| Some(*word) == id) else {
                        return false;
                    };
                    way.end += 1;
                    way.last = self.mark(Mark::Word(word, way.last));
                    true
                }),
                Piece::Not(piece) => ways.retain(|way| {
                    let mut further = smallvec![*way];
                    self.follow(std::slice::from_ref(piece), &mut further);
                    further.is_empty()
                }),
                Piece::Either(choices) => {
                    let before = std::mem::take(ways);
                    for choice in choices {
                        let mut further = Fits::from_slice(&before);
                        self.follow(choice, &mut further);
                        for &way in &further {
                            keep_best(ways, way);
                        }
                    }
                }
                &Piece::Slot(filler, slot, repeats) => self.fill(filler, slot, repeats, ways),
            }
        }
    }

    fn fill(&mut self, filler: Filler, slot: usize, repeats: bool, ways: &mut Fits) {
        let mut waiting = std::mem::take(ways);
        while let Some(way) = waiting.pop() {
            for &filling in &self.fillings(filler, way.end) {
                let mark = filling
                    .last
                    .and_then(|mark| self.mark(Mark::Slot(slot, mark, way.last)));
                let longer = Fit {
                    end: filling.end,
                    left_out: way.left_out + filling.left_out,
                    last: mark.or(way.last),
                };
                if keep_best(ways, longer) && repeats {
                    waiting.push(longer);
                }
            }
        }
    }

    fn fillings(&mut self, filler: Filler, at: usize) -> Fits {
        let (words, text) = (self.words, self.text);
        let word = words.get(at).filter(|word| word.key != LINE_END);
        let is_made_of = |word: &Word, signs: &[u8]| {
            word.key
                .bytes()
                .all(|byte| byte.is_ascii_digit() || signs.contains(&byte))
        };
        let mark = match (filler, word) {
            (Filler::Part(part), _) => return self.fits(part, at),
            (Filler::Any, Some(_)) => None,
            (Filler::Figure, Some(word)) if is_made_of(word, b"+-/x") => None,
            (Filler::Digits, Some(word)) if is_made_of(word, b"") => {
                self.mark(Mark::Text(&word.key))
            }
            (Filler::Capitals, Some(word))
                if !text[word.span.clone()].contains(char::is_lowercase) =>
            {
                None
            }
            (Filler::Braced, Some(word)) if word.key.len() > 2 && word.key.starts_with('{') => {
                self.mark(Mark::Text(word.key.trim_matches(['{', '}'])))
            }
            (Filler::Text, Some(word)) => {
                let gap = at.checked_sub(1).map_or(0, |before| words[before].span.end);
                self.mark(Mark::Text(&text[gap.min(word.span.start)..word.span.end]))
            }
            _ => return Fits::new(),
        };
        smallvec![Fit::to(at + 1, mark)]
    }

    /// What a fit means. The runs of words that it leaves out are added to `unread`.
    pub fn meaning(&self, fit: Fit, unread: &mut Vec<Range<usize>>) -> String {
        fit.last
            .map(|mark| self.spell(mark, unread).trim().into())
            .unwrap_or_default()
    }

    fn spell(&self, mark: MarkId, unread: &mut Vec<Range<usize>>) -> String {
        let (row, run, mut last) = match &self.marks[mark as usize] {
            Mark::Row(row, run, last) => (row, run, *last),
            Mark::Text(text) => return (*text).into(),
            Mark::Word(..) | Mark::Slot(..) => return String::new(),
        };
        let (mut last_word, mut slots) = (None, Vec::new());
        while let Some(mark) = last {
            last = match self.marks[mark as usize] {
                Mark::Word(word, before) => {
                    last_word = last_word.or(Some(word));
                    before
                }
                Mark::Slot(slot, filling, before) => {
                    slots.push((slot, filling));
                    before
                }
                Mark::Row(..) | Mark::Text(_) => None,
            };
        }
        let unread_before = unread.len();
        let mut fillings = vec![(0, last_word.unwrap_or_default().to_owned())];
        for &(slot, filling) in slots.iter().rev() {
            fillings.push((slot, self.spell(filling, unread)));
        }
        if row.is_unread {
            unread.truncate(unread_before);
            unread.push(run.clone());
        }
        filled_in(&row.meaning, &fillings)
    }
}

impl Fit {
    fn to(end: usize, last: Option<MarkId>) -> Self {
        Self {
            end,
            left_out: 0,
            last,
        }
    }
}

/// A row's meaning with what fills each slot in place of its number.
fn filled_in(meaning: &str, fillings: &[(usize, String)]) -> String {
    let mut pieces = meaning.split('$');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let own = fillings
            .iter()
            .filter(|(slot, _)| Some(*slot) == slot_number(piece));
        let filling: String = own.map(|(_, filling)| filling.as_str()).collect();
        let mut rest = &piece[1..];
        match filling.trim() {
            // The words of a name keep the spaces between them.
            _ if meaning == "$1" => filled = filling,
            // An empty slot takes one `and` beside it away.
            "" if filled.ends_with(AND) => filled.truncate(filled.len() - AND.len()),
            "" => rest = rest.strip_prefix(AND).unwrap_or(rest),
            filling => filled += filling,
        }
        filled += rest;
    }
    filled
}

/// Keeps one fit for each end, and says whether that is now `new`.
fn keep_best(fits: &mut Fits, new: Fit) -> bool {
    match fits.iter_mut().find(|old| old.end == new.end) {
        Some(old) if old.left_out <= new.left_out => return false,
        Some(old) => *old = new,
        None => fits.push(new),
    }
    true
}
