//! The advice on lands, in the order in which it fills in.

use super::bench::with_written_keep_rule;
use super::colours::{Colour, colours};
use super::count::{Count, count};
use super::model::{Lands, Model};
use super::played::List;
use super::spells::{Spells, spells};
use super::swaps::{Move, search};
use crate::deck::{Deck, Pays};
use crate::lab::advice::fix::Fix;
use crate::lab::odds::{Oracle, Setting};
use crate::stats::{Figure, Progress};
use crate::syntax::cost::Faces;
use crate::syntax::{Problem, listed, plural};

/// In a larger deck one land moves the score by less than games can show.
const MOST_CARDS: u32 = 1_000;
/// The work of one part of the advice, for the share that is done. It dwarfs what games announce.
const PART: u64 = 1 << 40;
const USUAL_GAMES: u64 = 18_000;
/// With fewer hands than this, the search for swaps would follow their luck.
const FEWEST_HANDS: u64 = 30_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LandAdvice {
    pub lands: u32,
    pub colours: Vec<Colour>,
    /// The mean, over the spells by copies, of the chance of paying on the turn of the cost.
    pub score: Option<Figure>,
    pub swaps: Vec<Swap>,
    /// The score after the swaps, on games that had no part in choosing them.
    pub after: Option<Figure>,
    pub count: Option<Count>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Swap {
    pub remove: String,
    pub add: String,
    pub copies: u32,
    /// In played games, after the swaps before it.
    pub gain: f64,
    /// The colours of which it adds sources.
    pub brings: Faces,
    /// How much more life each copy costs to play or use.
    pub life: i32,
}

impl Swap {
    fn new(deck: &Deck, lands: &Lands, step: &Move, gain: f64) -> Self {
        let life = |card| lands.land(card).map_or(0, |land| land.life as i32);
        let name = |card: u16| deck.cards[usize::from(card)].name().to_owned();
        Self {
            remove: name(step.remove),
            add: name(step.add),
            copies: step.copies,
            gain,
            brings: Faces(lands.colours_of(step.add).0 & !lands.colours_of(step.remove).0),
            life: life(step.add) - life(step.remove),
        }
    }
}

impl LandAdvice {
    pub fn fix(&self) -> Option<Fix> {
        let changes = self.swaps.iter().flat_map(|swap| {
            let copies = swap.copies as i32;
            [(swap.remove.clone(), -copies), (swap.add.clone(), copies)]
        });
        (!self.swaps.is_empty()).then(|| Fix::Counts(changes.collect()))
    }

    pub fn gain(&self) -> f64 {
        self.after
            .zip(self.score)
            .map_or(0.0, |(after, score)| after.value - score.value)
    }
}

/// Advises on a deck that has its [bench](super::with_bench). `partial` is told each part as it is done.
pub fn lands(
    deck: &Deck,
    setting: &Setting,
    progress: &Progress,
    partial: &mut dyn FnMut(&LandAdvice),
) -> Result<LandAdvice, Problem> {
    let (lands, spells) = (Lands::new(deck), spells(deck));
    check(deck, &lands, &spells)?;
    let setting = &Setting {
        turn: deck.usual_turn(),
        ..*setting
    };
    let games = setting.games.unwrap_or(USUAL_GAMES);
    progress.expect(5 * PART);
    let oracle = Oracle::new(deck, setting, progress)?;
    let mut advice = LandAdvice {
        lands: lands.total(),
        colours: colours(&oracle, &lands, &spells)?,
        notes: notes(deck, &lands),
        ..LandAdvice::default()
    };
    partial(&advice);
    let fresh = setting.apart(2 << 8);
    let mut list = List::new(deck);
    let score = list.score(&spells, games, &fresh, progress)?;
    advice.score = Some(score);
    progress.advance(PART)?;
    partial(&advice);

    let written = &with_written_keep_rule(deck);
    let hands = (4 * games).clamp(FEWEST_HANDS, 4 * USUAL_GAMES) as u32;
    let dealer = Oracle::new(written, setting, progress)?;
    let model = &mut Model::new(&dealer, lands.clone(), &spells, hands);
    let moves = search(written, model, progress)?;
    if model.is_spent() {
        let note = "the search for swaps ran out of steps; make these, and ask again";
        advice.notes.push(note.into());
    }
    progress.advance(PART)?;
    keep_what_gains(&dealer, &spells, moves, games, &mut |step, gain| {
        list.swap(step.remove, step.add, step.copies);
        advice.swaps.push(Swap::new(deck, &lands, &step, gain));
        partial(&advice);
    })?;
    progress.advance(PART)?;
    advice.after = match advice.swaps.is_empty() {
        true => Some(score),
        false => Some(list.score(&spells, games, &fresh, progress)?),
    };
    if advice.gain() <= 0.0 {
        (advice.swaps, advice.after) = (Vec::new(), Some(score));
    }
    progress.advance(PART)?;
    partial(&advice);
    advice.count = count(written, &lands, games / 6, setting, progress)?;
    Ok(advice)
}

/// Plays the list after each move in turn, and tells `keep` those that gain, with what they gain.
fn keep_what_gains(
    oracle: &Oracle,
    spells: &[Spells],
    moves: Vec<Move>,
    games: u64,
    keep: &mut dyn FnMut(Move, f64),
) -> Result<(), Problem> {
    if moves.is_empty() {
        return Ok(());
    }
    // A long list of moves shares the games that a short one would have.
    let games = (4 * games / (moves.len() as u64 + 1)).min(games);
    let choosing = oracle.setting.apart(1 << 8);
    let score = |list: &List| list.score(spells, games, &choosing, oracle.progress);
    let mut list = List::new(oracle.deck);
    let mut so_far = score(&list)?.value;
    for step in moves {
        let mut tried = list.clone();
        tried.swap(step.remove, step.add, step.copies);
        let gain = score(&tried)?.value - so_far;
        if gain > 0.0 {
            (list, so_far) = (tried, so_far + gain);
            keep(step, gain);
        }
    }
    Ok(())
}

fn check(deck: &Deck, lands: &Lands, spells: &[Spells]) -> Result<(), Problem> {
    let pool = deck.game.pool.as_deref().filter(|_| deck.untyped() > 0);
    let or_fetch = pool.map_or(String::new(), |pool| {
        format!(", or get the cards' facts with `decklab pool fetch {pool}`")
    });
    Err(Problem::new(if deck.rules.pays != Pays::Lands {
        format!(
            "{} is not paid for with lands; `check` has advice for any game",
            deck.game.name
        )
    } else if deck.scale() > 1 {
        "lands cannot be weighed while `scale_copies` multiplies them; turn it off".into()
    } else if deck.size() > MOST_CARDS {
        format!(
            "the deck has {} cards, and the limit for weighing lands is {MOST_CARDS}",
            deck.size()
        )
    } else if lands.total() == 0 {
        format!("the deck has no lands: tag them `land` and say what each `makes`{or_fetch}")
    } else if spells.is_empty() {
        format!("no spell has a cost: give them a `cost`{or_fetch}")
    } else {
        return Ok(());
    }))
}

fn notes(deck: &Deck, lands: &Lands) -> Vec<String> {
    const MOST_NAMED: usize = 6;
    let mut notes = Vec::new();
    if deck.untyped() > 0 {
        notes.push(format!(
            "{} of no known type or cost left out",
            plural(deck.untyped(), "card")
        ));
    }
    let is_spared = |index: usize| {
        lands.kinds[index]
            .as_ref()
            .is_some_and(|land| !land.is_plain)
    };
    let spared = deck
        .main()
        .filter(|(index, card)| card.count > 0 && is_spared(*index));
    let mut names: Vec<String> = spared.map(|(_, card)| card.name().to_owned()).collect();
    if names.len() > MOST_NAMED {
        let more = names.split_off(MOST_NAMED - 1).len();
        names.push(format!("{more} more"));
    }
    if !names.is_empty() {
        notes.push(format!(
            "never cut, as they may do more than make mana: {}",
            listed(names)
        ));
    }
    notes
}
