//! Two whole apps, joined over loopback.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use super::*;
use crate::duel::memory::sent::SentTable;
use crate::duel::table::Presence;
use crate::net::address::Address;
use crate::sitting::joining::JoinStart;
use crate::testing::{assert_is_legal, json_value, mutated, seeded};

pub struct Pair {
    pub ann: Player,
    pub bob: Player,
}

impl Player {
    /// The address that its invitation shows.
    pub(super) fn address(&self) -> String {
        let screen = words(&self.screen());
        let after = screen.split_once("bingo join ").expect(&screen).1;
        after.split(' ').next().unwrap().to_owned()
    }

    /// Takes in what the other has sent, and lets a little time pass.
    pub(super) fn listen(&mut self) -> &mut Self {
        self.app.tick();
        self.app.note_frame();
        self.wait(20)
    }

    pub(super) fn joining(address: &str, name: &str, folder: TempDir) -> Self {
        let join = JoinStart {
            address: Some(Address::read(address).unwrap()),
            name: Some(crate::duel::name::Name::new(Seat::Two, name).unwrap()),
            card: None,
        };
        Self::with_start(
            folder,
            Start {
                join: Some(join),
                ..Start::default()
            },
        )
    }
}

impl Pair {
    /// Ann has invited, with these keys for her options, and Bob has knocked.
    pub fn knocking(options: &str) -> Self {
        let mut ann = Player::newcomer();
        ann.invite().keys(options);
        let bob = Player::joining(&ann.address(), "Bob", TempDir::new().unwrap());
        let mut pair = Self { ann, bob };
        pair.see("y yes n no", "Waiting for Ann to let you in");
        pair
    }

    /// Both are at their forms.
    pub fn seated(options: &str) -> Self {
        let mut pair = Self::knocking(options);
        pair.ann.keys("y");
        pair.see("Bob is filling in a card", "Ann is filling in a card");
        pair
    }

    pub fn playing(options: &str) -> Self {
        let mut pair = Self::seated(options);
        pair.ann.keys("f");
        pair.bob.keys("f");
        pair.see("Ann (you)", "Bob (you)");
        pair
    }

    #[track_caller]
    pub fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        let began = Instant::now();
        while !is_done(self) {
            let screens = || self.ann.screen() + &self.bob.screen();
            assert!(began.elapsed() < Duration::from_secs(30), "{}", screens());
            std::thread::sleep(Duration::from_millis(1));
            self.ann.listen();
            self.bob.listen();
        }
        self
    }

    #[track_caller]
    pub fn see(&mut self, ann: &str, bob: &str) -> &mut Self {
        self.until(|pair| pair.ann.shows(ann) && pair.bob.shows(bob))
    }

    pub fn balls(&self) -> [usize; 2] {
        [&self.ann, &self.bob].map(|player| {
            player
                .table()
                .round
                .as_ref()
                .map_or(0, |round| round.balls().len())
        })
    }

    /// Plays the classic game to its end, and waits until the result takes keys.
    fn play_out(&mut self) -> &mut Self {
        while self.ann.table().round_under_way().is_some() {
            let next = self.balls()[0] + 1;
            self.ann.wait(300);
            self.bob.keys(" ");
            self.until(|pair| pair.balls() == [next; 2]);
        }
        self.see("new cards", "new cards")
    }
}

#[test]
fn each_types_their_own_card_and_sees_that_the_other_is_still_typing() {
    let mut pair = Pair::seated("");
    pair.bob
        .keys("eRob\n")
        .paste(RISING)
        .keys("\n")
        .misses("options");
    pair.see(
        "Rob is ready, and waits for you",
        "Ann is still filling in a card",
    );
    pair.ann.keys("v");
    pair.see("61-75", "61-75").ann.keys("v");
    pair.see("0 of 24", "The game is now Classic.")
        .bob
        .keys("\n");
    pair.ann.keys("r\n");
    pair.see("Ann (you) Rob", "Rob (you) Ann")
        .ann
        .sees("10 11 12 13 14");
}

#[test]
fn either_may_draw_and_two_keys_at_once_draw_one_ball() {
    let mut pair = Pair::playing("");
    pair.ann.keys(" ");
    pair.bob.keys(" ");
    pair.see("draw 1 of", "draw 1 of").ann.wait(1_000);
    pair.bob.keys(" ");
    pair.see("draw 2 of", "draw 2 of")
        .ann
        .keys(" ")
        .sees("draw 2 of");
    assert_eq!(pair.ann.wait(1_000).app.next_tick(), None);
    assert_eq!(pair.ann.app.tick(), Flow::Rest);
}

#[test]
fn only_the_player_whose_turn_it_is_can_pick() {
    let mut pair = Pair::playing("o\t→\n");
    pair.see("Your turn", "Ann's turn").bob.keys("←\n");
    pair.ann.keys("←\n");
    pair.see("Bob's turn", "Your turn")
        .ann
        .keys("←\n")
        .sees("draw 1 of");
    pair.bob.keys("→\n");
    pair.see("draw 2 of", "Ann's turn");
}

#[test]
fn a_new_game_waits_for_both_and_each_record_counts_each_win_once() {
    let mut pair = Pair::playing("");
    let [ann, bob] = pair.play_out().ann.table().score.wins;
    let record = format!("Record in Classic: Ann {ann}-{bob} Bob");
    pair.see(&record, &record);

    // The guest is killed at the result, and meets it again.
    let address = pair.bob.second(Start::default()).join().screen();
    let address = words(&address)
        .split_once("Last address ")
        .unwrap()
        .1
        .split(' ')
        .next()
        .unwrap()
        .to_owned();
    let Pair { ann, bob } = pair;
    drop(bob.app);
    let mut pair = Pair {
        ann,
        bob: Player::joining(&address, "Bob", bob.folder),
    };
    pair.see("y yes n no", "").ann.keys("y");
    pair.see(&record, &record).bob.keys("r");
    pair.see("Bob is ready", "Waiting for Ann").ann.keys("n");
    pair.see("24 of 24", "Ann is still filling in")
        .ann
        .keys("r\n");
    pair.see("draw 0 of", "draw 0 of");
}

#[test]
fn a_guest_who_has_the_inviters_name_is_asked_for_another_and_keeps_it() {
    let mut ann = Player::newcomer();
    let bob = Player::joining(&ann.invite().address(), "ann", TempDir::new().unwrap());
    let mut pair = Pair { ann, bob };
    pair.see("Waiting for them", "Your friend has that name too")
        .bob
        .keys("Annie\n");
    pair.see("y yes n no", "").ann.sees("Annie, at").keys("y");
    pair.see("Annie is filling in", "Annie e edit name");
    pair.bob.killed_and_back().join().sees("You are Annie");
}

#[test]
fn nothing_is_opened_until_a_name_is_given_and_that_is_asked_once() {
    let mut player = Player::newcomer();
    for keys in ["←1", "5"] {
        player
            .keys(keys)
            .sees("Your name")
            .misses("bingo join")
            .keys("\n")
            .sees("Type a name")
            .keys("\x1b")
            .sees("Seeded card");
    }
    player
        .keys("1Ann\n")
        .sees("Ann invites")
        .sees("bingo join 127.0.0.1");
    player
        .killed_and_back()
        .keys("5")
        .sees("You are Ann")
        .misses("Your name");
}

#[test]
fn a_new_way_from_the_home_screen_or_the_options_keeps_the_guest_and_starts_at_empty_forms() {
    for keys in ["\x1b4", "o\t←\n"] {
        let mut pair = Pair::playing("");
        pair.play_out().ann.keys(keys);
        pair.see("Bob is filling in a card", "The game is now Five lines");
        pair.see("0 of 24", "0 of 24").ann.keys("f");
        pair.bob.keys("f");
        pair.see("Your turn", "Ann's turn");
    }
}

#[test]
fn a_guest_whose_game_is_given_up_is_not_told_that_it_will_go_on() {
    let mut pair = Pair::playing("");
    pair.ann
        .keys(" \x1b")
        .sees("● With Bob")
        .keys("→1")
        .sees("This ends the link")
        .keys("→\n");
    pair.see("card 1 of 2", "Ann has left")
        .bob
        .misses("goes on");
}

#[test]
fn a_stranger_is_let_in_only_by_a_yes_and_inherits_nothing() {
    let mut pair = Pair::playing("o3\n");
    pair.play_out().bob.app.close();
    pair.see("Bob has left", "").ann.keys("r\n");
    let address = pair.ann.address();
    pair.bob = Player::joining(&address, "Bobby", TempDir::new().unwrap());
    pair.see("in Bob's place. That ends", "")
        .see("y yes", "")
        .ann
        .sees("starts at 0-0")
        .sees("» No «")
        .keys("xy");
    assert_eq!(pair.ann.table().names[1].as_str(), "Bob");
    pair.ann.wait(1_000).keys("y");
    pair.see("Ann [0-0] Bobby", "Bobby [0-0] Ann");
}

#[test]
fn a_knock_shows_over_another_screen_and_rings_once_and_so_does_a_turn_after_a_long_wait() {
    let mut ann = Player::newcomer();
    let address = ann.invite().keys("o\t→\n").address();
    ann.keys("?");
    let bob = Player::joining(&address, "Bob", TempDir::new().unwrap());
    let mut pair = Pair { ann, bob };
    pair.see("Bob is knocking", "");
    assert!(pair.ann.app.take_ring() && !pair.ann.listen().app.take_ring());
    pair.ann.keys("\x1b");
    pair.see("y yes n no", "").ann.keys("yf\n");
    pair.see("", "Ann is ready").bob.keys("f");
    pair.see("Your turn", "Ann's turn").bob.wait(20_000);
    pair.ann.keys("←\n");
    pair.see("Bob's turn", "Your turn");
    assert!(pair.bob.app.take_ring() && !pair.ann.app.take_ring());
}

#[test]
fn a_key_meant_for_the_game_cannot_answer_a_knock() {
    let mut ann = Player::newcomer();
    let address = ann.invite().address();
    let mut pair = Pair {
        ann,
        bob: Player::joining(&address, "Bob", TempDir::new().unwrap()),
    };
    while !pair.bob.listen().shows("Waiting for") {
        pair.ann.keys("y").listen();
    }
    for _ in 0..50 {
        pair.ann.keys("y").wait(600).misses("wants to join");
    }
    pair.ann.wait(100).sees("Bob, at 127.0.0.1, wants to join");
    for _ in 0..50 {
        pair.ann.keys("y").wait(200);
    }
    assert_eq!(pair.ann.table().presence, Presence::Awaited);
    pair.ann.wait(700).keys("n");
    pair.see("Waiting for them to knock", "said no")
        .bob
        .sees(&address);
}

#[test]
fn joining_leaves_the_guests_own_game_as_it_was() {
    let mut ann = Player::newcomer();
    let address = ann.invite().address();
    let mut bob = Player::newcomer();
    let own = bob.keys("1eCy\nr\neDi\nr\n   ").wait(500).screen();
    bob.keys("\x1b").join().paste(&address).keys("\n");
    let mut pair = Pair { ann, bob };
    pair.see("y yes n no", "").ann.keys("yf\n");
    pair.see("", "Ann is ready").bob.keys("f");
    pair.see("draw 0", "draw 0").play_out().ann.app.close();
    pair.see("", "Ann has left")
        .bob
        .keys("\x1b")
        .sees("Carry on Cy 0-0 Di, at draw 3");
    assert_eq!(pair.bob.killed_and_back().keys("\n").screen(), own);
}

#[test]
fn a_race_does_not_run_while_either_is_not_looking() {
    let mut pair = Pair::playing("o\t→→\n");
    pair.bob.keys("x");
    pair.see("draw 1 of", "draw 1 of").bob.keys("p");
    pair.see("Paused", "Paused").ann.wait(1_000).keys("?");
    pair.see("", "Ann is away from the table, in the help")
        .bob
        .misses("p go on");
    pair.ann.keys("\x1b");
    pair.see("p go on", "p go on").bob.wait(1_000).keys("\x1b");
    pair.see("Waiting for Bob", "")
        .ann
        .wait(1_000)
        .keys("p")
        .misses("Starting in");
    pair.see("Waiting for Bob", "Carry on By invitation: Ann 0-0 Bob")
        .bob
        .keys("1")
        .sees("This ends the link")
        .misses("takes the place");
}

#[test]
fn a_player_on_the_home_screen_is_shown_as_away_and_sees_how_the_game_stands() {
    let mut pair = Pair::playing("");
    pair.bob.keys("\x1b");
    pair.see("Bob is away from the table", "at draw 0")
        .ann
        .keys(" ");
    pair.see("Bob is away", "at draw 1").bob.keys("\n");
    pair.see("draw 1 of 31", "draw 1 of 31");
}

#[test]
fn a_guests_last_card_is_that_of_player_1_at_their_own_computer() {
    let mut owner = Player::newcomer();
    owner
        .keys("\nRob\n")
        .paste(RISING)
        .keys("\nSis\nr\n")
        .app
        .close();
    let Player { folder, app, .. } = owner;
    drop(app);
    let mut ann = Player::newcomer();
    let bob = Player::joining(&ann.invite().address(), "Bob", folder);
    let mut pair = Pair { ann, bob };
    pair.see("y yes n no", "").ann.keys("y");
    pair.see("", "the last card of Rob")
        .bob
        .keys("l")
        .card_starts("»10 11 12");
}

#[test]
fn nothing_listens_behind_the_home_screen_and_a_failure_keeps_the_address() {
    let mut ann = Player::newcomer();
    let address = ann.invite().address();
    ann.keys("\x1b");
    let mut pair = Pair {
        ann,
        bob: Player::joining(&address, "Bob", TempDir::new().unwrap()),
    };
    pair.see("", "No game is open")
        .bob
        .sees("firewall")
        .keys("a")
        .sees(&format!("Address {address}"));
    pair.ann.keys("\n").sees(&address);
    pair.bob.keys("\n");
    pair.see("wants to join", "Waiting for");
}

/// Whatever table an inviter sends is refused, or else keeps the rules and can be drawn and played.
#[test]
fn no_table_from_an_inviter_breaks_a_rule_or_the_screen() {
    let tables = ["o2\n", "o\t→\n", "o\t→→\n", "o\t←\n"].map(|options| {
        let mut pair = Pair::playing(options);
        pair.ann.keys("←\n←\n");
        pair.until(|pair| pair.balls()[1] > 0);
        if options == "o2\n" {
            pair.until(|pair| pair.balls()[0] == pair.balls()[1])
                .play_out();
        }
        serde_json::to_value(SentTable::of(pair.bob.table(), pair.bob.app.cx.now)).unwrap()
    });
    let (bob, taken) = (
        std::cell::RefCell::new(Pair::playing("").bob),
        std::cell::Cell::new(0),
    );
    let changes = prop::collection::vec((any::<usize>(), json_value()), 1..3);
    let outcome = TestRunner::new(seeded(3_000)).run(
        &(select(tables.to_vec()), changes),
        |(table, changes)| {
            let json = changes
                .into_iter()
                .fold(table, |json, (place, value)| mutated(json, place, value));
            let mut bob = bob.borrow_mut();
            let cx = bob.app.cx;
            if let Ok(Ok(table)) =
                serde_json::from_value::<SentTable>(json).map(|sent| sent.read(cx.now))
            {
                assert_is_legal(&table);
                bob.app
                    .find_mut::<crate::tui::views::duel::DuelView>()
                    .unwrap()
                    .show(table, cx.now);
                assert!(!bob.screen().contains('\x1b'));
                assert!(!bob.wait(800).keys("←\n\t↑").screen().contains('\x1b'));
                taken.update(|count| count + 1);
            }
            Ok(())
        },
    );
    outcome.unwrap();
    assert!(taken.get() > 100, "{taken:?}");
}
