//! Walking a pool's JSON as a stream, one small record at a time, whatever wraps the records.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, Encoding, UTF_8};
use flate2::bufread::MultiGzDecoder;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use crate::syntax::Problem;

pub const MAX_POOL_BYTES: u64 = 2 << 30;
/// No record is near this size, and the limit keeps memory small whatever the file holds.
const MAX_RECORD_BYTES: u64 = 4 << 20;
const BUFFER_BYTES: usize = 64 << 10;

/// The keys that any source reads, in lower case. All others are skipped unparsed.
const WANTED: &str = "name printed_name layout type type_line types mana_cost manacost oracle_text text \
    produced_mana producedmana card_faces set_type side facename dbfid cost attack health life mechanics rarity set \
    id card_images desc stub spellboard effectmagiccost next error details \
    colors power toughness loyalty defense race races cardclass classes spellschool durability armor collectiontext \
    atk def level linkval scale attribute archetype battlefield recover chained phoenixborn \
    collectible promo_types errors localid category stage evolvefrom hp retreat trainertype effect abilities attacks \
    inkwell fullname version color subtypes keywordabilities fulltext fulltextsections strength willpower lore \
    movecost maxcopiesindeck pack_id counter attributes trigger";

/// The wanted keys of one JSON object.
#[derive(Clone, Debug, Default)]
pub struct Record(Map<String, Value>);

impl Record {
    /// An object that was nested in another.
    pub fn of(value: &Value) -> Self {
        let pairs = value.as_object().into_iter().flatten();
        Self(
            pairs
                .map(|(key, value)| (key.to_lowercase(), value.clone()))
                .collect(),
        )
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key).filter(|value| !value.is_null())
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn is(&self, key: &str) -> bool {
        self.get(key) == Some(&Value::Bool(true))
    }

    pub fn with(mut self, key: &str, value: Value) -> Self {
        self.0.insert(key.into(), value);
        self
    }

    /// The texts of a list.
    pub fn words(&self, key: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.list(key).iter().filter_map(Value::as_str)
    }

    pub fn text(&self, key: &str) -> &str {
        self.get(key)
            .and_then(Value::as_str)
            .unwrap_or_default()
            .trim()
    }

    /// A whole number, even if it is written as text or with a point.
    pub fn number(&self, key: &str) -> Option<u32> {
        let number = self
            .get(key)?
            .as_f64()
            .or_else(|| self.text(key).parse().ok())?;
        (f64::from(number as u32) == number).then_some(number as u32)
    }

    /// A list, where a lone value is a list of one.
    pub fn list(&self, key: &str) -> &[Value] {
        self.get(key).map_or(&[], |value| {
            value
                .as_array()
                .map_or(std::slice::from_ref(value), Vec::as_slice)
        })
    }
}

/// What a reply says beside its cards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    /// The address of the next page.
    pub next: Option<String>,
    pub records: usize,
}

/// Takes one record, or the faces of one card as MTGJSON lists them.
pub type Sink<'a> = dyn FnMut(&[Record]) -> Result<(), String> + 'a;

/// Reads JSON or JSON Lines, gzipped or not, in UTF-8 or UTF-16.
pub fn walk(source: impl Read, sink: &mut Sink) -> Result<Page, Problem> {
    let since_record = Cell::new(0);
    let inner = as_utf8(source).map_err(|error| Problem::new(error.to_string()))?;
    let limited = BufReader::with_capacity(
        BUFFER_BYTES,
        Limited {
            inner,
            total: 0,
            since_record: &since_record,
        },
    );
    let mut json = serde_json::Deserializer::from_reader(limited);
    let mut walker = Walker {
        sink,
        page: Page::default(),
        since_record: &since_record,
    };
    loop {
        Node {
            walker: &mut walker,
            is_data: false,
        }
        .deserialize(&mut json)
        .map_err(explain)?;
        match json.end() {
            Ok(()) => return Ok(walker.page),
            Err(error) if error.is_io() => return Err(explain(error)),
            Err(_) => {}
        }
    }
}

fn explain(error: serde_json::Error) -> Problem {
    let text = error.to_string();
    let cause = text.split(" at line ").next().unwrap_or_default();
    let at_line = |cause: String| Problem::new(cause).at(format!("line {}", error.line()));
    match error.classify() {
        serde_json::error::Category::Io => {
            Problem::new(format!("cannot be read to its end: {cause}"))
        }
        serde_json::error::Category::Eof => Problem::new("it is empty or cut off"),
        serde_json::error::Category::Syntax => {
            at_line(format!("a card pool is JSON, and this is not: {cause}"))
        }
        serde_json::error::Category::Data => at_line(cause.into()),
    }
}

/// The first few bytes, and a reader that still starts with them.
fn peek(mut source: impl Read) -> io::Result<(Vec<u8>, impl BufRead)> {
    let mut start = Vec::new();
    source.by_ref().take(4).read_to_end(&mut start)?;
    Ok((
        start.clone(),
        BufReader::with_capacity(BUFFER_BYTES, io::Cursor::new(start).chain(source)),
    ))
}

fn as_utf8<'a>(source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let unpacked: Box<dyn Read> = match peek(source)? {
        (start, source) if start.starts_with(b"\x1f\x8b") => Box::new(MultiGzDecoder::new(source)),
        (_, source) => Box::new(source),
    };
    let (start, mut inner) = peek(unpacked)?;
    let (encoding, mark) = Encoding::for_bom(&start).unwrap_or((UTF_8, 0));
    inner.read_exact(&mut [0; 4][..mark])?;
    Ok(match encoding == UTF_8 {
        true => Box::new(inner),
        false => Box::new(Transcoded {
            inner,
            decoder: encoding.new_decoder_without_bom_handling(),
        }),
    })
}

/// UTF-16, as PowerShell saves a download, read as UTF-8 into a large buffer.
struct Transcoded<R> {
    inner: R,
    decoder: Decoder,
}

impl<R: BufRead> Read for Transcoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (_, read, written, _) =
                self.decoder
                    .decode_to_utf8(self.inner.fill_buf()?, buffer, false);
            self.inner.consume(read);
            if written > 0 || read == 0 {
                return Ok(written);
            }
        }
    }
}

struct Limited<'a, R> {
    inner: R,
    total: u64,
    since_record: &'a Cell<u64>,
}

impl<R: Read> Read for Limited<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.total > MAX_POOL_BYTES {
            return Err(io::Error::other(format!(
                "the limit for a pool is {} GiB",
                MAX_POOL_BYTES >> 30
            )));
        }
        if self.since_record.get() > MAX_RECORD_BYTES {
            return Err(io::Error::other(format!(
                "no card in {} MiB of it",
                MAX_RECORD_BYTES >> 20
            )));
        }
        let read = self.inner.read(buffer)?;
        self.total += read as u64;
        self.since_record.update(|bytes| bytes + read as u64);
        Ok(read)
    }
}

struct Walker<'a, 'b> {
    sink: &'a mut Sink<'b>,
    page: Page,
    since_record: &'a Cell<u64>,
}

impl Walker<'_, '_> {
    fn emit<E: de::Error>(&mut self, faces: &[Record]) -> Result<(), E> {
        self.since_record.set(0);
        self.page.records += 1;
        (self.sink)(faces).map_err(E::custom)
    }
}

/// A card, a list of cards, or an object that wraps one.
struct Node<'w, 'a, 'b> {
    walker: &'w mut Walker<'a, 'b>,
    /// Under `data`, an object is MTGJSON's: each name with a list of faces.
    is_data: bool,
}

impl<'de> DeserializeSeed<'de> for Node<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Node<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the cards of a pool")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items
            .next_element_seed(Node {
                walker: self.walker,
                is_data: false,
            })?
            .is_some()
        {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut record = Record::default();
        while let Some(mut key) = map.next_key::<String>()? {
            key.make_ascii_lowercase();
            if self.is_data && key != "cards" {
                let faces: Vec<Value> = map.next_value()?;
                self.walker
                    .emit(&faces.iter().map(Record::of).collect::<Vec<_>>())?;
            } else if ["data", "results", "cards"].contains(&key.as_str()) {
                map.next_value_seed(Node {
                    walker: self.walker,
                    is_data: key == "data",
                })?;
            } else if is_wanted(&key) {
                record.0.insert(key, map.next_value()?);
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        if record.has("name") {
            return self.walker.emit(&[record]);
        }
        self.walker.page.next =
            Some(record.text("next").to_owned()).filter(|next| !next.is_empty());
        // GraphQL also lists errors beside the cards, for single fields that it lacks.
        let errors = record
            .list("errors")
            .first()
            .filter(|_| self.walker.page.records == 0);
        let message = errors.map(Record::of).unwrap_or_default();
        match [
            record.text("error"),
            record.text("details"),
            message.text("message"),
        ]
        .concat()
        {
            error if error.is_empty() => Ok(()),
            error => Err(de::Error::custom(format!(
                "an error in place of cards: {error:.200}"
            ))),
        }
    }
}

fn is_wanted(key: &str) -> bool {
    static KEYS: std::sync::LazyLock<rustc_hash::FxHashSet<&str>> =
        std::sync::LazyLock::new(|| WANTED.split_whitespace().collect());
    KEYS.contains(key)
}
