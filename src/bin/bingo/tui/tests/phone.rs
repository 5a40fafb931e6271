//! A phone in the second seat, played by a stand-in for the page.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use super::*;
use crate::duel::table::Presence;
use crate::testing::phone::{Phone, get, host_of};

pub struct WithPhone {
    pub ann: Player,
    pub bob: Phone,
    pub link: String,
}

impl Player {
    /// The link that its invitation shows.
    fn link(&self) -> String {
        let screen = words(&self.screen());
        let start = screen.find("http://").expect(&screen);
        screen[start..].split(' ').next().unwrap().to_owned()
    }

    /// Runs until the `phone` shows these words.
    #[track_caller]
    fn serves(&mut self, phone: &mut Phone, words: &str) -> &mut Self {
        let began = Instant::now();
        while !phone.shows(words) {
            assert!(
                began.elapsed() < Duration::from_secs(30),
                "no {words:?} in {}\n{}",
                phone.text(),
                self.screen()
            );
            std::thread::sleep(Duration::from_millis(1));
            self.listen();
        }
        self
    }
}

impl WithPhone {
    /// Ann has invited, with these keys for her options, and Bob has opened the link.
    fn scanned(options: &str) -> Self {
        let mut ann = Player::newcomer();
        let link = ann.invite().keys(options).link();
        let mut bob = Phone::open(&link, None);
        ann.serves(&mut bob, "Ann invites you");
        Self { ann, bob, link }
    }

    pub fn seated(options: &str) -> Self {
        let mut pair = Self::scanned(options);
        pair.bob.submit("Bob");
        pair.see("y yes n no", "Waiting for Ann").ann.keys("y");
        pair.see("Bob is filling in", "Deal");
        pair
    }

    pub fn playing(options: &str) -> Self {
        let mut pair = Self::seated(options);
        pair.ann.keys("f");
        pair.bob.tap("Deal");
        pair.see("Ann (you)", "")
            .until(|pair| !pair.bob.shows("Deal"));
        pair
    }

    #[track_caller]
    pub fn until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let began = Instant::now();
        while !is_done(self) {
            assert!(
                began.elapsed() < Duration::from_secs(30),
                "{}\n{}",
                self.bob.text(),
                self.ann.screen()
            );
            std::thread::sleep(Duration::from_millis(1));
            self.ann.listen();
            self.bob.listen();
        }
        self
    }

    #[track_caller]
    fn see(&mut self, ann: &str, bob: &str) -> &mut Self {
        self.until(|pair| pair.ann.shows(ann) && pair.bob.shows(bob))
    }

    fn draws(&self) -> usize {
        self.ann
            .table()
            .round
            .as_ref()
            .map_or(0, |round| round.draws())
    }
}

#[test]
fn a_phone_plays_a_match_and_the_inviter_keeps_the_record() {
    let mut pair = WithPhone::playing("o2\n");
    while pair.ann.table().match_winner().is_none() {
        if pair.ann.table().round_under_way().is_none() {
            pair.see("new cards", "Same card").bob.tap("Same card");
            pair.see("Bob is ready", "Waiting for Ann").ann.keys("r");
            pair.see("draw 0", "Eyes down");
        }
        let next = pair.draws() + 1;
        pair.bob.tap("Draw");
        pair.until(|pair| {
            pair.draws() == next
                && (pair.bob.shows(&format!("Draw {next} ")) || pair.bob.shows(" draws: "))
        });
    }
    let [ann, bob] = pair.ann.table().score.wins;
    let winner = if ann > bob { "Ann" } else { "Bob" };
    pair.see(
        &format!("Record in Classic: Ann {ann}-{bob} Bob"),
        &format!("{winner} wins the match"),
    );
    assert!(pair.bob.shows(&format!("You {bob}-{ann} Ann")));
    assert!(
        std::fs::read_to_string(pair.ann.memory())
            .unwrap()
            .contains(r#""owed":[]"#)
    );
}

#[test]
fn a_phone_fills_in_a_card_with_the_forms_checks_and_a_kill_loses_none_of_it() {
    let mut pair = WithPhone::seated("");
    pair.bob.tap("Choose my own numbers");
    pair.see("", "Tap 24 different numbers from 10 to 40")
        .bob
        .tap("17")
        .tap("18")
        .tap("17");
    pair.see("", "17 is already in row 1, column 1");

    let WithPhone { ann, bob, link } = pair;
    let mut ann = ann.killed_and_back();
    ann.keys("\n");
    let bob = Phone::open(&link, bob.token.as_deref());
    let mut pair = WithPhone { ann, bob, link };
    pair.see("Bob is filling in", "2 of 24 filled")
        .bob
        .tap("Random");
    pair.see("", "24 of 24").bob.tap("Ready");
    pair.see("Bob is ready", "You are ready").ann.keys("f");
    assert_eq!(
        pair.ann.table().round.as_ref().unwrap().rows(Seat::Two)[0][..2],
        [17, 18]
    );
}

#[test]
fn a_75_ball_card_offers_each_columns_own_numbers() {
    let mut pair = WithPhone::seated("v");
    pair.bob.tap("Choose my own numbers");
    pair.see("", "14 15 Back").bob.tap("7");
    pair.see("", "card. 16 17").see("", "29 30 Back");
}

#[test]
fn a_sleeping_phone_pauses_a_race_and_only_its_token_gets_the_seat_back() {
    let mut pair = WithPhone::playing("o\t→→\n");
    pair.bob.tap("Start");
    pair.see("draw 1 of", "Mark your card")
        .bob
        .socket
        .close(None)
        .unwrap();
    pair.see("Waiting for Bob", "").ann.wait(60_000);
    assert_eq!(pair.ann.table().round_under_way().unwrap().draws(), 1);

    let mut stranger = Phone::open(&pair.link, None);
    stranger.send(&json!({ "tap": { "value": r#"{"play":"go_on"}"# } }));
    pair.ann.serves(&mut stranger, "Your name");
    assert_eq!(pair.ann.table().presence, Presence::CutOff);

    let token = pair.bob.token.clone();
    pair.bob = Phone::open(&pair.link, token.as_deref());
    pair.see("p go on", "Paused");
    // A second window takes the seat over, and the first is told not to come back.
    let mut first = std::mem::replace(&mut pair.bob, Phone::open(&pair.link, token.as_deref()));
    pair.see("p go on", "Paused")
        .ann
        .serves(&mut first, "another window");
    assert!(first.heard.contains(r#"{"last":"#));
}

#[test]
fn nothing_that_is_sent_depends_on_the_hidden_card_or_the_balls_to_come() {
    let sent = |way: Way, anns_card: &str, balls: &[u8]| {
        let mut setup = DuelSetup::blank(Dealer::new(Some(seed(7)), Some(balls.to_vec())).unwrap());
        setup.table.set_options(Options {
            way,
            opponent: Opponent::Guest,
            ..Options::default()
        });
        let mut ann = Player::at_duel(setup);
        let link = ann.keys("Ann\n").link();
        let mut pair = WithPhone {
            ann,
            bob: Phone::open(&link, None),
            link,
        };
        pair.see("", "Your name").bob.submit("Bob");
        pair.see("y yes n no", "")
            .ann
            .keys("y")
            .paste(anns_card)
            .keys("\n");
        pair.see("", "Ann is ready").bob.tap("Deal");
        pair.see("Ann (you)", "")
            .until(|pair| !pair.bob.shows("Deal"));
        let mut pages = vec![pair.bob.html.clone()];
        let (keys, count) = match way {
            Way::Classic => (" ", "draw 1 of"),
            _ => ("20\n", "call 1"),
        };
        pair.ann.keys(keys);
        pages.push(pair.see(count, "20. ").bob.html.clone());
        // Nothing else reaches the page but its token and pings.
        let kinds = pair
            .bob
            .heard
            .split("}{")
            .map(|message| message.trim_start_matches('{').split(':').next().unwrap());
        assert!(
            kinds
                .into_iter()
                .all(|kind| ["\"html\"", "\"token\"", "\"ping\""].contains(&kind))
        );
        pages
    };
    const FALLING: &str = "40 39 38 37 36 35 34 33 32 31 30 29 28 27 26 25 24 23 22 21 20 19 18 17";
    assert_eq!(
        sent(Way::FiveLines, RISING, &[]),
        sent(Way::FiveLines, FALLING, &[])
    );
    assert_eq!(
        sent(Way::Classic, RISING, &[20, 11, 12]),
        sent(Way::Classic, RISING, &[20, 35, 22])
    );
}

#[test]
fn a_name_is_only_text_and_a_no_keeps_out_only_that_phone() {
    let mut pair = WithPhone::scanned("");
    for (name, refusal) in [
        (" ", "Type a name"),
        ("ann", "has that name"),
        (&"x".repeat(41), "too long"),
    ] {
        pair.bob.submit(name);
        pair.see("Waiting for them", refusal);
    }
    for _ in 0..3 {
        pair.bob.submit("Bob");
        pair.see("y yes n no", "Waiting for Ann").ann.keys("n");
        pair.see("", "said no");
    }
    pair.bob = Phone::open(&pair.link, None);
    pair.see("", "Your name").bob.submit("<b>\u{1b}Cy");
    pair.see("y yes n no", "")
        .ann
        .sees("<b>\u{fffd}Cy, at")
        .keys("yf\n");
    pair.see("", "Deal").bob.tap("Deal");
    pair.see("to draw", "Draw");
    while pair.ann.table().round_under_way().is_some() {
        pair.ann.wait(300).keys(" ");
    }
    assert!(!pair.see("", " draws: ").bob.heard.contains("<b>\u{fffd}"));
}

#[test]
fn without_the_secret_there_is_one_answer_and_another_site_gets_no_socket() {
    let pair = WithPhone::scanned("");
    let (link, root) = (&pair.link, format!("http://{}", host_of(&pair.link)));
    for path in [
        "/",
        "/2222222222",
        "/2222222222/page.js",
        "/2222222222/socket",
        "/a/b/c",
        "/%00",
    ] {
        let answer = get(&format!("{root}{path}"), "");
        assert!(
            answer.contains(" 404 ")
                && answer.ends_with("\r\n\r\nAsk whoever invited you for the link.\n"),
            "{answer}"
        );
    }
    let files = ["", "/page.css", "/page.js"].map(|file| get(&format!("{link}{file}"), ""));
    assert!(files.iter().all(|file| file.contains(" 200 ")
        && file.contains("content-security-policy: default-src 'none'")));
    assert!(files.concat().len() < 50_000 && !files.concat().contains("Ann"));

    for (headers, status) in [
        (format!("Origin: {root}"), " 101 "),
        (
            "Origin: https://tunnel.example\r\nCookie: a=b; bingo=page".to_owned(),
            " 101 ",
        ),
        ("Origin: https://other.example".to_owned(), " 403 "),
        ("Origin: null".to_owned(), " 403 "),
        (
            "Origin: http://127.0.0.1:1\r\nCookie: bingo=page".to_owned(),
            " 403 ",
        ),
    ] {
        let upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
        let (host, mut line) = (host_of(link), [0; 13]);
        let mut stream = TcpStream::connect(host).unwrap();
        write!(
            stream,
            "GET {}/socket HTTP/1.1\r\nHost: {host}\r\n{upgrade}\r\n{headers}\r\n\r\n",
            &link[root.len()..]
        )
        .unwrap();
        stream.read_exact(&mut line).unwrap();
        assert!(line.ends_with(status.as_bytes()), "{headers}");
    }
}

#[test]
fn junk_floods_huge_messages_and_slow_requests_are_dropped_and_the_game_goes_on() {
    let mut pair = WithPhone::playing("");
    let mut slow = TcpStream::connect(host_of(&pair.link)).unwrap();
    slow.write_all(b"GET / HT").unwrap();
    slow.set_nonblocking(true).unwrap();
    let tap = |value: &str| json!({ "tap": { "value": value } });
    let mut callers = [
        vec![json!("junk")],
        vec![tap(&"x".repeat(3_000))],
        vec![tap("x"); 200],
    ]
    .map(|messages| {
        let mut phone = Phone::open(&pair.link, None);
        messages.iter().for_each(|message| _ = phone.send(message));
        phone
    });
    pair.until(|_| callers.iter_mut().all(|phone| phone.listen().is_closed));
    pair.until(|_| matches!(slow.read(&mut [0; 1_000]), Ok(0)));
    pair.bob.tap("Draw");
    pair.see("draw 1 of", "Draw 1");
}

#[test]
fn another_bingo_joins_the_same_invitation_and_the_code_is_black_on_white() {
    let WithPhone { ann, .. } = WithPhone::scanned("");
    let is_white = |cell: &&ratatui::buffer::Cell| cell.bg == ratatui::style::Color::Indexed(231);
    assert!(ann.buffer().content.iter().filter(is_white).count() > 400);
    let bob = Player::joining(&ann.address(), "Bob", TempDir::new().unwrap());
    two_computers::Pair { ann, bob }.see("y yes n no", "Waiting for Ann");
}

#[cfg(unix)]
#[test]
fn only_the_user_can_read_the_stored_secrets() {
    use std::os::unix::fs::PermissionsExt;
    let pair = WithPhone::seated("");
    let (file, token) = (pair.ann.memory(), pair.bob.token.unwrap());
    assert!(std::fs::read_to_string(&file).unwrap().contains(&token));
    assert_eq!(
        std::fs::metadata(file).unwrap().permissions().mode() & 0o077,
        0
    );
}

#[test]
fn a_knock_outlasts_a_locked_screen_and_a_yes_to_another_says_who_loses_the_seat() {
    let mut pair = WithPhone::scanned("");
    pair.bob.submit("Bob");
    pair.see("y yes n no", "Waiting for Ann");
    let token = pair.bob.token.clone();
    pair.bob = Phone::open(&pair.link, token.as_deref());
    pair.see("Bob, at 127.0.0.1", "Waiting for Ann")
        .ann
        .keys("y");
    pair.see("Bob is filling in", "Deal");

    let mut cy = Phone::open(&pair.link, None);
    pair.ann
        .serves(&mut cy, "Your name")
        .serves(cy.submit("Cy"), "close it in your other browser");
    pair.bob.socket.close(None).unwrap();
    pair.see("The link to Bob is down", "");
    cy.submit("Cy");
    pair.see("join in Bob's place", "");
}

#[test]
fn the_form_keeps_a_full_card_and_erase_takes_back_the_last_number() {
    let mut pair = WithPhone::seated("");
    pair.bob.tap("Choose my own numbers");
    pair.see("", "Erase")
        .bob
        .tap("17")
        .tap("18")
        .tap("Erase")
        .tap("19")
        .tap("Random");
    pair.see("", "24 of 24").bob.tap("Back");
    pair.see("", "Deal").bob.tap("Choose my own numbers");
    pair.see("", "24 of 24").see("", "O 17 19 ");

    let WithPhone { ann, bob, link } = pair;
    let mut ann = ann.killed_and_back();
    ann.keys("\n");
    let bob = Phone::open(&link, bob.token.as_deref());
    WithPhone { ann, bob, link }.see("", "O 17 19 ");
}

#[test]
fn edit_opens_the_card_that_was_played_and_the_phone_is_told_when_the_inviter_is_ready() {
    let mut pair = WithPhone::seated("");
    pair.bob.tap("Choose my own numbers");
    pair.see("", "Erase").bob.tap("17").tap("Back");
    pair.see("", "Deal").bob.tap("Deal");
    pair.see("Bob is ready", "").ann.keys("f");
    let row = pair.ann.table().round.as_ref().unwrap().rows(Seat::Two)[0];
    while pair.ann.table().round_under_way().is_some() {
        pair.ann.wait(2_000).keys(" ");
    }
    pair.ann.wait(3_000).keys("r");
    pair.see("", "Ann is ready, and waits for you.")
        .bob
        .tap("Edit");
    pair.see("", "24 of 24")
        .see("", &crate::text::joined(row, " "));
}
