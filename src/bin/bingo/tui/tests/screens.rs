//! Every screen: as a snapshot, and at every size.

use super::*;

const BOTH_WIN: [u8; 8] = [10, 14, 29, 35, 34, 32, 31, 33];

struct Screen {
    name: &'static str,
    player: Player,
    /// Words from the top, the middle and the foot of its body, which no size may lose.
    landmarks: &'static [&'static str],
}

fn screens() -> Vec<Screen> {
    let screen = |name, mut player: Player, keys: &str, landmarks| {
        player.keys(keys).wait(700);
        Screen {
            name,
            player,
            landmarks,
        }
    };
    let room = |name, keys: &str, landmarks| {
        let mut host = Player::at_night();
        let room = host.keys(keys).room();
        // The room reads the host's folder, which must outlive the host.
        screen(
            name,
            Player {
                folder: host.folder,
                ..room
            },
            "",
            landmarks,
        )
    };
    let (form, strips, hall) = (Player::at_form, Player::at_strips, Player::at_hall);
    let draws = |before: &str, count: usize| before.to_owned() + &" ".repeat(count);
    let hall_75 = || Player::at_hall_for(HallRules::SeventyFive, "line,kite,blackout");
    let race = || Player::at_table_with(BY_HAND, &BOTH_WIN);
    let raced = || {
        let mut player = race();
        player.go().wait(8_000);
        player
    };
    let matched = || {
        let mut player = form();
        player.keys("o2\nr\nr\n");
        while !player.shows("wins the match") {
            player.keys(&draws("r\n", 31)).wait(2_500);
        }
        player
    };
    vec![
        screen(
            "home",
            form(),
            "\x1b",
            &["██", "Two players", "judge the claims"],
        ),
        screen(
            "form",
            form(),
            "10 11 17 17 2",
            &["B I N G O", "3 of 24", "17 is already", "39 40"],
        ),
        screen(
            "form_75",
            form(),
            "v5 70 ",
            &["61-75", "70 is outside", "O 61 62", "74 75"],
        ),
        screen(
            "form_help",
            form(),
            "?",
            &[
                "A diagonal Four corners",
                "type a number",
                "edit the player",
            ],
        ),
        screen("rename", form(), "eAnn", &["Who plays", "Ann"]),
        screen("quit", form(), "11 q", &["would be lost", "» No «"]),
        screen(
            "table",
            form(),
            &draws("r\nr\n", 13),
            &["Player 1 Player 2", "‹ 18 35", "▲", "both"],
        ),
        screen(
            "table_75",
            form(),
            &draws("vr\nr\n", 13),
            &["Player 1 Player 2", "Under ", "O ", "both"],
        ),
        screen(
            "result",
            Player::at_table(&BOTH_WIN),
            &draws("", 8),
            &["Winning ball: 33", "four corners: 10", "row 2: 35", "██"],
        ),
        screen(
            "options",
            form(),
            "o3\t→",
            &["For a match", "First to 3", "● Pick", "Hard"],
        ),
        screen(
            "race_ready",
            race(),
            "",
            &["Eyes down", "Space mark", "Enter mark", "freezes you"],
        ),
        screen(
            "race",
            raced(),
            "wwaa ←←\n",
            &["‹ 14 10", "Frozen: 30", "A ball every 3.2 s"],
        ),
        screen(
            "pick",
            form(),
            "o\t→\nf←\n→\n←",
            &["» Player 1 «", "Player 1's turn", "Player 2", "Enter calls"],
        ),
        screen(
            "five_lines",
            five_lines::at_five_lines(Opponent::Here),
            "10\n40\n11\n39\n12\n38\n13\n37\n14\n36\n15\n35\n20\n34\n24\n17\n29",
            &[
                "» Player 1 «",
                "1 line",
                "29 finishes column 1",
                "Enter calls 29",
            ],
        ),
        screen(
            "five_lines_help",
            five_lines::at_five_lines(Opponent::Here),
            "?",
            &["B I N G O", "five win", "call that number"],
        ),
        screen(
            "join",
            Player::newcomer(),
            "5Bob\n",
            &["You are Bob", "Type an address"],
        ),
        screen(
            "record",
            matched(),
            "t",
            &["Classic games", "Classic matches", "Quickest win", "won"],
        ),
        screen(
            "match",
            matched(),
            "",
            &[
                "wins the match",
                "last game's odds",
                " games",
                "Player 1 wins",
            ],
        ),
        screen(
            "card",
            Player::at_card(),
            "",
            &["Seed 12", "81-90", "5,13,30,0,46,0,0,79,0", "use Strips"],
        ),
        screen(
            "strips",
            strips(),
            "f47\n",
            &["000007-001-1-70", "000007-001-6-55", "47 is on ticket"],
        ),
        screen(
            "solo",
            strips(),
            "\n",
            &[
                "Ticket 1 · 5 to go",
                "Ticket 6",
                "0 of 90",
                "Full house",
                "each prize",
            ],
        ),
        screen(
            "print",
            strips(),
            "p",
            &["as a PDF", "Letter", "bingo-7-1.pdf"],
        ),
        screen(
            "hall",
            hall(),
            &draws("", 12),
            &["12 of 90", "Last calls", "full house"],
        ),
        screen("hall_help", hall(), "\t?", &["draw a ball", "Esc close"]),
        screen(
            "hall_tickets",
            hall(),
            &draws("\t", 12),
            &["12 of 90", "001-6-55 ·", "Nearest", "needs"],
        ),
        screen(
            "hall_claim",
            hall(),
            "n\n\t\t\t→\n4\n26\n36\n53\n82\nc001170\n",
            &[
                "Ticket 000007-001-1-70",
                "Early five Valid",
                "Full house Incomplete",
                "73 76",
            ],
        ),
        screen(
            "hall_75",
            hall_75(),
            &draws("", 12),
            &["N 34 · 12 of 75", "blackout"],
        ),
        screen(
            "hall_75_tickets",
            hall_75(),
            &draws("\t", 12),
            &["12 of 75", "001-F-94", "Nearest", "needs"],
        ),
        screen(
            "hall_75_claim",
            hall_75(),
            &(draws("", 12) + "c001A12\n"),
            &["Ticket 000007-001-A-12", "missing 32 35"],
        ),
        screen(
            "strips_75",
            strips(),
            "v",
            &["000007-001-A-12", "000007-001-F-94"],
        ),
        screen(
            "night",
            Player::at_night(),
            &draws("", 12),
            &["Game 1 of 3", "12 of 90", "Last calls", "one line (£10)"],
        ),
        screen(
            "night_interval",
            Player::at_night(),
            "4\n26\n36\n53\n82\ne\n→\n@Ann\nn→\nn→\n",
            &["Back at 19:45", "Ann", "n starts game 3"],
        ),
        screen(
            "night_calls",
            Player::at_night(),
            &(draws("", 23) + "v"),
            &["1-10 68 14", "21-23"],
        ),
        screen(
            "night_prizes",
            Player::at_night(),
            "$",
            &["comma means", "£10; £20", "Full house"],
        ),
        room(
            "room_welcome",
            "",
            &["Village Hall", "Welcome to 3 games", "full house (£50)"],
        ),
        room(
            "room",
            &draws("", 12),
            &["Game 1 of 3", "12 of 90", "Last calls", "one line (£10)"],
        ),
        room(
            "room_75",
            &draws("j3\n", 12),
            &["Game 3 of 3", "12 of 75", "kite (A hamper)"],
        ),
        room(
            "room_claim",
            "4\n26\n36\n53\nc001170\n",
            &["Ticket 000007-001-1-70", "missing 82"],
        ),
        screen(
            "hall_new_game",
            hall(),
            "n\n",
            &[
                "The strips in play",
                "Strips 1-10",
                "Prizes uk",
                "Full house",
            ],
        ),
    ]
}

#[test]
fn snapshots() {
    /// The screens whose digits turn to blocks and pen strokes when there is room.
    const ALSO_LARGE: [&str; 9] = [
        "room",
        "match",
        "table",
        "pick",
        "strips",
        "card",
        "hall",
        "hall_tickets",
        "hall_claim",
    ];
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        for Screen { name, mut player, .. } in screens() {
            insta::assert_snapshot!(name, player.backend());
            if ALSO_LARGE.contains(&name) {
                insta::assert_snapshot!(format!("{name}_large"), player.resize(190, 50).backend());
            }
        }
    });
}

#[test]
fn every_screen_of_the_hall_keeps_its_body_at_every_size_that_fits() {
    keep_their_bodies(true);
}

#[test]
fn every_other_screen_keeps_its_body_at_every_size_that_fits() {
    keep_their_bodies(false);
}

fn keep_their_bodies(of_the_hall: bool) {
    // Every width and every height once, paired by a step that shares no factor with the layouts.
    let sizes = (0..190).map(|step| (80 + step, 24 + step * 23 % 57));
    let corner = (80..84).flat_map(|width| (24..28).map(move |height| (width, height)));
    let sizes: Vec<(u16, u16)> = sizes.chain(corner).chain([(80, 300), (600, 24)]).collect();
    let zoomed: Vec<(u16, u16)> = (0..40)
        .map(|step| (60 + step % 20, 18 + step % 7))
        .collect();
    for Screen {
        name,
        mut player,
        landmarks,
    } in screens()
    {
        let is_for_a_room = ["hall", "night", "room"]
            .iter()
            .any(|start| name.starts_with(start));
        if is_for_a_room != of_the_hall {
            continue;
        }
        // Six tickets and six verdicts do not fit a small window, and say so.
        let may_be_zoomed = is_for_a_room && !name.ends_with("tickets") && name != "hall_claim";
        for &(width, height) in sizes.iter().chain(zoomed.iter().filter(|_| may_be_zoomed)) {
            player.resize(width, height).sees_all(landmarks);
        }
    }
}

#[test]
fn the_whole_menu_fits_a_zoomed_window() {
    let mut player = Player::at_table(&[10, 11]);
    player.keys(" \x1b").resize(60, 18).sees_all(&[
        "BINGO",
        "Carry on",
        "Invite a phone",
        "p Party",
    ]);
}

#[test]
fn a_window_too_small_says_so_as_far_as_it_can() {
    let mut player = Player::at_hall();
    for (width, height) in (0..=80).flat_map(|width| (0..=24).map(move |height| (width, height))) {
        player.resize(width, height);
        let is_drawn = player
            .buffer()
            .content
            .iter()
            .any(|cell| cell.symbol() != " ");
        assert_eq!(is_drawn, width * height > 0, "{width}x{height}");
        if width >= 10 && width * height >= 160 {
            let says_so = player.shows(&format!("needs 60x18, and this is {width}x{height}"));
            assert_eq!(says_so, width < 60 || height < 18, "{}", player.screen());
        }
    }
}
