//! Whole evenings at two computers, with kills, quits, dead links and strangers at any point.

use std::io::{BufRead, BufReader, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use super::joining::JoinStart;
use super::setup::DuelSetup;
use super::*;
use crate::duel::dealer::Dealer;
use crate::duel::options::{GUEST, Opponent, Options};
use crate::duel::table::Stage;
use crate::duel::ways::Way;
use crate::net::address::Address;
use crate::remote::guest::Status;

const NAMES: [&str; 3] = ["Ann", "Bob", "Bobby"];

const HELLO: &str = r#"{"program":"bingo","protocol":2}"#;
/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// The test's connection to one program. The test carries each line itself, and waits for each to
/// arrive, so a seed gives the same evening however the threads are run.
struct WireEnd {
    stream: TcpStream,
    lines: Receiver<String>,
    /// What the program has said, and the other has yet to be given.
    said: Vec<String>,
}

impl WireEnd {
    fn new(stream: TcpStream) -> Self {
        let ((sender, lines), reader) = (mpsc::channel(), stream.try_clone().unwrap());
        thread::spawn(move || {
            for line in BufReader::new(&reader).lines().map_while(Result::ok) {
                let _ = sender.send(line);
            }
            let _ = reader.shutdown(Shutdown::Both);
        });
        stream.set_nodelay(true).unwrap();
        let mut end = Self {
            stream,
            lines,
            said: Vec::new(),
        };
        end.write(HELLO);
        end
    }

    fn write(&mut self, line: &str) {
        let _ = self.stream.write_all(format!("{line}\n").as_bytes());
    }

    /// Runs the `program` until it says something, or else closes the connection.
    fn next_line(&self, program: &mut Sitting, now: Instant) -> Option<String> {
        let began = Instant::now();
        loop {
            assert!(began.elapsed() < PATIENCE);
            program.tick(now);
            match self.lines.recv_timeout(Duration::from_millis(1)) {
                Err(RecvTimeoutError::Timeout) => {}
                line => return line.ok(),
            }
        }
    }

    /// A program answers a ping only after it has taken in every earlier line, and sent all of its
    /// own. Returns whether it is still connected.
    fn catch_up(&mut self) -> bool {
        self.write(r#"{"ping":0}"#);
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) if line.starts_with(r#"{"pong""#) => return true,
                Ok(line) if line.starts_with(r#"{"ping""#) => {}
                Ok(line) => self.said.push(line),
                Err(RecvTimeoutError::Disconnected) => return false,
                Err(RecvTimeoutError::Timeout) => panic!("no pong"),
            }
        }
    }
}

struct Evening {
    folders: [TempDir; 3],
    /// Who is in each seat, and their program.
    who: [usize; 2],
    programs: [Option<Sitting>; 2],
    /// The port that guests dial, and the inviter's own.
    port: TcpListener,
    inviter: Option<SocketAddr>,
    wire: Option<[WireEnd; 2]>,
    /// The wire loses whatever is sent.
    is_dead: bool,
    luck: Xoshiro256PlusPlus,
    now: Instant,
    way: Way,
    /// Whether each person has asked for a game that has not begun.
    has_agreed: [bool; 3],
    /// Each game that has begun, by its ID: who played, and who won by the library's own patterns.
    games: Vec<(String, [usize; 2], [bool; 2])>,
}

impl Evening {
    fn program(&mut self, seat: Seat) -> &mut Sitting {
        self.programs[seat].as_mut().unwrap()
    }

    /// Runs the command that the person in this `seat` always runs, and carries on if it asks.
    fn start(&mut self, seat: Seat) {
        let name = Name::new(seat, NAMES[self.who[seat]]).unwrap();
        let mut start = SittingStart::default();
        if seat == GUEST {
            start.join = Some(JoinStart {
                address: Some(self.port.local_addr().unwrap().into()),
                name: Some(name),
                card: None,
            });
        } else {
            let mut table = Table::default().afresh(Options {
                way: self.way,
                opponent: Opponent::Guest,
                ..Options::default()
            });
            table.rename(seat, name);
            let listener = Listener::bind(&Address::any_loopback_port()).unwrap();
            self.inviter = Some(listener.address().resolve().unwrap()[0]);
            start.setup = Some(DuelSetup {
                table,
                dealer: Dealer::new(
                    bingo::Seed::new(self.luck.random_range(0..1_000_000)).ok(),
                    None,
                )
                .unwrap(),
            });
            start.listener = Some(listener);
        }
        let folder = self.folders[self.who[seat]].path().to_owned();
        self.programs[seat] = Some(Sitting::open(start, Some(folder)).unwrap().0);
        self.program(seat).enter();
    }

    fn end(&mut self, seat: Seat, is_killed: bool) {
        if is_killed {
            self.is_dead = true;
        } else {
            self.program(seat).hang_up();
            self.program(seat).save();
        }
        self.programs[seat] = None;
        self.carry_to(seat.other());
        self.cut();
    }

    /// Takes the guest's call, if one is being made, and puts it through to the inviter.
    fn connect(&mut self) {
        let (now, status) = (
            self.now,
            self.program(GUEST)
                .joining()
                .and_then(|joining| joining.status().cloned()),
        );
        while self.wire.is_none() && status == Some(Status::Dialling) {
            // A program that has since ended may have dialled too. Its connection is closed.
            let guest = WireEnd::new(self.port.accept().unwrap().0);
            if guest.next_line(self.program(GUEST), now).is_some() {
                let inviter = WireEnd::new(TcpStream::connect(self.inviter.unwrap()).unwrap());
                assert_eq!(
                    inviter.next_line(self.program(Seat::One), now).unwrap(),
                    HELLO
                );
                self.wire = Some([inviter, guest]);
            }
        }
    }

    /// Gives the program in this `seat` all that the other has said. Returns whether both are still connected.
    fn carry_to(&mut self, seat: Seat) -> bool {
        let Some(ends) = &mut self.wire else {
            return true;
        };
        let is_open = ends[seat.other()].catch_up();
        for line in std::mem::take(&mut ends[seat.other()].said) {
            if !self.is_dead {
                ends[seat].write(&line);
            }
        }
        ends[seat].catch_up() && is_open
    }

    /// Closes the wire, and waits until each program has noticed.
    fn cut(&mut self) {
        for (end, program) in self
            .wire
            .take()
            .into_iter()
            .flatten()
            .zip(&mut self.programs)
        {
            let _ = end.stream.shutdown(Shutdown::Write);
            if let Some(program) = program {
                while end.next_line(program, self.now).is_some() {}
                program.save_and_send(self.now);
            }
        }
        self.is_dead = false;
        if self.programs[Seat::One].is_some() {
            self.watch();
        }
    }

    /// Lets both programs hear each other. The inviter says yes to anyone, and a guest keeps trying.
    fn pass_time(&mut self) {
        self.now += Duration::from_millis(250);
        let now = self.now;
        self.connect();
        for seat in Seat::BOTH {
            if !self.carry_to(seat) {
                self.cut();
            }
            let program = self.program(seat);
            program.tick(now);
            if let Some(knock) = program.knock() {
                program.answer(&knock, true, now);
            }
            if program
                .joining()
                .is_some_and(|joining| joining.failure().is_some())
            {
                program.reconnect();
            }
            program.save_and_send(now);
            self.watch();
        }
    }

    /// Notes what has become of the game at the inviter's table.
    fn watch(&mut self) {
        let table = self.program(Seat::One).whole_table().clone();
        let Some(round) = &table.round else {
            return;
        };
        let players = table.names.each_ref().map(|name| {
            NAMES
                .iter()
                .position(|known| *known == name.as_str())
                .unwrap()
        });
        let id = format!("{:?}", round.id);
        if self.games.iter().all(|(known, ..)| *known != id) {
            let agreed = players.map(|player| std::mem::take(&mut self.has_agreed[player]));
            assert_eq!(agreed, [true; 2], "a game began unasked");
            self.games.push((id.clone(), players, [false; 2]));
        }
        let game = self
            .games
            .iter_mut()
            .find(|(known, ..)| *known == id)
            .unwrap();
        assert_eq!(game.1, players, "a game changed hands");
        game.2 = round.cards().map(|card| match self.way {
            Way::FiveLines => {
                crate::duel::tests::five_lines::count_lines(card.unwrap(), round.balls()) >= 5
            }
            _ => !card.unwrap().wins(round.called()).is_empty(),
        });
    }

    fn act(&mut self, seat: Seat) {
        let (table, now) = (self.program(seat).table(), self.now);
        if seat == GUEST && !self.program(seat).is_guest() {
            return;
        }
        let made = match table.round_under_way() {
            Some(round) => round.open_moves(seat, now).pop(),
            None if table.stages[seat] == Stage::Ready => None,
            None if self.luck.random_bool(0.3) => Some(Move::TakeBackCard),
            None => Some(Move::Deal),
        };
        self.has_agreed[self.who[seat]] |= made == Some(Move::Deal);
        if let Some(made) = made {
            self.program(seat).play(seat, made, now);
            self.program(seat).save_and_send(now);
            self.watch();
        }
    }

    /// The wins of the two who are seated against each other: as their two records have them, and by the separate count.
    fn wins(&mut self) -> [[u64; 2]; 3] {
        let names = self.who.map(|who| Name::new(GUEST, NAMES[who]).unwrap());
        let [one, two] = Seat::BOTH.map(|seat| {
            let rivals = self.program(seat).records().between(&names);
            let own = |name: &Name| {
                rivals?
                    .iter()
                    .find(|rival| rival.name == *name)
                    .map(|rival| rival.games.total())
            };
            names.each_ref().map(|name| own(name).unwrap_or(0))
        });
        let between_them = self
            .games
            .iter()
            .filter(|(_, players, _)| self.who.iter().all(|who| players.contains(who)));
        let winners = between_them.flat_map(|(_, players, won)| {
            (0..2).filter(|&seat| won[seat]).map(|seat| players[seat])
        });
        [
            one,
            two,
            self.who
                .map(|who| winners.clone().filter(|&winner| winner == who).count() as u64),
        ]
    }

    /// Has these two meet, after which their records must be right.
    fn meet(&mut self, who: [usize; 2]) {
        self.cut();
        Seat::BOTH
            .into_iter()
            .for_each(|seat| self.end(seat, false));
        self.who = who;
        Seat::BOTH.into_iter().for_each(|seat| self.start(seat));
        (0..10).for_each(|_| self.pass_time());
        let [one, two, counted] = self.wins();
        assert_eq!([one, two], [counted; 2]);
    }
}

/// Gives who played each game, and who won it.
fn evening(seed: u64) -> Vec<([usize; 2], [bool; 2])> {
    let mut evening = Evening {
        folders: [(); 3].map(|()| TempDir::new().unwrap()),
        who: [0, 1],
        programs: [None, None],
        port: TcpListener::bind("127.0.0.1:0").unwrap(),
        inviter: None,
        wire: None,
        is_dead: false,
        luck: Xoshiro256PlusPlus::seed_from_u64(seed),
        now: Instant::now(),
        way: [Way::Classic, Way::Pick, Way::FiveLines][seed as usize % 3],
        has_agreed: [false; 3],
        games: Vec::new(),
    };
    Seat::BOTH.into_iter().for_each(|seat| evening.start(seat));
    let mut was_over = false;
    for _ in 0..1_200 {
        let seat = Seat::BOTH[evening.luck.random_range(0..2)];
        evening.act(seat);
        // Mishaps are likeliest where they hurt most, just as a game ends.
        let is_over = evening
            .program(Seat::One)
            .table()
            .round_under_way()
            .is_none();
        let rarity = if is_over && !was_over { 8 } else { 250 };
        was_over = is_over;
        let is_heads = evening.luck.random();
        match evening.luck.random_range(0..rarity) {
            mishap @ 0..3 => {
                evening.end(seat, mishap > 0);
                evening.start(seat);
            }
            3 => evening.is_dead = true,
            4 => {
                evening.end(GUEST, is_heads);
                evening.who[GUEST] = 3 - evening.who[GUEST];
                evening.start(GUEST);
            }
            _ if evening.luck.random_bool(0.1) && evening.is_dead => evening.cut(),
            _ => {}
        }
        evening.pass_time();
    }
    // With Bob, the seats are changed for the last meeting.
    evening.meet([0, 2]);
    evening.meet([1, 0]);
    Vec::from_iter(
        evening
            .games
            .into_iter()
            .map(|(_, players, won)| (players, won)),
    )
}

#[test]
fn once_two_have_met_again_both_records_are_right_and_no_game_began_unasked() {
    let evenings = [0, 0, 1, 2, 3, 4, 5].map(|seed| thread::spawn(move || evening(seed)));
    let [again, evenings @ ..] = evenings.map(|evening| evening.join().unwrap());
    assert_eq!(again, evenings[0], "a seed gave another evening");
    let won = evenings
        .iter()
        .flatten()
        .filter(|(_, won)| won.contains(&true))
        .count();
    assert!(won > 20, "{won}");
}
