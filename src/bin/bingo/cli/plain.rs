//! The two-player game line by line, with no escape codes.

use std::io::{self, Write};

use super::ask;
use crate::duel::matchup::Matchup;
use crate::duel::round::Round;
use crate::duel::setup::DuelSetup;
use crate::duel::wording::{call, cards, holders, match_line, odds_line, result_line};
use crate::text::joined;
use crate::tui::{self, terminal::RawKeys};

pub fn play(
    DuelSetup {
        mut matchup,
        rules,
        mut dealer,
    }: DuelSetup,
    shows_odds: bool,
) -> anyhow::Result<()> {
    let both = ask::cards(matchup.cards(), &matchup.names, rules, &mut dealer)?;
    for (player, card) in both.into_iter().enumerate() {
        matchup.set_card(player, card);
    }
    // Raw from here to the end, so that a key pressed early is not echoed or held back.
    let keys = tui::is_attended().then(RawKeys::enter).transpose()?;
    let console = Console { keys, shows_odds };
    loop {
        matchup.start_round(&mut dealer);
        console.play_round(&mut matchup)?;
        let (Some(first_to), Some(round)) = (matchup.options().first_to, matchup.round()) else {
            return Ok(());
        };
        // If every game must be shared, as this one was, the match could never end.
        let repeats_a_shared_win =
            round.winners() == [true; 2] && (dealer.replays() || round.is_always_shared());
        let is_stuck = repeats_a_shared_win && matchup.score().wins[0] >= first_to;
        if matchup.match_winner().is_some() || !round.is_won() || is_stuck {
            return Ok(console.say(&match_line(matchup.score(), first_to, &matchup.names))?);
        }
        console.say("")?;
    }
}

struct Console {
    /// There are none unless a person is at the terminal.
    keys: Option<RawKeys>,
    shows_odds: bool,
}

impl Console {
    /// Plays the game at the table until it is over, or the players quit.
    fn play_round(&self, matchup: &mut Matchup) -> io::Result<()> {
        while let Some(round) = matchup.round() {
            self.show(round, matchup)?;
            if round.is_over() || !self.wait_for_draw(round, matchup)? {
                return self.say(&result_line(round, &matchup.names));
            }
            matchup.draw();
        }
        Ok(())
    }

    /// The last ball, the cards, and what each needs.
    fn show(&self, round: &Round, Matchup { names, .. }: &Matchup) -> io::Result<()> {
        if let Some(&ball) = round.balls().last() {
            let (draw, called) = (round.balls().len(), call(round.rules(), ball));
            self.say(&format!(
                "Draw {draw}: {called}, {}",
                holders(round, ball, names)
            ))?;
        }
        self.say(&cards(round, names))?;
        for (player, name) in names.iter().enumerate() {
            let needs = round.needs(player);
            if !needs.is_empty() && !round.is_won() {
                self.say(&format!("{name} needs {}", joined(needs.iter(), " or ")))?;
            }
        }
        Ok(())
    }

    /// Returns false if the players quit instead.
    fn wait_for_draw(&self, round: &Round, matchup: &Matchup) -> io::Result<bool> {
        if self.shows_odds
            && let Some(odds) = round.odds_after(round.balls().len())
        {
            self.say(&odds_line(&odds, &matchup.names))?;
        }
        let Some(keys) = &self.keys else {
            return Ok(true);
        };
        self.say("Press any key to draw, or q to quit.")?;
        keys.wait()
    }

    fn say(&self, text: &str) -> io::Result<()> {
        let line_end = if self.keys.is_some() { "\r\n" } else { "\n" };
        io::stdout().write_all(format!("{text}\n").replace('\n', line_end).as_bytes())
    }
}
