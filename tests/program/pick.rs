//! Pick in plain mode.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use super::*;

const PICK: &str = "duel --pick --card1 random --card2 random --seed 7";

/// Plays as a script would, which answers each offer to a person only once it has read it.
/// Gives the lines of standard output, and the answers.
fn converse(flags: &str, answer: impl Fn(&str, &str) -> String) -> (Vec<String>, String) {
    let mut child = Command::new(BINGO)
        .args(PICK.split(' ').chain(flags.split_whitespace()))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (mut input, mut answers) = (child.stdin.take().unwrap(), String::new());
    let mut lines = Vec::new();
    for line in BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap)
    {
        if let ["Player", _, "picks", "from", low, "and", high] =
            line.split(' ').collect::<Vec<_>>()[..]
        {
            let answer = answer(low, high);
            input.write_all(answer.as_bytes()).unwrap();
            answers += &answer;
        }
        lines.push(line);
    }
    assert!(child.wait().unwrap().success());
    (lines, answers)
}

#[test]
fn each_offer_is_a_line_and_the_ball_that_answers_it_is_drawn() {
    let (lines, answers) = converse("--first-to 2 --odds", |_, high| format!("{high}\n"));
    let drawn = lines
        .iter()
        .filter_map(|line| line.strip_prefix("Draw ")?.split([' ', ',']).nth(1));
    assert_eq!(Vec::from_iter(drawn), Vec::from_iter(answers.lines()));
    let games = lines.split(|line| line.contains(" after "));
    let firsts = games.filter_map(|game| game.iter().find(|line| line.contains("picks from")));
    assert_eq!(
        Vec::from_iter(firsts.map(|line| &line[..8]).take(2)),
        ["Player 1", "Player 2"]
    );
    assert!(lines.last().unwrap().contains("wins the match") && !lines.concat().contains("Odds"));
}

#[test]
fn a_ball_that_was_not_offered_is_asked_for_again() {
    let (clean, _) = converse("", |low, _| format!("{low}\n"));
    let (mended, answers) = converse("", |low, high| {
        format!("99\n\n{low} {high}\nleft\r\n {low} \r\n")
    });
    assert_eq!(mended, clean);
    let ran = User::new().pipe(&Vec::from_iter(PICK.split(' ')), answers);
    assert!(
        ran.err.contains("\"99\" was not offered. Player 1, type "),
        "{}",
        ran.err
    );
    assert_eq!(Vec::from_iter(ran.ok().lines()), clean);
}

#[test]
fn the_computer_needs_no_answer_under_either_rules_and_for_any_prize() {
    for flags in ["", "--rules 75", "--prize blackout"] {
        let (lines, _) = converse(&format!("--computer hard {flags}"), |low, _| {
            format!("{low}\n")
        });
        assert!(
            lines
                .iter()
                .any(|line| line.starts_with("Computer picks from "))
        );
        assert!(lines.last().unwrap().contains(" win"), "{lines:?}");
    }
}

#[test]
fn the_picks_may_follow_the_cards_and_may_not_run_out() {
    let user = User::new();
    let args = ["duel", "--pick", "--seed", "7"];
    assert_eq!(
        user.pipe(&args, format!("{RISING}\n{FALLING}\nq\n"))
            .last_line(),
        "No winner after 0 draws"
    );
    let ran = user.pipe(&args, "random\nrandom\n");
    assert!(
        ran.code == Some(2) && ran.err.contains("the input ended before Player 1 picked"),
        "{}",
        ran.err
    );
}

#[test]
fn flags_that_leave_nothing_to_pick_are_refused() {
    let user = User::new();
    user.run("duel --pick --race").refused("two ways to play");
    user.run("duel --pick --draws 10,11")
        .refused("nothing to pick");
}
