//! A verdict's colour, and what it rests on in words.

use report::{Report, Verdict};

use crate::words::{capitalised, left_out};

/// The style sheet's name for a verdict's colour.
pub fn tone(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::MatchesReference | Verdict::PassesExamples | Verdict::PassesChecks => "pass",
        Verdict::Fails => "fail",
        Verdict::Unsupported | Verdict::Unsure => "warn",
    }
}

/// Why a program that failed no test has not passed, as a sentence.
pub fn doubt(report: &Report) -> String {
    sentence(report.doubt.as_deref().unwrap_or("too little shows that the program is right"))
}

/// As in "62% likely to be right". Nothing is certain, so it is never 0 or 100.
pub fn likelihood(confidence: f32) -> String {
    format!("{}% likely to be right", ((confidence * 100.0).round() as u32).clamp(1, 99))
}

/// What an `unsupported` program leaves out of its card, or why no program could be the card.
pub fn shortfall(report: &Report) -> String {
    match &report.failure {
        Some(failure) if report.unknown.is_empty() => sentence(&failure.message),
        _ => left_out(&report.unknown),
    }
}

/// With a capital and a full stop.
pub fn sentence(phrase: &str) -> String {
    capitalised(phrase.trim_end_matches('.')) + "."
}
