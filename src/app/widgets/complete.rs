//! Completing what is being typed in a field.

use tui_input::Input;

use crate::app::model::Model;
use crate::deck::Keyword;
use crate::syntax::effect::{DUEL_EXAMPLES, EXAMPLES, PRICE_EXAMPLES, WITHOUT_COMBAT};
use crate::syntax::fold;
use crate::syntax::selector::{write_name, write_tag};
use crate::syntax::tokens::{MAX_LENGTH, in_word};

const MOST_FROM_POOL: usize = 8;
const MOST_SUGGESTIONS: usize = 16;
const QUESTION_WORDS: [&str; 15] = [
    "and",
    "or",
    "not",
    "by turn",
    "in hand",
    "in opener",
    "in play",
    "in prizes",
    "given",
    "of (",
    "cast(",
    "combo(",
    "names(",
    "pay(",
    "sum(",
];

#[rustfmt::skip]
const EFFECT_WORDS: [&str; 22] = [
    "to", "hand", "play", "tapped", "top", "bottom", "discard", "exile", "rest", "for", "each", "if", "unless",
    "in", "this", "next", "turn", "then", "life", "any", "enters", "treasure",
];

/// What a field holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Words {
    None,
    /// `+` and `-` step it.
    Number,
    OneOf(Vec<String>),
    CardName,
    /// Counted cards of these names, with `;` between them.
    Copies(Vec<String>),
    /// The deck's own tags and names, unquoted.
    Cards,
    Tags,
    Keywords,
    Effects,
    Prices,
    Question,
}

#[derive(Clone, Debug, Default)]
pub struct Suggestions {
    pub words: Vec<String>,
    /// The bytes of the field that the first word would replace.
    typed: std::ops::Range<usize>,
}

impl Words {
    /// Suggestions for the text before the cursor, or for a field that is about to be started afresh.
    pub fn suggest(&self, model: &Model, input: Option<&Input>) -> Suggestions {
        let before = input.map_or("", |input| {
            let end = input
                .value()
                .char_indices()
                .nth(input.cursor())
                .map_or(input.value().len(), |(at, _)| at);
            &input.value()[..end]
        });
        let item = before
            .rsplit([',', ';', ':'])
            .next()
            .unwrap_or_default()
            .trim_start();
        let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
        let (typed, candidates): (&str, Vec<String>) = match self {
            // Suggestions would hide the fault of a text that is too long.
            _ if before.len() > MAX_LENGTH => return Suggestions::default(),
            Self::None | Self::Number => return Suggestions::default(),
            Self::Copies(names) => {
                let item = before.rsplit(';').next().unwrap_or_default().trim_start();
                let is_count = |word: &str| word.trim_end_matches('x').parse::<u32>().is_ok();
                let counted = item.split_once(' ').filter(|(count, _)| is_count(count));
                (counted.map_or(item, |(_, name)| name), names.clone())
            }
            Self::OneOf(choices) => (before, choices.clone()),
            Self::CardName if before.is_empty() => (before, model.workspace.set_names()),
            Self::CardName => {
                let from_pool = model
                    .workspace
                    .document()
                    .overlay
                    .pool
                    .iter()
                    .flat_map(|pool| pool.complete(before, MOST_FROM_POOL));
                let known = model
                    .deck()
                    .game
                    .cards
                    .iter()
                    .map(|entry| entry.name.clone());
                (
                    before,
                    model
                        .workspace
                        .set_names()
                        .into_iter()
                        .chain(known)
                        .chain(from_pool)
                        .collect(),
                )
            }
            Self::Cards => {
                let tags = model.deck().tag_totals().into_iter().map(|total| total.tag);
                let names = model.deck().cards.iter().map(|card| card.name().to_owned());
                let item = before.rsplit(';').next().unwrap_or_default().trim_start();
                (item, tags.chain(names).collect())
            }
            Self::Tags => (item, known_tags(model)),
            Self::Keywords => (
                item,
                Keyword::ALL
                    .iter()
                    .map(|keyword| keyword.name().to_owned())
                    .collect(),
            ),
            Self::Effects | Self::Prices => {
                let examples: [&[&str]; 2] = if model.deck().rules.combat {
                    [&EXAMPLES, &DUEL_EXAMPLES]
                } else {
                    [&EXAMPLES[EXAMPLES.len() - WITHOUT_COMBAT..], &[]]
                };
                let effects = (examples.into_iter().flatten()).filter(|_| *self == Self::Effects);
                let steps: Vec<&str> = effects.chain(&PRICE_EXAMPLES).copied().collect();
                // The first word brings a whole step as an example; after it come cards and places.
                if item.contains(' ') {
                    last_word(model, before, &EFFECT_WORDS)
                } else {
                    (item, owned(&steps))
                }
            }
            Self::Question => {
                let words = [&QUESTION_WORDS[..], &model.deck().number_names()].concat();
                last_word(model, before, &words)
            }
        };
        let is_whole = *self == Self::CardName && candidates.iter().any(|name| name == typed);
        Suggestions {
            // Tab on a whole name must stay in the field, as it does on part of one.
            words: if is_whole {
                vec![typed.to_owned()]
            } else {
                rank(typed, candidates)
            },
            typed: before.len() - typed.len()..before.len(),
        }
    }
}

/// The word or quoted name being typed, and the deck's tags, the language's words and the cards' names.
fn last_word<'a>(model: &Model, before: &'a str, words: &[&str]) -> (&'a str, Vec<String>) {
    let names = model
        .deck()
        .cards
        .iter()
        .map(|card| write_name(card.name()));
    if let Some(quote) = before.rfind('"')
        && before.matches('"').count() % 2 == 1
    {
        return (&before[quote..], names.collect());
    }
    let tags = model
        .deck()
        .tag_totals()
        .into_iter()
        .map(|total| write_tag(&total.tag));
    let words = words.iter().map(|&word| word.to_owned());
    let typed = &before[before.trim_end_matches(in_word).len()..];
    (typed, tags.chain(words).chain(names).collect())
}

/// The deck's tags, and after them the ones that the game's players usually use.
pub fn known_tags(model: &Model) -> Vec<String> {
    let mut tags: Vec<String> = model
        .deck()
        .tag_totals()
        .into_iter()
        .map(|total| total.tag)
        .collect();
    let unused: Vec<String> = model
        .deck()
        .game
        .starter
        .tags
        .iter()
        .filter(|usual| tags.iter().all(|tag| fold(tag) != fold(usual)))
        .cloned()
        .collect();
    tags.extend(unused);
    tags
}

/// Those that start with what was typed, then those that hold it; none if it is a whole word already.
fn rank(typed: &str, candidates: Vec<String>) -> Vec<String> {
    let bare = |text: &str| fold(text.trim_start_matches("tag(").trim_start_matches('"'));
    let key = bare(typed);
    if candidates.iter().any(|candidate| candidate == typed)
        || (!key.is_empty() && key.bytes().all(|byte| byte.is_ascii_digit()))
    {
        return Vec::new();
    }
    let place = |candidate: &String| {
        bare(candidate)
            .find(&key)
            .filter(|&at| at == 0 || key.len() >= 3)
    };
    let mut found: Vec<(bool, String)> = candidates
        .into_iter()
        .filter_map(|candidate| Some((place(&candidate)? > 0, candidate)))
        .collect();
    found.sort_by_key(|(inside, _)| *inside);
    let mut words: Vec<String> = found
        .into_iter()
        .map(|(_, word)| word)
        .take(MOST_SUGGESTIONS)
        .collect();
    words.dedup();
    words
}

impl Suggestions {
    pub fn can_complete(&self) -> bool {
        !self.words.is_empty() && !self.typed.is_empty()
    }

    pub fn complete(&self, input: &mut Input) {
        let (Some(word), value) = (self.words.first(), input.value()) else {
            return;
        };
        let start = format!("{}{word}", &value[..self.typed.start]);
        *input = Input::new(format!("{start}{}", &value[self.typed.end..]))
            .with_cursor(start.chars().count());
    }
}
