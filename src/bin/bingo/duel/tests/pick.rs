//! Pick: its rules, and how well the computer plays it.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

fn pick(computer: Option<Level>) -> Options {
    Options {
        mode: PlayMode::Pick,
        computer,
        ..Options::default()
    }
}

fn offer(table: &Table) -> Option<(usize, [u8; 2])> {
    table
        .round()?
        .offer()
        .map(|offer| (offer.player, offer.balls()))
}

#[test]
fn the_turns_alternate_and_so_does_the_first_pick() {
    let (mut table, mut dealer) = dealt(pick(None), 3);
    for first in [0, 1, 0] {
        // A game that is given up changes nothing.
        table.start_round(&mut dealer);
        table.start_round(&mut dealer);
        let mut turn = first;
        while let Some((player, [low, high])) = offer(&table) {
            let before = table.round().unwrap().called();
            assert!(
                player == turn && low < high && !before.contains(low) && !before.contains(high)
            );
            table.draw();
            table.pick((10..).find(|ball| ![low, high].contains(ball)).unwrap());
            table.pick(high);
            assert_eq!(table.round().unwrap().called(), before.with(high));
            turn = 1 - turn;
        }
        assert!(table.round().unwrap().is_won());
    }
}

#[test]
fn a_ball_that_is_turned_down_goes_back_in_the_bag_and_the_last_is_simply_drawn() {
    let mut table = table(pick(None));
    table.set_prize(crate::duel::options::prize("blackout").unwrap());
    table.start_round(&mut Dealer::new(Seed::new(1).ok(), None).unwrap());
    // 20 is on both cards, so neither is full until it is called.
    let mut offers_of_20 = 0;
    while let Some((_, [low, high])) = offer(&table) {
        offers_of_20 += usize::from(low == 20 || high == 20);
        table.pick(if low == 20 { high } else { low });
    }
    assert!(offers_of_20 > 1 && table.round().unwrap().balls().len() == 30);
    table.draw();
    let round = table.round().unwrap();
    assert_eq!(
        (round.balls()[30], round.winners(), round.odds_after(0)),
        (20, [true; 2], None)
    );
}

#[test]
fn easy_picks_blindly_normal_for_itself_and_hard_against_the_other_too() {
    let choices = |balls: &[u8], offer: [u8; 2]| {
        let mut table = table(pick(None));
        table.start_round(&mut Dealer::new(None, None).unwrap());
        let round = table.round.as_mut().unwrap();
        round.restore(balls, Default::default()).unwrap();
        round.restore_offer(offer).unwrap();
        Level::ALL.map(|level| round.choice_at(level).unwrap())
    };
    // It is player 2's turn. 17 completes their diagonal.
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
            let (mut table, mut dealer) = dealt(pick(Some(level)), seed);
            // Two games on each pair of cards, so that each player picks first in one.
            for _ in 0..2 {
                while let Some((_, balls)) = offer(&table) {
                    table.pick(
                        table
                            .computers_pick()
                            .unwrap_or(balls[coin.random_range(0..2)]),
                    );
                }
                outcomes[match table.round().unwrap().winners() {
                    [false, true] => 0,
                    [true, false] => 1,
                    _ => 2,
                }] += 1;
                table.start_round(&mut dealer);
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
