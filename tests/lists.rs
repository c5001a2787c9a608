//! `convert`, `pool` and `--pool` through the binary, with downloads from a loopback server.

use std::collections::HashMap;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

const SCRYFALL: &str = include_str!("fixtures/formats/scryfall.jsonl");
const HEARTHSTONE: &str = include_str!("fixtures/formats/hearthstone.json");
const HEARTHSTONE_PATH: &str = "/api.hearthstonejson.com/v1/latest/enUS/cards.collectible.json";

/// A user with an empty home, whose downloads all go to a server that belongs to the test.
struct User {
    home: TempDir,
    mirror: String,
    replies: Arc<Mutex<HashMap<String, Vec<u8>>>>,
    requests: Arc<Mutex<Vec<String>>>,
}

impl User {
    fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mirror = format!("http://{}", listener.local_addr().unwrap());
        let user =
            Self { home: TempDir::new().unwrap(), mirror, replies: Arc::default(), requests: Arc::default() };
        let (replies, requests) = (user.replies.clone(), user.requests.clone());
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines =
                    BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
                let request = lines.collect::<Vec<_>>().join("\n");
                let replies = replies.lock().unwrap();
                let found = request.split(' ').nth(1).and_then(|path| replies.get(path));
                requests.lock().unwrap().push(request.to_lowercase());
                let _ = stream.write_all(found.unwrap_or(&reply("404 Not Found", b"")));
            }
        });
        user
    }

    fn serve(&self, path: &str, reply: Vec<u8>) {
        self.replies.lock().unwrap().insert(path.into(), reply);
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.home.path().join(name), text).unwrap();
    }

    fn pool_file(&self, game: &str) -> PathBuf {
        self.home.path().join(format!(".local/share/decklab/pools/{game}.pool"))
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_decklab"));
        command.env_clear().env("HOME", self.home.path()).env("DECKLAB_POOL_MIRROR", &self.mirror);
        command.current_dir(self.home.path()).args(line.split(' '));
        command
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_slice(&self.command(line).arg("--json").assert().success().get_output().stdout)
            .unwrap()
    }

    fn error(&self, line: &str) -> String {
        String::from_utf8(self.command(line).assert().code(1).get_output().stderr.clone()).unwrap()
    }
}

/// `head` is the status, and any headers after it.
fn reply(head: &str, body: &[u8]) -> Vec<u8> {
    let head = format!("HTTP/1.1 {head}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
    [head.as_bytes(), body].concat()
}

fn ok(body: impl ToString) -> Vec<u8> {
    reply("200 OK", body.to_string().as_bytes())
}

#[test]
fn a_fetch_follows_the_index_and_a_redirect_to_a_gzipped_file() {
    let user = User::new();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(SCRYFALL.as_bytes()).unwrap();
    user.serve(
        "/api.scryfall.com/bulk-data/oracle_cards",
        ok(json!({"jsonl_download_uri": "https://data.test/all.gz"})),
    );
    user.serve("/data.test/all.gz", reply("302 Found\r\nLocation: /today.gz", b""));
    user.serve("/today.gz", reply("200 OK", &gzip.finish().unwrap()));
    assert_eq!(user.json("pool fetch Commander")["pools"][0]["cards"], 14);
    let requests = user.requests.lock().unwrap().clone();
    assert_eq!(requests.len(), 3);
    assert!(
        requests
            .iter()
            .all(|request| request.contains("user-agent: decklab/") && request.contains("\naccept: "))
    );

    user.write("plain.txt", "4 Spark\n2 Steam Fen\n");
    let deck = user.json("show plain.txt");
    assert_eq!((&deck["game"], &deck["cards"][1]["makes"]), (&json!("magic"), &json!("UR")));
}

#[test]
fn a_fetch_follows_pages_but_not_in_a_circle() {
    let user = User::new();
    let page = |name: &str, next: Option<&str>| {
        ok(json!({"next": next, "results": [{"name": name, "stub": name, "type": "Ally"}]}))
    };
    user.serve("/api.ashes.live/v2/cards?limit=100&offset=0", page("One", Some("https://api.ashes.live/2")));
    user.serve("/api.ashes.live/2", page("Two", None));
    assert_eq!(user.json("pool fetch ashes")["pools"][0]["cards"], 2);
    user.serve("/api.ashes.live/2", page("Two", Some("https://api.ashes.live/2")));
    assert!(user.error("pool fetch ashes").contains("never end"));
}

#[test]
fn a_failed_fetch_leaves_the_old_pool_and_says_what_to_do() {
    let user = User::new();
    user.serve(HEARTHSTONE_PATH, ok(HEARTHSTONE));
    user.json("pool fetch hearthstone");
    let (old, whole) = (fs::read(user.pool_file("hearthstone")).unwrap(), ok(HEARTHSTONE));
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
        user.serve(HEARTHSTONE_PATH, failure);
        user.requests.lock().unwrap().clear();
        let error = user.error("pool fetch hearthstone");
        assert!(
            [cause, HEARTHSTONE_PATH, "decklab pool add"].iter().all(|words| error.contains(words)),
            "{error}"
        );
        assert_eq!(user.requests.lock().unwrap().len(), 1);
        assert_eq!(fs::read(user.pool_file("hearthstone")).unwrap(), old);
    }
    assert!(user.error("pool fetch pokemon").contains("has no card pool"));
}

#[test]
fn an_added_pool_is_listed_and_a_damaged_one_is_only_a_warning() {
    let user = User::new();
    user.write("cards.json", HEARTHSTONE);
    user.write("code.txt", "AAEBAQcBrAIBFAAA");
    assert_eq!(user.json("pool list")["pools"], json!([]));
    user.json("pool add cards.json");
    assert_eq!(user.json("pool list")["pools"][0]["source"], "HearthstoneJSON");
    assert_eq!(user.json("show code.txt")["cards"][1]["name"], "Gate Warden");

    fs::write(user.pool_file("hearthstone"), "decklab-pool 1\nhalf").unwrap();
    let deck = user.json("show code.txt");
    assert!(deck["size"] == 3 && deck["warnings"][0].as_str().unwrap().contains("damaged"));
    assert!(user.json("pool list")["warnings"][0].as_str().unwrap().contains("pool fetch hearthstone"));
}

#[test]
fn a_given_pool_serves_one_run_and_must_fit_the_game() {
    let user = User::new();
    user.write("cards.jsonl", SCRYFALL);
    user.write("list.txt", "4 Spark\n20 Island");
    assert_eq!(user.json("show list.txt --pool cards.jsonl")["cards"][0]["cost"], "{R}");
    assert_eq!(user.json("show list.txt")["cards"][0]["cost"], Value::Null);
    assert!(user.error("show list.txt --game yugioh --pool cards.jsonl").contains("is for magic"));
    assert!(user.error("show list.txt --pool list.txt").contains("list.txt, line 1"));
}

#[test]
fn convert_reads_standard_input_and_never_writes_over_its_source() {
    let user = User::new();
    let arena = "About\nName Untitled\n\nDeck\n4 Opt\n\nSideboard\n2 Negate\n";
    user.command("convert - --to TEXT --game magic")
        .write_stdin("4 Opt\r\n\r\n2 Negate")
        .assert()
        .success()
        .stdout(arena);
    user.write("list.txt", arena);
    user.command("convert list.txt --output deck.toml").assert().success().stdout("");
    assert_eq!(user.json("convert deck.toml --to text")["text"], arena);
    assert!(user.error("convert list.txt --output ./list.txt").contains("being converted"));
    user.command("convert list.txt --to pdf").assert().code(2);
}
