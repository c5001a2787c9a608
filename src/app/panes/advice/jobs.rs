//! The work behind the Advice view.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::app::jobs::{Lane, Planner, Reported, key_of, leaving_a_core};
use crate::app::model::Model;
use crate::deck::Pool;
use crate::lab::advice::{self as lab, Finding, LandAdvice, Mulligans, Verdict};
use crate::lab::odds::Setting;
use crate::report::advice as report;

pub const CHECK: Lane<Reported<Vec<Finding>>> = Lane::slow("check");
pub const POLICY: Lane<Reported<Arc<Mulligans>>> = Lane::slow("mulligan_policy");
pub const VERDICT: Lane<Reported<Verdict>> = Lane::quick("verdict");
pub const LANDS: Lane<Reported<LandAdvice>> = Lane::slow("lands");

/// An input that adds nothing to a job's key, since it follows from the others.
struct Implied<T>(T);

impl<T> Hash for Implied<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// A pool that arrives changes the deck's cards too.
fn pool(model: &Model) -> Implied<Option<Arc<dyn Pool>>> {
    Implied(model.workspace.document().overlay.pool.clone())
}

/// These two ask about the game's usual turn, so `<` and `>` leave them running.
fn any_turn(model: &Model) -> Setting {
    Setting {
        turn: 0,
        ..model.setting()
    }
}

pub fn want_check(model: &Model, planner: &mut Planner) {
    let deck = model.deck().clone();
    let inputs = (key_of(&deck.questions), deck, pool(model), any_turn(model));
    planner.want(
        CHECK,
        inputs,
        |(_, deck, pool, setting), progress, partial| {
            let reported = |findings: &Vec<Finding>| {
                Reported::new(findings.clone(), report::findings(deck, setting, findings))
            };
            let benched = lab::with_bench(deck, pool.0.as_deref(), &[]);
            let findings = lab::check(deck, &benched, setting, progress, &mut |found| {
                partial(&reported(found))
            })?;
            Ok(reported(&findings))
        },
    );
}

pub fn want_lands(model: &Model, from_pool: bool, planner: &mut Planner) {
    let deck = model.deck().clone();
    let inputs = (
        key_of(&deck.questions),
        deck,
        pool(model),
        from_pool,
        any_turn(model),
    );
    planner.want(
        LANDS,
        inputs,
        |(_, deck, pool, from_pool, setting), progress, partial| {
            let pool = pool.0.as_deref();
            let more = if *from_pool {
                lab::pool_lands(deck, pool)?
            } else {
                Vec::new()
            };
            let deck = &lab::with_bench(deck, pool, &more);
            let reported = |advice: &LandAdvice| {
                Reported::new(advice.clone(), report::lands(deck, setting, advice))
            };
            let advice = lab::lands(deck, setting, progress, &mut |advice| {
                partial(&reported(advice))
            })?;
            Ok(reported(&advice))
        },
    );
}

pub fn want_policy(model: &Model, played: bool, planner: &mut Planner) {
    let deck = model.deck().clone();
    let setting = if played {
        model.setting().played()
    } else {
        model.setting()
    };
    let inputs = (key_of(&deck.questions), deck, setting);
    planner.want(POLICY, inputs, |(_, deck, setting), progress, _| {
        let advice = leaving_a_core(
            |_| lab::mulligans(deck, &deck.questions, setting, progress),
            |()| {},
        )?;
        let report = report::mulligans(deck, &advice, None);
        Ok(Reported::new(Arc::new(advice), report))
    });
}

/// The policy for the deck as it now stands.
pub fn policy(model: &Model) -> Option<&Arc<Mulligans>> {
    model.slot(POLICY).fresh().map(|advice| &**advice)
}

/// The hand is kept as text, so that it outlasts an edit of the deck.
pub fn want_verdict(model: &Model, hand: &str, taken: u32, planner: &mut Planner) {
    let Some(advice) = policy(model) else { return };
    let deck = model.deck().clone();
    // The policy can be older than this plan, so its own marks go into the key.
    let marks = key_of(&(
        advice.setting,
        advice.best.value.to_bits(),
        &advice.solved.goals.questions,
    ));
    let inputs = (marks, deck, Implied(advice.clone()), hand.to_owned(), taken);
    planner.want(
        VERDICT,
        inputs,
        |(_, deck, advice, hand, taken), progress, _| {
            let hand = lab::read_hand(deck, hand).map_err(|mistake| mistake.message)?;
            let verdict = advice.0.judge(deck, &hand, *taken, progress)?;
            let report = report::mulligans(deck, &advice.0, Some(&verdict));
            Ok(Reported::new(verdict, report))
        },
    );
}
