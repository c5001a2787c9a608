//! What a card does on being played: `draw 2`, `destroy minion [attack >= 5]`.

use super::selector::Selector;
use super::tokens::{Token, Tokens};
use super::{Mistake, unknown};

/// One of each kind of effect, for help and completion.
pub const EXAMPLES: [&str; 14] = [
    "damage 3 any",
    "heal 4",
    "buff 2/2",
    "destroy minion",
    "damage 3 face",
    "damage 3 minion",
    "damage 2 enemies",
    "damage 3 all",
    "destroy minion [attack >= 5]",
    "destroy all",
    "ramp 1",
    "draw 2",
    "search key",
    "dig 6 for key",
];
/// So many of the last examples mean something in a game without duels.
pub const WITHOUT_COMBAT: usize = 4;
const VERBS: [&str; 8] = [
    "draw", "search", "dig", "damage", "destroy", "heal", "buff", "ramp",
];
const MAX_AMOUNT: u32 = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Draw(u32),
    Search(Selector),
    Dig(u32, Selector),
    /// The selector, if any, says which minions can be hit.
    Damage(u32, Target, Option<Selector>),
    Destroy(Target, Option<Selector>),
    Heal(u32),
    /// Attack and health for one friendly minion.
    Buff(u32, u32, Option<Selector>),
    Ramp(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Face,
    /// One enemy minion.
    Minion,
    /// One enemy minion or the face.
    Any,
    /// Every enemy minion.
    Enemies,
    /// Every minion on both boards.
    All,
}

const TARGETS: [(&str, Target); 5] = [
    ("minion", Target::Minion),
    ("enemies", Target::Enemies),
    ("all", Target::All),
    ("face", Target::Face),
    ("any", Target::Any),
];

impl Effect {
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        let tokens = &mut Tokens::new(text)?;
        if tokens.sees(0, "deal") {
            return Err(Mistake::new(
                "unknown effect `deal`; write damage as in `damage 3 any`",
                tokens.span(),
            ));
        }
        let effect = match word(tokens, "effect", &VERBS.map(|verb| (verb, verb)))? {
            "draw" => Self::Draw(amount(tokens)?),
            "search" => {
                tokens.take("for");
                Self::Search(Selector::read(tokens)?)
            }
            "dig" => {
                let depth = amount(tokens)?;
                tokens.expect("for")?;
                Self::Dig(depth, Selector::read(tokens)?)
            }
            "damage" => {
                let (amount, target) = (amount(tokens)?, word(tokens, "target", &TARGETS)?);
                Self::Damage(
                    amount,
                    target,
                    if target == Target::Face {
                        None
                    } else {
                        condition(tokens)?
                    },
                )
            }
            "destroy" => Self::Destroy(word(tokens, "target", &TARGETS[..3])?, condition(tokens)?),
            "heal" => Self::Heal(amount(tokens)?),
            "buff" => {
                tokens.take("+");
                let attack = amount(tokens)?;
                tokens.expect("/")?;
                tokens.take("+");
                Self::Buff(attack, amount(tokens)?, condition(tokens)?)
            }
            _ => Self::Ramp(amount(tokens)?),
        };
        tokens.finish("the end of the effect")?;
        Ok(effect)
    }
}

fn word<T: Copy>(tokens: &mut Tokens, what: &str, known: &[(&str, T)]) -> Result<T, Mistake> {
    if let Some((_, meaning)) = known.iter().find(|(word, _)| tokens.take(word)) {
        return Ok(*meaning);
    }
    let words = known.iter().map(|(word, _)| *word);
    Err(match tokens.peek(0) {
        Token::Word(typed) => Mistake::new(unknown(what, typed, words), tokens.span()),
        _ => tokens.expected(&format!("one of {}", words.collect::<Vec<_>>().join(", "))),
    })
}

fn amount(tokens: &mut Tokens) -> Result<u32, Mistake> {
    let span = tokens.span();
    match tokens.number()? {
        amount @ ..=MAX_AMOUNT => Ok(amount),
        _ => Err(Mistake::new(
            format!("an effect's number is at most {MAX_AMOUNT}"),
            span,
        )),
    }
}

fn condition(tokens: &mut Tokens) -> Result<Option<Selector>, Mistake> {
    tokens
        .sees(0, "[")
        .then(|| Selector::read(tokens))
        .transpose()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_parses() {
        for example in EXAMPLES {
            assert!(Effect::parse(example).is_ok(), "{example}");
        }
        assert_eq!(Effect::parse("Buff +1/+2"), Ok(Effect::Buff(1, 2, None)));
    }

    #[test]
    fn a_mistyped_effect_gets_a_caret_and_a_suggestion() {
        let text = "damage 3 minoin";
        let problem = Effect::parse(text).unwrap_err().quoting(text);
        assert_eq!(
            problem.to_string(),
            "unknown target `minoin`; did you mean `minion`?\n  damage 3 minoin\n           ^^^^^^"
        );
        assert!(
            Effect::parse("destory all")
                .unwrap_err()
                .message
                .contains("`destroy`")
        );
        assert!(Effect::parse("destroy face").is_err());
    }
}
