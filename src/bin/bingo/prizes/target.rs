//! One way to win a prize, described without reference to any particular ticket's numbers.

use std::sync::LazyLock;

use bingo::{NumberSet, Way};

use super::picture::{self, CENTRE, Freedom, Picture};
use crate::bad_input::{BadInput, refuse};
use crate::text::quoted;
use crate::tickets::{HallRules, Places};

/// How many numbers a 90-ball ticket has.
pub const TICKET_NUMBERS: usize = 15;

/// The numbers that one way to win needs. Only `Places` is used with 75 balls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The places of a picture. The free centre is left out, since it is always marked.
    Places(NumberSet),
    /// This many of the ticket's numbers, whichever they are.
    Any(usize),
    /// All the numbers in the left, middle or right three columns: 0, 1 or 2.
    Third(usize),
    LowestAndHighest,
}

const THIRDS: [&str; 3] = ["columns 1-3", "columns 4-6", "columns 7-9"];
static THIRD_BALLS: LazyLock<[NumberSet; 3]> =
    LazyLock::new(|| [1..=29, 30..=59, 60..=90].map(NumberSet::from_iter));

impl Target {
    /// Each placement of a picture that takes at least one number.
    pub(super) fn of_picture(
        text: &str,
        freedom: Freedom,
        rules: HallRules,
    ) -> Result<Vec<Self>, BadInput> {
        let free = NumberSet::from_iter((rules == HallRules::SeventyFive).then_some(CENTRE));
        let placements = Picture::read(text, rules, freedom.anywhere)?.placements(freedom);
        let taken = placements
            .into_iter()
            .map(|places| places - free)
            .filter(|places| !places.is_empty());
        let targets: Vec<Self> = taken.map(Self::Places).collect();
        if targets.is_empty() {
            refuse!("the picture is empty: put an x in a cell that has a number");
        }
        Ok(targets)
    }

    /// The way to win on a `ticket`, which has these `numbers`.
    #[inline]
    pub fn way(self, ticket: &Places, numbers: NumberSet) -> Way {
        match self {
            Self::Places(places) => Way::all(ticket.numbers_in(places)),
            Self::Any(count) => Way::any(count, numbers),
            Self::Third(third) => Way::all(numbers & THIRD_BALLS[third]),
            Self::LowestAndHighest => Way::all(
                [numbers.iter().next(), numbers.iter().last()]
                    .into_iter()
                    .flatten()
                    .collect(),
            ),
        }
    }

    /// The places of a picture, or `None` for any other kind of target.
    pub const fn places(self) -> Option<NumberSet> {
        match self {
            Self::Places(places) => Some(places),
            _ => None,
        }
    }

    /// The text that stands for it in a saved game.
    pub fn write(self, rules: HallRules) -> String {
        match self {
            Self::Places(places) => picture::write(places, rules),
            Self::Any(count) => format!("any {count}"),
            Self::Third(third) => THIRDS[third].to_owned(),
            Self::LowestAndHighest => "lowest and highest".to_owned(),
        }
    }

    pub fn read(text: &str, rules: HallRules) -> Result<Self, BadInput> {
        if text.contains('/') {
            return Ok(Self::of_picture(text, Freedom::default(), rules)?[0]);
        }
        let counts = (1..=TICKET_NUMBERS).map(Self::Any);
        let mut others = counts
            .chain([0, 1, 2].map(Self::Third))
            .chain([Self::LowestAndHighest]);
        match others.find(|target| target.write(rules) == text) {
            Some(target) if rules == HallRules::Ninety => Ok(target),
            _ => refuse!("{} is no way to win", quoted(text)),
        }
    }

    /// Its rows for display: `x` is a cell that is needed, `o` one that may count, and `*` the free centre.
    pub fn drawing(self, rules: HallRules) -> Vec<String> {
        let text = match self {
            Self::Places(places) => picture::write(places, rules),
            Self::Any(_) => ["ooooo"; 3].join("/"),
            Self::Third(third) => [(); 3]
                .map(|()| format!("{:.<9}", "...".repeat(third) + "xxx"))
                .join("/"),
            Self::LowestAndHighest => ["o.......o"; 3].join("/"),
        };
        let mut rows: Vec<String> = text.split('/').map(str::to_owned).collect();
        if rules == HallRules::SeventyFive {
            rows[2].replace_range(2..3, "*");
        }
        rows
    }
}
