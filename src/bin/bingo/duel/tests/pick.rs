//! Pick: its rules, and how well the computer plays it.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::duel::ways::hindsight;
use crate::duel::ways::pick::{Offer, choose};

fn pick(computer: Option<Level>) -> Options {
    Options {
        way: Way::Pick,
        opponent: computer.into(),
        ..Options::default()
    }
}

fn offer(game: &Game) -> Option<(Seat, [u8; 2])> {
    game.round()
        .offer()
        .map(|offer| (offer.seat, offer.balls()))
}

#[test]
fn the_turns_alternate_and_so_does_the_first_pick() {
    let mut game = Game::dealt(pick(None), 3);
    for first in [One, Two, One] {
        let mut turn = first;
        while let Some((seat, [low, high])) = offer(&game) {
            let before = game.round().called();
            assert!(seat == turn && low < high && !before.contains(low) && !before.contains(high));
            let other = (10..).find(|ball| ![low, high].contains(ball)).unwrap();
            assert_eq!(game.draw(), Err(Refusal::NotInThisGame));
            assert_eq!(game.call(other), Err(Refusal::NotOffered(other)));
            game.call(high).unwrap();
            assert_eq!(game.round().called(), before.with(high));
            turn = turn.other();
        }
        assert!(game.round().is_won());
        game.play_again();
    }
}

#[test]
fn a_ball_that_is_turned_down_goes_back_in_the_bag_and_the_last_is_simply_drawn() {
    let mut table = table(pick(None));
    table.prize = crate::duel::options::prize("blackout").unwrap();
    let mut game = Game::new(table, Dealer::new(Seed::new(1).ok(), None).unwrap());
    // 20 is on both cards, so neither is full until it is called.
    let mut offers_of_20 = 0;
    while let Some((_, [low, high])) = offer(&game) {
        offers_of_20 += usize::from(low == 20 || high == 20);
        game.call(if low == 20 { high } else { low }).unwrap();
    }
    assert!(offers_of_20 > 1 && game.round().balls().len() == 30);
    game.draw().unwrap();
    let round = game.round();
    assert_eq!(
        (round.balls()[30], round.winners(), round.odds_after(0)),
        (20, [true; 2], None)
    );
}

#[test]
fn easy_picks_blindly_normal_for_itself_and_hard_against_the_other_too() {
    let choices = |balls: &[u8], offer: [u8; 2]| {
        let cards = table(pick(None)).cards;
        let mut round = Round::new(Rules::Classic, cards, pick(None), None, One);
        round.board.balls = balls.to_vec();
        Level::ALL.map(|level| {
            choose(
                &round,
                round.called(),
                Offer {
                    seat: Two,
                    drawn: offer,
                },
                level,
            )
        })
    };
    // Player 2 has the turn, and 17 completes their diagonal.
    assert_eq!(choices(&[40, 34, 23], [11, 17]), [11, 17, 17]);
    // 33 helps player 2 a little and 11 not at all, but 33 is player 1's last corner.
    assert_eq!(choices(&[10, 14, 29], [33, 11]), [33, 33, 11]);
}

#[test]
fn skill_decides_a_game_of_pick() {
    let mut coin = Xoshiro256PlusPlus::seed_from_u64(5);
    let [easy, normal, hard] = Level::ALL.map(|level| {
        let mut outcomes = [0; 3];
        for seed in 0..1_000 {
            let mut game = Game::dealt(pick(Some(level)), seed);
            // Two games on each pair of cards, so that each player picks first in one.
            for _ in 0..2 {
                game.play(One, Move::GoOn).unwrap();
                while let Some((_, balls)) = offer(game.wait(1_500)) {
                    game.call(balls[coin.random_range(0..2)]).unwrap();
                }
                outcomes[match game.round().winners() {
                    [false, true] => 0,
                    [true, false] => 1,
                    _ => 2,
                }] += 1;
                game.play_again();
            }
        }
        outcomes
    });
    println!(
        "won, lost and shared in 2,000 against random picks: easy {easy:?}, normal {normal:?}, hard {hard:?}"
    );
    assert!(
        hard[0] >= 1_500 && hard[0] > normal[0] && normal[0] > 1_200,
        "{normal:?}, {hard:?}"
    );
    assert!(i32::abs(easy[0] - easy[1]) < 200, "{easy:?}");
}

#[test]
fn the_costliest_pick_is_the_one_that_gave_the_game_away() {
    let cards = table(pick(None)).cards;
    let mut round = Round::new(Rules::Classic, cards, pick(None), None, Two);
    let Play::Pick(mut game) = round.play.clone() else {
        panic!()
    };
    // At the last draw 33 would have won for player 1, and 17 won for player 2.
    (round.board.balls, game.passed) = (
        vec![10, 14, 29, 40, 34, 23, 35, 17],
        vec![11, 12, 11, 12, 11, 12, 11, 33],
    );
    let costliest = hindsight::costliest_pick(&round, &game, One, Level::Normal).unwrap();
    assert_eq!(
        (costliest.draw, costliest.picked, costliest.passed),
        (8, (17, 0.0), (33, 1.0))
    );

    // To take the winning ball costs nothing.
    (round.board.balls, game.passed) = (vec![10, 14, 29, 33], vec![40]);
    assert_eq!(
        hindsight::costliest_pick(&round, &game, One, Level::Normal),
        None
    );
}
