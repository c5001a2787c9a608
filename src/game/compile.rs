//! Makes a deck's [`CardTable`].

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::cards::*;
use super::merit::appraise_all;
use super::minion::{DAMAGED, Minion};
use super::pile::CardId;
use crate::deck::{Card, Deck, Entry, Keyword, Keywords, Kind, Pays, Zone};
use crate::syntax::cost::{Cost, Faces};
use crate::syntax::effect::{self, Change, Counted, Effect, Happening, Place, Scope, Sides, Whom};
use crate::syntax::selector::{Form, Name, Selector, Stat};
use crate::syntax::{Problem, fold};

/// Tags of cards that stay in play and take a place on the board, and of those that only stay.
const BODIES: [&str; 7] = [
    "creature",
    "minion",
    "monster",
    "character",
    "basic",
    "pokemon",
    "ally",
];
const STAYING: [&str; 9] = [
    "artifact",
    "enchantment",
    "planeswalker",
    "battle",
    "location",
    "stadium",
    "stage",
    "tool",
    "energy",
];
/// Tags of cards that never stay, whatever they do.
const SPENT: [&str; 2] = ["instant", "sorcery"];

/// What `create` knows unless the deck has a card of that name: a name, a tag and a line.
const TOKENS: [(&str, &str, &str); 9] = [
    ("Treasure", "artifact", "tap, sacrifice this: add any"),
    ("Gold", "artifact", "sacrifice this: add any"),
    ("Clue", "artifact", "pay 2, sacrifice this: draw 1"),
    ("Food", "artifact", "nothing"),
    (
        "Blood",
        "artifact",
        "tap, pay 1, discard 1, sacrifice this: draw 1",
    ),
    ("Powerstone", "artifact", "tap: add 1 for is(artifact)"),
    ("Spawn", "creature", "sacrifice this: add 1"),
    (
        "Lander",
        "artifact",
        "tap, pay 2, sacrifice this: search [is(basic) and is(land)] to play tapped",
    ),
    ("Creature", "creature", "nothing"),
];

impl CardTable {
    /// The tables of a duel, whose decks are under the same rules. Either's cards can reach the other's.
    pub fn pair(decks: [&Deck; 2]) -> Result<[Self; 2], Problem> {
        let table =
            |deck: &Deck| Self::new(deck, Some(decks)).map_err(|problem| problem.at(&deck.name));
        let mut tables = [table(decks[0])?, table(decks[1])?];
        let is_rich = tables.iter().any(|table| table.is_rich);
        let has_statics = tables.iter().any(|table| table.has_statics);
        for table in &mut tables {
            (table.is_rich, table.has_statics) = (is_rich, has_statics);
            if is_rich {
                table.keywords = Keywords::ALL;
            }
        }
        Ok(tables)
    }

    /// For a duel, `decks` are both players' under the same rules. Without them, combat is left out.
    /// Fails if a search names what the deck lacks.
    pub fn new(deck: &Deck, decks: Option<[&Deck; 2]>) -> Result<Self, Problem> {
        let (whole, fronts) = with_backs_and_tokens(deck, decks)?;
        if whole.cards.len() >= usize::from(CardId::MAX) {
            return Err(Problem::new("too many cards have backs to be played"));
        }
        let mut compiler = Compiler {
            deck: &whole,
            decks,
            filters: Vec::new(),
            sets: FxHashMap::default(),
            groups: FxHashMap::default(),
        };
        // Both tables meet the selectors in one order, and so number them alike.
        for card in decks.iter().flatten().flat_map(|deck| &deck.cards) {
            for effect in &card.effects {
                compiler.line(effect, &mut Vec::new());
            }
        }
        let listed = deck.cards.len();
        let mut specs = Vec::with_capacity(whole.cards.len() + 1);
        for (id, card) in (0..).zip(&whole.cards) {
            let front = usize::from(id)
                .checked_sub(listed)
                .map(|extra| fronts.get(extra).copied());
            let back = fronts.iter().position(|&front| front == id);
            if card.zone != Zone::Maybe && (card.count > 0 || decks.is_none()) {
                check_searches(&whole, card)?;
            }
            let mut spec = compiler.spec(id, card);
            spec.card = front.unwrap_or(Some(id));
            spec.ways.extend(back.map(|back| Way {
                face: (listed + back) as CardId,
                stays: true,
                ..Way::default()
            }));
            spec.is_simple &= spec.ways.len() == 1;
            specs.push(spec);
        }
        specs.push(Spec::default());
        let abilities = || specs.iter().flat_map(|spec| &spec.abilities);
        let is_rich = decks.is_none()
            || !specs
                .iter()
                .all(|spec| spec.is_simple || spec.name.is_empty());
        let is_power = |&card: &CardId| {
            let (card, spec) = (&whole.cards[usize::from(card)], &specs[usize::from(card)]);
            decks.is_some() && card.zone == Zone::Leader && card.count > 0 && spec.stays()
        };
        let mut table = Self {
            name: deck.name.clone(),
            listed,
            hears: Hearing(specs.iter().fold(0, |all, spec| all | spec.hears.0)),
            has_auras: specs.iter().any(|spec| !spec.auras.is_empty()),
            has_uses: specs.iter().any(|spec| spec.is_resource)
                || abilities().any(|ability| ability.when == When::Paid),
            powers: (0..listed as CardId).filter(is_power).collect(),
            filters: compiler.filters,
            keywords: Keywords(specs.iter().fold(0, |all, spec| all | spec.keywords.0)),
            is_rich,
            has_triggers: abilities()
                .any(|ability| matches!(ability.when, When::YouPlay(_) | When::OtherEnters(_))),
            has_statics: (specs.iter().flat_map(|spec| &spec.statics))
                .any(|step| !matches!(step.action, Action::Tapped(_))),
            has_limited_mana: (whole.cards.iter().flat_map(|card| &card.effects))
                .flat_map(|effect| &effect.steps)
                .any(|step| matches!(step.action, effect::Action::Add(_, Some(_)))),
            specs,
        };
        if decks.is_some() {
            appraise_all(&mut table);
        }
        Ok(table)
    }
}

/// The deck with a card for each back and then each token, and the cards that the backs belong to.
fn with_backs_and_tokens<'d>(
    deck: &'d Deck,
    decks: Option<[&Deck; 2]>,
) -> Result<(Cow<'d, Deck>, Vec<CardId>), Problem> {
    let (mut whole, mut fronts) = (Cow::Borrowed(deck), Vec::new());
    let blank = |name: &str, tags: &[&str], line: &str| {
        let entry = Entry {
            text: Some(String::new()),
            zone: Zone::Maybe,
            tags: tags.iter().map(|&tag| tag.to_owned()).collect(),
            effects: Some(vec![line.to_owned()]),
            ..Entry::new(name, 0)
        };
        Card::new(entry, &deck.rules).map_err(|(_, problem)| problem)
    };
    for (id, card) in (0..).zip(&deck.cards) {
        if card.effects.iter().any(|effect| effect.back) {
            let name = card.name().rsplit(" // ").next().unwrap_or_default();
            let mut back = blank(name, &["land"], "nothing")?;
            back.effects.clone_from(&card.effects);
            back.effects
                .retain_mut(|effect| std::mem::take(&mut effect.back));
            whole.to_mut().cards.push(back);
            fronts.push(id);
        }
    }
    // Either player of a duel may be handed the other's tokens.
    for maker in [deck].into_iter().chain(decks.into_iter().flatten()) {
        for effect in maker.cards.iter().flat_map(|card| &card.effects) {
            for token in &effect.tokens {
                let id = Some(token.id());
                if !whole.cards.iter().any(|card| card.entry.id == id) {
                    whole.to_mut().cards.push(described(token, deck)?);
                }
            }
            for token in effect.actions().filter_map(effect::Action::token) {
                let Selector::Name(name) = token else {
                    continue;
                };
                let key = fold(&name.text);
                if whole.cards.iter().any(|card| card.key == key) {
                    continue;
                }
                if let Some(card) = maker.cards.iter().find(|card| card.key == key) {
                    let zone = Zone::Maybe;
                    whole.to_mut().cards.push(Card {
                        zone,
                        ..card.clone()
                    });
                } else if let Some((name, tag, line)) =
                    TOKENS.iter().find(|(token, ..)| fold(token) == key)
                {
                    whole
                        .to_mut()
                        .cards
                        .push(blank(name, &[tag, "token"], line)?);
                }
            }
        }
    }
    Ok((whole, fronts))
}

fn described(token: &effect::TokenCard, deck: &Deck) -> Result<Card, Problem> {
    // Where the deck's cards are tagged `minion`, that word means the tag.
    let is_tagged = deck.cards.iter().any(|card| card.is("minion"));
    let tags = ["token"].into_iter().chain(is_tagged.then_some("minion"));
    let entry = Entry {
        id: Some(token.id()),
        text: Some(String::new()),
        zone: Zone::Maybe,
        tags: tags.map(str::to_owned).chain(token.tags.clone()).collect(),
        cost: Some("0".into()),
        attack: Some(token.attack),
        health: Some(token.health),
        keywords: Some(token.keywords.iter().collect()),
        ..Entry::new(&token.name, 0)
    };
    Card::new(entry, &deck.rules).map_err(|(_, problem)| problem)
}

/// A search for a name that no card has is a slip of the keys. `is(...)` and `named(...)` allow that.
fn check_searches(deck: &Deck, card: &Card) -> Result<(), Problem> {
    for (effect, text) in card.effects.iter().zip(card.entry.effects.iter().flatten()) {
        for step in &effect.steps {
            let sought = match &step.action {
                effect::Action::Move(take) if take.from == Place::Pile => take.only.as_ref(),
                effect::Action::Dig { take, .. } => take.only.as_ref(),
                action => action.token(),
            };
            let names = sought.into_iter().flat_map(Selector::names);
            for name in names.filter(|name| !matches!(name.form, Form::Trait | Form::Named)) {
                deck.matching(&Selector::Name(name.clone()))
                    .map_err(|mistake| {
                        let place = format_args!("the effects of {}", card.name());
                        mistake.quoting(text).at(place)
                    })?;
            }
        }
    }
    Ok(())
}

struct Compiler<'a> {
    deck: &'a Deck,
    decks: Option<[&'a Deck; 2]>,
    filters: Vec<Filter>,
    /// Each selector's set, by its text.
    sets: FxHashMap<String, Set>,
    groups: FxHashMap<(bool, String), CardId>,
}

impl Compiler<'_> {
    fn spec(&mut self, id: CardId, card: &Card) -> Spec {
        let (deck, rules) = (self.deck, &self.deck.rules);
        let has_any = |tags: &[String]| tags.iter().any(|tag| card.is(&fold(tag)));
        let is_land = card.is_land()
            && self.decks.is_none()
            && matches!(rules.pays, Pays::Lands | Pays::Nothing);
        let is_minion = card.entry.kind == Some(Kind::Minion)
            || card.entry.attack.or(card.entry.health).is_some()
            || (rules.combat && card.kind() == Kind::Minion);
        let body = self.decks.and_then(|_| card.body(rules));
        let body = body.filter(|_| card.zone != Zone::Leader);
        let body = body.map(|stats| Minion::new(id, stats, card.keywords));
        let is_body = is_minion || BODIES.iter().any(|tag| card.has_tag(tag));
        let mut spec = Spec {
            name: card.name().to_owned(),
            text: written(card),
            count: if card.zone == Zone::Main {
                card.count
            } else {
                0
            },
            cost: self.payable(card.cost.as_ref()).total(),
            printed_cost: match rules.pays {
                Pays::Dice if card.is_leader() => card.repeat.as_ref().map(Cost::total),
                Pays::Dice => Some(card.cost.iter().chain(&card.repeat).map(Cost::total).sum()),
                _ if self.decks.is_some() => Some(self.payable(card.cost.as_ref()).total()),
                _ => card.stat(Stat::Cost),
            },
            stats: if self.decks.is_some() || deck.prices_its_cards() {
                card.body(rules)
            } else {
                card.entry.attack.zip(card.entry.health)
            },
            body,
            keywords: card.keywords,
            once: (card.once(rules)).map(|group| *self.groups.entry(group).or_insert(id)),
            is_land,
            is_slow: card.has_tag("creature") && !card.keywords.has(Keyword::Charge),
            takes_room: if self.decks.is_some() {
                body.is_some()
            } else {
                is_body && !is_land
            },
            is_resource: rules.resource_from_hand && !has_any(&rules.never_resource),
            is_banned_at_first: has_any(&rules.first_turn_bans)
                && !has_any(&rules.first_turn_allows),
            ..Spec::default()
        };
        let mut usual = Way {
            face: id,
            bill: self.bill(&card.requires),
            ..Way::default()
        };
        if !is_land {
            usual.bill.mana.add(&self.payable(card.cost.as_ref()));
        }
        let (mut modes, mut others) = (Vec::new(), Vec::new());
        let mut texts = card.entry.effects.iter().flatten();
        for (effect, text) in card.effects.iter().map(|effect| (effect, texts.next())) {
            if effect.back {
                continue;
            }
            let mut line = self.line(effect, &mut spec.statics);
            line.text.extend(text.map(String::as_str));
            match line.when {
                When::Played => usual.steps.extend(line.steps),
                When::Either => modes.push(line),
                When::Instead => others.push(line),
                _ if line.steps.is_empty() => {}
                When::InPlay => spec.auras.extend(line.steps),
                When::On(what, ..) if self.decks.is_some() || what == Happening::TurnEnds => {
                    spec.hears.0 |= Hearing::of(what).0;
                    spec.abilities.push(line);
                }
                When::On(..) => {}
                _ => spec.abilities.push(line),
            }
        }
        self.add_mana(card, &mut spec);

        let lasts = !spec.mana.is_empty()
            || spec.yields > 0
            || !spec.auras.is_empty()
            || spec
                .abilities
                .iter()
                .any(|ability| ability.zone() == Place::Play)
            || (spec.statics.iter()).any(|step| !matches!(step.action, Action::Cheaper(_, None)));
        let is_tagged = |tags: &[&str]| tags.iter().any(|tag| card.has_tag(tag));
        usual.stays = is_land
            || rules.discard_hand && self.decks.is_none()
            || spec.takes_room
            || (lasts || (is_tagged(&STAYING) || card.is("permanent")) && self.decks.is_none())
                && !is_tagged(&SPENT);
        let is_blank = !is_land && !lasts && usual.steps.is_empty() && modes.is_empty();
        let is_unplayable = matches!(rules.pays, Pays::Mana | Pays::Lands)
            && !rules.combat
            && card.cost.is_none()
            && is_blank;
        spec.is_simple = !lasts
            && card
                .keywords
                .iter()
                .all(|keyword| keyword < Keyword::Stealth)
            && spec.abilities.is_empty()
            && spec.statics.is_empty()
            && usual.stays == body.is_some()
            && !is_land
            && !spec.is_resource
            && !spec.is_banned_at_first
            && card.requires.is_empty()
            && modes.is_empty()
            && usual.steps.iter().all(is_simple);
        if !is_unplayable {
            spec.ways = ways(usual, modes);
        }
        spec.ways.extend(others.into_iter().map(|line| Way {
            face: id,
            stays: (line.bill.prices.iter()).any(|price| matches!(price, Price::Evolve(_))),
            text: line.text,
            bill: line.bill,
            steps: line.steps,
        }));
        spec.merit.has_effects = !spec.steps().is_empty() || !spec.is_simple;
        spec
    }

    /// A line without its statics, and in solitaire without its combat.
    fn line(&mut self, effect: &Effect, statics: &mut Vec<Step>) -> Ability {
        let mut steps = Vec::new();
        for step in &effect.steps {
            let token = step.action.token();
            let step = step.resolve(&mut |selector| match selector {
                // Quoted, a name means the token itself before any tag.
                Selector::Name(name) if token == Some(selector) => {
                    self.set(&Selector::Name(Name {
                        form: Form::Quoted,
                        ..name.clone()
                    }))
                }
                _ => self.set(selector),
            });
            let has_mana = matches!(self.deck.rules.pays, Pays::Mana | Pays::Lands);
            match step.action {
                _ if step.action.is_combat() && self.decks.is_none() => {}
                _ if step.action.describes() => statics.push(step),
                Action::Nothing => {}
                Action::Ramp(_) | Action::Add(..) if !has_mana && self.decks.is_none() => {}
                _ => steps.push(step),
            }
        }
        let when = effect.when.resolve(&mut |selector| self.set(selector));
        Ability {
            text: String::new(),
            when: if self.decks.is_some() {
                in_a_duel(when)
            } else {
                when
            },
            bill: self.bill(&effect.prices),
            steps,
        }
    }

    fn bill(&mut self, prices: &[effect::Price]) -> Bill {
        let mut bill = Bill::default();
        for price in prices {
            match price.resolve(&mut |selector| self.set(selector)) {
                Price::Mana(cost) => bill.mana.add(&self.payable(Some(&cost))),
                price => bill.prices.push(price),
            }
        }
        bill
    }

    /// A cost as the engine takes it. Dice are the business of a round, which pays before it plays.
    fn payable(&self, cost: Option<&Cost>) -> Cost {
        match (cost, self.deck.rules.pays) {
            (Some(cost), Pays::Lands) => cost.clone(),
            (Some(cost), Pays::Mana) => Cost::plain(cost.total()),
            _ => Cost::default(),
        }
    }

    /// Moves the abilities that only make mana to where payments find them, and adds `makes` and `tapped`.
    fn add_mana(&self, card: &Card, spec: &mut Spec) {
        let says_what_it_makes = spec.abilities.iter().any(|ability| {
            ability.steps.iter().any(|step| match step.action {
                Action::Add(..) => ability.bill.has(&Price::Tap),
                Action::Move(take) => {
                    ability.bill.has(&Price::SacrificeThis)
                        && matches!(
                            (take.from, take.to),
                            (Place::Pile, Place::Play | Place::Tapped)
                        )
                }
                _ => false,
            })
        });
        let mut mana = Vec::new();
        if !says_what_it_makes && (!card.makes.is_empty() || spec.is_land && !card.makes_no_mana())
        {
            mana.push(ManaAbility {
                gives: if card.makes.is_empty() {
                    vec![Faces::NONE]
                } else {
                    card.makes.clone()
                },
                taps: true,
                ..ManaAbility::default()
            });
        }
        match self.deck.rules.pays {
            Pays::Lands => {
                spec.abilities
                    .retain(|ability| mana_ability(ability).map(|made| mana.push(made)).is_none());
                spec.mana = mana;
            }
            Pays::Mana => {
                spec.abilities.retain(|ability| {
                    let made = mana_ability(ability).filter(|made| {
                        ability.bill.prices == [Price::Tap]
                            && made.input.is_none()
                            && made.each.is_none()
                            && made.conditions.is_empty()
                    });
                    made.map(|made| mana.push(made)).is_none()
                });
                let most = mana.iter().map(|made| made.gives.len()).max();
                spec.yields = most.unwrap_or(0) as u32;
            }
            Pays::Nothing | Pays::Dice => {}
        }
        let says_how_it_enters =
            (spec.statics.iter()).any(|step| matches!(step.action, Action::Tapped(_)));
        if card.entry.tapped == Some(true) && !says_how_it_enters {
            spec.statics.push(Step {
                action: Action::Tapped(None),
                each: None,
                condition: None,
                next_turn: false,
            });
        }
    }

    fn set(&mut self, selector: &Selector) -> Set {
        let next = Set(self.filters.len() as u32);
        let set = *self.sets.entry(selector.to_string()).or_insert(next);
        if set == next {
            let mut cards = self.deck.fitting(selector);
            cards.push(false);
            let minions = match self.decks {
                Some(decks) => minion_test(selector, self.deck, decks),
                None => MinionTest::All(Vec::new()),
            };
            self.filters.push(Filter { cards, minions });
        }
        set
    }
}

/// A duel has one kind of trigger, which can hear either player.
fn in_a_duel(when: When) -> When {
    let own = Whom::minions(Scope::Every, Sides::Friendly);
    match when {
        When::Enters => When::On(Happening::Enters, Whom::THIS, None),
        When::OtherEnters(only) => When::On(Happening::Enters, own, Some(only)),
        When::YouPlay(only) => When::On(Happening::Played, own, Some(only)),
        When::EachTurn => When::On(Happening::TurnStarts, Whom::YOU, None),
        when => when,
    }
}

fn written(card: &Card) -> String {
    let prices = card
        .entry
        .requires
        .iter()
        .flatten()
        .map(|price| format!("requires {price}"));
    let lines: Vec<String> = prices
        .chain(card.entry.effects.iter().flatten().cloned())
        .collect();
    lines.join("; ")
}

/// The usual way, or one for each mode.
fn ways(usual: Way, modes: Vec<Ability>) -> Vec<Way> {
    if modes.is_empty() {
        return vec![usual];
    }
    let with = |mode: Ability| {
        let mut way = usual.clone();
        way.bill.mana.add(&mode.bill.mana);
        way.bill.prices.extend(mode.bill.prices);
        way.steps.extend(mode.steps);
        way.text = mode.text;
        way
    };
    modes.into_iter().map(with).collect()
}

/// Whether the step can do without a duel's books of the cards in play.
fn is_simple(step: &Step) -> bool {
    let is_in_play = |place| matches!(place, Place::Play | Place::Tapped);
    let touches_play = match step.action {
        Action::Move(take) => is_in_play(take.from) || is_in_play(take.to),
        Action::Dig { take, rest, .. } => is_in_play(take.to) || is_in_play(rest),
        Action::Create(..) | Action::Stop(_) | Action::StopDraws | Action::Opponent(_) => true,
        Action::Affect(deed, whom, only) => !is_plain(deed, whom, only) || step.each.is_some(),
        _ => false,
    };
    let looks_at_play = |count: &Count| {
        !matches!(
            count.of,
            Counted::InHand | Counted::InDiscard | Counted::Turn
        )
    };
    !(touches_play || step.next_turn || step.counts().any(looks_at_play))
}

/// Harm to the enemy's side or to every minion, healing its owner, and a buff for a friend.
fn is_plain(deed: Deed, whom: Whom, only: Option<Set>) -> bool {
    match deed {
        Deed::Damage(_) | Deed::Destroy => {
            let is_direct = matches!(whom.scope, Scope::Chosen | Scope::Every) && !whom.is_other;
            let is_hostile = whom.sides == Sides::Enemy && !(whom.players && only.is_some());
            is_direct && is_hostile || whom == Whom::minions(Scope::Every, Sides::Both)
        }
        Deed::Heal(_) => whom == Whom::YOU,
        Deed::Change {
            change: Change::Buff(0.., 0..),
            is_for_the_turn: false,
        } => whom == Whom::minions(Scope::Chosen, Sides::Friendly),
        _ => false,
    }
}

/// The ability as a part of paying, if all that it does is make mana for a small price.
fn mana_ability(ability: &Ability) -> Option<ManaAbility> {
    let (When::Paid, [step]) = (ability.when, &ability.steps[..]) else {
        return None;
    };
    let Action::Add(gives, only) = &step.action else {
        return None;
    };
    let cost = &ability.bill.mana;
    let mut made = ManaAbility {
        gives: gives.clone(),
        each: step.each,
        only: *only,
        conditions: step.condition.into_iter().collect(),
        input: (cost.total() == 1).then(|| cost.symbols.first().copied().unwrap_or_default()),
        ..ManaAbility::default()
    };
    for price in &ability.bill.prices {
        match *price {
            Price::Tap => made.taps = true,
            Price::SacrificeThis => made.sacrifices = true,
            Price::Life(life) => made.life += life,
            Price::If(condition) => made.conditions.push(condition),
            _ => return None,
        }
    }
    let is_plain = cost.total() <= 1 && !step.next_turn && !made.gives.is_empty();
    (is_plain && (made.taps || made.sacrifices)).then_some(made)
}

/// A name that a deck lacks is no mistake here: a hate card is often idle. One that neither deck
/// has may be a keyword or `damaged`.
fn minion_test(selector: &Selector, deck: &Deck, decks: [&Deck; 2]) -> MinionTest {
    let test = |part| minion_test(part, deck, decks);
    match selector {
        Selector::Stat(Stat::Attack, bound) => MinionTest::Attack(*bound),
        Selector::Stat(Stat::Health, bound) => MinionTest::Health(*bound),
        Selector::Not(inner) => MinionTest::Not(Box::new(test(inner))),
        Selector::All(parts) => MinionTest::All(parts.iter().map(test).collect()),
        Selector::Any(parts) => MinionTest::Any(parts.iter().map(test).collect()),
        Selector::Name(name)
            if let Some(state) = state_named(name)
                && decks.iter().all(|deck| deck.named(name).is_none()) =>
        {
            MinionTest::Has(state)
        }
        _ => MinionTest::Cards(deck.fitting(selector)),
    }
}

/// The state of a minion that a word in square brackets may stand for.
pub fn state_named(name: &Name) -> Option<Keywords> {
    match fold(&name.text) {
        _ if name.form != Form::Bare => None,
        word if word == "damaged" => Some(DAMAGED),
        word => Keyword::parse(&word)
            .ok()
            .map(|word| Keywords::NONE.with(word)),
    }
}
