//! The title, and a menu of the other views.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{List, Widget};

use crate::tui::context::Context;
use crate::tui::keys::Keymap;
use crate::tui::request::{Request, View};
use crate::tui::theme::Theme;
use crate::tui::widgets::fields::stepped;
use crate::tui::widgets::pixels::Pixels;
use crate::tui::widgets::text::middle;

const TITLE: &str = include_str!("../../../../../assets/title.txt");

struct MenuItem {
    title: &'static str,
    about: &'static str,
    request: Request,
}

pub struct Home {
    menu: Vec<MenuItem>,
    selected: usize,
}

#[derive(Clone)]
pub enum Action {
    Move(isize),
    Open(Request),
    Stay,
}

impl Home {
    /// With the view that the user has come `from` selected.
    pub fn new(duel_is_under_way: bool, from: View) -> Self {
        let item = |title, about, request| MenuItem {
            title,
            about,
            request,
        };
        let mut menu = if duel_is_under_way {
            vec![
                item(
                    "Resume",
                    "Go back to the two-player game under way",
                    Request::Show(View::Duel),
                ),
                item(
                    "New game",
                    "Start the two-player game again, from the cards",
                    Request::NewDuel,
                ),
            ]
        } else {
            vec![item(
                "Two players",
                "Race a friend or the computer to a line, on 5x5 cards",
                Request::Show(View::Duel),
            )]
        };
        menu.extend([
            item(
                "Seeded card",
                "The 3x9 card that a seed stands for",
                Request::Show(View::Card),
            ),
            item(
                "Strips",
                "Browse and print Bingo90 strips, or play one alone",
                Request::Show(View::Strips),
            ),
            item(
                "Hall",
                "Call a 90-ball game, and judge the claims",
                Request::Show(View::Hall),
            ),
        ]);
        let selected = menu
            .iter()
            .position(|item| matches!(item.request, Request::Show(view) if view == from));
        Self {
            menu,
            selected: selected.unwrap_or(0),
        }
    }

    pub fn keymap(&self) -> Keymap<Action> {
        use Action::{Move, Open};
        use KeyCode::{BackTab, Char, Down, Enter, Tab, Up};
        let moves = [
            (Up, Move(-1)),
            (BackTab, Move(-1)),
            (Down, Move(1)),
            (Tab, Move(1)),
        ];
        let open =
            [Enter, Char(' ')].map(|code| (code, Open(self.menu[self.selected].request.clone())));
        let numbered = ('1'..='9')
            .zip(&self.menu)
            .map(|(digit, item)| (Char(digit), Open(item.request.clone())));
        Keymap::new()
            .keys("↑↓", moves, "choose", "choose a view")
            .keys("Enter", open, "open", "open it")
            .keys("1-9", numbered, "", "open a view by its number")
            .key("Esc", Action::Stay, "", "come back here from any view")
    }

    pub fn update(&mut self, action: Action) -> Option<Request> {
        match action {
            Action::Move(step) => self.selected = stepped(self.selected, step, self.menu.len()),
            Action::Open(request) => return Some(request),
            Action::Stay => {}
        }
        None
    }

    pub fn render(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let scale = (area.width / 80).min(area.height / 20).max(1);
        let title = Pixels::from_art(TITLE, scale.into()).striped(&cx.theme.festive);
        let heights = [title.size().height, 2 * self.menu.len() as u16 - 1];
        let [top, menu] = area.layout(
            &Layout::vertical(heights.map(Constraint::Length))
                .spacing(1 + scale)
                .flex(Flex::Center),
        );
        title.render(top, buf);

        let lines: Vec<Line> = (0..self.menu.len())
            .map(|index| self.line(index, &cx.theme))
            .collect();
        let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
        let items = lines
            .into_iter()
            .flat_map(|line| [Text::from(line), Text::from(Line::default())]);
        List::new(items).render(middle(menu, Size::new(width, menu.height)), buf);
    }

    fn line(&self, index: usize, theme: &Theme) -> Line<'static> {
        let MenuItem { title, about, .. } = &self.menu[index];
        let width = self
            .menu
            .iter()
            .map(|item| item.title.len())
            .max()
            .unwrap_or(0);
        let (mark, number_style, title_style) = if index == self.selected {
            ('›', theme.accent, theme.marked.bold())
        } else {
            (' ', theme.faint, theme.strong)
        };
        Line::from(vec![
            Span::styled(format!("{mark} {} ", index + 1), number_style),
            Span::styled(format!(" {title:width$} "), title_style),
            Span::raw(format!("  {about}")),
        ])
    }
}
