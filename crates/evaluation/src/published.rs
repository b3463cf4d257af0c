//! The figures printed in the CodeGen-Test paper, to stand beside ours.

use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Published {
    pub card_set: &'static str,
    pub judge: &'static str,
    /// Table I: percent of the train split's first programs.
    pub error_types: [(&'static str, f64); 7],
    /// Table II.
    pub systems: [System; 11],
    /// Table III, whose first row is the full model.
    pub ablations: [Ablation; 4],
    /// Table IV.
    pub train_samples_in_round: [usize; 3],
    pub dev_samples_in_round: [usize; 3],
}

#[derive(Debug, Serialize)]
pub struct System {
    pub name: &'static str,
    pub str_acc: f64,
    pub acc_plus: Option<f64>,
    pub bleu: f64,
    pub rouge_l: Option<f64>,
    pub test_acc: Option<f64>,
}

/// Each figure is after 1, 2 and 3 rounds.
#[derive(Debug, Serialize)]
pub struct Ablation {
    pub name: &'static str,
    pub str_acc: [f64; 3],
    pub acc_plus: [f64; 3],
    pub bleu: [f64; 3],
    pub test_acc: [f64; 3],
}

const fn system(
    name: &'static str,
    str_acc: f64,
    acc_plus: Option<f64>,
    bleu: f64,
    rouge_l: Option<f64>,
    test_acc: Option<f64>,
) -> System {
    System { name, str_acc, acc_plus, bleu, rouge_l, test_acc }
}

/// The paper's StrAcc and Acc+ are equal throughout Table III.
const fn ablation(name: &'static str, acc: [f64; 3], bleu: [f64; 3], test: [f64; 3]) -> Ablation {
    Ablation { name, str_acc: acc, acc_plus: acc, bleu, test_acc: test }
}

pub static PAPER: Published = Published {
    card_set: "test split",
    judge: "Hearthbreaker's unit tests",
    error_types: [
        ("OK", 64.7),
        ("AssertionError", 14.2),
        ("AttributeError", 2.8),
        ("SyntaxError", 7.2),
        ("NameError", 9.3),
        ("TypeError", 0.9),
        ("IndentationError", 0.9),
    ],
    systems: [
        system("LPN", 6.1, None, 67.1, None, None),
        system("SEQ2TREE", 1.5, None, 53.4, None, None),
        system("YN17", 16.2, Some(18.2), 75.8, None, None),
        system("ASN", 18.2, None, 77.6, Some(77.5), None),
        system("ASN+supatt", 22.7, None, 79.2, None, None),
        system("ReCode", 19.6, None, 78.4, None, None),
        system("SZM19", 27.3, Some(30.3), 79.6, Some(82.8), Some(33.3)),
        system("TreeGen-A", 25.8, Some(25.8), 79.3, None, None),
        system("TreeGen-B", 31.8, Some(33.3), 80.8, Some(82.9), Some(37.9)),
        system("ADG-Seq2Seq", 27.3, None, 78.1, Some(87.4), None),
        system("CodeGen-Test", 28.8, Some(28.8), 81.0, Some(87.7), Some(43.9)),
    ],
    ablations: [
        ablation("full model", [24.2, 28.8, 28.8], [78.9, 81.0, 81.0], [37.9, 43.9, 43.9]),
        ablation("no Test-Info Encoder", [27.3; 3], [78.9, 79.7, 79.7], [37.9, 37.9, 40.9]),
        ablation("no Code Encoder", [22.7, 25.8, 27.3], [77.5, 79.2, 79.8], [31.8, 34.8, 37.9]),
        ablation("neither encoder", [22.7, 24.2, 24.2], [78.5, 79.0, 79.2], [34.8, 37.9, 37.9]),
    ],
    train_samples_in_round: [533, 166, 104],
    dev_samples_in_round: [66, 39, 35],
};
