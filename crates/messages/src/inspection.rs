//! Questions about a loaded model, and their answers: what it is, which words it lacks, and how it
//! writes a program.

use repair::GenerateRequest;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    /// Answered by an [`About`].
    About,
    /// A card's text as it was typed. Answered by a list of [`UnknownWord`].
    UnknownWords(String),
    /// Answered by an [`Inspection`].
    Inspect(Box<InspectRequest>),
}

/// The sizes of the loaded weights.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct About {
    pub parameters: usize,
    pub words: usize,
    pub actions: usize,
    pub width: usize,
    pub heads: usize,
    pub nl_blocks: usize,
    pub ast_blocks: usize,
    pub test_blocks: usize,
    pub code_blocks: usize,
    /// How many unfinished programs a first search keeps.
    pub beam: usize,
    pub provenance: Option<Provenance>,
}

/// How weights were trained.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    pub recipe: String,
    pub steps: usize,
    pub batch: usize,
    pub seed: u64,
}

/// A word that the model has not learned, at these bytes of the text as it was typed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnknownWord {
    pub start: usize,
    pub end: usize,
    /// The known word that it is taken to be a slip for.
    pub read_as: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InspectRequest {
    pub request: GenerateRequest,
    pub subject: Subject,
}

/// Which program to inspect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    /// The best that begins with these actions, each a [`Choice::action`].
    Best(Vec<u32>),
    /// One that an earlier search wrote.
    Program(String),
}

/// A program, action by action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    /// What the encoders read. The last two are empty without feedback.
    pub card: Vec<Token>,
    pub test_info: Vec<Token>,
    pub last_program: Vec<Token>,
    /// The finished tree, in preorder. The first node is the module.
    pub tree: Vec<TreeNode>,
    pub steps: Vec<WrittenAction>,
    /// The score that the search gave it, unless the search did not come upon it again.
    pub score: Option<f32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token {
    pub text: String,
    /// The part that it is from, such as "cost", "text" or "message".
    pub part: String,
    /// Whether a word is unknown to the model, and if so, what it is read as.
    pub unknown: bool,
    pub read_as: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TreeNode {
    pub label: String,
    pub parent: Option<usize>,
    /// Whether it is in its parent's block, and so begins a line.
    pub statement: bool,
    /// How many steps had been taken once it existed, once its label was spelled out, and once it
    /// could get no more children.
    pub born: usize,
    pub named: usize,
    pub closed: usize,
    /// The card's token that it was copied from.
    pub copied: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WrittenAction {
    /// The node being expanded, and what it takes next, such as "argument".
    pub node: usize,
    pub wants: String,
    /// The likeliest legal actions, best first, and then the one taken if it is not among them.
    pub choices: Vec<Choice>,
    /// The place in `choices` of the one taken.
    pub taken: usize,
    /// How many actions and copies are legal here.
    pub legal: usize,
    /// The probability that the network gave to all the others, which the mask rules out.
    pub ruled_out: f32,
    /// The probability of copying, and not applying a rule.
    pub gate: f32,
    /// The probability of each of the card's tokens, given a copy.
    pub pointer: Vec<f32>,
    /// The decoder's attention over the card's tokens: each head of its first look, then of its second.
    pub card_attention: Vec<Vec<f32>>,
    /// Its attention over the feedback, as the mean of the heads.
    pub test_attention: Vec<f32>,
    pub code_attention: Vec<f32>,
    /// The program after this step, with `...` for what it still lacks.
    pub code: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub action: u32,
    pub words: Vec<Phrase>,
    /// From a softmax over all actions and copies, legal or not.
    pub log_probability: f32,
}

/// A piece of an action's description.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phrase {
    Plain(String),
    Code(String),
}
