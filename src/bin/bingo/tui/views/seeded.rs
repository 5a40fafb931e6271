//! The seeded 3x9 card, following its seed as that is typed.

use bingo::{Columns, Luck, Seed, generate_card, seeded_card};
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::text::{Line, Span};
use tui_input::InputRequest;

use crate::formats::numbers;
use crate::tui::keys::Keymap;
use crate::tui::view::{Context, Effect, MenuItem, Update, View};
use crate::tui::widgets::grid::{Grid, Shape, Tile};
use crate::tui::widgets::sheet;
use crate::tui::widgets::text::{self, Notice, centred_lines, middle};
use crate::tui::widgets::text_input::TextInput;

const SHAPES: [Shape; 5] =
    [Shape::ruled(6, 1), Shape::ruled(8, 3), Shape::ruled(11, 5), Shape::ruled(15, 7), Shape::ruled(20, 9)];
/// The rows of the view that are not the card.
const OTHER_ROWS: u16 = 15;

pub struct SeededView {
    typing: TextInput,
    /// The last good seed, whose card stays while a bad one is mended.
    seed: Seed,
    luck: Luck,
}

#[derive(Clone, Copy)]
pub enum Action {
    Edit(InputRequest),
    Step(i64),
    Random,
    /// Let the next digit begin another seed.
    Done,
}

impl SeededView {
    pub fn new(seed: Option<Seed>, luck: Luck) -> Self {
        let seed = seed.unwrap_or_default();
        Self { typing: TextInput::suggest(seed), seed, luck }
    }

    fn show(&mut self, seed: Seed) {
        (self.seed, self.typing) = (seed, TextInput::suggest(seed));
    }

    fn follow(&mut self) {
        self.seed = numbers::seed(self.typing.value()).unwrap_or(self.seed);
    }
}

impl Update for SeededView {
    type Action = Action;

    fn keymap(&self, _: &Context) -> Keymap<Action> {
        use KeyCode::{Down, Left, Right, Up};
        let [back, on] = [Action::Step(-1), Action::Step(1)];
        Keymap::new()
            .keys("0-9", [], "type a seed", "type or paste a seed; the card follows")
            .keys(
                "←→",
                [(Left, back), (Down, back), (Right, on), (Up, on)],
                "step",
                "step to the next seed, as do ↑ and ↓",
            )
            .key("r", Action::Random, "random", "pick a seed at random")
            .key("Enter", Action::Done, "", "keep this seed; the next digit begins another")
            .otherwise(|key| TextInput::request(key).map(Action::Edit))
    }

    fn update(&mut self, action: Action, _: &Context) -> Option<Effect> {
        match action {
            Action::Edit(request) => {
                self.typing.edit(request);
                self.follow();
            }
            Action::Step(step) => {
                let next = u64::from(self.seed.get()).saturating_add_signed(step);
                self.show(Seed::new(next).unwrap_or(Seed::MAX));
            }
            Action::Random => {
                let seed = self.luck.short_seed();
                self.show(seed);
            }
            Action::Done => self.typing = TextInput::suggest(self.typing.value()),
        }
        None
    }
}

impl View for SeededView {
    fn heading(&self) -> [String; 2] {
        ["Seeded card".to_owned(), format!("seed {}", self.seed)]
    }

    fn entries(&self) -> Vec<MenuItem> {
        vec![MenuItem { title: "Seeded card", about: "The 3x9 card that a seed stands for" }]
    }

    fn paste(&mut self, text: &str, _: &Context) {
        self.typing = TextInput::default();
        self.typing.paste(text);
        self.follow();
    }

    fn render(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let theme = &cx.theme;
        let shape = Shape::largest(&SHAPES, |shape| {
            shape.size(9, 3).width <= area.width && shape.size(9, 3).height + OTHER_ROWS <= area.height
        });
        let card = shape.size(9, 3);
        let heights = [1, 3, 1, card.height, 5, 3];
        let column = middle(area, Size::new(card.width, area.height));
        let [field, refusal, ranges, grid, strings, footnote] =
            column.layout(&Layout::vertical(heights.map(Constraint::Length)).flex(Flex::Center));

        let mut line = Line::from(Span::styled("Seed  ", theme.accent));
        line.extend(self.typing.spans(40, theme));
        centred_lines([line], field, buf);
        let typed = numbers::seed(self.typing.value());
        if let Err(cause) = &typed {
            let notice = if self.typing.value().is_empty() {
                Notice::Done("Type a seed".to_owned())
            } else {
                Notice::refused(cause)
            };
            text::lines(notice.lines(refusal.width, theme).into_iter().map(Line::centered), refusal, buf);
        }

        let labels =
            Columns::Seeded.ranges().map(|range| Span::raw(format!("{}-{}", range.start(), range.end())));
        shape.label_columns(labels, ranges, buf);
        let numbers = if typed.is_ok() { theme.strong } else { theme.faint };
        sheet::ticket(
            &seeded_card(self.seed),
            Grid::new(shape, theme.accent.not_bold()),
            grid,
            buf,
            |number| Tile::new(number, numbers),
        );

        let rows = generate_card(self.seed.get().into()).unwrap_or_default();
        let width = rows.iter().map(String::len).max().unwrap_or(0) as u16;
        text::lines(rows.map(Line::from), middle(strings, Size::new(width, 3)), buf);
        let same = "The formula repeats every 90 seeds.";
        centred_lines(
            [Line::from(same), Line::from("For many different tickets, use Strips.")],
            footnote,
            buf,
        );
    }
}
