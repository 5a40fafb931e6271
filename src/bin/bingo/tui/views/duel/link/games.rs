//! The list of games to join.

use crossterm::event::KeyCode::{Char, Down, Enter, Up};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::net::address::Address;
use crate::remote::discovery::FoundGame;
use crate::remote::guest::Status;
use crate::sitting::joining::Joining;
use crate::text::{capitalised, padded};
use crate::tui::dialog::DialogAction;
use crate::tui::keys::Keymap;
use crate::tui::spots::{Spot, Spots};
use crate::tui::theme::Theme;
use crate::tui::views::duel::{DuelView, dialogs};
use crate::tui::widgets::fields::stepped;
use crate::tui::widgets::text::{middle, selection, wrapped};

const PAGE: u16 = 62;

/// A line of the list.
#[derive(Clone)]
pub enum Listed {
    Found(FoundGame),
    Address(Address),
    TypeAddress,
}

#[derive(Clone)]
pub enum JoinAction {
    Move(isize),
    Choose(Listed),
    /// Ask for an address, with this typed already.
    Type(String),
    Rename,
    Cancel,
}

fn listed(joining: &Joining) -> Vec<Listed> {
    let found = joining.search.iter().flat_map(|search| &search.games);
    let is_listed = |address: &Address| found.clone().any(|game| game.addresses.contains(address));
    let address = joining
        .address
        .clone()
        .filter(|address| !is_listed(address));
    let known = found
        .cloned()
        .map(Listed::Found)
        .chain(address.map(Listed::Address));
    known.chain([Listed::TypeAddress]).collect()
}

#[rustfmt::skip]
pub fn keymap(joining: &Joining, selected: usize) -> Keymap<JoinAction> {
    use JoinAction::{Cancel, Choose, Move, Rename, Type};
    if joining.is_connecting() {
        return Keymap::new().key("Esc", Cancel, "cancel", "stop trying to join");
    }
    let choices = listed(joining);
    let selected = Choose(choices[selected.min(choices.len() - 1)].clone());
    Keymap::new()
        .keys("↑↓", [(Up, Move(-1)), (Down, Move(1))], "choose", "choose a game")
        .keys("Enter", [Enter, Char(' ')].map(|key| (key, selected.clone())), "join", "ask to join it")
        .key("a", Choose(Listed::TypeAddress), "address", "type an address, or edit the last")
        .key("e", Rename, "name", "edit your name")
        .with_hjkl()
        .on_wheel(Move(-1), Move(1))
        .on_paste(Type)
        .otherwise(|key| key.typed().map(|c| Type(c.into())))
        .on_click(move |spot| match spot {
            Spot::Item(index) => choices.get(index).cloned().map(Choose),
            _ => None,
        })
}

impl DuelView {
    pub fn choose_game(&mut self, action: JoinAction) {
        let Some(joining) = self.sitting.list_of_games() else {
            return;
        };
        match action {
            JoinAction::Choose(Listed::Found(game)) => self.sitting.dial(game.addresses),
            JoinAction::Choose(Listed::Address(address)) => {
                self.selected_game = joining
                    .search
                    .as_ref()
                    .map_or(0, |search| search.games.len());
                self.sitting.dial_typed(address);
            }
            JoinAction::Choose(Listed::TypeAddress) => {
                self.dialog = Some(dialogs::address(joining.address.as_ref()))
            }
            JoinAction::Type(text) => {
                let mut dialog = dialogs::address(None);
                dialog.update(DialogAction::Paste(text.trim().to_owned()));
                self.dialog = Some(dialog);
            }
            JoinAction::Move(step) => {
                self.selected_game = stepped(self.selected_game, step, listed(joining).len())
            }
            JoinAction::Rename => {
                self.dialog = Some(dialogs::own_name(
                    "Your friend sees this name when you knock.",
                    joining.name.as_str(),
                ))
            }
            JoinAction::Cancel => self.sitting.stop_dialling(),
        }
    }
}

pub fn render(
    joining: &Joining,
    selected: usize,
    area: Rect,
    buf: &mut Buffer,
    theme: &Theme,
) -> Spots {
    let choices = listed(joining);
    let has_found = matches!(choices[0], Listed::Found(_));
    let heading = match (&joining.search, has_found) {
        (_, true) => "Games on this network",
        (Some(_), false) => "Looking for games on this network…",
        (None, false) => "Join by the address on the inviter's screen",
    };
    let mut lines = vec![
        Line::from_iter([
            Span::raw("You are "),
            Span::styled(joining.name.to_string(), theme.players[1].bold()),
        ]),
        Line::default(),
        Line::styled(heading, theme.strong),
        Line::default(),
    ];
    let first_choice = lines.len();
    let selected = selected.min(choices.len() - 1);
    for (index, choice) in choices.iter().enumerate() {
        let (title, about) = match choice {
            Listed::Found(game) => {
                let way = game.way.map_or("", |way| way.title());
                (
                    game.name.to_string(),
                    format!("{way:12}{}", game.addresses[0]),
                )
            }
            Listed::Address(address) => ("Last address".to_owned(), format!("{:12}{address}", "")),
            Listed::TypeAddress => ("Type an address".to_owned(), String::new()),
        };
        let (mark, style) = selection(index == selected, theme);
        let title = Span::styled(format!(" {} ", padded(&title, 20)), style);
        lines.push(Line::from_iter([
            Span::styled(format!("{mark} "), theme.accent),
            title,
            format!("  {about}").into(),
        ]));
    }
    lines.push(Line::default());
    lines.extend(news(joining, has_found, theme));

    // The top stays where it is as games are found.
    let place = middle(area, Size::new(PAGE, 19));
    Text::from(lines).render(place, buf);
    let rows = place.rows().skip(first_choice).take(choices.len());
    rows.zip((0..).map(Spot::Item)).collect()
}

fn news(joining: &Joining, has_found: bool, theme: &Theme) -> Vec<Line<'static>> {
    let (words, style) = match joining.status() {
            Some(Status::Ended(cause)) => (capitalised(cause), theme.bad),
            Some(Status::Knocking(name, mode)) => (format!("Waiting for {name} to let you in to {}…", mode.title()), theme.good),
            Some(Status::NameTaken) => ("Your friend has your name. Press e to give another.".to_owned(), theme.bad),
        Some(_) => ("Calling…".to_owned(), theme.strong),
            None if has_found || joining.search.is_none() => return Vec::new(),
            None => (
                "A game shows here as soon as a friend invites. Some networks and firewalls hide them: then type the address that your friend's screen shows.".to_owned(),
                Style::new(),
            ),
        };
    wrapped(&words, PAGE, style)
}
