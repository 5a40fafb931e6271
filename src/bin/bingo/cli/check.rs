use bingo::Verdict;

use super::outcome::{Outcome, finish};
use super::values::parse_or_load;
use crate::bad_input::{BadInput, Within};
use crate::formats::balls;
use crate::formats::strips::boxed;
use crate::prizes::list::parse_one;
use crate::prizes::prize::explain;
use crate::text::quoted;
use crate::tickets::{HallRules, Id};

/// Show a ticket, and judge its claim
#[derive(clap::Args)]
#[command(
    after_help = "The first word is the verdict: Valid, Late or Incomplete. The exit code is 0 only for Valid.\n\n\
    Examples:\n  bingo check 000007-003-1-10\n  bingo check 000007-003-1-10 --calls 1,22,51,60,72 --prize line"
)]
pub struct Args {
    /// The ticket's whole ID, with any separators or none
    #[arg(required = true)]
    id: Vec<String>,

    /// The balls in the order called, or @FILE
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    calls: Option<String>,

    /// The prize claimed: a name from bingo prizes, or NAME=PICTURE [default: house, or line for a 75-ball card]
    #[arg(long)]
    prize: Option<String>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let typed = self.id.join(" ");
        let id = Id::parse(&typed, None)
            .map_err(|error| BadInput::from(error).within(quoted(&typed)))?;
        let rules = id.rules();
        let usual = if rules == HallRules::Ninety {
            "house"
        } else {
            "line"
        };
        let prize = parse_one(self.prize.as_deref().unwrap_or(usual), rules).within("--prize")?;
        let calls = self
            .calls
            .map(|list| parse_or_load(&list, |text| balls::calls(text, rules)));
        let calls = calls.transpose().within("--calls")?;

        let (face, mut text) = (id.face(), Vec::new());
        let mut is_refused = false;
        if let Some(calls) = &calls {
            let verdict = prize.judge(&face.places(), calls);
            let (word, reason) = explain(verdict, calls);
            text.extend(format!("{word} for {}: {reason}\n", prize.title()).bytes());
            is_refused = verdict != Verdict::Valid;
        }
        boxed(
            id,
            &face,
            |number| calls.iter().flatten().any(|&ball| ball == number),
            &mut text,
        )?;
        let shown = finish(text);
        // The exit code gives the verdict even if the pipe is closed.
        if is_refused {
            Ok(Outcome::CheckFails)
        } else {
            shown
        }
    }
}
