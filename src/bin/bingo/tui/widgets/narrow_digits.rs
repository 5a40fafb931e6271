//! Digits in quarter blocks, for a cell that is three rows high but too narrow for the others.

use ratatui::text::{Line, Text};

/// Each digit is four pixels by five, and a pixel is half a column by half a row.
const DIGITS: [&str; 5] = [
    " ##   #  ###  ###  #  # ####  ##  ####  ##   ## ",
    "#  # ##     #    # #  # #    #       # #  # #  #",
    "#  #  #   ##   ##  #### ###  ###    #   ##   ###",
    "#  #  #  #       #    #    # #  #  #   #  #    #",
    " ##  ### #### ###     # ###   ##   #    ##   ## ",
];
const QUARTERS: [char; 16] = [
    ' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█',
];

pub const WIDTH: u16 = 6;
pub const HEIGHT: u16 = 3;

/// One or two digits in the middle of [`WIDTH`] columns and [`HEIGHT`] rows. Any other `text` has none.
pub fn narrow_digits(text: &str) -> Option<Text<'static>> {
    let digits: Vec<usize> = text
        .chars()
        .map(|c| Some(c.to_digit(10)? as usize))
        .collect::<Option<_>>()?;
    let lefts: &[usize] = match digits.len() {
        1 => &[4],
        2 => &[1, 7],
        _ => return None,
    };
    let is_lit = |x: usize, y: usize| {
        let row = y.checked_sub(1).map_or(&[][..], |y| DIGITS[y].as_bytes());
        let mut places = digits
            .iter()
            .zip(lefts)
            .filter(|&(_, &left)| (left..left + 4).contains(&x));
        places.any(|(digit, left)| row.get(5 * digit + x - left) == Some(&b'#'))
    };
    let cell = |column: usize, row: usize| {
        let bits = (0..4).filter(|bit| is_lit(2 * column + bit % 2, 2 * row + bit / 2));
        QUARTERS[bits.map(|bit| 1 << bit).sum::<usize>()]
    };
    let line = |row| {
        Line::from(String::from_iter(
            (0..WIDTH.into()).map(|column| cell(column, row)),
        ))
    };
    Some((0..HEIGHT.into()).map(line).collect())
}
