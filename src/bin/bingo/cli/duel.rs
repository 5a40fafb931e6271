use bingo::{Card, Draft, Rules, Seed};

use super::outcome::Outcome;
use super::plain;
use super::values::parse_or_load;
use crate::bad_input::{BadInput, Within, refuse};
use crate::duel::dealer::Dealer;
use crate::duel::name::Name;
use crate::duel::options::{self, FirstTo, Level, Opponent, Options, RulesName};
use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::duel::ways::Way;
use crate::formats::card::Listing;
use crate::formats::{balls, numbers};
use crate::net::address::Address;
use crate::net::listener::Listener;
use crate::sitting::setup::DuelSetup;
use crate::tui::{self, Start};

/// Play the two-player game on 5x5 cards
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:\n  bingo duel --name1 Ann --name2 Bob\n  \
    bingo duel --pick --computer hard\n  \
    bingo duel --five-lines --computer normal\n  \
    bingo duel --first-to 3 --race --computer normal\n  \
    bingo duel --invite --pick --name1 Ann\n  \
    bingo duel --card1 @ann.csv --card2 random\n  \
    bingo duel --card1 random --card2 random --seed 7 --plain --odds")]
pub struct Args {
    /// Player 1's card: 24 numbers, "random" or @FILE. Asked for if left out
    #[arg(long, value_name = "CARD", allow_hyphen_values = true)]
    card1: Option<String>,

    /// Player 2's card
    #[arg(long, value_name = "CARD", allow_hyphen_values = true)]
    card2: Option<String>,

    /// Player 1's name
    #[arg(long, value_name = "NAME")]
    name1: Option<String>,

    /// Player 2's name
    #[arg(long, value_name = "NAME")]
    name2: Option<String>,

    /// Make the whole game repeatable, from 0 to 1,000,000,000
    #[arg(long, value_name = "N", value_parser = numbers::seed)]
    seed: Option<Seed>,

    /// Replay these balls, or those in @FILE, in order
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    draws: Option<String>,

    /// Which numbers the cards hold
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    rules: RulesName,

    /// Play a match, to this many wins: from 1 to 99
    #[arg(long, value_name = "N", value_parser = FirstTo::read)]
    first_to: Option<FirstTo>,

    /// Play Pick: take turns to pick one of two balls, for both cards
    #[arg(long)]
    pick: bool,

    /// Play Race: mark your own cards, while the balls come faster and faster
    #[arg(long)]
    race: bool,

    /// Play Five lines: take turns to call any number of your own card, until one has five lines
    #[arg(long)]
    five_lines: bool,

    /// Play alone, with the computer as player 2. Its level counts in all but the classic game
    #[arg(long, value_enum, value_name = "LEVEL", ignore_case = true)]
    computer: Option<Level>,

    /// Invite a friend at another computer, as player 2. It listens on port 7590 of every address, unless it is given one
    #[arg(long, value_name = "ADDRESS", value_parser = Address::read)]
    invite: Option<Option<Address>>,

    /// What wins, in place of a line or the corners: a name from bingo prizes --rules 75, or NAME=PICTURE
    #[arg(long)]
    prize: Option<String>,

    /// Play line by line, for screen readers and scripts
    #[arg(long)]
    plain: bool,

    /// In plain mode, print the exact odds before each ball
    #[arg(long)]
    odds: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let is_plain = self.plain || !tui::is_possible();
        let way = self.way()?;
        self.check_invitation()?;
        if is_plain && self.race {
            refuse!(
                "--race needs a screen, and this is plain mode: run it in a terminal without --plain, or leave out --race"
            );
        }
        let setup = self.setup(way, is_plain)?;
        if is_plain {
            plain::play(setup, self.odds)?;
            return Ok(Outcome::Done);
        }
        let address = self
            .invite
            .map(|address| address.unwrap_or_else(Address::everywhere));
        Ok(Start {
            duel: Some(setup),
            listener: address
                .as_ref()
                .map(Listener::bind)
                .transpose()
                .within("--invite")?,
            ..Start::default()
        }
        .into())
    }

    fn check_invitation(&self) -> Result<(), BadInput> {
        let reasons = [
            (
                self.card2.is_some(),
                "--card2",
                "your guest brings their own card",
            ),
            (
                self.name2.is_some(),
                "--name2",
                "your guest gives their own name",
            ),
            (
                self.computer.is_some(),
                "--computer",
                "your guest is player 2",
            ),
            (
                self.plain,
                "--plain",
                "a game at two computers needs the screen",
            ),
            (self.odds, "--odds", "the screen shows the odds anyway"),
        ];
        if self.invite.is_none() {
            return Ok(());
        }
        refuse_any("--invite", reasons)?;
        tui::require("leave out --invite to play in plain mode")
    }

    fn way(&self) -> Result<Way, BadInput> {
        if self.five_lines {
            let reasons = [
                (self.pick, "--pick", "they are two ways to play"),
                (self.race, "--race", "they are two ways to play"),
                (
                    self.draws.is_some(),
                    "--draws",
                    "it would leave the players nothing to call",
                ),
                (
                    self.odds,
                    "--odds",
                    "the odds assume that the balls come at random",
                ),
            ];
            return refuse_any("--five-lines", reasons).map(|()| Way::FiveLines);
        }
        Ok(match (self.pick, self.race) {
            (true, true) => refuse!(
                "--pick and --race are two ways to play, by turns and against the clock: leave one out"
            ),
            (true, _) if self.draws.is_some() => refuse!(
                "--draws fixes every ball, so --pick would leave nothing to pick: use --seed for a game that can be repeated"
            ),
            (true, _) => Way::Pick,
            (_, true) => Way::Race,
            _ => Way::Classic,
        })
    }

    fn setup(&self, way: Way, is_plain: bool) -> anyhow::Result<DuelSetup> {
        let rules = self.rules.rules();
        let replay = self
            .draws
            .as_ref()
            .map(|list| parse_or_load(list, |text| balls::draws(text, rules)));
        let mut dealer = Dealer::new(self.seed, replay.transpose().within("--draws")?)?;

        let prize = options::prize(self.prize.as_deref().unwrap_or_default());
        let mut table = Table {
            rules,
            prize: prize.within("--prize")?,
            ..Table::default()
        };
        way.check(rules, table.prize.as_ref())?;
        table.set_options(Options {
            first_to: self.first_to,
            way,
            opponent: if self.invite.is_some() {
                Opponent::Guest
            } else {
                self.computer.into()
            },
            ..Options::default()
        });
        for (seat, name) in Seat::BOTH.into_iter().zip([&self.name1, &self.name2]) {
            if let Some(name) = name {
                table.names[seat] =
                    Name::new(seat, name).within(format!("--name{}", seat.number()))?;
            }
        }
        table.names[1] = table.names[1].clone().apart_from(&table.names[0]);

        // On the screen the computer's card waits for player 1's, whose twin it is in a race.
        let is_dealt_now = self.computer.is_some() && (is_plain || self.card1.is_some());
        let card2 = self.card2.as_deref().or(is_dealt_now.then_some("random"));
        for (seat, card) in Seat::BOTH.into_iter().zip([self.card1.as_deref(), card2]) {
            if let Some(card) = card {
                let card = read_card(card, rules, &mut dealer);
                table.hand_in(seat, card.within(format!("--card{}", seat.number()))?);
            }
        }
        Ok(DuelSetup { table, dealer })
    }
}

/// Refuses the first of the `others` that is given, since it does not go with this `flag`.
fn refuse_any<const N: usize>(flag: &str, others: [(bool, &str, &str); N]) -> Result<(), BadInput> {
    if let Some((_, other, reason)) = others.into_iter().find(|&(is_given, ..)| is_given) {
        refuse!("{other} does not go with {flag}, since {reason}: leave one out");
    }
    Ok(())
}

fn read_card(given: &str, rules: Rules, dealer: &mut Dealer) -> Result<Card, BadInput> {
    if given.trim().eq_ignore_ascii_case("random") {
        return Ok(dealer.fill(Draft::new(rules)));
    }
    read_typed_card(given, rules)
}

/// Reads a card's numbers, or those in its `@FILE`.
pub fn read_typed_card(given: &str, rules: Rules) -> Result<Card, BadInput> {
    parse_or_load(given, |text| Listing::read(text, rules)?.card()).or_else(|error| {
        if std::path::Path::new(given).is_file() {
            refuse!("{given} is a file: to read the card from it, write @{given}");
        }
        Err(error)
    })
}
