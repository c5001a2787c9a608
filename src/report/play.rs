//! One game as a transcript.

use serde_json::{Value, json};

use super::{Cell, Report, Table, json};
use crate::deck::{Deck, Pays, Seat};
use crate::game::duel::Match;
use crate::game::kept::{Kept, Mode};
use crate::game::view::{CardView, Die, Player, Step, StepKind, Watched};
use crate::lab::duel::pair;
use crate::lab::seat::{Review, Slip};
use crate::stats::Figure;
use crate::syntax::{Problem, plural};

/// A game, up to the step that is shown.
pub fn game(kept: &Kept<&Deck>, watched: &Watched) -> Result<Report, Problem> {
    let Kept {
        deck, seed, index, ..
    } = *kept;
    Ok(match kept.mode {
        Mode::Solitaire { seat, .. } => solitaire(deck, seat, seed, index, watched),
        Mode::Duel { opponent, bots } => duel(
            [deck, opponent],
            &pair(deck, opponent, bots)?,
            seed,
            index,
            watched,
        ),
    })
}

fn solitaire(deck: &Deck, seat: Seat, seed: u64, index: u64, watched: &Watched) -> Report {
    let mut report = Report::about(deck);
    report.assume("seat", seat.name());
    report.assume("seed", seed);
    let going = if deck.rules.pays == Pays::Dice {
        String::new()
    } else {
        format!(", going {}", seat.name())
    };
    report.line(format!(
        "{}, solitaire{going} (seed {seed}, game {index})",
        deck.name
    ));
    if let Ok(equation) = crate::dice::equation(deck) {
        report
            .warnings
            .extend(equation.snags.iter().map(|snag| snag.text.clone()));
    }
    add_game(&mut report, deck, index, watched);
    report
}

fn duel(decks: [&Deck; 2], duel: &Match, seed: u64, index: u64, watched: &Watched) -> Report {
    let mut report = super::duel::about(decks, duel, seed);
    let [a, b] = duel.names();
    report.assume(
        "seat",
        if index.is_multiple_of(2) {
            Seat::First
        } else {
            Seat::Second
        }
        .name(),
    );
    report.line(format!("{a} against {b} (seed {seed}, game {index})"));
    add_game(&mut report, decks[0], index, watched);
    report
}

/// The steps as rows, for a spreadsheet.
fn steps_table(watched: &Watched) -> Table {
    let mut table = Table::new(["turn", "player", "kind", "text"]);
    for step in shown(watched) {
        let player = watched
            .table
            .players
            .get(step.player)
            .map_or("", |player| &player.name);
        table.row([
            &step.turn.to_string(),
            player,
            kind_name(step.kind),
            &step.text,
        ]);
    }
    table
}

fn shown(watched: &Watched) -> impl Iterator<Item = &Step> {
    watched.log.iter().take(watched.shown + 1)
}

fn add_game(report: &mut Report, deck: &Deck, index: u64, watched: &Watched) {
    for (place, step) in shown(watched).enumerate() {
        match step.kind {
            StepKind::Turn | StepKind::End => report.paragraph(&step.text),
            _ if place == 0 => report.paragraph(&step.text),
            _ if step.turn == 0 => report.line(&step.text),
            _ => report.line(format!("  {}", step.text)),
        }
    }
    if let Some(prompt) = watched
        .prompt
        .as_ref()
        .filter(|_| watched.shown + 1 == watched.log.len())
    {
        report.paragraph("The game waits here for your move.");
        let options = prompt
            .options
            .iter()
            .map(|option| option.entry.words.as_str());
        report.set("legal", options.collect::<Vec<_>>());
    }
    let turns = shown(watched).last().map_or(0, |step| step.turn);
    report.sheets.push(steps_table(watched));
    report.assume("turn", turns);
    report.set("index", index);
    report.set("turns", turns);
    report.set("steps", shown(watched).map(step_json).collect::<Vec<_>>());
    report.set(
        "players",
        watched
            .table
            .players
            .iter()
            .map(|player| player_json(deck, player))
            .collect::<Vec<_>>(),
    );
}

fn step_json(step: &Step) -> Value {
    let facts = &step.facts;
    json!({
        "turn": step.turn, "player": step.player, "kind": kind_name(step.kind), "text": step.text,
        "action": facts.action, "cards": facts.cards, "targets": facts.targets, "amount": facts.amount,
        "from": facts.places.map(|[from, _]| from), "to": facts.places.map(|[_, to]| to),
    })
}

/// A sentence for each costly move, and one on what the costs are.
pub fn review_lines(deck: &Deck, review: &Review) -> Vec<String> {
    let Review {
        stake,
        moves,
        slips,
    } = review;
    if slips.is_empty() {
        let moves = plural(*moves, "move");
        return vec![format!(
            "Of your {moves}, none was found to lower the chance of {stake} by more than its margin."
        )];
    }
    let line = |slip: &Slip| {
        let when = match slip.turn {
            0 => "the deal".to_owned(),
            turn => format!("{} {turn}", deck.rules.turn_word()),
        };
        let cost = Cell::change(Figure::blend([(-1.0, slip.cost)]));
        format!(
            "{} {}, {when}: {}. Better: {}.",
            cost.value(),
            cost.margin(),
            slip.made,
            slip.better
        )
    };
    let unit = format!("In points of the chance of {stake}.");
    slips.iter().map(line).chain([unit]).collect()
}

pub fn add_review(report: &mut Report, deck: &Deck, review: &Review) {
    report.paragraph("The moves that cost the most");
    for line in review_lines(deck, review) {
        report.wrapped(line, ["  ", "    "]);
    }
    let slip = |slip: &Slip| {
        let own = json!({ "move": slip.number + 1, "turn": slip.turn, "made": slip.made, "better": slip.better });
        json::merged([own, json::named("cost", slip.cost)])
    };
    report.set("review", review.slips.iter().map(slip).collect::<Vec<_>>());
}

fn player_json(deck: &Deck, player: &Player) -> Value {
    let names = |cards: &[CardView]| {
        cards
            .iter()
            .map(|card| card.name.clone())
            .collect::<Vec<_>>()
    };
    let die = |die: &Die| json!({ "type": deck.rules.dice_types[die.kind].name, "face": die.face.name(), "spent": die.spent });
    json!({
        "name": player.name, "health": player.health.map(|(now, _)| now), "mana": player.mana.map(|(_, total)| total),
        "dice": player.dice.iter().map(die).collect::<Vec<_>>(), "hand": names(&player.hand),
        "board": names(&player.board), "pile": player.pile, "discarded": player.discarded, "prizes": player.prizes,
    })
}

fn kind_name(kind: StepKind) -> &'static str {
    match kind {
        StepKind::Turn => "turn",
        StepKind::Draw => "draw",
        StepKind::Play => "play",
        StepKind::Attack => "attack",
        StepKind::Loss => "loss",
        StepKind::End => "end",
    }
}
