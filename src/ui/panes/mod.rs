//! One file or folder a pane, each a function from its state and the model to a part of the frame.

mod advice;
mod deck;
mod dice;
mod draws;
mod game;
mod lab;
mod mana;
mod meta;
mod odds;

use ratatui::layout::Rect;

use super::canvas::Canvas;
use crate::app::action::Pane;
use crate::app::panes::Panes;

pub fn draw(canvas: &mut Canvas, panes: &Panes, pane: Pane, area: Rect) {
    match pane {
        Pane::Deck => deck::draw(canvas, &panes.deck, area),
        Pane::Odds => odds::draw(canvas, &panes.odds, area),
        Pane::Dice if canvas.model.has_dice() => dice::draw(canvas, &panes.dice, area),
        Pane::Dice => mana::draw(canvas, &panes.mana, area),
        Pane::Draws => draws::draw(canvas, &panes.draws, area),
        Pane::Game => game::draw(canvas, &panes.game, area),
        Pane::Lab => lab::draw(canvas, &panes.lab, area),
        Pane::Advice => advice::draw(canvas, &panes.advice, area),
        Pane::Meta => meta::draw(canvas, &panes.meta, area),
    }
}
