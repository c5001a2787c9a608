//! Reading a card's text, one ability after another.

use std::cmp::Reverse;
use std::ops::Range;

use super::fit::Fitter;
use super::table::Table;
use super::words::{self, LINE_END, Word};

/// The longest real text has about 200. A longer one is left unread, which bounds the work.
const MOST_WORDS: usize = 300;

/// One line of a card, or several that belong together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ability {
    pub text: String,
    /// What the table makes of it, which may be nothing.
    pub meaning: String,
    /// The sentences left out.
    pub unread: Vec<String>,
}

impl Table {
    /// The abilities of a card with this type line. `names` are what it calls itself, the longest first.
    pub fn read(&self, types: &str, text: &str, names: &[&str]) -> Vec<Ability> {
        let part = self.meaning("type line", types);
        let part = self.find_part(part.as_deref().unwrap_or("ability"));
        let words = words::of_card(text, names);
        if words.len() > MOST_WORDS {
            return vec![Ability::unread(text)];
        }
        let words = self.respelled(text, &words);
        let quote = |run: Range<usize>| {
            let kept = || {
                words[run.clone()]
                    .iter()
                    .filter(|word| word.key != LINE_END)
            };
            let start = kept().next().map_or(0, |word| word.span.start);
            text[start..kept().next_back().map_or(0, |word| word.span.end)].replace('\n', " ")
        };
        let mut fitter = Fitter::new(self, text, &words);
        let (mut abilities, mut at) = (Vec::new(), 0);
        let ends_line = |at: usize| words.get(at).is_some_and(|word| word.key == LINE_END);
        while let Some(line_end) = (at..words.len()).find(|&at| ends_line(at)) {
            let fits = part.map(|part| fitter.fits(part, at));
            let whole = fits
                .iter()
                .flat_map(|fits| fits.iter())
                .filter(|fit| ends_line(fit.end));
            let best = whole.min_by_key(|fit| (Reverse(fit.end), fit.left_out));
            let end = best.map_or(line_end, |fit| fit.end);
            match best {
                _ if end == at => {}
                None => abilities.push(Ability::unread(&quote(at..end))),
                Some(&fit) => {
                    let mut unread = Vec::new();
                    abilities.push(Ability {
                        text: quote(at..end),
                        meaning: fitter.meaning(fit, &mut unread),
                        unread: unread
                            .iter()
                            .map(|run| quote(whole_sentences(&words, run)))
                            .collect(),
                    });
                }
            }
            at = end + 1;
        }
        abilities
    }

    /// What the part of that name makes of the start of a text.
    pub fn meaning(&self, part: &str, text: &str) -> Option<String> {
        let mut words = words::of_card(text, &[]);
        words.truncate(MOST_WORDS);
        let mut fitter = Fitter::new(self, text, &words);
        let fit = *fitter.fits(self.find_part(part)?, 0).first()?;
        Some(fitter.meaning(fit, &mut Vec::new()))
    }

    /// The words with each phrase of the part `respell` replaced by its meaning.
    fn respelled(&self, text: &str, words: &[Word]) -> Vec<Word> {
        let Some(part) = self.find_part("respell") else {
            return words.to_vec();
        };
        let mut fitter = Fitter::new(self, text, words);
        let (mut respelled, mut at) = (Vec::new(), 0);
        while at < words.len() {
            let fits = fitter.fits(part, at);
            let longest = fits
                .iter()
                .filter(|fit| fit.end > at)
                .max_by_key(|fit| fit.end);
            let Some(&fit) = longest else {
                respelled.push(words[at].clone());
                at += 1;
                continue;
            };
            let span = words[at].span.start..words[fit.end - 1].span.end;
            let meaning = fitter.meaning(fit, &mut Vec::new());
            respelled.extend(meaning.split_whitespace().map(|word| Word {
                key: words::key(word),
                span: span.clone(),
            }));
            at = fit.end;
        }
        respelled
    }
}

/// The run, grown to the ends of the sentences that it touches.
fn whole_sentences(words: &[Word], run: &Range<usize>) -> Range<usize> {
    let is_end = |at: &usize| [".", LINE_END].contains(&words[*at].key.as_str());
    let start = (0..run.start).rfind(is_end).map_or(0, |end| end + 1);
    let end = (run.end.saturating_sub(1).max(start)..words.len()).find(is_end);
    start..end.map_or(words.len(), |end| end + 1)
}

impl Ability {
    pub fn unread(text: &str) -> Self {
        Self {
            text: text.into(),
            meaning: String::new(),
            unread: vec![text.into()],
        }
    }
}
