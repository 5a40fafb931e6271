//! The prompts about who has claimed or won: which of a book's tickets, and a winner's name.

use ratatui::style::Style;
use ratatui::text::{Line, Text};

use crate::bad_input::{BadInput, refuse};
use crate::hall::holders::Win;
use crate::hall::state::HallState;
use crate::text::{LONGEST_NAME, capitalised, label, quoted};
use crate::tickets::Id;
use crate::tui::dialog::{Dialog, Fields, list_fields};
use crate::tui::theme::Theme;
use crate::tui::views::hall::action::{Action, Opening};
use crate::tui::widgets::fields::{Choice, Field, TextField};
use crate::tui::widgets::text::wrapped;

/// Offers the `tickets` of one book, and suggests the one that is nearest to a prize.
pub fn book(tickets: Vec<Id>, state: &HallState) -> Dialog<Action> {
    let game = state.game();
    let about = match tickets
        .first()
        .and_then(|&id| state.name_of(&state.holder_of(id)))
    {
        Some(name) if state.night().is_some() || game.is_on_a_phone(tickets[0]) => {
            format!("Which of {name}'s tickets claims?")
        }
        _ => "Which of the book's tickets claims?".to_owned(),
    };
    let standing = |id: Id| {
        let open = game
            .open_prizes()
            .into_iter()
            .filter(|&prize| !game.has_won(id, prize));
        let to_go = open.map(|prize| (game.to_go(id, prize), &game.prizes()[prize]));
        to_go.min_by_key(|&(to_go, _)| to_go)
    };
    let describe = |&id: &Id| match standing(id) {
        Some((0, prize)) => format!("{}  {}  complete for {prize}", id.title(), id.short()),
        Some((to_go, prize)) => {
            format!("{}  {}  {to_go} to go for {prize}", id.title(), id.short())
        }
        None => format!("{}  {}", id.title(), id.short()),
    };
    let nearest = tickets
        .iter()
        .min_by_key(|&&id| standing(id).map_or(usize::MAX, |(to_go, _)| to_go));
    let places = Vec::from_iter(tickets.iter().map(|id| id.place_name()));
    let fields = BookFields {
        place: TextField::list("Ticket", nearest.map_or("", |id| id.place_name()), places),
        lines: tickets.iter().map(describe).collect(),
        tickets,
    };
    Dialog::prompt("Claim", about, fields)
}

struct BookFields {
    place: TextField,
    tickets: Vec<Id>,
    /// How each ticket stands.
    lines: Vec<String>,
}

impl BookFields {
    fn chosen(tickets: &[Id], typed: &str) -> Option<Id> {
        let is_it = |id: &Id| {
            id.place_name().eq_ignore_ascii_case(typed) || id.place().to_string() == typed
        };
        tickets.iter().copied().find(is_it)
    }
}

impl Fields<Action> for BookFields {
    list_fields!(place);

    fn preview(&self, _: u16, theme: &Theme) -> Text<'static> {
        let chosen = Self::chosen(&self.tickets, self.place.value());
        let line = |(&id, line): (&Id, &String)| match chosen {
            Some(chosen) if chosen == id => Line::styled(format!("› {line}"), theme.accent),
            _ => Line::from(format!("  {line}")),
        };
        self.tickets.iter().zip(&self.lines).map(line).collect()
    }

    fn read(&mut self) -> Result<Action, BadInput> {
        self.place
            .read(|typed| match Self::chosen(&self.tickets, typed) {
                Some(id) => Ok(Action::Open(Opening::Claim(id))),
                None => refuse!(
                    "the book has no ticket {}: choose one with the arrows",
                    quoted(typed)
                ),
            })
    }
}

/// The wins with no name, among those that were given on the same ball as the last.
pub fn unnamed(state: &HallState) -> Vec<Win> {
    let last_call = state.game().awards().last().map(|award| award.call);
    let wins = state.wins().into_iter();
    let unnamed = wins.filter(|(win, _, award)| {
        win.game == state.current() && Some(award.call) == last_call && award.name.is_empty()
    });
    unnamed.map(|(win, ..)| win).collect()
}

/// Asks for a winner's name. It starts at the win `first`, and any other can be chosen.
pub fn name(first: Win, state: &HallState) -> Dialog<Action> {
    let (mut wins, mut options) = (Vec::new(), Vec::new());
    for (win, game, award) in state.wins() {
        let prize = &game.prizes()[award.prize];
        let place = state
            .night()
            .map(|_| format!("game {}, ", win.game + 1))
            .unwrap_or_default();
        let (ticket, short) = award
            .ticket
            .map(|id| (format!(" with ticket {id}"), format!(", {}", id.short())))
            .unwrap_or_default();
        options.push((win, capitalised(format!("{place}{prize}{short}"))));
        wins.push(Winner {
            win,
            name: award.name.clone(),
            question: format!("Who won {prize}{ticket}?"),
        });
    }
    let mut fields = NameFields {
        name: TextField::text("Name", ""),
        win: Choice::new("Winner", &options, first),
        wins,
        shown: None,
    };
    fields.changed();
    Dialog::prompt(
        "Winner",
        "A name stays with its holder, for all their wins.",
        fields,
    )
}

struct Winner {
    win: Win,
    name: String,
    question: String,
}

struct NameFields {
    name: TextField,
    win: Choice<Win>,
    wins: Vec<Winner>,
    /// The win whose name the field was last filled with.
    shown: Option<Win>,
}

impl NameFields {
    fn winner(&self) -> Option<&Winner> {
        self.wins
            .iter()
            .find(|winner| winner.win == self.win.chosen())
    }
}

impl Fields<Action> for NameFields {
    /// With a single win there is nothing to choose.
    fn list(&self) -> Vec<&dyn Field> {
        let both: [&dyn Field; 2] = [&self.name, &self.win];
        both.into_iter().take(self.wins.len()).collect()
    }

    fn list_mut(&mut self) -> Vec<&mut dyn Field> {
        let both: [&mut dyn Field; 2] = [&mut self.name, &mut self.win];
        both.into_iter().take(self.wins.len()).collect()
    }

    fn changed(&mut self) {
        if self.shown.replace(self.win.chosen()) != Some(self.win.chosen()) {
            self.name = TextField::text("Name", self.winner().map_or("", |winner| &winner.name));
        }
    }

    fn preview(&self, width: u16, _: &Theme) -> Text<'static> {
        wrapped(
            self.winner().map_or("", |winner| &winner.question),
            width,
            Style::new(),
        )
        .into()
    }

    fn read(&mut self) -> Result<Action, BadInput> {
        let name = self.name.read(|name| label(name, "a name", LONGEST_NAME))?;
        Ok(Action::Name(self.win.chosen(), name))
    }
}
