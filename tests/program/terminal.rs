//! Whole games in a terminal, and the faults that terminal programs are prone to.

use crate::pty::Pty;
use crate::{BINGO, FALLING, RISING, User};

const TABLE: &str = "duel --card1 random --card2 random --seed 7";

#[test]
fn a_whole_game_is_typed_played_and_left_in_the_terminal() {
    let user = User::new();
    let mut pty = user.open("duel --draws 10,14,29,33,11");
    pty.sees("card 1 of 2")
        .send("41 ")
        .sees("41 is outside 10-40")
        .types(RISING)
        .types("\r")
        .sees("24 of 24")
        .send("\r");
    pty.sees("card 2 of 2")
        .send(&(FALLING.replace(' ', ",") + "\r"))
        .sees("24 of 24")
        .send("\r")
        .sees("Press any key to draw");
    // The keys after the fourth are hammered into the result, and must do nothing.
    pty.types("x 1\r\rqrn")
        .sees("r rematch")
        .sees("draw 4 of")
        .sees("four corners: 10 14 29 33");
    assert!(
        pty.send("\r")
            .sees("The game is over")
            .send("q")
            .end()
            .success()
            && pty.is_restored()
    );
    let left = pty.screen().contents();
    let flags = Vec::from_iter(left.lines().filter(|line| line.starts_with("--card")));
    let again = user
        .run(&format!("duel {} --draws 10,14,29,33", flags.join(" ")))
        .ok();
    assert!(
        again.contains("  10  11  12  13  14        40  39  38  37  36"),
        "{again}"
    );
    assert!(
        left.contains("   0  11  12  13   0        40  39  38  37  36"),
        "{left}"
    );
    assert_eq!(
        left.lines().last(),
        Some("Player 1 wins after 4 draws: four corners")
    );
}

#[test]
fn enter_on_the_home_screen_starts_the_plain_game() {
    let user = User::new();
    let mut pty = user.open("");
    pty.sees("Seeded card")
        .send("\rr\rr\r")
        .sees("draw 0 of 31")
        .types(&" ".repeat(31))
        .sees("r rematch");
    assert!(pty.send("q\r").end().success());
    assert!(pty.screen().contents().contains(" after "));
}

#[test]
fn an_evening_survives_a_kill_and_a_second_program_leaves_it_alone() {
    let user = User::new();
    let line = "duel --card1 random --card2 random --first-to 5 --name1";
    let mut first = user.open(&format!("{line} Ann"));
    first
        .sees("draw 0")
        .send(" ")
        .sees("draw 1")
        .send(" ")
        .sees("draw 2");
    let mut second = user.open(&format!("{line} Cy"));
    second
        .sees("NOT SAVED")
        .send(" ")
        .sees("draw 1")
        .send("\x03")
        .end();
    assert!(second.screen().contents().contains("another bingo"));
    first.send(" ").sees("draw 3").signal("KILL").end();

    let mut pty = user.open("");
    pty.sees("Ann 0-0 Player 2, first to 5, at draw 3")
        .send("\r")
        .sees("draw 3 of 31");
    assert!(pty.send("q").end().success() && pty.screen().contents().contains("To carry on"));
}

#[test]
fn the_balls_of_a_race_come_by_themselves() {
    let user = User::new();
    let mut pty = user.open("duel --race --computer hard --card1 random");
    pty.sees("to start")
        .types("+++++")
        .sees("every 1 s")
        .send(" ")
        .sees("Starting in 3")
        .sees("draw 3")
        .send("p")
        .sees("Paused");
}

#[test]
fn a_paste_is_not_taken_for_keys() {
    let user = User::new();
    let mut pty = user.open("duel");
    pty.sees("0 of 24")
        .wait_until("bracketed paste", vt100::Screen::bracketed_paste);
    pty.send(&format!("\x1b[200~quick card\r{RISING}\r\r\x1b[201~"))
        .sees("Pasted 24 numbers")
        .sees("card 1 of 2");
}

#[test]
fn a_paste_without_brackets_is_a_paste_too_however_long() {
    let user = User::new();
    // It should outrun one read of 1 KiB, but must come as one bunch. Linux may cut a write at
    // 2 KiB, and a Mac's queue holds only 1 KiB.
    let padding = if cfg!(target_os = "linux") {
        1_200
    } else {
        500
    };
    let card = format!(
        "Ann's card{}\r\n{}\r\n",
        " ".repeat(padding),
        RISING.replace("21", "21 FREE")
    );
    user.open("duel")
        .sees("0 of 24")
        .send(&card)
        .sees("Pasted 24 numbers")
        .sees("Player 1")
        .sees("card 1 of 2");
}

#[test]
fn ctrl_c_gets_through_behind_any_input() {
    let user = User::new();
    for before in [
        "12 ".repeat(20_000),
        "\x1b[C".repeat(2_000),
        "\x1b".to_owned(),
    ] {
        assert!(
            user.open("duel")
                .sees("0 of 24")
                .send(&format!("{before}\x03"))
                .end()
                .success()
        );
    }
}

#[test]
fn every_way_out_restores_the_terminal() {
    let user = User::new();
    for (line, ready) in [
        (TABLE.to_owned(), "draw 0"),
        (format!("{TABLE} --plain"), "Press any key"),
    ] {
        for key in ["q", "\x03"] {
            let mut pty = user.open(&line);
            assert!(!pty.sees(ready).is_restored());
            // In plain mode, a script must be able to tell Ctrl-C from a game's end.
            assert_eq!(pty.send(key).end().success(), key == "q" || line == TABLE);
            assert!(pty.is_restored());
        }
        for signal in ["TERM", "INT", "HUP"] {
            let mut pty = user.open(&line);
            assert!(
                pty.sees(ready).signal(signal).end().signal().is_some() && pty.is_restored(),
                "{signal}"
            );
        }
    }
}

#[test]
fn a_closed_window_ends_the_program_without_an_abort() {
    let user = User::new();
    let status = user.open(TABLE).sees("draw 0").hang_up().end();
    // Whichever it meets first: the signal, or a read or write that fails.
    assert!(
        status
            .signal()
            .map_or(status.exit_code() == 1, |name| name.starts_with("Hangup")),
        "{status}"
    );
}

#[test]
fn a_closed_window_ends_the_program_even_if_no_signal_comes() {
    let user = User::new();
    for (flag, ready) in [("", "draw 0"), ("--plain", "Press any key")] {
        let script = format!("trap : HUP; \"$0\" {TABLE} {flag}; exit 0");
        assert!(
            Pty::spawn(user.command("sh", &["-c", &script, BINGO]))
                .sees(ready)
                .hang_up()
                .end()
                .success()
        );
    }
}

#[test]
fn ctrl_z_hands_the_terminal_back_and_takes_it_again() {
    let user = User::new();
    // The inner shell stands for a script that starts the program, and must stop with it.
    let script =
        format!("set -m; sh -c '\"$0\" {TABLE}; exit' \"$0\"; echo stopped; read line; fg");
    let mut pty = Pty::spawn(user.command("bash", &["-c", &script, BINGO]));
    pty.sees("draw 0")
        .send(" ")
        .sees("draw 1")
        .send("\x1a")
        .sees("stopped");
    assert!(pty.is_restored());
    pty.send("\r")
        .sees("draw 1")
        .sees("Press any key")
        .send(" ")
        .sees("draw 2")
        .send("\x03")
        .end();
}

#[test]
fn ctrl_z_does_nothing_where_no_shell_could_bring_the_program_back() {
    let user = User::new();
    let mut pty = user.open(TABLE);
    pty.sees("draw 0")
        .send("\x1a")
        .signal("TSTP")
        .send(" ")
        .sees("draw 1")
        .send("?")
        .sees("quits at once");
    assert!(!pty.screen().contents().contains("Ctrl-Z"));
    user.open(&format!("{TABLE} --plain"))
        .sees("Press any key")
        .send("\x1a ")
        .sees("Draw 1");
}

#[test]
fn no_color_keeps_the_selection() {
    let user = User::new();
    let mut command = user.command(BINGO, &[]);
    command.env("NO_COLOR", "1");
    let mut pty = Pty::spawn(command);
    let screen = pty.sees("q quit").screen();
    let cells =
        || (0..24).flat_map(|row| (0..80).map(move |column| screen.cell(row, column).unwrap()));
    assert!(cells().all(|cell| (cell.fgcolor(), cell.bgcolor()) == Default::default()));
    assert_eq!(
        cells()
            .filter(|cell| cell.inverse())
            .map(vt100::Cell::contents)
            .collect::<String>()
            .trim(),
        "Classic"
    );
}

#[test]
fn colours_are_those_that_every_palette_shows() {
    let user = User::new();
    for line in ["", TABLE, "hall", "strips --view", "card 1 --view"] {
        let mut pty = user.open(line);
        let screen = pty.sees("q quit").screen();
        for cell in
            (0..24).flat_map(|row| (0..80).map(move |column| screen.cell(row, column).unwrap()))
        {
            assert!(matches!(
                (cell.fgcolor(), cell.bgcolor()),
                (
                    vt100::Color::Default | vt100::Color::Idx(1..=6 | 13),
                    vt100::Color::Default
                )
            ));
        }
    }
}

#[test]
fn shrinking_the_window_keeps_the_game() {
    let user = User::new();
    user.open(TABLE)
        .sees("draw 0")
        .send(" ")
        .sees("draw 1")
        .resize(40, 10)
        .sees("80x24")
        .resize(120, 40)
        .sees("draw 1 of 31");
}

#[test]
fn a_dumb_terminal_gets_plain_mode_which_waits_for_keys() {
    let user = User::new();
    let mut command = user.command(
        BINGO,
        &["duel", "--draws", "10,14,29,33", "--card2", FALLING],
    );
    command.env("TERM", "dumb");
    let mut pty = Pty::spawn(command);
    pty.sees("Player 1, type 24")
        .send(RISING)
        .send("\r")
        .sees("Press any key")
        .send("\r\n")
        .sees("Draw 1: 10");
    assert!(pty.send("q").end().success());
    assert!(pty.screen().contents().contains("No winner after 1 draws"));
    assert!(!pty.raw.contains(&0x1b));
}

#[cfg(target_os = "linux")]
#[test]
fn only_an_invitation_opens_a_socket_or_starts_the_server() {
    let user = User::new();
    let uses_the_network = |line: &str| {
        let mut pty = user.open(line);
        let id = pty.sees("q quit").child.process_id().unwrap();
        let tables = ["tcp", "tcp6", "udp", "udp6"].map(|kind| {
            std::fs::read_to_string(format!("/proc/{id}/net/{kind}")).unwrap_or_default()
        });
        let files = std::fs::read_dir(format!("/proc/{id}/fd")).unwrap();
        let files =
            Vec::from_iter(files.filter_map(|file| {
                Some(file.ok()?.path().read_link().ok()?.display().to_string())
            }));
        // Signals come through a local socket, which is in none of those tables.
        let has_socket = files
            .iter()
            .filter_map(|file| file.strip_prefix("socket:[")?.strip_suffix(']'))
            .any(|inode| tables.concat().contains(&format!(" {inode} ")));
        let has_runtime = files.iter().any(|file| file.contains("eventfd"));
        [has_socket, has_runtime]
    };
    for line in ["", TABLE, "hall"] {
        assert_eq!(uses_the_network(line), [false; 2], "{line}");
    }
    assert_eq!(
        uses_the_network("duel --invite 127.0.0.1:0 --name1 Ann"),
        [true; 2]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn no_thread_wakes_while_nothing_moves() {
    let user = User::new();
    for line in ["", TABLE, "hall"] {
        let mut pty = user.open(line);
        let tasks = format!(
            "/proc/{}/task",
            pty.sees("q quit").child.process_id().unwrap()
        );
        let activity = || {
            let statuses = std::fs::read_dir(&tasks)
                .unwrap()
                .map(|task| std::fs::read_to_string(task.unwrap().path().join("status")).unwrap());
            let status = statuses.collect::<String>();
            Vec::from_iter(
                status
                    .lines()
                    .filter(|line| line.starts_with("State") || line.contains("ctxt_switches"))
                    .map(str::to_owned),
            )
        };
        pty.send(" ");
        crate::pty::until("a spell with no wake-up", || {
            let before = activity();
            std::thread::sleep(std::time::Duration::from_millis(1_100));
            before == activity() && !before.concat().contains("running")
        });
    }
}

#[test]
fn a_resize_does_not_wait_for_the_key_after_an_unknown_sequence() {
    let user = User::new();
    let mut pty = user.open(TABLE);
    pty.sees("draw 0").send("\x1b[E");
    // The program shows nothing for that sequence, so there is nothing to wait for.
    std::thread::sleep(std::time::Duration::from_millis(100));
    pty.resize(70, 24).sees("this is 70x24");
}

#[test]
fn a_race_pauses_when_the_program_is_stopped() {
    let user = User::new();
    let mut pty = user.open("duel --race --card1 random --card2 random");
    pty.sees("to start").send(" ").sees("draw 1 of");
    pty.signal("STOP")
        .signal("CONT")
        .sees("Paused")
        .sees("draw 1 of");
}
