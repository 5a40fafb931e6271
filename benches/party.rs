//! From the host's key to the ball on every phone of a party and its TV, over loopback, and what that costs the host.
//!
//! The real program runs in a pseudo-terminal, and saves to disk. A hall with no phones shows what a draw costs anyway.

#[cfg(unix)]
#[path = "../tests/program/phone.rs"]
mod phone;
#[cfg(unix)]
#[path = "../tests/program/pty.rs"]
mod pty;

#[cfg(unix)]
mod party {
    use std::time::{Duration, Instant};

    use super::phone::Phone;
    use super::pty::{self, Pty};

    const BALLS: usize = 30;
    /// Long enough that no draw is taken for a held key.
    const BETWEEN_BALLS: Duration = Duration::from_millis(1_200);

    fn open(line: &str) -> (Pty, tempfile::TempDir) {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a temporary folder");
        let mut command = pty::command(env!("CARGO_BIN_EXE_bingo"));
        command.args(line.split(' ').chain(["--no-animation"]));
        command.env("XDG_STATE_HOME", folder.path());
        let mut pty = Pty::spawn(command);
        pty.sees("q quit");
        (pty, folder)
    }

    /// Keeps the phones answering their pings, and the screen read, for a `time`.
    fn rest(host: &mut Pty, phones: &mut [Phone], time: Duration) {
        let began = Instant::now();
        while began.elapsed() < time {
            for phone in phones.iter_mut() {
                phone.listen().heard.clear();
            }
            while host.read(Duration::from_millis(10)) {}
        }
    }

    fn to_first_byte(pty: &mut Pty, key: &str) -> Duration {
        let pressed = Instant::now();
        pty.send(key).first_output() - pressed
    }

    /// The most memory that the program has had, where the system tells.
    fn peak_memory(host: &Pty) -> Option<String> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", host.child.process_id()?));
        let peak = status
            .ok()?
            .split_once("VmHWM:")?
            .1
            .lines()
            .next()?
            .trim()
            .to_owned();
        Some(peak)
    }

    pub fn measure(count: usize) {
        let (mut browser, _folder) = open("strips --view");
        let (mut host, _folder) = open("hall --invite 127.0.0.1:0");
        let link = format!("http://{}", host.word_after("http://"));
        let mut phones = Vec::new();
        for number in 0..count {
            let mut phone = Phone::open(&link, None);
            phone
                .sees("Your name")
                .submit(&format!("Guest {number}"))
                .sees("Eyes down");
            phones.push(phone);
            rest(&mut host, &mut phones, Duration::from_millis(1));
        }
        if count > 0 {
            phones.push(Phone::open(&format!("{link}/tv"), None));
        }
        host.send("\r");

        let mut times: [Vec<Duration>; 3] = Default::default();
        for call in 1..=BALLS {
            rest(&mut host, &mut phones, BETWEEN_BALLS);
            while browser.read(Duration::ZERO) {}
            times[0].push(to_first_byte(&mut browser, "\x1b[C"));
            rest(&mut host, &mut phones, Duration::from_millis(100));

            let (pressed, wanted) = (Instant::now(), format!(">{call} of 90<"));
            times[1].push(to_first_byte(&mut host, " "));
            for phone in &mut phones {
                while !phone.listen().html.contains(&wanted) {
                    assert!(!phone.is_closed, "a phone was dropped");
                    std::thread::yield_now();
                }
            }
            times[2].push(pressed.elapsed());

            // Everyone who has the ball marks it.
            for phone in &mut phones {
                let after = phone.html.split("id=\"ball-").nth(1);
                let ball = after.and_then(|rest| rest.split('"').next());
                let ball = ball.expect("a ball").to_owned();
                if phone.html.contains(&format!("data-tap=\"{ball}\"")) {
                    phone.tap(&ball);
                }
            }
        }
        let [arrow, key, all] = times.map(|mut times| {
            times.sort_unstable();
            [times[BALLS / 2], times[BALLS - 1]].map(|time| time.as_secs_f64() * 1e3)
        });
        println!(
            "{count} phones: a ball is on all in {:.1} ms, or {:.1} arrows, and at worst {:.1} ms. The host's key takes {:.2} ms, \
             or {:.1} arrows. Peak memory: {}",
            all[0],
            all[0] / arrow[0],
            all[1],
            key[0],
            key[0] / arrow[0],
            peak_memory(&host).unwrap_or("not known".to_owned())
        );
    }
}

fn main() {
    #[cfg(unix)]
    [0, 20, 200].into_iter().for_each(party::measure);
}
