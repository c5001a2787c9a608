//! What the sentences of a log share: lists of names, and who is spoken of.

use crate::game::pile::CardId;
use crate::game::state::Game;
use crate::game::view::Facts;
use crate::syntax::listed;

/// The cards that took part in a step.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// Cards in play, each with its owner.
    pub ids: Vec<(usize, u16)>,
    /// In the hand of the step's player.
    pub cards: Vec<CardId>,
    pub book: Option<CardId>,
    /// The cards that a mulligan is about, before any hand is kept.
    pub weighed: Option<Vec<CardId>>,
    pub player: usize,
}

/// A step as it is being told. Events of one kind in a row share it.
#[derive(Default)]
pub struct Telling {
    pub marks: Marks,
    pub facts: Facts,
    /// Its cards are counted and not named.
    pub is_secret: bool,
    /// Its subjects so far, for each player.
    pub names: [Names; 2],
}

/// Names in the order in which they first came, each with its count.
#[derive(Default)]
pub struct Names {
    listed: Vec<(String, usize)>,
    pub total: usize,
}

impl Names {
    pub fn add(&mut self, name: &str) {
        const MOST_LISTED: usize = 12;
        self.total += 1;
        match self.listed.iter().position(|(known, _)| known == name) {
            Some(place) => self.listed[place].1 += 1,
            None if self.listed.len() < MOST_LISTED => self.listed.push((name.to_owned(), 1)),
            None => {}
        }
    }

    /// "Imp, Wolf ×2 and Ogre".
    pub fn words(&self) -> String {
        let word = |(name, count): &(String, usize)| {
            if *count > 1 {
                format!("{name} ×{count}")
            } else {
                name.clone()
            }
        };
        let mut words: Vec<String> = self.listed.iter().map(word).collect();
        let others = self.total - self.listed.iter().map(|(_, count)| count).sum::<usize>();
        words.extend((others > 0).then(|| format!("{others} more")));
        if words.is_empty() {
            "nothing".into()
        } else {
            listed(words)
        }
    }
}

pub fn cards(game: &Game, player: usize, cards: &[CardId]) -> Names {
    let mut names = Names::default();
    for &card in cards {
        names.add(&game.sides[player].spec(card).name);
    }
    names
}

/// The active player and a verb: "You draw" in solitaire, "Aggro draws" in a duel.
pub fn does(game: &Game, verb: &str) -> String {
    match verb {
        _ if !game.is_duel => format!("You {verb}"),
        "search" | "fetch" | "pass" => format!("{} {verb}es", game.table().name),
        _ => format!("{} {verb}s", game.table().name),
    }
}
