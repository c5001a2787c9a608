//! One file a pane, each a function from the app to a part of the frame.

mod cards;
mod deck;
mod dice;
mod dice_pages;
mod draws;
mod fixes;
mod game;
mod graphs;
mod lab;
mod mana;
mod meta;
mod odds;
mod odds_pages;
pub mod split;
mod sweep;

use ratatui::layout::Rect;

use super::canvas::Canvas;
use crate::app::action::Pane;
use crate::app::panes::has_dice;

pub fn draw(canvas: &mut Canvas, pane: Pane, area: Rect) {
    match pane {
        Pane::Deck => deck::draw(canvas, area),
        Pane::Odds => odds::draw(canvas, area),
        Pane::Dice if has_dice(canvas.app) => dice::draw(canvas, area),
        Pane::Dice => mana::draw(canvas, area),
        Pane::Draws => draws::draw(canvas, area),
        Pane::Game => game::draw(canvas, area),
        Pane::Lab => lab::draw(canvas, area),
        Pane::Meta => meta::draw(canvas, area),
    }
}
