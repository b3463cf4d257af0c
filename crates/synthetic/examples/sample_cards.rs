//! Prints designs as JSON lines: `sample_cards [COUNT] [SEED] [WORDINGS]`.

use std::error::Error;
use std::io::Write;

use rand::SeedableRng;
use rand_pcg::Pcg32;
use synthetic::Design;

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |place, default| std::env::args().nth(place).map_or(Ok(default), |a| a.parse());
    let (count, seed, wordings): (u64, _, _) = (argument(1, 10)?, argument(2, 0)?, argument(3, 4)?);
    let mut rng = Pcg32::seed_from_u64(seed);
    let mut out = std::io::stdout().lock();
    for _ in 0..count {
        let design = Design::draw(&mut rng);
        let wordings: Vec<String> = (0..wordings).map(|_| design.worded(&mut rng).text).collect();
        let row = serde_json::json!({
            "card": design.official(),
            "wordings": wordings,
            "program": design.program(),
        });
        writeln!(out, "{row}")?;
    }
    Ok(())
}
