use bingo::{Seed, generate_card};

use super::outcome::{Outcome, finish};
use crate::formats::numbers;
use crate::tui::{self, Start};

/// Print the 3x9 card that a seed stands for
#[derive(clap::Args)]
#[command(
    after_help = "The formula repeats every 90 seeds. For many different tickets, use bingo strips.\n\n\
    Examples:\n  bingo card 12\n  bingo card 12 --view"
)]
pub struct Args {
    /// From 0 to 1,000,000,000
    #[arg(value_parser = numbers::seed, required_unless_present = "view")]
    seed: Option<Seed>,

    /// Open it on screen
    #[arg(long)]
    view: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let seed = self.seed.unwrap_or_default();
        if self.view {
            tui::require("leave out --view")?;
            return Ok(Start {
                card: Some(seed),
                ..Start::default()
            }
            .into());
        }
        finish(generate_card(seed.get().into())?.join("\n") + "\n")
    }
}
