//! Asking a service for one thing after another, through the user's proxy or mirror.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy};

use crate::stats::Progress;
use crate::syntax::Problem;

/// With this set to `BASE`, `https://HOST/PATH` is fetched from `BASE/HOST/PATH`.
pub const MIRROR_VARIABLE: &str = "DECKLAB_POOL_MIRROR";
/// In the order in which ureq tries them.
const PROXY_VARIABLES: [&str; 6] = [
    "ALL_PROXY",
    "all_proxy",
    "HTTPS_PROXY",
    "https_proxy",
    "HTTP_PROXY",
    "http_proxy",
];
const PATIENCE: Duration = Duration::from_secs(30);
/// Scryfall asks for at most ten requests a second, and the others get the same.
const PAUSE: Duration = Duration::from_millis(100);

pub struct Client<'a> {
    agent: Agent,
    mirror: Option<String>,
    progress: &'a Progress,
    /// What was last asked for, to be named if it fails.
    pub address: String,
}

impl<'a> Client<'a> {
    #[allow(
        deprecated,
        reason = "ring lacks post-quantum keys, but builds in seconds and fetches only public data"
    )]
    pub fn new(progress: &'a Progress) -> Result<Self, Problem> {
        // ureq would pass over a proxy that it cannot read, and connect directly.
        let proxy = PROXY_VARIABLES
            .iter()
            .find_map(|name| Some((name, variable(name)?)));
        if let Some((name, address)) = proxy
            && Proxy::new(&address).is_err()
        {
            let cause = "this is no proxy's address, such as `socks5h://HOST:PORT` or `http://HOST:PORT`, so nothing is fetched";
            return Err(Problem::new(cause).at(name));
        }
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()))
            .root_certs(RootCerts::PlatformVerifier);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(concat!("decklab/", env!("CARGO_PKG_VERSION")))
            .accept("application/json, */*;q=0.8")
            .timeout_resolve(Some(PATIENCE))
            .timeout_connect(Some(PATIENCE))
            .timeout_per_read(Some(PATIENCE));
        Ok(Self {
            agent: config.build().new_agent(),
            mirror: variable(MIRROR_VARIABLE)
                .map(|base| format!("{}/", base.trim_end_matches('/'))),
            progress,
            address: String::new(),
        })
    }

    pub fn get(&mut self, address: &str) -> Result<Body, Problem> {
        self.turn_to(address)?;
        self.body_of(self.agent.get(&self.address).call())
    }

    pub fn post(&mut self, address: &str, json: &Value) -> Result<Body, Problem> {
        self.turn_to(address)?;
        let request = self
            .agent
            .post(&self.address)
            .content_type("application/json");
        self.body_of(request.send(json.to_string()))
    }

    fn turn_to(&mut self, address: &str) -> Result<(), Problem> {
        if !self.address.is_empty() {
            std::thread::sleep(PAUSE);
        }
        self.progress.check()?;
        let (_, place) = address
            .split_once("://")
            .ok_or_else(|| format!("it names `{address:.100}`, which is no address"))?;
        self.address = match &self.mirror {
            Some(base) if address.starts_with(base) => address.into(),
            Some(base) => format!("{base}{place}"),
            // A service behind a proxy may name its own pages with `http`.
            None => format!("https://{place}"),
        };
        Ok(())
    }

    fn body_of(
        &self,
        reply: Result<ureq::http::Response<Body>, ureq::Error>,
    ) -> Result<Body, Problem> {
        let cause = match reply {
            Ok(reply) => return Ok(reply.into_body()),
            Err(ureq::Error::StatusCode(429)) => {
                "too many requests (429); try again in a few minutes".into()
            }
            Err(ureq::Error::StatusCode(status)) => {
                format!("the server answered with status {status}")
            }
            Err(error) => match self.agent.config().proxy() {
                Some(proxy) => format!(
                    "no answer ({error}), with {}:{} set as the proxy",
                    proxy.host(),
                    proxy.port()
                ),
                None => format!("no answer ({error})"),
            },
        };
        Err(Problem::new(cause))
    }
}

fn variable(name: &str) -> Option<String> {
    let value = std::env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.to_string_lossy().into())
}
