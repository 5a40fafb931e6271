//! Whole evenings at two computers, with kills, quits, dead links and strangers at any point.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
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

const NAMES: [&str; 3] = ["Ann", "Bob", "Bobby"];

/// The network between the two, which can lose whatever is sent, and can be cut.
#[derive(Clone, Default)]
struct Wire {
    inviter: Arc<Mutex<Option<SocketAddr>>>,
    streams: Arc<Mutex<Vec<TcpStream>>>,
    is_dead: Arc<AtomicBool>,
}

impl Wire {
    /// Gives the address that guests dial.
    fn lay(&self) -> SocketAddr {
        let (port, wire) = (TcpListener::bind("127.0.0.1:0").unwrap(), self.clone());
        let address = port.local_addr().unwrap();
        thread::spawn(move || {
            for guest in port.incoming().flatten() {
                let to = *wire.inviter.lock().unwrap();
                if let Some(inviter) = to.and_then(|to| TcpStream::connect(to).ok()) {
                    wire.carry(&guest, &inviter);
                    wire.carry(&inviter, &guest);
                }
            }
        });
        address
    }

    fn carry(&self, from: &TcpStream, to: &TcpStream) {
        let [mut from, mut to, kept] = [from, to, to].map(|stream| stream.try_clone().unwrap());
        let (is_dead, mut bytes) = (Arc::clone(&self.is_dead), [0; 1 << 14]);
        to.set_nodelay(true).unwrap();
        self.streams.lock().unwrap().push(kept);
        thread::spawn(move || {
            while let Ok(length @ 1..) = from.read(&mut bytes) {
                if !is_dead.load(Ordering::SeqCst) && to.write_all(&bytes[..length]).is_err() {
                    break;
                }
            }
            let _ = to.shutdown(Shutdown::Both);
        });
    }

    fn cut(&self) {
        for stream in self.streams.lock().unwrap().drain(..) {
            let _ = stream.shutdown(Shutdown::Both);
        }
        self.is_dead.store(false, Ordering::SeqCst);
    }
}

struct Evening {
    folders: [TempDir; 3],
    /// Who is in each seat, and their program.
    who: [usize; 2],
    programs: [Option<Sitting>; 2],
    wire: Wire,
    address: SocketAddr,
    now: Instant,
    way: Way,
    /// Whether each person has asked for a game that has not begun.
    has_agreed: [bool; 3],
    /// Each game that has begun, by its ID: who played, and who won by the library's own patterns.
    games: BTreeMap<String, ([usize; 2], [bool; 2])>,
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
                address: Some(self.address.into()),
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
            *self.wire.inviter.lock().unwrap() = Some(listener.address().resolve().unwrap()[0]);
            start.setup = Some(DuelSetup {
                table,
                dealer: Dealer::new(None, None).unwrap(),
            });
            start.listener = Some(listener);
        }
        let folder = self.folders[self.who[seat]].path().to_owned();
        self.programs[seat] = Some(Sitting::open(start, Some(folder)).unwrap().0);
        self.program(seat).enter();
    }

    fn end(&mut self, seat: Seat, is_killed: bool) {
        if is_killed {
            self.wire.cut();
        } else {
            self.program(seat).hang_up();
            self.program(seat).save();
        }
        self.programs[seat] = None;
    }

    /// Lets both programs hear each other. The inviter says yes to anyone, and a guest keeps trying.
    fn pass_time(&mut self) {
        thread::sleep(Duration::from_micros(500));
        self.now += Duration::from_millis(250);
        let now = self.now;
        for seat in Seat::BOTH {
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
        let game = self
            .games
            .entry(format!("{:?}", round.id))
            .or_insert_with(|| {
                let agreed = players.map(|player| std::mem::take(&mut self.has_agreed[player]));
                assert_eq!(agreed, [true; 2], "a game began unasked");
                (players, [false; 2])
            });
        assert_eq!(game.0, players, "a game changed hands");
        game.1 = round.cards().map(|card| match self.way {
            Way::FiveLines => {
                crate::duel::tests::five_lines::count_lines(card.unwrap(), round.balls()) >= 5
            }
            _ => !card.unwrap().wins(round.called()).is_empty(),
        });
    }

    fn act(&mut self, seat: Seat, luck: &mut Xoshiro256PlusPlus) {
        let (table, now) = (self.program(seat).table(), self.now);
        if seat == GUEST && !self.program(seat).is_guest() {
            return;
        }
        let made = match table.round_under_way() {
            Some(round) => round.open_moves(seat, now).pop(),
            None if table.stages[seat] == Stage::Ready => None,
            None if luck.random_bool(0.3) => Some(Move::TakeBackCard),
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
            .values()
            .filter(|(players, _)| self.who.iter().all(|who| players.contains(who)));
        let winners = between_them
            .flat_map(|(players, won)| (0..2).filter(|&seat| won[seat]).map(|seat| players[seat]));
        [
            one,
            two,
            self.who
                .map(|who| winners.clone().filter(|&winner| winner == who).count() as u64),
        ]
    }

    /// Has these two meet, and waits until their records are right.
    fn meet(&mut self, who: [usize; 2]) {
        self.wire.cut();
        Seat::BOTH
            .into_iter()
            .for_each(|seat| self.end(seat, false));
        self.who = who;
        Seat::BOTH.into_iter().for_each(|seat| self.start(seat));
        let began = Instant::now();
        while {
            self.pass_time();
            let [one, two, counted] = self.wins();
            one != counted || two != counted
        } {
            assert!(
                began.elapsed() < Duration::from_secs(30),
                "{:?}",
                self.wins()
            );
        }
    }
}

#[test]
fn once_two_have_met_again_both_records_are_right_and_no_game_began_unasked() {
    let mut won = 0;
    for seed in 0..6 {
        let mut luck = Xoshiro256PlusPlus::seed_from_u64(seed);
        let wire = Wire::default();
        let mut evening = Evening {
            folders: [(); 3].map(|()| TempDir::new().unwrap()),
            who: [0, 1],
            programs: [None, None],
            address: wire.lay(),
            wire,
            now: Instant::now(),
            way: [Way::Classic, Way::Pick, Way::FiveLines][seed as usize % 3],
            has_agreed: [false; 3],
            games: BTreeMap::new(),
        };
        Seat::BOTH.into_iter().for_each(|seat| evening.start(seat));
        let mut was_over = false;
        for _ in 0..1_200 {
            let seat = Seat::BOTH[luck.random_range(0..2)];
            evening.act(seat, &mut luck);
            // Mishaps are likeliest where they hurt most, just as a game ends.
            let is_over = evening
                .program(Seat::One)
                .table()
                .round_under_way()
                .is_none();
            let rarity = if is_over && !was_over { 8 } else { 250 };
            was_over = is_over;
            match luck.random_range(0..rarity) {
                mishap @ 0..3 => {
                    evening.end(seat, mishap > 0);
                    evening.start(seat);
                }
                3 => evening.wire.is_dead.store(true, Ordering::SeqCst),
                4 => {
                    evening.end(GUEST, luck.random());
                    evening.who[GUEST] = 3 - evening.who[GUEST];
                    evening.start(GUEST);
                }
                _ if luck.random_bool(0.1) && evening.wire.is_dead.load(Ordering::SeqCst) => {
                    evening.wire.cut()
                }
                _ => {}
            }
            evening.pass_time();
        }
        // With Bob, the seats are changed for the last meeting.
        evening.meet([0, 2]);
        evening.meet([1, 0]);
        won += evening
            .games
            .values()
            .filter(|(_, won)| won.contains(&true))
            .count();
    }
    assert!(won > 20, "{won}");
}
