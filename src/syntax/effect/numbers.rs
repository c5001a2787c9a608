//! Every number in a card's lines, each with a name by which it can be turned.

use crate::syntax::Span;
use crate::syntax::tokens::{Token, Tokens};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedNumber {
    /// The first word of its step or price, and from the second of that word on its rank: `buff`, `buff2`.
    pub name: String,
    pub value: u32,
    pub line: usize,
    /// Its digits, without a sign.
    pub span: Span,
}

pub fn named_numbers(lines: &[String]) -> Vec<NamedNumber> {
    let (mut numbers, mut words) = (Vec::new(), Vec::new());
    for (line, text) in lines.iter().enumerate() {
        let Ok(mut tokens) = Tokens::with_colons(text) else {
            continue;
        };
        let mut first_word: Option<String> = None;
        while *tokens.peek(0) != Token::End {
            let span = tokens.span();
            let digits = match tokens.peek(0) {
                Token::Word(word) if word.starts_with('-') => span.start + 1..span.end,
                Token::Braced => span.start + 1..span.end - 1,
                _ => span,
            };
            if let Ok(value) = text[digits.clone()].parse() {
                let word = first_word.clone().unwrap_or_else(|| "times".into());
                let name = match words.iter().filter(|&known| *known == word).count() {
                    0 => word.clone(),
                    earlier => format!("{word}{}", earlier + 1),
                };
                words.push(word);
                numbers.push(NamedNumber {
                    name,
                    value,
                    line,
                    span: digits,
                });
            } else if [",", ":", "then", "opponent"]
                .iter()
                .any(|joint| tokens.sees(0, joint))
            {
                first_word.take_if(|_| !tokens.sees(0, "opponent"));
            } else if let Token::Word(word) = tokens.peek(0) {
                first_word.get_or_insert_with(|| word.to_lowercase());
            }
            tokens.skip();
        }
    }
    numbers
}

/// Writes new digits for the number of that name, and keeps the rest as it was written.
pub fn turn_number(lines: &mut [String], name: &str, digits: &str) {
    let mut numbers = named_numbers(lines).into_iter();
    if let Some(found) = numbers.find(|found| found.name == name) {
        lines[found.line].replace_range(found.span, digits);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_number_is_named_after_its_step() {
        let lines = [
            "pay {2}, 3 times: buff -4/+5 minion [attack >= 6], then opponent draws 7",
            "summon 8 \"No. 1\" 9/10, buff 11/12",
        ];
        let lines = lines.map(String::from);
        let found = named_numbers(&lines).into_iter().map(|number| {
            assert_eq!(lines[number.line][number.span], number.value.to_string());
            format!("{}={}", number.name, number.value)
        });
        assert_eq!(
            found.collect::<Vec<_>>().join(" "),
            "pay=2 times=3 buff=4 buff2=5 buff3=6 draws=7 summon=8 summon2=9 summon3=10 buff4=11 buff5=12"
        );
    }
}
