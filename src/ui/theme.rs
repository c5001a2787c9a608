//! Themes: a style for each role, from a TOML file.

use ratatui::style::{Color, Modifier, Style};
use serde::Deserialize;

use crate::deck::Text;
use crate::store::config::{THEMES, parse};
use crate::syntax::Problem;

/// A style as a theme writes it: `bold #89b4fa on black`.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Written(Style);

impl TryFrom<String> for Written {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let colour = |word: &str| {
            let advice =
                "write a name such as `red` or `bright-blue`, a number up to 255, or #rrggbb";
            word.parse::<Color>()
                .map_err(|_| format!("unknown colour `{word}`; {advice}"))
        };
        // ratatui's `white` is the bright one, and it calls the plain one `gray`.
        let colour = |word: &str| {
            if word == "white" {
                Ok(Color::Gray)
            } else {
                colour(word)
            }
        };
        let (mut style, text) = (Style::new(), text.to_lowercase());
        let mut words = text.split_whitespace();
        while let Some(word) = words.next() {
            style = match word {
                "bold" => style.add_modifier(Modifier::BOLD),
                "dim" => style.add_modifier(Modifier::DIM),
                "italic" => style.add_modifier(Modifier::ITALIC),
                "underline" => style.add_modifier(Modifier::UNDERLINED),
                "reverse" => style.add_modifier(Modifier::REVERSED),
                "on" => style.bg(colour(words.next().unwrap_or_default())?),
                _ => style.fg(colour(word)?),
            };
        }
        Ok(Self(style))
    }
}

macro_rules! roles {
    ($($(#[$about:meta])* $role:ident),+ $(,)?) => {
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Theme {
            $($(#[$about])* pub $role: Style,)+
            kinds: Vec<Style>,
        }

        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct File {
            #[serde(default, rename = "format")]
            _format: u32,
            $($role: Option<Written>,)+
            kinds: Option<Vec<Written>>,
        }

        impl Theme {
            fn under(self, file: File) -> Self {
                Self {
                    $($role: file.$role.map_or(self.$role, |written| written.0),)+
                    kinds: file.kinds.map_or(self.kinds, |kinds| kinds.into_iter().map(|written| written.0).collect()),
                }
            }
        }
    };
}

roles! {
    /// Under everything else.
    base,
    dim,
    border,
    /// The border of the focused pane.
    focus,
    title,
    selected,
    /// A key's name in the footer and the help.
    key,
    good,
    bad,
    warning,
    /// Exact figures in charts.
    bar,
    /// Sampled figures in charts.
    dealt,
    player,
    rival,
}

impl Theme {
    /// Roles that the file leaves out keep the default theme's style.
    pub fn read(file: &Text) -> Result<Self, Problem> {
        let (name, default) = THEMES[0];
        Ok(Self::default()
            .under(parse(&Text::new(name, default))?)
            .under(parse(file)?))
    }

    /// The style of a type of die. The order gives Ashes its own colours: red, pink, purple, blue, gold.
    pub fn die(&self, kind: usize) -> Style {
        self.kind(
            [3, 8, 2, 1, 0, 5, 6, 7, 4]
                .get(kind)
                .copied()
                .unwrap_or(kind),
        )
    }

    /// The style of a colour of mana.
    pub fn kind(&self, index: usize) -> Style {
        self.kinds
            .get(index % self.kinds.len().max(1))
            .copied()
            .unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bundled_themes_read_and_mono_has_no_colour() {
        for (name, text) in THEMES {
            let theme = Theme::read(&Text::new(*name, *text)).unwrap();
            assert_eq!(
                *name == "mono",
                theme.bad.fg.is_none() && theme.kind(0).fg.is_none(),
                "{name}"
            );
        }
    }

    #[test]
    fn a_theme_may_set_one_role_and_a_wrong_colour_names_its_line() {
        let theme = Theme::read(&Text::new("t", "good = 'Bold bright-blue on #102030'")).unwrap();
        assert_eq!(
            theme.good,
            Style::new()
                .bold()
                .fg(Color::LightBlue)
                .bg(Color::Rgb(16, 32, 48))
        );
        assert_eq!(theme.bad.fg, Some(Color::Red));
        let problem = Theme::read(&Text::new("t", "\nbad = 'rouge'")).unwrap_err();
        assert!(
            problem
                .headline()
                .starts_with("t, line 2: unknown colour `rouge`")
        );
    }
}
