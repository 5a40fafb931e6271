use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::{BINGO, FALLING, RISING, Ran, User};

fn duel(more: &[&str]) -> Ran {
    User::new().pipe(
        &[&["duel", "--card1", RISING, "--card2", FALLING], more].concat(),
        "",
    )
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
    assert_eq!(
        duel(&["--draws", "10,11,12"]).last_line(),
        "No winner after 3 draws"
    );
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
    // The cards and the balls are those of release 1.0.
    let out = User::new()
        .run("duel --card1 random --card2 random --seed 7")
        .ok();
    assert!(out.contains("  37  31  40  34  33        20  17  12  14  21\n"));
    let balls: Vec<&str> = out
        .lines()
        .filter(|line| line.starts_with("Draw "))
        .map(|line| &line.split_once(": ").unwrap().1[..2])
        .collect();
    assert_eq!(
        balls.join(" "),
        "15 30 28 20 12 24 13 10 17 31 35 18 29 27 40 19 38"
    );
    assert_eq!(
        User::new()
            .pipe(&["duel", "--seed", "7"], "random\nR\n")
            .ok(),
        out
    );
    assert_ne!(duel(&[]).ok(), duel(&[]).ok());
}

#[test]
fn odds_come_before_each_ball_that_can_follow() {
    let mixed = "17 28 27 14 21 29 25 30 39 12 35 10 34 18 40 16 36 26 38 22 23 32 31 13";
    let out = User::new()
        .pipe(
            &[
                "duel",
                "--card1",
                RISING,
                "--card2",
                mixed,
                "--odds",
                "--draws",
                "10 14 29 33",
            ],
            "",
        )
        .ok();
    let odds: Vec<&str> = out
        .lines()
        .filter(|line| line.starts_with("Odds"))
        .collect();
    assert_eq!(
        (odds.len(), odds[0]),
        (4, "Odds: Player 1 45.9%, Player 2 46.3%, both 7.8%")
    );
    let same = User::new()
        .pipe(
            &["duel", "--card1", RISING, "--card2", RISING, "--odds"],
            "",
        )
        .ok();
    assert!(same.contains("Odds: Player 1 0.0%, Player 2 0.0%, both 100.0%"));
}

#[test]
fn seventy_five_ball_is_called_with_letters() {
    let user = User::new();
    assert!(
        user.run("duel --rules 75 --card1 random --card2 random --draws 7,75")
            .ok()
            .contains("Draw 2: O 75,")
    );
    user.pipe(&["duel", "--rules", "75", "--card1", RISING], "")
        .refused("11 is outside 16-30, the range of column I");
}

#[test]
fn missing_cards_are_asked_for_until_they_are_right() {
    let grid = "B,I,N,G,O\r\n10,11,12,13,14\r\n15,16,17,18,19\r\n20,21,FREE,22,23\r\n24,25,26,27,28\r\n29,30,31,32,33\r\n";
    let clean = duel(&["--seed", "1"]).ok();
    let utf16: Vec<u8> = format!("\u{feff}{grid}{FALLING}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for input in [
        format!("{RISING} {FALLING}").into(),
        format!("{RISING}\n{FALLING}").replace(' ', "\n").into(),
        utf16,
    ] {
        assert_eq!(
            User::new().pipe(&["duel", "--seed", "1"], input).ok(),
            clean
        );
    }
}

#[test]
fn a_script_may_correct_a_number_that_stands_alone_on_its_line() {
    let slips = format!(
        "Card 12\n10\n41\n10\n1O\n\n{}\n{FALLING}\n",
        RISING[3..].replace(' ', "\n")
    );
    let ran = User::new().pipe(&["duel", "--seed", "1"], slips);
    for cause in [
        "41 is outside 10-40",
        "10 is already in row 1, column 1",
        "\"1O\" is not",
    ] {
        assert!(ran.err.contains(cause), "{}", ran.err);
    }
    assert_eq!(ran.ok(), duel(&["--seed", "1"]).ok());
}

const GRID: &str =
    "10,11,12,13,14\n15,16,17,18,19\n20,21,FREE,22,23\n24,25,26,27,28\n29,30,31,32,33\n";

/// The game on player 1's card in `text`: from a file, and from a pipe.
fn by_flag_and_pipe(text: &str) -> [Ran; 2] {
    let user = User::new();
    fs::write(user.path("card"), text).unwrap();
    let args = ["duel", "--seed", "1", "--card2", FALLING];
    [
        user.pipe(&[&args[..], &["--card1", "@card"]].concat(), ""),
        user.pipe(&args, text),
    ]
}

#[test]
fn a_pipe_gives_the_card_that_the_flag_gives() {
    let clean = duel(&["--seed", "1"]).ok();
    let numbered = |after: &str| {
        (1..=24)
            .map(|line| format!("{line}{after}{}\n", line + 9))
            .collect()
    };
    let mirrored = GRID
        .lines()
        .map(|row| Vec::from_iter(row.rsplit(',')).join(",") + "\n");
    let before_rows = |lead: fn(usize) -> String| {
        String::from_iter(
            GRID.lines()
                .enumerate()
                .map(|(index, row)| format!("{}{row}\n", lead(index))),
        )
    };
    let record = |row: &'static str| BTreeMap::from_iter("BINGO".chars().zip(row.split(',')));
    for text in [
        format!("25 December\n{}", RISING.replace(' ', "\n")),
        format!("Ann: {RISING}"),
        format!("1,2,3,4,5\n{GRID}"),
        format!(",0,1,2,3,4\n{}", before_rows(|row| format!("{row},"))),
        before_rows(|row| format!("Row {}: ", row + 1)),
        before_rows(|_| "- ".to_owned()),
        serde_json::to_string(&Vec::from_iter(GRID.lines().map(record))).unwrap(),
        format!("OGNIB\n{}", String::from_iter(mirrored.clone())),
        numbered(") "),
        numbered("\t"),
        (1..)
            .zip(GRID.lines())
            .map(|(line, row)| format!("{line},{row}\r"))
            .collect(),
        format!("O,G,N,I,B\n{}", String::from_iter(mirrored)),
        format!(
            "{{\n\"id\": 17,\n\"card\": [\n{}\n],\n\"round\": 12\n}}",
            RISING.replace(' ', ",\n")
        ),
        GRID.replace("FREE", "").replace(',', "\t"),
        GRID.replace("FREE", "Case libre").replace(',', "\n"),
    ] {
        assert_eq!(
            by_flag_and_pipe(&text).map(Ran::ok),
            [clean.as_str(); 2],
            "{text}"
        );
    }
}

#[test]
fn a_pipe_refuses_what_the_flag_refuses() {
    let no_centre = GRID.replace("FREE", "40");
    for (text, cause) in [
        (format!("{RISING} 34").replace(' ', "\n"), "25 numbers"),
        (format!("{GRID}34\n"), "25 numbers"),
        (no_centre.replace("11", ""), "row 1, column 2: it is empty"),
        (
            no_centre.replace("10", "").replace(',', "|"),
            "row 1, column 1: it is empty",
        ),
        (
            no_centre.replace("11", "1l"),
            "row 1, column 2: \"1l\" is not",
        ),
        (GRID.replace("16", "41"), "row 2, column 2: 41 is outside"),
        (
            format!(",11,12,13,14\n10\n{}", &RISING[15..]),
            "row 1, column 1: it is empty",
        ),
    ] {
        by_flag_and_pipe(&text)
            .into_iter()
            .for_each(|ran| ran.refused(cause));
    }
    // The second card must not mend the first.
    let both = format!("{}{}", GRID.replace("11", ""), FALLING.replace(' ', "\n"));
    User::new()
        .pipe(&["duel"], both)
        .refused("the card of Player 1: row 1, column 2");
    User::new()
        .pipe(&["duel"], "random\nrandom\n12\n")
        .refused("1 number left over");
    User::new()
        .pipe(&["duel"], "\n".repeat(5_000))
        .refused("in 2,000 lines");
}

#[test]
fn a_pipe_that_stays_open_does_not_hold_up_the_game() {
    let mut child = Command::new(BINGO)
        .args(["duel", "--seed", "1"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "{GRID}{FALLING}").unwrap();
    assert_eq!(
        child.wait_with_output().unwrap().stdout,
        duel(&["--seed", "1"]).ok().as_bytes()
    );
}

#[cfg(unix)]
#[test]
fn at_a_terminal_a_slip_in_a_row_is_asked_for_again_and_shifts_nothing() {
    let user = User::new();
    let mut pty = user.open("duel --plain --card2 random");
    pty.sees("Player 1, type")
        .send("10 11 41 13 14\r")
        .sees("20 more, from row 1, column 3");
    pty.send("13\r")
        .sees("13 is already in row 1, column 4")
        .send("12\r")
        .sees("from row 2, column 1");
    pty.send(&format!("{} 34\r", &RISING[15..]))
        .sees("not taken: there are 25 numbers");
    pty.send(&format!("{}\r", &RISING[15..]))
        .sees("  10  11  12  13  14")
        .sees("  29  30  31  32  33");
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
    let utf16: Vec<u8> = format!("\u{feff}Ann\r\n{RISING}")
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    fs::write(user.path("ann.txt"), utf16).unwrap();
    assert_eq!(
        user.run("duel --card1 @ann.txt --card2 @~/ann.txt --draws 10,14,29,33")
            .last_line(),
        "Both players win after 4 draws: Player 1 four corners; Player 2 four corners"
    );

    fs::write(user.path("big.txt"), " ".repeat((1 << 20) + 1)).unwrap();
    fs::write(user.path("book.xlsx"), b"PK\x03\x04\0\0x").unwrap();
    for (args, cause) in [
        (
            "--card1 @big.txt",
            "--card1: big.txt: it is over the limit of 1 MiB",
        ),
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
    assert!(
        duel(&["--name1", "A\x1b[2Jnn\nB"])
            .ok()
            .contains("A�[2Jnn B")
    );
    for args in [
        ["duel", "--card1", "@\x1b[2J"],
        ["duel", "--rules", "\x1b[2J"],
        ["duel", "--seed", "\x1b[2J"],
    ] {
        User::new().pipe(&args, "").refused("error");
    }
}

#[test]
fn a_match_prints_each_result_and_then_its_own_line() {
    let out = User::new()
        .run("duel --card1 random --card2 random --seed 7 --first-to 3")
        .ok();
    assert!(
        out.starts_with(
            &User::new()
                .run("duel --card1 random --card2 random --seed 7")
                .ok()
        )
    );
    let results = Vec::from_iter(out.lines().filter(|line| line.contains(" after ")));
    let wins = ["Player 1 wins", "Player 2 wins"].map(|alone| {
        results
            .iter()
            .filter(|line| line.starts_with(alone) || line.starts_with("Both"))
            .count()
    });
    let winner = usize::from(wins[1] > wins[0]);
    assert!(wins[winner] >= 3 && wins[winner] > wins[1 - winner]);
    let last = format!(
        "Player {} wins the match {}-{}",
        winner + 1,
        wins[winner],
        wins[1 - winner]
    );
    assert_eq!(out.lines().last(), Some(last.as_str()));
}

#[test]
fn a_match_that_nobody_can_win_ends() {
    for (draws, line) in [
        ("40 34 23 17", "Player 2 wins the match 2-0"),
        ("10 14 29 35 34 32 31 33", "No winner of the match at 2-2"),
        ("10 11", "No winner of the match at 0-0"),
    ] {
        assert_eq!(
            duel(&["--first-to", "2", "--draws", draws]).last_line(),
            line
        );
    }
    let same = [
        "duel",
        "--card1",
        RISING,
        "--card2",
        RISING,
        "--first-to",
        "3",
    ];
    assert_eq!(
        User::new().pipe(&same, "").last_line(),
        "No winner of the match at 3-3"
    );
    for wins in ["0", "100", "-1", "two"] {
        duel(&["--first-to", wins]).refused("from 1 to 99");
    }
}

#[test]
fn the_computer_takes_a_random_card_and_marking_by_hand_needs_a_screen() {
    let user = User::new();
    let out = user
        .pipe(&["duel", "--computer", "Hard", "--seed", "7"], RISING)
        .ok();
    let random = user
        .pipe(
            &[
                "duel", "--card2", "random", "--name2", "Computer", "--seed", "7",
            ],
            RISING,
        )
        .ok();
    assert_eq!(out, random);
    user.run("duel --race").refused("--race needs a screen");
    user.run("duel --computer wise")
        .refused("easy, normal, hard");
    assert_eq!(user.files(), [""; 0]);
}
