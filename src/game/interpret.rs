//! Carries out the steps of a card, and the abilities that they trigger.

use smallvec::SmallVec;

use super::cards::{Ability, Action, Set, Step, Transfer, When};
use super::choice::{Offer, Pick, Player};
use super::event::{Event, Sink};
use super::pile::CardId;
use super::side::{Floating, Glimpse, Permanent};
use super::state::{Game, Source};
use crate::deck::Pays;
use crate::syntax::cost::Faces;
use crate::syntax::effect::{Happening, Place};

/// Triggers nest no deeper, and a turn has no more steps, so that every loop ends.
const MOST_DEPTH: u32 = 16;
const MOST_STEPS: u32 = 20_000;
const MOST_FLOATING: usize = 200;
const MOST_TOKENS: u32 = 100;

type Cards = SmallVec<[CardId; 16]>;

/// What the steps of one line share.
pub struct Line<'l, S> {
    pub player: &'l mut dyn Player,
    pub sink: &'l mut S,
    /// The cards that its later steps draw.
    pub then_draws: u32,
    /// The id of the card that it last put into play.
    pub it: Option<u16>,
}

pub fn draws(steps: &[Step]) -> u32 {
    let drawn = |step: &Step| match step.action {
        Action::Draw(cards) if !step.next_turn => cards,
        _ => 0,
    };
    steps.iter().map(drawn).sum()
}

impl Game<'_> {
    #[inline]
    pub(super) fn carry_out(
        &mut self,
        source: Source,
        steps: &[Step],
        player: &mut dyn Player,
        sink: &mut impl Sink,
    ) {
        let line = &mut Line {
            player,
            sink,
            then_draws: 0,
            it: None,
        };
        for (number, step) in steps.iter().enumerate() {
            if step
                .condition
                .is_some_and(|test| !self.holds(&test, source))
            {
                continue;
            }
            if step.next_turn {
                self.delay(source.card, step);
                continue;
            }
            line.then_draws = draws(&steps[number + 1..]);
            let count = step.each.map_or(1, |each| self.count(&each, source));
            let deeper = step.each.and_then(|_| step.action.deepened(count));
            if let Some(look) = deeper.filter(|_| count > 0) {
                self.act(&look, line);
                continue;
            }
            let (deed, times) = match step.action {
                Action::Affect(deed, ..) => {
                    let (deed, times) = self.extent(source, step, deed, count);
                    (Some(deed), times)
                }
                _ => (None, count),
            };
            for _ in 0..times {
                if self.steps_taken == MOST_STEPS {
                    return;
                }
                self.steps_taken += 1;
                match deed {
                    Some(deed) => {
                        self.affect(source, deed, &steps[number..], line.player, line.sink)
                    }
                    None => self.act(&step.action, line),
                }
            }
        }
    }

    #[cold]
    fn delay(&mut self, card: CardId, step: &Step) {
        let later = Step {
            condition: None,
            next_turn: false,
            ..step.clone()
        };
        self.me_mut().delayed.push((card, later));
    }

    fn act(&mut self, action: &Action, line: &mut Line<impl Sink>) {
        match *action {
            Action::Draw(cards) => self.draw_by_effect(cards, line.sink),
            Action::DrawUpTo(full) => {
                let held = self.me().hand.len() as u32;
                self.draw_by_effect(full.saturating_sub(held), line.sink);
            }
            Action::Move(transfer) => self.move_cards(transfer, false, line),
            Action::Dig { depth, take, rest } => self.dig(depth, take, rest, line),
            Action::Scry { depth, away } => self.scry(depth, away, line),
            Action::Shuffle => self.shuffle(line.sink),
            Action::Add(ref mana, only) => self.add_mana(mana, only, line.sink),
            Action::Ramp(mana) => {
                let status = &mut self.me_mut().status;
                let regained = mana.min(status.forfeited);
                status.forfeited -= regained;
                status.ramp = status
                    .ramp
                    .saturating_add(mana - regained)
                    .min(u32::MAX / 4);
                line.sink.note(self, Event::Ramped(mana));
            }
            Action::Boost(only, faces) => self.boost(only, faces, line.sink),
            Action::Create(count, token, to) => self.create(count, token, to, line),
            Action::Untap(count, only) => {
                let table = self.table();
                self.untap_cards(count, |held| table.fits(only, held.card), line.sink);
            }
            Action::UntapIt => self.untap_cards(1, |held| Some(held.id) == line.it, line.sink),
            Action::ExtraLand(lands) => {
                self.me_mut().status.drops += lands;
                line.sink.note(self, Event::MayDrop(lands));
            }
            Action::StopDraws => self.me_mut().status.draws_stopped = true,
            Action::Stop(only) => self.me_mut().stopped.push(only),
            Action::DiscardRandom(cards) => self.discard_at_random(cards, line),
            Action::LoseMana(mana) => {
                let status = &mut self.me_mut().status;
                status.mana_lost = status.mana_lost.saturating_add(mana);
                line.sink.note(self, Event::LostMana(mana));
            }
            Action::Armor(armor) if self.me().status.health > 0 => {
                self.me_mut().status.gain_armor(armor);
                line.sink.note(self, Event::Armored(armor));
            }
            Action::Opponent(ref action) => {
                let arriving = self.arriving.take();
                self.as_player(self.waiting(), |game| game.act(action, line));
                self.arriving = arriving;
            }
            Action::Nothing | Action::Armor(_) | Action::Affect(..) => {}
            Action::Tapped(_) | Action::Let(..) | Action::SpellDamage(_) => {}
            Action::Cheaper(..) | Action::Dearer(..) => {}
        }
    }

    /// A player who looks ahead cannot know which, and takes the oldest.
    fn discard_at_random(&mut self, cards: u32, line: &mut Line<impl Sink>) {
        for _ in 0..self.me().hand.len().min(cards as usize) {
            let held = if self.is_imagined {
                1
            } else {
                self.me().hand.len()
            };
            let place = self.me_mut().pile.roll(held);
            self.move_one(self.me().hand[place], Place::Hand, Place::Discard, line);
        }
    }

    fn draw_by_effect(&mut self, cards: u32, sink: &mut impl Sink) {
        let status = &mut self.me_mut().status;
        if !status.draws_stopped {
            status.drawn = status.drawn.saturating_add(cards);
            self.draw(cards, sink);
        }
    }

    fn shuffle(&mut self, sink: &mut impl Sink) {
        self.forget_order();
        sink.note(self, Event::Shuffled);
    }

    fn forget_order(&mut self) {
        let me = self.me_mut();
        me.pile.top.retain(|&card| card != me.table.unknown());
        me.pile.shuffle();
    }

    /// Each copy in a place that a transfer could take.
    pub(super) fn movable(&self, transfer: Transfer) -> Cards {
        let me = self.me();
        let fits = |card: &CardId| me.table.fits(transfer.only, *card);
        match transfer.from {
            Place::Hand => me.hand.iter().copied().filter(fits).collect(),
            Place::Discard => me.discard.iter().copied().filter(fits).collect(),
            Place::Play => me.play.iter().map(|held| held.card).filter(fits).collect(),
            _ => me.pile.cards().filter(fits).collect(),
        }
    }

    /// What is given up must be. What is gained may be turned down, unless it is a price.
    pub(super) fn move_cards(
        &mut self,
        transfer: Transfer,
        is_price: bool,
        line: &mut Line<impl Sink>,
    ) {
        let Transfer {
            count, from, to, ..
        } = transfer;
        if from == Place::Top {
            for _ in 0..count {
                let Some(card) = self.lift(line.sink) else {
                    break;
                };
                self.me_mut().status.looks += 1;
                self.move_one(card, from, to, line);
            }
            return;
        }
        if from == Place::Pile {
            self.forget_order();
            let is_real = !self.is_imagined;
            let me = self.me_mut();
            me.status.looks += 1;
            me.pile.knows_prizes |= is_real;
        }
        let is_gain = matches!(from, Place::Pile | Place::Discard)
            || matches!(to, Place::Play | Place::Tapped);
        let mut cards = self.movable(transfer);
        let moved = self.move_some(&mut cards, transfer, is_gain && !is_price, line);
        if from == Place::Pile && moved == 0 {
            line.sink.note(self, Event::FoundNothing);
        }
        if to == Place::Pile {
            self.forget_order();
        }
    }

    /// Has the player move up to a transfer's count of these cards, and says how many went.
    fn move_some(
        &mut self,
        cards: &mut Cards,
        transfer: Transfer,
        may_decline: bool,
        line: &mut Line<impl Sink>,
    ) -> u32 {
        let Transfer {
            count, from, to, ..
        } = transfer;
        let is_ordered = from == Place::Top && to == Place::Top;
        let takes_all = cards.len() <= count as usize && !may_decline && to != Place::Top;
        cards.sort_unstable();
        let mut moved = 0;
        while moved < count && !cards.is_empty() && self.steps_taken < MOST_STEPS {
            self.steps_taken += 1;
            let mut place = cards.len() - 1;
            if !takes_all {
                let mut options = cards.clone();
                options.dedup();
                let pick = Pick {
                    options: &options,
                    from,
                    to,
                    under: if is_ordered { moved as usize } else { 0 },
                    may_decline,
                    then_draws: line.then_draws,
                };
                let picked = self.pick(&pick, line.player, line.sink);
                match cards.iter().position(|&card| Some(card) == picked) {
                    Some(picked) => place = picked,
                    None => break,
                }
            }
            let card = cards.remove(place);
            if is_ordered {
                self.put_under(card, moved as usize);
                line.sink.note(self, Event::Moved { card, from, to });
            } else {
                self.move_one(card, from, to, line);
            }
            moved += 1;
        }
        moved
    }

    /// Puts a card on the pile, under so many of its known top.
    pub(super) fn put_under(&mut self, card: CardId, under: usize) {
        let top = &mut self.me_mut().pile.top;
        top.insert(top.len().saturating_sub(under), card);
    }

    fn move_one(&mut self, card: CardId, from: Place, to: Place, line: &mut Line<impl Sink>) {
        let is_lost = to == Place::Hand && self.hand_room() == 0;
        let entered = self.transfer(card, from, to);
        let event = if is_lost {
            Event::Burned(card)
        } else {
            Event::Moved { card, from, to }
        };
        line.sink.note(self, event);
        if let Some(id) = entered {
            line.it = entered;
            self.announce(card, id, line.player, line.sink);
        }
    }

    /// Lifts the top cards to be looked at. Those that an imagined game cannot know are only counted.
    fn look(&mut self, depth: u32, only: Option<Set>, sink: &mut impl Sink) -> (Cards, bool) {
        let depth = (depth as usize).min(self.cards_left());
        let mut cards: Cards = (0..depth).filter_map(|_| self.lift(sink)).collect();
        let me = self.me_mut();
        me.status.looks += 1;
        cards.retain(|card| *card != me.table.unknown());
        let hidden = (depth - cards.len()) as u32;
        me.glimpses.extend((hidden > 0).then_some(Glimpse {
            cards: hidden,
            only,
        }));
        sink.note(self, Event::Looked(&cards));
        (cards, hidden > 0)
    }

    fn dig(&mut self, depth: u32, take: Transfer, rest: Place, line: &mut Line<impl Sink>) {
        let table = self.table();
        let (looked, has_hidden) = self.look(depth, take.only, line.sink);
        let (mut fitting, mut others): (Cards, Cards) = looked
            .into_iter()
            .partition(|&card| table.fits(take.only, card));
        let moved = self.move_some(&mut fitting, take, true, line);
        if moved == 0 && has_hidden && take.to == Place::Hand {
            self.put(table.unknown(), Place::Hand);
        } else if moved == 0 {
            line.sink.note(self, Event::FoundNothing);
        }
        others.append(&mut fitting);
        for card in others {
            self.move_one(card, Place::Top, rest, line);
        }
        if rest == Place::Pile {
            self.forget_order();
        }
    }

    fn scry(&mut self, depth: u32, away: Place, line: &mut Line<impl Sink>) {
        let (mut cards, _) = self.look(depth, None, line.sink);
        let keep = Transfer {
            count: depth,
            only: None,
            from: Place::Top,
            to: Place::Top,
        };
        let may_decline = matches!(away, Place::Bottom | Place::Discard);
        self.move_some(&mut cards, keep, may_decline, line);
        for card in cards {
            self.move_one(card, Place::Top, away, line);
        }
        let then_draws = line.then_draws;
        if away == Place::Pile && self.offer(Offer::Shuffle { then_draws }, line.player, line.sink)
        {
            self.shuffle(line.sink);
        }
    }

    fn add_mana(&mut self, mana: &[Faces], only: Option<Set>, sink: &mut impl Sink) {
        let has_colours = self.rules.pays == Pays::Lands;
        let me = self.me_mut();
        if !has_colours {
            me.status.mana += mana.len() as u32;
            me.status.mana_total += mana.len() as u32;
        } else if me.floating.len() < MOST_FLOATING {
            me.floating
                .extend(mana.iter().map(|&faces| Floating { faces, only }));
        }
        sink.note(self, Event::Added(mana));
    }

    /// An untapped card is taken first, since its mana can then be had at once.
    fn boost(&mut self, only: Set, faces: Faces, sink: &mut impl Sink) {
        let me = self.me_mut();
        let table = me.table;
        let fitting = me
            .play
            .iter_mut()
            .filter(|held| table.fits(Some(only), held.card));
        let best = fitting.min_by_key(|held| {
            (
                table.spec(held.card).mana.is_empty(),
                held.is_tapped,
                held.boosts,
            )
        });
        if let Some(permanent) = best {
            permanent.boosts = permanent.boosts.saturating_add(1);
            permanent.boost = permanent.boost | faces;
            let card = permanent.card;
            sink.note(self, Event::Boosted(card));
        }
    }

    fn create(&mut self, count: u32, token: Set, to: Place, line: &mut Line<impl Sink>) {
        let Some(card) = self.table().token(token) else {
            return;
        };
        self.it.clear();
        for _ in 0..count.min(MOST_TOKENS) {
            let needs_room = to == Place::Play && self.me().spec(card).takes_room;
            if self.is_duel && needs_room && self.board_room() == 0 {
                return;
            }
            line.it = self.put(card, to);
            line.sink.note(self, Event::Created(card, line.it));
            if let Some(id) = line.it {
                self.it.extend(self.is_duel.then_some(self.mark_of(id)));
                self.announce(card, id, line.player, line.sink);
            }
        }
    }

    fn untap_cards(&mut self, count: u32, fits: impl Fn(&Permanent) -> bool, sink: &mut impl Sink) {
        for _ in 0..count {
            let me = self.me_mut();
            let table = me.table;
            let tapped = me
                .play
                .iter_mut()
                .filter(|held| held.is_tapped && fits(held));
            let most = |held: &&mut Permanent| {
                let mana = table.spec(held.card).mana.iter();
                (held.boosts, mana.map(|made| made.gives.len()).max())
            };
            let Some(permanent) = tapped.max_by_key(most) else {
                return;
            };
            permanent.is_tapped = false;
            let card = permanent.card;
            me.status.mana += table.spec(card).yields;
            me.status.mana_total += table.spec(card).yields;
            sink.note(self, Event::Untapped(card));
        }
    }

    /// Runs the triggers of a card's entering: its own, and then those of the others.
    pub(super) fn announce(
        &mut self,
        card: CardId,
        id: u16,
        player: &mut dyn Player,
        sink: &mut impl Sink,
    ) {
        let table = self.table();
        if self.is_duel {
            self.refresh_auras(sink);
            return self.notice_card(Happening::Enters, Source { card, id: Some(id) });
        }
        if !table.spec(card).abilities.is_empty() {
            self.trigger(
                |when, owner| when == When::Enters && owner == id,
                player,
                sink,
            );
        }
        if table.has_triggers {
            let sees = |when, owner| matches!(when, When::OtherEnters(only) if owner != id && table.fits(Some(only), card));
            self.trigger(sees, player, sink);
        }
    }

    /// In solitaire, runs the abilities of the cards in play that are `due`, by their time and their card's id,
    /// from the oldest card to the newest. Each runs to its end before the next.
    pub(super) fn trigger(
        &mut self,
        due: impl Fn(When, u16) -> bool,
        player: &mut dyn Player,
        sink: &mut impl Sink,
    ) {
        let me = self.me();
        let mut abilities: SmallVec<[(u16, &Ability); 4]> = SmallVec::new();
        for held in &me.play {
            let own = me.spec(held.card).abilities.iter();
            abilities.extend(
                own.filter(|ability| due(ability.when, held.id))
                    .map(|ability| (held.id, ability)),
            );
        }
        for (id, ability) in abilities {
            if self.depth < MOST_DEPTH && self.steps_taken < MOST_STEPS {
                self.depth += 1;
                self.run_trigger(id, ability, player, sink);
                self.depth -= 1;
            }
        }
    }

    fn run_trigger(
        &mut self,
        id: u16,
        ability: &Ability,
        player: &mut dyn Player,
        sink: &mut impl Sink,
    ) {
        let Some(place) = self.me().find(id) else {
            return;
        };
        let source = Source {
            card: self.me().play[place].card,
            id: Some(id),
        };
        self.fire(source, ability, player, sink);
    }
}
