use std::fs;

use crate::{FALLING, RISING, Ran, User};

fn duel(more: &[&str]) -> Ran {
    User::new().pipe(&[&["duel", "--card1", RISING, "--card2", FALLING], more].concat(), "")
}

#[test]
fn each_ending_has_its_line() {
    assert_eq!(
        duel(&["--draws", "29,33,10,11,12,13,14,15"]).last_line(),
        "Player 1 wins after 7 draws: row 1, four corners"
    );
    assert_eq!(
        duel(&["--draws", "40 34 23 17", "--name2", "Bob"]).last_line(),
        "Bob wins after 4 draws: diagonal"
    );
    assert_eq!(
        duel(&["--draws", "10 14 29 35 34 32 31 33"]).last_line(),
        "Both players win after 8 draws: Player 1 four corners; Player 2 row 2"
    );
    assert_eq!(duel(&["--draws", "10,11,12"]).last_line(), "No winner after 3 draws");
}

#[test]
fn the_cards_are_printed_at_the_start_and_after_each_draw() {
    let out = duel(&["--draws", "33"]).ok();
    assert_eq!(out.matches("   B   I   N   G   O").count(), 4);
    assert!(out.ends_with(
        "Draw 1: 33, on both cards
       Player 1                  Player 2
   B   I   N   G   O         B   I   N   G   O
  10  11  12  13  14        40  39  38  37  36
  15  16  17  18  19        35  34   0  32  31
  20  21   0  22  23        30  29   0  28  27
  24  25  26  27  28        26  25  24  23  22
  29  30  31  32   0        21  20  19  18  17

No winner after 1 draws
"
    ));
}

#[test]
fn a_seed_stands_for_one_whole_game() {
    // The cards and the balls come from a separate implementation of the generator.
    let out = User::new().run("duel --card1 random --card2 random --seed 7").ok();
    assert!(out.contains("  37  31  40  34  33        20  17  12  14  21\n"));
    let balls: Vec<&str> = out
        .lines()
        .filter(|line| line.starts_with("Draw "))
        .map(|line| &line.split_once(": ").unwrap().1[..2])
        .collect();
    assert_eq!(balls.join(" "), "15 30 28 20 12 24 13 10 17 31 35 18 29 27 40 19 38");
    assert_eq!(User::new().pipe(&["duel", "--seed", "7"], "random\nR\n").ok(), out);
    assert_ne!(duel(&[]).ok(), duel(&[]).ok());
}

#[test]
fn odds_come_before_each_ball_that_can_follow() {
    let mixed = "17 28 27 14 21 29 25 30 39 12 35 10 34 18 40 16 36 26 38 22 23 32 31 13";
    let out = User::new()
        .pipe(&["duel", "--card1", RISING, "--card2", mixed, "--odds", "--draws", "10 14 29 33"], "")
        .ok();
    let odds: Vec<&str> = out.lines().filter(|line| line.starts_with("Odds")).collect();
    assert_eq!((odds.len(), odds[0]), (4, "Odds: Player 1 45.9%, Player 2 46.3%, both 7.8%"));
    let same = User::new().pipe(&["duel", "--card1", RISING, "--card2", RISING, "--odds"], "").ok();
    assert!(same.contains("Odds: Player 1 0.0%, Player 2 0.0%, both 100.0%"));
}

#[test]
fn seventy_five_ball_is_called_with_letters() {
    let user = User::new();
    assert!(
        user.run("duel --rules 75 --card1 random --card2 random --draws 7,75").ok().contains("Draw 2: O 75,")
    );
    user.pipe(&["duel", "--rules", "75", "--card1", RISING], "")
        .refused("11 is outside 16-30, the range of column I");
}

#[test]
fn missing_cards_are_asked_for_until_they_are_right() {
    let grid = "B,I,N,G,O\r\n10,11,12,13,14\r\n15,16,17,18,19\r\n20,21,FREE,22,23\r\n24,25,26,27,28\r\n29,30,31,32,33\r\n";
    let clean = duel(&["--seed", "1"]).ok();
    let utf16: Vec<u8> =
        format!("\u{feff}{grid}{FALLING}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [
        format!("{RISING} {FALLING}").into(),
        format!("{RISING}\n{FALLING}").replace(' ', "\n").into(),
        utf16,
    ] {
        assert_eq!(User::new().pipe(&["duel", "--seed", "1"], input).ok(), clean);
    }
    let slips = format!("Card 12\n10\n41\n10\n1O\n\n{}\n{FALLING} 10\n{FALLING}\n", &RISING[3..]);
    let ran = User::new().pipe(&["duel", "--seed", "1"], slips);
    for cause in
        ["41 is outside 10-40", "10 is already in row 1, column 1", "\"1O\" is not", "1 number too many"]
    {
        assert!(ran.err.contains(cause), "{}", ran.err);
    }
    assert_eq!(ran.ok(), clean);
}

#[test]
fn a_slip_in_a_row_or_a_card_shifts_nothing() {
    let clean = duel(&["--seed", "1"]).ok();
    let slipped = RISING.replace("12", "41");
    for first_card in [
        format!("{slipped}\n12"),
        format!("{slipped}\n{RISING}"),
        format!(",11,12,13,14\n10\n{}", &RISING[15..]),
        format!("10,11,,13,14\n12\n{}", &RISING[15..]),
        format!("10 11 41 13 14\n12\n{}", &RISING[15..]),
    ] {
        assert_eq!(
            User::new().pipe(&["duel", "--seed", "1"], format!("{first_card}\n{FALLING}")).ok(),
            clean
        );
    }
    User::new().pipe(&["duel"], format!("{slipped}\n{FALLING}")).refused("the input ended");
}

#[test]
fn input_that_ends_early_is_an_error() {
    User::new()
        .pipe(&["duel"], format!("{RISING}\n10 11"))
        .refused("ended with 2 of 24 numbers on the card of Player 2");
    User::new().pipe(&[], "").refused("ended with 0 of 24");
}

#[test]
fn a_card_comes_from_a_file_or_is_refused_with_its_cause() {
    let user = User::new();
    let utf16: Vec<u8> =
        format!("\u{feff}Ann\r\n{RISING}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    fs::write(user.path("ann.txt"), utf16).unwrap();
    assert_eq!(
        user.run("duel --card1 @ann.txt --card2 @~/ann.txt --draws 10,14,29,33").last_line(),
        "Both players win after 4 draws: Player 1 four corners; Player 2 four corners"
    );

    fs::write(user.path("big.txt"), " ".repeat((1 << 20) + 1)).unwrap();
    fs::write(user.path("book.xlsx"), b"PK\x03\x04\0\0x").unwrap();
    for (args, cause) in [
        ("--card1 @big.txt", "--card1: big.txt: it is over the limit of 1 MiB"),
        ("--card2 @none.txt", "--card2: none.txt: cannot read it"),
        ("--card1 @book.xlsx", "save it as CSV"),
        ("--card1 ann.txt", "write @ann.txt"),
        ("--card1 -12,13", "\"-12\" is negative"),
        ("--draws 10,9", "--draws: 9 is outside 10-40"),
        ("--draws 10,10", "10 is listed twice"),
        ("--seed -1", "-1 is out of range"),
    ] {
        user.run(&format!("duel {args}")).refused(cause);
    }
}

#[test]
fn control_characters_never_come_back_out() {
    // `User::pipe` fails on any escape code.
    assert!(duel(&["--name1", "A\x1b[2Jnn\nB"]).ok().contains("A�[2Jnn B"));
    for args in
        [["duel", "--card1", "@\x1b[2J"], ["duel", "--rules", "\x1b[2J"], ["duel", "--seed", "\x1b[2J"]]
    {
        User::new().pipe(&args, "").refused("error");
    }
}
