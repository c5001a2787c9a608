//! Which printings a card's copies are, kept so that a list can be written back as it came.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Printing {
    /// `None` for all that the other printings leave.
    pub copies: Option<u32>,
    /// The set, then any number and finish: `ELD 59 *F*`.
    pub mark: String,
}

impl Printing {
    pub fn of_all(mark: impl Into<String>) -> Self {
        Self {
            copies: None,
            mark: mark.into(),
        }
    }

    /// `ELD 59` or `2x ELD 59`.
    pub fn parse(text: &str) -> Self {
        let counted = text.split_once("x ");
        match counted.and_then(|(copies, mark)| Some((copies.parse().ok()?, mark))) {
            Some((copies, mark)) => Self {
                copies: Some(copies),
                mark: mark.trim().into(),
            },
            None => Self::of_all(text.trim()),
        }
    }

    /// So many copies by their marks, in order. Copies beyond the printings have an empty mark.
    pub fn share_out(printings: &[Self], count: u32) -> Vec<(u32, &str)> {
        let (mut shares, mut left) = (Vec::new(), count);
        let marks = printings.iter().map(|one| (one.copies, one.mark.as_str()));
        for (copies, mark) in marks.chain([(None, "")]) {
            let copies = copies.unwrap_or(left).min(left);
            left -= copies;
            shares.extend((copies > 0).then_some((copies, mark)));
        }
        shares
    }

    /// The printings that [`Self::share_out`] turns into these shares, with equal marks added up.
    pub fn gather<'a>(shares: impl IntoIterator<Item = (u32, &'a str)>) -> Vec<Self> {
        const MOST_KEPT: usize = 100;
        let mut sums: Vec<(u32, &str)> = Vec::new();
        for (copies, mark) in shares {
            match sums.iter_mut().find(|(_, known)| *known == mark) {
                Some((sum, _)) => *sum += copies,
                None => sums.push((copies, mark)),
            }
        }
        let printing = |&(copies, mark): &(u32, &str)| Self {
            copies: (sums.len() > 1).then_some(copies),
            mark: mark.into(),
        };
        let marked = sums.iter().filter(|(_, mark)| !mark.is_empty());
        marked.take(MOST_KEPT).map(printing).collect()
    }
}

impl fmt::Display for Printing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.copies {
            Some(copies) => write!(out, "{copies}x {}", self.mark),
            None => out.write_str(&self.mark),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_keep_their_printings_as_the_count_changes() {
        let printings = Printing::gather([(1, "A 1"), (2, ""), (2, "2X2 5"), (1, "A 1")]);
        let written: Vec<String> = printings.iter().map(Printing::to_string).collect();
        assert_eq!(written, ["2x A 1", "2x 2X2 5"]);
        assert_eq!(Printing::parse(&written[1]), printings[1]);
        let shares = |count| Printing::share_out(&printings, count);
        assert_eq!(shares(6), [(2, "A 1"), (2, "2X2 5"), (2, "")]);
        assert_eq!(shares(3), [(2, "A 1"), (1, "2X2 5")]);
        let alone = Printing::gather([(4, "A 1")]);
        assert_eq!(Printing::share_out(&alone, 9), [(9, "A 1")]);
    }
}
