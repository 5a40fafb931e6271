//! The two-player game line by line, with no escape codes.

use std::io::{self, Write};
use std::time::Instant;

use super::outcome::warn;
use super::stdin::Lines;
use super::{ask, ask_ball};
use crate::duel::moves::Move;
use crate::duel::referee::Referee;
use crate::duel::round::Round;
use crate::duel::seat::Seat;
use crate::duel::table::{Stage, Table};
use crate::duel::told::plain::{cards, lines_line, odds_line, offer_line};
use crate::duel::told::result::{match_line, result_line};
use crate::duel::told::{call, holders};
use crate::sitting::setup::DuelSetup;
use crate::text::joined;
use crate::tui::{self, terminal::RawKeys};

pub fn play(
    DuelSetup {
        mut table,
        mut dealer,
    }: DuelSetup,
    shows_odds: bool,
) -> anyhow::Result<()> {
    let has_turns = table.options.way.nature().has_turns;
    if has_turns && shows_odds {
        warn("The odds assume random draws, so Pick has none.");
    }
    let (cards, answers) = ask::cards(
        table.cards,
        &table.names,
        table.rules,
        has_turns,
        &mut dealer,
    )?;
    // The cards are handed in by moves, before each game.
    table.stages = [Stage::AtForm; 2];
    table.cards = cards.map(Some);
    let mut referee = Referee::new(dealer);
    referee.resume(table);
    // Raw from here to the end, so that a key pressed early is not echoed or held back.
    let keys = (tui::is_attended() && !has_turns)
        .then(RawKeys::enter)
        .transpose()?;
    let mut console = Console {
        keys,
        answers,
        shows_odds,
    };
    loop {
        for seat in referee.table_for(Seat::One).own_seats() {
            referee.play(seat, Move::Ready(cards[seat]), Instant::now())?;
        }
        let table = console.play_round(&mut referee)?;
        let (Some(first_to), Some(round)) = (table.options.first_to, &table.round) else {
            return Ok(());
        };
        // If every game must be shared, as this one was, the match could never end.
        let repeats_a_shared_win =
            round.winners() == [true; 2] && (referee.replays() || round.is_always_shared());
        let is_stuck = repeats_a_shared_win && table.score.wins[0] >= first_to.get();
        if table.match_winner().is_some() || !round.is_won() || is_stuck {
            return Ok(console.say(&match_line(&table.score, first_to, &table.names))?);
        }
        console.say("")?;
    }
}

struct Console {
    /// There are none unless a person is at the terminal.
    keys: Option<RawKeys>,
    /// Where they take turns, the players answer with lines in place of keys.
    answers: Option<Lines>,
    shows_odds: bool,
}

impl Console {
    /// Plays the game at the table until it is over or the players quit, and gives the table as it then stands.
    fn play_round(&mut self, referee: &mut Referee) -> anyhow::Result<Table> {
        loop {
            let table = referee.table_for(Seat::One);
            let Some(round) = &table.round else {
                return Ok(table);
            };
            self.show(round, &table)?;
            if round.is_over() || !self.take_turn(round, &table, referee)? {
                self.say(&result_line(round, &table.names))?;
                return Ok(table);
            }
        }
    }

    /// Has the next ball called. Returns false if the players quit instead.
    fn take_turn(
        &mut self,
        round: &Round,
        table: &Table,
        referee: &mut Referee,
    ) -> anyhow::Result<bool> {
        let seen = round.balls().len();
        let Some(seat) = round.turn() else {
            let goes_on = self.wait_for_draw(round, table)?;
            if goes_on {
                referee.play(table.viewer, Move::Draw { seen }, Instant::now())?;
            }
            return Ok(goes_on);
        };
        let name = &table.names[seat];
        self.say(&round.offer().map_or_else(
            || format!("{name} calls"),
            |offer| offer_line(offer, &table.names),
        ))?;
        io::stdout().flush()?;
        let Some(input) = self.answers.as_mut().filter(|_| table.is_own(seat)) else {
            referee.play(table.viewer, Move::GoOn, Instant::now())?;
            // The computer's pauses are for a screen, so here its time comes at once.
            while let Some(due) = referee.next_tick() {
                referee.tick(due);
            }
            return Ok(true);
        };
        let Some(ball) = ask_ball::ball(round, seat, name, input)? else {
            return Ok(false);
        };
        referee.play(seat, Move::Call { ball, seen }, Instant::now())?;
        Ok(true)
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
        for (seat, name) in Seat::BOTH.into_iter().zip(names) {
            if let Some(line) = lines_line(round, seat, name) {
                self.say(&line)?;
            }
            let needs = round.needs(seat);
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
