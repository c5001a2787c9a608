//! The traits by which a game divides its cards among decks: colours, inks or classes.

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Colours {
    /// Each name in lower case, with its letter if it has one. A set of them is a bit for each.
    names: Vec<(String, Option<char>)>,
    /// A deck needs only one of a card's, as with classes.
    pub one_is_enough: bool,
}

impl Colours {
    /// Each is written `blue`, or with its letter `blue/U`.
    pub fn new(written: &[String], one_is_enough: bool) -> Result<Self, String> {
        if written.len() > u32::BITS as usize {
            return Err(format!("a game has at most {}", u32::BITS));
        }
        let read = |colour: &String| {
            let colour = colour.to_lowercase();
            let (name, letter) = colour.split_once('/').unwrap_or((&colour, ""));
            (name.trim().to_owned(), letter.trim().chars().next())
        };
        Ok(Self {
            names: written.iter().map(read).collect(),
            one_is_enough,
        })
    }

    pub fn first(&self) -> Option<&str> {
        self.names.first().map(|(name, _)| name.as_str())
    }

    fn bits(&self, is_meant: impl Fn(&str, Option<char>) -> bool) -> u32 {
        let meant = (self.names.iter().enumerate()).filter(|(_, (name, own))| is_meant(name, *own));
        meant.fold(0, |bits, (place, _)| bits | 1 << place)
    }

    /// Those that are among a card's traits.
    pub fn among<'a>(&self, words: impl Iterator<Item = &'a str>) -> u32 {
        let bit = |word: &str| self.bits(|name, _| name.eq_ignore_ascii_case(word));
        words.fold(0, |bits, word| bits | bit(word))
    }

    /// Those whose letters a text holds.
    pub fn of_letters(&self, text: &str) -> u32 {
        self.bits(|_, own| {
            text.chars()
                .any(|letter| Some(letter.to_ascii_lowercase()) == own)
        })
    }

    /// What a word in lower case means: some letters, or else the start of a name.
    pub fn named(&self, word: &str) -> Option<u32> {
        let lettered = self.of_letters(word);
        if lettered.count_ones() as usize == word.chars().count() {
            return Some(lettered);
        }
        let place = (self.names.iter()).position(|(name, _)| name.starts_with(word))?;
        Some(1 << place)
    }
}
