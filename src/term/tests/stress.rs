//! 100,000 random keys, with pastes, clicks and resizes, in every view.

use std::sync::Arc;

use crossterm::event::KeyCode;
use ratatui::layout::{Position, Rect};

use super::Driver;
use crate::app::action::Motion;
use crate::app::key::Key;
use crate::app::keys::BINDINGS;
use crate::app::message::Msg;
use crate::app::workspace::File;
use crate::stats::{Generator, below, stream};
use crate::ui;

const KEYS_A_RUN: usize = 25_000;
const TYPED: [&str; 16] = [
    "land >= 2",
    "key",
    "[cost <= 2]",
    "ally and removal",
    "3",
    "12",
    "0",
    "-1",
    "稲妻\u{301}",
    "\u{1b}[2J",
    "natural + basic",
    "{1}{U}",
    "draw 2",
    "damage 3 any",
    "taunt",
    "ratio=0..2:1",
];
const PASTED: [&str; 7] = [
    "4 Opt\r20 Island\r4 Lightning Bolt\r",
    "4 Imp\n8 Wolf\n5 Raider\n1 Troll\n",
    "Deck\n4 \u{1b}]0;title\u{7}\n3 稲妻の連鎖 #key\nnot a card ???\n",
    "#main\n89631139\n89631139\n#extra\n",
    "Phoenixborn: Someone\n\nDice:\n10x Charm\n\nCards (3 / 30):\n3x Thing\n",
    "[[cards]\nname = ",
    "\u{0}\u{0}\n\u{0}",
];

fn pick<T: Copy>(random: &mut Generator, items: &[T]) -> T {
    items[below(random, items.len())]
}

/// A task edits the article's deck as it opens, and a pasted deck has no saved text.
fn first_text(file: &File) -> Arc<str> {
    if file.saved.is_empty() {
        &file.contents.text
    } else {
        &file.saved
    }
    .clone()
}

fn stress(deck: &str, seed: u64) {
    let (mut driver, random) = (Driver::new(deck), &mut stream(seed, 0, 0));
    let bound: Vec<Key> = BINDINGS
        .iter()
        .flat_map(|binding| binding.keys.split_whitespace())
        .map(|name| Key::parse(name).unwrap())
        .collect();
    let mut first_texts = Vec::new();
    let mut views = [0; 4];
    for _ in 0..KEYS_A_RUN {
        let known = first_texts.len();
        first_texts.extend(
            driver.app.model.workspace.files[known..]
                .iter()
                .map(first_text),
        );
        // Left to chance, nearly every key would be typed into some dialog.
        let key = match (driver.app.dialog.is_some(), below(random, 10)) {
            (true, 0..3) => Key::plain(KeyCode::Enter),
            (true, 3) => Key::plain(KeyCode::Esc),
            (true, 4..6) => Key::plain(pick(random, &[KeyCode::Down, KeyCode::Tab])),
            (true, 6..8) => {
                driver.send(Msg::Paste(pick(random, &TYPED).into()));
                Key::plain(KeyCode::End)
            }
            _ => Key {
                alt: below(random, 50) == 0,
                ..pick(random, &bound)
            },
        };
        driver.in_burst = below(random, 3) == 0;
        driver.send(Msg::Key(key));
        if !std::mem::take(&mut driver.in_burst) {
            disturb(&mut driver, random);
        }
        views[driver.app.model.view as usize] += 1;
    }
    assert!(
        views.iter().all(|&keys| keys > KEYS_A_RUN / 20),
        "{views:?}"
    );

    driver.send(Msg::Key(Key::plain(KeyCode::Esc)));
    assert!(
        driver.app.model.workspace.steps() > 100,
        "too few edits to prove anything"
    );
    while driver.app.model.workspace.steps() > 0 {
        driver.send(Msg::Key(Key::plain(KeyCode::Char('u'))));
    }
    for (file, first) in driver.app.model.workspace.files.iter().zip(&first_texts) {
        assert_eq!(file.contents.text, *first);
    }
}

fn disturb(driver: &mut Driver, random: &mut Generator) {
    match below(random, 400) {
        0 if below(random, 3) == 0 => driver.send(Msg::Paste(pick(random, &PASTED).into())),
        1..3 => driver.work(true),
        3..9 => driver.area = Rect::new(0, 0, below(random, 130) as u16, below(random, 45) as u16),
        9..12 => driver.area = Rect::new(0, 0, below(random, 6) as u16, below(random, 6) as u16),
        12..18 => driver.area = pick(random, &[Rect::new(0, 0, 80, 24), Rect::new(0, 0, 120, 40)]),
        18..22 => {
            let position = Position::new(below(random, 130) as u16, below(random, 45) as u16);
            if let Some(pane) = ui::pane_at(&driver.app, driver.area, position) {
                driver.send(if below(random, 2) == 0 {
                    Msg::Click(pane)
                } else {
                    Msg::Wheel(pane, Motion::Down)
                });
            }
        }
        22..30 => driver.send(Msg::Tick),
        _ => {}
    }
    if below(random, 4) == 0 {
        let (frame, _) = ui::draw(&driver.app, &driver.theme, driver.area);
        assert!(
            frame
                .content
                .iter()
                .all(|cell| !cell.symbol().contains(char::is_control))
        );
        assert!(
            !driver.app.model.settings.ascii
                || frame.content.iter().all(|cell| cell.symbol().is_ascii())
        );
    }
}

/// Another seed can be tried with `DECKLAB_STRESS_SEED`.
fn seed(usual: u64) -> u64 {
    std::env::var("DECKLAB_STRESS_SEED")
        .map_or(usual, |seed| seed.parse::<u64>().unwrap() * 10 + usual)
}

#[test]
fn from_a_dice_deck() {
    stress("frost-and-mist", seed(1));
}

#[test]
fn from_a_land_deck() {
    stress("magic", seed(2));
}

#[test]
fn from_a_vanilla_duel() {
    stress("aggro", seed(3));
}

#[test]
fn from_a_shared_card_set() {
    stress("hs-aggro", seed(4));
}
