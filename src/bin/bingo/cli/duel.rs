use bingo::{Card, Draft, Rules, Seed};

use super::outcome::Outcome;
use super::plain;
use super::values::parse_or_load;
use crate::bad_input::{BadInput, refuse};
use crate::duel::name::Name;
use crate::duel::setup::{Dealer, DuelSetup};
use crate::formats::card::Listing;
use crate::formats::{balls, numbers};
use crate::tui::{self, Start};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum RulesName {
    /// Any number from 10 to 40, in any cell
    #[default]
    Classic,
    /// The American card: B 1-15, I 16-30, N 31-45, G 46-60, O 61-75
    #[value(name = "75")]
    SeventyFive,
}

/// Play the two-player game on 5x5 cards
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:\n  bingo duel --name1 Ann --name2 Bob\n  \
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

    /// Play line by line, for screen readers and scripts
    #[arg(long)]
    plain: bool,

    /// In plain mode, print the exact odds before each ball
    #[arg(long)]
    odds: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let rules = match self.rules {
            RulesName::Classic => Rules::Classic,
            RulesName::SeventyFive => Rules::SeventyFive,
        };
        let replay = self
            .draws
            .map(|list| parse_or_load(&list, |text| balls::draws(text, rules)));
        let mut dealer = Dealer::new(
            self.seed,
            replay
                .transpose()
                .map_err(|error| error.within("--draws"))?,
        )?;

        let flag = |name: &str, player: usize| format!("--{name}{}", player + 1);
        let name = |player: usize, typed: Option<String>| {
            Name::new(player, &typed.unwrap_or_default())
                .map_err(|error| error.within(flag("name", player)))
        };
        let mut card = |player: usize, given: Option<String>| {
            given
                .map(|given| read_card(&given, rules, &mut dealer))
                .transpose()
                .map_err(|error| error.within(flag("card", player)))
        };
        let first = name(0, self.name1)?;
        let second = name(1, self.name2)?.apart_from(&first);
        let setup = DuelSetup {
            names: [first, second],
            cards: [card(0, self.card1)?, card(1, self.card2)?],
            rules,
            dealer,
        };
        if self.plain || !tui::is_possible() {
            return plain::play(setup, self.odds).map(|()| Outcome::Done);
        }
        Ok(Start {
            duel: Some(setup),
            ..Start::default()
        }
        .into())
    }
}

fn read_card(given: &str, rules: Rules, dealer: &mut Dealer) -> Result<Card, BadInput> {
    if given.trim().eq_ignore_ascii_case("random") {
        return Ok(dealer.fill(Draft::new(rules)));
    }
    parse_or_load(given, |text| Listing::read(text, rules)?.card()).or_else(|error| {
        if std::path::Path::new(given).is_file() {
            refuse!("{given} is a file: to read the card from it, write @{given}");
        }
        Err(error)
    })
}
