//! ASCII mode, for locales without UTF-8 and fonts without blocks.

use ratatui::buffer::Buffer;
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthStr;

const STAND_INS: [(&str, u8); 24] = [
    ("─━–—", b'-'),
    ("│┃┊▏▎▍", b'|'),
    ("╭╮╰╯┌┐└┘┏┓┗┛├┤±", b'+'),
    ("█▉▊▋▌▇▆", b'#'),
    ("▅▄", b'='),
    ("▃▂░", b':'),
    ("▁", b'_'),
    ("▸›≥→", b'>'),
    ("‹≤←", b'<'),
    ("▲", b'^'),
    ("▼", b'v'),
    ("★•●", b'*'),
    ("·…", b'.'),
    ("↻", b'@'),
    ("✓", b'x'),
    ("✗×", b'x'),
    ("♥", b'H'),
    ("◆", b'*'),
    ("◇○", b'o'),
    ("≠", b'#'),
    ("’‘", b'\''),
    ("“”", b'"'),
    ("▶", b'>'),
    ("≈", b'~'),
];

/// Replaces every other character, keeping each cell where it is.
pub fn flatten(buffer: &mut Buffer) {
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
