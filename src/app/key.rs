//! One key press, and its name in the config file and the help.

use std::fmt;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub code: KeyCode,
    pub ctrl: bool,
    pub alt: bool,
}

const LONGEST_NAME: usize = 40;
const NAMED: [(&str, KeyCode); 16] = [
    ("Space", KeyCode::Char(' ')),
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Tab", KeyCode::Tab),
    ("Shift-Tab", KeyCode::BackTab),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Insert", KeyCode::Insert),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PageUp", KeyCode::PageUp),
    ("PageDown", KeyCode::PageDown),
];

impl Key {
    pub const fn plain(code: KeyCode) -> Self {
        Self {
            code,
            ctrl: false,
            alt: false,
        }
    }

    /// Reads `a`, `A`, `Ctrl-s`, `Alt-x`, `Shift-Tab`, `F5`.
    pub fn parse(name: &str) -> Result<Self, String> {
        if name.len() > LONGEST_NAME {
            return Err("that is too long to be one key".into());
        }
        let after = |prefix: &str| {
            name.split_at_checked(prefix.len())
                .filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
                .map(|(_, rest)| rest)
        };
        if let Some(rest) = after("ctrl-") {
            let key = Self::parse(&rest.to_lowercase())?;
            return match key.code.as_char() {
                Some('h' | 'i' | 'j' | 'm' | '[') => Err(format!(
                    "terminals send `{name}` as Backspace, Tab, Enter or Esc"
                )),
                Some('0'..='9') => Err(format!("terminals have no way to send `{name}`")),
                _ => Ok(Self { ctrl: true, ..key }),
            };
        }
        if let Some(rest) = after("alt-") {
            return Self::parse(rest).map(|key| Self { alt: true, ..key });
        }
        let spelt = after("c-").map(|rest| format!("Ctrl-{rest}"));
        let capital = after("shift-")
            .filter(|rest| rest.len() == 1)
            .map(str::to_uppercase);
        if let Some(meant) = spelt.or(capital) {
            return Err(format!("unknown key `{name}`; write `{meant}`"));
        }
        let named = NAMED
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, code)| *code);
        let function = after("f")
            .and_then(|number| number.parse().ok())
            .filter(|number| (1..=12).contains(number));
        let code = name
            .parse()
            .ok()
            .map(KeyCode::Char)
            .or(named)
            .or(function.map(KeyCode::F));
        code.map(Self::plain)
            .ok_or_else(|| crate::syntax::unknown("key", name, NAMED.iter().map(|(name, _)| *name)))
    }

    /// The character that the key types.
    pub fn letter(self) -> Option<char> {
        self.code.as_char().filter(|_| !self.ctrl && !self.alt)
    }

    pub fn event(self) -> KeyEvent {
        let mut modifiers = KeyModifiers::NONE;
        modifiers.set(KeyModifiers::CONTROL, self.ctrl);
        modifiers.set(KeyModifiers::ALT, self.alt);
        KeyEvent::new(self.code, modifiers)
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        let (ctrl, alt) = (
            event.modifiers.contains(KeyModifiers::CONTROL),
            event.modifiers.contains(KeyModifiers::ALT),
        );
        match event.code {
            // Some terminals send these two control codes for Backspace and Enter.
            KeyCode::Char('h') if ctrl => Self::plain(KeyCode::Backspace),
            KeyCode::Char('j') if ctrl => Self::plain(KeyCode::Enter),
            // Windows reports AltGr as both.
            KeyCode::Char(sign) if ctrl && alt && !sign.is_ascii_alphanumeric() => {
                Self::plain(event.code)
            }
            code => Self { code, ctrl, alt },
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            if self.ctrl { "Ctrl-" } else { "" },
            if self.alt { "Alt-" } else { "" }
        )?;
        match NAMED.iter().find(|(_, code)| *code == self.code) {
            Some((name, _)) => f.write_str(name),
            None => write!(f, "{}", self.code),
        }
    }
}
