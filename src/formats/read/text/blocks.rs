//! The zones of a list that has blank lines and no headings.

use super::heading::{Heading, Topic};
use super::part::{Item, Part};
use crate::formats::list::List;
use crate::formats::settle::SMALLEST_DECK;
use crate::formats::signs::is_basic_land;

const USUAL_SIZES: [u32; 5] = [40, 50, 60, 80, 100];
const USUAL_SIDEBOARD: u32 = 15;
pub const MOST_LEADERS: u32 = 2;

/// Cards with no blank line among them.
#[derive(Clone, Copy, Default)]
struct Block {
    start: usize,
    copies: u32,
    has_basics: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Apart,
    LikelyApart,
    LikelyDeck,
    Deck,
}

/// The index of the part that starts what is not the deck. Settling the list may find the leaders there.
pub fn unmarked_sideboard(list: &mut List, parts: &[Part]) -> Option<usize> {
    let blocks = blocks(parts)?;
    let [first, .., last] = blocks[..] else {
        return None;
    };
    let before = &blocks[..blocks.len() - 1];
    let deck = Block {
        copies: before
            .iter()
            .fold(0, |sum, block| block.copies.saturating_add(sum)),
        has_basics: before.iter().any(|block| block.has_basics),
        ..first
    };
    let total = deck.copies.saturating_add(last.copies);
    if first.copies <= MOST_LEADERS
        && total >= first.copies + SMALLEST_DECK
        && (blocks.len() == 2 || total == 100)
    {
        return Some(blocks[1].start);
    }
    let verdict = judge(deck, last, blocks.len());
    let doubt = match verdict {
        Verdict::LikelyApart => {
            Some("is taken to start the sideboard; a `Deck` heading keeps it in")
        }
        Verdict::LikelyDeck => {
            Some("is taken as more of the deck; a `Sideboard` heading sets it apart")
        }
        Verdict::Apart | Verdict::Deck => None,
    };
    if let Some(doubt) = doubt {
        list.warn_at(parts[last.start].number, parts[last.start].line, doubt);
    }
    matches!(verdict, Verdict::Apart | Verdict::LikelyApart).then_some(last.start)
}

/// Whether the last block stands apart from the deck before it.
fn judge(deck: Block, last: Block, blocks: usize) -> Verdict {
    let total = deck.copies.saturating_add(last.copies);
    let [is_whole, makes_whole] = [deck.copies, total].map(|size| USUAL_SIZES.contains(&size));
    let is_small = last.copies <= USUAL_SIDEBOARD;
    let is_the_lands = last.has_basics && !deck.has_basics;
    if last.copies <= MOST_LEADERS && (blocks == 2 || total == 100) && !is_the_lands {
        Verdict::Apart
    } else if blocks > 2 {
        match is_whole && !makes_whole && is_small {
            true => Verdict::LikelyApart,
            false => Verdict::Deck,
        }
    } else if is_the_lands && (makes_whole || !is_small) {
        Verdict::Deck
    } else if makes_whole && !is_whole {
        Verdict::LikelyDeck
    } else if is_small {
        Verdict::Apart
    } else if deck.copies >= USUAL_SIZES[0] && (deck.has_basics || !makes_whole) {
        Verdict::LikelyApart
    } else {
        Verdict::LikelyDeck
    }
}

/// `None` if a heading or a line marks a zone.
fn blocks(parts: &[Part]) -> Option<Vec<Block>> {
    let (mut blocks, mut has_gap) = (Vec::<Block>::new(), true);
    for (start, part) in parts.iter().enumerate() {
        has_gap |= part.follows_gap;
        match &part.item {
            Item::Heading(Heading {
                topic: Topic::Total | Topic::About,
                ..
            }) => {}
            Item::Heading(_) | Item::Headed(..) => return None,
            Item::Card(card) if card.has_zone => return None,
            Item::Card(card) => {
                if std::mem::take(&mut has_gap) {
                    blocks.push(Block {
                        start,
                        ..Block::default()
                    });
                }
                let block = blocks.last_mut()?;
                block.copies = block.copies.saturating_add(card.entry.count());
                block.has_basics |= is_basic_land(&card.entry.name);
            }
            _ => {}
        }
    }
    Some(blocks)
}
