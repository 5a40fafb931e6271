//! The head of a book's page: the game, the book and the prizes.

use bingo::Seed;

use super::drawing::{Anchor, Canvas, Drawing, Point, Step};
use super::game_style::GameStyle;
use super::line::Line;
use super::ticket::TRIM;
use crate::bad_input::{BadInput, Within};
use crate::prizes::list::PrizeList;
use crate::prizes::listed::Listed;
use crate::text::{capitalised, quoted};

/// The heights of the banner's parts, from the top.
#[derive(Clone, Copy)]
struct Heights {
    bar: f32,
    headline: f32,
    /// The row for the game's name.
    name: f32,
    prize_row: f32,
    /// The most that the rows of prizes may take, so that many prizes do not squeeze the tickets.
    all_prize_rows: f32,
}

/// A page is told from another across a room.
const ON_A_PAGE: Heights = Heights {
    bar: 24.0,
    headline: 54.0,
    name: 22.0,
    prize_row: 32.0,
    all_prize_rows: 84.0,
};
/// A picture is read in the hand, and has one ticket, which should have most of it.
const ON_A_PICTURE: Heights = Heights {
    bar: 6.0,
    headline: 20.0,
    name: 12.0,
    prize_row: 18.0,
    all_prize_rows: 54.0,
};

const NARROWEST_PRIZE: f32 = 80.0;
const WIDEST_PRIZE: f32 = 170.0;
const MOST_WAYS_SHOWN: usize = 3;

/// What a book's page says of its game.
#[derive(Clone, Copy)]
pub struct BookGame<'a> {
    /// The game's index in its night.
    pub index: usize,
    pub series: Seed,
    /// The name may be empty.
    pub name: &'a str,
    pub prizes: &'a PrizeList,
}

#[derive(Clone, Copy)]
pub struct Banner {
    width: f32,
    heights: Heights,
    /// How many prizes stand side by side, and in how many rows.
    across: usize,
    down: usize,
}

impl Banner {
    pub fn new(width: f32, game: BookGame) -> Self {
        Self::with(ON_A_PAGE, width, game)
    }

    pub fn for_a_picture(width: f32, game: BookGame) -> Self {
        Self::with(ON_A_PICTURE, width, game)
    }

    fn with(mut heights: Heights, width: f32, game: BookGame) -> Self {
        if game.name.is_empty() {
            heights.name = 0.0;
        }
        let count = game.prizes.listed().len();
        let down = count.div_ceil(((width - 2.0 * TRIM) / NARROWEST_PRIZE) as usize);
        Self {
            width,
            heights,
            across: count.div_ceil(down),
            down,
        }
    }

    pub fn height(self) -> f32 {
        self.heights.bar + self.heights.headline + self.heights.name + self.prizes_height()
    }

    /// Draws the part of the banner that is the same in every book: all but the book's number.
    pub fn shared(
        self,
        BookGame {
            index,
            name,
            prizes,
            ..
        }: BookGame,
        style: GameStyle,
    ) -> Result<Canvas, BadInput> {
        let mut drawing = Drawing::default();
        let inside = self.width - 2.0 * TRIM;
        let Heights {
            bar,
            headline,
            name: name_row,
            ..
        } = self.heights;
        style.bar([TRIM, self.height() - bar], [inside, bar], &mut drawing);

        let middle = self.headline_middle();
        let game = Line::plain(format!("Game {}", index + 1));
        let size = (inside * 0.6 / game.width()).min(headline * 58.0 / 54.0);
        drawing.text(game, size, Anchor::Left, [TRIM, middle]);
        if !name.is_empty() {
            let line = Line::set(name).within(quoted(name))?;
            let size = (inside / line.width()).min(name_row * 18.0 / 22.0);
            drawing.text(
                line,
                size,
                Anchor::Left,
                [TRIM, self.prizes_height() + name_row / 2.0 + 2.0],
            );
        }
        if let Some(name) = style.colour_name() {
            drawing.text(
                Line::plain(name),
                (self.width / 45.0).clamp(10.0, 16.0),
                Anchor::Right,
                [self.width - TRIM, middle - 18.0],
            );
        }

        let cell = [
            (inside / self.across as f32).min(WIDEST_PRIZE),
            self.prizes_height() / self.down as f32,
        ];
        for (index, listed) in prizes.listed().iter().enumerate() {
            let (row, column) = (index / self.across, index % self.across);
            let corner = [
                TRIM + column as f32 * cell[0],
                self.prizes_height() - (row + 1) as f32 * cell[1],
            ];
            drawing.push(Step::Inset(corner, prize(listed, cell)?));
        }
        Ok(Canvas {
            size: [self.width, self.height()],
            drawing,
        })
    }

    /// The part that says whose book it is: its number, under which the name of any `player` stands.
    pub fn owner(self, book: u32, player: Option<&str>) -> Result<Canvas, BadInput> {
        let mut drawing = Drawing::default();
        let mut write = |line: Line, largest: f32, above: f32| {
            let size = (self.width * 0.36 / line.width()).min(largest);
            drawing.text(
                line,
                size,
                Anchor::Right,
                [self.width - TRIM, self.headline_middle() + above],
            );
        };
        let number = Line::plain(format!("Book {book}"));
        match player {
            None => write(number, 24.0, 2.0),
            Some(name) => {
                write(number, 9.0, 19.0);
                write(Line::set(name).within(quoted(name))?, 22.0, 1.0);
            }
        }
        Ok(Canvas {
            size: [self.width, self.height()],
            drawing,
        })
    }

    /// The same in one line, which is all that a picture has room for.
    pub fn owner_in_one_line(self, book: u32, player: Option<&str>) -> Result<Drawing, BadInput> {
        let line = match player {
            None => Line::plain(format!("Book {book}")),
            Some(name) => Line::set(&format!("Book {book}: {name}")).within(quoted(name))?,
        };
        let size = (self.width * 0.6 / line.width()).min(self.heights.headline * 0.8);
        let mut drawing = Drawing::default();
        drawing.text(
            line,
            size,
            Anchor::Right,
            [self.width - TRIM, self.headline_middle()],
        );
        Ok(drawing)
    }

    fn headline_middle(self) -> f32 {
        self.prizes_height() + self.heights.name + self.heights.headline / 2.0
    }

    fn prizes_height(self) -> f32 {
        (self.down as f32 * self.heights.prize_row).min(self.heights.all_prize_rows)
    }
}

/// A prize's picture, and beside it its name and worth, in a cell of this size.
fn prize(listed: &Listed, [width, height]: [f32; 2]) -> Result<Drawing, BadInput> {
    let mut drawing = Drawing::default();
    let targets = listed.prize.targets();
    // One way alone would look like the only way, so several are shown, from the first to the last.
    let count = targets.len().min(MOST_WAYS_SHOWN);
    let shown = (0..count).map(|nth| targets[nth * (targets.len() - 1) / (count - 1).max(1)]);
    let room = width * if count == 1 { 0.32 } else { 0.45 } / count as f32;
    let mut left = 0.0;
    for rows in shown.map(|target| target.drawing(listed.prize.rules())) {
        let side = ((height - 3.0) / rows.len() as f32).min(room / rows[0].len() as f32);
        picture(
            &rows,
            side,
            [left, (height + side * rows.len() as f32) / 2.0],
            &mut drawing,
        );
        left += side * rows[0].len() as f32 + 2.0;
    }
    left += 2.0;

    // Each line's text, and its size relative to the other lines.
    let mut lines = vec![
        (capitalised(listed), 1.0),
        (listed.terms().trim().to_owned(), 1.0),
    ];
    if targets.len() > count || count > 1 && height >= ON_A_PAGE.prize_row {
        lines.push((format!("any of {} ways", targets.len()), 0.6));
    }
    lines.retain(|(text, _)| !text.is_empty());
    let weight: f32 = lines.iter().map(|(_, weight)| weight).sum();
    let unit = ((height - 2.0) / weight).min(14.0);
    let mut top = (height + unit * weight) / 2.0;
    for (text, weight) in lines {
        let line = Line::set(&text).within(quoted(&text))?;
        let size = (0.9 * unit * weight).min((width - left - 4.0) / line.width());
        drawing.text(line, size, Anchor::Left, [left, top - unit * weight / 2.0]);
        top -= unit * weight;
    }
    Ok(drawing)
}

/// Draws a prize's pattern as squares of this `side`, from a top left corner. A cell that is needed
/// is filled, and one that may count or is free has a dot.
fn picture(rows: &[String], side: f32, [left, top]: Point, drawing: &mut Drawing) {
    drawing.push(Step::LineWidth(0.3));
    for (row, cells) in (1_u8..).zip(rows) {
        for (column, cell) in (0_u8..).zip(cells.chars()) {
            let [x, y] = [left + f32::from(column) * side, top - f32::from(row) * side];
            drawing
                .push(Step::Box([x, y], [side; 2]))
                .push(Step::Stroke);
            let margin = match cell {
                '.' => continue,
                'x' => side * 0.1,
                _ => side * 0.35,
            };
            drawing
                .push(Step::Box(
                    [x + margin, y + margin],
                    [side - 2.0 * margin; 2],
                ))
                .push(Step::Fill);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tickets::HallRules;

    #[test]
    fn one_line_shades_each_of_the_three_rows() {
        let prizes = PrizeList::parse("line", HallRules::Ninety).unwrap();
        let drawing = prize(prizes.last(), [WIDEST_PRIZE, ON_A_PICTURE.prize_row]).unwrap();
        let mut shaded = Vec::from_iter(drawing.steps().windows(2).filter_map(|pair| match pair {
            [Step::Box([_, y], _), Step::Fill] => Some(*y),
            _ => None,
        }));
        assert_eq!(shaded.len(), 15);
        shaded.dedup();
        assert!(shaded.len() == 3 && shaded.is_sorted_by(|above, below| above > below));
    }
}
