//! The two-player game as a guest's phone sees it. Everything here is drawn from that seat's own table.

mod card;
pub mod form;
mod game;

use std::time::Instant;

use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use self::form::{Form, FormTap};
use crate::duel::moves::Move;
use crate::duel::options::GUEST;
use crate::duel::table::{Stage, Table};
use crate::duel::told::{choices, other_player};
use crate::text::joined;

/// What a button stands for. The page sends this back as it was given, so it is as little trusted as any input.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum DuelTap {
    Join,
    Play(Move),
    /// Be ready for a game, under the options that the page showed.
    Agree(Move, String),
    Form(FormTap),
}

impl DuelTap {
    pub fn value(&self) -> String {
        serde_json::to_string(self).expect("a guest's moves always serialise")
    }
}

fn button(text: &str, tap: &DuelTap) -> Markup {
    html! { button type="button" data-tap=(tap.value()) { (text) } }
}

/// The button that most players want next.
fn main_button(text: &str, tap: &DuelTap) -> Markup {
    html! { button.main type="button" data-tap=(tap.value()) { (text) } }
}

fn agree(made: Move, table: &Table) -> DuelTap {
    DuelTap::Agree(made, choices(table))
}

/// `agreed` is the options under which the guest last said that they were ready.
pub fn page(table: &Table, form: &Form, agreed: Option<&str>, now: Instant) -> Markup {
    let changed = agreed.filter(|&agreed| agreed != choices(table)).map(|_| {
        let inviter = table.names[GUEST.other()].short();
        format!("{inviter} has changed the game to {}.", choices(table))
    });
    let news = joined(changed.into_iter().chain(other_player(table)), " ");
    let (spoken, body) = match &table.round {
        Some(round) => (
            game::spoken(table, round),
            game::body(table, round, &news, now),
        ),
        None if table.stages[GUEST] == Stage::Ready => (String::new(), form::waiting(table)),
        None => (String::new(), form.body(table, &news)),
    };
    let (other, [theirs, own]) = (table.names[GUEST.other()].short(), table.score.wins);
    html! {
        div #duel.two {
            p.spoken aria-live="polite" { (spoken) }
            header {
                (super::logo())
                span.options { (choices(table)) }
                span.score { "You " b { (own) "-" (theirs) } " " span.one { (other) } }
            }
            (body)
        }
    }
}
