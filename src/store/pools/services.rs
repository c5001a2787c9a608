//! Where each game's cards are published, and how each service hands them out.

use std::io::{BufReader, Read};

use serde_json::{Value, json};
use ureq::Body;

use super::client::Client;
use super::watched::Watched;
use crate::formats::pool::{Catalog, Page, Reducer};
use crate::stats::Progress;
use crate::syntax::Problem;

/// Several times what any service needs.
const MOST_PAGES: usize = 300;
const MAX_INDEX_BYTES: u64 = 1 << 20;
const BY_HAND: &str = "download that address some other way and run `decklab pool add FILE`";

pub struct Service {
    pub game: &'static str,
    address: &'static str,
    read: fn(&mut Download) -> Result<(), Problem>,
    /// For the progress bar, when the size is not told.
    usual_bytes: u64,
    /// What to do when a download fails.
    otherwise: &'static str,
}

pub const SERVICES: [Service; 7] = [
    Service {
        game: "magic",
        address: "https://api.scryfall.com/bulk-data/oracle_cards",
        read: file_in_index,
        usual_bytes: 160 << 20,
        otherwise: "download the file at its `jsonl_download_uri` some other way and run `decklab pool add FILE`",
    },
    Service {
        game: "hearthstone",
        // Deck codes also hold cards that `cards.collectible.json` lacks.
        address: "https://api.hearthstonejson.com/v1/latest/enUS/cards.json",
        read: one_file,
        usual_bytes: 12 << 20,
        otherwise: BY_HAND,
    },
    Service {
        game: "yugioh",
        address: "https://db.ygoprodeck.com/api/v7/cardinfo.php",
        read: one_file,
        usual_bytes: 25 << 20,
        otherwise: BY_HAND,
    },
    Service {
        game: "ashes",
        address: "https://api.ashes.live/v2/cards?limit=100&offset=0",
        read: linked_pages,
        usual_bytes: 400 << 10,
        otherwise: BY_HAND,
    },
    Service {
        game: "pokemon",
        address: "https://api.tcgdex.net/v2",
        read: tcgdex,
        usual_bytes: 14 << 20,
        otherwise: "try again later, or run `decklab pool add FILE` on a `pokemon.pool` from another machine",
    },
    Service {
        game: "lorcana",
        address: "https://lorcanajson.org/files/current/en/allCards.json",
        read: one_file,
        usual_bytes: 8 << 20,
        otherwise: BY_HAND,
    },
    Service {
        game: "onepiece",
        address: "https://raw.githubusercontent.com/buhbbl/punk-records/main/english",
        read: file_for_each_pack,
        usual_bytes: 3 << 20,
        otherwise: "clone buhbbl/punk-records and run `cat english/data/*.json | decklab pool add -`",
    },
];

impl Service {
    pub fn download(&self, progress: &Progress) -> Result<Catalog, Problem> {
        let mut download = Download {
            service: self,
            client: Client::new(progress)?,
            reducer: Reducer::default(),
            progress,
            otherwise: self.otherwise,
        };
        let read = (self.read)(&mut download).and_then(|()| download.reducer.finish());
        let cause = match read {
            Ok(catalog) if catalog.game == self.game => return Ok(catalog),
            Ok(catalog) => format!("it sent cards for {}", catalog.game),
            Err(problem) => problem.headline(),
        };
        progress.check()?;
        Err(Problem::new(format!("{cause}; {}", download.otherwise)).at(&download.client.address))
    }
}

struct Download<'a> {
    service: &'a Service,
    client: Client<'a>,
    reducer: Reducer,
    progress: &'a Progress,
    otherwise: &'static str,
}

impl Download<'_> {
    fn take(&mut self, body: Body) -> Result<Page, Problem> {
        self.reducer.read(Watched {
            inner: body.into_reader(),
            progress: self.progress,
        })
    }

    fn take_page(&mut self, address: &str) -> Result<Page, Problem> {
        let body = self.client.get(address)?;
        self.take(body)
    }

    fn take_all(&mut self, address: &str) -> Result<(), Problem> {
        let body = self.client.get(address)?;
        self.progress
            .expect(body.content_length().unwrap_or(self.service.usual_bytes));
        self.take(body).map(drop)
    }
}

/// A small reply that says where cards are.
fn index(body: Body) -> Result<Value, Problem> {
    serde_json::from_reader(BufReader::new(body.into_reader().take(MAX_INDEX_BYTES)))
        .map_err(|error| Problem::new(format!("the reply is cut off or is not JSON: {error}")))
}

fn no_index() -> Problem {
    Problem::new("the reply does not say where the cards are")
}

fn endless() -> Problem {
    Problem::new("its pages never end")
}

/// The id of a set or a pack, if it is fit to be part of an address.
fn id_of(item: &Value) -> Result<&str, Problem> {
    let is_plain = |id: &&str| {
        id.starts_with(char::is_alphanumeric)
            && id
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte))
    };
    item["id"].as_str().filter(is_plain).ok_or_else(no_index)
}

fn one_file(download: &mut Download) -> Result<(), Problem> {
    download.take_all(download.service.address)
}

fn file_in_index(download: &mut Download) -> Result<(), Problem> {
    let index = index(download.client.get(download.service.address)?)?;
    let address = index["jsonl_download_uri"]
        .as_str()
        .or(index["download_uri"].as_str());
    let address = address.ok_or_else(no_index)?;
    download.otherwise = BY_HAND;
    download.take_all(address)
}

fn linked_pages(download: &mut Download) -> Result<(), Problem> {
    download.progress.expect(download.service.usual_bytes);
    let mut read = Vec::new();
    let mut address = download.service.address.to_owned();
    while let Some(next) = download.take_page(&address)?.next {
        read.push(address);
        if read.contains(&next) || read.len() == MOST_PAGES {
            return Err(endless());
        }
        address = next;
    }
    Ok(())
}

fn file_for_each_pack(download: &mut Download) -> Result<(), Problem> {
    let base = download.service.address;
    download.progress.expect(download.service.usual_bytes);
    // The source's manual says a list, and its files have an object.
    let packs: Vec<Value> = match index(download.client.get(&format!("{base}/packs.json"))?)? {
        Value::Object(packs) => packs.into_iter().map(|(_, pack)| pack).collect(),
        Value::Array(packs) => packs,
        _ => return Err(no_index()),
    };
    if packs.len() > MOST_PAGES {
        return Err(endless());
    }
    for pack in &packs {
        download.take_page(&format!("{base}/data/{}.json", id_of(pack)?))?;
    }
    Ok(())
}

/// Only GraphQL lists whole cards. Only the REST API has the codes that lists give the newer sets.
fn tcgdex(download: &mut Download) -> Result<(), Problem> {
    const CARDS_A_PAGE: usize = 1000;
    const CARD: &str = "localId name category rarity stage evolveFrom hp retreat types trainerType effect \
        abilities { name effect } attacks { name cost damage effect } set { id }";
    /// Until this year, every set had a code in the older client.
    const NEWER_SETS: &str = "2020";
    let base = download.service.address;
    let graphql = format!("{base}/graphql");
    download.progress.expect(download.service.usual_bytes);

    let query = json!({"query": "{ sets { id tcgOnline releaseDate } }"});
    let reply = index(download.client.post(&graphql, &query)?)?;
    let sets = reply["data"]["sets"].as_array().ok_or_else(no_index)?;
    let mut described = 0;
    for mut set in sets.iter().filter(|set| set.is_object()).cloned() {
        let id = id_of(&set)?.to_owned();
        let is_pocket = id.starts_with(char::is_uppercase);
        if set["tcgOnline"].is_null()
            && set["releaseDate"].as_str() >= Some(NEWER_SETS)
            && !is_pocket
        {
            described += 1;
            if described > MOST_PAGES {
                return Err(endless());
            }
            let whole = index(download.client.get(&format!("{base}/en/sets/{id}"))?)?;
            set["abbreviation"] = whole["abbreviation"].clone();
        }
        download.reducer.know_set(&id, set);
    }

    for page in 1..=MOST_PAGES {
        // Without `filters`, the server takes `pagination` for one.
        let pagination = format!("page: {page}, itemsPerPage: {CARDS_A_PAGE}");
        let query =
            format!("{{ cards(filters: {{}}, pagination: {{ {pagination} }}) {{ {CARD} }} }}");
        let body = download.client.post(&graphql, &json!({"query": query}))?;
        if download.take(body)?.records == 0 {
            return Ok(());
        }
    }
    Err(endless())
}
