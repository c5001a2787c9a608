//! Reads a line: `[back] [header:] step, step, ...`.
//!
//! A word of the language is special only where a tag could not stand alone: in `search to`, the
//! last word is a tag, and in `search to top` it is not.

use super::combat::{Change, Deed, Scope, TokenCard};
use super::tree::*;
use crate::syntax::cost::{Cost, Faces, parse_makes};
use crate::syntax::selector::{Bound, Selector};
use crate::syntax::tokens::{Token, Tokens};
use crate::syntax::{Mistake, Span, unknown};

pub const MAX_AMOUNT: u32 = 10_000;
const MAX_MANA: u32 = 100;
const MAX_STEPS: usize = 16;

pub(super) type Parsed<T> = Result<T, Mistake>;
pub(super) type Reader<T> = fn(&mut Line) -> Parsed<T>;

const VERBS: [(&str, Reader<Action>); 27] = [
    ("draw", draw),
    ("search", |line| {
        line.tokens.take("for");
        line.moved(Place::Pile, Place::Hand).map(Action::Move)
    }),
    ("dig", dig),
    ("ramp", |line| line.amount().map(Action::Ramp)),
    ("lose", |line| {
        let mana = line.amount()?;
        for word in ["mana", "next", "turn"] {
            line.tokens.expect(word)?;
        }
        Ok(Action::LoseMana(mana))
    }),
    ("opponent", opponent),
    ("discard", |line| {
        let is_counted = matches!(line.tokens.peek(0), Token::Number(_));
        if !line.tokens.sees(is_counted.into(), "random") {
            return discard(line).map(Action::Move);
        }
        let cards = line.how_many()?;
        line.tokens.skip();
        Ok(Action::DiscardRandom(cards))
    }),
    ("sacrifice", |line| sacrifice(line).map(Action::Move)),
    ("return", |line| give_back(line).map(Action::Move)),
    ("put", |line| put(line).map(Action::Move)),
    ("mill", |line| mill(line).map(Action::Move)),
    ("recover", |line| {
        line.moved(Place::Discard, Place::Hand).map(Action::Move)
    }),
    ("shuffle", |line| {
        if line.is_at_end_of_cards() {
            return Ok(Action::Shuffle);
        }
        line.moved(Place::Hand, Place::Pile).map(Action::Move)
    }),
    ("scry", |line| scry(line, Place::Bottom)),
    ("surveil", |line| scry(line, Place::Discard)),
    ("reorder", |line| scry(line, Place::Top)),
    ("add", add),
    ("boost", |line| {
        Ok(Action::Boost(line.selector()?, line.one_mana()?))
    }),
    ("create", |line| {
        let (count, token) = (line.amount()?, line.selector()?);
        let to = line.destination()?;
        let tapped = line.tokens.take("tapped").then_some(Place::Tapped);
        Ok(Action::Create(
            count,
            token,
            to.or(tapped).unwrap_or(Place::Play),
        ))
    }),
    ("untap", |line| {
        if line.tokens.take("it") {
            return Ok(Action::UntapIt);
        }
        Ok(Action::Untap(line.how_many()?, line.cards()?))
    }),
    ("extra", |line| {
        let count = line.how_many()?;
        if !line.tokens.take("lands") {
            line.tokens.expect("land")?;
        }
        Ok(Action::ExtraLand(count))
    }),
    ("stop", |line| {
        if line.tokens.take("draws") {
            return Ok(Action::StopDraws);
        }
        line.kind_of_card().map(Action::Stop)
    }),
    ("tapped", |line| {
        if !line.takes(&["unless", "pay"]) {
            return Ok(Action::Tapped(None));
        }
        let life = line.amount()?;
        line.tokens.expect("life")?;
        Ok(Action::Tapped(Some(life)))
    }),
    ("cheaper", |line| {
        let amount = line.amount()?;
        if line.tokens.take("this") {
            return Ok(Action::Cheaper(amount, None));
        }
        let every_card = Selector::All(Vec::new());
        let cards = line.kind_of_card()?.unwrap_or(every_card);
        Ok(Action::Cheaper(amount, Some(cards)))
    }),
    ("let", |line| {
        let cards = line.selector()?;
        line.tokens.expect("add")?;
        Ok(Action::Let(cards, line.one_mana()?))
    }),
    ("nothing", |_| Ok(Action::Nothing)),
    ("deal", |line| {
        let message = "unknown effect `deal`; write damage as in `damage 3 any`";
        Err(Mistake::new(message, line.tokens.last_span()))
    }),
];

const PRICES: [(&str, Reader<Price>); 16] = [
    ("tap", |_| Ok(Price::Tap)),
    ("pay", pay),
    ("sacrifice", |line| {
        if line.tokens.take("this") {
            return Ok(Price::SacrificeThis);
        }
        sacrifice(line).map(Price::Lose)
    }),
    ("discard", |line| {
        if line.tokens.take("this") {
            return Ok(Price::DiscardThis);
        }
        discard(line).map(Price::Lose)
    }),
    ("return", |line| give_back(line).map(Price::Lose)),
    ("put", |line| put(line).map(Price::Lose)),
    ("mill", |line| mill(line).map(Price::Lose)),
    ("from", |line| {
        line.tokens.expect("discard")?;
        Ok(Price::FromDiscard)
    }),
    ("once", |line| {
        if line.takes(&["a", "turn", "by", "name"]) {
            return Ok(Price::OnceByName);
        } else if line.takes(&["a", "turn"]) {
            return Ok(Price::OnceATurn);
        }
        Ok(Price::Times(1))
    }),
    ("if", |line| line.condition(false).map(Price::If)),
    ("unless", |line| line.condition(true).map(Price::If)),
    ("evolve", |line| line.selector().map(Price::Evolve)),
    ("exert", |line| line.selector().map(Price::Exert)),
    ("forfeit", |line| {
        let mana = line.amount()?;
        line.tokens.expect("mana")?;
        Ok(Price::Forfeit(mana))
    }),
    ("target", |_| Ok(Price::Target)),
    ("free", |_| Ok(Price::Mana(Cost::default()))),
];

/// What a line can have the opponent do.
const OPPONENTS_VERBS: [(&str, &str); 8] = [
    ("draws", "draw"),
    ("discards", "discard"),
    ("mills", "mill"),
    ("summons", "summon"),
    ("creates", "create"),
    ("gains", "armor"),
    ("ramps", "ramp"),
    ("loses", "lose"),
];

const PLACES: [(&str, Place); 7] = [
    ("hand", Place::Hand),
    ("top", Place::Top),
    ("bottom", Place::Bottom),
    ("play", Place::Play),
    ("discard", Place::Discard),
    ("pile", Place::Pile),
    ("exile", Place::Exile),
];

const GAUGES: [(&str, Counted); 3] = [
    ("turn", Counted::Turn),
    ("age", Counted::Age),
    ("drawn", Counted::Drawn),
];

const ZONES: [(&str, Counted); 3] = [
    ("play", Counted::InPlay),
    ("hand", Counted::InHand),
    ("discard", Counted::InDiscard),
];

/// Words that may follow where a selector is left out.
const AFTER_CARDS: [&str; 9] = [
    "to", "on", "into", "rest", "then", "if", "unless", "for", "next",
];

impl Effect {
    pub fn parse(text: &str) -> Parsed<Self> {
        let mut line = Line::new(text)?;
        let back = *line.tokens.peek(1) != Token::End && line.tokens.take("back");
        let (when, prices) = if line.tokens.has_ahead(":") {
            line.header()?
        } else {
            (When::Played, Vec::new())
        };
        let is_aura = when == When::InPlay;
        let mut steps = vec![line.step(is_aura)?];
        // `|` so that `, then` is one joint.
        while line.tokens.take(",") | line.tokens.take("then") {
            if steps.len() == MAX_STEPS {
                let message = format!("a line has at most {MAX_STEPS} steps");
                return Err(Mistake::new(message, line.tokens.span()));
            }
            steps.push(line.step(is_aura)?);
        }
        line.tokens.finish("the end of the effect")?;
        Ok(Self {
            back,
            when,
            prices,
            steps,
            amounts: line.amounts,
            drawbacks: line.drawbacks,
            tokens: line.token_cards,
        })
    }
}

impl Price {
    /// Parses one text of a card's `requires`.
    pub fn parse(text: &str) -> Parsed<Vec<Self>> {
        let mut line = Line::new(text)?;
        let mut prices = Vec::new();
        loop {
            let start = line.tokens.span().start;
            let price = line.price()?;
            if let Self::Tap | Self::SacrificeThis | Self::DiscardThis | Self::FromDiscard = price {
                let message = "this is the price of an effect: write it in `effects`, before a `:`";
                return Err(Mistake::new(message, line.tokens.since(start)));
            }
            prices.push(price);
            if !line.tokens.take(",") {
                line.tokens.finish("the end of the price")?;
                return Ok(prices);
            }
        }
    }
}

pub(super) struct Line<'a> {
    pub tokens: Tokens<'a>,
    amounts: Vec<(u32, Span)>,
    drawbacks: Vec<usize>,
    pub token_cards: Vec<TokenCard>,
    /// An earlier step reaches minions or players.
    pub has_reached: bool,
}

impl<'a> Line<'a> {
    fn new(text: &'a str) -> Parsed<Self> {
        Ok(Self {
            tokens: Tokens::with_colons(text)?,
            amounts: Vec::new(),
            drawbacks: Vec::new(),
            token_cards: Vec::new(),
            has_reached: false,
        })
    }

    /// A time, prices or both, and the colon.
    fn header(&mut self) -> Parsed<(When, Vec<Price>)> {
        let when = self.when()?;
        let mut prices = Vec::new();
        if matches!(when, When::Paid | When::Instead) {
            prices.push(self.price()?);
        }
        while when != When::InPlay && self.tokens.take(",") {
            prices.push(self.price()?);
        }
        self.tokens.expect(":")?;
        Ok((when, prices))
    }

    fn when(&mut self) -> Parsed<When> {
        Ok(if let Some(when) = self.combat_time()? {
            when
        } else if self.tokens.take("enters") {
            When::Enters
        } else if self.takes(&["each", "turn"]) {
            When::EachTurn
        } else if self.tokens.take("either") {
            When::Either
        } else if self.tokens.take("or") {
            When::Instead
        } else if self.takes(&["when", "you", "play"]) {
            When::YouPlay(self.kind_of_card()?.unwrap_or(Selector::All(Vec::new())))
        } else if self.tokens.take("when") {
            self.trigger()?
        } else {
            When::Paid
        })
    }

    fn price(&mut self) -> Parsed<Price> {
        if self.tokens.sees(1, "times") {
            let times = self.amount()?;
            self.tokens.skip();
            return Ok(Price::Times(times));
        }
        let earlier = self.amounts.len();
        let price = self.word("price", &PRICES)?(self)?;
        self.drawbacks.extend(earlier..self.amounts.len());
        Ok(price)
    }

    fn verbs() -> Vec<(&'static str, Reader<Action>)> {
        [&VERBS[..], &Self::COMBAT_VERBS].concat()
    }

    fn step(&mut self, is_aura: bool) -> Parsed<Step> {
        let (start, earlier) = (self.tokens.span().start, self.amounts.len());
        let action = self.word("effect", &Self::verbs())?(self)?;
        if is_aura && !can_last(&action) {
            let message = "`while in play` can only `buff` or `give`, and reaches `this` or all \
                           that fit, as in `other friendly minions`";
            return Err(Mistake::new(message, self.tokens.since(start)));
        }
        let each = if self.takes(&["for", "each"]) {
            Some(self.count()?)
        } else if self.tokens.sees(1, "times") {
            let of = Counted::Times(self.amount()?);
            self.tokens.skip();
            Some(Count { only: None, of })
        } else {
            None
        };
        if action.is_drawback() {
            self.drawbacks.extend(earlier..self.amounts.len());
        }
        let next_turn = self.takes(&["next", "turn"]);
        let negated = self.tokens.take("unless");
        let condition = if negated || self.tokens.take("if") {
            Some(self.condition(negated)?)
        } else {
            None
        };
        self.has_reached |= matches!(action, Action::Affect(..));
        Ok(Step {
            action,
            each,
            condition,
            next_turn,
        })
    }

    fn count(&mut self) -> Parsed<Count> {
        if let Some(count) = self.combat_count()? {
            return Ok(count);
        }
        let (only, of) = (self.kind_of_card()?, self.zone()?);
        Ok(Count { only, of })
    }

    /// `land >= 2 in play`, `cards = 0 this turn`, `turn <= 3`.
    fn condition(&mut self, negated: bool) -> Parsed<Condition> {
        if let Some(mut condition) = self.combat_condition()? {
            condition.bound.outside ^= negated;
            return Ok(condition);
        }
        let gauge = GAUGES.iter().find(|(word, _)| self.tokens.take(word));
        let only = match gauge {
            Some(_) => None,
            None => self.kind_of_card()?,
        };
        let mut bound = Bound::read(&mut self.tokens)?.unwrap_or(Bound::at_least(1));
        bound.outside ^= negated;
        let of = match gauge {
            Some(&(_, gauge)) => gauge,
            None => self.zone()?,
        };
        Ok(Condition {
            count: Count { only, of },
            bound,
        })
    }

    fn zone(&mut self) -> Parsed<Counted> {
        if self.takes(&["this", "turn"]) {
            Ok(Counted::ThisTurn)
        } else if self.tokens.take("in") {
            self.word("place", &ZONES)
        } else {
            let places = "`in play`, `in hand`, `in discard` or `this turn`";
            Err(self.tokens.expected(places))
        }
    }

    /// `2 land to play tapped`, where each part may be left out; `hand` is all of it.
    fn moved(&mut self, from: Place, to: Place) -> Parsed<Move> {
        let (count, only) = if from == Place::Hand && self.tokens.take("hand") {
            (ALL, None)
        } else {
            (self.how_many()?, self.cards()?)
        };
        Ok(Move {
            count,
            only,
            from,
            to: self.destination()?.unwrap_or(to),
        })
    }

    fn destination(&mut self) -> Parsed<Option<Place>> {
        if !["to", "on", "into"].iter().any(|to| self.tokens.take(to)) {
            return Ok(None);
        }
        let place = self.word("place", &PLACES)?;
        let tapped = place == Place::Play && self.tokens.take("tapped");
        Ok(Some(if tapped { Place::Tapped } else { place }))
    }

    /// A number, `all`, or one if neither is written.
    pub(super) fn how_many(&mut self) -> Parsed<u32> {
        if let Token::Number(_) = self.tokens.peek(0) {
            self.amount()
        } else if *self.tokens.peek(1) != Token::End && self.tokens.take("all") {
            Ok(ALL)
        } else {
            Ok(1)
        }
    }

    pub(super) fn is_at_end_of_cards(&self) -> bool {
        let goes_on = *self.tokens.peek(1) != Token::End;
        matches!(self.tokens.peek(0), Token::End | Token::Sign("," | ":"))
            || goes_on && AFTER_CARDS.iter().any(|word| self.tokens.sees(0, word))
    }

    /// A selector, which is left out for any card.
    fn cards(&mut self) -> Parsed<Option<Selector>> {
        if self.is_at_end_of_cards() {
            return Ok(None);
        }
        self.selector().map(Some)
    }

    /// A selector, or `cards` for any card.
    pub(super) fn kind_of_card(&mut self) -> Parsed<Option<Selector>> {
        if self.tokens.take("cards") || self.tokens.take("card") {
            return Ok(None);
        }
        self.selector().map(Some)
    }

    pub(super) fn bracketed(&mut self) -> Parsed<Option<Selector>> {
        self.tokens
            .sees(0, "[")
            .then(|| self.selector())
            .transpose()
    }

    pub(super) fn selector(&mut self) -> Parsed<Selector> {
        Selector::read(&mut self.tokens)
    }

    /// A run of symbols in braces, as `parse` reads it.
    fn braced<T>(&mut self, parse: fn(&str) -> Parsed<T>) -> Parsed<T> {
        let start = self.tokens.span().start;
        while *self.tokens.peek(0) == Token::Braced {
            self.tokens.skip();
        }
        parse(&self.tokens.text[self.tokens.since(start)]).map_err(|mistake| {
            let span = mistake.span.start + start..mistake.span.end + start;
            Mistake::new(mistake.message, span)
        })
    }

    /// `{R}{R}`, `{W/U}`, `any`, `2 any`, or `2` of no colour.
    fn mana(&mut self) -> Parsed<Vec<Faces>> {
        let span = self.tokens.span();
        let count = match self.tokens.peek(0) {
            Token::Braced => return self.braced(parse_makes),
            Token::Number(_) => self.amount()?,
            _ if self.tokens.sees(0, "any") => 1,
            _ => return Err(self.tokens.expected("mana, such as `{G}`, `any` or `2`")),
        };
        if count > MAX_MANA {
            let message = format!("a card makes at most {MAX_MANA} mana");
            return Err(Mistake::new(message, span));
        }
        let faces = if self.tokens.take("any") {
            Faces::ANY_COLOUR
        } else {
            Faces::COLOURLESS
        };
        Ok(vec![faces; count as usize])
    }

    fn one_mana(&mut self) -> Parsed<Faces> {
        let start = self.tokens.span().start;
        match self.mana()?[..] {
            [faces] => Ok(faces),
            _ => Err(Mistake::new(
                "write one mana here, such as `{G}`",
                self.tokens.since(start),
            )),
        }
    }

    pub(super) fn amount(&mut self) -> Parsed<u32> {
        let span = self.tokens.span();
        let amount = self.tokens.number()?;
        self.keep_amount(amount, span)
    }

    pub(super) fn keep_amount(&mut self, amount: u32, span: Span) -> Parsed<u32> {
        if amount > MAX_AMOUNT {
            let message = format!("an effect's number is at most {MAX_AMOUNT}");
            return Err(Mistake::new(message, span));
        }
        self.amounts.push((amount, span));
        Ok(amount)
    }

    /// Takes these words if they all come next.
    pub(super) fn takes(&mut self, words: &[&str]) -> bool {
        let found = (words.iter().enumerate()).all(|(ahead, word)| self.tokens.sees(ahead, word));
        if found {
            words.iter().for_each(|_| self.tokens.skip());
        }
        found
    }

    pub(super) fn word<T: Copy>(&mut self, what: &str, known: &[(&str, T)]) -> Parsed<T> {
        if let Some((_, meaning)) = known.iter().find(|(word, _)| self.tokens.take(word)) {
            return Ok(*meaning);
        }
        let words = known.iter().map(|(word, _)| *word);
        let words = words.filter(|&word| word != "deal");
        Err(match self.tokens.peek(0) {
            Token::Word(typed) => Mistake::new(unknown(what, typed, words), self.tokens.span()),
            _ => {
                let words: Vec<&str> = words.collect();
                self.tokens
                    .expected(&format!("one of {}", words.join(", ")))
            }
        })
    }
}

fn draw(line: &mut Line) -> Parsed<Action> {
    if line.takes(&["up", "to"]) {
        return line.amount().map(Action::DrawUpTo);
    }
    line.amount().map(Action::Draw)
}

fn dig(line: &mut Line) -> Parsed<Action> {
    let depth = line.amount()?;
    if !line.is_at_end_of_cards() || line.tokens.sees(0, "for") {
        line.tokens.expect("for")?;
    }
    let take = line.moved(Place::Top, Place::Hand)?;
    let mut rest = Place::Bottom;
    if line.tokens.take("rest") {
        let missing = line.tokens.expected("`to` and a place");
        rest = line.destination()?.ok_or(missing)?;
    }
    Ok(Action::Dig { depth, take, rest })
}

fn scry(line: &mut Line, away: Place) -> Parsed<Action> {
    let depth = line.amount()?;
    let shuffles = away == Place::Top && line.takes(&["or", "shuffle"]);
    let away = if shuffles { Place::Pile } else { away };
    Ok(Action::Scry { depth, away })
}

fn discard(line: &mut Line) -> Parsed<Move> {
    line.moved(Place::Hand, Place::Discard)
}

fn sacrifice(line: &mut Line) -> Parsed<Move> {
    line.moved(Place::Play, Place::Discard)
}

fn give_back(line: &mut Line) -> Parsed<Move> {
    line.moved(Place::Play, Place::Hand)
}

fn put(line: &mut Line) -> Parsed<Move> {
    let moved = line.moved(Place::Hand, Place::Hand)?;
    if moved.to == Place::Hand {
        return Err(line.tokens.expected("`on top`, `on bottom` or `into play`"));
    }
    Ok(moved)
}

fn mill(line: &mut Line) -> Parsed<Move> {
    Ok(Move {
        count: line.amount()?,
        only: None,
        from: Place::Top,
        to: line.destination()?.unwrap_or(Place::Discard),
    })
}

fn add(line: &mut Line) -> Parsed<Action> {
    let mana = line.mana()?;
    let is_limited = !line.tokens.sees(1, "each") && line.tokens.take("for");
    let only = is_limited.then(|| line.selector()).transpose()?;
    Ok(Action::Add(mana, only))
}

fn pay(line: &mut Line) -> Parsed<Price> {
    if *line.tokens.peek(0) == Token::Braced {
        return line.braced(Cost::parse_mana).map(Price::Mana);
    }
    let amount = line.amount()?;
    Ok(if line.tokens.take("life") {
        Price::Life(amount)
    } else {
        Price::Mana(Cost::plain(amount))
    })
}

fn opponent(line: &mut Line) -> Parsed<Action> {
    let verb = line.word("effect on the opponent", &OPPONENTS_VERBS)?;
    let read = Line::verbs().into_iter().find(|(word, _)| *word == verb);
    let action = read.map_or(Ok(Action::Nothing), |(_, read)| read(line))?;
    Ok(Action::Opponent(Box::new(action)))
}

/// Whether it can hold for as long as its card is in play.
fn can_last(action: &Action) -> bool {
    match action {
        Action::Affect(deed, whom, _) => {
            let lasts = matches!(
                deed,
                Deed::Change {
                    change: Change::Buff(..) | Change::Give(_),
                    is_for_the_turn: false
                }
            );
            lasts && matches!(whom.scope, Scope::Every | Scope::This)
        }
        _ => action.describes(),
    }
}
