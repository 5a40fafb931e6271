//! The program's imports run down the table in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.to_owned()],
    }
}

#[test]
fn each_part_imports_only_from_its_own_row_and_those_below() {
    let page = include_str!("../../docs/architecture.md");
    let table = page
        .split_once("| In the program |")
        .unwrap()
        .1
        .lines()
        .skip(2);
    let cells = table.map_while(|row| row.split('|').nth(1));
    let rows = Vec::from_iter(cells.map(|cell| Vec::from_iter(cell.split('`').skip(1).step_by(2))));
    let row_of = |name: &str| {
        let is_it = |part: &&str| part.trim_end_matches('/').trim_end_matches(".rs") == name;
        rows.iter().position(|parts| parts.iter().any(is_it))
    };
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/bin/bingo");
    for file in sources(&root) {
        let inside = file.strip_prefix(&root).unwrap().with_extension("");
        let part = inside.iter().next().unwrap().to_str().unwrap();
        if ["main", "testing"].contains(&part) || inside.iter().any(|step| step == "tests") {
            continue;
        }
        let own = row_of(part).unwrap_or_else(|| panic!("{part} is not in the table"));
        let text = fs::read_to_string(&file).unwrap();
        for after in text
            .split("mod tests {")
            .next()
            .unwrap()
            .split("crate::")
            .skip(1)
        {
            let used = after
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .next()
                .unwrap();
            assert!(row_of(used) >= Some(own), "{} uses {used}", file.display());
        }
    }
}
