//! The question language: `land >= 2 and burn by turn 2`.

use super::cost::Cost;
use super::selector::{Bound, Name, Selector};
use super::tokens::{Token, Tokens};
use super::{Mistake, Span};

pub const MAX_TURNS: u32 = 1000;

/// Refuses a turn past the limit.
pub fn check_turn(turn: u32) -> Result<u32, String> {
    if turn > MAX_TURNS {
        Err(format!("turn {turn} is too late: the limit is {MAX_TURNS}"))
    } else {
        Ok(turn)
    }
}

/// A parsed question. Its conditions refer to `terms` by index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub terms: Vec<Term>,
    pub ask: Condition,
    /// The condition after `given`, and where it stands, the word included.
    pub given: Option<(Condition, Span)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    Term(usize),
    Not(Box<Condition>),
    /// At least so many of the parts hold: all for `and`, one for `or`, any number for `of`.
    AtLeast(usize, Vec<Condition>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub test: Test,
    /// The time that covers the term, and where that was written.
    pub time: Option<(Time, Span)>,
    pub place: Place,
    pub span: Span,
}

impl Term {
    /// A term about the cards seen by the turn asked, which was built and not typed.
    pub fn new(test: Test) -> Self {
        Self {
            test,
            time: None,
            place: Place::Seen,
            span: 0..0,
        }
    }

    pub fn is_payment(&self) -> bool {
        matches!(self.test, Test::PayCost(_) | Test::PayCard(_))
    }
}

/// Where cards are counted. Only the cards seen can be told without playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// Kept, drawn or searched for by the turn, wherever they are now.
    Seen,
    /// In hand at the end of the turn.
    Hand,
    /// In play at the end of the turn.
    Play,
    /// Played by the turn, from the hand or as a commander.
    Cast,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    Count(Selector, Bound),
    Names(Selector, Bound),
    /// The total of one number, over all cards or those described.
    Sum(Name, Option<Selector>, Bound),
    /// Slots, each with the number of cards that it takes.
    Combo(Vec<(u32, Selector)>),
    PayCost(Cost),
    PayCard(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Time {
    /// Turn 0 is the opening hand.
    Turn(u32),
    Prizes,
}

impl Question {
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        Self::read(text).map_err(|mistake| match usual_spelling(text) {
            Some(advice) => Mistake::new(advice, mistake.span),
            None => mistake,
        })
    }

    fn read(text: &str) -> Result<Self, Mistake> {
        let mut tokens = Tokens::new(text)?;
        let mut terms = Vec::new();
        let ask = any(&mut tokens, &mut terms, 0)?;
        let start = tokens.span().start;
        let mut given = None;
        if tokens.take("given") {
            let scope = terms.len();
            given = Some((any(&mut tokens, &mut terms, scope)?, tokens.since(start)));
        }
        if tokens.sees(0, "given") {
            return Err(Mistake::new(
                "a question has one `given`; join conditions with `and`",
                tokens.span(),
            ));
        }
        let name_goes_on = matches!(tokens.peek(0), Token::Word(_)) && !text.contains('"');
        tokens.finish(if name_goes_on {
            "`and` or `or` (a name of several words goes in quotes)"
        } else {
            "`and` or `or`"
        })?;
        Ok(Self { terms, ask, given })
    }
}

/// How to write what a question that does not parse says in a player's everyday words.
fn usual_spelling(text: &str) -> Option<&'static str> {
    let mut tokens = Tokens::new(text).ok()?;
    let is_range = |word: &str| word.split('-').all(|end| end.parse::<u32>().is_ok());
    loop {
        let sees = |first, second| tokens.sees(0, first) && tokens.sees(1, second);
        return Some(match tokens.peek(0) {
            Token::End => return None,
            Token::Word(word) if is_range(word) => {
                "write a range with two dots, as in `land = 2..5`"
            }
            Token::Number(_) if tokens.sees(1, "+") => {
                "write `2 land` or `land >= 2` for two or more"
            }
            _ if sees("at", "least") || sees("at", "most") => {
                "write a count as in `land >= 2` or `land <= 4`"
            }
            _ if sees("on", "turn") => "write a time as `by turn 2`",
            _ if sees("the", "draw") || sees("the", "play") => {
                "the seat is set beside a question, not in it"
            }
            _ => {
                tokens.skip();
                continue;
            }
        });
    }
}

/// `scope` is the first term inside the current parentheses: the furthest back that a time reaches.
fn any(tokens: &mut Tokens, terms: &mut Vec<Term>, scope: usize) -> Result<Condition, Mistake> {
    let all_of = |parts: Vec<Condition>| Condition::AtLeast(parts.len(), parts);
    tokens.joined(
        "or",
        |parts| Condition::AtLeast(1, parts),
        |tokens| {
            tokens.joined("and", all_of, |tokens| {
                let condition = unit(tokens, terms)?;
                when_and_where(tokens, &mut terms[scope..])?;
                Ok(condition)
            })
        },
    )
}

/// Reads a time, a place or both in either order, and gives them to the terms that have none.
fn when_and_where(tokens: &mut Tokens, terms: &mut [Term]) -> Result<(), Mistake> {
    let is_placed = place(tokens, terms)?;
    if let Some((time, span)) = time(tokens)? {
        // The prizes are a place as well as a time, so they leave a term that has a place alone.
        let is_covered = |term: &Term| time != Time::Prizes || term.place == Place::Seen;
        if !terms.iter().any(is_covered) {
            return Err(Mistake::new("a card is in one place at a time", span));
        }
        for term in terms.iter_mut() {
            if term.time.is_none() && is_covered(term) {
                term.time = Some((time, span.clone()));
            }
        }
    }
    if !is_placed {
        place(tokens, terms)?;
    }
    Ok(())
}

/// Reads `in hand` or `in play` if it comes next, and says whether it did.
fn place(tokens: &mut Tokens, terms: &mut [Term]) -> Result<bool, Mistake> {
    let start = tokens.span().start;
    let named = [("hand", Place::Hand), ("play", Place::Play)]
        .into_iter()
        .find(|(word, _)| tokens.sees(0, "in") && tokens.sees(1, word));
    let Some((_, place)) = named else {
        return Ok(false);
    };
    tokens.skip();
    tokens.skip();
    let mut covers_any = false;
    for term in terms {
        let is_prized = matches!(term.time, Some((Time::Prizes, _)));
        if term.place == Place::Seen && !is_prized && !term.is_payment() {
            term.place = place;
            covers_any = true;
        }
    }
    if !covers_any {
        let message = "a place follows cards that have none yet, as in `land >= 5 in play`";
        return Err(Mistake::new(message, tokens.since(start)));
    }
    Ok(true)
}

fn time(tokens: &mut Tokens) -> Result<Option<(Time, Span)>, Mistake> {
    let start = tokens.span().start;
    let time = if tokens.take("by") {
        if !tokens.take("round") {
            tokens.expect("turn")?;
        }
        let span = tokens.span();
        Time::Turn(check_turn(tokens.number()?).map_err(|cause| Mistake::new(cause, span))?)
    } else if !tokens.take("in") {
        return Ok(None);
    } else if tokens.take("opener") {
        Time::Turn(0)
    } else if tokens.take("prizes") {
        Time::Prizes
    } else {
        return Err(tokens.expected("`hand`, `play`, `opener` or `prizes`"));
    };
    Ok(Some((time, tokens.since(start))))
}

fn unit(tokens: &mut Tokens, terms: &mut Vec<Term>) -> Result<Condition, Mistake> {
    let (start, scope) = (tokens.span().start, terms.len());
    if tokens.take("not") {
        return Ok(Condition::Not(Box::new(
            tokens.nested(|tokens| unit(tokens, terms))?,
        )));
    }
    if tokens.take("(") {
        let inner = tokens.nested(|tokens| any(tokens, terms, scope))?;
        return close(tokens).map(|()| inner);
    }
    if matches!(tokens.peek(0), Token::Number(_)) && tokens.sees(1, "of") {
        let needed = tokens.number()? as usize;
        tokens.skip();
        tokens.expect("(")?;
        let parts =
            tokens.nested(|tokens| tokens.separated(",", |tokens| any(tokens, terms, scope)))?;
        close(tokens)?;
        if needed > parts.len() {
            let message = format!(
                "{needed} of {} conditions can never hold; count cards with `>= {needed}`",
                parts.len()
            );
            return Err(Mistake::new(message, tokens.since(start)));
        }
        return Ok(Condition::AtLeast(needed, parts));
    }
    let (test, place) = test(tokens)?;
    terms.push(Term {
        test,
        time: None,
        place,
        span: tokens.since(start),
    });
    Ok(Condition::Term(scope))
}

fn close(tokens: &mut Tokens) -> Result<(), Mistake> {
    if tokens.sees(0, "given") {
        return Err(Mistake::new(
            "`given` cannot stand inside parentheses",
            tokens.span(),
        ));
    }
    tokens.expect(")")
}

fn test(tokens: &mut Tokens) -> Result<(Test, Place), Mistake> {
    let least = tokens.take_number();
    let bound = |tokens: &mut Tokens| match least {
        Some(least) => Ok(Bound::at_least(least)),
        None => Bound::read(tokens).map(|bound| bound.unwrap_or(Bound::at_least(1))),
    };
    if opens(tokens, "names") {
        let selector = last_selector(tokens)?;
        return Ok((Test::Names(selector, bound(tokens)?), Place::Seen));
    }
    if opens(tokens, "sum") {
        if !matches!(tokens.peek(0), Token::Word(_)) {
            return Err(tokens.expected("the name of a number, as in `sum(cost of creature)`"));
        }
        let number = Name::read(tokens)?;
        let cards = if tokens.take(")") {
            None
        } else if tokens.take("of") {
            Some(last_selector(tokens)?)
        } else {
            return Err(tokens.expected("`)` or `of`"));
        };
        return Ok((Test::Sum(number, cards, bound(tokens)?), Place::Seen));
    }
    if opens(tokens, "cast") {
        let selector = last_selector(tokens)?;
        return Ok((Test::Count(selector, bound(tokens)?), Place::Cast));
    }
    let test = if least.is_none() && opens(tokens, "combo") {
        Test::Combo(tokens.separated(",", |tokens| {
            Ok((tokens.take_number().unwrap_or(1), Selector::read(tokens)?))
        })?)
    } else if least.is_none() && opens(tokens, "pay") {
        payment(tokens)?
    } else {
        let selector = Selector::read(tokens)?;
        return Ok((Test::Count(selector, bound(tokens)?), Place::Seen));
    };
    tokens.expect(")")?;
    Ok((test, Place::Seen))
}

/// Reads a selector and the `)` after it.
fn last_selector(tokens: &mut Tokens) -> Result<Selector, Mistake> {
    let selector = Selector::read(tokens)?;
    if tokens.take(")") {
        return Ok(selector);
    }
    let is_joined = tokens.sees(0, "and") || tokens.sees(0, "or");
    Err(tokens.expected(match tokens.peek(0) {
        _ if is_joined => "`)` (several kinds of card go in square brackets)",
        Token::Word(_) | Token::Sign(",") => "`)` (a name of several words goes in quotes)",
        _ => "`)`",
    }))
}

/// Takes `function(`. Without its bracket the word is a tag like any other.
fn opens(tokens: &mut Tokens, function: &str) -> bool {
    tokens.sees(1, "(") && tokens.take(function) && tokens.take("(")
}

fn payment(tokens: &mut Tokens) -> Result<Test, Mistake> {
    let is_cost = match tokens.peek(0) {
        Token::Braced | Token::Number(_) => true,
        Token::Word(word) => !word.contains(char::is_lowercase) && Cost::parse_mana(word).is_ok(),
        Token::Quoted(_) => false,
        _ => return Err(tokens.expected("a cost such as {1}{U}{U}, or a card's name")),
    };
    if !is_cost {
        return Name::read(tokens).map(Test::PayCard);
    }
    let start = tokens.span().start;
    while matches!(
        tokens.peek(0),
        Token::Braced | Token::Number(_) | Token::Word(_)
    ) {
        tokens.skip();
    }
    Cost::parse_mana(&tokens.text[tokens.since(start)])
        .map(Test::PayCost)
        .map_err(|mistake| {
            Mistake::new(
                mistake.message,
                start + mistake.span.start..start + mistake.span.end,
            )
        })
}

/// One entry of a mulligan's `hold`: `3 land` holds up to three, `land` all of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hold {
    pub up_to: Option<u32>,
    pub cards: Selector,
}

impl Hold {
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        let mut tokens = Tokens::new(text)?;
        let hold = Self {
            up_to: tokens.take_number(),
            cards: Selector::read(&mut tokens)?,
        };
        tokens.finish("nothing more (write `3 land` or `[not land]`)")?;
        Ok(hold)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everyday_words_get_the_spelling_that_works() {
        let cases = [
            ("a on turn 2", "by turn"),
            ("at least 2 a", ">= 2"),
            ("a = 2-5", "2..5"),
            ("2+ a", ">= 2"),
        ];
        for (text, advice) in cases {
            assert!(
                Question::parse(text).unwrap_err().message.contains(advice),
                "{text}"
            );
        }
    }

    fn times(text: &str) -> Vec<Option<Time>> {
        Question::parse(text)
            .unwrap()
            .terms
            .into_iter()
            .map(|term| term.time.map(|(time, _)| time))
            .collect()
    }

    #[test]
    fn a_time_covers_earlier_terms_in_its_parentheses() {
        let turn = |turn| Some(Time::Turn(turn));
        assert_eq!(
            times("a by turn 1 and b or c by turn 3 and d"),
            [turn(1), turn(3), turn(3), None]
        );
        assert_eq!(times("a and (b or c in opener)"), [None, turn(0), turn(0)]);
        assert_eq!(
            times("(a in prizes or b) by turn 2"),
            [Some(Time::Prizes), turn(2)]
        );
        assert_eq!(times("a given b by turn 2"), [None, turn(2)]);
        assert_eq!(
            times("a and 1 of (b, c by turn 2)"),
            [None, turn(2), turn(2)]
        );
    }

    #[test]
    fn a_place_covers_earlier_terms_as_a_time_does() {
        use Place::{Cast, Hand, Play, Seen};
        let cases: [(&str, &[Place]); 8] = [
            ("a and b in hand and c", &[Hand, Hand, Seen]),
            ("a in play and b or c IN HAND", &[Play, Hand, Hand]),
            ("a and (b in hand)", &[Seen, Hand]),
            ("2 cast(a) and pay(2) and b in hand", &[Cast, Seen, Hand]),
            ("a in prizes and names(b) in play", &[Seen, Play]),
            ("a given b in hand", &[Seen, Hand]),
            ("cast and hand and play", &[Seen, Seen, Seen]),
            ("cast(cast) and hand in hand", &[Cast, Hand]),
        ];
        for (text, places) in cases {
            let terms = Question::parse(text).unwrap().terms;
            let found: Vec<Place> = terms.iter().map(|term| term.place).collect();
            assert_eq!(found, places, "{text}");
        }
        let second = Some(Time::Turn(2));
        assert_eq!(times("a in hand by turn 2"), [second]);
        assert_eq!(times("a by turn 2 in hand"), [second]);
        assert_eq!(times("cast(a) and b in prizes"), [None, Some(Time::Prizes)]);
    }

    #[test]
    fn function_words_are_tags_without_a_bracket() {
        let question =
            Question::parse("combo and combo(a, 2 b) and pay(1UU) and pay(Opt)").unwrap();
        let tests: Vec<_> = question.terms.iter().map(|term| &term.test).collect();
        assert!(matches!(
            tests[..],
            [
                Test::Count(..),
                Test::Combo(_),
                Test::PayCost(_),
                Test::PayCard(_)
            ]
        ));
    }

    #[test]
    fn mistakes_point_at_their_cause() {
        let cases = [
            ("land = 4..2", "4..2", "backwards"),
            ("land >= many", "many", "a number"),
            ("Lightning Bolt", "Bolt", "quotes"),
            ("(a given b)", "given", "parentheses"),
            ("[\"Opt\" >= 2]", ">= 2", "one card"),
            ("sum([a]) > 2", "[", "name of a number"),
            ("sum(coins, a)", ",", "`of`"),
            ("pay({1}{Q})", "{Q}", "symbol"),
            ("cast(a) in hand", "in hand", "none yet"),
            ("a in play in prizes", "in prizes", "one place"),
            ("a in graveyard", "graveyard", "`hand`, `play`"),
            ("cast(Lord Windgrace)", "Windgrace", "quotes"),
            ("cast(a or b)", "or", "square brackets"),
            ("a by turn 1001", "1001", "1000"),
            ("a and \"Opt", "\"Opt", "never closed"),
        ];
        for (text, fault, cause) in cases {
            let mistake = Question::parse(text).unwrap_err();
            assert_eq!(&text[mistake.span], fault);
            assert!(mistake.message.contains(cause), "{}", mistake.message);
        }
    }

    #[test]
    fn limits_hold_exactly() {
        let nested = |depth| format!("{}a{}", "(".repeat(depth), ")".repeat(depth));
        assert!(Question::parse(&nested(64)).is_ok());
        assert!(
            Question::parse(&nested(65))
                .unwrap_err()
                .message
                .contains("64")
        );
        assert!(
            Question::parse(&"not ".repeat(900))
                .unwrap_err()
                .message
                .contains("64")
        );
        assert!(Question::parse(&"é".repeat(4096)).is_ok());
        assert!(
            Question::parse(&"é".repeat(4097))
                .unwrap_err()
                .message
                .contains("4096")
        );
    }
}
