//! A variable and the values to try for it: `ratio=0..5:0.5`.

use super::Mistake;

const MAX_POINTS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Over {
    pub variable: String,
    pub values: Vec<f64>,
}

impl Over {
    /// Parses `NAME=FROM..TO`, with an optional `:STEP` that is 1 if left out.
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        let shape = || {
            Mistake::new(
                "write NAME=FROM..TO:STEP, as in ratio=0..5:0.5",
                0..text.len(),
            )
        };
        let (variable, range) = text.rsplit_once('=').ok_or_else(shape)?;
        let fault = |message: String| Mistake::new(message, variable.len() + 1..text.len());
        let (ends, step) = range.split_once(':').unwrap_or((range, "1"));
        let (from, to) = ends.split_once("..").ok_or_else(shape)?;
        let number = |word: &str| {
            let number = word
                .trim()
                .parse()
                .ok()
                .filter(|number: &f64| number.abs() <= 1e6);
            number.ok_or_else(|| fault(format!("`{word}` is not a number up to 1000000")))
        };
        let (from, to, step) = (number(from)?, number(to)?, number(step)?);
        if step <= 0.0 {
            return Err(fault(format!("the step must be above 0, not {step}")));
        }
        if to < from {
            return Err(fault(format!(
                "the range {from}..{to} is backwards; write {to}..{from}"
            )));
        }
        // The nudge and the rounding keep 0.1 + 0.2 from losing the last point or printing noise.
        let steps = ((to - from) / step + 1e-9) as usize;
        if steps >= MAX_POINTS {
            return Err(fault(format!("too many points: the limit is {MAX_POINTS}")));
        }
        let values = (0..=steps)
            .map(|index| ((from + step * index as f64) * 1e9).round() / 1e9)
            .collect();
        Ok(Self {
            variable: variable.trim().to_owned(),
            values,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ends_are_included() {
        assert_eq!(
            Over::parse("ratio=0..0.3:0.1").unwrap().values,
            [0.0, 0.1, 0.2, 0.3]
        );
        assert_eq!(
            Over::parse("card.E = mc2.cost=1..2").unwrap().variable,
            "card.E = mc2.cost"
        );
    }

    #[test]
    fn nonsense_is_refused() {
        for (text, cause) in [
            ("a=0..5:0", "step"),
            ("a=4..2", "4..2"),
            ("a=0..9:0.0001", "1000"),
            ("a=x..2", "`x`"),
        ] {
            assert!(
                Over::parse(text).unwrap_err().message.contains(cause),
                "{text}"
            );
        }
    }
}
