//! From a key written to a pseudo-terminal to the first byte of its frame, at the pace of a hand.
//!
//! The program sleeps between such keys, which makes each slower than one in a tight loop.
//! So this has no use for criterion. The saves go to disk, as they do for a player.

#[cfg(unix)]
#[path = "../tests/program/pty.rs"]
mod pty;

#[cfg(unix)]
fn main() {
    use std::time::{Duration, Instant};

    const ROUNDS: usize = 40;
    /// How long the screen must have been still before the next key.
    const PAUSE: Duration = Duration::from_millis(120);
    const DUEL: &str = "duel --card1 random --card2 random";

    // Each has its name, its command, the keys that lead up to it, and the key that is timed.
    let cases = [
        (
            "An arrow in the strip browser",
            "strips --view".to_owned(),
            "",
            "\x1b[C",
        ),
        ("A digit in the form", "duel".to_owned(), "\x7f", "1"),
        ("A draw", DUEL.to_owned(), "", " "),
        ("A pick", format!("{DUEL} --pick"), "\x1b[D", "\r"),
        (
            "An arrow in Five lines",
            format!("{DUEL} --five-lines"),
            "",
            "\x1b[C",
        ),
    ];
    let open = |line: &str| {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a temporary folder");
        let mut command = pty::command(env!("CARGO_BIN_EXE_bingo"));
        command.args(line.split(' '));
        command.env("XDG_STATE_HOME", folder.path());
        let mut pty = pty::Pty::spawn(command);
        pty.sees("q quit");
        (pty, folder)
    };
    let mut open_ones = cases.each_ref().map(|(_, line, ..)| open(line));
    let mut times = cases.each_ref().map(|_| Vec::new());
    // The cases take turns, so that a slow spell of the machine falls on all of them.
    for _ in 0..ROUNDS {
        for (((_, line, before, key), open_one), times) in
            cases.iter().zip(&mut open_ones).zip(&mut times)
        {
            if open_one.0.screen().contents().contains("Winning ball") {
                *open_one = open(line);
            }
            let pty = open_one.0.send(before);
            while pty.read(PAUSE) {}
            let pressed = Instant::now();
            let first_byte = pty.send(key).first_output();
            times.push(first_byte - pressed);
            while pty.read(PAUSE) {}
        }
    }
    let medians = times.map(|mut times| {
        times.sort_unstable();
        times[ROUNDS / 2]
    });
    for ((name, ..), median) in cases.iter().zip(medians) {
        println!(
            "{name}: {:.2} ms, or {:.1} arrows",
            median.as_secs_f64() * 1e3,
            median.div_duration_f64(medians[0])
        );
    }
}

#[cfg(not(unix))]
fn main() {}
