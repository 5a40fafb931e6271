use bingo::{Seed, Series};

use crate::User;

const VALID: &str = "4 _ 26 36 _ 53 _ _ 82\n7 10 _ 38 40 _ _ 73 _\n_ 11 29 _ 49 _ 65 76 _\n";

/// The exit code and the report.
fn audit(text: &str) -> (i32, String) {
    let ran = User::new().pipe(&["audit", "-"], text);
    (ran.code.unwrap(), ran.out + &ran.err)
}

#[track_caller]
fn assert_says(text: &str, code: i32, parts: &[&str]) {
    let (found, report) = audit(text);
    assert_eq!(found, code, "{report}");
    for part in parts {
        assert!(report.contains(part), "no {part:?} in\n{report}");
    }
}

/// The tickets of so many strips, each as its 27 cells on a line.
fn strips(count: usize) -> Vec<Vec<String>> {
    let line = |ticket: &bingo::Ticket| {
        ticket
            .rows()
            .as_flattened()
            .iter()
            .map(u8::to_string)
            .collect::<Vec<_>>()
            .join(",")
            + "\n"
    };
    let strips = Series::new(Seed::new(7).unwrap()).strips().take(count);
    strips
        .map(|strip| strip.strip().tickets().iter().map(line).collect())
        .collect()
}

#[test]
fn our_own_formats_are_sound() {
    let user = User::new();
    for format in ["text", "csv", "json", "jsonl"] {
        let tickets = user
            .run(&format!("strips --series 7 --count 300 --format {format}"))
            .ok();
        assert_says(
            &tickets,
            0,
            &[
                "300 whole strips",
                "Place 6",
                "The shapes look fair",
                "\n1800 tickets: 1800 valid, 0 invalid\n",
            ],
        );
        let cards = user
            .run(&format!(
                "strips --series 7 --rules 75 --count 2 --format {format}"
            ))
            .ok();
        assert_says(
            &cards,
            0,
            &["75-ball rules", "\n12 tickets: 12 valid, 0 invalid\n"],
        );
        // The first ticket's 82 becomes 28, in whichever format.
        let broken = user
            .run(&format!("strips --series 7 --format {format}"))
            .ok()
            .replacen("82", "28", 1);
        assert_says(
            &broken,
            1,
            &[
                "Ticket 000007-001-1-70",
                "28 is in column 9",
                "lacks 82; repeats 28",
                "6 tickets: 5 valid, 1 invalid",
            ],
        );
    }
    assert_says(&user.run("card 12").ok(), 0, &["the seeded card's columns"]);
}

#[test]
fn every_broken_rule_is_named() {
    let broken = "Ticket 12\n7 _ 26 _ _ 53 _ _ 82\n4 10 _ _ 40 _ _ 73 85\n_ 11 29 _ 49 _ 65 76 _\n";
    let faults = "Ticket 12 (line 6): row 1 holds 4 numbers, and must hold 5; column 1 must ascend from top to bottom, with no number twice; column 4 is empty";
    assert_says(
        &format!("{VALID}\n{broken}"),
        1,
        &[faults, "2 tickets: 1 valid, 1 invalid"],
    );
    assert_says(
        &broken.repeat(25),
        1,
        &[
            "... and 5 more. In all: 25 cases of a row without 5 numbers",
            "and 20 more hold the same numbers",
        ],
    );

    let card = "1 16 31 46 61\n2 17 32 47 62\n3 18 33 48 63\n4 19 34 49 _\n1 20 35 5 65\n";
    assert_says(
        card,
        1,
        &[
            "row 4, column 5 is empty",
            "1 is already in row 1, column 1",
            "5 is outside 46-60",
            "the centre holds 33",
        ],
    );
}

#[test]
fn a_repeat_fails_though_each_ticket_is_valid() {
    let rows = r#"[[4,null,26,36,null,53,null,null,82],[7,10,null,38,40,null,null,73,null],[null,11,29,null,49,null,65,76,null]]"#;
    let json = format!(
        r#"{{"tickets":[{{"serial":900,"cells":{rows}}},{{"serial":902,"cells":{rows}}}]}}"#
    );
    assert_says(
        &json,
        1,
        &[
            "Ticket 900 and ticket 902 hold the same numbers",
            "2 tickets: 2 valid, 0 invalid",
        ],
    );
}

#[test]
fn fifteen_numbers_are_checked_without_their_rows() {
    let list = "Holder;Numbers\nTable 1;4;7;10;11;26;29;36;38;40;49;53;65;73;76;82\n";
    assert_says(list, 0, &["not checked", "1 tickets: 1 valid"]);
    let broken = format!("{list}Table 2;1;2;3;4;26;29;36;38;40;49;53;65;73;76;76\n");
    assert_says(
        &broken,
        1,
        &[
            "Ticket Table 2 (line 3): it holds 76 twice; column 1 holds 4 numbers",
            "column 9 holds 0",
        ],
    );
}

#[test]
fn a_strip_with_a_stranger_in_it_is_broken() {
    let mut strips = strips(4);
    strips[1][5] = strips[3][0].clone();
    assert_says(
        &strips[..3].concat().concat(),
        1,
        &[
            "Strip 2, from ticket 7 (line 7), lacks",
            "2 whole strips",
            "18 valid",
        ],
    );
}

#[test]
fn shapes_that_chance_does_not_explain_are_called_biased() {
    let full_columns = |line: &String| {
        let cells: Vec<&str> = line.trim().split(',').collect();
        (0..9)
            .filter(|column| (0..3).all(|row| cells[9 * row + column] != "0"))
            .count()
    };
    let mut strips = strips(300);
    let loose: String = strips.iter().map(|strip| strip[0].as_str()).collect();
    assert_says(&loose, 0, &["These", "The shapes look fair"]);
    strips
        .iter_mut()
        .for_each(|strip| strip.sort_by_key(full_columns));
    assert_says(
        &strips.concat().concat(),
        0,
        &["too far off", "The shapes are biased"],
    );
}

#[test]
fn a_file_that_cannot_be_read_gives_no_verdict() {
    let user = User::new();
    user.run("audit missing.csv").refused("check the path");
    user.run("audit .").refused("cannot read it");
    user.pipe(&["audit", "-"], VALID.replace("40", "4O"))
        .refused("line 2");
}

#[test]
fn an_empty_row_does_not_end_a_ticket_whose_rows_have_its_id() {
    let user = User::new();
    let table = user.run("strips --series 7 --format csv").ok();
    std::fs::write(user.path("in.csv"), table.replacen(",82\n", ",82\n\n", 1)).unwrap();
    assert!(
        table.contains(",82\n") && user.run("audit in.csv").ok().contains("6 tickets: 6 valid")
    );
}
