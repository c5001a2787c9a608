//! One of the games behind a played figure, to be watched.

use super::oracle::{Oracle, Setting};
use crate::deck::{Deck, SavedQuestion};
use crate::game::solitaire::{self, Goal, Solitaire};
use crate::game::view::{Moment, Watched};
use crate::stats::Progress;
use crate::syntax::Problem;

/// Game `index` of the setting's seed, played toward a question if there is one, until `last_turn`
/// at the latest.
pub fn watch(
    deck: &Deck,
    setting: &Setting,
    question: Option<&SavedQuestion>,
    index: u64,
    moment: Moment,
    last_turn: u32,
    progress: &Progress,
) -> Result<Watched, Problem> {
    let setting = question.map_or(*setting, |question| setting.for_question(question));
    let query = question.map(|question| setting.query(deck, &question.ask));
    let query = query.transpose()?;
    let goal = query.as_ref().map(|query| Goal {
        query,
        turn: setting.turn,
    });
    let policy = Oracle::new(deck, &setting, progress)?.policy;
    let setup = Solitaire::new(deck, setting.seat, policy)?;
    let mut watched = solitaire::watch(&setup, goal, (setting.seed, index), moment, last_turn);
    let dealt = watched.log.iter_mut().rfind(|step| step.turn == 0);
    if let Some((step, question)) = dealt.zip(question) {
        step.text += &format!(" Your aim: {}.", question.label());
    }
    Ok(watched)
}
