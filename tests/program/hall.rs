use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::pty::{Pty, until};
use crate::{BINGO, User};

fn calls(user: &User, flags: &str) -> Vec<String> {
    let report = user.run(&format!("hall --report {flags}")).ok();
    report
        .lines()
        .next()
        .unwrap()
        .split(' ')
        .skip(1)
        .map(str::to_owned)
        .collect()
}

#[test]
fn no_ball_that_was_shown_is_lost_to_a_kill() {
    let (user, mut rng) = (User::new(), Xoshiro256PlusPlus::seed_from_u64(5));
    let mut saved: Vec<String> = Vec::new();
    for _ in 0..15 {
        let mut pty = user.open("hall --series 7 --no-animation");
        pty.sees(&format!(" {} of 90", saved.len()))
            .sees(if saved.is_empty() {
                "Eyes down"
            } else {
                "Resumed"
            });
        // Another key between two taps shows that each is meant.
        for _ in 0..5 {
            pty.send(" \x1b[B");
            std::thread::sleep(Duration::from_micros(rng.next_u64() % 1_500));
        }
        pty.signal("KILL").end();
        let screen = pty.screen().contents();
        let shown: usize = screen
            .split_once(" of 90")
            .unwrap()
            .0
            .rsplit([' ', '\n'])
            .next()
            .unwrap()
            .parse()
            .unwrap();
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
        .sees("Playing for one line")
        .types("4\r26\r36\r53\r82\rc001170\r")
        .sees("Valid")
        .taps("\r")
        .sees("Awarded one line")
        .signal("KILL")
        .end();
    let mut pty = user.open(line);
    pty.sees("Resumed after 5 balls")
        .sees("Auto-call paused")
        .sees("One line: 001-1-70")
        .send("u")
        .sees("Take back?")
        .send("\x1b[C\r")
        .sees("Took back 82");
    assert_eq!(
        calls(&user, "--save night").len(),
        4,
        "a report works during play"
    );
    assert_eq!(
        user.open(line).sees("in use by another").end().exit_code(),
        1
    );
    assert!(pty.send("q\r").end().success());
    // The notice covers the list of prizes, until a key clears it.
    user.open(line)
        .sees("Resumed after 4 balls")
        .send("\t")
        .sees("Playing for one line");
}

#[test]
fn other_flags_need_new_and_new_asks_first() {
    let user = User::new();
    user.open("hall --seed 7 --series 7 --save a.jsonl")
        .sees("0 of 90")
        .send(" ")
        .sees("1 of 90")
        .taps(" ")
        .sees("2 of 90");
    assert_eq!(
        user.open("hall --series 8 --save a.jsonl")
            .sees("--new")
            .end()
            .exit_code(),
        2
    );
    user.open("hall --series 8 --save a.jsonl --new")
        .sees("under way")
        .send("\x1b[C\r")
        .sees("--save a-1.jsonl")
        .sees("series 8");
    assert_eq!(calls(&user, "--save a-1.jsonl"), ["68", "14"]);
    user.open("hall --save a-1.jsonl")
        .sees("for real")
        .send("\x1b")
        .sees("2 of 90");
}

#[test]
fn the_draws_owe_nothing_to_the_series() {
    let [first, second] = [User::new(), User::new()].map(|user| {
        let mut pty = user.open("hall --series 7");
        for count in 0..20 {
            pty.sees(&format!(" {count} of 90")).send(" \x1b[B");
        }
        pty.sees("20 of 90");
        calls(&user, "")
    });
    assert_ne!(first, second);
}

/// A voice that notes its arguments, and speaks for as long as the file `wait` is there.
fn slow_voice(user: &User) -> impl Fn() -> String {
    let script = "#!/bin/sh\necho \"$# $*\" >> spoken\necho $$ > pid\nwhile [ -e wait ]; do sleep 0.05; done\n";
    fs::write(user.path("my voice"), script).unwrap();
    fs::set_permissions(user.path("my voice"), fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(user.path("wait"), "").unwrap();
    || fs::read_to_string(user.path("spoken")).unwrap_or_default()
}

#[test]
fn a_call_is_spoken_as_one_argument_without_holding_up_the_screen() {
    let user = User::new();
    let spoken = slow_voice(&user);
    let mut pty =
        Pty::spawn(user.command(BINGO, &["hall", "--seed", "7", "--say", "./my voice -v en"]));
    pty.sees("0 of 90")
        .send(" ")
        .sees("1 of 90")
        .taps(" ")
        .sees("2 of 90")
        .taps(" ")
        .sees("3 of 90");
    pty.types("u\t\rh\r")
        .taps(" ")
        .sees("Ball 37")
        .taps(" ")
        .sees("4 of 90")
        .send("u\t\r")
        .sees("Took back 45");
    fs::remove_file(user.path("wait")).unwrap();
    until("three calls", || {
        spoken() == "3 -v en Pick a mate, 68\n3 -v en Valentine's Day, 14\n3 -v en 37\n"
    });
}

#[test]
fn auto_calling_waits_for_the_voice_which_ends_with_the_program() {
    let user = User::new();
    let spoken = slow_voice(&user);
    let mut pty =
        Pty::spawn(user.command(BINGO, &["hall", "--auto", "0.1", "--say", "./my voice"]));
    pty.sees(" 1 of 90");
    until("the voice", || {
        !spoken().is_empty() && user.path("pid").metadata().is_ok_and(|pid| pid.len() > 0)
    });
    assert!(pty.taps("q\r").end().success());
    assert_eq!(calls(&user, "").len(), 1);
    let is_running = format!("kill -0 {}", fs::read_to_string(user.path("pid")).unwrap());
    assert!(
        !std::process::Command::new("sh")
            .args(["-c", &is_running])
            .output()
            .unwrap()
            .status
            .success()
    );
}

#[test]
fn a_new_game_with_auto_starts_calling_once_it_is_agreed_to() {
    let user = User::new();
    user.open("hall").sees("0 of 90").send(" ").sees("1 of 90");
    user.open("hall --new --auto 600")
        .sees("under way")
        .send("\x1b[C\r")
        .sees("Next ball in");
}

#[test]
fn cr_lf_enters_a_ball_or_shows_a_verdict_and_no_more() {
    let user = User::new();
    let mut pty = user.open("hall --series 7");
    pty.sees("0 of 90");
    for (count, ball) in (1..).zip([4, 26, 36, 53, 82, 45]) {
        pty.send(&format!("{ball}\r\n"))
            .sees(&format!(" {count} of 90"));
    }
    assert!(
        pty.send("000007-001-1-70\r\n")
            .sees("Late")
            .send("\x03")
            .end()
            .success()
    );
    assert_eq!(
        user.run("hall --report").ok(),
        "Calls: 4 26 36 53 82 45\nGame: series 7, strips 1-10, UK prizes\n"
    );
}

#[test]
fn a_missing_voice_is_reported_and_play_goes_on() {
    let user = User::new();
    let mut pty = user.open("hall --say no-such-voice");
    pty.sees("0 of 90")
        .send(" ")
        .sees("Cannot speak with no-such-voice")
        .taps(" ")
        .sees("2 of 90");
    pty.wait_until("the notice to go", |screen| {
        !screen.contents().contains("Cannot speak")
    });
}

#[test]
fn the_home_screen_says_why_the_hall_cannot_open() {
    let user = User::new();
    fs::create_dir_all(user.path("state/bingo")).unwrap();
    fs::write(user.path("state/bingo/hall.jsonl"), "milk\n").unwrap();
    let mut pty = user.open("");
    pty.sees("Hall").send("0").sees("cannot open");
    fs::rename(user.path("state/bingo/hall.jsonl"), user.path("list")).unwrap();
    pty.send("\r").sees("0 of 90");
}

#[test]
fn the_prizes_flag_chooses_the_prizes_and_their_stored_names() {
    let user = User::new();
    let mut pty = user.open("hall --prizes Tambola --save night");
    let balls = String::from_iter((1..=15).map(|ball| format!("{ball}\r")));
    pty.sees("Bottom line").types(&balls).sees("15 of 90");
    // By eye, the first choice is to share a prize just won, so each turn goes one further down.
    for won in 0..6 {
        pty.types("e")
            .send(&"\x1b[B".repeat(won))
            .taps("\r")
            .sees("Award by eye?")
            .taps("\x1b[C\r")
            .sees("Awarded");
    }
    pty.sees("All the prizes are won");
    let lines: Vec<serde_json::Value> = fs::read_to_string(user.path("night"))
        .unwrap()
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    assert_eq!(lines[1]["prizes"], "tambola");
    assert_eq!(
        Vec::from_iter(
            lines[17..]
                .iter()
                .map(|award| award["prize"].as_str().unwrap())
        ),
        ["early-five", "top", "middle", "bottom", "corners", "house"]
    );
    assert!(
        user.run("hall --report --save night")
            .ok()
            .ends_with("Game: any ticket, tambola prizes\n")
    );
    user.run("hall --prizes bingo").refused("no prize called");
}
