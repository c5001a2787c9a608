//! `pool` and `--pool` through the binary, with downloads from a loopback server.

use std::fs;
use std::io::Write;

use serde_json::{Value, json};

use crate::mirror::{Mirror, ok, reply, socks_proxy_for_one};
use crate::user::{Ran, User};

const SCRYFALL: &str = include_str!("../fixtures/formats/scryfall.jsonl");
const HEARTHSTONE: &str = include_str!("../fixtures/formats/hearthstone.json");
const LORCANA: &str = include_str!("../fixtures/formats/lorcanajson.json");
const ONE_PIECE: &str = include_str!("../fixtures/formats/punk-records.json");
const STORED: &str = ".local/share/decklab/pools/hearthstone.pool";
const HEARTHSTONE_PATH: &str = "/api.hearthstonejson.com/v1/latest/enUS/cards.json";

fn fetch_with(user: &User, variable: &str, value: &str) -> Ran {
    Ran::of(user.command("pool fetch hearthstone").env(variable, value))
}

/// Other systems keep their certificates where a test cannot add one.
#[test]
#[cfg(target_os = "linux")]
fn a_download_over_tls_trusts_the_systems_certificates_and_no_others() {
    let (mirror, user) = Mirror::start_tls();
    mirror.serve(HEARTHSTONE_PATH, ok(HEARTHSTONE));
    let refused = fetch_with(&user, "SSL_CERT_FILE", "other.pem");
    assert!(
        refused.status == Some(1) && refused.errors.contains("certificate"),
        "{refused:?}"
    );
    assert_eq!(mirror.take_requests(), [""; 0]);
    let trusted = fetch_with(&user, "SSL_CERT_FILE", "trusted.pem");
    assert!(trusted.output.contains("Added 4 cards"), "{trusted:?}");
}

#[test]
fn a_proxy_is_used_and_never_passed_over() {
    let (mirror, user) = Mirror::start();
    mirror.serve(HEARTHSTONE_PATH, ok(HEARTHSTONE));
    let proxy = socks_proxy_for_one(&mirror);
    let ran = fetch_with(&user, "ALL_PROXY", &proxy);
    assert!(ran.output.contains("Added 4 cards"), "{ran:?}");
    assert_eq!(mirror.take_requests().len(), 1);

    let misspelt = proxy.replace("socks5", "sock5");
    for (proxy, cause) in [
        (&proxy, "set as the proxy"),
        (&misspelt, "ALL_PROXY: this is no proxy"),
    ] {
        let ran = fetch_with(&user, "ALL_PROXY", proxy);
        assert!(
            ran.status == Some(1) && ran.errors.contains(cause),
            "{ran:?}"
        );
        assert_eq!(mirror.take_requests(), [""; 0]);
    }
}

#[test]
fn pokemon_comes_in_pages_with_the_codes_of_its_sets() {
    const GRAPHQL: &str = "/api.tcgdex.net/v2/graphql";
    let (mirror, user) = Mirror::start();
    let sets = json!([
        {"id": "o1", "tcgOnline": "OLD", "releaseDate": "2015-01-01"},
        {"id": "n1.5", "tcgOnline": null, "releaseDate": "2024-03-01"},
        {"id": "A1", "tcgOnline": null, "releaseDate": "2024-10-30"},
    ]);
    mirror.serve_query(GRAPHQL, "{ sets", ok(json!({"data": {"sets": sets}})));
    mirror.serve(
        "/api.tcgdex.net/v2/en/sets/n1.5",
        ok(json!({"abbreviation": {"official": "NEW"}})),
    );
    let page = |set, hp| {
        let card = json!({"localId": "007", "name": "Sprigling", "category": "Pokemon", "stage": "Basic", "hp": hp, "set": {"id": set}});
        ok(json!({"data": {"cards": [card]}}))
    };
    mirror.serve_query(GRAPHQL, "page: 1,", page("o1", 40));
    mirror.serve_query(GRAPHQL, "page: 2,", page("n1.5", 60));
    // A page that fails must not pass for the last.
    let failure = json!({"errors": [{"message": "Out of memory"}], "data": {"cards": null}});
    mirror.serve_query(GRAPHQL, "page: 3,", ok(failure));
    assert!(user.error("pool fetch pokemon").contains("Out of memory"));

    user.write(
        "list.txt",
        "Pokémon: 2\n3 Sprigling NEW 7\n1 Sprigling OLD 7\n\nEnergy: 1\n56 Grass Energy\n",
    );
    assert!(
        user.json("odds list.txt Sprigling")
            .to_string()
            .contains("pool fetch pokemon")
    );
    mirror.serve_query(GRAPHQL, "page: 3,", ok(json!({"data": {"cards": []}})));
    assert_eq!(user.json("pool fetch pokemon")["pools"][0]["cards"], 2);
    let deck = user.json("show list.txt");
    assert_eq!(
        [0, 1].map(|card| &deck["cards"][card]["numbers"]["hp"]),
        [60, 40]
    );
    assert_eq!(deck["warnings"], json!([]));
    // No hand is kept without a Basic.
    assert_eq!(
        user.json("odds list.txt basic --turn 1")["questions"][0]["probability"],
        1.0
    );
}

#[test]
fn one_piece_comes_pack_by_pack_and_lorcana_as_one_file() {
    const PUNK: &str = "/raw.githubusercontent.com/buhbbl/punk-records/main/english";
    let (mirror, user) = Mirror::start();
    mirror.serve(
        &format!("{PUNK}/packs.json"),
        ok(json!({"1": {"id": "1"}, "2": {"id": "2"}})),
    );
    mirror.serve(&format!("{PUNK}/data/1.json"), ok("[]"));
    assert!(user.error("pool fetch onepiece").contains("data/2.json"));
    mirror.serve(&format!("{PUNK}/data/2.json"), ok(ONE_PIECE));
    assert_eq!(user.json("pool fetch onepiece")["pools"][0]["cards"], 5);

    mirror.serve(
        "/lorcanajson.org/files/current/en/allCards.json",
        ok(LORCANA),
    );
    user.json("pool fetch lorcana");
    user.write("list.txt", "4 Harbour Tune\n4 Tam - Lamp Lighter\n");
    assert_eq!(user.json("show list.txt")["game"], "lorcana");
}

#[test]
fn a_fetch_follows_the_index_and_a_redirect_to_a_gzipped_file() {
    let (mirror, user) = Mirror::start();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(SCRYFALL.as_bytes()).unwrap();
    mirror.serve(
        "/api.scryfall.com/bulk-data/oracle_cards",
        ok(json!({"jsonl_download_uri": "https://data.test/all.gz"})),
    );
    mirror.serve(
        "/data.test/all.gz",
        reply("302 Found\r\nLocation: /today.gz", b""),
    );
    mirror.serve("/today.gz", reply("200 OK", &gzip.finish().unwrap()));
    assert_eq!(user.json("pool fetch Commander")["pools"][0]["cards"], 14);
    let requests = mirror.take_requests();
    assert_eq!(requests.len(), 3);
    assert!(
        requests
            .iter()
            .all(|request| request.contains("user-agent: decklab/")
                && request.contains("\naccept: "))
    );

    user.write("plain.txt", "4 Spark\n2 Steam Fen\n");
    let deck = user.json("show plain.txt");
    assert_eq!(
        (&deck["game"], &deck["cards"][1]["makes"]),
        (&json!("magic"), &json!("UR"))
    );
}

#[test]
fn a_fetch_follows_pages_but_not_in_a_circle() {
    let (mirror, user) = Mirror::start();
    let page = |name: &str, next: Option<&str>| {
        ok(json!({"next": next, "results": [{"name": name, "stub": name, "type": "Ally"}]}))
    };
    mirror.serve(
        "/api.ashes.live/v2/cards?limit=100&offset=0",
        page("One", Some("https://api.ashes.live/2")),
    );
    mirror.serve("/api.ashes.live/2", page("Two", None));
    assert_eq!(user.json("pool fetch ashes")["pools"][0]["cards"], 2);
    mirror.serve(
        "/api.ashes.live/2",
        page("Two", Some("https://api.ashes.live/2")),
    );
    assert!(user.error("pool fetch ashes").contains("never end"));
}

#[test]
fn a_failed_fetch_leaves_the_old_pool_and_says_what_to_do() {
    let (mirror, user) = Mirror::start();
    mirror.serve(HEARTHSTONE_PATH, ok(HEARTHSTONE));
    user.json("pool fetch hearthstone");
    let (old, whole) = (fs::read(user.path(STORED)).unwrap(), ok(HEARTHSTONE));
    let failures = [
        (reply("429 Too Many Requests", b""), "too many requests"),
        (reply("503 Service Unavailable", b""), "503"),
        (whole[..whole.len() - 1].to_vec(), "to its end"),
        (ok(&HEARTHSTONE[..200]), "cut off"),
        (ok("<html>"), "JSON"),
        (ok(SCRYFALL), "cards for magic"),
        (Vec::new(), "no answer"),
    ];
    for (failure, cause) in failures {
        mirror.serve(HEARTHSTONE_PATH, failure);
        mirror.take_requests();
        let error = user.error("pool fetch hearthstone");
        assert!(
            [cause, HEARTHSTONE_PATH, "decklab pool add"]
                .iter()
                .all(|words| error.contains(words)),
            "{error}"
        );
        assert_eq!(mirror.take_requests().len(), 1);
        assert_eq!(fs::read(user.path(STORED)).unwrap(), old);
    }
    assert!(
        user.error("pool fetch vanilla")
            .contains("has no card pool")
    );
}

#[test]
fn an_added_pool_is_listed_and_a_damaged_one_is_only_a_warning() {
    let user = User::new();
    user.write("cards.json", HEARTHSTONE);
    user.write("code.txt", "AAEBAQcBrAIBFAAA");
    assert_eq!(user.json("pool list")["pools"], json!([]));
    user.json("pool add cards.json");
    assert_eq!(
        user.json("pool list")["pools"][0]["source"],
        "HearthstoneJSON"
    );
    assert_eq!(
        user.json("show code.txt")["cards"][1]["name"],
        "Gate Warden"
    );

    fs::write(user.path(STORED), "decklab-pool 1\nhalf").unwrap();
    let deck = user.json("show code.txt");
    assert!(deck["size"] == 3 && deck["warnings"][0].as_str().unwrap().contains("damaged"));
    assert!(
        user.json("pool list")["warnings"][0]
            .as_str()
            .unwrap()
            .contains("pool fetch hearthstone")
    );
}

#[test]
fn a_given_pool_serves_one_run_and_must_fit_the_game() {
    let user = User::new();
    user.write("cards.jsonl", SCRYFALL);
    user.write("list.txt", "4 Spark\n20 Island");
    assert_eq!(
        user.json("show list.txt --pool cards.jsonl")["cards"][0]["cost"],
        "{R}"
    );
    assert_eq!(user.json("show list.txt")["cards"][0]["cost"], Value::Null);
    assert!(
        user.error("show list.txt --game yugioh --pool cards.jsonl")
            .contains("is for magic")
    );
    assert!(
        user.error("show list.txt --pool list.txt")
            .contains("list.txt, line 1")
    );
}
