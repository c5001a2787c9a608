//! How often a card's `repeat` is paid, for the analysis and played rounds alike.

use super::{Card, Rules, Zone};

impl Card {
    /// Whether one copy is in the chosen opening hand.
    pub fn is_chosen(&self, rules: &Rules) -> bool {
        rules.chosen_hand && self.is_first()
    }

    /// Whether tournaments keep it out of the chosen opening hand.
    pub fn is_chained(&self) -> bool {
        self.is("chained")
    }

    pub fn is_leader(&self) -> bool {
        self.zone == Zone::Leader && self.count > 0
    }

    pub fn is_one_use(&self) -> bool {
        self.entry.one_use == Some(true)
    }

    /// Whether its `repeat` is paid in round 1, as the single use of a `one_use` card is.
    pub fn is_used_at_start(&self, rules: &Rules) -> bool {
        (self.is_leader() || self.is_chosen(rules)) && self.entry.uses != Some(0)
    }

    /// How often its `repeat` is paid each round from round 2 on.
    pub fn uses(&self, rules: &Rules) -> u32 {
        let in_game = self.count > 0 && matches!(self.zone, Zone::Leader | Zone::Main);
        let by_default = u32::from(self.is_used_at_start(rules) && !self.is_one_use());
        if in_game {
            self.entry.uses.unwrap_or(by_default)
        } else {
            0
        }
    }
}
