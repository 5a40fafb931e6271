//! The title, and a menu of the ways to play and the other views.

mod menu;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Offset, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use self::menu::{Against, MenuItem, Row};
use crate::duel::options::{Level, Opponent};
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
use crate::tui::widgets::logo::logo;
use crate::tui::widgets::text::{middle, selection, side_by_side, wrapped};

/// The length of the longest title in the menu.
const TITLE_WIDTH: usize = 11;
const MENU_WIDTH: u16 = (TITLE_WIDTH + 9 + menu::ABOUT_WIDTH) as u16;

#[derive(Default)]
pub struct Home {
    pub standing: Standing,
    selected: usize,
    against: Against,
    /// The level is the one that was last played, until the user chooses.
    level: Option<Level>,
    /// Whether to give up what would be lost.
    question: Option<Dialog<Request>>,
}

#[derive(Clone)]
pub enum Action {
    Move(isize),
    Top,
    Against(Against),
    NextLevel(isize),
    Open(Request),
    Question(DialogAction),
    Stay,
}

impl View for Home {
    type Action = Action;

    #[rustfmt::skip]
    fn keymap(&self, _: &Context) -> Keymap<Action> {
        use Action::{Move, NextLevel, Open, Stay};
        use KeyCode::{BackTab, Char, Down, Enter, Left, Right, Tab, Up};
        if let Some(question) = &self.question {
            return question.keymap().map(Action::Question);
        }
        let (items, against) = (self.items(), self.against);
        let open = |item: &MenuItem| item.request.map_or(Stay, Open);
        let beside = |step| Action::Against(Against::ALL[stepped(against as usize, step, Against::ALL.len())]);
        let moves = [(Up, Move(-1)), (BackTab, Move(-1)), (Down, Move(1)), (Tab, Move(1))];
        let levels = [(Char('+'), NextLevel(1)), (Char('='), NextLevel(1)), (Char('-'), NextLevel(-1))];
        let selected = items.get(self.selected).map_or(Stay, open);
        Keymap::new()
            .keys("↑↓", moves, "choose", "choose a line, as do j and k")
            .keys("←→", [(Left, beside(-1)), (Right, beside(1))], "opponent", "choose whom a new game is against")
            .keys("Enter", [Enter, Char(' ')].map(|code| (code, selected.clone())), "open", "open the line")
            .when(against == Against::Computer, |keys| keys.keys("+ -", levels, "level", "choose how well the computer plays"))
            .keys("0-9", items.iter().filter_map(|item| Some((Char(item.key?), open(item)))), "", "open a line by its digit, or the party by p")
            .key("Esc", Action::Top, "", "come back here from any view, and then to the first line")
            .with_hjkl()
            .on_wheel(Move(-1), Move(1))
            .on_click(move |spot| match spot {
                Spot::Item(index) => items.get(index).map(open),
                Spot::Option { option, .. } => Some(match Against::ALL[option] {
                    Against::Computer if against == Against::Computer => NextLevel(1),
                    other => Action::Against(other),
                }),
                _ => None,
            })
    }

    fn update(&mut self, action: Action, _: &Context) -> Option<Request> {
        match action {
            Action::Move(step) => self.selected = stepped(self.selected, step, self.items().len()),
            Action::Against(against) => {
                self.against = against;
                // Enter must not carry on an old game when an opponent for a new one has just been chosen.
                let is_new = |item: &MenuItem| matches!(item.request, Some(Request::NewDuel(_)));
                let items = self.items();
                if !items.get(self.selected).is_some_and(is_new) {
                    self.selected = items.iter().position(is_new).unwrap_or(0);
                }
            }
            Action::NextLevel(step) => {
                self.level =
                    Some(Level::ALL[stepped(self.level() as usize, step, Level::ALL.len())])
            }
            Action::Open(request) => return self.ask_or_follow(request),
            Action::Question(action) => return dialog::answer(&mut self.question, action),
            Action::Top => self.selected = 0,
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

        let rows = self.rows(area.height >= 40);
        let size = Size::new(MENU_WIDTH.min(area.width), rows.len() as u16);
        let spare = area.height.saturating_sub(size.height);
        // The title has a margin if it can, where the largest that fits would fill the screen.
        let with_margin = |rows| logo(Size::new(area.width, spare.saturating_sub(rows)), theme);
        let title = with_margin(3).or_else(|| with_margin(1));
        let rows_of_title = title
            .as_ref()
            .map_or(spare.min(4), |title| title.size().height);
        let heights = [rows_of_title, size.height];
        let spacing = (spare - rows_of_title).min(2);
        let [above, menu] = area.layout(
            &Layout::vertical(heights)
                .spacing(spacing)
                .flex(Flex::Center),
        );
        match title {
            Some(title) => title.render(above, buf),
            None => Headline::new("BINGO", theme.accent).render(above, buf),
        }
        let spots = self.render_menu(&rows, middle(menu, size), buf, theme);
        match &self.question {
            Some(dialog) => dialog.render(top.union(body), buf, theme),
            None => spots,
        }
    }

    /// The view that the user has come from is selected.
    fn open(&mut self, _: Request, cx: &Context) {
        let leads_back = |item: &MenuItem| matches!(item.request, Some(Request::Show(view)) if view == cx.came_from);
        self.selected = self.items().iter().position(leads_back).unwrap_or(0);
        (self.level, self.question) = (None, None);
        match self.standing.score_goes_on {
            _ if self.standing.guest.is_some() => self.against = Against::Guest,
            Some(Opponent::Computer(_)) => self.against = Against::Computer,
            Some(Opponent::Here) => self.against = Against::Friend,
            Some(Opponent::Guest) | None => {}
        }
    }

    fn smallest(&self) -> Size {
        ZOOMED
    }
}

impl Home {
    fn level(&self) -> Level {
        self.level.or(self.standing.level).unwrap_or(Level::Normal)
    }

    /// If it `is_tall`, each line has a blank one before it.
    fn rows(&self, is_tall: bool) -> Vec<Row> {
        let rows = menu::rows(&self.standing, self.against.opponent(self.level()));
        let spaced = |row| {
            let has_gap = is_tall && matches!(row, Row::Item(_) | Row::Opponents | Row::Heading(_));
            has_gap.then_some(Row::Blank).into_iter().chain([row])
        };
        rows.into_iter().flat_map(spaced).collect()
    }

    fn items(&self) -> Vec<MenuItem> {
        let item = |row| {
            if let Row::Item(item) = row {
                Some(item)
            } else {
                None
            }
        };
        self.rows(false).into_iter().filter_map(item).collect()
    }

    fn ask_or_follow(&mut self, request: Request) -> Option<Request> {
        let title = if menu::ends_the_link(request, &self.standing) {
            "End the link?"
        } else {
            "Give it up?"
        };
        self.question = menu::question(request, &self.standing)
            .map(|question| Dialog::question(title, question, request));
        self.question.is_none().then_some(request)
    }

    fn render_menu(&self, rows: &[Row], area: Rect, buf: &mut Buffer, theme: &Theme) -> Spots {
        let (mut spots, mut index) = (Spots::new(), 0);
        for (row, place) in rows.iter().zip(area.rows()) {
            match row {
                Row::Blank => {}
                Row::Heading(heading) => {
                    Span::styled(format!("     {heading}"), theme.faint).render(place, buf)
                }
                Row::Rest(words) => {
                    Span::raw(format!("{:1$}{words}", "", TITLE_WIDTH + 8)).render(place, buf)
                }
                Row::Opponents => spots.extend(self.render_opponents(place, buf, theme)),
                Row::Item(item) => {
                    line(item, index == self.selected, area.width, theme).render(place, buf);
                    spots.push((place, Spot::Item(index)));
                    index += 1;
                }
            }
        }
        spots
    }

    fn render_opponents(&self, area: Rect, buf: &mut Buffer, theme: &Theme) -> Spots {
        let option = |against: Against| {
            let (sign, style) = if against == self.against {
                ('●', theme.accent)
            } else {
                ('○', Style::new())
            };
            Span::styled(
                format!(
                    " {sign} {} ",
                    against.title(self.level(), self.standing.guest.as_deref())
                ),
                style,
            )
        };
        let indented = area.offset(Offset::new(4, 0)).intersection(area);
        let places = side_by_side(Against::ALL.map(option), indented, buf);
        places
            .into_iter()
            .zip((0..).map(|option| Spot::Option { field: 0, option }))
            .collect()
    }
}

fn line(item: &MenuItem, is_selected: bool, room: u16, theme: &Theme) -> Line<'static> {
    let MenuItem {
        key, title, about, ..
    } = item;
    let (mark, title_style) = selection(is_selected, theme);
    Line::from(vec![
        Span::styled(format!("{mark} {} ", key.unwrap_or(' ')), theme.accent),
        Span::styled(format!(" {title:TITLE_WIDTH$} "), title_style),
        Span::raw(clipped(
            &format!("  {about}"),
            usize::from(room).saturating_sub(TITLE_WIDTH + 7),
        )),
    ])
}
