//! A short illustrated account of the method. Its sizes are those of the loaded weights.

use leptos::prelude::*;
use messages::inspection::About;
use ui::count;

use crate::format::thousands;

struct Chapter {
    title: &'static str,
    figure: &'static str,
    text: &'static str,
    sizes: fn(&About) -> String,
}

const CHAPTERS: [Chapter; 4] = [
    Chapter {
        title: "Read the card",
        figure: include_str!("figures/read.svg"),
        text: "The NL Reader gives each word a vector, from its spelling and from the words around \
            it. It reads the card’s type and text, and \
            sees that there is a number or a tribe, but not which.",
        sizes: |about| {
            let words = thousands(about.words);
            format!(
                "{} of width {}, {words} known words",
                count(about.nl_blocks, "block"),
                about.width
            )
        },
    },
    Chapter {
        title: "Grow a tree",
        figure: include_str!("figures/grow.svg"),
        text: "The AST Reader reads the tree so far, and the decoder scores every action for its \
            open node. A mask drops those that the card language forbids there, and a \
            beam search keeps the best few trees.",
        sizes: |about| {
            let blocks = count(about.ast_blocks, "block");
            format!("{blocks}, {} actions, {} beams", thousands(about.actions), about.beam)
        },
    },
    Chapter {
        title: "Point at the card",
        figure: include_str!("figures/point.svg"),
        text: "Numbers, tribes and tokens’ names are copied, not remembered. Each word competes \
            with the rules in one softmax, so 25 damage is as easy as 2.",
        sizes: |about| format!("2 looks at the card, of {} each", count(about.heads, "head")),
    },
    Chapter {
        title: "Test, and feed back",
        figure: include_str!("figures/test.svg"),
        text: "The program is run in battles. If it fails, one encoder reads the error and another \
            the program, and the decoder attends to both as it writes again. This is the paper’s idea.",
        sizes: |about| {
            let [test, code] = [about.test_blocks, about.code_blocks].map(|n| count(n, "block"));
            format!("Test-Info Encoder: {test}. Code Encoder: {code}")
        },
    },
];

const DEPARTURES: [&str; 5] = [
    "The network is smaller: the paper’s has width 256, and 5 or 6 blocks in each reader.",
    "These weights write a small card language of our own, and the mask knows what each of its words takes.",
    "One softmax does the work of the gate between rules and pointer.",
    "One model serves every round, where the paper trains one for each.",
    "These weights also learned from real and invented cards, so their scores do not compare with the \
        paper’s. The Benchmark view runs weights that did not.",
];

pub fn account(about: Signal<Option<About>>) -> AnyView {
    let chapter = |Chapter { title, figure, text, sizes }| {
        view! {
            <li class="panel">
                <div class="figure" inner_html=figure></div>
                <h3>{title}</h3>
                <p>{text}</p>
                <p class="hint" data-testid="inside-sizes">{move || about.read().as_ref().map(sizes)}</p>
            </li>
        }
    };
    let size = move || {
        let parameters = thousands(about.read().as_ref()?.parameters);
        Some(format!(" The one on this page has {parameters} parameters."))
    };
    view! {
        <section class="account" aria-labelledby="inside-method" data-testid="inside-method">
            <h2 id="inside-method">"How it works"</h2>
            <p>
                "The model is a Transformer that writes a syntax tree, and not characters, so its "
                "programs always parse."{size}
            </p>
            <ol class="chapters">{CHAPTERS.map(chapter)}</ol>
            <div class="caveats">
                <div>
                    <h3>"Does the feedback help?"</h3>
                    <p>
                        "A later round gains something merely by setting a failed program aside. So we "
                        "added a control that the paper lacks: spend the same rounds on the next likeliest "
                        "programs, with no feedback. Only what a repair gains over that is the feedback’s."
                    </p>
                    <p>
                        "The Benchmark view runs both on this device, "
                        "with these weights or the benchmark’s, and says whether they differ by more than chance."
                    </p>
                    <p>"Attention shows where the decoder reads. It does not prove why it chose."</p>
                </div>
                <div>
                    <h3>"Where we depart from "<a href="https://arxiv.org/abs/2202.07612">"the paper"</a></h3>
                    <ul>{DEPARTURES.map(|text| view! { <li>{text}</li> })}</ul>
                </div>
            </div>
        </section>
    }
    .into_any()
}
