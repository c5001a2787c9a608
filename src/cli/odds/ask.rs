//! The `odds` command, in each of its forms.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::common::Common;
use crate::cli::options::Shared;
use crate::deck::{Deck, Pays, SavedQuestion};
use crate::lab::odds::{self as lab, Counted, Dealt, Method, Room, Setting, Total};
use crate::report::{Report, odds as report};
use crate::stats::Progress;
use crate::syntax::Problem;
use crate::syntax::over::Over;

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("form").args(["over", "vs", "one_more", "count", "prizes", "on_curve", "plans"]))]
pub struct Ask {
    /// A file, `-` for standard input, or a bundled deck
    deck: PathBuf,
    /// Left out, the deck's own questions
    #[arg(value_name = "QUESTION")]
    questions: Vec<String>,
    /// Ask about the top N cards, with no mulligan
    #[arg(long, value_name = "N", conflicts_with_all = ["played", "prizes", "on_curve"])]
    cards: Option<u32>,
    /// Play solitaire games, so that effects, mana rocks and tapped lands count
    #[arg(long)]
    played: bool,
    /// Deal hands in place of counting them, as a check
    #[arg(long, conflicts_with = "played")]
    sampled: bool,
    /// Chart the questions over a total, as in tag.land=33..40 or card.Opt=0..4
    #[arg(long, value_name = "TOTAL=FROM..TO:STEP")]
    over: Option<String>,
    /// With --over, name the fewest cards that reach this percentage
    #[arg(long, value_name = "PERCENT", requires = "over", value_parser = percentage)]
    target: Option<f64>,
    /// Set another deck beside this one, in both seats
    #[arg(long, value_name = "DECK")]
    vs: Option<PathBuf>,
    /// Set each sideboard plan beside the main list, or only that of --plan
    #[arg(long)]
    plans: bool,
    /// Show what one more and one fewer of this card do
    #[arg(long, value_name = "CARD")]
    one_more: Option<String>,
    /// With --one-more, change the deck's size and no other card
    #[arg(long, requires = "one_more")]
    grow: bool,
    /// Show the chance of each number of these cards, such as `land`
    #[arg(long, value_name = "CARDS", conflicts_with = "questions")]
    count: Option<String>,
    /// Show each card's chance of being prized
    #[arg(long, conflicts_with = "questions")]
    prizes: bool,
    /// Show each card's chance of being played on curve
    #[arg(long, conflicts_with = "questions")]
    on_curve: bool,
    #[command(flatten)]
    pub(super) common: Common,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text
        .trim_end_matches('%')
        .parse()
        .ok()
        .filter(|number| (0.0..=100.0).contains(number));
    number
        .map(|number: f64| number / 100.0)
        .ok_or("write a percentage from 0 to 100")
}

impl Ask {
    pub(super) fn report(&self) -> Result<Report, Problem> {
        let Shared { options, run, .. } = &self.common.shared;
        let decks =
            options.load_all(&[&self.deck].into_iter().chain(&self.vs).collect::<Vec<_>>())?;
        let (deck, other) = (&decks[0].deck, decks.get(1));
        let method = match (self.played, self.sampled) {
            (true, _) => Method::Played,
            (_, true) => Method::Sampled,
            _ => Method::Exact,
        };
        let setting = &Setting {
            cards: self.cards,
            method,
            ..self.common.setting(deck)
        };
        run.run(
            |progress| match (&other, &self.over, &self.one_more, &self.count) {
                (Some(other), ..) => self.comparison([deck, &other.deck], setting, progress),
                (_, Some(over), ..) => self.chart(deck, over, setting, progress),
                (_, _, Some(card), _) => self.neighbours(deck, card, setting, progress),
                (.., Some(cards)) => {
                    let spread =
                        lab::spread(deck, &Counted::Cards(cards.clone()), setting, progress)?;
                    Ok(report::spread(
                        deck,
                        setting,
                        cards,
                        &spread,
                        &Dealt::default(),
                    ))
                }
                _ if self.plans => self.plans(deck, setting, progress),
                _ if self.prizes || self.on_curve => self.each_card(deck, setting, progress),
                _ => self.answers(deck, setting, progress),
            },
        )?
    }

    /// Those that were typed, else the deck's own.
    fn unchecked_questions(&self, deck: &Deck) -> Result<Vec<SavedQuestion>, Problem> {
        let questions: Vec<SavedQuestion> = match self.questions.is_empty() {
            true => deck.questions.clone(),
            false => self.questions.iter().map(SavedQuestion::new).collect(),
        };
        if questions.is_empty() {
            let example = deck
                .game
                .starter
                .questions
                .first()
                .map_or("key by turn 3", |question| &question.ask);
            return Err(format!(
                "the deck has no [[questions]]; ask one after its name, such as '{example}'"
            )
            .into());
        }
        Ok(questions)
    }

    /// The same, once each is known to have no mistake.
    fn questions(&self, deck: &Deck, setting: &Setting) -> Result<Vec<SavedQuestion>, Problem> {
        let questions = self.unchecked_questions(deck)?;
        for (number, question) in (1..).zip(&questions) {
            setting
                .check(deck, &question.ask)
                .map_err(|problem| problem.at(format_args!("question {number}")))?;
        }
        Ok(questions)
    }

    fn answers(
        &self,
        deck: &Deck,
        setting: &Setting,
        progress: &Progress,
    ) -> Result<Report, Problem> {
        // To check a question takes nearly as long as its exact answer, so only a long run checks first.
        let questions = match setting.method {
            Method::Exact if setting.games.is_none() => self.unchecked_questions(deck)?,
            _ => self.questions(deck, setting)?,
        };
        let answers = lab::answer_all(deck, &questions, setting, progress)?;
        let answers = answers.into_iter().collect::<Result<Vec<_>, _>>();
        let answers = answers.or_else(|problem| self.questions(deck, setting).and(Err(problem)))?;
        let mut setting = *setting;
        // An exact report should read the same on each run, so the games beside it get no new seed.
        if answers
            .iter()
            .flat_map(|answer| &answer.by_turn)
            .flatten()
            .all(|figure| !figure.sampled)
        {
            setting.seed = self.common.shared.run.seed.unwrap_or_default();
        }
        let setting = &setting;
        // A program that asks for one figure should not wait for games behind another.
        let beside = match self.common.shared.output.is_text() {
            true => lab::answer_beside(deck, &questions, setting, progress)?,
            false => Vec::new(),
        };
        let answered: Vec<_> = questions.iter().zip(&answers).collect();
        let mut report = match self.common.shared.output.json {
            true => report::answers_as_json(deck, setting, &answered),
            false => report::answers(deck, setting, &answered, &beside),
        };
        if setting.cards.is_none() {
            report::add_mulligans(&mut report, &lab::mulligan_rates(deck, setting, progress)?);
        }
        Ok(report)
    }

    fn comparison(
        &self,
        decks: [&Deck; 2],
        setting: &Setting,
        progress: &Progress,
    ) -> Result<Report, Problem> {
        let comparisons = lab::compare(
            decks,
            &self.questions(decks[0], setting)?,
            setting,
            progress,
        )?;
        for (seats, name) in comparisons
            .iter()
            .flat_map(|row| row.answers.iter().zip([Some(&self.deck), self.vs.as_ref()]))
        {
            if let ([Err(problem), Err(_)], Some(name)) = (seats, name) {
                return Err(problem.clone().at(name.display()));
            }
        }
        Ok(report::comparison(decks, setting, &comparisons))
    }

    fn plans(
        &self,
        deck: &Deck,
        setting: &Setting,
        progress: &Progress,
    ) -> Result<Report, Problem> {
        let listed = deck.listed();
        let plans = deck.plan().map_or(&listed.plans[..], std::slice::from_ref);
        if plans.is_empty() {
            return Err(Problem::new("the deck has no [[plans]]").at("--plans"));
        }
        let (questions, mut sided) = (self.questions(listed, setting)?, Vec::new());
        for plan in plans {
            let after = listed.with_plan(plan)?;
            let comparisons = lab::compare([listed, &after], &questions, setting, progress)?;
            sided.push((after, comparisons));
        }
        Ok(report::plans(listed, setting, &sided))
    }

    fn chart(
        &self,
        deck: &Deck,
        text: &str,
        setting: &Setting,
        progress: &Progress,
    ) -> Result<Report, Problem> {
        let questions = self.questions(deck, setting)?;
        let chart = || {
            let over = Over::parse(text).map_err(|mistake| mistake.quoting(text))?;
            if let Some(value) = over
                .values
                .iter()
                .find(|value| **value < 0.0 || value.fract() != 0.0)
            {
                return Err(Problem::new(format!("{value} is no number of cards")));
            }
            let totals: Vec<u32> = over.values.iter().map(|&value| value as u32).collect();
            lab::chart(
                deck,
                &Total::parse(&over.variable)?,
                &totals,
                &questions,
                setting,
                progress,
                &mut |_| {},
            )
        };
        Ok(report::chart(
            deck,
            setting,
            &questions,
            &chart().map_err(|problem| problem.at("--over"))?,
            self.target,
        ))
    }

    fn neighbours(
        &self,
        deck: &Deck,
        name: &str,
        setting: &Setting,
        progress: &Progress,
    ) -> Result<Report, Problem> {
        let card = deck
            .find_card(name)
            .map_err(|cause| Problem::new(cause).at("--one-more"))?;
        if !deck.main().any(|(index, _)| index == card) {
            return Err(Problem::new(format!("`{name}` is outside the main deck")).at("--one-more"));
        }
        let (questions, room) = (
            self.questions(deck, setting)?,
            if self.grow { Room::Grow } else { Room::Swap },
        );
        let neighbours = lab::neighbours(deck, card, &questions, room, setting, progress)?;
        Ok(report::neighbours(
            deck,
            setting,
            card,
            &questions,
            &neighbours,
        ))
    }

    fn each_card(
        &self,
        deck: &Deck,
        setting: &Setting,
        progress: &Progress,
    ) -> Result<Report, Problem> {
        match (self.prizes, deck.rules.prizes, deck.rules.pays) {
            (true, 0, _) => Err(Problem::new("this game has no prizes").at("--prizes")),
            (true, ..) => Ok(report::prized(
                deck,
                setting,
                &lab::prized(deck, setting, progress)?,
            )),
            (_, _, Pays::Lands | Pays::Mana) => Ok(report::on_curve(
                deck,
                setting,
                &lab::on_curve(deck, setting, progress)?,
            )),
            _ => Err(Problem::new("this game pays with neither lands nor mana").at("--on-curve")),
        }
    }
}
