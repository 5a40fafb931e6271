//! The page that tells a friend how to join.

use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use crate::duel::table::Table;
use crate::duel::told::choices;
use crate::net::address::Address;
use crate::net::listener::firewall_advice;
use crate::remote::inviter::Inviter;
use crate::sitting::{Remote, Sitting};
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;
use crate::tui::views::duel::Action;
use crate::tui::views::duel::cards::forms::{FormsAction, switch_rules};
use crate::tui::views::duel::dialogs::OPTIONS_HELP;
use crate::tui::widgets::qr::Qr;
use crate::tui::widgets::text::{middle, wrapped};

/// The width of the words beside the code.
pub const WORDS: u16 = 40;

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
    let has_more = matches!(remote, Remote::Inviting(inviter) if inviter.addresses.len() > 1);
    Keymap::new().when(has_more, |keys| keys.key("Tab", Action::NextAddress, "next address", "show another of this computer's addresses"))
}

/// The address that shows once the user has asked for the next so many `times`.
fn shown_address(inviter: &Inviter, times: usize) -> Option<&Address> {
    inviter
        .addresses
        .get(times.checked_rem(inviter.addresses.len())?)
}

pub fn render(
    table: &Table,
    remote: &Remote,
    address: usize,
    area: Rect,
    buf: &mut Buffer,
    theme: &Theme,
) {
    let game = if table.has_been_played() {
        format!("This carries on {}.", table.standing())
    } else {
        format!(
            "{} invites a friend to {}.",
            table.names[table.viewer],
            choices(table)
        )
    };
    let (mut lines, mut code) = (wrapped(&format!("{game}\n"), WORDS, theme.accent), None);
    match remote {
        Remote::Inviting(inviter) => {
            code = code_for(inviter, address, area);
            lines.extend(how_to_join(inviter, address, code.is_some(), theme));
            let trouble = if inviter.is_on_loopback() {
                "Only this computer can reach the game, or a tunnel to it.".to_owned()
            } else {
                let advice = firewall_advice(inviter.address().port);
                format!(
                    "If they cannot get through, have both on one Wi-Fi that is not for guests, and {advice}."
                )
            };
            lines.extend([
                Line::default(),
                Line::styled("Waiting for them to knock…", theme.good),
                Line::default(),
            ]);
            lines.extend(wrapped(&trouble, WORDS, theme.faint));
        }
        Remote::CannotInvite(cause) => {
            lines.extend(wrapped(&format!("{cause}."), WORDS, theme.bad))
        }
        Remote::None | Remote::Joining(_) => {}
    }
    render_beside(code, lines, area, buf);
}

/// The code for the `address` that the user has turned to, if the `area` has room for that and words.
pub fn code_for(inviter: &Inviter, address: usize, area: Rect) -> Option<Qr> {
    let link = inviter.link(shown_address(inviter, address)?);
    Qr::fitting(&link, Size::new(area.width - WORDS - 3, area.height))
}

pub fn render_beside(code: Option<Qr>, lines: Vec<Line>, area: Rect, buf: &mut Buffer) {
    let size = code.as_ref().map_or(Size::ZERO, Qr::size);
    let [left, right] = area.layout(
        &Layout::horizontal([size.width, WORDS])
            .spacing(2)
            .flex(Flex::Center),
    );
    code.as_ref().render(middle(left, size), buf);
    let place = middle(right, Size::new(WORDS, lines.len() as u16));
    Text::from(lines).render(place, buf);
}

/// The link and the command, for the `address` that the user has turned to.
pub fn how_to_join(
    inviter: &Inviter,
    address: usize,
    has_code: bool,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let Some(address) = shown_address(inviter, address) else {
        return wrapped(
            "This computer is on no network. Connect it to one.",
            WORDS,
            theme.bad,
        );
    };
    let phone = if has_code {
        "On a phone, scan the code, or open"
    } else {
        "On a phone, open"
    };
    let computer = if inviter.is_announced() {
        "\nOn a computer, run bingo and choose Join, or type"
    } else {
        "\nOn a computer with bingo, type"
    };
    let mismatch = inviter
        .mismatch
        .map(|mismatch| (format!("\n{mismatch}"), theme.warning));
    let parts = [
        (phone.to_owned(), Style::new()),
        (inviter.link(address), theme.strong),
        (computer.to_owned(), Style::new()),
        (format!("bingo join {address}"), theme.strong),
    ];
    let parts = parts.into_iter().chain(mismatch);
    parts
        .flat_map(|(words, style)| wrapped(&words, WORDS, style))
        .collect()
}
