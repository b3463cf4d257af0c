//! Checks files of references, `key<TAB>abilities` a line: `cargo run -p rules --example check FILE...`

fn main() -> std::io::Result<std::process::ExitCode> {
    let (mut lines, mut faults) = (0, 0);
    for path in std::env::args().skip(1) {
        for line in std::fs::read_to_string(&path)?.lines().filter(|line| !line.starts_with('#')) {
            let (key, abilities) = line.split_once('\t').unwrap_or((line, ""));
            let lowered =
                |terms: Vec<rules::Term>| terms.iter().try_for_each(|t| t.lowered().map(drop));
            lines += 1;
            if let Err(error) = rules::parse(abilities).and_then(lowered) {
                faults += 1;
                println!("{key}: {error}");
            }
        }
    }
    println!("{faults} faults in {lines} references");
    Ok(u8::from(faults > 0).into())
}
