//! A table of wordings, read from its file. `docs/wordings.md` describes the format.

use rustc_hash::FxHashMap;

use super::words;

/// An index into [`Table::parts`].
pub type PartId = usize;
/// A word that the table uses, by number.
pub type WordId = u32;

#[derive(Debug, Default)]
pub struct Table {
    pub parts: Vec<Part>,
    part_ids: FxHashMap<String, PartId>,
    words: FxHashMap<String, WordId>,
}

/// The rows under one heading: the ways to say one kind of thing.
#[derive(Debug, Default)]
pub struct Part {
    pub name: String,
    pub rows: Vec<Row>,
    pub starts: WordSet,
}

#[derive(Debug)]
pub struct Row {
    pub wording: Vec<Piece>,
    /// The words that it can start with, so that most rows need no trying.
    pub starts: WordSet,
    /// With `$1` for the meaning of the first slot, and `$0` for the last plain word.
    pub meaning: String,
    /// The words that it fits are reported as left out.
    pub is_unread: bool,
}

#[derive(Debug)]
pub enum Piece {
    /// One of these words, each with the table's spelling of its singular.
    Word(Vec<(WordId, String)>),
    /// With its number among the row's slots, from 1, and whether it may repeat.
    Slot(Filler, usize, bool),
    /// Takes no words, and fails where the piece fits.
    Not(Box<Piece>),
    Either(Vec<Vec<Piece>>),
}

#[derive(Clone, Copy, Debug)]
pub enum Filler {
    Part(PartId),
    /// Any word of the line, meaning nothing.
    Any,
    /// The same, meaning itself as printed.
    Text,
    Digits,
    /// Such as `2/2`, `+1/+1` or `-3`.
    Figure,
    /// A word without small letters, as in a title.
    Capitals,
    /// Such as `{Navy}`, meaning what is between the braces.
    Braced,
}

/// Some of the table's words, a bit for each.
#[derive(Debug, Default)]
pub struct WordSet {
    bits: Vec<u64>,
    /// It holds every word, known or not.
    is_open: bool,
}

impl WordSet {
    pub fn has(&self, word: Option<WordId>) -> bool {
        let bit = |word: WordId| Some(self.bits.get(word as usize / 64)? >> (word % 64) & 1);
        self.is_open || word.and_then(bit) == Some(1)
    }

    pub fn add(&mut self, word: WordId) {
        let place = word as usize / 64;
        self.bits.resize(self.bits.len().max(place + 1), 0);
        self.bits[place] |= 1 << (word % 64);
    }

    fn add_all(&mut self, other: &Self) {
        self.is_open |= other.is_open;
        self.bits.resize(self.bits.len().max(other.bits.len()), 0);
        for (bits, more) in self.bits.iter_mut().zip(&other.bits) {
            *bits |= more;
        }
    }
}

impl Table {
    /// A fault comes with the number of its line.
    pub fn parse(file: &str) -> Result<Self, String> {
        let mut table = Self::default();
        let mut part = None;
        for (number, line) in (1..).zip(file.lines().map(str::trim)) {
            if let Some(name) = line.strip_prefix("== ") {
                part = Some(table.part_id(name));
            } else if !line.is_empty() && !line.starts_with('#') {
                part.ok_or("a row needs a heading above it")
                    .and_then(|part| table.add_row(part, line))
                    .map_err(|cause| format!("line {number}: {cause}"))?;
            }
        }
        if let Some(part) = table.parts.iter().find(|part| part.rows.is_empty()) {
            return Err(format!("<{}> has no rows", part.name));
        }
        for part in 0..table.parts.len() {
            table.find_starts(part)?;
        }
        Ok(table)
    }

    /// Refuses a part that could be tried again without taking a word, which would never end.
    fn find_starts(&mut self, part: PartId) -> Result<(), String> {
        let Part { name, rows, starts } = &mut self.parts[part];
        if rows.is_empty() {
            return Err(format!("<{name}> starts with itself"));
        } else if starts.is_open || !starts.bits.is_empty() {
            return Ok(());
        }
        let mut rows = std::mem::take(rows);
        for row in &mut rows {
            if self.add_starts(&row.wording, &mut row.starts)? {
                return Err(format!("a row of <{}> can be empty", self.parts[part].name));
            }
            self.parts[part].starts.add_all(&row.starts);
        }
        self.parts[part].rows = rows;
        Ok(())
    }

    /// Says whether the wording can be empty.
    fn add_starts(&mut self, wording: &[Piece], starts: &mut WordSet) -> Result<bool, String> {
        for piece in wording {
            let mut can_be_empty = false;
            match piece {
                Piece::Word(words) => words.iter().for_each(|(word, _)| starts.add(*word)),
                Piece::Not(piece) => {
                    self.add_starts(std::slice::from_ref(piece), &mut WordSet::default())?;
                    can_be_empty = true;
                }
                &Piece::Slot(Filler::Part(part), ..) => {
                    self.find_starts(part)?;
                    starts.add_all(&self.parts[part].starts);
                }
                Piece::Slot(..) => starts.is_open = true,
                Piece::Either(choices) => {
                    for choice in choices {
                        can_be_empty |= self.add_starts(choice, starts)?;
                    }
                }
            }
            if !can_be_empty {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn find_part(&self, name: &str) -> Option<PartId> {
        self.part_ids.get(name).copied()
    }

    pub fn find_word(&self, key: &str) -> Option<WordId> {
        self.words.get(key).copied()
    }

    fn part_id(&mut self, name: &str) -> PartId {
        self.find_part(name).unwrap_or_else(|| {
            self.part_ids.insert(name.into(), self.parts.len());
            self.parts.push(Part {
                name: name.into(),
                ..Part::default()
            });
            self.parts.len() - 1
        })
    }

    fn word_id(&mut self, word: &str) -> WordId {
        let next = self.words.len() as WordId;
        *self.words.entry(words::key(word)).or_insert(next)
    }

    fn add_row(&mut self, part: PartId, line: &str) -> Result<(), &'static str> {
        let (wording, meaning) = line.split_once("=>").unwrap_or((line, ""));
        let mut reader = RowReader {
            table: self,
            rest: wording,
            slots: 0,
        };
        let wording = match reader.choices(None)? {
            Piece::Either(mut choices) if choices.len() == 1 => choices.remove(0),
            piece => vec![piece],
        };
        let slots = reader.slots;
        let mut used = meaning.split('$').skip(1).map(slot_number);
        if used.any(|slot| slot.is_none_or(|slot| slot > slots)) {
            return Err("the meaning names a slot that the wording lacks");
        }
        let meaning = meaning.trim();
        self.parts[part].rows.push(Row {
            wording,
            starts: WordSet::default(),
            meaning: meaning.trim_start_matches(['?', ' ']).into(),
            is_unread: meaning.starts_with('?'),
        });
        Ok(())
    }
}

/// The digit that a text starts with, as after a `$`.
pub fn slot_number(text: &str) -> Option<usize> {
    Some(text.chars().next()?.to_digit(10)? as usize)
}

struct RowReader<'a> {
    table: &'a mut Table,
    rest: &'a str,
    slots: usize,
}

impl RowReader<'_> {
    fn take(&mut self, sign: &str) -> bool {
        let rest = self.rest.strip_prefix(sign);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    /// Wordings with `|` between them, up to the closing bracket or the end.
    fn choices(&mut self, closer: Option<&str>) -> Result<Piece, &'static str> {
        let (mut choices, mut choice) = (Vec::new(), Vec::new());
        loop {
            self.rest = self.rest.trim_start();
            if closer.map_or(self.rest.is_empty(), |closer| self.take(closer)) {
                break;
            } else if self.take("|") {
                choices.push(std::mem::take(&mut choice));
            } else {
                choice.push(self.piece()?);
            }
        }
        choices.push(choice);
        if !choices
            .iter()
            .all(|choice| matches!(choice[..], [Piece::Word(_)]))
        {
            return Ok(Piece::Either(choices));
        }
        let words = choices.into_iter().flatten().flat_map(|piece| match piece {
            Piece::Word(words) => words,
            _ => Vec::new(),
        });
        Ok(Piece::Word(words.collect()))
    }

    fn piece(&mut self) -> Result<Piece, &'static str> {
        if self.take("!") {
            Ok(Piece::Not(Box::new(self.piece()?)))
        } else if self.take("<") {
            self.slot()
        } else if self.take("[") {
            Ok(Piece::Either(vec![
                vec![self.choices(Some("]"))?],
                Vec::new(),
            ]))
        } else if self.take("(") {
            match self.choices(Some(")"))? {
                Piece::Word(words) if self.take("s?") => Ok(self.with_plurals(words)),
                piece => Ok(piece),
            }
        } else if self.rest.is_empty() || self.rest.starts_with([')', ']']) {
            Err("the brackets do not match")
        } else {
            self.take("\\");
            let (word, rest) = self.rest.split_at(words::first_length(self.rest));
            self.rest = rest;
            let singular = word.strip_suffix('s').filter(|_| self.take("?"));
            let spelling = singular.unwrap_or(word);
            let words = vec![(self.table.word_id(spelling), spelling.to_owned())];
            Ok(match singular {
                Some(_) => self.with_plurals(words),
                None => Piece::Word(words),
            })
        }
    }

    fn with_plurals(&mut self, mut words: Vec<(WordId, String)>) -> Piece {
        for (_, singular) in words.clone() {
            words.push((self.table.word_id(&format!("{singular}s")), singular));
        }
        Piece::Word(words)
    }

    fn slot(&mut self) -> Result<Piece, &'static str> {
        let (name, rest) = self.rest.split_once('>').ok_or("a `<` is never closed")?;
        self.rest = rest;
        self.slots += 1;
        let filler = match name {
            "any" => Filler::Any,
            "text" => Filler::Text,
            "digits" => Filler::Digits,
            "figure" => Filler::Figure,
            "capitals" => Filler::Capitals,
            "braced" => Filler::Braced,
            part => Filler::Part(self.table.part_id(part)),
        };
        Ok(Piece::Slot(filler, self.slots, self.take("+")))
    }
}
