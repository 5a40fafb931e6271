//! The page that shows the record between two names.

use crossterm::event::KeyCode::{Char, Esc, Left, Right};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Row, Widget};

use super::widgets::BigScore;
use crate::duel::options::PlayMode;
use crate::duel::rivalry::{Rival, Rivalries, Rivalry};
use crate::text::counted;
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;
use crate::tui::widgets::text::middle;

#[derive(Clone, Copy)]
pub struct RecordPage {
    /// Which of the rivalries it shows.
    pub index: usize,
    /// It was opened from the home screen, so that is where Esc leads.
    pub is_from_home: bool,
}

#[derive(Clone)]
pub enum RecordAction {
    /// Turn this many pairs on.
    Turn(isize),
    Clear,
    Close,
}

impl RecordPage {
    #[rustfmt::skip]
    pub fn keymap(rivalries: &Rivalries) -> Keymap<RecordAction> {
        use RecordAction::{Clear, Close, Turn};
        Keymap::new()
            .keys("Esc", [(Esc, Close), (Char('t'), Close)], "back", "go back")
            .when(rivalries.all().len() > 1, |keys| keys.keys("←→", [(Left, Turn(-1)), (Right, Turn(1))], "other pairs", "turn to another pair of names"))
            .with_hjkl()
            .on_wheel(Turn(-1), Turn(1))
            .key("x", Clear, "clear", "clear this pair's record")
    }
}

pub struct RecordScreen<'a> {
    pub rivalry: &'a Rivalry,
    pub theme: &'a Theme,
}

impl Widget for RecordScreen<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self { rivalry, theme } = self;
        let digits = if area.height >= 32 { 9 } else { 5 };
        let [score, table, streak] = area.layout(
            &Layout::vertical([digits, 12, 1])
                .spacing(1)
                .flex(Flex::Center),
        );
        BigScore {
            names: rivalry.each_ref().map(|rival| &rival.name),
            wins: rivalry.each_ref().map(|rival| rival.games.total()),
            theme,
        }
        .render(score, buf);

        let row = |label: String, value: &dyn Fn(&Rival) -> String| {
            let [first, second] =
                [0, 1].map(|seat| Line::styled(value(&rivalry[seat]), theme.players[seat].bold()));
            Row::new([first.right_aligned(), Line::from(label).centered(), second])
        };
        let of_mode = |mode: PlayMode| {
            [
                row(format!("{} games", mode.title()), &|rival| {
                    rival.games.of(mode).to_string()
                })
                .top_margin(1),
                row(format!("{} matches", mode.title()), &|rival| {
                    rival.matches.of(mode).to_string()
                }),
            ]
        };
        let quickest = row("Quickest win".to_owned(), &|rival| match rival.quickest {
            Some(win) => format!("{}, in {}", counted(win.draws, "draw"), win.mode.title()),
            None => "none yet".to_owned(),
        });
        let rows = PlayMode::ALL
            .into_iter()
            .flat_map(of_mode)
            .chain([quickest.top_margin(1)]);
        let widths = [
            Constraint::Fill(1),
            Constraint::Length(19),
            Constraint::Fill(1),
        ];
        ratatui::widgets::Table::new(rows, widths)
            .render(middle(table, Size::new(75, table.height)), buf);

        let runs = rivalry.iter().filter(|rival| rival.streak > 0);
        Text::from_iter(runs.map(|rival| match rival.streak {
            1 => format!("{} won the last game.", rival.name),
            games => format!("{} has won {games} in a row.", rival.name),
        }))
        .style(theme.good)
        .centered()
        .render(streak, buf);
    }
}
