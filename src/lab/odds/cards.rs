//! A figure for each card: being prized, and being played on curve.

use rustc_hash::FxHashMap;

use super::oracle::{Method, Oracle, Setting};
use crate::deck::{Card, Deck, Pays, Zone};
use crate::odds::policy_classes;
use crate::stats::{Figure, Progress};
use crate::syntax::Problem;
use crate::syntax::question::{MAX_TURNS, Term, Test, Time};
use crate::syntax::selector::{Bound, Form, Selector};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prized {
    /// An index into the deck's cards. All printings of its name count together.
    pub card: usize,
    pub copies: u32,
    pub any: Figure,
    pub all: Figure,
}

/// For each name in the main deck, the chance that a copy is prized and that all are. Empty in a
/// game without prizes.
pub fn prized(deck: &Deck, setting: &Setting, progress: &Progress) -> Result<Vec<Prized>, Problem> {
    let oracle = Oracle::new(
        deck,
        &Setting {
            cards: None,
            ..*setting
        },
        progress,
    )?;
    let mut class_of = vec![0; deck.cards.len()];
    for (class, cards) in policy_classes(deck, &oracle.policy, setting.seat)
        .iter()
        .enumerate()
    {
        for &card in cards {
            class_of[card] = class;
        }
    }
    // Names with as many copies that the mulligans treat alike have the same chances.
    let mut printings: FxHashMap<&str, Vec<(usize, u32)>> = FxHashMap::default();
    let held = deck
        .main()
        .filter(|(_, card)| card.count > 0 && deck.rules.prizes > 0);
    for (index, card) in held.clone() {
        let printing = (class_of[index], card.count);
        printings.entry(&card.key).or_default().push(printing);
    }
    let (mut known, mut rows) = (FxHashMap::default(), Vec::new());
    for (index, card) in held {
        let Some(printings) = printings.remove(card.key.as_str()) else {
            continue;
        };
        let copies = printings.iter().map(|(_, count)| count).sum();
        let at_least = |count| {
            let mut term = copies_of(card, count);
            term.time = Some((Time::Prizes, 0..0));
            oracle.chance([term], 0).map(Option::unwrap_or_default)
        };
        let [any, all] = match known.get(&printings) {
            Some(&figures) => figures,
            None => [at_least(1)?, at_least(copies)?],
        };
        known.insert(printings, [any, all]);
        rows.push(Prized {
            card: index,
            copies,
            any,
            all,
        });
    }
    Ok(rows)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OnCurve {
    /// An index into the deck's cards.
    pub card: usize,
    /// The first turn on which its cost can be paid.
    pub turn: u32,
    /// With lands, the chance that those seen by then pay for it. With plain mana, that it has been seen.
    pub chance: Figure,
    /// With lands, the chance of the right colours given enough lands, which is Frank Karsten's measure.
    pub colours: Option<Figure>,
    /// The chance is from played games.
    pub is_played: bool,
}

/// The cards of the main deck and the leaders that have a cost. Empty unless lands or mana pay.
pub fn on_curve(
    deck: &Deck,
    setting: &Setting,
    progress: &Progress,
) -> Result<Vec<OnCurve>, Problem> {
    let setting = Setting {
        cards: None,
        ..*setting
    };
    let mut oracle = Oracle::new(deck, &setting, progress)?;
    let (rules, has_lands) = (&deck.rules, deck.cards.iter().any(Card::is_land));
    let (mut known, mut rows) = (FxHashMap::default(), Vec::new());
    for (index, card) in deck
        .zone(Zone::Leader)
        .chain(deck.main())
        .filter(|(_, card)| !card.is_land())
    {
        let Some(cost) = &card.cost else { continue };
        let mana = |turn| {
            if rules.pays == Pays::Lands {
                turn
            } else {
                rules.mana_on(turn, setting.seat)
            }
        };
        let Some(turn) = (1..=MAX_TURNS).find(|&turn| mana(turn) >= cost.total()) else {
            continue;
        };
        // The pilot plays toward the turn asked.
        oracle.setting.turn = turn;
        let (chance, colours) = match (rules.pays, known.get(cost)) {
            (Pays::Lands, Some(&figures)) => figures,
            (Pays::Lands, None) => {
                let pay = || Term::new(Test::PayCost(cost.clone()));
                let lands = Term::new(Test::Count(
                    Selector::named("land", Form::Tag),
                    Bound::at_least(cost.total()),
                ));
                // The colours are a measure of the lands, so they are played only if asked to be.
                oracle.setting.follows_play = false;
                let colours = if has_lands {
                    oracle.chance([pay(), lands], turn)?
                } else {
                    None
                };
                oracle.setting.follows_play = setting.follows_play;
                *known
                    .entry(cost)
                    .or_insert((oracle.chance([pay()], turn)?, colours))
            }
            (Pays::Mana, _) if card.zone == Zone::Main => {
                (oracle.chance([copies_of(card, 1)], turn)?, None)
            }
            _ => continue,
        };
        rows.push(OnCurve {
            card: index,
            turn,
            chance: chance.unwrap_or_default(),
            colours,
            is_played: setting.method == Method::Played
                || setting.follows_play && chance.is_some_and(|chance| chance.sampled),
        });
    }
    Ok(rows)
}

impl Oracle<'_> {
    fn chance(
        &self,
        terms: impl IntoIterator<Item = Term>,
        turn: u32,
    ) -> Result<Option<Figure>, Problem> {
        self.progress.check()?;
        self.figure_on(
            &self.query_of(terms).map_err(|mistake| mistake.message)?,
            self.setting.seat,
            turn,
        )
    }
}

fn copies_of(card: &Card, least: u32) -> Term {
    Term::new(Test::Count(
        Selector::named(card.name(), Form::Quoted),
        Bound::at_least(least),
    ))
}
