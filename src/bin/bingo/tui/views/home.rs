use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::tui::keys::Keymap;
use crate::tui::view::{Context, Effect, MenuItem, Update, View};
use crate::tui::widgets::pixels::Pixels;
use crate::tui::widgets::prompt::stepped;
use crate::tui::widgets::text::{self, middle};

const TITLE: &str = include_str!("../../../../../assets/title.txt");

/// The title, and a menu of the other views' entries.
pub struct Home {
    menu: Vec<(MenuItem, Effect)>,
    selected: usize,
}

#[derive(Clone, Copy)]
pub enum Action {
    Move(isize),
    Open(usize),
    Stay,
}

impl Home {
    /// With the first entry of the view at `selected` selected.
    pub fn new(views: &[Box<dyn View>], selected: usize) -> Self {
        let menu = views.iter().enumerate().flat_map(|(view, shown)| {
            shown
                .entries()
                .into_iter()
                .enumerate()
                .map(move |(entry, line)| (line, Effect::Open { view, entry }))
        });
        let selected = views[..selected].iter().map(|view| view.entries().len()).sum();
        Self { menu: menu.collect(), selected }
    }
}

impl Update for Home {
    type Action = Action;

    fn keymap(&self, _: &Context) -> Keymap<Action> {
        use KeyCode::{BackTab, Char, Down, Enter, Tab, Up};
        let [up, down, open] = [Action::Move(-1), Action::Move(1), Action::Open(self.selected)];
        let numbered =
            ('1'..='9').zip(0..self.menu.len()).map(|(digit, index)| (Char(digit), Action::Open(index)));
        Keymap::new()
            .keys("↑↓", [(Up, up), (BackTab, up), (Down, down), (Tab, down)], "choose", "choose a view")
            .keys("Enter", [(Enter, open), (Char(' '), open)], "open", "open it")
            .keys("1-9", numbered, "", "open a view by its number")
            .key("Esc", Action::Stay, "", "come back here from any view")
    }

    fn update(&mut self, action: Action, _: &Context) -> Option<Effect> {
        match action {
            Action::Move(step) => self.selected = stepped(self.selected, step, self.menu.len()),
            Action::Open(index) => return self.menu.get(index).map(|&(_, open)| open),
            Action::Stay => {}
        }
        None
    }
}

impl View for Home {
    fn render(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let theme = &cx.theme;
        let scale = (area.width / 80).min(area.height / 20).max(1);
        let title = Pixels::from_art(TITLE, scale.into());
        let heights = [title.size().height, 2 * self.menu.len() as u16 - 1];
        let [top, menu] = area
            .layout(&Layout::vertical(heights.map(Constraint::Length)).spacing(1 + scale).flex(Flex::Center));
        title.render(top, buf, |x| theme.festive[usize::from(x * 5 / title.size().width)]);

        let titles = self.menu.iter().map(|(entry, _)| entry.title.len()).max().unwrap_or(0);
        let lines: Vec<Line> = (self.menu.iter().enumerate())
            .map(|(index, (entry, _))| {
                let (mark, style) =
                    if index == self.selected { ('›', theme.marked.bold()) } else { (' ', theme.strong) };
                Line::from(vec![
                    Span::styled(
                        format!("{mark} {} ", index + 1),
                        if index == self.selected { theme.accent } else { theme.faint },
                    ),
                    Span::styled(format!(" {:titles$} ", entry.title), style),
                    Span::styled(format!("  {}", entry.about), Style::new()),
                ])
            })
            .collect();
        let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
        text::lines(
            lines.into_iter().flat_map(|line| [line, Line::default()]),
            middle(menu, Size::new(width, menu.height)),
            buf,
        );
    }
}
