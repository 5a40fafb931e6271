//! A port under floods, over loopback.

use std::io::Write;
use std::net::TcpStream;
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::json;

use super::Network;
use super::address::Address;
use super::listener::Listener;
use super::port::{Port, PortEvent};
use crate::secret::Secret;
use crate::testing::phone::{Phone, host_of};
use crate::web::CONTENT;

struct Door {
    port: Port,
    link: String,
    guest: Secret,
    taps: Vec<String>,
}

impl Door {
    fn new() -> Self {
        let listener = Listener::bind(&Address::any_loopback_port()).unwrap();
        let port = Port::open(
            listener,
            Secret::short().unwrap(),
            &CONTENT,
            &Network::default(),
        )
        .unwrap();
        Self {
            link: port.link().unwrap(),
            port,
            guest: Secret::long().unwrap(),
            taps: Vec::new(),
        }
    }

    #[track_caller]
    fn until(&mut self, mut is_done: impl FnMut(&Self) -> bool) {
        let began = Instant::now();
        while !is_done(self) {
            assert!(began.elapsed().as_secs() < 30, "gave up waiting");
            sleep(Duration::from_micros(200));
            for event in self.port.receive(|token| *token == self.guest) {
                match event {
                    PortEvent::Opened(page) => page.show("Welcome"),
                    PortEvent::Tap(token, tap) if token == self.guest => self.taps.push(tap.value),
                    _ => {}
                }
            }
        }
    }

    fn open(&mut self, token: Option<String>) -> Phone {
        let mut phone = Phone::open(&self.link, token.as_deref());
        self.until(|_| phone.shows("Welcome"));
        phone
    }
}

#[test]
fn a_flood_of_taps_stops_no_ping_while_the_screen_is_busy_and_loses_no_guests_tap() {
    let mut door = Door::new();
    let mut guest = door.open(Some(door.guest.to_string()));
    let mut strangers = Vec::from_iter((0..20).map(|_| door.open(None)));
    let (began, pings) = (Instant::now(), guest.heard.matches("ping").count());
    // The screen takes nothing in for longer than a page may be silent.
    while guest.listen().heard.matches("ping").count() < pings + 6 {
        assert!(began.elapsed().as_secs() < 30 && !guest.is_closed);
        for stranger in &mut strangers {
            stranger
                .listen()
                .send(&json!({ "tap": { "value": "join", "text": "x".repeat(1_900) } }));
        }
        sleep(Duration::from_millis(40));
    }
    guest.send(&json!({ "tap": { "value": "bingo" } }));
    door.until(|door| door.taps == ["bingo"]);
}

#[test]
fn a_guest_takes_a_strangers_place_and_the_stranger_does_not_dial_again() {
    let mut door = Door::new();
    door.port.allow_only(3);
    let mut strangers = Vec::from_iter((0..3).map(|_| door.open(None)));
    let mut guest = door.open(Some(door.guest.to_string()));
    door.until(|_| strangers[0].listen().is_closed);
    assert!(strangers[0].heard.contains("\"last\"") && strangers[0].shows("Too many pages"));

    let _more = Vec::from_iter((0..9).map(|_| door.open(None)));
    assert_eq!(door.port.pages().count(), 3);
    guest.send(&json!({ "tap": { "value": "bingo" } }));
    door.until(|door| door.taps == ["bingo"]);
}

#[test]
fn neither_strangers_nor_other_tvs_take_the_first_tvs_place() {
    let mut door = Door::new();
    door.port.allow_only(2);
    let tv_link = format!("{}/tv", door.link);
    let mut tv = Phone::open(&tv_link, None);
    door.until(|_| tv.shows("Welcome"));
    let mut stranger = door.open(None);
    let mut second = Phone::open(&tv_link, None);
    door.until(|_| stranger.shows("Too many pages") && second.shows("Welcome"));
    door.open(Some(door.guest.to_string()));
    door.until(|_| second.shows("Too many pages"));
    assert!(tv.shows("Welcome") && !tv.is_closed);
}

#[test]
fn connections_that_say_nothing_or_stop_halfway_keep_nobody_out() {
    let mut door = Door::new();
    let mut idle = Vec::new();
    for count in 0..260 {
        idle.push(TcpStream::connect(host_of(&door.link)).unwrap());
        idle[count].write_all(&b"GET /"[..count % 2 * 5]).unwrap();
    }
    door.open(Some(door.guest.to_string()));
    // The first gave way to the later ones, long before its own time was up.
    idle[0]
        .set_read_timeout(Some(Duration::from_secs(30)))
        .unwrap();
    assert_eq!(idle[0].peek(&mut [0]).unwrap(), 0);
}

#[test]
fn a_page_that_stops_reading_until_its_buffers_are_full_holds_up_nobody() {
    let mut door = Door::new();
    let _deaf = door.open(None);
    let mut guest = door.open(Some(door.guest.to_string()));
    // 32 MB is more than any system buffers for a socket.
    let padding = " ".repeat(500_000);
    for count in 0..64 {
        door.port
            .pages()
            .for_each(|page| page.show(&format!("Page {count}.{padding}")));
        guest.sees(&format!("Page {count}.")).heard.clear();
    }
    door.until(|door| !guest.listen().is_closed && door.port.pages().count() == 1);
}
