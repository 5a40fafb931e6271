//! Race, on screen.

use super::matchup::CORNERS;
use super::*;

impl Player {
    /// Starts the race, and waits for its first ball.
    pub(super) fn go(&mut self) -> &mut Self {
        self.keys("x").wait(3_000)
    }
}

#[test]
fn each_player_marks_with_their_own_keys() {
    let mut player = Player::at_table_with(BY_HAND, &[10, 14, 29, 33, 40, 11]);
    player
        .wait(60_000)
        .sees("draw 0")
        .go()
        .sees("draw 1")
        .wait(16_000)
        .sees("draw 5");
    for hint in ["needs", "%", "for Player", "both cards", "neither"] {
        player.misses(hint);
    }
    player.sees("10 11 12 13 14 40 39");
    // The cursors start at the centre, and run off one edge on to the other.
    player
        .keys("w↑W↑a←a←")
        .sees("[10] 11 12 13 14 [40]")
        .keys(" \na w ")
        .sees("10 11 12 13 14 [40] 39");
    player
        .misses("Winning ball")
        .keys("d ")
        .sees_win("Player 1", 5, "four corners");
    player
        .sees("four corners: 10 14 29 33")
        .sees_all(&[
            "Winning ball: 33",
            "Player 1 10.2 s a mark",
            "Player 2 2.2 s a mark",
        ])
        .sees("Player 2 had not marked 29 and 33, but the balls made no win anyway")
        .sees("!29!")
        .sees("!33!");
}

#[test]
fn a_wrong_mark_freezes_one_cursor_for_a_moment() {
    let mut player = Player::at_table_with(BY_HAND, &CORNERS);
    player
        .go()
        .keys("a a←")
        .sees("Frozen: 21 is not called")
        .sees("×21×")
        .sees("[29]");
    player.wait(2_000).misses("Frozen").keys("a").sees("[20]");
}

#[test]
fn no_key_near_the_players_own_stops_the_race() {
    let mut player = Player::at_table_with(BY_HAND, &CORNERS);
    player
        .go()
        .keys("qerfczx123\t?/'\\]⌫0")
        .ctrl('s')
        .press(KeyCode::F(1))
        .press(KeyCode::End);
    assert_eq!(player.flow, Flow::Go);
    player.wait(4_000).sees("draw 2").sees("Esc pause");
}

#[test]
fn a_race_can_be_paused_and_paced() {
    let mut player = Player::at_table_with(BY_HAND, &[10, 14, 29, 33, 11, 12, 13]);
    player
        .keys("+")
        .sees("every 3 s")
        .go()
        .keys("++")
        .wait(2_999)
        .sees("draw 1")
        .wait(1)
        .sees("draw 2");
    player
        .keys("p wa\n")
        .wait(60_000)
        .sees("Paused")
        .sees("draw 2")
        .keys("--p")
        .wait(5_700)
        .sees("draw 3");
    player
        .keys("\x1b\x1b")
        .wait(60_000)
        .keys("\n")
        .sees("Paused")
        .keys("p");
    player
        .resize(60, 20)
        .wait(60_000)
        .resize(80, 24)
        .sees("Paused")
        .sees("draw 3");
    player.keys("p").wait(60_000).sees("All the balls are out");
}

#[test]
fn keys_that_bunch_up_in_a_race_still_count_but_a_paste_does_not() {
    let mut player = Player::at_table_with(BY_HAND, &CORNERS);
    player
        .go()
        .bunch("wwaa ")
        .sees("[10] 11")
        .paste("a sad day")
        .sees("[10] 11");
}

#[test]
fn alone_both_sets_of_keys_are_yours_and_the_computer_marks_its_own() {
    let mut player = Player::at_table_with(
        Options {
            opponent: Opponent::Computer(Level::Hard),
            ..BY_HAND
        },
        &[10, 40, 34, 23, 17],
    );
    player
        .go()
        .keys("↑↑←a\n")
        .sees("[10] 11 12 13 14 40")
        .wait(30_000);
    player
        .sees_win("Computer", 5, "diagonal")
        .sees("had not marked 17 and 23");
}

#[test]
fn alone_a_number_is_marked_by_typing_it_with_or_without_enter() {
    let alone = Options {
        opponent: Opponent::Computer(Level::Easy),
        ..BY_HAND
    };
    let marked = |player: &Player| {
        player
            .table()
            .round
            .as_ref()
            .unwrap()
            .marked(Seat::One)
            .to_string()
    };
    let mut player = Player::at_table_with(alone, &[10, 14, 39, 29]);
    player.go().wait(8_000).keys("1").sees("1_").keys("0");
    assert_eq!(marked(&player), "10");
    player.keys("2⌫14\n").misses("Frozen");
    player
        .keys("←39\n")
        .sees("39 is not on your card")
        .misses("Frozen");
    assert_eq!(marked(&player), "10 14");
    player.keys("33").sees("Frozen: 33 is not called");

    let mut pair = Player::at_table_with(BY_HAND, &[10, 14]);
    assert_eq!(marked(pair.go().keys("10")), "");
}

#[test]
fn on_a_75_ball_card_one_digit_waits_only_while_it_could_start_another_called_number() {
    let rows = (0..25)
        .filter(|&index| index != 12)
        .map(|index| 15 * (index % 5) + index / 5 + 1);
    let card = Card::new(Rules::SeventyFive, Vec::from_iter(rows).try_into().unwrap()).unwrap();
    let mut setup =
        DuelSetup::blank(Dealer::new(Some(seed(7)), Some(vec![2, 1, 16, 31, 46, 61])).unwrap());
    setup.table.set_options(Options {
        opponent: Opponent::Computer(Level::Easy),
        ..BY_HAND
    });
    setup.table.hand_in(Seat::One, card);
    let mut player = Player::at_duel(setup);
    player.go().wait(8_000).keys("21").sees("1_").keys("\n16");
    let round = player.table().round.as_ref().unwrap();
    assert_eq!(round.marked(Seat::One).to_string(), "1 2 16");
}

#[test]
fn a_race_starts_with_a_count_of_three() {
    let mut player = Player::at_table_with(BY_HAND, &CORNERS);
    player.keys("x").sees("Starting in 3").sees("10 11 12");
    player
        .wait(1_000)
        .sees("Starting in 2")
        .wait(1_999)
        .sees("Starting in 1");
    player
        .keys("a ")
        .misses("Frozen")
        .sees("draw 0")
        .wait(1)
        .sees("»10«");
}

#[test]
fn a_pause_hides_every_number_until_the_balls_come_again() {
    let mut player = Player::at_table_with(BY_HAND, &CORNERS);
    let is_hidden =
        |player: &mut Player| (10..=40).all(|ball| ball == 31 || !player.shows(&ball.to_string()));
    assert!(is_hidden(player.go().keys("p")), "{}", player.screen());
    assert!(is_hidden(player.wait(2_000).keys("p").wait(2_999)));
    player.wait(1).sees("»10«");
}

#[test]
fn an_azerty_players_keys_work_and_their_left_key_does_not_quit_a_new_pause() {
    let mut player = Player::at_table_with(BY_HAND, &CORNERS);
    player.go().keys("zzqq ").sees("[10] 11");
    player.keys("pq").wait(500).keys("q").misses("Quit?");
    player.wait(700).keys("q").sees("Quit?");
}

#[test]
fn a_loser_who_had_the_numbers_is_told_so() {
    // 33 is player 1's last corner, and completes player 2's second row.
    let mut player = Player::at_table_with(BY_HAND, &[10, 14, 29, 35, 34, 32, 31, 33]);
    player.go().wait(60_000).keys("wwaa a w d ");
    player
        .sees("Player 2 had row 2, but had not marked 5 numbers")
        .misses("needed")
        .wait(700)
        .keys("t")
        .sees("60.0 s Best race none yet");
}

#[test]
fn f_deals_twin_cards_with_the_same_ways_to_win() {
    for keys in ["3f", "3vf\n", "→3f"] {
        let [one, two] = Player::newcomer()
            .keys(keys)
            .table()
            .round
            .as_ref()
            .unwrap()
            .cards()
            .map(Option::unwrap);
        let ways = |card: Card| {
            let mut ways =
                Vec::from_iter(bingo::Pattern::all().map(|way| way.numbers(&card).to_string()));
            ways.sort();
            ways
        };
        assert!(one != two && ways(one) == ways(two), "{keys}");
    }
}
