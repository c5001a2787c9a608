//! Following a renamed card in the questions, keep rules and effects that name it.

use toml_edit::visit_mut::{VisitMut, visit_table_like_kv_mut};
use toml_edit::{Formatted, Item, KeyMut};

use super::{Deck, Zone};
use crate::syntax::effect::{Effect, Price};
use crate::syntax::question::{Hold, Question};
use crate::syntax::selector::{is_reserved, write_name};
use crate::syntax::tokens::{Token, Tokens};
use crate::syntax::{Span, fold};

/// The keys whose texts can name a card.
const NAMING: [&str; 4] = ["ask", "mulligan", "effects", "requires"];

pub(super) struct Renaming<'a> {
    deck: &'a Deck,
    card: usize,
    new_name: &'a str,
    is_inside: bool,
}

impl<'a> Renaming<'a> {
    pub fn new(deck: &'a Deck, card: usize, new_name: &'a str) -> Self {
        let is_inside = false;
        Self {
            deck,
            card,
            new_name,
            is_inside,
        }
    }

    /// Whether a word stands for the card and for no other that is played.
    fn means_it(&self, word: &str, is_bare: bool) -> bool {
        let (cards, key) = (&self.deck.cards, fold(word));
        let is_named = |card: usize| {
            let own = &cards[card].key;
            *own == key || own.split('/').any(|face| face == key)
        };
        let mut others = (0..cards.len()).filter(|&other| other != self.card);
        let is_tag = || is_reserved(word) || cards.iter().any(|card| card.has_tag(&key));
        is_named(self.card)
            && !others.any(|other| cards[other].zone <= Zone::Main && is_named(other))
            && !(is_bare && is_tag())
    }

    fn rewritten(&self, text: &str) -> Option<String> {
        let (mut tokens, mut new, mut copied) = (Tokens::with_colons(text).ok()?, String::new(), 0);
        loop {
            let names_it = match tokens.peek(0) {
                Token::End => return (copied > 0).then(|| new + &text[copied..]),
                Token::Word(_) if tokens.sees(1, "(") => false,
                Token::Word(word) => self.means_it(word, true) && takes_a_name(text, tokens.span()),
                Token::Quoted(name) => self.means_it(name, false),
                _ => false,
            };
            if names_it {
                new += &text[copied..tokens.span().start];
                new += &write_name(self.new_name);
                copied = tokens.span().end;
            }
            let is_no_name = (tokens.sees(0, "tag") || tokens.sees(0, "is")) && tokens.sees(1, "(");
            for _ in 0..if is_no_name { 3 } else { 1 } {
                tokens.skip();
            }
        }
    }
}

/// Whether a name may stand there. For a card called Heal, the word in `heal 4` is none.
fn takes_a_name(text: &str, place: Span) -> bool {
    let text = &format!("{}\"x\"{}", &text[..place.start], &text[place.end..]);
    Question::parse(text).is_ok()
        || Hold::parse(text).is_ok()
        || Effect::parse(text).is_ok()
        || Price::parse(text).is_ok()
}

impl VisitMut for Renaming<'_> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        let was_inside = self.is_inside;
        self.is_inside |= NAMING.iter().any(|known| key.eq_ignore_ascii_case(known));
        visit_table_like_kv_mut(self, key, item);
        self.is_inside = was_inside;
    }

    fn visit_string_mut(&mut self, text: &mut Formatted<String>) {
        if self.is_inside
            && let Some(new) = self.rewritten(text.value())
        {
            let comments = text.decor().clone();
            *text = Formatted::new(new);
            *text.decor_mut() = comments;
        }
    }
}
