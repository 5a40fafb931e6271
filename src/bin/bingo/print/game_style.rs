//! What tells one game's page from another's across a room: a motif, and a colour if asked for.

use super::drawing::{Drawing, Ink, Point, Step};

/// Shapes in a square of side 1, which repeat along a bar.
type Motif = &'static [&'static [Point]];

/// The motifs, ordered so that consecutive games differ in shape and in how dark they look.
#[rustfmt::skip]
const MOTIFS: [Motif; 10] = [
    &[&[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]],
    &[&[[0.5, 0.0], [0.9, 0.5], [0.5, 1.0], [0.1, 0.5]]],
    &[&[[0.0, 0.0], [0.5, 0.0], [1.0, 1.0], [0.5, 1.0]]],
    &[&[[0.0, 0.0], [1.0, 0.0], [1.0, 0.25], [0.0, 0.25]], &[[0.0, 0.75], [1.0, 0.75], [1.0, 1.0], [0.0, 1.0]]],
    &[&[[0.0, 0.0], [1.0, 0.0], [0.5, 1.0]]],
    &[&[[0.3, 0.0], [0.7, 0.0], [0.7, 1.0], [0.3, 1.0]]],
    &[&[[0.0, 0.0], [0.5, 0.0], [0.5, 0.5], [0.0, 0.5]], &[[0.5, 0.5], [1.0, 0.5], [1.0, 1.0], [0.5, 1.0]]],
    &[&[[0.0, 0.0], [0.5, 0.65], [1.0, 0.0], [1.0, 0.35], [0.5, 1.0], [0.0, 0.35]]],
    &[&[[0.1, 0.37], [0.9, 0.37], [0.9, 0.63], [0.1, 0.63]], &[[0.39, 0.0], [0.61, 0.0], [0.61, 1.0], [0.39, 1.0]]],
    &[&[[0.0, 0.0], [0.5, 0.0], [1.0, 0.5], [0.5, 1.0], [0.0, 1.0], [0.5, 0.5]]],
];

/// With nine colours and ten motifs, no two of 90 games have the same pair.
const COLOURS: [(&str, [u8; 3]); 9] = [
    ("BLUE", [0, 102, 204]),
    ("ORANGE", [240, 120, 0]),
    ("GREEN", [0, 150, 60]),
    ("PINK", [240, 70, 160]),
    ("YELLOW", [240, 200, 0]),
    ("PURPLE", [120, 50, 190]),
    ("BROWN", [130, 75, 25]),
    ("GREY", [120, 120, 120]),
    ("RED", [215, 20, 20]),
];

/// The name of the colour that the game with this index is printed in, in capitals.
pub const fn colour_of_game(index: usize) -> &'static str {
    COLOURS[index % COLOURS.len()].0
}

#[derive(Clone, Copy)]
pub struct GameStyle {
    motif: Motif,
    colour: Option<(&'static str, [u8; 3])>,
}

impl GameStyle {
    pub fn of_game(index: usize, in_colour: bool) -> Self {
        Self {
            motif: MOTIFS[index % MOTIFS.len()],
            colour: in_colour.then_some(COLOURS[index % COLOURS.len()]),
        }
    }

    /// The colour's name, which is printed for the caller to say and for colour-blind players.
    pub fn colour_name(self) -> Option<&'static str> {
        self.colour.map(|(name, _)| name)
    }

    /// The colour, pale enough to read and daub numbers on.
    pub fn tint(self) -> Option<Ink> {
        self.colour
            .map(|(_, colour)| Ink::Colour(colour.map(|part| 255 - (255 - part) / 5)))
    }

    /// The motif along a bar with this bottom left corner and size.
    pub fn bar(self, [left, bottom]: Point, [width, height]: [f32; 2], drawing: &mut Drawing) {
        let repeats = (width / height / 1.2).round();
        drawing.push(Step::Ink(
            self.colour
                .map_or(Ink::BLACK, |(_, colour)| Ink::Colour(colour)),
        ));
        for repeat in 0..repeats as u16 {
            let placed = |&[x, y]: &Point| {
                [
                    left + (f32::from(repeat) + x) * width / repeats,
                    bottom + y * height,
                ]
            };
            for shape in self.motif {
                drawing.polygon(&Vec::from_iter(shape.iter().map(placed)));
            }
        }
        drawing.push(Step::Fill).push(Step::Ink(Ink::BLACK));
    }
}
