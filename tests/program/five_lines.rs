//! Five lines in plain mode.

use super::*;

/// Player 1 fills the rows of 10 to 33 in order. Player 2 calls from 40 down, and then 17 and on.
const CALLS: &str = "10 40 11 39 12 38 13 37 14 36 15 35 16 34 17 18 19 20 21 22 23 24 29";

fn play(flags: &[&str], input: &str) -> Ran {
    let args = [
        &[
            "duel",
            "--five-lines",
            "--card1",
            RISING,
            "--card2",
            FALLING,
        ],
        flags,
    ]
    .concat();
    User::new().pipe(&args, input.replace(' ', "\n"))
}

#[test]
fn each_call_is_asked_for_and_a_wrong_one_is_asked_for_again() {
    // After 29, player 1 has rows 1 to 3 and column 1.
    let ran = play(
        &[],
        &format!("40 ten {} 25", CALLS.replace("10 40", "10 10 40")),
    );
    for cause in [
        "40 is not on your card",
        "\"ten\" is not on your card",
        "10 is called already",
    ] {
        assert!(ran.err.contains(cause), "{}", ran.err);
    }
    let out = ran.ok();
    assert!(
        out.contains("Player 1 calls\nDraw 1: 10, for Player 1\n"),
        "{out}"
    );
    assert!(
        out.contains("Player 2 calls\nDraw 16: 18, on both cards\n"),
        "{out}"
    );
    // 25 completes player 1's rising diagonal: 29, 25, the centre, 18 and 14.
    assert_eq!(
        out.lines().last(),
        Some("Player 1 wins after 24 draws: five lines")
    );
}

#[test]
fn the_computers_card_is_in_no_line_until_the_game_ends() {
    let out = play(&["--computer", "easy", "--seed", "1"], "20 q").ok();
    assert!(
        out.contains("Draw 1: 20, for Player 1\n") && out.contains("Computer calls\n"),
        "{out}"
    );
    let its_call = out
        .split_once("Draw 2: ")
        .unwrap()
        .1
        .split(',')
        .next()
        .unwrap();
    // Only the computer's card has these.
    for number in (34..=40)
        .map(|number| number.to_string())
        .filter(|number| number != its_call)
    {
        assert!(!out.contains(&number), "{number} in {out}");
    }
    assert!(out.ends_with("No winner after 2 draws\n"), "{out}");
    assert_eq!(
        play(&["--computer", "easy", "--seed", "1"], "20 q").ok(),
        out
    );
}

#[test]
fn flags_that_do_not_go_with_it_are_refused_with_the_reason() {
    for (flags, reason) in [
        ("--rules 75", "10 to 40"),
        ("--prize blackout", "five lines win"),
        ("--draws 10,11", "nothing to call"),
        ("--odds", "at random"),
        ("--pick", "two ways to play"),
        ("--race", "two ways to play"),
    ] {
        User::new()
            .run(&format!("duel --five-lines {flags}"))
            .refused(reason);
    }
}
