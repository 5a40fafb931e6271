//! Escape sequences that a slow link has cut, and a picture that has been drawn over.

use super::pty::Pty;
use super::*;

/// Sends the first byte of the `sequence`, and the rest only once the program has read that byte,
/// so that the sequence is sure to be cut.
#[cfg(target_os = "linux")]
fn send_cut<'a>(pty: &'a mut Pty, sequence: &str) -> &'a mut Pty {
    let counts = format!("/proc/{}/io", pty.child.process_id().unwrap());
    let bytes_read = || {
        std::fs::read_to_string(&counts)
            .unwrap()
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    let before = bytes_read();
    pty.send(&sequence[..1]);
    super::pty::until("the first byte to be read", || bytes_read() != before);
    // The program looks once more for input before it ends a bunch.
    std::thread::sleep(std::time::Duration::from_millis(5));
    pty.send(&sequence[1..])
}

#[cfg(target_os = "linux")]
#[test]
fn an_arrow_the_wheel_and_a_paste_work_though_they_are_cut() {
    let user = User::new();
    let mut pty = user.open("strips --view --series 7");
    send_cut(pty.sees("strip 1 of"), "\x1b[C").sees("strip 2 of");
    send_cut(&mut pty, "\x1bOC").sees("strip 3 of");
    send_cut(&mut pty, "\x1b[<65;10;10M").sees("strip 4 of");
    send_cut(&mut pty, "\x1b[6~").sees("strip 14 of");
    send_cut(&mut pty, "\x1b[200~345\r\x1b[201~").sees("strip 345 of");
}

#[test]
fn option_with_an_arrow_is_no_esc_and_esc_alone_is() {
    let user = User::new();
    let mut pty = user.open("card 12 --view");
    pty.sees("Seeded card").send("\x1b\x1b[C\x1bf?");
    pty.sees("Ctrl-C quits").sees("· Seeded card");
    pty.send("\x1b")
        .wait_until("no help", |screen| !screen.contents().contains("Ctrl-C"));
    pty.send("\x1b").sees("Two players");
}

#[test]
fn esc_pauses_a_race_though_another_key_comes_with_it() {
    for keys in ["\x1bw", "\x1b\x1b[A", "\x1b\r"] {
        let user = User::new();
        let mut pty = user.open("duel --race --card1 random --card2 random");
        pty.sees("to start").send("x").sees("Starting in");
        pty.send(keys).sees("to start");
    }
}

#[test]
fn what_was_on_the_screen_is_wiped_at_the_start_and_by_ctrl_l() {
    let is_wiped = |screen: &vt100::Screen| !screen.contents().contains("scrap");
    let user = User::new();
    // A real terminal keeps the old picture when the alternate screen is entered again. This one
    // does not, so the test looks for the code that clears it.
    let mut pty = user.open("duel --card1 random --card2 random");
    let raw = String::from_utf8_lossy(&pty.sees("draw 0").raw).into_owned();
    assert!(raw.split_once("\x1b[?1049h").unwrap().1.contains("\x1b[2J"));

    let script = format!(
        "(while [ ! -e go ]; do sleep 0.05; done; echo scrap) & exec {BINGO} duel --card1 random --card2 random"
    );
    let mut pty = Pty::spawn(user.command("sh", &["-c", &script]));
    pty.sees("q quit");
    std::fs::write(user.path("go"), "").unwrap();
    pty.sees("scrap")
        .send("\x0c")
        .wait_until("a wipe", is_wiped);
    pty.sees("draw 0");
}
