//! What the room can read from the back of a hall.

use super::*;

#[test]
fn a_long_line_of_winners_is_wrapped_and_a_bought_ticket_has_no_name_until_it_is_given_one() {
    let mut host = Player::at_night_of("books = 0\n[[game]]\nworth = ['£10', '£20', '£50']", None);
    host.enters("4 26 36 53 82").keys("c4 26 36 53 82 \n");
    host.room()
        .sees("One line won")
        .misses("checked")
        .sees_large("One line won");
    let names = [
        "Margaret Featherstone",
        "Bartholomew Higgins",
        "Wilhelmina Okonkwo",
        "Christopher Papadopoulos",
    ];
    host.keys("e\n→\ne\n→\ne\n→\n@")
        .keys(&(names.join("\n") + "\n"));
    host.room().sees(&format!(
        "One line, shared by 4, £2.50 each: {}",
        names.join(", ")
    ));
}

#[test]
fn the_jackpots_amount_and_countdown_are_large_and_so_is_its_end() {
    let programme = "books = 0\n[[game]]\nrules = 75\nprizes = 'corners'\nworth = '$1,000'\nwithin = 13\nconsolation = '$50'";
    let mut host = Player::at_night_of(programme, None);
    host.enters("1").room().sees_large("$1,000: 12 calls left");
    host.room()
        .resize(190, 50)
        .sees_large("Jackpot $1,000: 12 calls left");
    host.enters("2 3 4 5 6 7 8 9 10 15 61 75")
        .room()
        .sees_large("$1,000: on this ball");
    host.keys("c1 15 61 75 \n")
        .room()
        .sees("Jackpot won")
        .sees_large("Jackpot $1,000: won!");
    host.keys("x→\n").enters("74").keys("c1 15 61 74 \n");
    host.room()
        .sees_large("Jackpot gone")
        .sees_large("Corners won");
}

#[test]
fn the_room_is_told_of_a_correction_until_the_next_ball() {
    for (keys, told) in [
        ("f62\t26\n", "26, not 62"),
        ("f↑→\t17\t62\n", "mark 17"),
        ("f↑←\t62\n", "unmark 62"),
        ("u→\n", "unmark 36"),
        ("u→\nu→\nu→\n", "unmark 4, 36 and 62"),
    ] {
        let mut host = Player::at_night_of("[[game]]", None);
        let told = format!("Correction: {told}");
        host.enters("4 62 36")
            .keys(keys)
            .room()
            .sees(&told)
            .resize(120, 30)
            .sees_large(&told);
        host.enters("9").room().misses("Correction");
    }
}

#[test]
fn on_a_full_large_board_no_number_has_the_colour_of_a_neighbour() {
    let mut host = Player::at_hall();
    host.keys("a\n").wait(1_000_000).sees("90 of 90");
    let buffer = host.room().resize(120, 40).buffer();
    // At this size the board's cells are 9 by 3, from the corner of its border.
    let corner = buffer.content.iter().position(|cell| cell.symbol() == "╭");
    let (left, top) = buffer.pos_of(corner.unwrap());
    let colour = |row: u16, column: u16| buffer[(left + 5 + 9 * column, top + 2 + 3 * row)].fg;
    for (row, column) in (0..8).flat_map(|row| (0..9).map(move |column| (row, column))) {
        assert_ne!(colour(row, column), colour(row, column + 1));
        assert_ne!(colour(row, column), colour(row + 1, column));
    }
}

#[test]
fn the_closing_list_shows_every_winner_large_in_turn() {
    let mut host = Player::at_night_of("books = 0\n[[game]]\nprizes = 'line'", None);
    let names = ["Ann", "Bob", "Margaret", "Di", "Ed"];
    host.enters("4 26 36 53 82")
        .keys(&"e\n→\n".repeat(5))
        .keys(&format!("@{}\nn\n", names.join("\n")));
    let mut room = host.room();
    room.sees("Page 1 of 2");
    let first = names.map(|name| room.shows_large(name));
    room.wait(8_000).sees("Page 2 of 2");
    let second = names.map(|name| room.shows_large(name));
    assert_eq!(
        (first, second),
        (
            [true, true, true, false, false],
            [false, false, false, true, true]
        )
    );
}
