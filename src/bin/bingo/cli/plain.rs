//! The two-player game line by line, with no escape codes.

use std::io::{self, Write};

use super::outcome::warn;
use super::stdin::Lines;
use super::{ask, ask_pick};
use crate::duel::options::PlayMode;
use crate::duel::round::Round;
use crate::duel::setup::DuelSetup;
use crate::duel::table::Table;
use crate::duel::wording::{call, cards, holders, match_line, odds_line, offer_line, result_line};
use crate::text::joined;
use crate::tui::{self, terminal::RawKeys};

pub fn play(
    DuelSetup {
        mut table,
        rules,
        mut dealer,
    }: DuelSetup,
    shows_odds: bool,
) -> anyhow::Result<()> {
    let is_pick = table.options().mode == PlayMode::Pick;
    if is_pick && shows_odds {
        warn("The odds assume random draws, so Pick has none.");
    }
    let (both, picks) = ask::cards(table.cards(), &table.names, rules, is_pick, &mut dealer)?;
    for (player, card) in both.into_iter().enumerate() {
        table.set_card(player, card);
    }
    // Raw from here to the end, so that a key pressed early is not echoed or held back.
    let keys = (tui::is_attended() && !is_pick)
        .then(RawKeys::enter)
        .transpose()?;
    let mut console = Console {
        keys,
        picks,
        shows_odds,
    };
    loop {
        table.start_round(&mut dealer);
        console.play_round(&mut table)?;
        let (Some(first_to), Some(round)) = (table.options().first_to, table.round()) else {
            return Ok(());
        };
        // If every game must be shared, as this one was, the match could never end.
        let repeats_a_shared_win =
            round.winners() == [true; 2] && (dealer.replays() || round.is_always_shared());
        let is_stuck = repeats_a_shared_win && table.score().wins[0] >= first_to;
        if table.match_winner().is_some() || !round.is_won() || is_stuck {
            return Ok(console.say(&match_line(table.score(), first_to, &table.names))?);
        }
        console.say("")?;
    }
}

struct Console {
    /// There are none unless a person is at the terminal.
    keys: Option<RawKeys>,
    /// In Pick, the players answer with lines in place of keys.
    picks: Option<Lines>,
    shows_odds: bool,
}

impl Console {
    /// Plays the game at the table until it is over, or the players quit.
    fn play_round(&mut self, table: &mut Table) -> anyhow::Result<()> {
        while let Some(round) = table.round() {
            self.show(round, table)?;
            if let Some(ball) = self.ask_for_pick(round, table)? {
                table.pick(ball);
            } else if !round.is_over()
                && round.offer().is_none()
                && self.wait_for_draw(round, table)?
            {
                table.draw();
            } else {
                return Ok(self.say(&result_line(round, &table.names))?);
            }
        }
        Ok(())
    }

    /// The ball that is picked, if there is an offer and the players do not quit instead.
    fn ask_for_pick(&mut self, round: &Round, table: &Table) -> anyhow::Result<Option<u8>> {
        let Some(offer) = round.offer() else {
            return Ok(None);
        };
        self.say(&offer_line(offer, &table.names))?;
        io::stdout().flush()?;
        match (table.computers_pick(), &mut self.picks) {
            (None, Some(input)) => {
                ask_pick::pick(offer, &table.names[offer.player], round.rules(), input)
            }
            (ball, _) => Ok(ball),
        }
    }

    /// The last ball, the cards, and what each needs.
    fn show(&self, round: &Round, Table { names, .. }: &Table) -> io::Result<()> {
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
    fn wait_for_draw(&mut self, round: &Round, table: &Table) -> io::Result<bool> {
        if self.shows_odds
            && let Some(odds) = round.odds_after(round.balls().len())
        {
            self.say(&odds_line(&odds, &table.names))?;
        }
        if self.keys.is_some() {
            self.say("Press any key to draw, or q to quit.")?;
        }
        self.keys.as_mut().map_or(Ok(true), RawKeys::wait)
    }

    fn say(&self, text: &str) -> io::Result<()> {
        let line_end = if self.keys.is_some() { "\r\n" } else { "\n" };
        io::stdout().write_all(format!("{text}\n").replace('\n', line_end).as_bytes())
    }
}
