//! A number that says whether it is exact or sampled, and how far off a sample may be.

/// The standard normal quantile that leaves 2.5% in each tail.
const Z_95: f64 = 1.959_963_984_540_054;

/// A probability or a mean.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figure {
    pub value: f64,
    /// The truth lies from `low` to `high` for 95 samples in 100. Both are `value` if it is exact.
    pub low: f64,
    pub high: f64,
    pub sampled: bool,
}

impl Figure {
    pub fn exact(value: f64) -> Self {
        Self {
            sampled: false,
            ..Self::around(value, 0.0)
        }
    }

    /// A sampled value that may be as far off either way.
    pub fn around(value: f64, margin: f64) -> Self {
        Self {
            value,
            low: value - margin,
            high: value + margin,
            sampled: true,
        }
    }

    /// An estimate from many trials, whose error has this variance.
    pub fn with_variance(value: f64, variance: f64) -> Self {
        Self::around(value, Z_95 * variance.sqrt())
    }

    /// A share of trials. Its interval leans towards a half: 100 of 100 gives 96.3% to 100%.
    pub fn share(hits: f64, trials: u64) -> Self {
        let trials = trials as f64;
        Self {
            value: hits / trials.max(1.0),
            low: least_share(hits, trials),
            high: 1.0 - least_share(trials - hits, trials),
            sampled: true,
        }
    }

    /// The mean of trials, from their sum and their sum of squares. One trial bounds nothing.
    pub fn mean(sum: f64, squares: f64, trials: u64) -> Self {
        if trials < 2 {
            return Self::around(sum, f64::INFINITY);
        }
        let count = trials as f64;
        let value = sum / count;
        let variance = (squares - sum * value).max(0.0) / (count - 1.0);
        Self::around(value, student_95(trials - 1) * (variance / count).sqrt())
    }

    /// The weighted sum of figures that were sampled apart. Weights 1 and -1 give a difference.
    pub fn blend(parts: impl IntoIterator<Item = (f64, Self)>) -> Self {
        let (mut value, mut below, mut above) = (0.0, 0.0, 0.0);
        let mut sampled = false;
        for (weight, part) in parts.into_iter().filter(|(weight, _)| *weight != 0.0) {
            let [one, other] = part.interval().map(|end| weight * (end - part.value));
            value += weight * part.value;
            below = one.min(other).hypot(below);
            above = one.max(other).hypot(above);
            sampled |= part.sampled;
        }
        Self {
            value,
            low: value - below,
            high: value + above,
            sampled,
        }
    }

    /// The chance that it does not happen.
    #[must_use]
    pub fn complement(self) -> Self {
        Self {
            value: 1.0 - self.value,
            low: 1.0 - self.high,
            high: 1.0 - self.low,
            sampled: self.sampled,
        }
    }

    pub fn interval(self) -> [f64; 2] {
        [self.low, self.high]
    }

    /// The distance to the further end of the interval; 0 if exact.
    pub fn margin(self) -> f64 {
        (self.value - self.low).max(self.high - self.value)
    }

    /// Whether a chance rests on too few trials, fewer than about eight, to be worth showing.
    pub fn is_too_wide(self) -> bool {
        self.margin() > 1.0 / 3.0
    }

    /// Whether a sampled difference could be luck alone.
    pub fn may_be_luck(self) -> bool {
        self.sampled && self.low <= 0.0 && self.high >= 0.0
    }

    pub fn method(self) -> &'static str {
        if self.sampled { "sampled" } else { "exact" }
    }
}

impl From<f64> for Figure {
    fn from(value: f64) -> Self {
        Self::exact(value)
    }
}

/// The low end of Wilson's interval. For up to three hits that lies too high, and would miss a
/// rare event's chance one time in six, so there it is Poisson's bound.
fn least_share(hits: f64, trials: f64) -> f64 {
    /// The means at which at least 1, 2 and 3 hits come one time in 20.
    const POISSON: [f64; 3] = [0.051_293, 0.355_362, 0.817_691];
    if hits <= 0.0 {
        return 0.0;
    }
    let square = Z_95 * Z_95;
    let spread = Z_95 * (hits * (trials - hits).max(0.0) / trials + square / 4.0).sqrt();
    let wilson = (hits + square / 2.0 - spread) / (trials + square);
    match POISSON.get(hits.ceil() as usize - 1) {
        Some(mean) => wilson.min(mean / trials),
        None => wilson,
    }
}

/// The quantile of Student's t that leaves 2.5% in each tail: a table, and then its series.
fn student_95(freedom: u64) -> f64 {
    const FIRST: [f64; 5] = [12.706, 4.303, 3.182, 2.776, 2.571];
    let step = 1.0 / freedom as f64;
    let series = Z_95 + step * (2.372_3 + step * (2.822_5 + step * 2.555_8));
    FIRST.get(freedom as usize - 1).copied().unwrap_or(series)
}

/// The log of the odds, on which changes add up better than on a chance. Routs count as 1 in 200.
pub fn log_odds(chance: f64) -> f64 {
    let chance = chance.clamp(0.005, 0.995);
    (chance / (1.0 - chance)).ln()
}

/// The middle one of the values, the lower of two; 0 if there are none.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values
        .get(values.len().saturating_sub(1) / 2)
        .copied()
        .unwrap_or(0.0)
}

/// One decimal; only a certainty shows as `100%` or `0%`.
pub fn percent(probability: f64) -> String {
    match probability {
        p if p <= 0.0 => "0%".into(),
        p if p >= 1.0 => "100%".into(),
        p if p < 0.0005 => "<0.1%".into(),
        p if p >= 0.9995 => ">99.9%".into(),
        p => format!("{:.1}%", p * 100.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_the_textbook() {
        assert!((Figure::share(5_000.0, 10_000).margin() - 0.009_798).abs() < 1e-5);
        let all = Figure::share(100.0, 100);
        assert!((all.low - 0.963).abs() < 1e-4 && all.high == 1.0);
        assert!((all.margin() - 0.037).abs() < 1e-4);
        assert_eq!(Figure::share(0.0, 0).interval(), [0.0, 1.0]);

        let mean = Figure::mean(1.0 + 2.0 + 3.0, 1.0 + 4.0 + 9.0, 3);
        assert_eq!(mean.value, 2.0);
        assert!((mean.margin() - 4.303 / 3f64.sqrt()).abs() < 1e-12);
        assert!((student_95(10) - 2.228).abs() < 1e-3);
        assert!(Figure::mean(3.0, 9.0, 1).margin().is_infinite());
    }

    /// The exact chance that a sample's interval holds the truth, from the binomial distribution.
    fn coverage(truth: f64, trials: u64) -> f64 {
        let mut chance = (1.0 - truth).powi(trials as i32);
        let mut covered = 0.0;
        for hits in 0..=trials {
            let figure = Figure::share(hits as f64, trials);
            let mirrored = Figure::share((trials - hits) as f64, trials).complement();
            assert!((figure.high - mirrored.high).abs() < 1e-12);
            if (figure.low..=figure.high).contains(&truth) {
                covered += chance;
            }
            chance *= (trials - hits) as f64 / (hits + 1) as f64 * truth / (1.0 - truth);
        }
        covered
    }

    #[test]
    fn the_interval_covers_the_truth_even_at_the_extremes() {
        for trials in [10, 30, 100, 1_000] {
            let rare = (1..=200).map(|step| f64::from(step) / 40.0 / trials as f64);
            let common = (1..=50).map(|step| f64::from(step) / 100.0);
            let all: Vec<f64> = rare.chain(common).map(|p| coverage(p, trials)).collect();
            let least = all.iter().copied().fold(1.0, f64::min);
            let mean = all.iter().sum::<f64>() / all.len() as f64;
            assert!(least > 0.91 && mean > 0.949, "{trials}: {least} {mean}");
        }
    }

    #[test]
    fn a_difference_leans_as_its_parts_do() {
        let (all, none) = (Figure::share(100.0, 100), Figure::share(0.0, 100));
        let gap = Figure::blend([(1.0, all), (-1.0, none)]);
        assert_eq!((gap.value, gap.high), (1.0, 1.0));
        assert!((gap.margin() - all.margin() * 2f64.sqrt()).abs() < 1e-12);
    }
}
