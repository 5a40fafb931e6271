//! Drawing the duel: its top line, and whichever page shows.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::DuelView;
use super::after::record::{RecordPage, RecordScreen};
use super::after::summary::Summary;
use super::cards::screen::FormScreen;
use super::table::TableScreen;
use crate::duel::options::{Opponent, Way};
use crate::duel::table::Stage;
use crate::duel::told::other_player;
use crate::text::{capitalised, clipped};
use crate::tui::context::Context;
use crate::tui::spots::Spots;
use crate::tui::theme::Theme;
use crate::tui::widgets::bars::Heading;

impl DuelView {
    pub(super) fn render_game(
        &self,
        top: Rect,
        body: Rect,
        buf: &mut Buffer,
        cx: &Context,
    ) -> Spots {
        let theme = &cx.theme;
        if let Some(joining) = self.join_page() {
            Heading::new("Join a game", "", theme).render(top, buf);
            return joining.render(body, buf, theme);
        }
        if self.shows_invitation() {
            Heading::new("Invitation", "", theme).render(top, buf);
            self.render_invitation(body, buf, theme);
            return Spots::new();
        }
        let status = self.absence().unwrap_or_else(|| self.status());
        Heading::new(self.title(), status, theme).render(top, buf);
        let spots = self.render_page(body, buf, cx);
        if self.is_held_up() && self.question.is_none() {
            self.render_hold_up(body, buf, theme);
            return Spots::new();
        }
        spots
    }

    /// The forms, the table or a match's summary.
    fn render_page(&self, body: Rect, buf: &mut Buffer, cx: &Context) -> Spots {
        let (table, controls, theme) = (&self.table, &self.controls, &cx.theme);
        let rivalry = self.records().between(&table.record_names());
        match table.round.as_ref() {
            Some(_) if controls.shows_summary() => {
                Summary {
                    table,
                    rivalry,
                    controls,
                    cx,
                }
                .render(body, buf);
                Spots::new()
            }
            Some(round) => TableScreen {
                is_over: round.is_over(),
                turn: round.turn(),
                table,
                round,
                rivalry,
                controls,
                cx,
            }
            .render(body, buf),
            None => FormScreen {
                form: &self.forms.shown[self.seat_at_form()],
                seat: self.seat_at_form(),
                name: self.name_at_form(),
                options: table.options,
                last_card_of: self.last_card().map(|last| &last.name),
                warning: self.warning(),
                is_ready: table.stages[self.seat_at_form()] == Stage::Ready,
                other_player: other_player(table),
                theme,
            }
            .render(body, buf),
        }
    }

    pub(super) fn render_record(
        &self,
        page: RecordPage,
        top: Rect,
        body: Rect,
        buf: &mut Buffer,
        theme: &Theme,
    ) {
        let all = self.records().all();
        Heading::new(
            "Record",
            format!("pair {} of {}", page.index + 1, all.len()),
            theme,
        )
        .render(top, buf);
        all.get(page.index)
            .map(|rivalry| RecordScreen { rivalry, theme })
            .render(body, buf);
    }

    fn title(&self) -> String {
        let game = match (self.table.prize.as_ref(), self.table.options.way) {
            (Some(prize), Way::Classic) => clipped(&capitalised(prize.title()), 16),
            (Some(prize), way) => clipped(&format!("{}, {}", way.title(), prize.title()), 16),
            (None, Way::Classic) => "Two players".to_owned(),
            (None, way) => way.title().to_owned(),
        };
        if self.failure().is_some() {
            format!("{game} · NOT SAVED")
        } else {
            game
        }
    }

    fn status(&self) -> String {
        let options = self.table.options;
        let progress = match self.table.round.as_ref() {
            Some(round) => format!(
                "draw {} of {}",
                round.balls().len(),
                round.rules().balls().len()
            ),
            None if options.opponent != Opponent::Here => "your card".to_owned(),
            None => format!("card {} of 2", self.seat_at_form().number()),
        };
        let (label, name_width) = match options.first_to {
            Some(first_to) => (format!("first to {first_to}"), 10),
            None if self.table.score.wins == [0; 2] => return progress,
            None => ("wins".to_owned(), 12),
        };
        let [one, two] = self
            .table
            .names
            .each_ref()
            .map(|name| clipped(name.as_str(), name_width));
        let [first, second] = self.table.score.wins;
        format!("{label}: {one} [{first}-{second}] {two} · {progress}")
    }
}
