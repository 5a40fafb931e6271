//! Every screen: as a snapshot, and at every size.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::*;

const BOTH_WIN: [u8; 8] = [10, 14, 29, 35, 34, 32, 31, 33];

fn screens() -> Vec<(&'static str, Player)> {
    let after = |mut player: Player, keys: &str| {
        player.keys(keys).wait(700);
        player
    };
    let draws = |count: usize| " ".repeat(count);
    vec![
        ("home", after(Player::at_form(), "\x1b")),
        ("form", after(Player::at_form(), "10 11 17 17 2")),
        ("form_75", after(Player::at_form(), "v5 70 ")),
        ("form_help", after(Player::at_form(), "?")),
        ("rename", after(Player::at_form(), "eAnn")),
        ("quit", after(Player::at_form(), "1q")),
        ("table", after(Player::at_form(), &format!("r\nr\n{}", draws(13)))),
        ("table_75", after(Player::at_form(), &format!("vr\nr\n{}", draws(13)))),
        ("result", after(Player::at_table(&BOTH_WIN), &draws(8))),
        ("card", Player::at_card()),
        ("strips", after(Player::at_strips(), "f47\n")),
        ("print", after(Player::at_strips(), "p")),
        ("hall", after(Player::at_hall(), &draws(12))),
        ("hall_help", after(Player::at_hall(), "\t?")),
        ("hall_tickets", after(Player::at_hall(), &format!("{}\t", draws(12)))),
        ("hall_claim", after(Player::at_hall(), "n\t\t\t→\nm4\nm26\nm36\nm53\nm82\nc001170\n")),
        ("hall_new_game", after(Player::at_hall(), "n")),
    ]
}

#[test]
fn snapshots() {
    for (name, player) in screens() {
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, player.backend());
        });
    }
}

#[test]
fn every_screen_draws_at_every_size() {
    let small = (0..=81).flat_map(|width| (0..=25).map(move |height| (width, height)));
    // Steps that share no factor with the layouts, so that all their thresholds are crossed.
    let large = (0..60).map(|step| (80 + step * 37 % 190, 24 + step * 11 % 57));
    let sizes: Vec<(u16, u16)> = small.chain(large).chain([(80, 300), (600, 24)]).collect();
    for (name, mut player) in screens() {
        for &(width, height) in &sizes {
            let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
            player.resize(width, height);
            player.app.render(&mut buffer, &player.cx);
            let is_drawn = buffer.content.iter().any(|cell| cell.symbol() != " ");
            assert_eq!(is_drawn, width * height > 0, "{name} at {width}x{height}");
        }
    }
}
