//! `bingo join`.

use bingo::Rules;

use super::duel::read_typed_card;
use super::outcome::Outcome;
use crate::bad_input::{BadInput, Within, refuse};
use crate::duel::name::Name;
use crate::duel::options::GUEST;
use crate::net::address::Address;
use crate::sitting::joining::{GivenCard, JoinStart};
use crate::tui::{self, Start};

/// Join a two-player game at another computer
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  bingo join\n  \
    bingo join 192.168.1.5 --name Bob\n  \
    bingo join laptop.local:7600 --card random")]
pub struct Args {
    /// The inviter's computer, by name or address, with or without a port. If left out, the games on this network are listed
    #[arg(value_parser = Address::read)]
    address: Option<Address>,

    /// Your name
    #[arg(long)]
    name: Option<String>,

    /// Your card: 24 numbers, "random" or @FILE. Asked for if left out
    #[arg(long, allow_hyphen_values = true)]
    card: Option<String>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let name = self.name.map(|name| Name::new(GUEST, &name)).transpose();
        let card = self.card.as_deref().map(read_card).transpose();
        let join = JoinStart {
            address: self.address,
            name: name.within("--name")?,
            card: card.within("--card")?,
        };
        tui::require("play at one computer with bingo duel --plain")?;
        Ok(Start {
            join: Some(join),
            ..Start::default()
        }
        .into())
    }
}

/// The game's rules are not known yet, but no card follows both.
fn read_card(given: &str) -> Result<GivenCard, BadInput> {
    if given.trim().eq_ignore_ascii_case("random") {
        return Ok(GivenCard::Random);
    }
    let classic = match read_typed_card(given, Rules::Classic) {
        Ok(card) => return Ok(GivenCard::This(card)),
        Err(cause) => cause,
    };
    match read_typed_card(given, Rules::SeventyFive) {
        Ok(card) => Ok(GivenCard::This(card)),
        Err(other) if other == classic => Err(classic),
        Err(other) => refuse!("as a 10-40 card, {classic}. As a 75-ball card, {other}"),
    }
}
