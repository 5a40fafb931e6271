//! The page that tells a friend how to join.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::PAGE;
use crate::duel::table::Table;
use crate::duel::told::choices;
use crate::net::inviter::Inviter;
use crate::net::listener::firewall_advice;
use crate::sitting::{Remote, Sitting};
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;
use crate::tui::views::duel::Action;
use crate::tui::views::duel::cards::forms::{FormsAction, switch_rules};
use crate::tui::views::duel::dialogs::OPTIONS_HELP;
use crate::tui::widgets::text::{middle, wrapped};

/// A computer with more addresses than this shows only the first.
const MOST_WAYS_IN: usize = 4;

#[rustfmt::skip]
pub fn keymap(table: &Table, sitting: &Sitting) -> Keymap<Action> {
    match sitting.remote() {
        Remote::CannotInvite(_) => Keymap::new().key("Enter", Action::TryAgain, "try again", "try again"),
        _ if table.round_under_way().is_some() => Keymap::new(),
        _ => Keymap::new()
            .key("e", FormsAction::Rename, "name", "edit your name")
            .key("o", FormsAction::Options, "options", OPTIONS_HELP)
            .when(sitting.may_switch_rules(), |keys| keys.and(switch_rules(table.rules)))
            .map(Action::Forms),
    }
}

pub fn render(table: &Table, remote: &Remote, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let game = if table.has_been_played() {
        format!("This carries on {}.", table.standing())
    } else {
        format!(
            "{} invites a friend to {}.",
            table.names[table.viewer],
            choices(table)
        )
    };
    let mut lines = wrapped(&game, PAGE, theme.accent);
    lines.push(Line::default());
    match remote {
        Remote::Inviting(inviter) => {
            lines.extend([
                Line::styled("Waiting for them to knock…", theme.strong),
                Line::default(),
            ]);
            lines.extend(how_to_join(inviter, PAGE, theme));
            if !inviter.is_on_loopback() {
                let firewall = format!(
                    "\nIf they cannot get through, {}.",
                    firewall_advice(inviter.address().port)
                );
                lines.extend(wrapped(&firewall, PAGE, Style::new()));
            }
        }
        Remote::CannotInvite(cause) => lines.extend(wrapped(&format!("{cause}."), PAGE, theme.bad)),
        Remote::None | Remote::Joining(_) => {}
    }
    let place = middle(area, Size::new(PAGE, lines.len() as u16));
    Text::from(lines).render(place, buf);
}

pub fn how_to_join(inviter: &Inviter, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let how = match (inviter.is_announced(), inviter.is_on_loopback()) {
        _ if inviter.ways_in.is_empty() => "This computer is on no network. Connect it to one.",
        (true, _) => {
            "On their computer, they run bingo and choose Join. If this game is not listed there, they type:"
        }
        (_, true) => "Only this computer can reach the game, or a tunnel to it. They type:",
        _ => "On their computer, they type:",
    };
    let mut lines = wrapped(how, width, Style::new());
    lines.push(Line::default());
    for (index, address) in inviter.ways_in.iter().take(MOST_WAYS_IN).enumerate() {
        let before = if index == 0 { "    " } else { " or " };
        lines.push(Line::from_iter([
            Span::raw(before),
            Span::styled(format!("bingo join {address}"), theme.strong),
        ]));
    }
    if let Some(mismatch) = inviter.mismatch {
        lines.extend(wrapped(&format!("\n{mismatch}"), width, theme.warning));
    }
    lines
}
