//! Keys as real hands and scanners send them: held, doubled and in the wrong place.

use crossterm::event::{KeyEvent, KeyModifiers};

use super::*;

const TOP_LINE: &str = "4\n26\n36\n53\n82\n";

impl Player {
    /// Presses `key` at each of these times, in milliseconds from now, and then lets a second pass.
    fn taps(&mut self, key: char, times: impl IntoIterator<Item = u64>) -> &mut Self {
        let was_unhurried = std::mem::take(&mut self.is_unhurried);
        let mut now = 0;
        for time in times {
            self.wait(time - now).keys(&key.to_string());
            now = time;
        }
        self.is_unhurried = was_unhurried;
        self.wait(1_000)
    }

    fn holds(&mut self, key: char, first_repeat: u64, between_repeats: usize) -> &mut Self {
        self.taps(
            key,
            [0].into_iter()
                .chain((first_repeat..2_500).step_by(between_repeats)),
        )
    }

    /// Types a letter every 150 ms.
    pub(super) fn types(&mut self, text: &str) -> &mut Self {
        for c in text.chars() {
            self.wait(150).keys(&c.to_string());
        }
        self
    }
}

#[test]
fn a_held_key_draws_one_ball() {
    for (first_repeat, between) in [(250, 30), (500, 33), (500, 84), (660, 40), (1_000, 30)] {
        for key in [' ', '\n'] {
            Player::at_hall()
                .holds(key, first_repeat, between)
                .sees(" 1 of 90");
        }
    }
}

#[test]
fn a_held_key_takes_back_no_ball() {
    Player::at_hall()
        .keys("    ")
        .wait(2_000)
        .holds('u', 500, 30)
        .keys("\n\x1b")
        .sees(" 4 of 90");
}

#[test]
fn a_double_tap_draws_one_ball_and_steady_tapping_draws_each_time() {
    Player::at_hall()
        .taps(' ', [0, 290])
        .sees(" 1 of 90")
        .taps(' ', [0, 120])
        .sees(" 2 of 90");
    Player::at_hall()
        .taps(' ', (0..10).map(|tap| tap * 500))
        .sees("10 of 90");
    let mut player = Player::at_hall();
    player.is_unhurried = false;
    player
        .keys(" \n")
        .sees(" 1 of 90")
        .wait(2_000)
        .keys(" ")
        .sees(" 2 of 90");
    player
        .wait(500)
        .keys(" c")
        .sees("Claim")
        .keys("\x1b")
        .sees(" 3 of 90");
}

#[test]
fn a_verdict_is_seen_before_enter_acts_on_it() {
    let at_verdict = |enter: fn(&mut Player) -> &mut Player| {
        let mut player = Player::at_hall();
        enter(player.keys(TOP_LINE).keys("90\n").keys("c001170"))
            .sees("Late")
            .misses("Awarded");
        player.keys("\n").sees("Awarded one line");
    };
    at_verdict(|player| player.taps('\n', [0, 0]));
    at_verdict(|player| player.taps('\n', [0, 200]));
    at_verdict(|player| player.holds('\n', 500, 30));
    at_verdict(|player| player.paste("\r\n").taps('\n', [100]));
}

#[test]
fn a_scanner_enters_a_ball_or_shows_a_verdict_and_no_more() {
    let mut player = Player::at_hall();
    player
        .paste("45\r\n")
        .sees("Last calls 45 ")
        .sees(" 1 of 90")
        .keys(TOP_LINE);
    player
        .paste("000007-003-1-10\r\n")
        .sees("Incomplete")
        .paste("000007-001-1-70\r\n")
        .sees("Valid");
    player.misses("Awarded");
}

#[test]
fn an_enter_too_many_draws_nothing() {
    let mut player = Player::at_hall();
    player
        .keys(TOP_LINE)
        .keys("\n")
        .sees(" 5 of 90")
        .sees("Type the next ball");
    player
        .keys("001170\n\n")
        .wait(5_000)
        .keys("\n\n")
        .sees(" 5 of 90")
        .sees("Awarded one line");
    player.keys(" →\n\n").sees(" 7 of 90");
}

#[test]
fn drawing_on_after_the_last_prize_asks_first_and_once() {
    let mut player = Player::at_hall();
    player
        .keys(&"     e\n→\n".repeat(3))
        .keys(" ")
        .sees("Draw on?")
        .keys(" \n")
        .sees(" 15 of 90");
    player
        .keys(" →\n")
        .sees(" 16 of 90")
        .keys(" ")
        .sees(" 17 of 90");
}

#[test]
fn enter_and_space_at_the_result_only_point_at_the_keys() {
    for key in ['\n', ' '] {
        let mut player = Player::at_table(&[10, 14, 29, 33, 11]);
        assert!(!player.taps(key, (0..8).map(|tap| tap * 1_000)).has_quit());
        player
            .sees_large("Player 1 wins!")
            .sees("r plays again")
            .sees("[1-0]");
    }
}

#[test]
fn free_may_be_typed_at_the_centre() {
    for centre in ["FREE", "free space", "0", "*"] {
        let typed = format!("{} {centre} {} ", &RISING[..35], &RISING[36..]);
        Player::at_form()
            .types(&typed)
            .sees("Player 1")
            .sees("24 of 24")
            .card_starts(&RISING.replace("21", "21 0"));
    }
    Player::at_form()
        .types("10 x ")
        .sees("\"x\" is not")
        .card_starts("10 » _");
}

#[test]
fn on_the_form_a_letter_in_a_number_is_a_typo() {
    for typo in ["1o", "3e", "2v", "2q", "2r", "2f", "2?", "I2"] {
        let mut player = Player::at_form();
        player
            .types(&format!("10 {typo} "))
            .sees(&format!("\"{typo}\" is not a whole number"));
        player.types("11 ").card_starts("10 ?11? » _");
    }
}

#[test]
fn a_75_ball_number_may_be_typed_with_its_letter() {
    let mut player = Player::at_form();
    player
        .types("v")
        .wait(2_000)
        .types("r\nB7 I-22 B19 ")
        .card_starts("7 22 »")
        .sees("19 is under I")
        .types("N31 G46 O61 ")
        .card_starts("7 22 ?31? 46 61 »");
}

#[test]
fn a_chord_is_no_letter_but_alt_gr_types() {
    let chord = |c| {
        Key::from(KeyEvent::new(
            KeyCode::Char(c),
            KeyModifiers::CONTROL | KeyModifiers::ALT,
        ))
    };
    assert_eq!(
        ['u', ' ', 'c', '€'].map(chord),
        [
            Key::Alt,
            Key::Alt,
            Key::Ctrl('c'),
            Key::Plain(KeyCode::Char('€'))
        ]
    );
}

#[test]
fn once_the_balls_come_from_a_cage_nothing_draws_one_unasked() {
    let mut player = Player::at_night();
    player.keys("45\n");
    for game in ["Game 1 of 3", "Game 2 of 3"] {
        player.sees(game).misses("Space draw");
        assert!(
            player
                .screen()
                .lines()
                .last()
                .unwrap()
                .starts_with("\" 0-9 enter a ball")
        );
        for key in [
            KeyCode::Char(' '),
            KeyCode::PageDown,
            KeyCode::Right,
            KeyCode::Char('a'),
        ] {
            player
                .wait(2_000)
                .press(key)
                .sees("Leave the cage?")
                .wait(60_000)
                .keys("\n");
        }
        // The first digit closes the question, and is not lost.
        player.keys(" 12\n").sees("Last calls 12 ").keys("u→\nn→\n");
    }
    player
        .keys("n\n")
        .sees(" 0 of 75")
        .keys(" →\n ")
        .sees(" 2 of 75");
    let record = std::fs::read_to_string(player.saved()).unwrap();
    assert_eq!(record.matches("\"draw\"").count(), 2);
}
