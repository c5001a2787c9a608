//! A number that says whether it is exact or sampled.

/// The standard normal quantile that leaves 2.5% in each tail.
const Z_95: f64 = 1.959_963_984_540_054;

/// A probability or a mean.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figure {
    pub value: f64,
    /// The 95% half-width; 0 if exact.
    pub margin: f64,
    pub sampled: bool,
}

impl Figure {
    pub fn exact(value: f64) -> Self {
        Self {
            value,
            margin: 0.0,
            sampled: false,
        }
    }

    /// A share of trials. The margin is Wilson's, which stays above 0 when all trials agree.
    pub fn share(hits: f64, trials: u64) -> Self {
        if trials == 0 {
            return Self {
                value: 0.0,
                margin: 1.0,
                sampled: true,
            };
        }
        let n = trials as f64;
        let value = hits / n;
        let spread = (value * (1.0 - value) / n + Z_95 * Z_95 / (4.0 * n * n)).sqrt();
        Self {
            value,
            margin: Z_95 * spread / (1.0 + Z_95 * Z_95 / n),
            sampled: true,
        }
    }

    /// The mean of trials, from their sum and their sum of squares.
    pub fn mean(sum: f64, squares: f64, trials: u64) -> Self {
        let n = trials.max(1) as f64;
        let value = sum / n;
        let variance = (squares - sum * value).max(0.0) / (n - 1.0).max(1.0);
        Self {
            value,
            margin: Z_95 * (variance / n).sqrt(),
            sampled: true,
        }
    }

    pub fn method(self) -> &'static str {
        if self.sampled { "sampled" } else { "exact" }
    }

    /// The value as a percentage. A sample is never a certainty.
    pub fn percent(self) -> String {
        percent(if self.sampled {
            self.value.clamp(1e-6, 1.0 - 1e-6)
        } else {
            self.value
        })
    }

    /// The percentage, with its margin if it has one: `45.4% ±0.3`.
    pub fn percent_with_margin(self) -> String {
        if self.sampled {
            format!("{} ±{:.1}", self.percent(), (self.margin * 100.0).max(0.1))
        } else {
            self.percent()
        }
    }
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
    fn only_certainties_are_round() {
        let shown = [0.0, 1e-9, 0.809_35, 0.999_7, 1.0].map(percent);
        assert_eq!(shown, ["0%", "<0.1%", "80.9%", ">99.9%", "100%"]);
        assert_eq!(Figure::share(50.0, 50).percent(), ">99.9%");
    }

    #[test]
    fn margins_match_the_textbook() {
        assert!((Figure::share(5_000.0, 10_000).margin - 0.009_798).abs() < 1e-5);
        assert!(Figure::share(0.0, 100).margin > 0.018);
        let mean = Figure::mean(1.0 + 2.0 + 3.0, 1.0 + 4.0 + 9.0, 3);
        assert_eq!(mean.value, 2.0);
        assert!((mean.margin - Z_95 / 3f64.sqrt()).abs() < 1e-12);
    }
}
