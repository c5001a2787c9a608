//! The Draws pane: what is counted, and how many hands have been dealt.

use super::{deck, dice, has_dice, mana, odds};
use crate::app::App;
use crate::app::action::{Action, DrawsAction, Motion, Pane};
use crate::app::dialogs::{self, Item, Picker};
use crate::app::jobs::Planner;
use crate::app::results::{Reported, lanes};
use crate::app::snapshot::Snapshot;
use crate::deck::Zone;
use crate::lab::odds::{self as lab, Counted, Dealt, Setting};
use crate::report::{self, Report};
use crate::stats::{Figure, Progress};
use crate::syntax::Problem;
use crate::syntax::selector::{write_name, write_tag};

const MOST_HANDS: u64 = 10_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Subject {
    /// Whatever the last focused pane is about.
    #[default]
    Focus,
    Card,
    Tag(String),
    Question(usize),
    Die(usize),
}

#[derive(Debug)]
pub struct DrawsPane {
    subject: Subject,
    pub hands: u64,
    follows: Pane,
}

impl Default for DrawsPane {
    fn default() -> Self {
        Self {
            subject: Subject::Focus,
            hands: 1000,
            follows: Pane::Deck,
        }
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

#[derive(Clone, Debug)]
pub struct Histograms {
    pub charts: Vec<Histogram>,
    /// The latest hands or a finding, in words.
    pub lines: Vec<String>,
}

pub fn settle(app: &mut App) {
    if matches!(app.focus, Pane::Deck | Pane::Odds | Pane::Dice) {
        app.panes.draws.follows = app.focus;
    }
}

fn subject(app: &App) -> Subject {
    let has_tag = |tag: &&str| app.deck().main().any(|(_, card)| card.has_tag(tag));
    let followed = match (&app.panes.draws.subject, app.panes.draws.follows) {
        (Subject::Focus, Pane::Odds) => odds::selected(app).and_then(|line| {
            if let odds::Line::Question(index) = line {
                Some(Subject::Question(index))
            } else {
                None
            }
        }),
        (Subject::Focus, Pane::Dice) if has_dice(app) => dice::selected_type(app).map(Subject::Die),
        (Subject::Focus, Pane::Dice) => mana::selected_tag(app).map(Subject::Tag),
        (chosen, _) => Some(chosen.clone()).filter(|chosen| {
            *chosen != Subject::Focus && choices(app).iter().any(|(known, ..)| known == chosen)
        }),
    };
    followed
        .or_else(|| {
            ["key", "land"]
                .into_iter()
                .find(has_tag)
                .map(|tag| Subject::Tag(tag.into()))
        })
        .unwrap_or(Subject::Card)
}

fn choices(app: &App) -> Vec<(Subject, String, &'static str)> {
    let deck = app.deck();
    let fixed = [
        (
            Subject::Focus,
            "follow".into(),
            "Key cards, or the selected question, die or tag",
        ),
        (
            Subject::Card,
            "card".into(),
            "The card selected in the Deck pane",
        ),
    ];
    let tags = deck
        .tag_totals()
        .into_iter()
        .map(|total| (Subject::Tag(total.tag.clone()), total.tag, "A tag"));
    let questions = deck.questions.iter().enumerate().map(|(index, question)| {
        (
            Subject::Question(index),
            question.label().to_owned(),
            "A question",
        )
    });
    let dice = dice::types(app).into_iter().map(|kind| {
        (
            Subject::Die(kind),
            deck.rules.dice_types[kind].name.clone(),
            "A type of die",
        )
    });
    fixed
        .into_iter()
        .chain(tags)
        .chain(questions)
        .chain(dice)
        .collect()
}

#[derive(Hash)]
enum Wanted {
    Hands(String, Counted, Setting),
    Rolls(usize, u64),
}

fn wanted(app: &App) -> Option<Wanted> {
    let (deck, setting) = (app.deck(), odds::setting(app));
    Some(match subject(app) {
        Subject::Die(kind) => Wanted::Rolls(kind, setting.seed),
        Subject::Tag(tag) => Wanted::Hands(
            format!("{tag} cards"),
            Counted::Cards(write_tag(&tag)),
            setting,
        ),
        Subject::Question(index) => {
            let question = deck.questions.get(index)?;
            Wanted::Hands(
                question.label().to_owned(),
                Counted::Question(question.ask.clone()),
                setting.for_question(question),
            )
        }
        Subject::Card | Subject::Focus => {
            let in_main = |&card: &usize| deck.cards[card].zone == Zone::Main;
            let name = deck.cards[deck::selected(app)
                .filter(in_main)
                .or(deck.main().map(|(card, _)| card).next())?]
            .name();
            Wanted::Hands(name.to_owned(), Counted::Cards(write_name(name)), setting)
        }
    })
}

pub fn plan(app: &App, planner: &mut Planner) {
    planner.want(
        lanes::draws(),
        (app.deck().clone(), wanted(app), app.panes.draws.hands),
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
            format!(
                "after {}: ",
                crate::syntax::plural(hand.mulligans, "mulligan")
            )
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
    let chart = Histogram {
        title: title.to_owned(),
        exact: spread.chances.clone(),
        exact_mean: spread.mean.value,
        dealt: shares.chances.iter().map(|share| share.value).collect(),
        dealt_mean: (hands > 0).then_some(shares.mean.value),
        recent: dealt.recent.clone(),
        most_wanted: None,
        yes_or_no: matches!(counted, Counted::Question(_)),
    };
    let lines = dealt.last.iter().rev().map(line).collect();
    Ok(Reported::new(
        Histograms {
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
            format!("{name} symbols drawn"),
            &draws.symbols,
            Some(draws.open as usize),
        ),
        chart("class or power".into(), &draws.faces, None),
        chart("power alone".into(), &draws.powers, None),
    ];
    let finding = format!(
        "{} of hands ask more than its {}.",
        crate::stats::percent(draws.overdraw),
        crate::syntax::plural(draws.open, "open die")
    );
    let mut report = Report::about(deck);
    report::dice::add_draws(&mut report, deck, &draws, seed);
    Ok(Reported::new(
        Histograms {
            charts,
            lines: vec![finding],
        },
        report,
    ))
}

pub fn go(app: &mut App, motion: Motion) {
    let choices = choices(app);
    let row = choices
        .iter()
        .position(|(subject, ..)| *subject == app.panes.draws.subject)
        .unwrap_or(0);
    app.panes.draws.subject = choices[motion
        .around(row, choices.len())
        .unwrap_or_else(|| motion.from(row, choices.len()))]
    .0
    .clone();
}

pub fn act(app: &mut App, action: DrawsAction) {
    match action {
        DrawsAction::Deal(more) => {
            app.panes.draws.hands = (app.panes.draws.hands + more).min(MOST_HANDS)
        }
        DrawsAction::Reset => app.panes.draws.hands = 0,
        DrawsAction::Subject => {
            let item = |(subject, name, about): (Subject, String, &str)| {
                Item::new(name, about, move |app| {
                    app.panes.draws.subject = subject.clone()
                })
            };
            let picker = Picker::new("Count", choices(app).into_iter().map(item).collect());
            dialogs::pick(app, picker);
        }
    }
}

pub fn offers() -> Vec<Action> {
    let own = [
        DrawsAction::Deal(1),
        DrawsAction::Deal(100),
        DrawsAction::Deal(10_000),
        DrawsAction::Subject,
        DrawsAction::Reset,
    ];
    own.map(Action::from)
        .into_iter()
        .chain([Action::More, Action::Copy])
        .collect()
}
