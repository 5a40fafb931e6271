//! Drawing what only a game at two computers has: the invitation, the list of games, and a wait for the other player.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::games::{Choice, Joining};
use crate::duel::table::{Presence, Stage};
use crate::duel::told::choices;
use crate::net::guest::Status;
use crate::net::inviter::Inviter;
use crate::text::{capitalised, padded};
use crate::tui::spots::{Spot, Spots};
use crate::tui::theme::Theme;
use crate::tui::views::duel::{DuelView, Remote};
use crate::tui::widgets::popup::{Message, WIDTH};
use crate::tui::widgets::text::{middle, wrapped};

const PAGE: u16 = 62;
/// A computer with more addresses than this shows only the first.
const MOST_WAYS_IN: usize = 4;

impl DuelView {
    /// Whether the invitation shows, in place of the game.
    pub fn shows_invitation(&self) -> bool {
        self.table.presence == Presence::Awaited
    }

    /// Whether nothing can be done here until the other player is back.
    pub fn is_held_up(&self) -> bool {
        let table = &self.table;
        let needs_the_other = table.round_under_way().is_some()
            || table.stages[table.viewer] == Stage::Ready
            || self.why_ended().is_some() && table.round.is_none();
        match table.presence {
            Presence::Here => table.is_away[table.viewer.other()] && table.can_pause(),
            _ => needs_the_other,
        }
    }

    /// Why a guest has stopped trying to get back.
    pub fn why_ended(&self) -> Option<&str> {
        match &self.remote {
            Remote::Joining(joining) => match joining.status()? {
                Status::Ended(cause) => Some(cause),
                _ => None,
            },
            _ => None,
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

    pub fn render_invitation(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let table = &self.table;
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
        match &self.remote {
            Remote::Inviting(inviter) => {
                lines.extend([
                    Line::styled("Waiting for them to knock…", theme.strong),
                    Line::default(),
                ]);
                lines.extend(how_to_join(inviter, PAGE, theme));
                if !inviter.is_on_loopback() {
                    let firewall = format!(
                        "\nIf they cannot get through, let bingo in at this computer's firewall, on TCP port {}.",
                        inviter.address().port
                    );
                    lines.extend(wrapped(&firewall, PAGE, Style::new()));
                }
            }
            Remote::CannotInvite(cause) => {
                lines.extend(wrapped(&format!("{cause}."), PAGE, theme.bad))
            }
            Remote::None | Remote::Joining(_) => {}
        }
        let place = middle(area, Size::new(PAGE, lines.len() as u16));
        Text::from(lines).render(place, buf);
    }

    /// The box over a game that waits for the other player.
    pub fn render_hold_up(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let other = &self.table.names[self.table.viewer.other()];
        let (absence, ended) = (self.absence().unwrap_or_default(), self.why_ended());
        let words = match (&self.remote, ended, self.table.presence) {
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
                "{absence}. It mends itself, and the game then goes on from here. If their program has stopped, they can join again."
            ),
            _ => format!("{absence}. It mends itself, and the game then goes on from here."),
        };
        let mut lines = wrapped(&words, WIDTH, Style::new());
        if let Remote::Inviting(inviter) = &self.remote
            && self.table.presence != Presence::Here
        {
            lines.push(Line::default());
            lines.extend(how_to_join(inviter, WIDTH, theme));
        }
        let title = match ended {
            Some(_) => "Not joined".to_owned(),
            None => format!("Waiting for {}", other.shortened(30)),
        };
        Message::new(&title, WIDTH, lines, theme).render(area, buf);
    }
}

fn how_to_join(inviter: &Inviter, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let how = match (inviter.is_announced(), inviter.is_on_loopback()) {
        _ if inviter.ways_in.is_empty() => {
            "This computer is on no network. Connect it to one, and invite again."
        }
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

impl Joining {
    pub fn render(&self, area: Rect, buf: &mut Buffer, theme: &Theme) -> Spots {
        let choices = self.choices();
        let has_found = matches!(choices[0], Choice::Found(_));
        let heading = match (&self.search, has_found) {
            (_, true) => "Games on this network",
            (Some(_), false) => "Looking for games on this network…",
            (None, false) => "Join by the address on the inviter's screen",
        };
        let mut lines = vec![
            Line::from_iter([
                Span::raw("You are "),
                Span::styled(self.name.to_string(), theme.players[1].bold()),
            ]),
            Line::default(),
            Line::styled(heading, theme.strong),
            Line::default(),
        ];
        let first_choice = lines.len();
        let selected = self.selected.min(choices.len() - 1);
        for (index, choice) in choices.iter().enumerate() {
            let (title, about) = match choice {
                Choice::Found(game) => {
                    let way = game.way.map_or("", |way| way.title());
                    (
                        game.name.to_string(),
                        format!("{way:12}{}", game.addresses[0]),
                    )
                }
                Choice::Address(address) => {
                    ("Last address".to_owned(), format!("{:12}{address}", ""))
                }
                Choice::TypeAddress => ("Type an address".to_owned(), String::new()),
            };
            let (mark, style) = if index == selected {
                ("› ", theme.marked.bold())
            } else {
                ("  ", theme.strong)
            };
            let title = Span::styled(format!(" {} ", padded(&title, 20)), style);
            lines.push(Line::from_iter([
                Span::styled(mark, theme.accent),
                title,
                format!("  {about}").into(),
            ]));
        }
        lines.push(Line::default());
        lines.extend(self.news(has_found, theme));

        // The top stays where it is as games are found.
        let place = middle(area, Size::new(PAGE, 19));
        Text::from(lines).render(place, buf);
        let rows = place.rows().skip(first_choice).take(choices.len());
        rows.zip((0..).map(Spot::Item)).collect()
    }

    fn news(&self, has_found: bool, theme: &Theme) -> Vec<Line<'static>> {
        let (words, style) = match self.status() {
            Some(Status::Ended(cause)) => (capitalised(cause), theme.bad),
            Some(Status::Knocking(name, mode)) => (format!("Waiting for {name} to let you in to {}…", mode.title()), theme.good),
            Some(_) => ("Calling…".to_owned(), theme.strong),
            None if has_found || self.search.is_none() => return Vec::new(),
            None => (
                "A game shows here as soon as a friend invites. Some networks and firewalls hide them: then type the address that your friend's screen shows.".to_owned(),
                Style::new(),
            ),
        };
        wrapped(&words, PAGE, style)
    }
}
