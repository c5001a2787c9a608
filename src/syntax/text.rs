//! Comparing, suggesting and showing the words that users type.

use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

/// The form in which names and tags are compared: no case, accents, apostrophes or spacing,
/// and one slash between the faces of a split card.
pub fn fold(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    let mut push = |letter: char| match letter {
        '\'' | '’' | '‘' | 'ʼ' | '`' | '\u{300}'..='\u{36f}' | '\u{200b}' | '\u{feff}' => {}
        '/' if folded.ends_with('/') => {}
        '‐' | '–' | '—' => folded.push('-'),
        'æ' => folded.push_str("ae"),
        'œ' => folded.push_str("oe"),
        'ß' => folded.push_str("ss"),
        'ø' => folded.push('o'),
        space if space.is_whitespace() => {}
        other => folded.push(other),
    };
    if name.is_ascii() {
        name.chars()
            .for_each(|letter| push(letter.to_ascii_lowercase()));
    } else {
        name.nfkd().flat_map(char::to_lowercase).for_each(push);
    }
    folded
}

/// Whether a word is the pattern, in which `*` stands for any letters.
pub fn fits_pattern(word: &str, pattern: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once('*') else {
        return word == pattern;
    };
    let (middle, end) = pattern.rsplit_once('*').unwrap_or(("", pattern));
    let rest = word.strip_prefix(start).and_then(|rest| {
        let mut parts = middle.split('*');
        parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1))
    });
    rest.is_some_and(|rest| rest.ends_with(end))
}

/// The known word that `word` most likely meant, if any is close.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 100;
    let word = fold(word);
    if word.is_empty() || word.len() > LONGEST_COMPARED {
        return None;
    }
    let allowed = (word.chars().count() / 3).max(1) + 1;
    let distance = |candidate: &str| {
        let candidate = fold(candidate);
        if word.len() >= 3 && candidate.contains(&word) {
            allowed.min(candidate.len() - word.len())
        } else if candidate.len() > LONGEST_COMPARED {
            usize::MAX
        } else {
            strsim::osa_distance(&word, &candidate)
        }
    };
    let (closest, gap) = known
        .into_iter()
        .map(|k| (k, distance(k)))
        .min_by_key(|pair| pair.1)?;
    (gap <= allowed && gap < word.chars().count()).then_some(closest)
}

/// "unknown game `magik`; did you mean `magic`?", or the choices when none is close.
pub fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 24;
    let known: Vec<&str> = known.into_iter().collect();
    let advice = match nearest(word, known.iter().copied()) {
        Some(meant) => format!("; did you mean `{meant}`?"),
        None if known.is_empty() || known.len() > MOST_LISTED => String::new(),
        None => format!("; the choices are {}", known.join(", ")),
    };
    format!("unknown {what} `{word}`{advice}")
}

/// "1 card", "3 cards", "2 dice".
pub fn plural(count: impl TryInto<u64>, noun: &str) -> String {
    match (count.try_into().unwrap_or(0), noun) {
        (1, _) => format!("1 {noun}"),
        (count, "copy") => format!("{count} copies"),
        (count, "entry") => format!("{count} entries"),
        (count, _) => match noun.strip_suffix("die") {
            Some(kind) => format!("{count} {kind}dice"),
            None => format!("{count} {noun}s"),
        },
    }
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} and {last}", items.join(", "))
    }
}

/// The text with every character that could steer a terminal spelt out, as in `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for letter in text.chars() {
        if steers(letter) {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    Cow::Owned(shown)
}

/// The text as a CSV cell that a spreadsheet will not run as a formula. Numbers stay numbers.
pub fn inert_cell(text: &str) -> String {
    let text = printable(text);
    let is_number = text
        .trim_end_matches('%')
        .parse::<f64>()
        .is_ok_and(f64::is_finite);
    let runs = text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number;
    if runs {
        format!("'{text}")
    } else {
        text.into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_fold_together() {
        let pairs = [
            ("Lim-Dûl’s  Vault", "lim-dul's vault"),
            ("Ætherling", "Aetherling"),
            ("Fire/Ice", "Fire /// Ice"),
            ("Rare\u{a0}Candy", "RARE CANDY"),
        ];
        for (one, other) in pairs {
            assert_eq!(fold(one), fold(other));
        }
        assert_ne!(fold("ハン"), fold("パン"));
    }

    #[test]
    fn suggestions_are_close_or_absent() {
        assert_eq!(nearest("lnad", ["burn", "land"]), Some("land"));
        assert_eq!(
            nearest("bolt", ["Lightning Bolt", "land"]),
            Some("Lightning Bolt")
        );
        assert_eq!(
            unknown("zone", "grave", ["main", "side"]),
            "unknown zone `grave`; the choices are main, side"
        );
    }

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(printable("a\x1b[2J\u{9b}\n"), "a\\u{1b}[2J\\u{9b}\\n");
    }
}
