//! What covers a game that waits for the other player.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use super::invitation::{how_to_join, next_address_key};
use crate::duel::table::{Presence, Stage, Table};
use crate::remote::guest::Status;
use crate::sitting::Remote;
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;
use crate::tui::views::duel::Action;
use crate::tui::views::duel::table::controls::held_keys;
use crate::tui::views::invitation::InvitationLayout;
use crate::tui::widgets::popup::{Message, WIDTH};
use crate::tui::widgets::text::wrapped;

pub struct Wait<'a> {
    pub table: &'a Table,
    pub remote: &'a Remote,
}

impl Wait<'_> {
    /// Whether nothing can be done here until the other player is back.
    pub fn holds_up_play(&self) -> bool {
        let table = self.table;
        let needs_the_other = table.round_under_way().is_some()
            || table.stages[table.viewer] == Stage::Ready
            || self.failure().is_some() && table.round.is_none();
        match table.presence {
            Presence::Here => table.is_away[table.viewer.other()] && table.can_pause(),
            _ => needs_the_other,
        }
    }

    fn failure(&self) -> Option<&str> {
        match self.remote {
            Remote::Joining(joining) => joining.failure(),
            _ => None,
        }
    }

    /// While the keys are `held`, a racer's hands have not yet noticed, and `q` is among their keys.
    pub fn keymap(&self, is_held: bool) -> Keymap<Action> {
        match self.failure() {
            _ if is_held => held_keys().map(Action::Play),
            Some(_) => Keymap::new().key("Enter", Action::TryAgain, "try again", "try again"),
            None => next_address_key(self.remote),
        }
    }

    /// What the top line says while the other player is not there.
    pub fn absence(&self) -> Option<String> {
        let other = self.table.names[self.table.viewer.other()].shortened(16);
        match self.table.presence {
            Presence::Here if self.table.is_away[self.table.viewer.other()] => {
                Some(format!("{other} is away from the table"))
            }
            Presence::Here | Presence::Awaited => None,
            Presence::CutOff => Some(format!("The link to {other} is down")),
            Presence::Left => Some(format!("{other} has left")),
        }
    }

    pub fn render(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let other = &self.table.names[self.table.viewer.other()];
        let (absence, ended) = (self.absence().unwrap_or_default(), self.failure());
        let words = match (self.remote, ended, self.table.presence) {
            (_, Some(cause), _) => format!("{cause} Enter tries to join again."),
            (_, _, Presence::Here) => format!(
                "{absence}, in the help or on another screen. The race can go on once they are back."
            ),
            (Remote::Joining(joining), ..)
                if matches!(joining.status(), Some(Status::Knocking(..))) =>
            {
                format!("{other} is inviting again, and has yet to let you in.")
            }
            (Remote::Joining(_), _, Presence::Left) => {
                format!("{absence}. The game goes on from here when they open it again.")
            }
            (_, _, Presence::Left) => {
                format!("{absence}. The game goes on from here when they join again.")
            }
            (Remote::Inviting(_), ..) => format!(
                "{absence}. The game goes on from here once they are back, as a phone is when it wakes. Failing that, they can join again."
            ),
            _ => format!(
                "{absence}. This computer is looking for the game, which then goes on from here. If its address has changed and it is not found, press Esc and join again."
            ),
        };
        let title = match ended {
            Some(_) => "Not joined".to_owned(),
            None => format!("Waiting for {}", other.shortened(28)),
        };
        match self.remote {
            // A friend who has closed the page, or whose link is out of date, needs the code again.
            Remote::Inviting(inviter) if self.table.presence != Presence::Here => {
                let layout = InvitationLayout::new(inviter.port.link(), area);
                let mut lines = vec![Line::styled(title, theme.accent), Line::default()];
                lines.extend(layout.wrap(&format!("{words}\n"), Style::new()));
                lines.extend(how_to_join(inviter, &layout, theme));
                Clear.render(area, buf);
                layout.render(lines, buf);
            }
            _ => {
                let lines = wrapped(&words, WIDTH, Style::new());
                Message::new(&title, WIDTH, lines, theme).render(area, buf);
            }
        }
    }
}
