//! Styles, named by role.
//!
//! They keep the terminal's own foreground and background, and use only the ANSI
//! colours that read well on dark and light palettes. No meaning rests on colour.

use ratatui::style::{Color, Style};

#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub strong: Style,
    pub faint: Style,
    /// Titles, keys and whatever has the focus.
    pub accent: Style,
    pub good: Style,
    pub warning: Style,
    pub bad: Style,
    pub players: [Style; 2],
    /// A number that has been called.
    pub marked: Style,
    /// The same, in odd and even rows that touch.
    pub marked_rows: [Style; 2],
    /// The number called last.
    pub newest: Style,
    /// A number that matters more than any other just now, as one that would win does.
    pub lit: Style,
    /// A number in a line that is whole, or in whatever has won.
    pub won: Style,
    /// Without it, some cells need signs to tell them apart.
    pub has_colour: bool,
    /// Decoration only.
    pub festive: [Style; 5],
    /// Whether sparks and confetti are on.
    pub motion: bool,
}

impl Theme {
    pub fn new(colour: bool, motion: bool) -> Self {
        let plain = Style::new();
        // Yellow is too weak on a light palette for anything but decoration, and plain magenta on a dark one.
        let [cyan, yellow, green, red, magenta] = [
            Color::Cyan,
            Color::Yellow,
            Color::Green,
            Color::Red,
            Color::LightMagenta,
        ]
        .map(|hue| if colour { plain.fg(hue) } else { plain });
        Self {
            strong: plain.bold(),
            faint: plain.dim(),
            accent: cyan.bold(),
            good: green.bold(),
            warning: magenta.bold(),
            bad: red.bold(),
            players: [cyan, magenta],
            marked: cyan.reversed(),
            marked_rows: if colour {
                [cyan.reversed(), green.reversed()]
            } else {
                [plain.reversed().underlined(); 2]
            },
            newest: plain.bold().reversed(),
            lit: if colour {
                plain.fg(Color::Black).bg(Color::Yellow)
            } else {
                plain.bold().underlined()
            },
            won: green.bold().reversed(),
            has_colour: colour,
            festive: [cyan, yellow, red, green, magenta],
            motion,
        }
    }
}
