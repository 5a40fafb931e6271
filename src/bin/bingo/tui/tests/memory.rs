//! What the two-player game remembers from one run to the next.

use std::fs;

use super::*;

impl Player {
    /// At the home screen, with the state in `folder`.
    pub(super) fn at_home(folder: TempDir) -> Self {
        let mut player = Self::in_folder(folder, Start::default(), HallFlags::default());
        player.keys("\x1b\x1b");
        player
    }

    pub(super) fn newcomer() -> Self {
        Self::at_home(TempDir::new().unwrap())
    }

    /// Ends with no time to tidy up, and starts again.
    pub(super) fn killed_and_back(self) -> Self {
        let Self { app, folder, .. } = self;
        drop(app);
        Self::at_home(folder)
    }

    pub(super) fn memory(&self) -> PathBuf {
        self.folder.path().join("duel.json")
    }

    /// Ann has typed her card, and Bob's is random. They play to three.
    pub(super) fn sit_down(&mut self) -> &mut Self {
        self.keys("1eAnn\no3\n")
            .paste(RISING)
            .keys("\neBob\nr\n")
            .sees("draw 0")
    }

    pub(super) fn invite(&mut self) -> &mut Self {
        self.keys("←1Ann\n")
    }

    pub(super) fn join(&mut self) -> &mut Self {
        self.keys("5");
        if self.shows("Your name") {
            self.keys("Bob\n");
        }
        self
    }

    pub(super) fn play_out(&mut self) -> &mut Self {
        self.keys(&" ".repeat(31)).wait(2_000)
    }
}

#[test]
fn a_game_under_way_and_its_score_survive_a_kill() {
    let mut player = Player::newcomer();
    player
        .misses("Carry on")
        .sit_down()
        .play_out()
        .keys("r   ")
        .wait(500);
    let table = player.screen();
    let mut player = player.killed_and_back();
    player
        .sees("Carry on Ann")
        .sees("Bob, first to 3, at draw 3")
        .sees("7 Seeded card");
    assert_eq!(player.keys("\n").screen(), table);
    player.keys(" ").sees("draw 4");
}

#[test]
fn a_result_is_counted_once_however_often_it_is_carried_on() {
    let mut player = Player::newcomer();
    let result = player.sit_down().play_out().screen();
    for _ in 0..2 {
        player = player.killed_and_back();
        assert_eq!(player.keys("\n").wait(1_000).screen(), result);
    }
}

#[test]
fn a_race_comes_back_paused_with_its_marks_and_its_pace() {
    let mut player = Player::newcomer();
    player
        .keys("1o\t←←\t←\nr\n")
        .keys("+x")
        .wait(10_000)
        .keys("p")
        .sees("draw 3");
    let paused = player.screen();
    let mut player = player.killed_and_back();
    assert_eq!(player.keys("\n").wait(60_000).screen(), paused);
    player.keys("p").wait(200_000).sees_large("Computer wins");
}

#[test]
fn a_new_game_is_the_plain_one_and_l_brings_back_a_players_card_and_name() {
    let mut player = Player::newcomer();
    player.sit_down().keys(" ");
    let mut player = player.killed_and_back();
    player
        .keys("1")
        .sees("takes the place of Ann 0-0 Bob, first to 3, at")
        .keys("\n");
    let mut player = player.killed_and_back();
    player
        .sees("at draw 1")
        .keys("1→\n")
        .sees("0 of 24")
        .misses("irst to")
        .sees("l brings back the last card of Ann");
    player
        .keys("l")
        .sees("Ann e edit name")
        .card_starts("»10 11 12")
        .keys("u")
        .sees("0 of 24");
    player.keys("l\nl\n").sees("Ann Bob").sees("draw 0");

    let mut player = player.killed_and_back();
    player
        .keys("1eCy\nr\neDi\nbeBob\n")
        .sees("last card of Bob");
    player.keys("l\neAnn\nr\n ");
    player
        .killed_and_back()
        .sees("Carry on Bob 0-0 Ann, at draw 1");
}

#[test]
fn q_asks_only_about_what_is_not_remembered() {
    assert!(Player::newcomer().sit_down().keys("q").has_quit());
    assert!(Player::newcomer().sit_down().keys(" q").has_quit());
    assert!(
        !Player::newcomer()
            .keys("110 11 q")
            .sees("would be lost")
            .has_quit()
    );
}

#[test]
fn nothing_is_written_until_there_is_something_to_remember() {
    let mut player = Player::newcomer();
    player.keys("110 r\x1b7\x1b8q").app.close();
    assert!(!player.memory().exists());
}

#[test]
fn a_damaged_or_read_only_file_is_left_alone_and_play_goes_on() {
    let good = include_str!("../../../../../tests/saves/duel-version-1.json");
    for (text, is_read_only, cause) in [
        ("milk, eggs", false, "it is damaged"),
        (&good[..200], false, "it is damaged"),
        (
            &good.replace("\"version\":1", "\"version\":9"),
            false,
            "later version",
        ),
        (good, true, "read-only"),
    ] {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("duel.json");
        fs::write(&file, text).unwrap();
        let mut permissions = fs::metadata(&file).unwrap().permissions();
        if is_read_only {
            permissions.set_readonly(true);
        }
        fs::set_permissions(&file, permissions).unwrap();

        let mut player = Player::at_home(folder);
        if is_read_only {
            player.keys("1→\n\x1b");
        }
        player
            .sit_down()
            .keys(" ")
            .sees("NOT SAVED")
            .sees("draw 1")
            .keys("q")
            .sees("would be lost");
        player.keys("\n\x1b").sees(cause);
        assert!(player.app.close().contains(cause));
        assert_eq!(fs::read_to_string(&file).unwrap(), text);

        fs::rename(&file, file.with_extension("old")).unwrap();
        player.keys("\n ").misses("NOT SAVED");
        player.killed_and_back().sees("at draw 2");
    }
}

#[test]
fn a_forgotten_window_does_not_undo_what_was_played_in_another() {
    let mut player = Player::newcomer();
    player.sit_down().keys(" ");
    let mut forgotten = player.killed_and_back();
    let newer = include_str!("../../../../../tests/saves/duel-version-1.json");
    fs::write(forgotten.keys("\n").memory(), newer).unwrap();
    forgotten
        .keys(" ")
        .sees("NOT SAVED")
        .keys("\x1b")
        .sees("has played since");
    assert_eq!(fs::read_to_string(forgotten.memory()).unwrap(), newer);
}

#[test]
fn a_repeatable_game_neither_reads_nor_writes_it() {
    for (seed, draws) in [(Some(seed(7)), None), (None, Some(vec![10, 11]))] {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("duel.json"), "milk").unwrap();
        let duel = Some(DuelSetup::blank(Dealer::new(seed, draws).unwrap()));
        let mut player = Player::in_folder(
            folder,
            Start {
                duel,
                ..Start::default()
            },
            HallFlags::default(),
        );
        player
            .keys("r\nr\n ")
            .misses("NOT SAVED")
            .keys("\x1b")
            .misses("damaged");
        fs::remove_file(player.memory()).unwrap();
        player.keys("\n ").app.close();
        assert!(!player.memory().exists());
    }
}

impl Player {
    /// Another program of the same user, started as `start` says.
    pub(super) fn second(&self, start: Start) -> Self {
        let app = App::new(start, Some(self.folder.path().to_owned()), self.app.cx).unwrap();
        Self {
            app,
            ..Self::with_start(TempDir::new().unwrap(), Start::default())
        }
    }
}

fn bingo_duel() -> Start {
    Start {
        duel: Some(DuelSetup::blank(Dealer::new(None, None).unwrap())),
        ..Start::default()
    }
}

#[test]
fn the_home_screens_digits_never_move() {
    let mut player = Player::newcomer();
    player.sit_down().keys(" ");
    for (key, title) in [
        ("7", "· Seeded card"),
        ("8", "· Strips"),
        ("0", "· Hall"),
        ("9", "· Solo"),
        ("\x1b\n", "draw 1"),
    ] {
        player.keys("\x1b").keys(key).sees(title);
    }
}

#[test]
fn the_duel_command_asks_before_it_gives_up_a_match() {
    let mut first = Player::newcomer();
    first.sit_down().keys(" ");
    let idle = first.killed_and_back();
    let stored = fs::read(idle.memory()).unwrap();
    idle.second(bingo_duel())
        .sees("Give it up")
        .keys(" \n")
        .sees("draw 1");
    assert_eq!(fs::read(idle.memory()).unwrap(), stored);
    idle.second(bingo_duel())
        .keys("→\nr\nr\n ")
        .misses("NOT SAVED");
    idle.killed_and_back()
        .sees("Player 1 0-0 Player 2, at draw 1");
}

#[test]
fn a_second_bingo_never_overwrites_unasked_what_the_first_left() {
    for (start, keys) in [(Start::default(), "\n "), (bingo_duel(), "r\nr\n  ")] {
        let mut first = Player::newcomer();
        let mut second = first.sit_down().keys(" ").second(start);
        second.keys(keys).sees("NOT SAVED");
        let first = first.killed_and_back();
        let left = fs::read(first.memory()).unwrap();
        second.keys(" ").sees("NOT SAVED").app.close();
        assert_eq!(fs::read(first.memory()).unwrap(), left);

        second
            .keys("\x1b")
            .sees("Stored game Ann 0-0 Bob, first to 3, at draw 1");
        second.keys("↓\n→\n ").sees("draw 2").misses("NOT SAVED");
    }
}

#[test]
fn a_home_screen_left_open_offers_what_is_stored_now() {
    let mut idle = Player::newcomer();
    idle.second(Start::default()).sit_down().keys("  ");
    idle.keys("x")
        .sees("Carry on Ann 0-0 Bob, first to 3, at draw 2");
    idle.second(Start::default()).keys("\n ");
    idle.keys("\n").sees("draw 3").keys(" ").misses("NOT SAVED");
}

#[test]
fn player_2_gets_their_name_back_after_the_computer_has_had_their_seat() {
    let mut player = Player::newcomer();
    player
        .keys("1eAnn\nr\neBob\nf")
        .sees("Ann Bob")
        .keys("\x1b→1");
    player.misses("Bob");
    let mut player = player.killed_and_back();
    player.keys("2f").sees("Ann").sees("Bob");
}

#[test]
fn a_damaged_draft_is_passed_over_for_the_sound_file() {
    let good = include_str!("../../../../../tests/saves/duel-version-2.json");
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("duel.json"), good).unwrap();
    fs::write(folder.path().join("duel.new"), good.replace("names", "nam")).unwrap();
    let mut player = Player::at_home(folder);
    player
        .sees_all(&[
            "Ann 2-0 Bob, Pick, at draw 3",
            "Ann 5-4 Bob",
            "duel.new was damaged",
        ])
        .misses("move it away")
        .keys("\n←\n")
        .misses("NOT SAVED");
    player
        .killed_and_back()
        .sees_all(&["at draw 4", "Ann 5-4 Bob"])
        .misses("damaged");
}

#[test]
fn finished_games_that_could_not_be_saved_are_asked_about_and_join_the_record_later() {
    let mut first = Player::newcomer();
    let mut second = first.sit_down().keys(" ").second(bingo_duel());
    second.keys("f").play_out().keys("q");
    assert!(!second.sees("results that could not be saved").has_quit());
    let [one, two] = second.keys("\n").table().score.wins;

    let first = first.killed_and_back();
    assert!(second.keys("\x1b↓\n→\nq").has_quit());
    drop(second);
    first
        .killed_and_back()
        .sees(&format!("Player 1 {one}-{two} Player 2, in all"))
        .sees("Ann 0-0 Bob, first to 3, at draw 1");
}
