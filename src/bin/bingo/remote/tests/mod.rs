//! The two ends over loopback, and callers who are no guests.

mod distrust;
mod door;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use bingo::{Card, Draft, Luck, Rules, Seed};

use super::guest::{GuestLink, Status};
use super::inviter::Inviter;
use crate::duel::contacts::Invitation;
use crate::duel::dealer::Dealer;
use crate::duel::moves::Move;
use crate::duel::name::Name;
use crate::duel::options::{Opponent, Options};
use crate::duel::referee::Referee;
use crate::duel::seat::Seat::{One, Two};
use crate::duel::table::{Presence, Table};
use crate::duel::ways::Way;
use crate::net::Network;
use crate::net::address::Address;
use crate::net::listener::Listener;

const HELLO: &str = r#"{"program":"bingo","protocol":2}"#;
/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

fn card(seed: u64) -> Card {
    Draft::new(Rules::Classic).fill(&mut Luck::seeded(Seed::new(seed).unwrap()))
}

/// Ann is ready, and waits for a guest.
fn referee(way: Way, replay: Option<Vec<u8>>) -> Referee {
    let options = Options {
        way,
        opponent: Opponent::Guest,
        ..Options::default()
    };
    let mut table = Table::default().afresh(options);
    table.names[One] = Name::new(One, "Ann").unwrap();
    table.hand_in(One, card(1));
    let mut referee = Referee::new(Dealer::new(Seed::new(7).ok(), replay).unwrap());
    referee.resume(table);
    referee
}

struct Host {
    inviter: Inviter,
    referee: Referee,
}

impl Host {
    fn new(referee: Referee) -> Self {
        let listener = Listener::bind(&Address::any_loopback_port()).unwrap();
        let inviter =
            Inviter::new(listener, Invitation::new().unwrap(), &Network::default()).unwrap();
        Self { inviter, referee }
    }

    fn classic() -> Self {
        Self::new(referee(Way::Classic, None))
    }

    fn table(&self) -> Table {
        self.referee.table_for(One)
    }

    /// Does what the screen's loop does, until it `is_done`.
    #[track_caller]
    fn until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        loop {
            self.inviter.receive(&mut self.referee, Instant::now());
            self.inviter.publish(&self.referee, Instant::now());
            if is_done(self) {
                return;
            }
            assert!(began.elapsed() < PATIENCE, "gave up waiting");
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    fn admit(&mut self) {
        self.until(|host| host.inviter.knock().is_some());
        let knock = self.inviter.knock().unwrap();
        self.inviter
            .admit(&knock, &mut self.referee, Instant::now());
    }

    fn call(&self, lines: &str) -> RawEnd {
        let mut stream =
            TcpStream::connect(self.inviter.port.listener().address().resolve().unwrap()[0])
                .unwrap();
        stream.write_all(lines.as_bytes()).unwrap();
        RawEnd::new(stream)
    }

    fn knock(&self, name: &str, token: &str) -> RawEnd {
        self.call(&format!(
            "{HELLO}\n{{\"say\":{{\"knock\":{{\"name\":\"{name}\",\"token\":{token}}}}}}}\n"
        ))
    }
}

/// One end of a connection, worked by hand.
struct RawEnd {
    stream: TcpStream,
    lines: std::sync::mpsc::Receiver<String>,
    heard: String,
}

impl RawEnd {
    fn new(stream: TcpStream) -> Self {
        let (sender, lines) = std::sync::mpsc::channel();
        let reader = BufReader::new(stream.try_clone().unwrap());
        std::thread::spawn(move || {
            reader
                .lines()
                .map_while(Result::ok)
                .all(|line| sender.send(line).is_ok())
        });
        Self {
            stream,
            lines,
            heard: String::new(),
        }
    }

    fn say(&mut self, message: &str) {
        writeln!(self.stream, "{{\"say\":{message}}}").unwrap();
    }

    /// Takes in what has come, and returns whether the connection has been closed.
    fn is_dropped(&mut self) -> bool {
        loop {
            match self.lines.try_recv() {
                Ok(line) => self.heard += &format!("{line}\n"),
                Err(error) => return error == std::sync::mpsc::TryRecvError::Disconnected,
            }
        }
    }

    fn has_heard(&mut self, text: &str) -> bool {
        self.is_dropped();
        self.heard.contains(text)
    }
}

fn ready(card: Card) -> String {
    format!(
        "{{\"move\":{}}}",
        serde_json::to_string(&Move::Ready(card)).unwrap()
    )
}

#[test]
fn no_ball_still_to_come_crosses_the_wire() {
    // The two bags agree only in their first two balls.
    let [one, other] = [[10, 40, 11, 12, 13], [10, 40, 35, 21, 22]].map(|balls| {
        let mut host = Host::new(referee(Way::Classic, Some(balls.to_vec())));
        let mut bob = host.knock("Bob", "null");
        host.admit();
        bob.say(&ready(card(2)));
        for seen in 0..2 {
            host.until(|_| bob.has_heard(["\"balls\":[]", "\"balls\":[10]"][seen]));
            bob.say(&format!(r#"{{"move":{{"draw":{{"seen":{seen}}}}}}}"#));
        }
        host.until(|_| bob.has_heard("\"balls\":[10,40]"));
        // The game's ID and the token are random, and a ping is a time.
        let id = serde_json::to_string(&host.table().round.unwrap().id).unwrap();
        let lines = bob
            .heard
            .lines()
            .filter(|line| !line.starts_with("{\"ping") && !line.contains("welcome"));
        let mut lines = Vec::from_iter(lines.map(|line| line.replace(&id, "0")));
        lines.retain(|line| !line.contains("\"round\":null"));
        lines
    });
    assert!(one.len() >= 5, "{one:?}");
    assert_eq!(one, other);
}

#[test]
fn a_link_that_falls_silent_is_noticed_and_pauses_a_race() {
    let mut host = Host::new(referee(Way::Race, None));
    let mut bob = host.knock("Bob", "null");
    host.admit();
    bob.say(&ready(card(2)));
    bob.say(r#"{"move":"go_on"}"#);
    host.until(|host| host.table().round.is_some_and(|round| !round.is_paused()));
    host.until(|host| host.table().presence == Presence::CutOff);
    assert!(host.table().round.unwrap().is_paused());
    assert!(host.referee.play(One, Move::GoOn, Instant::now()).is_err());
}

#[test]
fn a_link_cut_in_mid_line_loses_nothing_and_the_token_mends_it_unasked() {
    let mut host = Host::classic();
    let mut bob = host.knock("Bob", "null");
    host.admit();
    bob.say(&ready(card(2)));
    bob.say(r#"{"move":{"draw":{"seen":0}}}"#);
    host.until(|host| host.table().has_been_played() && bob.has_heard("welcome"));
    bob.stream
        .write_all(br#"{"say":{"move":{"draw":{"seen":1}}}}"#)
        .unwrap();
    bob.stream.shutdown(std::net::Shutdown::Both).unwrap();
    host.until(|host| host.table().presence == Presence::CutOff);

    let token = bob
        .heard
        .split_once("\"token\":")
        .unwrap()
        .1
        .split_once(',')
        .unwrap()
        .0;
    let mut guesser = host.knock("Bob", "\"22222222222222222222222222\"");
    host.until(|_| guesser.has_heard("wait"));
    let mut bob = host.knock("Bob", token);
    host.until(|_| bob.has_heard("\"table\"") && guesser.is_dropped());
    assert!(!guesser.heard.contains("table"));
    assert_eq!(host.table().round.unwrap().balls().len(), 1);
}

/// The status in which a guest ends up, when what answers it says these `lines`.
fn guest_told(lines: &str) -> String {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().into();
    let mut guest = GuestLink::join(vec![address], Name::unset(Two), &Network::default());
    let mut stream = listener.accept().unwrap().0;
    stream.write_all(lines.as_bytes()).unwrap();
    let began = Instant::now();
    loop {
        guest.receive(Instant::now());
        if let Status::Ended(cause) = guest.status() {
            return cause.clone();
        }
        assert!(began.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_guest_says_why_it_cannot_play() {
    let named = format!(
        "{HELLO}\n{}\n",
        r#"{"say":{"wait":{"name":"A\u001b[2J","way":"pick"}}}"#
    );
    for (lines, cause) in [
        ("SSH-2.0-OpenSSH_9.2\r\n", "not a game of bingo"),
        (
            "{\"program\":\"bingo\",\"protocol\":3,\"more\":1}\n",
            "You need to upgrade",
        ),
        (
            "{\"program\":\"bingo\",\"protocol\":1}\n",
            "They need to upgrade",
        ),
        (
            &format!("{named}{}\n", r#"{"say":{"turned_away":"declined"}}"#),
            "A\u{fffd}[2J said no",
        ),
    ] {
        let told = guest_told(lines);
        assert!(told.contains(cause), "{told}");
    }
}

#[test]
fn a_guest_who_was_ready_for_other_options_is_not_ready() {
    let mut host = Host::classic();
    let mut bob = host.knock("Bob", "null");
    host.admit();
    bob.say(r#"{"seen":"Pick"}"#);
    bob.say(&ready(card(2)));
    bob.say(r#"{"move":{"rename":"Rob"}}"#);
    host.until(|host| host.table().names[Two].as_str() == "Rob");
    assert_eq!(host.table().round, None);
    bob.say(r#"{"seen":"Classic"}"#);
    bob.say(&ready(card(2)));
    host.until(|host| host.table().round.is_some());
}

#[test]
fn a_last_message_is_read_though_the_link_closes_with_lines_unread() {
    let mut host = Host::classic();
    let mut bob = host.knock("Bob", "null");
    host.admit();
    bob.stream
        .write_all("{\"pong\":1}\n".repeat(5_000).as_bytes())
        .unwrap();
    host.inviter.part(false);
    bob.stream.write_all(b"{\"pong\":1}\n").ok();
    while !bob.is_dropped() {}
    assert!(bob.heard.contains("bye"), "{}", bob.heard);
}
