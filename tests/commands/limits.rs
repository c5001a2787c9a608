//! Each limit of docs/limits.md just inside, where it answers, and outside, where it refuses by name.
//! All of it runs under a cap on memory.

use std::io::Write;
use std::time::Duration;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::user::{Ran, User};

const MIB: usize = 1 << 20;
const CAP_IN_KIB: usize = 512 << 10;
/// Only to end a run that hangs.
const PATIENCE: Duration = Duration::from_secs(300);

fn capped(user: &User, line: &str) -> Ran {
    let mut command = user.shell(&format!("ulimit -v {CAP_IN_KIB} && exec decklab {line}"));
    // The cap is on address space, of which each thread and each arena reserves a lot.
    Ran::of(
        command
            .env("MALLOC_ARENA_MAX", "1")
            .env("RAYON_NUM_THREADS", "2")
            .timeout(PATIENCE),
    )
}

#[track_caller]
fn answers(user: &User, lines: &[&str]) {
    for line in lines {
        let ran = capped(user, line);
        assert!(
            ran.status == Some(0) && !ran.output.is_empty(),
            "{line}: {:?} {}",
            ran.status,
            ran.errors
        );
    }
}

#[track_caller]
fn refuses(user: &User, line: &str, limit: &str) {
    let Ran { status, errors, .. } = capped(user, line);
    assert!(
        status == Some(1) && errors.contains(limit) && errors.len() < 1000,
        "{line}: {status:?} {errors}"
    );
}

fn deck(entries: usize, count: u64) -> String {
    let card = |index| {
        format!(
            "[[cards]]\nname = 'C{index}'\ncount = {count}\ncost = {}\ntags = ['t{}']\n",
            index % 9,
            index % 7
        )
    };
    format!(
        "game = 'vanilla'\n{}",
        (0..entries).map(card).collect::<String>()
    )
}

#[test]
fn cards_and_entries() {
    let user = User::new();
    user.write("d.toml", deck(2_000, 5));
    let lines = [
        "show d.toml",
        "odds d.toml 't1 >= 2 and t2' --turn 9",
        "play d.toml",
        "duel d.toml aggro --games 4",
    ];
    answers(&user, &lines);
    answers(
        &user,
        &[
            "convert d.toml --to text",
            "consistency --size 10000 --keys 5000",
        ],
    );
    for (entries, count, limit) in [
        (1, 10_001, "10000"),
        (2_000, 10_000, "10000"),
        (1, 1 << 62, "10000"),
        (2_001, 1, "2000"),
        (40_000, 0, "2000"),
    ] {
        user.write("d.toml", deck(entries, count));
        refuses(&user, "show d.toml", limit);
    }
    for (list, limit) in [
        ("4000000000 Opt".into(), "10000"),
        (
            (0..9_000)
                .map(|n| format!("1 Card x{n}y\n"))
                .collect::<String>(),
            "2000",
        ),
    ] {
        user.write("list.txt", list);
        refuses(&user, "show list.txt", limit);
    }
    refuses(&user, "consistency --size 4000000000", "10000");
    refuses(&user, "show aggro --set draw=10000", "10000");
}

#[test]
fn the_size_of_a_file() {
    let user = User::new();
    let padded =
        |start: &str, size: usize| format!("{start}\n#{}", "x".repeat(size - start.len() - 2));
    for start in ["format = 1\ncards = [{name = 'Opt'}]", "4 Opt"] {
        user.write("file", padded(start, 5 * MIB));
        answers(&user, &["show file"]);
        user.write("file", padded(start, 5 * MIB + 1));
        refuses(&user, "show file", "5 MiB");
    }
    std::fs::File::create(user.path("huge"))
        .unwrap()
        .set_len(8 << 30)
        .unwrap();
    user.write("linked.toml", "card_set = './huge'");
    for line in [
        "show huge",
        "show - < /dev/zero",
        "show linked.toml",
        "show aggro --game ./huge",
    ] {
        refuses(&user, line, "5 MiB");
    }
}

#[test]
fn a_small_file_cannot_ask_for_much_memory() {
    let user = User::new();
    for (start, piece, end) in [
        ("format = 1\ncards = [", "{},", "]"),
        ("format = 1\nnotes = ", "[", ""),
        ("format = 1\nnotes = [", "1,", "]"),
        ("<", "<a>", ""),
        ("[", "[0],", "0]"),
        ("", "1 a\n", ""),
        ("format = 1", "\n", ""),
        ("format = 1\n", "a.", "a = 1"),
    ] {
        user.write(
            "file",
            format!(
                "{start}{}{end}",
                piece.repeat((5 * MIB - 100) / piece.len())
            ),
        );
        let Ran { status, errors, .. } = capped(&user, "show file");
        assert!(
            matches!(status, Some(0 | 1)) && errors.len() < 1000,
            "{piece}: {status:?} {errors}"
        );
    }
}

#[test]
fn the_length_and_nesting_of_a_question() {
    let user = User::new();
    let ask = |question: String| {
        user.write(
            "d.toml",
            format!("questions = [{{ask = '{question}'}}]\n{}", deck(20, 3)),
        );
        "odds d.toml"
    };
    let nested = |depth: usize| format!("{}t1{}", "(".repeat(depth), ")".repeat(depth));
    answers(&user, &[ask(format!("t1{}", " or t2 >= 3".repeat(372)))]);
    answers(&user, &[ask(format!("t1{}or t2", " ".repeat(4_096 - 7)))]);
    answers(&user, &[ask(nested(64))]);
    refuses(
        &user,
        ask(format!("t1{}or t2", " ".repeat(4_097 - 7))),
        "4096",
    );
    refuses(&user, ask(nested(1_000_000)), "4096");
    for question in [
        nested(65),
        nested(2_000),
        format!("{}t1", "not ".repeat(1_000)),
        format!("[{}]", nested(2_000)),
    ] {
        refuses(&user, ask(question), "64");
    }
}

#[test]
fn turns() {
    let user = User::new();
    let endless = "--set draw=0 --set scale_copies=false --set health=1000000";
    answers(
        &user,
        &[
            "odds magic 'land >= 9 by turn 1000'",
            "odds magic land --turn 1000",
            "consistency --turn 1000",
        ],
    );
    answers(
        &user,
        &[
            "play forge --turn 1000",
            &format!("duel aggro control --games 4 {endless} --set turn_limit=1000"),
        ],
    );
    for turn in [1_001, 4_000_000_000_u32] {
        for command in [
            "odds magic land",
            "consistency",
            "tune magic",
            "play magic",
            "dice forge",
            "magic",
        ] {
            refuses(&user, &format!("{command} --turn {turn}"), "1000");
        }
        refuses(&user, &format!("odds magic 'land by turn {turn}'"), "1000");
        refuses(
            &user,
            &format!("duel aggro control --set turn_limit={turn}"),
            "1000",
        );
    }
}

#[test]
fn dice() {
    let user = User::new();
    let pool = |time: u64| {
        let cards = "cards = [{name = 'A', count = 15, cost = '9 time'}, {name = 'B', count = 15, cost = 'charm:power + basic'}]";
        user.write(
            "d.toml",
            format!("game = 'ashes'\n{cards}\ndice = {{charm = 50, time = {time}}}"),
        );
    };
    pool(50);
    answers(
        &user,
        &["dice d.toml --set dice_pool=100 --best", "play d.toml"],
    );
    for time in [51, 4_000_000_000] {
        pool(time);
        refuses(&user, "dice d.toml", "100");
    }
    refuses(&user, "dice forge --set dice_pool=101", "100");
}

/// Writes a gzipped pool of so many cards, each padded to 1 MiB.
fn write_pool(user: &User, mebibytes: usize) {
    let card = r#"{"object":"card","name":"Spark","layout":"normal","mana_cost":"{R}","type_line":"Instant"}"#;
    let padding = "x".repeat(MIB - card.len() - r#""pad":"","#.len() - 1);
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    writeln!(gzip, r#"{{"pad":"{padding}",{}"#, &card[1..]).unwrap();
    user.write("pool.gz", gzip.finish().unwrap().repeat(mebibytes));
}

#[test]
#[ignore = "unpacks 4 GiB"]
fn a_pool_is_read_as_a_stream_up_to_its_limit() {
    let user = User::new();
    write_pool(&user, 2_047);
    answers(&user, &["pool add pool.gz"]);
    write_pool(&user, 20_000);
    refuses(&user, "pool add pool.gz", "2 GiB");
}
