//! The rules of a match, and what the tests of each way to play share.

mod pick;
mod race;
mod rivalry;

use bingo::{Card, Draft, NumberSet, Rules, Seed};

use super::dealer::Dealer;
use super::options::{Level, Options, PlayMode, USUAL_PACE};
use super::round::Round;
use super::table::Table;

/// Balls that win for player 1, for player 2 and for both, on the cards of [`matchup`].
const FIRST: &[u8] = &[10, 14, 29, 33];
const SECOND: &[u8] = &[40, 34, 23, 17];
const BOTH: &[u8] = &[10, 14, 29, 35, 34, 32, 31, 33];

/// Player 1 holds 10 to 33 in order, and player 2 holds 40 down to 17.
fn table(options: Options) -> Table {
    let card = |number: fn(u8) -> u8| {
        Card::new(
            Rules::Classic,
            std::array::from_fn(|index| number(index as u8)),
        )
        .unwrap()
    };
    let mut table = Table::default();
    table.set_options(options);
    table.set_card(0, card(|index| 10 + index));
    table.set_card(1, card(|index| 40 - index));
    table
}

/// A first game on random cards, all of it settled by the `seed`.
fn dealt(options: Options, seed: u64) -> (Table, Dealer) {
    let mut dealer = Dealer::new(Seed::new(seed).ok(), None).unwrap();
    let mut table = Table::default();
    table.set_options(options);
    (0..2).for_each(|player| table.set_card(player, dealer.fill(Draft::new(Rules::Classic))));
    table.start_round(&mut dealer);
    (table, dealer)
}

fn play(table: &mut Table, balls: &[u8]) {
    table.start_round(&mut Dealer::new(None, Some(balls.to_vec())).unwrap());
    // One draw too many, which must not count the win again.
    (0..=balls.len()).for_each(|_| table.draw());
}

#[test]
fn a_shared_win_counts_for_both_and_the_match_goes_on_while_they_are_level() {
    let mut table = table(Options {
        first_to: Some(2),
        ..Options::default()
    });
    for (balls, wins, winner) in [
        (FIRST, [1, 0], None),
        (&[10, 11][..], [1, 0], None),
        (SECOND, [1, 1], None),
        (BOTH, [2, 2], None),
        (BOTH, [3, 3], None),
        (SECOND, [3, 4], Some(1)),
        // The next match.
        (FIRST, [1, 0], None),
        (BOTH, [2, 1], Some(0)),
    ] {
        play(&mut table, balls);
        assert_eq!((table.score().wins, table.match_winner()), (wins, winner));
    }
    let games = Vec::from_iter(
        table
            .score()
            .games
            .iter()
            .map(|game| (game.draws, game.won_with.each_ref().map(Option::as_deref))),
    );
    assert_eq!(
        games,
        [
            (4, [Some("four corners"), None]),
            (8, [Some("four corners"), Some("row 2")])
        ]
    );
}

#[test]
fn the_score_outlives_a_change_of_options_unless_the_contest_is_another() {
    let to_three = Options {
        first_to: Some(3),
        ..Options::default()
    };
    for (before, after, wins) in [
        (
            to_three,
            Options {
                first_to: Some(5),
                mode: PlayMode::Race,
                ..to_three
            },
            [1, 0],
        ),
        (to_three, Options::default(), [1, 0]),
        (Options::default(), to_three, [0, 0]),
        (
            to_three,
            Options {
                computer: Some(Level::Easy),
                ..to_three
            },
            [0, 0],
        ),
    ] {
        let mut table = table(before);
        play(&mut table, FIRST);
        table.set_options(after);
        assert_eq!(table.score().wins, wins, "{after:?}");
    }
}

#[test]
fn a_classic_round_agrees_with_the_librarys_duel_after_every_ball() {
    for (seed, rules) in (0..12).zip([Rules::Classic, Rules::SeventyFive].into_iter().cycle()) {
        let mut dealer = Dealer::new(Seed::new(seed).ok(), None).unwrap();
        let cards = [(); 2].map(|()| dealer.fill(Draft::new(rules)));
        let mut duel = bingo::Duel::new(cards).unwrap();
        let mut round = Round::new(&duel, Options::default(), None, 0, &mut dealer);
        while !round.is_over() {
            duel.play(round.draw().unwrap()).unwrap();
            assert_eq!(round.winners(), duel.winners());
            assert_eq!(
                [0, 1].map(|player| round.needs(player)),
                cards.map(|card| card.needs(duel.called()))
            );
            assert_eq!(round.odds_after(duel.balls().len()), Some(duel.odds()));
        }
    }
}
