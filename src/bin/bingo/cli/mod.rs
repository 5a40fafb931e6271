//! The command line: one file a command.

mod ask;
mod ask_ball;
mod audit;
mod card;
mod check;
mod duel;
mod hall;
mod join;
mod outcome;
mod picture_folder;
mod plain;
mod plan;
mod plan_forecast;
mod print;
mod prizes;
mod shell;
mod stdin;
mod strips;
mod values;

use std::process::ExitCode;

use clap::builder::FalseyValueParser;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::outcome::{Outcome, warn};
use crate::tui::{self, Extras, Start};

pub const BAD_INPUT: u8 = 2;

/// Bingo in the terminal: a two-player game, seeded cards, Bingo90 strips, and a hall to call them in
#[derive(Parser)]
#[command(
    name = "bingo",
    version,
    max_term_width = 100,
    after_help = "With no command, it opens the home screen.\n\n\
        Examples:\n  bingo\n  bingo card 12\n  bingo strips --view\n  \
        bingo print -o tickets.pdf --count 40\n  bingo help hall"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// Leave out the sparks and the confetti
    #[arg(long, global = true, env = "BINGO_NO_ANIMATION", hide_env_values = true, value_parser = FalseyValueParser::new(), display_order = 100)]
    no_animation: bool,

    /// Leave the mouse to the terminal, for selecting text
    #[arg(long, global = true, env = "BINGO_NO_MOUSE", hide_env_values = true, value_parser = FalseyValueParser::new(), display_order = 101)]
    no_mouse: bool,
}

#[derive(Subcommand)]
enum Command {
    Duel(duel::Args),
    Join(join::Args),
    Card(card::Args),
    Strips(strips::Args),
    Hall(hall::Args),
    Check(check::Args),
    Print(print::Args),
    Plan(plan::Args),
    Prizes(prizes::Args),
    Audit(audit::Args),
    Completions(shell::Completions),
    Man(shell::Man),
    #[command(visible_alias = "licenses")]
    Licences(shell::Licences),
}

fn command() -> clap::Command {
    // So that -1 is refused as a number out of range, and not as an unknown flag.
    Cli::command().mut_subcommands(|command| command.allow_negative_numbers(true))
}

pub fn run() -> anyhow::Result<ExitCode> {
    let cli = match command()
        .try_get_matches()
        .and_then(|matches| Cli::from_arg_matches(&matches))
    {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => return Ok(help.print().map(|()| ExitCode::SUCCESS)?),
        Err(error) => {
            // The error quotes what was typed, which may hold escape codes.
            for line in error.to_string().lines() {
                warn(line);
            }
            return Ok(BAD_INPUT.into());
        }
    };
    let outcome = match cli.command {
        None if tui::is_possible() => Start::default().into(),
        None => duel::Args::default().run()?,
        Some(Command::Duel(args)) => args.run()?,
        Some(Command::Join(args)) => args.run()?,
        Some(Command::Card(args)) => args.run()?,
        Some(Command::Strips(args)) => args.run()?,
        Some(Command::Hall(args)) => args.run()?,
        Some(Command::Check(args)) => args.run()?,
        Some(Command::Print(args)) => args.run()?,
        Some(Command::Plan(args)) => args.run()?,
        Some(Command::Prizes(args)) => args.run()?,
        Some(Command::Audit(args)) => args.run()?,
        Some(Command::Completions(args)) => args.run(command())?,
        Some(Command::Man(args)) => args.run(command())?,
        Some(Command::Licences(args)) => args.run()?,
    };
    match outcome {
        Outcome::Done => Ok(ExitCode::SUCCESS),
        Outcome::CheckFails => Ok(ExitCode::FAILURE),
        Outcome::Screen(start) => {
            let extras = Extras {
                motion: !cli.no_animation,
                mouse: !cli.no_mouse,
            };
            tui::run(*start, extras).map(|()| ExitCode::SUCCESS)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_examples_that_parse() {
        command().debug_assert();
        for subcommand in command().get_subcommands() {
            let help = subcommand.get_after_help().unwrap().to_string();
            let examples: Vec<&str> = help
                .lines()
                .filter(|line| line.starts_with("  bingo "))
                .collect();
            assert!(!examples.is_empty(), "{subcommand}");
            for example in examples {
                let words = example.split(['|', '>']).next().unwrap().split_whitespace();
                assert_eq!(
                    command()
                        .try_get_matches_from(words)
                        .unwrap()
                        .subcommand_name(),
                    Some(subcommand.get_name())
                );
            }
        }
    }
}
