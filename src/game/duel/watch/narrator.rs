//! Events as plain sentences.

use super::table::{Marks, table};
use crate::deck::Keyword;
use crate::game::duel::state::Minion;
use crate::game::duel::{Event, Game, Match, Sink};
use crate::game::seat::CardId;
use crate::game::view::{Moment, Step, StepKind, Watched};
use crate::syntax::{listed, plural};

/// Past so many steps only the turns and the end are told.
const MOST_STEPS: usize = 20_000;

pub struct Narrator<'a> {
    log: Vec<Step>,
    moment: Moment,
    /// The last step up to the moment, the game after it, and the cards in it.
    shown: (usize, Game<'a>, Marks),
    marks: Marks,
    /// Events of one kind in a row, which share a sentence, and their subjects so far.
    run: Option<Run>,
    subjects: [Names; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Run {
    Draws,
    Burns,
    Deaths,
    Attackers,
}

/// Names in the order in which they first came, each with its count.
#[derive(Default)]
struct Names {
    listed: Vec<(String, usize)>,
    total: usize,
}

impl Names {
    fn add(&mut self, name: &str) {
        const MOST_LISTED: usize = 8;
        self.total += 1;
        match self.listed.iter().position(|(known, _)| known == name) {
            Some(place) => self.listed[place].1 += 1,
            None if self.listed.len() < MOST_LISTED => self.listed.push((name.to_owned(), 1)),
            None => {}
        }
    }

    /// "Imp, Wolf ×2 and Ogre".
    fn words(&self) -> String {
        let word = |(name, count): &(String, usize)| {
            if *count > 1 {
                format!("{name} ×{count}")
            } else {
                name.clone()
            }
        };
        let mut words: Vec<String> = self.listed.iter().map(word).collect();
        let others = self.total - self.listed.iter().map(|(_, count)| count).sum::<usize>();
        words.extend((others > 0).then(|| format!("{others} more")));
        if words.is_empty() {
            "nothing".into()
        } else {
            listed(words)
        }
    }
}

impl<'a> Narrator<'a> {
    pub fn new(duel: &'a Match, moment: Moment) -> Self {
        let shown = (0, Game::new(duel), Marks::default());
        Self {
            log: Vec::new(),
            moment,
            shown,
            marks: Marks::default(),
            run: None,
            subjects: Default::default(),
        }
    }

    pub fn watched(self) -> Watched {
        let (shown, game, marks) = &self.shown;
        Watched {
            shown: *shown,
            table: table(game, marks),
            log: self.log,
        }
    }

    /// The kind of step and its sentence, or nothing if the event is told as part of another.
    fn tell(&mut self, game: &Game, event: Event) -> Option<(StepKind, String)> {
        let (me, foe) = (&game.me().army.name, &game.foe().army.name);
        let card = |card: CardId| game.me().spec(card).name.as_str();
        let health = |player: usize| game.sides[player].gauges.health.max(0);
        Some(match event {
            Event::Dealt { player, mulligans } => (StepKind::Draw, dealt(game, player, mulligans)),
            Event::TurnBegan => {
                let mana = game.me().gauges.mana;
                (
                    StepKind::Turn,
                    format!(
                        "Turn {}: {me}, with {} health and {mana} mana.",
                        game.turn,
                        health(game.active)
                    ),
                )
            }
            Event::Drew(drawn) => {
                self.marks.cards.push(drawn);
                self.subjects[0].add(card(drawn));
                (
                    StepKind::Draw,
                    format!("{me} draws {}.", self.subjects[0].words()),
                )
            }
            Event::Found(found) => {
                self.marks.cards.extend(found);
                (
                    StepKind::Draw,
                    format!(
                        "{me} looks through the pile and finds {}.",
                        found.map_or("nothing", card)
                    ),
                )
            }
            Event::Burned(lost) => {
                self.subjects[0].add(card(lost));
                (
                    StepKind::Loss,
                    format!(
                        "{me} has a full hand and loses {}.",
                        self.subjects[0].words()
                    ),
                )
            }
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
            Event::SpentCoin => (
                StepKind::Play,
                format!("{me} spends the Coin for one more mana."),
            ),
            Event::Played(played) => (StepKind::Play, self.played(game, played)),
            Event::Fought { attacker, defender } => {
                (StepKind::Attack, self.fought(game, attacker, defender))
            }
            Event::Charged(minion, strikes) => {
                self.marks.minions.push((game.active, minion.id));
                self.subjects[0].add(&format!(
                    "{}{}",
                    card(minion.card),
                    if strikes > 1 { " (twice)" } else { "" }
                ));
                return None;
            }
            Event::HitFace(damage) => {
                let (attackers, left) = (self.subjects[0].words(), health(game.waiting()));
                let verb = if self.subjects[0].total == 1 {
                    "hits"
                } else {
                    "hit"
                };
                (
                    StepKind::Attack,
                    format!("{attackers} {verb} {foe} for {damage}, leaving {left}."),
                )
            }
            Event::BurnedFace { source, damage } => (
                StepKind::Attack,
                format!(
                    "{} deals {damage} damage to {foe}, leaving {}.",
                    card(source),
                    health(game.waiting())
                ),
            ),
            Event::Struck {
                source,
                target,
                damage,
            } => {
                let (source, owner) = (card(source), game.waiting());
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
                minions,
                damage,
            } => (
                StepKind::Attack,
                self.swept(game, card(source), minions, damage),
            ),
            Event::Died { player, minion } => (StepKind::Loss, self.died(game, player, minion)),
            Event::Healed { player, amount } => {
                let name = &game.sides[player].army.name;
                (
                    StepKind::Play,
                    format!("{name} heals {amount}, rising to {}.", health(player)),
                )
            }
            Event::Buffed { source, target } => {
                let (name, after) = (
                    self.mention(game, game.active, target),
                    now(game, game.active, target),
                );
                (
                    StepKind::Play,
                    format!(
                        "{} raises {name} to {}/{}.",
                        card(source),
                        after.attack,
                        after.health
                    ),
                )
            }
            Event::Ramped(mana) => (
                StepKind::Play,
                format!("{me} will have {mana} more mana each turn."),
            ),
            Event::TurnEnded if self.did_nothing(game) => (StepKind::Play, format!("{me} passes.")),
            Event::TurnEnded => return None,
            Event::Ended => (StepKind::End, ending(game)),
        })
    }

    fn did_nothing(&self, game: &Game) -> bool {
        let mut turn = self
            .log
            .iter()
            .rev()
            .take_while(|step| step.turn == game.turn);
        !game.is_over() && !turn.any(|step| matches!(step.kind, StepKind::Play | StepKind::Attack))
    }

    /// Marks the minion, and names it with its stats.
    fn mention(&mut self, game: &Game, owner: usize, minion: Minion) -> String {
        self.marks.minions.push((owner, minion.id));
        format!(
            "{} ({}/{})",
            game.sides[owner].spec(minion.card).name,
            minion.attack,
            minion.health
        )
    }

    fn played(&mut self, game: &Game, card: CardId) -> String {
        let (me, spec) = (game.me(), game.me().spec(card));
        let price = if spec.cost == 0 {
            "free".into()
        } else {
            format!("{} mana", spec.cost)
        };
        let Some(body) = spec.body else {
            return format!("{} casts {} for {price}.", me.army.name, spec.name);
        };
        self.marks.minions.push((game.active, me.gauges.plays));
        let keywords: String = body
            .keywords
            .iter()
            .map(|keyword| format!(", {}", keyword.name()))
            .collect();
        format!(
            "{} plays {} ({}/{}{keywords}) for {price}.",
            me.army.name, spec.name, body.attack, body.health
        )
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
                .minions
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
        self.subjects[player].add(&game.sides[player].spec(minion.card).name);
        let losers = [game.waiting(), game.active]
            .into_iter()
            .filter(|&player| self.subjects[player].total > 0);
        let loss = |player: usize| {
            format!(
                "{} loses {}",
                game.sides[player].army.name,
                self.subjects[player].words()
            )
        };
        losers.map(loss).collect::<Vec<_>>().join("; ") + "."
    }
}

impl Sink for Narrator<'_> {
    fn note(&mut self, game: &Game, event: Event) {
        if self.log.len() >= MOST_STEPS && !matches!(event, Event::TurnBegan | Event::Ended) {
            return;
        }
        let (run, player) = match event {
            Event::Drew(_) => (Some(Run::Draws), game.active),
            Event::Burned(_) => (Some(Run::Burns), game.active),
            Event::Died { .. } => (Some(Run::Deaths), game.active),
            Event::Charged(..) | Event::HitFace(_) => (Some(Run::Attackers), game.active),
            Event::Dealt { player, .. } | Event::Healed { player, .. } => (None, player),
            Event::Ended => (None, game.finish().winner.unwrap_or(game.active)),
            _ => (None, game.active),
        };
        if run.is_none() || run != self.run {
            (self.marks, self.subjects) = (
                Marks {
                    player,
                    ..Marks::default()
                },
                Default::default(),
            );
        } else if run != Some(Run::Attackers) {
            self.log.pop();
        }
        self.run = run.filter(|_| !matches!(event, Event::HitFace(_)));
        let Some((kind, text)) = self.tell(game, event) else {
            return;
        };
        let step = self.log.len();
        self.log.push(Step {
            turn: game.turn,
            player,
            kind,
            text,
        });
        if match self.moment {
            Moment::Step(wanted) => step <= wanted,
            Moment::EndOfTurn(turn) => game.turn <= turn,
        } {
            self.shown.0 = step;
            self.shown.1.copy_from(game);
            self.shown.2.clone_from(&self.marks);
        }
    }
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

fn dealt(game: &Game, player: usize, mulligans: u32) -> String {
    let side = &game.sides[player];
    let by_cost = |cards: &[CardId]| {
        let (mut cards, mut names) = (cards.to_vec(), Names::default());
        cards.sort_by_key(|&card| (side.spec(card).cost, card));
        cards
            .iter()
            .for_each(|&card| names.add(&side.spec(card).name));
        names
    };
    let mut hand = by_cost(&side.cards.hand);
    if side.gauges.coin {
        hand.add("the Coin");
    }
    let mulligans = match mulligans {
        0 => String::new(),
        _ if !side.replaced.is_empty() => {
            format!(", throws back {},", by_cost(&side.replaced).words())
        }
        count => format!(", takes {}", plural(count, "mulligan")),
    };
    format!(
        "{} goes {}{mulligans} and starts with {}.",
        side.army.name,
        game.seat(player).name(),
        hand.words()
    )
}

fn ending(game: &Game) -> String {
    let turn = game.turn;
    match game
        .finish()
        .winner
        .map(|winner| (&game.sides[winner], &game.sides[1 - winner]))
    {
        Some((winner, loser)) if loser.gauges.decked_out => {
            format!(
                "{} wins on turn {turn}: {} ran out of cards.",
                winner.army.name, loser.army.name
            )
        }
        Some((winner, _)) => {
            format!(
                "{} wins on turn {turn} with {} health left.",
                winner.army.name, winner.gauges.health
            )
        }
        None if game.me().has_lost() => format!("Both players fall on turn {turn}: a draw."),
        None => format!("Nobody has won after {}: a draw.", plural(turn, "turn")),
    }
}
