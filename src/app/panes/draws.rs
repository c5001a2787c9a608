//! The Draws pane: what is counted, and how many hands have been dealt.

use crate::app::action::{Action, DrawsAction, Motion};
use crate::app::command::{Command, Component, Meaning};
use crate::app::common::dice::is_in_use;
use crate::app::common::meanings;
use crate::app::jobs::{Lane, Planner, Reported};
use crate::app::model::{Model, Topic};
use crate::app::snapshot::Snapshot;
use crate::app::widgets::{Item, Picker};
use crate::deck::Zone;
use crate::lab::odds::{self as lab, Counted, Dealt, Setting};
use crate::report::{self, Cell, Report};
use crate::stats::{Figure, Progress};
use crate::syntax::selector::{write_name, write_tag};
use crate::syntax::{Problem, plural};

pub const DRAWS: Lane<Reported<Histograms>> = Lane::quick("draws");

const MOST_HANDS: u64 = 10_000_000;

pub struct DrawsPane {
    /// What is counted, unless that follows the other panes.
    subject: Option<Topic>,
    pub hands: u64,
}

impl Default for DrawsPane {
    fn default() -> Self {
        let (subject, hands) = (None, 1000);
        Self { subject, hands }
    }
}

/// An exact distribution beside a dealt one.
#[derive(Clone, Debug, Default)]
pub struct Histogram {
    pub title: String,
    pub exact: Vec<Figure>,
    pub exact_mean: f64,
    pub dealt: Vec<f64>,
    pub dealt_mean: Option<f64>,
    pub recent: Vec<u64>,
    /// Counts above this are trouble: more symbols than open dice.
    pub most_wanted: Option<usize>,
    /// It counts a question as failed or held.
    pub yes_or_no: bool,
}

impl Histogram {
    fn finding(&self) -> String {
        let chance = |count: usize| {
            Cell::chance(self.exact.get(count).copied().unwrap_or(Figure::exact(0.0)))
        };
        if self.yes_or_no {
            return format!("Yes in {} of hands, as drawn.", chance(1));
        }
        let likelier = |a: &usize, b: &usize| self.exact[*a].value.total_cmp(&self.exact[*b].value);
        match (0..self.exact.len()).max_by(likelier) {
            Some(usual @ 1..) => format!("Most often {usual}; none in {}.", chance(0)),
            _ => format!("None in {} of hands.", chance(0)),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Histograms {
    pub charts: Vec<Histogram>,
    /// What the charts come to.
    pub finding: String,
    /// The latest hands, in words.
    pub lines: Vec<String>,
}

#[derive(Hash)]
enum Wanted {
    Hands(String, Counted, Setting),
    Rolls(usize, u64),
}

/// What can be counted, each with its name and what it is.
fn choices(model: &Model) -> Vec<(Option<Topic>, String, &'static str)> {
    let deck = model.deck();
    let mut choices = vec![
        (
            None,
            "follow".into(),
            "Key cards, or the selected question, die or tag",
        ),
        (
            Some(Topic::Card),
            "card".into(),
            "The card selected in the Deck pane",
        ),
    ];
    for total in deck.tag_totals() {
        choices.push((Some(Topic::Tag(total.tag.clone())), total.tag, "A tag"));
    }
    for (index, question) in deck.questions.iter().enumerate() {
        let name = question.label().to_owned();
        choices.push((Some(Topic::Question(index)), name, "A question"));
    }
    for kind in (0..deck.dice.len()).filter(|&kind| is_in_use(model, kind)) {
        let name = deck.rules.dice_types[kind].name.clone();
        choices.push((Some(Topic::Die(kind)), name, "A type of die"));
    }
    choices
}

/// `None` if the deck no longer has the topic.
fn wanted(model: &Model, topic: &Topic) -> Option<Wanted> {
    let (deck, setting) = (model.deck(), model.setting());
    Some(match topic {
        Topic::Deck => {
            let usual = [
                Topic::Tag("key".into()),
                Topic::Tag("land".into()),
                Topic::Card,
            ];
            return usual.iter().find_map(|topic| wanted(model, topic));
        }
        Topic::Die(kind) => Wanted::Rolls(deck.dice.get(*kind).map(|_| *kind)?, setting.seed),
        Topic::Tag(tag) => {
            let key = crate::syntax::fold(tag);
            deck.main().find(|(_, card)| card.has_tag(&key))?;
            Wanted::Hands(
                format!("{tag} cards"),
                Counted::Cards(write_tag(tag)),
                setting,
            )
        }
        Topic::Question(index) => {
            let question = deck.questions.get(*index)?;
            let counted = Counted::Question(question.ask.clone());
            Wanted::Hands(
                question.label().to_owned(),
                counted,
                setting.for_question(question),
            )
        }
        Topic::Card => {
            let selected = model.card().map(|card| &deck.cards[card]);
            let selected = selected.filter(|card| card.zone == Zone::Main);
            let name = selected
                .or(deck.main().map(|(_, card)| card).next())?
                .name();
            Wanted::Hands(name.to_owned(), Counted::Cards(write_name(name)), setting)
        }
    })
}

impl Component for DrawsPane {
    fn plan(&self, model: &Model, planner: &mut Planner) {
        let topic = self.subject.as_ref().unwrap_or(&model.topic);
        let wanted = wanted(model, topic).or_else(|| wanted(model, &Topic::Deck));
        let inputs = (model.deck().clone(), wanted, self.hands);
        planner.want(
            DRAWS,
            inputs,
            |(deck, wanted, hands), progress, _| match wanted {
                Some(Wanted::Hands(title, counted, setting)) => {
                    of_hands(deck, title, counted, setting, *hands, progress)
                }
                Some(Wanted::Rolls(kind, seed)) => of_rolls(deck, *kind, *seed, *hands, progress),
                None => Err(Problem::new(
                    "There is nothing to draw yet. Add cards in the Deck pane.",
                )),
            },
        );
    }

    fn go(&mut self, model: &Model, motion: Motion) -> Command {
        let mut choices = choices(model);
        let row = choices.iter().position(|choice| choice.0 == self.subject);
        let (row, rows) = (row.unwrap_or(0), choices.len());
        let row = motion.around(row, rows).unwrap_or(motion.from(row, rows));
        self.subject = choices.swap_remove(row).0;
        Command::None
    }

    fn adjust(&mut self, model: &Model, by: i32) -> Command {
        Command::Turn(model.turn.saturating_add_signed(by))
    }

    fn act(&mut self, model: &Model, action: Action) -> Command {
        match action {
            Action::Draws(DrawsAction::Deal(more)) => {
                self.hands = MOST_HANDS.min(self.hands + more)
            }
            Action::Draws(DrawsAction::Reset) => self.hands = 0,
            Action::Draws(DrawsAction::Subject) => {
                let items = choices(model).into_iter().map(|(subject, name, about)| {
                    let set = Command::set(|pane: &mut Self| pane.subject = subject);
                    Item::new(name, about, set)
                });
                return Command::open(Picker::new("Count", items));
            }
            _ => {}
        }
        Command::None
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn offers(&self, _: &Model) -> Vec<Action> {
        use DrawsAction::{Deal, Reset, Subject};
        let own = [Deal(1), Deal(100), Deal(10_000), Subject, Reset].map(Action::Draws);
        [&own[..], &[Action::More, Action::Copy]].concat()
    }

    fn word(&self, model: &Model, action: Action) -> Option<&'static str> {
        (action == Action::More).then(|| model.deck().rules.turn_word())
    }

    fn explain(&self, _: &Model) -> Option<Meaning> {
        Some(meanings::DRAWS)
    }

    fn report(&self, model: &Model) -> Option<Report> {
        model.slot(DRAWS).report()
    }
}

fn of_hands(
    deck: &Snapshot,
    title: &str,
    counted: &Counted,
    setting: &Setting,
    hands: u64,
    progress: &Progress,
) -> Result<Reported<Histograms>, Problem> {
    let (spread, mut dealt) = (
        lab::spread(deck, counted, setting, progress)?,
        Dealt::default(),
    );
    // Dealing cannot tell what is cast or in play.
    let is_played = matches!(counted, Counted::Question(ask) if setting.plays_question(deck, ask));
    let hands = if is_played { 0 } else { hands };
    dealt.deal(deck, counted, setting, hands, progress)?;
    let shares = dealt.spread();
    let names = |cards: &[usize]| {
        cards
            .iter()
            .take(40)
            .map(|&card| deck.cards[card].name())
            .collect::<Vec<_>>()
            .join(", ")
    };
    let line = |hand: &lab::DealtHand| {
        let mulligans = if hand.mulligans > 0 {
            format!("after {}: ", plural(hand.mulligans, "mulligan"))
        } else {
            String::new()
        };
        let cards = match (names(&hand.kept), names(&hand.drawn)) {
            (kept, drawn) if drawn.is_empty() => kept,
            // A chosen hand is the same in every deal.
            (_, drawn)
                if deck.rules.chosen_hand
                    && hand.kept.iter().all(|&card| deck.cards[card].is_first()) =>
            {
                format!("drew {drawn}")
            }
            (kept, drawn) => format!("{kept}; drew {drawn}"),
        };
        format!(
            "{}: {mulligans}{cards}",
            hand.count.map_or("-".into(), |count| count.to_string())
        )
    };
    let yes_or_no = matches!(counted, Counted::Question(_));
    let when = match setting.turn {
        _ if yes_or_no => String::new(),
        0 => " in the opener".into(),
        turn => format!(" by {} {turn}", deck.rules.turn_word()),
    };
    let chart = Histogram {
        title: format!("{title}{when}"),
        exact: spread.chances.clone(),
        exact_mean: spread.mean.value,
        dealt: shares.chances.iter().map(|share| share.value).collect(),
        dealt_mean: (hands > 0).then_some(shares.mean.value),
        recent: dealt.recent.clone(),
        most_wanted: None,
        yes_or_no,
    };
    let lines = dealt.last.iter().rev().map(line).collect();
    Ok(Reported::new(
        Histograms {
            finding: match is_played {
                true => format!("Yes in {} of played games.", Cell::chance(spread.mean)),
                false => chart.finding(),
            },
            charts: vec![chart],
            lines,
        },
        report::odds::spread(deck, setting, title, &spread, &dealt),
    ))
}

fn of_rolls(
    deck: &Snapshot,
    kind: usize,
    seed: u64,
    deals: u64,
    progress: &Progress,
) -> Result<Reported<Histograms>, Problem> {
    let (draws, name) = (
        crate::dice::type_draws(deck, kind, seed, deals, progress)?,
        &deck.rules.dice_types[kind].name,
    );
    let chart =
        |title: String, from: &crate::dice::Histogram, most_wanted: Option<usize>| Histogram {
            title,
            exact: from.exact.iter().copied().map(Figure::exact).collect(),
            exact_mean: from.exact_mean(),
            dealt: from
                .dealt
                .iter()
                .map(|&count| count as f64 / draws.deals.max(1) as f64)
                .collect(),
            dealt_mean: from.dealt_mean(),
            recent: from.recent.iter().copied().map(u64::from).collect(),
            most_wanted,
            yes_or_no: false,
        };
    let charts = vec![
        chart(
            format!("{name} symbols"),
            &draws.symbols,
            Some(draws.open as usize),
        ),
        chart("class or power".into(), &draws.faces, None),
        chart("power faces".into(), &draws.powers, None),
    ];
    let finding = format!(
        "{} of hands ask more than its {}.",
        crate::stats::percent(draws.overdraw),
        plural(draws.open, "open die")
    );
    let mut report = Report::about(deck);
    report::dice::add_draws(&mut report, deck, &draws, seed);
    Ok(Reported::new(
        Histograms {
            charts,
            finding,
            lines: Vec::new(),
        },
        report,
    ))
}
