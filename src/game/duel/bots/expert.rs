//! The `expert` bot: it has the engine play out lines of its turn, and takes the one that stands best.
//!
//! It thinks on a copy of the game whose hidden cards are dealt anew. From there it tries every move,
//! keeps the few best positions, tries every move from those, and so on. With 3 mana, a 3/2 on its
//! board and "damage 2" in hand, against a 4/5: the spell and the attack each look poor alone, both
//! stay among the few, and the second step finds that together they kill. The best ends of the turn
//! then meet the opponent's reply, and it plays the best of those until a card is drawn or a move
//! comes out otherwise than it did in thought.

use rand::Rng;
use smallvec::SmallVec;

use super::attack::attack;
use super::bot::Bot;
use super::instinct::Instinct;
use super::spend::Planner;
use super::standing::Scale;
use crate::game::cards;
use crate::game::choice::{Aim, Move, Offer, Pick, Player};
use crate::game::event::Sink;
use crate::game::pile::CardId;
use crate::game::side::Side;
use crate::game::state::{Game, Source};
use crate::stats::Generator;

/// The positions that are followed at each step, and the ends of the turn that meet a reply.
const WIDTH: usize = 4;
const FINALISTS: usize = 4;
/// The weight of how an end of the turn stands by itself, beside how it stands after the reply.
const BEFORE_REPLY: f32 = 0.6;
/// The most moves in a line, and the most ways to answer one move's questions.
const MOST_STEPS: usize = 24;
const MOST_ANSWERS: usize = 24;
/// A turn's work, in cards copied, after which `race` ends it. Only huge games get there.
const WORK_A_TURN: usize = 400_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Make(Move, Answers),
    /// The attacks of the `trade` bot, which gets several minions onto one target in a single step.
    Trade,
}

impl Step {
    fn take(self, game: &mut Game, sink: &mut impl Sink) -> Option<Answers> {
        match self {
            Self::Make(chosen, mut answers) => {
                game.make(chosen, &mut answers, sink);
                answers.following()
            }
            Self::Trade => {
                attack(Bot::Trade, game, sink);
                None
            }
        }
    }
}

/// Which option to take at each of a move's first targets and offers. It learns how many there
/// were, so that all can be tried without knowing what the card does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Answers {
    taken: [u8; 3],
    options: [u8; 3],
    asked: usize,
}

impl Answers {
    /// `None` past the last wheel, and for a question to the opponent.
    fn among(&mut self, game: &Game, options: usize) -> Option<usize> {
        if game.active != game.whose_turn() {
            return None;
        }
        *self.options.get_mut(self.asked)? = options.min(MOST_ANSWERS) as u8;
        self.asked += 1;
        Some(self.taken[self.asked - 1].into())
    }

    /// The next to try, counted as an odometer does.
    fn following(self) -> Option<Self> {
        let wheel = (0..self.asked).rfind(|&wheel| self.taken[wheel] + 1 < self.options[wheel])?;
        let mut next = Self::default();
        next.taken[..=wheel].copy_from_slice(&self.taken[..=wheel]);
        next.taken[wheel] += 1;
        Some(next)
    }
}

impl Player for Answers {
    fn pick(&mut self, game: &Game, pick: &Pick) -> Option<CardId> {
        Instinct::new(Bot::Race).pick(game, pick)
    }

    fn accepts(&mut self, game: &Game, offer: Offer) -> bool {
        match self.among(game, 2) {
            Some(taken) => taken == 1,
            None => Instinct::new(Bot::Trade).accepts(game, offer),
        }
    }

    fn aim(&mut self, game: &Game, source: Source, steps: &[cards::Step]) -> Option<Aim> {
        let aims = game.aims(source, &steps[0].action);
        match self.among(game, aims.len()) {
            Some(taken) => aims.get(taken).copied(),
            None => Instinct::new(Bot::Trade).aim(game, source, steps),
        }
    }
}

/// A step of some line: what it follows, and how the player then stands.
#[derive(Clone, Copy, Debug)]
struct Node {
    after: usize,
    step: Step,
    standing: f32,
    digest: u64,
}

/// A position that is still being followed.
struct Branch<'a> {
    game: Game<'a>,
    node: Node,
    /// Its standing, with what its mana might yet buy.
    rank: f32,
}

pub struct Expert<'a> {
    scale: Scale,
    guess: Game<'a>,
    trial: Game<'a>,
    /// The branches being followed, those that come next, and buffers for more.
    branches: Vec<(usize, Game<'a>)>,
    sprouts: Vec<Branch<'a>>,
    spare: Vec<Game<'a>>,
    /// All lines, as a tree. The first is the position as it is.
    nodes: Vec<Node>,
    moves: Vec<Move>,
    planner: Planner,
    work: usize,
}

type Line = SmallVec<[Node; 12]>;

impl<'a> Expert<'a> {
    pub fn new(game: &Game<'a>) -> Self {
        Self {
            scale: Scale::new(game),
            guess: game.blank(),
            trial: game.blank(),
            branches: Vec::new(),
            sprouts: Vec::new(),
            spare: Vec::new(),
            nodes: Vec::new(),
            moves: Vec::new(),
            planner: Planner::default(),
            work: 0,
        }
    }

    /// Plays the turn, or what is left of it.
    pub fn take_turn(&mut self, game: &mut Game, random: &mut Generator, sink: &mut impl Sink) {
        self.work = 0;
        'thinking: while !game.is_over() && !sink.has_left() {
            self.guess_at(game, random);
            if self.race_wins() {
                return self.planner.take_turn(Bot::Race, game, sink);
            }
            let Some(line) = self.best_line(None) else {
                return self.planner.take_turn(Bot::Race, game, sink);
            };
            for node in &line {
                // Luck may have left the cards as they were in thought, but in other places.
                if matches!(node.step, Step::Make(chosen, _) if !game.is_legal(chosen)) {
                    continue 'thinking;
                }
                let pile = game.me().pile.len();
                node.step.take(game, sink);
                if game.is_over() || game.me().pile.len() != pile || digest(game) != node.digest {
                    continue 'thinking;
                }
            }
            if line.len() < MOST_STEPS {
                return attack_face(game, sink);
            }
        }
    }

    /// Makes a move that somebody else has chosen, with the best targets for it.
    pub fn make(
        &mut self,
        chosen: Move,
        game: &mut Game,
        random: &mut Generator,
        sink: &mut impl Sink,
    ) {
        self.work = 0;
        self.guess_at(game, random);
        let best = self
            .best_line(Some(chosen))
            .and_then(|line| line.first().copied());
        best.map_or(Step::Make(chosen, Answers::default()), |node| node.step)
            .take(game, sink);
    }

    fn guess_at(&mut self, game: &Game, random: &mut Generator) {
        self.guess.copy_from(game);
        self.guess.redeal_hidden(game.active, random.next_u64());
    }

    /// Whether the cards in hand and on the board simply add up to a win, however many they are.
    fn race_wins(&mut self) -> bool {
        self.trial.copy_from(&self.guess);
        self.planner.take_turn(Bot::Race, &mut self.trial, &mut ());
        self.trial.finish().winner == Some(self.guess.active)
            && self.trial.me().pile.len() == self.guess.me().pile.len()
    }

    /// `None` once the turn's work is spent.
    fn best_line(&mut self, first: Option<Move>) -> Option<Line> {
        self.grow(first)?;
        let mut ends: SmallVec<[usize; 64]> =
            (usize::from(first.is_some())..self.nodes.len()).collect();
        ends.sort_by(|&a, &b| self.nodes[b].standing.total_cmp(&self.nodes[a].standing));
        ends.truncate(FINALISTS);
        let mut best = (f32::NEG_INFINITY, *ends.first()?);
        if ends.len() > 1 {
            for end in ends {
                let worth = BEFORE_REPLY * self.nodes[end].standing + self.after_reply(end);
                if worth > best.0 {
                    best = (worth, end);
                }
            }
        }
        Some(self.line_to(best.1))
    }

    fn line_to(&self, end: usize) -> Line {
        let back = std::iter::successors(Some(end), |&node| Some(self.nodes[node].after));
        let mut line: Line = back
            .take_while(|&node| node > 0)
            .map(|node| self.nodes[node])
            .collect();
        line.reverse();
        line
    }

    /// Fills the tree of lines.
    fn grow(&mut self, mut first: Option<Move>) -> Option<()> {
        self.nodes.clear();
        self.nodes.push(Node {
            after: 0,
            step: Step::Trade,
            standing: self.scale.in_turn(&self.guess),
            digest: digest(&self.guess),
        });
        let mut root = self.spare.pop().unwrap_or_else(|| self.guess.blank());
        root.copy_from(&self.guess);
        self.branches.push((0, root));
        for _ in 0..MOST_STEPS {
            while let Some((node, game)) = self.branches.pop() {
                if !game.is_over() && self.work < WORK_A_TURN {
                    self.branch_out(node, &game, first.take());
                }
                self.spare.push(game);
            }
            for Branch { game, node, .. } in self.sprouts.drain(..) {
                self.branches.push((self.nodes.len(), game));
                self.nodes.push(node);
            }
            if self.branches.is_empty() {
                break;
            }
        }
        self.spare
            .extend(self.branches.drain(..).map(|(_, game)| game));
        (self.work < WORK_A_TURN).then_some(())
    }

    fn branch_out(&mut self, node: usize, game: &Game, only: Option<Move>) {
        let mut moves = std::mem::take(&mut self.moves);
        moves.clear();
        moves.extend(only);
        if only.is_none() {
            // What a guessed draw brings is not to be counted on.
            let (hand, now) = (&self.guess.me().hand, &game.me().hand);
            let has_drawn = game.me().pile.len() != self.guess.me().pile.len();
            game.list_moves(
                |card| !has_drawn || hand.contains(&card) || !now.contains(&card),
                &mut moves,
            );
            moves.retain(|&chosen| {
                !matches!(chosen, Move::Attack(_, Aim::Face)) && !game.repeats(chosen)
            });
            let has_cards = moves
                .iter()
                .any(|&chosen| !matches!(chosen, Move::Attack(..)));
            let can_hit = game.me().face_damage() > 0 && !game.foe().has_taunt();
            // Every line ends with that attack; it comes earlier only to come before a card.
            moves.extend((has_cards && can_hit).then_some(Move::AttackWithAll));
            if game.me().has_attacker() && !game.foe().board.is_empty() {
                self.try_step(node, game, Step::Trade);
            }
        }
        for &chosen in &moves {
            let mut answers = Some(Answers::default());
            for _ in 0..MOST_ANSWERS {
                let Some(next) = answers else { break };
                answers = self.try_step(node, game, Step::Make(chosen, next));
            }
        }
        self.moves = moves;
    }

    /// Keeps the position that a step leads to, if it is new and among the best.
    fn try_step(&mut self, after: usize, game: &Game, step: Step) -> Option<Answers> {
        let cards = |side: &Side| side.hand.len() + 4 * side.board.len() + side.pile.len() / 16;
        self.work += 16 + game.sides.iter().map(cards).sum::<usize>();
        self.trial.copy_from(game);
        let following = step.take(&mut self.trial, &mut ());
        let standing = self.scale.in_turn(&self.trial);
        let rank = standing + self.scale.promise(&self.trial);
        let place = self.sprouts.partition_point(|other| other.rank >= rank);
        if place >= WIDTH {
            return following;
        }
        let digest = digest(&self.trial);
        let known = self
            .sprouts
            .iter()
            .map(|branch| &branch.node)
            .chain(&self.nodes);
        if { known }.all(|node| node.digest != digest) {
            let buffer = match self.sprouts.len() == WIDTH {
                true => self.sprouts.pop().map(|worst| worst.game),
                false => self.spare.pop(),
            };
            let game = std::mem::replace(
                &mut self.trial,
                buffer.unwrap_or_else(|| self.guess.blank()),
            );
            let node = Node {
                after,
                step,
                standing,
                digest,
            };
            self.sprouts.insert(place, Branch { game, node, rank });
        }
        following
    }

    /// How the player stands after a line and the worse of the opponent's two ways to attack.
    fn after_reply(&mut self, end: usize) -> f32 {
        let (line, player) = (self.line_to(end), self.guess.active);
        let mut worst = f32::INFINITY;
        for bot in [Bot::Trade, Bot::Face] {
            let (game, sink) = (&mut self.trial, &mut ());
            game.copy_from(&self.guess);
            for node in &line {
                node.step.take(game, sink);
            }
            attack_face(game, sink);
            game.end_turn(&mut Instinct::new(bot), sink);
            if !game.is_over() {
                game.begin_turn(sink);
                game.draw_for_turn(&mut Instinct::new(bot), sink);
            }
            if !game.is_over() {
                attack(bot, game, sink);
            }
            worst = worst.min(self.scale.before_turn(game, player));
        }
        worst
    }
}

fn attack_face(game: &mut Game, sink: &mut impl Sink) {
    if !game.is_over() && !game.foe().has_taunt() && game.me().face_damage() > 0 {
        game.make(Move::AttackWithAll, &mut Instinct::new(Bot::Face), sink);
    }
}

/// Tells positions apart by all that the active player sees of them, in whatever order it lies.
fn digest(game: &Game) -> u64 {
    let mix = |word: u64| {
        (word ^ word >> 29)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
            .rotate_left(31)
            .wrapping_mul(0xBF58_476D_1CE4_E5B9)
    };
    let mut sum = game.me().hand.iter().fold(0, |sum: u64, &card| {
        sum.wrapping_add(mix(u64::from(card) + 1))
    });
    for side in &game.sides {
        let status = &side.status;
        let counts = [
            status.health as usize,
            status.mana as usize,
            status.coin.into(),
            side.play.len(),
            side.pile.len(),
            side.hand.len(),
        ];
        sum = counts
            .iter()
            .fold(sum, |sum, &count| mix(sum ^ count as u64));
        for minion in &side.board {
            let stats = u64::from(minion.attack) << 32 | u64::from(minion.health);
            let rest = u64::from(minion.card) << 32
                | u64::from(minion.keywords.0) << 8
                | u64::from(minion.attacks);
            sum = sum.wrapping_add(mix(mix(stats) ^ rest));
        }
    }
    sum
}
