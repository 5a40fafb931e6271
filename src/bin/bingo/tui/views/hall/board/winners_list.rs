//! A night's winners so far, in large letters, a page at a time.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::scene::Scene;
use crate::hall::events::Award;
use crate::hall::game::Game;
use crate::hall::holders::Win;
use crate::text::{capitalised, joined};
use crate::tui::widgets::headline::Headline;
use crate::tui::widgets::text::wrapped;

const SECONDS_A_PAGE: u64 = 8;
/// The rows of the smallest large letters.
const SMALLEST: u16 = 3;

pub struct WinnersList<'a> {
    scene: Scene<'a>,
    entries: Vec<Entry>,
}

struct Entry {
    /// Who won, or the prize if nobody is named.
    large: String,
    /// What is large instead, if the whole name is too long for that.
    first_name: String,
    /// `Game 1 · One line (£10) · Ann (book 1)`.
    caption: String,
}

impl<'a> WinnersList<'a> {
    pub fn new(scene: Scene<'a>) -> Self {
        let entry = |(win, game, award): (Win, &Game, &Award)| {
            let listed = &game.prizes()[award.prize];
            let prize = capitalised(listed.with(game.worth_of(award)));
            let prize = joined(
                [prize].into_iter().chain(game.describe_sharing(award)),
                ", ",
            );
            let parts = [format!("Game {}", win.game + 1), prize];
            Entry {
                large: scene
                    .short_winner(award)
                    .unwrap_or_else(|| listed.to_string()),
                first_name: award.name.split(' ').take(1).collect(),
                caption: joined(parts.into_iter().chain(scene.winner(award)), " · "),
            }
        };
        let entries = scene.state.wins().into_iter().map(entry).collect();
        Self { scene, entries }
    }

    pub const fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// How many entries can stand side by side, with their captions whole and their names large.
    fn across(&self, width: u16) -> u16 {
        let fits = |entry: &Entry, column: u16| {
            let is_large_in = |width| Headline::fits(&entry.large, Size::new(width, SMALLEST));
            entry.caption.width() <= column.into() && (is_large_in(column) || !is_large_in(width))
        };
        let most = self.entries.len().div_ceil(4).min(4) as u16;
        let all_fit = |&across: &u16| {
            self.entries
                .iter()
                .all(|entry| fits(entry, (width / across).saturating_sub(4)))
        };
        (2..=most).rfind(all_fit).unwrap_or(1)
    }
}

impl Widget for WinnersList<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        use Constraint::{Fill, Length};
        let theme = self.scene.theme;
        let [list, foot] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
        let across = self.across(list.width);
        let width = list.width / across;
        let caption = |entry: &Entry| wrapped(&entry.caption, width, Style::new());
        let Some(caption_rows) = self
            .entries
            .iter()
            .map(|entry| caption(entry).len() as u16)
            .max()
        else {
            return;
        };
        // A short list has larger letters. A long one keeps them readable, and turns its pages.
        let rows_wanted = self.entries.len().div_ceil(across.into()).min(5) as u16;
        let large = ((list.height + 1) / rows_wanted)
            .saturating_sub(caption_rows + 1)
            .clamp(SMALLEST, 8);
        let pitch = large + caption_rows + 1;
        let down = ((list.height + 1) / pitch).max(1);

        let pages = Vec::from_iter(self.entries.chunks((across * down).into()));
        let page = (self.scene.open_for.as_secs() / SECONDS_A_PAGE) as usize % pages.len();
        let rows = pages[page].chunks(across.into());
        let places = Layout::vertical(vec![pitch - 1; rows.len()])
            .spacing(1)
            .flex(Flex::Center);
        for (entries, row) in rows.zip(places.split(list).iter()) {
            let columns = Layout::horizontal(vec![width; entries.len()]).flex(Flex::Center);
            for (entry, place) in entries.iter().zip(columns.split(*row).iter()) {
                let [name, under] =
                    place.layout(&Layout::vertical([Fill(1), Length(caption_rows)]));
                Headline::new(&entry.large, theme.good)
                    .or_just(&entry.first_name)
                    .render(name.inner(Margin::new(2, 0)), buf);
                Text::from(caption(entry)).centered().render(under, buf);
            }
        }
        if pages.len() > 1 {
            Line::styled(format!("Page {} of {}", page + 1, pages.len()), theme.faint)
                .centered()
                .render(foot, buf);
        }
    }
}
