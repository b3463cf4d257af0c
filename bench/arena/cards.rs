//! The references, as cards.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Cursor};
use std::path::Path;

use anyhow::{Context, Result};
use flate2::read::MultiGzDecoder;
use rules::{CardType, Design, Kind, Race};

const REFERENCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../training/references");

fn rows(table: &str) -> Result<Vec<Vec<String>>> {
    let path = Path::new(REFERENCES).join(table).with_extension("txt");
    let text = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
    let rows = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    Ok(rows.map(|row| row.split('\t').map(str::to_owned).collect()).collect())
}

/// The real cards that have a reference, each after its id. Those of `official` are first.
pub fn real(folder: &Path) -> Result<Vec<(String, Design)>> {
    let mut designs = Vec::new();
    for set in ["official", "recorded"] {
        let references: HashMap<String, String> = rows(set)?
            .into_iter()
            .filter_map(|mut row| Some((row.remove(0), row.pop()?)))
            .collect();
        let path = folder.join(format!("{set}.jsonl.gz"));
        let file = File::open(&path).with_context(|| path.display().to_string())?;
        // Their battles are slow to read, and of no use here.
        let mut lines = String::new();
        for line in BufReader::new(MultiGzDecoder::new(file)).lines() {
            let mut card: serde_json::Map<_, _> = serde_json::from_str(&line?)?;
            card.remove("examples");
            lines += &(serde_json::to_string(&card)? + "\n");
        }
        for row in card::read_stream(Cursor::new(lines)) {
            let id = row.extra.get("id").and_then(|id| id.as_str()).unwrap_or_default();
            if let (Ok(card), Some(abilities)) = (&row.card, references.get(id)) {
                designs.push((id.to_owned(), card.design(rules::parse(abilities)?)));
            }
        }
    }
    Ok(designs)
}

/// So many of those that have no `Unknown`, in the order of a hash of their ids.
pub fn sample(mut cards: Vec<(String, Design)>, first: u32, count: u32) -> Vec<(String, Design)> {
    let hash = |id: &str| {
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        id.bytes().fold(0, |hash, byte| step(hash, byte).rotate_left(29))
    };
    cards.sort_by_key(|(id, _)| hash(id));
    cards.dedup_by(|(a, _), (b, _)| a == b);
    cards.retain(|(_, design)| design.unknown().is_empty());
    cards.into_iter().skip(first as usize).take(count as usize).collect()
}

/// The benchmark's and the invented ones have no card here, so they get numbers by their place.
pub fn all_references(real: &[(String, Design)]) -> Result<Vec<Design>> {
    let mut designs: Vec<Design> =
        real.iter().map(|(id, design)| Design { name: id.clone(), ..design.clone() }).collect();
    for table in
        ["benchmark", "invented-casual", "invented-fan", "invented-modern", "invented-sets"]
    {
        for (row, place) in rows(table)?.iter().zip(1..) {
            let abilities = rules::parse(row.last().map_or("", String::as_str))?;
            let is_spell = |term: &rules::Term| term.fits(Kind::Action) || term.name() == "Secret";
            let guess =
                if abilities.iter().any(is_spell) { CardType::Spell } else { CardType::Minion };
            let card_type =
                CardType::from_label(&row[0].replace("power", "hero power")).unwrap_or(guess);
            let tribe =
                Race::ALL.get(place as usize % 20).filter(|_| card_type == CardType::Minion);
            designs.push(Design {
                cost: place % 7,
                attack: 1 + place % 4,
                health: 1 + place % 5,
                tribes: tribe.into_iter().copied().collect(),
                abilities,
                ..Design::new(&format!("{table}:{place}"), card_type)
            });
        }
    }
    Ok(designs)
}
