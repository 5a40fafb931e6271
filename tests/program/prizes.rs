//! The prizes and the 75-ball cards, from the command line.

use crate::User;

/// From tests/reference/card_series.py.
const CARD: &str = "000007-001-A-12";

#[test]
fn prizes_are_listed_with_their_pictures() {
    let user = User::new();
    assert!(
        user.run("prizes")
            .ok()
            .contains("bottom\n  . . x . .\n  . x . x .\n  x . x . x\n")
    );
    assert!(
        user.run("prizes --rules 75")
            .ok()
            .contains("x: both diagonals\n  x . . . x\n  . x . x .\n  . . * . .\n")
    );
    user.run("prizes kyte --rules 75")
        .refused("the nearest is kite");
    user.run("prizes uk --odds").refused("one prize");
}

#[test]
fn odds_are_csv_to_fourteen_places() {
    let odds = User::new().run("prizes house --odds").ok();
    assert!(odds.starts_with("call,exactly,by_then\n1,0.00000000000000,0.00000000000000\n"));
    // The last ball is on the ticket one time in six.
    assert!(odds.ends_with(",0.83333333333333\n90,0.16666666666667,1.00000000000000\n"));
}

#[test]
fn cards_are_written_as_strips_are() {
    let user = User::new();
    let csv = user.run("strips --rules 75 --series 7 --format csv").ok();
    assert!(csv.starts_with("series,strip,ticket,id,row,c1,c2,c3,c4,c5\n"));
    assert!(csv.contains(&format!("\n7,1,1,{CARD},3,8,23,0,47,70\n")));
    assert_eq!(csv.lines().count(), 1 + 6 * 5);
    assert!(
        user.run("strips --rules 75 --series 7 --format jsonl")
            .ok()
            .contains(&format!(r#"{{"id":"{CARD}","rows":[[3,21,35,46,75],"#))
    );
    user.run("strips --rules 75 --distinct-layouts")
        .refused("--distinct-layouts");
}

#[test]
fn a_card_is_checked_for_any_prize() {
    let user = User::new();
    for (rest, code, verdict) in [
        ("--calls B8,I23,G47,O70", 0, "Valid for one line"),
        (
            "--calls 8,23,47,70,1",
            1,
            "Late for one line: complete at call 4",
        ),
        (
            "--calls 3,75,5 --prize corners",
            1,
            "Incomplete for corners: missing 69",
        ),
        (
            "--calls 1,58,69 --prize Pair=xx:anywhere",
            0,
            "Valid for Pair",
        ),
    ] {
        let ran = user.run(&format!("check {CARD} {rest}"));
        assert_eq!(ran.code, Some(code), "{}", ran.err);
        assert!(ran.out.starts_with(verdict), "{}", ran.out);
    }
    user.run(&format!("check {CARD} --calls 76")).refused("76");
    user.run(&format!("check {CARD} --calls 3 --prize breakfast"))
        .refused("90-ball prize");
}

#[test]
fn a_plain_duel_is_played_for_a_prize() {
    let args = [
        "duel",
        "--card1",
        crate::RISING,
        "--card2",
        crate::FALLING,
        "--draws",
        "10,11,12,13,14,15,16",
        "--prize",
        "stamp",
    ];
    assert_eq!(
        User::new().pipe(&args, "").last_line(),
        "Player 1 wins after 7 draws: stamp"
    );
}
