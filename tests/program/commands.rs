use std::process::{Command, Stdio};

use crate::{BINGO, User};

#[test]
fn card_prints_exactly_three_lines() {
    let user = User::new();
    assert_eq!(
        user.run("card 12").ok(),
        "4,0,29,0,45,0,61,78,0\n0,12,0,34,0,58,62,0,89\n5,13,30,0,46,0,0,79,0\n"
    );
    assert_eq!(
        user.run("card 1,000,000,000").ok(),
        user.run("card 10").ok()
    );
    for seed in [
        "1000000001",
        "-1",
        "1.5",
        "twelve",
        "99999999999999999999999",
    ] {
        user.run(&format!("card {seed}"))
            .refused("use a number from 0 to 1,000,000,000");
    }
}

#[test]
fn check_gives_its_verdict_first_and_in_its_exit_code() {
    // The ticket's rows are 1 22 51 60 72, 10 24 32 55 68 and 13 29 41 74 89.
    for (calls, prize, first_line, code) in [
        (
            "1,22,51,60,72",
            "line",
            "Valid for one line: complete at call 5 (ball 72)",
            0,
        ),
        (
            "1,22,51,60,72,2",
            "top",
            "Late for top line: complete at call 5 (ball 72), 1 ball ago",
            1,
        ),
        (
            "1,22,51,60,72",
            "two-lines",
            "Incomplete for two lines: missing 10 24 32 55 68",
            1,
        ),
        (
            "1,13,2,72,89",
            "corners",
            "Valid for corners: complete at call 5 (ball 89)",
            0,
        ),
        (
            "1,10,13,22,24",
            "early-five",
            "Valid for early five: complete at call 5 (ball 24)",
            0,
        ),
    ] {
        let ran = User::new().run(&format!(
            "check 000007 003 1 10 --calls {calls} --prize {prize}"
        ));
        assert_eq!(
            (ran.out.lines().next(), ran.code),
            (Some(first_line), Some(code))
        );
    }
    let user = User::new();
    assert!(
        user.run("check 000007003110 --calls 1")
            .out
            .starts_with("Incomplete for full house")
    );
    assert!(
        user.run("check 000007003110")
            .ok()
            .contains("|  1 |    | 22 |    |    | 51 | 60 | 72 |    |\n")
    );
    user.run("check 000007-003-1-11").refused("mistyped");
    user.run("check 003-1-10").refused("lacks its series");
    user.run("check 000007-003-1-10 --calls 1,91")
        .refused("91 is outside 1-90");
}

#[test]
fn a_report_lists_calls_take_backs_and_winners() {
    let user = User::new();
    user.run("hall --report").refused("no saved game");
    assert_eq!(user.files(), [""; 0]);
    std::fs::write(
        user.path("old.jsonl"),
        include_bytes!("../saves/version-1.jsonl"),
    )
    .unwrap();
    let report = user.run("hall --report --save old.jsonl").ok();
    assert_eq!(
        report,
        "Calls: 4 26 36 53 90 82 1
Taken back: 82 at call 5
Withdrawn: one line, ticket 000007-001-1-70, at call 5
Taken back: 45 at call 8
Withdrawn: two lines, checked by eye, at call 7
Winner: one line, ticket 000007-001-1-70, at call 7, late from call 6, shared by 2
Winner: one line, checked by eye, at call 7, shared by 2
Game: series 7, strips 1-5, UK prizes
"
    );
    std::fs::write(user.path("report.txt"), report).unwrap();
    assert!(
        user.run("check 000007-001-1-70 --prize line --calls @report.txt")
            .out
            .starts_with("Late")
    );
}

#[test]
fn views_say_that_they_need_a_terminal() {
    for line in ["hall", "card 1 --view", "strips --view"] {
        User::new().run(line).refused("needs a terminal");
    }
}

#[test]
fn the_shell_gets_completions_and_a_manual() {
    let user = User::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(
            user.run(&format!("completions {shell}"))
                .ok()
                .contains("distinct-layouts")
        );
    }
    let manual = user.run("man").ok();
    assert!(
        manual.contains(".TH bingo 1")
            && manual.contains(".SH \"BINGO PRINT\"")
            && manual.contains(r"per\-page")
    );
}

#[test]
fn a_closed_pipe_is_a_quiet_end() {
    for line in [
        "strips --count 1000000",
        "completions bash",
        "man",
        "card 1",
        "--help",
        "check 000007003110",
        "duel --card1 random --card2 random",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(BINGO)
            .args(line.split(' '))
            .stdin(Stdio::null())
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), &output.stderr[..]),
            (Some(0), &b""[..]),
            "{line}"
        );
    }
}
