//! The sentences of combat.

use super::words::{Names, Telling, does};
use crate::deck::{Keyword, Keywords};
use crate::game::cards::Deed;
use crate::game::event::Event;
use crate::game::minion::Minion;
use crate::game::pile::CardId;
use crate::game::state::Game;
use crate::game::triggers::MOST_TRIGGERS;
use crate::game::view::StepKind;
use crate::syntax::effect::Change;
use crate::syntax::{listed, plural};

impl Telling {
    /// Nothing for an event that is no part of combat, or is told as part of another.
    pub fn combat(&mut self, game: &Game, event: Event) -> Option<(StepKind, String)> {
        let (me, foe) = (&game.me().table.name, &game.foe().table.name);
        let card = |card: CardId| game.me().spec(card).name.as_str();
        let health = |player: usize| game.sides[player].status.health.max(0);
        Some(match event {
            Event::Fatigued(damage) => (
                StepKind::Loss,
                format!(
                    "{me} has no card to draw and takes {damage} fatigue, falling to {}.",
                    health(game.active)
                ),
            ),
            Event::DeckedOut => (
                StepKind::Loss,
                format!("{me} has too few cards left to draw."),
            ),
            Event::Fought { attacker, defender } => {
                (StepKind::Attack, self.fought(game, attacker, defender))
            }
            Event::Charged(minion, strikes) => {
                self.marks.ids.push((game.active, minion.id));
                self.names[0].add(&format!(
                    "{}{}",
                    card(minion.card),
                    if strikes > 1 { " (twice)" } else { "" }
                ));
                return None;
            }
            Event::HitFace(damage) => {
                let (attackers, left) = (self.names[0].words(), health(game.waiting()));
                let verb = if self.names[0].total == 1 {
                    "hits"
                } else {
                    "hit"
                };
                (
                    StepKind::Attack,
                    format!("{attackers} {verb} {foe} for {damage}, leaving {left}."),
                )
            }
            Event::BurnedFace {
                source,
                player,
                damage,
            } => (
                StepKind::Attack,
                format!(
                    "{} deals {damage} damage to {}, leaving {}.",
                    card(source),
                    game.sides[player].table.name,
                    health(player)
                ),
            ),
            Event::Struck {
                source,
                player,
                target,
                damage,
            } => {
                let (source, owner) = (card(source), player);
                let (name, fate) = (self.mention(game, owner, target), fate(game, owner, target));
                let text = match (damage, fate) {
                    (None, _) => format!("{source} destroys {name}."),
                    (Some(damage), None) => format!("{source} deals {damage} damage to {name}."),
                    (Some(damage), Some(fate)) => {
                        format!("{source} deals {damage} damage to {name}, which {fate}.")
                    }
                };
                (StepKind::Attack, text)
            }
            Event::Swept {
                source,
                aims,
                damage,
            } => {
                let minions = aims.iter().filter_map(|&aim| game.locate(aim).1).count() as u32;
                (
                    StepKind::Attack,
                    self.swept(game, card(source), minions, damage),
                )
            }
            Event::Died { player, minion } => (StepKind::Loss, self.died(game, player, minion)),
            Event::Healed { player, amount } => {
                let name = &game.sides[player].table.name;
                (
                    StepKind::Play,
                    format!("{name} heals {amount}, rising to {}.", health(player)),
                )
            }
            Event::Altered {
                source,
                deed,
                minions,
            } => {
                let text = format!("{} {}.", card(source), self.altered(game, deed, minions));
                (StepKind::Play, text)
            }
            Event::Restated(minions) => (StepKind::Play, self.restated(game, minions)),
            Event::HealthSet { player } => {
                let side = &game.sides[player];
                let text = format!(
                    "{} now has {} health.",
                    side.table.name,
                    side.status.bare_health()
                );
                (StepKind::Play, text)
            }
            Event::Armored(armor) => (
                StepKind::Play,
                format!(
                    "{me} gains {armor} armor, rising to {}.",
                    health(game.active)
                ),
            ),
            Event::LostMana(mana) => (
                StepKind::Loss,
                format!("{} {mana} mana next turn.", does(game, "lose")),
            ),
            Event::LoopCut => (
                StepKind::Loss,
                format!("The chain ends after {MOST_TRIGGERS} triggers, and the rest are dropped."),
            ),
            _ => return None,
        })
    }

    /// Marks the minion, and names it with its stats.
    fn mention(&mut self, game: &Game, owner: usize, minion: Minion) -> String {
        self.marks.ids.push((owner, minion.id));
        format!(
            "{} ({}/{})",
            game.sides[owner].spec(minion.card).name,
            minion.attack,
            minion.health
        )
    }

    /// What a card does to these minions, from its verb on.
    fn altered(&mut self, game: &Game, deed: Deed, minions: &[(usize, Minion)]) -> String {
        let (owner, first) = minions[0];
        let mut names = Names::default();
        for &(owner, minion) in minions {
            names.add(&self.mention(game, owner, minion));
        }
        let (names, after) = (names.words(), now(game, owner, first));
        let (change, is_for_the_turn) = match deed {
            Deed::Change {
                change,
                is_for_the_turn,
            } => (change, is_for_the_turn),
            Deed::Heal(_) if minions.len() == 1 => {
                return format!("heals {names} to {}", after.health);
            }
            Deed::Heal(amount) => return format!("heals {names} by up to {amount}"),
            Deed::Silence => return format!("silences {names}"),
            Deed::Bounce => return format!("sends {names} back to the hand"),
            Deed::Transform(token) => {
                let table = game.sides[owner].table;
                let shape = table
                    .token(token)
                    .map_or("nothing", |card| &table.spec(card).name);
                return format!("turns {names} into {shape}");
            }
            Deed::Damage(_) | Deed::Destroy | Deed::Choose => return format!("picks {names}"),
        };
        let words = match change {
            Change::Buff(0.., 0..) if minions.len() == 1 => {
                format!("raises {names} to {}/{}", after.attack, after.health)
            }
            Change::Buff(attack, health) => format!("gives {names} {attack:+}/{health:+}"),
            Change::SetAttack(attack) => format!("sets the attack of {names} to {attack}"),
            Change::SetHealth(health) => format!("sets the health of {names} to {health}"),
            Change::Give(given) if given.iter().eq([Keyword::Frozen]) => format!("freezes {names}"),
            Change::Give(given) => format!("gives {names} {}", listed_keywords(given)),
            Change::Take(Keywords::ALL) => format!("takes every keyword from {names}"),
            Change::Take(taken) => format!("takes {} from {names}", listed_keywords(taken)),
        };
        words + if is_for_the_turn { " for the turn" } else { "" }
    }

    fn restated(&mut self, game: &Game, minions: &[(usize, Minion)]) -> String {
        let mut changes = Names::default();
        for &(owner, was) in minions {
            self.marks.ids.push((owner, was.id));
            let after = now(game, owner, was);
            let only_in = |one: Minion, other: Minion| {
                Keywords(one.keywords.0 & !other.keywords.0 & Keywords::ALL.0)
            };
            let mut parts = Vec::new();
            if (after.attack, after.health) != (was.attack, was.health) {
                parts.push(format!("is now {}/{}", after.attack, after.health));
            }
            for (verb, keywords) in [
                ("gains", only_in(after, was)),
                ("loses", only_in(was, after)),
            ] {
                if verb == "loses" && keywords.iter().eq([Keyword::Frozen]) {
                    parts.push("thaws".into());
                } else if keywords != Keywords::NONE {
                    parts.push(format!("{verb} {}", listed_keywords(keywords)));
                }
            }
            if parts.is_empty() {
                parts.push("is whole again".into());
            }
            changes.add(&format!(
                "{} {}",
                game.sides[owner].spec(was.card).name,
                listed(parts)
            ));
        }
        changes.words() + "."
    }

    fn fought(&mut self, game: &Game, attacker: Minion, defender: Minion) -> String {
        let (active, waiting) = (game.active, game.waiting());
        let (ours, theirs) = (
            self.mention(game, active, attacker),
            self.mention(game, waiting, defender),
        );
        match (fate(game, waiting, defender), fate(game, active, attacker)) {
            (None, None) => format!("{ours} attacks {theirs}."),
            (Some(fate), None) => format!("{ours} attacks {theirs}, which {fate}."),
            (None, Some(own)) => format!("{ours} attacks {theirs} and {own}."),
            (Some(fate), Some(own)) => {
                format!("{ours} attacks {theirs}, which {fate}, and itself {own}.")
            }
        }
    }

    fn swept(&mut self, game: &Game, source: &str, minions: u32, damage: Option<u32>) -> String {
        for (player, side) in game.sides.iter().enumerate() {
            let dying = side.board.iter().filter(|minion| minion.health == 0);
            self.marks
                .ids
                .extend(dying.map(|minion| (player, minion.id)));
        }
        match (minions, damage) {
            (0, _) => format!("{source} finds no minion to hit."),
            (_, None) => format!("{source} destroys {}.", plural(minions, "minion")),
            (1, Some(damage)) => format!("{source} deals {damage} damage to one minion."),
            (_, Some(damage)) => {
                format!("{source} deals {damage} damage to each of {minions} minions.")
            }
        }
    }

    fn died(&mut self, game: &Game, player: usize, minion: Minion) -> String {
        self.names[player].add(&game.sides[player].spec(minion.card).name);
        let losers = [game.waiting(), game.active]
            .into_iter()
            .filter(|&player| self.names[player].total > 0);
        let loss = |player: usize| {
            format!(
                "{} loses {}",
                game.sides[player].table.name,
                self.names[player].words()
            )
        };
        losers.map(loss).collect::<Vec<_>>().join("; ") + "."
    }
}

fn listed_keywords(keywords: Keywords) -> String {
    listed(keywords.iter().map(Keyword::name))
}

/// The minion as it stands, given how it was.
fn now(game: &Game, owner: usize, was: Minion) -> Minion {
    game.sides[owner]
        .board
        .iter()
        .copied()
        .find(|minion| minion.id == was.id)
        .unwrap_or(was)
}

/// What a blow did to a minion that lives on. Deaths get a step of their own.
fn fate(game: &Game, owner: usize, was: Minion) -> Option<String> {
    let after = now(game, owner, was);
    match after.health {
        0 => None,
        _ if was.has(Keyword::Shield) && !after.has(Keyword::Shield) => {
            Some("loses its shield".into())
        }
        health if health < was.health => Some(format!("drops to {health}")),
        _ => None,
    }
}

pub fn ending(game: &Game) -> String {
    let turn = game.turn;
    match game
        .finish()
        .winner
        .map(|winner| (&game.sides[winner], &game.sides[1 - winner]))
    {
        Some((winner, loser)) if loser.status.decked_out => {
            format!(
                "{} wins on turn {turn}: {} ran out of cards.",
                winner.table.name, loser.table.name
            )
        }
        Some((winner, _)) => {
            format!(
                "{} wins on turn {turn} with {} health left.",
                winner.table.name, winner.status.health
            )
        }
        None if game.me().has_lost() => format!("Both players fall on turn {turn}: a draw."),
        None => format!("Nobody has won after {}: a draw.", plural(turn, "turn")),
    }
}
