//! Playing a strip alone.

use super::*;

#[test]
fn playing_again_keeps_the_pace() {
    let mut player = Player::at_strips();
    player.keys("\n++").sees("every 0.25 s");
    player.keys(&"d".repeat(90)).keys("r").sees("every 0.25 s");
}

#[test]
fn the_balls_come_by_themselves_and_stop_at_each_prize() {
    let mut player = Player::at_strips();
    let saved = std::fs::read(player.saved()).unwrap();
    player
        .keys("→→\n")
        .sees("strip 3 against 5 others")
        .sees("0 of 90")
        .sees("Ticket 1 · 5 to go");
    player
        .wait(2_000)
        .keys(" ")
        .sees("1 of 90")
        .wait(2_000)
        .sees("3 of 90");
    player
        .wait(200_000)
        .sees("One line call")
        .misses("Full house call")
        .sees("Space go on");
    for _ in 0..2 {
        player.keys(" ").wait(200_000);
    }
    player
        .sees("Full house call")
        .sees("A full ticket")
        .sees(", which is ");
    player
        .keys("\n ")
        .sees("Full house call")
        .keys("r")
        .sees("0 of 90");
    player
        .keys("dd\x1b")
        .sees("strip 3 of")
        .keys("\n")
        .sees("2 of 90")
        .sees(", the room ");
    player
        .click("█")
        .sees("3 of 90")
        .keys("\x1b→\n")
        .sees("Your game on strip 3 is under way")
        .wait(2_000)
        .keys("\n")
        .sees("3 of 90")
        .wait(2_000)
        .keys("\x1b\n→\n")
        .sees("strip 4 against")
        .sees("0 of 90");
    assert_eq!(std::fs::read(player.saved()).unwrap(), saved);
}

#[test]
fn cards_are_played_for_a_blackout() {
    let mut player = Player::at_strips();
    player
        .keys("v\n")
        .sees("Card F · 4 to go")
        .keys(&"d".repeat(75))
        .sees("Blackout call");
}

#[test]
fn by_hand_the_balls_are_on_a_timer_and_only_called_numbers_can_be_marked() {
    let mut player = Player::at_strips();
    player.keys("\nm").wait(60_000).sees("0 of 90").sees("[ 4]");
    // The cursor steps over blanks, and from one ticket to the next.
    player
        .keys("l")
        .sees("[26]")
        .keys("→→→→")
        .sees("[15]")
        .keys("↓")
        .sees("[17]");
    player
        .keys(" ")
        .sees("1 of 90")
        .wait(4_999)
        .sees("1 of 90")
        .wait(1)
        .sees("2 of 90");
    player
        .keys("p")
        .wait(60_000)
        .sees("paused")
        .sees("2 of 90")
        .keys("p");
    // The list of earlier balls starts with the first.
    let screen = player.resize(140, 36).screen();
    let earlier = screen
        .rsplit_once("‹ ")
        .unwrap()
        .1
        .split(' ')
        .next()
        .unwrap();
    let (ball, other) = (
        earlier.parse::<u8>().unwrap(),
        (7..=9)
            .find(|ball| !screen.contains(&format!(" {ball} · ")) && earlier != ball.to_string())
            .unwrap(),
    );
    // The first ball is a random one, so it may be the 17 that has the cursor.
    let cell = match ball {
        17 => "[ 17 ]".to_owned(),
        _ => format!(" {ball:>2}  │"),
    };
    player
        .click(&cell)
        .sees(&format!("» {ball} «"))
        .sees("4 to go");
    player
        .click(&format!(" {other:>2}  │"))
        .sees(&format!("{other} has not been called"));
    player
        .keys("q")
        .sees("would be lost")
        .keys("\n\x1bq")
        .sees("would be lost")
        .keys("\x1b\n ")
        .wait(600_000)
        .sees("You won 0 of 3 prizes. You missed");
}

#[test]
fn the_pace_shows_and_goes_down_to_a_quarter_of_a_second() {
    let mut player = Player::at_strips();
    player
        .keys("\n")
        .sees("A ball every 1 s")
        .keys("+++")
        .sees("A ball every 0.25 s");
    player.keys(" ").wait(750).sees("4 of 90");
}

#[test]
fn a_pause_says_so() {
    let mut player = Player::at_strips();
    player
        .keys("\n")
        .misses("Paused")
        .keys(" ")
        .misses("Paused");
    player.wait(2_000).keys(" ").sees("Paused · 1 s a ball");
}

#[test]
fn quitting_asks_first_only_while_a_game_is_under_way() {
    assert!(Player::at_strips().keys("\nq").has_quit());
    let mut player = Player::at_strips();
    player.keys("\ndq").sees("Your solo game would be lost");
    assert!(!player.keys("\n").sees("1 of 90").has_quit());
}
