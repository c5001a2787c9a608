//! Undo and redo, as the differences between texts, so that a long history of a large deck stays small.

/// One stretch of one file, as it is after a step and as it was before.
#[derive(Clone, Debug)]
pub struct Splice {
    pub file: usize,
    start: usize,
    present: usize,
    other: String,
}

impl Splice {
    /// What turns `new` back into `old`.
    pub fn between(file: usize, old: &str, new: &str) -> Self {
        let same_start = old
            .bytes()
            .zip(new.bytes())
            .take_while(|(a, b)| a == b)
            .count();
        let start = old.floor_char_boundary(same_start);
        let same_end = old[start..]
            .bytes()
            .rev()
            .zip(new[start..].bytes().rev())
            .take_while(|(a, b)| a == b)
            .count();
        let end = old.ceil_char_boundary(old.len() - same_end);
        Self {
            file,
            start,
            present: new.len() - start - (old.len() - end),
            other: old[start..end].to_owned(),
        }
    }

    /// Gives the other text, and turns round so that the next call gives this one back.
    pub fn flip(&mut self, text: &str) -> String {
        let (before, rest) = text.split_at(self.start);
        let (present, after) = rest.split_at(self.present);
        let flipped = [before, &self.other, after].concat();
        (self.present, self.other) = (self.other.len(), present.to_owned());
        flipped
    }
}

#[derive(Clone, Debug)]
pub struct Step {
    pub label: String,
    /// The deck that was open, which undoing shows again.
    pub document: usize,
    pub splices: Vec<Splice>,
    /// Each deck whose overrides differ on the other side of the step, with those.
    pub overrides: Vec<(usize, Overrides)>,
    /// The texts on its two sides may name different files.
    pub may_relink: bool,
}

/// `--game` and `--set`.
pub type Overrides = (Option<String>, Vec<(String, String)>);

impl Step {
    pub fn new(label: &str, document: usize) -> Self {
        Self {
            label: label.to_owned(),
            document,
            splices: Vec::new(),
            overrides: Vec::new(),
            may_relink: false,
        }
    }
}

#[derive(Debug, Default)]
pub struct History {
    pub done: Vec<Step>,
    pub undone: Vec<Step>,
    /// While a form's step stands on trial: the redo steps to bring back if it is cancelled.
    pub on_trial: Option<Vec<Step>>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{below, stream};

    #[test]
    fn a_splice_flips_between_its_two_texts() {
        for case in 0..2000 {
            let random = &mut stream(3, case, 0);
            let mut text = || {
                (0..below(random, 6))
                    .map(|_| ['a', 'é', 'è', 'Ĩ', '稲'][below(random, 5)])
                    .collect::<String>()
            };
            let (old, new) = (text(), text());
            let mut splice = Splice::between(0, &old, &new);
            assert_eq!(splice.flip(&new), old);
            assert_eq!(splice.flip(&old), new);
        }
    }
}
