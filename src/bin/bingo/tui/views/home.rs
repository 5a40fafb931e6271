//! The title, and a menu of the other views.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{List, Widget};

use crate::text::{clipped, joined};
use crate::tui::context::Context;
use crate::tui::dialog::{self, Dialog, DialogAction};
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;
use crate::tui::view::{Request, View, ViewName, ZOOMED};
use crate::tui::widgets::fields::stepped;
use crate::tui::widgets::headline::Headline;
use crate::tui::widgets::pixels::Pixels;
use crate::tui::widgets::text::{middle, wrapped};

const TITLE: &str = include_str!("../../../../../assets/title.txt");

/// What the home screen says of the two-player game.
#[derive(Default)]
pub struct Standing {
    /// How the game stands that Enter leads to, unless it is blank.
    pub own: Option<String>,
    /// How a different game stands, which another bingo has stored.
    pub other: Option<String>,
    pub warning: Option<String>,
}

struct MenuItem {
    /// The key that opens it.
    key: char,
    title: &'static str,
    about: String,
    action: Action,
}

#[derive(Default)]
pub struct Home {
    pub standing: Standing,
    selected: usize,
    question: Option<Dialog<Request>>,
}

#[derive(Clone)]
pub enum Action {
    Move(isize),
    Open(Request),
    /// Open it once this question about what would be lost has its yes.
    AskFirst(String, Request),
    Dialog(DialogAction),
    Stay,
}

impl View for Home {
    type Action = Action;

    #[rustfmt::skip]
    fn keymap(&self, _: &Context) -> Keymap<Action> {
        use Action::Move;
        use KeyCode::{BackTab, Char, Down, Enter, Tab, Up};
        if let Some(question) = &self.question {
            return question.keymap().map(Action::Dialog);
        }
        let menu = self.menu();
        let moves = [
            (Up, Move(-1)),
            (BackTab, Move(-1)),
            (Down, Move(1)),
            (Tab, Move(1)),
        ];
        let selected = menu
            .get(self.selected)
            .map_or(Action::Stay, |item| item.action.clone());
        let open = [Enter, Char(' ')].map(|code| (code, selected.clone()));
        Keymap::new()
            .keys("↑↓", moves, "choose", "choose a view")
            .keys("Enter", open, "open", "open it")
            .keys("1-4", menu.into_iter().map(|item| (Char(item.key), item.action)), "", "open one by the key beside it")
            .key("Esc", Action::Stay, "", "come back here from any view")
    }

    fn update(&mut self, action: Action, _: &Context) -> Option<Request> {
        match action {
            Action::Move(step) => self.selected = stepped(self.selected, step, self.menu().len()),
            Action::Open(request) => return Some(request),
            Action::AskFirst(question, request) => {
                self.question = Some(Dialog::question("Give it up?", question, request))
            }
            Action::Dialog(action) => return dialog::answer(&mut self.question, action),
            Action::Stay => {}
        }
        None
    }

    fn render(&self, _: Rect, body: Rect, buf: &mut Buffer, cx: &Context) {
        let items = self.menu();
        let warning = Text::from(self.standing.warning.as_ref().map_or(Vec::new(), |text| {
            wrapped(text, body.width - 2, cx.theme.warning)
        }));
        let [area, foot] = body.layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(warning.height().min(4) as u16),
        ]));
        warning.centered().render(foot, buf);

        let scale = (area.width / 80).min(area.height / 20).max(1);
        let title = Pixels::from_art(TITLE, scale.into()).striped(&cx.theme.festive);
        let spread = if area.height >= 20 { 2 } else { 1 };
        let heights = [title.size().height, spread * (items.len() as u16 - 1) + 1];
        let [top, menu] = area.layout(
            &Layout::vertical(heights.map(Constraint::Length))
                .spacing(1 + scale)
                .flex(Flex::Center),
        );
        if title.size().width <= top.width {
            title.render(top, buf);
        } else {
            Headline::new("BINGO", cx.theme.accent).render(top, buf);
        }

        let lines: Vec<Line> = (0..items.len())
            .map(|index| self.line(&items, index, area.width, &cx.theme))
            .collect();
        let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
        let items = lines
            .into_iter()
            .flat_map(|line| [line, Line::default()].into_iter().take(spread.into()));
        List::new(items).render(middle(menu, Size::new(width, menu.height)), buf);
        if let Some(question) = &self.question {
            question.render(body, buf, &cx.theme);
        }
    }

    fn smallest(&self) -> Size {
        ZOOMED
    }
}

impl Home {
    /// The view that the user has come `from` is selected.
    pub fn new(standing: Standing, from: ViewName) -> Self {
        let mut home = Self {
            standing,
            ..Self::default()
        };
        let leads_back = |item: &MenuItem| matches!(item.action, Action::Open(Request::Show(view)) if view == from);
        home.selected = home.menu().iter().position(leads_back).unwrap_or(0);
        home
    }

    /// Lines that come and go have letters, so that each view keeps its digit.
    fn menu(&self) -> Vec<MenuItem> {
        let item = |key, title, about: &str, action| MenuItem {
            key,
            title,
            about: about.to_owned(),
            action,
        };
        let show = |view| Action::Open(Request::Show(view));
        let Standing { own, other, .. } = &self.standing;
        let mut menu = vec![match own {
            Some(own) => item('1', "Carry on", own, show(ViewName::Duel)),
            None => item(
                '1',
                "Two players",
                "Race a friend or the computer to a line, on 5x5 cards",
                show(ViewName::Duel),
            ),
        }];
        if let Some(other) = other {
            let question = format!(
                "The game in this window is not saved. Give it up, and carry on with {other}?"
            );
            menu.push(item(
                'c',
                "Stored game",
                other,
                Action::AskFirst(question, Request::StoredDuel),
            ));
        }
        if own.is_some() || other.is_some() {
            let lost = joined(own.iter().chain(other), " and ");
            let question = format!("A new game takes the place of {lost}. Start afresh?");
            let about = "Start the two-player game afresh";
            menu.push(item(
                'n',
                "New game",
                about,
                Action::AskFirst(question, Request::NewDuel),
            ));
        }
        menu.extend([
            item(
                '2',
                "Seeded card",
                "The 3x9 card that a seed stands for",
                show(ViewName::Card),
            ),
            item(
                '3',
                "Strips",
                "Browse and print Bingo90 strips, or play one alone",
                show(ViewName::Strips),
            ),
            item(
                '4',
                "Hall",
                "Call a 90-ball or 75-ball game, and judge the claims",
                show(ViewName::Hall),
            ),
        ]);
        menu
    }

    fn line(&self, menu: &[MenuItem], index: usize, room: u16, theme: &Theme) -> Line<'static> {
        let MenuItem {
            key, title, about, ..
        } = &menu[index];
        let width = menu.iter().map(|item| item.title.len()).max().unwrap_or(0);
        let (mark, number_style, title_style) = if index == self.selected {
            ('›', theme.accent, theme.marked.bold())
        } else {
            (' ', theme.faint, theme.strong)
        };
        Line::from(vec![
            Span::styled(format!("{mark} {key} "), number_style),
            Span::styled(format!(" {title:width$} "), title_style),
            Span::raw(clipped(
                &format!("  {about}"),
                usize::from(room).saturating_sub(width + 7),
            )),
        ])
    }
}
