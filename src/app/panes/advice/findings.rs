//! From a finding to its fix, in one key.

use super::jobs::CHECK;
use crate::app::action::{Action, DeckAction, Pane, View};
use crate::app::command::{Change, Command};
use crate::app::model::Model;
use crate::lab::advice::{Fix, Remedy};
use crate::syntax::{listed, plural};

/// The first finding, unless reading the list has already named the key that mends it.
pub fn greeting(model: &Model) -> Option<String> {
    let first = model.slot(CHECK).fresh()?.first()?;
    let key = model.key(Action::Show(View::Advice));
    let is_news = !matches!(
        first.remedy,
        Some(Remedy::FetchPool | Remedy::Game | Remedy::TagCards)
    );
    is_news.then(|| format!("{} Press {key} for advice.", first.headline()))
}

/// What the key does.
pub fn remedy_in_words(remedy: &Remedy) -> &'static str {
    match remedy {
        Remedy::Fix(_) => "make the change",
        Remedy::Card(Some(_)) => "go to the card",
        Remedy::Card(None) => "go to the list",
        Remedy::Question(_) => "edit the question",
        Remedy::KeepRule => "edit the keep rule",
        Remedy::Game => "choose the game",
        Remedy::FetchPool => "fetch the pool",
        Remedy::TagCards => "tag the cards",
        Remedy::Lands => "see the lands",
        Remedy::Dice => "see the dice",
    }
}

/// `None` for the one remedy that is a page of this view.
pub fn follow(model: &Model, remedy: &Remedy) -> Option<Command> {
    Some(match *remedy {
        Remedy::Fix(ref fix) => make(model, fix.clone()),
        Remedy::Card(card) => {
            Command::select_card(card.or(model.card())).and(Command::Focus(Pane::Deck))
        }
        Remedy::Question(index) => Command::EditQuestion(index),
        Remedy::KeepRule => Command::Act(Action::Mulligan),
        Remedy::Game => Command::Act(Action::Settings),
        Remedy::FetchPool => Command::Act(Action::FetchPool),
        Remedy::TagCards => Command::Act(DeckAction::QuickTag.into()),
        Remedy::Dice => Command::Focus(Pane::Dice),
        Remedy::Lands => return None,
    })
}

pub fn make(model: &Model, fix: Fix) -> Command {
    let (label, done) = match &fix {
        Fix::Counts(changes) => ("advised counts", counts_in_words(changes)),
        Fix::KeepRule(rule) if rule.best => (
            "best policy",
            "Every figure now follows the best policy".into(),
        ),
        Fix::KeepRule(_) => ("keep rule", "The keep rule is changed".into()),
        Fix::Dice(_) => ("advised dice", "Moved a die".into()),
    };
    let deck = model.deck().clone();
    Change::new(label, move |edit| fix.apply(&deck, edit)).announced(model, &done)
}

fn counts_in_words(changes: &[(String, i32)]) -> String {
    let net: i32 = changes.iter().map(|(_, copies)| copies).sum();
    let moved: i32 = changes.iter().map(|(_, copies)| copies.abs()).sum();
    let each = changes
        .iter()
        .map(|(name, copies)| format!("{copies:+} {name}"));
    match net {
        0 => format!("Swapped {}", plural(moved / 2, "card")),
        1.. => format!("{}; now cut {}", listed(each), plural(net, "other card")),
        _ => format!(
            "{}, which leaves room for {}",
            listed(each),
            plural(-net, "card")
        ),
    }
}
