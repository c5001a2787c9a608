//! Telling a list's format from its content.

mod hearthstone;
mod json;
mod lines;
mod table;
mod text;
mod xml;
mod yugioh;

use super::List;
use crate::deck::{MAX_CARDS, MAX_ENTRIES};
use crate::syntax::Problem;
use lines::{Line, from_line, lines_of};

/// How far down a header, a root or a brace is looked for, past any title.
const TOP_LINES: usize = 12;
/// A line for each card that a deck may hold, and as many again twice over.
const MOST_LINES: usize = 3 * MAX_CARDS as usize;

pub fn list(label: &str, text: &str, game: Option<&str>) -> Result<List, Problem> {
    let mut list = List::new(label, game);
    let lines = lines_of(text).take(MOST_LINES + 1).collect::<Vec<_>>();
    let top = &lines[..lines.len().min(TOP_LINES)];
    if let Some(start) = xml::start(top) {
        xml::read(&mut list, &from_line(text, start), start)?;
    } else if let Some(start) = json::start(top) {
        json::read(&mut list, &from_line(text, start), start)?;
    } else if lines.len() > MOST_LINES {
        return Err(Problem::new(format!(
            "too many lines: the limit for a deck is {MAX_CARDS} cards in {MAX_ENTRIES} entries"
        )));
    } else if yugioh::is_link(&lines) {
        yugioh::read_link(&mut list, &lines)?;
    } else if yugioh::is_ydk(&lines) {
        yugioh::read_ydk(&mut list, &lines)?;
    } else if hearthstone::has_code(&lines) {
        hearthstone::read(&mut list, &lines)?;
    } else if let Some(header) = table::Header::find(top)? {
        table::read(&mut list, text, top, &header)?;
    } else if let Some(typed) = table::without_header(&mut list, text)? {
        text::read(&mut list, &lines_of(&typed).collect::<Vec<_>>())?;
        list.format = "spreadsheet cells";
    } else {
        text::read(&mut list, &lines)?;
    }
    if list.cards.is_empty() {
        return Err(no_cards(&list, &lines));
    }
    list.settle();
    Ok(list)
}

fn no_cards(list: &List, lines: &[Line]) -> Problem {
    Problem::new(match (lines, list.first_warning()) {
        ([], _) => "no cards: it is empty".into(),
        ([(_, line)], _) if line.starts_with("http") => {
            "decklab does not open links; export the deck from the site and open or paste that"
                .into()
        }
        (_, Some(warning)) => {
            format!("no cards found ({warning}); a list has lines such as `4 Opt`")
        }
        (_, None) => "no cards found; a list has lines such as `4 Opt`".into(),
    })
}
