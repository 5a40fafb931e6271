//! The page that shows the record between two names.

use crossterm::event::KeyCode::{Left, Right};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Row, Table, Widget};

use crate::duel::rivalry::{Rival, Rivalries, Rivalry};
use crate::duel::seat::Seat;
use crate::duel::ways::Way;
use crate::text::counted;
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;
use crate::tui::views::duel::widgets::BigScore;
use crate::tui::widgets::text::middle;

#[derive(Clone, Copy)]
pub struct RecordPage {
    /// Which of the rivalries shows.
    pub index: usize,
    /// The page was opened from the home screen, so that is where Esc leads.
    pub is_from_home: bool,
}

#[derive(Clone)]
pub enum RecordAction {
    /// Turn this many pairs on.
    Turn(isize),
    /// Open the record that has this index.
    Open(usize),
    AskToClear,
    Clear,
    Close,
}

impl RecordPage {
    #[rustfmt::skip]
    pub fn keymap(rivalries: &Rivalries) -> Keymap<RecordAction> {
        use RecordAction::{AskToClear, Close, Turn};
        Keymap::new()
            .key("Esc", Close, "back", "go back")
            .when(rivalries.all().len() > 1, |keys| keys.keys("←→", [(Left, Turn(-1)), (Right, Turn(1))], "other pairs", "turn to another pair of names"))
            .with_hjkl()
            .on_wheel(Turn(-1), Turn(1))
            .key("x", AskToClear, "clear", "clear this pair's record")
    }
}

pub fn render(rivalry: &Rivalry, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let digits = if area.height >= 32 { 9 } else { 5 };
    let rows = rows(rivalry, theme);
    let [score, table, streak] = area.layout(
        &Layout::vertical([digits, rows.len() as u16, 1])
            .spacing(1)
            .flex(Flex::Center),
    );
    BigScore {
        names: rivalry.each_ref().map(|rival| &rival.name),
        wins: rivalry.each_ref().map(|rival| rival.games.total()),
        theme,
    }
    .render(score, buf);

    let widths = [
        Constraint::Fill(1),
        Constraint::Length(20),
        Constraint::Fill(1),
    ];
    Table::new(rows, widths).render(middle(table, Size::new(75, table.height)), buf);

    let runs = rivalry.iter().filter(|rival| rival.streak > 0);
    Text::from_iter(runs.map(|rival| match rival.streak {
        1 => format!("{} won the last game.", rival.name),
        games => format!("{} has won {games} in a row.", rival.name),
    }))
    .style(theme.good)
    .centered()
    .render(streak, buf);
}

/// What each has won, less the rows in which neither has anything.
fn rows(rivalry: &Rivalry, theme: &Theme) -> Vec<Row<'static>> {
    let row = |label: String, value: &dyn Fn(&Rival) -> Option<String>, none: &str| {
        let values = rivalry.each_ref().map(value);
        let [first, second] = Seat::BOTH.map(|seat| {
            Line::styled(
                values[seat].as_deref().unwrap_or(none).to_owned(),
                theme.players[seat].bold(),
            )
        });
        (values != [None, None])
            .then(|| Row::new([first.right_aligned(), Line::from(label).centered(), second]))
    };
    let some = |wins: u32| (wins > 0).then(|| wins.to_string());
    let of_way = |way: Way| {
        [
            row(
                format!("{} games", way.title()),
                &|rival| some(rival.games.of(way)),
                "0",
            ),
            row(
                format!("{} matches", way.title()),
                &|rival| some(rival.matches.of(way)),
                "0",
            ),
        ]
    };
    let quickest = |rival: &Rival| {
        rival.quickest.map(|win| {
            let steps = counted(win.draws, win.way.nature().step);
            format!("{steps}, in {}", win.way.title())
        })
    };
    let best_race = |rival: &Rival| {
        rival
            .best_race_ms
            .map(|time| format!("{:.1} s", f64::from(time) / 1e3))
    };
    let others = [
        row(
            "Mixed matches".to_owned(),
            &|rival| some(rival.mixed_matches),
            "0",
        ),
        Some(Row::default().height(1)),
        row("Quickest win".to_owned(), &quickest, "none yet"),
        row("Best race".to_owned(), &best_race, "none yet"),
    ];
    Way::ALL
        .into_iter()
        .flat_map(of_way)
        .chain(others)
        .flatten()
        .collect()
}
