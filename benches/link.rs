//! From a key at one of two computers to its ball on each screen, over a slow link.
//!
//! Two real programs play over loopback, through a relay that holds every byte back.

#[cfg(unix)]
#[path = "../tests/program/pty.rs"]
mod pty;

#[cfg(unix)]
mod slow_link {
    use std::io::{Read, Write};
    use std::net::{SocketAddr, TcpListener, TcpStream};
    use std::sync::mpsc;
    use std::thread;
    use std::time::{Duration, Instant};

    pub const ROUND_TRIP: Duration = Duration::from_millis(150);

    /// Gives an address that leads to the `inviter`'s, for one connection.
    pub fn relay(inviter: SocketAddr) -> SocketAddr {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a port");
        let address = listener.local_addr().expect("its address");
        thread::spawn(move || {
            let (near, _) = listener.accept().expect("a guest");
            let far = TcpStream::connect(inviter).expect("an inviter");
            for (from, to) in [(&near, &far), (&far, &near)] {
                let [from, to] = [from, to].map(|stream| stream.try_clone().expect("a copy"));
                delay(from, to);
            }
        });
        address
    }

    fn delay(mut from: TcpStream, mut to: TcpStream) {
        let (sender, chunks) = mpsc::channel::<(Instant, Vec<u8>)>();
        to.set_nodelay(true).expect("no delay");
        thread::spawn(move || {
            let mut chunk = [0; 1 << 16];
            while let Ok(length @ 1..) = from.read(&mut chunk)
                && sender
                    .send((Instant::now() + ROUND_TRIP / 2, chunk[..length].to_vec()))
                    .is_ok()
            {}
        });
        thread::spawn(move || {
            chunks.into_iter().all(|(due, chunk)| {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                to.write_all(&chunk).is_ok()
            })
        });
    }
}

#[cfg(unix)]
fn main() {
    use std::time::{Duration, Instant};

    /// A blackout needs at least 24 balls, so the game outlasts this many draws by each player.
    const ROUNDS: usize = 11;
    const PAUSE: Duration = Duration::from_millis(250);

    let open = |line: &str| {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a temporary folder");
        let mut command = pty::command(env!("CARGO_BIN_EXE_bingo"));
        command.args(line.split(' ').chain(["--no-animation"]));
        command.env("XDG_STATE_HOME", folder.path());
        (pty::Pty::spawn(command), folder)
    };
    let (mut inviter, _folder) =
        open("duel --invite 127.0.0.1:0 --name1 Ann --prize blackout --card1 random");
    let address = inviter
        .word_after("bingo join ")
        .parse()
        .expect("an address");
    let (guest, _folder) = open(&format!(
        "join {} --name Bob --card random",
        slow_link::relay(address)
    ));
    inviter.lets_in();

    // For each player who presses the key, the times until the ball shows on each screen.
    let mut times: [[Vec<Duration>; 2]; 2] = Default::default();
    let mut ptys = [inviter, guest];
    for (draw, presser) in (1..=2 * ROUNDS).zip((0..2).cycle()) {
        for pty in &mut ptys {
            pty.sees("to draw");
            while pty.read(PAUSE) {}
        }
        let pressed = Instant::now();
        ptys[presser].send(" ");
        // The ball always shows at the inviter's first.
        for (pty, times) in ptys.iter_mut().zip(&mut times[presser]) {
            pty.sees(&format!("draw {draw} of"));
            times.push(pressed.elapsed());
        }
    }
    println!("With a round trip of {:?}:", slow_link::ROUND_TRIP);
    for (presser, times) in ["inviter", "guest"].into_iter().zip(times) {
        let [here, there] = times.map(|mut times| {
            times.sort_unstable();
            times[ROUNDS / 2].as_secs_f64() * 1e3
        });
        println!(
            "A draw by the {presser}: {here:.1} ms to the inviter's screen, {there:.1} ms to the guest's"
        );
    }
}

#[cfg(not(unix))]
fn main() {}
