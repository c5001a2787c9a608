//! The panes. Each is a file or a folder that imports no other.

pub mod advice;
pub mod deck;
pub mod dice;
pub mod draws;
pub mod game;
pub mod lab;
pub mod mana;
pub mod meta;
pub mod odds;

use super::action::Pane;
use super::command::Component;
use super::model::Model;

/// One row a pane: its field, its type, and the place on the screen that it fills.
macro_rules! panes {
    ($($field:ident: $kind:ty = $place:pat $(if $when:path)?,)+) => {
        #[derive(Default)]
        pub struct Panes {
            $(pub $field: $kind,)+
        }

        impl Panes {
            pub fn get(&self, pane: Pane, model: &Model) -> &dyn Component {
                match pane {
                    $($place $(if $when(model))? => &self.$field,)+
                }
            }

            pub fn get_mut(&mut self, pane: Pane, model: &Model) -> &mut dyn Component {
                match pane {
                    $($place $(if $when(model))? => &mut self.$field,)+
                }
            }

            pub fn all(&mut self) -> impl Iterator<Item = &mut dyn Component> {
                [$(&mut self.$field as &mut dyn Component),+].into_iter()
            }
        }
    };
}

panes! {
    deck: deck::DeckPane = Pane::Deck,
    odds: odds::OddsPane = Pane::Odds,
    dice: dice::DicePane = Pane::Dice if Model::has_dice,
    mana: mana::ManaPane = Pane::Dice,
    draws: draws::DrawsPane = Pane::Draws,
    game: game::GamePane = Pane::Game,
    lab: lab::LabPane = Pane::Lab,
    meta: meta::MetaPane = Pane::Meta,
    advice: advice::AdvicePane = Pane::Advice,
}

impl Panes {
    pub fn focused(&self, model: &Model) -> &dyn Component {
        self.get(model.focus, model)
    }
}
