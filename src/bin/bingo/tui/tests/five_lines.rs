//! Five lines, on screen.

use super::two_computers::Pair;
use super::*;
use crate::duel::tests::five_lines::count_lines;

pub fn at_five_lines(opponent: Opponent) -> Player {
    Player::at_table_with(
        Options {
            way: Way::FiveLines,
            opponent,
            ..Options::default()
        },
        &[],
    )
}

impl Player {
    /// Calls the lowest number that it may, if the turn is its own.
    pub(super) fn call_lowest(&mut self) -> &mut Self {
        let table = self.table().clone();
        let lowest = table.round_under_way().and_then(|round| {
            let seat = round.turn().filter(|&seat| table.is_own(seat))?;
            (round.numbers(seat) - round.called()).iter().next()
        });
        lowest
            .into_iter()
            .for_each(|number| _ = self.keys(&format!("{number}\n")));
        self
    }
}

#[test]
fn a_number_is_called_by_cursor_by_typing_or_by_a_click() {
    let mut player = at_five_lines(Opponent::Here);
    player
        .keys("←\n")
        .sees_all(&["»21«", "called by Player 1"])
        .sees("» Player 2 «");
    player.keys("40\n").sees("»40«").click(" 12 │").sees("»12«");
    player
        .keys("12")
        .sees("12 is called already")
        .keys("\n")
        .sees("call 3");
    player
        .keys("←11\n")
        .sees("11 is not on your card")
        .sees("call 3");
}

#[test]
fn a_paste_is_one_number_or_is_refused_by_name() {
    let mut player = at_five_lines(Opponent::Here);
    player.paste(" ２１\n").sees("Enter calls 21");
    for (text, complaint) in [
        ("12 13", "\"12 13\" is not a whole number"),
        ("123", "123 is out of range: use a number from 10 to 40"),
    ] {
        player.paste(text).sees(complaint).keys("\n").sees("call 0");
    }
}

#[test]
fn no_doubled_or_held_key_calls_for_the_other_player() {
    let mut player = at_five_lines(Opponent::Here);
    player.keys("←\n←\n20\n");
    for gap in [0, 30, 250, 660, 30, 2_000] {
        player.wait(gap).keys("\n ").wait(gap).sees("call 3");
    }
    player.keys("20\n").click(" 13 │").sees("call 3");
}

#[test]
fn the_cursor_says_which_lines_it_would_finish_and_a_line_lights_a_letter() {
    let mut player = at_five_lines(Opponent::Here);
    player.keys("10\n40\n11\n39\n12\n38\n13\n37\n14");
    player
        .sees("14 finishes row 1, and lights B.")
        .sees("10 ━ 11 ━");
    let is_lit = |player: &Player| {
        let buffer = player.buffer();
        let lit = buffer
            .content
            .iter()
            .filter(|cell| cell.modifier.contains(ratatui::style::Modifier::REVERSED));
        lit.filter(|cell| cell.symbol() == "B").count() == 1
    };
    assert!(!is_lit(&player) && is_lit(player.keys("\n").sees("1 line")));
}

#[test]
fn the_computers_card_is_on_no_screen_and_in_no_parting_text_until_the_end() {
    let mut player = at_five_lines(Opponent::Computer(Level::Hard));
    for (width, height) in [(80, 24), (100, 28)] {
        player.resize(width, height).sees("card hidden");
        assert_eq!(player.screen().matches("FREE").count(), 1);
    }
    player.keys("133\n\n").sees("call 0");
    player
        .keys("20\n")
        .wait(0)
        .sees("called by Computer")
        .sees("call 1");
    player.keys("10\n").sees("not your turn yet");
    player.wait(750).sees("call 2").sees("Your turn");
    assert_eq!(player.app.close(), "");
    while player.table().round_under_way().is_some() {
        player.call_lowest().wait(800);
    }
    let round = player
        .misses("card hidden")
        .sees("Winning call")
        .table()
        .round
        .clone()
        .unwrap();
    let lines = round
        .cards()
        .map(|card| count_lines(card.unwrap(), round.balls()));
    player.sees_all(&[&format!("{} line", lines[0]), &format!("{} line", lines[1])]);
}

#[test]
fn the_record_counts_the_quickest_win_in_calls() {
    let mut player = Player::newcomer();
    player.keys("→4f");
    while player.table().round_under_way().is_some() {
        player.call_lowest().wait(800);
    }
    player.wait(700).keys("\x1b6").sees("calls, in Five lines");
}

#[test]
fn a_game_survives_a_kill_and_its_record_is_kept_by_level() {
    let mut player = Player::newcomer();
    let table = player
        .keys("→+4f")
        .call_lowest()
        .wait(2_000)
        .table()
        .round
        .clone();
    let mut player = player.killed_and_back();
    assert_eq!(
        player.sees("Computer: hard").keys("\n").table().round,
        table
    );
    player.sees("call 2");
    while player.table().round_under_way().is_some() {
        player.call_lowest().wait(800);
    }
    // Nothing would be lost, so nothing is asked.
    player
        .sees("Computer (hard)")
        .wait(700)
        .keys("\x1b1")
        .sees("0 of 24");
    player.killed_and_back().sees("Computer: hard");
}

#[test]
fn at_two_computers_each_sees_only_their_own_card() {
    let mut pair = Pair::playing("o\t←\n");
    while pair.ann.table().round_under_way().is_some() {
        for player in [&mut pair.ann, &mut pair.bob] {
            assert_eq!(
                player.sees("card hidden").screen().matches("FREE").count(),
                1
            );
        }
        let next = pair.balls()[0] + 1;
        pair.ann.call_lowest();
        pair.bob.call_lowest();
        pair.until(|pair| pair.balls() == [next; 2]);
    }
    pair.ann.misses("card hidden").sees("Winning call");
    pair.bob.misses("card hidden").sees("Winning call");
}

#[test]
fn the_loser_is_told_so_and_has_no_green_on_their_side() {
    let mut player = at_five_lines(Opponent::Computer(Level::Hard));
    let is_lost = |player: &Player| player.table().round.as_ref().unwrap().has_lost(Seat::One);
    for _ in 0..10 {
        while player.table().round_under_way().is_some() {
            player.call_lowest().wait(800);
        }
        if !is_lost(&player) {
            player.wait(5_000).keys("r\n");
        }
    }
    player.sees_large("You lose").sees_large("Computer wins");
    let (buffer, green) = (player.buffer(), player.app.cx.theme.good.fg.unwrap());
    let is_green = |x| (0..24).any(|y| buffer[(x, y)].fg == green);
    assert!(!(0..53).any(is_green) && (53..80).any(is_green));
}

#[test]
fn the_options_refuse_what_it_cannot_be_played_with() {
    Player::at_form()
        .keys("vo\t←\n")
        .sees("Five lines needs the cards with numbers from 10 to 40");
    Player::at_form()
        .keys("o\t←\t\tblackout\n")
        .sees("only five lines win");
    Player::at_form().keys("o\t←\n").misses("75-ball");
}
