import {
  acceptCompletion,
  autocompletion,
  type CompletionSource,
  closeBrackets,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { SQLDialect, type SQLNamespace, sql } from "@codemirror/lang-sql";
import { HighlightStyle, LanguageSupport, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { SCHEMA } from "@dreamscope/sql";
import { tags } from "@lezer/highlight";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { useFeatureState, useRecordingState } from "../../bindings/use-studio";
import { useValue } from "../../ui/use-value";
import styles from "./query.module.css";
import { QueryDraft, QueryRunner } from "./query-runner";

/** The usual lists of keywords hold `name`, `event`, `role` and more that are columns here. */
const DIALECT = SQLDialect.define({
  keywords:
    "select from where group by all having order asc desc limit offset distinct as with join left right full " +
    "asof on using union except intersect and or not in is between like ilike exists case when then else end " +
    "over partition qualify filter exclude cast describe summarize show tables true false null",
  types: "bigint double float varchar boolean",
});

const TABLES: SQLNamespace = Object.fromEntries(
  SCHEMA.map(({ name, columns }) => [
    name,
    {
      self: { label: name, type: "class", apply: name },
      children: columns.map((column) => ({
        label: column.name,
        apply: column.name,
        detail: column.type,
        type: "property",
      })),
    },
  ]),
);

/** The language completes a column only after its table and a dot. These are the columns of each table that the query names. */
function withBareColumns(language: LanguageSupport): LanguageSupport {
  const autocomplete: CompletionSource = (context) => {
    const word = context.matchBefore(/[\w.]+/);
    if (!word || word.text.includes(".")) return null;
    const named = new Set(
      [...context.state.doc.toString().matchAll(/\b(?:from|join)\s+"?(\w+)/gi)].map(([, name]) =>
        name?.toLowerCase(),
      ),
    );
    const columns = SCHEMA.filter(({ name }) => named.has(name)).flatMap((table) => table.columns);
    const options = columns.map(({ name, type }) => ({
      label: name,
      detail: type,
      type: "property",
      boost: 1,
    }));
    return { from: word.from, options, validFor: /^\w*$/ };
  };
  return new LanguageSupport(language.language, [
    language.support,
    language.language.data.of({ autocomplete }),
  ]);
}

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--accent)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--warn)" },
  { tag: tags.comment, color: "var(--muted)" },
]);

const LOOK = EditorView.theme({
  "&": { height: "100%", fontSize: "12px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", fontVariantLigatures: "none", lineHeight: "1.5" },
  ".cm-content": { caretColor: "var(--text)", padding: "6px 4px" },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-tooltip": {
    background: "var(--raised)",
    border: "1px solid var(--line-strong)",
    borderRadius: "var(--radius)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--font-mono)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": {
    background: "var(--accent-fill)",
    color: "var(--on-fill)",
  },
  ".cm-completionDetail": { fontStyle: "normal", opacity: "0.7" },
  ".cm-lintRange-error": { backgroundColor: "color-mix(in srgb, var(--bad) 20%, transparent)" },
});

export function Editor(): ReactElement {
  const draft = useFeatureState(QueryDraft);
  const runner = useRecordingState(QueryRunner);
  const outcome = useValue(runner.outcome$);
  const text = useValue(draft.sql$);
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<EditorView>();

  useEffect(() => {
    if (!host.current) return;
    // In a shadow root the editor's styles are adopted sheets, which the Content-Security-Policy allows.
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: "open" });
    function run(): boolean {
      void runner.run(draft.sql$.value);
      return true;
    }
    const view = new EditorView({
      parent: root,
      root,
      doc: draft.sql$.value,
      extensions: [
        keymap.of([
          { key: "Mod-Enter", run },
          { key: "Tab", run: acceptCompletion },
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        history(),
        closeBrackets(),
        autocompletion({ icons: false }),
        withBareColumns(sql({ dialect: DIALECT, schema: TABLES, upperCaseKeywords: true })),
        syntaxHighlighting(COLOURS),
        placeholder("SELECT name, max(jump) FROM snaps GROUP BY name"),
        LOOK,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "SQL" }),
        EditorView.updateListener.of(
          ({ docChanged, state }) => docChanged && draft.sql$.next(state.doc.toString()),
        ),
      ],
    });
    setEditor(view);
    return () => view.destroy();
  }, [draft, runner]);

  useEffect(() => {
    if (!editor) return;
    const { doc } = editor.state;
    if (doc.toString() !== draft.sql$.value)
      editor.dispatch({ changes: { from: 0, to: doc.length, insert: draft.sql$.value } });
    const mistake = outcome?.sql === text ? outcome.mistake : undefined;
    const from = Math.min(mistake?.offset ?? 0, editor.state.doc.length);
    const marked =
      mistake?.offset === undefined
        ? []
        : [
            {
              from,
              to: editor.state.wordAt(from)?.to ?? from,
              severity: "error" as const,
              message: mistake.reason,
            },
          ];
    editor.dispatch(setDiagnostics(editor.state, marked));
  }, [editor, draft, text, outcome]);

  return <div ref={host} className={styles.editor} />;
}
