//! The real binary: from a start or a key to its frame in a pseudo-terminal, and a long run of strips.

#![allow(missing_docs, reason = "criterion's macros generate public items")]

#[cfg(unix)]
#[path = "../tests/program/pty.rs"]
mod pty;

#[cfg(unix)]
fn screen(c: &mut criterion::Criterion) {
    use std::path::Path;
    use std::time::{Duration, Instant};

    use pty::Pty;

    // Saves go to memory where there is such a folder, which sets the disk's sync aside.
    let folder = tempfile::tempdir_in("/dev/shm")
        .or_else(|_| tempfile::tempdir())
        .expect("a temporary folder");
    let open = |line: &str, folder: &Path| {
        let mut command = pty::command(env!("CARGO_BIN_EXE_bingo"));
        command.args(line.split_whitespace().chain(["--no-animation"]));
        command.cwd(folder);
        command.env("XDG_STATE_HOME", folder);
        Pty::spawn(command)
    };
    c.bench_function("first frame", |b| {
        b.iter_custom(|runs| {
            let run = |_| {
                let began = Instant::now();
                let mut pty = open("", folder.path());
                pty.sees("q quit");
                began.elapsed()
            };
            (0..runs).map(run).sum()
        });
    });

    let mut key = |name: &str,
                   line: &str,
                   first: &[[String; 2]],
                   there: &str,
                   [key, shown]: [&str; 2],
                   undo: &[[&str; 2]]| {
        let mut pty = open(line, folder.path());
        pty.sees("q quit");
        for [key, shown] in first {
            pty.send(key).sees(shown);
        }
        pty.sees(there);
        c.bench_function(name, |b| {
            b.iter_custom(|runs| {
                let run = |_| -> Duration {
                    let began = Instant::now();
                    pty.send(key).sees(shown);
                    let taken = began.elapsed();
                    for [key, shown] in undo {
                        pty.send(key).sees(shown);
                    }
                    pty.sees(there).raw.clear();
                    taken
                };
                (0..runs).map(run).sum()
            });
        });
    };
    const YES: &str = "\x1b[C\r";
    // Each run goes home and starts afresh, on the last cards.
    // Only a game without a seed is remembered.
    for (name, seed) in [("", "--seed 7"), (", saved", "")] {
        key(
            &format!("the first draw{name}"),
            &format!("duel --card1 random --card2 random {seed}"),
            &[],
            "draw 0",
            [" ", "draw 1"],
            &[["\x1b\x1b1", "Go on?"], [YES, "play now"], ["f", "draw 0"]],
        );
    }
    for (balls, prizes, strips) in [
        (90, "tambola", 10_000),
        (90, "tambola", 100_000),
        (75, "two-lines", 10_000),
    ] {
        let hall = format!(
            "hall --series 7 --seed 7 --rules {balls} --prizes {prizes} --count {strips} --save {balls}-{strips}"
        );
        // Tab turns to the hall's tickets, and an arrow shows that each Space is meant.
        let draw = |drawn: u8| {
            let key = if drawn == 1 { "\t " } else { "\x1b[A " };
            [key.to_owned(), format!(" {drawn} of {balls}")]
        };
        key(
            &format!("a hall draw, {strips} strips ranked for {prizes}"),
            &hall,
            &Vec::from_iter((1..=40).map(draw)),
            &format!("40 of {balls}"),
            ["\x1b[A ", &format!("41 of {balls}")],
            &[["u", "Take back?"], [YES, "40 of"]],
        );
    }
}

#[cfg(not(unix))]
fn screen(_: &mut criterion::Criterion) {}

fn million(c: &mut criterion::Criterion) {
    use std::process::{Command, Stdio};

    let mut command = Command::new(env!("CARGO_BIN_EXE_bingo"));
    command.args("strips --series 7 --count 1000000 --format jsonl".split(' '));
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut group = c.benchmark_group("a million strips");
    group.sample_size(15).bench_function("as JSON Lines", |b| {
        b.iter(|| assert!(command.status().is_ok_and(|status| status.success())));
    });
}

criterion::criterion_group!(benches, screen, million);
criterion::criterion_main!(benches);
