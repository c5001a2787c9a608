//! Reads the parts of a line that speak of a duel.

use super::combat::*;
use super::parse::{Line, MAX_AMOUNT, Parsed, Reader};
use super::tree::{Action, Condition, Count, Counted, Place, When};
use crate::syntax::keyword::{Keyword, Keywords};
use crate::syntax::selector::{Bound, Form, Name, Selector};
use crate::syntax::tokens::Token;
use crate::syntax::{Mistake, nearest, unknown};

/// Whom, and which of the minions.
type Reach = (Whom, Option<Selector>);

const ENEMY: Whom = Whom::minions(Scope::Chosen, Sides::Enemy);
const FRIEND: Whom = Whom::minions(Scope::Chosen, Sides::Friendly);

/// Single words for whom.
const SHORT: [(&str, Whom); 8] = [
    ("enemies", Whom::minions(Scope::Every, Sides::Enemy)),
    ("all", Whom::minions(Scope::Every, Sides::Both)),
    ("face", Whom::players(Sides::Enemy)),
    ("any", ENEMY.and_players()),
    ("opponent", Whom::players(Sides::Enemy)),
    ("you", Whom::YOU),
    ("this", Whom::THIS),
    ("it", Whom::IT),
];
/// So many of the last of them are never a tag in a count or a trigger.
const PRONOUNS: usize = 4;

/// Each noun, and whether it covers minions and players.
const NOUNS: [(&str, bool, bool); 3] = [
    ("minion", true, false),
    ("player", false, true),
    ("character", true, true),
];

const SIDES: [(&str, Sides); 3] = [
    ("friendly", Sides::Friendly),
    ("enemy", Sides::Enemy),
    ("any", Sides::Both),
];

const HAPPENINGS: [(&[&str], Happening); 6] = [
    (&["enters"], Happening::Enters),
    (&["dies"], Happening::Dies),
    (&["attacks"], Happening::Attacks),
    (&["deals", "damage"], Happening::DealsDamage),
    (&["is", "damaged"], Happening::Damaged),
    (&["is", "healed"], Happening::Healed),
];

const TIMES: [(&[&str], Happening, Whom); 5] = [
    (&["dies"], Happening::Dies, Whom::THIS),
    (&["damaged"], Happening::Damaged, Whom::THIS),
    (&["attacks"], Happening::Attacks, Whom::THIS),
    (&["end", "of", "turn"], Happening::TurnEnds, Whom::YOU),
    (
        &["end", "of", "each", "turn"],
        Happening::TurnEnds,
        Whom::players(Sides::Both),
    ),
];

type Setter = fn(u32) -> Change;
const SETTABLE: [(&str, Setter); 2] =
    [("attack", Change::SetAttack), ("health", Change::SetHealth)];

const MEASURES: [(&[&str], Measure); 3] = [
    (&["attack", "of"], Measure::Attack),
    (&["health", "of"], Measure::Health),
    (&["damage", "on"], Measure::Damage),
];

impl Line<'_> {
    pub(super) const COMBAT_VERBS: [(&'static str, Reader<Action>); 16] = [
        ("damage", |line| {
            let deed = Deed::Damage(line.amount()?);
            line.affect(deed, None)
        }),
        ("destroy", |line| line.affect(Deed::Destroy, None)),
        ("heal", |line| {
            let deed = Deed::Heal(line.amount()?);
            line.affect(deed, Some(Whom::YOU))
        }),
        ("buff", |line| {
            let attack = line.signed()?;
            line.tokens.expect("/")?;
            let change = Change::Buff(attack, line.signed()?);
            line.change(change)
        }),
        ("set", |line| {
            let change = line.word("stat", &SETTABLE)?;
            line.tokens.take("to");
            let change = change(line.amount()?);
            line.change(change)
        }),
        ("give", |line| {
            let change = Change::Give(line.some_keywords()?);
            line.change(change)
        }),
        ("take", |line| {
            if line.tokens.take("keywords") {
                return line.change(Change::Take(Keywords::ALL));
            }
            let change = Change::Take(line.some_keywords()?);
            line.change(change)
        }),
        ("freeze", |line| {
            line.change(Change::Give(Keywords::NONE.with(Keyword::Frozen)))
        }),
        ("silence", |line| line.affect(Deed::Silence, None)),
        ("bounce", |line| line.affect(Deed::Bounce, None)),
        ("choose", |line| line.affect(Deed::Choose, None)),
        ("transform", |line| {
            let (whom, only) = line.target(false, Sides::Enemy, None)?;
            line.tokens.expect("into")?;
            Ok(Action::Affect(Deed::Transform(line.token()?), whom, only))
        }),
        ("summon", |line| {
            let count = line.how_many()?.min(MAX_AMOUNT);
            Ok(Action::Create(count, line.token()?, Place::Play))
        }),
        ("armor", |line| {
            let armor = line.amount()?;
            // As in `opponent gains 2 armor`.
            line.tokens.take("armor");
            Ok(Action::Armor(armor))
        }),
        ("spell", |line| {
            line.tokens.expect("damage")?;
            line.tokens.take("+");
            line.amount().map(Action::SpellDamage)
        }),
        ("dearer", |line| {
            let amount = line.amount()?;
            let side = SIDES.iter().find(|(word, _)| line.tokens.take(word));
            let sides = side.map_or(Sides::Friendly, |&(_, sides)| sides);
            let only = line.kind_of_card()?;
            if sides.has(false) && !matches!(line.tokens.peek(0), Token::End | Token::Sign(",")) {
                let rest =
                    "the end of the step, since the enemy's costs take no count or condition";
                return Err(line.tokens.expected(rest));
            }
            Ok(Action::Dearer(amount, only, sides))
        }),
    ];

    /// Whom the deed reaches. Without a `usual` one it must be written.
    fn affect(&mut self, deed: Deed<Selector>, usual: Option<Whom>) -> Parsed<Action> {
        let reaches_players = matches!(deed, Deed::Damage(_) | Deed::Heal(_) | Deed::Choose);
        let sides = usual.map_or(Sides::Enemy, |usual| usual.sides);
        let (whom, only) = self.target(reaches_players, sides, usual)?;
        Ok(Action::Affect(deed, whom, only))
    }

    fn change(&mut self, change: Change) -> Parsed<Action> {
        let is_help = match change {
            Change::Buff(attack, health) => attack >= 0 && health >= 0,
            Change::Give(keywords) => !keywords.has(Keyword::Frozen),
            _ => false,
        };
        let usual = if is_help { FRIEND } else { ENEMY };
        let reaches_players = matches!(change, Change::SetHealth(_));
        let (whom, only) = self.target(reaches_players, usual.sides, Some(usual))?;
        let start = self.tokens.span().start;
        let is_for_the_turn = self.takes(&["for", "the", "turn"]) || self.takes(&["this", "turn"]);
        let is_lasting = match change {
            Change::Take(_) => true,
            Change::Give(keywords) => keywords.has(Keyword::Frozen),
            _ => whom.players && whom.scope != Scope::It,
        };
        if is_for_the_turn && is_lasting {
            let message =
                "only a minion's stats and the keywords that it is given can be for the turn";
            return Err(Mistake::new(message, self.tokens.since(start)));
        }
        let deed = Deed::Change {
            change,
            is_for_the_turn,
        };
        Ok(Action::Affect(deed, whom, only))
    }

    /// `sides` holds where a phrase names none.
    fn target(&mut self, may_be_player: bool, sides: Sides, usual: Option<Whom>) -> Parsed<Reach> {
        let has_joint = ["to", "from", "of"]
            .iter()
            .any(|word| self.tokens.take(word));
        let start = self.tokens.span().start;
        let written = self.phrase(Some(sides))?.or_else(|| self.short(&SHORT));
        let is_left_out = !has_joint && (self.is_at_end_of_cards() || self.sees_an_ending());
        let Some(whom) = written.or(usual.filter(|_| is_left_out)) else {
            let words = ["minion", "friendly", "enemy", "random"].into_iter();
            let words = words.chain(SHORT.map(|(word, _)| word));
            return Err(match self.tokens.peek(0) {
                Token::Word(typed) if self.is_modifier(0) => {
                    let message =
                        format!("after `{typed}`, write `minion`, `player` or `character`");
                    Mistake::new(message, self.tokens.span())
                }
                Token::Word(typed) => {
                    Mistake::new(unknown("target", typed, words), self.tokens.span())
                }
                _ => (self.tokens).expected("a target, such as `minion` or `all enemy characters`"),
            });
        };
        if whom.players && !may_be_player && whom.scope != Scope::It {
            let message = "this reaches only minions; write a target such as `any minion`";
            return Err(Mistake::new(message, self.tokens.since(start)));
        }
        self.narrowed(whom)
    }

    fn sees_an_ending(&self) -> bool {
        self.tokens.sees(0, "[") || self.tokens.sees(1, "times") || self.tokens.sees(1, "turn")
    }

    fn narrowed(&mut self, whom: Whom) -> Parsed<Reach> {
        let only = if whom.minions {
            self.bracketed()?
        } else {
            None
        };
        Ok((whom, only))
    }

    fn short(&mut self, words: &[(&str, Whom)]) -> Option<Whom> {
        if self.tokens.sees(1, "turn") {
            return None;
        }
        let found = words.iter().find(|(word, _)| self.tokens.take(word));
        found.map(|&(_, whom)| whom)
    }

    fn is_modifier(&self, ahead: usize) -> bool {
        let words = ["all", "random", "other", "another"].into_iter();
        let mut words = words.chain(SIDES.map(|(word, _)| word));
        words.any(|word| self.tokens.sees(ahead, word))
            || matches!(self.tokens.peek(ahead), Token::Number(_))
                && self.tokens.sees(ahead + 1, "random")
    }

    /// `minion`, `2 random other friendly characters`. Where there are no `usual` sides, a noun
    /// alone is left to be read as a tag.
    fn phrase(&mut self, usual: Option<Sides>) -> Parsed<Option<Whom>> {
        let modifiers = (0..).take_while(|&ahead| self.is_modifier(ahead)).count();
        let Token::Word(noun) = *self.tokens.peek(modifiers) else {
            return Ok(None);
        };
        let singular = noun.strip_suffix(['s', 'S']);
        let is_it =
            |(word, ..): &&(&str, _, _)| word.eq_ignore_ascii_case(singular.unwrap_or(noun));
        let Some(&(_, minions, players)) = NOUNS.iter().find(is_it) else {
            return self.refuse_noun(modifiers, noun).map(|()| None);
        };
        if modifiers == 0 && usual.is_none() {
            return Ok(None);
        }
        let (mut scope, mut sides, mut is_other, mut is_all) = (None, None, false, false);
        for _ in 0..modifiers {
            if let Token::Number(_) = self.tokens.peek(0) {
                scope = Some(Scope::Random(self.amount()? as u16));
            } else if self.tokens.take("random") {
                scope = scope.or(Some(Scope::Random(1)));
            } else if self.tokens.take("all") {
                is_all = true;
            } else if let Some(&(_, side)) = SIDES.iter().find(|(word, _)| self.tokens.take(word)) {
                sides = Some(side);
            } else {
                is_other = true;
                self.tokens.skip();
            }
        }
        self.tokens.skip();
        let is_every = is_all || singular.is_some();
        let usual = usual.filter(|_| !is_all).unwrap_or(Sides::Both);
        Ok(Some(Whom {
            scope: scope.unwrap_or(if is_every {
                Scope::Every
            } else {
                Scope::Chosen
            }),
            sides: sides.unwrap_or(usual),
            minions,
            players,
            is_other,
            passes_it: is_other && self.has_reached,
        }))
    }

    /// After `random`, `friendly` or `enemy`, a word that nearly is a noun was meant to be one.
    fn refuse_noun(&mut self, modifiers: usize, typed: &str) -> Parsed<()> {
        let nouns = NOUNS.map(|(noun, ..)| noun);
        if modifiers == 0 || nearest(typed, nouns).is_none() {
            return Ok(());
        }
        (0..modifiers).for_each(|_| self.tokens.skip());
        let message = unknown("target", typed, nouns);
        Err(Mistake::new(message, self.tokens.span()))
    }

    /// Those whom a count or a trigger speaks of: all that fit, and never a choice.
    fn subjects(&mut self) -> Parsed<Option<Reach>> {
        let pronouns = &SHORT[SHORT.len() - PRONOUNS..];
        let Some(mut whom) = self.phrase(None)?.or_else(|| self.short(pronouns)) else {
            return Ok(None);
        };
        if let Scope::Chosen | Scope::Random(_) = whom.scope {
            whom.scope = Scope::Every;
        }
        self.narrowed(whom).map(Some)
    }

    /// `+2`, `2` or `-2`.
    fn signed(&mut self) -> Parsed<i32> {
        if let Token::Word(word) = self.tokens.peek(0)
            && let Some(Ok(amount)) = word.strip_prefix('-').map(str::parse)
        {
            let span = self.tokens.span();
            self.tokens.skip();
            return Ok(-(self.keep_amount(amount, span.start + 1..span.end)? as i32));
        }
        self.tokens.take("+");
        Ok(self.amount()? as i32)
    }

    /// Any that come next, with or without `and` between them.
    fn keywords(&mut self) -> Keywords {
        let mut found = Keywords::NONE;
        loop {
            let is_joined = found != Keywords::NONE && self.tokens.sees(0, "and");
            let next = match self.tokens.peek(is_joined.into()) {
                Token::Word(word) => Keyword::named(word),
                _ => None,
            };
            let Some(keyword) = next else {
                return found;
            };
            self.tokens.take("and");
            self.tokens.skip();
            found = found.with(keyword);
        }
    }

    fn some_keywords(&mut self) -> Parsed<Keywords> {
        match self.keywords() {
            Keywords::NONE => {
                let known: Vec<_> = Keyword::ALL.iter().map(|word| (word.name(), ())).collect();
                self.word("keyword", &known).map(|()| Keywords::NONE)
            }
            found => Ok(found),
        }
    }

    /// A card of the file by its name, or with stats after the name a token of the line's own.
    fn token(&mut self) -> Parsed<Selector> {
        let name = Name::read(&mut self.tokens)?;
        if !self.tokens.sees(1, "/") {
            return Ok(Selector::Name(name));
        }
        let attack = self.amount()?;
        self.tokens.skip();
        let (health, keywords) = (self.amount()?, self.keywords());
        let mut tags = Vec::new();
        if self.tokens.take("[") {
            let read = self.tokens.separated("and", Name::read)?;
            tags.extend(read.into_iter().map(|tag| tag.text));
            self.tokens.expect("]")?;
        }
        let token = TokenCard {
            name: name.text,
            attack,
            health,
            keywords,
            tags,
        };
        let text = token.id();
        self.token_cards.push(token);
        Ok(Selector::Name(Name {
            text,
            form: Form::Quoted,
            span: name.span,
        }))
    }

    /// A time that only a duel has, if one comes next.
    pub(super) fn combat_time(&mut self) -> Parsed<Option<When>> {
        if let Some(&(_, what, whom)) = TIMES.iter().find(|(words, ..)| self.takes(words)) {
            return Ok(Some(When::On(what, whom, None)));
        }
        if self.takes(&["while", "in", "play"]) {
            return Ok(Some(When::InPlay));
        }
        if !self.takes(&["when", "opponent", "plays"]) {
            return Ok(None);
        }
        let cards = Whom::minions(Scope::Every, Sides::Enemy);
        Ok(Some(When::On(
            Happening::Played,
            cards,
            self.kind_of_card()?,
        )))
    }

    /// What follows `when`. A tag stands for its owner's other cards.
    pub(super) fn trigger(&mut self) -> Parsed<When> {
        let own_others = Whom {
            is_other: true,
            ..Whom::minions(Scope::Every, Sides::Friendly)
        };
        let (whom, only) = match self.subjects()? {
            Some(subjects) => subjects,
            None => (own_others, Some(self.selector()?)),
        };
        // "You are healed".
        let are = self.tokens.take("are");
        let mut known = HAPPENINGS
            .iter()
            .filter(|(words, _)| !are || words[0] == "is");
        let Some(&(_, what)) = known.find(|(words, _)| self.takes(&words[are.into()..])) else {
            let known = HAPPENINGS.map(|(words, _)| format!("`{}`", words.join(" ")));
            return Err(self
                .tokens
                .expected(&format!("one of {}", known.join(", "))));
        };
        Ok(match (what, only) {
            (Happening::Enters, None) if whom == Whom::THIS => When::Enters,
            (Happening::Enters, Some(only)) if whom == own_others => When::OtherEnters(only),
            (_, only) => When::On(what, whom, only),
        })
    }

    /// `enemy minions`, `attack of it`, if such a count comes next.
    pub(super) fn combat_count(&mut self) -> Parsed<Option<Count>> {
        let measure = MEASURES.iter().find(|(words, _)| self.takes(words));
        let (whom, only) = match (self.subjects()?, measure) {
            (Some(subjects), _) => subjects,
            (None, None) => return Ok(None),
            (None, Some(_)) => {
                return Err((self.tokens).expected("`this`, `it`, `you`, `opponent` or minions"));
            }
        };
        let of = Counted::Among(whom, measure.map_or(Measure::Number, |&(_, what)| what));
        Ok(Some(Count { only, of }))
    }

    /// A count with its bound, `it dies` or `it survives`.
    pub(super) fn combat_condition(&mut self) -> Parsed<Option<Condition>> {
        let Some(mut count) = self.combat_count()? else {
            return Ok(None);
        };
        if count.of == Counted::Among(Whom::IT, Measure::Number)
            && !self.tokens.take("survives")
            && self.tokens.take("dies")
        {
            count.of = Counted::Among(Whom::IT, Measure::Gone);
        }
        let bound = Bound::read(&mut self.tokens)?.unwrap_or(Bound::at_least(1));
        Ok(Some(Condition { count, bound }))
    }
}
