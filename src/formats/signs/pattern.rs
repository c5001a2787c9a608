//! The patterns of the table of signs.

/// `*` is any text, `#` a digit, `?` a letter and `@` a capital. Other letters match in either case.
pub fn fits(pattern: &str, text: &str) -> bool {
    let (mut wanted, mut rest) = (pattern.chars(), text.chars());
    // After a mismatch the last `*` takes one more letter, and the match goes on from there.
    let mut last_star = None;
    loop {
        match wanted.next() {
            Some('*') => {
                last_star = Some((wanted.clone(), rest.clone()));
                continue;
            }
            Some(sign) if rest.next().is_some_and(|letter| stands_for(sign, letter)) => continue,
            None if rest.as_str().is_empty() => return true,
            _ => {}
        }
        let Some((after_star, untaken)) = &mut last_star else {
            return false;
        };
        if untaken.next().is_none() {
            return false;
        }
        (wanted, rest) = (after_star.clone(), untaken.clone());
    }
}

pub fn fits_any(patterns: &[String], text: &str) -> bool {
    patterns.iter().any(|pattern| fits(pattern, text))
}

fn stands_for(sign: char, letter: char) -> bool {
    match sign {
        '#' => letter.is_ascii_digit(),
        '?' => letter.is_alphabetic(),
        '@' => letter.is_uppercase(),
        _ => sign.eq_ignore_ascii_case(&letter),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn fits_by_trying_all(pattern: &[char], text: &[char]) -> bool {
        match (pattern, text) {
            ([], _) => text.is_empty(),
            (['*', more @ ..], _) => {
                (0..=text.len()).any(|taken| fits_by_trying_all(more, &text[taken..]))
            }
            ([sign, more @ ..], [letter, rest @ ..]) => {
                stands_for(*sign, *letter) && fits_by_trying_all(more, rest)
            }
            _ => false,
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn a_pattern_fits_what_trying_every_split_finds(pattern in "[**#?@a]{0,5}", text in "[aAé1]{0,6}") {
            let letters = |text: &str| text.chars().collect::<Vec<_>>();
            prop_assert_eq!(fits(&pattern, &text), fits_by_trying_all(&letters(&pattern), &letters(&text)));
        }
    }
}
