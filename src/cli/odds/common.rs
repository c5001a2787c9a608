//! The options of every command that asks about a turn.

use clap::Args;

use crate::cli::options::Shared;
use crate::deck::Deck;
use crate::lab::odds::Setting;

#[derive(Debug, Args)]
pub struct Common {
    /// The turn to ask about; 0 is the opening hand
    #[arg(long, value_name = "N", default_value_t = 1)]
    turn: u32,
    /// Go second
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    pub shared: Shared,
}

impl Common {
    pub fn setting(&self, deck: &Deck) -> Setting {
        Setting {
            turn: self.turn,
            seat: deck.seat(self.second),
            games: self.shared.run.games,
            seed: self.shared.run.seed(),
            ..Setting::default()
        }
    }
}
