//! The words and signs that questions, selectors and effects are made of.

use super::{Mistake, Span};

pub const MAX_LENGTH: usize = 4096;
pub const MAX_NESTING: usize = 64;

/// Longer signs first, so that `>=` is not read as `>`. Each has the spelling that parsers see.
const SIGNS: [(&str, &str); 18] = [
    (">=", ">="),
    ("<=", "<="),
    ("!=", "!="),
    ("==", "="),
    ("..", ".."),
    ("≥", ">="),
    ("≤", "<="),
    ("≠", "!="),
    (">", ">"),
    ("<", "<"),
    ("=", "="),
    ("(", "("),
    (")", ")"),
    ("[", "["),
    ("]", "]"),
    (",", ","),
    ("/", "/"),
    ("+", "+"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Word(&'a str),
    Quoted(String),
    Number(u32),
    Sign(&'static str),
    /// A mana symbol in braces.
    Braced,
    End,
}

/// Whether `letter` can be part of a bare word.
pub fn in_word(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '-' | '\'' | '’' | '\u{300}'..='\u{36f}')
}

/// A cursor over the tokens of one text.
pub struct Tokens<'a> {
    pub text: &'a str,
    tokens: Vec<(Token<'a>, Span)>,
    at: usize,
    depth: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Result<Self, Mistake> {
        Self::read(text, false)
    }

    /// For the card language. Elsewhere a colon is part of a name that lacks its quotes.
    pub fn with_colons(text: &'a str) -> Result<Self, Mistake> {
        Self::read(text, true)
    }

    fn read(text: &'a str, colons: bool) -> Result<Self, Mistake> {
        if let Some((past, _)) = text.char_indices().nth(MAX_LENGTH) {
            let message = format!("too long: the limit is {MAX_LENGTH} characters");
            return Err(Mistake::new(message, past..text.len()));
        }
        let mut tokens = Vec::with_capacity(text.len() / 2 + 1);
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let start = text.len() - rest.len();
            let (token, length) = if colons && rest.starts_with(':') {
                (Token::Sign(":"), 1)
            } else {
                first_token(rest)
                    .map_err(|(message, length)| Mistake::new(message, start..start + length))?
            };
            tokens.push((token, start..start + length));
            rest = rest[length..].trim_start();
        }
        tokens.push((Token::End, text.len()..text.len()));
        Ok(Self {
            text,
            tokens,
            at: 0,
            depth: 0,
        })
    }

    /// The token `ahead` places on, which is `End` past the last.
    pub fn peek(&self, ahead: usize) -> &Token<'a> {
        &self.tokens[(self.at + ahead).min(self.tokens.len() - 1)].0
    }

    /// Where the next token stands.
    pub fn span(&self) -> Span {
        self.tokens[self.at].1.clone()
    }

    /// Where the last token taken stands.
    pub fn last_span(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].1.clone()
    }

    /// Whether this sign comes anywhere from here on.
    pub fn has_ahead(&self, sign: &str) -> bool {
        (0..self.tokens.len() - self.at).any(|ahead| self.sees(ahead, sign))
    }

    /// From `start` to the end of the last token taken.
    pub fn since(&self, start: usize) -> Span {
        start..self.last_span().end.max(start)
    }

    pub fn skip(&mut self) {
        self.at = (self.at + 1).min(self.tokens.len() - 1);
    }

    /// Whether the token `ahead` places on is this sign, or this word in any case.
    pub fn sees(&self, ahead: usize, wanted: &str) -> bool {
        match self.peek(ahead) {
            Token::Word(word) => word.eq_ignore_ascii_case(wanted),
            Token::Sign(sign) => *sign == wanted,
            _ => false,
        }
    }

    /// Takes the next token if it is this word or sign.
    pub fn take(&mut self, wanted: &str) -> bool {
        let found = self.sees(0, wanted);
        if found {
            self.skip();
        }
        found
    }

    pub fn expect(&mut self, wanted: &str) -> Result<(), Mistake> {
        if self.take(wanted) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{wanted}`")))
        }
    }

    pub fn take_number(&mut self) -> Option<u32> {
        let &Token::Number(number) = self.peek(0) else {
            return None;
        };
        self.skip();
        Some(number)
    }

    pub fn number(&mut self) -> Result<u32, Mistake> {
        self.take_number().ok_or_else(|| self.expected("a number"))
    }

    /// Fails unless the text ends here; `or` says what else could have followed.
    pub fn finish(&self, or: &str) -> Result<(), Mistake> {
        if *self.peek(0) == Token::End {
            Ok(())
        } else {
            Err(self.expected(or))
        }
    }

    /// The mistake of finding the next token where `what` should stand.
    pub fn expected(&self, what: &str) -> Mistake {
        let message = match self.peek(0) {
            Token::End => format!("expected {what} at the end"),
            _ => format!("expected {what}, found `{}`", &self.text[self.span()]),
        };
        Mistake::new(message, self.span())
    }

    /// Runs `parse` one level deeper, so that no text can overflow the stack.
    pub fn nested<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        if self.depth == MAX_NESTING {
            let message = format!("nested too deeply: the limit is {MAX_NESTING} levels");
            return Err(Mistake::new(message, self.span()));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// One or more items with `separator` between them.
    pub fn separated<T>(
        &mut self,
        separator: &str,
        mut item: impl FnMut(&mut Self) -> Result<T, Mistake>,
    ) -> Result<Vec<T>, Mistake> {
        let mut items = vec![item(self)?];
        while self.take(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Like [`Self::separated`], but a lone item stands for itself and several are `join`ed.
    pub fn joined<T>(
        &mut self,
        separator: &str,
        join: fn(Vec<T>) -> T,
        mut item: impl FnMut(&mut Self) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        let first = item(self)?;
        if !self.take(separator) {
            return Ok(first);
        }
        let mut items = self.separated(separator, item)?;
        items.insert(0, first);
        Ok(join(items))
    }
}

/// The token that `rest` starts with, or why it starts with none; either with a length in bytes.
fn first_token(rest: &str) -> Result<(Token<'_>, usize), (String, usize)> {
    let length = rest.find(|letter| !in_word(letter)).unwrap_or(rest.len());
    let word = &rest[..length];
    if length > 0 && word.bytes().all(|byte| byte.is_ascii_digit()) {
        let number = word
            .parse()
            .map_err(|_| (format!("{word} is too large"), length))?;
        return Ok((Token::Number(number), length));
    }
    if length > 0 {
        return Ok((Token::Word(word), length));
    }
    if let Some((typed, sign)) = SIGNS.iter().find(|(typed, _)| rest.starts_with(typed)) {
        return Ok((Token::Sign(sign), typed.len()));
    }
    match rest.chars().next().unwrap_or_default() {
        '"' | '“' => quoted(rest),
        '{' => match rest.find('}') {
            Some(end) => Ok((Token::Braced, end + 1)),
            None => Err(("this `{` is never closed".into(), 1)),
        },
        '&' => Err(("write `and` for `&`".into(), 1)),
        '|' => Err(("write `or` for `|`".into(), 1)),
        other => Err((
            format!("unexpected `{other}`; put a name that holds it in quotes"),
            other.len_utf8(),
        )),
    }
}

fn quoted(rest: &str) -> Result<(Token<'_>, usize), (String, usize)> {
    let curly = !rest.starts_with('"');
    let mut name = String::new();
    let mut letters = rest.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => name.extend(letters.next().map(|(_, escaped)| escaped)),
            '"' | '”' if letter == '"' || curly => {
                return Ok((Token::Quoted(name), at + letter.len_utf8()));
            }
            _ => name.push(letter),
        }
    }
    Err(("this quote is never closed".into(), rest.len()))
}
