//! Keys that come together, as a slow link, Windows and scanners send them.

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

/// Sends `text` in the bunches that `/` parts, a second apart.
fn sent(mut player: Player, text: &str) -> Player {
    for bunch in text.split('/') {
        player.wait(1_200).bunch(bunch);
    }
    player
}

/// Numbers for the form, the hall, the seeded card and the browser, and text for their prompts.
fn typing() -> impl Strategy<Value = (fn() -> Player, String)> {
    let at = |open: fn() -> Player, keys: &'static str| (Just(open), keys);
    prop_oneof![
        at(Player::at_form, "([1-4][0-9][ ,\n\t]){1,40}[0-9]?"),
        at(Player::at_form, "e[A-Za-z ]{1,12}\n"),
        at(Player::at_hall, "([1-9][0-9]?\n){1,8}"),
        at(Player::at_hall, "l[1-9][0-9]?( [1-9][0-9]?)*\n"),
        at(Player::at_hall, "4\n(c?001170|000007-003-1-10)\n"),
        at(Player::at_card, "[0-9]{1,9}"),
        at(Player::at_strips, "[gs]?[0-9]{1,7}\n"),
    ]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn numbers_and_text_do_the_same_however_they_are_bunched(
        (open, text) in typing(),
        cuts in prop::collection::vec(prop::bool::weighted(0.2), 130),
    ) {
        let cut_where = |is_cut: &dyn Fn(usize) -> bool| {
            let keys = text.chars().enumerate().map(|(at, c)| if at > 0 && is_cut(at) { format!("/{c}") } else { c.into() });
            sent(open(), &String::from_iter(keys)).screen()
        };
        let one_by_one = cut_where(&|_| true);
        prop_assert_eq!(&cut_where(&|at| cuts[at % cuts.len()]), &one_by_one);
        prop_assert_eq!(&cut_where(&|_| false), &one_by_one);
    }
}

#[test]
fn a_number_or_a_name_may_be_cut_anywhere() {
    sent(Player::at_form(), "10 11 1/2 ").card_starts("10 11 12 »");
    sent(Player::at_form(), "e/Mary /Ann/\n").sees("Mary Ann e edit");
    sent(Player::at_hall(), "5/\n6\n").sees("Last calls 6 5 ");
    sent(Player::at_hall(), "22\n").sees("22 · Two little ducks");
    sent(Player::at_hall(), "l/6/ 12/\n").sees("strips 1-10, 12");
    sent(Player::at_card(), "48/2113").sees("seed 482113");
    sent(Player::at_strips(), "g12\n").sees("strip 12 of");
}

#[test]
fn a_pasted_card_and_a_scanned_id_work_as_plain_keys() {
    let card = format!(
        "Carl's card\nB I N G O\n{}\n",
        RISING.replace("21", "21 FREE")
    );
    sent(Player::at_form(), &card)
        .sees("Pasted 24 numbers")
        .card_starts("»10 11 12");
    sent(Player::at_form(), &format!("{RISING}\n")).sees("24 of 24");
    sent(Player::at_hall(), "000007-001-1-70\n").sees("Ticket 000007-001-1-70");
    sent(Player::at_strips(), "482113-003-5-51\n").sees("series 482113 · strip 3 of");
}

#[test]
fn a_bunch_draws_one_ball_at_most() {
    for keys in ["     ", " \n \n", " ↓ ↓ → "] {
        sent(Player::at_hall(), keys).sees(" 1 of 90");
        sent(Player::at_table(&[10, 11, 12, 13]), keys).sees("draw 1 of 31");
    }
}

#[test]
fn a_ctrl_z_that_does_nothing_does_not_use_up_a_bunchs_one_draw() {
    let mut player = Player::at_table(&[10, 11]);
    player.app.cx.can_suspend = false;
    player
        .send(Input::Keys(vec![
            Key::Ctrl('z'),
            Key::Plain(KeyCode::Enter),
        ]))
        .sees("draw 1");
}
