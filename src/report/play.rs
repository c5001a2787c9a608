//! One game as a transcript.

use serde_json::{Value, json};

use super::{Report, Table};
use crate::deck::{Deck, Pays, Seat};
use crate::game::duel::Match;
use crate::game::view::{CardView, Die, Face, Player, Step, StepKind, Watched};

/// A solitaire game, up to the step that is shown.
pub fn solitaire(deck: &Deck, seat: Seat, seed: u64, index: u64, watched: &Watched) -> Report {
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
            .extend(equation.snags.iter().map(ToString::to_string));
    }
    add_game(&mut report, deck, index, watched);
    report
}

/// A duel, up to the step that is shown.
pub fn duel(decks: [&Deck; 2], duel: &Match, seed: u64, index: u64, watched: &Watched) -> Report {
    let mut report = super::duel::about(decks, duel, seed);
    let [a, b] = duel.names();
    report.blocks.clear();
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
    let step_json = |step: &Step| json!({ "turn": step.turn, "player": step.player, "kind": kind_name(step.kind), "text": step.text });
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

fn player_json(deck: &Deck, player: &Player) -> Value {
    let names = |cards: &[CardView]| {
        cards
            .iter()
            .map(|card| card.name.clone())
            .collect::<Vec<_>>()
    };
    let die = |die: &Die| {
        let face = match die.face {
            Face::Basic => "basic",
            Face::Class => "class",
            Face::Power => "power",
        };
        json!({ "type": deck.rules.dice_types[die.kind].name, "face": face, "spent": die.spent })
    };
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
