use bingo::{Batch, Seed};
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::testing::seeded;
use crate::text::joined;
use crate::tickets::HallRules;

/// A ticket's rows, each cell as the file has it.
type Written = Vec<Vec<String>>;

/// One way to write tickets. `{n}` stands for a ticket's number from 901, `{i}` for its number from
/// 1, and `{r}` for a row's number from 1.
#[derive(Clone, Debug)]
struct Form {
    file: [&'static str; 3],
    ticket: [&'static str; 3],
    row: [&'static str; 3],
    blanks: &'static [&'static str],
    is_named: bool,
}

const ANY_BLANK: &[&str] = &["0", "_", "-", "--", ".", "x", "null", "00"];
const OR_EMPTY: &[&str] = &["", " ", "0", "-", "X"];
const JSON_BLANK: &[&str] = &["0", "null", "\"\"", "\"x\"", "\"--\""];

/// The forms to test. Each list of three strings is an opening, a separator and a closing.
#[rustfmt::skip]
fn forms() -> Vec<Form> {
    let form = |file, ticket, row, blanks, is_named| Form { file, ticket, row, blanks, is_named };
    vec![
        form(["", "\n", ""], ["", "\n", "\n"], ["", " ", ""], ANY_BLANK, false),
        form(["My tickets\r\n\r\n", "\r\n", "\r\n"], ["", "\r\n", ""], ["  ", "\t", ""], ANY_BLANK, false),
        form(["", "\r", ""], ["", "\r\r", "\r"], ["", "  ", ""], ANY_BLANK, false),
        form(["", "", ""], ["Ticket #{n}\n+---+\n", "\n+---+\n", "\n+---+\n"], ["| ", " | ", " |"], OR_EMPTY, true),
        form(["", "", ""], ["╭ {n} ──╮\n", "\n", "\n╰──╯\n"], ["│ ", "  ", " │"], ANY_BLANK, true),
        form(["", "\n", ""], ["", "\n", "\n"], ["[", "][", "]"], OR_EMPTY, false),
        form(["", "\n", ""], ["Card {n}:\n", "\n", "\n"], ["[", "][", "]"], OR_EMPTY, true),
        form(["", "\n", ""], ["", "\n", ""], ["", ",", ""], OR_EMPTY, false),
        form(["", "\n", ""], ["", "\n", ""], ["\"", "\";\"", "\";"], OR_EMPTY, false),
        form(["", "\n", ""], ["", "\n", ""], ["{n},{r},", ",", ",paid"], OR_EMPTY, true),
        form(["", "\n", ""], ["", "\n", ""], ["Row {r}: ", " ", ""], ANY_BLANK, false),
        form(["", "\n", ""], ["T{n}", "\n", ""], [",", ",", ""], OR_EMPTY, true),
        form(["", "\n", ""], ["", "\n", ""], ["", ",", ",{r}"], OR_EMPTY, false),
        form(["", "\n", ""], ["{i},", ",", ""], ["", ",", ""], OR_EMPTY, false),
        form(["", "\n", ""], ["", "\n", ""], ["{i},{r},", ",", ""], OR_EMPTY, false),
        form(["", "\n", ""], ["Ticket{id={n}, rows=[", ", ", "]}"], ["[", ", ", "]"], &["0"], true),
        form(["", "\n", ""], ["T{n},", ",", ""], ["", ",", ""], OR_EMPTY, true),
        form(["Our tickets\n", "\n", "\n"], ["", ",", ""], ["", ",", ""], ANY_BLANK, false),
        form(["", "\n", ""], ["Ticket {n}\n", " ", ""], ["", " ", ""], ANY_BLANK, true),
        form(["", "\n", ""], ["\"Flat {i}, {n}\"\t", "\t", ""], ["", "\t", ""], OR_EMPTY, true),
        form(["", "\n", ""], ["Ticket {n}: [", ", ", "]"], ["[", ", ", "]"], &["None", "'_'", "0"], true),
        form(["tickets = [", ", ", "]"], ["(", ", ", ")"], ["(", ", ", ")"], &["None", "''"], false),
        form(["[", "\n\n ", "]"], ["[", "\n  ", "]"], ["[ ", " ", "]"], &["0"], false),
        form(["[", ",", "]"], ["[", ",", "]"], ["[", ",", "]"], JSON_BLANK, false),
        form(["[", ",", "]"], ["", ",", ""], ["", ",", ""], JSON_BLANK, false),
        form(["[", ",\n", "]"], ["[", ",", "]"], ["", ",", ""], JSON_BLANK, false),
        form(["[", ",\n", "]"], ["[{i},", ",", "]"], ["", ",", ""], JSON_BLANK, false),
        form(["", "\n", ""], ["[\"T{n}\",", ",", ",\"paid\"]"], ["", ",", ""], JSON_BLANK, true),
        form(["[", ",\n", "]"], ["", ",\n", ""], ["[{n},{r},", ",", "]"], JSON_BLANK, false),
        form(["", "\n", "\n"], ["", "\n", ""], ["[", ", ", "]"], JSON_BLANK, false),
        form(["{", ",", "}"], ["\"A{n}\":[", ",", "]"], ["[\"", "\",\"", "\"]"], OR_EMPTY, true),
        form(["{\"size\":[3,9],\"called\":[1,2,3,4,5],\"tickets\":[", ",", "]}"], ["{\"price\":5,", ",", ",\"Serial\":{n}}"], ["\"row{r}\":[", ",", "]"], JSON_BLANK, true),
        form(["", "\n", ""], ["{\"id\":\"{n}\",\"grid\":[", ",", "]}"], ["[{\"value\":", "},{\"value\":", "}]"], JSON_BLANK, true),
    ]
}

/// The text of each ticket.
fn write(tickets: &[Written], form: &Form) -> Vec<String> {
    let wrap = |[open, between, close]: [&str; 3], parts: Vec<String>| {
        format!("{open}{}{close}", parts.join(between))
    };
    let row = |(number, cells): (u32, &Vec<String>)| {
        wrap(form.row, cells.clone()).replace("{r}", &number.to_string())
    };
    let ticket = |(number, rows): (u32, &Written)| {
        wrap(form.ticket, (1..).zip(rows).map(row).collect())
            .replace("{n}", &number.to_string())
            .replace("{i}", &(number - 900).to_string())
    };
    (901..).zip(tickets).map(ticket).collect()
}

impl Form {
    fn file_of(&self, tickets: &[String]) -> String {
        let [open, between, close] = self.file;
        format!("{open}{}{close}", tickets.join(between))
    }
}

/// Some tickets of a series, and each as one of the forms writes its cells.
fn written() -> impl Strategy<Value = (Vec<Vec<u8>>, Form, Vec<Written>)> {
    let rules = select(vec![HallRules::Ninety, HallRules::SeventyFive]);
    (
        rules,
        0..1_000_u64,
        prop_oneof![1..4_usize, 1..80_usize],
        select(forms()),
        any::<prop::sample::Index>(),
        select(vec!["FREE", "Gratis", "★", "0"]),
    )
        .prop_map(|(rules, series, count, form, blank, centre)| {
            let faces = rules
                .strips(Batch::new(Seed::new(series).unwrap(), 1, 14).unwrap())
                .flatten()
                .take(count);
            let tickets: Vec<Vec<Vec<u8>>> = faces
                .map(|(_, face)| face.rows().map(<[u8]>::to_vec).collect())
                .collect();
            let cell = |&number: &u8| match number {
                0 if rules == HallRules::Ninety => (*blank.get(form.blanks)).to_owned(),
                0 if form.blanks == JSON_BLANK => format!("\"{centre}\""),
                0 => centre.to_owned(),
                number => number.to_string(),
            };
            let written: Vec<Written> = tickets
                .iter()
                .map(|rows| {
                    rows.iter()
                        .map(|row| row.iter().map(cell).collect())
                        .collect()
                })
                .collect();
            (
                tickets.iter().map(|rows| rows.concat()).collect(),
                form,
                written,
            )
        })
}

/// Some tickets of a series, and the text of each in one of the forms.
fn files() -> impl Strategy<Value = (Vec<Vec<u8>>, Form, Vec<String>)> {
    written().prop_map(|(tickets, form, written)| {
        let texts = write(&written, &form);
        (tickets, form, texts)
    })
}

fn cells(file: &TicketFile) -> Vec<Vec<u8>> {
    let length = |kind| if kind == Kind::Card { 25 } else { 27 };
    file.tickets()
        .iter()
        .map(|ticket| ticket.cells[..length(ticket.kind)].to_vec())
        .collect()
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn tickets_in_any_form_read_back((tickets, form, texts) in files(), as_utf16: bool) {
        let text = form.file_of(&texts);
        let bytes = if as_utf16 { format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect() } else { text.clone().into_bytes() };
        let file = read(&bytes[..]).map_err(|error| TestCaseError::fail(format!("{error} in\n{text}")))?;
        prop_assert_eq!(cells(&file), tickets, "{}", text);
        if form.is_named {
            let last = file.tickets().len() - 1;
            prop_assert!(file.name(last).is_some_and(|name| name.contains(&(901 + last).to_string())), "{:?} in\n{}", file.name(last), text);
        }
    }

    #[test]
    fn a_damaged_file_never_panics((_, form, texts) in files(), edits in prop::collection::vec((any::<prop::sample::Index>(), 0..40_usize, "[\\[\\]{}(),:;|\"\n\r\t 0-9x│é-]{0,6}"), 1..6)) {
        let mut bytes = form.file_of(&texts).into_bytes();
        for (at, cut, insert) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + cut), insert.bytes());
        }
        match read(&bytes[..]) {
            Ok(file) => prop_assert!(crate::audit::audit(&file).report.ends_with(" invalid\n")),
            Err(cause) => prop_assert!(cause.0.contains(':'), "{}", cause),
        }
    }
}

/// What spreadsheets and careless edits do to the text of one ticket.
fn damaged(ticket: &str, kind: u8, at: prop::sample::Index) -> String {
    // A line of cells, with each place where a number ends in it.
    let ends = |line: &str| {
        let digits = line.match_indices(|c: char| c.is_ascii_digit());
        Vec::from_iter(
            digits
                .map(|(at, _)| at + 1)
                .filter(|&end| !line[end..].starts_with(|c: char| c.is_ascii_digit())),
        )
    };
    let rows = Vec::from_iter(
        ticket
            .split(['\n', '\r'])
            .filter(|line| ends(line).len() >= 4),
    );
    let row = *at.get(&rows);
    let ends = ends(row);
    let end = *at.get(&ends[..ends.len() - 1]);
    match kind {
        0 => ticket.replacen(row, &row[..end], 1),
        1 => ticket.replacen(row, "#REF!", 1),
        2 => ticket.replacen(row, &format!("{}?{}", &row[..end], &row[end..]), 1),
        3 => ticket.replace(|c: char| c.is_ascii_digit(), "#N/A"),
        4 => ticket.replace(ticket.trim_end(), "#REF!"),
        5 => ticket.replace(ticket.trim_end(), "\"#REF!\""),
        _ => ticket.replace(ticket.trim_end(), "[5,13,0]"),
    }
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn a_damaged_ticket_is_counted_or_the_file_is_refused(
        (tickets, form, mut texts) in files(), which: prop::sample::Index, kind in 0..7_u8, at: prop::sample::Index,
    ) {
        let index = which.index(texts.len());
        texts[index] = damaged(&texts[index], kind, at);
        let text = form.file_of(&texts);
        if let Ok(file) = read(text.as_bytes()) {
            // Damage may fall on a label, and leave every cell as it was.
            let changed = tickets.iter().zip(cells(&file)).filter(|(before, after)| *before != after).count();
            let verdict = format!("{} tickets: {} valid, {changed} invalid\n", tickets.len(), tickets.len() - changed);
            let report = crate::audit::audit(&file).report;
            prop_assert!(changed <= 1 && report.ends_with(&verdict), "{}\n{}", report, text);
        }
    }

    #[test]
    fn a_blank_ticket_is_counted_or_the_file_is_refused(
        (tickets, form, mut written) in written(), which: prop::sample::Index,
    ) {
        let index = which.index(tickets.len());
        let is_a_number = |cell: &String| cell.parse().is_ok_and(|number: u8| number > 0);
        let blank = match tickets[index].len() {
            27 => written[index][0].iter().find(|cell| !is_a_number(cell)).unwrap().clone(),
            _ => (*which.get(form.blanks)).to_owned(),
        };
        for cell in written[index].iter_mut().flatten().filter(|cell| is_a_number(cell)) {
            cell.clone_from(&blank);
        }
        let texts = write(&written, &form);
        // A spreadsheet's empty rows are no ticket.
        prop_assume!(!line::is_blank(&texts[index]));
        one_is_invalid_or_all_are_refused(&form.file_of(&texts), tickets.len())?;
    }

    #[test]
    fn a_stray_number_is_counted_or_the_file_is_refused(
        (tickets, form, mut written) in written(), which: prop::sample::Index,
        row: prop::sample::Index, at in prop_oneof![Just(0), 0..10_usize], stray in prop_oneof![1..=90_u32, 91..1_000_u32],
    ) {
        // Beside the only ticket of a file, a number may be its serial.
        prop_assume!(tickets.len() > 1);
        let rows = &mut written[which.index(tickets.len())];
        let cells = row.get_mut(rows);
        cells.insert(at.min(cells.len()), stray.to_string());
        one_is_invalid_or_all_are_refused(&form.file_of(&write(&written, &form)), tickets.len())?;
    }
}

fn one_is_invalid_or_all_are_refused(text: &str, count: usize) -> Result<(), TestCaseError> {
    if let Ok(file) = read(text.as_bytes()) {
        let report = crate::audit::audit(&file).report;
        let verdict = format!("\n{count} tickets: {} valid, 1 invalid\n", count - 1);
        prop_assert!(report.ends_with(&verdict), "{}\n{}", report, text);
    }
    Ok(())
}

const ROWS: [&str; 3] = [
    "4,0,26,36,0,53,0,0,82",
    "7,10,0,38,40,0,0,73,0",
    "0,11,29,0,49,0,65,76,0",
];

#[test]
fn rows_and_columns_go_where_their_labels_say() {
    let [top, middle, bottom] = ROWS;
    let plain = cells(&read(ROWS.join("\n").as_bytes()).unwrap());
    for text in [
        format!(r#"{{"bottom":[{bottom}],"middle":[{middle}],"top":[{top}]}}"#),
        format!(
            r#"[{{"row":3,"cells":[{bottom}]}},{{"row":1,"cells":[{top}]}},{{"row":2,"cells":[{middle}]}}]"#
        ),
        format!(
            r#"{{"numbers":[4,7,10,11,26,29,36,38,40,49,53,65,73,76,82],"rows":["{top}","{middle}","{bottom}"]}}"#
        ),
        format!(
            "id,row,{}\nA,2,{middle}\nA,1,{top}\nA,3,{bottom}",
            joined((1..=9).map(|n| format!("c{n}")), ",")
        ),
        format!(",0,1,2,3,4,5,6,7,8\n0,{top}\n1,{middle}\n2,{bottom}"),
    ] {
        assert_eq!(cells(&read(text.as_bytes()).unwrap()), plain, "{text}");
    }
    let card = r#"{"B":[1,2,3,4,5],"G":[46,47,48,49,50],"I":[16,17,18,19,20],"N":[31,32,34,35],"O":[61,62,63,64,65]}"#;
    assert_eq!(
        cells(&read(card.as_bytes()).unwrap())[0][10..15],
        [3, 18, 0, 48, 63]
    );
}

#[test]
fn what_cannot_be_read_for_certain_is_refused_with_its_line() {
    let [top, middle, bottom] = ROWS;
    let ticket = ROWS.join("\n");
    for (text, cause) in [
        (String::new(), "it has no tickets"),
        ("PK\x03\x04\0\0x".to_owned(), "it is not a text file"),
        (
            format!("{top}\n{middle}\n\n{ticket}"),
            "line 3: a ticket ends after 2 rows",
        ),
        (
            format!("{ticket}\n{top}\n"),
            "line 4: a ticket ends after 1 row",
        ),
        (
            ticket.replace("38,", ""),
            "line 2: it has 8 cells, where the other lines have 9",
        ),
        (ticket.replace("38,", "38,39,"), "line 2: it has 10 cells"),
        (ticket.replace("38", "3B"), "line 2: \"3B\" is neither"),
        (
            format!("{top},1\n{middle},5\n{bottom},2"),
            "line 1: it has 10 cells",
        ),
        (
            format!("A,{top}\nA,{middle}\nB,{top}\nB,{middle}\nB,{bottom}\nC,{top}"),
            "line 3: another ticket starts",
        ),
        (
            format!(
                "ticket,row,{}\n1,1,4,0,26,36,0,53,0,0",
                joined((1..=8).map(|n| format!("c{n}")), ",")
            ),
            "line 2: its heading names 8 cells",
        ),
        (
            ROWS.map(|row| {
                format!(
                    "{row},{}",
                    ["1,0,20,30,0,50,0,0,80,", "2,0,21,31,0,51,0,0,81,"]
                        .concat()
                        .trim_end_matches(',')
                )
            })
            .join("\n"),
            "its tickets stand three abreast",
        ),
        (
            "[[1,2,3,4,5],[16,17,18,19,20],[31,32,0,34,35],[46,47,48,49,50],[61,62,63,64,65]]"
                .to_owned(),
            "its cards come column by column",
        ),
        (
            format!("{}\n5,13,0", ROWS.join(",")),
            "line 2: \"5,13,0\" stands where a ticket should",
        ),
        (
            format!("{0}\nlost\n{0}", ROWS.join(",")),
            "line 2: \"lost\" stands where",
        ),
        (
            format!("Ticket 1\n{ticket}\nTicket 2\n"),
            "line 5: \"Ticket 2\" stands where",
        ),
        (
            format!("T1,{}\nT2{}", ROWS.join(","), ",#N/A".repeat(27)),
            "line 2: #N/A is a spreadsheet's error",
        ),
        (
            format!("{{\"ann\":[{}],\n\"bob\":null}}", ROWS.join(",")),
            "line 2, character 11: \"bob\" stands among",
        ),
        (format!("[[{top}],\n[{middle}]]"), "line 2, character"),
        (
            format!("{{\"a\":[{top},{middle},{bottom}],\n\"b\":[{top},{middle},1,0,0]}}"),
            "line 2, character",
        ),
        (
            format!("{{\"rows\":[[{top}],\n[{middle}],"),
            "line 2, character",
        ),
        (
            format!("[{}]", ["[1,2,0]"; 9].join(",")),
            "it has no tickets",
        ),
        (
            format!("{}{}", "[".repeat(5_000), "]".repeat(5_000)),
            "line 1, character",
        ),
    ] {
        let refusal = read(text.as_bytes()).unwrap_err().0;
        assert!(refusal.starts_with(cause), "{refusal}\n{text}");
    }
}

#[test]
fn an_id_under_its_ticket_is_that_ticket_s() {
    let ticket = ROWS.join("\n");
    let file =
        read(format!("{ticket}\nSerial: A101\n\n{ticket}\nSerial: A102\n").as_bytes()).unwrap();
    assert_eq!(
        [file.name(0).unwrap(), file.name(1).unwrap()],
        ["A101", "A102"]
    );
}

const NUMBERS: &str = "4,7,10,11,26,29,36,38,40,49,53,65,73,76,82";

#[test]
fn a_heading_that_names_its_cells_is_believed() {
    let card = [
        1, 16, 31, 46, 61, 2, 17, 32, 47, 62, 3, 18, 0, 48, 63, 4, 19, 34, 49, 64, 5, 20, 35, 50,
        65,
    ];
    let by_column = joined(
        "BINGO"
            .chars()
            .flat_map(|letter| (1..=5).map(move |row| format!("{letter}{row}"))),
        ",",
    );
    for text in [
        format!(
            "{by_column}\n1,2,3,4,5,16,17,18,19,20,31,32,FREE,34,35,46,47,48,49,50,61,62,63,64,65"
        ),
        "O G N I B\n61 46 31 16 1\n62 47 32 17 2\n63 48 0 18 3\n64 49 34 19 4\n65 50 35 20 5"
            .to_owned(),
    ] {
        assert_eq!(cells(&read(text.as_bytes()).unwrap()), [card], "{text}");
    }
    let heading = joined((1..=15).map(|n| format!("n{n}")), ",");
    let file =
        read(format!("buyer,age,{heading}\n\"Flat 2, 14\",61,{NUMBERS}").as_bytes()).unwrap();
    assert_eq!(joined(file.tickets()[0].numbers(), ","), NUMBERS);
    assert!(
        file.passed_over
            .starts_with("Taken as a heading: all down to line 1, \"buyer,age")
    );
}

#[test]
fn a_serial_is_no_cell_however_high_it_counts() {
    for between in [",", " "] {
        let text = joined((1..=260).map(|serial| format!("{serial},{NUMBERS}")), "\n");
        let file = read(text.replace(',', between).as_bytes()).unwrap();
        assert_eq!(file.tickets().len(), 260);
        assert!(
            file.tickets()
                .iter()
                .all(|ticket| joined(ticket.numbers(), ",") == NUMBERS)
        );
    }
}

#[test]
fn a_name_that_starts_like_another_field_still_has_its_ticket() {
    let fields =
        ["winnie", "callum", "marko", "called"].map(|key| format!("\"{key}\":[{NUMBERS}]"));
    let file = read(format!("{{{}}}", fields.join(",")).as_bytes()).unwrap();
    assert_eq!(
        (file.tickets().len(), file.name(2).unwrap().as_str()),
        (3, "marko")
    );
    assert_eq!(file.passed_over, "Passed over as no tickets: \"called\".");
}

#[test]
fn the_limit_is_on_a_line_of_text_or_a_string_and_not_on_a_file() {
    let ticket = ROWS.join(",");
    let many = |between: &str| vec![ticket.as_str(); 70_000].join(between);
    for text in [many("\r"), format!("[[{}]]", many("],["))] {
        assert_eq!(read(text.as_bytes()).unwrap().tickets().len(), 70_000);
    }
    for text in [many(","), format!("[\"{}\"]", many(","))] {
        let refusal = read(text.as_bytes()).unwrap_err().0;
        assert!(refusal.contains("over the limit of 4 MiB"), "{refusal}");
    }
}

#[test]
fn an_empty_ticket_is_refused_by_its_line_and_empty_space_is_not() {
    let boxed = ROWS
        .map(|row| format!("|{}|\n", row.replace(',', "|")))
        .concat();
    let (padding, ruling) = ("| ".repeat(9) + "|\n", "|---".repeat(9) + "|\n");
    let (empty, csv, space) = (padding.repeat(3), ROWS.join("\n"), ",,,,,,,,\n".repeat(3));
    for (text, line) in [
        (format!("{empty}{boxed}"), 1),
        (format!("{boxed}\n{empty}\n{boxed}"), 5),
        (format!("{boxed}{ruling}{empty}"), 5),
        (format!("No 1\n{csv}\nNo 2\n{space}No 3\n{csv}"), 6),
    ] {
        let refusal = read(text.as_bytes()).unwrap_err().0;
        let cause = format!("line {line}: the ticket here has no numbers");
        assert!(refusal.starts_with(&cause), "{refusal}\n{text}");
    }
    for text in [
        format!("{padding}{boxed}{padding}{ruling}").repeat(2),
        format!("{padding}{ruling}{boxed}\n").repeat(2),
        format!("Ours,,,,,,,,\n{space}{csv}\n{space}{csv}\n{space}"),
    ] {
        assert_eq!(read(text.as_bytes()).unwrap().tickets().len(), 2, "{text}");
    }
}

#[test]
fn lists_in_json_have_the_cells_and_labels_of_the_same_rows_in_csv() {
    let lines = |starts: [&str; 3]| starts.map(|start| format!("{start}{NUMBERS}"));
    let as_json = |starts| format!("[[{}]]", lines(starts).join("],\n["));
    for (starts, last_name) in [
        (["1,", "2,", "3,"], "3"),
        (["254,", "255,", "256,"], "256"),
        (["\"Ann\",1,", "\"Ann\",2,", "\"Bo\",3,"], "Bo 3"),
    ] {
        for text in [lines(starts).join("\n"), as_json(starts)] {
            let file = read(text.as_bytes()).unwrap();
            let numbers = file
                .tickets()
                .iter()
                .map(|ticket| joined(ticket.numbers(), ","));
            assert_eq!(Vec::from_iter(numbers), [NUMBERS; 3], "{text}");
            assert_eq!(file.name(2).unwrap(), last_name);
        }
    }
    let file = read(as_json(["1,", "2,", "3,"]).as_bytes()).unwrap();
    assert_eq!(file.passed_over, "Taken as labels: item 1 of each list.");

    for (text, cause) in [
        (as_json(["", "700,", ""]), "holds 700"),
        (
            format!("{{\"id\":1,\"numbers\":[700,{NUMBERS}]}}"),
            "holds 700",
        ),
        (
            as_json(["1,", "", "3,"]),
            "has 15 items, where the others have 16",
        ),
    ] {
        let refusal = read(text.as_bytes()).unwrap_err().0;
        assert!(refusal.contains(cause), "{refusal}");
    }
    let file = read(as_json(["", "2,", ""]).as_bytes()).unwrap();
    assert_eq!(file.tickets()[1].numbers().count(), 16);
}

#[test]
fn labels_may_be_in_any_code_page() {
    let (ticket, line) = (ROWS.join("\n"), ROWS.join(","));
    let forms = [
        format!("@\n@ 1\n{ticket}\n\n@ 2\n{ticket}\n"),
        format!("@ 1\n{line}\n@ 2\n{line}\n"),
        format!("@,{line}\n@,{line}\n"),
        format!(r#"[{{"name":"@","rows":[{line}]}},{{"name":"@","rows":[{line}]}}]"#),
    ];
    // Zoë in Windows-1252, and the word for a ticket in Windows-1251 and in Shift JIS.
    for label in [&b"Zo\xeb"[..], b"\xc1\xe8\xeb\xe5\xf2", b"\x8c\x94"] {
        for form in &forms {
            let saved = Vec::from_iter(form.split('@').map(str::as_bytes)).join(label);
            let read_back = cells(&read(&saved[..]).unwrap());
            assert_eq!(
                Vec::from_iter(read_back.iter().map(|cells| joined(cells, ","))),
                [line.as_str(); 2]
            );
        }
    }
}

const CARD: [&str; 5] = [
    "4,19,34,49,64",
    "2,17,32,47,62",
    "3,18,0,48,63",
    "5,20,35,50,65",
    "1,16,31,46,61",
];

#[test]
fn a_table_of_each_column_s_numbers_is_no_ticket() {
    let run = |first: u8, last: u8| format!("[{}]", joined(first..=last, ","));
    let of_75 = [1, 16, 31, 46, 61].map(|first| run(first, first + 14));
    let keyed = joined(
        "BINGO"
            .chars()
            .zip(&of_75)
            .map(|(key, run)| format!("\"{key}\":{run}")),
        ",",
    );
    for (ticket, table) in [
        (CARD.join(","), format!("{{{keyed}}}")),
        (CARD.join(","), format!("[{}]", of_75.join(","))),
        (CARD.join(","), run(1, 75)),
        (
            ROWS.join(","),
            format!("[{},{},{}]", run(1, 9), run(10, 19), run(80, 90)),
        ),
    ] {
        let text = format!(r#"{{"pool":{table},"sold":[[{ticket}],[{ticket}]]}}"#);
        let read_back = cells(&read(text.as_bytes()).unwrap());
        assert_eq!(
            Vec::from_iter(read_back.iter().map(|cells| joined(cells, ","))),
            [ticket.as_str(); 2]
        );
    }
    let among_tickets = format!(r#"{{"ann":[{NUMBERS}],"bob":{}}}"#, run(16, 30));
    let refusal = read(among_tickets.as_bytes()).unwrap_err().0;
    assert!(
        refusal.contains("\"bob\" stands among tickets"),
        "{refusal}"
    );
}

#[test]
fn cards_side_by_side_are_refused_as_that() {
    for (abreast, between) in [(2, ",,"), (2, ","), (3, ",,"), (5, ",")] {
        for heading in [&["B,I,N,G,O"][..], &[]] {
            let lines = heading
                .iter()
                .chain(&CARD)
                .map(|line| vec![*line; abreast].join(between));
            let text = joined(lines, "\n");
            let refusal = read(text.as_bytes()).unwrap_err().0;
            assert!(refusal.contains("side by side"), "{refusal}\n{text}");
        }
    }
}
