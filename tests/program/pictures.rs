use std::fs;
use std::io::Cursor;

use crate::User;
use crate::strips::tickets;

#[test]
fn each_ticket_has_a_small_picture_with_ink_where_its_numbers_are() {
    let user = User::new();
    let out = user
        .run("print --format png -o party/tickets --series 7 --count 1")
        .ok();
    assert!(
        out.contains("Wrote 6 pictures") && out.contains("bingo hall --series 7"),
        "{out}"
    );
    for (id, cells) in tickets(7, 1, 1) {
        let bytes = fs::read(user.path(&format!("party/tickets/{id}.png"))).unwrap();
        assert!(bytes.len() < 60_000);
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut greys = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut greys).unwrap();
        assert_eq!((frame.width, frame.height), (1200, 560));
        // The grid starts 20 pixels in and 120 down, and its cells are 129 by 140.
        let has_a_number = |cell: usize| {
            let (left, top) = (30 + cell % 9 * 129, 130 + cell / 9 * 140);
            let inside = (top..top + 120).flat_map(|y| &greys[1200 * y + left..][..109]);
            inside.filter(|&&grey| grey < 128).count() > 500
        };
        assert_eq!(
            Vec::from_iter((0..27).map(has_a_number)),
            Vec::from_iter(cells.iter().map(|&cell| cell != 0))
        );
    }
}

#[test]
fn a_picture_that_is_there_is_kept_unless_forced() {
    let user = User::new();
    let (line, file) = (
        "print --format png -o . --series 7 --count 1 --rules 75",
        user.path("000007-001-A-12.png"),
    );
    fs::write(&file, "mine").unwrap();
    assert!(user.run(line).ok().contains("Kept 1 file"));
    assert_eq!(
        (fs::read(&file).unwrap(), user.files().len()),
        (b"mine".to_vec(), 6)
    );
    user.run(&format!("{line} --force")).ok();
    let picture = fs::read(file).unwrap();
    assert!(picture.starts_with(b"\x89PNG") && picture.len() < 60_000);
}

#[test]
fn a_night_has_pictures_for_every_game() {
    let user = User::new();
    user.run("plan -o night.toml --games 2 --books 1 --series 6")
        .ok();
    assert!(
        user.run("print --night night.toml --format png -o .")
            .ok()
            .contains("12 pictures")
    );
    assert!(user.path("book-1/000007-001-1-70.png").is_file());
}

#[test]
fn a_guests_ticket_has_two_thirds_of_its_picture() {
    let user = User::new();
    let programme = "series = 7\ntickets_per_book = 1\nplayers = ['Asha']\n[[game]]\nname = 'First'\nprizes = 'tambola'";
    fs::write(user.path("night.toml"), programme).unwrap();
    user.run("print --night night.toml --format png -o .").ok();
    let bytes = fs::read(user.path("book-1-Asha/Asha-game-1-000007-001-1-70.png")).unwrap();
    let height = png::Decoder::new(Cursor::new(bytes))
        .read_info()
        .unwrap()
        .info()
        .height;
    // A ticket with no banner is 560 pixels high.
    assert!((561..=840).contains(&height), "{height}");
}
