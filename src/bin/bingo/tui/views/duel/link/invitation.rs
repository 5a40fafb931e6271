//! The page that tells a friend how to join.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::duel::table::Table;
use crate::duel::told::choices;
use crate::remote::inviter::Inviter;
use crate::sitting::{Remote, Sitting};
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;
use crate::tui::views::duel::Action;
use crate::tui::views::duel::cards::forms::{FormsAction, switch_rules};
use crate::tui::views::duel::dialogs::OPTIONS_HELP;
use crate::tui::views::invitation::{InvitationLayout, if_unreachable};

#[rustfmt::skip]
pub fn keymap(table: &Table, sitting: &Sitting) -> Keymap<Action> {
    if let Remote::CannotInvite(_) = sitting.remote() {
        return Keymap::new().key("Enter", Action::TryAgain, "try again", "try again");
    }
    let options = Keymap::new()
        .key("e", FormsAction::Rename, "name", "edit your name")
        .key("o", FormsAction::Options, "options", OPTIONS_HELP)
        .when(sitting.may_switch_rules(), |keys| keys.and(switch_rules(table.rules)));
    next_address_key(sitting.remote()).when(table.round_under_way().is_none(), |keys| keys.and(options.map(Action::Forms)))
}

#[rustfmt::skip]
pub fn next_address_key(remote: &Remote) -> Keymap<Action> {
    let has_more = matches!(remote, Remote::Inviting(inviter) if inviter.port.has_other_addresses());
    Keymap::new().when(has_more, |keys| keys.key("Tab", Action::NextAddress, "next address", "show another of this computer's addresses"))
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
    let link = match remote {
        Remote::Inviting(inviter) => inviter.port.link(),
        _ => None,
    };
    let layout = InvitationLayout::new(link, area);
    let mut lines = layout.wrap(&format!("{game}\n"), theme.strong);
    match remote {
        Remote::Inviting(inviter) => {
            lines.extend(how_to_join(inviter, &layout, theme));
            lines.extend(layout.wrap("\nWaiting for them to knock…\n", theme.good));
            lines.extend(layout.wrap(&if_unreachable(inviter.port.listener()), theme.faint));
        }
        Remote::CannotInvite(cause) => lines.extend(layout.wrap(&format!("{cause}."), theme.bad)),
        Remote::None | Remote::Joining(_) => {}
    }
    layout.render(lines, buf);
}

/// The link for a phone, and the command for a computer.
pub fn how_to_join(
    inviter: &Inviter,
    layout: &InvitationLayout,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let mut lines = layout.how_to_open(theme);
    let Some(address) = inviter.port.address() else {
        return lines;
    };
    let computer = if inviter.is_announced() {
        "\nOn a computer, run bingo and choose Join, or type"
    } else {
        "\nOn a computer with bingo, type"
    };
    lines.extend(layout.wrap(computer, Style::new()));
    lines.extend(layout.wrap(&format!("bingo join {address}"), theme.strong));
    if let Some(mismatch) = inviter.mismatch {
        lines.extend(layout.wrap(&format!("\n{mismatch}"), theme.warning));
    }
    lines
}
