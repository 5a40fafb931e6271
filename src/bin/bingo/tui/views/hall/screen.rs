//! How the caller's screen is drawn.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Text;
use ratatui::widgets::{Clear, Widget};

use super::board::calls;
use super::board::scene::Scene;
use super::dialogs::Cover;
use super::{HallView, Page, board, notices};
use crate::text::shown;
use crate::tui::context::Context;
use crate::tui::spots::Spots;
use crate::tui::widgets::bars::Heading;
use crate::tui::widgets::countdown;
use crate::tui::widgets::popup::{Message, WIDTH, text_width};
use crate::tui::widgets::text::wrapped;

impl HallView {
    pub(super) fn render_screen(
        &self,
        top: Rect,
        body: Rect,
        buf: &mut Buffer,
        cx: &Context,
    ) -> Spots {
        use Constraint::{Fill, Length};
        let (hall, scene, theme) = (self.caller.hall(), self.scene(cx), &cx.theme);
        let status = scene.status(&notices::in_play(hall.state()));
        Heading::new(scene.title(), status, theme).render(top, buf);

        // While auto-calling is paused, its row is given up to a notice of two lines or more.
        let area = body.inner(Margin::new(1, 0));
        let notices = self.notices(area.width, cx);
        let shows_auto = self.caller.timer().is_running()
            || self.caller.timer().chosen_pace().is_some()
                && notices.height() < 2
                && !hall.state().stage().is_a_break();
        let [_, foot, auto] = area.layout(&Layout::vertical([
            Fill(1),
            Length(notices.height() as u16),
            Length(shows_auto.into()),
        ]));

        // A long notice is drawn over the foot of the board, so that the board never has to move.
        let [page, _] = area.layout(&Layout::vertical([
            Fill(1),
            Length(if self.page == Page::Tickets { 2 } else { 1 }),
        ]));
        let mut ball = Rect::ZERO;
        match self.page {
            Page::Tickets => self.tickets.render(scene, page, buf),
            Page::Invitation => {
                if let Some(invitation) = self.caller.party() {
                    self.invitation_page(invitation, theme).render(page, buf);
                }
            }
            Page::Board => ball = board::render(scene, page, buf),
        }
        Clear.render(foot, buf);
        notices.centered().render(foot, buf);
        countdown::render(self.caller.timer(), cx.now, auto, buf, theme);
        self.flourish.at(cx.now, ball, theme).render(body, buf);
        match &self.cover {
            Some(Cover::Dialog(dialog)) => dialog.render(body, buf, theme),
            Some(Cover::Refusal(cause)) => {
                let width = text_width(WIDTH, body);
                Message::new("Not now", width, wrapped(cause, width, theme.bad), theme)
                    .render(body, buf);
                Spots::new()
            }
            Some(Cover::Claim(claim)) if claim.by_phone.is_some() => {
                claim.render(hall.state(), &self.about_claims(cx), body, buf, theme)
            }
            Some(Cover::Claim(claim)) => claim.render(hall.state(), &self.notice, body, buf, theme),
            Some(Cover::ReadBack(read_back)) => {
                read_back.render(hall.game(), &self.notice, body, buf, theme);
                Spots::new()
            }
            Some(Cover::Guests(list)) => list.render(body, buf, theme),
            Some(Cover::Calls) => {
                calls::render(hall.game(), body, buf, theme);
                Spots::new()
            }
            // Nothing on the board can be clicked, so a click that raises the window draws no ball.
            None => Spots::new(),
        }
    }

    pub(super) fn scene<'a>(&'a self, cx: &'a Context) -> Scene<'a> {
        Scene {
            state: self.caller.state(),
            settings: &self.settings,
            open_for: cx.now.saturating_duration_since(self.opened_at),
            theme: &cx.theme,
        }
    }

    fn notices(&self, width: u16, cx: &Context) -> Text<'static> {
        let hall = self.caller.hall();
        let mut lines = match self.cover {
            // A claim's box covers the foot, and so shows the notice itself.
            Some(Cover::Claim(_) | Cover::ReadBack(_)) => Vec::new(),
            _ => self.notice.lines(width, &cx.theme),
        };
        lines.extend(self.party_warnings(width, &cx.theme));
        if let Some(cause) = hall.save_error() {
            let warning = format!(
                "NOT SAVED: saving failed: {cause:#}. Play goes on, and it is tried again: {}",
                shown(hall.path())
            );
            lines.extend(wrapped(&warning, width, cx.theme.bad.reversed()));
        }
        if let Some(cause) = hall.programme_error() {
            lines.extend(wrapped(
                &format!("The edit is refused, and the night goes on as it was. {cause}."),
                width,
                cx.theme.warning,
            ));
        }
        lines.truncate(5);
        lines.into()
    }
}
