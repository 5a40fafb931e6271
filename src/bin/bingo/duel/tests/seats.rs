//! The game through its seats alone: a table comes out, and a move goes in.

use super::*;
use crate::duel::table::Stage;

/// What a simple player does who is shown this `table`.
pub fn next_move(table: &Table, card: Card) -> Option<Move> {
    let seat = table.viewer;
    let Some(round) = table.round_under_way() else {
        return (table.stages[seat] != Stage::Ready).then_some(Move::Ready(card));
    };
    let seen = round.balls().len();
    if round.is_paused() {
        return Some(Move::GoOn);
    }
    match (round.turn(), round.race()) {
        (Some(turn), _) if turn != seat => None,
        (Some(_), _) => Some(Move::Call {
            ball: round
                .uncalled()
                .iter()
                .find(|&ball| round.check_call(seat, ball).is_ok())?,
            seen,
        }),
        (None, Some(_)) => round.unmarked(seat).iter().next().map(Move::Mark),
        (None, None) => Some(Move::Draw { seen }),
    }
}

#[test]
fn a_whole_match_of_each_way_is_played_and_counted() {
    for way in Way::ALL {
        for opponent in [Opponent::Here, Opponent::Computer(Level::Hard)] {
            let options = Options {
                first_to: first_to(3),
                way,
                opponent,
                ..Options::default()
            };
            let mut game = Game::dealt(options, 11);
            let (cards, people) = (
                game.table().cards.map(Option::unwrap),
                game.table().own_seats(),
            );
            let mut wins = [0; 2];
            for &seat in people.iter().cycle().take(20_000) {
                let was_over = game.round().is_over();
                if let Some(made) = next_move(&game.referee.table_for(seat), cards[seat]) {
                    game.play(seat, made).unwrap();
                }
                if !was_over || game.table().round_under_way().is_some() {
                    // The library's own patterns, or a separate count of lines, say who has won.
                    let round = game.wait(700).round();
                    for seat in Seat::BOTH {
                        let card = round.cards()[seat].unwrap();
                        wins[seat] += u32::from(match way {
                            Way::FiveLines => five_lines::count_lines(card, round.balls()) >= 5,
                            _ => !card.wins(round.marked(seat)).is_empty(),
                        });
                    }
                }
                if game.table().match_winner().is_some() {
                    break;
                }
            }
            let winner = game.table().match_winner().expect("the match ends");
            let record = game
                .referee
                .records
                .between(&game.table().record_names())
                .unwrap();
            assert!(
                wins[winner] >= 3 && wins[winner] > wins[winner.other()],
                "{options:?}"
            );
            assert_eq!(game.table().score.wins, wins, "{options:?}");
            assert_eq!(
                record.each_ref().map(|rival| rival.games.total()),
                wins.map(u64::from)
            );
            assert_eq!(record[winner].matches.total(), 1);
        }
    }
}

#[test]
fn the_table_is_the_same_whatever_is_still_in_the_bag() {
    for way in [Way::Classic, Way::Race] {
        let now = Instant::now();
        let [one, other] = [[10, 40, 11, 12, 13], [10, 40, 35, 21, 22]].map(|balls| {
            let options = Options {
                way,
                ..Options::default()
            };
            let dealer = Dealer::new(None, Some(balls.to_vec())).unwrap();
            let mut game = Game {
                now,
                ..Game::new(table(options), dealer)
            };
            let _ = game.play(One, Move::GoOn);
            while game.round().balls().len() < 2 {
                let _ = game.wait(1_000).draw();
            }
            Seat::BOTH.map(|seat| game.referee.table_for(seat))
        });
        assert_eq!(one, other);
    }
}

#[test]
fn a_move_out_of_turn_or_out_of_date_changes_nothing() {
    let mut game = Game::dealt(
        Options {
            way: Way::Pick,
            ..Options::default()
        },
        3,
    );
    let (before, [ball, _]) = (game.table().clone(), game.round().offer().unwrap().balls());
    for (seat, made, refusal) in [
        (Two, Move::Call { ball, seen: 0 }, Refusal::NotYourTurn),
        (Two, Move::Point(ball), Refusal::NotYourTurn),
        (One, Move::Call { ball, seen: 1 }, Refusal::Stale),
        (One, Move::TakeBackCard, Refusal::GameUnderWay),
        (
            One,
            Move::Ready(before.cards[Two].unwrap()),
            Refusal::GameUnderWay,
        ),
        (
            One,
            Move::SetRules(Rules::SeventyFive),
            Refusal::GameUnderWay,
        ),
    ] {
        assert_eq!(game.play(seat, made), Err(refusal));
        assert_eq!(game.table(), &before);
    }
    let mut game = Game::dealt(Options::default(), 3);
    let draws = Seat::BOTH.map(|seat| game.play(seat, Move::Draw { seen: 0 }));
    assert_eq!(draws, [Ok(()), Err(Refusal::Stale)]);
}

#[test]
fn only_the_inviter_chooses_the_options_and_the_cards() {
    let options = Options {
        opponent: Opponent::Guest,
        ..Options::default()
    };
    let mut game = Game::waiting(table(options));
    for made in [
        Move::SetOptions(Options::default(), None),
        Move::SetRules(Rules::SeventyFive),
    ] {
        assert_eq!(game.play(Two, made), Err(Refusal::NotYourChoice));
    }
    assert_eq!(game.play(One, Move::SetRules(Rules::SeventyFive)), Ok(()));
}

#[test]
fn every_move_that_is_open_is_taken_and_some_seat_always_has_one() {
    for way in Way::ALL {
        let mut game = Game::dealt(
            Options {
                way,
                ..Options::default()
            },
            5,
        );
        while let Some(round) = game.table().round_under_way().cloned() {
            let open = Seat::BOTH.map(|seat| round.open_moves(seat, game.now));
            assert_ne!(open, [[], []], "{way:?}");
            let is_useful = |made: &&Move| match **made {
                Move::Mark(number) => round.called().contains(number),
                _ => **made != Move::Pause,
            };
            if let Some((seat, made)) = Seat::BOTH
                .into_iter()
                .find_map(|seat| Some((seat, open[seat].iter().find(is_useful)?)))
            {
                assert_eq!(game.play(seat, made.clone()), Ok(()), "{way:?}");
            }
            game.wait(500);
        }
    }
}
