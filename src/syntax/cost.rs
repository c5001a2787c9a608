//! Costs in mana, lands and dice, all in one form, and what a land makes.

use smallvec::SmallVec;

use super::{Mistake, Span, fold, unknown};

/// The colours of mana, in the order of their bits; `C` is colourless.
pub const COLOURS: [char; 6] = ['W', 'U', 'B', 'R', 'G', 'C'];
/// Two bits for each type must fit in [`Faces`].
pub const MAX_DICE_TYPES: usize = 16;
const MAX_SYMBOLS: u32 = 100;
const MAX_TOTAL: u32 = 1_000_000;

/// A set of things that a land or a die can show. A source pays a symbol if their sets meet.
///
/// For lands, bit `c` is colour `c` of [`COLOURS`]. For dice, bit `2t` is a class face of type `t`
/// and bit `2t + 1` its power face. A basic face is the empty set: it pays only [`Cost::any`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Faces(pub u32);

impl Faces {
    /// Its colours as a card's `makes` has them, unless there are none.
    pub fn letters(self) -> Option<String> {
        (self != Self::NONE).then(|| self.colours().map(|colour| COLOURS[colour]).collect())
    }

    pub const NONE: Self = Self(0);
    pub const ANY_COLOUR: Self = Self(0b1_1111);
    pub const COLOURLESS: Self = Self(0b10_0000);

    pub const fn colour(index: usize) -> Self {
        Self(1 << index)
    }

    pub const fn class_face(dice_type: usize) -> Self {
        Self(1 << (2 * dice_type))
    }

    pub const fn power_face(dice_type: usize) -> Self {
        Self(2 << (2 * dice_type))
    }

    /// The class and power faces of a type: what its class symbol takes, or a die turned at will.
    pub const fn of_type(dice_type: usize) -> Self {
        Self(3 << (2 * dice_type))
    }

    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn dice_types(self) -> impl Iterator<Item = usize> {
        (0..MAX_DICE_TYPES).filter(move |&index| self.meets(Self::of_type(index)))
    }

    pub fn colours(self) -> impl Iterator<Item = usize> {
        (0..COLOURS.len()).filter(move |&index| self.meets(Self::colour(index)))
    }
}

impl std::ops::BitOr for Faces {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A type of die, with the other spellings that name it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiceType {
    pub name: String,
    pub aliases: Vec<String>,
}

impl DiceType {
    /// The name and count of each type of which there are any dice.
    pub fn held<'a>(types: &'a [Self], counts: &'a [u32]) -> impl Iterator<Item = (&'a str, u32)> {
        let held = types.iter().zip(counts).filter(|(_, count)| **count > 0);
        held.map(|(kind, &count)| (kind.name.as_str(), count))
    }

    /// The index of the type that `word` names, or a message that suggests one.
    pub fn find(types: &[Self], word: &str) -> Result<usize, String> {
        let folded = fold(word);
        let is_named = |known: &Self| {
            known
                .aliases
                .iter()
                .chain([&known.name])
                .any(|name| fold(name) == folded)
        };
        types.iter().position(is_named).ok_or_else(|| {
            unknown(
                "dice type",
                word,
                types.iter().map(|known| known.name.as_str()),
            )
        })
    }
}

/// What must be paid: so many of anything, and one source for each symbol.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cost {
    /// Plain mana, generic mana or `basic` symbols.
    pub any: u32,
    pub symbols: SmallVec<[Faces; 4]>,
}

impl Cost {
    pub fn plain(any: u32) -> Self {
        Self {
            any,
            symbols: SmallVec::new(),
        }
    }

    pub fn total(&self) -> u32 {
        self.any + self.symbols.len() as u32
    }

    pub fn add(&mut self, other: &Self) {
        self.any = self.any.saturating_add(other.any);
        self.symbols.extend_from_slice(&other.symbols);
    }

    /// Parses `3`, `{1}{U}{U}`, `1UU` or `{U/R}`.
    pub fn parse_mana(text: &str) -> Result<Self, Mistake> {
        let mut cost = Self::default();
        for (symbol, span) in mana_symbols(text)? {
            let symbol = symbol.trim().to_ascii_uppercase();
            let sides: Vec<&str> = symbol.split('/').collect();
            // `{2/W}` is `{W}`, so a number beside a colour adds nothing.
            let colours: Option<Vec<Faces>> = sides
                .iter()
                .filter(|side| !matches!(**side, "2" | "P"))
                .map(|side| colour(side))
                .collect();
            match (symbol.as_str(), colours) {
                ("X" | "Y" | "Z", _) => {}
                ("S", _) => cost.push(1, None, span)?,
                (digits, _) if is_number(digits) => {
                    cost.push(digits.parse().unwrap_or(u32::MAX), None, span)?
                }
                (_, Some(colours))
                    if sides.len() > 1 && sides.contains(&"P") && !colours.is_empty() => {}
                (_, Some(colours)) if !colours.is_empty() => {
                    cost.push(1, colours.into_iter().reduce(|a, b| a | b), span)?
                }
                _ => {
                    let message = format!(
                        "`{}` is no mana symbol; write a number or a cost such as {{1}}{{U}}{{U}}",
                        &text[span.clone()]
                    );
                    return Err(Mistake::new(message, span));
                }
            }
        }
        Ok(cost)
    }

    /// Parses `2 charm + natural:power/sympathy:power + basic`.
    pub fn parse_dice(text: &str, types: &[DiceType]) -> Result<Self, Mistake> {
        let mut cost = Self::default();
        if text.trim().is_empty() {
            return Ok(cost);
        }
        let span_of = |part: &str| {
            let start = part.as_ptr() as usize - text.as_ptr() as usize;
            start..start + part.len()
        };
        for part in text.split(['+', ',']).map(str::trim) {
            let symbol = part.trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = &part[..part.len() - symbol.len()];
            let count = if digits.is_empty() {
                1
            } else {
                digits.parse().unwrap_or(u32::MAX)
            };
            if part.is_empty() {
                return Err(Mistake::new(
                    "a symbol is missing; write a cost such as `2 charm + basic`",
                    span_of(part),
                ));
            }
            let mut faces = Some(Faces::NONE);
            for side in symbol.split('/').map(str::trim) {
                let side_faces = die_symbol(side, symbol.is_empty(), types)
                    .map_err(|message| Mistake::new(message, span_of(side)))?;
                faces = faces.zip(side_faces).map(|(so_far, more)| so_far | more);
            }
            cost.push(count, faces, span_of(part))?;
        }
        Ok(cost)
    }

    /// Adds `count` symbols that take `faces`, or that take anything.
    fn push(&mut self, count: u32, faces: Option<Faces>, span: Span) -> Result<(), Mistake> {
        match faces {
            Some(faces) if count <= MAX_SYMBOLS - self.symbols.len() as u32 => {
                self.symbols.extend((0..count).map(|_| faces))
            }
            None if count <= MAX_TOTAL - self.any => self.any += count,
            Some(_) => {
                return Err(Mistake::new(
                    format!("a cost has at most {MAX_SYMBOLS} symbols"),
                    span,
                ));
            }
            None => return Err(Mistake::new(format!("a cost is at most {MAX_TOTAL}"), span)),
        }
        Ok(())
    }
}

/// The faces that one side of a symbol takes; `None` for `basic`, which a lone number also means.
fn die_symbol(side: &str, lone_number: bool, types: &[DiceType]) -> Result<Option<Faces>, String> {
    let (name, face) = side.split_once(':').unwrap_or((side, "class"));
    if lone_number || fold(name) == "basic" {
        return Ok(None);
    }
    let index = DiceType::find(types, name.trim()).map_err(|message| {
        match super::nearest(name, ["basic"]) {
            Some(_) => unknown("dice type", name, ["basic"]),
            None => message,
        }
    })?;
    match fold(face).as_str() {
        "class" => Ok(Some(Faces::of_type(index))),
        "power" => Ok(Some(Faces::power_face(index))),
        _ => Err(unknown("face", face, ["class", "power"])),
    }
}

/// Parses what a land makes, one entry for each mana: `UR` is a choice, `{C}{C}` two at once.
pub fn parse_makes(text: &str) -> Result<Vec<Faces>, Mistake> {
    let choice = |letters: &str, span: Span| {
        if fold(letters) == "any" {
            return Ok(Faces::ANY_COLOUR);
        }
        let mut letters = letters
            .chars()
            .filter(|c| !matches!(c, '/' | ',') && !c.is_whitespace());
        let faces = letters.try_fold(Faces::NONE, |faces, letter| {
            Some(faces | colour(&letter.to_uppercase().to_string())?)
        });
        let advice = "write colours from WUBRGC: `UR` for a choice, `{C}{C}` for two at once";
        faces
            .filter(|&faces| faces != Faces::NONE)
            .ok_or_else(|| Mistake::new(advice, span))
    };
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    if !text.contains('{') {
        return Ok(vec![choice(text, 0..text.len())?]);
    }
    let symbols = mana_symbols(text)?;
    if symbols.len() > MAX_SYMBOLS as usize {
        return Err(Mistake::new(
            format!("a card makes at most {MAX_SYMBOLS} mana"),
            0..text.len(),
        ));
    }
    symbols
        .into_iter()
        .map(|(symbol, span)| choice(symbol, span))
        .collect()
}

fn colour(letter: &str) -> Option<Faces> {
    COLOURS
        .iter()
        .position(|known| letter.chars().eq([*known]))
        .map(Faces::colour)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Cuts a mana cost into what stands in braces, runs of digits, and single letters.
fn mana_symbols(text: &str) -> Result<Vec<(&str, Span)>, Mistake> {
    let mut symbols = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let length = match first {
            '{' => {
                1 + rest
                    .find('}')
                    .ok_or_else(|| Mistake::new("this `{` is never closed", start..start + 1))?
            }
            '0'..='9' => rest
                .find(|c: char| !c.is_ascii_digit())
                .unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let inside = if first == '{' {
            &rest[1..length - 1]
        } else {
            &rest[..length]
        };
        symbols.push((inside, start..start + length));
        rest = rest[length..].trim_start();
    }
    Ok(symbols)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn types() -> Vec<DiceType> {
        let named = |name: &str, aliases: &[&str]| DiceType {
            name: name.into(),
            aliases: aliases.iter().map(|&a| a.into()).collect(),
        };
        vec![named("charm", &[]), named("natural", &["nature"])]
    }

    #[test]
    fn mana_symbols_follow_the_format() {
        let mana = |text| Cost::parse_mana(text).unwrap();
        assert_eq!(mana("{1}{U}{U}"), mana("1uu"));
        assert_eq!(mana("{X}{U/P}{G/W/P}{S}"), Cost::plain(1));
        assert_eq!(mana("{2/W}"), mana("W"));
        assert_eq!(
            mana("{U/R}").symbols[..],
            [Faces::colour(1) | Faces::colour(3)]
        );
        assert_eq!(mana("12").total(), 12);
        for wrong in ["three", "{", "{}", "-1", "99999999999", "P"] {
            assert!(Cost::parse_mana(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn dice_symbols_follow_the_format() {
        let cost = Cost::parse_dice("2 Charm + nature:power/charm + 3 basic", &types()).unwrap();
        assert_eq!(cost.any, 3);
        assert_eq!(
            cost.symbols[..],
            [
                Faces::of_type(0),
                Faces::of_type(0),
                Faces::power_face(1) | Faces::of_type(0)
            ]
        );
        assert_eq!(Cost::parse_dice("2", &types()).unwrap(), Cost::plain(2));
        let mistake = Cost::parse_dice("basic + 2 natral", &types()).unwrap_err();
        assert_eq!(
            (mistake.span, mistake.message.contains("`natural`")),
            (10..16, true)
        );
        assert!(Cost::parse_dice("101 charm", &types()).is_err());
    }

    #[test]
    fn makes_is_a_choice_or_several_at_once() {
        assert_eq!(parse_makes("UR").unwrap(), [Faces(0b1010)]);
        assert_eq!(parse_makes("{C}{C}").unwrap(), [Faces::colour(5); 2]);
        assert_eq!(
            parse_makes("{U/R}{G}").unwrap(),
            [Faces(0b1010), Faces::colour(4)]
        );
        assert!(parse_makes("blue").is_err());
    }
}
