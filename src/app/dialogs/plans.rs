//! Sideboard plans: looking at one, and writing them.

use crate::app::action::{Action, DeckAction, Pane};
use crate::app::command::{Change, Command};
use crate::app::model::Model;
use crate::app::widgets::{Field, Form, Item, Picker, Words, split_list};
use crate::deck::{Copies, Deck, Seat, SidePlan, Zone};
use crate::syntax::{Problem, fold};

const MAIN_LIST: &str = "main list";

pub fn choose(model: &Model) -> Command {
    let deck = model.deck();
    let mut items = Vec::new();
    for plan in &deck.plans {
        let seat = plan.seat.map(|seat| format!("going {}", seat.name()));
        let item = Item::new(&plan.name, plan.swaps(), look_at(plan.clone()));
        items.push(item.note(seat.unwrap_or_default()));
    }
    if deck.plan().is_some() {
        items.insert(
            0,
            Item::new(MAIN_LIST, "The deck as it is listed", Command::Plan(None)),
        );
    }
    let write = |index| Command::later(move |model| edit(model, index));
    items.push(Item::new(
        "new plan",
        "Name the cards to bring in and take out",
        write(deck.plans.len()),
    ));
    for (index, plan) in deck.plans.iter().enumerate() {
        items.push(Item::new(format!("edit {}", plan.name), "", write(index)));
    }
    for (index, plan) in deck.plans.iter().enumerate() {
        let change = Change::new("remove a plan", move |edit| edit.remove_plan(index));
        let remove = change.announced(model, &format!("Removed {}", plan.name));
        items.push(Item::new(format!("remove {}", plan.name), "", remove));
    }
    Command::open(Picker::new("Sideboard plans", items))
}

/// Puts the plan on view, beside the main list.
fn look_at(plan: SidePlan) -> Command {
    Command::later(move |model| {
        if let Err(problem) = model.deck().with_plan(&plan) {
            return Command::Fail(problem);
        }
        let key = model.key(Action::Plans);
        let said = format!(
            "{}: {}. {key} goes back to the {MAIN_LIST}.",
            plan.name,
            plan.swaps()
        );
        Command::Plan(Some(plan.name))
            .and(Command::Compare(None))
            .and(Command::Focus(Pane::Odds))
            .and(Command::say(said))
    })
}

/// A new plan if there is none at this index.
fn edit(model: &Model, index: usize) -> Command {
    let deck = model.deck().listed();
    if deck.zone(Zone::Side).next().is_none() {
        let key = model.key(DeckAction::Zone);
        return Command::say(format!(
            "The sideboard is empty; {key} moves the selected card there."
        ));
    }
    let plan = deck.plans.get(index).cloned().unwrap_or_default();
    let cards = |name, copies: &[Copies], zone| {
        let text: Vec<String> = copies.iter().map(Copies::to_string).collect();
        let names = deck.zone(zone).map(|(_, card)| card.name().to_owned());
        Field::new(name, text.join("; "))
            .words(Words::Copies(names.collect()))
            .hint("With ; between cards, as in 2 Negate; 1 Duress")
    };
    let seats = Seat::ALL.iter().map(|seat| seat.name().to_owned());
    let fields = vec![
        Field::new("name", &plan.name).hint("Such as vs Control"),
        cards("in", &plan.bring_in, Zone::Side),
        cards("out", &plan.take_out, Zone::Main),
        Field::new("seat", plan.seat.map_or("", Seat::name))
            .words(Words::OneOf(seats.collect()))
            .hint("Left empty, the plan is for both seats"),
    ];
    Command::open(Form::new("Sideboard plan", fields, move |model, form| {
        let plan = filled_in(model.deck().listed(), index, form)?;
        let shown = look_at(plan.clone());
        let change = Change::new("sideboard plan", move |edit| edit.set_plan(index, &plan));
        Ok(Command::Edit(change).and(shown))
    }))
}

fn filled_in(deck: &Deck, index: usize, form: &Form) -> Result<SidePlan, Problem> {
    let copies = |name| {
        let items = split_list(form.value(name), ';');
        items.into_iter().map(Copies::parse).collect()
    };
    let plan = SidePlan {
        name: form.required("name")?.into(),
        seat: form.optional("seat").map(Seat::parse).transpose()?,
        bring_in: copies("in"),
        take_out: copies("out"),
    };
    let mut others = deck
        .plans
        .iter()
        .enumerate()
        .filter(|(own, _)| *own != index);
    if others.any(|(_, other)| fold(&other.name) == fold(&plan.name)) {
        return Err(Problem::new("another plan has that name"));
    }
    plan.leaving(&deck.cards)?;
    Ok(plan)
}
