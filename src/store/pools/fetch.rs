//! Downloading a pool from the service that publishes it.

use std::io::Read;
use std::time::Duration;

use serde_json::Value;
use ureq::tls::TlsConfig;
use ureq::{Agent, Body};

use super::{Catalog, Stored, Watched, games, keep, not_cancelled};
use crate::deck::Game;
use crate::formats::pool::Reducer;
use crate::stats::Progress;
use crate::syntax::{Problem, fold, unknown};

/// With this set to `BASE`, `https://HOST/PATH` is fetched from `BASE/HOST/PATH`.
pub const MIRROR_VARIABLE: &str = "DECKLAB_POOL_MIRROR";
const PATIENCE: Duration = Duration::from_secs(30);
/// Scryfall asks for at most ten requests a second, and the others get the same.
const PAUSE: Duration = Duration::from_millis(100);
const MOST_PAGES: usize = 100;
const MAX_INDEX_BYTES: u64 = 1 << 20;

pub struct Service {
    pub game: &'static str,
    address: &'static str,
    /// Whether the address gives no cards, but says where they are.
    is_index: bool,
    /// For the progress bar, when the size is not told.
    usual_bytes: u64,
}

pub const SERVICES: [Service; 4] = [
    Service {
        game: "magic",
        address: "https://api.scryfall.com/bulk-data/oracle_cards",
        is_index: true,
        usual_bytes: 160 << 20,
    },
    Service {
        game: "hearthstone",
        address: "https://api.hearthstonejson.com/v1/latest/enUS/cards.collectible.json",
        is_index: false,
        usual_bytes: 4 << 20,
    },
    Service {
        game: "yugioh",
        address: "https://db.ygoprodeck.com/api/v7/cardinfo.php",
        is_index: false,
        usual_bytes: 25 << 20,
    },
    Service {
        game: "ashes",
        address: "https://api.ashes.live/v2/cards?limit=100&offset=0",
        is_index: false,
        usual_bytes: 400 << 10,
    },
];

/// Downloads and keeps the pool of a game or preset. After a failure, any earlier pool is as it was.
pub fn fetch(game: &str, progress: &Progress) -> Result<Stored, Problem> {
    let name = match Game::preset(game) {
        Ok(preset) => preset.pool.clone().ok_or_else(|| {
            format!(
                "{} has no card pool; there are pools for {}",
                preset.name,
                games().collect::<Vec<_>>().join(", ")
            )
        })?,
        Err(_) => fold(game),
    };
    let service = SERVICES
        .iter()
        .find(|service| service.game == name)
        .ok_or_else(|| unknown("game", game, games()))?;
    let mut download = Download::new(service, progress);
    let catalog = download.run();
    not_cancelled(progress)?;
    let catalog = catalog.map_err(|problem| {
        let advice = "download that address some other way and run `decklab pool add FILE`";
        let index = if download.is_at_index {
            " (the file is at its `jsonl_download_uri`)"
        } else {
            ""
        };
        Problem::new(format!("{}; {advice}{index}", problem.headline())).at(&download.address)
    })?;
    keep(catalog, progress)
}

struct Download<'a> {
    service: &'a Service,
    agent: Agent,
    mirror: Option<String>,
    progress: &'a Progress,
    /// What is being asked for, to be named if it fails.
    address: String,
    is_at_index: bool,
}

impl<'a> Download<'a> {
    #[allow(
        deprecated,
        reason = "ring lacks post-quantum keys, but builds in seconds and fetches only public data"
    )]
    fn new(service: &'a Service, progress: &'a Progress) -> Self {
        let provider = std::sync::Arc::new(rustls::crypto::ring::default_provider());
        let config = Agent::config_builder()
            .tls_config(
                TlsConfig::builder()
                    .unversioned_rustls_crypto_provider(provider)
                    .build(),
            )
            .user_agent(concat!("decklab/", env!("CARGO_PKG_VERSION")))
            .accept("application/json, */*;q=0.8")
            .timeout_resolve(Some(PATIENCE))
            .timeout_connect(Some(PATIENCE))
            .timeout_per_read(Some(PATIENCE));
        let mirror = std::env::var(MIRROR_VARIABLE)
            .ok()
            .filter(|base| !base.is_empty());
        let mirror = mirror.map(|base| format!("{}/", base.trim_end_matches('/')));
        Self {
            service,
            agent: config.build().new_agent(),
            mirror,
            progress,
            address: String::new(),
            is_at_index: service.is_index,
        }
    }

    fn run(&mut self) -> Result<Catalog, Problem> {
        let mut body = self.get(self.service.address)?;
        if self.is_at_index {
            let address = address_in_index(body)?;
            self.is_at_index = false;
            body = self.get(&address)?;
        }
        let size = body.content_length();
        self.progress
            .expect(size.unwrap_or(self.service.usual_bytes));
        let (mut reducer, mut pages) = (Reducer::default(), Vec::new());
        while let Some(next) = reducer
            .read(Watched {
                inner: body.into_reader(),
                progress: self.progress,
            })?
            .next
        {
            if pages.contains(&next) || pages.len() == MOST_PAGES {
                return Err(Problem::new("its pages never end"));
            }
            if pages.is_empty() {
                self.progress
                    .expect(size.map_or(0, |_| self.service.usual_bytes));
            }
            body = self.get(&next)?;
            pages.push(next);
        }
        match reducer.finish()? {
            catalog if catalog.game == self.service.game => Ok(catalog),
            catalog => Err(Problem::new(format!("it sent cards for {}", catalog.game))),
        }
    }

    fn get(&mut self, address: &str) -> Result<Body, Problem> {
        if !self.address.is_empty() {
            std::thread::sleep(PAUSE);
        }
        not_cancelled(self.progress)?;
        let (_, place) = address
            .split_once("://")
            .ok_or_else(|| format!("it names `{address:.100}`, which is no address"))?;
        self.address = match &self.mirror {
            Some(base) if address.starts_with(base) => address.into(),
            Some(base) => format!("{base}{place}"),
            // A service behind a proxy may name its own pages with `http`.
            None => format!("https://{place}"),
        };
        match self.agent.get(&self.address).call() {
            Ok(response) => Ok(response.into_body()),
            Err(ureq::Error::StatusCode(429)) => Err(Problem::new(
                "too many requests (429); try again in a few minutes",
            )),
            Err(ureq::Error::StatusCode(status)) => Err(Problem::new(format!(
                "the server answered with status {status}"
            ))),
            Err(error) => Err(Problem::new(format!("no answer ({error})"))),
        }
    }
}

fn address_in_index(body: Body) -> Result<String, Problem> {
    let index: Value = serde_json::from_reader(std::io::BufReader::new(
        body.into_reader().take(MAX_INDEX_BYTES),
    ))
    .map_err(|error| format!("the reply is cut off or is not JSON: {error}"))?;
    let address = ["jsonl_download_uri", "download_uri"]
        .iter()
        .find_map(|key| index.get(key)?.as_str());
    address
        .map(From::from)
        .ok_or_else(|| Problem::new("the reply does not say where the cards are"))
}
