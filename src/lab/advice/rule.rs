//! A keep rule that is short enough to remember: a few ways to keep, each a few counts.

use crate::deal::Counts;

const MOST_WAYS: usize = 3;
/// What a further way to keep, and each count in it, must gain to be worth remembering.
const PRICE_OF_A_WAY: f64 = 0.0005;
const PRICE_OF_A_COUNT: f64 = 0.0005;
/// The hands, those that gain most, from which a way is searched for.
const STARTS: usize = 8;
const OPEN: (u16, u16) = (0, u16::MAX);

/// A kind of hand: its cards of each group, and what keeping it gains over a mulligan, times its chance.
pub struct Case {
    pub counts: Counts,
    pub gain: f64,
}

/// The least and the most cards of each group.
#[derive(Clone, Debug, PartialEq)]
struct Way(Vec<(u16, u16)>);

/// A hand passes if it fits any of the ways.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule(Vec<Way>);

impl Rule {
    pub fn always() -> Self {
        Self(vec![Way(Vec::new())])
    }

    /// Adds the best way for the hands that are left, while one is worth it. The earlier ways are then
    /// fitted again, as they may now leave to the new one what they only stretched to cover.
    pub fn fit(cases: &[Case]) -> Self {
        if cases.iter().all(|case| case.gain >= -crate::deal::TIE) {
            return Self::always();
        }
        // Prices shrink with the stakes, so that a long shot gets a rule too.
        let stakes: f64 = cases.iter().map(|case| case.gain.max(0.0)).sum();
        let scale = (stakes / 0.05).min(1.0);
        let mut rule = Self(Vec::new());
        while rule.0.len() < MOST_WAYS {
            let search = rule.search(cases, scale);
            match search.best_way() {
                Some(way) if search.score(&way) > scale * PRICE_OF_A_WAY => rule.0.push(way),
                _ => break,
            }
            for _ in 0..rule.0.len() {
                let way = rule.0.remove(0);
                let way = rule.search(cases, scale).improved(way);
                rule.0.push(way);
            }
        }
        rule
    }

    fn search<'a>(&self, cases: &'a [Case], scale: f64) -> Search<'a> {
        Search {
            cases: cases
                .iter()
                .filter(|case| !self.passes(&case.counts))
                .collect(),
            price: scale * PRICE_OF_A_COUNT,
        }
    }

    pub fn passes(&self, counts: &[u16]) -> bool {
        self.0.iter().any(|way| way.fits(counts))
    }

    /// `keep with 2 to 4 land and a key; or with 5 land`.
    pub fn in_words(&self, names: &[&str]) -> String {
        let count = |(&(least, most), name): (&(u16, u16), &&str)| match (least, most) {
            OPEN => None,
            (0, 0) => Some(format!("no {name}")),
            (0, _) => Some(format!("at most {most} {name}")),
            (_, u16::MAX) => Some(format!("{least}+ {name}")),
            _ if least == most => Some(format!("exactly {least} {name}")),
            _ => Some(format!("{least} to {most} {name}")),
        };
        let way = |way: &Way| crate::syntax::listed(way.0.iter().zip(names).filter_map(count));
        let ways: Vec<String> = self.0.iter().map(way).collect();
        match &ways[..] {
            [] => "always mulligan".into(),
            _ if ways.iter().any(String::is_empty) => "keep anything".into(),
            _ => format!("keep with {}", ways.join("; or with ")),
        }
    }
}

impl Way {
    fn fits(&self, counts: &[u16]) -> bool {
        let mut bounded = self.0.iter().zip(counts);
        bounded.all(|(&(least, most), count)| (least..=most).contains(count))
    }
}

struct Search<'a> {
    cases: Vec<&'a Case>,
    price: f64,
}

impl Search<'_> {
    fn cost(&self, (least, most): (u16, u16)) -> f64 {
        self.price * f64::from(u8::from(least > 0) + u8::from(most < u16::MAX))
    }

    fn score(&self, way: &Way) -> f64 {
        let fitting = self.cases.iter().filter(|case| way.fits(&case.counts));
        let cost: f64 = way.0.iter().map(|&bounds| self.cost(bounds)).sum();
        fitting.map(|case| case.gain).sum::<f64>() - cost
    }

    fn best_way(&self) -> Option<Way> {
        let mut cases = self.cases.clone();
        cases.sort_by(|one, other| other.gain.total_cmp(&one.gain));
        let around = |case: &&Case| Way(case.counts.iter().map(|&count| (count, count)).collect());
        let open = Way(vec![OPEN; cases.first()?.counts.len()]);
        let starts = cases.iter().take(STARTS).map(around).chain([open]);
        let ways = starts.map(|start| self.improved(start));
        ways.max_by(|one, other| self.score(one).total_cmp(&self.score(other)))
    }

    /// Gives each group in turn its best bounds, until none changes.
    fn improved(&self, mut way: Way) -> Way {
        const MOST_ROUNDS: usize = 6;
        for _ in 0..MOST_ROUNDS {
            let before = way.clone();
            for group in (0..way.0.len()).rev() {
                way.0[group] = OPEN;
                way.0[group] = self.best_bounds(&way, group);
            }
            if way == before {
                break;
            }
        }
        way
    }

    fn best_bounds(&self, way: &Way, group: usize) -> (u16, u16) {
        let mut gains: Vec<f64> = Vec::new();
        for case in self.cases.iter().filter(|case| way.fits(&case.counts)) {
            let count = usize::from(case.counts[group]);
            gains.resize(gains.len().max(count + 1), 0.0);
            gains[count] += case.gain;
        }
        let (mut best, mut best_score) = (OPEN, gains.iter().sum::<f64>());
        for least in 0..gains.len() {
            for most in least..gains.len() {
                let is_open = most + 1 == gains.len();
                let bounds = (least as u16, if is_open { u16::MAX } else { most as u16 });
                let score = gains[least..=most].iter().sum::<f64>() - self.cost(bounds);
                if score > best_score {
                    (best, best_score) = (bounds, score);
                }
            }
        }
        best
    }
}
