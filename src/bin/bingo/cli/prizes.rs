use super::outcome::{Outcome, finish};
use super::values::RulesFlag;
use crate::bad_input::refuse;
use crate::prizes::list::PrizeList;
use crate::prizes::prize::PrizeRule;
use crate::prizes::{catalogue, odds};
use crate::text::joined;
use crate::tickets::HallRules;

/// List the prizes with their pictures, or give one's odds
#[derive(clap::Args)]
#[command(
    after_help = "A prize of your own is NAME=PICTURE: rows of x and . joined by /. A 75-ball picture is \
    5 by 5. A 90-ball one is 3 by 5, and counts a row's numbers, not its columns. After it, :anywhere lets it \
    stand anywhere, and :any-way-up lets it turn.\n\n\
    Examples:\n  bingo prizes --rules 75\n  bingo prizes house --odds\n  bingo prizes --rules 75 domino=xx:anywhere:any-way-up"
)]
pub struct Args {
    /// Show just this prize, or this list of them
    #[arg(value_name = "PRIZE")]
    prizes: Option<String>,

    #[command(flatten)]
    rules: RulesFlag,

    /// Print CSV of one ticket's exact chance of finishing on each call, and by it
    #[arg(long, requires = "prizes")]
    odds: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let rules = self.rules.or_usual();
        let prizes: Vec<PrizeRule> = match &self.prizes {
            Some(text) => PrizeList::parse(text, rules)?
                .listed()
                .iter()
                .map(|listed| listed.prize.clone())
                .collect(),
            None => catalogue::names(rules)
                .map(|name| catalogue::named(name, rules))
                .collect::<Result<_, _>>()?,
        };
        match &prizes[..] {
            [prize] if self.odds => finish(odds_csv(prize)),
            _ if self.odds => refuse!("--odds is for one prize: name just one"),
            _ => {
                let key = match rules {
                    HallRules::Ninety => {
                        "A picture five across counts a row's numbers, not its columns. An o may count."
                    }
                    HallRules::SeventyFive => "The * is the free centre, which counts as marked.",
                };
                finish(format!(
                    "{}\n{key}\n",
                    joined(prizes.iter().map(described), "\n")
                ))
            }
        }
    }
}

/// A prize's name and description, and pictures of its first few ways to win side by side.
fn described(prize: &PrizeRule) -> String {
    const MOST_PICTURES: usize = 6;
    let about = catalogue::about(prize)
        .map(|about| format!(": {about}"))
        .unwrap_or_default();
    let ways = prize.targets().len();
    let more = if ways > MOST_PICTURES {
        format!(" ({MOST_PICTURES} of its {ways} ways)")
    } else {
        String::new()
    };
    let pictures: Vec<Vec<String>> = prize
        .targets()
        .iter()
        .take(MOST_PICTURES)
        .map(|target| target.drawing(prize.rules()))
        .collect();
    let row = |row: usize| {
        format!(
            "  {}\n",
            joined(
                pictures
                    .iter()
                    .map(|picture| joined(picture[row].chars(), " ")),
                "    "
            )
        )
    };
    format!(
        "{}{about}{more}\n{}",
        prize.name(),
        String::from_iter((0..prize.rules().grid().1).map(row))
    )
}

fn odds_csv(prize: &PrizeRule) -> String {
    let line = |(call, chance): (u8, odds::Chance)| {
        format!("{call},{:.14},{:.14}\n", chance.exactly, chance.by_then)
    };
    format!(
        "call,exactly,by_then\n{}",
        String::from_iter((1..).zip(odds::by_call(prize)).map(line))
    )
}
