//! From a move at the terminal or on a page to its ball on the other side, over loopback.
//!
//! The real program plays against a stand-in for the page, so a browser's drawing is not timed.

#[cfg(unix)]
#[path = "../tests/program/phone.rs"]
mod phone;
#[cfg(unix)]
#[path = "../tests/program/pty.rs"]
mod pty;

#[cfg(unix)]
fn main() {
    use std::time::{Duration, Instant};

    /// A blackout needs at least 24 balls, so the game outlasts this many draws by each player.
    const ROUNDS: usize = 11;
    const PAUSE: Duration = Duration::from_millis(250);
    const INVITE: &str =
        "duel --invite 127.0.0.1:0 --name1 Ann --prize blackout --card1 random --no-animation";

    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a temporary folder");
    let mut command = pty::command(env!("CARGO_BIN_EXE_bingo"));
    command.args(INVITE.split(' '));
    command.env("XDG_STATE_HOME", folder.path());
    let mut ann = pty::Pty::spawn(command);
    let link = format!("http://{}", ann.word_after("http://"));
    let mut bob = phone::Phone::open(&link, None);
    bob.sees("Your name").submit("Bob");
    ann.lets_in();
    bob.sees("Deal").tap("Deal").sees("Draw");

    let (mut keys, mut taps) = (Vec::new(), Vec::new());
    for round in 1..=ROUNDS {
        while ann.read(PAUSE) {}
        let before = bob.listen().html.clone();
        let pressed = Instant::now();
        ann.send(" ");
        while bob.listen().html == before {
            assert!(!bob.is_closed, "the page was cut off");
            std::thread::yield_now();
        }
        keys.push(pressed.elapsed());

        while ann.read(PAUSE) {}
        bob.listen();
        let tapped = Instant::now();
        bob.tap("Draw");
        ann.sees(&format!("draw {} of", 2 * round));
        taps.push(tapped.elapsed());
    }
    for (what, mut times) in [("A key to the page", keys), ("A tap to the terminal", taps)] {
        times.sort_unstable();
        let [median, slowest] = [ROUNDS / 2, ROUNDS - 1].map(|at| times[at].as_secs_f64() * 1e3);
        println!("{what}: {median:.1} ms, and {slowest:.1} ms at most");
    }
    let id = ann.child.process_id().expect("a running program");
    let status = std::fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default();
    println!(
        "{}",
        String::from_iter(status.lines().filter(|line| line.starts_with("VmHWM")))
    );
}

#[cfg(not(unix))]
fn main() {}
