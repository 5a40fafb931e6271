//! A whole night through the real binary.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::User;
use crate::pty::until;

#[test]
fn a_night_survives_a_kill_at_each_change_of_game_and_the_room_follows() {
    let user = User::new();
    let mut room = user.open("hall --watch --no-animation");
    room.sees("Waiting for the hall");

    user.run("plan -o night.toml --games 3 --books 60 --series 7 --prizes line --title Raffle")
        .ok();
    let programme = fs::read_to_string(user.path("night.toml")).unwrap();
    user.run("plan -o night.toml").refused("already exists");
    let edited = programme
        .replacen("interval = 0", "interval = 10", 1)
        .replace("[\"\"]", "[\"£5\"]");
    fs::write(user.path("night.toml"), edited).unwrap();
    assert_eq!(
        user.run("plan night.toml")
            .ok()
            .matches(" calls; a tie ")
            .count(),
        3
    );
    assert!(
        user.run("print --night night.toml -o books.pdf")
            .ok()
            .contains("on 180 pages")
    );
    fs::write(user.path("ours.txt"), "4 Chaar").unwrap();
    fs::write(user.path("voice"), "#!/bin/sh\necho \"$1\" >> spoken").unwrap();
    fs::set_permissions(user.path("voice"), fs::Permissions::from_mode(0o755)).unwrap();

    let line = "hall --night night.toml --no-animation";
    let mut host = user.open(&format!("{line} --nicknames ours.txt --say ./voice"));
    room.sees("Welcome to 3 games");
    host.sees("Game 1 of 3")
        .types("+l1-57, 60\r")
        .sees("books 1-57, 60");
    host.types("4\r26\r36\r53\r82\rc001170\r");
    room.sees("Valid for one line (£5)");
    host.taps("\r")
        .sees("Awarded")
        .types("@Ann\r")
        .sees("Ann (book 1)");
    host.taps("n\r")
        .sees("n starts game 2")
        .signal("KILL")
        .end();
    room.sees("Back at");

    let mut host = user.open(line);
    host.sees("n starts game 2")
        .taps("n\r")
        .sees("Game 2 of 3")
        .signal("KILL")
        .end();
    for (game, next) in [(2, "Game 3 of 3"), (3, "That was the last game")] {
        let _ = fs::remove_file(user.path("spoken"));
        let mut host = user.open(line);
        host.sees(&format!("Game {game} of 3"))
            .sees("books 1-57, 60")
            .types("4\r")
            .sees("Auto-call paused (every 5 s)");
        room.sees(&format!("Game {game} of 3")).sees("4 · Chaar");
        until("the voice", || {
            fs::read_to_string(user.path("spoken")).is_ok_and(|words| words.contains("Chaar, 4"))
        });
        host.types("5\r6\r7\r8\re").sees("by eye").taps("\r");
        host.sees("Award by eye?").taps("\x1b[C\r").sees("Awarded");
        host.taps("n\r").sees(next).signal("KILL").end();
    }
    room.sees("Thank you")
        .sees("Ann (book 1)")
        .send("q\r")
        .end();

    let report = user.run("hall --night night.toml --report").ok();
    assert_eq!(report.matches(": played, ").count(), 3, "{report}");
    assert!(
        report.contains(
            "Winner: one line, ticket 000007-001-1-70, at call 5, worth £5, won by Ann\n"
        )
    );
    assert_eq!(
        user.run("hall --night night.toml --report --format csv")
            .ok()
            .lines()
            .count(),
        4
    );
}

#[test]
fn the_screen_is_cleared_when_text_of_an_unsure_width_goes() {
    let user = User::new();
    fs::write(user.path("ours.txt"), "4 दिवाली").unwrap();
    let mut host = user.open("hall --nicknames ours.txt --no-animation");
    host.sees("0 of 90")
        .types("5\r")
        .sees("1 of 90")
        .raw
        .clear();
    host.types("4\r").sees("2 of 90");
    let clears = |raw: &[u8]| raw.windows(4).filter(|code| code == b"\x1b[2J").count();
    assert_eq!(clears(&host.raw), 0);
    host.types("6\r").sees("3 of 90").send("q\r").end();
    assert!(clears(&host.raw) > 0);
}

#[test]
fn a_report_in_a_file_is_marked_as_utf_8_and_keeps_a_worth_as_text() {
    let user = User::new();
    let programme = "[[game]]\nworth = [\"£10\", \"1/2\", \"10-20\"]";
    fs::write(user.path("night.toml"), programme).unwrap();
    user.open("hall --night night.toml")
        .sees("0 of 90")
        .send("q\r")
        .end();
    let report = "hall --night night.toml --report";
    let worths = |csv: &str| {
        Vec::from_iter(
            csv.lines()
                .skip(1)
                .map(|line| line.split(',').nth(5).unwrap().to_owned()),
        )
    };

    let printed = user.run(&format!("{report} --format csv")).ok();
    assert!(printed.starts_with("game,"));
    assert_eq!(worths(&printed), ["£10", "1/2", "10-20"]);

    user.run(&format!("{report} -o out.csv")).ok();
    let written = fs::read_to_string(user.path("out.csv")).unwrap();
    assert!(written.starts_with("\u{feff}game,"));
    assert_eq!(worths(&written), ["£10", "'1/2", "'10-20"]);

    user.run(&format!("{report} -o out.json")).ok();
    assert!(fs::read(user.path("out.json")).unwrap().starts_with(b"{"));
    user.run(&format!("{report} -o night.jsonl"))
        .refused("another name");
}

#[test]
fn after_a_kill_the_plain_hall_offers_the_night_and_leaves_the_room_with_it() {
    let user = User::new();
    let programme = "title = 'Raffle'\n[[game]]\n[[game]]\n";
    fs::write(user.path("fair.txt"), programme).unwrap();
    let mut host = user.open("hall --night fair.txt --save kept.jsonl");
    host.sees("Game 1 of 2")
        .types("4\r26\r")
        .sees("2 of 90")
        .signal("KILL")
        .end();

    let mut host = user.open("hall");
    host.sees("Raffle, was left at game 1 of 2");
    let mut room = user.open("hall --watch --no-animation");
    room.sees("2 of 90");
    fs::write(user.path("fair.txt"), format!("{programme}[[game]]")).unwrap();
    host.taps("\r")
        .sees("Game 1 of 3")
        .types("36\r")
        .sees("3 of 90")
        .signal("KILL")
        .end();
    room.sees("3 of 90");

    let mut host = user.open("hall");
    host.sees("Back to the night?")
        .types("7\r")
        .sees("1 of 90")
        .signal("KILL")
        .end();
    room.sees("1 of 90");
    let mut host = user.open("hall");
    host.sees("Resumed after 1 ball");
    assert!(!host.screen().contents().contains("Back to the night?"));
}
