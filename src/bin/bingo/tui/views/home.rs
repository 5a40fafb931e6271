//! The title, and a menu of the other views.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{List, Widget};

use super::duel::Standing;
use crate::duel::matchup::Matchup;
use crate::text::clipped;
use crate::tui::context::Context;
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;
use crate::tui::view::{Request, View, ViewName, ZOOMED};
use crate::tui::widgets::fields::stepped;
use crate::tui::widgets::headline::Headline;
use crate::tui::widgets::pixels::Pixels;
use crate::tui::widgets::text::{middle, wrapped};

const TITLE: &str = include_str!("../../../../../assets/title.txt");

struct MenuItem {
    /// The key that opens it.
    key: char,
    title: &'static str,
    about: String,
    request: Request,
}

pub struct Home {
    /// Why the two-player game is not being remembered.
    warning: Option<String>,
    menu: Vec<MenuItem>,
    selected: usize,
}

#[derive(Clone)]
pub enum Action {
    Move(isize),
    Open(Request),
    Stay,
}

impl View for Home {
    type Action = Action;

    fn keymap(&self, _: &Context) -> Keymap<Action> {
        use Action::{Move, Open};
        use KeyCode::{BackTab, Char, Down, Enter, Tab, Up};
        let moves = [
            (Up, Move(-1)),
            (BackTab, Move(-1)),
            (Down, Move(1)),
            (Tab, Move(1)),
        ];
        let selected = self
            .menu
            .get(self.selected)
            .map_or(Action::Stay, |item| Open(item.request));
        let open = [Enter, Char(' ')].map(|code| (code, selected.clone()));
        let numbered = self
            .menu
            .iter()
            .map(|item| (Char(item.key), Open(item.request)));
        Keymap::new()
            .keys("↑↓", moves, "choose", "choose a view")
            .keys("Enter", open, "open", "open it")
            .keys("1-9", numbered, "", "open one by the key beside it")
            .key("Esc", Action::Stay, "", "come back here from any view")
    }

    fn update(&mut self, action: Action, _: &Context) -> Option<Request> {
        match action {
            Action::Move(step) => self.selected = stepped(self.selected, step, self.menu.len()),
            Action::Open(request) => return Some(request),
            Action::Stay => {}
        }
        None
    }

    fn render(&self, _: Rect, area: Rect, buf: &mut Buffer, cx: &Context) {
        let warning = Text::from(self.warning.as_ref().map_or(Vec::new(), |text| {
            wrapped(text, area.width - 2, cx.theme.warning)
        }));
        let [area, foot] = area.layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(warning.height().min(4) as u16),
        ]));
        warning.centered().render(foot, buf);

        let scale = (area.width / 80).min(area.height / 20).max(1);
        let title = Pixels::from_art(TITLE, scale.into()).striped(&cx.theme.festive);
        let spread = if area.height >= 20 { 2 } else { 1 };
        let heights = [
            title.size().height,
            spread * (self.menu.len() as u16 - 1) + 1,
        ];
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

        let lines: Vec<Line> = (0..self.menu.len())
            .map(|index| self.line(index, area.width, &cx.theme))
            .collect();
        let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
        let items = lines
            .into_iter()
            .flat_map(|line| [line, Line::default()].into_iter().take(spread.into()));
        List::new(items).render(middle(menu, Size::new(width, menu.height)), buf);
    }

    fn smallest(&self) -> Size {
        ZOOMED
    }
}

impl Home {
    /// The view that the user has come `from` is selected.
    pub fn new(
        Standing {
            matchup: duel,
            earlier,
            warning,
        }: Standing,
        from: ViewName,
    ) -> Self {
        use Request::{NewDuel, Show};
        let mut items = if duel.is_under_way() {
            vec![
                (
                    "Resume",
                    "Go back to the two-player game under way",
                    Show(ViewName::Duel),
                ),
                (
                    "New game",
                    "Start the two-player game again, from the cards",
                    NewDuel,
                ),
            ]
        } else {
            vec![(
                "Two players",
                "Race a friend or the computer to a line, on 5x5 cards",
                Show(ViewName::Duel),
            )]
        };
        items.extend([
            (
                "Seeded card",
                "The 3x9 card that a seed stands for",
                Show(ViewName::Card),
            ),
            (
                "Strips",
                "Browse and print Bingo90 strips, or play one alone",
                Show(ViewName::Strips),
            ),
            (
                "Hall",
                "Call a 90-ball or 75-ball game, and judge the claims",
                Show(ViewName::Hall),
            ),
        ]);
        let numbered = ('1'..='9').zip(items);
        let mut menu: Vec<MenuItem> = numbered
            .map(|(key, (title, about, request))| MenuItem {
                key,
                title,
                about: about.to_owned(),
                request,
            })
            .collect();
        // It has a letter, so that the views keep their numbers.
        if let Some(earlier) = earlier {
            menu.insert(
                1,
                MenuItem {
                    key: 'c',
                    title: "Carry on",
                    about: standing(earlier),
                    request: Request::CarryOn,
                },
            );
        }
        let selected = menu
            .iter()
            .position(|item| matches!(item.request, Show(view) if view == from));
        Self {
            warning,
            menu,
            selected: selected.unwrap_or(0),
        }
    }

    fn line(&self, index: usize, room: u16, theme: &Theme) -> Line<'static> {
        let MenuItem {
            key, title, about, ..
        } = &self.menu[index];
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
            Span::styled(format!("{mark} {key} "), number_style),
            Span::styled(format!(" {title:width$} "), title_style),
            Span::raw(clipped(
                &format!("  {about}"),
                usize::from(room).saturating_sub(width + 7),
            )),
        ])
    }
}

/// `Ann 2-1 Bob, first to 3, at draw 12`.
fn standing(matchup: &Matchup) -> String {
    let [one, two] = matchup.names.each_ref().map(|name| name.shortened(12));
    let [first, second] = matchup.score().wins;
    let mut text = format!("{one} {first}-{second} {two}");
    match (matchup.options().first_to, matchup.match_winner()) {
        (Some(_), Some(_)) => text += ", match over",
        (Some(wins), None) => text += &format!(", first to {wins}"),
        (None, _) => {}
    }
    if let Some(round) = matchup.round().filter(|round| !round.is_over()) {
        text += &format!(", at draw {}", round.balls().len());
    }
    text
}
