//! Colours as the terminal can show them.

use anstyle::RgbColor;
use anstyle_lossy::{rgb_to_xterm, xterm_to_rgb};
use ratatui::style::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Sixteen,
    Indexed,
    Full,
}

const NAMED: [Color; 16] = [
    Color::Black,
    Color::Red,
    Color::Green,
    Color::Yellow,
    Color::Blue,
    Color::Magenta,
    Color::Cyan,
    Color::Gray,
    Color::DarkGray,
    Color::LightRed,
    Color::LightGreen,
    Color::LightYellow,
    Color::LightBlue,
    Color::LightMagenta,
    Color::LightCyan,
    Color::White,
];

impl Depth {
    /// ssh passes `TERM` on but not `COLORTERM`, so a remote terminal usually gets 256 colours.
    pub fn detect() -> Self {
        let says = |name: &str, words: &[&str]| {
            std::env::var(name).is_ok_and(|value| words.iter().any(|word| value.contains(word)))
        };
        if says("COLORTERM", &["truecolor", "24bit"])
            || says(
                "TERM",
                &["direct", "kitty", "alacritty", "ghostty", "wezterm", "foot"],
            )
        {
            Self::Full
        } else if says("TERM", &["256"]) {
            Self::Indexed
        } else {
            Self::Sixteen
        }
    }

    /// The SGR parameters for the nearest colour that this depth has.
    pub fn code(self, colour: Color, background: bool) -> String {
        let base = if background { 40 } else { 30 };
        let index = match (colour, self) {
            (Color::Reset, _) => return (base + 9).to_string(),
            (Color::Rgb(r, g, b), Self::Full) => return format!("{};2;{r};{g};{b}", base + 8),
            (Color::Rgb(r, g, b), Self::Indexed) => rgb_to_xterm(RgbColor(r, g, b)).0,
            (Color::Rgb(r, g, b), Self::Sixteen) => nearest_of_sixteen([r, g, b]),
            (Color::Indexed(index @ 16..), Self::Sixteen) => {
                let RgbColor(r, g, b) = xterm_to_rgb(index.into(), Default::default());
                nearest_of_sixteen([r, g, b])
            }
            (Color::Indexed(index), _) => index,
            (named, _) => NAMED.iter().position(|&known| known == named).unwrap_or(7) as u8,
        };
        match index {
            0..8 => (base + index).to_string(),
            8..16 => (base + 52 + index).to_string(),
            _ => format!("{};5;{index}", base + 8),
        }
    }
}

/// By hue and not by distance, which would turn every pastel grey.
fn nearest_of_sixteen(rgb: [u8; 3]) -> u8 {
    let (low, high) = (
        rgb.into_iter().min().unwrap_or(0),
        rgb.into_iter().max().unwrap_or(0),
    );
    if high - low < 40 {
        return [0, 8, 7, 15][usize::from(high / 70)];
    }
    let hue: u8 = rgb
        .iter()
        .zip([1, 2, 4])
        .filter(|(channel, _)| **channel > low.midpoint(high))
        .map(|(_, bit)| bit)
        .sum();
    if high > 215 { hue + 8 } else { hue }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_falls_back_with_the_depth() {
        let pink = [Depth::Full, Depth::Indexed, Depth::Sixteen]
            .map(|depth| depth.code(Color::Rgb(243, 139, 168), false));
        assert_eq!(pink, ["38;2;243;139;168", "38;5;211", "91"]);
        assert_eq!(Depth::Sixteen.code(Color::Rgb(30, 30, 46), true), "40");
        assert_eq!(Depth::Full.code(Color::LightBlue, true), "104");
    }
}
