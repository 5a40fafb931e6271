use bingo::{Prize, TicketId, Verdict};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::outcome::{Outcome, finish};
use super::values::parse_or_load;
use crate::bad_input::BadInput;
use crate::formats::balls;
use crate::formats::strips::boxed;
use crate::hall::prizes;
use crate::hall::setup::BALLS;
use crate::text::quoted;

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

    /// The prize claimed
    #[arg(long, default_value = "house", ignore_case = true, value_parser = prize_names())]
    prize: Prize,
}

fn prize_names() -> impl TypedValueParser<Value = Prize> {
    PossibleValuesParser::new(Prize::all().map(Prize::name))
        .try_map(|name| Prize::named(&name).ok_or("there is no such prize"))
}

impl Args {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let typed = self.id.join(" ");
        let id: TicketId = typed
            .parse()
            .map_err(|error| BadInput::from(error).within(quoted(&typed)))?;
        let calls = self
            .calls
            .map(|list| parse_or_load(&list, |text| balls::calls(text, BALLS)))
            .transpose()
            .map_err(|error| error.within("--calls"))?;

        let (ticket, mut text) = (id.ticket(), Vec::new());
        let mut is_refused = false;
        if let Some(calls) = &calls {
            let verdict = self.prize.judge(&ticket, calls);
            let (word, reason) = prizes::explain(verdict, calls);
            text.extend(format!("{word} for {}: {reason}\n", self.prize).bytes());
            is_refused = verdict != Verdict::Valid;
        }
        boxed(
            id,
            &ticket,
            |number| calls.iter().flatten().any(|&ball| ball == number),
            &mut text,
        )?;
        let shown = finish(text);
        // The exit code gives the verdict even if the pipe is closed.
        if is_refused {
            Ok(Outcome::ClaimFails)
        } else {
            shown
        }
    }
}
