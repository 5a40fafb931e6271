use super::*;

#[test]
fn the_card_follows_its_seed() {
    let mut player = Player::at_card();
    player
        .sees("4,0,29,0,45,0,61,78,0")
        .keys("45")
        .sees("1,0,26,0,42,0,67,75,0")
        .sees("repeats every 90 seeds");
    player
        .keys("→")
        .sees("seed 46")
        .keys("↓↓")
        .sees("seed 44")
        .keys("0←")
        .sees("seed 0")
        .keys("r")
        .misses("seed 0");
    player
        .paste(" 1,000,000,000\n")
        .keys("→")
        .sees("seed 1000000000");
    player
        .keys("1000000001")
        .sees("1000000001 is out of range")
        .keys("⌫")
        .misses("out of range");
    player.paste("12x").sees("\"12x\" is not a whole number");
}

#[test]
fn the_browser_moves_within_its_series() {
    let mut player = Player::at_strips();
    player
        .keys("←")
        .sees("strip 1 of")
        .keys("→↓")
        .sees("000007-003-1-10")
        .press(KeyCode::PageDown)
        .sees("strip 13 of");
    player
        .press(KeyCode::End)
        .keys("→")
        .sees("strip 10,000,000 of")
        .press(KeyCode::Home)
        .sees("strip 1 of");
    player
        .keys("g1,000\n")
        .sees("strip 1,000 of")
        .keys("g0\n")
        .sees("0 is out of range")
        .keys("5\n")
        .sees("strip 5 of");
    player
        .keys("g003110\n")
        .sees("000007-003-1-10 is ticket 1")
        .keys("i482113003551\n")
        .sees("series 482113 · strip 3 of");
    player
        .keys("g482113-003-5-15\n")
        .sees("mistyped")
        .keys("\x1bs7\n")
        .sees("series 7 · strip 1 of");
    player
        .keys("f47\n")
        .sees("»47«")
        .sees("47 is on ticket 000007-001-3-64, row 1")
        .keys("f\n")
        .misses("»47«");
    player
        .resize(200, 55)
        .sees("Ticket 6 · 000007-001-6-55")
        .sees("█▄█")
        .misses("000007-002")
        .keys("r")
        .misses("series 7 ·");
}

#[test]
fn printing_asks_before_it_replaces_and_leads_to_a_game() {
    let mut player = Player::at_strips();
    let file = player.folder.path().join("night.pdf");
    std::fs::write(&file, "mine").unwrap();
    player
        .keys("→p3\t→\t←\t\u{10ffff}\t")
        .paste(file.to_str().unwrap())
        .keys("\n")
        .sees("U+10FFFF");
    player
        .keys("⌫Quiz\n")
        .sees("Replace?")
        .keys("\x1b")
        .wait(0)
        .sees("Quiz");
    assert_eq!(std::fs::read(&file).unwrap(), b"mine");
    player
        .keys("\n→\n")
        .sees("Page 0 of 2")
        .wait(0)
        .sees("bingo hall --series 7 --start 2 --count 3")
        .sees("go to strip 5 and press p");
    assert!(std::fs::read(&file).unwrap().starts_with(b"%PDF"));
    player
        .keys("\n")
        .sees("New game")
        .keys("\n")
        .sees("series 7, strips 2-4");
}

#[test]
fn a_print_that_is_stopped_leaves_no_file() {
    let mut player = Player::at_strips();
    let file = player.folder.path().join("night.pdf");
    player
        .keys("p50001\n")
        .sees("from 1 to 50,000")
        .keys("500↑")
        .paste(file.to_str().unwrap())
        .keys("\n");
    player.app.tick();
    player.sees("Page 100 of 500").keys("\x1b").wait(100);
    assert!(!file.exists());
}

#[test]
fn a_hall_game_on_the_strip_shown_opens_on_its_tickets() {
    Player::at_strips()
        .keys("→→o\n")
        .sees("series 7, strip 3")
        .sees("003-1-10 · 5 to go");
}
