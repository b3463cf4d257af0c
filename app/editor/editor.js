// CodeMirror, set up for card programs. `app/src/view/editor.rs` drives it, and `editor.css` colours it.
import { autocompletion, closeBrackets, closeBracketsKeymap, ifNotIn } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { localCompletionSource, pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState } from "@codemirror/state";
import { Decoration, EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";

/** The classes of the page's own listings. */
const colours = tagHighlighter([
  { tag: tags.keyword, class: "keyword" },
  { tag: [tags.className, tags.function(tags.variableName)], class: "type" },
  { tag: [tags.function(tags.propertyName), tags.function(tags.definition(tags.variableName))], class: "call" },
  { tag: tags.string, class: "string" },
  { tag: [tags.number, tags.bool, tags.null], class: "constant" },
  { tag: [tags.punctuation, tags.operator], class: "mark" },
  { tag: tags.comment, class: "comment" },
]);

/** A program in Hearthbreaker's API extends one of its classes, such as `MinionCard`. */
const usesHearthbreaker = (program) => /^class\s+\w+\s*\(\s*\w*Card\b/m.test(program);

/** Each language has its completions by what stands before them: "", "." or a holder such as "MINION_TYPE.". */
const apiCompletion = ({ language, hearthbreaker }) =>
  ifNotIn(["String", "Comment", "Number"], (context) => {
    const [typed, owner = "", word] = context.matchBefore(/[\w.]*/).text.match(/(\w*\.)?(\w*)$/);
    if (!typed && !context.explicit) return null;
    const names = usesHearthbreaker(context.state.doc.toString()) ? hearthbreaker : language;
    return { from: context.pos - word.length, options: names[owner] ?? names["."] ?? [], validFor: /^\w*$/ };
  });

globalThis.createEditor = (parent, names, onChange, onTest) => {
  const lit = new Compartment();
  const extensions = [
    lit.of([]),
    pythonLanguage,
    syntaxHighlighting(colours),
    indentUnit.of("    "),
    [history(), indentOnInput(), bracketMatching(), closeBrackets()],
    [lineNumbers(), highlightActiveLine(), highlightSpecialChars(), EditorView.lineWrapping],
    autocompletion({ icons: false, override: [apiCompletion(JSON.parse(names)), localCompletionSource] }),
    keymap.of([
      { key: "Mod-Enter", run: () => (onTest(), true) },
      ...[closeBracketsKeymap, defaultKeymap, historyKeymap, searchKeymap, lintKeymap].flat(),
      indentWithTab,
    ]),
    // A dropped file is for the page to import, and not text for the program.
    EditorView.domEventHandlers({ drop: ({ dataTransfer }) => dataTransfer.files.length > 0 }),
    EditorView.contentAttributes.of({ "aria-label": "Your edit", "aria-describedby": "editor-keys", tabindex: 0 }),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
  ];
  const view = new EditorView({ parent });
  return {
    /** Turns to another text, with no history. */
    open: (doc) => view.setState(EditorState.create({ doc, extensions })),
    mark(from, to, message) {
      view.dispatch(setDiagnostics(view.state, message ? [{ from, to, message, severity: "error" }] : []));
    },
    /** An empty range puts the light out. It is drawn for the text as it is now, and goes when that changes. */
    light(from, to) {
      const { doc } = view.state;
      const marks = Decoration.set(from < to ? Decoration.mark({ class: "lit" }).range(from, to) : []);
      const whileUnchanged = EditorView.decorations.compute(["doc"], (now) => (now.doc === doc ? marks : Decoration.none));
      view.dispatch({ effects: lit.reconfigure(whileUnchanged) });
    },
    focus: () => view.focus(),
  };
};
