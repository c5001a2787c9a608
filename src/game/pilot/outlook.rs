//! A quick estimate of the chance that the question will hold. It only ranks positions: no figure
//! that a user sees comes from it.
//!
//! Each part of the question lacks some cards: a piece, a land, a colour. The cards that the pilot
//! will still look at may bring them. With a three-drop in hand on turn 1, two lands short, two draws
//! to come and a deck of 40% lands, the outlook is 0.4 × 0.4.

use smallvec::SmallVec;

use super::forecast::{Cards, Forecast, UNDONE, View, Wish, remove};
use super::goal::{Pieces, Quarry};
use crate::deal::query::Threshold;
use crate::deal::{Node, Tally};
use crate::game::cards::{Price, Way};
use crate::game::pile::CardId;
use crate::syntax::cost::{COLOURS, Cost};
use crate::syntax::question::{Place, Time};

/// The pilot plans as if no turn were further off.
const HORIZON: u32 = 10;
/// What a card in hand is worth of what it would show if it were played now.
const HELD: f32 = 0.9;
/// The chance given to each missing card that cannot come, so that lacking fewer still ranks higher.
const FAINT: f32 = 0.001;

/// So many cards are missing, of a kind that makes up `share` of the pile.
#[derive(Clone, Copy, Debug)]
struct Lack {
    cards: u32,
    share: f32,
    example: CardId,
    looks: f32,
}

#[derive(Clone, Debug, Default)]
struct Part {
    lacks: SmallVec<[Lack; 4]>,
    weight: f32,
}

impl Part {
    fn known(chance: f32) -> Self {
        Self {
            lacks: SmallVec::new(),
            weight: chance,
        }
    }

    fn lack(&mut self, cards: u32, share: f32, example: CardId) {
        if cards > 0 {
            let share = share.min(0.99);
            self.lacks.push(Lack {
                cards,
                share,
                example,
                looks: 0.0,
            });
        }
    }

    fn missing(&self) -> u32 {
        self.lacks.iter().map(|lack| lack.cards).sum()
    }

    /// `crowd` cards are missing for other parts, and each look that brings one brings nothing else.
    fn chance(&self, crowd: u32) -> f32 {
        let missing = self.missing() + crowd;
        let chance = |lack: &Lack| {
            let others = (missing - lack.cards) as f32;
            let looks = if lack.looks + 0.5 < missing as f32 {
                0.0
            } else {
                lack.looks - others / 2.0
            };
            at_least(lack.cards, lack.share, looks).max(FAINT.powi(lack.cards.min(4) as i32))
        };
        self.weight * self.lacks.iter().map(chance).product::<f32>()
    }
}

/// The chance of so many hits in `looks` tries. A fraction of a try is that chance of one more.
fn at_least(hits: u32, share: f32, looks: f32) -> f32 {
    let whole = |tries: u32| {
        if tries < hits {
            return 0.0;
        }
        let (mut exactly, mut fewer) = ((1.0 - share).powi(tries as i32), 0.0);
        for hit in 0..hits {
            fewer += exactly;
            exactly *= (tries - hit) as f32 / (hit + 1) as f32 * share / (1.0 - share);
        }
        (1.0 - fewer).max(0.0)
    };
    let (tries, fraction) = (looks.max(0.0) as u32, looks.max(0.0).fract());
    whole(tries) * (1.0 - fraction)
        + if fraction > 0.0 {
            whole(tries + 1) * fraction
        } else {
            0.0
        }
}

/// One estimate under way.
struct Outlook<'o, 'a> {
    view: View<'o, 'a>,
    quarry: &'o Quarry<'o>,
    /// The turn on which the question is asked.
    turn: u32,
    /// The cards that will be in hand, and the searches among them that no part has claimed yet.
    hand: Cards,
    searches: Cards,
    /// So many of the first of them are held now.
    kept: usize,
    /// The cards of a new hand that replaces the one held.
    new_hand: Option<u32>,
}

impl Quarry<'_> {
    pub fn outlook(&self, view: View) -> f32 {
        let now = view.game.own_turn();
        let chance = self.outlook_on(self.goal.turn.max(now), view);
        if chance < 1.0 && now >= self.goal.turn && !self.is_last_turn {
            // What cannot be done in time may as well be done next turn.
            return chance + (1.0 - chance) * 0.05 * self.outlook_on(now + 1, view);
        }
        chance
    }

    fn outlook_on(&self, turn: u32, view: View) -> f32 {
        let (game, me) = (view.game, view.game.me());
        let mut outlook = Outlook {
            view,
            quarry: self,
            turn,
            hand: Cards::new(),
            searches: Cards::new(),
            kept: 0,
            new_hand: None,
        };
        let coming = me
            .pile
            .top
            .iter()
            .rev()
            .take(outlook.draws_by(turn) as usize);
        let (mut new_hand, is_later) = (0, turn > game.own_turn());
        let kept = match is_later && game.rules.discard_hand {
            true => &[],
            false => &me.hand[..],
        };
        outlook.kept = kept.len();
        outlook
            .hand
            .extend(kept.iter().chain(coming).copied().take(32));
        for &card in &outlook.hand {
            let gain = &view.notes.of(card).gain;
            if gain.finds + gain.new_hand > 0 && (is_later || view.is_open && game.allows(card)) {
                outlook.searches.extend((0..gain.finds).map(|_| card));
                new_hand = new_hand.max(gain.new_hand);
            }
        }
        let chance = outlook.whole();
        if new_hand == 0 || chance == 1.0 {
            return chance;
        }
        outlook.hand.clear();
        outlook.searches.clear();
        outlook.new_hand = Some(new_hand);
        chance + (1.0 - chance) * HELD * outlook.whole()
    }
}

impl Outlook<'_, '_> {
    fn whole(&mut self) -> f32 {
        let query = self.quarry.goal.query;
        if let Node::Reach(threshold) = query.ask {
            return self.threshold(threshold).chance(0);
        }
        let mut parts: SmallVec<[Part; 4]> =
            SmallVec::from_elem(Part::default(), query.thresholds.len());
        for &threshold in &self.quarry.by_rarity {
            parts[threshold] = self.threshold(threshold);
        }
        self.chance(&query.ask, &parts, 0)
    }

    fn chance(&mut self, node: &Node, parts: &[Part], crowd: u32) -> f32 {
        match node {
            Node::Sure(sure) => f32::from(*sure),
            Node::Reach(threshold) => parts[*threshold].chance(crowd),
            Node::Not(inner) => 1.0 - self.chance(inner, parts, 0),
            Node::Of(needed, nodes) if *needed == nodes.len() => {
                let all = crowd + missing(node, parts);
                let each = nodes
                    .iter()
                    .map(|node| self.chance(node, parts, all - missing(node, parts)));
                each.product()
            }
            Node::Of(needed, nodes) => {
                // `fewer[n]` is the chance that exactly n of the nodes so far hold.
                let mut fewer: SmallVec<[f32; 8]> = SmallVec::from_elem(0.0, *needed);
                fewer.iter_mut().take(1).for_each(|none| *none = 1.0);
                for node in nodes {
                    let chance = self.chance(node, parts, crowd);
                    for count in (0..*needed).rev() {
                        let before = count.checked_sub(1).map_or(0.0, |before| fewer[before]);
                        fewer[count] = fewer[count] * (1.0 - chance) + before * chance;
                    }
                }
                1.0 - fewer.iter().sum::<f32>()
            }
            Node::Pay(payment, _) => self.payment(*payment).chance(crowd),
            Node::Fill(filling) => self.filling(*filling),
        }
    }

    /// Slots that share cards are weighed as if they did not, short of certainty.
    fn filling(&mut self, filling: usize) -> f32 {
        let (query, me) = (self.quarry.goal.query, self.view.game.me());
        let slots = &query.fillings[filling].0;
        let cards = if query.tallies[slots[0].tally].place == Place::Seen {
            &me.seen
        } else {
            &me.hand
        };
        let cards: Cards = cards
            .iter()
            .filter_map(|&card| me.spec(card).card)
            .collect();
        if query.fills(slots, &cards) {
            return 1.0;
        }
        let apart: f32 = slots
            .iter()
            .map(|&slot| self.reach(slot).chance(0))
            .product();
        let held = cards
            .iter()
            .filter(|&&card| self.quarry.mentions(card))
            .count() as f32;
        apart * (held + 1.0) / (held + 4.0)
    }

    fn threshold(&mut self, threshold: usize) -> Part {
        match self.quarry.reached[threshold] {
            Some(held) => Part::known(f32::from(held)),
            None => self.reach(self.quarry.goal.query.thresholds[threshold]),
        }
    }

    fn payment(&mut self, payment: usize) -> Part {
        let (rule, game) = (&self.quarry.goal.query.payments[payment], self.view.game);
        let ahead = self.ahead(rule.time);
        if let Some(paid) = self.quarry.paid[payment] {
            return Part::known(f32::from(paid));
        } else if ahead == 0 && game.purse(rule.purpose, None, true).pays(&rule.cost) {
            return Part::known(1.0);
        } else if ahead == 0 && !self.view.is_open {
            return Part::known(0.0);
        }
        let (mut part, mut hand) = (Part::known(UNDONE), self.hand.clone());
        let wish = Wish {
            cost: &rule.cost,
            purpose: rule.purpose,
            copies: 1,
            ahead,
        };
        let forecast = self.view.forecast(&mut hand, wish);
        self.lack_mana(&forecast, ahead, &mut part);
        self.look_for(part, &hand, Some(forecast), ahead)
    }

    fn reach(&mut self, Threshold { tally, least }: Threshold) -> Part {
        let (pieces, tally) = (
            &self.quarry.pieces[tally],
            &self.quarry.goal.query.tallies[tally],
        );
        if tally.time == Some(Time::Prizes) {
            return Part::known(0.5);
        }
        let (me, ahead) = (self.view.game.me(), self.ahead(tally.time));
        let mut counted = Cards::new();
        let mut count = |card: CardId| self.amount(tally, pieces, card, &mut counted);
        let have: u32 = match tally.place {
            Place::Seen => me.seen.iter().copied().map(&mut count).sum(),
            Place::Hand if self.new_hand.is_some() => 0,
            Place::Hand => me.hand[..self.kept].iter().copied().map(&mut count).sum(),
            Place::Play => me.play.iter().map(|held| count(held.card)).sum(),
            Place::Cast => me.played.iter().copied().map(&mut count).sum(),
        };
        if have >= least || ahead == 0 && !self.view.is_open {
            return Part::known(f32::from(have >= least));
        }
        let (mut missing, mut hand) = (least - have, self.hand.clone());
        let mut part = Part::known(UNDONE);
        if matches!(tally.place, Place::Seen | Place::Hand) {
            let coming = hand.iter().skip(self.kept).copied();
            missing = missing.saturating_sub(coming.map(count).sum());
            self.lack_pieces(pieces, missing, &mut part);
            return self.look_for(part, &hand, None, ahead);
        }
        if me.spec(pieces.example).is_land {
            return self.land(pieces, missing, ahead);
        }

        let mut held: Cards = hand
            .iter()
            .chain(&me.leaders)
            .copied()
            .filter(|&card| pieces.amount(card) > 0)
            .collect();
        held.sort_unstable_by_key(|&card| me.spec(card).cost);
        let (mut copies, mut dearest) = (0, pieces.example);
        for card in held {
            let amount = if missing > 0 && !me.spec(card).ways.is_empty() {
                count(card)
            } else {
                0
            };
            if amount > 0 {
                (missing, copies, dearest) = (missing.saturating_sub(amount), copies + 1, card);
                remove(&mut hand, card);
            }
        }
        copies += self.lack_pieces(pieces, missing, &mut part);
        part.weight *= UNDONE.powi(copies.min(20) as i32 - 1);
        let skipping = pieces.skip.as_deref().map(|[under, spent]| {
            let (mut part, mut hand) = (part.clone(), hand.clone());
            self.lack_earlier_stages(Some(under), ahead, &mut hand, &mut part);
            let is_held = hand.iter().any(|&card| spent.amount(card) > 0);
            self.lack_pieces(spent, u32::from(!is_held), &mut part);
            let searches = self.searches.clone();
            let part = self.cast(dearest, copies, part, hand, ahead);
            self.searches = searches;
            part
        });
        self.lack_earlier_stages(pieces.needs.as_deref(), ahead, &mut hand, &mut part);
        let Some(shortcut) = &pieces.shortcut else {
            let direct = self.cast(dearest, copies, part, hand, ahead);
            let better = skipping.filter(|skipping| skipping.chance(0) > direct.chance(0));
            return better.unwrap_or(direct);
        };
        let searches = self.searches.clone();
        let direct = self.cast(dearest, copies, part.clone(), hand.clone(), ahead);
        self.searches = searches;
        let in_play = me.play.iter().map(|held| held.card);
        let at_hand = hand
            .iter()
            .copied()
            .chain(in_play)
            .filter(|&card| shortcut.amount(card) > 0);
        let at_hand = at_hand.min_by_key(|&card| me.spec(card).cost);
        self.lack_pieces(shortcut, u32::from(at_hand.is_none()), &mut part);
        let put = self.cast(at_hand.unwrap_or(shortcut.example), 1, part, hand, ahead);
        if put.chance(0) > direct.chance(0) {
            put
        } else {
            direct
        }
    }

    /// Adds what it takes to pay for so many of a card.
    fn cast(
        &mut self,
        card: CardId,
        copies: u32,
        mut part: Part,
        mut hand: Cards,
        ahead: u32,
    ) -> Part {
        let game = self.view.game;
        let (me, ways) = (game.me(), &game.me().spec(card).ways);
        let has_a_singer = |way: &&Way| match way.bill.prices[..] {
            [Price::Exert(only)] => {
                (me.play.iter()).any(|held| me.table.fits(Some(only), held.card))
            }
            _ => false,
        };
        let Some(way) = ways.iter().find(has_a_singer).or(ways.first()) else {
            return Part::known(0.0);
        };
        let cost = game.cost_of(card, &way.bill);
        let wish = Wish {
            cost: &cost,
            purpose: Some(card),
            copies,
            ahead,
        };
        let forecast = self.view.forecast(&mut hand, wish);
        self.lack_mana(&forecast, ahead, &mut part);
        self.look_for(part, &hand, Some(forecast), ahead)
    }

    /// Lands that are to be in play: each takes a drop, or a card that puts it there.
    fn land(&mut self, pieces: &Pieces, missing: u32, ahead: u32) -> Part {
        let (mut part, mut hand) = (Part::known(UNDONE), self.hand.clone());
        let held = hand.iter().filter(|&&card| pieces.amount(card) > 0).count() as u32;
        let forecast = self.view.forecast(&mut hand, self.no_wish(ahead));
        let is_any = pieces.copies as f32 * 1.05 >= self.view.notes.shares.lands * self.deck_size();
        let coming = if is_any {
            forecast.new_lands
        } else {
            held.min(forecast.new_lands)
        };
        let missing = missing.saturating_sub(coming);
        let by_drops = missing.min(if is_any {
            forecast.free_drops
        } else {
            ahead + 1
        });
        part.weight *= forecast.weight;
        self.lack_pieces(pieces, by_drops, &mut part);
        part.lack(
            missing - by_drops,
            self.view.notes.shares.ramp,
            self.view.game.table().unknown(),
        );
        self.look_for(part, &hand, Some(forecast), ahead)
    }

    fn deck_size(&self) -> f32 {
        let me = self.view.game.me();
        (me.pile.len() + me.seen.len()) as f32
    }

    /// Each stage under a card has to be found, and to lie in play for a turn.
    fn lack_earlier_stages(
        &self,
        mut stage: Option<&Pieces>,
        ahead: u32,
        hand: &mut Cards,
        part: &mut Part,
    ) {
        let (me, mut turns) = (self.view.game.me(), 0);
        while let Some(under) = stage {
            if me.play.iter().any(|held| under.amount(held.card) > 0) {
                break;
            }
            let held = hand.iter().copied().find(|&card| under.amount(card) > 0);
            self.lack_pieces(
                under,
                u32::from(!held.is_some_and(|card| remove(hand, card))),
                part,
            );
            turns += 1;
            part.weight *= if turns < ahead + u32::from(self.view.is_open) {
                UNDONE
            } else {
                0.2
            };
            stage = under.needs.as_deref();
        }
    }

    /// What a card adds to a tally; nothing if names are counted and its name is among those `counted`.
    #[inline]
    fn amount(&self, tally: &Tally, pieces: &Pieces, card: CardId, counted: &mut Cards) -> u32 {
        let amount = pieces.amount(card);
        if amount == 0 || !tally.names {
            return amount.min(1 << 16);
        }
        let front = self.view.game.me().spec(card).card.unwrap_or_default();
        let name = self.quarry.goal.query.name_of[usize::from(front)];
        let is_new = !counted.contains(&name);
        counted.extend(is_new.then_some(name));
        u32::from(is_new)
    }

    /// Returns how many cards that is.
    fn lack_pieces(&self, pieces: &Pieces, missing: u32, part: &mut Part) -> u32 {
        if missing == 0 {
            return 0;
        }
        let me = self.view.game.me();
        let among = |cards: &[CardId]| {
            cards
                .iter()
                .filter(|&&card| pieces.amount(card) > 0)
                .count() as u32
        };
        let left = (pieces.copies + among(&me.put_back)).saturating_sub(among(&me.seen));
        let cards = (missing as f32 / pieces.mean).ceil() as u32;
        let hidden = (me.pile.len() - me.pile.top.len().min(me.pile.len())).max(1) as f32;
        let turns = self.turn.saturating_sub(self.view.game.own_turn()) as f32;
        let in_time = if pieces.search_cost == 0 {
            0.8
        } else {
            (turns * 0.25).min(0.8)
        };
        let outs = left as f32 + in_time * pieces.searchers as f32;
        let example = if left < cards {
            me.table.unknown()
        } else {
            pieces.example
        };
        part.lack(
            cards,
            if left < cards { 0.0 } else { outs / hidden },
            example,
        );
        cards
    }

    fn lack_mana(&self, forecast: &Forecast, ahead: u32, part: &mut Part) {
        let shares = &self.view.notes.shares;
        let (land, none) = (shares.a_land, self.view.game.table().unknown());
        // A card that ramps has to come, and be paid for, before the last turn.
        let in_time = (ahead as f32 - 1.0 + 0.3 * f32::from(self.view.is_open)).max(0.0)
            / ahead.max(1) as f32;
        let (ramp, untapped) = (
            shares.ramp * in_time * 0.8 + shares.rituals,
            shares.untapped / shares.lands.max(FAINT),
        );
        let usable = if forecast.needs_untapped {
            untapped
        } else {
            1.0
        };
        let colours = forecast.short.colours.0 as usize % (1 << COLOURS.len());
        let (coloured, fixers) = (
            forecast.short.coloured,
            shares.others_making[colours] * in_time,
        );
        let by_lands = coloured.min(forecast.colourless_drops);
        let late = if ahead <= 1 { untapped } else { usable };
        part.lack(by_lands, shares.lands_making[colours] * late + fixers, land);
        part.lack(coloured - by_lands, fixers, none);
        let filled = by_lands.min(forecast.free_drops);
        let missing = forecast
            .missing
            .saturating_sub(filled + coloured - by_lands);
        let by_lands = missing.min(forecast.free_drops - filled);
        part.lack(by_lands, shares.lands * usable + ramp, land);
        part.lack(missing - by_lands, ramp, none);
        part.weight *= forecast.weight;
    }

    /// Spends the spare mana on the searches and the draws in hand, and counts each lack's looks.
    fn look_for(
        &mut self,
        mut part: Part,
        hand: &[CardId],
        forecast: Option<Forecast>,
        ahead: u32,
    ) -> Part {
        if part.lacks.is_empty() {
            return part;
        }
        let (view, game) = (self.view, self.view.game);
        let (me, notes) = (game.me(), view.notes);
        let shows =
            |card: &&CardId| notes.of(**card).gain.looks > 0 && (ahead > 0 || game.allows(**card));
        let mut spare = match forecast {
            Some(forecast) => forecast.spare,
            None if self.searches.is_empty() && !hand.iter().any(|card| shows(&card)) => {
                SmallVec::new()
            }
            None => view.forecast(&mut hand.into(), self.no_wish(ahead)).spare,
        };
        let mut afford = |card: CardId| {
            let cost = notes.of(card).gain.cost;
            spare
                .iter_mut()
                .find(|mana| **mana >= cost)
                .map(|mana| *mana -= cost)
                .is_some()
        };
        let mut paid_for = None;
        for lack in part
            .lacks
            .iter_mut()
            .filter(|lack| lack.example != me.table.unknown())
        {
            while lack.cards > 0 {
                let finds =
                    |&card: &CardId| me.table.fits(notes.of(card).gain.finds_only, lack.example);
                let Some(place) = self.searches.iter().position(finds) else {
                    break;
                };
                let card = self.searches[place];
                if !(paid_for == Some(card) && notes.of(card).gain.finds > 1 || afford(card)) {
                    break;
                }
                paid_for = Some(self.searches.remove(place));
                lack.cards -= 1;
                part.weight *= UNDONE;
            }
        }
        part.lacks.retain(|lack| lack.cards > 0);

        let draws = self
            .draws_by(game.own_turn() + ahead)
            .saturating_sub(me.pile.top.len() as u32);
        let mut add = |looks: f32, only| {
            let fitting = part
                .lacks
                .iter_mut()
                .filter(|lack| me.table.fits(only, lack.example));
            fitting.for_each(|lack| lack.looks += looks);
        };
        add(self.new_hand.unwrap_or(draws) as f32, None);
        if self.new_hand.is_none() {
            me.glimpses
                .iter()
                .for_each(|glimpse| add(glimpse.cards as f32, glimpse.only));
        }
        for &card in hand.iter().filter(shows) {
            if afford(card) {
                let gain = &notes.of(card).gain;
                add(HELD * gain.looks as f32, gain.looks_for);
            }
        }
        part
    }

    fn no_wish(&self, ahead: u32) -> Wish<'static> {
        static FREE: std::sync::LazyLock<Cost> = std::sync::LazyLock::new(Cost::default);
        Wish {
            cost: &FREE,
            purpose: None,
            copies: 1,
            ahead,
        }
    }

    /// The turns from now until a term's time.
    fn ahead(&self, time: Option<Time>) -> u32 {
        let turn = if let Some(Time::Turn(turn)) = time {
            turn
        } else {
            self.turn
        };
        turn.saturating_sub(self.view.game.own_turn()).min(HORIZON)
    }

    /// The cards that will be drawn from now until the end of a turn, without another effect.
    fn draws_by(&self, turn: u32) -> u32 {
        let game = self.view.game;
        let drawn = |turn| game.rules.drawn_by(turn, game.seat(game.active));
        drawn(turn)
            .saturating_sub(drawn(game.own_turn()))
            .saturating_add(self.view.then_draws)
    }
}

/// The fewest cards that a node lacks.
fn missing(node: &Node, parts: &[Part]) -> u32 {
    match node {
        Node::Reach(threshold) => parts[*threshold].missing(),
        Node::Of(needed, nodes) => {
            let each = nodes.iter().map(|node| missing(node, parts));
            if *needed == nodes.len() {
                each.sum()
            } else {
                each.min().unwrap_or(0)
            }
        }
        _ => 0,
    }
}
