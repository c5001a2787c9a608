//! One thing worth saying about a deck.

use crate::lab::advice::fix::Fix;
use crate::stats::Figure;

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub topic: Topic,
    /// What is wrong, in a first sentence that can stand alone; the figure; and what would mend it.
    pub text: String,
    pub figure: Option<Figure>,
    /// Roughly the share of games that it spoils, by which findings are ordered.
    pub weight: f64,
    pub remedy: Option<Remedy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Illegal,
    NotUnderstood,
    Colour,
    Lands,
    LandCount,
    RarelyPaid,
    KeepRule,
    TooFew,
    Dice,
    Sound,
}

/// A change that can be made as it stands, or the place where the player has to choose one.
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    Fix(Fix),
    /// A card to look at, or the whole list.
    Card(Option<usize>),
    Question(usize),
    KeepRule,
    Game,
    FetchPool,
    TagCards,
    Lands,
    Dice,
}

impl Finding {
    pub(super) fn new(topic: Topic, weight: f64, text: impl AsRef<str>) -> Self {
        let mut letters = text.as_ref().trim_end_matches('.').chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        Self {
            topic,
            text: first.chain(letters).chain(['.']).collect(),
            figure: None,
            weight,
            remedy: None,
        }
    }

    /// The first sentence. A full stop in a card's name does not end it, as in `Mr. Mime`.
    pub fn headline(&self) -> &str {
        const SHORTEST_LAST_WORD: usize = 4;
        let ends = |&(at, _): &(usize, &str)| {
            let word = self.text[..at]
                .rsplit([' ', '('])
                .next()
                .unwrap_or_default();
            word.len() >= SHORTEST_LAST_WORD || !word.starts_with(char::is_uppercase)
        };
        let end = self.text.match_indices(". ").find(ends);
        end.map_or(&self.text, |(at, _)| &self.text[..=at])
    }

    pub(super) fn showing(self, figure: impl Into<Figure>) -> Self {
        Self {
            figure: Some(figure.into()),
            ..self
        }
    }

    pub(super) fn mended_by(self, remedy: Remedy) -> Self {
        Self {
            remedy: Some(remedy),
            ..self
        }
    }
}

impl Topic {
    pub fn name(self) -> &'static str {
        match self {
            Self::Illegal => "illegal",
            Self::NotUnderstood => "not_understood",
            Self::Colour => "colour",
            Self::Lands => "lands",
            Self::LandCount => "land_count",
            Self::RarelyPaid => "rarely_paid",
            Self::KeepRule => "keep_rule",
            Self::TooFew => "too_few",
            Self::Dice => "dice",
            Self::Sound => "sound",
        }
    }
}

/// A chance as a friend would say it, in whole points.
pub(super) fn roughly(chance: f64) -> String {
    match (chance * 100.0).round() {
        0.0 if chance > 0.0 => "under 1%".into(),
        100.0 if chance < 1.0 => "over 99%".into(),
        points => format!("{points}%"),
    }
}

/// The first few names. A name may have a comma, so none stands between them.
pub(super) fn some_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const NAMED: usize = 3;
    let names: Vec<&str> = names.into_iter().collect();
    match names.len() {
        0..=NAMED => names.join("; "),
        _ => format!("{}; and others", names[..NAMED - 1].join("; ")),
    }
}
