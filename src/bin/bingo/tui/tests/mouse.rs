//! Clicks, the wheel, and h j k l.

use ratatui::layout::Position;

use super::matchup::CORNERS;
use super::*;

impl Player {
    /// Where `text` starts on the screen, the last time that it is there.
    #[track_caller]
    fn place_of(&self, text: &str) -> Position {
        let screen = self.screen();
        let Some(at) = screen.rfind(text) else {
            panic!("no {text:?} in\n{screen}");
        };
        let (row, before) = screen[..at].split('\n').enumerate().last().unwrap();
        Position::new(before.width() as u16 - 1, row as u16)
    }

    /// Clicks on `text`, a good while after any other click.
    #[track_caller]
    pub(super) fn click(&mut self, text: &str) -> &mut Self {
        let place = self.place_of(text);
        self.wait(500).send(Input::Click(place))
    }

    #[track_caller]
    fn double_click(&mut self, text: &str) -> &mut Self {
        let place = self.place_of(text);
        self.click(text).wait(150).send(Input::Click(place))
    }

    fn wheel(&mut self, notches: isize) -> &mut Self {
        for _ in 0..notches.abs() {
            self.send(Input::Wheel(notches.signum()));
        }
        self
    }
}

#[test]
fn a_click_in_the_hall_asks_only_before_a_loss() {
    let mut host = Player::at_hall();
    host.click("auto").sees("Next ball in").wait(6_000);
    host.sees(" 1 of 90")
        .click("pause")
        .sees("Auto-call paused");
    host.click("undo").sees("Take back 68?").click("No «");
    assert!(host.click("quit").has_quit());
}

#[test]
fn a_game_is_set_up_and_played_by_clicks_alone() {
    let mut player = Player::newcomer();
    player
        .click("Computer: ")
        .click("Computer: ")
        .sees("● Computer: hard")
        .click("Classic ");
    player
        .sees("Hard computer")
        .click("options")
        .click("Pick ")
        .click("OK")
        .sees("Pick, hard computer");
    player
        .click("Play now")
        .click("→")
        .sees("Enter calls")
        .click("Enter pick")
        .sees("draw 1");
    player
        .click("help")
        .sees("hold Shift to select text")
        .click("close")
        .click("menu");
    player
        .click("Race")
        .sees("the one under way")
        .click("No «")
        .sees("at draw 1");
    player.click("Race").click("Yes").sees("· Race");
}

#[test]
fn a_click_on_a_cell_of_the_form_enters_what_was_typed_and_goes_there() {
    let mut player = Player::at_form();
    player
        .keys("10 11 12")
        .click("│  10")
        .card_starts("10 11 »12");
    player
        .click("10  │")
        .card_starts("»10 11 12")
        .keys("40 ")
        .card_starts("40 11 12 »");
    player.click("edit name").sees("Who plays");
}

#[test]
fn a_click_picks_an_offered_ball_and_a_double_click_only_one() {
    super::pick::at_an_offer()
        .click("*33")
        .sees_large("Ann wins!");
    super::pick::at_an_offer().click("31 │").sees("draw 3");
    for size in [(80, 24), (100, 30)] {
        let mut player = super::pick::at_an_offer();
        player.resize(size.0, size.1).keys("←");
        let ball = player.place_of("Ann's turn");
        let on_the_low_ball = Input::Click(Position::new(ball.x, ball.y + 3));
        player
            .send(on_the_low_ball.clone())
            .sees("picked 12")
            .wait(200)
            .send(on_the_low_ball.clone())
            .sees("draw 4");
        player.wait(500).send(on_the_low_ball).sees("draw 5");
    }
}

#[test]
fn a_click_marks_a_cell_in_a_race_but_not_the_computers() {
    let mut player = Player::at_table_with(
        Options {
            opponent: Opponent::Computer(Level::Easy),
            ..BY_HAND
        },
        &CORNERS,
    );
    player
        .go()
        .click("40 │")
        .misses("Frozen")
        .click("10 │")
        .sees("»10« 11");
    player
        .click("11 │")
        .sees("Frozen: 11")
        .click("12 │")
        .sees("×11×");
}

#[test]
fn no_click_above_the_hints_draws_a_ball() {
    for (mut player, none_drawn) in [
        (Player::at_hall(), "0 of 90"),
        (Player::at_table(&CORNERS), "draw 0"),
    ] {
        for place in ratatui::layout::Rect::new(0, 0, 80, 23)
            .positions()
            .step_by(7)
        {
            assert_eq!(player.send(Input::Click(place)).flow, Flow::Rest);
        }
        player
            .wheel(3)
            .sees(none_drawn)
            .click("draw ")
            .misses(none_drawn);
    }
}

#[test]
fn the_second_of_a_double_click_does_not_press_what_the_first_uncovered() {
    let mut player = Player::at_hall();
    player
        .keys("     e\n→\nx")
        .double_click("Yes")
        .sees("5 of 90")
        .sees("Playing for one line");
}

#[test]
fn a_click_selects_a_prize_of_a_claim() {
    let mut player = Player::at_hall_for(HallRules::Ninety, "tambola");
    player
        .keys("4\n26\n36\n53\n82\nc001170\n")
        .click("Top line")
        .sees("› Top line")
        .keys("↑")
        .sees("› Early five");
}

#[test]
fn the_wheel_and_hjkl_turn_strips_seeds_and_lists() {
    Player::at_strips()
        .wheel(3)
        .sees("strip 4 of")
        .wheel(-1)
        .keys("ljjk")
        .sees("strip 5 of")
        .keys("h")
        .sees("strip 4 of");
    Player::at_card()
        .wheel(2)
        .sees("seed 14")
        .keys("llh")
        .sees("seed 15")
        .keys("j ")
        .sees("Seed 14");
    Player::newcomer()
        .wheel(2)
        .sees("› 3 Race")
        .keys("jjk")
        .sees("› 4 Five lines");
    Player::at_form()
        .keys("?")
        .misses("Ctrl-Z")
        .wheel(20)
        .sees("Ctrl-Z")
        .keys("kkkk")
        .misses("Ctrl-Z");
}

#[test]
fn the_arrows_that_a_wheel_sends_draw_no_ball() {
    let mut player = Player::at_table(&[10, 11]);
    player.keys("↓↓↑↑").sees("draw 0").keys("→").sees("draw 1");
    Player::at_strips().keys("\n↓↑").sees("0 of 90");
}
