//! The pictures of the README and the manual: `cargo test --test manual -- --ignored` takes them anew.

use std::fmt::Write;
use std::ops::Range;
use std::time::Duration;

use vt100::{Cell, Color, Screen};

use crate::support::user::User;
use crate::{bytes_of, docs};

const CELL: (f32, f32) = (9.0, 19.0);

const PAPER: &str = "#1e1e2e";
const SECONDS_A_SCENE: usize = 4;

/// The keys to press, text that shows that the screen is ready, and a caption.
type Scene = (&'static str, &'static str, &'static str);

struct Picture {
    name: &'static str,
    deck: &'static str,
    size: (u16, u16),
    /// More than one make an animation.
    scenes: &'static [Scene],
}

#[rustfmt::skip]
const PICTURES: &[Picture] = &[
    Picture { name: "first-minute", deck: "", size: (100, 30), scenes: &[
        ("", "Welcome", "decklab opens on an example"),
        ("paste examples/izzet.csv", "Too few blue", "Paste your list, and it says what to change first"),
        ("i", "Added 3 questions", "i asks the usual questions of your game"),
        ("4", "Swap 3 Mountain", "4 gives the advice in full"),
        ("Enter 1", "U 17/32", "Enter makes the change, and every figure follows"),
    ] },
    Picture { name: "ashes", deck: "frost-and-mist", size: (120, 40), scenes: &[
        ("Tab Tab b Shift-Tab Shift-Tab j j j - k k k + Space Space , , , ,", "round 2 · seed", ""),
    ] },
    Picture { name: "duel", deck: "hs-aggro", size: (120, 40), scenes: &[
        ("Shift-Tab Space Space Space Space Space Space Space Space Space ,", "100,000 games", ""),
    ] },
    Picture { name: "how-many", deck: "commander", size: (80, 24), scenes: &[
        ("Tab w Enter - - - - - - - - - -", "80% takes", ""),
    ] },
    Picture { name: "sweep", deck: "aggro", size: (100, 24), scenes: &[("2 l l l", "Balanced at", "")] },
];

#[test]
#[ignore = "writes to docs/pictures"]
fn take_pictures() {
    for picture in PICTURES {
        let (columns, rows) = picture.size;
        let user = User::new()
            .size(columns, rows)
            .env("COLORTERM", "truecolor");
        let arguments = format!("{} --seed 7 --theme catppuccin", picture.deck);
        let mut terminal = user.start(arguments.trim());
        terminal
            .wait_for_dashboard()
            .wait_for_quiet(Duration::from_secs(1));
        let mut frames = Vec::new();
        for (keys, ready, caption) in picture.scenes {
            match keys.strip_prefix("paste ") {
                Some(file) => terminal.paste(&std::fs::read_to_string(docs(file)).unwrap()),
                None => terminal.press(keys.split(' ').map(bytes_of).collect::<String>()),
            };
            terminal
                .wait_for(ready)
                .wait_for_quiet(Duration::from_secs(3));
            frames.push((frame(&terminal.screen(), columns, rows), *caption));
        }
        let path = docs(&format!("pictures/{}.svg", picture.name));
        std::fs::write(path, svg(&frames, columns, rows)).unwrap();
    }
}

/// The ink and the paper of a cell.
fn colours(cell: &Cell) -> (String, String) {
    let hex = |colour: Color| match colour {
        Color::Rgb(red, green, blue) => format!("#{red:02x}{green:02x}{blue:02x}"),
        _ => "#cdd6f4".into(),
    };
    let (ink, paper) = (
        hex(cell.fgcolor()) + if cell.dim() { "99" } else { "" },
        hex(cell.bgcolor()),
    );
    if cell.inverse() {
        (paper, ink)
    } else {
        (ink, paper)
    }
}

/// Blocks and lines are drawn as shapes in a cell of 8 by 8, since fonts leave gaps between them.
fn shape(glyph: &str) -> Option<(String, bool)> {
    let eighths = |glyphs: &str| {
        glyphs
            .chars()
            .position(|known| glyph.chars().eq([known]))
            .map(|place| place + 1)
    };
    let block = eighths("▁▂▃▄▅▆▇█")
        .map(|high| format!("m0 8h8v-{high}h-8z"))
        .or(eighths("▏▎▍▌▋▊▉").map(|wide| format!("h{wide}v8h-{wide}z")));
    let line = match glyph {
        "─" | "━" => "m0 4h8",
        "│" | "┃" => "m4 0v8",
        "╭" | "┏" => "m4 8v-2q0-2 4-2",
        "╮" | "┓" => "m4 8v-2q0-2-4-2",
        "╰" | "┗" => "m4 0v2q0 2 4 2",
        "╯" | "┛" => "m4 0v2q0 2-4 2",
        _ => return block.map(|path| (path, true)),
    };
    Some((line.into(), false))
}

fn frame(screen: &Screen, columns: u16, rows: u16) -> String {
    let mut paths = std::collections::BTreeMap::<String, String>::new();
    let mut text = String::new();
    for row in 0..rows {
        // Each word in one style, with its columns, so that any font keeps to the grid.
        let mut runs: Vec<(String, Range<u16>, String)> = Vec::new();
        for column in 0..columns {
            let cell = screen.cell(row, column).unwrap();
            let ((ink, own_paper), glyph) = (colours(cell), cell.contents().trim());
            let mut draw = |style: String, path: &str| {
                write!(
                    paths.entry(style).or_default(),
                    "M{} {}{path}",
                    column * 8,
                    row * 8
                )
                .unwrap()
            };
            if own_paper != PAPER {
                draw(format!("fill=\"{own_paper}\""), "h8v8h-8z");
            }
            match shape(glyph) {
                Some((path, true)) => draw(format!("fill=\"{ink}\""), &path),
                Some((path, false)) => {
                    let width = if "━┃┏┓┗┛".contains(glyph) {
                        1.1
                    } else {
                        0.6
                    };
                    draw(
                        format!("fill=\"none\" stroke=\"{ink}\" stroke-width=\"{width}\""),
                        &path,
                    );
                }
                None if glyph.is_empty() => {}
                None => {
                    let style = format!(
                        "fill=\"{ink}\"{}",
                        if cell.bold() {
                            " font-weight=\"bold\""
                        } else {
                            ""
                        }
                    );
                    let run = runs.pop_if(|run| run.0 == style && run.1.end == column);
                    let (start, letters) =
                        run.map_or((column, String::new()), |run| (run.1.start, run.2));
                    runs.push((
                        style,
                        start..column + 1,
                        letters + &glyph.replace('&', "&amp;").replace('<', "&lt;"),
                    ));
                }
            }
        }
        for (style, span, letters) in runs {
            let (x, y) = (
                f32::from(span.start) * CELL.0,
                f32::from(row) * CELL.1 + 14.0,
            );
            let length = f32::from(span.end - span.start) * CELL.0;
            writeln!(
                text,
                "<text x=\"{x}\" y=\"{y}\" textLength=\"{length}\" {style}>{letters}</text>"
            )
            .unwrap();
        }
    }
    let shapes: String = paths
        .iter()
        .map(|(style, path)| format!("<path {style} d=\"{path}\"/>\n"))
        .collect();
    let scale = format!("scale({} {})", CELL.0 / 8.0, CELL.1 / 8.0);
    format!("<g transform=\"{scale}\">\n{shapes}</g>\n{text}")
}

/// The frames stand one under another, and an animation steps down them.
fn svg(frames: &[(String, &str)], columns: u16, rows: u16) -> String {
    let (count, screen) = (frames.len(), f32::from(rows) * CELL.1);
    let width = f32::from(columns) * CELL.0 + 16.0;
    let height = screen + if count > 1 { 56.0 } else { 16.0 };
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-8 -8 {width} {height}\" width=\"{width}\" font-size=\"15\" \
         font-family=\"'DejaVu Sans Mono',Menlo,Consolas,monospace\">\n\
         <rect x=\"-8\" y=\"-8\" width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{PAPER}\"/>\n"
    );
    if let [(still, _)] = frames {
        return format!("{svg}{still}</svg>\n");
    }
    let (length, seconds) = (height * count as f32, SECONDS_A_SCENE * count);
    svg += &format!(
        "<style>@keyframes reel{{to{{transform:translateY(-{length}px)}}}}\
         #reel{{animation:reel {seconds}s steps({count}) infinite}}\
         @media(prefers-reduced-motion){{#reel{{animation:none}}}}</style>\n<g id=\"reel\">\n"
    );
    for (place, (frame, caption)) in frames.iter().enumerate() {
        let (top, number) = (height * place as f32, place + 1);
        svg += &format!(
            "<g transform=\"translate(0 {top})\">\n{frame}<text x=\"9\" y=\"{}\" font-size=\"18\" fill=\"#f9e2af\">\
             {number}/{count} · {caption}</text>\n</g>\n",
            screen + 30.0
        );
    }
    svg + "</g>\n</svg>\n"
}
