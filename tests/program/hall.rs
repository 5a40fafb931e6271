use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::User;
use crate::pty::until;

fn calls(user: &User, flags: &str) -> Vec<String> {
    let report = user.run(&format!("hall --report {flags}")).ok();
    report.lines().next().unwrap().split(' ').skip(1).map(str::to_owned).collect()
}

#[test]
fn no_ball_that_was_shown_is_lost_to_a_kill() {
    let (user, mut rng) = (User::new(), Xoshiro256PlusPlus::seed_from_u64(5));
    let mut saved: Vec<String> = Vec::new();
    for _ in 0..15 {
        let mut pty = user.open("hall --series 7 --no-animation");
        pty.sees(&format!(" {} of 90", saved.len())).sees(if saved.is_empty() {
            "Eyes down"
        } else {
            "Resumed"
        });
        for _ in 0..5 {
            pty.send(" ");
            std::thread::sleep(Duration::from_micros(rng.next_u64() % 1_500));
        }
        pty.signal("KILL").end();
        let screen = pty.screen().contents();
        let shown: usize =
            screen.split_once(" of 90").unwrap().0.rsplit([' ', '\n']).next().unwrap().parse().unwrap();
        let now = calls(&user, "");
        assert!(
            now.starts_with(&saved) && now.len() >= shown,
            "{shown} shown, {now:?} saved after {saved:?}"
        );
        saved = now;
    }
    assert!(user.path("state/bingo/hall.jsonl").is_file());
}

#[test]
fn an_award_and_its_take_back_survive_restarts() {
    let user = User::new();
    let line = "hall --series 7 --count 2 --save night --auto 600";
    user.open(line)
        .sees("Next ball in")
        .send("m4\rm26\rm36\rm53\rm82\rc001170\r\r")
        .sees("Awarded one line")
        .signal("KILL")
        .end();
    let mut pty = user.open(line);
    pty.sees("Resumed after 5 balls")
        .sees("Auto-call paused")
        .sees("won 001-1-70")
        .send("u")
        .sees("Took back 82");
    assert_eq!(calls(&user, "--save night").len(), 4, "a report works during play");
    assert_eq!(user.open(line).sees("in use by another").end().exit_code(), 1);
    assert!(pty.send("q").end().success());
    user.open(line).sees("4 of 90").sees("Playing for one line");
}

#[test]
fn other_flags_need_new_and_new_asks_first() {
    let user = User::new();
    user.open("hall --seed 7 --series 7 --save a.jsonl").sees("0 of 90").send("  ").sees("2 of 90");
    assert_eq!(user.open("hall --series 8 --save a.jsonl").sees("--new").end().exit_code(), 2);
    user.open("hall --series 8 --save a.jsonl --new")
        .sees("under way")
        .send("y")
        .sees("--save a-1.jsonl")
        .sees("series 8");
    assert_eq!(calls(&user, "--save a-1.jsonl"), ["68", "14"]);
    user.open("hall --save a-1.jsonl").sees("2 of 90");
}

#[test]
fn the_draws_owe_nothing_to_the_series() {
    let [first, second] = [User::new(), User::new()].map(|user| {
        user.open("hall --series 7").sees("0 of 90").send(&" ".repeat(20)).sees("20 of 90");
        calls(&user, "")
    });
    assert_ne!(first, second);
}

#[test]
fn a_call_is_spoken_as_one_argument_without_holding_up_the_screen() {
    let user = User::new();
    let say = user.path("say");
    fs::write(&say, "#!/bin/sh\necho \"$# $1\" >> spoken\nwhile [ -e wait ]; do sleep 0.05; done\n").unwrap();
    fs::set_permissions(&say, fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(user.path("wait"), "").unwrap();
    let mut pty = user.open("hall --seed 7 --say ./say");
    pty.sees("0 of 90").send("   uh  u").sees("Took back 45");
    fs::remove_file(user.path("wait")).unwrap();
    until("three calls", || {
        fs::read_to_string(user.path("spoken"))
            .is_ok_and(|text| text == "1 Pick a mate, 68\n1 Valentine's Day, 14\n1 37\n")
    });
}

#[test]
fn a_missing_voice_is_reported_and_play_goes_on() {
    let user = User::new();
    let mut pty = user.open("hall --say no-such-voice");
    pty.sees("0 of 90").send(" ").sees("Cannot speak with no-such-voice").send(" ").sees("2 of 90");
    pty.wait_until("the notice to go", |screen| !screen.contents().contains("Cannot speak"));
}

#[test]
fn the_home_screen_says_why_the_hall_cannot_open() {
    let user = User::new();
    fs::create_dir_all(user.path("state/bingo")).unwrap();
    fs::write(user.path("state/bingo/hall.jsonl"), "milk\n").unwrap();
    let mut pty = user.open("");
    pty.sees("Hall").send("4").sees("cannot open");
    fs::rename(user.path("state/bingo/hall.jsonl"), user.path("list")).unwrap();
    pty.send("\r").sees("0 of 90");
}
