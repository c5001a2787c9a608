//! Whether a keep rule's `hold` works against its `keep`.

use super::oracle::{Method, Oracle, Setting};
use crate::deck::{Deck, Mulligan, MulliganKind};
use crate::stats::{Progress, percent};

/// A warning if, after one or two cards go to the bottom, a tenth of the hands that could pass `keep` do not.
pub fn hold_warning(deck: &Deck, setting: &Setting, progress: &Progress) -> Option<String> {
    let written = deck.mulligan.as_ref()?;
    if deck.rules.mulligan != MulliganKind::London || written.best || written.hold.is_none() {
        return None;
    }
    let setting = Setting {
        method: Method::Exact,
        ..*setting
    };
    let free = deck.rules.free_mulligans;
    let last = written.limit.unwrap_or(u32::MAX).min(free + 2);
    // For each number of mulligans, the chance that a game which takes so many takes no more.
    let passing = |rule: Mulligan| -> Option<Vec<f64>> {
        let mut deck = deck.clone();
        deck.mulligan = Some(Mulligan {
            limit: Some(last + 1),
            ..rule
        });
        let oracle = Oracle::new(&deck, &setting, progress).ok()?;
        let ends = &oracle.openers(setting.seat)?.by_mulligans;
        let stops = |taken: usize| ends[taken] / ends[taken..].iter().sum::<f64>();
        Some((0..ends.len() - 1).map(stops).collect())
    };
    let held = passing(written.clone())?;
    let best = passing(Mulligan {
        hold: None,
        ..written.clone()
    })?;
    let taken = (0..held.len().min(best.len())).find(|&taken| held[taken] < 0.9 * best[taken])?;
    Some(format!(
        "`hold` puts cards that `keep` asks for on the bottom: {} of {}-card hands pass, where {} could. \
         Name those cards first in `hold`, or leave it out",
        percent(held[taken]),
        deck.rules
            .opening_hand(setting.seat)
            .saturating_sub((taken as u32).saturating_sub(free)),
        percent(best[taken]),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hold_that_forgets_the_combo_gets_a_warning() {
        let warning = |hold: &str| {
            let deck = Deck::from_toml(&format!(
                "game = 'magic'\nmulligan = {{keep = 'land >= 2 and Lock and Key', hold = [{hold}]}}
                 cards = [{{name = 'Island', count = 24, tags = ['land']}}, {{name = 'Lock', count = 4}},
                          {{name = 'Key', count = 4}}, {{name = 'Other', count = 28}}]"
            ));
            hold_warning(&deck, &Setting::default(), &Progress::default())
        };
        assert!(
            warning("'3 land', 'Other'")
                .unwrap()
                .contains("6-card hands")
        );
        assert_eq!(warning("'1 Lock', '1 Key', '2 land'"), None);
    }
}
