//! Where each pane goes. The focused one gets the room that it needs.

use ratatui::layout::Rect;

use super::canvas::{size, take_bottom, take_left, take_top};
use crate::app::Model;
use crate::app::action::{Pane, View};
use crate::app::panes::game::needs_room;

const SMALLEST_FOR_FIVE: (u16, u16) = (80, 24);

/// With fewer, a game that is played by hand takes the whole screen.
const ROWS_BESIDE_A_SEAT: u16 = 36;

pub struct Layout {
    pub header: Rect,
    pub body: Rect,
    pub footer: Rect,
    pub panes: Vec<(Pane, Rect)>,
}

impl Layout {
    pub fn new(model: &Model, autoplay: bool, mut body: Rect) -> Self {
        let one_pane =
            model.zoomed || body.width < SMALLEST_FOR_FIVE.0 || body.height < SMALLEST_FOR_FIVE.1;
        let (header, footer) = (take_top(&mut body, 1), take_bottom(&mut body, 1));
        let panes = match model.view {
            View::Table if needs_room(model) && body.height < ROWS_BESIDE_A_SEAT => {
                vec![(Pane::Game, body)]
            }
            View::Table if !one_pane => table(model, autoplay, body),
            View::Balance if !one_pane => balance(model, body),
            View::Advice if !one_pane => advice(model, body),
            _ => vec![(model.focus, body)],
        };
        Self {
            header,
            body,
            footer,
            panes,
        }
    }
}

fn table(model: &Model, autoplay: bool, mut area: Rect) -> Vec<(Pane, Rect)> {
    let (width, height) = size(area);
    let spare = height - 22;
    let is_watching = model.focus == Pane::Game || autoplay;
    // The rows of the middle band and the Game pane at 24 lines, and their sixteenths of what is spare.
    let ((middle, middle_share), (game, game_share)) = match model.focus {
        Pane::Dice | Pane::Draws => ((12, 7), (5, 4)),
        Pane::Odds => ((5, 4), (4, 4)),
        _ if needs_room(model) => ((4, 0), (16, 10)),
        _ if is_watching => ((4, 4), (14, 6)),
        _ if model.opponent().is_some() => ((6, 3), (6, 8)),
        _ => ((6, 4), (6, 5)),
    };
    let game = take_bottom(&mut area, game + spare * game_share / 16);
    let mut middle = take_bottom(&mut area, middle + spare * middle_share / 16);
    let left = match model.focus {
        Pane::Dice if width < 110 => width * 60 / 100,
        _ => width * 49 / 100,
    };
    let (deck, dice) = (
        take_left(
            &mut area,
            width
                * if model.focus == Pane::Odds && width < 130 {
                    38
                } else {
                    49
                }
                / 100,
        ),
        take_left(&mut middle, left),
    );
    vec![
        (Pane::Deck, deck),
        (Pane::Odds, area),
        (Pane::Dice, dice),
        (Pane::Draws, middle),
        (Pane::Game, game),
    ]
}

fn balance(model: &Model, mut area: Rect) -> Vec<(Pane, Rect)> {
    let width = usize::from(area.width);
    let deck = take_left(
        &mut area,
        if model.focus == Pane::Lab && width < 110 {
            24
        } else {
            (width * 38 / 100).clamp(34, 60)
        },
    );
    vec![(Pane::Deck, deck), (Pane::Lab, area)]
}

/// Sentences need the width, so on a narrow screen the deck shows only while it has the focus.
fn advice(model: &Model, mut area: Rect) -> Vec<(Pane, Rect)> {
    let width = match usize::from(area.width) {
        ..116 if model.focus == Pane::Advice => 0,
        width => (width * 37 / 100).clamp(34, 60),
    };
    vec![
        (Pane::Deck, take_left(&mut area, width)),
        (Pane::Advice, area),
    ]
}
