//! [`Results`] as text. The tables are Markdown, aligned so as to read well in a terminal too.

use std::fmt::{Display, Formatter, Result};
use std::iter::once;

use repair::DEFAULT_ROUNDS;

use crate::metrics::{self, percent};
use crate::published::Published;
use crate::{Control, Figures, Group, Results, Summary, Training, shown_rounds};

const FIGURES: &str = "StrAcc|Acc+|BLEU|Sentence BLEU|ROUGE-L|Right|Test-Acc|95% interval";

/// A row of cells, from anything that prints, and then from an iterator after a semicolon.
macro_rules! row {
    ($($cell:expr),+ $(; $rest:expr)?) => {
        [$($cell.to_string()),+].into_iter()$(.chain($rest))?.collect::<Vec<String>>()
    };
}

impl Display for Results {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        self.error_types(f)?;
        self.comparison(f)?;
        self.by_round(f)?;
        self.samples(f)?;
        if let Some(control) = &self.control {
            self.control(f, control)?;
        }
        self.groups(f)?;
        self.conclusion(f)
    }
}

impl Results {
    /// A title, with what the figures beneath it are figures of.
    fn caption(&self, title: &str) -> String {
        let Summary { label, judge, score, .. } = &self.model;
        let changed = if label.policy == label.protocol.policy() { "" } else { " (own policy)" };
        format!(
            "{title}\nweights {}, protocol {}{changed}, {} ({} cards), judged by {judge}",
            label.weights, label.protocol, label.card_set, score.cards
        )
    }

    fn error_types(&self, f: &mut Formatter<'_>) -> Result {
        let (ours, cards) = (&self.model.error_types, self.model.score.cards);
        let theirs = self.published.map_or(&[][..], |paper| &paper.error_types);
        let published = |name: &str| theirs.iter().find(|(kind, _)| *kind == name).map(|row| row.1);
        let others = ours.keys().map(String::as_str).filter(|name| published(name).is_none());
        let rows = theirs.iter().map(|row| row.0).chain(others).map(|name| {
            let count = ours.get(name).copied().unwrap_or(0);
            let paper = self.published.map(|_| figure(published(name)));
            row![name, count, figure(percent(count, cards)); paper]
        });
        let paper = if self.published.is_some() { "|Paper, train split, %" } else { "" };
        let caption = self.caption("Table I. The first programs, by type of error");
        table(f, &caption, &format!("Result|Cards|%{paper}"), rows)
    }

    fn comparison(&self, f: &mut Formatter<'_>) -> Result {
        let systems = [
            ("our model", Some(&self.model)),
            ("our model, no feedback", self.control.as_ref().map(|control| &control.summary)),
            ("retrieval baseline", self.baseline.as_ref()),
        ];
        let rows = systems.iter().filter_map(|(name, s)| Some(row![name; cells(&(*s)?.figures)]));
        let caption = self.caption("Table II. The final programs");
        table(f, &caption, &format!("System|{FIGURES}"), rows)?;

        let Some(paper) = self.published else { return Ok(()) };
        if self.model.label.training.as_ref().is_some_and(|t| t.recipe == "default") {
            let caveat = "These weights also learned from other cards, so they do not compare";
            writeln!(f, "\n{caveat} with the paper. Those named `benchmark` do.")?;
        }
        let rows = paper.systems.iter().map(|s| {
            row![s.name; [Some(s.str_acc), s.acc_plus, Some(s.bleu), s.rouge_l, s.test_acc].map(figure)]
        });
        table(f, &as_published(paper), "System|StrAcc|Acc+|BLEU|ROUGE-L|Test-Acc", rows)
    }

    fn by_round(&self, f: &mut Formatter<'_>) -> Result {
        let models = || once(&self.model).chain(&self.ablations);
        let rows = models().flat_map(|model| {
            let rounds = (1..).zip(&model.figures_after_round);
            rounds.map(|(n, figures)| row![model.label.weights, n; cells(figures)])
        });
        let caption = self.caption("Table III. The programs kept after N rounds");
        table(f, &caption, &format!("Weights|N|{FIGURES}"), rows)?;
        for label in models().map(|model| &model.label) {
            let training = label.training.as_ref().map(ToString::to_string);
            let training = training.as_deref().unwrap_or("not recorded");
            write!(f, "training of {}: {training}", label.weights)?;
            label.missing_encoders.iter().try_for_each(|name| write!(f, "; no {name} Encoder"))?;
            writeln!(f)?;
        }
        let budget = |model: &Summary| model.label.training.as_ref().map(|t| (t.steps, t.batch));
        if models().any(|model| budget(model) != budget(&self.model)) {
            writeln!(f, "These budgets differ, so the rows are not a fair comparison.")?;
        }
        writeln!(f)?;

        let Some(paper) = self.published.filter(|_| !self.ablations.is_empty()) else {
            return Ok(());
        };
        let rows = paper.ablations.iter().flat_map(|a| {
            let columns = [a.str_acc, a.acc_plus, a.bleu, a.test_acc];
            (0..DEFAULT_ROUNDS).map(move |n| row![a.name, n + 1; columns.map(|c| figure(c[n]))])
        });
        table(f, &as_published(paper), "Model|N|StrAcc|Acc+|BLEU|Test-Acc", rows)
    }

    fn samples(&self, f: &mut Formatter<'_>) -> Result {
        let rows = self.model.samples_in_round.iter().enumerate().map(|(n, cards)| {
            let paper = self.published.iter();
            let paper = paper.flat_map(|p| [p.train_samples_in_round, p.dev_samples_in_round]);
            row![n + 1, cards; paper.map(|samples| samples[n].to_string())]
        });
        let paper = if self.published.is_some() { "|Paper, train|Paper, dev" } else { "" };
        let caption = self.caption("Table IV. The cards that enter round N");
        table(f, &caption, &format!("N|Cards{paper}"), rows)
    }

    fn control(&self, f: &mut Formatter<'_>, Control { summary, paired }: &Control) -> Result {
        let (with, without) = (&self.model.passed_after_round, &summary.passed_after_round);
        let rounds = shown_rounds(with.len().min(without.len()));
        let rows = rounds.map(|n| row![n, with[n - 1], without[n - 1]]);
        let caption = self.caption("The control. Cards right after N rounds");
        table(f, &caption, "N|With feedback|Without", rows)?;
        writeln!(
            f,
            "right only with feedback: {}; only without: {}; both: {}; neither: {}; sign test p = {:.3}\n",
            paired.only_with_feedback,
            paired.only_without_feedback,
            paired.both,
            paired.neither,
            paired.p_value
        )
    }

    fn groups(&self, f: &mut Formatter<'_>) -> Result {
        let Summary { by_kind, by_wording, checks, trust, .. } = &self.model;
        let kinds = by_kind.iter().map(|(kind, group)| (format!("kind: {kind}"), *group));
        let wordings = by_wording.iter().map(|(name, group)| (format!("wording: {name}"), *group));
        let verdicts = checks.iter().flat_map(|checks| {
            [("passed the checks", checks.accepted), ("did not pass them", checks.rejected)]
        });
        let groups = kinds.chain(wordings).chain(verdicts.map(|(name, g)| (name.to_owned(), g)));
        let rows = groups.filter(|(_, group)| group.cards > 0).map(|(name, group)| {
            let Group { cards, passed } = group;
            let range = interval(metrics::wilson(passed, cards));
            row![name, cards, passed, figure(percent(passed, cards)), range]
        });
        let caption = self.caption("The final programs, by group");
        table(f, &caption, "Group|Cards|Right|Test-Acc|95% interval", rows)?;
        trust.iter().try_for_each(|trust| writeln!(f, "{trust}"))
    }

    fn conclusion(&self, f: &mut Formatter<'_>) -> Result {
        let Summary { label, score, failed_fresh_battles, programs_tested, .. } = &self.model;
        let cards = match &self.split {
            Some(split) => format!("split {split}"),
            None => format!("cards {}", label.card_set),
        };
        writeln!(f, "{cards}, protocol {}, weights {}", label.protocol, label.weights)?;
        let counts = &score.passed_in_round;
        let used = counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1);
        let counts = counts.iter().take(used.max(DEFAULT_ROUNDS));
        let (rounds, counts): (Vec<_>, Vec<_>) =
            (1..).zip(counts).map(|(n, count)| (n.to_string(), count.to_string())).unzip();
        writeln!(f, "first passed in round {}: {}", rounds.join(", "), counts.join(", "))?;
        writeln!(f, "programs tested: {programs_tested}")?;
        writeln!(f, "failed only in fresh battles, and not counted: {failed_fresh_battles}")?;
        writeln!(f, "{} of {} cards pass", score.passed, score.cards)
    }
}

impl Display for Training {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let Self { recipe, steps, batch, seed } = self;
        write!(f, "recipe {recipe}, {steps} steps of {batch} cards, seed {seed}")
    }
}

fn as_published(paper: &Published) -> String {
    format!("As published: {}, judged by {}", paper.card_set, paper.judge)
}

fn figure(value: impl Into<Option<f64>>) -> String {
    value.into().map_or("-".to_owned(), |value| format!("{value:.1}"))
}

fn interval([low, high]: [f64; 2]) -> String {
    format!("{low:.1} to {high:.1}")
}

/// The columns of [`FIGURES`].
fn cells(f: &Figures) -> Vec<String> {
    let text = [f.str_acc, f.acc_plus, f.bleu, f.sentence_bleu, f.rouge_l].map(figure);
    text.into_iter()
        .chain(row![f.passed, figure(f.test_acc), interval(f.test_acc_interval)])
        .collect()
}

/// `headings` are divided by bars. A table with no rows is left out.
fn table(
    f: &mut Formatter<'_>,
    caption: &str,
    headings: &str,
    rows: impl Iterator<Item = Vec<String>>,
) -> Result {
    let mut rows: Vec<Vec<String>> =
        once(headings.split('|').map(str::to_owned).collect()).chain(rows).collect();
    if rows.len() == 1 {
        return Ok(());
    }
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).fold(3, usize::max);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let rule = |(column, &width): (usize, &usize)| {
        format!("{:->width$}", if column == 0 { "-" } else { ":" })
    };
    rows.insert(1, widths.iter().enumerate().map(rule).collect());

    writeln!(f, "{caption}\n")?;
    for row in rows {
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            let cell = cell.replace(char::is_control, " ");
            match column {
                0 => write!(f, "| {cell:<width$} |")?,
                _ => write!(f, " {cell:>width$} |")?,
            }
        }
        writeln!(f)?;
    }
    writeln!(f)
}
