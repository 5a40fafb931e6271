//! Digits drawn in heavy lines, for a cell that is three rows high but too narrow for blocks.

use ratatui::text::{Line, Text};

const ROWS: [[&str; 10]; 3] = [
    [
        "┏━┓",
        "╺┓ ",
        "╺━┓",
        "╺━┓",
        "╻ ╻",
        "┏━╸",
        "┏━╸",
        "╺━┓",
        "┏━┓",
        "┏━┓",
    ],
    [
        "┃ ┃",
        " ┃ ",
        "┏━┛",
        " ━┫",
        "┗━┫",
        "┗━┓",
        "┣━┓",
        "  ┃",
        "┣━┫",
        "┗━┫",
    ],
    [
        "┗━┛",
        "╺┻╸",
        "┗━╸",
        "╺━┛",
        "  ╹",
        "╺━┛",
        "┗━┛",
        "  ╹",
        "┗━┛",
        "╺━┛",
    ],
];

/// One or two digits, each three columns by three rows. Any other `text` has none.
pub fn line_digits(text: &str) -> Option<Text<'static>> {
    let digits: Vec<u32> = text
        .chars()
        .map(|c| c.to_digit(10))
        .collect::<Option<_>>()?;
    let line =
        |row: [&'static str; 10]| Line::from_iter(digits.iter().map(|&digit| row[digit as usize]));
    (1..=2)
        .contains(&digits.len())
        .then(|| Text::from_iter(ROWS.map(line)))
}
