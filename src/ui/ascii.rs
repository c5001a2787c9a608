//! ASCII mode, for locales without UTF-8 and fonts without blocks.

use ratatui::buffer::{Buffer, Cell};
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthStr;

const STAND_INS: [(&str, u8); 23] = [
    ("─━–—▔", b'-'),
    ("│┃┊▏▎▍", b'|'),
    ("╭╮╰╯┌┐└┘┏┓┗┛├┤", b'+'),
    ("█▉▊▋▌▇▆", b'#'),
    ("▅▄", b'='),
    ("▃▂░", b':'),
    ("▁", b'_'),
    ("▸›→", b'>'),
    ("‹←", b'<'),
    ("▲", b'^'),
    ("▼", b'v'),
    ("★•●", b'*'),
    ("·…", b'.'),
    ("↻", b'@'),
    ("✓", b'+'),
    ("✗×", b'x'),
    ("♥", b'H'),
    ("◆", b'*'),
    ("◇○", b'o'),
    ("’‘", b'\''),
    ("“”", b'"'),
    ("▶", b'>'),
    ("≈±", b'~'),
];

/// Signs whose meaning takes two letters. They always stand beside a space, which gives the room.
const PAIRS: [(&str, [char; 2]); 4] = [
    ("≥", ['>', '=']),
    ("≤", ['<', '=']),
    ("≠", ['!', '=']),
    ("±", ['+', '-']),
];

fn spell_out_pairs(line: &mut [Cell]) {
    for x in 0..line.len() {
        let Some(&(_, letters)) = PAIRS.iter().find(|(sign, _)| *sign == line[x].symbol()) else {
            continue;
        };
        let is_blank = |x: usize| line.get(x).is_some_and(|cell| cell.symbol() == " ");
        let start = if is_blank(x + 1) {
            Some(x)
        } else {
            x.checked_sub(1).filter(|&x| is_blank(x))
        };
        let Some(start) = start else { continue };
        let sign = line[x].clone();
        for (cell, letter) in line[start..].iter_mut().zip(letters) {
            cell.clone_from(&sign);
            cell.set_char(letter);
        }
    }
}

/// Replaces every other character, keeping each cell where it is.
pub fn flatten(buffer: &mut Buffer) {
    for line in buffer.content.chunks_mut(buffer.area.width.max(1).into()) {
        spell_out_pairs(line);
    }
    let mut covered = 0;
    for cell in &mut buffer.content {
        if covered > 0 {
            covered -= 1;
            cell.set_char('?');
        } else if !cell.symbol().is_ascii() {
            covered = cell.symbol().width().saturating_sub(1);
            let stand_in = STAND_INS
                .iter()
                .find(|(glyphs, _)| glyphs.contains(cell.symbol()))
                .map(|&(_, ascii)| char::from(ascii));
            let unaccented = cell.symbol().nfd().next().filter(char::is_ascii);
            cell.set_char(stand_in.or(unaccented).unwrap_or('?'));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signs_keep_their_meaning() {
        let mut buffer = Buffer::with_lines(["a ≥ 3; b ≤ 1; 5% ±0.3 ✓ ✗ 稲é"]);
        flatten(&mut buffer);
        assert_eq!(
            buffer,
            Buffer::with_lines(["a >=3; b <=1; 5%+-0.3 + x ??e"])
        );
    }
}
