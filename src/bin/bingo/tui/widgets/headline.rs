//! Words as large as their space allows, for the back of a room.

use embedded_graphics::geometry::{OriginDimensions, Point};
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{self, MonoFont};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::pixels::Pixels;
use super::text::{Centred, wrapped};

/// One alphabet's fonts, from the smallest.
type Fonts = [&'static MonoFont<'static>; 6];

macro_rules! alphabets {
    ($($set:ident),*) => {
        [$({
            use mono_font::$set::*;
            [&FONT_4X6, &FONT_5X7, &FONT_6X10, &FONT_7X13_BOLD, &FONT_9X15_BOLD, &FONT_10X20]
        }),*]
    };
}

/// Western, Central European, Baltic and Turkish letters, Cyrillic and Greek.
const ALPHABETS: [Fonts; 6] = alphabets!(
    iso_8859_15,
    iso_8859_2,
    iso_8859_13,
    iso_8859_9,
    iso_8859_5,
    iso_8859_7
);

/// The two smallest fonts are too narrow for these letters, and make them look like H or U.
#[rustfmt::skip]
const WIDE_LETTERS: [(char, [&str; 2]); 5] = [
    ('M', ["x...x/xx.xx/x.x.x/x...x/x...x", "x...x/xx.xx/x.x.x/x...x/x...x/x...x"]),
    ('N', ["x..x/xx.x/x.xx/x..x/x..x", "x..x/xx.x/xx.x/x.xx/x.xx/x..x"]),
    ('W', ["x...x/x...x/x.x.x/x.x.x/.x.x.", "x...x/x...x/x...x/x.x.x/x.x.x/.x.x."]),
    ('V', ["x...x/x...x/.x.x./.x.x./..x..", "x...x/x...x/x...x/.x.x./.x.x./..x.."]),
    ('K', ["x..x/x.x./xx../x.x./x..x", "x..x/x.x./xx../xx../x.x./x..x"]),
];

/// The smallest font's own 0 looks like an 8, and its 2 like a 1. These are the board's digits.
#[rustfmt::skip]
const SMALLEST_DIGITS: [&str; 10] = [
    "xxx/x.x/x.x/x.x/xxx", ".x./xx./.x./.x./xxx", "xxx/..x/xxx/x../xxx", "xxx/..x/xxx/..x/xxx", "x.x/x.x/xxx/..x/..x",
    "xxx/x../xxx/..x/xxx", "xxx/x../xxx/x.x/xxx", "xxx/..x/..x/..x/..x", "xxx/x.x/xxx/x.x/xxx", "xxx/x.x/xxx/..x/xxx",
];

/// A font and how many times it is enlarged, from the largest.
const SIZES: [(usize, usize); 10] = [
    (5, 3),
    (4, 3),
    (5, 2),
    (3, 2),
    (5, 1),
    (4, 1),
    (3, 1),
    (2, 1),
    (1, 1),
    (0, 1),
];

/// Capitals in blocks. Words that do not fit, or are in another script, are shown as they are.
pub struct Headline<'a> {
    text: &'a str,
    style: Style,
    /// Whether the words stand elsewhere too, and so are left out unless they can be large.
    only_if_large: bool,
    /// The part of the text to keep large, if the whole cannot be.
    gist: &'a str,
}

impl<'a> Headline<'a> {
    pub const fn new(text: &'a str, style: Style) -> Self {
        Self {
            text,
            style,
            only_if_large: false,
            gist: "",
        }
    }

    /// Whether `text` can be large in so much `room`.
    pub fn fits(text: &str, room: Size) -> bool {
        largest(text, room).is_some()
    }

    pub const fn or_just(self, gist: &'a str) -> Self {
        Self { gist, ..self }
    }

    pub const fn only_if_large(self) -> Self {
        Self {
            only_if_large: true,
            ..self
        }
    }
}

impl Widget for Headline<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        match largest(self.text, area.as_size()).or_else(|| largest(self.gist, area.as_size())) {
            Some(pixels) => pixels.striped(&[self.style]).render(area, buf),
            None if self.only_if_large => {}
            None => Centred::new(wrapped(self.text, area.width, self.style)).render(area, buf),
        }
    }
}

fn largest(text: &str, room: Size) -> Option<Pixels> {
    let capitals = text
        .to_uppercase()
        .replace(['‘', '’'], "'")
        .replace(['“', '”'], "\"")
        .replace(['–', '—'], "-")
        .replace('₹', "RS.");
    SIZES.into_iter().find_map(|(font, scale)| {
        let rows = set(&capitals, font, usize::from(room.width) / scale)?;
        (rows.len() * scale <= 2 * usize::from(room.height))
            .then(|| Pixels::from_rows(&rows, scale))
    })
}

/// A column of pixels, from the top.
type Column = Vec<bool>;

/// Rows of pixels that are `width` wide at most, with the words in centred lines.
fn set(text: &str, font: usize, width: usize) -> Option<Vec<Vec<bool>>> {
    let size = ALPHABETS[0][font].character_size;
    let blank: Column = vec![false; size.height as usize];
    let space = vec![blank.clone(); size.width as usize / 2 + 1];
    let mut lines: Vec<Vec<Column>> = Vec::new();
    for word in text.split_whitespace() {
        let glyphs: Vec<Vec<Column>> = word
            .chars()
            .map(|c| glyph(c, font))
            .collect::<Option<_>>()?;
        let word = glyphs.join(&blank);
        match lines.last_mut() {
            Some(line) if line.len() + space.len() + word.len() <= width => {
                line.extend([space.clone(), word].concat())
            }
            _ if word.len() <= width => lines.push(word),
            _ => return None,
        }
    }
    let widest = lines.iter().map(Vec::len).max()?;
    let rows_of = |line: &Vec<Column>| {
        let indent = std::iter::repeat_n(false, (widest - line.len()) / 2);
        let row =
            |y: usize| Vec::from_iter(indent.clone().chain(line.iter().map(|column| column[y])));
        trimmed((0..blank.len()).map(row).collect())
    };
    let between_lines = vec![Vec::new(); 1 + usize::from(font > 1)];
    Some(
        lines
            .iter()
            .map(rows_of)
            .collect::<Vec<_>>()
            .join(between_lines.as_slice()),
    )
}

fn glyph(c: char, font: usize) -> Option<Vec<Column>> {
    let height = ALPHABETS[0][font].character_size.height as usize;
    let wide = WIDE_LETTERS
        .iter()
        .find(|(letter, _)| *letter == c)
        .and_then(|(_, pictures)| pictures.get(font));
    let digit = c
        .to_digit(10)
        .filter(|_| font == 0)
        .map(|digit| &SMALLEST_DIGITS[digit as usize]);
    if let Some(rows) = wide.or(digit) {
        let rows = Vec::from_iter(rows.split('/').map(str::as_bytes));
        let column = |x: usize| {
            (0..height)
                .map(|y| rows.get(y).is_some_and(|row| row[x] == b'x'))
                .collect()
        };
        return Some((0..rows[0].len()).map(column).collect());
    }
    // Three pixels across cannot tell accents apart, or the letters of other alphabets.
    if font == 0 && c.is_alphabetic() && !c.is_ascii() {
        return None;
    }
    // The small fonts' own 0 is a diamond, which makes an amount hard to read.
    let c = if c == '0' && font <= 2 { 'O' } else { c };
    // A font gives its question mark for a character that it lacks.
    let has_it =
        |font: &&MonoFont| c == '?' || font.glyph_mapping.index(c) != font.glyph_mapping.index('?');
    let font = ALPHABETS.iter().map(|fonts| fonts[font]).find(has_it)?;
    let (index, size) = (font.glyph_mapping.index(c) as u32, font.character_size);
    let across = font.image.size().width / size.width;
    let (left, top) = (index % across * size.width, index / across * size.height);
    let is_lit = |x, y| {
        font.image
            .pixel(Point::new((left + x) as i32, (top + y) as i32))
            .is_some_and(|pixel| pixel.is_on())
    };
    Some(trimmed(
        (0..size.width)
            .map(|x| (0..size.height).map(|y| is_lit(x, y)).collect())
            .collect(),
    ))
}

/// Rows or columns of pixels, without the dark ones at either end.
fn trimmed(mut lines: Vec<Vec<bool>>) -> Vec<Vec<bool>> {
    let is_lit = |line: &Vec<bool>| line.contains(&true);
    lines.truncate(lines.iter().rposition(is_lit).map_or(0, |last| last + 1));
    lines.split_off(lines.iter().position(is_lit).unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_the_smallest_fonts_no_letter_is_within_a_pixel_of_another_that_it_could_be_taken_for() {
        for (font, group) in [0, 1]
            .into_iter()
            .flat_map(|font| [(font, "HMNWK"), (font, "UVW")])
        {
            let glyphs = Vec::from_iter(group.chars().map(|c| glyph(c, font).unwrap()));
            for (index, one) in glyphs.iter().enumerate() {
                for other in &glyphs[..index] {
                    let apart = one
                        .concat()
                        .iter()
                        .zip(other.concat())
                        .filter(|(a, b)| **a != *b)
                        .count();
                    assert!(
                        one.len() != other.len() || apart > 3,
                        "{group} in font {font}"
                    );
                }
            }
        }
        assert!(largest("One line - Margaret", Size::new(78, 3)).is_some());
    }

    #[test]
    fn words_grow_with_their_space_and_never_leave_it() {
        let mut tallest = 0;
        for rows in 3..30 {
            let room = Size::new(16 * rows, rows);
            let size = largest("Zoë: 5€ Łódź да", room)
                .or_else(|| largest("Bingo", room))
                .unwrap()
                .size();
            assert!(
                size.width <= room.width && size.height <= room.height && size.height * 2 > rows,
                "{size} in {room}"
            );
            tallest = tallest.max(size.height);
        }
        assert!(tallest > 15);
        assert!(largest("दो बत्तख", Size::new(200, 50)).is_none());
        assert!(largest("Bingo", Size::new(200, 2)).is_none());
    }
}
