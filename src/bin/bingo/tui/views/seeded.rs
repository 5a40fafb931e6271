//! The seeded 3x9 card, following its seed as that is typed.

use bingo::{Columns, Luck, Seed, generate_card, seeded_card};
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::text::{Span, Text};
use ratatui::widgets::Widget;
use tui_input::InputRequest;

use crate::formats::numbers;
use crate::tui::context::Context;
use crate::tui::keys::Keymap;
use crate::tui::request::Request;
use crate::tui::spots::Spots;
use crate::tui::theme::Theme;
use crate::tui::view::View;
use crate::tui::widgets::bars::Heading;
use crate::tui::widgets::grid::{ColumnLabels, Grid, Shape};
use crate::tui::widgets::text::{Centred, Notice, middle};
use crate::tui::widgets::text_input::TextInput;
use crate::tui::widgets::tile::Tile;

const SHAPES: [Shape; 5] = [
    Shape::ruled(6, 1),
    Shape::ruled(9, 3),
    Shape::ruled(11, 5),
    Shape::ruled(15, 7),
    Shape::ruled(20, 9),
];
/// The rows of the view that are not the card.
const OTHER_ROWS: u16 = 15;

pub struct SeededView {
    input: TextInput,
    /// The last good seed, whose card stays while a bad one is mended.
    seed: Seed,
    luck: Luck,
}

#[derive(Clone)]
pub enum Action {
    Edit(InputRequest),
    Paste(String),
    Step(i64),
    Random,
    /// Let the next digit begin another seed.
    Done,
}

impl View for SeededView {
    type Action = Action;

    #[rustfmt::skip]
    fn keymap(&self, _: &Context) -> Keymap<Action> {
        use Action::Step;
        use KeyCode::{Down, Left, Right, Up};
        let steps = [
            (Left, Step(-1)),
            (Down, Step(-1)),
            (Right, Step(1)),
            (Up, Step(1)),
        ];
        Keymap::new()
            .keys("0-9", [], "type a seed", "type or paste a seed; the card follows")
            .keys("←→", steps, "step", "step to the next seed, as do ↑ ↓ and h j k l")
            .with_hjkl()
            .on_wheel(Step(-1), Step(1))
            .key("r", Action::Random, "random", "pick a seed at random")
            .key("Enter", Action::Done, "", "keep this seed; the next digit begins another")
            .otherwise(|key| TextInput::request(key).map(Action::Edit))
            .on_paste(Action::Paste)
    }

    fn update(&mut self, action: Action, _: &Context) -> Option<Request> {
        match action {
            Action::Edit(request) => self.input.edit(request),
            Action::Paste(text) => {
                self.input = TextInput::default();
                self.input.paste(&text);
            }
            Action::Step(step) => {
                let next = u64::from(self.seed.get()).saturating_add_signed(step);
                self.input = TextInput::suggest(Seed::new(next).unwrap_or(Seed::MAX));
            }
            Action::Random => self.input = TextInput::suggest(self.luck.short_seed()),
            Action::Done => self.input = TextInput::suggest(self.input.value()),
        }
        self.seed = numbers::seed(self.input.value()).unwrap_or(self.seed);
        None
    }

    fn render(&self, top: Rect, body: Rect, buf: &mut Buffer, cx: &Context) -> Spots {
        let theme = &cx.theme;
        Heading::new("Seeded card", format!("seed {}", self.seed), theme).render(top, buf);

        let shape = Shape::largest(&SHAPES, |shape| {
            shape.size(9, 3).width <= body.width
                && shape.size(9, 3).height + OTHER_ROWS <= body.height
        });
        let card = shape.size(9, 3);
        let heights = [1, 3, 1, card.height, 5, 3];
        let [field, refusal, ranges, grid, strings, footnote] =
            middle(body, Size::new(card.width, body.height))
                .layout(&Layout::vertical(heights.map(Constraint::Length)).flex(Flex::Center));

        self.render_field(field, buf, theme);
        let notice = match numbers::seed(self.input.value()) {
            Ok(_) => Notice::None,
            Err(_) if self.input.value().is_empty() => Notice::Done("Type a seed".to_owned()),
            Err(cause) => Notice::refused(cause),
        };
        Text::from(notice.lines(refusal.width, theme))
            .centered()
            .render(refusal, buf);

        let labels = Columns::Seeded
            .ranges()
            .map(|range| Span::raw(format!("{}-{}", range.start(), range.end())));
        ColumnLabels::new(shape, labels).render(ranges, buf);
        let style = if notice == Notice::None {
            theme.strong
        } else {
            theme.faint
        };
        Grid::ticket(shape, &seeded_card(self.seed).into(), theme, |number| {
            Tile::new(number, style)
        })
        .border(theme.accent.not_bold())
        .title(Span::styled(format!("Card {}", self.seed), theme.accent))
        .render(grid, buf);

        let rows = Text::from_iter(generate_card(self.seed.get().into()).unwrap_or_default());
        let place = middle(strings, Size::new(rows.width() as u16, 3));
        rows.render(place, buf);
        Centred::new(
            "The formula repeats every 90 seeds.\nFor many different tickets, use Strips.",
        )
        .render(footnote, buf);
        Spots::new()
    }
}

impl SeededView {
    pub fn new(seed: Option<Seed>, luck: Luck) -> Self {
        let seed = seed.unwrap_or_default();
        Self {
            input: TextInput::suggest(seed),
            seed,
            luck,
        }
    }

    fn render_field(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let label = Span::styled("Seed  ", theme.accent);
        let widths = [
            label.width(),
            Span::raw(self.input.value()).width().min(38) + 2,
        ];
        let [left, right] =
            area.layout(&Layout::horizontal(widths.map(|width| width as u16)).flex(Flex::Center));
        label.render(left, buf);
        self.input.focused(theme).render(right, buf);
    }
}
