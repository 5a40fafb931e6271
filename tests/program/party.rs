//! The real hall with many phones, over loopback.

use std::time::Duration;

use super::phone::Phone;
use super::pty::{Pty, until};
use super::*;

#[test]
fn more_phones_join_than_files_were_allowed_and_one_that_falls_silent_is_dropped() {
    let user = User::new();
    let script = "ulimit -Sn 32 && exec \"$0\" hall --invite 127.0.0.1:0 --no-animation";
    let mut host = Pty::spawn(user.command("sh", &["-c", script, BINGO]));
    let link = format!("http://{}", host.word_after("http://"));
    let mut phones = Vec::from_iter((0..40).map(|_| Phone::open(&link, None)));
    let all_see = |host: &mut Pty, phones: &mut [Phone], words: &str| {
        until(words, || {
            host.read(Duration::from_millis(1));
            // Every phone listens each time, so that all answer their pings.
            phones
                .iter_mut()
                .map(|phone| phone.shows(words))
                .filter(|sees| !sees)
                .count()
                == 0
        });
    };
    all_see(&mut host, &mut phones, "Your name");
    for (number, phone) in phones.iter_mut().enumerate() {
        phone.submit(&format!("Guest {number}"));
    }
    all_see(&mut host, &mut phones, "Eyes down");

    let _deaf = phones.pop();
    host.send(" ");
    all_see(&mut host, &mut phones, " 1 of 90");
    host.send("p");
    until("the deaf phone to be dropped", || {
        host.read(Duration::from_millis(1));
        assert!(phones.iter_mut().all(|phone| !phone.listen().is_closed));
        host.screen().contents().contains("(1 asleep)")
    });
}

#[test]
fn the_command_that_started_a_party_opens_it_again_whatever_the_prizes_are_now() {
    let user = User::new();
    let hall = |flags: &str| {
        let arguments = format!("hall --no-animation {flags}");
        Pty::spawn(user.command(BINGO, &Vec::from_iter(arguments.split(' '))))
    };
    let command = "--invite 127.0.0.1:0 --prizes line,house";
    let mut host = hall(command);
    let link = format!("http://{}", host.word_after("http://"));
    Phone::open(&link, None)
        .sees("Your name")
        .submit("Ann")
        .sees("One line");
    drop(host);
    let mut host = hall("--new --prizes corners");
    host.sees("Eyes down").send(" ").sees("1 of 90");
    drop(host);

    let mut host = hall(command);
    host.sees("1 of 90").sees("orners").send("p").sees(&link);
}
