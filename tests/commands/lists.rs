//! `convert`, `pool` and `--pool` through the binary, with downloads from a loopback server.

use std::collections::HashMap;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::user::User;

const SCRYFALL: &str = include_str!("../fixtures/formats/scryfall.jsonl");
const HEARTHSTONE: &str = include_str!("../fixtures/formats/hearthstone.json");
const STORED: &str = ".local/share/decklab/pools/hearthstone.pool";
const HEARTHSTONE_PATH: &str = "/api.hearthstonejson.com/v1/latest/enUS/cards.collectible.json";

/// A server that belongs to the test, and stands in for every source of pools.
#[derive(Clone, Default)]
struct Mirror {
    replies: Arc<Mutex<HashMap<String, Vec<u8>>>>,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Mirror {
    /// Starts one, with a user whose downloads all go to it.
    fn start() -> (Self, User) {
        let (listener, mirror, mut user) = (
            TcpListener::bind("127.0.0.1:0").unwrap(),
            Self::default(),
            User::new(),
        );
        user.mirror = format!("http://{}", listener.local_addr().unwrap());
        let Self { replies, requests } = mirror.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream)
                    .lines()
                    .map_while(Result::ok)
                    .take_while(|line| !line.is_empty());
                let request = lines.collect::<Vec<_>>().join("\n");
                let replies = replies.lock().unwrap();
                let found = request.split(' ').nth(1).and_then(|path| replies.get(path));
                requests.lock().unwrap().push(request.to_lowercase());
                let _ = stream.write_all(found.unwrap_or(&reply("404 Not Found", b"")));
            }
        });
        (mirror, user)
    }

    fn serve(&self, path: &str, reply: Vec<u8>) {
        self.replies.lock().unwrap().insert(path.into(), reply);
    }
}

/// `head` is the status, and any headers after it.
fn reply(head: &str, body: &[u8]) -> Vec<u8> {
    let head = format!(
        "HTTP/1.1 {head}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
        body.len()
    );
    [head.as_bytes(), body].concat()
}

fn ok(body: impl ToString) -> Vec<u8> {
    reply("200 OK", body.to_string().as_bytes())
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
    let requests = mirror.requests.lock().unwrap().clone();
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
        mirror.requests.lock().unwrap().clear();
        let error = user.error("pool fetch hearthstone");
        assert!(
            [cause, HEARTHSTONE_PATH, "decklab pool add"]
                .iter()
                .all(|words| error.contains(words)),
            "{error}"
        );
        assert_eq!(mirror.requests.lock().unwrap().len(), 1);
        assert_eq!(fs::read(user.path(STORED)).unwrap(), old);
    }
    assert!(
        user.error("pool fetch pokemon")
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
    user.command("convert list.txt --output deck.toml")
        .assert()
        .success()
        .stdout("");
    assert_eq!(user.json("convert deck.toml --to text")["text"], arena);
    assert!(
        user.error("convert list.txt --output ./list.txt")
            .contains("being converted")
    );
    user.command("convert list.txt --to pdf").assert().code(2);
}

#[test]
fn a_converted_deck_file_stands_alone_and_keeps_its_comments() {
    let user = User::new();
    let plain = "# Mine\n[[cards]]\nname = 'Imp' # cheap\nnotes = 'cut?'\n";
    user.write("plain.toml", plain);
    assert_eq!(user.output("convert plain.toml"), plain);

    user.write(
        "set.toml",
        "cards = [{name = 'Imp', cost = 1, tags = ['demon']}]",
    );
    user.write(
        "deck.toml",
        format!("card_set = 'set.toml'\n[rules]\nratio = 1\ncard_value = 9\n{plain}tags = 'key'"),
    );
    let options = "--game vanilla --set ratio=2";
    let before = user.json(&format!("show deck.toml {options}"));
    let text = user.output(&format!("convert deck.toml {options}"));
    assert!(
        ["# Mine", "# cheap", "cut?"]
            .iter()
            .all(|words| text.contains(words)),
        "{text}"
    );
    fs::remove_file(user.path("set.toml")).unwrap();
    user.write("alone.toml", text);
    assert_eq!(user.json("show alone.toml"), before);
}

#[test]
fn convert_spares_every_file_that_the_deck_is_read_with() {
    let user = User::new();
    user.write("set.csv", "Name,Cost\nImp,1\n");
    user.write("rules.toml", "based_on = 'vanilla'\n");
    user.write(
        "d.toml",
        "game = 'rules.toml'\ncard_set = 'set.csv'\ncards = [{name='Imp'}]\n",
    );
    for (output, what) in [
        ("set.csv", "card set"),
        ("./rules.toml", "file of rules"),
        ("d.toml", "being converted"),
    ] {
        let before = fs::read(user.path(output)).unwrap();
        assert!(
            user.error(&format!("convert d.toml -o {output}"))
                .contains(what)
        );
        assert_eq!(fs::read(user.path(output)).unwrap(), before);
    }
}

#[test]
fn a_plan_is_the_list_with_its_swaps_made_in_its_seat() {
    let user = User::new();
    let cards = "game = 'magic'\ncards = [{name='Opt', tags='key'}, {name='Island', count=59}, {name='Opt', tags='key', zone='side', count=3}]\n";
    user.write(
        "d.toml",
        format!(
            "{cards}plans = [{{name='vs Elves', seat='second', in='3 Opt', out='3 Island'}}]\n"
        ),
    );
    user.write("by-hand.txt", "4 Opt #key\n56 Island\n");
    let chance = |line: &str| user.json(line)["questions"][0]["probability"].clone();
    let wanted = chance("odds by-hand.txt key --second");
    assert_eq!(chance("odds d.toml key --plan elves"), wanted);
    let compared = &user.json("odds d.toml key --plans")["plans"][0]["questions"][0];
    assert_eq!(compared["plan"]["probability"], wanted);
    assert_eq!(
        compared["main"]["probability"],
        chance("odds d.toml key --second")
    );
    user.output("convert d.toml --plan elves -o sided.toml");
    assert_eq!(chance("odds sided.toml key --second"), wanted);
    assert!(
        user.error("show d.toml --plan goblins")
            .contains("the choices are vs Elves")
    );
}
