//! How a game is likely to go, from playing it many times on its own tickets.

use bingo::{Bag, Luck, NumberSet};

use super::in_play::InPlay;
use super::marked_tickets::{MarkedTickets, called_by};
use crate::prizes::list::PrizeList;

/// Roughly the most work to do for one forecast. More tickets or prizes mean fewer simulated games.
const CLAIMS_TO_JUDGE: usize = 1_200_000;
const FEWEST_GAMES: usize = 10;
const MOST_GAMES: usize = 1_000;

pub struct Forecast {
    /// How many games were played.
    pub games: usize,
    /// The mean number of calls until every prize is won.
    pub calls: f64,
    /// The share of games in which two tickets or more win the last prize.
    pub last_tied: f64,
    /// The share of games in which any prize is shared.
    pub any_tied: f64,
    /// The share of games in which the last prize is won within its jackpot's calls.
    pub jackpot_won: f64,
}

/// Simulates games on these tickets. The series seeds the balls, so the figures are repeatable.
pub fn forecast(prizes: &PrizeList, in_play: &[InPlay]) -> Forecast {
    let tickets = MarkedTickets::of(prizes.rules(), in_play);
    let games =
        (CLAIMS_TO_JUDGE / tickets.count() / effort(prizes)).clamp(FEWEST_GAMES, MOST_GAMES);
    let mut luck = Luck::seeded(in_play.first().map(InPlay::series).unwrap_or_default());
    let (mut calls, mut last_tied, mut any_tied) = (0, 0, 0);
    let within = prizes
        .last()
        .jackpot
        .as_ref()
        .map_or(0, |jackpot| jackpot.within);
    let mut jackpot_won = 0;
    for _ in 0..games {
        let bag = Bag::shuffled(prizes.rules().balls().collect(), &mut luck);
        let wins = play(prizes, &tickets, &in_order(&bag));
        calls += wins.iter().map(|win| win.call).max().unwrap_or(0);
        last_tied += usize::from(wins.last().is_some_and(Win::is_tied));
        jackpot_won += usize::from(wins.last().is_some_and(|win| win.call <= within));
        any_tied += usize::from(wins.iter().any(Win::is_tied));
    }
    let mean = |sum: usize| sum as f64 / games as f64;
    Forecast {
        games,
        calls: mean(calls),
        last_tied: mean(last_tied),
        any_tied: mean(any_tied),
        jackpot_won: mean(jackpot_won),
    }
}

/// The relative cost of judging one ticket. A prize with many ways to win counts double.
fn effort(prizes: &PrizeList) -> usize {
    prizes
        .listed()
        .iter()
        .map(|listed| 1 + usize::from(listed.prize.targets().len() > 3))
        .sum()
}

fn in_order(bag: &Bag) -> Vec<u8> {
    let (mut balls, mut called) = (Vec::new(), NumberSet::EMPTY);
    while let Some(ball) = bag.next_after(called) {
        balls.push(ball);
        called = called.with(ball);
    }
    balls
}

struct Win {
    call: usize,
    tickets: Vec<usize>,
}

impl Win {
    const fn is_tied(&self) -> bool {
        self.tickets.len() > 1
    }
}

/// How each prize is won, if nobody misses a claim.
fn play(prizes: &PrizeList, tickets: &MarkedTickets, balls: &[u8]) -> Vec<Win> {
    let called_by = called_by(balls);
    let mut wins: Vec<Win> = Vec::new();
    for prize in prizes.indices() {
        let may_win = |ticket| {
            !prizes.indices().zip(&wins).any(|(other, win)| {
                prizes.are_namesakes(other, prize) && win.tickets.contains(&ticket)
            })
        };
        let (call, first) = tickets.first_done(
            &prizes[prize].prize,
            &called_by,
            0..tickets.count(),
            may_win,
        );
        wins.push(Win {
            call,
            tickets: first,
        });
    }
    wins
}

#[cfg(test)]
mod tests {
    use bingo::Seed;

    use super::*;
    use crate::formats::runs::Runs;
    use crate::tickets::HallRules;

    fn on_one_strip(prizes: &str) -> Forecast {
        let strip = InPlay::new(Seed::new(7).unwrap(), Runs::counting(1, 1)).unwrap();
        forecast(
            &PrizeList::parse(prizes, HallRules::Ninety).unwrap(),
            &[strip],
        )
    }

    #[test]
    fn a_strip_s_first_house_comes_when_the_closed_form_says() {
        // The chance of no house after n calls, by inclusion and exclusion over six disjoint tickets.
        let all_out = |tickets: i32, calls: i32| {
            (0..15 * tickets)
                .map(|k| f64::from((calls - k).max(0)) / f64::from(90 - k))
                .product::<f64>()
        };
        let none = |calls| {
            (0..)
                .zip([1.0, -6.0, 15.0, -20.0, 15.0, -6.0, 1.0])
                .map(|(tickets, ways)| ways * all_out(tickets, calls))
                .sum::<f64>()
        };
        let expected: f64 = (0..90).map(none).sum();
        let forecast = on_one_strip("house");
        assert!(
            (forecast.calls - expected).abs() < 0.6,
            "{} {expected}",
            forecast.calls
        );
        assert_eq!(forecast.any_tied, 0.0);
    }

    #[test]
    fn six_houses_on_a_strip_take_every_ball() {
        assert_eq!(on_one_strip(&["house"; 6].join(",")).calls, 90.0);
    }
}
