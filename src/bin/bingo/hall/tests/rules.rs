use super::*;
use crate::hall::events::Correction::Withdrawn;

#[test]
fn a_prize_is_shared_on_its_own_call_and_not_a_call_late() {
    // Strip 3's first ticket has 1 22 51 60 72 on top.
    let mut game = game("uk", &[&[1, 22, 51, 60, 72], &TOP]);
    assert_eq!(game.open_prizes(), [LINE]);
    game.apply(Award(LINE, Some(id(1, 1)))).unwrap();
    assert_eq!(game.open_prizes(), [LINE, TWO_LINES]);
    assert_eq!(game.playing_for(), [TWO_LINES]);
    assert!(refusal(&mut game, Award(LINE, Some(id(1, 1)))).contains("already won"));
    assert!(refusal(&mut game, Award(LINE, Some(id(1, 2)))).contains("incomplete"));
    game.clone().apply(Award(LINE, Some(id(3, 1)))).unwrap();

    game.apply(Draw(90)).unwrap();
    assert_eq!(
        refusal(&mut game, Award(LINE, Some(id(3, 1)))),
        "one line is not open"
    );
    assert_eq!(
        refusal(&mut game, Award(HOUSE, None)),
        "full house is not open"
    );
}

#[test]
fn tambola_has_all_its_prizes_open_at_once() {
    let mut game = game("tambola", &[&TOP]);
    assert_eq!(game.open_prizes().len(), 6);
    game.apply(Award(tambola::TOP, Some(id(1, 1)))).unwrap();
    game.apply(Award(tambola::EARLY_FIVE, Some(id(1, 1))))
        .unwrap();
    assert_eq!(
        game.playing_for(),
        [
            tambola::MIDDLE,
            tambola::BOTTOM,
            tambola::CORNERS,
            tambola::HOUSE
        ]
    );
}

#[test]
fn a_take_back_withdraws_just_the_awards_that_rested_on_the_ball() {
    let mut game = game("tambola", &[&TOP, &MIDDLE]);
    for prize in [tambola::TOP, tambola::MIDDLE] {
        game.apply(Award(prize, Some(id(1, 1)))).unwrap();
    }
    game.apply(Award(tambola::CORNERS, None)).unwrap();
    game.apply(TakeBack(73)).unwrap();
    assert_eq!(
        Vec::from_iter(game.awards().iter().map(|award| award.prize)),
        [tambola::TOP]
    );
    let [_, Withdrawn(first), Withdrawn(second)] = game.corrections() else {
        panic!("{game:?}")
    };
    assert_eq!(
        [first.prize, second.prize],
        [tambola::MIDDLE, tambola::CORNERS]
    );
}

#[test]
fn a_uk_stage_falls_with_the_one_before_it() {
    let mut game = game("uk", &[&TOP, &MIDDLE, &[90]]);
    game.apply(Award(LINE, None)).unwrap();
    game.apply(Award(TWO_LINES, Some(id(1, 1)))).unwrap();
    game.apply(TakeBack(90)).unwrap();
    assert_eq!(
        (game.awards(), &game.playing_for()[..]),
        (&[][..], &[LINE][..])
    );
}

#[test]
fn each_kind_of_wrong_ticket_has_its_own_message() {
    let mut game = game("uk", &[]);
    assert_eq!(game.claimant("003 1 10"), Ok(id(3, 1)));
    let refused = |game: &Game, text: &str| game.claimant(text).unwrap_err().0;
    assert!(refused(&game, "000007-003-1-11").contains("is mistyped:"));
    assert!(refused(&game, "003-1-11").contains("mistyped, or from another series"));
    assert!(refused(&game, "482113-003-5-51").contains("is from another series, 482113"));
    assert!(refused(&game, &id(11, 1).to_string()).starts_with("strip 11 is not in play"));

    game.apply(InPlay(strips(1, 11))).unwrap();
    assert!(game.claimant(&id(11, 1).short()).is_ok());

    let open = Game::new(GameSetup::default());
    assert!(open.claimant("482113-003-5-51").is_ok());
    assert!(refused(&open, "003-5-51").contains("lacks its series"));
}

#[test]
fn a_ball_by_hand_is_new_and_in_range() {
    let mut game = game("uk", &[&TOP]);
    assert_eq!(
        refusal(&mut game, Hand(26)),
        "26 was already called, at call 2"
    );
    assert_eq!(refusal(&mut game, Hand(91)), "91 is outside 1-90");
    assert_eq!(refusal(&mut game, Hand(0)), "0 is outside 1-90");
}

#[test]
fn standings_agree_with_counting_the_rows_of_every_ticket() {
    let flags = HallFlags {
        seed: Seed::new(7).ok(),
        ..HallFlags::default()
    };
    let mut hall = Folder::new().open(flags).unwrap().hall;
    let mut in_play = TicketsInPlay::new(HallRules::Ninety, &strips(1, 10));
    let mut game = game("uk", &[]);
    let tickets: Vec<Id> = (1..=10)
        .flat_map(|strip| (1..=6).map(move |place| id(strip, place)))
        .collect();
    for (prize, rows) in [(LINE, 1), (TWO_LINES, 2), (HOUSE, 3)] {
        while !game.is_awarded(prize) {
            game.apply(Draw(draw(&mut hall))).unwrap();
            // The uncalled numbers in a ticket's best rows, counted without the library's judge.
            let needed = |id: &Id| {
                let is_missing = |number: &&u8| **number > 0 && !game.calls().contains(number);
                let mut missing = Vec::from_iter(
                    id.face()
                        .rows()
                        .map(|row| row.iter().filter(is_missing).count()),
                );
                missing.sort_unstable();
                missing[..rows].iter().sum::<usize>()
            };
            let mut ranked = tickets.clone();
            ranked.sort_by_key(needed);
            let (complete, short) = ranked.split_at(ranked.partition_point(|id| needed(id) == 0));
            let standings = in_play.standings(&game);
            assert_eq!(
                Vec::from_iter(standings.nearest.iter().map(|near| near.ticket)),
                short[..40]
            );
            assert_eq!(
                standings.winners.map(|won| won.tickets).unwrap_or_default(),
                complete
            );
            for &id in complete {
                game.apply(Award(prize, Some(id))).unwrap();
            }
        }
    }
}

#[test]
fn drawing_on_past_a_winner_does_not_hand_the_prize_to_the_next() {
    let game = game("uk", &[&[1, 22, 51, 60, 72], &TOP]);
    let winners = TicketsInPlay::new(HallRules::Ninety, &strips(1, 10))
        .standings(&game)
        .winners
        .unwrap();
    assert_eq!((winners.tickets, winners.call), (vec![id(3, 1)], 5));
}

/// A game where one ticket wins the line at call 15. Another, which had two lines at call 10, is
/// then given two lines, and after that a late share of the line.
fn line_shared_after_two_lines() -> Game {
    let mut game = Game::new(GameSetup {
        tickets: Some(strips(1, 2)),
        ..GameSetup::default()
    });
    let calls = [[15, 31, 51, 71, 81], [8, 17, 27, 42, 54], TOP]
        .concat()
        .into_iter()
        .map(Hand);
    let awards = [(LINE, 1), (TWO_LINES, 2), (LINE, 2)];
    for event in calls.chain(awards.map(|(prize, place)| Award(prize, Some(id(1, place))))) {
        game.apply(event).unwrap();
    }
    game
}

#[test]
fn two_lines_outlive_a_take_back_if_any_share_of_the_line_does() {
    let prizes = |game: &Game| Vec::from_iter(game.awards().iter().map(|award| award.prize));
    let mut game = line_shared_after_two_lines();
    game.apply(TakeBack(82)).unwrap();
    assert_eq!(prizes(&game), [LINE, TWO_LINES]);
    game.apply(GameEvent::Withdraw).unwrap();
    assert_eq!(
        prizes(&game),
        [LINE],
        "no stage is left without the one before it"
    );

    let mut old = line_shared_after_two_lines();
    old.apply(GameEvent::StrictTakeBack(82)).unwrap();
    assert_eq!(prizes(&old), [LINE]);
}

#[test]
fn a_latecomer_does_not_win_on_balls_from_before_it_came() {
    let mut game = Game::new(GameSetup {
        tickets: Some(strips(1, 1)),
        ..GameSetup::default()
    });
    // Strip 3's first ticket has these on top.
    let events = [1, 22, 51, 60, 72]
        .map(Hand)
        .into_iter()
        .chain([InPlay(strips(1, 3))]);
    events.for_each(|event| game.apply(event).unwrap());
    let winners = |game: &Game| {
        TicketsInPlay::new(HallRules::Ninety, &strips(1, 3))
            .standings(game)
            .winners
            .map(|won| won.tickets)
    };
    assert_eq!(winners(&game), None);

    let mut called_again = game.clone();
    [TakeBack(72), Hand(72)]
        .into_iter()
        .for_each(|event| called_again.apply(event).unwrap());
    assert_eq!(winners(&called_again), Some(vec![id(3, 1)]));

    TOP.into_iter()
        .for_each(|ball| game.apply(Hand(ball)).unwrap());
    assert_eq!(winners(&game), Some(vec![id(1, 1)]));
}

#[test]
fn the_strips_in_play_may_have_gaps_but_keep_their_winners() {
    let sold =
        |series, list| in_play::InPlay::new(Seed::new(series).unwrap(), Runs::parse(list).unwrap());
    let mut game = game("uk", &[&TOP]);
    game.apply(Award(LINE, Some(id(1, 1)))).unwrap();
    game.apply(InPlay(sold(7, "1-3, 60").unwrap())).unwrap();
    assert_eq!(
        [3, 4, 59, 60].map(|strip| game.claimant(&id(strip, 1).short()).is_ok()),
        [true, false, false, true]
    );
    assert!(refusal(&mut game, InPlay(strips(2, 20))).contains("which has won"));
    assert!(refusal(&mut game, InPlay(sold(8, "1-3").unwrap())).contains("another series"));
    assert!(
        sold(7, "1-100001")
            .unwrap_err()
            .0
            .contains("100,000 at most")
    );
}

#[test]
fn only_a_ticket_that_tied_can_share_a_prize_after_the_next_ball() {
    // The top rows of tickets 1-2 and 3-1 are full at calls 5 and 14, and that of 1-1 at call 10.
    let (earlier, later) = ([15, 31, 51, 71, 81], [1, 22, 60, 72]);
    let mut game = game("line", &[&earlier, &TOP]);
    game.apply(Award(LINE, None)).unwrap();
    later
        .into_iter()
        .for_each(|ball| game.apply(Hand(ball)).unwrap());
    for claim in [Some(id(1, 2)), Some(id(3, 1)), None] {
        assert_eq!(
            refusal(&mut game, Award(LINE, claim)),
            "one line is not open"
        );
    }
    let by_numbers =
        |numbers: [u8; 5]| GameEvent::AwardByNumbers(LINE, numbers.into_iter().collect());
    assert_eq!(
        refusal(&mut game, by_numbers(earlier)),
        "one line is not open"
    );

    game.apply(Award(LINE, Some(id(1, 1)))).unwrap();
    game.apply(by_numbers([15, 31, 51, 71, 82])).unwrap();
    assert_eq!(
        game.describe(&game.awards()[1]),
        "one line, ticket 000007-001-1-70, at call 10, shared by 3"
    );
    assert!(game.open_prizes().is_empty());
    assert!(refusal(&mut game, Award(LINE, Some(id(1, 1)))).contains("already won"));
}
