//! Five lines: its rules, what it hides, and how well the computer plays it.

use super::*;
use crate::duel::memory::sent::SentTable;
use crate::duel::ways::five_lines::choose;

fn five_lines(opponent: Opponent) -> Options {
    Options {
        way: Way::FiveLines,
        opponent,
        ..Options::default()
    }
}

/// Counts a card's whole lines from its grid alone.
pub fn count_lines(card: Card, called: &[u8]) -> usize {
    let rows = card.rows();
    let is_whole = |cell: &dyn Fn(usize) -> u8| {
        (0..5).all(|step| cell(step) == 0 || called.contains(&cell(step)))
    };
    let straight = (0..5).map(|at| {
        usize::from(is_whole(&|step| rows[at][step]))
            + usize::from(is_whole(&|step| rows[step][at]))
    });
    straight.sum::<usize>()
        + usize::from(is_whole(&|step| rows[step][step]))
        + usize::from(is_whole(&|step| rows[step][4 - step]))
}

/// Plays a game between two levels, each of which sees only its own card.
fn play_out(game: &mut Game, levels: [Level; 2], seed: u64) {
    while let Some(seat) = game.round().turn() {
        let mut seen = game.round().clone();
        seen.hide_from(seat, true);
        let seed = Seed::new(seed * 2 + seat as u64).unwrap();
        game.call(choose(&seen, seat, levels[seat], seed).unwrap())
            .unwrap();
    }
}

#[test]
fn the_first_with_five_lines_wins_and_the_first_call_alternates() {
    let mut shared = 0;
    for seed in 0..40 {
        let mut game = Game::dealt(five_lines(Opponent::Here), seed);
        for first in [One, Two, One] {
            assert_eq!(game.round().turn(), Some(first));
            play_out(&mut game, [Level::Easy, Level::Normal], seed);
            let (cards, balls) = (game.table().cards.map(Option::unwrap), game.round().balls());
            let lines = |calls: usize| cards.map(|card| count_lines(card, &balls[..calls]));
            assert!(lines(balls.len() - 1).iter().all(|&lines| lines < 5));
            assert_eq!(
                game.round().winners(),
                lines(balls.len()).map(|lines| lines >= 5)
            );
            assert_eq!(
                Seat::BOTH.map(|seat| game.round().lines(seat)),
                lines(balls.len())
            );
            shared += usize::from(game.round().winners() == [true; 2]);
            game.play_again();
        }
    }
    assert!(shared > 0);
}

#[test]
fn a_call_is_an_uncalled_number_of_ones_own_card_in_ones_own_turn() {
    let mut game = Game::new(
        table(five_lines(Opponent::Here)),
        Dealer::new(None, None).unwrap(),
    );
    assert_eq!(game.call(40), Err(Refusal::NotOnCard(40)));
    assert_eq!(game.call(0), Err(Refusal::NotOnCard(0)));
    assert_eq!(game.draw(), Err(Refusal::NotInThisGame));
    assert_eq!(game.call(20), Ok(()));
    assert_eq!(
        game.play(One, Move::Call { ball: 21, seen: 1 }),
        Err(Refusal::NotYourTurn)
    );
    assert_eq!(game.call(20), Err(Refusal::CalledAlready(20)));
}

#[test]
fn a_rivals_card_is_hidden_until_the_game_ends() {
    // The other card differs, but has the same numbers and as many lines.
    let hidden = |swap: usize| {
        let mut numbers: [u8; 24] = std::array::from_fn(|index| 10 + index as u8);
        numbers.swap(20, swap);
        let mut table = table(five_lines(Opponent::Guest));
        table.hand_in(One, Card::new(Rules::Classic, numbers).unwrap());
        let mut game = Game::new(table, Dealer::new(None, None).unwrap());
        let sent = |game: &Game| {
            let mut table = game.referee.table_for(Two);
            table.round.iter_mut().for_each(|round| round.id = None);
            serde_json::to_string(&SentTable::of(&table, game.now)).unwrap()
        };
        let mut all = sent(&game);
        game.referee
            .set_presence(crate::duel::table::Presence::Here, game.now);
        for ball in [10, 40, 11, 39, 12, 38, 13, 37, 14] {
            game.call(ball).unwrap();
            all += &sent(&game);
        }
        let seen = SentTable::of(&game.referee.table_for(Two), game.now)
            .read(game.now)
            .unwrap()
            .round
            .unwrap();
        assert_eq!((seen.cards()[One], seen.lines(One)), (None, 1));
        play_out(&mut game, [Level::Hard; 2], 1);
        assert!(game.referee.table_for(Two).round.unwrap().cards()[One].is_some());
        all
    };
    assert_eq!(hidden(21), hidden(23));
}

#[test]
fn the_computer_takes_a_card_that_has_not_been_seen_for_each_game() {
    let mut game = Game::dealt(five_lines(Opponent::Computer(Level::Easy)), 1);
    let before = game.table().cards;
    play_out(&mut game, [Level::Hard; 2], 1);
    game.play_again();
    assert!(game.table().cards[One] == before[One] && game.table().cards[Two] != before[Two]);
}

#[test]
fn skill_decides_a_game_of_five_lines() {
    let against = |levels: [Level; 2]| {
        let mut outcomes = [0; 3];
        for seed in 0..500 {
            let mut game = Game::dealt(five_lines(Opponent::Here), seed);
            // Each calls first in one of two games.
            for _ in 0..2 {
                play_out(&mut game, levels, seed);
                outcomes[Seat::only(game.round().winners()).map_or(2, |seat| seat as usize)] += 1;
                game.play_again();
            }
        }
        outcomes
    };
    let [normal, hard, both] = [
        [Level::Normal, Level::Easy],
        [Level::Hard, Level::Easy],
        [Level::Hard, Level::Normal],
    ]
    .map(against);
    println!(
        "won, lost and shared in 1,000 games of Five lines: normal {normal:?} and hard {hard:?} against random calls, hard {both:?} against normal"
    );
    assert!(
        normal[0] > 800 && hard[0] >= 900 && both[0] > both[1] + 100,
        "{normal:?} {hard:?} {both:?}"
    );
}
