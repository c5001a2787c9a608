//! Follows the tables of docs/jobs.md.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use crate::support::user::User;
use crate::{bytes_of, docs};

/// The address of a server on loopback that answers one request with a small Ashes pool.
fn pool_server() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream)
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty())
            .for_each(drop);
        let body = include_str!("ashes-cards.json");
        write!(
            stream,
            "HTTP/1.1 200 OK\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
    });
    address
}

fn code_spans(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('`').skip(1).step_by(2)
}

fn follow(heading: &str) {
    let page = fs::read_to_string(docs("jobs.md")).unwrap();
    let section = page
        .split("\n## ")
        .find(|section| section.starts_with(heading))
        .unwrap();
    let rows: Vec<Vec<&str>> = section
        .lines()
        .filter(|line| line.starts_with("| "))
        .skip(1)
        .map(|line| line.split('|').collect())
        .collect();
    assert!(rows.len() >= 4);
    for (columns, lines) in [(80, 24), (120, 40)] {
        let user = User::new()
            .size(columns, lines)
            .env("DECKLAB_POOL_MIRROR", &pool_server());
        for name in ["dragons.ydk", "harbour.csv"] {
            let example = fs::read_to_string(docs(&format!("examples/{name}"))).unwrap();
            user.write(name, &example);
        }
        let mut terminal = user.start("--seed 1");
        terminal.wait_for_dashboard();
        for row in &rows {
            match row[1]
                .trim()
                .strip_prefix("paste ")
                .and_then(|link| link.split(['(', ')']).nth(1))
            {
                Some(file) => terminal.paste(&fs::read_to_string(docs(file)).unwrap()),
                None => terminal.press(code_spans(row[1]).map(bytes_of).collect::<String>()),
            };
            terminal.wait_for(code_spans(row[2]).next().unwrap());
        }
    }
}

#[test]
fn commander() {
    follow("A Commander player");
}

#[test]
fn keep_or_mulligan() {
    follow("A Magic player asks");
}

#[test]
fn mana_base() {
    follow("A Magic player fixes");
}

#[test]
fn yugioh() {
    follow("A Yu-Gi-Oh! player");
}

#[test]
fn pokemon() {
    follow("A Pokémon player");
}

#[test]
fn ashes() {
    follow("An Ashes player");
}

#[test]
fn designer() {
    follow("A designer starts");
}

#[test]
fn card_set() {
    follow("A designer finds");
}
