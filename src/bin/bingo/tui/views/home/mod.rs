//! The title, and a menu of the ways to play and the other views.

mod menu;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use self::menu::{MenuItem, Target};
use crate::text::clipped;
use crate::tui::context::Context;
use crate::tui::dialog::{self, Dialog, DialogAction};
use crate::tui::keys::Keymap;
use crate::tui::request::{Request, Standing};
use crate::tui::spots::{Spot, Spots};
use crate::tui::theme::Theme;
use crate::tui::view::{View, ZOOMED};
use crate::tui::widgets::fields::stepped;
use crate::tui::widgets::headline::Headline;
use crate::tui::widgets::pixels::Pixels;
use crate::tui::widgets::text::{middle, wrapped};

const TITLE: &str = include_str!("../../../../../../assets/title.txt");
/// The length of the longest title in the menu.
const TITLE_WIDTH: usize = 11;

#[derive(Default)]
pub struct Home {
    standing: Standing,
    selected: usize,
    /// How to play the computer.
    prompt: Option<Dialog<Request>>,
    /// Whether to give up what would be lost.
    question: Option<Dialog<Request>>,
}

#[derive(Clone)]
pub enum Action {
    Move(isize),
    Open(Target),
    Prompt(DialogAction),
    Question(DialogAction),
    Stay,
}

impl View for Home {
    type Action = Action;

    #[rustfmt::skip]
    fn keymap(&self, _: &Context) -> Keymap<Action> {
        use Action::{Move, Open, Stay};
        use KeyCode::{BackTab, Char, Down, Enter, Tab, Up};
        match (&self.prompt, &self.question) {
            (Some(prompt), _) => return prompt.keymap().map(Action::Prompt),
            (_, Some(question)) => return question.keymap().map(Action::Question),
            (None, None) => {}
        }
        let items = self.items();
        let moves = [(Up, Move(-1)), (BackTab, Move(-1)), (Down, Move(1)), (Tab, Move(1))];
        let selected = items.get(self.selected).map_or(Stay, |item| Open(item.target));
        Keymap::new()
            .keys("↑↓", moves, "choose", "choose a line, as do j and k")
            .keys("Enter", [Enter, Char(' ')].map(|code| (code, selected.clone())), "open", "open it")
            .keys("1 p r …", items.iter().map(|item| (Char(item.key), Open(item.target))), "", "open a line by the key beside it")
            .key("Esc", Stay, "", "come back here from any view")
            .with_hjkl()
            .on_wheel(Move(-1), Move(1))
            .on_click(move |spot| match spot {
                Spot::Item(index) => items.get(index).map(|item| Open(item.target)),
                _ => None,
            })
    }

    fn update(&mut self, action: Action, _: &Context) -> Option<Request> {
        match action {
            Action::Move(step) => self.selected = stepped(self.selected, step, self.items().len()),
            Action::Open(Target::Go(request)) => return self.ask_or_follow(request),
            Action::Open(Target::Computer) => self.prompt = Some(menu::computer_dialog()),
            Action::Prompt(action) => {
                let request = dialog::answer(&mut self.prompt, action)?;
                return self.ask_or_follow(request);
            }
            Action::Question(action) => return dialog::answer(&mut self.question, action),
            Action::Stay => {}
        }
        None
    }

    fn render(&self, top: Rect, body: Rect, buf: &mut Buffer, cx: &Context) -> Spots {
        let theme = &cx.theme;
        let warning = self
            .standing
            .warning
            .iter()
            .flat_map(|text| wrapped(text, body.width - 2, theme.warning));
        let warning = Text::from_iter(warning);
        let [area, foot] = top.union(body).layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(warning.height().min(4) as u16),
        ]));
        warning.centered().render(foot, buf);

        let lines = self.lines(area, theme);
        let width = lines
            .iter()
            .map(|(line, _)| line.width())
            .max()
            .unwrap_or(0);
        let size = Size::new(width as u16, lines.len() as u16);
        let room = Size::new(area.width, area.height.saturating_sub(size.height + 1));
        let scale = (area.width / 80).min(room.height / 8).max(1);
        let title = Pixels::from_art(TITLE, scale.into()).striped(&theme.festive);
        let heights = [title.size().height.min(room.height), size.height];
        let spacing = room.height.saturating_sub(heights[0]).clamp(1, 1 + scale);
        let [above, menu] = area.layout(
            &Layout::vertical(heights)
                .spacing(spacing)
                .flex(Flex::Center),
        );
        if title.size().width <= room.width && title.size().height <= room.height {
            title.render(above, buf);
        } else {
            Headline::new("BINGO", theme.accent).render(above, buf);
        }
        let mut spots = Spots::new();
        for ((line, item), row) in lines.into_iter().zip(middle(menu, size).rows()) {
            line.render(row, buf);
            spots.extend(item.map(|index| (row, Spot::Item(index))));
        }
        match self.prompt.as_ref().or(self.question.as_ref()) {
            Some(dialog) => dialog.render(body, buf, theme),
            None => spots,
        }
    }

    /// The view that the user has come from is selected.
    fn open(&mut self, _: Request, cx: &Context) {
        let leads_back = |item: &MenuItem| matches!(item.target, Target::Go(Request::Show(view)) if view == cx.came_from);
        self.selected = self.items().iter().position(leads_back).unwrap_or(0);
        (self.prompt, self.question) = (None, None);
    }

    fn take_news(&mut self, news: Standing) {
        self.standing = news;
    }

    fn smallest(&self) -> Size {
        ZOOMED
    }
}

impl Home {
    fn items(&self) -> Vec<MenuItem> {
        menu::sections(&self.standing)
            .into_iter()
            .flat_map(|(_, items)| items)
            .collect()
    }

    fn ask_or_follow(&mut self, request: Request) -> Option<Request> {
        self.question = menu::question(request, &self.standing)
            .map(|question| Dialog::question("Give it up?", question, request));
        self.question.is_none().then_some(request)
    }

    /// The menu's lines, each with the index of its item if it is one. A tall `area` gets more blank lines.
    fn lines(&self, area: Rect, theme: &Theme) -> Vec<(Line<'static>, Option<usize>)> {
        let (mut lines, mut index) = (Vec::new(), 0);
        for (heading, items) in menu::sections(&self.standing) {
            lines.extend((index > 0).then(Default::default));
            lines.push((Line::styled(format!("     {heading}"), theme.faint), None));
            for item in items {
                lines.extend((area.height >= 40).then(Default::default));
                lines.push((
                    line(&item, index == self.selected, area.width, theme),
                    Some(index),
                ));
                index += 1;
            }
        }
        lines
    }
}

fn line(item: &MenuItem, is_selected: bool, room: u16, theme: &Theme) -> Line<'static> {
    let MenuItem {
        key, title, about, ..
    } = item;
    let (mark, title_style) = if is_selected {
        ('›', theme.marked.bold())
    } else {
        (' ', theme.strong)
    };
    Line::from(vec![
        Span::styled(format!("{mark} {key} "), theme.accent),
        Span::styled(format!(" {title:TITLE_WIDTH$} "), title_style),
        Span::raw(clipped(
            &format!("  {about}"),
            usize::from(room).saturating_sub(TITLE_WIDTH + 7),
        )),
    ])
}
