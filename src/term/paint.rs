//! From one frame to the next in as few bytes as can be, for a slow link.
//!
//! ratatui's backend spells each colour the long way, addresses each run absolutely and ends
//! each frame with four resets, which together is over twice the bytes for a typical key.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;

use super::colour::Depth;

const ATTRIBUTES: [(Modifier, u8); 5] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Pen {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

impl Pen {
    fn of(cell: &Cell) -> Self {
        Self {
            fg: cell.fg,
            bg: cell.bg,
            modifier: cell.modifier,
        }
    }

    /// Whether a space looks the same in both pens.
    fn blanks_alike(self, other: Self) -> bool {
        self.bg == other.bg
            && !(self.modifier | other.modifier)
                .intersects(Modifier::REVERSED | Modifier::UNDERLINED)
    }
}

pub struct Painter {
    depth: Depth,
    /// What the terminal shows, unless that is unknown.
    shown: Option<Buffer>,
    pen: Pen,
    at: Option<Position>,
    cursor_visible: bool,
}

impl Painter {
    pub fn new(depth: Depth) -> Self {
        Self {
            depth,
            shown: None,
            pen: Pen::default(),
            at: None,
            cursor_visible: false,
        }
    }

    /// Makes the next frame start from a cleared screen.
    pub fn forget(&mut self) {
        *self = Self::new(self.depth);
    }

    /// Leaves as they are the cells that would do nothing but turn `dim`.
    pub fn put_off_dimming(&self, frame: &mut Buffer, dim: Style) {
        let Some(shown) = self.shown.as_ref().filter(|shown| shown.area == frame.area) else {
            return;
        };
        let dim = Pen::of(Cell::default().set_style(dim));
        for (cell, old) in frame.content.iter_mut().zip(&shown.content) {
            if Pen::of(cell) == dim && cell.symbol() == old.symbol() {
                cell.clone_from(old);
            }
        }
    }

    /// The bytes that turn the screen into `frame`; none if nothing differs.
    pub fn paint(&mut self, frame: Buffer, cursor: Option<Position>) -> String {
        let mut out = String::new();
        let shown = self
            .shown
            .take()
            .filter(|shown| shown.area == frame.area)
            .unwrap_or_else(|| {
                self.forget();
                out.push_str("\x1b[m\x1b[2J\x1b[?25l");
                Buffer::empty(frame.area)
            });
        let width = usize::from(frame.area.width).max(1);
        let lines = shown.content.chunks(width).zip(frame.content.chunks(width));
        for (y, (old, new)) in (0..)
            .zip(lines)
            .filter(|(_, (old, new))| !is_same(old, new))
        {
            for x in changed_columns(old, new) {
                self.write(Position { x, y }, &frame, &mut out);
            }
        }
        if let Some(cursor) = cursor {
            self.move_to(cursor, &frame, &mut out);
        }
        if std::mem::replace(&mut self.cursor_visible, cursor.is_some()) != cursor.is_some() {
            out.push_str(if cursor.is_some() {
                "\x1b[?25h"
            } else {
                "\x1b[?25l"
            });
        }
        self.shown = Some(frame);
        out
    }

    fn write(&mut self, place: Position, frame: &Buffer, out: &mut String) {
        let cell = &frame[place];
        self.move_to(place, frame, out);
        if !(cell.symbol() == " " && self.pen.blanks_alike(Pen::of(cell))) {
            self.change_pen(Pen::of(cell), out);
        }
        // Terminals disagree on the width of emoji and clusters. So both columns of a sign that
        // asks to be an emoji are erased first, and after any of them we address anew.
        if cell.symbol().contains('\u{fe0f}') {
            out.push_str("\x1b[2X");
        }
        out.push_str(cell.symbol());
        let (is_simple, x) = (cell.symbol().len() <= 3 && columns(cell) == 1, place.x + 1);
        self.at = (is_simple && x < frame.area.right()).then_some(Position { x, ..place });
    }

    fn move_to(&mut self, to: Position, frame: &Buffer, out: &mut String) {
        let repeats = |x: u16| {
            let cell = &frame[(x, to.y)];
            cell.symbol().len() == 1
                && (Pen::of(cell) == self.pen
                    || cell.symbol() == " " && self.pen.blanks_alike(Pen::of(cell)))
        };
        // Writing to a string cannot fail.
        let _ = match self.at.filter(|at| at.y == to.y && at.x <= to.x) {
            Some(at) if to.x - at.x <= 3 && (at.x..to.x).all(repeats) => {
                (at.x..to.x).try_for_each(|x| out.write_str(frame[(x, to.y)].symbol()))
            }
            Some(at) => write!(out, "\x1b[{}C", to.x - at.x),
            None => write!(out, "\x1b[{};{}H", to.y + 1, to.x + 1),
        };
        self.at = Some(to);
    }

    fn change_pen(&mut self, pen: Pen, out: &mut String) {
        if pen == self.pen {
            return;
        }
        let mut codes: Vec<String> = Vec::new();
        let (lost, weights) = (
            self.pen.modifier - pen.modifier,
            Modifier::BOLD | Modifier::DIM,
        );
        if pen == Pen::default()
            || !(lost - weights).is_empty()
            || (!lost.is_empty() && pen.bg == Color::Reset)
        {
            codes.push(String::new());
            self.pen = Pen::default();
        } else if !lost.is_empty() {
            codes.push("22".into());
            self.pen.modifier -= weights;
        }
        let gained = pen.modifier - self.pen.modifier;
        codes.extend(
            ATTRIBUTES
                .iter()
                .filter(|(modifier, _)| gained.contains(*modifier))
                .map(|(_, code)| code.to_string()),
        );
        codes.extend((pen.fg != self.pen.fg).then(|| self.depth.code(pen.fg, false)));
        codes.extend((pen.bg != self.pen.bg).then(|| self.depth.code(pen.bg, true)));
        if codes.len() > 1 && codes[0].is_empty() {
            codes[0].push('0');
        }
        out.extend(["\x1b[", &codes.join(";"), "m"]);
        self.pen = pen;
    }
}

/// Byte by byte, since calling `memcmp` for each cell costs more than its few bytes.
fn is_same(old: &[Cell], new: &[Cell]) -> bool {
    old.iter().zip(new).all(|(old, new)| {
        Pen::of(old) == Pen::of(new) && old.symbol().bytes().eq(new.symbol().bytes())
    })
}

fn columns(cell: &Cell) -> usize {
    if cell.symbol().len() == 1 {
        1
    } else {
        cell.symbol().width().max(1)
    }
}

/// The cells of a line that must be written to turn `old` into `new`.
fn changed_columns(old: &[Cell], new: &[Cell]) -> impl Iterator<Item = u16> {
    // The columns still to come under a new wide character, and under an old one. What a terminal
    // leaves of an old one that is written over is unknown.
    let (mut covered, mut unknown) = (0, 0);
    (0..)
        .zip(old.iter().zip(new))
        .filter_map(move |(x, (old, new))| {
            let (is_covered, is_unknown) = (covered > 0, unknown > 0);
            covered = if is_covered { covered } else { columns(new) } - 1;
            unknown = columns(old).max(unknown) - 1;
            let (before, after) = (Pen::of(old), Pen::of(new));
            let looks_alike = old.symbol() == new.symbol()
                && (before == after || new.symbol() == " " && before.blanks_alike(after));
            (!is_covered && (is_unknown || !looks_alike)).then_some(x)
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{below, stream};
    use ratatui::layout::Rect;

    #[test]
    fn dimming_can_be_put_off_but_new_text_cannot() {
        let line = |text: &str, style: Style| {
            Buffer::with_lines([ratatui::text::Span::styled(text, style)])
        };
        let (mut painter, dim) = (Painter::new(Depth::Full), Style::new().dim());
        painter.paint(line("abc", Style::new()), None);
        let mut frame = line("abd", dim);
        painter.put_off_dimming(&mut frame, dim);
        assert_eq!(painter.paint(frame, None), "\x1b[1;3H\x1b[2md");
        assert_eq!(painter.paint(line("abd", dim), None), "\x1b[1;1Hab");
    }

    #[test]
    fn a_terminal_shows_each_frame_as_it_was_drawn() {
        let area = Rect::new(0, 0, 14, 3);
        let styles = [
            Style::new(),
            Style::new().bold().red(),
            Style::new().dim(),
            Style::new().reversed(),
            Style::new().bold().on_blue(),
            Style::new().on_blue(),
        ];
        let (mut painter, mut terminal) = (
            Painter::new(Depth::Full),
            vt100::Parser::new(3.try_into().unwrap(), 14.try_into().unwrap(), 0),
        );
        let random = &mut stream(5, 0, 0);
        for _ in 0..2000 {
            let mut frame = Buffer::empty(area);
            for _ in 0..6 {
                let text = ["ab c", "  ", "稲妻", "e\u{301}", "█▄"][below(random, 5)];
                frame.set_string(
                    below(random, 3) as u16 * 5,
                    below(random, 3) as u16,
                    format!("{text}  "),
                    styles[below(random, 6)],
                );
            }
            terminal.process(painter.paint(frame.clone(), None).as_bytes());
            for Position { x, y } in area.positions() {
                let (drawn, shown) = (&frame[(x, y)], terminal.screen().cell(y, x).unwrap());
                if shown.is_wide_continuation() {
                    continue;
                }
                assert_eq!(shown.contents().trim(), drawn.symbol().trim());
                assert_eq!(shown.inverse(), drawn.modifier.contains(Modifier::REVERSED));
                assert_eq!(
                    shown.bgcolor() == vt100::Color::Idx(4),
                    drawn.bg == Color::Blue
                );
                if drawn.symbol() != " " {
                    // Of bold and dim together, vt100 keeps whichever came last.
                    let weights = [Modifier::BOLD, Modifier::DIM]
                        .map(|weight| drawn.modifier.contains(weight));
                    match weights {
                        [true, true] => assert!(shown.bold() || shown.dim()),
                        _ => assert_eq!([shown.bold(), shown.dim()], weights),
                    }
                    assert_eq!(
                        shown.fgcolor() == vt100::Color::Idx(1),
                        drawn.fg == Color::Red
                    );
                }
            }
            assert_eq!(painter.paint(frame, None), "");
        }
    }
}
